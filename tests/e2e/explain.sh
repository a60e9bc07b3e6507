#!/bin/bash
# A function's conventions, and what the report says of a wrong one.
# shellcheck source=tests/support/functions.sh
. "$(dirname "$0")/../support/functions.sh"

# Scripts for simple.c. `first CODE` puts the code at the start of linked.
first() { printf '%s\n' "s/^bool linked.*/& ${1//&/\\&}/"; }
NO_RING='s/= 0; r < rows;/= 1; r < rows - 1;/; s/= 0; c < cols;/= 1; c < cols - 1;/'

# wrong FILE [OPTION...]: its report is left in ./out, and the line of its pattern in ./pattern.
wrong() {
    verify 1 "$1" -- --exhaustive 6 --rounds 20 "${@:2}"
    sed -n 's/^# Pattern: \(.*\) ([1-9][0-9]* wrong of [1-9][0-9]* answers)$/\1/p' out | sed 's/[0-9][0-9]*%/N%/g' >pattern
}

# bug SCRIPT PATTERN: no reading excuses it, and this is its whole pattern.
bug() {
    from simple.c "$1" >bug.c
    wrong bug.c
    is pattern "$2"
    lacks out "It passes with"
    lacks out declare
}

# excused FILE READING: the report names it, and the line that it gives makes the file pass.
excused() {
    wrong "$1"
    grep -qxF "# It passes with: $2" out || fail "not '$2': $(cat out)"
    cp out report
    sed -n 's/^#   \(.* llk: .*\)/\1/p' report >>"$1"
    passes "$1"
}

# A search with a turn limit. With MARKS_CELLS, it has the classic bug.
write_search() {
    cat >"$1" <<C
enum { TURNS = $2, MARKS_CELLS = $3 };
int linked(int **board, int rows, int cols, int r1, int c1, int r2, int c2) {
    static struct { int r, c, way, turns; } queue[1 << 15];
    char seen[32][32][4] = {0};
    queue[0].r = r1, queue[0].c = c1, queue[0].way = queue[0].turns = -1;
    for (int head = 0, tail = 1; head < tail; head++)
        for (int way = 0; way < 4; way++) {
            int r = queue[head].r + (way == 0) - (way == 1), c = queue[head].c + (way == 2) - (way == 3);
            int turns = queue[head].turns + (way != queue[head].way);
            if (turns > TURNS || r < 0 || c < 0 || r == rows || c == cols) continue;
            if (r == r2 && c == c2) return 1;
            char *mark = &seen[r][c][MARKS_CELLS ? 0 : way];
            if (board[r][c] || (*mark && (MARKS_CELLS || *mark <= turns + 1))) continue;
            *mark = turns + 1;
            queue[tail].r = r, queue[tail].c = c, queue[tail].way = way, queue[tail++].turns = turns;
        }
    return 0;
}
C
}

MISSES='it misses N% of links and accepts no false one.'
INVENTS='it misses no link and accepts N% of false ones.'

test_a_loop_bound_off_by_one_names_its_border() {
    bug 's/int r = 0;/int r = 1;/' "$MISSES Every missed link needs the top border."
    bug 's/c < cols;/c < cols - 1;/' "$MISSES Every missed link needs the right border."
    bug 's/r < rows;/r < rows - 1;/; s/int c = 0;/int c = 1;/' "$MISSES Every missed link needs the bottom or left border."
}

test_the_classic_bugs_are_described() {
    bug 's/ && is_clear(board, tiles, r, c1, r, c2)//' \
        "$INVENTS Every false link would hold if its middle leg could jump over tiles."
    write_search marks.c 2 1
    wrong marks.c
    is pattern "$MISSES Every missed link needs 1 or 2 turns."
    lacks out "It passes with"
}

test_turns_and_order_are_named() {
    bug "$(first 'if (r1 == r2 && c1 - c2 + 1u < 3) return false;')" "$MISSES Every missed link needs 0 turns."
    bug "$(first 'if (c1 > c2) return false;')" "$MISSES Every wrong answer changes with the order of the two tiles."
}

