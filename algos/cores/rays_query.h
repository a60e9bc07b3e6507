/* The queries of the rays core, in portable C. */
#ifndef LLK_RAYS_QUERY_H
#define LLK_RAYS_QUERY_H

#include "rays_index.h"

/* ---- The general query: any lengths, any turn limit ---- */

/* The empty cells after position `at` of a row (axis 1) or column, counted at least up to `most`.
 */
static int llk_rays_hop(const llk_rays_index *index, int axis, int line, int at, int most) {
    const int length = axis ? index->cols : index->rows;
    int run = 0, depth = LLK_RAYS_LONG;
    for (; depth == LLK_RAYS_LONG && run < most && at + run < length; run += depth - 1)
        depth = *llk_rays_depth(index, axis, at + run, line);
    return run;
}

/* The same going backward, from a tile whose ray is long: a hop is sure if its landing sees back.
 */
static int llk_rays_hop_back(const llk_rays_index *index, int axis, int line, int at, int most) {
    int run = LLK_RAYS_LONG;
    for (int hop = 128; hop > 0 && run < most;) {
        const int landing = at - run - hop - 1; /* the cell before the hop's last */
        if (landing >= 0 && *llk_rays_depth(index, axis, landing, line) > hop)
            run += hop;
        else
            hop /= 2;
    }
    if (run >= most) return run;
    const llk_grid *grid = index->grid;
    const int32_t *cell =
        axis ? llk_grid_cell(grid, line, at - run) : llk_grid_cell(grid, at - run, line);
    return run +
           llk_rays_walk(cell, axis ? -1 : -grid->stride, 2); /* the first cell, and the ring */
}

/* The first of `count` depths that is at least `needed`, or `count` or more if there is none. */
typedef int (*llk_rays_finder)(const uint8_t *depths, int count, int needed);

LLK_INLINE int llk_rays_find_portable(const uint8_t *depths, int count, int needed) {
    int at = 0;
    for (; count - at > 8; at += 16) { /* a form that compilers vectorize */
        uint8_t deepest = 0;
        for (int i = 0; i < 16; i++) deepest = depths[at + i] > deepest ? depths[at + i] : deepest;
        if (deepest >= needed) break;
    }
    while (at < count && depths[at] < needed) at++;
    return at;
}

/* Legs along rows with a crossing that goes down (axis 0), or the transpose. */
LLK_INLINE bool llk_rays_cross(const llk_rays_index *index, int axis, llk_pos a, llk_pos b,
                               llk_rays_finder find) {
    const llk_pos ends[2] = {a, b};
    const int at_a = axis ? a.row : a.col, at_b = axis ? b.row : b.col;
    const int line_a = axis ? a.col : a.row, line_b = axis ? b.col : b.row;
    int low = -1, high = INT_MAX;
    for (int i = 0; i < 2; i++) {
        const uint8_t *rays = llk_rays_tile_at(index, ends[i])->rays;
        const int at = i ? at_b : at_a, line = i ? line_b : line_a;
        int back = rays[LLK_RAYS_LEFT - axis], ahead = rays[LLK_RAYS_RIGHT - axis];
        if (LLK_UNLIKELY(back == LLK_RAYS_LONG))
            back = llk_rays_hop_back(index, !axis, line, at, at - low);
        if (LLK_UNLIKELY(ahead == LLK_RAYS_LONG))
            ahead = llk_rays_hop(index, !axis, line, at, high - at);
        low = llk_max(low, at - back);
        high = llk_min(high, at + ahead);
    }
    const int top = llk_min(line_a, line_b), gap = abs(line_a - line_b),
              turns = index->grid->max_turns;
    while (low <= high) {
        low += find(llk_rays_depth(index, axis, top, low), high - low + 1, llk_rays_cap(gap));
        if (low > high) break;
        if ((low != at_a) + (low != at_b) <= turns &&
            (gap <= LLK_RAYS_LONG || llk_rays_hop(index, axis, low, top, gap - 1) >= gap - 1))
            return true;
        low++;
    }
    return false;
}

LLK_OUTLINE bool llk_rays_general(const llk_rays_index *index, llk_pos a, llk_pos b) {
    return llk_rays_cross(index, 0, a, b, llk_rays_find_portable) ||
           llk_rays_cross(index, 1, a, b, llk_rays_find_portable);
}

