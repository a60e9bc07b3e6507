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
    return llk_rays_cross(index, 2, 0, a, b, llk_rays_deep_avx2) ||
           llk_rays_cross(index, 2, 1, a, b, llk_rays_deep_avx2);
}

/* What two records leave to be looked up. All zero where the spans do not overlap. */
typedef union {
    __m128i whole;
    struct {
        uint32_t start[2]; /* of the overlap, in `depths` */
        uint16_t count[2], gap[2];
    } part;
} llk_rays_probe;

/* A probe's doubts. It may miss a link where a ray is too long for a byte, or an overlap for one
   vector. It may invent a link where a gap is too long for a byte. */
enum { LLK_RAYS_LONG_RAY = 0x00ff, LLK_RAYS_LONG_OVERLAP = 0x0f00, LLK_RAYS_LONG_GAP = 0xf000 };

/* Works out both axes at once in 16-bit lanes, named by row and column. Returns the doubts. */
LLK_AVX2 LLK_INLINE unsigned llk_rays_aim(const llk_rays_index *index, llk_pos a, llk_pos b,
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
    const __m128i whole = _mm_and_si128(
        overlaps,
        _mm_add_epi32(starts,
                      _mm_or_si128(sizes, _mm_loadl_epi64((const __m128i *)index->origin))));
    /* The long rays fall in the lower half, and the long sizes in the upper. */
    const __m128i limits =
        _mm_setr_epi16(0, 0, 0, 0, LLK_RAYS_WINDOW, LLK_RAYS_WINDOW, LLK_RAYS_LONG, LLK_RAYS_LONG);
    probe->whole = whole;
    return (unsigned)_mm_movemask_epi8(
        _mm_blend_epi32(_mm_cmpeq_epi8(bytes, ones), _mm_cmpgt_epi16(whole, limits), 0xc));
}

/* Makes a probe with doubts fit to fire. */
LLK_AVX2 LLK_INLINE void llk_rays_cut_gaps(llk_rays_probe *probe) {
    probe->whole = _mm_min_epu16(
        probe->whole, _mm_setr_epi16(-1, -1, -1, -1, -1, -1, LLK_RAYS_LONG, LLK_RAYS_LONG));
}

