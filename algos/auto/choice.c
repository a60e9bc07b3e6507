/* The choice behind "auto". docs/cores.md gives the reasons for each step. */
#include "board.h"
#include "core_list.h"

/* Past this many cells, the index of `rays` would take a board over 2 GB. */
#define LLK_AUTO_MOST_RAYS_CELLS ((size_t)1 << 27)

/* The same for `rangemax`. */
#define LLK_AUTO_MOST_RANGEMAX_CELLS ((size_t)7 << 24)

/* Has the board tiles, but so few obstacles that its runs often outgrow the bytes of `rays`?
   Counting stops as soon as there are too many. */
static bool llk_auto_has_long_runs(const llk_grid *grid) {
    if (grid->max_turns != 2 || llk_max(grid->rows, grid->cols) < UINT8_MAX) return false;
    const size_t most = (size_t)grid->rows * (size_t)grid->cols / 128;
    size_t obstacles = 0, tiles = 0;
    for (int row = 0; row < grid->rows && obstacles <= most; row++) {
        const int32_t *cells = llk_grid_cell(grid, row, 0);
        for (int col = 0; col < grid->cols; col++) {
            obstacles += cells[col] != LLK_EMPTY;
            tiles += cells[col] > 0;
        }
    }
    return obstacles <= most && tiles > 0;
}

/* A drop-in may hold only some cores, so each is looked up by name. */
static const llk_core *llk_auto_try(const llk_grid *grid, const char *name) {
    const llk_core *core = llk_core_find(name);
    return core && llk_core_accepts(core, grid) ? core : NULL;
}

const llk_core *llk_auto_choose(const llk_grid *grid) {
    const size_t cells = (size_t)grid->rows * (size_t)grid->cols;
    const llk_core *core = NULL;
#ifdef LLK_PICKED_CORE
    core = llk_auto_try(grid, LLK_PICKED_CORE);
#endif
    if (!core) core = llk_auto_try(grid, "table");
    if (!core && cells <= LLK_AUTO_MOST_RANGEMAX_CELLS && llk_auto_has_long_runs(grid))
        core = llk_auto_try(grid, "rangemax");
    if (!core && cells <= LLK_AUTO_MOST_RAYS_CELLS) core = llk_auto_try(grid, "rays");
    if (!core) core = llk_auto_try(grid, "packed");
    return core ? core : llk_auto_try(grid, "flood");
}
