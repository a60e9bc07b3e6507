/* Refusing a pair from its coordinates alone, for the cores that serve large boards.
 *
 * If no run of empty cells is longer than L, a path with two turns spans at most 2L + 1 cells on
 * either axis. The ring is the one longer run, and only tiles within L of an edge can enter it.
 */
#ifndef LLK_REACH_H
#define LLK_REACH_H

#include "llk_core.h"
#include "machine.h"
#include "position.h"

/* Positions are checked as llk_pos_pack has them, both halves at once. */
#define LLK_REACH_BOTH ((uint64_t)1 << 32 | 1)
#define LLK_REACH_SIGNS (LLK_REACH_BOTH << 31)

typedef struct {
    uint64_t last;  /* the board's last cell */
    uint64_t apart; /* in both halves: how far apart two tiles may be */
    int edge;       /* or else both must lie in this many outermost lines of one side */
} llk_reach;

/* `longest` is L, the ends of a run in the ring included. The limit is two turns or fewer. */
static inline llk_reach llk_reach_of(const llk_grid *grid, int longest) {
    const bool two = grid->max_turns == 2;
    const int apart = llk_min((two ? 2 * longest : longest) + 1, LLK_MAX_SIDE);
    const llk_reach reach = {llk_pos_pack(llk_pos_at(grid->rows - 1, grid->cols - 1)),
                             (uint64_t)apart * LLK_REACH_BOTH, two && grid->ring ? longest : 0};
    return reach;
}

/* Does it allow every pair on the board? A longer run would then change nothing. */
LLK_INLINE bool llk_reach_is_whole(const llk_reach *reach) {
    return !((reach->apart - reach->last) & LLK_REACH_SIGNS);
}

/* Are these two different cells of the board? The tests below need that. */
LLK_INLINE bool llk_reach_on_board(const llk_reach *reach, llk_pos a, llk_pos b) {
    const uint64_t first = llk_pos_pack(a), second = llk_pos_pack(b);
    if (LLK_UNLIKELY(first == second)) return false;
    return !((first | second | (reach->last - first) | (reach->last - second)) & LLK_REACH_SIGNS);
}

LLK_INLINE bool llk_reach_is_close(const llk_reach *reach, llk_pos a, llk_pos b) {
    const uint64_t step = llk_pos_pack(a) - llk_pos_pack(b);
    return !(((reach->apart + step) | (reach->apart - step)) & LLK_REACH_SIGNS);
}

/* Adding `lift` sets the top bit of each half that is at least `edge`. */
LLK_INLINE bool llk_reach_shares_edge(const llk_reach *reach, llk_pos a, llk_pos b) {
    const uint64_t first = llk_pos_pack(a), second = llk_pos_pack(b);
    const uint64_t lift = LLK_REACH_SIGNS - (uint64_t)reach->edge * LLK_REACH_BOTH;
    const uint64_t past_start = (first + lift) | (second + lift);
    const uint64_t before_end = (reach->last - first + lift) | (reach->last - second + lift);
    return (~(past_start & before_end) & LLK_REACH_SIGNS) != 0;
}

/* All that can be told without touching memory. False if the pair cannot link. */
LLK_INLINE bool llk_reach_allows(const llk_reach *reach, llk_pos a, llk_pos b) {
    if (LLK_UNLIKELY(!llk_reach_on_board(reach, a, b))) return false;
    return llk_reach_is_close(reach, a, b) || llk_reach_shares_edge(reach, a, b);
}

/* A batch goes chunk by chunk: it lists the pairs in reach, then answers them. */
enum { LLK_REACH_CHUNK = 1024 };

typedef struct {
    const llk_pair *pairs;
    bool *out;
    size_t count;
    uint16_t chosen[LLK_REACH_CHUNK];
} llk_reach_chunk;

/* Adds to `chosen` those of the pairs from `first` to `size` - 1 that are in reach. */
static inline void llk_reach_sift(const llk_grid *grid, llk_reach reach, llk_reach_chunk *chunk,
                                  size_t first, size_t size) {
    const bool straight = grid->max_turns == 0;
    size_t count = chunk->count;
    for (size_t i = first; i < size; i++) {
        const llk_pos a = chunk->pairs[i].a, b = chunk->pairs[i].b;
        if (LLK_UNLIKELY(!llk_reach_on_board(&reach, a, b))) continue;
        chunk->chosen[count] = (uint16_t)i;
        if (straight)
            count += (size_t)(a.row == b.row) | (size_t)(a.col == b.col);
        else
            count += (size_t)llk_reach_is_close(&reach, a, b) |
                     (size_t)llk_reach_shares_edge(&reach, a, b);
    }
    chunk->count = count;
}

#endif
