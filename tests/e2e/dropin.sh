#!/usr/bin/env bash
# The drop-in header, and the build's own messages.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
# shellcheck source=tests/support/example.sh
source "$ROOT/tests/support/example.sh"

make_here() { make -C "$ROOT" BUILD="$PWD/build" "$@"; }

test_the_header_is_the_same_on_every_run() {
    run 0 make_here dropin
    mv build/dropin/llk.h first.h
    LC_ALL=C.UTF-8 TZ=Asia/Shanghai run 0 make_here dropin
    cmp first.h build/dropin/llk.h
}

test_the_example_runs_on_the_header() {
    run 0 make_here dropin
    example_runs -Ibuild/dropin -DLLK_IMPLEMENTATION
}

test_every_name_has_the_prefix() {
    run 0 make_here dropin
    cc -std=c11 -DLLK_IMPLEMENTATION -x c -c build/dropin/llk.h -o llk.o
    nm --defined-only llk.o | awk '$3 !~ /^(llk_|\.L|\$)/ { print $3 }' >strays
    sed -n 's/^# *define  *\([A-Za-z0-9_]*\).*/\1/p' build/dropin/llk.h | awk '!/^LLK_/' >>strays
    is strays ''
}

test_a_picked_header_prefers_its_core_and_serves_every_board() {
    run 0 make_here dropin PICK=corner
    cat >picked.c <<'C'
#define LLK_IMPLEMENTATION
#include "llk.h"
#include "llk.h"
#include <stdio.h>
int main(void) {
    const int32_t cells[] = {1, 2, 2, 1};
    llk_rules rules = llk_classic_rules();
    for (; rules.max_turns <= 3; rules.max_turns++) {
        llk_board *board;
        llk_solution solution;
        if (llk_board_new(&board, 1, 4, cells, rules, "auto")) return 1;
        if (llk_solve(board, NULL, NULL, 0, &solution)) return 1;
        printf("%s:%d ", llk_core_name(llk_board_core(board)), (int)solution.count);
        llk_board_free(board);
    }
    printf("of %d", (int)llk_core_count());
}
C
    cc -std=c11 -Wall -Wextra -Werror -Ibuild/dropin picked.c -o picked
    run 0 ./picked
    is out 'corner:2 flood:2 of 2'
    for word in llk_table_ llk_packed_ llk_rays_ llk_pair_bits llk_engine immintrin; do
        lacks build/dropin/llk.h "$word"
    done
    run 0 make_here dropin PICK=auto
    lacks build/dropin/llk.h llk_corner_
    cc -std=c11 -Wall -Wextra -Werror -Ibuild/dropin picked.c -o picked
    run 0 ./picked
    is out 'table:2 flood:2 of 6'
}

test_an_unknown_pick_keeps_the_old_header() {
    run 0 make_here dropin
    cp build/dropin/llk.h before.h
    run 2 make_here dropin PICK=tabel
    has err 'PICK=tabel: there is no such core'
    cmp before.h build/dropin/llk.h
}

run_tests
