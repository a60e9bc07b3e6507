/* The moves of hundreds of settled positions at once. Each fact, such as "this tile stands at that
 * place", is a wide word with one bit for each position. */
#ifndef LLK_BATCH_H
#define LLK_BATCH_H

#include "lanes.h"
#include "wide.h"

/* The searches take a chunk of positions at a time, and count their steps by it. So their course
   does not depend on the size of a wide word. */
enum { LLK_BATCH_CHUNK = 256, LLK_BATCH_GAP_WORDS = LLK_LANES_MOST_LANES / 64 };

typedef struct {
    llk_wide *at;   /* by place: it stands there; or, at a ceiling, sees it along its line */
    llk_wide *sees; /* by gap: it sees into that gap */
    /* Which of those are set. The others would be empty. */
    uint64_t places, gaps[LLK_BATCH_GAP_WORDS];
} llk_batch_tile;

typedef struct {
    llk_wide all; /* the bits that are in use */
    const llk_lanes *lanes;
    const uint64_t *positions;
    size_t stride; /* from one position to the next, in words */
    int count;
    uint64_t *sets;

    llk_wide *here, *on_top; /* of each tile */
    llk_wide *two_left;      /* of each group: it has no more than two tiles */
    llk_wide *empty;         /* of each lane */
    int move_count;          /* the pairs that link in some position */
    uint16_t *moves;
    llk_wide *linked; /* of each of those */

    llk_batch_tile *tiles;
    llk_wide *clear;        /* by first line, last line and place: all those cells are empty */
    uint64_t *clear_places; /* by first and last line: which of those are set */
} llk_batch;

/* NULL when out of memory. One llk_grid_release frees it. */
llk_batch *llk_batch_new(const llk_lanes *lanes);
/* Finds the moves of the first LLK_WIDE_BITS positions, or of all if there are fewer. */
void llk_batch_look(llk_batch *batch, const uint64_t *positions, size_t stride, size_t count);
/* Where a position has a move that cannot be wrong, drops its other moves. */
void llk_batch_prefer_safe_moves(llk_batch *batch);
/* Writes each position's moves as a set, with a bit for each pair. */
void llk_batch_write_sets(llk_batch *batch, uint64_t *sets);

/* What it costs to look at a chunk. A step then takes about as long as in the other methods. */
static inline uint64_t llk_batch_steps(const llk_batch *batch, size_t positions) {
    const uint64_t full =
        3 * (uint64_t)batch->lanes->tile_count + (uint64_t)batch->lanes->pair_count;
    return full * (LLK_BATCH_CHUNK + positions) / LLK_BATCH_CHUNK / 2 + positions;
}

#endif
