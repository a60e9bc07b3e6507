#include "pairs.h"

#include <errno.h>
#include <string.h>

/* Reads a byte at a time, so that a program can ask, and wait for the answer, over a pipe. */
static bool read_line(pair_reader *reader) {
    size_t length = 0, taken = 0;
    int byte;
    reader->line++;
    while ((byte = getc_unlocked(reader->stream)) != EOF && byte != '\n') {
        if (++taken == PAIR_LINE_SIZE) {
            text_report(stderr, "%s:%zu: this line is too long", reader->label, reader->line);
            reader->failed = true;
            return false;
        }
        /* PowerShell's > writes UTF-16: without its mark and its zeros, that is the same text. */
        if (byte == 0 || byte >= 0xFE) continue;
        if (byte == '\r' || byte == '\t') byte = ' ';
        if (byte != ' ' || length) reader->text[length++] = (char)byte;
        if (length == 3 && memcmp(reader->text, "\xEF\xBB\xBF", 3) == 0) length = 0;
    }
    while (length && reader->text[length - 1] == ' ') length--;
    reader->text[length] = '\0';
    reader->failed = ferror(reader->stream);
    if (reader->failed) text_report(stderr, "%s: cannot read: %s", reader->label, strerror(errno));
    return !reader->failed && (byte != EOF || length);
}

bool pair_next_line(pair_reader *reader) {
    while (read_line(reader))
        if (reader->text[0] && reader->text[0] != '#') return true;
    return false;
}

bool pair_parse(pair_reader *reader, llk_pair *pair) {
    char *gap = strchr(reader->text, ' ');
    if (gap) {
        *gap = '\0';
        const bool ok = text_parse_position(reader->text, &pair->a) &&
                        text_parse_position(gap + 1 + strspn(gap + 1, " "), &pair->b);
        *gap = ' ';
        if (ok) return true;
    }
    text_report(stderr, "%s:%zu: '%.60s' is not a pair: write R,C R,C, such as 0,0 0,3",
                reader->label, reader->line, reader->text);
    reader->failed = true;
    return false;
}

bool pair_is_refusal(llk_status status) { return status >= LLK_OFF_BOARD && status <= LLK_NO_PATH; }

static bool on_board(const board_data *data, llk_pos at) {
    return at.row >= 0 && at.row < data->rows && at.col >= 0 && at.col < data->cols;
}

void pair_explain(const board_data *data, const llk_board *board, llk_pair pair, llk_status status,
                  char reason[PAIR_REASON_SIZE]) {
    const char *cause = llk_status_text(status);
    const int32_t first = llk_get(board, pair.a), second = llk_get(board, pair.b);
    const int turns = data->rules.max_turns;
    const char *ring = data->rules.ring ? "" : " and no ring";
    if (status == LLK_OFF_BOARD) {
        const llk_pos at = on_board(data, pair.a) ? pair.b : pair.a;
        snprintf(reason, PAIR_REASON_SIZE, "%s: %d,%d is not within 0,0 to %d,%d", cause, at.row,
                 at.col, data->rows - 1, data->cols - 1);
    } else if (status == LLK_NOT_A_TILE) {
        const llk_pos at = first > 0 ? pair.b : pair.a;
        snprintf(reason, PAIR_REASON_SIZE, "%s: %d,%d is %s", cause, at.row, at.col,
                 llk_get(board, at) == LLK_EMPTY ? "empty" : "a wall");
    } else if (status == LLK_KINDS_DIFFER) {
        char numbers[2][BOARD_NUMBER_SIZE];
        snprintf(reason, PAIR_REASON_SIZE, "%s: %.100s and %.100s", cause,
                 board_word(data, first, numbers[0]), board_word(data, second, numbers[1]));
    } else if (status == LLK_NO_PATH && turns != LLK_ANY_TURNS) {
        snprintf(reason, PAIR_REASON_SIZE, "%s with at most %d turn%s%s", cause, turns,
                 turns == 1 ? "" : "s", ring);
    } else {
        snprintf(reason, PAIR_REASON_SIZE, "%s", cause);
    }
}

int pair_report_no_move(const llk_board *board) {
    const size_t tiles = llk_tiles_left(board);
    if (tiles < 2)
        fprintf(stderr, "no move: %s tile is left\n", tiles ? "only one" : "no");
    else
        fprintf(stderr, "no move: no two of the %zu tiles link\n", tiles);
    return CLI_NO;
}
