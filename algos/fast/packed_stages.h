/* The packed core's queries on boards that outgrow the cache. On a sparse one a query has three
 * stages, and each asks memory for what the next will read: fetch the tiles' words, aim at the
 * overlaps, and fire the search. A batch keeps several pairs at different stages.
 */
#ifndef LLK_PACKED_STAGES_H
#define LLK_PACKED_STAGES_H

#include "packed_large.h"
#include "reach_avx2.h"

/* The plain query and its parts, from packed.c. */
typedef bool (*llk_packed_test)(const uint64_t *words, int count, uint64_t wanted);
LLK_INLINE bool llk_packed_clear_portable(const uint64_t *words, int count, uint64_t wanted);
LLK_INLINE llk_packed_area llk_packed_overlap(const llk_packed_plane *plane, int line_a, int bit_a,
                                              int line_b, int bit_b);
LLK_INLINE bool llk_packed_search(const llk_packed_plane *plane, llk_packed_area area, int bit_a,
                                  int bit_b, int max_turns, llk_packed_test any_clear);
static bool llk_packed_strips(const llk_grid *grid, const void *state, llk_pos a, llk_pos b);

LLK_INLINE void llk_packed_aim(const llk_packed_index *index, llk_pos a, llk_pos b,
                               llk_packed_area areas[2]) {
    areas[0] = llk_packed_overlap(&index->rows, a.row, a.col + 2, b.row, b.col + 2);
    llk_packed_fetch_area(&index->rows, areas[0]);
    areas[1] = llk_packed_overlap(&index->cols, a.col, a.row + 2, b.col, b.row + 2);
    llk_packed_fetch_area(&index->cols, areas[1]);
}

LLK_INLINE bool llk_packed_fire(const llk_packed_index *index, llk_pos a, llk_pos b,
                                const llk_packed_area areas[2]) {
    return (llk_packed_search(&index->rows, areas[0], 0, 0, 2, llk_packed_clear_portable) ||
            llk_packed_search(&index->cols, areas[1], 0, 0, 2, llk_packed_clear_portable)) &&
           llk_grid_matches(index->grid, a, b);
}

LLK_OUTLINE bool llk_packed_large_settle(llk_packed_index *index, llk_pos a, llk_pos b) {
    if (index->note_count) llk_packed_read_notes(index);
    llk_packed_fetch(index, a, b);
    if (!index->staged)
        return llk_grid_matches(index->grid, a, b) && llk_packed_strips(index->grid, index, a, b);
    llk_packed_area areas[2];
    llk_packed_aim(index, a, b, areas);
    return llk_packed_fire(index, a, b, areas);
}

LLK_HOT bool llk_packed_large_query(void *state, llk_pos a, llk_pos b) {
    llk_packed_index *index = (llk_packed_index *)state;
    if (LLK_UNLIKELY(!llk_reach_on_board(&index->reach, a, b))) return false;
    /* Until the notes are read, the reach may be too short. */
    if (!index->note_count && !llk_reach_allows(&index->reach, a, b)) return false;
    return llk_packed_large_settle(index, a, b);
}

static size_t llk_packed_large_chunk(const void *state, const llk_reach_chunk *chunk) {
    const llk_packed_index *index = (const llk_packed_index *)state;
    const size_t ahead = 4, count = chunk->count;
    const bool staged = index->staged;
    llk_packed_area areas[4][2];
    size_t links = 0;
    for (size_t i = 0; i < count + 2 * ahead; i++) {
        if (i < count) {
            const llk_pair pair = chunk->pairs[chunk->chosen[i]];
            llk_packed_fetch(index, pair.a, pair.b);
        }
        if (i >= 2 * ahead) {
            const size_t at = chunk->chosen[i - 2 * ahead];
            const llk_pos a = chunk->pairs[at].a, b = chunk->pairs[at].b;
            links += chunk->out[at] = staged ? llk_packed_fire(index, a, b, areas[i % ahead])
                                             : llk_grid_matches(index->grid, a, b) &&
                                                   llk_packed_strips(index->grid, index, a, b);
        }
        if (staged && i >= ahead && i < count + ahead) {
            const llk_pair pair = chunk->pairs[chunk->chosen[i - ahead]];
            llk_packed_aim(index, pair.a, pair.b, areas[i % ahead]);
        }
    }
    return links;
}

static size_t llk_packed_large_batch(llk_packed_index *index, const llk_pair *pairs, size_t count,
                                     bool *out) {
    llk_packed_read_notes(index);
    return llk_reach_batch(index->grid, index->reach, index, llk_packed_large_chunk, pairs, count,
                           out);
}

#endif
