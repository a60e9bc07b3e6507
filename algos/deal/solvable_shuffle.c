/* The shuffle that leaves the board winnable: a solvable deal of the kinds that are on the board.
 * Tiles of one kind are then matched to that kind's new cells, which makes it a step of history. */
#include "deal.h"
#include "moves/moves.h"

#include <string.h>

typedef struct {
    llk_work_board work;
    int32_t *kinds, *pair_kinds, *order;
    llk_list before, after; /* of uint64_t: kind and tile, sorted */
    llk_carry *carries;
} llk_redeal;

static bool llk_redeal_sort(const llk_redeal *redeal, llk_list *keys) {
    const llk_work_board *work = &redeal->work;
    if (!llk_list_reserve(work->grid, keys, (size_t)work->tiles, sizeof(uint64_t))) return false;
    for (int32_t tile = 1; tile <= work->tiles; tile++)
        ((uint64_t *)keys->items)[keys->count++] =
            (uint64_t)redeal->kinds[tile] << 32 | (uint64_t)tile;
    return llk_moves_sort(work->grid, keys);
}

static llk_pos llk_redeal_cell(const llk_redeal *redeal, uint64_t key) {
    return llk_work_board_pos(&redeal->work, redeal->work.where[(uint32_t)key]);
}

static llk_status llk_redeal_run(llk_redeal *redeal, llk_board *board, llk_random *random) {
    const size_t tiles = board->tiles;
    for (size_t tile = 1; tile <= tiles; tile++)
        redeal->kinds[tile] = llk_get(board, llk_redeal_cell(redeal, tile));
    if (!llk_redeal_sort(redeal, &redeal->before)) return LLK_NO_MEMORY;
    const uint64_t *before = (const uint64_t *)redeal->before.items;
    for (size_t i = 0; i < tiles; i += 2) {
        if (before[i] >> 32 != before[i + 1] >> 32) return LLK_ODD_KIND;
        redeal->pair_kinds[i / 2] = (int32_t)(before[i] >> 32);
    }

    llk_work_board_shuffle(random, redeal->kinds + 1, tiles);
    const llk_status status =
        llk_deal_arrange(&redeal->work, random, redeal->pair_kinds, redeal->kinds, redeal->order);
    if (status != LLK_OK) return status;
    if (!llk_redeal_sort(redeal, &redeal->after)) return LLK_NO_MEMORY;
    board->plan.count = 0;
    board->plan_proven = 0;
    if (!llk_list_reserve(&board->grid, &board->plan, tiles / 2, sizeof(llk_pair)))
        return LLK_NO_MEMORY;
    board->plan.count = tiles / 2;
    llk_work_board_replay(&redeal->work, redeal->order, (llk_pair *)board->plan.items, tiles / 2);

    llk_work_board_reset(&redeal->work);
    for (size_t i = 0; i < tiles; i++) {
        llk_carry *carry = &redeal->carries[i];
        carry->motion.from = llk_redeal_cell(redeal, before[i]);
        carry->motion.to = llk_redeal_cell(redeal, ((const uint64_t *)redeal->after.items)[i]);
        carry->kind = (int32_t)(before[i] >> 32);
    }
    return llk_history_permute(board, redeal->carries, tiles);
}

llk_status llk_shuffle_solvable(llk_board *board, uint64_t seed) {
    if (!board) return LLK_BAD_ARGUMENT;
    if (board->tiles == 0) return LLK_NO_MOVE;
    if (board->tiles % 2) return LLK_ODD_KIND;
    const llk_grid *grid = &board->grid;
    llk_random random = {seed};
    llk_redeal redeal;
    memset(&redeal, 0, sizeof redeal);
    redeal.kinds = llk_work_board_integers(grid, board->tiles);
    redeal.pair_kinds = llk_work_board_integers(grid, board->tiles / 2);
    redeal.order = llk_work_board_integers(grid, board->tiles);
    redeal.carries = (llk_carry *)llk_grid_allocate(grid, board->tiles, sizeof(llk_carry));
    llk_status status = LLK_NO_MEMORY;
    if (llk_work_board_init(&redeal.work, board) && redeal.kinds && redeal.pair_kinds &&
        redeal.order && redeal.carries)
        status = llk_redeal_run(&redeal, board, &random);
    if (status == LLK_OK) llk_plan_trust(board);
    llk_work_board_free(&redeal.work);
    llk_list_free(grid, &redeal.before);
    llk_list_free(grid, &redeal.after);
    llk_grid_release(grid, redeal.kinds);
    llk_grid_release(grid, redeal.pair_kinds);
    llk_grid_release(grid, redeal.order);
    llk_grid_release(grid, redeal.carries);
    return status;
}
