/* The queries of the rays core, in AVX2. */
#ifndef LLK_RAYS_AVX2_H
#define LLK_RAYS_AVX2_H

#include "rays_query.h"

#if LLK_HAS_AVX2
#include <immintrin.h>

/* A bit for each of 32 depths that is at least `needed`. */
LLK_AVX2 LLK_INLINE uint32_t llk_rays_window(const uint8_t *depths, __m256i needed) {
    const __m256i window = _mm256_loadu_si256((const __m256i *)(const void *)depths);
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_cmpeq_epi8(_mm256_min_epu8(needed, window), needed));
}

LLK_AVX2 LLK_INLINE uint32_t llk_rays_deep_avx2(const uint8_t *depths, int count, int needed) {
    return _bzhi_u32(llk_rays_window(depths, _mm256_set1_epi8((char)needed)), (unsigned)count);
}

LLK_AVX2 LLK_OUTLINE bool llk_rays_general_avx2(const llk_rays_index *index, llk_pos a, llk_pos b) {
    return llk_rays_cross(index, 0, a, b, llk_rays_deep_avx2) ||
           llk_rays_cross(index, 1, a, b, llk_rays_deep_avx2);
}

/* What two records leave to be looked up. All zero where the spans do not overlap. */
typedef union {
    __m128i whole;
    struct {
        uint32_t start[2]; /* of the overlap, in `depths` */
        uint16_t count[2], gap[2];
    } part;
} llk_rays_probe;

/* Works out both axes at once in 16-bit lanes, named below by row and column. False if a ray, an
   overlap or a gap is too long for one window of bytes. */
LLK_AVX2 LLK_INLINE bool llk_rays_aim(const llk_rays_index *index, llk_pos a, llk_pos b,
                                      llk_rays_probe *probe) {
    const __m128i bytes =
        _mm_unpacklo_epi32(_mm_loadl_epi64((const __m128i *)(void *)llk_rays_tile_at(index, a)),
                           _mm_loadl_epi64((const __m128i *)(void *)llk_rays_tile_at(index, b)));
    const __m128i pair = _mm_set_epi64x((long long)llk_pos_pack(b), (long long)llk_pos_pack(a));
    /* -row, -col, row, col of each tile; adding the rays gives the ends of its spans */
    const __m128i places = _mm_sign_epi16(
        _mm_shuffle_epi8(pair, _mm_setr_epi8(0, 1, 4, 5, 0, 1, 4, 5, 8, 9, 12, 13, 8, 9, 12, 13)),
        _mm_setr_epi16(-1, -1, 1, 1, -1, -1, 1, 1));
    const __m128i ends = _mm_add_epi16(places, _mm_cvtepu8_epi16(bytes));
    /* -low, high of the overlaps; then -max, min of the two tiles */
    const __m128i inner =
        _mm_min_epi16(_mm_unpacklo_epi64(ends, places), _mm_unpackhi_epi64(ends, places));
    /* high - low, twice; then -gap, twice */
    const __m128i sums = _mm_add_epi16(inner, _mm_shuffle_epi32(inner, 0xb1));
    const __m128i ones = _mm_set1_epi8(-1);
    const __m128i overlaps = _mm_cmpgt_epi16(
        _mm_shuffle_epi8(sums, _mm_setr_epi8(2, 3, 2, 3, 0, 1, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1)),
        ones);
    const __m128i sizes = _mm_abs_epi16(
        _mm_add_epi16(_mm_shuffle_epi8(sums, _mm_setr_epi8(-1, -1, -1, -1, -1, -1, -1, -1, 2, 3, 0,
                                                           1, 8, 9, 10, 11)),
                      _mm_setr_epi16(0, 0, 0, 0, 1, 1, 0, 0)));
    const __m128i starts =
        _mm_madd_epi16(_mm_shuffle_epi8(inner, _mm_setr_epi8(2, 3, 12, 13, 0, 1, 14, 15, -1, -1, -1,
                                                             -1, -1, -1, -1, -1)),
                       _mm_loadu_si128((const __m128i *)index->scale));
    probe->whole = _mm_and_si128(
        overlaps,
        _mm_add_epi32(starts,
                      _mm_or_si128(sizes, _mm_loadl_epi64((const __m128i *)index->origin))));
    /* The long rays fall in the lower half, and the long sizes in the upper. */
    const __m128i limits =
        _mm_setr_epi16(0, 0, 0, 0, LLK_RAYS_WINDOW, LLK_RAYS_WINDOW, LLK_RAYS_LONG, LLK_RAYS_LONG);
    return !_mm_movemask_epi8(
        _mm_blend_epi32(_mm_cmpeq_epi8(bytes, ones), _mm_cmpgt_epi16(probe->whole, limits), 0xc));
}

