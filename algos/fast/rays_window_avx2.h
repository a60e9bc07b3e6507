/* A short cut of the rays core, for large and crowded boards. There the records do not fit in the
 * cache, and nearly every link lies within a window of 16x16 cells. So the board is kept again in
 * 1.5 bytes a cell: kinds as bytes, and obstacles as bits, laid out so that a window is one vector.
 */
#ifndef LLK_RAYS_WINDOW_AVX2_H
#define LLK_RAYS_WINDOW_AVX2_H

#include "llk_core.h"
#include "machine.h"
#include "position.h"

/* Positions here count from 8 cells outside the board, so that every window has its words. */
enum { LLK_RAYS_MARGIN = 8, LLK_RAYS_OTHER_KIND = 255 /* a wall, or a kind past a byte */ };

/* Axis 0: open[0][strip * pitch[0] + row] has the empty cells among 16 columns of a row, and a new
   strip starts every 8 columns. Axis 1 is the transpose. */
typedef struct {
    uint8_t *kinds; /* in blocks of 8x8 cells, a cache line each. NULL if there are no windows */
    uint16_t *open[2];
    size_t pitch[2]; /* multiples of 8 */
} llk_rays_windows;

/* On smaller boards the records fit in the cache, and on larger ones the windows do not. */
LLK_INLINE bool llk_rays_windows_pay(const llk_grid *grid) {
    const int cells = grid->rows * grid->cols;
    return grid->isa == LLK_ISA_AVX2 && grid->max_turns == 2 && cells > 1 << 18 && cells <= 1 << 22;
}

LLK_INLINE size_t llk_rays_windows_pitch(int length) {
    return ((size_t)length + 3 * LLK_RAYS_MARGIN + 7) / 8 * 8;
}

LLK_INLINE size_t llk_rays_windows_bytes(const llk_grid *grid) {
    return llk_rays_windows_pitch(grid->rows) * llk_rays_windows_pitch(grid->cols) / 2 * 3;
}

LLK_INLINE uint8_t *llk_rays_windows_kind(const llk_rays_windows *windows, llk_pos at) {
    const size_t row = (uint32_t)at.row, col = (uint32_t)at.col;
    return windows->kinds + (row & ~(size_t)7) * windows->pitch[1] + (col & ~(size_t)7) * 8 +
           (row & 7) * 8 + (col & 7);
}

/* A cell has a bit in two strips. */
LLK_INLINE void llk_rays_windows_flip(const llk_rays_windows *windows, int row, int col) {
    for (int axis = 0; axis < 2; axis++) {
        const int line = (axis ? col : row) + LLK_RAYS_MARGIN;
        const int place = (axis ? row : col) + LLK_RAYS_MARGIN;
        uint16_t *word = windows->open[axis] + (size_t)(place / 8) * windows->pitch[axis] + line;
        *word ^= (uint16_t)(1 << place % 8);
        if (place >= 8) *(word - windows->pitch[axis]) ^= (uint16_t)(256 << place % 8);
    }
}

LLK_INLINE void llk_rays_windows_update(const llk_rays_windows *windows, llk_pos at, int32_t cell,
                                        int32_t before) {
    *llk_rays_windows_kind(windows, at) =
        (uint8_t)((uint32_t)cell < LLK_RAYS_OTHER_KIND ? cell : (int32_t)LLK_RAYS_OTHER_KIND);
    if ((cell == LLK_EMPTY) != (before == LLK_EMPTY))
        llk_rays_windows_flip(windows, at.row, at.col);
}

#if LLK_HAS_AVX2
#include <immintrin.h>

/* Adds eight lines of eight bits, a byte each, to the two strips that hold them. */
LLK_AVX2 LLK_INLINE void llk_rays_windows_add(const llk_rays_windows *windows, int axis, int line,
                                              int place, uint64_t bytes) {
    uint16_t *earlier =
        windows->open[axis] + (size_t)(place / 8) * windows->pitch[axis] + line + LLK_RAYS_MARGIN;
    __m128i *first = (__m128i *)(void *)earlier;
    __m128i *second = (__m128i *)(void *)(earlier + windows->pitch[axis]);
    const __m128i words = _mm_cvtepu8_epi16(_mm_cvtsi64_si128((long long)bytes));
    *first = _mm_or_si128(*first, _mm_slli_epi16(words, 8));
    *second = _mm_or_si128(*second, words);
}

/* Enters the whole block of 8x8 cells that starts at this one. */
LLK_AVX2 LLK_INLINE void llk_rays_windows_block(const llk_rays_windows *windows,
                                                const llk_grid *grid, int row, int col) {
    uint64_t by_rows = 0, by_cols = 0;
    uint8_t *kinds = llk_rays_windows_kind(windows, llk_pos_at(row, col));
    for (ptrdiff_t i = 0; i < 8; i++) {
        const int32_t *cells = llk_grid_cell(grid, row, col) + i * grid->stride;
        const __m256i capped =
            _mm256_min_epu32(_mm256_loadu_si256((const __m256i *)(const void *)cells),
                             _mm256_set1_epi32(LLK_RAYS_OTHER_KIND));
        const __m128i words =
            _mm_packus_epi32(_mm256_castsi256_si128(capped), _mm256_extracti128_si256(capped, 1));
        const __m128i bytes = _mm_packus_epi16(words, words);
        const __m128i empty = _mm_cmpeq_epi8(bytes, _mm_setzero_si128());
        _mm_storel_epi64((__m128i *)(void *)(kinds + 8 * i), bytes);
        by_rows |= (uint64_t)(uint8_t)_mm_movemask_epi8(empty) << 8 * i;
        by_cols |= (uint64_t)_mm_cvtsi128_si64(empty) & UINT64_C(0x0101010101010101) << i;
    }
    llk_rays_windows_add(windows, 0, row, col, by_rows);
    llk_rays_windows_add(windows, 1, col, row, by_cols);
}