test_faults_that_share_nothing_get_only_their_rate() {
    bug "$(first 'if ((r1 + r2 + 3 * (c1 + c2)) % 7 == 0) return (r1 + r2) % 2;')" \
        'it misses N% of links and accepts N% of false ones.'
}

test_answers_that_change_are_not_put_down_to_order() {
    from simple.c "$(first 'static int calls; if (++calls % 5 == 0) return false;')" >counts.c
    wrong counts.c
    is pattern "$MISSES"
    has out "Asked again, it changed its answer"
}

test_other_rules_are_found_and_can_be_declared() {
    from simple.c "$NO_RING" >inside.c
    excused inside.c ring=no
    has out "inside gets 2 turns, no ring"
    # The saved case has the ring, as most board files do.
    verify 0 inside.c -- report
    write_search three.c 3 0
    excused three.c turns=3
    has report "Every false link would need 3 turns."
}

test_a_declared_convention_does_not_hide_a_bug() {
    from simple.c "$NO_RING; s/c < cols - 1/c < cols - 2/" >both.c
    wrong both.c
    has out "declare ring=no"
    lacks out "It passes with"
    echo '/* llk: ring=no */' >>both.c
    wrong both.c
    has out " ring=no shift"
    lacks out "It passes with"
}

test_a_function_that_takes_the_pair_off_its_map() {
    needs python3
    cat "$EXAMPLES/bot.py" - >takes.py <<'PY'
plain = linked
def load(board):
    global grid
    grid = [row[:] for row in board]
def linked(board, r1, c1, r2, c2):
    if not (grid[r1][c1] and plain(grid, r1, c1, r2, c2)):
        return None
    grid[r1][c1] = grid[r2][c2] = 0
    return True
PY
    excused takes.py reload=yes
    has report "# It returned None, which counts as false."
    from simple.c "$(first 'if (asked++) return false;')
        s/^#include.*/&\nint asked; void load(int **board, int rows, int cols) { asked = 0; }\n\/\/ llk: reload=yes/" >once.c
    run 0 llk-bench --folder . --sizes 4x6 --ops link --cores span --effort 0.01 --outside once.c
    grep -q '^once,link,.*,ok,' latest.csv
}

test_swapped_rows_and_columns_are_found() {
    from simple.c 's/int rows, int cols, int r1, int c1, int r2, int c2/int cols, int rows, int c1, int r1, int c2, int r2/' >xy.c
    wrong xy.c
    has out "# It passes with: rows and columns swapped"
    has out "(board, cols, rows, c1, r1, c2, r2)"
}

test_a_fixed_array_is_suspected_and_its_size_can_be_declared() {
    from simple.c 's/r < rows;/r < rows \&\& r < 10;/; s/c < cols;/c < cols \&\& c < 20;/' >fixed.c
    LLK_MAX_SIDE=10x20 passes fixed.c
    excused fixed.c "smaller boards, up to size=8x18 (MAX_SIDE=10x20)"
    has report "make verify CORE='fixed.c' BUILD=build/sanitized SANITIZE=-fsanitize=address"
    has out "fixed gets 2 turns, the ring, and only boards of 8x18"
    sed 's/c < 20/c < 19/' fixed.c >short.c
    wrong short.c
    is pattern "$MISSES Every missed link needs the right border."
    lacks out "It passes with"
}

test_a_size_that_is_built_in_is_found() {
    from simple.c "$(first 'if (rows < 9 || cols < 14) __builtin_trap(); rows = 9, cols = 14;')" >built.c
    excused built.c size=7x12
}

test_a_crash_in_c_offers_the_sanitizer() {
    from simple.c "$(first 'if (r1 == 2) __builtin_abort();')" >"it's.c"
    wrong "it's.c"
    has out "it's crashes (Abort"
    has out "Suspect an array of fixed size"
    has out "make verify CORE='it'\\''s.c' BUILD"
    lacks out "It passes with"
}

