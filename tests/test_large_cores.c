/* The cores for large boards against `span`, at the sizes where their short cuts begin. */
#include "board.h"
#pragma GCC diagnostic ignored "-Wunused-function" /* only the layout is needed */
#include "fast/rays_index.h"
#include "llk.h"
#include "scatter.h"
#include "testing.h"

#include <stdlib.h>

enum { PAIRS = 400, ROUNDS = 6, EDITS = 60 };

typedef struct {
    llk_board *tested, *plain;
    int rows, cols;
    llk_random random;
    size_t links, refusals;
} trial;

static int below(trial *self, int bound) {
    return (int)llk_random_below(&self->random, (uint32_t)bound);
}

/* Mostly one kind. The others are those that a byte could confuse. */
static int32_t any_obstacle(trial *self) {
    static const int32_t rare[] = {2, 254, 255, 257, 511, LLK_WALL};
    return below(self, 4) ? 1 : rare[below(self, 6)];
}

static void set_both(trial *self, llk_pos at, int32_t cell) {
    assert_int_equal(llk_set(self->tested, at, cell), llk_set(self->plain, at, cell));
}

/* The first tile from here on in the row, or else a cell off the board. */
static llk_pos tile_from(const trial *self, int row, int col) {
    llk_pos at = {row, col};
    while (at.col < self->cols && llk_get(self->plain, at) <= 0) at.col++;
    return at;
}

static void ask(trial *self, const llk_pair *pairs, size_t count, bool batch_first) {
    bool batch[PAIRS];
    size_t links = batch_first ? llk_linked_many(self->tested, pairs, count, batch) : 0;
    for (size_t i = 0; i < count; i++) {
        const bool want = llk_linked(self->plain, pairs[i].a, pairs[i].b);
        assert_int_equal(llk_linked(self->tested, pairs[i].a, pairs[i].b), want);
        if (batch_first) assert_int_equal(batch[i], want);
        links -= batch_first && want;
        self->links += want;
        self->refusals += !want;
    }
    assert_int_equal(links, 0);
}

/* Pairs at every distance, a quarter of them along the top, where the ring joins distant tiles. */
static void ask_at_random(trial *self) {
    llk_pair pairs[PAIRS];
    for (int i = 0; i < PAIRS; i++) {
        const int reach = 2 << below(self, 10), top = i % 4 == 0;
        const llk_pos a =
            tile_from(self, below(self, top ? 3 : self->rows), below(self, self->cols));
        const int row = top ? below(self, 3) : a.row + below(self, 2 * reach) - reach;
        pairs[i] = (llk_pair){a, tile_from(self, row, a.col + below(self, 2 * reach) - reach)};
    }
    ask(self, pairs, PAIRS - (size_t)below(self, 4), true);
}

/* Clears a run that may be longer than any before, and asks at once about the tiles at its ends. */
static void dig(trial *self, int length, bool batch_first) {
    const int down = below(self, 2), across = !down;
    const llk_pos a = {below(self, self->rows / 4 + 1), below(self, self->cols / 4 + 1)};
    const llk_pair ends = {a, {a.row + down * length, a.col + across * length}};
    set_both(self, ends.a, 1);
    set_both(self, ends.b, 1);
    for (int i = 1; i < length; i++)
        set_both(self, (llk_pos){a.row + down * i, a.col + across * i}, LLK_EMPTY);
    ask(self, &ends, 1, batch_first);
}

static void check(const char *core, int rows, int cols, int per_mille, llk_rules rules) {
    trial self = {.rows = rows, .cols = cols, .random = {(uint64_t)(rows + per_mille)}};
    int32_t *cells = calloc((size_t)rows * (size_t)cols, sizeof *cells);
    for (int i = 0; i < rows * cols; i++)
        if (below(&self, 1000) < per_mille) cells[i] = any_obstacle(&self);
    for (llk_isa isa = LLK_ISA_PORTABLE; isa <= llk_best_isa() && isa <= LLK_ISA_AVX2; isa++) {
        const llk_options options = {.core = llk_core_find(core), .isa = isa};
        assert_int_equal(llk_board_new_with(&self.tested, rows, cols, cells, rules, &options),
                         LLK_OK);
        assert_int_equal(llk_board_new(&self.plain, rows, cols, cells, rules, "span"), LLK_OK);
        for (int round = 0; round < ROUNDS; round++) {
            ask_at_random(&self);
            for (int i = 0; i < EDITS; i++) {
                const llk_pos at = {below(&self, i % 4 ? rows : 3), below(&self, cols)};
                set_both(&self, i % 2 ? at : tile_from(&self, at.row, at.col),
                         i % 2 ? any_obstacle(&self) : LLK_EMPTY);
            }
            dig(&self, 45 << round, round % 2);
        }
        llk_board_free(self.tested);
        llk_board_free(self.plain);
    }
    assert_true(self.links > 0 && self.refusals > 0);
    free(cells);
}

