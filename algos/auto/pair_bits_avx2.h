/* The pair bits with AVX2, where a set is one register. */
#ifndef LLK_PAIR_BITS_AVX2_H
#define LLK_PAIR_BITS_AVX2_H

#include "pair_bits_steps.h"

#if LLK_HAS_AVX2
#include <immintrin.h>

LLK_AVX2 LLK_INLINE void llk_pair_sets_sort_avx2(llk_pair_line *lines, int count, int end,
                                                 const uint8_t *places) {
    for (int line = 0; line <= count; line++) {
        const __m256i earlier = _mm256_set1_epi8((char)(line - 1));
        LLK_UNROLL for (int n = 0; n < LLK_PAIR_SET_SIZE / 32; n++) {
            const __m256i some =
                _mm256_loadu_si256((const __m256i *)(const void *)(places + 32 * n));
            const int later = _mm256_movemask_epi8(_mm256_cmpgt_epi8(some, earlier));
            memcpy((char *)&lines[line].from[end] + 4 * n, &later, sizeof later);
        }
    }
}

/* llk_pair_sets_sweep, two lines a step. Each step then waits for the last only half as long. */
LLK_AVX2 LLK_INLINE void llk_pair_sets_sweep_avx2(const llk_pair_line *lines, int count, bool ring,
                                                  llk_pair_set *linked) {
    const llk_pair_set none = {0}, by_ring = ring ? ~none : none;
    llk_pair_set failed = ~by_ring, cut = none;
    if (count % 2) {
        cut = lines->after;
        failed = (failed & (cut | lines->between)) | lines->before;
    }
    for (const llk_pair_line *line = lines + count % 2; line < lines + count; line += 2) {
        const llk_pair_set first = (cut |= line[0].after) | line[0].between;
        const llk_pair_set second = (cut |= line[1].after) | line[1].between;
        llk_pair_set kept = first & second, added = (line[0].before & second) | line[1].before;
        __asm__("" : "+x"(kept), "+x"(added)); /* or the compiler makes one chain of them again */
        failed = (failed & kept) | added;
    }
    *linked |= ~failed | (by_ring & ~cut);
}

/* A word seldom has more than six moves, so writing six at a time spares the loop a branch that
   cannot be predicted. */
LLK_AVX2 LLK_INLINE size_t llk_pair_bits_numbers_avx2(uint64_t word, int first, uint16_t *numbers) {
    const size_t count = (size_t)_mm_popcnt_u64(word);
    do {
        LLK_UNROLL for (int n = 0; n < 6; n++, word &= word - 1) {
            *numbers++ = (uint16_t)(first + (int)_tzcnt_u64(word));
            __asm__("" : "+r"(numbers)); /* or the compiler packs them into one slow store */
        }
    } while (LLK_UNLIKELY(word));
    return count;
}

LLK_PAIR_BITS_STEPS(avx2, LLK_AVX2 static, llk_pair_sets_sort_avx2, llk_pair_sets_sweep_avx2,
                    llk_pair_bits_numbers_avx2);
#endif

#endif
