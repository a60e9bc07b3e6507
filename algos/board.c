/* Making, copying and changing boards. */
#include "board.h"
#include "auto/pair_bits.h"
#include "fast/table_avx512.h"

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

/* Copies the cells in, and counts the tiles. False if one is no legal cell. */
static bool llk_board_fill(llk_board *board, const int32_t *cells, ptrdiff_t stride) {
    const int cols = board->grid.cols;
    size_t tiles = 0, walls = 0;
    for (int row = 0; row < board->grid.rows; row++) {
        const int32_t *line = cells + row * stride;
        memcpy(llk_board_row(board, row), line, (size_t)cols * sizeof *line);
        uint32_t signs = 0, empty = 0, negative = 0, walled = 0;
        for (int col = 0; col < cols; col++) {
            empty += line[col] == LLK_EMPTY;
            signs |= (uint32_t)line[col];
        }
        for (int col = 0; signs >> 31 && col < cols; col++) {
            walled += line[col] == LLK_WALL;
            negative += line[col] < 0;
        }
        if (negative != walled) return false;
        tiles += (uint32_t)cols - empty - walled;
        walls += walled;
    }
    board->tiles = tiles;
    board->settled = tiles + walls == (size_t)board->grid.rows * (size_t)cols; /* no room to fall */
    return true;
}

/* The library has shortcuts for the core that games use. A drop-in may lack it, hence the name. */
static void llk_board_find_table(llk_board *board) {
    if (llk_table_is_wide(&board->grid) || board->grid.max_turns != 2 ||
        strcmp(llk_core_name(board->core), "table") != 0 || board->core != llk_core_find("table"))
        return;
    board->table = board->state;
#if LLK_HAS_AVX2
    if (board->isa == LLK_ISA_AVX512) llk_table_enable_avx512(&board->grid, board->table);
#endif
}

static llk_status llk_board_start(llk_board *board, const llk_core *core, const int32_t *cells,
                                  ptrdiff_t stride) {
    llk_grid *grid = &board->grid;
    const size_t padded = (size_t)(grid->rows + 4) * (size_t)grid->stride;
    board->storage = (int32_t *)llk_grid_allocate(grid, padded, sizeof *cells);
    if (!board->storage) return LLK_NO_MEMORY;
    grid->cells = llk_board_row(board, 0);
    llk_board_draw_frames(board);
    if (!llk_board_fill(board, cells, stride)) return LLK_BAD_CELL;
    board->core = core ? core : llk_auto_choose(grid);
    if (board->core->build) {
        board->state = board->core->build(grid);
        if (!board->state) return LLK_NO_MEMORY;
    }
    llk_board_find_table(board);
    llk_link_connect(board);
    return LLK_OK;
}

static llk_status llk_board_make(llk_board **out, const llk_grid *grid, llk_shift shift,
                                 llk_isa isa, const llk_core *core, const int32_t *cells,
                                 ptrdiff_t stride) {
    llk_board *board = (llk_board *)llk_grid_allocate(grid, 1, sizeof *board);
    if (!board) return LLK_NO_MEMORY;
    board->grid = *grid;
    board->shift = shift;
    board->isa = isa;
    const llk_status status = llk_board_start(board, core, cells, stride);
    if (status == LLK_OK)
        *out = board;
    else
        llk_board_free(board);
    return status;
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
    return llk_board_make(out, &grid, rules.shift, isa, core, cells, cols);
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
    const llk_grid *grid = &board->grid;
    llk_board *copy = NULL;
    llk_status status = llk_board_make(&copy, grid, board->shift, board->isa, board->core,
                                       grid->cells, grid->stride);
    if (status == LLK_OK) status = llk_history_copy(copy, board);
    if (status == LLK_OK)
        *out = copy;
    else
        llk_board_free(copy);
    return status;
}

/* Cell by cell, which no core can fail to follow. */
llk_status llk_board_reload(llk_board *board, const int32_t *cells) {
    if (!board || !cells) return LLK_BAD_ARGUMENT;
    const int rows = board->grid.rows, cols = board->grid.cols;
    for (size_t i = 0; i < (size_t)rows * (size_t)cols; i++)
        if (!llk_board_is_cell(cells[i])) return LLK_BAD_CELL;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) llk_board_put(board, llk_pos_at(row, col), *cells++);
    llk_history_clear(board);
    return LLK_OK;
}

llk_status llk_board_prepare(llk_board *board) { return board ? LLK_OK : LLK_BAD_ARGUMENT; }

void llk_board_free(llk_board *board) {
    if (!board) return;
    const llk_grid *grid = &board->grid;
    if (board->state && board->core->free) board->core->free(grid, board->state);
    llk_list_free(grid, &board->steps);
    llk_list_free(grid, &board->carries);
    llk_list_free(grid, &board->taken);
    llk_list_free(grid, &board->plan);
    llk_list_free(grid, &board->pair_cache);
    llk_pair_bits_free(board);
    llk_grid_release(grid, board->storage);
    llk_grid_release(grid, board);
}

int llk_board_rows(const llk_board *board) { return board->grid.rows; }
int llk_board_cols(const llk_board *board) { return board->grid.cols; }
const llk_core *llk_board_core(const llk_board *board) { return board->core; }
llk_isa llk_board_isa(const llk_board *board) { return board->isa; }
size_t llk_tiles_left(const llk_board *board) { return board->tiles; }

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

LLK_INLINE void llk_board_change(llk_board *board, llk_pos at, int32_t cell) {
    int32_t *slot = llk_board_cell(board, at);
    const int32_t before = *slot;
    if (before == cell) return;
    *slot = cell;
    board->tiles = board->tiles + (cell > 0) - (before > 0);
    board->pair_cache_valid &= cell <= 0;
    board->settled = false;
    if (board->core->update) board->core->update(&board->grid, board->state, at, before);
}

/* Out of line, so that the usual change saves no registers. */
LLK_OUTLINE void llk_board_interrupt_game(llk_board *board, llk_pos at, int32_t cell) {
    if (*llk_board_cell(board, at) != cell) llk_pair_bits_stop(board);
    llk_board_change(board, at, cell);
}

void llk_board_put(llk_board *board, llk_pos at, int32_t cell) {
    if (LLK_UNLIKELY(board->pair_bits_mode != LLK_PAIR_BITS_OFF))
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
    if (LLK_UNLIKELY(board->steps.count | board->carries.count | (unsigned)board->pair_bits_mode))
        return llk_board_set_in_game(board, at, cell);
    llk_board_change(board, at, cell);
    return LLK_OK;
}
