/* The standard cases, and those of the sizes that were asked for. */
#include "plan_parts.h"
#include "text.h"
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { SWEEP_SIDE = 256, USE_SIDE = 1024 };

double plan_round(double share, int digits) {
    char text[32];
    snprintf(text, sizeof text, "%.*g", digits, share);
    return strtod(text, NULL);
}

size_t plan_tiles(double fill, size_t cells) {
    size_t tiles = (size_t)(fill * (double)cells + 0.5);
    return tiles < 2 ? 2 : tiles;
}

bench_case plan_new_case(case_type type, workload_id id, int rows, int cols) {
    return (bench_case){.type = type,
                        .mixes = MIX_BIT(MIX_NONE),
                        .like = {.workload = workload_names[id],
                                 .board = "",
                                 .language = "",
                                 .mix = "none",
                                 .rows = rows,
                                 .cols = cols,
                                 .turns = 2,
                                 .ring = true}};
}

/* ---- Narrowing ---- */

static bool is_named(const bench_options *options, workload_id id) {
    return options->workloads >> id & 1;
}

/* Whether the options name any of this set of whole uses, or all of them. */
static bool names_uses(const bench_options *options, unsigned uses) {
    if (options->mixes) return options->mixes & uses;
    return is_named(options, WORKLOAD_USE) || options->ops & OP_BIT(OP_WHOLE);
}

static bool is_wanted(const bench_options *options, const bench_case *added) {
    const bool is_file = *added->like.board;
    /* SHIFT= asks for games, and `play` then means games with those shifts. */
    if (options->shifts.count && added->type == CASE_PLAY && !is_file &&
        is_named(options, WORKLOAD_PLAY))
        return true;
    if (!options->workloads)
        return !options->shifts.count || added->type == CASE_PLAY ||
               added->type == CASE_GAME_USES || is_file;
    for (workload_id id = 0; id < WORKLOAD_COUNT; id++)
        if (is_named(options, id) && strcmp(added->like.workload, workload_names[id]) == 0)
            return true;
    return false;
}

/* A case comes with its usual ops and mixes. OPS= and MIXES= can also ask for some others. */
static void narrow(const bench_options *options, bench_case *added) {
    const bool asks_pairs = added->ops & OP_BIT(OP_LINK);
    if (added->like.turns != 2 && added->type == CASE_DRAWN) added->mixes = MIX_BIT(MIX_UNIFORM);
    if (options->ops) {
        added->ops = options->ops & (added->ops | (asks_pairs ? CLOSE_LOOK_OPS : 0));
        added->mixes &= ~(unsigned)SPLIT_MIXES;
    }
    if (options->mixes) {
        added->mixes =
            options->mixes & (added->mixes | (added->type == CASE_PLAY ? SPLIT_MIXES : 0));
        if (!(options->mixes & MIX_BIT(MIX_NONE)))
            added->ops &= ~(OP_BIT(OP_BUILD) | OP_BIT(OP_UPDATE));
    }
    if (!(added->mixes & ~(unsigned)SPLIT_MIXES))
        added->ops &= (added->mixes ? OP_BIT(OP_LINK) : 0) | OP_BIT(OP_BUILD) | OP_BIT(OP_UPDATE);
}

/* The sweeps cross the grid, and lists may repeat themselves: equal cases merge. */
static void merge_case(planner *self, bench_case added) {
    if (!added.ops || !is_wanted(self->options, &added)) return;
    for (size_t i = 0; i < self->plan->cases.count; i++) {
        bench_case *old = &self->plan->cases.items[i];
        if (old->type != added.type || !result_same_case(&old->like, &added.like)) continue;
        old->mixes |= added.mixes;
        old->ops |= added.ops;
        return;
    }
    LIST_ADD(self->plan->cases, added);
}

/* Where functions differ about the ring, the cases without it are only there to time those. */
void plan_add(planner *self, bench_case added) {
    narrow(self->options, &added);
    const bool has_own_rules =
        *added.like.board || !(added.ops & (QUERY_OPS | OP_BIT(OP_WHOLE))) || !added.like.ring;
    if (has_own_rules || self->with_ring) merge_case(self, added);
    if (has_own_rules || !self->without_ring) return;
    added.like.ring = false;
    if (self->with_ring) added.ops &= OP_BIT(OP_LINK);
    merge_case(self, added);
}