static void check_fills_and_rules(const char *core) {
    static const int per_mille[] = {500, 100, 20, 3};
    for (int i = 0; i < 4; i++) {
        check(core, 523, 610, per_mille[i], llk_classic_rules());
        check(core, 301, 270, per_mille[i], (llk_rules){.max_turns = 2});
        check(core, 270, 301, per_mille[i], (llk_rules){.max_turns = i % 2, .ring = true});
    }
    check(core, 5, LLK_MAX_SIDE, 1, (llk_rules){.max_turns = 2});
}

static void rays_agrees_with_span(void **state) {
    (void)state;
    check_fills_and_rules("rays");
}

static void rangemax_agrees_with_span(void **state) {
    (void)state;
    check_fills_and_rules("rangemax");
}

static void packed_agrees_with_span(void **state) {
    (void)state;
    check("packed", 2050, 2111, 500, llk_classic_rules());
    check("packed", 2111, 2050, 30, llk_classic_rules());
    check("packed", 2050, 2050, 100, (llk_rules){.max_turns = 1});
}

/* Each run is longer than the last, up to the whole side. Below two turns, tiles can be only one
   run apart, so the bound on the runs matters to the end. */
static void the_bound_on_runs_grows_to_the_longest_side(void **state) {
    (void)state;
    enum { ROWS = 257, COLS = LLK_MAX_SIDE, STEP = 2047 };
    int32_t *cells = malloc((size_t)ROWS * COLS * sizeof *cells);
    for (int i = 0; i < ROWS * COLS; i++) cells[i] = 1;
    for (int n = 0; n < 6; n++) {
        const llk_rules rules = {.max_turns = n / 2};
        llk_board *board;
        assert_int_equal(llk_board_new(&board, ROWS, COLS, cells, rules, n % 2 ? "rays" : "packed"),
                         LLK_OK);
        for (int col = 1; col < COLS - 1; col++) {
            llk_set(board, (llk_pos){9, col}, LLK_EMPTY);
            /* Twice, because the first query after a change does not use the bound. */
            for (int asked = 0; asked < 2 && col % STEP == 0; asked++)
                assert_true(llk_linked(board, (llk_pos){9, 0}, (llk_pos){9, col + 1}));
        }
        llk_board_free(board);
    }
    free(cells);
}

/* Each run is a word longer than the last, is cleared in no order, and is filled again. */
static void packed_sees_each_new_longest_run(void **state) {
    (void)state;
    enum { SIDE = 2050, SCATTER = 10007 /* a prime */ };
    int32_t *cells = malloc((size_t)SIDE * SIDE * sizeof *cells);
    for (int i = 0; i < SIDE * SIDE; i++) cells[i] = 1;
    trial self = {.random = {1}};
    assert_int_equal(llk_board_new(&self.tested, SIDE, SIDE, cells, (llk_rules){0}, "packed"),
                     LLK_OK);
    for (int length = 100; length < SIDE - 2; length += 64) {
        const int down = below(&self, 2), across = !down, start = below(&self, SIDE - length - 1);
        const llk_pos a = {down ? start : 7, down ? 7 : start};
        const llk_pos b = {a.row + down * (length + 1), a.col + across * (length + 1)};
        for (int32_t cell = LLK_EMPTY; cell <= 1; cell++) {
            for (int i = 0; i < length; i++) {
                const int step = 1 + i * SCATTER % length;
                llk_set(self.tested, (llk_pos){a.row + down * step, a.col + across * step}, cell);
            }
            for (int asked = 0; asked < 2; asked++)
                assert_int_equal(llk_linked(self.tested, a, b), cell == LLK_EMPTY);
        }
    }
    llk_board_free(self.tested);
    free(cells);
}

/* Sides that are no multiple of the vector, and runs that are too long for a byte. */
static void rays_builds_one_index_on_every_instruction_set(void **state) {
    (void)state;
    static const int sides[] = {16, 17, 47, 300};
    static int32_t cells[300 * 300];
    llk_random random = {9};
    for (int n = 0; n < 32; n++) {
        const int rows = sides[n % 4], cols = sides[n / 4 % 4];
        const llk_rules rules = {.max_turns = 2, .ring = n % 3};
        scatter_cells(&random, cells, rows * cols, n < 16 ? 300 : 3);
        llk_board *boards[2];
        for (int i = 0; i < 2; i++) {
            const llk_options options = {.core = llk_core_find("rays"),
                                         .isa = i ? LLK_ISA_BEST : LLK_ISA_PORTABLE};
            assert_int_equal(llk_board_new_with(&boards[i], rows, cols, cells, rules, &options),
                             LLK_OK);
        }
        const llk_rays_index *one = boards[0]->state, *other = boards[1]->state;
        assert_true(one->longest == other->longest && one->obstacles == other->obstacles);
        const size_t bytes = llk_board_index_bytes(boards[0]) - LLK_RAYS_HEADER;
        assert_true(memcmp(one->tiles, other->tiles, bytes) == 0);
        for (int i = 0; i < 2; i++) llk_board_free(boards[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_agrees_with_span),
        cmocka_unit_test(rangemax_agrees_with_span),
        cmocka_unit_test(rays_builds_one_index_on_every_instruction_set),
        cmocka_unit_test(packed_agrees_with_span),
        cmocka_unit_test(the_bound_on_runs_grows_to_the_longest_side),
        cmocka_unit_test(packed_sees_each_new_longest_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
