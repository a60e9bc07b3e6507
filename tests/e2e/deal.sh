#!/bin/bash
# llk deal and llk solve.
# shellcheck source=tests/support/e2e.sh
. "$(dirname "$0")/../support/e2e.sh"

# How many kinds have each count, as "KINDSxCOUNT" words.
counts() {
    grep -v '^llk' "$1" | tr -s ' ' '\n' | grep '^[0-9]' | sort | uniq -c | awk '{print $1}' |
        sort -n | uniq -c | awk '{printf "%s%sx%s", (NR > 1 ? " " : ""), $1, $2}'
}

test_a_seed_always_deals_the_same() {
    run 0 llk deal --size 4x4 --count 2
    is out "llk 1 rows=4 cols=4 turns=2 ring=yes shift=none seed=1
2 1 4 1
1 2 4 1
2 3 3 4
2 4 3 3

llk 1 rows=4 cols=4 turns=2 ring=yes shift=none seed=4744253937173237
3 4 2 4
3 3 2 4
4 2 1 1
1 1 3 2"
}

test_each_board_carries_the_seed_that_deals_it_alone() {
    llk deal --size 6x8 --seed 9 --count 4 --solvable --shift up | grep . >series
    sed -n 's/.*seed=//p' series | while read -r seed; do
        llk deal --size 6x8 --seed "$seed" --solvable --shift up
    done >alone
    cmp series alone
    [ "$(grep '^llk' series | sort -u | wc -l)" = 4 ]
}

test_copies_and_kinds() {
    run 0 llk deal --size 8x18
    [ "$(counts out)" = 36x4 ]
    run 0 llk deal --size 8x18 --kinds 24
    [ "$(counts out)" = 24x6 ]
    run 0 llk deal --size 4x5 --copies 6
    [ "$(counts out)" = "1x2 3x6" ]
    run 0 llk deal --size 8x18 --copies random --kinds 5
    [[ $(counts out) =~ ^([0-9]x[0-9]*[02468] ?){2,5}$ ]]
    run 0 llk deal --size 2x2 --kinds 9
    has err "room for only 2 of the 9 kinds"
}

test_a_layout_keeps_its_holes_walls_and_rules() {
    printf 'llk 1 rows=2 cols=4 turns=1 shift=left name=old\na . # b\nb a c c\nexpect moves 1\n' >shape
    run 0 llk deal --layout shape --kinds 1 --no-ring
    is out $'llk 1 rows=2 cols=4 turns=1 ring=no shift=left seed=1\n1 . # 1\n1 1 1 1'
}

test_a_map_is_filled_where_it_has_no_wall() {
    printf 'type octile\nheight 2\nwidth 3\nmap\n.@.\n..T\n' >map
    run 0 llk deal --layout map
    is out $'llk 1 rows=2 cols=3 turns=2 ring=no shift=none seed=1\n1 # 1\n1 1 #'
    run 2 llk deal --layout map --solvable
    has err "cannot fill this layout"
    is out ""
}

test_bad_deals_are_refused() {
    run 2 llk deal --size 3x3
    has err "9 cells to fill, an odd number"
    run 2 llk deal --size 4x4 --copies 3
    has err "even number"
    run 2 llk deal --size 4x4 --count 0
    run 2 llk deal --size 4x4 --trim
    run 2 llk deal
    has err "--size"
    printf 'llk 1 rows=1 cols=2\n# #\n' >walls
    run 2 llk deal --layout walls
    has err "all walls"
}

test_an_endless_deal_stops_at_a_full_disk() {
    [ -w /dev/full ] || skip 'there is no /dev/full'
    run 2 sh -c 'llk deal --size 4x4 --count 1000000000000 >/dev/full'
}

test_solutions_replay() {
    for shift in none down inward-x outward-y; do
        llk deal --size 8x10 --no-ring --shift "$shift" --solvable >board
        llk solve board >moves
        [ "$(head -n 1 moves)" = solvable ]
        [ "$(wc -l <moves)" = 41 ]
        run 0 llk replay board moves
        [ "$(counts out)" = "" ]
    done
}

test_the_exit_status_is_the_highest() {
    printf 'llk 1 rows=2 cols=2\n1 2\n2 1\n\nllk 1 rows=1 cols=2\n1 1\n' >boards
    run 1 llk solve boards
    is out $'unsolvable (there is no move)\nsolvable\n0,0 0,1'
    run 1 llk solve boards --json
    has out '"verdict":"unsolvable"'
    has out '"moves":[[[0,0],[0,1]]]}'
    { llk deal --size 8x18 && echo && cat boards; } >three
    run 3 llk solve three --steps 100
    is out $'unknown\nunsolvable (there is no move)\nsolvable\n0,0 0,1'
    has err "--steps"
}

test_the_time_limit_ends_a_hard_search() {
    llk deal --size 30x30 --shift down --solvable >board
    run 3 llk solve board --seconds 0.05
    is out unknown
    has err "--seconds"
    run 2 llk solve board --seconds -1
}

test_a_safe_hint_wins_or_says_why_not() {
    llk deal --size 2x8 --no-ring --shift left --count 60 --seed 5 | awk -v RS= '{ print >(NR ".llk") }'
    local saved=0 lost=0 board
    for board in *.llk; do
        if ! llk solve "$board" >/dev/null; then
            run 1 llk hint --safe "$board"
            is out ''
            grep -q 'already lost' err && lost=$((lost + 1))
            continue
        fi
        llk hint --safe "$board" | llk replay "$board" - >after 2>/dev/null || [ $? = 1 ]
        run 0 llk solve after
        llk hint "$board" | llk replay "$board" - >after 2>/dev/null || [ $? = 1 ]
        llk solve after >/dev/null || saved=$((saved + 1))
    done
    [ $saved -gt 0 ]
    [ $lost -gt 0 ]
    llk deal --size 8x18 --shift left >hard.llk
    run 3 llk hint --safe --steps 1 hard.llk
    is out "$(llk hint hard.llk)"
    has err 'not sure'
    run 2 llk hint --steps 1 hard.llk
}

run_tests