void plan_add_at_each_limit(planner *self, bench_case added) {
    if (!self->options->turns.count) plan_add(self, added);
    for (size_t i = 0; i < self->options->turns.count; i++) {
        added.like.turns = self->options->turns.items[i];
        plan_add(self, added);
    }
}

/* ---- Each workload, at one size ---- */

void plan_add_game_uses(planner *self, bench_case game) {
    const bool shifted = game.like.shift != LLK_SHIFT_NONE;
    if ((shifted || *game.like.board) && !names_uses(self->options, GAME_USES)) return;
    game.type = CASE_GAME_USES;
    game.like.workload = workload_names[WORKLOAD_USE];
    game.ops = OP_BIT(OP_WHOLE);
    /* The bot keeps its own list of tiles, which a shift would make wrong. */
    game.mixes = GAME_USES & ~(shifted ? USE_MIX(USE_BOT) : 0);
    plan_add_at_each_limit(self, game);
}

/* A close look adds latency, cold, the pairs that link and do not link apart, and whole uses. */
static void add_game(planner *self, int rows, int cols, llk_shift shift, bool close_look) {
    const bool shifted = shift != LLK_SHIFT_NONE;
    bench_case game =
        plan_new_case(CASE_PLAY, shifted ? WORKLOAD_SHIFTED : WORKLOAD_PLAY, rows, cols);
    /* Games of this size are laid out in sparse patterns. */
    game.tiles = rows == 11 && cols == 19 ? 112 : (size_t)(rows * cols / 2) * 2;
    game.like.fill = plan_round((double)game.tiles / (rows * cols), 3);
    game.like.shift = shift;
    game.ops = PLAY_OPS | (close_look ? CLOSE_LOOK_OPS : 0);
    game.mixes = MIX_BIT(MIX_ALL) | (close_look ? SPLIT_MIXES : 0);
    /* A shift changes little but these ops, so the others are timed only on request. */
    const bench_options *options = self->options;
    if (shifted && !(options->shifts.count && (options->ops || options->mixes)))
        game.ops = GAME_OPS;
    plan_add_at_each_limit(self, game);
    if (close_look) plan_add_game_uses(self, game);
}

static void add_games(planner *self, int rows, int cols, bool close_look, bool down) {
    const bench_options *options = self->options;
    for (size_t i = 0; i < options->shifts.count; i++)
        add_game(self, rows, cols, options->shifts.items[i], close_look);
    if (options->shifts.count) return;
    add_game(self, rows, cols, LLK_SHIFT_NONE, close_look);
    if (down || is_named(options, WORKLOAD_SHIFTED))
        add_game(self, rows, cols, LLK_SHIFT_DOWN, false);
}

static bench_case filled_case(case_type type, workload_id id, int rows, int cols, double fill,
                              unsigned ops) {
    bench_case added = plan_new_case(type, id, rows, cols);
    added.like.fill = plan_round(fill, 6);
    added.tiles = plan_tiles(fill, (size_t)rows * (size_t)cols);
    added.ops = ops;
    return added;
}

static bench_case random_case(int rows, int cols, double fill, unsigned mixes, unsigned ops) {
    bench_case drawn = filled_case(CASE_DRAWN, WORKLOAD_RANDOM, rows, cols, fill, ops);
    drawn.mixes = mixes;
    return drawn;
}

static void add_random(planner *self, int rows, int cols) {
    static const double standard_fills[] = {0.5, 0.1, 0.02};
    size_t asked = self->options->fills.count;
    const double *fills = asked ? self->options->fills.items : standard_fills;
    for (size_t i = 0; i < (asked ? asked : COUNT(standard_fills)); i++)
        plan_add_at_each_limit(self, random_case(rows, cols, fills[i], DRAWN_MIXES, BOARD_OPS));
}

