/* The core that `auto` works toward. docs/cores.md gives the reasons for each step. */
#include "engine.h"

/* Past these many cells, the index would take a board over 2 GB. */
#define LLK_AUTO_MOST_RAYS_CELLS ((size_t)1 << 27)
#define LLK_AUTO_MOST_RANGEMAX_CELLS ((size_t)7 << 24)

const llk_core *llk_auto_choose(const llk_grid *grid, size_t tiles, size_t walls) {
    const size_t cells = (size_t)grid->rows * (size_t)grid->cols;
    if (grid->max_turns > 2) return &llk_core_flood;
    if (llk_core_table.supports(grid)) return &llk_core_table;
    /* With so few obstacles, runs often outgrow the bytes of `rays`. */
    const bool long_runs =
        llk_max(grid->rows, grid->cols) >= UINT8_MAX && tiles + walls <= cells / 128;
    /* Without AVX2, `rays` reads a wide overlap slowly. On a larger board it makes up for that by
       refusing distant pairs. */
    const bool wide_overlaps =
        grid->isa != LLK_ISA_AVX2 && cells <= 1 << 16 && tiles + walls <= cells / 8;
    if ((long_runs || wide_overlaps) && grid->max_turns == 2 && tiles > 0 &&
        cells <= LLK_AUTO_MOST_RANGEMAX_CELLS)
        return &llk_core_rangemax;
    return cells <= LLK_AUTO_MOST_RAYS_CELLS ? &llk_core_rays : &llk_core_packed;
}

llk_status llk_auto_start(llk_board *board, size_t walls) {
    const llk_core *core = llk_auto_choose(&board->grid, board->tiles, walls);
    if (core == &llk_core_flood || core == &llk_core_packed) return llk_auto_keep(board, core);
    return llk_engine_start(board, core, walls);
}
