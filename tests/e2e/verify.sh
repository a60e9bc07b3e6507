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
    for core in scan corner dfs bfs01 span bitset table rays flood rangemax packed auto; do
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

# The tests share a copy of the build, in which only what names the cores is compiled again.
SHARED=$(mktemp -d)
trap 'rm -rf "$SHARED"' EXIT
make_verify() {
    if [ ! -d "$SHARED/obj" ]; then
        cp -Rp "$BUILD/obj" "$BUILD/generated" "$SHARED"
        grep -rl --include='*.d' core_list.h "$SHARED" | sed 's/d$/o/' | xargs rm -f
    fi
    make -s -C "$ROOT" verify BUILD="$SHARED" "$@"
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

    run 1 "$SHARED/llk" verify --core ringless --core falls "${quick[@]}"
    has out "only with ring=yes turns=2"
    mv out cases.llk
    run 1 "$SHARED/llk" verify cases.llk
    has out "2 cores failed"
    run 0 llk verify cases.llk
    has out "2 expect lines: 2 right"
    run 1 "$SHARED/llk" verify --json cases.llk
    has out '{"core":"falls","status":"crashed",'
}

test_ldlibs_may_name_a_source_file_with_a_main() {
    echo 'int far(void) { return 0; } int main(void) { return 1; }' >game.c
    sed 's/^bool linked.*/int far(void);\n& if (far()) return false;/' "$ROOT/docs/examples/simple.c" >rule.c
    sed 's/^static bool mine_linked.*/int far(void);\n& if (far()) return false;/' "$ROOT/docs/examples/mine.c" >mine.c
    run 0 make_verify CORE="$PWD/rule.c $PWD/mine.c" LDLIBS="$PWD/game.c" BOARD="$ROOT/datasets/samples/classic.llk"
    has out "rule     ok"
    has out "mine     ok"
}

test_two_runs_at_once_keep_their_own_files() {
    local verdict
    mkdir ok wrong
    cp "$ROOT/docs/examples/mine.c" ok
    sed 's/row = -1/row = 0/' ok/mine.c >wrong/mine.c
    for verdict in ok wrong; do
        LLK_ADAPTERS=$ROOT/adapters LLK_BUILD=$BUILD LLK_CC="${CC:-cc} ${SANITIZE:-}" LLK_LIBS='' \
            llk verify --outside $verdict/mine.c --turns 2 --ring "${quick[@]}" >$verdict/out &
    done
    wait
    for verdict in ok wrong; do has $verdict/out "mine     $verdict"; done
}

test_make_takes_board_names_as_they_are() {
    local name
    for name in "it's lv\$1.llk" a.llk b.llk; do
        write_board 'moves 3'
        mv board.llk "$name"
    done
    run 0 make_verify BOARD="$PWD/it's lv\$1.llk" CORES=span
    has out "on 1 board "
    run 0 make_verify BOARD="$PWD/[ab].llk,$PWD/a.llk" CORES=span
    has out "on 2 boards"
}

test_make_sorts_the_files_between_the_library_and_outside() {
    local examples=$ROOT/docs/examples name
    mkdir 'my code'
    cp "$examples/mine.c" span.c
    sed s/mine/whole/g "$examples/mine.c" - >whole.c <<<'int main(void) { return 0; }'
    sed s/mine/one/g "$examples/mine.c" - >one.c <<<'int counter = 1;'
    sed s/mine/two/g "$examples/mine.c" - >two.c <<<'int counter = 2;'
    cp "$examples/simple.c" "my code/it's \$(touch X), 连连看.c"
    write_board 'moves 3'
    sed -i.old s/ring=no/ring=yes/ board.llk
    sed -i.old /expect/d board.llk
    run 0 make_verify CORE="$PWD/span.c $PWD/my code/it's \$(touch X), 连连看.c,$PWD/[otw]*.c" \
        BOARD="$PWD/board.llk"
    for name in span.c one two whole "it's \$(touch X), 连连看"; do
        grep -F "$name " out | grep -q ' ok ' || fail "no $name: $(cat out)"
    done
    lacks out bitset
    [ ! -e "$ROOT/X" ]
    run 0 "$SHARED/llk" cores
    has out "one "
    for name in span.c 'two ' whole 连连看; do lacks <(cut -d' ' -f1 out | sed 's/$/ /') "$name"; done

    run 0 make -s -C "$ROOT" dropin BUILD="$SHARED" CORE="$PWD/one.c $PWD/span.c $examples/simple.c"
    has err "span.c stays out of the library: the name 'span' is taken"
    has "$SHARED/dropin/llk.h" llk_core_one
    lacks "$SHARED/dropin/llk.h" is_clear\(board
    run 2 make_verify CORE="$PWD/absent.c"
    has err "absent.c: no such file"
}

run_tests
