/* The cases of a results table: their order, their names, and finding their rows. */
#include "results.h"
#include <stdlib.h>
#include <string.h>

static bool is_among(const char *const *names, const char *name) {
    while (*names && strcmp(*names, name) != 0) names++;
    return *names != NULL;
}

bool result_same_case(const result_row *a, const result_row *b) {
    return a->op == b->op && a->rows == b->rows && a->cols == b->cols && a->fill == b->fill &&
           a->turns == b->turns && a->ring == b->ring && a->shift == b->shift &&
           strcmp(a->mix, b->mix) == 0 && strcmp(a->workload, b->workload) == 0 &&
           strcmp(a->board, b->board) == 0;
}

static int compare(double a, double b) { return (a > b) - (a < b); }

int case_order(const result_row *a, const result_row *b) {
    const int orders[] = {
        strcmp(a->workload, b->workload),
        strcmp(a->board, b->board),
        compare((double)a->rows * a->cols, (double)b->rows * b->cols),
        compare(a->rows, b->rows),
        compare(b->fill, a->fill),
        strcmp(a->mix, b->mix),
        compare(a->turns, b->turns),
        compare(a->ring, b->ring),
        compare(a->shift, b->shift),
        compare(a->op, b->op),
    };
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++)
        if (orders[i]) return orders[i];
    return 0;
}

int row_order(const void *left, const void *right) {
    const result_row *a = left, *b = right;
    const int order = case_order(a, b);
    return order ? order : strcmp(a->core, b->core);
}

void results_sort(results *table) {
    if (table->count) qsort(table->rows, table->count, sizeof *table->rows, row_order);
    table->is_sorted = true;
}

static int by_case(const void *left, const void *right) { return case_order(left, right); }

results results_around(const results *table, const result_row *like) {
    results part = *table;
    if (!table->is_sorted || !table->count) return part;
    result_row *first = bsearch(like, table->rows, table->count, sizeof *like, by_case);
    part.count = 0;
    if (!first) return part;
    while (first > table->rows && result_same_case(first - 1, like)) first--;
    part.rows = first;
    while (results_end(&part) < results_end(table) && result_same_case(results_end(&part), like))
        part.count++;
    return part;
}

bool result_is_split(const result_row *row) {
    return strcmp(row->mix, "linked") == 0 || strcmp(row->mix, "unlinked") == 0;
}

bool result_is_growth(const result_row *row) {
    static const char *const names[] = {"kinds", "sparse", "one-kind", "two-copies", NULL};
    return is_among(names, row->workload);
}

const result_row *results_find(const results *table, const result_row *like, const char *core) {
    const results part = results_around(table, like);
    for (const result_row *row = part.rows; row < results_end(&part); row++)
        if (result_same_case(row, like) && strcmp(row->core, core) == 0) return row;
    return NULL;
}

void result_describe(const result_row *row, char *text, size_t size) {
    static const char *const with_one_fill[] = {"play", "shifted", "adversarial", "use", NULL};
    static const char *const named_mixes[] = {"uniform", "balanced", "linked", "unlinked", NULL};
    char fill[32] = "", mix[32] = "", turns[32] = "", shift[32] = "";
    if (!is_among(with_one_fill, row->workload)) snprintf(fill, sizeof fill, " fill %g", row->fill);
    if (is_among(named_mixes, row->mix) || row->op == OP_WHOLE)
        snprintf(mix, sizeof mix, " %s", row->mix);
    if (row->turns != 2)
        snprintf(turns, sizeof turns, row->turns == LLK_ANY_TURNS ? " turns any" : " turns %d",
                 row->turns);
    if (row->shift != LLK_SHIFT_NONE)
        snprintf(shift, sizeof shift, " %s", llk_shift_name(row->shift));
    /* A file and the adversarial board have rules of their own. */
    const bool says_ring = !row->ring && !*row->board && strcmp(row->workload, "adversarial") != 0;
    snprintf(text, size, "%s %dx%d%s%s%s%s%s", *row->board ? row->board : row->workload, row->rows,
             row->cols, fill, mix, turns, shift, says_ring ? " no ring" : "");
}
