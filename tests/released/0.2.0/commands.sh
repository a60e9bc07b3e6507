# shellcheck shell=bash
# Commands as users of release 0.2.0 ran them, in this folder. commands.txt holds what they printed.
llk-results winner results.csv
llk cores --json | head -n 10 | cut -d, -f1,2
llk deal --size 4x6 --seed 7 --solvable --shift down --count 2 --json
llk deal --size 4x4 --copies random --kinds 3 --turns any --no-ring --json
printf '1 1 1 1\n1 # . 1\n' | llk deal --layout - --solvable --json
printf 'A B B A\n' | llk hint - --safe --no-ring --json
printf '1 2 3\n2 1 3\n' | llk hint - --safe --no-ring 2>/dev/null || echo "status $?"
llk deal --size 8x18 | llk hint - --safe --steps 1 2>/dev/null || echo "status $?"
printf 'A B B A\n' | llk solve - --no-ring --json | sed 's/"steps":[0-9]*/"steps":N/'
printf 'A B B A\n' | llk link - 0,0 0,3 --json
printf 'A B B A\n' | llk link - 0,0 0,1 --json | cut -d, -f1,2