static void add_adversarial(planner *self, int rows, int cols) {
    bench_case blocked = plan_new_case(CASE_ADVERSARIAL, WORKLOAD_ADVERSARIAL, rows, cols);
    const int tiles = rows / 2 + 1;
    blocked.like.fill = plan_round((double)tiles / (rows * cols), 3);
    blocked.like.ring = false;
    blocked.ops = QUERY_OPS;
    blocked.mixes = MIX_BIT(MIX_BLOCKED);
    plan_add(self, blocked);
}

static void add_kinds(planner *self, int rows, int cols) {
    plan_add(self, filled_case(CASE_LISTING, WORKLOAD_KINDS, rows, cols, 0.5, OP_BIT(OP_MOVES)));
}

static void add_sparse(planner *self, int rows, int cols) {
    bench_case sparse =
        filled_case(CASE_LISTING, WORKLOAD_SPARSE, rows, cols, 0.02, OP_BIT(OP_MOVES));
    for (sparse.like.turns = 3; sparse.like.turns <= 4; sparse.like.turns++)
        plan_add_at_each_limit(self, sparse);
}

static void add_one_kind(planner *self, int rows, int cols) {
    bench_case replay =
        filled_case(CASE_REPLAY, WORKLOAD_ONE_KIND, rows, cols, 1, OP_BIT(OP_REPLAY));
    replay.like.shift = LLK_SHIFT_DOWN;
    plan_add(self, replay);
}

static void add_two_copies(planner *self, int rows, int cols) {
    plan_add(self, filled_case(CASE_PUZZLE, WORKLOAD_TWO_COPIES, rows, cols, 1, OP_BIT(OP_SOLVE)));
}

static void add_board_uses(planner *self, int rows, int cols) {
    bench_case uses = filled_case(CASE_BOARD_USES, WORKLOAD_USE, rows, cols, 0.5, OP_BIT(OP_WHOLE));
    uses.mixes = BOARD_USES;
    plan_add(self, uses);
}

/* The workloads with a fill and rules of their own. The limits are those of working out answers. */
static const struct {
    void (*add)(planner *self, int rows, int cols);
    workload_id id;
    int sides[2]; /* of the standard cases: the second has ten times the cells */
    int most_cells;
} special[] = {{add_adversarial, WORKLOAD_ADVERSARIAL, {0, 0}, 4096 * 4096},
               {add_kinds, WORKLOAD_KINDS, {324, 1024}, 2048 * 2048},
               {add_sparse, WORKLOAD_SPARSE, {100, 316}, 512 * 512},
               {add_one_kind, WORKLOAD_ONE_KIND, {100, 316}, 1024 * 1024},
               {add_two_copies, WORKLOAD_TWO_COPIES, {316, 1000}, 2048 * 2048}};

/* ---- Whole plans ---- */

static void add_sweeps(planner *self) {
    static const double fills[] = {0.01, 0.05, 0.2, 0.3, 0.7, 0.9};
    bool full = self->options->full;
    for (size_t i = 0; i < COUNT(fills); i++)
        plan_add(self, random_case(SWEEP_SIDE, SWEEP_SIDE, fills[i],
                                   full ? DRAWN_MIXES : MIX_BIT(MIX_BALANCED), QUERY_OPS));
    for (int turns = 0; turns <= 9; turns++) {
        bench_case drawn =
            random_case(SWEEP_SIDE, SWEEP_SIDE, 0.1, MIX_BIT(MIX_UNIFORM), QUERY_OPS);
        drawn.like.turns = turns == 9 ? LLK_ANY_TURNS : turns;
        plan_add(self, drawn);
    }
    for (int side = 16; side <= (full ? 2048 : 1024); side *= full ? 2 : 4)
        add_adversarial(self, side, side);
}

static void add_standard(planner *self) {
    const bench_options *options = self->options;
    if (!options->fills.count || options->shifts.count) {
        add_games(self, 10, 10, false, false);
        add_games(self, 8, 18, true, true);
        add_games(self, 11, 19, false, false);
        add_games(self, 16, 30, false, true);
    }
    for (int side = 16; side <= 4096; side *= options->full ? 2 : 4) add_random(self, side, side);
    const bool as_they_are = !options->fills.count && !options->turns.count;
    if (as_they_are) add_sweeps(self);
    if (as_they_are || names_uses(options, BOARD_USES)) add_board_uses(self, USE_SIDE, USE_SIDE);
    for (size_t i = 0; i < COUNT(special); i++)
        for (size_t n = 0; n < 2 && special[i].sides[n]; n++)
            if (as_they_are || is_named(options, special[i].id))
                special[i].add(self, special[i].sides[n], special[i].sides[n]);
    if (options->full) add_random(self, LLK_MAX_SIDE, LLK_MAX_SIDE);
}

