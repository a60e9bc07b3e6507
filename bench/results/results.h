/* The results of a benchmark run: one tidy CSV table, described in docs/benchmark.md. */
#ifndef LLK_RESULTS_H
#define LLK_RESULTS_H

#include "llk.h"
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RESULTS_FORMAT 1

typedef enum {
    OP_LINK,
    OP_BATCH,
    OP_BUILD,
    OP_UPDATE,
    OP_PATH,
    OP_HINT,
    OP_MOVES,
    OP_GAME,
    OP_LATENCY,
    OP_COLD,
    OP_REPLAY,
    OP_SOLVE,
    OP_WHOLE,
    OP_COUNT
} result_op;

/* The two ops that decide a ranking. */
static inline bool result_is_query(result_op op) { return op == OP_LINK || op == OP_BATCH; }

typedef enum { RESULT_OK, RESULT_UNSUPPORTED, RESULT_OVER_BUDGET } result_status;

extern const char *const result_op_names[];     /* by result_op, then NULL */
extern const char *const result_status_names[]; /* by result_status, then NULL */

/* The times that a row may hold: from a thousandth of a nanosecond to about eleven days. */
#define RESULT_LEAST_NS 1e-3
#define RESULT_MOST_NS 1e15

/* One core doing one operation in one case. No text is NULL. A number that was not measured is
   NAN; where the status is RESULT_OK, ns_low <= ns_median <= ns_high, within the limits above. */
typedef struct {
    const char *core;
    result_op op;
    const char *workload;
    const char *board; /* the file's name, for the workload "file" */
    int rows, cols;
    double fill;
    const char *mix;
    int turns; /* or LLK_ANY_TURNS */
    bool ring;
    const char *isa;
    double hit_rate, distance;
    double ns_median, ns_low, ns_high;
    double index_bytes;
    result_status status;
    const char *chosen; /* the core that auto took */
    double operations;  /* in one repetition */
    double repetitions;
    double control_ns; /* a fixed loop timed between the repetitions: the machine's own pace */
    llk_shift shift;
    const char *language; /* of a user's own function, as "C++" or "Python"; otherwise empty */
    const char *code;     /* a checksum of the source that this core ran; empty if not known */
    double retimed;       /* how often other work slowed the machine, and it was timed again */
} result_row;

/* Stored on every row, so that the table is enough alone. Empty where a file lacks it. */
typedef struct {
    const char *seed, *commit, *compiler, *flags, *cpu, *date;
    const char *cpu_family, *cpu_model; /* as "26" and "2" */
    const char *caches;                 /* as "L1d 48K L1i 32K L2 1024K L3 32768K" */
    const char *cores;                  /* those that CORES= asked for; empty for all */
} result_run;

typedef struct {
    result_row *rows;
    size_t count;
    result_run run;     /* that of the first row */
    char *storage;      /* holds the texts of a table that was read */
    bool is_sorted;     /* by results_sort, which makes it quick to find a case */
    const char *hidden; /* a core that is here only as a baseline, and cannot win; or NULL */
} results;

static inline const result_row *results_end(const results *table) {
    return table->rows + table->count;
}

/* Reads a table of one row or more. On failure, writes the file, line and cause to `messages`. */
bool results_read(results *table, const char *path, FILE *messages);
void results_free(results *table);
/* False if the stream failed. */
bool results_write(FILE *stream, const results *table);

/* A case is everything that was asked: op, workload, board, size, fill, mix and rules. */
bool result_same_case(const result_row *a, const result_row *b);
/* By workload and file, then small boards first, full boards first, mix, rules and op. */
int case_order(const result_row *a, const result_row *b);
int row_order(const void *left, const void *right); /* by case, then core; for qsort */
void results_sort(results *table);
/* A part of the table that holds every row of this case. Unless it is sorted, that is all of it. */
results results_around(const results *table, const result_row *like);
/* True for the mixes "linked" and "unlinked". They time again, apart, the pairs of the mix "all",
   so a mean over cases must leave them out. */
bool result_is_split(const result_row *row);
/* True for the workloads that time one long job at a size and at ten times the cells: kinds,
   sparse, one-kind and two-copies. They show how a time grows, and rank nothing. */
bool result_is_growth(const result_row *row);
/* The row of `core` in the same case as `like`, whatever its status, or NULL. */
const result_row *results_find(const results *table, const result_row *like, const char *core);
/* As "random 256x256 fill 0.1 balanced", less the op. The text may hold a user's file name. */
void result_describe(const result_row *row, char *text, size_t size);

#ifdef __cplusplus
}
#endif

#endif
