/* A batch on the index of `table` with AVX-512, up to 30x30 and at two turns: 64 pairs at once, a
 * byte for each.
 *
 * Gathering from the large tables would be slow. But the board's own bits fit in registers, where
 * one permute looks up 64 bytes. So this works out each answer afresh, by the formula in
 * packed_small.h, on strips of eight crossings.
 */
#ifndef LLK_BATCH_AVX512_H
#define LLK_BATCH_AVX512_H

#include "fast/table_index.h"

#if LLK_HAS_AVX2
#include <immintrin.h>

enum { LLK_TABLE_AVX512_LEAST = 24 }; /* fewer pairs do not repay the preparation */

typedef uint8_t llk_bytes __attribute__((vector_size(64)));

#define LLK_BYTES_4(F, n) F(n), F((n) + 1), F((n) + 2), F((n) + 3)
#define LLK_BYTES_16(F, n)                                                                         \
    LLK_BYTES_4(F, n), LLK_BYTES_4(F, (n) + 4), LLK_BYTES_4(F, (n) + 8), LLK_BYTES_4(F, (n) + 12)
/* The vector whose byte n is F(n). */
#define LLK_BYTES(F)                                                                               \
    { LLK_BYTES_16(F, 0), LLK_BYTES_16(F, 16), LLK_BYTES_16(F, 32), LLK_BYTES_16(F, 48) }

LLK_AVX512 LLK_INLINE llk_bytes llk_bytes_look_up(llk_bytes table, llk_bytes at) {
    return (llk_bytes)_mm512_maskz_permutexvar_epi8(UINT64_MAX, (__m512i)at, (__m512i)table);
}

/* In a table of 128 bytes. */
LLK_AVX512 LLK_INLINE llk_bytes llk_bytes_look_up_2(llk_bytes low, llk_bytes high, llk_bytes at) {
    return (llk_bytes)_mm512_permutex2var_epi8((__m512i)low, (__m512i)at, (__m512i)high);
}

LLK_AVX512 LLK_INLINE llk_bytes llk_bytes_load(const void *from) {
    return (llk_bytes)_mm512_loadu_si512(from);
}

