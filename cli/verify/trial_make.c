/* Making trials: from a bit pattern, from a seed, and from a user's board. */
#include "trial.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum { MOST_PAIRS = 12, PHASES = 4 };

static llk_pos position_of(const trial *on, int index) {
    return (llk_pos){index / on->cols, index % on->cols};
}

trial trial_from_bits(int rows, int cols, uint32_t bits, llk_rules rules) {
    trial made = trial_new(rows, cols, NULL, rules);
    for (int i = 0; i < rows * cols; i++) {
        made.cells[i] = (int32_t)(bits >> i & 1);
        for (int j = 0; j < rows * cols && made.cells[i]; j++)
            if (j != i && bits >> j & 1)
                trial_ask(&made, position_of(&made, i), position_of(&made, j));
    }
    return made;
}

/* ---- Random scripts ---- */

typedef struct {
    trial *made;
    trial now; /* the cells after the calls so far */
    llk_random *random;
    llk_pair pairs[MOST_PAIRS];
    int pair_count;
} script;

static int below(llk_random *random, int bound) {
    return (int)llk_random_below(random, (uint32_t)bound);
}

static llk_pos anywhere(script *self) {
    return position_of(&self->now, below(self->random, self->now.rows * self->now.cols));
}

static int32_t any_obstacle(llk_random *random) {
    static const int32_t obstacles[] = {1, 1, 1, 2, 2, 256, INT32_MAX, LLK_WALL, LLK_WALL};
    return obstacles[below(random, LENGTH(obstacles))];
}

static void put(script *self, llk_pos at, int32_t cell) {
    *trial_cell(&self->now, at) = cell;
    trial_set(self->made, at, cell);
}

static bool is_open(const trial *on, llk_pos at) {
    if (trial_contains(on, at)) return *trial_cell(on, at) == LLK_EMPTY;
    return on->rules.ring && at.row >= -1 && at.row <= on->rows && at.col >= -1 &&
           at.col <= on->cols;
}

/* Few pairs link on a large board. A walk of about the allowed turns ends at one that only just
   does, or only just does not. */
static llk_pos wander(script *self, llk_pos at) {
    const trial *on = &self->now;
    const int limit = on->rules.max_turns < 12 ? on->rules.max_turns : 12;
    int segments = 1 + below(self->random, limit + 3);
    for (bool down = below(self->random, 2); segments > 0; segments--, down = !down) {
        const int step = below(self->random, 2) ? 1 : -1, side = down ? on->rows : on->cols;
        int32_t *moving = down ? &at.row : &at.col;
        for (int left = 1 + below(self->random, 2 * side); left > 0; left--) {
            *moving += step;
            if (is_open(on, at)) continue;
            if (segments > 1) *moving -= step;
            break;
        }
    }
    at.row = at.row < 0 ? 0 : at.row >= on->rows ? on->rows - 1 : at.row;
    at.col = at.col < 0 ? 0 : at.col >= on->cols ? on->cols - 1 : at.col;
    return at;
}

static llk_pair plant_pair(script *self) {
    llk_pair pair = {.a = anywhere(self)};
    pair.b = below(self->random, 4) ? wander(self, pair.a) : anywhere(self);
    put(self, pair.a, 1);
    put(self, pair.b, 1);
    return pair;
}

/* Changes the lines of the tiles just asked about: that is where a stale index shows. */
static void disturb(script *self) {
    llk_pair *pair = &self->pairs[below(self->random, self->pair_count)];
    llk_pos at = anywhere(self);
    if (below(self->random, 2))
        at.row = pair->a.row;
    else
        at.col = pair->b.col;
    switch (below(self->random, 4)) {
    case 0: put(self, at, any_obstacle(self->random)); break;
    case 1: put(self, at, LLK_EMPTY); break;
    case 2: put(self, wander(self, pair->a), LLK_EMPTY); break;
    default:
        put(self, pair->a, LLK_EMPTY);
        put(self, pair->b, LLK_EMPTY);
        *pair = plant_pair(self);
    }
}

static void ask_both_orders(trial *made, llk_pos a, llk_pos b) {
    trial_ask(made, a, b);
    trial_ask(made, b, a);
}

static void ask_pairs(script *self) {
    for (int i = 0; i < self->pair_count; i++) {
        const llk_pair pair = self->pairs[i];
        ask_both_orders(self->made, pair.a, pair.b);
        if (i % 2) ask_both_orders(self->made, pair.a, self->pairs[i - 1].b);
    }
    /* A core that takes raw pairs must refuse these itself. */
    const llk_pos tile = self->pairs[0].a, other = anywhere(self);
    const llk_pos bad[] = {tile, other, {-1, tile.col}, {tile.row - 1, tile.col + self->now.cols}};
    ask_both_orders(self->made, tile, bad[below(self->random, LENGTH(bad))]);
    trial_ask(self->made, other, (llk_pos){other.row, other.col + 1});
}

