/* The queries of the rays core, in portable C. */
#ifndef LLK_RAYS_QUERY_H
#define LLK_RAYS_QUERY_H

#include "rays_index.h"

/* ---- The general query: any lengths, any turn limit ---- */

/* llk_rays_hop backward, from a tile whose ray is long: a hop is sure if its landing sees back. */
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

/* A bit for each of `count` depths, 32 at most, that is at least `needed`. */
typedef uint32_t (*llk_rays_test)(const uint8_t *depths, int count, int needed);

/* The top bit of each of eight depths that is at least `needed`. The low seven bits are compared
   first, since they cannot borrow from the next byte. */
LLK_INLINE uint64_t llk_rays_deep_eight(const uint8_t *depths, int needed) {
    const uint64_t tops = UINT64_C(0x8080808080808080), wanted = (tops >> 7) * (uint8_t)needed;
    const uint64_t word = llk_load_bytes(depths), low = (word | tops) - (wanted & ~tops);
    return ((word & ~wanted) | (~(word ^ wanted) & low)) & tops;
}

LLK_INLINE uint32_t llk_rays_deep_portable(const uint8_t *depths, int count, int needed) {
    uint64_t deep = 0;
    for (int i = 0; i < count; i += 8)
        deep |= llk_gather_bytes(llk_rays_deep_eight(depths + i, needed) >> 7) << i;
    return (uint32_t)(deep & llk_bits_below(count));
}

/* The bit for one position, in the window that starts at `low`. */
LLK_INLINE uint32_t llk_rays_only(int low, int at) {
    return (unsigned)(at - low) < LLK_RAYS_WINDOW ? 1u << (at - low) : 0;
}

/* Legs along rows with a crossing that goes down (axis 0), or the transpose. */
LLK_INLINE bool llk_rays_cross(const llk_rays_index *index, int turns, int axis, llk_pos a,
                               llk_pos b, llk_rays_test deep) {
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
    const int top = llk_min(line_a, line_b), gap = abs(line_a - line_b);
    for (; low <= high; low += LLK_RAYS_WINDOW) {
        const int count = llk_min(high - low + 1, LLK_RAYS_WINDOW);
        uint32_t clear = UINT32_MAX;
        if (turns == 1) clear = llk_rays_only(low, at_a) | llk_rays_only(low, at_b);
        if (turns == 0) clear = llk_rays_only(low, at_a) & llk_rays_only(low, at_b);
        int line = top, left = gap;
        for (; left > LLK_RAYS_LONG && clear; line += LLK_RAYS_LONG - 1, left -= LLK_RAYS_LONG - 1)
            clear &= deep(llk_rays_depth(index, axis, line, low), count, LLK_RAYS_LONG);
        if (clear && (clear & deep(llk_rays_depth(index, axis, line, low), count, left)))
            return true;
    }
    return false;
}

LLK_OUTLINE bool llk_rays_general(const llk_rays_index *index, llk_pos a, llk_pos b) {
    const int turns = index->grid->max_turns;
    return llk_rays_cross(index, turns, 0, a, b, llk_rays_deep_portable) ||
           llk_rays_cross(index, turns, 1, a, b, llk_rays_deep_portable);
}

static bool llk_rays_linked(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    (void)grid;
    return llk_rays_general((const llk_rays_index *)state, a, b);
}

/* ---- The usual queries, with the checks fused in ---- */

LLK_INLINE bool llk_rays_plausible(const llk_rays_index *index, int turns, llk_pos a, llk_pos b) {
    if (turns == 2) return llk_reach_allows(&index->reach, a, b);
    if (LLK_UNLIKELY(!llk_reach_on_board(&index->reach, a, b))) return false;
    return turns ? llk_reach_is_close(&index->reach, a, b) : (a.row == b.row) | (a.col == b.col);
}

LLK_INLINE bool llk_rays_same_kind(const llk_rays_index *index, llk_pos a, llk_pos b) {
    const int32_t kind = llk_rays_tile_at(index, a)->kind;
    if (LLK_UNLIKELY(kind != llk_rays_tile_at(index, b)->kind)) return false;
    return kind > 0;
}

/* The depths at the tiles' midpoint, whose address does not wait for the records. */
LLK_INLINE const uint8_t *llk_rays_middle(const llk_rays_index *index, int axis, llk_pos a,
                                          llk_pos b) {
    return axis ? llk_rays_depth(index, 1, llk_min(a.col, b.col), (a.row + b.row) >> 1)
                : llk_rays_depth(index, 0, llk_min(a.row, b.row), (a.col + b.col) >> 1);
}

LLK_INLINE void llk_rays_prefetch_middles(const llk_rays_index *index, llk_pos a, llk_pos b) {
    LLK_PREFETCH(llk_rays_middle(index, 0, a, b));
    LLK_PREFETCH(llk_rays_middle(index, 1, a, b));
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

/* One axis, with no branch. Returns bit 0 if one of the first 16 crossings is clear, and bit 1 if
   there is more to it than those. */
LLK_INLINE unsigned llk_rays_glance(const llk_rays_index *index, int axis, llk_pos a, llk_pos b) {
    const uint8_t *first = llk_rays_tile_at(index, a)->rays,
                  *second = llk_rays_tile_at(index, b)->rays;
    const int at_a = axis ? a.row : a.col, at_b = axis ? b.row : b.col;
    const int line_a = axis ? a.col : a.row, line_b = axis ? b.col : b.row;
    const int back = LLK_RAYS_LEFT - axis, ahead = LLK_RAYS_RIGHT - axis;
    const int low = llk_max(at_a - first[back], at_b - second[back]);
    const int count = llk_min(at_a + first[ahead], at_b + second[ahead]) - low + 1;
    const int gap = abs(line_a - line_b);
    const uint8_t *depths = llk_rays_depth(index, axis, llk_min(line_a, line_b), low);
    const uint64_t deep = llk_gather_bytes(llk_rays_deep_eight(depths, gap) >> 7) |
                          llk_gather_bytes(llk_rays_deep_eight(depths + 8, gap) >> 7) << 8;
    return (unsigned)(llk_lowest_bit(deep | llk_bit(16)) < count) |
           (unsigned)((count > 16) | ((count > 0) & (gap > LLK_RAYS_LONG))) << 1;
}

LLK_INLINE bool llk_rays_two_corners(const llk_rays_index *index, llk_pos a, llk_pos b) {
    if (index->longest >= LLK_RAYS_LONG) return llk_rays_general(index, a, b);
    const unsigned seen = llk_rays_glance(index, 0, a, b) | llk_rays_glance(index, 1, a, b);
    if (LLK_UNLIKELY(seen > 1)) return llk_rays_general(index, a, b);
    return seen;
}

LLK_INLINE bool llk_rays_settle(const llk_rays_index *index, int turns, llk_pos a, llk_pos b) {
    return llk_rays_same_kind(index, a, b) &&
           (turns == 2 ? llk_rays_two_corners(index, a, b) : llk_rays_corner(index, a, b));
}

enum { LLK_RAYS_AHEAD = 8 }; /* how many pairs ahead a batch prefetches */

LLK_INLINE void llk_rays_prefetch(const llk_rays_index *index, const llk_reach_chunk *chunk,
                                  size_t i) {
    if (i >= chunk->count) return;
    LLK_PREFETCH(llk_rays_tile_at(index, chunk->pairs[chunk->chosen[i]].a));
    LLK_PREFETCH(llk_rays_tile_at(index, chunk->pairs[chunk->chosen[i]].b));
}

#endif
