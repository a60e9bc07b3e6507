/* Comparing two saved runs. A row, a core over its cases, and the whole run are each judged by
 * Student's interval for the mean logarithm of new time over old:
 *
 *     mean  +-  (t * deviation / sqrt(boards) + the change of the control loop)
 *
 * The deviation is that of one row. Rows of one board were timed at one moment, so they count as
 * one sample. The control loop shows a change in the machine itself, which no mean removes. */
#include "commands.h"
#include "list.h"
#include "text.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const int least_repetitions = 3;

typedef enum { WITHIN_NOISE, FASTER, SLOWER, REGRESSION, INCONCLUSIVE, UNJUDGED, MARKS } mark;
static const char *const mark_words[] = {
    "", " faster", " slower", " slower: REGRESSION", " inconclusive", " not judged"};

typedef struct {
    const result_row *before, *after;
} match;

typedef struct {
    FILE *out;
    columns shown;
    LIST_OF(match) matches;
    double threshold;
    double variance, bound; /* of a row's change between the runs; Student's t */
    size_t counts[MARKS];
} judge;

static bool is_measured(match pair) {
    return pair.before->status == RESULT_OK && pair.after->status == RESULT_OK;
}

/* The floor is left out because it runs no core. */
static bool can_judge(match pair) {
    return is_measured(pair) && strcmp(pair.after->core, "floor") != 0 &&
           !(pair.before->repetitions < least_repetitions ||
             pair.after->repetitions < least_repetitions);
}

static double log_change(match pair) { return log(pair.after->ns_median / pair.before->ns_median); }

/* For a small sample, the standard error is about its range over its size. */
static double own_variance(const result_row *row) {
    return pow(log(row->ns_high / row->ns_low) / fmax(row->repetitions, least_repetitions), 2);
}

/* True if no earlier match that can be judged is `alike` this one. */
static bool is_first(const judge *self, const match *pair, result_filter alike) {
    for (const match *other = self->matches.items; other < pair; other++)
        if (can_judge(*other) && alike(other->after, pair->after)) return false;
    return can_judge(*pair);
}

/* The variance of the rows' changes around their own core's mean change, as in an analysis of
   variance: a core that changed as a whole adds nothing. Cores of one row form one group. */
static size_t pool_variance(judge *self) {
    const match *end = self->matches.items + self->matches.count;
    double *changes = must_allocate(2 * self->matches.count, sizeof *changes);
    double *singles = changes + self->matches.count, squares = 0;
    size_t freedom = 0, single_count = 0;
    for (const match *first = self->matches.items; first < end; first++) {
        if (!is_first(self, first, result_of_core)) continue;
        size_t count = 0;
        for (const match *pair = first; pair < end; pair++)
            if (can_judge(*pair) && result_of_core(pair->after, first->after))
                changes[count++] = log_change(*pair);
        if (count == 1) singles[single_count++] = changes[0];
        squares += variance_of(changes, count) * (double)(count - 1);
        freedom += count - 1;
    }
    if (single_count) {
        squares += variance_of(singles, single_count) * (double)(single_count - 1);
        freedom += single_count - 1;
    }
    self->variance = freedom ? squares / (double)freedom : 0;
    free(changes);
    return freedom;
}

static bool same_board(const result_row *a, const result_row *b) {
    result_row plain = *a;
    plain.op = b->op;
    plain.mix = b->mix;
    return result_same_case(&plain, b);
}

/* Shows the change and the noise of these rows together. */
static mark judge_rows(judge *self, const match *rows, size_t count) {
    double change = 0, pace = 0, variance = self->variance, boards = 0;
    for (const match *pair = rows; pair < rows + count; pair++) {
        double control = log(pair->after->control_ns / pair->before->control_ns);
        change += log_change(*pair) / (double)count;
        pace += isfinite(control) ? control / (double)count : 0;
        variance += (own_variance(pair->before) + own_variance(pair->after)) / (double)count;
        const match *first = rows;
        while (first < pair && !same_board(first->after, pair->after)) first++;
        boards += first == pair;
    }
    double margin = self->bound * sqrt(variance / boards) + fabs(pace);
    ratio_interval found = {exp(change), exp(change - margin), exp(change + margin)};
    columns_add(&self->shown, "%+.1f%%", 100 * expm1(change));
    columns_add(&self->shown, "%.0f%%",
                fmin(99999, 100 * (change > 0 ? expm1(margin) : -expm1(-margin))));
    switch (verdict_of(found, self->threshold)) {
    case VERDICT_SLOWER: return REGRESSION;
    case VERDICT_INCONCLUSIVE: return INCONCLUSIVE;
    default: return found.low > 1 ? SLOWER : found.high < 1 ? FASTER : WITHIN_NOISE;
    }
}

/* A row near the budget drifts in and out of it; one far inside does not. */
static mark judge_statuses(match pair) {
    const double far_inside_ns = 1e6;
    if (pair.before->status != RESULT_OK) return UNJUDGED;
    bool lost = pair.after->status == RESULT_UNSUPPORTED || pair.before->ns_high < far_inside_ns;
    return lost ? REGRESSION : UNJUDGED;
}

static void end_line(judge *self, mark found) {
    columns_row(&self->shown, mark_words[found]);
    self->counts[found]++;
}

static void add_time(judge *self, const result_row *row) {
    columns_add(&self->shown, "%s",
                row->status == RESULT_OK ? format_time(row->ns_median).text
                                         : result_status_names[row->status]);
}

