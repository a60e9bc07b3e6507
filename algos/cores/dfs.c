/* dfs: go straight, and at each empty cell spend one turn of the budget to try both sides.
 * It recurses once per segment, so the stack does not grow with the board. The last segment is
 * walked only when it points at the goal.
 *
 * Time: O(n^turns) on a side of n, hence the limit of 4 turns. No index.
 */
#include "llk_core.h"

static bool llk_dfs_segment(const llk_grid *grid, llk_pos at, int down, int right, int turns_left,
                            llk_pos goal) {
    if (turns_left == 0) {
        const int rows = goal.row - at.row, cols = goal.col - at.col;
        if ((down ? cols : rows) != 0 || rows * down + cols * right < 0) return false;
    }
    for (;;) {
        at.row += down;
        at.col += right;
        if (*llk_grid_cell(grid, at.row, at.col) != LLK_EMPTY)
            return at.row == goal.row && at.col == goal.col;
        if (turns_left > 0 && (llk_dfs_segment(grid, at, right, down, turns_left - 1, goal) ||
                               llk_dfs_segment(grid, at, -right, -down, turns_left - 1, goal)))
            return true;
    }
}

static bool llk_dfs_linked(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    (void)state;
    const int turns = grid->max_turns;
    return llk_dfs_segment(grid, a, 0, 1, turns, b) || llk_dfs_segment(grid, a, 0, -1, turns, b) ||
           llk_dfs_segment(grid, a, 1, 0, turns, b) || llk_dfs_segment(grid, a, -1, 0, turns, b);
}

const llk_core llk_core_dfs = {
    .name = "dfs",
    .summary = "Depth-first search with a budget of turns",
    .max_turns = 4,
    .linked = llk_dfs_linked,
};