static bool llk_rays_linked(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    (void)grid;
    return llk_rays_general((const llk_rays_index *)state, a, b);
}

/* ---- The usual queries, with the checks fused in ---- */

/* A straight link needs a gap of 0 on one axis. One corner spans each gap with one ray; two corners
   span one of the gaps with two rays. */
LLK_INLINE int llk_rays_most_apart(const llk_rays_index *index, int turns) {
    return turns == 1 ? index->longest + 1 : turns * index->longest;
}

/* All that can be told without touching memory: on the board, different cells, and near enough. */
LLK_INLINE bool llk_rays_plausible(const llk_rays_index *index, int turns, llk_pos a, llk_pos b) {
    const unsigned rows = (unsigned)index->rows, cols = (unsigned)index->cols;
    if (LLK_UNLIKELY((unsigned)a.row >= rows || (unsigned)b.row >= rows ||
                     (unsigned)a.col >= cols || (unsigned)b.col >= cols ||
                     llk_pos_pack(a) == llk_pos_pack(b)))
        return false;
    const int down = abs(a.row - b.row), across = abs(a.col - b.col);
    return (turns == 1 ? llk_max(down, across) : llk_min(down, across)) <=
           llk_rays_most_apart(index, turns);
}

LLK_INLINE bool llk_rays_same_kind(const llk_rays_index *index, llk_pos a, llk_pos b) {
    const int32_t kind = llk_rays_tile_at(index, a)->kind;
    if (LLK_UNLIKELY(kind != llk_rays_tile_at(index, b)->kind)) return false;
    return kind > 0;
}

/* A straight line or one corner needs only the rays that point toward the other tile. */
LLK_INLINE bool llk_rays_corner(const llk_rays_index *index, llk_pos a, llk_pos b) {
    const int down = abs(a.row - b.row) - (a.col == b.col),
              across = abs(a.col - b.col) - (a.row == b.row);
    if (LLK_UNLIKELY(llk_max(down, across) > LLK_RAYS_LONG)) return llk_rays_general(index, a, b);
    const uint8_t *first = llk_rays_tile_at(index, a)->rays,
                  *second = llk_rays_tile_at(index, b)->rays;
    const int vertical = LLK_RAYS_UP + 2 * (a.row < b.row),
              horizontal = LLK_RAYS_LEFT + 2 * (a.col < b.col);
    return ((first[horizontal] >= across) & (second[vertical ^ 2] >= down)) |
           ((first[vertical] >= down) & (second[horizontal ^ 2] >= across));
}

LLK_INLINE bool llk_rays_settle(const llk_rays_index *index, int turns, llk_pos a, llk_pos b) {
    return llk_rays_same_kind(index, a, b) &&
           (turns == 2 ? llk_rays_general(index, a, b) : llk_rays_corner(index, a, b));
}

/* A batch goes chunk by chunk: list the plausible pairs, then settle them, prefetching ahead. */
enum { LLK_RAYS_CHUNK = 1024, LLK_RAYS_AHEAD = 8 };

typedef struct {
    const llk_pair *pairs;
    bool *out;
    size_t count;
    uint16_t chosen[LLK_RAYS_CHUNK];
} llk_rays_chunk;

LLK_INLINE void llk_rays_sift(const llk_rays_index *index, int turns, llk_rays_chunk *chunk,
                              size_t first, size_t size) {
    size_t count = chunk->count;
    for (size_t i = first; i < size; i++) {
        chunk->chosen[count] = (uint16_t)i;
        count += llk_rays_plausible(index, turns, chunk->pairs[i].a, chunk->pairs[i].b);
    }
    chunk->count = count;
}

LLK_INLINE void llk_rays_prefetch(const llk_rays_index *index, const llk_rays_chunk *chunk,
                                  size_t i) {
    if (i >= chunk->count) return;
    LLK_PREFETCH(llk_rays_tile_at(index, chunk->pairs[chunk->chosen[i]].a));
    LLK_PREFETCH(llk_rays_tile_at(index, chunk->pairs[chunk->chosen[i]].b));
}

#endif
