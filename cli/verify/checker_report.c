/* Explains a core's fault, as a board file that `llk verify` can replay. */
#include "checker.h"

#include "draw_path.h"
#include "oracle.h"
#include "text.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_CALLS_SHOWN = 12, MOST_CELLS_SHOWN = 400 };

#define POSITIONS "%d,%d %d,%d"
#define PAIR(pair) (pair).a.row, (pair).a.col, (pair).b.row, (pair).b.col

static void append(char *text, const char *separator, const char *word) {
    const size_t used = strlen(text);
    snprintf(text + used, CONFINEMENT_SIZE - used, "%s%s", used ? separator : "", word);
}

const char *checker_confinement(const checker_record *record, char text[CONFINEMENT_SIZE]) {
    static const char *const limits[] = {"0", "1", "2", "3", "4", "5", "6", "7+"};
    const uint32_t ring = 0xaaaa, no_ring = 0x5555;
    uint32_t tried = 0, failed = 0;
    bool an_isa_passes = false;
    for (llk_isa isa = LLK_ISA_PORTABLE; isa <= LLK_ISA_AVX512; isa++) {
        tried |= record->tried[isa];
        failed |= record->failed[isa];
        an_isa_passes |= record->tried[isa] && !record->failed[isa];
    }
    *text = '\0';
    if (!failed) return text;
    if (tried & no_ring && !(failed & no_ring)) append(text, " ", "ring=yes");
    if (tried & ring && !(failed & ring)) append(text, " ", "ring=no");
    const uint32_t failed_limits = (failed | failed >> 1) & no_ring;
    if (failed_limits != ((tried | tried >> 1) & no_ring)) {
        append(text, " ", "turns=");
        for (int limit = 0, listed = 0; limit < SETTING_LIMITS; limit++)
            if (failed_limits >> 2 * limit & 1) append(text, listed++ ? "," : "", limits[limit]);
    }
    if (an_isa_passes) append(text, " ", "isa=");
    for (int isa = LLK_ISA_PORTABLE, listed = 0; an_isa_passes && isa < CHECKER_ISAS; isa++)
        if (record->failed[isa]) append(text, listed++ ? "," : "", llk_isa_name((llk_isa)isa));
    return text;
}

static void write_place(FILE *stream, const checker_record *record) {
    const trial_outcome *outcome = &record->outcome;
    const trial_call *calls = record->failing.calls.items;
    if (outcome->cause.in_load) {
        fputs(" in load", stream);
        return;
    }
    switch (outcome->stage) {
    case STAGE_BUILD: fputs(" while building the board", stream); break;
    case STAGE_FREE: fputs(" while freeing the board", stream); break;
    case STAGE_BATCH: fputs(" in a batch", stream); break;
    case STAGE_SINGLE: fprintf(stream, " on " POSITIONS, PAIR(calls[outcome->call].pair)); break;
    case STAGE_SET:
        fprintf(stream, " while updating %d,%d", calls[outcome->call].pair.a.row,
                calls[outcome->call].pair.a.col);
    }
}

static void write_headline(FILE *stream, const checker *self, const checker_record *record) {
    const trial_outcome *outcome = &record->outcome;
    fputs("# ", stream);
    text_write_terminal(stream, checker_name(record));
    if (outcome->fault == FAULT_MISSED || outcome->fault == FAULT_INVENTED) {
        const trial_call *call = &record->failing.calls.items[outcome->call];
        fprintf(stream, " disagrees with the oracle%s: it says %s for " POSITIONS ", which %s.\n",
                outcome->stage == STAGE_BATCH ? " in a batch" : "", call->linked ? "no" : "yes",
                PAIR(call->pair), call->linked ? "link" : "do not link");
        return;
    }
    if (outcome->fault == FAULT_MISCOUNTED) fputs(" returns the wrong count", stream);
    if (outcome->fault == FAULT_REFUSED) fputs(" reports a failure", stream);
    if (outcome->fault == FAULT_HUNG) fprintf(stream, " hangs (no answer in %g s)", self->seconds);
    const bool has_message = outcome->fault == FAULT_CRASHED && outcome->cause.message[0];
    if (has_message)
        fputs(" crashes", stream);
    else if (outcome->fault == FAULT_CRASHED)
        fprintf(stream, " crashes (%s)", outcome->ending.text);
    write_place(stream, record);
    if (has_message)
        text_report(stream, ": %s", outcome->cause.message);
    else
        fputs(".\n", stream);
}

