/* Long random sequences of changes, shadowed on a plain array, so that a stale index shows. */
#include "scatter.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_HISTORY = 64 };

typedef struct {
    panel on;
    llk_random random;
    int32_t *history; /* the cells before each move */
    size_t depth, area;
    size_t removed, undone;
} game;

/* The next cell in the direction in which a tile falls; its own where it must stop at the cut. */
static llk_pos falls_to(const panel *on, llk_pos at) {
    llk_shift shift = on->rules.shift;
    bool sideways = shift == LLK_SHIFT_LEFT || shift == LLK_SHIFT_RIGHT ||
                    shift == LLK_SHIFT_INWARD_X || shift == LLK_SHIFT_OUTWARD_X;
    int32_t *moving = sideways ? &at.col : &at.row;
    int cut = (sideways ? on->cols : on->rows) / 2;
    if (shift == LLK_SHIFT_DOWN || shift == LLK_SHIFT_RIGHT) ++*moving;
    if (shift == LLK_SHIFT_UP || shift == LLK_SHIFT_LEFT) --*moving;
    if (shift == LLK_SHIFT_OUTWARD_X || shift == LLK_SHIFT_OUTWARD_Y)
        *moving += *moving < cut ? -1 : 1;
    if (shift == LLK_SHIFT_INWARD_X || shift == LLK_SHIFT_INWARD_Y)
        *moving += (*moving < cut - 1) - (*moving > cut);
    return at;
}

static void settle(panel *on) {
    for (bool moved = on->rules.shift != LLK_SHIFT_NONE; moved;) {
        moved = false;
        for (int i = 0; i < on->rows * on->cols; i++) {
            llk_pos to = falls_to(on, (llk_pos){i / on->cols, i % on->cols});
            if (on->cells[i] <= 0 || panel_get(on, to) != LLK_EMPTY) continue;
            on->cells[to.row * on->cols + to.col] = on->cells[i];
            on->cells[i] = LLK_EMPTY;
            moved = true;
        }
    }
}

static void remove_a_pair(game *self) {
    panel *on = &self->on;
    if (self->depth == MOST_HISTORY) return;
    llk_pair pair = scatter_pair(&self->random, on);
    for (int tries = 0; tries < 8 && panel_status(on, pair) != LLK_OK; tries++)
        pair = scatter_pair(&self->random, on);
    llk_status status = panel_status(on, pair);
    for (size_t i = 0; i < on->count; i++)
        if (llk_remove(on->boards[i], pair.a, pair.b) != status)
            panel_fail(on, on->boards[i], pair, "llk_remove gives the wrong status");
    if (status != LLK_OK) return;
    memcpy(self->history + self->depth++ * self->area, on->cells, self->area * sizeof(int32_t));
    on->cells[pair.a.row * on->cols + pair.a.col] = LLK_EMPTY;
    on->cells[pair.b.row * on->cols + pair.b.col] = LLK_EMPTY;
    settle(on);
    self->removed++;
}

static void undo(game *self) {
    panel *on = &self->on;
    for (size_t i = 0; i < on->count; i++)
        assert_int_equal(llk_undo(on->boards[i]), self->depth ? LLK_OK : LLK_NO_HISTORY);
    if (!self->depth) return;
    memcpy(on->cells, self->history + --self->depth * self->area, self->area * sizeof(int32_t));
    self->undone++;
}

/* Anything over anything: a wall, a tile over a tile, the value that is already there. */
static void set_cells(game *self, int per_mille) {
    for (int left = scatter_between(&self->random, 1, 12); left > 0; left--) {
        int32_t cell;
        scatter_cells(&self->random, &cell, 1, per_mille);
        panel_set(&self->on, scatter_position(&self->random, &self->on), cell);
    }
    self->depth = 0;
}

static void reload(game *self, int per_mille) {
    scatter_cells(&self->random, self->history, (int)self->area, per_mille);
    panel_reload(&self->on, self->history);
    self->depth = 0;
}

