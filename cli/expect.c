#include "expect.h"

#include "oracle.h"
#include "stopwatch.h"
#include "trial.h"
#include <inttypes.h>

static int64_t ask_oracle(const board_data *board, const board_expect *expect) {
    oracle *judge =
        trial_need(oracle_new(board->rows, board->cols, board->cells, board->rules.ring));
    const llk_pair pair = expect->pair;
    int turns, steps;
    int64_t answer = -1;
    if (expect->type == EXPECT_LINK)
        answer = oracle_linked(judge, pair.a, pair.b, board->rules.max_turns);
    else if (oracle_best(judge, pair.a, pair.b, &turns, &steps))
        answer = turns;
    oracle_free(judge);
    return answer;
}

static bool past(void *deadline) { return stopwatch_seconds() > *(double *)deadline; }

static int64_t ask_library(const board_data *data, expect_type type, double seconds) {
    double deadline = stopwatch_seconds() + seconds;
    const llk_solve_options options = {.stop = past, .context = &deadline};
    llk_solution solution;
    size_t moves;
    llk_board *board;
    int64_t answer = EXPECT_UNDECIDED;
    if (llk_board_new(&board, data->rows, data->cols, data->cells, data->rules, "auto") != LLK_OK)
        return answer;
    if (type == EXPECT_MOVES && llk_moves(board, NULL, 0, &moves) == LLK_OK)
        answer = (int64_t)moves;
    if (type == EXPECT_SOLVABLE && llk_solve(board, &options, NULL, 0, &solution) == LLK_OK &&
        solution.verdict != LLK_UNKNOWN)
        answer = solution.verdict == LLK_SOLVABLE;
    llk_board_free(board);
    return answer;
}

static bool has_pair(expect_type type) { return type == EXPECT_LINK || type == EXPECT_TURNS; }

int64_t expect_answer(const board_data *board, const board_expect *expect, double seconds) {
    return has_pair(expect->type) ? ask_oracle(board, expect)
                                  : ask_library(board, expect->type, seconds);
}

const char *expect_question(const board_expect *expect, char text[EXPECT_TEXT_SIZE]) {
    static const char *const names[] = {"link", "turns", "moves", "solvable"};
    const llk_pair pair = expect->pair;
    if (!has_pair(expect->type)) return names[expect->type];
    snprintf(text, EXPECT_TEXT_SIZE, "%s %d,%d %d,%d", names[expect->type], pair.a.row, pair.a.col,
             pair.b.row, pair.b.col);
    return text;
}

const char *expect_value(expect_type type, int64_t value, char text[EXPECT_TEXT_SIZE]) {
    if (value == EXPECT_UNDECIDED) return "unknown";
    if (type == EXPECT_LINK || type == EXPECT_SOLVABLE) return value ? "yes" : "no";
    if (value < 0) return "none";
    snprintf(text, EXPECT_TEXT_SIZE, "%" PRId64, value);
    return text;
}
