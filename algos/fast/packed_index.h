/* The index of the packed core on boards past game size: its layout, and building it. */
#ifndef LLK_PACKED_INDEX_H
#define LLK_PACKED_INDEX_H

#include "empty_avx2.h"
#include "reach.h"

/* The rows, or the columns. Position p of a line is bit p + 2, so that the frames have bits. */
typedef struct {
    uint64_t *words; /* words[strip * lines + line]; a set bit is an obstacle */
    ptrdiff_t lines;
    size_t strips, first_mark; /* for packed_large.h */
} llk_packed_plane;

/* The bits `low` to `high` of `count` lines, from `line` on: the crossings that two tiles share. */
typedef struct {
    int line, count, low, high;
} llk_packed_area;

enum { LLK_PACKED_NOTES = 64 };
enum { LLK_PACKED_NEAR = 8 }; /* lines that packed_avx2.h reads at once, also past the last */

typedef struct {
    llk_packed_plane rows, cols;
    /* The rest serves packed_large.h. */
    const llk_grid *grid;
    bool staged; /* spans often leave their words, and queries go in stages */
    llk_reach reach;
    int most_clear; /* no line has more clear words in a row */
    size_t note_count;
    llk_pos *notes; /* the cells whose bits are yet to be flipped; NULL unless large */
    uint8_t *marks;
} llk_packed_index;

/* WebAssembly cannot ask for memory ahead, and its module must stay small. */
static inline bool llk_packed_is_large(const llk_grid *grid) {
#ifdef __wasm__
    (void)grid;
    return false;
#else
    return grid->rows * grid->cols > 1 << 22;
#endif
}

static inline size_t llk_packed_words(int lines, int length) {
    return (size_t)lines * (size_t)((length + 4 + 63) / 64);
}

LLK_INLINE uint64_t *llk_packed_word(const llk_packed_plane *plane, int line, int bit) {
    return plane->words + (bit >> 6) * plane->lines + line;
}

/* Returns the word that has changed. */
LLK_INLINE const uint64_t *llk_packed_flip(const llk_packed_plane *plane, int line, int at) {
    uint64_t *word = llk_packed_word(plane, line, at + 2);
    *word ^= llk_bit((at + 2) & 63);
    return word;
}

#if LLK_HAS_AVX2
/* The obstacles among `count` cells, which is 16 to 64. The last 16 may overlap those before. */
LLK_AVX2 static inline uint64_t llk_packed_read_avx2(const int32_t *cells, int count) {
    uint64_t word = 0;
    LLK_UNROLL for (int next = 0; next < 64; next += 16) {
        const int first = llk_min(next, count - 16);
        word |= (uint64_t)(uint16_t)~_mm_movemask_epi8(llk_empty_16_avx2(cells + first)) << first;
    }
    return word;
}
#endif

/* One word of a row, frames included, read from the cells. */
static inline uint64_t llk_packed_read(const llk_grid *grid, int row, int strip) {
    const int32_t *cells = llk_grid_cell(grid, row, 64 * strip - 2);
    const int count = llk_min(64, grid->cols + 4 - 64 * strip);
#if LLK_HAS_AVX2
    if (grid->isa == LLK_ISA_AVX2 && count >= 16) return llk_packed_read_avx2(cells, count);
#endif
    uint64_t word = 0;
    int bit = 0;
    for (; bit + 16 <= count; bit += 16) {
        uint8_t filled[16]; /* with a constant count, compilers use vectors */
        for (int n = 0; n < 16; n++) filled[n] = cells[bit + n] != LLK_EMPTY;
        word |= llk_gather_bytes(llk_load_bytes(filled)) << bit |
                llk_gather_bytes(llk_load_bytes(filled + 8)) << (bit + 8);
    }
    for (; bit < count; bit++) word |= (uint64_t)(cells[bit] != LLK_EMPTY) << bit;
    return word;
}

/* Mirrors a square of 64x64 bits in its diagonal, by swapping ever smaller squares. */
static inline void llk_packed_transpose(uint64_t *words) {
    uint64_t mask = UINT32_MAX;
    for (int size = 32; size > 0; size /= 2, mask ^= mask << size) {
        for (int i = 0; i < 64; i = (i + size + 1) & ~size) {
            const uint64_t swap = (words[i] >> size ^ words[i + size]) & mask;
            words[i] ^= swap << size;
            words[i + size] ^= swap;
        }
    }
}

/* Sets the 64 rows from `top` on in both planes. The rows of the frames are in one plane only. */
static inline void llk_packed_fill_band(const llk_packed_index *index, const llk_grid *grid,
                                        int top) {
    const int strips = (int)llk_packed_words(1, grid->cols),
              end = llk_min(top + 64, grid->rows + 2);
    for (int row = llk_max(top, 0); row < llk_min(end, grid->rows); row++)
        for (int strip = 0; strip < strips; strip++)
            *llk_packed_word(&index->rows, row, 64 * strip) = llk_packed_read(grid, row, strip);
    for (int strip = 0, left = -2; strip < strips; strip++, left += 64) {
        uint64_t square[64] = {0};
        for (int row = top; row < end; row++)
            square[row - top] = row >= 0 && row < grid->rows
                                    ? *llk_packed_word(&index->rows, row, 64 * strip)
                                    : llk_packed_read(grid, row, strip);
        llk_packed_transpose(square);
        for (int col = llk_max(left, 0); col < llk_min(left + 64, grid->cols); col++)
            *llk_packed_word(&index->cols, col, top + 2) = square[col - left];
    }
}

#endif