/* The original changes and then goes, so a clone that shares anything with it will show. */
static void go_on_with_clones(panel *on) {
    for (size_t i = 0; i < on->count; i++) {
        llk_board *original = on->boards[i];
        assert_int_equal(llk_board_clone(&on->boards[i], original), LLK_OK);
        assert_true(llk_board_core(on->boards[i]) == llk_board_core(original));
        assert_int_equal(llk_board_isa(on->boards[i]), llk_board_isa(original));
        assert_int_equal(llk_set(original, (llk_pos){0, 0}, LLK_WALL), LLK_OK);
        llk_board_free(original);
    }
}

static void play(llk_pos size, llk_rules rules, int per_mille, int steps, uint64_t seed) {
    game self = {.random = {seed}, .area = (size_t)size.row * (size_t)size.col};
    self.history = calloc(MOST_HISTORY * self.area, sizeof *self.history);
    if (!self.history) abort();
    scatter_open(&self.random, &self.on, size.row, size.col, per_mille, rules);
    for (int step = 0; step < steps; step++) {
        int draw = scatter_between(&self.random, 0, 199);
        if (draw < 100) remove_a_pair(&self);
        if (draw >= 100 && draw < 150) undo(&self);
        if (draw >= 150 && draw < 194) set_cells(&self, per_mille);
        if (draw >= 194 && draw < 198) go_on_with_clones(&self.on);
        if (draw >= 198) reload(&self, per_mille);
        for (size_t i = 0; i < self.on.count; i++)
            assert_int_equal(llk_history_depth(self.on.boards[i]), self.depth);
        if (step % 8 == 0) panel_check_cells(&self.on);
        scatter_check(&self.random, &self.on, 5, step % 16 == 0);
    }
    assert_true(self.removed > 0 && self.undone > 0);
    panel_close(&self.on);
    free(self.history);
}

static void on_game_boards(void **state) {
    (void)state;
    static const llk_pos sizes[] = {{3, 4}, {8, 18}, {10, 10}, {16, 30}, {30, 30}, {1, 20}};
    for (size_t i = 0; i < 2 * LENGTH(sizes); i++) {
        llk_rules rules = {.max_turns = 2, .ring = i % 2};
        play(sizes[i / 2], rules, i % 4 < 2 ? 600 : 300, 500, i);
    }
}

static void on_boards_of_several_words(void **state) {
    (void)state;
    static const llk_pos sizes[] = {{31, 33}, {62, 62}, {63, 65}, {4, 130}, {130, 4}, {2, 600}};
    for (size_t i = 0; i < 2 * LENGTH(sizes); i++) {
        llk_rules rules = {.max_turns = 2, .ring = i / 2 % 2};
        play(sizes[i / 2], rules, i % 2 ? 300 : 30, 100, i);
    }
}

static void at_other_turn_limits(void **state) {
    (void)state;
    static const int limits[] = {0, 1, 3, 4, 6, LLK_ANY_TURNS};
    for (size_t i = 0; i < 2 * LENGTH(limits); i++) {
        llk_rules rules = {.max_turns = limits[i / 2], .ring = i % 4 < 2};
        play(i % 2 ? (llk_pos){9, 7} : (llk_pos){5, 67}, rules, 500, 200, i);
    }
}

static void under_each_shift(void **state) {
    (void)state;
    for (int shift = LLK_SHIFT_DOWN; shift <= LLK_SHIFT_OUTWARD_Y; shift++) {
        llk_rules rules = {.max_turns = 2, .ring = true, .shift = (llk_shift)shift};
        play((llk_pos){7, 10}, rules, 700, 200, (uint64_t)shift);
        play((llk_pos){6, 35}, rules, 500, 100, (uint64_t)shift);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_game_boards),
        cmocka_unit_test(on_boards_of_several_words),
        cmocka_unit_test(at_other_turn_limits),
        cmocka_unit_test(under_each_shift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
