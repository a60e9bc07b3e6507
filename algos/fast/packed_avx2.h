/* `packed` with AVX2: eight lines a step on large boards, and all lines at once on small ones. */
#ifndef LLK_PACKED_AVX2_H
#define LLK_PACKED_AVX2_H

#include "packed_index.h"
#include "packed_small.h"

#if LLK_HAS_AVX2
#include <immintrin.h>

/* The OR of four words. */
LLK_AVX2 LLK_INLINE uint64_t llk_packed_join_avx2(__m256i four) {
    const __m128i two =
        _mm_or_si128(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1));
    return (uint64_t)_mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two)));
}

LLK_AVX2 LLK_INLINE uint64_t llk_packed_eight_avx2(const uint64_t *words) {
    return llk_packed_join_avx2(_mm256_or_si256(_mm256_loadu_si256((const __m256i *)words),
                                                _mm256_loadu_si256((const __m256i *)(words + 4))));
}

/* ---- Near pairs, with no branch ---- */

enum { LLK_PACKED_UNSURE = 2 };

LLK_INLINE bool llk_packed_is_near(llk_pos a, llk_pos b) {
    const unsigned most = LLK_PACKED_NEAR + 1;
    return ((unsigned)(a.row - b.row) + most <= 2 * most) &
           ((unsigned)(a.col - b.col) + most <= 2 * most);
}

/* The OR of the first `count` of eight words. */
LLK_AVX2 LLK_INLINE uint64_t llk_packed_some_avx2(const uint64_t *words, int count) {
    const __m256i wanted = _mm256_set1_epi32(count);
    const __m256i low = _mm256_cmpgt_epi32(wanted, _mm256_setr_epi32(0, 0, 1, 1, 2, 2, 3, 3));
    const __m256i high = _mm256_cmpgt_epi32(wanted, _mm256_setr_epi32(4, 4, 5, 5, 6, 6, 7, 7));
    return llk_packed_join_avx2(
        _mm256_or_si256(_mm256_and_si256(low, _mm256_loadu_si256((const __m256i *)words)),
                        _mm256_and_si256(high, _mm256_loadu_si256((const __m256i *)(words + 4)))));
}

/* The formula of packed_small.h on one word of each line, for one axis. Returns 1 if a crossing is
   clear, and adds LLK_PACKED_UNSURE if the overlap may leave the word. */
LLK_AVX2 LLK_INLINE unsigned llk_packed_glance_avx2(const llk_packed_plane *plane, int line_a,
                                                    int bit_a, int line_b, int bit_b) {
    const uint64_t *words = llk_packed_word(plane, 0, bit_a), one = words[line_a],
                   other = words[line_b];
    const uint64_t before =
        (one & llk_bits_below(bit_a & 63)) | (other & llk_bits_below(bit_b & 63));
    const uint64_t after =
        (one & llk_bits_above(bit_a & 63)) | (other & llk_bits_above(bit_b & 63));
    const int first = llk_min(line_a, line_b) + 1;
    const uint64_t met = llk_packed_some_avx2(words + first, llk_max(line_a, line_b) - first);
    const unsigned together = (unsigned)(bit_a ^ bit_b) < 64;
    return (together & (((after - 1) & ~(after | before | met)) > before)) |
           (unsigned)(!together | !before | !after) * LLK_PACKED_UNSURE;
}

/* ---- Small boards ---- */

/* [32 * i + j] has the bits strictly between i and j. */
#define LLK_PACKED_GAP(i, j) ((((1u << (i)) - 1) ^ ((1u << (j)) - 1)) & ~(1u << (i) | 1u << (j)))
#define LLK_PACKED_GAPS_4(i, j)                                                                    \
    LLK_PACKED_GAP(i, j), LLK_PACKED_GAP(i, (j) + 1), LLK_PACKED_GAP(i, (j) + 2),                  \
        LLK_PACKED_GAP(i, (j) + 3)
#define LLK_PACKED_GAPS_16(i, j)                                                                   \
    LLK_PACKED_GAPS_4(i, j), LLK_PACKED_GAPS_4(i, (j) + 4), LLK_PACKED_GAPS_4(i, (j) + 8),         \
        LLK_PACKED_GAPS_4(i, (j) + 12)
#define LLK_PACKED_GAPS_64(i)                                                                      \
    LLK_PACKED_GAPS_16(i, 0), LLK_PACKED_GAPS_16(i, 16), LLK_PACKED_GAPS_16((i) + 1, 0),           \
        LLK_PACKED_GAPS_16((i) + 1, 16)
#define LLK_PACKED_GAPS_256(i)                                                                     \
    LLK_PACKED_GAPS_64(i), LLK_PACKED_GAPS_64((i) + 2), LLK_PACKED_GAPS_64((i) + 4),               \
        LLK_PACKED_GAPS_64((i) + 6)