static void add_few(planner *self) {
    add_games(self, 8, 18, true, false);
    for (int side = 256; side <= 1024; side *= 4)
        plan_add_at_each_limit(self, random_case(side, side, 0.1, DRAWN_MIXES, BOARD_OPS));
}

static bool fits(bench_size size, const char *what, int least_side, int most_cells) {
    if (size.rows < least_side || size.cols < least_side)
        text_report(stderr, "llk-bench: SIZES %dx%d: %s needs sides of %d or more", size.rows,
                    size.cols, what, least_side);
    else if (size.rows * size.cols > most_cells)
        text_report(stderr, "llk-bench: SIZES %dx%d: %s takes up to %d cells", size.rows, size.cols,
                    what, most_cells);
    else
        return true;
    return false;
}

static bool add_size(planner *self, bench_size size) {
    const bench_options *options = self->options;
    const bool asks_games = options->shifts.count || is_named(options, WORKLOAD_PLAY) ||
                            is_named(options, WORKLOAD_SHIFTED) || options->mixes & GAME_USES;
    if (size.is_game || asks_games) {
        if (!fits(size, "a game", 1, MOST_PLAYED_CELLS)) return false;
        add_games(self, size.rows, size.cols, true, false);
    }
    if (!size.is_game || options->fills.count || is_named(options, WORKLOAD_RANDOM))
        add_random(self, size.rows, size.cols);
    if (options->mixes & BOARD_USES || (!size.is_game && names_uses(options, BOARD_USES))) {
        if (!fits(size, "wander or survey", 16, 2048 * 2048)) return false;
        add_board_uses(self, size.rows, size.cols);
    }
    for (size_t i = 0; i < COUNT(special); i++) {
        if (!is_named(options, special[i].id)) continue;
        if (!fits(size, workload_names[special[i].id], 4, special[i].most_cells)) return false;
        special[i].add(self, size.rows, size.cols);
    }
    return true;
}

static bool names_cases(const bench_options *options) {
    return options->fills.count || options->turns.count || options->shifts.count ||
           options->workloads || options->mixes & BOARD_USES;
}

static bool add_cases(planner *self) {
    const bench_options *options = self->options;
    for (size_t i = 0; i < options->sizes.count; i++)
        if (!add_size(self, options->sizes.items[i])) return false;
    for (size_t i = 0; i < options->boards.count; i++)
        if (!plan_add_file(self, options->boards.items[i])) return false;
    return true;
}

bool plan_make(bench_plan *plan, const bench_options *options) {
    *plan = (bench_plan){0};
    bench_options wanted = *options;
    planner self = {.plan = plan, .options = &wanted};
    if (options->few_cases && !options->ops)
        wanted.ops =
            OP_BIT(OP_LINK) | (names_uses(options, GAME_USES | BOARD_USES) ? OP_BIT(OP_WHOLE) : 0);
    if (plan_follow_functions(&self, &wanted))
        (options->few_cases && !names_cases(options) ? add_few : add_standard)(&self);
    const bool is_made = add_cases(&self);
    if (!options->sizes.count) free(wanted.sizes.items);
    if (!options->turns.count) free(wanted.turns.items);
    if (!is_made) return false;
    if (plan->cases.count) plan_note_functions(plan, options);
    if (!plan->cases.count)
        fputs("llk-bench: nothing to time: no case has these ops, mixes and workloads. Path, hint, "
              "moves and game need a game, such as SIZES=8x18\n",
              stderr);
    return plan->cases.count > 0;
}

void plan_free(bench_plan *plan) {
    for (size_t i = 0; i < plan->files.count; i++) board_file_free(&plan->files.items[i]);
    free(plan->files.items);
    input_free_names(&plan->names);
    free(plan->cases.items);
}
