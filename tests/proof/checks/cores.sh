#!/usr/bin/env bash
# The library's cores, on every board of 6x6.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../../support/e2e.sh"

test_the_cores_are_proved_at_6x6() {
    local core
    for core in scan corner dfs span bitset packed table; do
        run 0 llk-prove --cores $core
        has out "# $core 6x6: proved for every board and update"
        has out '2 turns with and without the ring'
    done
}

test_the_other_turn_limits_are_proved_at_3x4() {
    run 0 llk-prove --cores scan,corner,dfs,span,bitset,packed,table --sizes 3x4 --turns 0,1
    is <(grep -c '0 turns with and without the ring, 1 turn with and without' out) 7
}

test_the_cores_for_large_boards_are_proved_at_2x3() {
    run 0 llk-prove --cores rays,rangemax,flood --sizes 2x3
}

run_tests
