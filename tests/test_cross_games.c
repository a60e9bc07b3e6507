/* Games of real sizes on `auto`, whose listings, paths and batches take shortcuts on each
   instruction set, and which changes cores as the game goes. `span` does neither, and must agree
   after every step. */
#include "scatter.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = 8 * 256, MOST_MOVES = 8192, MOST_ASKED = 200 };

typedef struct {
    int rows, cols, copies;
    int walls, gaps; /* per hundred cells */
} layout;

typedef struct {
    llk_board *plain, *fast;
    llk_random random;
    llk_pair moves[MOST_MOVES]; /* of the plain board */
    size_t count, removed, undone;
    size_t bytes, grown, shrunk; /* the fast board's index, and how often its core has changed */
    bool starved;                /* its allocations fail */
} duel;

static void *allocate(void *context, size_t bytes) {
    void *block = ((duel *)context)->starved ? NULL : malloc(bytes);
    return block ? memset(block, 0x5a, bytes) : NULL;
}

static void release(void *context, void *block) {
    (void)context;
    free(block);
}

static void note_core(duel *self) {
    const size_t bytes = llk_board_index_bytes(self->fast);
    self->grown += bytes > self->bytes;
    self->shrunk += bytes < self->bytes;
    self->bytes = bytes;
}

static llk_pos any_cell(duel *self) {
    const int row = scatter_between(&self->random, 0, llk_board_rows(self->plain) - 1);
    return (llk_pos){row, scatter_between(&self->random, 0, llk_board_cols(self->plain) - 1)};
}

static llk_pair any_pair(duel *self) {
    const llk_pos first = any_cell(self);
    return (llk_pair){first, any_cell(self)};
}

/* In either order. Where there is no move, a pair that must be refused. */
static llk_pair any_move(duel *self) {
    if (self->count == 0) return any_pair(self);
    const llk_pair move = self->moves[llk_random_below(&self->random, (uint32_t)self->count)];
    return llk_random_below(&self->random, 2) ? move : pair_reversed(move);
}

/* Mostly two tiles of one kind; at times one cell twice, or a cell off the board. */
static llk_pair any_question(duel *self) {
    llk_pair pair = any_pair(self);
    const int draw = scatter_between(&self->random, 0, 19);
    if (draw < 5) return any_move(self);
    if (draw == 5) pair.b = pair.a;
    if (draw == 6) pair.b.row -= 32;
    if (draw == 7) pair.a.col += 256;
    for (int tries = draw < 10 ? 0 : 60; tries > 0; tries--)
        if (llk_get(self->plain, pair.a) != llk_get(self->plain, pair.b)) pair.b = any_cell(self);
    return pair;
}

static void compare_cells(const duel *self) {
    static int32_t cells[2][MOST_CELLS];
    static llk_motion motions[2][MOST_CELLS];
    size_t counts[2];
    for (int i = 0; i < 2; i++) {
        llk_board_cells(i ? self->fast : self->plain, cells[i]);
        assert_int_equal(
            llk_moved(i ? self->fast : self->plain, motions[i], MOST_CELLS, &counts[i]), LLK_OK);
    }
    const size_t area = (size_t)llk_board_rows(self->plain) * (size_t)llk_board_cols(self->plain);
    assert_true(memcmp(cells[0], cells[1], area * sizeof(int32_t)) == 0);
    assert_int_equal(counts[0], counts[1]);
    assert_true(memcmp(motions[0], motions[1], counts[0] * sizeof(llk_motion)) == 0);
    assert_int_equal(llk_tiles_left(self->plain), llk_tiles_left(self->fast));
}

static void compare_moves(duel *self) {
    static llk_pair moves[MOST_MOVES];
    const int draw = scatter_between(&self->random, 0, 5);
    size_t count, room = draw == 0 ? self->count / 2 : self->count;
    if (draw == 1) {
        assert_int_equal(llk_hint(self->fast, moves), self->count ? LLK_OK : LLK_NO_MOVE);
        room = self->count > 0;
    } else {
        moves[room].a.row = -1;
        assert_int_equal(llk_moves(self->fast, moves, room, &count), LLK_OK);
        assert_int_equal(count, self->count);
        assert_true(moves[room].a.row == -1);
    }
    assert_true(memcmp(moves, self->moves, room * sizeof *moves) == 0);
}

static void compare_batch(duel *self) {
    llk_pair pairs[MOST_ASKED];
    bool answers[2][MOST_ASKED];
    const size_t count = llk_random_below(&self->random, MOST_ASKED);
    for (size_t i = 0; i < count; i++) pairs[i] = any_question(self);
    assert_int_equal(llk_linked_many(self->fast, pairs, count, answers[0]),
                     llk_linked_many(self->plain, pairs, count, answers[1]));
    assert_true(memcmp(answers[0], answers[1], count) == 0);
}

