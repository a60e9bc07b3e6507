#include "pairs.h"

#include <stdlib.h>

static int list_moves(const cli_call *call, board_data *data, llk_board *board) {
    (void)data;
    llk_pair *moves = NULL;
    llk_status status = LLK_OK;
    /* Most boards fit the first guess, and so are searched once. */
    size_t capacity = 0, count = 1 << 16;
    while (status == LLK_OK && count > capacity) {
        capacity = count;
        free(moves);
        moves = calloc(capacity, sizeof *moves);
        status = moves ? llk_moves(board, moves, capacity, &count) : LLK_NO_MEMORY;
    }
    for (size_t i = 0; status == LLK_OK && i < count && !ferror(stdout); i++)
        cli_print_move(call, moves[i]);
    free(moves);
    if (status != LLK_OK) return cli_error("cannot list the moves: %s", llk_status_text(status));
    return count ? CLI_YES : pair_report_no_move(board);
}

static int run(const cli_call *call) {
    return cli_with_board(call, call->arguments[0], list_moves);
}

const cli_command cli_command_moves = {
    .name = "moves",
    .summary = "list every pair that links",
    .usage = "BOARD",
    .help = "Prints every move once, as 'R,C R,C', in row-major order. Exits 1 if there is\n"
            "none.\n",
    .examples = "llk moves board.llk\n"
                "llk moves board.csv --turns 3 --no-ring | wc -l\n",
    .common = CLI_COMMON,
    .least_arguments = 1,
    .most_arguments = 1,
    .run = run,
};
