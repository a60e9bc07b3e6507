/* The solver's link test: setting it up, and the way for large boards and many turns. */
#include "solve_sight.h"

#include <string.h>

#define LLK_SIGHT_TILE 1

static bool llk_sight_make_mirror(llk_sight *sight) {
    const llk_field *field = sight->field;
    const llk_grid *grid = field->grid;
    int32_t *cells = llk_field_integers(grid, (size_t)grid->rows * (size_t)grid->cols);
    if (!cells) return false;
    for (int row = 0; row < grid->rows; row++) {
        for (int col = 0; col < grid->cols; col++) {
            int32_t content = field->cells[llk_field_cell(field, row, col)];
            if (content != LLK_EMPTY)
                cells[row * grid->cols + col] = content > 0 ? LLK_SIGHT_TILE : LLK_WALL;
        }
    }
    llk_options options = {NULL, grid->allocator, grid->isa};
    llk_status status = llk_board_new_with(&sight->mirror, grid->rows, grid->cols, cells,
                                           llk_board_rules(field->board), &options);
    llk_grid_release(grid, cells);
    return status == LLK_OK;
}

bool llk_sight_init(llk_sight *sight, const llk_field *field) {
    const llk_grid *grid = field->grid;
    sight->field = field;
    sight->mirror = NULL;
    sight->max_turns = grid->max_turns;
    if (grid->max_turns > 2 || llk_max(grid->rows, grid->cols) + 4 > LLK_SIGHT_LINES)
        return llk_sight_make_mirror(sight);
    for (int row = 0, cell = 0; row < grid->rows + 4; row++) {
        for (int col = 0; col < field->stride; col++, cell++) {
            sight->row_of[cell] = (uint8_t)row;
            sight->col_of[cell] = (uint8_t)col;
        }
    }
    llk_sight_copy(sight);
    return true;
}

void llk_sight_free(llk_sight *sight) { llk_board_free(sight->mirror); }

void llk_sight_copy(llk_sight *sight) {
    const llk_field *field = sight->field;
    if (!sight->mirror) {
        memset(sight->rows, 0, sizeof sight->rows);
        memset(sight->cols, 0, sizeof sight->cols);
        for (int32_t cell = 0; cell < field->size; cell++)
            if (field->cells[cell] != LLK_EMPTY) llk_sight_flip(sight, cell);
        return;
    }
    for (int row = 0; row < field->grid->rows; row++) {
        for (int col = 0; col < field->grid->cols; col++) {
            int32_t cell = llk_field_cell(field, row, col);
            if ((field->cells[cell] > 0) != (*llk_grid_cell(&sight->mirror->grid, row, col) > 0))
                llk_sight_mirror_flip(sight, cell);
        }
    }
}

static bool llk_sight_is_empty(const llk_sight *sight, llk_pos at) {
    return *llk_grid_cell(&sight->mirror->grid, at.row, at.col) == LLK_EMPTY;
}

void llk_sight_mirror_flip(llk_sight *sight, int32_t cell) {
    llk_pos at = llk_field_pos(sight->field, cell);
    llk_board_put(sight->mirror, at, llk_sight_is_empty(sight, at) ? LLK_SIGHT_TILE : LLK_EMPTY);
}

/* `a` holds a tile. If `b` does not, it is lent one. */
bool llk_sight_mirror_linked(llk_sight *sight, int32_t a, int32_t b) {
    llk_pos from = llk_field_pos(sight->field, a), to = llk_field_pos(sight->field, b);
    bool lend = llk_sight_is_empty(sight, to);
    if (lend) llk_board_put(sight->mirror, to, LLK_SIGHT_TILE);
    bool linked = llk_linked(sight->mirror, from, to);
    if (lend) llk_board_put(sight->mirror, to, LLK_EMPTY);
    return linked;
}
