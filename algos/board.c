/* Making, copying and changing boards. */
#include "board.h"

#include <string.h>

llk_rules llk_classic_rules(void) {
    llk_rules rules = {2, true, LLK_SHIFT_NONE, 0};
    return rules;
}

llk_status llk_grid_describe(llk_grid *grid, int rows, int cols, llk_rules rules,
                             const llk_options *options) {
    if (rows < 1 || rows > LLK_MAX_SIDE || cols < 1 || cols > LLK_MAX_SIDE) return LLK_BAD_SIZE;
    if (rules.max_turns < 0 || !llk_shift_name(rules.shift) || rules.flags) return LLK_BAD_RULES;
    memset(grid, 0, sizeof *grid);
    grid->rows = rows;
    grid->cols = cols;
    grid->max_turns = rules.max_turns;
    grid->ring = rules.ring;
    grid->stride = cols + 4;
    const llk_isa best = llk_best_isa();
    grid->isa = best == LLK_ISA_PORTABLE ? LLK_ISA_PORTABLE : LLK_ISA_AVX2;
    if (!options) return LLK_OK;
    if (!options->allocator.allocate != !options->allocator.release) return LLK_BAD_ARGUMENT;
    grid->allocator = options->allocator;
    if (options->isa == LLK_ISA_PORTABLE) grid->isa = LLK_ISA_PORTABLE;
    return (unsigned)options->isa <= (unsigned)best ? LLK_OK : LLK_BAD_ISA;
}

static int32_t *llk_board_row(const llk_board *board, int row) {
    return board->storage + (row + 2) * board->grid.stride + 2;
}

static bool llk_board_is_cell(int32_t cell) { return cell >= 0 || cell == LLK_WALL; }

static void llk_board_draw_frames(llk_board *board) {
    const int rows = board->grid.rows, cols = board->grid.cols;
    const int32_t ring = board->grid.ring ? LLK_EMPTY : LLK_WALL;
    for (int row = -2; row < rows + 2; row++) {
        int32_t *line = llk_board_row(board, row);
        const int32_t edge = row == -2 || row == rows + 1 ? LLK_WALL : ring;
        line[-2] = line[cols + 1] = LLK_WALL;
        line[-1] = line[cols] = edge;
        if (row < 0 || row >= rows)
            for (int col = 0; col < cols; col++) line[col] = edge;
    }
}

/* Copies `count` cells, and adds to four counts of the empty ones and four ORs of all. With a
   constant count, compilers use vectors. */
LLK_INLINE void llk_board_copy(int32_t *to, const int32_t *from, int count, uint32_t *empty,
                               uint32_t *signs) {
    int32_t cells[4];
    memcpy(cells, from, (size_t)count * sizeof *cells);
    memcpy(to, cells, (size_t)count * sizeof *cells);
    for (int n = 0; n < count; n++) {
        empty[n] += cells[n] == LLK_EMPTY;
        signs[n] |= (uint32_t)cells[n];
    }
}

/* Copies the cells in, and counts the tiles and walls. False if one is no legal cell. */
static bool llk_board_fill(llk_board *board, const int32_t *cells, ptrdiff_t stride,
                           size_t *walls) {
    const int rows = board->grid.rows, cols = board->grid.cols;
    uint32_t empty[4] = {0}, signs[4] = {0}, last_empty = 0, last_signs = 0, negative = 0,
             walled = 0;
    for (int row = 0; row < rows; row++) {
        const int32_t *from = cells + row * stride;
        int32_t *to = llk_board_row(board, row);
        int col = 0;
        for (; col + 4 <= cols; col += 4) llk_board_copy(to + col, from + col, 4, empty, signs);
        for (; col < cols; col++) llk_board_copy(to + col, from + col, 1, &last_empty, &last_signs);
    }
    for (int n = 0; n < 4; n++) last_empty += empty[n], last_signs |= signs[n];
    for (int row = 0; last_signs >> 31 && row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            walled += cells[row * stride + col] == LLK_WALL;
            negative += cells[row * stride + col] < 0;
        }
    }
    board->tiles = (size_t)rows * (size_t)cols - last_empty - walled;
    board->settled = last_empty == 0; /* no room to fall */
    *walls = walled;
    return negative == walled;
}

