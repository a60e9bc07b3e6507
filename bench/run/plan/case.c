#include "case.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    KINDS = 36,
    COPIES = 4,
    BYTES_PER_CELL = 24, /* of a board with the largest index, and the workload's own cells */
    LARGEST_KIND = 4096,
    MORE_GAMES = 8 /* for the pairs that link, which are few */
};

static size_t cell_count(const bench_case *source) {
    return (size_t)source->like.rows * (size_t)source->like.cols;
}

/* Within 6 GB and half the machine's memory, or one alone within most of it. */
size_t case_boards_that_fit(const bench_case *source) {
    double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    double board = (double)cell_count(source) * (double)BYTES_PER_CELL;
    if (memory <= 0) memory = 8e9;
    return board > 0.9 * memory ? 0 : (size_t)fmax(1, fmin(fmin(6e9, memory / 2) / board, 1e6));
}

/* A case's seed does not depend on what else runs, nor on the rules. */
static uint64_t case_seed(const bench_case *source, uint64_t seed) {
    seed = llk_random_derive(seed, source->type);
    seed = llk_random_derive(seed, (uint64_t)source->like.rows << 32 | (uint64_t)source->like.cols);
    return llk_random_derive(seed, source->tiles);
}

/* The baselines keep a list for each kind up to the largest, so huge ones get new numbers. */
static void shrink_kinds(int32_t *cells, const int32_t *terrain, size_t count) {
    bool huge = false;
    for (size_t i = 0; i < count; i++) huge |= terrain[i] > LARGEST_KIND;
    int32_t kinds = 0;
    for (size_t i = 0; i < count && huge; i++) {
        if (terrain[i] <= 0) continue;
        size_t first = 0;
        while (terrain[first] != terrain[i]) first++;
        cells[i] = first < i ? cells[first] : ++kinds;
    }
}

static int32_t *first_board(const bench_case *source, uint64_t seed) {
    const size_t count = cell_count(source), tiles = source->tiles;
    int32_t *cells = must_allocate(count, sizeof *cells);
    if (source->terrain) memcpy(cells, source->terrain, count * sizeof *cells);
    switch (source->type) {
    case CASE_PLAY:
    case CASE_GAME_USES:
        if (source->terrain) shrink_kinds(cells, source->terrain, count);
        if (tiles) workload_deal(cells, count, tiles, COPIES, INT_MAX, seed);
        break;
    case CASE_DRAWN:
    case CASE_REPLAY:
    case CASE_BOARD_USES:
        for (size_t i = 0; source->terrain && i < count; i++)
            if (cells[i] > 0) cells[i] = 1;
        if (tiles) workload_scatter(cells, count, tiles, seed);
        break;
    case CASE_ADVERSARIAL: workload_barrier(cells, source->like.rows, source->like.cols); break;
    case CASE_LISTING: workload_deal(cells, count, tiles, 2, KINDS, seed); break;
    case CASE_PUZZLE: workload_solvable(cells, source->like.rows, source->like.cols, seed); break;
    }
    return cells;
}

static void make_linked(workload *out, workload_recipe recipe) {
    recipe.queries *= MORE_GAMES;
    workload_play(out, recipe);
    workload_keep(out, true);
}

static void make_unlinked(workload *out, workload_recipe recipe) {
    workload_play(out, recipe);
    workload_keep(out, false);
}

enum {
    CHANGE_OPS = OP_BIT(OP_BUILD) | OP_BIT(OP_UPDATE),
    OTHER_OPS = OP_BIT(OP_COUNT) - 1 - CHANGE_OPS
};

static const struct {
    void (*make)(workload *out, workload_recipe recipe);
    case_type type;
    mix_id mix;
    unsigned ops;
    int seed_steps; /* how often its seed is derived from the case's */
} stage_forms[] = {{workload_changes, CASE_PLAY, MIX_NONE, CHANGE_OPS, 1},
                   {workload_play, CASE_PLAY, MIX_ALL, OTHER_OPS, 2},
                   {make_linked, CASE_PLAY, MIX_LINKED, OP_BIT(OP_LINK), 2},
                   {make_unlinked, CASE_PLAY, MIX_UNLINKED, OP_BIT(OP_LINK), 2},
                   {workload_changes, CASE_DRAWN, MIX_NONE, CHANGE_OPS, 1},
                   {workload_uniform, CASE_DRAWN, MIX_UNIFORM, OTHER_OPS, 2},
                   {workload_balanced, CASE_DRAWN, MIX_BALANCED, OTHER_OPS, 3},
                   {workload_blocked, CASE_ADVERSARIAL, MIX_BLOCKED, OTHER_OPS, 2},
                   {workload_listing, CASE_LISTING, MIX_NONE, OTHER_OPS, 2},
                   {workload_replay, CASE_REPLAY, MIX_NONE, OTHER_OPS, 2},
                   {workload_puzzle, CASE_PUZZLE, MIX_NONE, OTHER_OPS, 2}};

