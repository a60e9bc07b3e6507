/* The link test's way in: the shared checks, then the core. */
#include "board.h"

static bool llk_link_checked(void *state, llk_pos a, llk_pos b) {
    llk_board *board = (llk_board *)state;
    return llk_grid_matches(&board->grid, a, b) &&
           board->core->linked(&board->grid, board->state, a, b);
}

void llk_link_connect(llk_board *board) {
    const llk_query fused =
        board->core->fuse ? board->core->fuse(&board->grid, board->state) : NULL;
    board->query = fused ? fused : llk_link_checked;
    board->query_state = fused ? board->state : board;
    board->update = board->core->update;
    board->update_state = board->state;
}

bool llk_linked(llk_board *board, llk_pos a, llk_pos b) {
    return board->query(board->query_state, a, b);
}

size_t llk_link_batch(llk_board *board, const llk_pair *pairs, size_t count, bool *out) {
    if (board->core->batch)
        return board->core->batch(&board->grid, board->state, pairs, count, out);
    size_t links = 0;
    for (size_t i = 0; i < count; i++) {
        out[i] = llk_linked(board, pairs[i].a, pairs[i].b);
        links += out[i];
    }
    return links;
}

size_t llk_linked_many(llk_board *board, const llk_pair *pairs, size_t count, bool *out) {
    if (count == 0) return 0;
    if (board->hooks.linked_many) return board->hooks.linked_many(board, pairs, count, out);
    return llk_link_batch(board, pairs, count, out);
}

llk_status llk_board_explain(const llk_board *board, llk_pos a, llk_pos b) {
    if (!llk_grid_contains(&board->grid, a) || !llk_grid_contains(&board->grid, b))
        return LLK_OFF_BOARD;
    if (llk_pos_equal(a, b)) return LLK_SAME_CELL;
    const int32_t first = llk_get(board, a), second = llk_get(board, b);
    if (first <= 0 || second <= 0) return LLK_NOT_A_TILE;
    return first == second ? LLK_NO_PATH : LLK_KINDS_DIFFER;
}
