/* What a report is made from: benchmark runs, counts, a solvability study and the solver's times.
 */
#ifndef LLK_REPORT_H
#define LLK_REPORT_H

#include "pool.h"
#include "results/answer.h"
#include <math.h>
#include <string.h>

/* A row of `llk study`, ready to show. */
typedef struct {
    int rows, cols, turns;
    bool ring;
    llk_shift shift;
    const char *copies;
    int kinds;         /* 0 if each set of copies is a kind of its own */
    const char *rules; /* in words; CLASSIC_RULES for the defaults */
    double deals, unsolvable, unknown, max_steps;
    double solvable[3], random[3]; /* a share, and the ends of its interval */
} study_line;

#define CLASSIC_RULES "classic rules"

typedef LIST_OF(double) number_list;

enum { COUNT_KINDS = 5 };
extern const char *const count_names[COUNT_KINDS]; /* the columns of `make counts` */

typedef struct {
    result_row asked; /* the core and the case; it has no times */
    double counts[COUNT_KINDS];
    const char *commit;
} count_row;

typedef struct {
    const char *name, *language;
} core_name;

typedef struct {
    /* Each is one process's results. Their rows, and the table's, are in the order of row_order. */
    LIST_OF(results) runs;
    /* All runs together. A time is the median of the runs' medians, and its range is theirs. Where
       only one run timed a row, the range is that of its repetitions. */
    results table;
    LIST_OF(core_name) cores;                 /* those to show, in the order in which they ran */
    const char *baseline, *baseline_language; /* it need not be among the cores to show */
    LIST_OF(count_row) counts;
    LIST_OF(study_line) study;    /* by size */
    number_list solving, dealing; /* seconds for an 8x18 deal, from each run of that command */
} report;

/* All but `results` may be empty. */
typedef struct {
    const char *results; /* one or more runs, or a folder that is laid out as bench/reference is */
    const char *study, *timings, *counts;
    const char *cores, *baseline;
} report_request;

/* On failure there is a message with file, line and cause. Free the report then too. */
bool report_read(report *self, report_request wanted);
void report_free(report *self);
const core_name *report_core(const report *self, const char *name); /* NULL unless it is shown */
bool counts_read(report *self, const char *path);
/* A sentence, if some counts were not taken from the code that was timed; or else "". */
const char *counts_warning(const report *self);
bool study_read(report *self, const char *path);
bool timings_read(report *self, const char *path);
const study_line *study_find(const report *self, int rows, int cols, const char *rules);

/* ---- Cases. One of its rows stands for a case. ---- */

/* A member that is zero matches everything, with two exceptions. `op` is then OP_LINK. And the
   mixes "linked" and "unlinked" must be named, since they time the pairs of another case again. */
typedef struct {
    result_op op;
    const char *workload, *mix, *board;
    int rows, cols, turns;
    double fill;
} query;

typedef LIST_OF(const result_row *) case_list; /* those returned here live in the pool */

bool query_matches(const result_row *row, const void *wanted); /* a result_filter */
query query_like(const result_row *row);
case_list cases_select(const report *self, query wanted);
case_list cases_only(const result_row *row); /* empty for NULL */
/* The 8x18 game, if it was played. */
const result_row *case_classic(const report *self, result_op op);
/* The same, or else the smallest game that was timed with this op. */
const result_row *case_game(const report *self, result_op op);
/* The boards on which the indexes are compared: a game-size one, and a large one. */
case_list cases_for_indexes(const report *self);
/* The nine large cases of the headline, or none unless the run has them all. */
case_list cases_large(const report *self);
#define LARGE_CASES "sides 256, 1,024 and 4,096, each 50%, 10% and 2% full, with balanced pairs"

/* The same case with another op. Builds and updates go by board alone. */
result_row case_with(const result_row *like, result_op op);
/* The row of `core` for `op` in the same case, or NULL. `like` may be NULL. */
const result_row *case_row(const report *self, const result_row *like, result_op op,
                           const char *core);
double case_time(const report *self, const result_row *like, result_op op, const char *core);
/* The fastest of the cores that are shown, or NULL. */
const result_row *case_winner(const report *self, const result_row *like, result_op op);
/* How many runs timed this row. */
size_t row_runs(const report *self, const result_row *row);
/* Its entries live in the pool. */
ranking report_rank(const report *self, query wanted);

/* ---- Figures that take several rows ---- */

typedef struct {
    double median, low, high; /* NAN if there is none */
    size_t runs;
} estimate;

estimate estimate_of(double *values, size_t count); /* sorts them */

typedef struct {
    result_op op;
    const char *core; /* NULL stands for 1 ns */
} measure;

/* The geometric mean over the cases of one time over another. It is worked out in each run that
   has every one of those times; this gives the median and the range of those runs. */
estimate cases_ratio(const report *self, case_list cases, measure top, measure bottom);
estimate cases_time(const report *self, case_list cases, measure timed);

/* The least and the greatest of some values, each with its case. All zero is empty. */
typedef struct {
    size_t count;
    double least, most;
    const result_row *least_case, *most_case;
} extremes;

void extremes_add(extremes *self, double value, const result_row *row); /* passes over NAN */
/* What the runs themselves were like. A timing is one core doing one op in one case. */
typedef struct {
    size_t runs;            /* the most that any timing has */
    size_t timed, repeated; /* timings with a time, and those of them that are in that many runs */
    size_t late, retimed;   /* over budget in every run; disturbed and taken again, in all runs */
    double spread, wide_spread; /* range over median: of the middle repeated one; and at 90% */
} run_facts;

run_facts report_facts(const report *self);
/* A build's time over that of one single call, in each case that has both. */
extremes report_build_costs(const report *self, const char *core);

/* How near auto comes to the best core, in one workload; or for NULL, in all link tests. */
choice_record report_choices(const report *self, const char *workload);

/* ---- Words for numbers. NAN is a dash. ---- */

static inline bool same(const char *a, const char *b) { return strcmp(a, b) == 0; }
static inline double cells_of(const result_row *row) { return (double)row->rows * row->cols; }

const char *say_count(double count);   /* 12,345 */
const char *say_number(double number); /* two digits, as much as runs agree on: 4.8, 1,300 */
const char *say_times(double ratio);   /* 4.5× */
const char *say_duration(double ns);   /* 4.8 µs */
const char *say_count_per_query(double count);  /* these repeat exactly, so they get three digits */
const char *say_range(double low, double high); /* "" if both ends read the same */
const char *say_ranged(const char *median, double low, double high); /* 4.8 (4.6–5.1) */
const char *say_share(double share, double deals); /* in per cent, as finely as the deals allow */
const char *say_percent(double share);
const char *say_size(int rows, int cols);
const char *say_turns(int turns);
const char *say_case(const result_row *row);
const char *say_case_and_op(const result_row *row);
const char *say_core(const report *self, const char *name); /* with its language, if it has one */
/* One of the runs' records, such as offsetof(result_run, cpu). Where runs differ, it lists all. */
const char *say_record(const report *self, size_t offset);

#endif
