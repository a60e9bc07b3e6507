/* Reading the small tables beside a run: the counts, the study and the solver's timings. */
#include "csv.h"
#include "report.h"
#include "study_table.h"
#include <stdlib.h>

enum { MOST_ROWS = 5000 };

const char *const count_names[COUNT_KINDS] = {"instructions", "branches", "mispredicts",
                                              "l1_misses", "ll_misses"};

static bool read_table(report *self, const char *path, const char *what, const char *key,
                       void (*read_row)(report *, csv_reader *)) {
    csv_reader in;
    size_t rows = 0;
    csv_open(&in, path, what, key, stderr);
    while (csv_next(&in)) {
        read_row(self, &in);
        if (++rows > MOST_ROWS) csv_fail(&in, "a report can hold at most %d such rows", MOST_ROWS);
    }
    if (!rows) csv_fail(&in, "there is a header but no row");
    csv_close(&in);
    return !in.failed;
}

static const char *read_text(csv_reader *in, const char *column) {
    return pool_text("%s", csv_text(in, column));
}

/* The columns that say which game was played. */
static result_row read_board(csv_reader *in) {
    result_row row = {.turns = 2};
    row.rows = (int)csv_integer(in, "rows", 1, LLK_MAX_SIDE);
    row.cols = (int)csv_integer(in, "cols", 1, LLK_MAX_SIDE);
    row.ring = !same(csv_text(in, "ring"), "no");
    if (!text_parse_turns(csv_text(in, "turns"), &row.turns))
        csv_fail(in, "turns must be a number or any");
    if (!text_parse_shift(csv_text(in, "shift"), &row.shift))
        csv_fail(in, "shift must be none, or a shift such as down");
    return row;
}

static void read_count(report *self, csv_reader *in) {
    count_row row = {.asked = read_board(in)};
    result_row *asked = &row.asked;
    asked->core = read_text(in, "core");
    asked->language = csv_has(in, "language") ? read_text(in, "language") : "";
    asked->code = csv_has(in, "code") ? read_text(in, "code") : "";
    row.commit = csv_has(in, "commit") ? read_text(in, "commit") : "";
    asked->workload = read_text(in, "workload");
    asked->board = read_text(in, "board");
    asked->mix = read_text(in, "mix");
    asked->isa = read_text(in, "isa");
    asked->fill = csv_real(in, "fill", 0, 1);
    const char *op = csv_text(in, "op");
    while (asked->op < OP_COUNT && !same(result_op_names[asked->op], op)) asked->op++;
    if (asked->op == OP_COUNT) csv_fail(in, "there is no op called '%.40s'", op);
    if (!*asked->core) csv_fail(in, "core must be a name");
    for (size_t k = 0; k < COUNT_KINDS; k++) row.counts[k] = csv_real(in, count_names[k], 0, 1e15);
    LIST_ADD(self->counts, row);
}

bool counts_read(report *self, const char *path) {
    return read_table(self, path, "a table of counts", "instructions", read_count);
}

/* Where a side has no checksum of the code, only the commits can tell. */
static bool is_of_other_code(const report *self, const count_row *counted) {
    for (const results *run = self->runs.items; run < self->runs.items + self->runs.count; run++) {
        const result_row *row = run->rows;
        while (row < results_end(run) && !same(row->core, counted->asked.core)) row++;
        if (row == results_end(run)) continue;
        const bool has_sums = *row->code && *counted->asked.code;
        const char *timed = has_sums ? row->code : run->run.commit;
        const char *other = has_sums ? counted->asked.code : counted->commit;
        if (*timed && *other && !same(timed, other)) return true;
    }
    return false;
}

const char *counts_warning(const report *self) {
    const char *cores = "";
    for (size_t n = 0; self->counts.count && n < self->cores.count; n++) {
        const char *core = self->cores.items[n].name;
        const count_row *row = self->counts.items, *end = row + self->counts.count;
        while (row < end && !same(row->asked.core, core)) row++;
        if (row < end && is_of_other_code(self, row))
            cores = pool_join(cores, ", ", pool_visible(core));
    }
    return *cores
               ? pool_text("The counts of %s come from other code than the times. Run make counts "
                           "again.",
                           cores)
               : "";
}

