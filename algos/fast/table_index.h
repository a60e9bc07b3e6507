/* The layout of the `table` core, and its query. table.c explains the idea. `auto` reads these
   tables too, for its shortcuts. */
#ifndef LLK_TABLE_INDEX_H
#define LLK_TABLE_INDEX_H

#include "llk_core.h"
#include "machine.h"
#include "position.h"

enum { LLK_TABLE_NARROW_SIDE = 30, LLK_TABLE_WIDE_SIDE = 62, LLK_TABLE_LONG_KIND = 255 };

/* Axis 0 is rows and axis 1 is columns. Position p of a line is bit p + 1 of its mask.
   The tables follow this header: `between` for each axis, the spans, then the kinds. Each is a
   square of side 32, or 64 if `wide`, which is a constant in each copy of the functions below. */
typedef struct {
    uint64_t open[2][64]; /* the empty cells of each line */
    /* For auto/batch_avx512.h, which fills it; updates then keep it true. On narrow boards only. */
    uint8_t short_kinds[32 * 32]; /* 0 for no tile; LLK_TABLE_LONG_KIND for that kind and up */
} llk_table_index;

LLK_INLINE bool llk_table_is_wide(const llk_grid *grid) {
    return llk_max(grid->rows, grid->cols) > LLK_TABLE_NARROW_SIDE;
}

LLK_INLINE size_t llk_table_side(bool wide) { return wide ? 64 : 32; }
LLK_INLINE size_t llk_table_area(bool wide) { return llk_table_side(wide) * llk_table_side(wide); }

LLK_INLINE size_t llk_table_slot(bool wide, int row, int col) {
    return (size_t)row * llk_table_side(wide) + (size_t)col;
}

/* Where a mask stands in its word: on narrow boards, those of columns take the upper half. */
LLK_INLINE int llk_table_lane(bool wide, int axis) { return wide ? 0 : 32 * axis; }

LLK_INLINE uint64_t *llk_table_between(void *state, bool wide, int axis) {
    return (uint64_t *)((llk_table_index *)state + 1) + (size_t)axis * llk_table_area(wide);
}

LLK_INLINE uint64_t *llk_table_spans(void *state, bool wide, int axis) {
    return llk_table_between(state, wide, 2 + (wide && axis));
}

LLK_INLINE int32_t *llk_table_kinds(void *state, bool wide) {
    return (int32_t *)(llk_table_spans(state, wide, 1) + llk_table_area(wide));
}

/* `rows` and `cols` are the slots of the pair of rows and of the pair of columns. The masks that
   follow them say which crossings count. */
LLK_INLINE bool llk_table_answer(void *state, bool wide, size_t a, size_t b, size_t rows,
                                 size_t cols, uint64_t allowed_cols, uint64_t allowed_rows) {
    const uint64_t *first = llk_table_spans(state, wide, 0),
                   *second = llk_table_spans(state, wide, 1);
    const uint64_t down = llk_table_between(state, wide, 0)[rows] & allowed_cols;
    const uint64_t across = llk_table_between(state, wide, 1)[cols] & allowed_rows;
    const uint64_t crossings = wide
                                   ? (first[a] & first[b] & down) | (second[a] & second[b] & across)
                                   : first[a] & first[b] & (down | across);
    const int32_t *kinds = llk_table_kinds(state, wide);
    return (crossings != 0) & (kinds[a] == kinds[b]);
}

/* With fewer than two turns, the crossing must start at one of the tiles, or at both. */
LLK_INLINE uint64_t llk_table_allowed(int turns, int at_a, int at_b, int lane) {
    if (turns == 2) return UINT64_MAX;
    const uint64_t a = llk_bit(lane + 1) << at_a, b = llk_bit(lane + 1) << at_b;
    return turns == 1 ? a | b : a & b;
}

/* On a 64-bit machine a position arrives in one register. Left there, both its halves are checked
   and scaled at once. Other machines, and WebAssembly, have the halves apart. */
LLK_INLINE bool llk_table_query(void *state, bool wide, int turns, llk_pos a, llk_pos b) {
    const uint64_t side = llk_table_side(wide);
#if SIZE_MAX > UINT32_MAX
    const uint64_t first = llk_pos_pack(a), second = llk_pos_pack(b);
    const uint64_t both_halves = (uint64_t)1 << 32 | 1, to_slot = side << 32 | 1;
    if (LLK_UNLIKELY((first | second) & ~((side - 1) * both_halves))) return false;
    const size_t slot_a = first * to_slot >> 32, slot_b = second * to_slot >> 32;
    const size_t lines = first * side + second, rows = (uint32_t)lines, cols = lines >> 32;
#else
    if (LLK_UNLIKELY((uint32_t)(a.row | a.col | b.row | b.col) >= side)) return false;
    const size_t slot_a = llk_table_slot(wide, a.row, a.col),
                 slot_b = llk_table_slot(wide, b.row, b.col);
    const size_t rows = llk_table_slot(wide, a.row, b.row),
                 cols = llk_table_slot(wide, a.col, b.col);
#endif
    return llk_table_answer(state, wide, slot_a, slot_b, rows, cols,
                            llk_table_allowed(turns, a.col, b.col, 0),
                            llk_table_allowed(turns, a.row, b.row, llk_table_lane(wide, 1)));
}

LLK_INLINE size_t llk_table_each(void *state, bool wide, int turns, const llk_pair *pairs,
                                 size_t count, bool *out) {
    size_t links = 0;
    for (size_t i = 0; i < count; i++) {
        const bool linked = llk_table_query(state, wide, turns, pairs[i].a, pairs[i].b);
        out[i] = linked;
        links += linked;
    }
    return links;
}

#endif