static void write_script(trial *made, llk_random *random) {
    script self = {.made = made, .now = trial_copy(made), .random = random};
    const size_t room = 1 + trial_area(made) / 12;
    self.pair_count = 1 + below(random, room < MOST_PAIRS ? (int)room : MOST_PAIRS);
    for (int i = 0; i < self.pair_count; i++) self.pairs[i] = plant_pair(&self);
    trial_cut(made, 0, made->calls.count, true);
    ask_pairs(&self);
    for (int phase = 1; phase < PHASES; phase++) {
        for (int i = 0; i <= self.pair_count; i++) disturb(&self);
        ask_pairs(&self);
    }
    trial_free(&self.now);
}

static llk_pos draw_size(llk_random *random) {
    static const llk_pos games[] = {{8, 18}, {10, 10}, {11, 19}, {16, 30}};
    static const int edges[] = {16, 32, 64, 128, 256};
    const int draw = below(random, 100);
    llk_pos size;
    size.row = 1 + below(random, 10);
    size.col = 1 + below(random, 10);
    if (draw >= 45) size = games[below(random, LENGTH(games))];
    if (draw >= 60) { /* either side of a word's width */
        size.row = 1 + below(random, 6);
        size.col = edges[below(random, LENGTH(edges))] - 3;
        size.col += below(random, 8);
    }
    if (draw >= 90) {
        size.row = 12 + below(random, 53);
        size.col = 12 + below(random, 53);
    }
    if (draw >= 98) size = (llk_pos){1 + size.row % 3, 1024 + size.col};
    return below(random, 2) ? size : (llk_pos){size.col, size.row};
}

static trial random_trial(llk_pos size, llk_rules rules, llk_random random) {
    static const int percents[] = {0, 2, 5, 10, 20, 30, 40, 50, 70, 100};
    trial made = trial_new(size.row, size.col, NULL, rules);
    int percent = percents[below(&random, LENGTH(percents))];
    /* A depth-first core takes the free runs' length to the power of the turns: no fault. */
    if (rules.max_turns > 2 && rules.max_turns != LLK_ANY_TURNS && trial_area(&made) > 100)
        percent = percent < 20 ? 20 : percent;
    for (size_t i = 0; i < trial_area(&made); i++)
        if (below(&random, 100) < percent) made.cells[i] = any_obstacle(&random);
    write_script(&made, &random);
    return made;
}

trial trial_at_random(llk_rules rules, uint64_t seed) {
    llk_random random = {seed};
    const llk_pos size = draw_size(&random);
    return random_trial(size, rules, random);
}

/* ---- For plain functions ---- */

enum {
    MOST_SMALL_KIND = 99,
    GAME_KINDS = 36,
    FILLING_KIND = GAME_KINDS + 1,
    MOST_FUNCTION_AREA = 1 << 14
};

static int32_t small_kind(int32_t cell, int32_t shift) {
    if (cell == LLK_EMPTY) return cell;
    if (cell == LLK_WALL || cell > MOST_SMALL_KIND) cell = 3 + (cell & 7);
    return cell + shift;
}

static void change_kinds(trial *self, int32_t shift) {
    for (size_t i = 0; i < trial_area(self); i++)
        self->cells[i] = small_kind(self->cells[i], shift);
    for (size_t i = 0; i < self->calls.count; i++)
        self->calls.items[i].cell = small_kind(self->calls.items[i].cell, shift);
}

void trial_use_small_kinds(trial *self) { change_kinds(self, 0); }

/* A side that is too long becomes the longest, which is where a fixed array overflows. */
trial trial_for_function(const function_conventions *takes, uint64_t seed) {
    llk_random random = {seed};
    llk_pos size = draw_size(&random);
    if (below(&random, 50) == 0 || size.row > takes->rows) size.row = takes->rows;
    if (below(&random, 50) == 0 || size.col > takes->cols) size.col = takes->cols;
    if (size.row * size.col > MOST_FUNCTION_AREA) size.row = MOST_FUNCTION_AREA / size.col;
    if (takes->exact) size = (llk_pos){takes->rows, takes->cols};
    const int32_t shift = below(&random, GAME_KINDS - 10);
    trial made = random_trial(size, takes->rules, random);
    change_kinds(&made, shift);
    return made;
}

