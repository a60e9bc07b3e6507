#include "pairs.h"

static int print_hint(const cli_call *call, board_data *data, llk_board *board) {
    (void)data;
    llk_pair move;
    const llk_status status = llk_hint(board, &move);
    if (status == LLK_NO_MOVE) return pair_report_no_move(board);
    if (status != LLK_OK) return cli_error("cannot find a move: %s", llk_status_text(status));
    cli_print_move(call, move);
    return CLI_YES;
}

static int run(const cli_call *call) {
    return cli_with_board(call, call->arguments[0], print_hint);
}

const cli_command cli_command_hint = {
    .name = "hint",
    .summary = "print one move",
    .usage = "BOARD",
    .help = "Prints the first move that 'llk moves' would, as 'R,C R,C'. Exits 1 if there is\n"
            "none. The move is legal, but need not win: 'llk solve' finds moves that do.\n",
    .examples = "llk hint board.llk\n"
                "echo '[[1, 2], [1, 2]]' | llk hint - --json\n",
    .common = CLI_COMMON,
    .least_arguments = 1,
    .most_arguments = 1,
    .run = run,
};
