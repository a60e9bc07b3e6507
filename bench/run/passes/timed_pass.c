/* What all passes share, and those that build and update. */
#include "timed_pass.h"
#include "board_file.h"
#include "text.h"
#include <string.h>
#include <unistd.h>

enum { MOST_BUILDS = 4096, MOST_COLD_QUERIES = 16 };

void timed_write_case(FILE *stream, const workload *work, int32_t *cells,
                      const timed_wrong_answer *wrong) {
    board_expect expect = {.type = EXPECT_LINK, .pair = wrong->pair, .value = wrong->links};
    board_write(stream, &(board_data){.rows = work->recipe.rows,
                                      .cols = work->recipe.cols,
                                      .cells = cells,
                                      .rules = work->recipe.rules,
                                      .expects = &expect,
                                      .expect_count = wrong->has_pair});
}

static void print_wrong_answer(const timed_pass *self, const timed_wrong_answer *wrong) {
    int32_t cells[MOST_PRINTED_CELLS];
    fputc('\n', stderr);
    text_report(stderr, "llk-bench: %s: %s", self->label, wrong->text);
    if (!wrong->has_pair || self->work->recipe.rows * self->work->recipe.cols > MOST_PRINTED_CELLS)
        return;
    if (self->op == OP_WHOLE) return; /* its board is gone */
    llk_board_cells(self->who->board, cells);
    timed_write_case(stderr, self->work, cells, wrong);
}

void timed_fail(const timed_pass *self, const char *fault, const llk_pair *pair, bool links) {
    timed_wrong_answer wrong = {.has_pair = pair != NULL, .links = links};
    char cells[64] = "";
    if (pair) {
        wrong.pair = *pair;
        snprintf(cells, sizeof cells, " %d,%d %d,%d", pair->a.row, pair->a.col, pair->b.row,
                 pair->b.col);
    }
    snprintf(wrong.text, sizeof wrong.text, "wrong answer: %s%s", fault, cells);
    if (self->progress) {
        self->progress->wrong_answer = true;
        self->progress->wrong = wrong;
    }
    if (!self->progress || !self->progress->quiet) print_wrong_answer(self, &wrong);
    fflush(NULL);
    _exit(1);
}

static bool has_worked(timed_pass *self, llk_status status) {
    if (status != LLK_OK && status != LLK_NO_MEMORY)
        timed_fail(self, llk_status_text(status), NULL, false);
    self->out_of_memory = status != LLK_OK;
    return status == LLK_OK;
}

llk_board *timed_new_board(timed_pass *self, const int32_t *cells) {
    const workload_recipe *recipe = &self->work->recipe;
    llk_board *board = NULL;
    has_worked(self, llk_board_new_with(&board, recipe->rows, recipe->cols, cells, recipe->rules,
                                        &self->who->options));
    return board;
}

bool timed_build(timed_pass *self, const int32_t *cells) {
    self->who->board = timed_new_board(self, cells);
    return self->who->board && has_worked(self, llk_board_prepare(self->who->board));
}

void timed_edit(timed_pass *self, workload_range edits) {
    llk_board *board = self->who->board;
    bool refused = false;
    for (size_t i = edits.first; i < edits.first + edits.count; i++) {
        workload_edit edit = self->work->edits.items[i];
        refused |= llk_set(board, edit.at, edit.cell) != LLK_OK;
    }
    if (refused) timed_fail(self, "llk_set refused a cell", NULL, false);
}

static void time_updates(timed_pass *self) {
    for (size_t i = 0; i < self->amount; i++) {
        size_t scene = (self->done + i) % self->work->scenes.count;
        workload_range edits = self->work->scenes.items[scene].edits;
        stopwatch_start(&self->watch);
        timed_edit(self, edits);
        stopwatch_stop(&self->watch);
        self->operations += edits.count;
    }
}

/* The last one built is the first board, and stays: a large board is costly to build again. */
static void time_builds(timed_pass *self) {
    const workload *work = self->work;
    for (size_t left = self->amount; left-- && !self->out_of_memory; self->operations++) {
        bool other = left && work->boards.count;
        llk_board_free(self->who->board);
        self->who->board = NULL;
        stopwatch_start(&self->watch);
        timed_build(self,
                    other ? work->boards.items[left % work->boards.count] : work->recipe.cells);
        stopwatch_stop(&self->watch);
    }
}

bool timed_takes_part(const contender *who, result_op op, const result_row *like) {
    const bool on_auto = !who->options.core;
    if (who->self_timed) return op == OP_LINK && !result_is_split(like);
    if (who->method == BY_FLOOR) return timed_asks_pairs(op) && op != OP_BATCH;
    if (strcmp(like->workload, "sparse") == 0) return on_auto;
    if (who->method != BY_CORE)
        return (op == OP_MOVES || (!on_auto && (op == OP_HINT || op == OP_GAME))) &&
               strcmp(like->mix, "all") == 0;
    if (op == OP_REPLAY) return on_auto || strcmp(who->name, "span") == 0;
    return op != OP_SOLVE || on_auto;
}

size_t timed_most(result_op op, const workload *work) {
    switch (op) {
    case OP_LINK:
    case OP_BATCH:
    case OP_LATENCY: return work->pairs.count;
    case OP_COLD:
        return work->pairs.count < MOST_COLD_QUERIES ? work->pairs.count : MOST_COLD_QUERIES;
    case OP_BUILD: return MOST_BUILDS;
    case OP_UPDATE: return work->scenes.count;
    case OP_PATH: return work->moves.count > 0;
    case OP_WHOLE: return work->games.count ? work->games.count : 1;
    default: return 1;
    }
}

void timed_run(timed_pass *self) {
    self->watch = (stopwatch){0};
    self->operations = 0;
    timed_enter_scene(self, 0);
    switch (self->op) {
    case OP_BUILD: time_builds(self); break;
    case OP_UPDATE: time_updates(self); break;
    case OP_REPLAY: timed_replay(self); break;
    case OP_SOLVE: timed_solve(self); break;
    case OP_WHOLE: timed_use(self); break;
    default: (timed_asks_pairs(self->op) ? timed_links : timed_games)(self); break;
    }
    self->done += self->amount;
}
