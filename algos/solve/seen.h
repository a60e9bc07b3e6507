/* The positions that a search has come to. Most moves lead to one of them, by the same moves in
 * another order. When it is full it forgets the oldest, but it never makes one up: it keeps whole
 * positions, not hashes. */
#ifndef LLK_SEEN_H
#define LLK_SEEN_H

#include "lanes.h"

/* A move: the index of a position, and a pair. */
typedef uint32_t llk_seen_move;

static inline llk_seen_move llk_seen_move_of(size_t position, int pair) {
    return (llk_seen_move)(position * LLK_LANES_MOST_PAIRS + (size_t)pair);
}

static inline size_t llk_seen_position(llk_seen_move move) { return move / LLK_LANES_MOST_PAIRS; }
static inline int llk_seen_pair(llk_seen_move move) { return (int)(move % LLK_LANES_MOST_PAIRS); }

/* All zero has no room yet. */
typedef struct {
    uint64_t *buckets;
    size_t bucket_count;
} llk_seen;

/* Makes room for so many positions, and keeps those that it has. False if it halts. */
bool llk_seen_reserve(llk_seen *seen, llk_solver *solver, const llk_lanes *lanes, size_t positions);
void llk_seen_free(llk_seen *seen, const llk_grid *grid);

/* Notes where the moves lead. Keeps, in order, those that lead somewhere new, and returns how many.
   Their positions start `stride` words apart. */
size_t llk_seen_sift(llk_seen *seen, const llk_lanes *lanes, const uint64_t *positions,
                     size_t stride, llk_seen_move *moves, size_t count);

#endif
