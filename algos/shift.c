/* Where tiles go when the board settles. */
#include "board.h"

/* Packs cells `first` to `end - 1` of one row or column toward one of its ends. */
static bool llk_shift_pack(llk_board *board, llk_pair removed, bool vertical, int line, int first,
                           int end, bool toward_first) {
    const int step = toward_first ? 1 : -1;
    int source = toward_first ? first : end - 1, target = source;
    for (int left = end - first; left > 0; left--, source += step) {
        const llk_pos from = vertical ? llk_pos_at(source, line) : llk_pos_at(line, source);
        const int32_t cell = *llk_grid_cell(&board->grid, from.row, from.col);
        if (cell == LLK_WALL) target = source + step;
        if (cell <= 0 || llk_pos_equal(from, removed.a) || llk_pos_equal(from, removed.b)) continue;
        if (target != source) {
            if (!llk_list_reserve(&board->grid, &board->carries, 1, sizeof(llk_carry)))
                return false;
            const llk_pos to = vertical ? llk_pos_at(target, line) : llk_pos_at(line, target);
            const llk_carry carry = {{from, to}, cell};
            ((llk_carry *)board->carries.items)[board->carries.count++] = carry;
        }
        target += step;
    }
    return true;
}

static bool llk_shift_line(llk_board *board, llk_pair removed, bool vertical, int line) {
    const llk_shift shift = board->shift;
    const int length = vertical ? board->grid.rows : board->grid.cols;
    if (shift < LLK_SHIFT_INWARD_X)
        return llk_shift_pack(board, removed, vertical, line, 0, length,
                              shift == LLK_SHIFT_UP || shift == LLK_SHIFT_LEFT);
    const bool outward = shift == LLK_SHIFT_OUTWARD_X || shift == LLK_SHIFT_OUTWARD_Y;
    return llk_shift_pack(board, removed, vertical, line, 0, length / 2, outward) &&
           llk_shift_pack(board, removed, vertical, line, length / 2, length, !outward);
}

llk_status llk_shift_plan(llk_board *board, llk_pair removed) {
    const llk_shift shift = board->shift;
    if (shift == LLK_SHIFT_NONE) return LLK_OK;
    const bool vertical =
        shift == LLK_SHIFT_DOWN || shift == LLK_SHIFT_UP || shift >= LLK_SHIFT_INWARD_Y;
    const int lines = vertical ? board->grid.cols : board->grid.rows;
    const int line_a = vertical ? removed.a.col : removed.a.row;
    const int line_b = vertical ? removed.b.col : removed.b.row;
    const size_t start = board->carries.count;
    for (int line = 0; line < lines; line++) {
        if (board->settled && line != line_a && line != line_b) continue;
        if (!llk_shift_line(board, removed, vertical, line)) {
            board->carries.count = start;
            return LLK_NO_MEMORY;
        }
    }
    return LLK_OK;
}
