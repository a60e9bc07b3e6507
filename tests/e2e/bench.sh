#!/bin/bash
# llk-bench and llk-results, end to end. Nothing here depends on how long anything takes.
# shellcheck source=tests/support/e2e.sh
. "$(dirname "$0")/../support/e2e.sh"
# shellcheck source=tests/support/bench.sh
. "$ROOT/tests/support/bench.sh"

bench() { llk-bench --folder . --effort 0.01 --retime 0 "$@"; }
FAULTY=$BUILD/tests/llk-bench-faulty
faulty() { "$FAULTY" --folder . --effort 0.01 --retime 0 --ops link "$@"; }
column() { column_of latest.csv "$@"; }

test_a_game_gives_every_op_and_row() {
    run 0 bench --sizes 4x6 --cores table,auto,textbook,span-pairs --seed 7 --repetitions 1
    has latest.csv core,op,workload,rows,cols,fill,mix,turns,ring,isa,hit_rate,distance,ns_median,ns_low,ns_high,index_bytes,status
    is <(column status .) ok
    is <(column op ^auto,) "build update link batch latency cold path hint moves game whole"
    is <(column mix ^table,whole,use,) "referee click screen bot search"
    is <(column core ,link,) "span table auto floor"
    is <(column core ,game,) "span table auto textbook span-pairs"
    is <(column seed .) 7
    is <(column mix ^table,link,) "all linked unlinked"
    is <(column hit_rate ,linked,) 1
    is <(column hit_rate ,unlinked,) 0
    is <(column core ,cold,) "span table auto floor"
    is <(column shift .) none
    if [ -r /sys/devices/system/cpu/cpu0/cache/index0/size ]; then has latest.csv ,L1; fi
    has latest.json '"name": "link/play_4x6/table/manual_time"'
    run 0 llk-results rank latest --folder .
    has out "speed against span"
    has out "auto is within 15%"
    run 0 llk-results cases latest.csv
    has out "play 4x6"
}

test_games_with_every_shift_on_a_board_with_walls_and_no_ring() {
    printf 'llk 1 rows=3 cols=5 ring=no shift=left\n1 1 2 3 3\n4 # 2 . 5\n4 2000000000 2000000000 # 5\n' >walls.llk
    run 0 bench --board walls.llk --own-turns --ops game --cores auto --repetitions 1
    is <(column shift .) left
    run 0 bench --board walls.llk --own-turns --shift all --ops game --cores span-pairs --repetitions 1
    is <(column shift ^span-pairs,) "none down up left right inward-x outward-x inward-y outward-y"
    is <(column status .) ok
    run 0 bench --sizes 4x5 --shift down --cores auto --repetitions 4
    is <(column workload .) shifted
    is <(column op .) "hint moves game"
    is <(column repetitions .) 4
}

test_workloads_mixes_and_the_baseline_narrow_a_run() {
    run 0 llk-bench --list --workloads shifted,one-kind
    is <(cut -d' ' -f1 out | uniq) $'shifted\none-kind'
    run 0 llk-bench --list --shift up --workloads play --sizes 40x40
    is out "shifted 40x40 up"
    run 0 bench --sizes 4x6 --mixes linked --repetitions 1 --cores auto --baseline corner
    is <(column mix .) linked
    is <(column core .) "corner span auto floor"
    run 0 bench --sizes 20 --fills 0.5 --ops latency --mixes uniform --cores auto
    is <(column op .) latency
}

test_the_long_jobs() {
    run 0 bench --sizes 40x41 --workloads sparse,one-kind,two-copies
    is <(column status .) ok
    is <(column core ,moves,sparse,) "auto auto-pairs"
    is <(column turns ,sparse,) "3 4"
    is <(column core ,replay,one-kind,) "span auto"
    is <(column core ,solve,two-copies,) auto
    run 0 llk-results rank latest.csv
}

