#!/usr/bin/env bash
# The files that real games keep, and the options that point at a board, in every command.
# shellcheck source=tests/support/e2e.sh
. "$(dirname "$0")/../support/e2e.sh"

test_field_files_have_their_outcomes() {
    local file options outcome status count=0
    while IFS='|' read -r file options outcome; do
        status=0
        # shellcheck disable=SC2086 # one word an option
        llk show - $options <"$ROOT/tests/boards/field/$file" >out 2>err || status=$?
        if [[ $outcome == told:* ]]; then
            [ $status = 2 ] || sed -i.all 1d err # only the warning
            has err "${outcome#told: }"
        elif [ ! -s "$BUILD/generated/library_expat" ] && [[ $file == *.[tx]m[xl] ]]; then
            has err 'needs expat'
        else
            sed 1d out | paste -sd/ - | sed 's|/| / |g' >rows
            is rows "$outcome"
        fi
        count=$((count + 1))
    done < <(sed 1d "$ROOT/tests/boards/field/EXPECTED.tsv" | tr '\t' '|')
    [ $count = 18 ] || fail "only $count files were tried"
}

test_every_command_can_point() {
    local point=(--encoding UTF-16BE --lines 2-3 --select 2) command
    printf '}\n[[1,1]]\n[[7,8,8,7]]\n]\n' | iconv -t UTF-16BE >pack
    printf '0,1 0,2\n0,0 0,3\n' >moves
    for command in show hint moves solve 'deal --layout' render verify; do
        # shellcheck disable=SC2086 # a command and its option
        run 0 llk $command pack "${point[@]}"
        has err 'read as 1x4'
    done
    run 0 llk link pack 0,1 0,2 "${point[@]}"
    run 0 llk replay pack moves "${point[@]}"
    run 2 llk hint pack --encoding UTF-16BE --lines 2-3
    has err 'pack:3: the file holds 2 lists'
}

test_select_keeps_a_native_board_whole() {
    llk deal --size 4x4 --count 3 >three
    run 2 llk hint three
    has err '--select 3 (4x4, line 13)'
    run 0 llk show three --select 3
    is out "$(sed -n '13,$p' three)"
    llk show three --json >three.json
    run 0 llk show three.json --select 2
    is out "$(sed -n 7,11p three)"
}

test_bad_values_are_refused() {
    echo '1 1' >board
    run 2 llk show board --lines 3-2
    has err '--lines takes a line or a range'
    run 2 llk show board --select ''
    has err '--select takes a number or a name'
    run 2 llk show board --encoding ''
    has err '--encoding takes a name'
}

test_a_long_list_beside_the_board_does_no_harm() {
    awk 'BEGIN { printf "{\"trace\": ["; for (i = 0; i < 20000; i++) printf "[0, 1], "
                 print "[0, 1]], \"map\": [[1, 2, 0], [0, 2, 1]]}" }' >saved.json
    run 0 llk show saved.json --select map
    has err 'read as 2x3'
    run 0 llk show saved.json
    has err 'read as 2x3'
    run 2 llk show saved.json --select trace
    has err 'more rows than the limit'
}

test_a_long_file_is_pointed_into() {
    awk 'BEGIN { for (i = 0; i < 80000; i++) print "the bot is waiting"; print "1 2\n2 1" }' >log
    run 2 llk show log
    has err '--lines'
    run 0 llk show log --lines 80001-80002
    has err 'read as 2x2'
    awk 'BEGIN { print "1\n2 3\n1 2 0\n0 2 1\n200000"; for (i = 0; i < 200000; i++) print "1 1 2 3" }' >contest
    run 0 llk show contest
    has err 'read as 2x3'
}

run_tests