void trial_enlarge(trial *self, int rows, int cols, unsigned corner, bool empty) {
    const int down = corner & CORNER_BOTTOM ? rows - self->rows : 0;
    const int across = corner & CORNER_RIGHT ? cols - self->cols : 0;
    trial made = trial_new(rows, cols, NULL, self->rules);
    for (size_t i = 0; i < trial_area(&made) && !empty; i++) made.cells[i] = FILLING_KIND;
    for (int i = 0; i < self->rows * self->cols; i++)
        *trial_cell(&made, (llk_pos){i / self->cols + down, i % self->cols + across}) =
            self->cells[i];
    for (size_t i = 0; i < self->calls.count; i++) {
        trial_call call = self->calls.items[i];
        call.pair.a.row += down, call.pair.a.col += across;
        call.pair.b.row += down, call.pair.b.col += across;
        LIST_ADD(made.calls, call);
    }
    trial_free(self);
    *self = made;
}

bool trial_fit(trial *self, const function_conventions *takes, uint32_t number) {
    if (self->rows > takes->rows || self->cols > takes->cols) return false;
    if (takes->exact && takes->rows * takes->cols > TRIAL_SMALL_AREA) return false;
    const unsigned corner = (unsigned)(llk_random_derive(number, 0) % CORNERS);
    if (takes->exact) trial_enlarge(self, takes->rows, takes->cols, corner, false);
    return true;
}

/* ---- A second board ---- */

trial trial_second_board(const trial *first, const llk_core *core) {
    const int more = llk_core_supports(core, first->rows + 1, first->cols + 1, first->rules);
    trial made = trial_new(first->rows + more, first->cols + more, NULL, first->rules);
    for (size_t i = 0; i < trial_area(&made); i++) made.cells[i] = 1;
    for (size_t i = 0; i < first->calls.count; i++)
        trial_ask(&made, first->calls.items[i].pair.a, first->calls.items[i].pair.b);
    return made;
}

/* ---- A user's board ---- */

static void ask_expected(trial *made, const board_data *board) {
    for (size_t i = 0; i < board->expect_count; i++) {
        const board_expect *expect = &board->expects[i];
        if (expect_has_pair(expect->type)) trial_ask(made, expect->pair.a, expect->pair.b);
    }
}

/* Every pair of one kind on a game's board; on a larger one, a sample. */
static void ask_own_pairs(trial *made, llk_random *random) {
    const int area = made->rows * made->cols, first = below(random, area);
    const bool small = area <= TRIAL_SMALL_AREA;
    const size_t most = made->calls.count + (area <= 600 ? 8000 : small ? 600 : 60);
    const int64_t stride = 1000003; /* a prime, so that the visits spread over the board */
    for (int visit = 0; visit < area && visit < TRIAL_SMALL_AREA && made->calls.count < most;
         visit++) {
        const int i = (int)((first + visit * stride) % area);
        for (int j = i + 1; j < area && j <= i + 4 * LLK_MAX_SIDE && made->cells[i] > 0; j++) {
            if (made->cells[j] != made->cells[i]) continue;
            ask_both_orders(made, position_of(made, i), position_of(made, j));
            if (!small) break;
        }
    }
}

/* The same board and questions, but built with `before` in every cell, and then set. */
static trial by_way_of(const trial *direct, int32_t before) {
    trial made = trial_copy(direct);
    for (int i = 0; i < made.rows * made.cols; i++) {
        made.cells[i] = before;
        if (direct->cells[i] != before) trial_set(&made, position_of(&made, i), direct->cells[i]);
    }
    for (size_t i = 0; i < direct->calls.count; i++)
        trial_ask(&made, direct->calls.items[i].pair.a, direct->calls.items[i].pair.b);
    return made;
}

size_t trials_from_board(const board_data *board, uint64_t seed, trial *trials) {
    static const int32_t starts[] = {LLK_EMPTY, 1, LLK_WALL};
    llk_random random = {seed};
    trial plain = trial_new(board->rows, board->cols, board->cells, board->rules);
    size_t count = 0;
    /* Alone and in order, so that a printed case meets the batch that failed. */
    trials[count] = trial_copy(&plain);
    ask_expected(&trials[count++], board);

    trials[count] = trial_copy(&trials[0]);
    ask_own_pairs(&trials[count++], &random);
    for (int i = 0; i < LENGTH(starts) && trial_area(&plain) <= TRIAL_SMALL_AREA; i++)
        trials[count++] = by_way_of(&trials[1], starts[i]);

    /* A map has no tiles until some are put on it. */
    write_script(&plain, &random);
    trials[count++] = plain;
    return count;
}
