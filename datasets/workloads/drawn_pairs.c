/* Workloads of pairs drawn at random. A small board has too few distinct pairs, so its tiles are
 * scattered afresh, scene after scene, until there are enough. */
#include "workload_parts.h"
#include <stdlib.h>
#include <string.h>

enum {
    TRIES_PER_QUERY = 12,
    LEAST_QUERIES = 256,  /* whatever they cost the oracle */
    QUERIES_PER_TILE = 4, /* in a scene, at least: it must be worth scattering the tiles for */
    MOST_SCENES = 1 << 16,
    PILOT_PAIRS = 256
};

typedef struct {
    workload *out;
    const workload_recipe *recipe;
    const int32_t *cells;
    oracle *judge;
    llk_random random;
    uint32_t *tiles;
    size_t tile_count;
    int reach;      /* of a near pair, along each axis; 0 for any pair */
    uint64_t *seen; /* a hash set of this scene's pairs */
    size_t seen_size;
    uint64_t steps; /* the work done beside the oracle's */
} drawing;

/* The oracle checks the quick answer for as long as its budget lasts. */
static bool answer(drawing *draw, llk_pair pair) {
    int turns = draw->recipe->rules.max_turns;
    if (turns != 2) return oracle_linked(draw->judge, pair.a, pair.b, turns);
    bool linked = recipe_links_in_two_turns(draw->recipe, draw->cells, pair, &draw->steps);
    if (oracle_work(draw->judge) < WORKLOAD_ORACLE_BUDGET / 16)
        workload_audit(draw->judge, draw->recipe, pair, linked);
    return linked;
}

static bool affordable(const drawing *draw) {
    return oracle_work(draw->judge) + draw->steps / 64 < WORKLOAD_ORACLE_BUDGET;
}

/* ---- Drawing ---- */

static llk_pos draw_tile(drawing *draw) {
    return recipe_position(draw->recipe, draw->tiles[draw_below(&draw->random, draw->tile_count)]);
}

static int draw_near(uint32_t bits, int centre, int reach, int side) {
    int low = centre > reach ? centre - reach : 0;
    int end = centre + reach < side ? centre + reach + 1 : side;
    return low + (int)((uint64_t)bits * (uint64_t)(end - low) >> 32);
}

/* A tile with no other in reach is paired with itself. */
static llk_pair draw_pair(drawing *draw) {
    const workload_recipe *recipe = draw->recipe;
    llk_pos a = draw_tile(draw);
    if (!draw->reach || (draw->reach >= recipe->rows && draw->reach >= recipe->cols))
        return (llk_pair){a, draw_tile(draw)};
    for (;; draw->steps++) {
        uint64_t bits = llk_random_next(&draw->random);
        llk_pos b = {draw_near((uint32_t)bits, a.row, draw->reach, recipe->rows),
                     draw_near((uint32_t)(bits >> 32), a.col, draw->reach, recipe->cols)};
        if (draw->cells[recipe_index(recipe, b)] > 0) return (llk_pair){a, b};
    }
}

/* The slot that holds the pair, or that would. The same cell twice has no key. */
static uint64_t *find_slot(drawing *draw, llk_pair pair, uint64_t *key) {
    uint64_t a = recipe_index(draw->recipe, pair.a), b = recipe_index(draw->recipe, pair.b);
    *key = a == b ? 0 : a << 32 | b;
    size_t slot = (size_t)((*key * UINT64_C(0x9E3779B97F4A7C15) >> 32) * draw->seen_size >> 32);
    while (draw->seen[slot] && draw->seen[slot] != *key)
        if (++slot == draw->seen_size) slot = 0;
    return &draw->seen[slot];
}

/* Three mean gaps between tiles; less where walls let too few such pairs link. */
static int choose_reach(drawing *draw) {
    size_t reach = 3 * recipe_cells(draw->recipe) / draw->tile_count;
    draw->reach = reach < LLK_MAX_SIDE ? (int)reach : LLK_MAX_SIDE;
    for (; draw->reach > 3; draw->reach /= 2) {
        int hits = 0;
        for (int i = 0; i < PILOT_PAIRS; i++) {
            llk_pair pair = draw_pair(draw);
            hits += memcmp(&pair.a, &pair.b, sizeof pair.a) != 0 && answer(draw, pair);
        }
        if (hits >= PILOT_PAIRS / 16) break;
    }
    return draw->reach;
}

