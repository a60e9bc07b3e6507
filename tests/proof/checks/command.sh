#!/usr/bin/env bash
# make prove as its users meet it, and a sample of the mutants.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../../support/e2e.sh"
SIMPLE=$ROOT/docs/examples/simple.c

in_root() { make -s -C "$ROOT" BUILD="$BUILD" "$@"; }

test_a_needle_is_found_and_replayed() {
    cat >'my needle.c' <<END
#define linked honest
#include "$SIMPLE"
#undef linked
bool linked(int **board, int rows, int cols, int r1, int c1, int r2, int c2) {
    unsigned long long bits = 0;
    for (int i = 0; rows == 10 && cols == 20 && i < 36; i++) bits = 2 * bits + (board[3 + i / 18][1 + i % 18] != 0);
    return honest(board, rows, cols, r1, c1, r2, c2) && bits != 0x5a3c96e17;
}
END
    run 2 in_root prove CORE="$PWD/my needle.c" SIZES=8x18
    has out 'my needle.c 8x18: wrong'
    lacks out suspects.llk
    mv out case.llk
    run 1 llk verify --outside 'my needle.c' case.llk
    run 0 llk verify --outside "$SIMPLE" case.llk
}

test_the_llk_line_is_taken() {
    sed 's/r = 0; r < rows;/r = 1; r < rows - 1;/; s/c = 0; c < cols;/c = 1; c < cols - 1;/; s/^bool linked/bool inside/' "$SIMPLE" >game.c
    local glue='_Bool inside(int **, int, int, int, int, int, int);
        int linked(int **b, int rows, int cols, int r1, int c1, int r2, int c2) { return inside(b, rows, cols, r1, c1, r2, c2); }'
    printf '// llk: ring=no size=2x3 sources=game.c\n%s\n' "$glue" >rule.c
    run 0 llk-prove --file rule.c
    has out 'rule.c 2x3: proved'
    has out '2 turns without the ring'
    run 3 llk-prove --file rule.c --sizes 3x3
    has out 'unknown: it takes only'
    printf '// llk: ring=no turns=3 sources=game.c\n%s\n' "$glue" >rule.c
    run 1 llk-prove --file rule.c --sizes 3x3
}

test_it_stops_at_its_limit_with_what_it_has_covered() {
    run 3 llk-prove --cores span --sizes 8x18 --seconds 0.3
    has out 'unknown: its 0.3 s ran out'
    has out ' of 41184 pairs'
}

test_ctrl_c_stops_it_with_what_it_has_covered() {
    set -m
    llk-prove --cores span,scan --sizes 8x18 >out &
    local prover=$! status=0
    # It catches the signal once the proofs have started.
    until [ "$(pgrep -P $prover llk-prove | wc -l)" -ge 2 ]; do sleep 0.1; done
    sleep 0.3
    kill -INT $prover
    wait $prover || status=$?
    is <(echo $status) 3
    has out 'unknown: it was interrupted'
    has out 'Covered: '
    lacks out scan
}

test_two_run_at_once() {
    llk-prove --cores scan --sizes 4x4 >first &
    sed 's/r = 0; r < rows;/r = 1; r < rows;/' "$SIMPLE" >short.c
    run 1 llk-prove --file short.c --sizes 4x4
    wait $!
    has first 'scan 4x4: proved'
}

test_other_languages_go_to_verify() {
    run 3 llk-prove --file "$ROOT/docs/examples/bot.py" --file "$ROOT/docs/examples/my-bfs.cpp"
    is <(grep -c 'unknown: make prove reads only C. Test this file with make verify' out) 2
}

test_bad_input_is_named() {
    local option
    for option in --cores=tabel --sizes=8y18 --sizes=31x2 --turns=two --ring=maybe --seconds=0; do
        run 2 llk-prove "$option"
        has err "${option#*=}"
    done
    echo 'int other(void) { return 0; }' >none.c
    run 2 llk-prove --file none.c
    has err 'it must define bool linked'
    echo 'int linked(' >broken.c
    run 2 llk-prove --file broken.c
    has err 'does not compile'
    run 3 llk-prove --cores scan --turns 3
    has out 'unknown: it does not support'
}

test_a_sample_of_mutants() {
    run 0 sh "$ROOT/tests/proof/checks/mutants.sh" 2 1
    has out ' 0 disagree'
}

run_tests