static const uint32_t llk_packed_gaps[32 * 32] = {LLK_PACKED_GAPS_256(0), LLK_PACKED_GAPS_256(8),
                                                  LLK_PACKED_GAPS_256(16), LLK_PACKED_GAPS_256(24)};

/* The places that are empty on all the lines in `gap`. A byte of a plane is one place on eight
   lines, so one compare tests 32 crossings. */
LLK_AVX2 LLK_INLINE uint64_t llk_packed_small_clear_avx2(const uint8_t (*planes)[32], int count,
                                                         const uint32_t *gap) {
    __m256i met = _mm256_setzero_si256();
    __asm__("" : "+r"(gap)); /* or the compiler works out the address again for each byte */
    LLK_UNROLL for (int n = 0; n < count; n++) {
        __m256i lines; /* by hand, or the compiler loads the word and takes it apart */
        __asm__("vpbroadcastb {%1, %0|%0, %1}" : "=x"(lines) : "m"(((const uint8_t *)gap)[n]));
        met = _mm256_or_si256(
            met,
            _mm256_and_si256(lines, _mm256_load_si256((const __m256i *)(const void *)planes[n])));
    }
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(met, _mm256_setzero_si256()));
}

/* llk_packed_small_sides, both in one vector. */
LLK_AVX2 LLK_INLINE __m128i llk_packed_small_sides_avx2(const llk_packed_small *index,
                                                        uint64_t at) {
    const uint64_t offsets = at * sizeof(llk_packed_line); /* of both lines in one step */
    const char *row = (const char *)index->lines[0] + (uint32_t)offsets,
               *col = (const char *)index->lines[1] + (offsets >> 32);
    return _mm_and_si128(_mm_load_si128((const __m128i *)(const void *)row),
                         _mm_load_si128((const __m128i *)(const void *)col));
}

LLK_AVX2 LLK_INLINE bool llk_packed_small_query_avx2(const llk_packed_small *index, int row_planes,
                                                     int col_planes, uint64_t a, uint64_t b) {
    if (LLK_UNLIKELY((a | b) & index->outside)) return false;
    __asm__ volatile(""); /* two branches are cheaper than joining the tests */
    if (LLK_UNLIKELY(a == b)) return false;
    const uint64_t gaps = a * 32 + b;
    uint64_t clear =
        llk_packed_small_clear_avx2(index->planes[0], row_planes,
                                    llk_packed_gaps + (uint32_t)gaps) |
        llk_packed_small_clear_avx2(index->planes[1], col_planes, llk_packed_gaps + (gaps >> 32))
            << 32;
    const __m128i sides =
        _mm_or_si128(llk_packed_small_sides_avx2(index, a), llk_packed_small_sides_avx2(index, b));
    const bool alike = llk_packed_small_kind_at(index, a) == llk_packed_small_kind_at(index, b);
    const uint64_t before = (uint64_t)_mm_cvtsi128_si64(sides),
                   after = (uint64_t)_mm_extract_epi64(sides, 1);
    return llk_packed_small_passes(llk_packed_small_reach(before, after) & clear, before) & alike;
}

/* One copy for each count of planes, by rows and by columns. */
#define LLK_PACKED_QUERY(rows, cols)                                                               \
    LLK_AVX2 LLK_HOT bool llk_packed_small_##rows##_##cols(void *state, llk_pos a, llk_pos b) {    \
        return llk_packed_small_query_avx2((const llk_packed_small *)state, rows, cols,            \
                                           llk_pos_pack(a), llk_pos_pack(b));                      \
    }
#define LLK_PACKED_NAME(rows, cols) llk_packed_small_##rows##_##cols,
#define LLK_PACKED_EACH_WIDTH(X, rows) X(rows, 1) X(rows, 2) X(rows, 3) X(rows, 4)
#define LLK_PACKED_EACH_SIZE(X)                                                                    \
    LLK_PACKED_EACH_WIDTH(X, 1)                                                                    \
    LLK_PACKED_EACH_WIDTH(X, 2) LLK_PACKED_EACH_WIDTH(X, 3) LLK_PACKED_EACH_WIDTH(X, 4)

LLK_PACKED_EACH_SIZE(LLK_PACKED_QUERY)

/* The last line is never between two others, so it needs no plane. */
static inline llk_query llk_packed_small_choose_avx2(const llk_grid *grid) {
    static const llk_query llk_queries[] = {LLK_PACKED_EACH_SIZE(LLK_PACKED_NAME)};
    return llk_queries[llk_max(grid->rows - 2, 0) / 8 * 4 + llk_max(grid->cols - 2, 0) / 8];
}
#endif

#endif
