/* The passes that do one long job: replay and solve. */
#include "timed_pass.h"
#include <stdlib.h>
#include <string.h>

static size_t cell_count(const workload *work) {
    return (size_t)work->recipe.rows * (size_t)work->recipe.cols;
}

static void play_moves(timed_pass *self) {
    const workload *work = self->work;
    llk_board *board = self->who->board;
    for (const llk_pair *move = work->moves.items; move < work->moves.items + work->moves.count;
         move++) {
        if (llk_remove(board, move->a, move->b) != LLK_OK)
            timed_fail(self, "it refused a move of the replay", NULL, false);
        llk_forget_history(board);
    }
}

void timed_replay(timed_pass *self) {
    const workload *work = self->work;
    llk_board *first = self->who->board;
    stopwatch_start(&self->watch);
    self->who->board = timed_new_board(self, work->recipe.cells);
    if (self->who->board) play_moves(self);
    stopwatch_stop(&self->watch);
    self->operations = 1;
    if (!self->out_of_memory) {
        int32_t *cells = must_allocate(cell_count(work), sizeof *cells);
        llk_board_cells(self->who->board, cells);
        if (memcmp(cells, work->boards.items[0], cell_count(work) * sizeof *cells) != 0)
            timed_fail(self, "the replay ended on the wrong board", NULL, false);
        free(cells);
    }
    llk_board_free(self->who->board);
    self->who->board = first;
}

static uint64_t digest(const llk_pair *moves, size_t count) {
    uint64_t sum = count;
    for (size_t i = 0; i < count; i++) {
        uint64_t words[2];
        memcpy(words, &moves[i], sizeof words);
        sum = llk_random_derive(llk_random_derive(sum, words[0]), words[1]);
    }
    return sum | 1;
}

/* Plays the solution with a plain core. That takes long, so the same one is not played twice. */
static void check_solution(timed_pass *self, const llk_pair *moves, size_t count) {
    const workload_recipe *recipe = &self->work->recipe;
    const uint64_t sum = digest(moves, count);
    if (sum == self->checked) return;
    llk_board *board = NULL;
    if (llk_board_new(&board, recipe->rows, recipe->cols, recipe->cells, recipe->rules, "span") !=
        LLK_OK)
        out_of_memory();
    for (size_t i = 0; i < count; i++)
        if (llk_remove(board, moves[i].a, moves[i].b) != LLK_OK)
            timed_fail(self, "its solution has an illegal move", NULL, false);
    if (llk_tiles_left(board)) timed_fail(self, "its solution leaves tiles", NULL, false);
    llk_board_free(board);
    self->checked = sum;
}

void timed_solve(timed_pass *self) {
    const size_t most = cell_count(self->work) / 2;
    llk_pair *moves = must_allocate(most, sizeof *moves);
    memset(moves, -1, most * sizeof *moves); /* page faults, off the clock */
    llk_solution solution;
    stopwatch_start(&self->watch);
    const llk_status status = llk_solve(self->who->board, NULL, moves, most, &solution);
    stopwatch_stop(&self->watch);
    self->operations = 1;
    if (status == LLK_NO_MEMORY || (status == LLK_OK && solution.verdict == LLK_UNKNOWN))
        self->out_of_memory = true; /* with no limit set, nothing else ends a search */
    else if (status != LLK_OK || solution.verdict != LLK_SOLVABLE || solution.count > most)
        timed_fail(self, "it did not solve a solvable board", NULL, false);
    else
        check_solution(self, moves, solution.count);
    free(moves);
}
