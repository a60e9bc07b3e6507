/* llk_reach_sift in AVX2, and the choice between the two. */
#ifndef LLK_REACH_AVX2_H
#define LLK_REACH_AVX2_H

#include "reach.h"

#if LLK_HAS_AVX2
#include <immintrin.h>

/* For each 4-bit mask, the positions of its set bits, 16 bits each. */
static const uint64_t llk_reach_set_bits[16] = {
    0x0, 0x0,     0x1,     0x10000,     0x2,     0x20000,     0x20001,     0x200010000,
    0x3, 0x30000, 0x30001, 0x300010000, 0x30002, 0x300020000, 0x300020001, 0x3000200010000};

/* Four pairs at a time in 16-bit lanes. Packing saturates, so a coordinate that is out of range
   stays so. A pair's verdict gathers in its last lane. Returns how many pairs it has seen. */
LLK_AVX2 static inline size_t llk_reach_sift_avx2(const llk_grid *grid, llk_reach reach,
                                                  llk_reach_chunk *chunk, size_t size) {
    const bool straight = grid->max_turns == 0;
    const __m256i last = _mm256_set1_epi32((grid->cols - 1) << 16 | (grid->rows - 1));
    const __m256i apart = _mm256_set1_epi16((short)(straight ? 0 : reach.apart));
    const __m256i edge = _mm256_set1_epi16((short)llk_min(reach.edge, INT16_MAX));
    const uint64_t each = 0x0001000100010001;
    const llk_pair *const source = chunk->pairs;
    size_t i = 0, count = 0;
    for (; i + 4 <= size; i += 4) {
        const __m256i *four = (const __m256i *)(const void *)(source + i);
        const __m256i pairs = _mm256_permute4x64_epi64(
            _mm256_packs_epi32(_mm256_loadu_si256(four), _mm256_loadu_si256(four + 1)), 0xd8);
        const __m256i swapped = _mm256_shuffle_epi32(pairs, 0xb1);
        const __m256i inside = _mm256_cmpeq_epi64(_mm256_min_epu16(pairs, last), pairs);
        const __m256i low = _mm256_min_epi16(pairs, swapped),
                      high = _mm256_max_epi16(pairs, swapped);
        const __m256i too_far = _mm256_cmpgt_epi16(_mm256_sub_epi16(high, low), apart);
        const __m256i at_edge =
            _mm256_cmpgt_epi16(edge, _mm256_min_epi16(high, _mm256_sub_epi16(last, low)));
        const __m256i distant =
            straight
                ? _mm256_and_si256(too_far, _mm256_slli_epi64(too_far, 16))
                : _mm256_andnot_si256(_mm256_or_si256(at_edge, _mm256_slli_epi64(at_edge, 16)),
                                      _mm256_or_si256(too_far, _mm256_slli_epi64(too_far, 16)));
        const __m256i kept = _mm256_andnot_si256(
            _mm256_or_si256(distant, _mm256_cmpeq_epi32(pairs, swapped)), inside);
        const unsigned mask = (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(kept));
        const uint64_t chosen = llk_reach_set_bits[mask] + i * each;
        memcpy(chunk->chosen + count, &chosen, sizeof chosen);
        count += (size_t)_mm_popcnt_u32(mask);
    }
    chunk->count = count;
    return i;
}
#endif

/* Sets the answers of a chunk's chosen pairs, and returns how many link. */
typedef size_t (*llk_reach_settle)(const void *index, const llk_reach_chunk *chunk);

/* A whole batch. */
static inline size_t llk_reach_batch(const llk_grid *grid, llk_reach reach, const void *index,
                                     llk_reach_settle settle, const llk_pair *pairs, size_t count,
                                     bool *out) {
    size_t links = 0;
    for (size_t done = 0; done < count; done += LLK_REACH_CHUNK) {
        const size_t size = count - done < LLK_REACH_CHUNK ? count - done : (size_t)LLK_REACH_CHUNK;
        llk_reach_chunk chunk;
        chunk.pairs = pairs + done;
        chunk.out = out + done;
        memset(chunk.out, 0, size * sizeof *out);
        size_t sifted = chunk.count = 0;
#if LLK_HAS_AVX2
        if (grid->isa == LLK_ISA_AVX2) sifted = llk_reach_sift_avx2(grid, reach, &chunk, size);
#endif
        llk_reach_sift(grid, reach, &chunk, sifted, size);
        links += settle(index, &chunk);
    }
    return links;
}

#endif
