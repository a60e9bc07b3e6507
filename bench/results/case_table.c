/* Every case on a line, and every core in a column. */
#include "commands.h"
#include "list.h"
#include <stdlib.h>

static short_text format_cell(const result_row *row, bool bytes) {
    if (!row || row->status == RESULT_UNSUPPORTED) return (short_text){"-"};
    if (row->status == RESULT_OVER_BUDGET) return (short_text){"over"};
    return bytes ? format_bytes(row->index_bytes) : format_time(row->ns_median);
}

static void print_matrix(FILE *out, const results *table, result_op op, bool bytes) {
    LIST_OF(const char *) cores = {0};
    for (const result_row *row = table->rows; row < results_end(table); row++)
        if (row->op == op && results_is_first(table, row, result_in_series))
            LIST_ADD(cores, row->core);
    if (!cores.count) return;
    columns shown = {.layout = "l44 r10"};
    columns_add(&shown, "%s", bytes ? "index" : result_op_names[op]);
    for (size_t i = 0; i < cores.count; i++) columns_add(&shown, "%s", cores.items[i]);
    columns_row(&shown, bytes ? "" : "winner");
    for (const result_row *like = table->rows; like < results_end(table); like++) {
        if (like->op != op || !results_is_first(table, like, result_in_case)) continue;
        columns_add(&shown, "%s", format_case(like).text);
        for (size_t i = 0; i < cores.count; i++)
            columns_add(&shown, "%s",
                        format_cell(results_find(table, like, cores.items[i]), bytes).text);
        const result_row *winner = bytes ? NULL : results_winner(table, like);
        columns_row(&shown, winner ? winner->core : "");
    }
    fputc('\n', out);
    columns_finish(&shown, out);
    free((void *)cores.items);
}

void report_op(FILE *out, const results *table, result_op op) {
    print_matrix(out, table, op, false);
}

void report_cases(FILE *out, const results *table) {
    fputs("Median time per operation. - is unsupported, and over is over-budget.\n", out);
    for (result_op op = 0; op < OP_COUNT; op++) report_op(out, table, op);
    print_matrix(out, table, OP_BUILD, true);
}