static void compare_paths(duel *self) {
    for (int i = 0; i < 8; i++) {
        const llk_pair pair = i ? any_move(self) : any_question(self);
        llk_pos points[2][4] = {{{0, 0}}};
        size_t counts[2];
        assert_int_equal(llk_path(self->fast, pair.a, pair.b, points[0], 4, &counts[0]),
                         llk_path(self->plain, pair.a, pair.b, points[1], 4, &counts[1]));
        assert_int_equal(counts[0], counts[1]);
        assert_true(memcmp(points[0], points[1], sizeof points[0]) == 0);
    }
}

/* Asks until the full index is built: by single queries, or by batches. */
static void ask_much(duel *self) {
    enum { BATCH = 64 };
    llk_pair pairs[BATCH];
    bool wanted[BATCH], answers[BATCH];
    for (size_t i = 0; i < BATCH; i++) pairs[i] = any_question(self);
    llk_linked_many(self->plain, pairs, BATCH, wanted);
    const bool single = llk_random_below(&self->random, 2);
    self->starved = true;
    for (int round = 0; round < 40 && llk_board_index_bytes(self->fast) == self->bytes; round++) {
        for (size_t i = 0; single && i < BATCH; i++)
            answers[i] = llk_linked(self->fast, pairs[i].a, pairs[i].b);
        if (!single) llk_linked_many(self->fast, pairs, BATCH, answers);
        assert_true(memcmp(answers, wanted, BATCH) == 0);
    }
    self->starved = false;
}

/* Makes a move and takes it back until the full index is given up, which may be in mid-step. */
static void change_much(duel *self) {
    const llk_pair pair = any_move(self);
    for (int round = 0; round < 60 && llk_board_index_bytes(self->fast) == self->bytes; round++) {
        const llk_status status = llk_remove(self->plain, pair.a, pair.b);
        assert_int_equal(llk_remove(self->fast, pair.a, pair.b), status);
        if (status != LLK_OK) return;
        assert_int_equal(llk_undo(self->plain), LLK_OK);
        assert_int_equal(llk_undo(self->fast), LLK_OK);
    }
}

static void go_on_with_a_clone(duel *self) {
    llk_board *copy;
    assert_int_equal(llk_board_clone(&copy, self->fast), LLK_OK);
    assert_true(llk_board_core(copy) == llk_board_core(self->fast));
    llk_board_free(self->fast);
    self->fast = copy;
    self->bytes = llk_board_index_bytes(copy);
}

/* One move in eight is first tried with no memory. */
static llk_status remove_pair(duel *self, llk_pair pair) {
    self->starved = llk_random_below(&self->random, 8) == 0;
    const llk_status status = llk_remove(self->fast, pair.a, pair.b);
    self->starved = false;
    return status == LLK_NO_MEMORY ? llk_remove(self->fast, pair.a, pair.b) : status;
}

/* Reverses the order of the first cells: of a few, or of so many that the index is built again. */
static void reload(duel *self) {
    static int32_t cells[2][MOST_CELLS];
    const int area = llk_board_rows(self->plain) * llk_board_cols(self->plain);
    const int count = llk_random_below(&self->random, 2) ? area : area / 16;
    for (int i = 0; i < 2; i++) llk_board_cells(self->plain, cells[i]);
    for (int i = 0; i < count; i++) cells[1][i] = cells[0][count - 1 - i];
    self->starved = true;
    assert_int_equal(llk_board_reload(self->fast, cells[1]), LLK_OK);
    self->starved = false;
    assert_int_equal(llk_board_reload(self->plain, cells[1]), LLK_OK);
    self->bytes = llk_board_index_bytes(self->fast);
}

/* Steps that the shortcuts do not follow, and that must stop them. */
static void interrupt(duel *self) {
    const llk_pair pair = any_move(self);
    const int32_t cell = llk_get(self->plain, any_cell(self));
    switch (scatter_between(&self->random, 0, 4)) {
    case 0:
        assert_int_equal(llk_set(self->fast, pair.a, cell), llk_set(self->plain, pair.a, cell));
        break;
    case 1: assert_int_equal(llk_shuffle(self->fast, 1), llk_shuffle(self->plain, 1)); break;
    case 2:
        assert_int_equal(llk_remove_tiles(self->fast, &pair.a, 1),
                         llk_remove_tiles(self->plain, &pair.a, 1));
        break;
    case 3: reload(self); break;
    default: llk_forget_history(self->fast), llk_forget_history(self->plain);
    }
}

static void step(duel *self) {
    const int draw = scatter_between(&self->random, 0, 99);
    if (draw < 70) {
        const llk_pair pair = draw < 62 ? any_move(self) : any_question(self);
        const llk_status status = llk_remove(self->plain, pair.a, pair.b);
        assert_int_equal(remove_pair(self, pair), status);
        self->removed += status == LLK_OK;
    } else if (draw < 97) {
        const llk_status status = llk_undo(self->plain);
        assert_int_equal(llk_undo(self->fast), status);
        self->undone += status == LLK_OK;
    } else {
        interrupt(self);
    }
}

