/* The pair bits with AVX-512. A set is still 256 bits, but one instruction combines three. */
#ifndef LLK_PAIR_BITS_AVX512_H
#define LLK_PAIR_BITS_AVX512_H

#include "pair_bits_avx2.h"

#if LLK_HAS_AVX2
LLK_AVX512 LLK_INLINE void llk_pair_sets_sort_avx512(llk_pair_line *lines, int count, int end,
                                                     const uint8_t *places) {
    for (int line = 0; line <= count; line++) {
        LLK_UNROLL for (int word = 0; word < LLK_PAIR_SET_WORDS; word++) {
            const uint64_t later = _mm512_cmpge_epu8_mask(_mm512_loadu_si512(places + 64 * word),
                                                          _mm512_set1_epi8((char)line));
            memcpy((char *)&lines[line].from[end] + 8 * word, &later, sizeof later);
        }
    }
}

LLK_AVX512 LLK_INLINE size_t llk_pair_bits_numbers_avx512(uint64_t word, int first,
                                                          uint16_t *numbers) {
    static const uint16_t llk_places[32] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                            11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                            22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    size_t count = 0;
    LLK_UNROLL for (int half = 0; half < 64; half += 32) {
        const __m512i all = _mm512_add_epi16(_mm512_loadu_si512(llk_places),
                                             _mm512_set1_epi16((short)(first + half)));
        _mm512_storeu_si512(numbers + count,
                            _mm512_maskz_compress_epi16((uint32_t)(word >> half), all));
        count += (size_t)_mm_popcnt_u32((uint32_t)(word >> half));
    }
    return count;
}

LLK_PAIR_BITS_STEPS(avx512, LLK_AVX512 static, llk_pair_sets_sort_avx512, llk_pair_sets_sweep_avx2,
                    llk_pair_bits_numbers_avx512);
#endif

#endif
