/* When `auto` builds its full index, and when it gives it up.
 *
 * A board starts on `packed`, which is cheap to build and to change. Its regret is the time that
 * the full index would have saved: queries raise it and changes lower it, down to 0. When it
 * reaches the cost of a build, the board changes cores. On the full index the signs swap.
 * A board of middle size starts with no index, on `span`, and earns `packed` by the same rule.
 *
 * Only one index exists at a time. Both are built in one room, which is reserved with the board,
 * so a change of cores cannot fail.
 */
#include "engine.h"

#include "batch_avx512.h"
#include "fast/packed_small.h"

enum {
    LLK_ENGINE_REVIEWS = 8, /* on the shortest way from no regret to a change of cores */
    LLK_ENGINE_SLACK = 256  /* bytes to align the blocks of an index, which are two at most */
};

static bool llk_engine_is_full(const llk_board *board) { return board->core == board->hooks.core; }

/* ---- Queries and changes ---- */

LLK_OUTLINE bool llk_engine_review_and_ask(llk_board *board, llk_pos a, llk_pos b) {
    const llk_pair pair = {a, b};
    llk_engine_of(board)->sample = pair;
    llk_engine_review(board);
    return llk_linked(board, a, b);
}

LLK_HOT bool llk_engine_query(void *state, llk_pos a, llk_pos b) {
    llk_engine *engine = (llk_engine *)state;
    if (LLK_UNLIKELY(--engine->queries_left < 0))
        return llk_engine_review_and_ask(engine->board, a, b);
    return engine->query(engine->query_state, a, b);
}

static void llk_engine_update(const llk_grid *grid, void *state, llk_pos at, int32_t before) {
    llk_board *board = (llk_board *)state;
    board->core->update(grid, board->state, at, before);
    if (board->changes >= llk_engine_of(board)->changes_due) llk_engine_review(board);
}

static size_t llk_engine_linked_many(llk_board *board, const llk_pair *pairs, size_t count,
                                     bool *out) {
    llk_engine *engine = llk_engine_of(board);
    llk_engine_catch_up(board);
    if (engine->counting && (engine->queries_left -= (int64_t)count) < 0) {
        engine->sample = pairs[count / 2];
        llk_engine_review(board);
    }
#if LLK_HAS_AVX2
    if (board->hooks.hint_batch && count >= LLK_TABLE_AVX512_LEAST)
        return llk_table_batch_avx512(&board->grid, board->state, pairs, count, out);
#endif
    return llk_link_batch(board, pairs, count, out);
}

void llk_engine_connect(llk_board *board) {
    llk_engine *engine = llk_engine_of(board);
    board->query = engine->counting ? llk_engine_query : engine->query;
    board->query_state = engine->counting ? engine : engine->query_state;
    board->hooks.path = engine->path;
    const bool watching = llk_engine_is_full(board) && !engine->prepared;
    board->update = watching ? llk_engine_update : board->core->update;
    board->update_state = watching ? board : board->state;
}

/* ---- Changing cores ---- */

static void *llk_engine_lend(void *context, size_t bytes) {
    llk_engine *engine = (llk_engine *)context;
    if (bytes > engine->room - engine->used) return NULL;
    engine->used += bytes;
    return (char *)(engine + 1) + (engine->used - bytes);
}

static void llk_engine_keep(void *context, void *block) { (void)context, (void)block; }

static void llk_engine_take(llk_board *board, const llk_core *core) {
    llk_engine *engine = llk_engine_of(board);
    engine->used = 0;
    llk_board_build(board, core, &engine->grid);
    engine->query = board->query;
    engine->query_state = board->query_state;
    engine->regret = 0;
    engine->counting = !llk_engine_is_full(board);
    if (!llk_packed_is_small(&board->grid)) return;
    board->hooks.moves = llk_pair_bits_moves;
    engine->path = llk_path_masks_choose(board);
#if LLK_HAS_AVX2
    const bool by_64 = core == &llk_core_table && board->isa == LLK_ISA_AVX512;
    board->hooks.hint_batch = by_64 ? 64 : 0; /* 64 then cost no more than fewer */
    if (by_64) llk_table_enable_avx512(&board->grid, board->state);
#endif
}

static void llk_engine_plan_review(llk_board *board, llk_engine_costs costs) {
    llk_engine *engine = llk_engine_of(board);
    const int64_t step = board->core == &llk_core_span ? costs.build - engine->regret
                                                       : costs.build / LLK_ENGINE_REVIEWS;
    if (board->hooks.core == &llk_core_rays && board->core != &llk_core_span)
        costs.query = LLK_ENGINE_RAYS_SAVING; /* it varies */
    engine->queries_left = engine->queries_given = step / costs.query + 1;
    engine->changes_seen = board->changes;
    engine->changes_due = board->changes + (uint64_t)(step / costs.change) + 1;
    llk_engine_connect(board);
}

