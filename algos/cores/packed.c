/* packed: the idea of bitset.c, tuned. Bit scans find the two spans; OR-ing the
 * lines between them tests 64 crossings at once. The words are stored strip by strip, so the lines
 * between two tiles are contiguous, and AVX2 takes eight of them a step.
 *
 *     overlap   0 0 1 1 1 0
 *     between   1 0 1 0 1 1     Time: O(distance x overlap / 64), with an early exit.
 *     clear     0 0 0 1 0 0     Memory: 2 bits a cell. Update: O(1).
 *
 * Boards of game size, where a line fits in half a word, take a shorter way: see packed_small.h.
 * Boards that outgrow the cache avoid waiting for memory: see packed_large.h and packed_stages.h.
 */
#include "fast/packed_avx2.h"
#include "fast/packed_small.h"
#include "fast/packed_stages.h"

enum { LLK_PACKED_AHEAD = 8 }; /* how many pairs ahead a batch prefetches */

static size_t llk_packed_bytes(const llk_grid *grid, const void *state) {
    (void)state;
    if (llk_packed_is_small(grid)) return llk_packed_small_bytes(grid);
    const size_t words =
        llk_packed_words(grid->rows, grid->cols) + llk_packed_words(grid->cols, grid->rows);
    return sizeof(llk_packed_index) + (words + LLK_PACKED_NEAR) * sizeof(uint64_t) +
           (llk_packed_is_large(grid) ? llk_packed_large_bytes(words) : 0);
}

static void *llk_packed_build(const llk_grid *grid) {
    if (llk_packed_is_small(grid)) return llk_packed_small_build(grid);
    llk_packed_index *index =
        (llk_packed_index *)llk_grid_allocate(grid, 1, llk_packed_bytes(grid, NULL));
    if (!index) return NULL;
    index->grid = grid;
    index->rows.words = (uint64_t *)(index + 1);
    index->rows.lines = grid->rows;
    index->cols.words = index->rows.words + llk_packed_words(grid->rows, grid->cols);
    index->cols.lines = grid->cols;
    for (int top = -2; top < grid->rows + 2; top += 64) llk_packed_fill_band(index, grid, top);
    if (llk_packed_is_large(grid)) llk_packed_survey(index, grid);
    return index;
}

/* Out of line, so that a small board's update saves no registers. */
LLK_OUTLINE void llk_packed_update_strips(const llk_grid *grid, void *state, llk_pos at,
                                          int32_t before) {
    llk_packed_index *index = (llk_packed_index *)state;
    if ((before == LLK_EMPTY) == (*llk_grid_cell(grid, at.row, at.col) == LLK_EMPTY)) return;
    if (index->notes) {
        llk_packed_note(index, at);
        return;
    }
    llk_packed_flip(&index->rows, at.row, at.col);
    llk_packed_flip(&index->cols, at.col, at.row);
}

LLK_HOT void llk_packed_update(const llk_grid *grid, void *state, llk_pos at, int32_t before) {
    if (LLK_UNLIKELY(!llk_packed_is_small(grid)))
        llk_packed_update_strips(grid, state, at, before);
    else
        llk_packed_small_update(grid, (llk_packed_small *)state, llk_pos_pack(at), before);
}

/* The last bit of the span through `bit`. The outer frame always ends the scan. */
LLK_INLINE int llk_packed_span_end(const llk_packed_plane *plane, int line, int bit) {
    const uint64_t *word = llk_packed_word(plane, line, bit);
    uint64_t ahead = *word & llk_bits_above(bit & 63);
    for (bit &= ~63; !ahead; bit += 64) ahead = *(word += plane->lines);
    return bit + llk_lowest_bit(ahead) - 1;
}

LLK_INLINE int llk_packed_span_start(const llk_packed_plane *plane, int line, int bit) {
    const uint64_t *word = llk_packed_word(plane, line, bit);
    uint64_t behind = *word & llk_bits_below(bit & 63);
    for (bit &= ~63; !behind; bit -= 64) behind = *(word -= plane->lines);
    return bit + llk_highest_bit(behind) + 1;
}

/* Is one of the `wanted` bits clear in all `count` words? */
LLK_INLINE bool llk_packed_clear_portable(const uint64_t *words, int count, uint64_t wanted) {
    for (; count >= 4 && wanted; count -= 4, words += 4)
        wanted &= ~(words[0] | words[1] | words[2] | words[3]);
    for (; count > 0 && wanted; count--) wanted &= ~*words++;
    return wanted != 0;
}

/* The bits of the strip that holds `low` which stand for this one position. */
LLK_INLINE uint64_t llk_packed_only(int low, int bit) {
    return (uint64_t)(low >> 6 == bit >> 6) << (bit & 63);
}

LLK_INLINE llk_packed_area llk_packed_overlap(const llk_packed_plane *plane, int line_a, int bit_a,
                                              int line_b, int bit_b) {
    const llk_packed_area area = {llk_min(line_a, line_b) + 1,
                                  llk_max(line_a, line_b) - llk_min(line_a, line_b) - 1,
                                  llk_max(llk_packed_span_start(plane, line_a, bit_a),
                                          llk_packed_span_start(plane, line_b, bit_b)),
                                  llk_min(llk_packed_span_end(plane, line_a, bit_a),
                                          llk_packed_span_end(plane, line_b, bit_b))};
    return area;
}