/* A board with its frames, and as yet no cells and no core. It is one block with its cells. */
static llk_board *llk_board_allocate(const llk_grid *grid, llk_shift shift, llk_isa isa) {
    const size_t head = (sizeof(llk_board) + 63) / 64 * 64;
    const size_t padded = (size_t)(grid->rows + 4) * (size_t)grid->stride;
    char *memory = (char *)llk_grid_reserve(grid, head + padded * sizeof(int32_t));
    if (!memory) return NULL;
    llk_board *board = (llk_board *)memset(memory, 0, sizeof *board);
    board->grid = *grid;
    board->shift = shift;
    board->isa = isa;
    board->storage = (int32_t *)(void *)(memory + head);
    board->grid.cells = llk_board_row(board, 0);
    llk_board_draw_frames(board);
    return board;
}

static llk_status llk_board_hand_over(llk_board **out, llk_board *board, llk_status status) {
    if (status == LLK_OK)
        *out = board;
    else
        llk_board_free(board);
    return status;
}

llk_status llk_board_build(llk_board *board, const llk_core *core, const llk_grid *grid) {
    board->core = core;
    if (core->build) {
        board->state = core->build(grid);
        if (!board->state) return LLK_NO_MEMORY;
    }
    llk_link_connect(board);
    return LLK_OK;
}

llk_status llk_board_new_with(llk_board **out, int rows, int cols, const int32_t *cells,
                              llk_rules rules, const llk_options *options) {
    if (!out) return LLK_BAD_ARGUMENT;
    *out = NULL;
    llk_grid grid;
    const llk_status status = llk_grid_describe(&grid, rows, cols, rules, options);
    if (status != LLK_OK) return status;
    const llk_core *core = options ? options->core : NULL;
    if (!cells || (core && !core->linked)) return LLK_BAD_ARGUMENT;
    if (core && !llk_core_accepts(core, &grid)) return LLK_UNSUPPORTED;
    const llk_isa isa = options && options->isa != LLK_ISA_BEST ? options->isa : llk_best_isa();
    llk_board *board = llk_board_allocate(&grid, rules.shift, isa);
    size_t walls;
    if (!board) return LLK_NO_MEMORY;
    if (!llk_board_fill(board, cells, cols, &walls))
        return llk_board_hand_over(out, board, LLK_BAD_CELL);
    return llk_board_hand_over(out, board,
                               core ? llk_board_build(board, core, &board->grid)
                                    : llk_auto_start(board, walls));
}

llk_status llk_board_new(llk_board **out, int rows, int cols, const int32_t *cells, llk_rules rules,
                         const char *core) {
    llk_options options;
    memset(&options, 0, sizeof options);
    if (out && core && strcmp(core, "auto") != 0) {
        *out = NULL;
        options.core = llk_core_find(core);
        if (!options.core) return LLK_UNKNOWN_CORE;
    }
    return llk_board_new_with(out, rows, cols, cells, rules, &options);
}

llk_status llk_board_clone(llk_board **out, const llk_board *board) {
    if (out) *out = NULL;
    if (!out || !board) return LLK_BAD_ARGUMENT;
    llk_board *copy = llk_board_allocate(&board->grid, board->shift, board->isa);
    size_t walls;
    if (!copy) return LLK_NO_MEMORY;
    llk_board_fill(copy, board->grid.cells, board->grid.stride, &walls);
    llk_status status = board->hooks.clone ? board->hooks.clone(copy, board)
                                           : llk_board_build(copy, board->core, &copy->grid);
    if (status == LLK_OK) status = llk_history_copy(copy, board);
    return llk_board_hand_over(out, copy, status);
}

/* Cell by cell, which no core can fail to follow. A change costs some cores the run of empty cells
   above it and to its left. So obstacles arrive from the first cell on, and leave from the last
   cell back: no run is then paid for twice. */
static void llk_board_change_all(llk_board *board, const int32_t *cells) {
    const int rows = board->grid.rows, cols = board->grid.cols;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++, cells++)
            if (*cells != LLK_EMPTY) llk_board_change(board, llk_pos_at(row, col), *cells);
    for (int row = rows - 1; row >= 0; row--)
        for (int col = cols - 1; col >= 0; col--)
            if (*--cells == LLK_EMPTY) llk_board_change(board, llk_pos_at(row, col), LLK_EMPTY);
}

