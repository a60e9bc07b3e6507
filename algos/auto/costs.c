/* What each full index costs and saves against `packed`, in nanoseconds. These are rounded from
   random boards on one x86-64 machine: see docs/cores.md. Only their ratios matter, and they change
   no answer. */
#include "engine.h"
#include "fast/packed_index.h"
#include "fast/packed_small.h"

#include <stdlib.h>

/* As many as waste the time of that build. The index is not worth waiting for on a small board,
   where a few queries repay it, nor on a large one, which is made for many. */
int llk_engine_first_queries(const llk_board *board) {
    if (board->hooks.core != &llk_core_table || llk_packed_is_small(&board->grid)) return 0;
    const int cells = board->grid.rows * board->grid.cols;
    const int obstacles = (int)(board->tiles + llk_engine_of(board)->walls);
    return (400 + cells / 2) / (1 + 15 * cells / (obstacles + 1));
}

/* `rays` refuses a distant pair unread, and so does `packed` on a large board. For a near pair it
   needs AVX2 to gain much. One pair stands for all since the last review. */
static int llk_engine_rays_saving(const llk_board *board, int run, bool outgrows_cache) {
    const llk_pair pair = llk_engine_of(board)->sample;
    const int64_t apart =
        llabs((long long)pair.a.row - pair.b.row) + llabs((long long)pair.a.col - pair.b.col);
    if (apart > 64 * (int64_t)run + 64) return llk_packed_is_large(&board->grid) ? 4 : 30;
    if (board->grid.isa == LLK_ISA_AVX2) return outgrows_cache ? LLK_ENGINE_RAYS_SAVING : 16;
    return outgrows_cache ? 1 : 10;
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
        costs.query = !llk_packed_is_small(grid) ? 25
                      : vectors                  ? 3 + (grid->rows + grid->cols) / 20
                                                 : 16;
        costs.change = 25 + 12 * llk_min(run, 10);
    } else if (board->hooks.core == &llk_core_rays) {
        costs.build = vectors ? (int64_t)cells * 4 / 3 * slow : (int64_t)cells * 6;
        costs.query = llk_engine_rays_saving(board, run, slow > 1);
        costs.change = (35 + llk_min(run, UINT8_MAX)) * slow;
    } else {
        costs.build = (int64_t)cells * (slow > 1 ? 8 : 4);
        costs.query = 60 + side / 10;
        costs.change = (35 + run) * slow;
    }
    return costs;
}
