#!/bin/bash
# llk verify, and make verify with a core from outside the tree.
# shellcheck source=tests/support/e2e.sh
. "$(dirname "$0")/../support/e2e.sh"

quick=(--exhaustive 6 --rounds 10)

write_board() {
    cat >board.llk <<END
llk 1 rows=3 cols=4 turns=2 ring=no shift=none
1 2 # 4
. . . .
4 3 2 1
END
    printf 'expect %s\n' "$@" >>board.llk
}

test_every_core_agrees_on_generated_boards() {
    run 0 llk verify "${quick[@]}"
    for core in scan corner dfs bfs01 span bitset table rays flood auto; do
        grep -Eq "^$core +ok +[1-9][0-9]* answers, [1-9][0-9]* updates" out || fail "no $core"
    done
    has out "No core disagrees"
}

test_a_seed_repeats_and_another_differs() {
    llk verify --core span "${quick[@]}" --seed 5 | head -n 1 >five
    llk verify --core span "${quick[@]}" --seed 5 | head -n 1 >again
    llk verify --core span "${quick[@]}" --seed 6 | head -n 1 >six
    cmp five again
    run 1 cmp five six
}

test_options_narrow_the_run() {
    run 0 env LLK_ISA=portable llk verify --core span --core flood --turns any --no-ring "${quick[@]}"
    has out "span     unsupported"
    has out "(portable, seed 1)"
    lacks out bitset
}

test_a_run_that_would_check_nothing_is_refused() {
    run 2 llk verify --core span --turns 3 "${quick[@]}"
    has err "nothing was checked"
    run 2 llk verify --rounds 0 --exhaustive 0
    run 2 llk verify --trim
    run 2 llk verify missing.llk
    run 2 llk verify --core spam
    has err span
}

test_right_answers_pass() {
    write_board 'link 0,0 2,3 yes' 'link 0,0 9,9 no' 'turns 0,3 2,0 2' 'turns 0,0 0,1 none' \
        'moves 3' 'solvable no'
    run 0 llk verify board.llk
    has out "6 expect lines: 6 right, 0 wrong"
}

test_each_wrong_answer_is_named_with_its_line() {
    write_board 'link 0,0 2,3 no' 'turns 0,3 2,0 none' 'moves 4' 'solvable yes' 'turns 0,0 2,3 3'
    run 1 llk verify board.llk
    has out "board.llk:5: expect link 0,0 2,3 no, but the answer is yes"
    has out "board.llk:6: expect turns 0,3 2,0 none, but the answer is 2"
    has out "board.llk:7: expect moves 4, but the answer is 3"
    has out "board.llk:8: expect solvable yes, but the answer is no"
    has out "5 expect lines: 0 right, 5 wrong"
    run 1 llk verify --json board.llk
    has out '{"file":"board.llk","line":7,"question":"moves","expected":"4","answer":"3"}'
    has out '{"core":"span","status":"ok",'
}

test_a_map_without_tiles_is_still_cross_checked() {
    printf 'type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n....\n' >small.map
    run 0 llk verify - <small.map
    grep -Eq '^flood +ok +[1-9]' out
}

# A copy of the build, less what names the cores, so that only a few files compile.
make_verify() {
    if [ ! -d scratch ]; then
        mkdir scratch
        cp -Rp "$BUILD/obj" "$BUILD/generated" scratch
        grep -rl --include='*.d' core_list.h scratch | sed 's/d$/o/' | xargs rm -f
    fi
    make -s -C "$ROOT" verify BUILD="$PWD/scratch" "$@"
}

test_cores_from_outside_the_tree() {
    local template=$ROOT/docs/examples/mine.c
    sed 's/mine/ringless/g; s/row = -1/row = 0/' "$template" >ringless.c
    sed 's/mine/falls/g; s/(void)state;/if (a.row == 2) __builtin_trap();/' "$template" >falls.c
    printf 'llk 1 rows=3 cols=4\n1 2 3 1\n4 5 6 7\n8 . . 8\n' >board.llk

    run 0 make_verify CORE="$template" CORES=mine ROUNDS=20
    has out "mine     ok"

    run 2 make_verify CORE="$PWD/ringless.c $PWD/falls.c" BOARD="$PWD/board.llk"
    has out "# span     ok"
    has out "ringless disagrees with the oracle"
    has out "falls crashes"

    run 1 scratch/llk verify --core ringless --core falls "${quick[@]}"
    has out "only with ring=yes turns=2"
    mv out cases.llk
    run 1 scratch/llk verify cases.llk
    has out "2 cores failed"
    run 0 llk verify cases.llk
    has out "2 expect lines: 2 right"
    run 1 scratch/llk verify --json cases.llk
    has out '{"core":"falls","status":"crashed",'
}

test_a_bad_core_file_gets_a_clear_message() {
    local name
    for name in span my-core auto other; do cp "$ROOT/docs/examples/mine.c" $name.c; done
    run 2 make_verify CORE="$PWD/span.c"
    has err "already a core named 'span'"
    run 2 make_verify CORE="$PWD/my-core.c"
    has err "only letters, digits and _"
    run 2 make_verify CORE="$PWD/auto.c"
    has err "reserved"
    run 2 make_verify CORE="$PWD/other.c"
    has err "llk_core_other"
    run 2 make_verify CORE="$PWD/absent.c"
    has err "no such file"
}

run_tests
