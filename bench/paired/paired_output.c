/* A row of the comparison, for the terminal and for paired.csv. */
#include "paired.h"
#include "results/printing.h"
#include "text.h"
#include <math.h>
#include <string.h>

static double old_ns(const paired_row *row) {
    return exp(row->old_logs / (double)row->samples.count);
}

/* Rows are printed as they are timed, so each column starts wide enough for most. */
static columns shown = {.layout = "l7 l38 l12 r8 r8 r15 r7 l19 l"};

void print_heading(FILE *out) {
    columns_row(&shown, "op", "case", "core", "old", "new", "change", "new/old", " interval",
                "verdict");
    columns_flush(&shown, out);
}

static short_text format_ratio(double ratio) {
    short_text out;
    snprintf(out.text, sizeof out.text, ratio >= 0.1 && ratio < 10 ? "%.3f" : "%.3g", ratio);
    return out;
}

static void add_times(const paired_row *row) {
    const ratio_interval found = row->samples.found;
    columns_add(&shown, "%s", format_time(old_ns(row)).text);
    columns_add(&shown, "%s", format_time(old_ns(row) * found.ratio).text);
    if (found.ratio < 2 && found.ratio > 1 / 1.25)
        columns_add(&shown, "%+.1f%%", 100 * (found.ratio - 1));
    else
        columns_add(&shown, "%sx %s", format_number(fmax(found.ratio, 1 / found.ratio)).text,
                    found.ratio > 1 ? "slower" : "faster");
    columns_add(&shown, "%s", format_ratio(found.ratio).text);
    if (found.high < 1000 * found.low)
        columns_add(&shown, " %s to %s", format_ratio(found.low).text,
                    format_ratio(found.high).text);
    else
        columns_add(&shown, " unknown");
}

void print_row(FILE *out, const paired_row *row, const pairing *pair, double threshold) {
    const int side = row->status[NEW] == RESULT_OK ? OLD : NEW;
    columns_add(&shown, "%s", result_op_names[row->like.op]);
    columns_add(&shown, "%s", format_case(&row->like).text);
    columns_add(&shown, "%s", pair->sides[NEW].name);
    if (row_is_timed(row)) {
        add_times(row);
    } else {
        char why[64];
        snprintf(why, sizeof why, "%s on the %s side ", result_status_names[row->status[side]],
                 side_names[side]);
        columns_span(&shown, 5, why);
    }
    columns_row(&shown, row->status[side] == RESULT_UNSUPPORTED ? "not compared"
                        : row_is_timed(row) ? verdict_words(row->samples.found, threshold)
                                            : verdict_names[row->verdict]);
    columns_flush(&shown, out);
}

void write_heading(FILE *csv) {
    fputs(RESULT_CASE_COLUMNS ",ratio,ratio_low,ratio_high,verdict,against,old_ns,new_ns,old_isa,"
                              "new_isa,old_status,new_status,processes\n",
          csv);
}

void write_row(FILE *csv, const paired_row *row, const pairing *pair, const llk_isa isas[SIDES]) {
    const ratio_interval found = row->samples.found;
    write_case(csv, &row->like);
    if (row_is_timed(row))
        fprintf(csv, ",%.6g,%.6g,%.6g,", found.ratio, found.low, found.high);
    else
        fputs(",,,,", csv);
    fprintf(csv, "%s,", verdict_names[row->verdict]);
    text_write_csv(csv, pair->sides[OLD].name);
    if (row_is_timed(row))
        fprintf(csv, ",%.6g,%.6g", old_ns(row), old_ns(row) * found.ratio);
    else
        fputs(",,", csv);
    fprintf(csv, ",%s,%s,%s,%s,%zu\n", llk_isa_name(isas[OLD]), llk_isa_name(isas[NEW]),
            result_status_names[row->status[OLD]], result_status_names[row->status[NEW]],
            row->samples.count);
}