/* Adds the queries and changes since the last review to the regret. True if it is worth a build. */
static bool llk_engine_weigh(llk_board *board, llk_engine_costs costs) {
    llk_engine *engine = llk_engine_of(board);
    const int64_t saved = (engine->queries_given - engine->queries_left) * costs.query -
                          (int64_t)(board->changes - engine->changes_seen) * costs.change;
    engine->regret += llk_engine_is_full(board) ? -saved : saved;
    if (engine->regret < 0) engine->regret = 0;
    return engine->regret >= costs.build;
}

/* Counting would slow the shortest queries by a third. So on the full index it starts only when
   changes have run up some regret, and ends when queries have paid that off. */
void llk_engine_review(llk_board *board) {
    llk_engine *engine = llk_engine_of(board);
    if (board->core == &llk_core_span) {
        const llk_engine_costs first = llk_engine_costs_of_packed(board);
        if (!llk_engine_weigh(board, first)) {
            llk_engine_plan_review(board, first);
            return;
        }
        engine->regret = 0; /* one long batch may have earned the full index too */
    }
    const llk_engine_costs costs = llk_engine_costs_of(board);
    const bool full = llk_engine_is_full(board);
    if (llk_engine_weigh(board, costs))
        llk_engine_take(board, full ? &llk_core_packed : board->hooks.core);
    else if (full)
        engine->counting = engine->regret > (engine->counting ? 0 : costs.build / 2);
    else if (board->core == &llk_core_span)
        llk_engine_take(board, &llk_core_packed);
    llk_engine_plan_review(board, costs);
}

/* ---- The board's life ---- */

static void llk_engine_begin(llk_board *board, size_t walls) {
    llk_engine *engine = llk_engine_of(board);
    engine->walls = walls;
    if (engine->prepared) {
        llk_engine_take(board, board->hooks.core);
        llk_engine_connect(board);
    } else if (llk_engine_starts_on_span(&board->grid)) {
        llk_engine_take(board, &llk_core_span);
        llk_engine_plan_review(board, llk_engine_costs_of_packed(board));
    } else {
        llk_engine_take(board, &llk_core_packed);
        llk_engine_plan_review(board, llk_engine_costs_of(board));
    }
}

static void llk_engine_prepare(llk_board *board) {
    llk_engine *engine = llk_engine_of(board);
    llk_engine_catch_up(board);
    if (!llk_engine_is_full(board)) llk_engine_take(board, board->hooks.core);
    engine->prepared = true;
    engine->counting = false;
    engine->changes_due = UINT64_MAX;
    llk_engine_connect(board);
}

static void llk_engine_free(llk_board *board) {
    llk_pair_bits_free(board);
    llk_grid_release(&board->grid, board->hooks.state);
}

static llk_status llk_engine_clone(llk_board *copy, const llk_board *board) {
    const llk_engine *engine = llk_engine_of(board);
    const llk_status status = llk_engine_start(copy, board->hooks.core, engine->walls);
    if (status == LLK_OK && engine->prepared) llk_engine_prepare(copy);
    return status;
}

llk_status llk_engine_start(llk_board *board, const llk_core *full, size_t walls) {
    const size_t cheap = llk_core_packed.bytes(&board->grid, NULL),
                 dear = full->bytes(&board->grid, NULL);
    const size_t room = (cheap > dear ? cheap : dear) + LLK_ENGINE_SLACK;
    llk_engine *engine = (llk_engine *)llk_grid_reserve(&board->grid, sizeof *engine + room);
    if (!engine) return LLK_NO_MEMORY;
    memset(engine, 0, sizeof *engine);
    const llk_allocator from_room = {llk_engine_lend, llk_engine_keep, engine};
    engine->grid = board->grid;
    engine->grid.allocator = from_room;
    engine->board = board;
    engine->room = room;
    board->hooks.state = engine;
    board->hooks.core = full;
    board->hooks.clone = llk_engine_clone;
    board->hooks.prepare = llk_engine_prepare;
    board->hooks.free = llk_engine_free;
    board->hooks.linked_many = llk_engine_linked_many;
    board->hooks.rebuild = llk_engine_begin;
    llk_engine_begin(board, walls);
    return LLK_OK;
}
