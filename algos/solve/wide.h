/* Wide words: one bit for each of many things, so that an AND or an OR does one step for all. */
#ifndef LLK_WIDE_H
#define LLK_WIDE_H

#include "machine.h"

#include <stdbool.h>
#include <string.h>

/* They go by address: by value, the way to pass them would depend on the instruction set. */
#if defined(__GNUC__)
typedef uint64_t llk_wide __attribute__((vector_size(32), may_alias));
#else
typedef uint64_t llk_wide;
#endif

enum { LLK_WIDE_WORDS = sizeof(llk_wide) / 8, LLK_WIDE_BITS = 64 * LLK_WIDE_WORDS };

/* Defines `name`, which runs the inline function `name_inline` as compiled for AVX2 if the grid
   allows that, or else for any processor. Both give the same result. */
#if LLK_HAS_AVX2
#define LLK_WIDE_FUNCTION(name, type)                                                              \
    LLK_AVX2 static void name##_avx2(type self) { name##_inline(self); }                           \
    static void name(const llk_grid *grid, type self) {                                            \
        if (grid->isa == LLK_ISA_PORTABLE)                                                         \
            name##_inline(self);                                                                   \
        else                                                                                       \
            name##_avx2(self);                                                                     \
    }
#else
#define LLK_WIDE_FUNCTION(name, type)                                                              \
    static void name(const llk_grid *grid, type self) { (void)grid, name##_inline(self); }
#endif

LLK_INLINE uint64_t llk_wide_word(const llk_wide *wide, int word) {
    uint64_t bits;
    memcpy(&bits, (const char *)wide + 8 * word, sizeof bits);
    return bits;
}

LLK_INLINE void llk_wide_set_word(llk_wide *wide, int word, uint64_t bits) {
    memcpy((char *)wide + 8 * word, &bits, sizeof bits);
}

LLK_INLINE bool llk_wide_any(const llk_wide *wide) {
    uint64_t any = 0;
    LLK_UNROLL for (int word = 0; word < LLK_WIDE_WORDS; word++) any |= llk_wide_word(wide, word);
    return any != 0;
}

/* Compilers know this as one instruction, where there is one. */
LLK_INLINE int llk_wide_count_word(uint64_t bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (int)(bits * UINT64_C(0x0101010101010101) >> 56);
}

LLK_INLINE int llk_wide_count(const llk_wide *wide) {
    int count = 0;
    LLK_UNROLL for (int word = 0; word < LLK_WIDE_WORDS; word++) {
        count += llk_wide_count_word(llk_wide_word(wide, word));
    }
    return count;
}

/* In each word of 64 rows, bit j of row i changes places with bit i of row j. */
LLK_INLINE void llk_wide_transpose(llk_wide *rows) {
    uint64_t low = UINT32_MAX;
    LLK_UNROLL for (int half = 32; half > 0; half /= 2, low ^= low << half) {
        for (int block = 0; block < 64; block += 2 * half)
            for (int row = block; row < block + half; row++) {
                const llk_wide differ = (rows[row] >> half ^ rows[row + half]) & low;
                rows[row] ^= differ << half;
                rows[row + half] ^= differ;
            }
    }
}

/* ---- Small counts: `is[n]` has the things whose count is n, for n from `least` to `most` ---- */

typedef struct {
    llk_wide is[64];
    int least, most;
} llk_wide_counts;

/* `things` must not be empty. */
LLK_INLINE void llk_wide_counts_start(llk_wide_counts *counts, const llk_wide *things) {
    counts->is[0] = *things;
    counts->least = counts->most = 0;
}

LLK_INLINE void llk_wide_counts_raise(llk_wide_counts *counts, const llk_wide *things) {
    const llk_wide which = *things;
    llk_wide raised = {0};
    for (int n = counts->least; n <= counts->most; n++) {
        const llk_wide before = counts->is[n];
        counts->is[n] = (before & ~which) | raised;
        raised = before & which;
    }
    counts->is[counts->most + 1] = raised;
    counts->most += llk_wide_any(&raised);
    counts->least += !llk_wide_any(&counts->is[counts->least]);
}

/* ---- Weighted sums, in binary: level n holds terms that are each worth 2 to the n ---- */

enum { LLK_WIDE_LEVELS = 16, LLK_WIDE_TERMS = 16 };

typedef struct {
    llk_wide terms[LLK_WIDE_LEVELS + 1][2 * LLK_WIDE_TERMS + 1];
    int count[LLK_WIDE_LEVELS + 1];
    int base; /* added to every sum */
} llk_wide_sums;

LLK_INLINE void llk_wide_sums_start(llk_wide_sums *sums) {
    const llk_wide none = {0};
    sums->base = 0;
    for (int level = 0; level < LLK_WIDE_LEVELS; level++) {
        sums->terms[level][0] = none;
        sums->count[level] = 1;
    }
}

/* Makes one term of a level's terms. Each full adder sends its carry to the next level. */
LLK_INLINE void llk_wide_sums_fold(llk_wide_sums *sums, int level) {
    const llk_wide none = {0};
    llk_wide *terms = sums->terms[level], sum = terms[0];
    const int count = sums->count[level];
    sums->count[LLK_WIDE_LEVELS] = 0; /* these carries are dropped */
    llk_wide *carry = sums->terms[level + 1] + sums->count[level + 1];
    terms[count] = none;
    for (int i = 1; i < count; i += 2) {
        const llk_wide one = terms[i] ^ terms[i + 1];
        *carry++ = (terms[i] & terms[i + 1]) | (one & sum);
        sum ^= one;
    }
    terms[0] = sum;
    sums->count[level] = 1;
    sums->count[level + 1] += count / 2;
}

/* Adds `weight`, which must fit the levels, to the sum of each of the things. */
LLK_INLINE void llk_wide_sums_add(llk_wide_sums *sums, const llk_wide *things, int weight) {
    const llk_wide term = weight < 0 ? ~*things : *things;
    sums->base += weight < 0 ? weight : 0;
    for (uint64_t bits = (uint64_t)(weight < 0 ? -weight : weight); bits; bits &= bits - 1) {
        int level = llk_lowest_bit(bits);
        sums->terms[level][sums->count[level]++] = term;
        for (; level < LLK_WIDE_LEVELS && sums->count[level] > LLK_WIDE_TERMS; level++)
            llk_wide_sums_fold(sums, level);
    }
}

/* A sum that does not fit 16 bits, with its sign, wraps around. */
LLK_INLINE void llk_wide_sums_finish(llk_wide_sums *sums, int count, int32_t *totals) {
    llk_wide rows[64];
    memset(rows, 0, sizeof rows);
    for (int level = 0; level < LLK_WIDE_LEVELS; level++) {
        llk_wide_sums_fold(sums, level);
        rows[level] = sums->terms[level][0];
    }
    llk_wide_transpose(rows);
    const uint64_t half = llk_bit(LLK_WIDE_LEVELS - 1), base = half + (uint64_t)sums->base;
    for (int i = 0; i < count; i++)
        totals[i] =
            (int32_t)((base + llk_wide_word(&rows[i % 64], i / 64)) % (2 * half)) - (int32_t)half;
}

#endif