LLK_AVX2 LLK_INLINE bool llk_rays_fire(const llk_rays_index *index, const llk_rays_probe *probe) {
    uint32_t clear = 0;
#pragma GCC unroll 2
    for (int axis = 0; axis < 2; axis++) {
        const __m256i needed = _mm256_set1_epi8((char)probe->part.gap[axis]);
        clear |= _bzhi_u32(llk_rays_window(index->depths + probe->part.start[axis], needed),
                           probe->part.count[axis]);
    }
    return clear != 0;
}

LLK_AVX2 LLK_INLINE __m256i llk_rays_halves(__m256i bytes, int low, int high) {
    const long long each = 0x0101010101010101;
    return _mm256_shuffle_epi8(
        bytes, _mm256_setr_epi64x(low * each, low * each, high * each, high * each));
}

LLK_AVX2 LLK_INLINE __m256i llk_rays_of(const llk_rays_index *index, llk_pos at) {
    int32_t rays;
    memcpy(&rays, llk_rays_tile_at(index, at)->rays, sizeof rays);
    return _mm256_set1_epi32(rays);
}

/* The query for tight boards: the 16 crossings around the midpoint, both axes in one vector. All
   four loads start at once, and few instructions wait for them, so successive queries overlap. */
LLK_AVX2 LLK_INLINE bool llk_rays_tight(const llk_rays_index *index, llk_pos a, llk_pos b) {
    const __m128i apart = _mm_sub_epi32(_mm_cvtsi64_si128((long long)llk_pos_pack(b)),
                                        _mm_cvtsi64_si128((long long)llk_pos_pack(a)));
    const __m128i half = _mm_srai_epi32(apart, 1);
    const __m128i to_middle = _mm_unpacklo_epi64(half, _mm_sub_epi32(half, apart));
    const __m128i words = _mm_packs_epi32(to_middle, _mm_sub_epi32(_mm_setzero_si128(), to_middle));
    const __m256i bytes = _mm256_broadcastsi128_si256(_mm_packs_epi16(
        _mm_shuffle_epi32(words, 0xd8), _mm_abs_epi16(_mm_packs_epi32(apart, apart))));
    /* `bytes` holds what each tile adds to its four rays, then the two gaps. So this is how far
       the overlaps reach from the midpoint: up, left, down, right. */
    const __m256i extent =
        _mm256_min_epi8(_mm256_adds_epi8(bytes, llk_rays_of(index, a)),
                        _mm256_adds_epi8(_mm256_srli_epi64(bytes, 32), llk_rays_of(index, b)));
    if (LLK_UNLIKELY(_mm_cvtsi128_si32(
            _mm_cmpgt_epi8(_mm256_castsi256_si128(extent),
                           _mm_setr_epi8(7, 7, 8, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)))))
        return llk_rays_general_avx2(index, a, b);

    const __m256i offsets = _mm256_setr_epi8(-7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8,
                                             -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8);
    const __m128i down =
        _mm_loadu_si128((const __m128i *)(const void *)(llk_rays_middle(index, 0, a, b) - 7));
    const __m128i right =
        _mm_loadu_si128((const __m128i *)(const void *)(llk_rays_middle(index, 1, a, b) - 7));
    const __m256i depths = _mm256_inserti128_si256(_mm256_castsi128_si256(down), right, 1);
    const __m256i needed = llk_rays_halves(bytes, 8, 9);
    const __m256i outside = _mm256_or_si256(
        _mm256_cmpgt_epi8(offsets, llk_rays_halves(extent, LLK_RAYS_RIGHT, LLK_RAYS_DOWN)),
        _mm256_cmpgt_epi8(_mm256_sub_epi8(_mm256_setzero_si256(), offsets),
                          llk_rays_halves(extent, LLK_RAYS_LEFT, LLK_RAYS_UP)));
    return _mm256_movemask_epi8(_mm256_andnot_si256(
               outside, _mm256_cmpeq_epi8(_mm256_min_epu8(needed, depths), needed))) != 0;
}

LLK_AVX2 LLK_OUTLINE bool llk_rays_query_loose(const llk_rays_index *index, llk_pos a, llk_pos b) {
    if (!llk_rays_plausible(index, 2, a, b)) return false;
    llk_rays_prefetch_middles(index, a, b);
    if (LLK_UNLIKELY(!llk_rays_same_kind(index, a, b))) return false;
    llk_rays_probe probe;
    if (LLK_UNLIKELY(!llk_rays_aim(index, a, b, &probe))) return llk_rays_general_avx2(index, a, b);
    __asm__("" : "+m"(probe)); /* reloading its parts is cheaper than extracting them */
    return llk_rays_fire(index, &probe);
}

