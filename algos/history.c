/* Moves and undo. A step is recorded before any cell changes: it cannot half fail. */
#include "board.h"

#include <stdlib.h>
#include <string.h>

/* A core hears only the net changes of a step: a cell that one tile leaves and another enters is
   never emptied. However long a fall is, each tile removed thus empties one cell. */

/* Notes the carries from `first` on for llk_moved, and returns them. */
static const llk_carry *llk_history_note(llk_board *board, size_t first, bool back) {
    board->moved_count = board->carries.count - first;
    board->moved_back = back;
    board->moved_first = first;
    return board->moved_count ? (const llk_carry *)board->carries.items + first : NULL;
}

/* Tiles pack tightly. So if one falls n cells, only the nth after it can take its place. */
LLK_INLINE bool llk_history_is_refilled(const llk_carry *carries, size_t index, size_t count) {
    const llk_motion made = carries[index].motion;
    index += (size_t)abs(made.to.row - made.from.row + made.to.col - made.from.col);
    return index < count && llk_pos_equal(carries[index].motion.to, made.from);
}

/* Makes the carries of a shift. Returns bit 0 if one lands on `gone.a`, and bit 1 for `gone.b`. */
LLK_OUTLINE int llk_history_fall(llk_board *board, const llk_carry *carries, llk_pair gone) {
    const size_t count = board->moved_count;
    int landed = 0;
    for (size_t i = 0; i < count; i++) {
        const llk_pos to = carries[i].motion.to;
        landed |= (llk_pos_pack(to) == llk_pos_pack(gone.a)) |
                  (llk_pos_pack(to) == llk_pos_pack(gone.b)) << 1;
        llk_board_change(board, to, carries[i].kind);
        if (!llk_history_is_refilled(carries, i, count))
            llk_board_change(board, carries[i].motion.from, LLK_EMPTY);
    }
    return landed;
}

/* After an undo its carries stay in the list, for llk_moved, until the next step is sure to
   succeed. This drops them, and returns where the new carries, from `planned` on, now start. */
static size_t llk_history_drop_undone(llk_board *board, size_t planned) {
    if (!board->moved_back || board->moved_count == 0) return planned;
    llk_carry *carries = (llk_carry *)board->carries.items;
    memmove(carries + board->moved_first, carries + planned,
            (board->carries.count - planned) * sizeof *carries);
    board->carries.count -= board->moved_count;
    return board->moved_first;
}

/* Makes room for a game of the usual size at once. */
static bool llk_history_grow(llk_board *board) {
    const size_t moves = board->tiles / 2, most = 72;
    return llk_list_reserve(&board->grid, &board->steps, moves < most ? moves : most,
                            sizeof(llk_step));
}

static void llk_history_push(llk_board *board, llk_pair pair, int32_t kind, size_t first) {
    const llk_step step = {pair, kind, 0, board->settled, first};
    ((llk_step *)board->steps.items)[board->steps.count++] = step;
}

/* To make the plan's next move, or to take back its last one, leaves a plan that wins. */
LLK_OUTLINE bool llk_history_is_planned(const llk_board *board, llk_pair pair) {
    const llk_pair *next = llk_plan_rest(board);
    return next && ((llk_pos_equal(next->a, pair.a) && llk_pos_equal(next->b, pair.b)) ||
                    (llk_pos_equal(next->a, pair.b) && llk_pos_equal(next->b, pair.a)));
}