static void write_comments(FILE *stream, char *lines) {
    char *rest;
    for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        fprintf(stream, "#   %s\n", line);
}

static void write_picture(FILE *stream, const board_data *board, llk_pair pair,
                          const llk_pos *points, size_t count) {
    char *picture = NULL;
    size_t size;
    FILE *memory = must_have(open_memstream(&picture, &size));
    draw_path(memory, board, pair, points, count);
    if (fclose(memory) == 0) write_comments(stream, picture);
    free(picture);
}

/* The path that was missed, or else how far the pair is from linking. */
static void write_path(FILE *stream, const board_data *data, llk_pair pair, bool linked) {
    oracle *judge = must_have(oracle_new(data->rows, data->cols, data->cells, data->rules.ring));
    int turns, steps;
    const bool joined = oracle_best(judge, pair.a, pair.b, &turns, &steps);
    oracle_free(judge);
    if (!joined) fputs("# No number of turns would link them.\n", stream);
    if (joined && !linked) fprintf(stream, "# They would need turns=%d.\n", turns);
    if (!linked) return;
    size_t count = (size_t)turns + 2;
    llk_pos *points = must_allocate(count, sizeof *points);
    llk_board *board;
    if (llk_board_new(&board, data->rows, data->cols, data->cells, data->rules, "bfs01") ==
            LLK_OK &&
        llk_path(board, pair.a, pair.b, points, count, &count) == LLK_OK &&
        count == (size_t)turns + 2) {
        fprintf(stream, "# It missed: turns=%d steps=%d path=", turns, steps);
        for (size_t i = 0; i < count; i++)
            fprintf(stream, "%d,%d%c", points[i].row, points[i].col, i + 1 < count ? ' ' : '\n');
        write_picture(stream, data, pair, points, count);
    }
    llk_board_free(board);
    free(points);
}

static void write_array(FILE *stream, const board_data *board, const char *brackets) {
    const int rows = board->rows + 2, cols = board->cols + 2;
    int *cells = must_allocate((size_t)rows * (size_t)cols, sizeof *cells);
    outside_frame(board->rows, board->cols, board->cells, board->cols, cells);
    for (int row = 0; row < rows; row++) {
        fprintf(stream, "#   %s%c%c", row ? "        " : "board = ", row ? ' ' : brackets[0],
                brackets[0]);
        for (int col = 0; col < cols; col++)
            fprintf(stream, "%s%d", col ? ", " : "", cells[row * cols + col]);
        fprintf(stream, "%c%c\n", brackets[1], row + 1 < rows ? ',' : brackets[1]);
    }
    free(cells);
}

/* What a plain function was given, ready to paste into a test of its own. */
static void write_call(FILE *stream, const checker_record *record, const board_data *board) {
    const trial_outcome *outcome = &record->outcome;
    const char *language = outside_language(record->core);
    const bool is_native = !outside_has_runner(record->core);
    if (outcome->stage != STAGE_SINGLE) return;
    const trial_call *call = &record->failing.calls.items[outcome->call];
    const llk_pos a = call->pair.a, b = call->pair.b;
    fputs("# In the function's own coordinates, which count the border:\n", stream);
    if (board->rows * board->cols <= MOST_CELLS_SHOWN)
        write_array(stream, board, is_native || strcmp(language, "Java") == 0 ? "{}" : "[]");
    fprintf(stream, "#   %s(board", outcome->cause.in_load ? "load" : "linked");
    if (is_native) fprintf(stream, ", %d, %d", board->rows + 2, board->cols + 2);
    if (outcome->cause.in_load)
        fputs(")\n", stream);
    else
        fprintf(stream, ", %d, %d, %d, %d) should be %s\n", a.row + 1, a.col + 1, b.row + 1,
                b.col + 1, call->linked ? "true" : "false");
}

static void write_shared_state(FILE *stream, const checker_record *record) {
    fputs("# The cause is shared state: the board passes alone, and fails beside a second board.\n",
          stream);
    fputs(outside_is_function(record->core)
              ? "# A function that keeps a global map must fill it in `load`.\n"
              : "# Keep the index in what .build returns, not in a global or static variable.\n",
          stream);
}

static void write_cell(FILE *stream, int32_t cell, const char *after) {
    char number[BOARD_NUMBER_SIZE];
    fprintf(stream, "%s%s", board_word(&(board_data){0}, cell, number), after);
}

