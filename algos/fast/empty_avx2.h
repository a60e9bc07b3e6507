/* Reading cells with AVX2, for the builds of `packed` and `rays`. */
#ifndef LLK_EMPTY_AVX2_H
#define LLK_EMPTY_AVX2_H

#include "machine.h"

#if LLK_HAS_AVX2
#include <immintrin.h>

/* A byte for each of 16 cells: 255 if it is empty, or else 0. Packing saturates, so only 0 becomes
   0. */
LLK_AVX2 LLK_INLINE __m128i llk_empty_16_avx2(const int32_t *cells) {
    const __m128i *four = (const __m128i *)(const void *)cells;
    const __m128i low = _mm_packs_epi32(_mm_loadu_si128(four), _mm_loadu_si128(four + 1));
    const __m128i high = _mm_packs_epi32(_mm_loadu_si128(four + 2), _mm_loadu_si128(four + 3));
    return _mm_cmpeq_epi8(_mm_packs_epi16(low, high), _mm_setzero_si128());
}
#endif

#endif
