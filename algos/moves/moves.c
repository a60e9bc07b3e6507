/* All moves, and the hint. Where tiles of one kind are few, the core is asked about each pair
 * (pair_cache.c). Otherwise the moves
 * are read off the cells, at a cost that does not depend on the number of pairs (sweep.c,
 * spread.c). A sparse board with more than two turns needs a finer choice (many_turns.c).
 */
#include "moves.h"

#include <string.h>

/* Up to this many cells, one query at any turn limit is cheap enough to ask pair by pair. */
enum { LLK_MOVES_SMALL_BOARD = 1024 };

static uint64_t llk_moves_cells(const llk_grid *grid) {
    return (uint64_t)grid->rows * (uint64_t)grid->cols;
}

static void llk_moves_collect(llk_moves_set *set) {
    const llk_grid *grid = set->grid;
    /* The first move nearly always belongs to one of the first few tiles. */
    if (set->first_only && llk_moves_search(set, llk_moves_cells(grid))) return;
    if (grid->max_turns <= 2)
        llk_moves_sweep(set, grid->max_turns);
    else if (grid->max_turns < LLK_MOVES_REGION_TURNS || !llk_moves_regions(set))
        llk_moves_search(set, UINT64_MAX);
}

static llk_status llk_moves_from_cells(const llk_grid *grid, llk_pair *moves, size_t capacity,
                                       size_t *count, bool first_only) {
    llk_moves_set set;
    memset(&set, 0, sizeof set);
    set.grid = grid;
    set.first_only = first_only;
    llk_moves_collect(&set);
    return llk_moves_hand_over(&set, moves, capacity, count);
}

/* Is this a board for many_turns.c? Where half the cells are tiles, each reaches little, and the
   limit on tiles keeps the graph of runs from taking gigabytes. */
static bool llk_moves_spread_widely(const llk_board *board) {
    const llk_grid *grid = &board->grid;
    const uint64_t cells = llk_moves_cells(grid);
    return grid->max_turns > 2 && !llk_moves_unlimited(grid) && board->tiles < cells / 2 &&
           board->tiles <= (size_t)1 << 22;
}

llk_status llk_moves_list(llk_board *board, llk_pair *moves, size_t capacity, size_t *count,
                          bool first_only) {
    const llk_grid *grid = &board->grid;
    *count = 0;
    if (!first_only && llk_moves_spread_widely(board))
        return llk_moves_many_turns(board, moves, capacity, count);
    if (!llk_moves_unlimited(grid) || llk_moves_cells(grid) <= LLK_MOVES_SMALL_BOARD) {
        llk_status status = llk_pair_cache_refresh(board);
        if (status == LLK_OK) *count = llk_pair_cache_moves(board, moves, capacity, first_only);
        if (status != LLK_UNSUPPORTED) return status;
    }
    return llk_moves_from_cells(grid, moves, capacity, count, first_only);
}

llk_status llk_moves(llk_board *board, llk_pair *moves, size_t capacity, size_t *count) {
    if (!board || !count || (!moves && capacity)) return LLK_BAD_ARGUMENT;
    return (board->hooks.moves ? board->hooks.moves : llk_moves_list)(board, moves, capacity, count,
                                                                      false);
}

llk_status llk_hint(llk_board *board, llk_pair *move) {
    if (!board || !move) return LLK_BAD_ARGUMENT;
    size_t count = 0;
    llk_status status =
        (board->hooks.moves ? board->hooks.moves : llk_moves_list)(board, move, 1, &count, true);
    return status == LLK_OK && count == 0 ? LLK_NO_MOVE : status;
}

llk_status llk_moves_first(const llk_grid *grid, llk_pair *move) {
    size_t count = 0;
    llk_status status = llk_moves_from_cells(grid, move, 1, &count, true);
    return status == LLK_OK && count == 0 ? LLK_NO_MOVE : status;
}
