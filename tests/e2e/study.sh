#!/bin/bash
# llk study.
# shellcheck source=tests/support/e2e.sh
. "$(dirname "$0")/../support/e2e.sh"

STUDY=(llk study --size "4x4,6x6" --no-ring --deals 200 --seed 5)

# column NAME: its values in ./out, one a line.
column() {
    awk -F, -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; next }
        { print $at }' out
}

make_shards() {
    for shard in 1 2 3; do "${STUDY[@]}" --shard $shard/3 -o $shard.csv 2>/dev/null; done
}

# Wilson's interval for 10 of 10 starts at 10 / (10 + 1.96^2).
test_the_table() {
    run 0 llk study --size 1x2 --deals 10
    is out "rows,cols,copies,kinds,turns,ring,shift,seed,max_steps,planned,shard,shards,deals,solvable,unsolvable,unknown,share,share_low,share_high,random_wins,random_share,random_low,random_high
1,2,4,1,2,yes,none,1,200000000,10,1,1,10,10,0,0,1.000000,0.722467,1.000000,10,1.000000,0.722467,1.000000"
    has err "1x2: 10/10 deals"
    run 0 llk study --size 1x2 --deals 1 --shard 2/2 --turns any --json
    has out '"turns":"any","ring":true,'
    has out '"shard":[2],"shards":2,"deals":0,'
    has out '"share":null,'
}

test_undecided_deals_widen_the_interval() {
    run 0 llk study --size 1x2 --deals 100
    sed -i.old '2s/,100,100,0,0,.*/,100,50,40,10,,,,50,,,/' out
    mv out edited
    run 0 llk study --merge edited
    has out ",100,50,40,10,0.500000,0.403832,0.690599,50,0.500000,0.403832,0.596168"
    run 0 llk study --size 12x12 --deals 20 --steps 1
    [ "$(column unsolvable)" = 0 ]
    [ "$(column unknown)" = $((20 - $(column random_wins))) ]
    [ "$(column share_high)" = 1.000000 ]
}

test_it_counts_the_boards_that_deal_deals() {
    llk deal --size 6x6 --no-ring --count 200 --seed 5 >boards
    run 1 llk solve boards
    solvable=$(grep -c '^solvable' out)
    run 0 "${STUDY[@]}"
    [ "$(column solvable | tail -n 1)" = "$solvable" ]
    wins=$(column random_wins | tail -n 1)
    ((wins > 0 && wins < solvable))
}

test_jobs_and_shards_change_nothing() {
    "${STUDY[@]}" --jobs 1 >whole 2>/dev/null
    run 0 "${STUDY[@]}" --jobs 5 --core span
    cmp out whole
    make_shards
    run 0 llk study --merge 3.csv 1.csv 2.csv
    cmp out whole
    is err ""
}

test_missing_shards_are_named_and_can_come_later() {
    make_shards
    run 0 llk study --merge 1.csv 3.csv
    has err "missing shards: 2/3"
    [ "$(column shard)" = $'1+3\n1+3' ]
    mv out partial
    run 0 llk study --merge partial 2.csv
    [ "$(column deals)" = $'200\n200' ]
}

test_merge_refuses_what_does_not_add_up() {
    make_shards
    run 2 llk study --merge 1.csv 2.csv 1.csv
    has err "1.csv:2: shard 1/3 of 4x4 is given twice"
    is out ""
    "${STUDY[@]}" --shard 2/2 >halves 2>/dev/null
    run 2 llk study --merge 1.csv halves
    has err "overlap"
    for change in "seed 6" "deals 201" "turns 3" "shift up" "copies 2" "steps 99" "kinds 2 --copies 4" ring; do
        read -ra words <<<"--$change"
        "${STUDY[@]}" --shard 2/3 "${words[@]}" >other 2>/dev/null
        run 2 llk study --merge 1.csv other
        has err "other:2: not the same study"
    done
    head -n 2 2.csv >short
    run 2 llk study --merge 1.csv short
    has err "shard 2/3 has no row for 6x6"
    sed '2s/,3,67,/,3,68,/' 1.csv >miscounted
    run 2 llk study --merge miscounted
    has err "miscounted:2: column 'deals'"
    head -n 1 2.csv >bare
    : >empty
    for file in bare empty absent; do
        run 2 llk study --merge 1.csv $file -o 3.csv
        has err "$file"
    done
    run 0 llk study --merge 1.csv 2.csv 3.csv
    is err ""
}

test_merge_reads_shards_that_a_spreadsheet_saved() {
    make_shards
    llk study --merge 1.csv 2.csv 3.csv >whole
    { printf '\357\273\277' && sed 's/,/;/g; s/\./,/g; s/$/;;\r/' 1.csv && printf ';;;\r\n'; } >a.csv
    { echo 'My study' && echo && tr , '\t' <2.csv; } >b.csv
    sed 's/[^,]*/"&"/g' 3.csv | tr '\n' '\r' >c.csv
    run 0 llk study --merge a.csv b.csv c.csv
    cmp out whole
}

test_threads_that_cannot_start_are_not_a_no() {
    "${STUDY[@]}" >whole 2>/dev/null
    run 0 "${STUDY[@]}" --jobs 1000
    cmp out whole
    OMP_NUM_THREADS=1000000 run 0 "${STUDY[@]}"
    if grep -q 'without OpenMP' err || [ "$(nproc)" = 1 ] || [ -n "${SANITIZE:-}" ]; then return; fi
    OMP_STACKSIZE=1000000G run 2 "${STUDY[@]}" --jobs 2 -o study.csv
    has err 'cannot start the threads'
    [ -z "$(find . -name '.llk-*' -o -name study.csv)" ]
}

test_a_signal_leaves_no_temporary_file() {
    echo keep >study.csv
    set -m # or a background job would ignore Ctrl-C
    for signal in INT TERM HUP; do
        llk study --size 8x18 --deals 200000 --jobs 1 -o study.csv 2>/dev/null &
        until compgen -G '.llk-*' >/dev/null; do kill -0 $! && sleep 0.01; done
        kill -s $signal $!
        wait $! || [ "$(kill -l $?)" = $signal ]
        is study.csv keep
        [ -z "$(find . -name '.llk-*')" ]
    done
}

test_bad_usage_is_refused_before_any_work() {
    for options in "--size 4x4,3x3" "--size 4x4," "--size 4x4,4x4" "--size 4x4 --shard 0/2" \
        "--size 4x4 --shard 3/2" "--size 4x4 --shard 1" "--size 4x4 --jobs 0" "--size 4x4 file" \
        "--merge file" "--seed 1"; do
        read -ra words <<<"$options"
        run 2 llk study --deals 5 "${words[@]}"
        is out ""
        lacks err "5/5"
    done
}

test_gnu_parallel_spreads_it() {
    [[ $(parallel --version 2>/dev/null) == GNU* ]] || skip 'GNU parallel is missing'
    "${STUDY[@]}" >whole 2>/dev/null
    PARALLEL_HOME=$PWD parallel --plain "${STUDY[@]}" --jobs 1 --shard '{}/4' ::: 1 2 3 4 >shards 2>/dev/null
    run 0 llk study --merge - <shards
    cmp out whole
}

run_tests
