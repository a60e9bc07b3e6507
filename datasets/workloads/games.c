/* Whole games, with the moves of every position. */
#include "workload_parts.h"
#include <stdlib.h>

enum { LEAST_GAMES = 4, MOST_GAMES = 4096, LONGEST_GAME = 4 /* times the queries aimed at */ };

typedef struct {
    workload *out;
    int32_t *cells;
    oracle *judge;
    llk_random random;
    size_t *next_of_kind; /* by cell: the next one that was dealt its kind, or 0 */
} table;

static void chain_kinds(table *game) {
    size_t count = recipe_cells(&game->out->recipe);
    for (size_t i = 0; i < count; i++) {
        size_t next = game->cells[i] > 0 ? i + 1 : count;
        while (next < count && game->cells[next] != game->cells[i]) next++;
        game->next_of_kind[i] = next < count ? next : 0;
    }
}

/* Where the limit allows fewer turns than it has, the best path with no limit is still the one. */
static void ask_pair(table *game, workload_scene *scene, llk_pair pair) {
    workload *out = game->out;
    bool linked = oracle_linked(game->judge, pair.a, pair.b, out->recipe.rules.max_turns);
    workload_ask(out, pair, linked);
    if (!linked) return;
    workload_path best;
    oracle_best(game->judge, pair.a, pair.b, &best.turns, &best.steps);
    LIST_ADD(out->moves, pair);
    LIST_ADD(out->paths, best);
    scene->moves.count++;
}

static workload_scene *add_position(table *game) {
    const workload_recipe *recipe = &game->out->recipe;
    workload_scene *scene = workload_start_scene(game->out);
    for (size_t a = 0; a < recipe_cells(recipe); a++) {
        if (game->cells[a] <= 0) continue;
        for (size_t b = game->next_of_kind[a]; b; b = game->next_of_kind[b])
            if (game->cells[b] > 0)
                ask_pair(game, scene,
                         (llk_pair){recipe_position(recipe, a), recipe_position(recipe, b)});
    }
    workload_shuffle_scene(game->out, &game->random);
    return scene;
}

static bool affordable(const table *game) {
    return oracle_work(game->judge) < 4 * WORKLOAD_ORACLE_BUDGET;
}

static void make_move(table *game, llk_pair move) {
    workload *out = game->out;
    const workload_recipe *recipe = &out->recipe;
    game->cells[recipe_index(recipe, move.a)] = LLK_EMPTY;
    game->cells[recipe_index(recipe, move.b)] = LLK_EMPTY;
    workload_edit_cell(out, move.a, LLK_EMPTY);
    workload_edit_cell(out, move.b, LLK_EMPTY);
    if (recipe->rules.shift == LLK_SHIFT_NONE) return;
    int32_t *settled = recipe_copy(recipe, game->cells);
    recipe_settle(recipe, settled);
    workload_edit_into(out, game->cells, settled);
    free(settled);
    chain_kinds(game);
}

static void play_game(table *game) {
    workload *out = game->out;
    const workload_recipe *recipe = &out->recipe;
    size_t first_scene = out->scenes.count;
    size_t most_pairs = out->pairs.count + LONGEST_GAME * recipe->queries;
    LIST_ADD(out->boards, recipe_copy(recipe, game->cells));
    chain_kinds(game);
    for (;;) {
        workload_scene *scene = add_position(game);
        if (!scene->moves.count || out->pairs.count > most_pairs || !affordable(game)) break;
        size_t choice = scene->moves.first + draw_below(&game->random, scene->moves.count);
        scene->played = out->moves.items[choice];
        make_move(game, scene->played);
    }
    LIST_ADD(out->games, (workload_range){first_scene, out->scenes.count - first_scene});
}

void workload_play(workload *out, workload_recipe recipe) {
    *out = (workload){.recipe = recipe};
    table game = {.out = out, .cells = recipe_copy(&recipe, recipe.cells), .random = {recipe.seed}};
    game.judge = recipe_oracle(&recipe, game.cells);
    game.next_of_kind = must_allocate(recipe_cells(&recipe), sizeof *game.next_of_kind);
    int32_t *deal = recipe_copy(&recipe, recipe.cells);
    for (;;) {
        play_game(&game);
        bool enough = out->pairs.count >= recipe.queries && out->games.count >= LEAST_GAMES;
        if (recipe.games) enough = out->games.count == recipe.games;
        if (enough || out->games.count == MOST_GAMES || !affordable(&game)) break;
        recipe_shuffle(&recipe, deal, &game.random);
        workload_edit_into(out, game.cells, deal);
    }
    workload_edit_into(out, game.cells, recipe.cells);
    oracle_free(game.judge);
    free(game.next_of_kind);
    free(game.cells);
    free(deal);
}