llk_status llk_remove(llk_board *board, llk_pos a, llk_pos b) {
    if (!board) return LLK_BAD_ARGUMENT;
    const llk_pair pair = {a, b};
    if (!board->query(board->query_state, a, b)) return llk_board_explain(board, a, b);
    if (board->steps.count == board->steps.capacity && !llk_history_grow(board))
        return LLK_NO_MEMORY;
    const size_t planned = board->carries.count;
    if (board->shift != LLK_SHIFT_NONE && llk_shift_plan(board, pair) != LLK_OK)
        return LLK_NO_MEMORY;

    const bool on_plan = LLK_UNLIKELY(llk_plan_wins(board)) && llk_history_is_planned(board, pair);
    const size_t first = llk_history_drop_undone(board, planned);
    llk_history_push(board, pair, *llk_board_cell(board, a), first);
    const llk_carry *carries = llk_history_note(board, first, false);
    if (board->hooks.move) board->hooks.move(board, pair, carries, board->moved_count);
    const int landed = carries ? llk_history_fall(board, carries, pair) : 0;
    if (!(landed & 1)) llk_board_change(board, a, LLK_EMPTY);
    if (!(landed & 2)) llk_board_change(board, b, LLK_EMPTY);
    board->settled = true;
    if (on_plan) llk_plan_trust(board);
    return LLK_OK;
}

/* Checks the tiles, notes them in `taken`, and plans the shift. They are lifted out of the cells
   for that long only, so the core never hears of it. */
static llk_status llk_history_plan_taking(llk_board *board, const llk_pos *tiles, size_t count,
                                          llk_taken *taken) {
    llk_status status = LLK_OK;
    size_t lifted = 0;
    for (; lifted < count && llk_get(board, tiles[lifted]) > 0; lifted++) {
        int32_t *cell = llk_board_cell(board, tiles[lifted]);
        taken[lifted].at = tiles[lifted];
        taken[lifted].kind = *cell;
        *cell = LLK_EMPTY;
    }
    if (lifted == count) {
        const llk_pair llk_no_pair = {{-1, -1}, {-1, -1}};
        const bool was_settled = board->settled;
        board->settled = false;
        status = llk_shift_plan(board, llk_no_pair);
        board->settled = was_settled;
    }
    for (size_t i = 0; i < lifted; i++) *llk_board_cell(board, taken[i].at) = taken[i].kind;
    if (lifted == count) return status;
    if (!llk_grid_contains(&board->grid, tiles[lifted])) return LLK_OFF_BOARD;
    return llk_get(board, tiles[lifted]) > 0 ? LLK_SAME_CELL : LLK_NOT_A_TILE;
}

llk_status llk_remove_tiles(llk_board *board, const llk_pos *tiles, size_t count) {
    if (!board || (!tiles && count > 0)) return LLK_BAD_ARGUMENT;
    const size_t room = (count < board->tiles ? count : board->tiles) + 1;
    if (!llk_list_reserve(&board->grid, &board->steps, 1, sizeof(llk_step)) ||
        !llk_list_reserve(&board->grid, &board->taken, room, sizeof(llk_taken)))
        return LLK_NO_MEMORY;
    const size_t planned = board->carries.count;
    const llk_status status = llk_history_plan_taking(
        board, tiles, count, (llk_taken *)board->taken.items + board->taken.count);
    if (status != LLK_OK) return status;

    const size_t first = llk_history_drop_undone(board, planned);
    const llk_pair llk_no_pair = {{0, 0}, {0, 0}};
    if (board->hooks.edit) board->hooks.edit(board);
    llk_history_push(board, llk_no_pair, LLK_EMPTY, first);
    ((llk_step *)board->steps.items)[board->steps.count - 1].taken = (uint32_t)count;
    board->taken.count += count;
    for (size_t i = 0; i < count; i++) llk_board_put(board, tiles[i], LLK_EMPTY);
    llk_history_fall(board, llk_history_note(board, first, false), llk_no_pair);
    board->settled = true;
    return LLK_OK;
}

