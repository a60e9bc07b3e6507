/* Numbers and cases in words, alike in every figure and table. */
#include "report.h"
#include <stdlib.h>

const char *say_count(double count) {
    if (!isfinite(count)) return "–";
    if (fabs(count) >= 1e15) return pool_text("%.2e", count);
    const char *digits = pool_text("%.0f", count);
    size_t length = strlen(digits);
    char *text = pool_keep(must_allocate(2 * length + 1, 1)), *end = text;
    for (size_t i = 0; i < length; i++) {
        if (i && (length - i) % 3 == 0) *end++ = ',';
        *end++ = digits[i];
    }
    return text;
}

static double two_digits(double number) { return strtod(pool_text("%.1e", number), NULL); }

const char *say_number(double number) {
    if (!isfinite(number) || number <= 0) return say_count(number);
    number = two_digits(number);
    if (number >= 10) return say_count(number);
    return pool_text("%.*f", 1 - (int)floor(log10(number) + 1e-9), number);
}

const char *say_duration(double ns) {
    static const char *const units[] = {"ns", "µs", "ms", "s"};
    size_t unit = 0;
    if (!isfinite(ns)) return "–";
    for (; two_digits(ns) >= 1000 && unit < 3; unit++) ns /= 1000;
    return pool_text("%s %s", say_number(ns), units[unit]);
}

const char *say_times(double ratio) {
    return isfinite(ratio) ? pool_text("%s×", say_number(ratio)) : "–";
}

const char *say_range(double low, double high) {
    const char *from = say_number(low), *to = say_number(high);
    return same(from, to) ? "" : pool_text("%s–%s", from, to);
}

const char *say_ranged(const char *median, double low, double high) {
    return *say_range(low, high) ? pool_text("%s (%s)", median, say_range(low, high)) : median;
}

const char *say_share(double share, double deals) {
    return pool_text("%.*f", deals >= 10000 ? 2 : deals >= 1000, 100 * share);
}

const char *say_percent(double share) {
    return isfinite(share) ? pool_text("%.0f%%", 100 * share) : "–";
}

const char *say_size(int rows, int cols) { return pool_text("%d×%d", rows, cols); }

const char *say_turns(int turns) {
    if (turns == LLK_ANY_TURNS) return "any turns";
    return pool_text("%d turn%s", turns, turns == 1 ? "" : "s");
}

const char *say_case(const result_row *row) {
    const char *text = pool_visible(
        *row->board ? row->board
                    : pool_text("%s %s", row->workload, say_size(row->rows, row->cols)));
    if (row->op == OP_WHOLE)
        text = pool_text("%s on %s", row->mix, *row->board ? text : say_size(row->rows, row->cols));
    if (row->shift) text = pool_join(text, " ", llk_shift_name(row->shift));
    if (!row->ring && (same(row->workload, "play") || same(row->workload, "random")))
        text = pool_join(text, ", ", "no ring");
    if (same(row->mix, "uniform") || same(row->mix, "balanced"))
        text = pool_text("%s, %.3g%% full, %s", text, 100 * row->fill, row->mix);
    return row->turns == 2 ? text : pool_join(text, ", ", say_turns(row->turns));
}

const char *say_case_and_op(const result_row *row) {
    if (row->op == OP_WHOLE) return say_case(row);
    const char *op = row->op == OP_LINK ? "single call" : result_op_names[row->op];
    return pool_join(say_case(row), ", ", op);
}

const char *say_core(const report *self, const char *name) {
    const core_name *core = report_core(self, name);
    const char *language = core                         ? core->language
                           : same(name, self->baseline) ? self->baseline_language
                                                        : "";
    return pool_visible(*language ? pool_text("%s (%s)", name, language) : name);
}

static const char *record_of(const report *self, size_t run, size_t offset) {
    return *(const char *const *)((const char *)&self->runs.items[run].run + offset);
}

const char *say_record(const report *self, size_t offset) {
    const char *text = "";
    for (size_t run = 0; run < self->runs.count; run++) {
        const char *value = record_of(self, run, offset);
        size_t first = 0;
        while (!same(record_of(self, first, offset), value)) first++;
        if (first == run && *value) text = pool_join(text, "; ", value);
    }
    return pool_visible(text);
}

const char *say_count_per_query(double count) {
    return count < 99.95 ? pool_text("%.*f", count < 9.995 ? 2 : 1, count) : say_count(count);
}
