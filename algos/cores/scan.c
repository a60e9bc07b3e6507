/* scan: try every column, then every row, as the path's middle segment. That fixes both corners;
 * walk the three legs cell by cell.
 *
 *     A . . p          Time: O(n^2) on a side of n, and O(n) even when a tile is shut in.
 *           .          No index.
 *       B . q
 */
#include "llk_core.h"

/* Is every cell after `from`, up to `to` itself, empty? */
static bool llk_scan_leg(const int32_t *from, const int32_t *to, ptrdiff_t step) {
    if (to < from) step = -step;
    while (from != to) {
        from += step;
        if (*from != LLK_EMPTY) return false;
    }
    return true;
}

/* The tiles stand at `at_a` and `at_b` on different lines of `length` cells. */
static bool llk_scan_lines(const int32_t *a, int at_a, const int32_t *b, int at_b, int length,
                           ptrdiff_t along, ptrdiff_t toward_b, int max_turns) {
    for (int at = -1; at <= length; at++) {
        const int32_t *p = a + (at - at_a) * along, *q = b + (at - at_b) * along;
        if (llk_scan_leg(a, p, along) && llk_scan_leg(b, q, along) &&
            (p != a) + (q != b) <= max_turns &&
            llk_scan_leg(p, q - toward_b, toward_b < 0 ? -toward_b : toward_b))
            return true;
    }
    return false;
}

static bool llk_scan_linked(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    (void)state;
    const int32_t *cell_a = llk_grid_cell(grid, a.row, a.col);
    const int32_t *cell_b = llk_grid_cell(grid, b.row, b.col);
    const ptrdiff_t down = grid->stride;
    return (a.row != b.row && llk_scan_lines(cell_a, a.col, cell_b, b.col, grid->cols, 1,
                                             a.row < b.row ? down : -down, grid->max_turns)) ||
           (a.col != b.col && llk_scan_lines(cell_a, a.row, cell_b, b.row, grid->rows, down,
                                             a.col < b.col ? 1 : -1, grid->max_turns));
}

const llk_core llk_core_scan = {
    .name = "scan",
    .summary = "Tries every pair of corners, walking each leg",
    .max_turns = 2,
    .linked = llk_scan_linked,
};
