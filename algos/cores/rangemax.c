/* rangemax: the crossing test as a range-maximum query. Every cell has a floor, the row of the next
 * obstacle below it. A column is clear between two tiles when its floor, seen from the upper tile's
 * row, is no higher than the lower tile. So only the greatest floor in the overlap matters.
 *
 *     row 0   # . A . . #      floors in the overlap: 3 1 4 2
 *     row 1     . # . .        The greatest is 4 and B is in row 3, so they link.
 *     row 2     . . . #
 *     row 3     # . . . B
 *
 * Each line of floors carries a pyramid, in which an entry is the greatest of the 16 below it.
 * A query reads 16 entries at each end of its range, and goes up a level for what lies between.
 *
 * Time: O(log overlap), whatever the distance. Memory: 12.3 bytes a cell.
 * Update: O(log side) for each empty cell that looks down or right at the changed one.
 */
#include "fast/rangemax_avx2.h"
#include "fast/rangemax_query.h"

LLK_HOT bool llk_rangemax_query(void *state, llk_pos a, llk_pos b) {
    return llk_rangemax_answer((const llk_rangemax_index *)state, a, b, llk_rangemax_reaches);
}

static llk_query llk_rangemax_fuse(const llk_grid *grid, void *state) {
    (void)grid, (void)state;
#if LLK_HAS_AVX2
    if (grid->isa == LLK_ISA_AVX2) return llk_rangemax_query_avx2;
#endif
    return llk_rangemax_query;
}

static bool llk_rangemax_linked(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    return llk_rangemax_fuse(grid, state)(state, a, b);
}

const llk_core llk_core_rangemax = {
    .name = "rangemax",
    .summary = "The crossing test as a range-maximum query; O(log n) in the worst case",
    .max_turns = 2,
    .linked = llk_rangemax_linked,
    .build = llk_rangemax_build,
    .update = llk_rangemax_update,
    .free = llk_grid_release,
    .bytes = llk_rangemax_bytes,
    .fuse = llk_rangemax_fuse,
};
