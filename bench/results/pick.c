/* The pick: the one core to write a drop-in for. */
#include "commands.h"
#include <math.h>
#include <string.h>

static const double nearly_a_tie = 1.05;

/* Whole uses decide only in a run that has no link tests. */
static bool has_queries(const results *table) {
    for (const result_row *row = table->rows; row < results_end(table); row++)
        if (result_is_query(row->op)) return true;
    return false;
}

/* In a link test auto is one of the cores. In a whole program it also has shortcuts of its own. */
static bool competes(const results *table, const char *core) {
    return result_is_core(core) || (strcmp(core, "auto") == 0 && !has_queries(table));
}

/* True for one row of each case that decides the pick. */
static bool decides(const results *table, const result_row *row, bool queries) {
    return (queries ? result_is_query(row->op) : row->op == OP_WHOLE) && !result_is_split(row) &&
           results_winner(table, row) == row;
}

/* The geometric mean over the cases that decide; NAN if one is missing. */
static double time_over_all(const results *table, const char *core) {
    const bool queries = has_queries(table);
    double sum = 0, cases = 0;
    for (const result_row *like = table->rows; like < results_end(table); like++) {
        if (!decides(table, like, queries)) continue;
        sum += log(results_time(table, like, core));
        cases++;
    }
    return cases > 0 ? exp(sum / cases) : NAN;
}

static void print_purpose(FILE *out, const results *table) {
    if (has_queries(table)) {
        fputs(
            "This choice is for many link tests on a prepared board: building and changing it are "
            "not timed.\nFor a whole program, name its use, as in: make pick USE=click\n",
            out);
        return;
    }
    fputs("This choice is for", out);
    const char *separator = " the use ";
    for (const result_row *like = table->rows; like < results_end(table); like++) {
        if (!decides(table, like, false)) continue;
        fprintf(out, "%s%s at %dx%d", separator, like->mix, like->rows, like->cols);
        separator = ", ";
    }
    fputs(": the build, the changes and the queries.\n", out);
}

static void print_auto(FILE *out, const results *table, const char *best) {
    const double ratio = time_over_all(table, "auto") / time_over_all(table, best);
    if (ratio <= CHOICE_MARGIN)
        text_report(out,
                    "auto, the default, is as good here: %sx the time of %s. `make dropin` "
                    "writes that.",
                    format_number(ratio).text, best);
    else if (!isnan(ratio))
        text_report(out, "auto, the default, takes %sx the time of %s here.",
                    format_number(ratio).text, best);
}

static void print_lead(FILE *out, const results *table, const char *best, const char *second) {
    const double best_ns = time_over_all(table, best), span_ns = time_over_all(table, "span");
    const double lead = second ? time_over_all(table, second) / best_ns : INFINITY;
    fprintf(out, "%s wins", best);
    if (second) fprintf(out, ": %sx as fast as the next, %s", format_number(lead).text, second);
    if (second && !isnan(span_ns) && strcmp(best, "span") != 0 && strcmp(second, "span") != 0)
        fprintf(out, ", and %sx as fast as span", format_number(span_ns / best_ns).text);
    fputs(lead < nearly_a_tie ? ". That is nearly a tie: either will do.\n" : ".\n", out);
}

const char *report_pick(FILE *out, const results *table) {
    const char *best = NULL, *second = NULL;
    double best_ns = INFINITY, second_ns = INFINITY;
    columns shown = {.layout = "l12 r8 l", .indent = 2};
    if (out)
        fputs(has_queries(table)
                  ? "Time per query, as the geometric mean of the link and batch cases:\n"
                  : "Time per whole program:\n",
              out);
    for (const result_row *row = table->rows; row < results_end(table); row++) {
        if (!competes(table, row->core) || !results_is_first(table, row, result_of_core)) continue;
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
    print_lead(out, table, best, second);
    if (strcmp(best, "auto") != 0) print_auto(out, table, best);
    print_purpose(out, table);
    return best;
}