test_a_value_that_is_always_true_is_shown() {
    needs node
    echo 'function linked() { return { ok: false }; }' >object.js
    from simple.c 's/^bool linked/int linked/; s/^    return false;/    return -1;/' >minus.c
    verify 1 object.js minus.c
    has out "# It returned { ok: false }, which counts as true."
    has out "# It returned -1, which counts as true."
    [ "$(grep -c '^# It never returned false' out)" = 2 ]
}

test_more_sources_belong_to_their_function_alone() {
    local folder
    for folder in a 'b b'; do
        mkdir "$folder"
        echo "int far(void) { return ${#folder}; } void draw(void); int main(void) { draw(); }" >"$folder/my game.c"
        echo 'extern "C" { int *near = new int(1); }' >"$folder/map.cpp"
        from simple.c "s/^#include.*/&\nint far(void), main(void) ; extern int *near;/
            $(first "if (far() != ${#folder} || !*near) return false;")" >"$folder/rule.c"
    done
    verify 2 a/rule.c
    has err far
    has err near
    has err "llk: sources="
    printf '// llk: sources="my game.c", map.cpp\r\n' | tee -a a/rule.c >>'b b/rule.c'
    passes a/rule.c 'b b/rule.c'
}

test_a_faulty_comment_is_named() {
    refused() {
        printf '\n%s\n' "$1" >bad.py
        verify 2 bad.py
        has err "$2"
    }
    refused '# llk: ring=no rign=no' "bad.py:2: the llk: comment has no key 'rign'. The keys are ring=, turns=, size=, reload= and sources=."
    refused '# llk: ring=maybe' "ring= takes yes or no"
    refused '# llk: size=8' "size= takes ROWSxCOLS"
    refused '# llk: turns=1 turns=2' "turns= is given twice"
    refused '# llk: sources=absent.c' "absent.c: No such file"
    refused '# llk: sources=bad.py' "sources= is for C and C++"
    from simple.c '$ a // llk: my link test\n// llk::linked(a, b) == 1' >prose.c
    passes prose.c
    has err "has no KEY=VALUE, so it is ignored"
    [ "$(wc -l <err)" = 1 ]
    from mine.c '$ a // llk: ring=no' >core.c
    verify 2 core.c
    has err "ring=no is for a plain function"
}

# pastes FILE FUNCTION: the file is refused, the function is listed, and the glue makes it pass.
pastes() {
    verify 2 "$1"
    has err "    $2"
    sed '1,/and adapt it:$/d' err >>"$1"
    passes "$1"
}

test_a_missing_linked_gets_one_to_paste() {
    needs python3 node
    from bot.py 's/^def linked.*/def can_join(y1, x1, y2, x2, board):\n    r1, c1, r2, c2 = y1, x1, y2, x2/' >own.py
    pastes own.py 'can_join(y1, x1, y2, x2, board)'
    from onet.js 's/^export function linked.*/export const findPath = (board, a, b) => {\n[r1, c1, r2, c2] = [a.y, a.x, b.y, b.x];/
        1 s/.*/let r1, c1, r2, c2;/' >own.js
    pastes own.js 'findPath(board, a, b)'
    from simple.c 's/^bool linked.*/bool connect(int c1, int r1, int c2, int r2,\n int **board, int cols, int rows)\n{/' >own.c
    pastes own.c 'connect(int c1, int r1, int c2, int r2, int **board, int cols, int rows)'
}

test_a_slow_check_shows_progress() {
    from simple.c "s/^#include.*/&\n#include <unistd.h>/; $(first 'usleep(30000);')" >slow.c
    run 0 llk verify --outside slow.c --exhaustive 4 --rounds 0
    grep -Eq '^# slow: checking \([1-9][0-9]* answers so far' err
    lacks out "so far"
}

run_tests