/* Drops the last pairs that have the commoner answer, down to a balance or to `shortest`. */
static void even_out(workload *out, workload_scene *scene, const size_t have[2], size_t shortest) {
    bool common = have[1] > have[0];
    size_t allowed = have[!common], kept = scene->pairs.first;
    if (2 * allowed < shortest) allowed = shortest - allowed;
    for (size_t i = kept; i < out->pairs.count; i++) {
        if (out->answers.items[i] == common) {
            if (!allowed) continue;
            allowed--;
        }
        out->pairs.items[kept] = out->pairs.items[i];
        out->answers.items[kept++] = out->answers.items[i];
    }
    out->pairs.count = out->answers.count = kept;
    scene->pairs.count = kept - scene->pairs.first;
}

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static void draw_scene(drawing *draw, size_t quota, bool alone) {
    workload *out = draw->out;
    workload_scene *scene = workload_start_scene(out);
    memset(draw->seen, 0, draw->seen_size * sizeof *draw->seen);
    size_t have[2] = {0, 0};
    size_t shortest =
        alone ? LEAST_QUERIES : smaller(QUERIES_PER_TILE * draw->tile_count, 32 + quota / 4);
    size_t each = draw->reach && quota / 2 >= shortest ? quota / 2 : quota;
    /* Where another board will follow, that is cheaper than hunting down this one's last pairs. */
    size_t tries = TRIES_PER_QUERY * quota;
    if (!alone) tries = smaller(tries, 32 + draw->tile_count * draw->tile_count);
    while (tries-- && scene->pairs.count < quota) {
        if (out->pairs.count >= LEAST_QUERIES && !affordable(draw)) break;
        llk_pair pair = draw_pair(draw);
        uint64_t key, *slot = find_slot(draw, pair, &key);
        if (!key || *slot) continue;
        bool linked = answer(draw, pair);
        if (have[linked] == each) continue;
        have[linked]++;
        *slot = key;
        workload_ask(out, pair, linked);
    }
    if (!draw->reach) return;
    even_out(out, scene, have, shortest);
    workload_shuffle_scene(out, &draw->random);
}

static void find_tiles(drawing *draw) {
    size_t count = recipe_cells(draw->recipe), found = 0;
    for (size_t i = 0; i < count; i++) {
        draw->tiles[found] = (uint32_t)i;
        found += draw->cells[i] > 0;
    }
}

static void draw_workload(workload *out, workload_recipe recipe, bool balanced) {
    *out = (workload){.recipe = recipe};
    size_t count = recipe_cells(&recipe);
    /* More than two pairs a cell, and a dense board would run out of pairs that link. */
    bool one_scene = !recipe.roaming || 2 * count >= recipe.queries;
    int32_t *live = one_scene ? NULL : recipe_copy(&recipe, recipe.cells);
    int32_t *next = one_scene ? NULL : recipe_copy(&recipe, recipe.cells);
    drawing draw = {.out = out, .recipe = &recipe, .cells = live ? live : recipe.cells};
    draw.random.state = recipe.seed;
    draw.judge = recipe_oracle(&recipe, draw.cells);
    for (size_t i = 0; i < count; i++) draw.tile_count += recipe.cells[i] > 0;
    draw.tiles = must_allocate(draw.tile_count + 1, sizeof *draw.tiles);
    find_tiles(&draw);
    size_t few = smaller(draw.tile_count, (size_t)1 << 15);
    size_t quota = smaller(smaller(2 * count, recipe.queries), few ? few * (few - 1) : 0);
    draw.seen_size = 2 * quota + 1;
    draw.seen = must_allocate(draw.seen_size, sizeof *draw.seen);
    if (balanced && quota) draw.reach = choose_reach(&draw);

    draw_scene(&draw, quota, one_scene);
    while (live && out->pairs.count < recipe.queries && out->scenes.count < MOST_SCENES &&
           affordable(&draw)) {
        recipe_shuffle(&recipe, next, &draw.random);
        workload_edit_into(out, live, next);
        find_tiles(&draw);
        draw_scene(&draw, quota, false);
    }
    if (live) workload_edit_into(out, live, recipe.cells);
    oracle_free(draw.judge);
    free(draw.seen);
    free(draw.tiles);
    free(live);
    free(next);
}

void workload_uniform(workload *out, workload_recipe recipe) { draw_workload(out, recipe, false); }
void workload_balanced(workload *out, workload_recipe recipe) { draw_workload(out, recipe, true); }