static void read_interval(csv_reader *in, const char *share, const char *stem, double out[3]) {
    out[0] = csv_real(in, share, 0, 1);
    out[1] = csv_real(in, pool_text("%s_low", stem), 0, out[0]);
    out[2] = csv_real(in, pool_text("%s_high", stem), out[0], 1);
}

/* Names only what differs from the classic game. */
static const char *say_rules(const study_line *row) {
    const char *rules = row->turns == 2 ? "" : say_turns(row->turns);
    if (!row->ring) rules = pool_join(rules, ", ", "no ring");
    if (row->shift)
        rules = pool_join(rules, ", ", pool_text("shift %s", llk_shift_name(row->shift)));
    if (!same(row->copies, "4"))
        rules = pool_join(rules, ", ", pool_text("%s copies", row->copies));
    if (row->kinds) rules = pool_join(rules, ", ", pool_text("%d kinds", row->kinds));
    return *rules ? rules : CLASSIC_RULES;
}

const study_line *study_find(const report *self, int rows, int cols, const char *rules) {
    for (size_t i = 0; i < self->study.count; i++) {
        const study_line *row = &self->study.items[i];
        if (row->rows == rows && row->cols == cols && same(row->rules, rules)) return row;
    }
    return NULL;
}

static void read_study_row(report *self, csv_reader *in) {
    study_row read;
    if (!study_read_row(in, &read)) return;
    const bool is_random = read.copies == LLK_RANDOM_COPIES;
    const bool shares_kinds =
        !is_random && read.kinds * read.copies < (int64_t)read.rows * read.cols;
    study_line row = {read.rows,
                      read.cols,
                      read.rules.max_turns,
                      read.rules.ring,
                      read.rules.shift,
                      .copies = is_random ? "random" : pool_text("%d", read.copies),
                      .kinds = shares_kinds ? (int)read.kinds : 0,
                      .deals = (double)study_deals(read.tally),
                      .unsolvable = (double)read.tally.unsolvable,
                      .unknown = (double)read.tally.unknown,
                      .max_steps = read.max_steps ? (double)read.max_steps : NAN};
    row.rules = say_rules(&row);
    if (row.deals == 0) csv_fail(in, "this row has no deals");
    read_interval(in, "share", "share", row.solvable);
    read_interval(in, "random_share", "random", row.random);
    if (study_find(self, row.rows, row.cols, row.rules))
        csv_fail(in, "an earlier row has this size and these rules: use llk study --merge");
    LIST_ADD(self->study, row);
}

static int by_size(const void *left, const void *right) {
    const study_line *a = left, *b = right;
    if (a->rows * a->cols != b->rows * b->cols) return a->rows * a->cols - b->rows * b->cols;
    if (a->rows != b->rows) return a->rows - b->rows;
    return a->shift != b->shift ? (int)a->shift - (int)b->shift : strcmp(a->rules, b->rules);
}

bool study_read(report *self, const char *path) {
    if (!read_table(self, path, "a study", "unsolvable", read_study_row)) return false;
    qsort(self->study.items, self->study.count, sizeof *self->study.items, by_size);
    return true;
}

static void read_timing(report *self, csv_reader *in) {
    const char *command = csv_text(in, "command");
    if (!same(command, "solve") && !same(command, "deal"))
        csv_fail(in, "command must be solve or deal");
    double seconds =
        csv_real(in, "seconds", 1e-6, 1e9) / (double)csv_integer(in, "deals", 1, INT64_MAX);
    number_list *times = same(command, "solve") ? &self->solving : &self->dealing;
    LIST_ADD(*times, seconds);
}

bool timings_read(report *self, const char *path) {
    return read_table(self, path, "a table of timings", "command", read_timing);
}