/* Is one of the area's crossings clear? With fewer than two turns it must start at a tile. */
LLK_INLINE bool llk_packed_search(const llk_packed_plane *plane, llk_packed_area area, int bit_a,
                                  int bit_b, int max_turns, llk_packed_test any_clear) {
    for (int low = area.low, high = area.high; low <= high; low = (low | 63) + 1) {
        uint64_t wanted =
            ~llk_bits_below(low & 63) & ~llk_bits_above(llk_min(high - (low & ~63), 63));
        if (max_turns < 2) wanted &= llk_packed_only(low, bit_a) | llk_packed_only(low, bit_b);
        if (any_clear(llk_packed_word(plane, area.line, low), area.count, wanted)) return true;
    }
    return false;
}

LLK_INLINE bool llk_packed_cross(const llk_packed_plane *plane, int line_a, int bit_a, int line_b,
                                 int bit_b, int max_turns, llk_packed_test any_clear) {
    if (max_turns == 0 && bit_a != bit_b) return false;
    return llk_packed_search(plane, llk_packed_overlap(plane, line_a, bit_a, line_b, bit_b), bit_a,
                             bit_b, max_turns, any_clear);
}

LLK_INLINE bool llk_packed_query(const llk_grid *grid, const llk_packed_index *index, llk_pos a,
                                 llk_pos b, llk_packed_test any_clear) {
    const int turns = grid->max_turns;
    return llk_packed_cross(&index->rows, a.row, a.col + 2, b.row, b.col + 2, turns, any_clear) ||
           llk_packed_cross(&index->cols, a.col, a.row + 2, b.col, b.row + 2, turns, any_clear);
}

#if LLK_HAS_AVX2
LLK_AVX2 static inline bool llk_packed_clear_avx2(const uint64_t *words, int count,
                                                  uint64_t wanted) {
    for (; count >= 8 && wanted; count -= 8, words += 8) wanted &= ~llk_packed_eight_avx2(words);
    return llk_packed_clear_portable(words, count, wanted);
}

LLK_AVX2 LLK_OUTLINE bool llk_packed_linked_avx2(const llk_grid *grid, const void *state, llk_pos a,
                                                 llk_pos b) {
    return llk_packed_query(grid, (const llk_packed_index *)state, a, b, llk_packed_clear_avx2);
}

/* Two turns, on a board that is neither small nor large. */
LLK_AVX2 LLK_HOT bool llk_packed_middle_avx2(void *state, llk_pos a, llk_pos b) {
    const llk_packed_index *index = (const llk_packed_index *)state;
    if (LLK_UNLIKELY(!llk_grid_matches(index->grid, a, b))) return false;
    if (llk_packed_is_near(a, b)) {
        const unsigned seen =
            llk_packed_glance_avx2(&index->rows, a.row, a.col + 2, b.row, b.col + 2) |
            llk_packed_glance_avx2(&index->cols, a.col, a.row + 2, b.col, b.row + 2);
        if (!LLK_UNLIKELY(seen == LLK_PACKED_UNSURE)) return seen & 1;
    }
    return llk_packed_linked_avx2(index->grid, index, a, b);
}
#endif

static bool llk_packed_strips(const llk_grid *grid, const void *state, llk_pos a, llk_pos b) {
#if LLK_HAS_AVX2
    if (grid->isa == LLK_ISA_AVX2) return llk_packed_linked_avx2(grid, state, a, b);
#endif
    return llk_packed_query(grid, (const llk_packed_index *)state, a, b, llk_packed_clear_portable);
}

static llk_query llk_packed_fuse(const llk_grid *grid, void *state) {
    (void)state;
    if (llk_packed_is_large(grid)) return llk_packed_large_query;
#if LLK_HAS_AVX2
    if (grid->isa == LLK_ISA_AVX2 && grid->max_turns == 2)
        return llk_packed_is_small(grid) ? llk_packed_small_choose_avx2(grid)
                                         : llk_packed_middle_avx2;
#endif
    return llk_packed_is_small(grid) ? llk_packed_small_linked : NULL;
}

static bool llk_packed_linked(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    if (llk_packed_is_small(grid) || llk_packed_is_large(grid))
        return llk_packed_fuse(grid, state)(state, a, b);
    return llk_packed_strips(grid, state, a, b);
}

static size_t llk_packed_batch(const llk_grid *grid, void *state, const llk_pair *pairs,
                               size_t count, bool *out) {
    if (llk_packed_is_large(grid))
        return llk_packed_large_batch((llk_packed_index *)state, pairs, count, out);
    const bool outgrows_cache = grid->rows * grid->cols > 256 * 256;
    const llk_query fused = llk_packed_fuse(grid, state);
    size_t links = 0;
    if (llk_packed_is_small(grid)) {
        for (size_t i = 0; i < count; i++) links += out[i] = fused(state, pairs[i].a, pairs[i].b);
        return links;
    }
    for (size_t i = 0; i < count; i++) {
        if (outgrows_cache && i + LLK_PACKED_AHEAD < count) {
            const llk_pair later = pairs[i + LLK_PACKED_AHEAD];
            if (llk_grid_contains(grid, later.a) && llk_grid_contains(grid, later.b)) {
                llk_packed_fetch_tile((const llk_packed_index *)state, later.a, 0);
                llk_packed_fetch_tile((const llk_packed_index *)state, later.b, 0);
            }
        }
        out[i] = fused ? fused(state, pairs[i].a, pairs[i].b)
                       : llk_grid_matches(grid, pairs[i].a, pairs[i].b) &&
                             llk_packed_strips(grid, state, pairs[i].a, pairs[i].b);
        links += out[i];
    }
    return links;
}

const llk_core llk_core_packed = {
    .name = "packed",
    .summary = "The bit masks of bitset, tuned for each size of board",
    .max_turns = 2,
    .linked = llk_packed_linked,
    .build = llk_packed_build,
    .update = llk_packed_update,
    .free = llk_grid_release,
    .bytes = llk_packed_bytes,
    .batch = llk_packed_batch,
    .fuse = llk_packed_fuse,
};
