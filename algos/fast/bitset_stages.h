/* The bitset core's queries on boards that outgrow the cache. On a sparse one a query has three
 * stages, and each asks memory for what the next will read: fetch the tiles' words, aim at the
 * overlaps, and fire the search. A batch keeps several pairs at different stages.
 */
#ifndef LLK_BITSET_STAGES_H
#define LLK_BITSET_STAGES_H

#include "bitset_large.h"
#include "reach_avx2.h"

/* The plain query and its parts, from bitset.c. */
typedef bool (*llk_bitset_test)(const uint64_t *words, int count, uint64_t wanted);
LLK_INLINE bool llk_bitset_clear_portable(const uint64_t *words, int count, uint64_t wanted);
LLK_INLINE llk_bitset_area llk_bitset_overlap(const llk_bitset_plane *plane, int line_a, int bit_a,
                                              int line_b, int bit_b);
LLK_INLINE bool llk_bitset_search(const llk_bitset_plane *plane, llk_bitset_area area, int bit_a,
                                  int bit_b, int max_turns, llk_bitset_test any_clear);
static bool llk_bitset_strips(const llk_grid *grid, const void *state, llk_pos a, llk_pos b);

LLK_INLINE void llk_bitset_aim(const llk_bitset_index *index, llk_pos a, llk_pos b,
                               llk_bitset_area areas[2]) {
    areas[0] = llk_bitset_overlap(&index->rows, a.row, a.col + 2, b.row, b.col + 2);
    llk_bitset_fetch_area(&index->rows, areas[0]);
    areas[1] = llk_bitset_overlap(&index->cols, a.col, a.row + 2, b.col, b.row + 2);
    llk_bitset_fetch_area(&index->cols, areas[1]);
}

LLK_INLINE bool llk_bitset_fire(const llk_bitset_index *index, llk_pos a, llk_pos b,
                                const llk_bitset_area areas[2]) {
    return (llk_bitset_search(&index->rows, areas[0], 0, 0, 2, llk_bitset_clear_portable) ||
            llk_bitset_search(&index->cols, areas[1], 0, 0, 2, llk_bitset_clear_portable)) &&
           llk_grid_matches(index->grid, a, b);
}

LLK_OUTLINE bool llk_bitset_large_settle(llk_bitset_index *index, llk_pos a, llk_pos b) {
    if (index->note_count) llk_bitset_read_notes(index);
    llk_bitset_fetch(index, a, b);
    if (!index->staged)
        return llk_grid_matches(index->grid, a, b) && llk_bitset_strips(index->grid, index, a, b);
    llk_bitset_area areas[2];
    llk_bitset_aim(index, a, b, areas);
    return llk_bitset_fire(index, a, b, areas);
}

LLK_HOT bool llk_bitset_large_query(void *state, llk_pos a, llk_pos b) {
    llk_bitset_index *index = (llk_bitset_index *)state;
    if (LLK_UNLIKELY(!llk_reach_on_board(&index->reach, a, b))) return false;
    /* Until the notes are read, the reach may be too short. */
    if (!index->note_count && !llk_reach_allows(&index->reach, a, b)) return false;
    return llk_bitset_large_settle(index, a, b);
}

static size_t llk_bitset_large_chunk(const void *state, const llk_reach_chunk *chunk) {
    const llk_bitset_index *index = (const llk_bitset_index *)state;
    const size_t ahead = 4, count = chunk->count;
    const bool staged = index->staged;
    llk_bitset_area areas[4][2];
    size_t links = 0;
    for (size_t i = 0; i < count + 2 * ahead; i++) {
        if (i < count) {
            const llk_pair pair = chunk->pairs[chunk->chosen[i]];
            llk_bitset_fetch(index, pair.a, pair.b);
        }
        if (i >= 2 * ahead) {
            const size_t at = chunk->chosen[i - 2 * ahead];
            const llk_pos a = chunk->pairs[at].a, b = chunk->pairs[at].b;
            links += chunk->out[at] = staged ? llk_bitset_fire(index, a, b, areas[i % ahead])
                                             : llk_grid_matches(index->grid, a, b) &&
                                                   llk_bitset_strips(index->grid, index, a, b);
        }
        if (staged && i >= ahead && i < count + ahead) {
            const llk_pair pair = chunk->pairs[chunk->chosen[i - ahead]];
            llk_bitset_aim(index, pair.a, pair.b, areas[i % ahead]);
        }
    }
    return links;
}

static size_t llk_bitset_large_batch(llk_bitset_index *index, const llk_pair *pairs, size_t count,
                                     bool *out) {
    llk_bitset_read_notes(index);
    return llk_reach_batch(index->grid, index->reach, index, llk_bitset_large_chunk, pairs, count,
                           out);
}

#endif