/* Must this answer be checked? Arithmetic, since the answer cannot be predicted. */
LLK_INLINE bool llk_rays_in_doubt(unsigned doubts, bool linked) {
    return (doubts & ((LLK_RAYS_LONG_RAY | LLK_RAYS_LONG_OVERLAP) ^ (0u - linked))) != 0;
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

LLK_AVX2 LLK_INLINE bool llk_rays_fire_stored(const llk_rays_index *index, llk_rays_probe *probe) {
    __asm__("" : "+m"(*probe)); /* reloading its parts is cheaper than extracting them */
    return llk_rays_fire(index, probe);
}

/* Settles an answer that is in doubt. */
LLK_AVX2 LLK_OUTLINE bool llk_rays_check(const llk_rays_index *index, llk_pos a, llk_pos b,
                                         __m128i aimed, unsigned doubts) {
    if (doubts & LLK_RAYS_LONG_RAY) return llk_rays_general_avx2(index, a, b);
    llk_rays_probe probe;
    probe.whole = aimed;
    uint32_t clear = 0;
    for (int axis = 0; axis < 2; axis++) {
        const uint8_t *depths = index->depths + probe.part.start[axis];
        for (int left = probe.part.count[axis]; left > 0;
             left -= LLK_RAYS_WINDOW, depths += LLK_RAYS_WINDOW)
            clear |=
                llk_rays_deep_avx2(depths, llk_min(left, LLK_RAYS_WINDOW), probe.part.gap[axis]);
    }
    return clear && (!(doubts & LLK_RAYS_LONG_GAP) || llk_rays_general_avx2(index, a, b));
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

/* On a sparse board doubts are common, and the first vector settles most of them. */
LLK_AVX2 LLK_OUTLINE bool llk_rays_query_sparse(const llk_rays_index *index, llk_pos a, llk_pos b) {
    if (!llk_reach_allows(&index->reach, a, b)) return false;
    llk_rays_prefetch_middles(index, a, b);
    if (LLK_UNLIKELY(!llk_rays_same_kind(index, a, b))) return false;
    llk_rays_probe probe;
    const unsigned doubts = llk_rays_aim(index, a, b, &probe);
    llk_rays_cut_gaps(&probe);
    const bool linked = llk_rays_fire_stored(index, &probe);
    if (LLK_UNLIKELY(llk_rays_in_doubt(doubts, linked)))
        return llk_rays_check(index, a, b, probe.whole, doubts);
    return linked;
}

/* Kept apart, so that the usual queries have registers enough. */
LLK_AVX2 LLK_OUTLINE bool llk_rays_distant(const llk_rays_index *index, llk_pos a, llk_pos b) {
    return llk_reach_shares_edge(&index->reach, a, b) && llk_rays_query_sparse(index, a, b);
}

LLK_AVX2 LLK_OUTLINE bool llk_rays_query_loose(const llk_rays_index *index, llk_pos a, llk_pos b) {
    if (index->sparse) return llk_rays_query_sparse(index, a, b);
    if (LLK_UNLIKELY(!llk_reach_on_board(&index->reach, a, b))) return false;
    if (!llk_reach_is_close(&index->reach, a, b)) return llk_rays_distant(index, a, b);
    llk_rays_prefetch_middles(index, a, b);
    if (LLK_UNLIKELY(!llk_rays_same_kind(index, a, b))) return false;
    llk_rays_probe probe;
    if (LLK_UNLIKELY(llk_rays_aim(index, a, b, &probe))) return llk_rays_general_avx2(index, a, b);
    return llk_rays_fire_stored(index, &probe);
}

LLK_AVX2 LLK_HOT bool llk_rays_query_avx2(void *state, llk_pos a, llk_pos b) {
    const llk_rays_index *index = (const llk_rays_index *)state;
    if (!index->tight) return llk_rays_query_loose(index, a, b);
    if (LLK_UNLIKELY(!llk_reach_on_board(&index->reach, a, b))) return false;
    if (!llk_reach_is_close(&index->reach, a, b)) return llk_rays_distant(index, a, b);
    return llk_rays_same_kind(index, a, b) && llk_rays_tight(index, a, b);
}

/* Leaves to the records what a window cannot settle. */
LLK_AVX2 LLK_OUTLINE bool llk_rays_through_window(void *state, llk_pos a, llk_pos b) {
    const llk_rays_index *index = (const llk_rays_index *)state;
    llk_rays_view view;
    if (!llk_rays_windows_frame(a, b, &view)) return llk_rays_query_avx2(state, a, b);
    const uint8_t kind = *llk_rays_windows_kind(&index->windows, a);
    if (LLK_UNLIKELY(kind != *llk_rays_windows_kind(&index->windows, b) || kind == LLK_EMPTY))
        return false;
    if (kind == LLK_RAYS_OTHER_KIND && !llk_grid_matches(index->grid, a, b)) return false;
    bool linked;
    return llk_rays_windows_answer(&index->windows, view, &linked)
               ? linked
               : llk_rays_query_avx2(state, a, b);
}

/* The query for boards that have windows. */
LLK_AVX2 LLK_HOT bool llk_rays_query_windows(void *state, llk_pos a, llk_pos b) {
    const llk_rays_index *index = (const llk_rays_index *)state;
    if (!llk_reach_allows(&index->reach, a, b)) return false;
    return index->crowded ? llk_rays_through_window(state, a, b) : llk_rays_query_avx2(state, a, b);
}

/* Three stages, each a few pairs behind the last: fetch records, aim and fetch depths, fire. */
LLK_AVX2 LLK_HOT size_t llk_rays_settle_avx2(const void *state, const llk_reach_chunk *chunk) {
    const llk_rays_index *shared = (const llk_rays_index *)state;
    const llk_rays_index index = *shared; /* a copy, which no store can alias */
    llk_rays_probe probes[LLK_RAYS_AHEAD];
    unsigned doubts[LLK_RAYS_AHEAD];
    size_t links = 0;
    for (size_t i = 0; i < LLK_RAYS_AHEAD; i++) llk_rays_prefetch(&index, chunk, i);
    for (size_t i = 0; i < chunk->count + LLK_RAYS_AHEAD; i++) {
        llk_rays_probe *probe = &probes[i % LLK_RAYS_AHEAD];
        if (i >= LLK_RAYS_AHEAD) {
            const size_t at = chunk->chosen[i - LLK_RAYS_AHEAD];
            bool linked = llk_rays_fire(&index, probe);
            if (LLK_UNLIKELY(llk_rays_in_doubt(doubts[i % LLK_RAYS_AHEAD], linked)))
                linked = llk_rays_check(shared, chunk->pairs[at].a, chunk->pairs[at].b,
                                        probe->whole, doubts[i % LLK_RAYS_AHEAD]);
            chunk->out[at] = linked;
            links += linked;
        }
        if (i >= chunk->count) continue;
        llk_rays_prefetch(&index, chunk, i + LLK_RAYS_AHEAD);
        const llk_pair *pair = chunk->pairs + chunk->chosen[i];
        probe->whole = _mm_setzero_si128();
        doubts[i % LLK_RAYS_AHEAD] = llk_rays_same_kind(&index, pair->a, pair->b)
                                         ? llk_rays_aim(&index, pair->a, pair->b, probe)
                                         : 0;
        llk_rays_cut_gaps(probe);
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
