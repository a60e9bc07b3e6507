/* The pick: the one core to write a drop-in for. */
#include "summary.h"
#include <math.h>
#include <string.h>

/* The geometric mean over every link and batch case that any core answered; NAN if one is missing.
 */
static double time_over_all(const results *table, const char *core) {
    double sum = 0, cases = 0;
    for (const result_row *like = table->rows; like < results_end(table); like++) {
        if (!result_is_query(like->op) || result_is_split(like) ||
            results_winner(table, like) != like)
            continue;
        const result_row *row = results_find(table, like, core);
        sum += row && row->status == RESULT_OK ? log(row->ns_median) : NAN;
        cases++;
    }
    return cases > 0 ? exp(sum / cases) : NAN;
}

const char *report_pick(FILE *out, const results *table) {
    const char *best = NULL, *second = NULL;
    double best_ns = INFINITY, second_ns = INFINITY;
    columns shown = {.layout = "l12 r8 l", .indent = 2};
    if (out) fputs("Time per query, as the geometric mean of the link and batch cases:\n", out);
    for (const result_row *row = table->rows; row < results_end(table); row++) {
        if (!result_is_core(row->core) || !results_is_first(table, row, result_of_core)) continue;
        double ns = time_over_all(table, row->core);
        columns_row(&shown, format_core(row).text, isnan(ns) ? "-" : format_time(ns).text,
                    isnan(ns)        ? "(cannot answer every case)"
                    : *row->language ? "(no drop-in can hold it)"
                                     : "");
        if (*row->language) continue;
        if (ns < best_ns)
            second = best, second_ns = best_ns, best = row->core, best_ns = ns;
        else if (ns < second_ns)
            second = row->core, second_ns = ns;
    }
    columns_finish(&shown, out);
    if (!out || !best) return best;
    fprintf(out, "%s wins", best);
    if (second)
        fprintf(out, ": %sx as fast as the next, %s", format_number(second_ns / best_ns).text,
                second);
    double span_ns = time_over_all(table, "span");
    if (second && !isnan(span_ns) && strcmp(best, "span") != 0 && strcmp(second, "span") != 0)
        fprintf(out, ", and %sx as fast as span", format_number(span_ns / best_ns).text);
    fputs(second_ns < 1.05 * best_ns ? ". That is nearly a tie: either will do.\n" : ".\n", out);
    return best;
}