static void judge_each_row(judge *self) {
    self->shown = (columns){.layout = "l7 l44 l10 r9 r9 r8 r7 l"};
    columns_row(&self->shown, "op", "case", "core", "old", "new", "change", "noise");
    for (size_t i = 0; i < self->matches.count; i++) {
        const match pair = self->matches.items[i];
        const result_row *row = pair.after;
        if (row->status != RESULT_OK && row->status == pair.before->status) continue;
        columns_add(&self->shown, "%s", result_op_names[row->op]);
        columns_add(&self->shown, "%s", format_case(row).text);
        columns_add(&self->shown, "%s", row->core);
        add_time(self, pair.before);
        add_time(self, row);
        if (!is_measured(pair)) columns_span(&self->shown, 2, "");
        mark found = is_measured(pair) ? judge_rows(self, &pair, 1) : judge_statuses(pair);
        end_line(self, is_measured(pair) && !can_judge(pair) ? UNJUDGED : found);
    }
    columns_finish(&self->shown, self->out);
}

/* Copies the matches that can be judged: those of one core and op, or with NULL, all. */
static size_t gather(const judge *self, const result_row *series, match *rows) {
    size_t count = 0;
    for (size_t i = 0; i < self->matches.count; i++) {
        const match pair = self->matches.items[i];
        if (can_judge(pair) && (!series || result_in_series(pair.after, series)))
            rows[count++] = pair;
    }
    return count;
}

static void judge_groups(judge *self) {
    match *rows = must_allocate(self->matches.count, sizeof *rows);
    self->shown = (columns){.layout = "l7 r10 l11 r8 r7 l"};
    for (size_t i = 0; i < self->matches.count; i++) {
        if (!is_first(self, &self->matches.items[i], result_in_series)) continue;
        const result_row *row = self->matches.items[i].after;
        size_t count = gather(self, row, rows);
        if (count < 2) continue;
        columns_add(&self->shown, "%s", result_op_names[row->op]);
        columns_add(&self->shown, "%zu cases", count);
        columns_add(&self->shown, " %s", row->core);
        end_line(self, judge_rows(self, rows, count));
    }
    if (self->shown.cells.count) fputs("\nEach core over all its cases:\n", self->out);
    size_t count = gather(self, NULL, rows);
    if (count >= 2) {
        columns_row(&self->shown, "");
        columns_span(&self->shown, 3, "The mean of all rows:");
        end_line(self, judge_rows(self, rows, count));
    }
    columns_finish(&self->shown, self->out);
    free(rows);
}

static void warn_of_differences(FILE *out, const results *before, const results *after) {
    const char *const facts[][3] = {
        {"the machines differ", before->run.cpu, after->run.cpu},
        {"the processors' models differ", before->run.cpu_model, after->run.cpu_model},
        {"the instruction sets differ", before->rows[0].isa, after->rows[0].isa},
        {"the compilers differ", before->run.compiler, after->run.compiler},
        {"the flags differ", before->run.flags, after->run.flags},
        {"the seeds differ", before->run.seed, after->run.seed}};
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++)
        if (*facts[i][1] && *facts[i][2] && strcmp(facts[i][1], facts[i][2]) != 0)
            text_report(out, "warning: %s: '%s', then '%s'", facts[i][0], facts[i][1], facts[i][2]);
}

static void summarise(const judge *self) {
    double sum = 0, measured = 0;
    for (size_t i = 0; i < self->matches.count; i++) {
        if (!is_measured(self->matches.items[i])) continue;
        sum += log_change(self->matches.items[i]);
        measured++;
    }
    const size_t *counts = self->counts;
    if (measured > 0)
        fprintf(self->out, "The geometric mean of the times changed by %+.1f%%.\n",
                100 * expm1(sum / measured));
    if (counts[INCONCLUSIVE])
        fprintf(
            self->out,
            "%zu inconclusive: for these, the two runs cannot tell a change of %g%% from noise.\n"
            "Time both versions side by side instead: make compare AGAINST=REVISION\n",
            counts[INCONCLUSIVE], 100 * self->threshold);
    fprintf(
        self->out,
        "%zu faster, %zu slower, %zu within noise, %zu not judged. Regressions past %g%%: %zu.\n",
        counts[FASTER], counts[SLOWER] + counts[REGRESSION], counts[WITHIN_NOISE], counts[UNJUDGED],
        100 * self->threshold, counts[REGRESSION]);
}

size_t report_comparison(FILE *out, const results *before, const results *after, double threshold,
                         size_t *shared) {
    judge self = {.out = out, .threshold = threshold};
    for (const result_row *row = after->rows; row < results_end(after); row++) {
        const result_row *old = results_find(before, row, row->core);
        if (old) LIST_ADD(self.matches, (match){old, row});
    }
    *shared = self.matches.count;
    if (!*shared) return 0;

    /* Groups are fewer than rows, so there are under two intervals for each row. A lone row has
       only its repetitions to go by. */
    size_t freedom = pool_variance(&self);
    self.bound = student_bound(freedom ? freedom : 2 * (size_t)(least_repetitions - 1),
                               COMPARISON_RISK / (double)(2 * *shared));
    judge_each_row(&self);
    judge_groups(&self);
    fputc('\n', out);
    warn_of_differences(out, before, after);
    if (before->count + after->count > 2 * *shared)
        fprintf(out, "Left out: %zu rows only in the old run, and %zu only in the new.\n",
                before->count - *shared, after->count - *shared);
    summarise(&self);
    free(self.matches.items);
    return self.counts[REGRESSION];
}
