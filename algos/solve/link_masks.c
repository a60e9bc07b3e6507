/* The solver's link test: setting it up, and the way for large boards and many turns. */
#include "link_masks.h"

#include <string.h>

#define LLK_LINK_MASKS_TILE 1

static bool llk_link_masks_make_mirror(llk_link_masks *masks) {
    const llk_work_board *work = masks->work;
    const llk_grid *grid = work->grid;
    int32_t *cells = llk_work_board_integers(grid, (size_t)grid->rows * (size_t)grid->cols);
    if (!cells) return false;
    for (int row = 0; row < grid->rows; row++) {
        for (int col = 0; col < grid->cols; col++) {
            int32_t content = work->cells[llk_work_board_cell(work, row, col)];
            if (content != LLK_EMPTY)
                cells[row * grid->cols + col] = content > 0 ? LLK_LINK_MASKS_TILE : LLK_WALL;
        }
    }
    llk_options options = {NULL, grid->allocator, grid->isa};
    llk_status status = llk_board_new_with(&masks->mirror, grid->rows, grid->cols, cells,
                                           llk_board_rules(work->board), &options);
    llk_grid_release(grid, cells);
    return status == LLK_OK;
}

bool llk_link_masks_init(llk_link_masks *masks, const llk_work_board *work) {
    const llk_grid *grid = work->grid;
    masks->work = work;
    masks->mirror = NULL;
    masks->max_turns = grid->max_turns;
    if (!llk_link_masks_fit(grid)) return llk_link_masks_make_mirror(masks);
    for (int row = 0, cell = 0; row < grid->rows + 4; row++) {
        for (int col = 0; col < work->stride; col++, cell++) {
            masks->row_of[cell] = (uint8_t)row;
            masks->col_of[cell] = (uint8_t)col;
        }
    }
    llk_link_masks_copy(masks);
    return true;
}

void llk_link_masks_free(llk_link_masks *masks) { llk_board_free(masks->mirror); }

void llk_link_masks_copy(llk_link_masks *masks) {
    const llk_work_board *work = masks->work;
    if (!masks->mirror) {
        memset(masks->rows, 0, sizeof masks->rows);
        memset(masks->cols, 0, sizeof masks->cols);
        for (int32_t cell = 0; cell < work->size; cell++)
            if (work->cells[cell] != LLK_EMPTY) llk_link_masks_flip(masks, cell);
        return;
    }
    for (int row = 0; row < work->grid->rows; row++) {
        for (int col = 0; col < work->grid->cols; col++) {
            int32_t cell = llk_work_board_cell(work, row, col);
            if ((work->cells[cell] > 0) != (*llk_grid_cell(&masks->mirror->grid, row, col) > 0))
                llk_link_masks_mirror_flip(masks, cell);
        }
    }
}

static bool llk_link_masks_is_empty(const llk_link_masks *masks, llk_pos at) {
    return *llk_grid_cell(&masks->mirror->grid, at.row, at.col) == LLK_EMPTY;
}

void llk_link_masks_mirror_flip(llk_link_masks *masks, int32_t cell) {
    llk_pos at = llk_work_board_pos(masks->work, cell);
    llk_board_put(masks->mirror, at,
                  llk_link_masks_is_empty(masks, at) ? LLK_LINK_MASKS_TILE : LLK_EMPTY);
}

/* `a` holds a tile. If `b` does not, it is lent one. */
bool llk_link_masks_mirror_linked(llk_link_masks *masks, int32_t a, int32_t b) {
    llk_pos from = llk_work_board_pos(masks->work, a), to = llk_work_board_pos(masks->work, b);
    bool lend = llk_link_masks_is_empty(masks, to);
    if (lend) llk_board_put(masks->mirror, to, LLK_LINK_MASKS_TILE);
    bool linked = llk_linked(masks->mirror, from, to);
    if (lend) llk_board_put(masks->mirror, to, LLK_EMPTY);
    return linked;
}
