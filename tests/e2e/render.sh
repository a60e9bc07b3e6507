#!/bin/bash
# llk render, and the pictures in the docs.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
TWO_CORNERS=$ROOT/docs/images/link-two-corners.llk

count() { grep -o -- "$1" out | wc -l | tr -d ' ' >count; }

# Two pictures of one pixel each, red above blue.
write_strip() {
    printf 'BM>\0\0\0\0\0\0\0006\0\0\0(\0\0\0\1\0\0\0\2\0\0\0\1\0\30\0' >strip.bmp
    head -c 24 /dev/zero >>strip.bmp
    printf '\377\0\0\0\0\0\377\0' >>strip.bmp
}

test_the_docs_pictures_are_up_to_date() {
    for board in "$ROOT"/docs/images/link-*.llk; do
        # shellcheck disable=SC2046 # two positions
        run 0 llk render "$board" $(awk '/^expect turns/ { print $3, $4 }' "$board") -o link.svg
        cmp link.svg "${board%.llk}.svg" || fail "run 'make images'"
    done
}

test_a_link_runs_through_the_ring() {
    run 0 llk render "$TWO_CORNERS" 0,0 2,3
    has out 'points="20,3 20,-20 140,-20 140,83"'
    for part in ring walls coordinates; do has out "class=\"$part\""; done
    run 0 llk render "$TWO_CORNERS" --no-ring --no-coordinates
    for part in ring link coordinates; do lacks out "class=\"$part\""; done
}

test_every_move_is_drawn() {
    run 0 llk render "$TWO_CORNERS" --moves
    count '<polyline'
    is count 3
}

test_too_many_moves_are_refused_in_little_memory() {
    awk 'BEGIN { print "llk 1 rows=1000 cols=1000"; for (r = 0; r < 1000; r++) {
        for (c = 0; c < 1000; c++) printf "%s ", (r * 7 + c * 13) % 101 ? "." : "1"; print "" } }' >big.llk
    [ -n "${SANITIZE:-}" ] || ulimit -v 200000
    run 2 llk render big.llk --moves
    has err 'a picture holds 10000 at most'
}

test_a_pair_that_does_not_link_writes_nothing() {
    echo keep >old.svg
    run 1 llk render "$TWO_CORNERS" 0,0 0,1 -o old.svg
    has err 'do not link'
    run 1 llk render "$TWO_CORNERS" 0,0 9,9 -o old.svg
    is old.svg keep
}

test_words_stay_text() {
    printf 'llk 1 rows=1 cols=2 name=<n>\n<a&b> <a&b>\n' >board.llk
    run 0 llk render board.llk
    has out '&lt;a&amp;b&gt;</text>'
    has out '<title>&lt;n&gt;</title>'
}

test_the_nth_kind_takes_the_nth_sprite() {
    needs_library stb
    write_strip
    printf 'llk 1 rows=1 cols=2\n2 2\n' >board.llk
    run 0 llk render board.llk --sprites strip.bmp
    count 'viewBox="0.25 1.25 '
    is count 2
    # The PNG made from the BMP is itself a good strip, and goes in unchanged.
    sed -n 's/.*base64,\([^"]*\)".*/\1/p' out | base64 -d >strip.png
    cp out first.svg
    run 0 llk render board.llk --sprites strip.png
    cmp out first.svg
    printf 'llk 1 rows=1 cols=2\n500 70\n' >board.llk
    run 0 llk render board.llk --sprites strip.png
    has out '<svg x="4" y="4" width="32" height="32" viewBox="0.25 1.25 '

    head -c 50 strip.png >cut.png
    run 2 llk render board.llk --sprites cut.png
    has err 'cut short'
    LC_ALL=C sed 's/IDAT/IDAX/' strip.png >damaged.png
    run 2 llk render board.llk --sprites damaged.png
    has err damaged
    # Every sum is right, but the pixels are no zlib stream.
    base64 -d >broken.png <<<'iVBORw0KGgoAAAANSUhEUgAAAAEAAAACCAYAAACZgbYnAAAABElEQVRqdW5rzZykIgAAAABJRU5ErkJggg=='
    run 2 llk render board.llk --sprites broken.png
    has err 'pixels are damaged'
}

test_link_show_draws_the_path_in_text() {
    run 0 env LC_ALL=C llk link "$TWO_CORNERS" 0,0 2,3 --show
    has out '-1     +--------+'
    has out ' 0    [A] C  B  |  E'
    has out ' 2     E  D  C [A] #'
    { echo 'llk 1 rows=1 cols=100' && echo 7 {1..98} 7 | sed -E 's/ [0-9]+/ ./g; s/.$/7/'; } >wide.llk
    run 0 env LC_ALL=C llk link wide.llk 0,0 0,99 --show
    has out '3 ~  96'
    has out '[7]---------------------------[7]'
}

test_bad_sprites_are_refused() {
    needs_library stb
    write_strip
    run 2 llk render "$TWO_CORNERS" --sprites strip.bmp -o out.svg
    has err '6 kinds, but the strip has pictures for only 2'
    run 2 llk render "$TWO_CORNERS" --sprites "$TWO_CORNERS" -o out.svg
    has err 'neither PNG nor BMP'
    run 2 llk render "$TWO_CORNERS" --sprites missing.png -o out.svg
    has err missing.png
    [ ! -e out.svg ]
}

test_refusals() {
    run 2 llk render "$TWO_CORNERS" 0,0 -o out.svg
    run 2 llk render "$TWO_CORNERS" 0,0 2,3 --moves -o out.svg
    run 2 llk render "$TWO_CORNERS" -o out.png
    has err 'writes SVG'
    if [ -e out.svg ] || [ -e out.png ]; then fail 'a refused call left a file'; fi
}

run_tests
