/* An `auto` board that has one core, built at once, for all its life. */
#include "board.h"
#include "fast/flood_work.h"

extern const llk_core llk_core_flood;

static uint64_t llk_auto_blocks(const llk_board *board) {
    return ((const llk_flood_work *)board->state)->blocks;
}

static llk_status llk_auto_clone(llk_board *copy, const llk_board *board) {
    return llk_auto_keep(copy, board->core);
}

llk_status llk_auto_keep(llk_board *board, const llk_core *core) {
    board->hooks.clone = llk_auto_clone;
    if (core == &llk_core_flood) board->hooks.blocks = llk_auto_blocks;
    return llk_board_build(board, core, &board->grid);
}

#ifdef LLK_PICKED_CORE
/* A picked drop-in has only that core and `flood`, and no other file of this folder. */
llk_status llk_auto_start(llk_board *board, size_t walls) {
    (void)walls;
    const llk_core *picked = llk_core_find(LLK_PICKED_CORE);
    return llk_auto_keep(board, llk_core_accepts(picked, &board->grid) ? picked : &llk_core_flood);
}
#endif
