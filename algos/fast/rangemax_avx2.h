/* The query of the rangemax core, in AVX2: a group of 16 floors is one vector. */
#ifndef LLK_RANGEMAX_AVX2_H
#define LLK_RANGEMAX_AVX2_H

#include "rangemax_query.h"

#if LLK_HAS_AVX2
#include <immintrin.h>

LLK_AVX2 LLK_INLINE bool llk_rangemax_reaches_avx2(const int16_t *entries, int count, int needed) {
    const __m256i group = _mm256_loadu_si256((const __m256i *)(const void *)entries);
    const __m256i deep = _mm256_cmpgt_epi16(group, _mm256_set1_epi16((short)(needed - 1)));
    return _bzhi_u32((uint32_t)_mm256_movemask_epi8(deep), 2 * (unsigned)count) != 0;
}

LLK_AVX2 LLK_HOT bool llk_rangemax_query_avx2(void *state, llk_pos a, llk_pos b) {
    return llk_rangemax_answer((const llk_rangemax_index *)state, a, b, llk_rangemax_reaches_avx2);
}
#endif

#endif
