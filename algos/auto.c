/* The choice behind "auto". docs/cores.md gives the reasons for each step. */
#include "board.h"
#include "core_list.h"

/* Past this many cells, the index of `rays` would take a board over 2 GB. */
#define LLK_AUTO_MOST_RAYS_CELLS ((size_t)1 << 27)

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
    if (!core && cells <= LLK_AUTO_MOST_RAYS_CELLS) core = llk_auto_try(grid, "rays");
    if (!core) core = llk_auto_try(grid, "bitset");
    return core ? core : llk_auto_try(grid, "flood");
}
