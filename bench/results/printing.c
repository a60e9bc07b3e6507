#include "printing.h"
#include "text.h"
#include <math.h>
#include <string.h>

static short_text with_unit(double value, const char *unit) {
    short_text out;
    snprintf(out.text, sizeof out.text, "%.*f%s", value < 9.995 ? 2 : value < 99.95, value, unit);
    return out;
}

short_text format_number(double value) {
    short_text out = with_unit(value, "");
    if (value < 0.1) snprintf(out.text, sizeof out.text, "%#.2g", value);
    return out;
}

short_text format_time(double ns) {
    if (ns >= 1e9) return with_unit(ns / 1e9, " s");
    if (ns >= 1e6) return with_unit(ns / 1e6, " ms");
    return ns >= 1e3 ? with_unit(ns / 1e3, " us") : with_unit(ns, " ns");
}

short_text format_rough(double value) {
    short_text out;
    snprintf(out.text, sizeof out.text,
             value < 0.995  ? "%#.2g"
             : value < 9.95 ? "%.1f"
                            : "%.0f",
             value);
    return out;
}

short_text format_rough_time(double ns) {
    static const char *const units[] = {"ns", "us", "ms", "s"};
    size_t unit = 0;
    for (; ns >= 999.5 && unit < 3; unit++) ns /= 1000;
    short_text out = {"-"};
    if (!isnan(ns))
        snprintf(out.text, sizeof out.text, "%.12s %s", format_rough(ns).text, units[unit]);
    return out;
}

short_text format_bytes(double bytes) {
    if (bytes >= 1e9) return with_unit(bytes / 1e9, " GB");
    if (bytes >= 1e6) return with_unit(bytes / 1e6, " MB");
    if (bytes >= 1e3) return with_unit(bytes / 1e3, " kB");
    short_text out = {"-"};
    if (!isnan(bytes)) snprintf(out.text, sizeof out.text, "%.0f B", bytes);
    return out;
}

static case_text made_harmless(case_text out) {
    for (char *at = out.text; *at;) {
        uint32_t code;
        size_t size = text_decode(at, strlen(at), &code);
        if (!size || text_is_control(code)) memset(at, '?', size ? size : 1);
        at += size ? size : 1;
    }
    return out;
}

case_text format_case(const result_row *row) {
    case_text out;
    result_describe(row, out.text, sizeof out.text);
    return made_harmless(out);
}

case_text format_core(const result_row *row) {
    case_text out;
    snprintf(out.text, sizeof out.text, *row->language ? "%.200s (%.40s)" : "%.200s", row->core,
             row->language);
    return made_harmless(out);
}

void write_case(FILE *csv, const result_row *row) {
    text_write_csv(csv, row->core);
    fprintf(csv, ",%s,%s,", result_op_names[row->op], row->workload);
    text_write_csv(csv, row->board);
    fprintf(csv, ",%d,%d,%g,%s,", row->rows, row->cols, row->fill, row->mix);
    fprintf(csv, row->turns == LLK_ANY_TURNS ? "any" : "%d", row->turns);
    fprintf(csv, ",%s,%s", row->ring ? "yes" : "no", llk_shift_name(row->shift));
}