llk_status llk_history_permute(llk_board *board, const llk_carry *carries, size_t count) {
    if (!llk_list_reserve(&board->grid, &board->steps, 1, sizeof(llk_step)) ||
        !llk_list_reserve(&board->grid, &board->carries, count, sizeof *carries))
        return LLK_NO_MEMORY;
    const size_t first = llk_history_drop_undone(board, board->carries.count);
    const llk_pair llk_no_pair = {{0, 0}, {0, 0}};
    if (board->hooks.edit) board->hooks.edit(board);
    llk_history_push(board, llk_no_pair, LLK_EMPTY, first);
    for (size_t i = 0; i < count; i++)
        if (!llk_pos_equal(carries[i].motion.from, carries[i].motion.to))
            ((llk_carry *)board->carries.items)[board->carries.count++] = carries[i];
    llk_history_note(board, first, false);
    for (size_t i = 0; i < count; i++) llk_board_put(board, carries[i].motion.to, carries[i].kind);
    return LLK_OK;
}

llk_status llk_undo(llk_board *board) {
    if (!board) return LLK_BAD_ARGUMENT;
    if (board->steps.count == 0) return LLK_NO_HISTORY;
    const llk_step step = ((const llk_step *)board->steps.items)[--board->steps.count];
    const bool on_plan = LLK_UNLIKELY(llk_plan_wins(board)) && step.kind != LLK_EMPTY;
    llk_history_drop_undone(board, board->carries.count);
    const llk_carry *carries = llk_history_note(board, step.first_motion, true);
    const size_t count = board->moved_count;
    if (board->hooks.undo) board->hooks.undo(board, carries, count);
    /* On a settled board, every cell that a tile entered had held a tile before. */
    for (size_t i = 0; !step.was_settled && i < count; i++)
        llk_board_change(board, carries[i].motion.to, LLK_EMPTY);
    for (size_t i = 0; i < count; i++)
        llk_board_change(board, carries[i].motion.from, carries[i].kind);
    if (step.kind != LLK_EMPTY) {
        llk_board_change(board, step.pair.a, step.kind);
        llk_board_change(board, step.pair.b, step.kind);
    }
    for (uint32_t i = 0; i < step.taken; i++) {
        const llk_taken tile = ((const llk_taken *)board->taken.items)[--board->taken.count];
        llk_board_put(board, tile.at, tile.kind);
    }
    board->settled = step.was_settled;
    if (on_plan && llk_history_is_planned(board, step.pair)) llk_plan_trust(board);
    return LLK_OK;
}

size_t llk_history_depth(const llk_board *board) { return board->steps.count; }

void llk_forget_history(llk_board *board) { llk_history_clear(board); }

llk_status llk_moved(const llk_board *board, llk_motion *motions, size_t capacity, size_t *count) {
    if (!board || !count || (!motions && capacity > 0)) return LLK_BAD_ARGUMENT;
    *count = board->moved_count;
    for (size_t i = 0; i < board->moved_count && i < capacity; i++) {
        const llk_motion made =
            ((const llk_carry *)board->carries.items)[board->moved_first + i].motion;
        const llk_motion undone = {made.to, made.from};
        motions[i] = board->moved_back ? undone : made;
    }
    return LLK_OK;
}

static bool llk_history_copy_list(llk_board *copy, llk_list *to, const llk_list *from,
                                  size_t size) {
    if (from->count == 0) return true;
    if (!llk_list_reserve(&copy->grid, to, from->count, size)) return false;
    memcpy(to->items, from->items, from->count * size);
    to->count = from->count;
    return true;
}

llk_status llk_history_copy(llk_board *copy, const llk_board *board) {
    if (!llk_history_copy_list(copy, &copy->plan, &board->plan, sizeof(llk_pair)) ||
        !llk_history_copy_list(copy, &copy->steps, &board->steps, sizeof(llk_step)) ||
        !llk_history_copy_list(copy, &copy->taken, &board->taken, sizeof(llk_taken)) ||
        !llk_history_copy_list(copy, &copy->carries, &board->carries, sizeof(llk_carry)))
        return LLK_NO_MEMORY;
    if (llk_plan_wins(board)) llk_plan_trust(copy);
    copy->moved_first = board->moved_first;
    copy->moved_count = board->moved_count;
    copy->moved_back = board->moved_back;
    return LLK_OK;
}
