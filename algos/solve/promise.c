/* The weights were tuned on 8x18 and 9x16 deals under `left` and `inward-x`, with other seeds than
 * those that the manual reports. All are whole numbers, so that the search takes the same course on
 * every machine. */
#include "promise.h"

enum {
    LLK_PROMISE_TILE_CAN_MOVE = 8,
    LLK_PROMISE_MOVE = -4,     /* so moves that share a tile count for less */
    LLK_PROMISE_LAST_MOVE = 4, /* more, if it takes the last two of a group */
    LLK_PROMISE_EMPTY_LANE = 1,
    LLK_PROMISE_SAME_LINE = 1, /* for a pair that is left */

    /* The rest are in sixteenths. */
    LLK_PROMISE_UNEVEN = 14, /* times the square of each line's tiles */
    /* For a tile that is gone, by where it started. */
    LLK_PROMISE_HIGH = 335,          /* at the top of its lane; less lower down */
    LLK_PROMISE_INNER_AND_HIGH = 10, /* more, for each line between it and the edge */
    LLK_PROMISE_ON_FLOOR = -55,
    LLK_PROMISE_COMMON_TILE = -290,
    LLK_PROMISE_BLAMED_TILE = -100,
    /* For a pair that is the last of its group. */
    LLK_PROMISE_LAST_PAIR = -70,
    LLK_PROMISE_LAST_APART = -50, /* for each line that they are apart, up to 8 */
    LLK_PROMISE_COMMON_PAIR = -55,
    LLK_PROMISE_BLAMED_PAIR = -170,
    LLK_PROMISE_BLAME_KEPT = 11 /* from one try to the next */
};

void llk_promise_init(llk_promise *promise, const llk_batch *batch) {
    const llk_lanes *lanes = batch->lanes;
    const int first_line = lanes->tiles[0].line;
    const int last_line = lanes->tiles[lanes->tile_count - 1].line;
    promise->batch = batch;
    for (const llk_lane *lane = lanes->lanes; lane < lanes->lanes + lanes->lane_count; lane++) {
        const int inner = llk_min(lane->line - first_line, last_line - lane->line);
        for (int height = 0; height < lane->count; height++)
            promise->gone[lane->first + height].fixed =
                (height ? 0 : LLK_PROMISE_ON_FLOOR) +
                (LLK_PROMISE_HIGH + LLK_PROMISE_INNER_AND_HIGH * inner) * height / lane->count;
    }
    for (int i = 0; i < lanes->pair_count; i++) {
        const int apart =
            lanes->tiles[lanes->pairs[i].b].line - lanes->tiles[lanes->pairs[i].a].line;
        promise->last[i].fixed = LLK_PROMISE_LAST_PAIR + LLK_PROMISE_LAST_APART * llk_min(apart, 8);
    }
}

/* ---- Learning from the positions that were kept ---- */

LLK_INLINE void llk_promise_count_inline(llk_promise *promise) {
    const llk_batch *batch = promise->batch;
    const llk_lanes *lanes = batch->lanes;
    promise->seen += batch->count;
    for (int tile = 0; tile < lanes->tile_count; tile++)
        promise->gone[tile].seen += batch->count - llk_wide_count(&batch->here[tile]);
    for (int i = 0; i < lanes->pair_count; i++) {
        const llk_lanes_pair pair = lanes->pairs[i];
        const llk_wide last =
            batch->here[pair.a] & batch->here[pair.b] & batch->two_left[pair.group];
        promise->last[i].seen += llk_wide_count(&last);
    }
}

LLK_WIDE_FUNCTION(llk_promise_count, llk_promise *)

void llk_promise_observe(llk_promise *promise) {
    llk_promise_count(promise->batch->lanes->solver->grid, promise);
}

/* `recent` keeps all but one part in `memory`. */
static void llk_promise_weigh(llk_promise_fact *facts, int count, int seen, int memory, int common,
                              int blamed) {
    const uint64_t each = ((uint64_t)256 << 32) / (uint64_t)llk_max(seen, 1);
    for (llk_promise_fact *fact = facts; fact < facts + count; fact++) {
        const int share = (int)((uint64_t)fact->seen * each >> 32);
        fact->recent += (share - fact->recent) / memory;
        fact->seen = 0;
        fact->weight = (fact->fixed + (common * fact->recent + blamed * fact->blame) / 256) / 16;
    }
}

void llk_promise_end_layer(llk_promise *promise) {
    const llk_lanes *lanes = promise->batch->lanes;
    llk_promise_weigh(promise->gone, lanes->tile_count, promise->seen, 4, LLK_PROMISE_COMMON_TILE,
                      LLK_PROMISE_BLAMED_TILE);
    llk_promise_weigh(promise->last, lanes->pair_count, promise->seen, 8, LLK_PROMISE_COMMON_PAIR,
                      LLK_PROMISE_BLAMED_PAIR);
    promise->seen = 0;
}