llk_status llk_board_reload(llk_board *board, const int32_t *cells) {
    if (!board || !cells) return LLK_BAD_ARGUMENT;
    const size_t cols = (size_t)board->grid.cols, area = (size_t)board->grid.rows * cols;
    size_t changes = 0, walls;
    for (int row = 0; row < board->grid.rows; row++) {
        const int32_t *from = cells + (size_t)row * cols, *to = llk_board_row(board, row);
        for (size_t col = 0; col < cols; col++) {
            if (!llk_board_is_cell(from[col])) return LLK_BAD_CELL;
            changes += from[col] != to[col];
        }
    }
    if (board->hooks.edit) board->hooks.edit(board);
    /* A change costs as much as building 5 to 50 cells, by the index. */
    if (board->hooks.rebuild && changes > area / 16) {
        llk_board_fill(board, cells, (ptrdiff_t)cols, &walls);
        board->changes += changes;
        board->pair_cache_valid = false;
        board->hooks.rebuild(board, walls);
    } else {
        llk_board_change_all(board, cells);
    }
    llk_history_clear(board);
    return LLK_OK;
}

llk_status llk_board_prepare(llk_board *board) {
    if (!board) return LLK_BAD_ARGUMENT;
    if (board->hooks.prepare) board->hooks.prepare(board);
    return LLK_OK;
}

void llk_board_free(llk_board *board) {
    if (!board) return;
    const llk_grid *grid = &board->grid;
    if (board->hooks.free)
        board->hooks.free(board);
    else if (board->state && board->core->free)
        board->core->free(grid, board->state);
    llk_list_free(grid, &board->steps);
    llk_list_free(grid, &board->carries);
    llk_list_free(grid, &board->taken);
    llk_list_free(grid, &board->plan);
    llk_list_free(grid, &board->pair_cache);
    llk_grid_release(grid, board);
}

int llk_board_rows(const llk_board *board) { return board->grid.rows; }
int llk_board_cols(const llk_board *board) { return board->grid.cols; }
llk_isa llk_board_isa(const llk_board *board) { return board->isa; }
size_t llk_tiles_left(const llk_board *board) { return board->tiles; }

const llk_core *llk_board_core(const llk_board *board) {
    return board->hooks.core ? board->hooks.core : board->core;
}

llk_rules llk_board_rules(const llk_board *board) {
    llk_rules rules = {board->grid.max_turns, board->grid.ring, board->shift, 0};
    return rules;
}

size_t llk_board_index_bytes(const llk_board *board) {
    return board->core->bytes ? board->core->bytes(&board->grid, board->state) : 0;
}

void llk_board_cells(const llk_board *board, int32_t *cells) {
    const size_t cols = (size_t)board->grid.cols;
    for (int row = 0; row < board->grid.rows; row++)
        memcpy(cells + (size_t)row * cols, llk_board_row(board, row), cols * sizeof *cells);
}

int32_t llk_get(const llk_board *board, llk_pos at) {
    return llk_grid_contains(&board->grid, at) ? llk_board_row(board, at.row)[at.col] : LLK_WALL;
}

/* Out of line, so that the usual change saves no registers. */
LLK_OUTLINE void llk_board_interrupt_game(llk_board *board, llk_pos at, int32_t cell) {
    if (*llk_board_cell(board, at) != cell) board->hooks.edit(board);
    llk_board_change(board, at, cell);
}

void llk_board_put(llk_board *board, llk_pos at, int32_t cell) {
    if (LLK_UNLIKELY(board->hooks.edit))
        llk_board_interrupt_game(board, at, cell);
    else
        llk_board_change(board, at, cell);
}

LLK_OUTLINE llk_status llk_board_set_in_game(llk_board *board, llk_pos at, int32_t cell) {
    llk_history_clear(board);
    llk_board_put(board, at, cell);
    return LLK_OK;
}

llk_status llk_set(llk_board *board, llk_pos at, int32_t cell) {
    if (!board) return LLK_BAD_ARGUMENT;
    if (!llk_grid_contains(&board->grid, at)) return LLK_OFF_BOARD;
    if (!llk_board_is_cell(cell)) return LLK_BAD_CELL;
    if (LLK_UNLIKELY(board->steps.count | board->carries.count | (uintptr_t)board->hooks.edit))
        return llk_board_set_in_game(board, at, cell);
    llk_board_change(board, at, cell);
    return LLK_OK;
}