/* False when out of memory. */
LLK_AVX2 static bool llk_rays_windows_build(llk_rays_windows *windows, const llk_grid *grid) {
    windows->kinds = (uint8_t *)llk_grid_allocate(grid, 1, llk_rays_windows_bytes(grid));
    if (!windows->kinds) return false;
    windows->pitch[0] = llk_rays_windows_pitch(grid->rows);
    windows->pitch[1] = llk_rays_windows_pitch(grid->cols);
    const size_t area = windows->pitch[0] * windows->pitch[1];
    windows->open[0] = (uint16_t *)(void *)(windows->kinds + area);
    windows->open[1] = windows->open[0] + area / 8;

    const int whole_rows = grid->rows / 8 * 8, whole_cols = grid->cols / 8 * 8;
    for (int row = 0; row < whole_rows; row += 8)
        for (int col = 0; col < whole_cols; col += 8)
            llk_rays_windows_block(windows, grid, row, col);
    for (int row = -1; row <= grid->rows; row++) { /* the ring, and what the blocks leave over */
        for (int col = -1; col <= grid->cols; col++) {
            if (col == 0 && row >= 0 && row < whole_rows) col = whole_cols;
            const int32_t cell = *llk_grid_cell(grid, row, col);
            if (llk_grid_contains(grid, llk_pos_at(row, col)))
                llk_rays_windows_update(windows, llk_pos_at(row, col), cell, LLK_WALL);
            else if (cell == LLK_EMPTY)
                llk_rays_windows_flip(windows, row, col);
        }
    }
    return true;
}

/* The window around a pair's midpoint, and the two tiles within it, each as llk_pos_pack has it. */
typedef struct {
    uint64_t corner, a, b;
} llk_rays_view;

/* False if the tiles, which must be on the board, do not fit in one window. */
LLK_INLINE bool llk_rays_windows_frame(llk_pos a, llk_pos b, llk_rays_view *view) {
    const uint64_t both = (uint64_t)1 << 32 | 1, margin = LLK_RAYS_MARGIN * both;
    view->corner = (llk_pos_pack(a) + llk_pos_pack(b) + margin) >> 1 & 0x7ff8 * both;
    view->a = llk_pos_pack(a) + margin - view->corner;
    view->b = llk_pos_pack(b) + margin - view->corner;
    return !((view->a | view->b) & ~(15 * both));
}

/* The lines of a window that are open in all the `places`. */
LLK_AVX2 LLK_INLINE __m256i llk_rays_windows_clear(const uint16_t *lines, uint32_t places) {
    const __m256i closed = _mm256_andnot_si256(
        _mm256_loadu_si256((const __m256i *)(const void *)lines), _mm256_set1_epi16((short)places));
    return _mm256_cmpeq_epi16(closed, _mm256_setzero_si256());
}

/* Sets `*linked`, or returns false if an overlap runs out of the window. Each mask below has
   columns in its lower half and rows in its upper. */
LLK_AVX2 LLK_INLINE bool llk_rays_windows_answer(const llk_rays_windows *windows,
                                                 llk_rays_view view, bool *linked) {
    const size_t top = (uint32_t)view.corner, left = (size_t)(view.corner >> 32);
    const uint16_t *rows = windows->open[0] + left / 8 * windows->pitch[0] + top;
    const uint16_t *cols = windows->open[1] + top / 8 * windows->pitch[1] + left;
    const uint32_t row_a = (uint32_t)view.a, col_a = (uint32_t)(view.a >> 32);
    const uint32_t row_b = (uint32_t)view.b, col_b = (uint32_t)(view.b >> 32), ones = 0x10001;
    const uint32_t at_a = 1u << col_a | 0x10000u << row_a, at_b = 1u << col_b | 0x10000u << row_b;
    const uint32_t between = ((at_a - ones) ^ (at_b - ones)) & ~(at_a | at_b);
    const uint32_t clear = (uint32_t)_mm256_movemask_epi8(
        _mm256_permute4x64_epi64(_mm256_packs_epi16(llk_rays_windows_clear(cols, between >> 16),
                                                    llk_rays_windows_clear(rows, between)),
                                 0xd8));
    const uint32_t by_a = ~(rows[row_a] | (uint32_t)cols[col_a] << 16 | at_a);
    const uint32_t by_b = ~(rows[row_b] | (uint32_t)cols[col_b] << 16 | at_b);
    /* The obstacles before either tile on its line, and after. The overlap lies between the last
       of the first kind and the first of the second. */
    const uint32_t before = (by_a & (at_a - ones)) | (by_b & (at_b - ones));
    const uint32_t after = (by_a & ~(at_a - ones)) | (by_b & ~(at_b - ones));
    if (LLK_UNLIKELY(!(uint16_t)before || !(uint16_t)after || before < 0x10000 || after < 0x10000))
        return false;
    const uint32_t crossings = (after - ones) & ~(after | before) & clear;
    *linked = ((uint16_t)crossings > (uint16_t)before) | (crossings > before);
    return true;
}
#endif

#endif
