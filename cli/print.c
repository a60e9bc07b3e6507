/* Messages, colour, and the output forms that several commands share. */
#include "cli.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool cli_colour(FILE *stream) {
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    if ((no_colour && *no_colour) || (terminal && strcmp(terminal, "dumb") == 0)) return false;
    /* Commands print millions of lines, and isatty is a system call. */
    static int stdout_is_terminal = -1;
    if (stream != stdout) return isatty(fileno(stream));
    if (stdout_is_terminal < 0) stdout_is_terminal = isatty(STDOUT_FILENO);
    return stdout_is_terminal;
}

void cli_paint(FILE *stream, cli_style style, const char *text) {
    if (cli_colour(stream))
        fprintf(stream, "\033[%dm%s\033[0m", (int)style, text);
    else
        fputs(text, stream);
}

TEXT_PRINTF(1, 0) static void report(const char *format, va_list arguments) {
    char message[8000];
    vsnprintf(message, sizeof message, format, arguments);
    cli_paint(stderr, CLI_RED, "llk:");
    text_report(stderr, " %s", message);
}

int cli_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(format, arguments);
    va_end(arguments);
    return CLI_BAD;
}

int cli_usage_error(const cli_call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try 'llk %s --help'.\n", call->command->name);
    return CLI_BAD;
}

/* Prints the form, with the move's numbers for its four #. With printf, to print a solution would
   take a quarter as long as to find it. */
static void print_move_as(const char *form, llk_pair move) {
    const int numbers[] = {move.a.row, move.a.col, move.b.row, move.b.col};
    char text[64], *const end = text + sizeof text, *start = end;
    for (size_t left = 4, i = strlen(form); i-- > 0;) {
        if (form[i] != '#') {
            *--start = form[i];
            continue;
        }
        unsigned number = (unsigned)numbers[--left]; /* a move is on the board */
        do *--start = (char)('0' + number % 10);
        while (number /= 10);
    }
    fwrite(start, 1, (size_t)(end - start), stdout);
}

void cli_print_json_move(llk_pair move) { print_move_as("[[#,#],[#,#]]", move); }

void cli_print_move(const cli_call *call, llk_pair move) {
    print_move_as(call->json ? "[[#,#],[#,#]]\n" : "#,# #,#\n", move);
}

static void print_json_board(const board_data *data) {
    printf("{\"llk\":1,\"rows\":%d,\"cols\":%d,\"turns\":", data->rows, data->cols);
    if (data->rules.max_turns == LLK_ANY_TURNS)
        fputs("\"any\"", stdout);
    else
        printf("%d", data->rules.max_turns);
    printf(",\"ring\":%s,\"shift\":\"%s\"", data->rules.ring ? "true" : "false",
           llk_shift_name(data->rules.shift));
    if (data->name) {
        fputs(",\"name\":", stdout);
        text_write_json(stdout, data->name);
    }
    if (data->has_seed) printf(",\"seed\":%" PRIu64, data->seed);
    fputs(",\"cells\":[", stdout);
    const int32_t *cell = data->cells;
    for (int row = 0; row < data->rows; row++) {
        fputs(row ? ",[" : "[", stdout);
        for (int col = 0; col < data->cols; col++) {
            char number[BOARD_NUMBER_SIZE];
            if (col) putchar(',');
            text_write_json(stdout, board_word(data, *cell++, number));
        }
        putchar(']');
    }
    puts("]}");
}

void cli_print_board(const cli_call *call, const board_data *data) {
    if (call->json)
        print_json_board(data);
    else
        board_write(stdout, data);
}