/* Kinds start at `least_kind`, so that some games have kinds that do not fit in a byte. */
static void deal(duel *self, const layout *of, int32_t least_kind, int32_t *cells) {
    for (int i = 0, tiles = 0; i < of->rows * of->cols; i++) {
        const int draw = scatter_between(&self->random, 0, 99);
        const int other = scatter_between(&self->random, 0, i);
        cells[i] = cells[other];
        cells[other] = draw < of->walls              ? LLK_WALL
                       : draw < of->walls + of->gaps ? LLK_EMPTY
                                                     : least_kind + tiles++ / of->copies;
    }
    for (int i = 0; of->gaps == 100 && i < of->copies; i++) /* a few tiles far apart */
        cells[scatter_between(&self->random, 0, of->rows * of->cols - 1)] = least_kind + i % 2;
}

static void play(duel *self, const layout *of, llk_rules rules, llk_isa isa) {
    static int32_t cells[MOST_CELLS];
    deal(self, of, llk_random_below(&self->random, 3) ? 1 : 250, cells);
    const llk_options options = {.allocator = {allocate, release, self}, .isa = isa};
    const char *plain = llk_core_find("span") ? "span" : "flood"; /* a drop-in may have fewer */
    assert_int_equal(llk_board_new(&self->plain, of->rows, of->cols, cells, rules, plain), LLK_OK);
    assert_int_equal(llk_board_new_with(&self->fast, of->rows, of->cols, cells, rules, &options),
                     LLK_OK);
    const int prepare_at =
        llk_random_below(&self->random, 4) ? scatter_between(&self->random, 0, 200) : 0;
    for (int i = 0; i < 70; i++) {
        if (i == prepare_at) assert_int_equal(llk_board_prepare(self->fast), LLK_OK);
        self->bytes = llk_board_index_bytes(self->fast);
        assert_int_equal(llk_moves(self->plain, self->moves, MOST_MOVES - 1, &self->count), LLK_OK);
        assert_true(self->count < MOST_MOVES);
        const int draw = scatter_between(&self->random, 0, 39);
        if (draw == 0) compare_batch(self);
        if (draw == 1 || draw == 2) compare_paths(self);
        if (draw == 3) {
            const llk_pair pair = any_question(self);
            assert_int_equal(llk_linked(self->fast, pair.a, pair.b),
                             llk_linked(self->plain, pair.a, pair.b));
        }
        if (draw == 4 || i == 5) ask_much(self);
        note_core(self);
        if (draw == 5 || i == 10) change_much(self);
        if (draw == 7 && i % 2) go_on_with_a_clone(self);
        note_core(self);
        if (draw % 8 != 2 && (i < 45 || i > 62)) compare_moves(self); /* a spell with no listing */
        step(self);
        note_core(self);
        compare_cells(self);
    }
    llk_board_free(self->plain);
    llk_board_free(self->fast);
}

static void games_agree_under_every_shift(void **state) {
    (void)state;
    static const layout layouts[] = {{8, 18, 4, 0, 0},    {9, 16, 4, 8, 0},    {10, 10, 8, 0, 0},
                                     {11, 19, 4, 5, 30},  {16, 30, 4, 0, 40},  {30, 30, 4, 3, 70},
                                     {30, 7, 6, 0, 20},   {1, 30, 6, 0, 20},   {25, 1, 4, 5, 0},
                                     {12, 12, 16, 0, 70}, {24, 25, 12, 0, 30}, {31, 8, 4, 0, 30},
                                     {9, 64, 4, 3, 60},   {256, 8, 16, 0, 100}};
    static duel self;
    self.random.state = 1;
    for (size_t i = 0; i < LENGTH(layouts); i++) {
        self.removed = self.undone = self.grown = self.shrunk = 0;
        for (int isa = LLK_ISA_PORTABLE; isa <= (int)llk_best_isa(); isa++) {
            for (int game = 0; game < 12; game++) {
                const llk_rules rules = {.max_turns = game == 11 ? (isa + (int)i) % 2 : 2,
                                         .ring = (game + isa) % 3 != 0,
                                         .shift = game <= LLK_SHIFT_OUTWARD_Y ? (llk_shift)game
                                                                              : LLK_SHIFT_NONE};
                play(&self, &layouts[i], rules, (llk_isa)isa);
            }
        }
        assert_true(self.removed > 50 && self.undone > 50);
        if (llk_core_count() > 2) /* a picked drop-in keeps one core */
            assert_true(self.grown > 2 && self.shrunk > 2);
    }
}

/* The vector code has a copy, or a count of steps, for every eight lines. */
static void links_and_paths_agree_at_every_small_size(void **state) {
    (void)state;
    static const int sides[] = {2, 8, 9, 10, 16, 17, 18, 24, 25, 26, 30};
    llk_random random = {2};
    for (size_t i = 0; i < 2 * LENGTH(sides) * LENGTH(sides); i++) {
        panel on;
        const llk_rules rules = {.max_turns = 2, .ring = i % 2};
        scatter_open(&random, &on, sides[i / 2 % LENGTH(sides)], sides[i / 2 / LENGTH(sides)],
                     scatter_between(&random, 60, 400), rules);
        scatter_check(&random, &on, 70, 2);
        panel_close(&on);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_agree_under_every_shift),
        cmocka_unit_test(links_and_paths_agree_at_every_small_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