test_whole_uses_on_large_boards_files_and_shifts() {
    run 0 bench --sizes 40 --workloads use --cores bfs01,auto
    is <(column mix ,ok,) "wander survey"
    is <(column core ,ok,) "bfs01 span auto"
    printf 'llk 1 rows=3 cols=5 ring=no shift=left turns=3\n1 1 2 3 3\n4 # 2 . 9\n4 1 1 # 9\n' >walls.llk
    run 0 bench --board walls.llk --ops whole --cores auto
    is <(column mix ^auto,.*,ok,) "referee click screen search"
    run 0 llk-bench --list --use click,survey
    is out $'use 8x18\nuse 1024x1024'
    run 2 bench --use survey --sizes 8x18
    has err "wander or survey needs sides of 16 or more"
}

test_each_whole_use_checks_its_answers() {
    local use
    for use in referee click screen bot search wander survey; do
        case $use in
        wander | survey) run 1 "$FAULTY" --folder . --use $use --sizes 64 --cores eager ;;
        *) run 1 "$FAULTY" --folder . --use $use --sizes 4x6 --cores wrong --repetitions 1 ;;
        esac
        grep -q "whole, use .*$use: wrong answer" err
    done
}

# paced PACE OPTION...: two cases of 3 rows. Each reads the control loop 18 times.
paced() { PACE=$1 run 0 faulty --sizes 4x2,4x4 --cores narrow --repetitions 3 --retime 60 "${@:2}"; }

test_only_a_disturbed_case_is_timed_again() {
    paced '18 1.1 1 1'
    is <(column retimed .) 0
    lacks err machine
    paced '18 1.5 1 1'
    is <(column retimed ,play,4,2,) 1
    is <(column retimed ,play,4,4,) 0
    is <(column control_ns .) 1
    has err "3 of 6 rows were timed again"
    lacks err "slower than usual"
    is <(grep -c '"name": "link/play_4x2/span' latest.json) 3
}

test_a_neighbour_that_slows_only_loads_is_noticed() {
    WIDE=1 paced '18 1.1 1 1'
    is <(column retimed .) 0
    WIDE=1 paced '18 1.5 1 1'
    is <(column retimed ,play,4,2,) 1
}

# crowded BUSY ALLOWED: a run that may use those processors, of which one has a neighbour.
crowded() { BUSY=$1 run 0 taskset -c "$2" "$FAULTY" --folder . --sizes 4x2 --cores span --ops link --effort 0.01 --retime 0; }

