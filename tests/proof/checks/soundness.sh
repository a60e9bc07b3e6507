#!/usr/bin/env bash
# Each way to a false proof: code that has the fault, and the nearest code that does not.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../../support/e2e.sh"

# function_with GLOBALS BODY writes f.c. In the body `ok` is the right answer, and `n` counts the
# tiles, 2 to 4. `rare` holds on one board in a billion, which no test meets.
function_with() {
    cat >f.c <<END
#include <stdlib.h>
#include <string.h>
#define linked honest
#include "$ROOT/docs/examples/simple.c"
#undef linked
$1
bool linked(int **board, int rows, int cols, int r1, int c1, int r2, int c2) {
    bool ok = honest(board, rows, cols, r1, c1, r2, c2);
    int n = !!board[1][1] + !!board[1][2] + !!board[1][3] + !!board[1][4], rare = board[1][2] == 987654321;
    $2;
    return ok;
}
END
}

is_proved() {
    run 0 llk-prove --file f.c --sizes 1x4 --seconds 30
    has out ': proved'
}

# is_refused TEXT: it is wrong, if the compiled code shows the fault; or else unknown, with the text.
is_refused() {
    llk-prove --file f.c --sizes 1x4 --seconds 30 >out 2>err && fail "it passed: $(cat f.c out)"
    lacks out proved
    grep -q ': wrong' out || has out "$1"
}

# either_way TEXT GLOBALS BODY GOOD BAD: @ stands for the last two in turn.
either_way() {
    function_with "${2//@/"$4"}" "${3//@/"$4"}"
    is_proved
    function_with "${2//@/"$5"}" "${3//@/"$5"}"
    is_refused "$1"
}

test_accesses_out_of_bounds() {
    either_way 'reads out of bounds' '' 'int unused = board[1][rare ? cols - @ : 0]' 1 0
    either_way 'writes out of bounds' 'static int seen[5];' 'int *p = seen; p[n + @] = 0' 0 1
    either_way 'writes out of bounds' '' 'int x, *p = &x; p[@] = 1' 0 1
    either_way 'indexes an array out of bounds' 'static int map[2][5];' 'ok ^= map[0][n + @]' 0 1
    either_way 'reads out of bounds' '' 'long x; memcpy(&x, board[0] + @, sizeof x)' 4 5
    either_way 'reads out of bounds' 'static int one, two;' 'int x = *(&one + rare * @)' 0 '(1L << 30)'
}

test_memory_that_is_gone() {
    either_way 'bad pointer' '' 'int *p = calloc(1, 4); @; free(p + 0 * n); if (rare) n = *q' \
        'int *q = &n' 'int *q = p'
    either_way 'bad pointer' '' 'int *p = &n; { int x = 0; p = rare ? @ : p; } n = *p' '&n' '&x'
    either_way 'frees a bad pointer' '' 'int *p = malloc(4); free(p); if (rare) free(@)' NULL p
}

test_a_stack_that_overflows() {
    either_way 'of stack' '' 'volatile char big[@]; big[n] = 1' 100000 20000000
}

test_a_load_that_recodes_the_board() {
    either_way 'no text' 'void load(int **b, int rows, int cols) { if (b[1][2] == 987654321) b[0][2] = @; }' 'n++' 0 '1, b[2][2] = 1'
    has out ': wrong'
}

test_unset_memory() {
    either_way 'unset' '' 'int yes; if (n < @) yes = 1; ok = ok && yes' 5 4
    either_way 'unset' '' 'int *p = malloc(20); memset(p, 0, @); ok ^= p[n] != 0; free(p)' 20 16
    either_way 'unset' '' 'for (int i = 0; i < 2; i++) { int yes; if (i < @) yes = 1; ok = ok && yes; }' 2 1
    # It may be read where it decides nothing.
    either_way 'unset' '' 'unsigned char junk[2]; ok ^= junk[rare] > @' 255 254
}

test_undefined_arithmetic() {
    either_way 'shifts too far' '' 'unsigned x = 1u << (n + @)' 27 28
    either_way 'divides by zero' '' 'int x = 60 / (n - @)' 1 4
    either_way 'overflows' '' 'int x = board[1][1] @ 1' - +
    either_way 'scans the bits of 0' '' 'int x = __builtin_ctz(n - @)' 1 4
    function_with '__attribute__((no_sanitize("undefined"))) static int f(int n) { return 60 / n + (1 << n); }' 'f(n - 1)'
    is_proved
    sed -i.old 's/f(n - 1)/f(n - 2)/' f.c
    is_refused 'divides by zero'
    sed -i.old 's/f(n - 2)/f(n + 28)/' f.c
    is_refused 'shifts too far'
}

test_loops_and_calls_that_are_cut_short() {
    either_way 'may never end' '' 'if (rare) for (long i = 0; i < @; i++) n ^= 1' 3000 3000000
    either_way 'may never end' 'static int down(int n) { return n ? down(n - 1) : 0; }' 'ok ^= down(rare ? @ : 1)' 100 300
    function_with '' 'for (int i = 0; i < 5000; i++) if (i == 4999 && rare) ok = !ok'
    run 1 llk-prove --file f.c --sizes 1x4 --seconds 30
}

