/* `table` with AVX2: the flips of an update, and a batch. */
#ifndef LLK_TABLE_AVX2_H
#define LLK_TABLE_AVX2_H

#include "table_index.h"

#if LLK_HAS_AVX2
#include <immintrin.h>

/* Eight entries of a row at a time, for the lines on both sides of `at` in one loop. Short runs
   then cost one mispredicted branch. Entries past the range are flipped by 0. */
LLK_AVX2 LLK_INLINE void llk_table_flip_avx2(uint64_t *between, bool wide, int first, int at,
                                             int last, uint64_t bit) {
    const __m256i value = _mm256_set1_epi64x((long long)bit);
    const __m256i low = _mm256_setr_epi64x(0, 1, 2, 3), high = _mm256_setr_epi64x(4, 5, 6, 7);
    const int earlier = at - first, later = last - at;
    int done = 0;
    do {
        const __m256i left[2] = {_mm256_set1_epi64x(later - done),
                                 _mm256_set1_epi64x(earlier - done)};
        const __m256i flips[2][2] = {{_mm256_and_si256(_mm256_cmpgt_epi64(left[0], low), value),
                                      _mm256_and_si256(_mm256_cmpgt_epi64(left[0], high), value)},
                                     {_mm256_and_si256(_mm256_cmpgt_epi64(left[1], low), value),
                                      _mm256_and_si256(_mm256_cmpgt_epi64(left[1], high), value)}};
        uint64_t *const starts[2] = {between + llk_table_slot(wide, at, at + 1 + done),
                                     between + llk_table_slot(wide, at + 1, first + done)};
        for (ptrdiff_t i = -earlier; i < later; i++) {
            const size_t past = (size_t)~i >> 63;
            __m256i *entries =
                (__m256i *)(void *)(starts[past] + i * (ptrdiff_t)llk_table_side(wide));
            _mm256_storeu_si256(entries,
                                _mm256_xor_si256(_mm256_loadu_si256(entries), flips[past][0]));
            _mm256_storeu_si256(entries + 1,
                                _mm256_xor_si256(_mm256_loadu_si256(entries + 1), flips[past][1]));
        }
    } while ((done += 8) < llk_max(earlier, later));
}

/* Turns eight pairs into their four slots each. Packing saturates, so that every coordinate out of
   range becomes the last of the side, where the tables are 0: this is the bounds check. */
LLK_AVX2 LLK_INLINE void llk_table_slots_avx2(const llk_pair *pairs, bool wide,
                                              uint16_t slots[2][16]) {
    const __m256i *source = (const __m256i *)(const void *)pairs;
    const __m256i low =
        _mm256_packs_epi32(_mm256_loadu_si256(source), _mm256_loadu_si256(source + 1));
    const __m256i high =
        _mm256_packs_epi32(_mm256_loadu_si256(source + 2), _mm256_loadu_si256(source + 3));
    const __m256i in_order = _mm256_permutevar8x32_epi32(_mm256_packs_epi16(low, high),
                                                         _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    const __m256i cells =
        _mm256_min_epu8(in_order, _mm256_set1_epi8((char)(llk_table_side(wide) - 1)));
    const __m256i lines =
        _mm256_shuffle_epi8(cells, _mm256_broadcastsi128_si256(_mm_setr_epi8(
                                       0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 14, 13, 15)));
    const __m256i scale = _mm256_set1_epi16((short)(1 << 8 | llk_table_side(wide)));
    _mm256_storeu_si256((__m256i *)slots[0], _mm256_maddubs_epi16(cells, scale));
    _mm256_storeu_si256((__m256i *)slots[1], _mm256_maddubs_epi16(lines, scale));
}

/* The slots of the next eight pairs are made while these eight are answered. The last eight overlap
   those before them, which saves a second loop and its mispredicted end. */
LLK_AVX2 LLK_INLINE size_t llk_table_eights_avx2(void *state, bool wide, const llk_pair *pairs,
                                                 size_t count, bool *out) {
    if (count < 8) return llk_table_each(state, wide, 2, pairs, count, out);
    uint16_t buffers[2][2][16];
    llk_table_slots_avx2(pairs, wide, buffers[0]);
    for (size_t done = 0, first = 0; done < count; done += 8) {
        const size_t next = done + 16 < count ? done + 8 : count - 8;
        uint16_t(*slots)[16] = buffers[done / 8 % 2];
        llk_table_slots_avx2(pairs + next, wide, buffers[(done / 8 + 1) % 2]);
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++) {
            __asm__("" : "+r"(slots)); /* or the compiler loads all 32 first, and spills them */
            out[first + i] =
                llk_table_answer(state, wide, slots[0][2 * i], slots[0][2 * i + 1], slots[1][2 * i],
                                 slots[1][2 * i + 1], UINT64_MAX, UINT64_MAX);
        }
        first = next;
    }
    size_t links = 0;
    for (size_t done = 0; done < count; done += 8) {
        const size_t first = done + 8 < count ? done : count - 8;
        uint64_t answers;
        memcpy(&answers, out + first, sizeof answers);
        links += (size_t)_mm_popcnt_u64(answers >> 8 * (done - first));
    }
    return links;
}

LLK_AVX2 LLK_HOT size_t llk_table_batch_avx2(void *state, bool wide, const llk_pair *pairs,
                                             size_t count, bool *out) {
    return wide ? llk_table_eights_avx2(state, true, pairs, count, out)
                : llk_table_eights_avx2(state, false, pairs, count, out);
}
#endif

#endif
