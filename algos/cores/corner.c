/* corner: the usual tutorial's method. Try a straight line; then the two corners of the rectangle;
 * then walk out from the first tile, trying the one-corner test from each empty cell.
 *
 *     A . . x          Time: O(n^2) on a side of n.
 *           .          No index.
 *       B . c
 */
#include "llk_core.h"

/* Are the cells between two different cells of one line all empty? */
static bool llk_corner_straight(const llk_grid *grid, llk_pos a, llk_pos b) {
    const int32_t *from = llk_grid_cell(grid, a.row, a.col),
                  *to = llk_grid_cell(grid, b.row, b.col);
    ptrdiff_t step = a.row == b.row ? 1 : grid->stride;
    if (to < from) step = -step;
    for (from += step; from != to; from += step)
        if (*from != LLK_EMPTY) return false;
    return true;
}

static bool llk_corner_through(const llk_grid *grid, llk_pos a, llk_pos corner, llk_pos b) {
    return *llk_grid_cell(grid, corner.row, corner.col) == LLK_EMPTY &&
           llk_corner_straight(grid, a, corner) && llk_corner_straight(grid, corner, b);
}

static bool llk_corner_one(const llk_grid *grid, llk_pos a, llk_pos b) {
    if (a.row == b.row || a.col == b.col) return false;
    const llk_pos first = {a.row, b.col}, second = {b.row, a.col};
    return llk_corner_through(grid, a, first, b) || llk_corner_through(grid, a, second, b);
}

static bool llk_corner_walk(const llk_grid *grid, llk_pos a, llk_pos b, int down, int right) {
    for (;;) {
        a.row += down;
        a.col += right;
        if (*llk_grid_cell(grid, a.row, a.col) != LLK_EMPTY) return false;
        if (llk_corner_one(grid, a, b)) return true;
    }
}

static bool llk_corner_linked(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    (void)state;
    if ((a.row == b.row || a.col == b.col) && llk_corner_straight(grid, a, b)) return true;
    if (grid->max_turns >= 1 && llk_corner_one(grid, a, b)) return true;
    return grid->max_turns >= 2 &&
           (llk_corner_walk(grid, a, b, 0, 1) || llk_corner_walk(grid, a, b, 0, -1) ||
            llk_corner_walk(grid, a, b, 1, 0) || llk_corner_walk(grid, a, b, -1, 0));
}

const llk_core llk_core_corner = {
    .name = "corner",
    .summary = "Straight, then one corner, then one corner from each cell in sight",
    .max_turns = 2,
    .linked = llk_corner_linked,
};