test_what_is_not_modelled() {
    local code
    for code in 'ok ^= n * 0.5 > 9' 'n = rand()' '__asm__("")' 'ok ^= (size_t)board % 4 != 0' \
        'free(n > 2 ? &((struct { int a, b; } *)0)->b : 0)'; do
        function_with '' "if (n > 4) $code"
        is_proved
        function_with '' "if (rare) $code"
        is_refused 'not modelled'
    done
    either_way 'different objects' '' 'n = board[0] < board[@] + 1' 0 1
    function_with 'static int flip; __attribute__((constructor)) static void early(void) { flip = 1; }' 'ok ^= flip'
    is_refused 'before main'
}

test_memory_that_is_kept_between_calls() {
    either_way 'unlike a fresh start' 'static unsigned calls;' 'ok ^= ++calls == 4000000000u && @' 0 1
    either_way 'unlike a fresh start' 'static int marked;' '@; ok ^= marked; marked = rare' 'marked = 0' ''
    either_way 'earlier call' 'static int was; void load(int **b, int rows, int cols) { @ if (b[1][1] == 987654321) was = 1; }' \
        'ok ^= was && board[1][1] != 987654321' 'was = 0;' ''
    either_way 'unlike a fresh start' $'// llk: reload=@\nstatic int used; void load(int **b, int rows, int cols) { used = 0; }' \
        'ok ^= used; used = rare' yes no
}

# Writes f.c, a core with a copy of the board as its index. CHANGE, ALSO, INDEX and KINDS replace
# parts of its update and its fused query.
core_with() {
    cat >f.c <<END
#define llk_core_mine honest
#include "$ROOT/docs/examples/mine.c"
#undef llk_core_mine
typedef struct { llk_grid grid; int32_t cells[5 * 8], spare[4], bound; } copy;
static copy *last;
static void *build(const llk_grid *grid) {
    copy *self = llk_grid_allocate(grid, 1, sizeof *self);
    for (int i = 0; i < 5 * 8; i++) self->cells[i] = grid->cells[i - 18];
    for (int i = 0; i < 4; i++) self->spare[i] = grid->cells[i];
    self->bound = 5;
    self->grid = *grid, self->grid.cells = self->cells + 18;
    return last = self;
}
static void update(const llk_grid *grid, void *state, llk_pos at, int32_t before) {
    copy *self = state;
    const int32_t now = grid->cells[at.col];
    if (${CHANGE:-true}) self->cells[18 + at.col] = now;
    ${ALSO:-};
}
static bool fused(void *state, llk_pos a, llk_pos b) {
    const copy *self = ${INDEX:-state};
    const llk_grid *grid = &self->grid;
    if (a.row || b.row || !llk_grid_contains(grid, a) || !llk_grid_contains(grid, b)) return false;
    const int32_t x = grid->cells[a.col], y = grid->cells[b.col];
    return (${KINDS:-a.col != b.col && x > 0 && x == y}) && mine_linked(grid, 0, a, b);
}
static llk_query fuse(const llk_grid *grid, void *state) { return fused; }
static bool supports(const llk_grid *grid) { return grid->rows == 1 && grid->cols == 4; }
const llk_core llk_core_f = {.name = "f", .max_turns = 2, .linked = mine_linked, .supports = supports,
                             .build = build, .update = update, .free = llk_grid_release, .fuse = fuse};
END
}

test_a_cores_kinds_updates_and_globals() {
    core_with
    is_proved
    local kinds
    for kinds in 'a.col != b.col && x > 0 && (short)x == (short)y && y > 0' 'a.col != b.col && x != 0 && x == y'; do
        KINDS=$kinds core_with
        run 1 llk-prove --file f.c --sizes 1x4 --seconds 30
    done
    CHANGE='before != 987654321' core_with
    is_refused 'unlike a fresh start'
    CHANGE='before != LLK_WALL' core_with
    run 1 llk-prove --file f.c --sizes 1x4 --seconds 30
    INDEX=last core_with
    is_refused 'bad pointer'
}

# stale_either_way TEST UPDATE GOOD BAD: a link needs the test to pass. @ is as in either_way.
stale_either_way() {
    local KINDS="a.col != b.col && x > 0 && x == y && $1"
    ALSO=${2//@/"$3"} core_with
    is_proved
    ALSO=${2//@/"$4"} core_with
    is_refused 'unlike a fresh start'
}

test_an_index_that_updates_leave_unlike_a_fresh_one() {
    stale_either_way 'self->spare[a.col] == x' 'if (now != 0 @) self->spare[at.col] = now' '' '&& before != 987654321'
    # The bad bound comes only with the third such update.
    stale_either_way 'self->bound != 8' 'if (before == 987654321 && self->bound < @) self->bound++' 7 8
    stale_either_way 'self->bound != 99' 'if (before == 987654321 && self->bound < @) self->bound++' 9 99
}

run_tests