LLK_AVX512 LLK_INLINE llk_bytes llk_bytes_min(llk_bytes a, llk_bytes b) {
    return (llk_bytes)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

LLK_AVX512 LLK_INLINE llk_bytes llk_bytes_max(llk_bytes a, llk_bytes b) {
    return (llk_bytes)_mm512_max_epu8((__m512i)a, (__m512i)b);
}

/* ---- Preparing the board ---- */

/* For a table that has just been built. Its updates keep the short kinds from then on. */
LLK_AVX512 static inline void llk_table_enable_avx512(const llk_grid *grid, void *state) {
    llk_table_index *index = (llk_table_index *)state;
    for (int slot = 0; slot < 32 * grid->rows; slot += 16) {
        const __m512i kinds = _mm512_loadu_si512(llk_table_kinds(state, false) + slot);
        const __mmask16 tiles = _mm512_cmpgt_epi32_mask(kinds, _mm512_setzero_si512());
        _mm_storeu_si128((__m128i *)(void *)(index->short_kinds + slot),
                         _mm512_maskz_cvtusepi32_epi8(tiles, kinds));
    }
}

/* The obstacles at eight places of every line. Byte n of the 128 has those of 1, 3, 7 or 15 lines,
   for n / 32 of 0 to 3, from line n % 32 on. Two such runs cover any gap between two lines. */
typedef struct {
    llk_bytes short_runs, long_runs;
} llk_table_strip;

#define LLK_TABLE_LINE(n) ((n) % 32)
#define LLK_TABLE_WORD(n) ((n) % 32 * 4)

LLK_AVX512 LLK_INLINE void llk_table_strips_avx512(const uint64_t *open, int count,
                                                   llk_table_strip *strips) {
    const llk_bytes line = LLK_BYTES(LLK_TABLE_LINE), word = LLK_BYTES(LLK_TABLE_WORD);
    const __m512i even =
        _mm512_set_epi32(30, 28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 0);
    const uint64_t upper_half = (uint64_t)UINT32_MAX << 32;
    llk_bytes closed[2];
    LLK_UNROLL for (int half = 0; half < 2; half++) {
        const __m512i words = _mm512_permutex2var_epi32(_mm512_loadu_si512(open + 16 * half), even,
                                                        _mm512_loadu_si512(open + 16 * half + 8));
        closed[half] = ~(llk_bytes)_mm512_maskz_srli_epi32(UINT16_MAX, words, 1);
    }
    for (int n = 0; n < count; n++) {
        const llk_bytes one = llk_bytes_look_up_2(closed[0], closed[1], word + (uint8_t)n);
        const llk_bytes three =
            one | llk_bytes_look_up(one, line + 1) | llk_bytes_look_up(one, line + 2);
        const llk_bytes seven =
            three | llk_bytes_look_up(three, line + 2) | llk_bytes_look_up(three, line + 4);
        const llk_bytes fifteen =
            seven | llk_bytes_look_up(seven, line + 4) | llk_bytes_look_up(seven, line + 8);
        strips[n].short_runs =
            (llk_bytes)_mm512_mask_blend_epi8(upper_half, (__m512i)one, (__m512i)three);
        strips[n].long_runs =
            (llk_bytes)_mm512_mask_blend_epi8(upper_half, (__m512i)seven, (__m512i)fifteen);
    }
}

/* ---- Reading the pairs ---- */

/* Where packing leaves each of 32 pairs, since it works within each quarter of a vector; and from
   there, the rows and then the columns of their first ends. */
#define LLK_TABLE_PACKED(pair) ((pair) / 16 * 64 + (pair) % 4 * 16 + (pair) % 16 / 4 * 4)
#define LLK_TABLE_END(n) (LLK_TABLE_PACKED((n) % 32) + (n) / 32)

/* Sixteen pairs as bytes. A coordinate out of range saturates, and so stays out of range. Where
   the pairs run out, the last four are read again: a masked load can be slow past the array. */
LLK_AVX512 LLK_INLINE llk_bytes llk_table_pack_avx512(const llk_pair *pairs, size_t count,
                                                      size_t first) {
    __m512i four[4];
    LLK_UNROLL for (size_t n = 0; n < 4; n++, first += 4) {
        four[n] = _mm512_loadu_si512(pairs + (first < count - 4 ? first : count - 4));
    }
    return (llk_bytes)_mm512_packs_epi16(_mm512_packs_epi32(four[0], four[1]),
                                         _mm512_packs_epi32(four[2], four[3]));
}

/* at[end][axis]. A coordinate out of range becomes 31, where there is no tile. */
LLK_AVX512 LLK_INLINE void llk_table_read_avx512(const llk_pair *pairs, size_t count,
                                                 llk_bytes at[2][2]) {
    const llk_bytes pick = LLK_BYTES(LLK_TABLE_END), last = (llk_bytes)_mm512_set1_epi8(31);
    llk_bytes packed[4];
    LLK_UNROLL for (size_t n = 0; n < 4; n++) {
        packed[n] = llk_table_pack_avx512(pairs, count, 16 * n);
    }
    LLK_UNROLL for (int end = 0; end < 2; end++) {
        const __m512i low =
            (__m512i)llk_bytes_look_up_2(packed[0], packed[1], pick + (uint8_t)(2 * end));
        const __m512i high =
            (__m512i)llk_bytes_look_up_2(packed[2], packed[3], pick + (uint8_t)(2 * end));
        at[end][0] =
            llk_bytes_min((llk_bytes)_mm512_maskz_shuffle_i64x2(UINT8_MAX, low, high, 0x44), last);
        at[end][1] =
            llk_bytes_min((llk_bytes)_mm512_maskz_shuffle_i64x2(UINT8_MAX, low, high, 0xee), last);
    }
}

/* ---- Answering ---- */

#define LLK_TABLE_ROW_START(n) ((n) % 4 * 32)

/* Four rows of kinds fill two vectors. */
LLK_AVX512 LLK_INLINE void llk_table_kinds_avx512(const uint8_t *kinds, int rows,
                                                  llk_bytes at[2][2], llk_bytes found[2]) {
    const llk_bytes row_start = LLK_BYTES(LLK_TABLE_ROW_START), none = {0};
    llk_bytes slot[2], group = none;
    LLK_UNROLL for (int end = 0; end < 2; end++) {
        slot[end] = llk_bytes_look_up(row_start, at[end][0]) | at[end][1];
        found[end] = none;
    }
    for (int row = 0; row < rows; row += 4, kinds += 128, group += 4) {
        LLK_UNROLL for (int end = 0; end < 2; end++) found[end] = (llk_bytes)_mm512_mask_blend_epi8(
            _mm512_cmpeq_epi8_mask((__m512i)(at[end][0] & 28), (__m512i)group), (__m512i)found[end],
            (__m512i)llk_bytes_look_up_2(llk_bytes_load(kinds), llk_bytes_load(kinds + 64),
                                         slot[end]));
    }
}

/* By the distance of two lines: the run that covers half the gap or more, and where the two probes
   are, from the lower line and from the higher. */
#define LLK_TABLE_LEVEL(n) (((n) > 3) + ((n) > 7) + ((n) > 15))
#define LLK_TABLE_FIRST_PROBE(n) (32 * LLK_TABLE_LEVEL(n) + 1)
#define LLK_TABLE_LAST_PROBE(n) ((32 * LLK_TABLE_LEVEL(n) - (2 << LLK_TABLE_LEVEL(n)) + 1) & 255)
/* The bits before and after a place. The index is the place less the strip's first, as a signed
   number of six bits. */
#define LLK_TABLE_BEFORE(n) ((n) >= 32 ? 0 : (n) >= 8 ? 255 : (1 << (n) % 8) - 1)
#define LLK_TABLE_AFTER(n) ((n) >= 32 ? 255 : (n) >= 8 ? 0 : 254 << (n) % 8 & 255)

/* The pairs with a crossing between their lines of this axis. */
LLK_AVX512 LLK_INLINE uint64_t llk_table_cross_avx512(const llk_table_strip *strips, int count,
                                                      llk_bytes at[2][2], int axis,
                                                      __mmask64 ring) {
    const llk_bytes first_probe = LLK_BYTES(LLK_TABLE_FIRST_PROBE),
                    last_probe = LLK_BYTES(LLK_TABLE_LAST_PROBE);
    const llk_bytes bits_before = LLK_BYTES(LLK_TABLE_BEFORE),
                    bits_after = LLK_BYTES(LLK_TABLE_AFTER);
    const llk_bytes low = llk_bytes_min(at[0][axis], at[1][axis]),
                    high = llk_bytes_max(at[0][axis], at[1][axis]);
    const llk_bytes first = low + llk_bytes_look_up(first_probe, high - low),
                    last = high + llk_bytes_look_up(last_probe, high - low);
    const __mmask64 apart = _mm512_cmpgt_epu8_mask((__m512i)(high - low), _mm512_set1_epi8(1));
    llk_bytes place_a = at[0][!axis], place_b = at[1][!axis];
    __mmask64 found = ring, reached = UINT64_MAX;
    for (int n = 0; n < count; n++, place_a -= 8, place_b -= 8) {
        const __m512i short_runs = (__m512i)strips[n].short_runs,
                      long_runs = (__m512i)strips[n].long_runs;
        const llk_bytes a = llk_bytes_look_up((llk_bytes)short_runs, at[0][axis]);
        const llk_bytes b = llk_bytes_look_up((llk_bytes)short_runs, at[1][axis]);
        const llk_bytes before = (a & llk_bytes_look_up(bits_before, place_a)) |
                                 (b & llk_bytes_look_up(bits_before, place_b));
        const llk_bytes after = (a & llk_bytes_look_up(bits_after, place_a)) |
                                (b & llk_bytes_look_up(bits_after, place_b));
        const llk_bytes between =
            (llk_bytes)_mm512_maskz_permutex2var_epi8(apart, short_runs, (__m512i)first,
                                                      long_runs) |
            (llk_bytes)_mm512_maskz_permutex2var_epi8(apart, short_runs, (__m512i)last, long_runs);
        const llk_bytes crossings = (after - 1) & ~(after | before | between);
        found =
            _kor_mask64(_mm512_mask_testn_epi8_mask(found, (__m512i)before, (__m512i)before),
                        _mm512_mask_cmpgt_epu8_mask(reached, (__m512i)crossings, (__m512i)before));
        reached = _mm512_mask_testn_epi8_mask(reached, (__m512i)after, (__m512i)after);
    }
    return found | (reached & ring);
}

/* Of the pairs in `doubtful`, those whose whole kinds differ. */
static inline uint64_t llk_table_unlike(void *state, const llk_pair *pairs, uint64_t doubtful) {
    const int32_t *kinds = llk_table_kinds(state, false);
    uint64_t unlike = 0;
    for (; doubtful; doubtful &= doubtful - 1) {
        const int n = llk_lowest_bit(doubtful);
        unlike |= (uint64_t)(kinds[llk_table_slot(false, pairs[n].a.row, pairs[n].a.col)] !=
                             kinds[llk_table_slot(false, pairs[n].b.row, pairs[n].b.col)])
                  << n;
    }
    return unlike;
}

/* The last four of `size` pairs were also read as the last four of 64. */
LLK_AVX512 LLK_INLINE uint64_t llk_table_trim_avx512(uint64_t answers, size_t size) {
    return _bzhi_u64(answers, (unsigned)size - 4) | answers >> 60 << (size - 4);
}

/* For LLK_TABLE_AVX512_LEAST pairs or more. The last 64 overlap those before them. */
LLK_AVX512 static inline size_t llk_table_batch_avx512(const llk_grid *grid, void *state,
                                                       const llk_pair *pairs, size_t count,
                                                       bool *out) {
    const llk_table_index *index = (const llk_table_index *)state;
    const int rows = grid->rows, strip_counts[2] = {(grid->cols + 7) / 8, (rows + 7) / 8};
    const uint64_t ring = grid->ring ? UINT64_MAX : 0;
    llk_table_strip strips[2][4];
    LLK_UNROLL for (int axis = 0; axis < 2; axis++)
        llk_table_strips_avx512(index->open[axis], strip_counts[axis], strips[axis]);
    const size_t size = count < 64 ? count : 64;
    size_t links = 0;
    for (size_t done = 0; done < count; done += 64) {
        const size_t first = done < count - size ? done : count - size;
        llk_bytes at[2][2], kinds[2];
        if (size == 64)
            llk_table_read_avx512(pairs + first, 64, at);
        else
            llk_table_read_avx512(pairs + first, size, at);
        llk_table_kinds_avx512(index->short_kinds, rows, at, kinds);
        const llk_bytes differ = (at[0][0] ^ at[1][0]) | (at[0][1] ^ at[1][1]);
        uint64_t linked = _mm512_mask_cmpeq_epi8_mask(
            _mm512_mask_test_epi8_mask(_mm512_test_epi8_mask((__m512i)differ, (__m512i)differ),
                                       (__m512i)kinds[0], (__m512i)kinds[0]),
            (__m512i)kinds[0], (__m512i)kinds[1]);
        linked &= llk_table_cross_avx512(strips[0], strip_counts[0], at, 0, ring) |
                  llk_table_cross_avx512(strips[1], strip_counts[1], at, 1, ring);
        linked = llk_table_trim_avx512(linked, size);
        const uint64_t doubtful =
            _mm512_cmpeq_epi8_mask((__m512i)kinds[0], _mm512_set1_epi8((char)LLK_TABLE_LONG_KIND));
        if (LLK_UNLIKELY(doubtful))
            linked &= ~llk_table_unlike(state, pairs + first,
                                        linked & llk_table_trim_avx512(doubtful, size));
        _mm512_mask_storeu_epi8(out + first, _bzhi_u64(UINT64_MAX, (unsigned)size),
                                _mm512_maskz_set1_epi8(linked, 1));
        links += (size_t)_mm_popcnt_u64(linked >> (done - first));
    }
    return links;
}
#endif

#endif
