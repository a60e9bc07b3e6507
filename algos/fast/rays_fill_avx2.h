/* Fills the index of the rays core with AVX2, 16 cells a step. Where a side is no multiple of 16,
   the last step overlaps the one before, and writes the same again. */
#ifndef LLK_RAYS_FILL_AVX2_H
#define LLK_RAYS_FILL_AVX2_H

#include "empty_avx2.h"
#include "rays_index.h"

#if LLK_HAS_AVX2
LLK_AVX2 LLK_INLINE __m128i llk_rays_load(const void *from) {
    return _mm_loadu_si128((const __m128i *)from);
}

LLK_AVX2 LLK_INLINE void llk_rays_store(void *to, __m128i bytes) {
    _mm_storeu_si128((__m128i *)to, bytes);
}

LLK_AVX2 LLK_INLINE __m128i llk_rays_plus_one(__m128i lengths) {
    return _mm_adds_epu8(lengths, _mm_set1_epi8(1));
}

/* For each byte, the length of the run of empty ones that ends there. A run that reaches the first
   byte goes on for `carry` more. With `back`, runs are counted from the last byte instead. */
LLK_AVX2 LLK_INLINE __m128i llk_rays_runs(__m128i empty, int carry, bool back) {
    const __m128i places =
        back ? _mm_set_epi8(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16)
             : _mm_setr_epi8(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
    __m128i last = _mm_andnot_si128(empty, places); /* becomes the place of the nearest obstacle */
    last = _mm_max_epu8(last, back ? _mm_srli_si128(last, 1) : _mm_slli_si128(last, 1));
    last = _mm_max_epu8(last, back ? _mm_srli_si128(last, 2) : _mm_slli_si128(last, 2));
    last = _mm_max_epu8(last, back ? _mm_srli_si128(last, 4) : _mm_slli_si128(last, 4));
    last = _mm_max_epu8(last, back ? _mm_srli_si128(last, 8) : _mm_slli_si128(last, 8));
    const __m128i unbroken = _mm_cmpeq_epi8(last, _mm_setzero_si128());
    return _mm_adds_epu8(_mm_sub_epi8(places, last),
                         _mm_and_si128(unbroken, _mm_set1_epi8((char)carry)));
}

/* The rays down from 16 cells, once the row below has its depths. */
LLK_AVX2 LLK_INLINE __m128i llk_rays_down(const llk_rays_index *index, int row, int col) {
    const __m128i lower = row + 1 < index->rows
                              ? llk_rays_load(llk_rays_depth(index, 0, row + 1, col))
                              : _mm_set1_epi8(1);
    return _mm_and_si128(lower, llk_empty_16_avx2(llk_grid_cell(index->grid, row + 1, col)));
}

/* Writes 16 records. */
LLK_AVX2 LLK_INLINE void llk_rays_write(llk_rays_tile *tiles, const __m128i rays[4],
                                        const int32_t *cells) {
    LLK_UNROLL for (int half = 0; half < 2; half++) {
        const __m128i first =
            half ? _mm_unpackhi_epi8(rays[0], rays[1]) : _mm_unpacklo_epi8(rays[0], rays[1]);
        const __m128i second =
            half ? _mm_unpackhi_epi8(rays[2], rays[3]) : _mm_unpacklo_epi8(rays[2], rays[3]);
        const __m128i fours[2] = {_mm_unpacklo_epi16(first, second),
                                  _mm_unpackhi_epi16(first, second)};
        LLK_UNROLL for (int n = 0; n < 2; n++, tiles += 4, cells += 4) {
            llk_rays_store(tiles, _mm_unpacklo_epi32(fours[n], llk_rays_load(cells)));
            llk_rays_store(tiles + 2, _mm_unpackhi_epi32(fours[n], llk_rays_load(cells)));
        }
    }
}

/* Sets the depths of the columns, for the 16 rows from `top` on. `band` has their rays to the
   right, row r in place r % 16. Four perfect shuffles mirror a square. */
LLK_AVX2 LLK_INLINE void llk_rays_transpose_avx2(const llk_rays_index *index, const uint8_t *band,
                                                 int top) {
    for (int next = 0; next < index->cols; next += 16) {
        const int col = llk_min(next, index->cols - 16);
        __m128i square[2][16];
        LLK_UNROLL for (int n = 0; n < 16; n++) {
            square[0][n] =
                llk_rays_plus_one(llk_rays_load(band + ((top + n) & 15) * index->cols + col));
        }
        LLK_UNROLL for (int round = 0; round < 4; round++) {
            const __m128i *from = square[round % 2];
            LLK_UNROLL for (int n = 0; n < 8; n++) {
                square[!(round % 2)][2 * n] = _mm_unpacklo_epi8(from[n], from[n + 8]);
                square[!(round % 2)][2 * n + 1] = _mm_unpackhi_epi8(from[n], from[n + 8]);
            }
        }
        LLK_UNROLL for (int n = 0; n < 16; n++)
            llk_rays_store(llk_rays_depth(index, 1, col + n, top), square[0][n]);
    }
}

/* Writes a row's records, and returns how many of its cells are empty. `scratch` has the band, and
   then the rays up of the last two rows. */
LLK_AVX2 LLK_INLINE size_t llk_rays_row_avx2(const llk_rays_index *index, uint8_t *scratch, int row,
                                             __m128i *longest) {
    const int cols = index->cols;
    const int32_t *cells = llk_grid_cell(index->grid, row, 0), *above = cells - index->grid->stride;
    llk_rays_tile *tiles = llk_rays_tile_at(index, llk_pos_at(row, 0));
    uint8_t *right = scratch + row % 16 * cols, *up = scratch + (16 + row % 2) * cols;
    const uint8_t *higher = scratch + (17 - row % 2) * cols;
    for (int next = cols - 16; next > -16; next -= 16) {
        const int col = llk_max(next, 0), carry = col + 16 < cols ? right[col + 16] : 0;
        llk_rays_store(right + col, llk_rays_runs(llk_empty_16_avx2(cells + col + 1), carry, true));
    }
    size_t empty = 0;
    for (int next = 0; next < cols; next += 16) {
        const int col = llk_min(next, cols - 16),
                  carry = col ? tiles[col - 1].rays[LLK_RAYS_LEFT] : 0;
        const __m128i before = llk_empty_16_avx2(cells + col - 1);
        const __m128i rays[4] = {_mm_and_si128(llk_rays_plus_one(llk_rays_load(higher + col)),
                                               llk_empty_16_avx2(above + col)),
                                 llk_rays_runs(before, carry, false),
                                 llk_rays_down(index, row, col), llk_rays_load(right + col)};
        llk_rays_store(up + col, rays[LLK_RAYS_UP]);
        llk_rays_write(tiles + col, rays, cells + col);
        *longest = _mm_max_epu8(*longest, _mm_max_epu8(rays[LLK_RAYS_DOWN], rays[LLK_RAYS_RIGHT]));
        empty += (size_t)_mm_popcnt_u32((unsigned)_mm_movemask_epi8(before) >> (next - col));
    }
    return empty + (cells[cols - 1] == LLK_EMPTY) - (cells[-1] == LLK_EMPTY);
}

/* As llk_rays_fill. */
LLK_AVX2 static int llk_rays_fill_avx2(llk_rays_index *shared) {
    const llk_grid grid = *shared->grid; /* copies, which no store can alias */
    llk_rays_index index = *shared;
    index.grid = &grid;
    const int rows = index.rows, cols = index.cols;
    uint8_t *scratch = llk_rays_depth(&index, 1, cols, -1) + LLK_RAYS_WINDOW;
    for (int row = rows - 1; row >= 0; row--) {
        for (int next = 0; next < cols; next += 16) {
            const int col = llk_min(next, cols - 16);
            llk_rays_store(llk_rays_depth(&index, 0, row, col),
                           llk_rays_plus_one(llk_rays_down(&index, row, col)));
        }
    }
    __m128i longest = _mm_setzero_si128();
    for (int row = 0; row < rows; row++) {
        shared->obstacles -= llk_rays_row_avx2(&index, scratch, row, &longest);
        if (row % 16 == 15 || row == rows - 1) llk_rays_transpose_avx2(&index, scratch, row - 15);
    }
    uint8_t each[16];
    llk_rays_store(each, longest);
    int most = 0;
    for (int n = 0; n < 16; n++) most = llk_max(most, each[n]);
    return most;
}
#endif

#endif