/* The native form holds no updates, so they are told in comments. */
static void write_history(FILE *stream, const checker_record *record, size_t end) {
    const trial *failing = &record->failing;
    fprintf(stream, "# The fault needs updates, so %s may be stale. The board was built",
            outside_is_function(record->core) ? "a global map or a cache" : "the core's index");
    if (trial_area(failing) <= MOST_CELLS_SHOWN) {
        fputs(" as", stream);
        for (int i = 0; i < failing->rows * failing->cols; i++) {
            fputs(i % failing->cols ? " " : "\n#   ", stream);
            write_cell(stream, failing->cells[i], "");
        }
    }
    fputs("\n# and these calls led to the board below:\n", stream);
    for (size_t i = 0; i < end && i < MOST_CALLS_SHOWN; i++) {
        const trial_call *call = &failing->calls.items[i];
        if (call->is_set) {
            fprintf(stream, "#   set %d,%d to ", call->pair.a.row, call->pair.a.col);
            write_cell(stream, call->cell, "\n");
        } else {
            fprintf(stream, "#   link " POSITIONS "\n", PAIR(call->pair));
        }
    }
    if (end > MOST_CALLS_SHOWN) fprintf(stream, "#   and %zu more\n", end - MOST_CALLS_SHOWN);
}

static bool replays(const checker *self, const checker_record *record, const board_data *board) {
    trial trials[TRIALS_PER_BOARD];
    const size_t count = trials_from_board(board, 1, trials);
    for (size_t i = 0; i < count; i++) trial_answer(&trials[i]);
    trial_runner runner = checker_runner(self, record, record->isa);
    runner.fresh = true;
    runner.never_alone = false;
    if (record->outcome.fault == FAULT_HUNG) runner = trial_brief(runner);
    const bool fails = trials_run(&runner, trials, count).fault != FAULT_NONE;
    for (size_t i = 0; i < count; i++) trial_free(&trials[i]);
    return fails;
}

static void write_notes(FILE *stream, const checker *self, const checker_record *record,
                        const board_data *board) {
    char confinement[CONFINEMENT_SIZE];
    if (*checker_confinement(record, confinement))
        fprintf(stream, "# Its faults occur only with %s; every other setting passes.\n",
                confinement);
    if (record->failing.path)
        text_report(stream, "# The case comes from %s:%zu.", board_file_label(record->failing.path),
                    record->failing.line);
    if (!record->repeats)
        fputs("# The fault does not repeat in a fresh process, so the case is not shrunk. Look\n"
              "# for a static variable, uninitialised memory or a write out of bounds.\n",
              stream);
    else if (!replays(self, record, board))
        fputs("# The board alone does not show the fault: to see it again, repeat this run.\n",
              stream);
}

void checker_write_fault(FILE *stream, const checker *self, const checker_record *record) {
    const trial *failing = &record->failing;
    const trial_outcome *outcome = &record->outcome;
    const bool wrong = outcome->fault == FAULT_MISSED || outcome->fault == FAULT_INVENTED;
    /* The case is the board at the fault, with the whole batch that was being asked. */
    size_t first = outcome->call + (outcome->stage == STAGE_SET);
    while (first > 0 && !failing->calls.items[first - 1].is_set) first--;
    size_t end = first;
    while (end < failing->calls.count && !failing->calls.items[end].is_set) end++;
    trial now = trial_copy(failing);
    trial_cut(&now, 0, first, true);
    board_data board = {.rows = now.rows, .cols = now.cols, .cells = now.cells, .rules = now.rules};
    board.expects = must_allocate(end - first + 1, sizeof *board.expects);
    for (const trial_call *call = now.calls.items; board.expect_count < end - first; call++)
        board.expects[board.expect_count++] =
            (board_expect){.type = EXPECT_LINK, .pair = call->pair, .value = call->linked};

    write_headline(stream, self, record);
    if (record->repeats && outcome->second) write_shared_state(stream, record);
    if (wrong)
        write_path(stream, &board, failing->calls.items[outcome->call].pair,
                   outcome->fault == FAULT_MISSED);
    if (outside_is_function(record->core)) write_call(stream, record, &board);
    if (record->repeats && first > 0) write_history(stream, record, first);
    if (record->repeats && wrong && end - first > 1)
        fputs("# The fault needs all of the questions below, in this order.\n", stream);
    write_notes(stream, self, record, &board);
    if (record->explanation) fputs(record->explanation, stream);
    board_write(stream, &board);
    free(board.expects);
    trial_free(&now);
}
