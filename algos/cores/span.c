/* span: the baseline. A tile's span is the tile and the empty cells on both sides of it. Two tiles
 * link when some line crosses both their row spans, or both their column spans, and is empty in
 * between. Walk the spans toward each other first: most pairs fail there.
 *
 *     # . A . . . #
 *           | | |         Time: O(overlap x distance), usually a few steps. No index.
 *       # # . . B . #
 */
#include "llk_core.h"
#include "machine.h"

/* The farthest position, up to `stop`, that the tile's span covers in `direction`. */
LLK_INLINE int llk_span_end(const int32_t *line, int at, int direction, int stop, ptrdiff_t along) {
    while (at * direction < stop * direction && line[(at + direction) * along] == LLK_EMPTY)
        at += direction;
    return at;
}

/* Lines are rows or columns. The `near` tile stands no farther along its line than the `far`. */
LLK_INLINE bool llk_span_cross(const llk_grid *grid, int near_line, int near_at, int far_line,
                               int far_at, ptrdiff_t along, ptrdiff_t across, int length) {
    if (grid->max_turns == 0 && near_at != far_at) return false;
    const int32_t *near_cells = grid->cells + near_line * across;
    const int32_t *far_cells = grid->cells + far_line * across;
    const int near_end = llk_span_end(near_cells, near_at, 1, length, along);
    const int far_start = llk_span_end(far_cells, far_at, -1, -1, along);
    if (near_end < far_start) return false;
    const int near_start = llk_span_end(near_cells, near_at, -1, far_start, along);
    const int far_end = llk_span_end(far_cells, far_at, 1, near_end, along);
    const int first = near_start > far_start ? near_start : far_start;
    const int last = near_end < far_end ? near_end : far_end;

    const int32_t *top = near_line < far_line ? near_cells : far_cells;
    const int gap = near_line < far_line ? far_line - near_line : near_line - far_line;
    for (int at = first; at <= last; at++) {
        if (grid->max_turns < 2 && (at != near_at) + (at != far_at) > grid->max_turns) continue;
        int walked = 1;
        while (walked < gap && top[walked * across + at * along] == LLK_EMPTY) walked++;
        if (walked >= gap) return true;
    }
    return false;
}

static bool llk_span_linked(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    (void)state;
    const llk_pos left = a.col < b.col ? a : b, right = a.col < b.col ? b : a;
    if (llk_span_cross(grid, left.row, left.col, right.row, right.col, 1, grid->stride, grid->cols))
        return true;
    const llk_pos upper = a.row < b.row ? a : b, lower = a.row < b.row ? b : a;
    return llk_span_cross(grid, upper.col, upper.row, lower.col, lower.row, grid->stride, 1,
                          grid->rows);
}

const llk_core llk_core_span = {
    .name = "span",
    .summary = "Walks the two tiles' spans, then each crossing in their overlap (the baseline)",
    .max_turns = 2,
    .linked = llk_span_linked,
};