test_the_run_leaves_a_processor_that_has_a_neighbour() {
    local busy two=()
    needs taskset
    for ((busy = 0; busy < 256 && ${#two[@]} < 2; busy++)); do
        if taskset -c $busy true 2>/dev/null; then two+=("$busy"); fi
    done
    [ ${#two[@]} = 2 ] || skip "there is only one processor"
    for busy in "${two[@]}"; do
        crowded "$busy" "${two[0]},${two[1]}"
        is <(column control_ns ,ok,) 1
        crowded "$busy" "$busy"
        is <(column control_ns ,ok,) 2
    done
}

test_a_disturbance_that_lasts_is_reported() {
    paced '18 1 1 2' --retime 0.1
    is <(column retimed .) 0
    has err "3 of 6 rows are from a machine that was up to 100% slower"
    paced "18 1 18 2$(printf ' 255 1 18 3%.0s' 1 2 3 4)" # quiet for a moment, and then worse
    is <(column retimed ,play,4,4,) 4
    is <(column control_ns ,play,4,4,) 2
    paced '18 1 18 3 1 2' --retime 0.2 # better, but never as quiet as before
    is <(column control_ns ,play,4,4,) 2
}

test_memory_that_a_core_does_not_tell_is_blank() {
    run 0 faulty --sizes 4x2 --cores untold,narrow --repetitions 1
    is <(column index_bytes ^untold,) ""
    is <(column index_bytes ^narrow,) 0
}

test_part_of_a_file() {
    printf 'llk 1 rows=1 cols=2\n1 1\nllk 1 rows=2 cols=2\n1 1\n2 2\n' >two.llk
    run 0 llk-bench --list --own-turns --board two.llk --select 2
    is out "two.llk 2x2 fill 1"
    run 0 llk-bench --list --own-turns --board two.llk --lines 1-2
    is out "two.llk 1x2 fill 1"
}

test_google_benchmark_takes_charge_on_request() {
    run 0 llk-bench --benchmark_list_tests
    has out link/play_8x18/table/manual_time
    has out whole/use_8x18_click/auto/manual_time
    has out cold/play_8x18/table/iterations:128
    has out link/random_fill_0.1_uniform/rays/rows:256/cols:256
    is <(sort out | uniq -d) ""
    run 0 bench --sizes 4x6,20,40 --fills 0.5 --benchmark_min_time=0.001 --benchmark_repetitions=2 \
        --benchmark_filter='^(game/play_4x6|link/random.*uniform)/span/' --benchmark_out=google.json
    has out game/play_4x6/span/manual_time_median
    has google.json '"big_o"'
    lacks out /auto/
    is <(ls) $'err\ngoogle.json\nout'
    run 2 bench --benchmark_filter=nothing
    run 2 bench --benchmark_flitter=link
}

test_google_benchmark_still_checks_the_cores() {
    run 1 faulty --sizes 4x6 --cores wrong,crash,hang --benchmark_min_time=0.001 --benchmark_repetitions=2
    has err "wrong, link, play 4x6: wrong answer"
    has err "crash, link, play 4x6: the core crashed"
    has out "over budget"
    has out link/play_4x6/floor/manual_time_median
}

test_the_default_run_ignores_google_benchmarks_environment() {
    V=3 BENCHMARK_LIST_TESTS=true BENCHMARK_FILTER=none BENCHMARK_OUT=stray.json BENCHMARK_MIN_WARMUP_TIME=9 \
        run 0 bench --sizes 2x4 --ops link --cores auto --repetitions 2
    is <(column repetitions .) 2
    is out ""
    is <(grep -vc 'slower than usual' err) 2
    is <(ls) $'err\nlatest.csv\nlatest.json\nout'
}

# make_bench STATUS VARIABLE...: make bench, without its figures. The results come to this folder.
make_bench() {
    local status=$1
    shift
    run "$status" in_project bench SIZES=4x4 OPS=link CORES=auto EFFORT=0.01 NAME="test-$$" MAKE=echo "$@"
    for file in "$BUILD/results/test-$$".*; do mv "$file" "latest${file##*/test-"$$"}"; done
}

test_only_plain_make_bench_halves_the_effort() {
    run 0 in_project -n bench MAKE=echo
    has out "--effort 0.5"
    for chosen in "bench SIZES=8x18" "bench FILLS=0.5" "bench TURNS=3" "bench CORES=table" "bench EFFORT=2" bench-full; do
        read -ra words <<<"$chosen"
        run 0 in_project -n "${words[@]}" MAKE=echo
        has out "llk-bench --folder"
        lacks out "--effort 0.5"
    done
}

test_plain_functions_are_ranked_with_their_language() {
    needs python3
    cp "$ROOT/docs/examples/bot.py" "my \$bot.py"
    make_bench 0 CORE="$PWD/*.py $ROOT/docs/examples/simple.c" BASELINE=corner
    is <(column language "^my .bot,") Python
    is <(column language ^simple,) C
    is <(column status .) ok
    has latest.txt "speed against corner"
    has out "Time per link test"
    has out "simple (C)"
    lacks out " dfs "
}

# outside OPTION...: times users' files beside span.
outside() { run 0 with_outside llk-bench --folder . --effort 0.01 --retime 0 --cores span --repetitions 1 "$@"; }

test_a_function_that_skips_sizes_says_so() {
    cp "$ROOT/docs/examples/simple.c" .
    outside --list --outside simple.c --sizes 20,50,100
    has err "simple skips 50x50, 100x100: it takes"
    has err MAX_SIDE=
    outside --list --outside simple.c --sizes 20,8x18
    is err ""
    outside --list --outside simple.c --sizes 50
    has err "simple is not timed"
}

test_the_cases_follow_what_functions_declare() {
    declared walled.c 'ring=no size=4x6'
    declared ringed.c 'size=4x6'
    declared winding.c turns=3
    outside --outside walled.c --ops link
    is <(column ring) no
    is <(column core ,play,4,6,.*,ok,) "span walled floor"
    outside --list --outside walled.c --outside ringed.c
    is out $'play 4x6\nplay 4x6 no ring\nuse 4x6'
    outside --list --outside winding.c --sizes 5x4 --ops link
    is out "play 5x4 turns 3"
}

test_a_function_that_fails_is_named_and_its_board_shrunk() {
    needs python3
    printf 'def linked(board, r1, c1, r2, c2):\n    raise KeyError("lost")\n' >throws.py
    make_bench 2 CORE="$PWD/throws.py"
    has err "throws, link, play 4x4: the function crashed: KeyError"
    has err "To replay it"
    has latest.fault-small.llk "llk 1"
}

test_random_boards_and_the_portable_path() {
    LLK_ISA=portable run 0 bench --sizes 200 --fills 0.5 --cores table,bitset --ops batch
    is <(column isa .) portable
    is <(column mix .) "uniform balanced"
    is <(column hit_rate balanced) 0.5
    is <(column status ^table,) unsupported
    is <(column ns_median ^table,) ""
}

test_the_standard_grids() {
    run 0 llk-bench --list
    for case in "play 10x10" "play 8x18" "play 11x19" "play 16x30" "random 4096x4096 fill 0.02" \
        "turns 0" "turns 8" "turns any" "adversarial 1024x1024" "kinds 324x324" "kinds 1024x1024" \
        "shifted 8x18 down" "sparse 100x100 fill 0.02 turns 3" "sparse 316x316 fill 0.02 turns 4" \
        "one-kind 316x316 fill 1 down" "two-copies 1000x1000" "use 8x18" "use 1024x1024"; do
        has out "$case"
    done
    is <(sort out | uniq -d) ""
    lacks out 16384
    run 0 llk-bench --list --full
    has out "random 16384x16384 fill 0.5"
}

test_files_and_maps() {
    mkdir other
    printf 'type octile\nheight 3\nwidth 4\nmap\n..@.\n....\n.@..\n' >a.map
    cp a.map other/a.map
    run 0 llk-bench --list --board "*.map other/a.map"
    has out "a.map 3x4 fill 0.02 turns 8"
    has out "a.map#2 3x4 fill 0.02 turns any"
    printf 'llk 1 rows=2 cols=3 turns=1 ring=no\n1 2 .\n2 . 1\n' >'=my, "board".llk'
    run 0 bench --board '=my, "board".llk' --own-turns --ops link,moves --cores textbook
    has latest.csv "\"'=my, \"\"board\"\".llk\""
    is <(column turns .) 1
    run 0 llk-results rank latest.csv
    has out '=my, "board".llk 2x3'
}

test_bad_values_are_refused_at_once() {
    local option value
    while read -r option value; do
        run 2 bench "--$option" "$value"
        has err "$value"
    done <<'END'
sizes 0
sizes 1x1
sizes 16385
sizes 8by18
fills 50
fills 0
fills nan
turns -1
cores bitsets
ops links
shift sideways
workloads games
mixes hits
use balanced
retime -1
baseline nobody
repetitions 0
repetitions 1001
lines 9-7
seed -1
effort 0
name ../escape
board missing.llk
folder no/such/folder
END
    run 2 bench --cores bitsets
    has err "did you mean bitset?"
    run 2 bench --sizes
    run 2 bench --sizes 64 --ops game
    run 2 bench --sizes 65x64 --shift down
    has err "a game takes up to 4096 cells"
    run 2 bench --sizes 3 --workloads adversarial
    run 2 bench --select 2
    has err "it needs a file in BOARD="
    run 2 bench 8x18
    LLK_ISA=fancy run 2 bench
    is <(ls) $'err\nout'
}

test_a_bad_core_fails_the_run_and_spares_old_results() {
    echo good | tee latest.csv >latest.json
    run 1 faulty --sizes 4x6 --cores wrong
    has err "wrong, link, play 4x6: wrong answer"
    sed -n '/^llk 1/,/^expect/p' err >case.llk
    has case.llk "expect link"
    run 0 llk verify case.llk
    run 1 faulty --sizes 4x6 --cores lazy --ops batch
    has err "lazy, batch, play 4x6: wrong answer"
    run 1 faulty --sizes 2x4 --cores crash
    has err "crash, link, play 2x4: the core crashed"
    run 1 faulty --sizes 2x4 --cores quit
    has err "the core called exit"
    run 1 faulty --sizes 2x4 --cores untidy
    has err "untidy, link, play 2x4: the core aborted"
    is latest.csv good
    is latest.json good
}

test_the_other_cores_outlive_a_faulty_one() {
    run 1 faulty --sizes 2x4,4x2 --cores crash,narrow
    is <(grep -c 'the core crashed' err) 1
    is latest.fault.core crash
    run 0 llk show latest.fault.llk
    mv latest.partial.csv latest.csv
    is <(column core .) "span narrow floor"
    is <(column rows '^span,.*,ok,') "2 4"
    run 0 faulty --sizes 2x4 --cores narrow
    is <(ls latest.*) $'latest.csv\nlatest.json'
}

test_hanging_greedy_and_narrow_cores_are_shown_as_absent() {
    run 0 faulty --sizes 4x2 --cores hang,churn,greedy,narrow
    has err "hang, link, play 4x2: cut off"
    is <(column core over-budget) "hang churn greedy"
    has err "churn, link, play 4x2: cut off"
    is <(column status ^narrow,) ok
    lacks latest.json /hang/
    run 0 llk-results rank latest.csv
    has out "hang was over-budget in 1 of its 1 cases"
    run 0 faulty --sizes 2x4 --cores narrow
    is <(column status ^narrow,) unsupported
}

test_an_interrupted_run_spares_old_results() {
    echo good >latest.csv
    mkfifo progress
    llk-bench --folder . 2>progress &
    exec 3<progress
    read -r _ <&3
    kill $!
    wait $! && fail "the run ended by itself"
    is latest.csv good
    is <(ls -A) $'latest.csv\nprogress'
}

test_make_pick_passes_on_the_winner() {
    local results=$BUILD/results/test-pick
    run 0 in_project pick SIZES=2x4 CORES=table EFFORT=0.01 NAME=test-pick MAKE=echo
    winner=$(llk-results winner "$results.csv")
    rm "$results.csv" "$results.json"
    has out "$winner wins"
    has out "dropin PICK=$winner"
}

test_a_table_opens_after_a_spreadsheet_and_absurd_times_do_not() {
    local released=$ROOT/tests/released/0.1.0/results.csv
    run 0 llk-results cases "$released"
    mv out expected
    { printf '\357\273\277' && sed 's/,/;/g; s/\([0-9]\)\.\([0-9]\)/\1,\2/g; s/$/;;\r/' "$released"; } >saved.csv
    run 0 llk-results cases saved.csv
    diff expected out
    awk -F, -v OFS=, 'NR == 3 { $14 = "1e-320" } 1' "$released" >absurd.csv
    run 2 llk-results rank absurd.csv
    has err "absurd.csv:3: ns_low is 1e-320, which no run can measure"
}

test_the_record_needs_no_git_and_follows_the_code() {
    record() { run 0 sh "$ROOT/bench/run/record.sh" 1.2.3 '-O2 -DWORD="a\b"' my/own.c; }
    mkdir -p algos/cores my
    touch algos/link.c algos/cores/span.c my/own.c
    record
    is <(head -n 2 out) $'#define BUILD_COMMIT "v1.2.3"\n#define BUILD_FLAGS "-O2 -DWORD=\\"a\\\\b\\""'
    has out '{"span", 4294967295U}, {"own", 4294967295U}'
    library=$(grep LIBRARY out)
    echo edit >my/own.c
    record
    lacks out '{"own", 4294967295U}'
    has out "$library"
    echo edit >algos/link.c
    record
    lacks out "$library"
}

run_tests
