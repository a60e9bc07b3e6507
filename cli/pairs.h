/* Pairs of positions, one a line: reading them, and saying why one does not link. */
#ifndef LLK_PAIRS_H
#define LLK_PAIRS_H

#include "cli.h"

enum { PAIR_LINE_SIZE = 4096, PAIR_REASON_SIZE = 256 };

typedef struct {
    FILE *stream;
    const char *label;
    size_t line;
    bool failed; /* and a message has said why */
    char text[PAIR_LINE_SIZE];
} pair_reader;

/* Puts the next line that is neither blank nor a comment in `text`. False at the end or a fault. */
bool pair_next_line(pair_reader *reader);
/* Parses that line as R,C R,C, or else fails with a message. */
bool pair_parse(pair_reader *reader, llk_pair *pair);

/* Is this one of the library's reasons why a pair does not link, rather than a failure? */
bool pair_is_refusal(llk_status status);
void pair_explain(const board_data *data, const llk_board *board, llk_pair pair, llk_status status,
                  char reason[PAIR_REASON_SIZE]);

/* Says that the board is dead, or cleared, and returns CLI_NO. */
int pair_report_no_move(const llk_board *board);

#endif
