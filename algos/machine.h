/* What differs between compilers and processors: bit scans, hints, and the vector switch. */
#ifndef LLK_MACHINE_H
#define LLK_MACHINE_H

#include <stdint.h>

/* Clang for Windows, as clang-cl, has GCC's extensions but does not say so. */
#if defined(__GNUC__) || defined(__clang__)
#define LLK_HAS_GNU 1
#else
#define LLK_HAS_GNU 0
#endif

/* GCC for Windows spills 32-byte vectors to a 16-byte aligned stack, so Windows stays portable.
   Cygwin and MSYS2 are Windows too, though they do not define _WIN32. */
#if defined(__x86_64__) && LLK_HAS_GNU && !defined(_WIN32) && !defined(__CYGWIN__)
#define LLK_HAS_AVX2 1
#define LLK_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define LLK_AVX512                                                                                 \
    __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512vl,avx512vbmi,"             \
                          "avx512vbmi2")))
#else
#define LLK_HAS_AVX2 0
#endif

#if LLK_HAS_GNU
#if defined(__wasm__) && defined(__OPTIMIZE_SIZE__) /* every byte is downloaded */
#define LLK_INLINE static inline __attribute__((unused))
#define LLK_UNROLL
#else
#define LLK_INLINE static inline __attribute__((always_inline, unused))
#define LLK_UNROLL _Pragma("GCC unroll 16")
#endif
#define LLK_OUTLINE static __attribute__((noinline))
#define LLK_HOT static __attribute__((aligned(64)))
#define LLK_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define LLK_PREFETCH(address) __builtin_prefetch(address)
#else
#ifdef _MSC_VER
#include <intrin.h>
#define LLK_INLINE static __forceinline
#define LLK_OUTLINE static __declspec(noinline)
#else
#define LLK_INLINE static inline
#define LLK_OUTLINE static
#endif
#define LLK_HOT static
#define LLK_UNLIKELY(condition) (condition)
#define LLK_PREFETCH(address) ((void)(address))
#define LLK_UNROLL
#endif

/* `word` must not be 0. */
LLK_INLINE int llk_lowest_bit(uint64_t word) {
#if LLK_HAS_GNU
    return __builtin_ctzll(word);
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long bit;
    _BitScanForward64(&bit, word);
    return (int)bit;
#elif defined(_MSC_VER)
    unsigned long bit;
    const int half = (uint32_t)word ? 0 : 32;
    _BitScanForward(&bit, (unsigned long)(word >> half));
    return (int)bit + half;
#else
    int bit = 0;
    while (!(word >> bit & 1)) bit++;
    return bit;
#endif
}

/* `word` must not be 0. */
LLK_INLINE int llk_highest_bit(uint64_t word) {
#if LLK_HAS_GNU
    return 63 ^ __builtin_clzll(word);
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long bit;
    _BitScanReverse64(&bit, word);
    return (int)bit;
#elif defined(_MSC_VER)
    unsigned long bit;
    const int half = word >> 32 ? 32 : 0;
    _BitScanReverse(&bit, (unsigned long)(word >> half));
    return (int)bit + half;
#else
    int bit = 63;
    while (!(word >> bit)) bit--;
    return bit;
#endif
}

/* These take a bit from 0 to 63. */
LLK_INLINE uint64_t llk_bit(int bit) { return (uint64_t)1 << bit; }
LLK_INLINE uint64_t llk_bits_below(int bit) { return llk_bit(bit) - 1; }
LLK_INLINE uint64_t llk_bits_above(int bit) { return ~(uint64_t)1 << bit; }

/* Eight bytes with the first one lowest, on any machine. Compilers make it one load. */
LLK_INLINE uint64_t llk_load_bytes(const uint8_t *at) {
    return (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
           (uint64_t)at[7] << 56;
}

/* Packs eight bytes of 0 or 1 into eight bits: the product puts byte n on bit 56 + n. */
LLK_INLINE uint64_t llk_gather_bytes(uint64_t bytes) {
    return bytes * UINT64_C(0x0102040810204080) >> 56;
}

#endif