static void llk_promise_blame(llk_promise_fact *facts, int count) {
    for (llk_promise_fact *fact = facts; fact < facts + count; fact++) {
        fact->blame = fact->blame * LLK_PROMISE_BLAME_KEPT / 16 + fact->recent;
        fact->recent = 0;
    }
}

void llk_promise_end_try(llk_promise *promise) {
    const llk_lanes *lanes = promise->batch->lanes;
    llk_promise_blame(promise->gone, lanes->tile_count);
    llk_promise_blame(promise->last, lanes->pair_count);
}

/* ---- Scoring ---- */

LLK_INLINE void llk_promise_add(llk_promise *promise, const llk_wide *positions, int weight) {
    if (llk_wide_any(positions)) llk_wide_sums_add(&promise->sums, positions, weight);
}

LLK_INLINE void llk_promise_add_moves(llk_promise *promise, llk_wide *alive) {
    const llk_batch *batch = promise->batch;
    const llk_lanes *lanes = batch->lanes;
    llk_wide can_move[LLK_LANES_MOST_TILES];
    memset(can_move, 0, (size_t)lanes->tile_count * sizeof *can_move);
    for (int i = 0; i < batch->move_count; i++) {
        const llk_lanes_pair pair = lanes->pairs[batch->moves[i]];
        const llk_wide linked = batch->linked[i], last = linked & batch->two_left[pair.group];
        *alive |= linked;
        can_move[pair.a] |= linked;
        can_move[pair.b] |= linked;
        llk_wide_sums_add(&promise->sums, &linked, LLK_PROMISE_MOVE);
        llk_wide_sums_add(&promise->sums, &last, LLK_PROMISE_LAST_MOVE);
    }
    for (int tile = 0; tile < lanes->tile_count; tile++)
        llk_wide_sums_add(&promise->sums, &can_move[tile], LLK_PROMISE_TILE_CAN_MOVE);
}

LLK_INLINE void llk_promise_add_tiles(llk_promise *promise) {
    const llk_batch *batch = promise->batch;
    const llk_lanes *lanes = batch->lanes;
    for (int tile = 0; tile < lanes->tile_count;) {
        llk_wide_counts in_line;
        llk_wide_counts_start(&in_line, &batch->all);
        for (const int line = lanes->tiles[tile].line;
             tile < lanes->tile_count && lanes->tiles[tile].line == line; tile++) {
            const llk_wide gone = batch->all & ~batch->here[tile];
            llk_promise_add(promise, &gone, promise->gone[tile].weight);
            llk_wide_counts_raise(&in_line, &batch->here[tile]);
        }
        for (int n = in_line.least; n <= in_line.most; n++)
            llk_wide_sums_add(&promise->sums, &in_line.is[n], LLK_PROMISE_UNEVEN * n * n / 16);
    }
    for (int lane = 0; lane < lanes->lane_count; lane++)
        llk_promise_add(promise, &batch->empty[lane], LLK_PROMISE_EMPTY_LANE);
    for (int i = 0; i < lanes->pair_count; i++) {
        const llk_lanes_pair pair = lanes->pairs[i];
        const llk_wide both = batch->here[pair.a] & batch->here[pair.b];
        const llk_wide last = both & batch->two_left[pair.group];
        llk_promise_add(promise, &last, promise->last[i].weight);
        if (lanes->tiles[pair.a].line == lanes->tiles[pair.b].line)
            llk_promise_add(promise, &both, LLK_PROMISE_SAME_LINE);
    }
}

LLK_INLINE void llk_promise_add_all_inline(llk_promise *promise) {
    const int count = promise->batch->count;
    llk_wide alive = {0};
    llk_wide_sums_start(&promise->sums);
    llk_promise_add_moves(promise, &alive);
    llk_promise_add_tiles(promise);
    llk_wide_sums_finish(&promise->sums, count, promise->scores);
    const llk_wide dead = promise->batch->all & ~alive;
    for (int word = 0; word < LLK_WIDE_WORDS; word++)
        for (uint64_t bits = llk_wide_word(&dead, word); bits; bits &= bits - 1)
            promise->scores[64 * word + llk_lowest_bit(bits)] = LLK_PROMISE_DEAD;
}

LLK_WIDE_FUNCTION(llk_promise_add_all, llk_promise *)

void llk_promise_score(llk_promise *promise, int32_t *scores) {
    promise->scores = scores;
    llk_promise_add_all(promise->batch->lanes->solver->grid, promise);
}
