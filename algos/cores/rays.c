/* rays: a tile keeps its kind and the lengths of its four rays, the empty cells in each direction,
 * in one 8-byte record. Two records give the overlap of the spans. Every cell also has its depth,
 * the distance to the next obstacle below, so one vector compare along the upper tile's row tests
 * all the crossings. A transposed plane does the same for columns.
 *
 *     # . A . . #      depths in the overlap: 3 1 4 2
 *       . # . .        A and B are 3 rows apart, so two crossings are clear.
 *       . . . #
 *       . . B .
 *
 * Lengths are bytes. The longest stands for "at least this", and is followed in hops. Tiles that
 * are too far apart for the longest run on the board are refused without reading either (reach.h).
 * Time: O(1 + overlap / 32) for each 254 cells of distance; usually about four cache lines.
 * Memory: 10 bytes a cell, or 11.5 with rays_window_avx2.h. Update: O(length of the four rays).
 */
#include "fast/rays_avx2.h"
#include "fast/rays_build.h"
#include "fast/rays_query.h"
#include "fast/reach_avx2.h"

#define LLK_RAYS_QUERY(name, turns)                                                                \
    LLK_HOT bool name(void *state, llk_pos a, llk_pos b) {                                         \
        const llk_rays_index *index = (const llk_rays_index *)state;                               \
        if (!llk_rays_plausible(index, turns, a, b)) return false;                                 \
        if ((turns) == 2) llk_rays_prefetch_middles(index, a, b);                                  \
        return llk_rays_settle(index, turns, a, b);                                                \
    }

LLK_RAYS_QUERY(llk_rays_query_0, 0)
LLK_RAYS_QUERY(llk_rays_query_1, 1)
LLK_RAYS_QUERY(llk_rays_query_2, 2)

static size_t llk_rays_settle_chunk(const void *state, const llk_reach_chunk *chunk) {
    const llk_rays_index *index = (const llk_rays_index *)state;
    const int turns = index->grid->max_turns;
    size_t links = 0;
    for (size_t i = 0; i < LLK_RAYS_AHEAD; i++) llk_rays_prefetch(index, chunk, i);
    for (size_t i = 0; i < chunk->count; i++) {
        llk_rays_prefetch(index, chunk, i + LLK_RAYS_AHEAD);
        if (turns == 2 && i + LLK_RAYS_AHEAD < chunk->count) {
            const llk_pair *later = chunk->pairs + chunk->chosen[i + LLK_RAYS_AHEAD];
            llk_rays_prefetch_middles(index, later->a, later->b);
        }
        const llk_pair *pair = chunk->pairs + chunk->chosen[i];
        const bool linked = llk_rays_settle(index, turns, pair->a, pair->b);
        chunk->out[chunk->chosen[i]] = linked;
        links += linked;
    }
    return links;
}

static const llk_query llk_rays_queries[3] = {llk_rays_query_0, llk_rays_query_1, llk_rays_query_2};

static llk_query llk_rays_fuse(const llk_grid *grid, void *state) {
    (void)state;
#if LLK_HAS_AVX2
    if (((const llk_rays_index *)state)->windows.kinds) return llk_rays_query_windows;
    if (grid->isa == LLK_ISA_AVX2 && grid->max_turns == 2) return llk_rays_query_avx2;
#endif
    return llk_rays_queries[grid->max_turns];
}

static size_t llk_rays_batch(const llk_grid *grid, void *state, const llk_pair *pairs, size_t count,
                             bool *out) {
    const llk_reach reach = llk_reach_of(grid, ((const llk_rays_index *)state)->longest);
    llk_reach_settle settle = llk_rays_settle_chunk;
#if LLK_HAS_AVX2
    if (grid->isa == LLK_ISA_AVX2 && grid->max_turns == 2) settle = llk_rays_settle_avx2;
#endif
    return llk_reach_batch(grid, reach, state, settle, pairs, count, out);
}

const llk_core llk_core_rays = {
    .name = "rays",
    .summary = "Stored distances to obstacles; all crossings in one vector compare",
    .max_turns = 2,
    .linked = llk_rays_linked,
    .build = llk_rays_build,
    .update = llk_rays_update,
    .free = llk_rays_free,
    .bytes = llk_rays_bytes,
    .batch = llk_rays_batch,
    .fuse = llk_rays_fuse,
};