static bool has_contender(const case_stage *stage, const bench_options *options) {
    for (result_op op = 0; op < OP_COUNT; op++)
        for (size_t i = 0; i < options->contenders.count && stage->ops & OP_BIT(op); i++)
            if (timed_takes_part(&options->contenders.items[i], op, &stage->like)) return true;
    return false;
}

static void add_stage(case_work *self, case_stage stage, int seed_steps,
                      const bench_options *options) {
    stage.like = self->source->like;
    stage.like.mix = mix_names[stage.mix];
    if (stage.mix >= MIX_FIRST_USE) stage.like.op = OP_WHOLE; /* so that its name has the mix */
    stage.like.isa = llk_isa_name(options->isa);
    stage.like.hit_rate = stage.like.distance = NAN;
    stage.seed = self->seed;
    for (int step = 0; step < seed_steps; step++) stage.seed = llk_random_derive(stage.seed, 1);
    if (has_contender(&stage, options) &&
        (stage.mix == MIX_NONE || self->source->mixes & MIX_BIT(stage.mix)))
        LIST_ADD(self->stages, stage);
}

void case_list(case_work *self, const bench_case *source, const bench_options *options) {
    *self = (case_work){.source = source, .seed = case_seed(source, options->seed)};
    /* A run with so little effort would spend its time on making queries that it never asks. */
    self->queries = (size_t)((double)WORKLOAD_QUERIES * fmin(1, 10 * options->effort));
    for (size_t i = 0; i < sizeof stage_forms / sizeof *stage_forms; i++)
        if (stage_forms[i].type == source->type)
            add_stage(self,
                      (case_stage){.ops = source->ops & stage_forms[i].ops,
                                   .mix = stage_forms[i].mix,
                                   .make = stage_forms[i].make},
                      stage_forms[i].seed_steps, options);
    for (mix_id mix = MIX_FIRST_USE; mix < MIX_COUNT; mix++)
        add_stage(self,
                  (case_stage){.ops = source->ops,
                               .mix = mix,
                               .make = source->type == CASE_GAME_USES ? workload_game_uses
                                                                      : workload_board_uses,
                               .borrows = self->stages.count > 0},
                  1, options);
}

static void make_workload(case_work *self, case_stage *stage) {
    const bench_case *source = self->source;
    if (stage->work.recipe.cells) return;
    if (!self->cells) self->cells = first_board(source, self->seed);
    const result_row *like = &source->like;
    const bool changes = stage->make == workload_changes;
    stage->make(&stage->work,
                (workload_recipe){
                    .rows = like->rows,
                    .cols = like->cols,
                    .rules = {.max_turns = like->turns, .ring = like->ring, .shift = like->shift},
                    .cells = self->cells,
                    .seed = stage->seed,
                    .queries = self->queries,
                    .uses = source->mixes >> MIX_FIRST_USE,
                    .roaming = changes ? source->type == CASE_DRAWN : source->tiles > 0});
    stage->like.hit_rate = workload_hit_rate(&stage->work);
    stage->like.distance = workload_distance(&stage->work);
}

bool case_fill_stage(case_work *self, case_stage *stage) {
    if (!case_boards_that_fit(self->source)) return false;
    case_stage *owner = stage->borrows ? self->stages.items : stage;
    make_workload(self, owner);
    if (stage->borrows) stage->work = owner->work;
    if (stage->mix >= MIX_FIRST_USE) stage->work.use = (workload_use)(stage->mix - MIX_FIRST_USE);
    return true;
}

bool case_fill(case_work *self) {
    for (size_t i = 0; i < self->stages.count; i++)
        if (!case_fill_stage(self, &self->stages.items[i])) return false;
    return true;
}

void case_empty(case_work *self) {
    for (size_t i = 0; i < self->stages.count; i++) {
        case_stage *stage = &self->stages.items[i];
        if (!stage->borrows) workload_free(&stage->work);
        stage->work = (workload){0};
    }
    free(self->cells);
    self->cells = NULL;
}

void case_release(case_work *self) {
    case_empty(self);
    free(self->stages.items);
    *self = (case_work){0};
}
