/* A plain walk along the lines. On a sparse board the oracle needs an area where this needs a few
 * lines. Its users have the oracle check some of its answers. */
#include "workload_parts.h"

/* The board, or its transpose. */
typedef struct {
    const int32_t *cells;
    int cols, margin;
    ptrdiff_t down, across;
} view;

static int last_open(const view *board, llk_pos from, int step) {
    const int32_t *line = board->cells + from.row * board->down;
    int col = from.col + step, end = step > 0 ? board->cols : -1;
    while (col != end && line[col * board->across] == LLK_EMPTY) col += step;
    return col == end && board->margin ? col : col - step;
}

/* Is there a clear column that both tiles reach along their rows? Tiles in one row that see each
   other share a column too, unless they touch, which the transposed question catches. */
static bool has_crossing(uint64_t *steps, const view *board, llk_pos a, llk_pos b) {
    int first = last_open(board, a, -1), last = last_open(board, a, 1);
    int b_first = last_open(board, b, -1), b_last = last_open(board, b, 1);
    int top = a.row < b.row ? a.row : b.row, bottom = a.row + b.row - top;
    *steps += (uint64_t)(last - first + b_last - b_first);
    for (int col = first > b_first ? first : b_first; col <= last && col <= b_last; col++) {
        if (col < 0 || col == board->cols) return true; /* the ring */
        const int32_t *column = board->cells + col * board->across;
        int row = top + 1;
        while (row < bottom && column[row * board->down] == LLK_EMPTY) row++;
        *steps += (uint64_t)(row - top);
        if (row >= bottom) return true;
    }
    return false;
}

bool recipe_links_in_two_turns(const workload_recipe *recipe, const int32_t *cells, llk_pair pair,
                               uint64_t *steps) {
    const llk_pos a = pair.a, b = pair.b;
    int cols = recipe->cols, margin = recipe->rules.ring;
    view plain = {cells, cols, margin, cols, 1};
    view transposed = {cells, recipe->rows, margin, 1, cols};
    return has_crossing(steps, &plain, a, b) ||
           has_crossing(steps, &transposed, (llk_pos){a.col, a.row}, (llk_pos){b.col, b.row});
}
