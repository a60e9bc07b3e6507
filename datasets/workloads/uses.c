/* The workloads of the whole uses, with the answer to all that they ask. */
#include "bot.h"
#include "workload_parts.h"
#include <stdlib.h>

enum { GAMES = 60, REACH = 4, QUERIES_PER_CELL = 2, CELLS_PER_TRY = 50 };

typedef struct {
    workload *out;
    int32_t *cells;
    oracle *judge;
} model;

static model model_new(workload *out) {
    int32_t *cells = recipe_copy(&out->recipe, out->recipe.cells);
    return (model){out, cells, recipe_oracle(&out->recipe, cells)};
}

static void model_free(model *self) {
    oracle_free(self->judge);
    free(self->cells);
}

static bool links(const model *self, llk_pos a, llk_pos b) {
    return oracle_linked(self->judge, a, b, self->out->recipe.rules.max_turns);
}

static void remove_pair(const model *self, llk_pair pair) {
    const workload_recipe *recipe = &self->out->recipe;
    self->cells[recipe_index(recipe, pair.a)] = LLK_EMPTY;
    self->cells[recipe_index(recipe, pair.b)] = LLK_EMPTY;
    if (recipe->rules.shift != LLK_SHIFT_NONE) recipe_settle(recipe, self->cells);
}

static bool take(void *context, llk_pos a, llk_pos b) {
    model *self = context;
    if (!links(self, a, b)) return false;
    remove_pair(self, (llk_pair){a, b});
    LIST_ADD(self->out->taken, (llk_pair){a, b});
    return true;
}

/* ---- Games ---- */

static void count_kinds(workload *out) {
    const workload_recipe *recipe = &out->recipe;
    for (size_t i = 0; i < recipe_cells(recipe); i++) {
        if (recipe->cells[i] <= 0) continue;
        size_t copies = 0;
        for (size_t j = 0; j <= i; j++) copies += recipe->cells[j] == recipe->cells[i];
        if (copies > out->copies) out->copies = copies;
        if ((size_t)recipe->cells[i] > out->kinds) out->kinds = (size_t)recipe->cells[i];
    }
}

/* `places` and `left` are as for the bot. */
static size_t count_moves(const model *self, llk_pos *places, size_t *left) {
    const workload *out = self->out;
    size_t moves = 0;
    memset(left, 0, out->kinds * sizeof *left);
    for (size_t i = 0; i < recipe_cells(&out->recipe); i++) {
        if (self->cells[i] <= 0) continue;
        const size_t kind = (size_t)self->cells[i] - 1;
        const llk_pos at = recipe_position(&out->recipe, i);
        llk_pos *tiles = places + kind * out->copies;
        for (size_t other = 0; other < left[kind]; other++) moves += links(self, tiles[other], at);
        tiles[left[kind]++] = at;
    }
    return moves;
}

static void count_replies(model *self, workload_range game, llk_pos *places, size_t *left) {
    workload *out = self->out;
    int32_t *before = recipe_copy(&out->recipe, self->cells);
    const size_t bytes = recipe_cells(&out->recipe) * sizeof *before;
    for (size_t s = game.first; s + 1 < game.first + game.count; s++) {
        workload_scene *scene = &out->scenes.items[s];
        memcpy(before, self->cells, bytes);
        for (size_t i = 0; i < scene->moves.count && i < WORKLOAD_TRIED_MOVES; i++) {
            remove_pair(self, out->moves.items[scene->moves.first + i]);
            scene->replies[i] = (uint32_t)count_moves(self, places, left);
            memcpy(self->cells, before, bytes);
        }
        remove_pair(self, scene->played);
    }
    free(before);
}

void workload_game_uses(workload *out, workload_recipe recipe) {
    recipe.games = GAMES;
    workload_play(out, recipe);
    count_kinds(out);
    for (size_t i = 0; i < out->paths.count; i++)
        if (out->paths.items[i].turns > out->most_turns)
            out->most_turns = out->paths.items[i].turns;
    model self = model_new(out);
    llk_pos *places = must_allocate(out->kinds * out->copies, sizeof *places);
    size_t *left = must_allocate(out->kinds, sizeof *left);
    const size_t bytes = recipe_cells(&recipe) * sizeof *self.cells;
    for (size_t game = 0; game < out->games.count; game++) {
        const int32_t *first = out->boards.items[game];
        const size_t taken = out->taken.count;
        memcpy(self.cells, first, bytes);
        if (recipe.uses & USE_BIT(USE_BOT)) bot_play(out, first, places, left, take, &self);
        LIST_ADD(out->taken_in, (workload_range){taken, out->taken.count - taken});
        memcpy(self.cells, first, bytes);
        if (recipe.uses & USE_BIT(USE_SEARCH))
            count_replies(&self, out->games.items[game], places, left);
    }
    free(places);
    free(left);
    model_free(&self);
}

/* ---- A large board ---- */

/* The second tile is one to four rows below the first, and up to four columns to its right. */
static llk_pair draw_near_pair(const workload_recipe *recipe, llk_random *random) {
    for (;;) {
        const llk_pos a = {(int)draw_below(random, (size_t)recipe->rows - REACH),
                           (int)draw_below(random, (size_t)recipe->cols - REACH)};
        if (recipe->cells[recipe_index(recipe, a)] <= 0) continue;
        const llk_pos b = {a.row + 1 + (int)draw_below(random, REACH),
                           a.col + (int)draw_below(random, REACH + 1)};
        if (recipe->cells[recipe_index(recipe, b)] > 0) return (llk_pair){a, b};
    }
}

void workload_board_uses(workload *out, workload_recipe recipe) {
    *out = (workload){.recipe = recipe, .tries = 1 + recipe_cells(&recipe) / CELLS_PER_TRY};
    const bool surveys = recipe.uses & USE_BIT(USE_SURVEY);
    const size_t count = surveys ? QUERIES_PER_CELL * recipe_cells(&recipe) : out->tries;
    llk_random random = {recipe.seed};
    model self = model_new(out);
    workload_start_scene(out);
    for (size_t i = 0; i < count; i++) {
        const llk_pair pair = draw_near_pair(&recipe, &random);
        const bool linked = recipe_links_in_two_turns(&recipe, recipe.cells, pair, &(uint64_t){0});
        if (i < out->tries) workload_audit(self.judge, &recipe, pair, linked);
        workload_ask(out, pair, linked);
    }
    const llk_pair *pairs = out->pairs.items;
    for (size_t i = 0; i < out->tries; i++) take(&self, pairs[i].a, pairs[i].b);
    model_free(&self);
}
