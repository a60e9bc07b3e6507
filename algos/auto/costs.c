/* What each index costs and saves against the one before it, in nanoseconds. These are rounded from
   random boards on two x86-64 machines: see docs/cores.md. Only their ratios matter, and they
   change no answer. */
#include "engine.h"
#include "fast/packed_index.h"
#include "fast/packed_small.h"

#include <stdlib.h>

/* Up to 30x30 a few queries repay `packed`. Past 256x256 a single query of `span` can take far
   longer than the usual one that is reckoned with below. */
bool llk_engine_starts_on_span(const llk_grid *grid) {
    return !llk_packed_is_small(grid) && grid->rows * grid->cols <= 1 << 16;
}

/* The build counts for a quarter of its cost. That much is all that waiting loses a program for
   which `packed` is best. */
llk_engine_costs llk_engine_costs_of_packed(const llk_board *board) {
    const int cells = board->grid.rows * board->grid.cols;
    const int obstacles = (int)(board->tiles + llk_engine_of(board)->walls);
    const int per_run = board->grid.isa == LLK_ISA_AVX2 ? 15 : 10;
    const llk_engine_costs costs = {(500 + cells / 3) / 4, 1 + per_run * cells / (obstacles + 1),
                                    4};
    return costs;
}

/* Past 30x30, `packed` takes longer the further apart the tiles are. One pair stands for all since
   the last review, and may be off the board. */
static int llk_engine_apart(const llk_board *board) {
    const llk_pair pair = llk_engine_of(board)->sample;
    const long long apart =
        llabs((long long)pair.a.row - pair.b.row) + llabs((long long)pair.a.col - pair.b.col);
    return apart < 2LL * LLK_MAX_SIDE ? (int)apart : 2 * LLK_MAX_SIDE;
}

/* `rays` refuses a distant pair unread, and so does `packed` on a large board. For any other pair
   it needs AVX2 to gain much. */
static int llk_engine_rays_saving(const llk_board *board, int run, bool outgrows_cache) {
    const int apart = llk_engine_apart(board);
    if (apart > 64 * run + 64) return llk_packed_is_large(&board->grid) ? 4 : 30;
    if (board->grid.isa != LLK_ISA_AVX2) return outgrows_cache ? 1 : 10;
    return llk_min((outgrows_cache ? 28 : 10) + apart / 2, LLK_ENGINE_RAYS_SAVING);
}

llk_engine_costs llk_engine_costs_of(const llk_board *board) {
    const llk_grid *grid = &board->grid;
    const bool vectors = grid->isa == LLK_ISA_AVX2;
    const int cells = grid->rows * grid->cols, side = llk_max(grid->rows, grid->cols);
    /* A change costs by the run of empty cells through it, and this is the usual length. */
    const int obstacles = (int)(board->tiles + llk_engine_of(board)->walls);
    const int run = llk_min(cells / (obstacles + 1), side);
    const int slow = cells > 1 << 18 ? 3 : 1; /* the index has outgrown the cache */
    llk_engine_costs costs;
    if (board->hooks.core == &llk_core_table) {
        costs.build = 300 + 5 * cells;
        costs.query = !llk_packed_is_small(grid) ? llk_min(14 + llk_engine_apart(board) / 2, 30)
                      : vectors                  ? 2 + (grid->rows + grid->cols) / 20
                                                 : 16;
        costs.change = 22 + 8 * llk_min(run, 10);
    } else if (board->hooks.core == &llk_core_rays) {
        costs.build = vectors ? (int64_t)cells * (slow > 1 ? 9 : 4) / 3 : (int64_t)cells * 6;
        costs.query = llk_engine_rays_saving(board, run, slow > 1);
        costs.change = (28 + llk_min(run, UINT8_MAX)) * slow;
    } else {
        costs.build = (int64_t)cells * (slow > 1 ? 8 : 4);
        costs.query = llk_min(15 + run / 2, 60 + side / 10);
        costs.change = (35 + run) * slow;
    }
    return costs;
}
