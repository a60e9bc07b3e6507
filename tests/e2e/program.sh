#!/bin/bash
# The llk program as a Unix tool, and the commands that ask about one board.
# shellcheck source=tests/support/e2e.sh
. "$(dirname "$0")/../support/e2e.sh"

BOARDS=$ROOT/tests/boards
BOARD=$BOARDS/same/native.llk
SAMPLES=$ROOT/datasets/samples

commands() { llk --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'; }

test_every_form_gives_the_same_moves() {
    run 0 llk moves "$BOARD"
    is out $'0,0 0,5\n0,1 1,3\n2,2 3,3\n3,4 3,5'
    mv out expected
    for file in "$BOARDS"/same/*; do
        run 0 llk moves "$file"
        cmp out expected
        [ "$file" = "$BOARD" ] || has err "$file: read as 4x6 with 18 tiles, 6 empty, 0 walls"
    done
}

test_broken_files_are_refused_with_their_place() {
    for file in "$BOARDS"/refused/*; do
        run 2 llk show "$file"
        is out ''
        has err "$file:"
    done
    run 2 llk show missing.llk
    has err 'missing.llk: cannot open'
    run 2 llk show .
    has err 'Is a directory'
}

test_endless_input_is_refused() {
    run 2 llk show /dev/zero
    for line in '1 2' '[' '[1,2],' 'llk 1 rows=99999 cols=1'; do
        yes "$line" | run 2 llk show -
        has err 'stdin:'
    done
    yes | tr -d '\n' | run 2 llk show -
    has err limit
}

test_show_reads_back() {
    printf 'llk 1 rows=2 cols=3 turns=any ring=no shift=up name=a"b seed=7\n# 0 *\n猫 . \\\n' >board
    run 0 llk show board
    cmp out board
    llk show board --json | run 0 llk show -
    cmp out board
    cat board "$SAMPLES/crossed.llk" >two
    run 0 llk show two
    has out 'expect moves 0'
    run 0 llk show two --turns 3
    lacks out expect
    run 2 llk hint two
    has err 'two:5: the file holds 2 boards'
}

test_samples_hold_their_answers() {
    run 0 llk verify "$SAMPLES"/*
}

test_link_gives_the_path_or_the_reason() {
    run 0 llk link "$BOARD" 0,0 0,5
    is out 'yes turns=2 steps=7 path=0,0 -1,0 -1,5 0,5'
    run 0 llk --json link "$BOARD" 3,5 3,4
    is out '{"linked":true,"turns":0,"steps":1,"path":[[3,5],[3,4]]}'
    run 1 llk link --no-ring "$BOARD" 0,0 0,5
    is out 'no (no path with at most 2 turns and no ring)'
    run 1 llk link "$BOARD" -1,0 0,5
    has out 'no (off the board: -1,0'
    run 1 llk link "$BOARD" 0,0 0,2 --json
    is out '{"linked":false,"reason":"not a tile","detail":"not a tile: 0,2 is empty"}'
    run 1 llk link "$BOARD" 0,0 0,1
    is out 'no (kinds differ: 1 and 2)'
    run 0 llk link "$BOARD" 0,0 5,0 --transpose --show
    has out '[1]'
    run 2 llk link "$BOARD" 0,0
    run 2 llk link "$BOARD" 0,0 0:5
}

test_link_answers_each_line_as_it_comes() {
    printf '3,4 3,5\r\n\n# note\n0,0 0,0' | run 0 llk link "$BOARD"
    is out $'yes turns=0 steps=1 path=3,4 3,5\nno (same cell)'
    printf '3,4 3,5\n3,4\n' | run 2 llk link "$BOARD"
    has err 'stdin:2:'
    run 2 llk link - <"$BOARD"
    mkfifo questions answers
    llk link "$BOARD" <questions >answers &
    exec 3>questions 4<answers
    echo '3,4 3,5' >&3
    read -r -t 30 answer _ <&4
    exec 3>&-
    wait
    [ "$answer" = yes ]
}

test_every_core_and_instruction_set_serves() {
    llk moves "$BOARD" >expected
    for core in auto $(llk cores | cut -d' ' -f1); do
        LLK_ISA=portable run 0 llk moves "$BOARD" --core="$core"
        cmp out expected
    done
    run 2 llk hint "$BOARD" --core span --turns 3
    has err 'at most 2 turns'
    LLK_ISA=mmx run 2 llk hint "$BOARD"
    has err 'LLK_ISA=mmx'
}

test_hint_and_dead_boards() {
    run 0 llk hint "$BOARD" --json
    is out '[[0,0],[0,5]]'
    for command in hint moves; do
        run 1 llk "$command" "$SAMPLES/crossed.llk"
        is out ''
        has err 'no two of the 4 tiles link'
    done
}

test_moves_are_all_listed_however_many() {
    { yes A | head -n 400 | tr -d '\n' && echo; } >row
    llk moves row 2>err | wc -l | tr -d ' ' >count
    is count $((400 * 399 / 2))
}

test_replay() {
    echo '2,0 2,1' | run 0 llk replay "$SAMPLES/gravity.llk" -
    is out $'llk 1 rows=3 cols=3 turns=0 ring=no shift=down name=gravity\n. . .\nA . A\nB . B'
    llk solve "$BOARD" | iconv -t UTF-16 >moves
    run 0 llk replay "$BOARD" moves
    has out '. . . . . .'
    lacks out 9
    printf '3,4 3,5\n3,4 3,5\n' >moves
    run 1 llk replay "$BOARD" moves
    is out ''
    is err 'moves:2: move 2, 3,4 3,5, is illegal (not a tile: 3,4 is empty)'
    echo 'unknown' | run 2 llk replay "$BOARD" -
    run 2 llk replay "$BOARD" missing
}

test_mistakes_get_a_suggestion() {
    run 2 llk
    run 2 llk mvoes "$BOARD"
    has err "did you mean 'moves'?"
    run 2 llk moves "$BOARD" --core bitste
    has err "did you mean 'bitset'?"
    run 2 llk moves "$BOARD" --noring
    has err "did you mean '--no-ring'?"
    run 2 llk moves "$BOARD" --shift sideways
    has err 'inward-x'
    run 2 llk cores --turns 2
    has err 'cores does not take --turns'
    run 2 llk moves "$BOARD" --turns
    run 2 llk moves "$BOARD" --turns -1
    run 2 llk moves "$BOARD" extra
    run 2 llk $'\e[2J'
    lacks err $'\e'
}

test_help_and_manual_cover_every_command_and_option() {
    sed 's/\\-/-/g' "$ROOT/cli/llk.1" >manual
    [ "$(commands | wc -l)" -ge 12 ]
    for command in $(commands); do
        run 0 llk "$command" --help
        has out "Usage: llk $command"
        has out 'Examples:'
        has manual "llk $command"
        sed -n '/^Options:/,/^$/s/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' out >options
        while read -r option; do has manual "$option"; done <options
    done
    run 0 llk --version
    has out 'llk '
}

test_colour_only_on_a_terminal() {
    script --version >/dev/null 2>&1 || skip "util-linux's script, which gives a terminal, is missing"
    TERM=xterm NO_COLOR='' script -qec "llk link '$BOARD' 3,4 3,5" /dev/null >out
    has out $'\e[32myes'
    TERM=xterm NO_COLOR=1 script -qec "llk link '$BOARD' 3,4 3,5" /dev/null >out
    has out yes
    lacks out $'\e'
}

test_a_full_disk_is_an_error() {
    [ -w /dev/full ] || skip 'there is no /dev/full'
    run 2 sh -c "llk moves '$BOARD' >/dev/full"
    has err 'cannot write to standard output'
}

test_failed_output_is_an_error_and_keeps_the_old_file() {
    llk deal --size 400x400 >big
    llk show big | true
    [ "${PIPESTATUS[0]}" != 0 ]
    mkdir folder
    echo old >folder/picture.svg
    (ulimit -f 1 && run 2 llk render "$SAMPLES/classic.llk" -o folder/picture.svg)
    is folder/picture.svg old
    [ "$(ls -A folder)" = picture.svg ]
    ln -s folder/picture.svg link.svg
    run 0 llk render "$BOARD" -o link.svg
    has folder/picture.svg '<svg'
}

run_tests