LLK_AVX2 LLK_HOT bool llk_rays_query_avx2(void *state, llk_pos a, llk_pos b) {
    const llk_rays_index *index = (const llk_rays_index *)state;
    if (!index->tight) return llk_rays_query_loose(index, a, b);
    return llk_rays_plausible(index, 2, a, b) && llk_rays_same_kind(index, a, b) &&
           llk_rays_tight(index, a, b);
}

/* For each 4-bit mask, the positions of its set bits, 16 bits each. */
static const uint64_t llk_rays_set_bits[16] = {
    0x0, 0x0,     0x1,     0x10000,     0x2,     0x20000,     0x20001,     0x200010000,
    0x3, 0x30000, 0x30001, 0x300010000, 0x30002, 0x300020000, 0x300020001, 0x3000200010000};

/* llk_rays_sift, four pairs at a time in 16-bit lanes. Packing saturates, so a coordinate that is
   out of range stays so. Returns how many pairs it has seen. */
LLK_AVX2 static size_t llk_rays_sift_avx2(const llk_rays_index *index, llk_rays_chunk *chunk,
                                          size_t size) {
    const int turns = index->grid->max_turns;
    const __m256i last = _mm256_set1_epi32((index->cols - 1) << 16 | (index->rows - 1));
    const __m256i most =
        _mm256_set1_epi16((short)llk_min(llk_rays_most_apart(index, turns), INT16_MAX));
    const uint64_t each = 0x0001000100010001;
    size_t i = 0, count = 0;
    for (; i + 4 <= size; i += 4) {
        const __m256i *source = (const __m256i *)(const void *)(chunk->pairs + i);
        const __m256i pairs = _mm256_permute4x64_epi64(
            _mm256_packs_epi32(_mm256_loadu_si256(source), _mm256_loadu_si256(source + 1)), 0xd8);
        const __m256i swapped = _mm256_shuffle_epi32(pairs, 0xb1);
        const __m256i inside = _mm256_cmpeq_epi64(_mm256_min_epu16(pairs, last), pairs);
        const __m256i too_far =
            _mm256_cmpgt_epi16(_mm256_abs_epi16(_mm256_sub_epi16(pairs, swapped)), most);
        /* One corner must span both gaps; otherwise one of them will do. */
        const __m256i distant = turns == 1
                                    ? _mm256_or_si256(too_far, _mm256_slli_epi64(too_far, 16))
                                    : _mm256_and_si256(too_far, _mm256_slli_epi64(too_far, 16));
        const __m256i kept = _mm256_andnot_si256(
            _mm256_or_si256(distant, _mm256_cmpeq_epi32(pairs, swapped)), inside);
        const unsigned mask = (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(kept));
        const uint64_t chosen = llk_rays_set_bits[mask] + i * each;
        memcpy(chunk->chosen + count, &chosen, sizeof chosen);
        count += (size_t)_mm_popcnt_u32(mask);
    }
    chunk->count = count;
    return i;
}

/* Three stages, each a few pairs behind the last: fetch records, aim and fetch depths, fire. */
LLK_AVX2 LLK_HOT size_t llk_rays_settle_avx2(const llk_rays_index *shared,
                                             const llk_rays_chunk *chunk) {
    const llk_rays_index index = *shared; /* a copy, which no store can alias */
    llk_rays_probe probes[LLK_RAYS_AHEAD];
    bool unusual[LLK_RAYS_AHEAD];
    size_t links = 0;
    for (size_t i = 0; i < chunk->count + LLK_RAYS_AHEAD; i++) {
        llk_rays_probe *probe = &probes[i % LLK_RAYS_AHEAD];
        if (i >= LLK_RAYS_AHEAD) {
            const size_t at = chunk->chosen[i - LLK_RAYS_AHEAD];
            const bool linked =
                LLK_UNLIKELY(unusual[i % LLK_RAYS_AHEAD])
                    ? llk_rays_general_avx2(shared, chunk->pairs[at].a, chunk->pairs[at].b)
                    : llk_rays_fire(&index, probe);
            chunk->out[at] = linked;
            links += linked;
        }
        if (i >= chunk->count) continue;
        llk_rays_prefetch(&index, chunk, i + LLK_RAYS_AHEAD);
        const llk_pair *pair = chunk->pairs + chunk->chosen[i];
        probe->whole = _mm_setzero_si128();
        unusual[i % LLK_RAYS_AHEAD] = llk_rays_same_kind(&index, pair->a, pair->b) &&
                                      !llk_rays_aim(&index, pair->a, pair->b, probe);
#pragma GCC unroll 2
        for (int axis = 0; axis < 2; axis++) {
            LLK_PREFETCH(index.depths + probe->part.start[axis]);
            LLK_PREFETCH(index.depths + probe->part.start[axis] + LLK_RAYS_WINDOW - 1);
        }
    }
    return links;
}
#endif

#endif
