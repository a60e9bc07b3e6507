/* The safe hint is the first move of a solution. The board keeps the last solution found, as its
 * plan, and llk_remove and llk_undo follow it. So a player who takes the hints never has to wait
 * for the solver, or be let down by it, again. */
#include "board.h"

enum { LLK_PLAN_CHECK_EVERY = 256 }; /* moves */

/* After any other change the plan may still win, as when a wrong move has been taken back. A trial
   on a copy tells. The verdict is of the plan, not of the board. */
static llk_status llk_plan_try(const llk_board *board, const llk_solve_options *options,
                               llk_verdict *verdict) {
    const llk_pair *moves = llk_plan_rest(board);
    *verdict = LLK_UNSOLVABLE;
    if (!moves) return LLK_OK;
    llk_board *copy = NULL;
    llk_status status = llk_board_clone(&copy, board);
    for (size_t made = 1; status == LLK_OK && *verdict == LLK_UNSOLVABLE; made++) {
        llk_forget_history(copy);
        status = llk_remove(copy, moves[made - 1].a, moves[made - 1].b);
        if (copy->tiles == 0)
            *verdict = LLK_SOLVABLE;
        else if (made % LLK_PLAN_CHECK_EVERY == 0 && options && options->stop &&
                 options->stop(options->context))
            *verdict = LLK_UNKNOWN;
    }
    llk_board_free(copy);
    return status == LLK_NO_MEMORY ? status : LLK_OK;
}

static llk_status llk_plan_make(llk_board *board, const llk_solve_options *options,
                                llk_verdict *verdict) {
    const size_t moves = board->tiles / 2;
    llk_list plan = {NULL, 0, 0};
    llk_solution solution;
    if (!llk_list_reserve(&board->grid, &plan, moves, sizeof(llk_pair))) return LLK_NO_MEMORY;
    const llk_status status = llk_solve(board, options, (llk_pair *)plan.items, moves, &solution);
    if (status == LLK_OK) *verdict = solution.verdict;
    if (status == LLK_OK && solution.verdict == LLK_SOLVABLE) {
        llk_list_free(&board->grid, &board->plan);
        board->plan = plan;
        board->plan.count = moves;
    } else {
        llk_list_free(&board->grid, &plan); /* the old one may serve again after an undo */
    }
    return status;
}

llk_status llk_safe_hint(llk_board *board, const llk_solve_options *options, llk_pair *move,
                         llk_verdict *verdict) {
    if (!board || !move || !verdict) return LLK_BAD_ARGUMENT;
    llk_verdict found = LLK_SOLVABLE;
    llk_pair first = {{0, 0}, {0, 0}};
    if (!llk_plan_wins(board) || board->tiles == 0) {
        llk_status status = llk_hint(board, &first);
        if (status == LLK_NO_MOVE) *verdict = board->tiles ? LLK_UNSOLVABLE : LLK_SOLVABLE;
        if (status == LLK_OK) status = llk_plan_try(board, options, &found);
        if (status == LLK_OK && found == LLK_UNSOLVABLE)
            status = llk_plan_make(board, options, &found);
        if (status != LLK_OK) return status;
    }
    if (found == LLK_SOLVABLE) llk_plan_trust(board);
    *verdict = found;
    *move = found == LLK_SOLVABLE ? *llk_plan_rest(board) : first;
    return LLK_OK;
}
