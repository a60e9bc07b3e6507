/* llk-paired: timing old and new code on the same queries, in short alternating passes.
 *
 * The program makes the workloads, and runs no core itself. Each sample comes from a child
 * process, which loads both sides afresh. */
#ifndef LLK_PAIRED_H
#define LLK_PAIRED_H

#include "sequence.h"
#include "side.h"

enum { RUNNER_PATIENCE = 8 };

/* What is compared with what. */
typedef struct {
    /* A core that is no user's file has only a name: each process finds it in the side's module. */
    contender sides[SIDES];
} pairing;

typedef struct {
    result_row like; /* the case, the op, and the new side's core */
    const workload *work;
    result_status status[SIDES];
    size_t amount;                     /* of each pass; 0 until the first process has chosen it */
    int rounds;                        /* of one pass a side, in each process */
    double sample, sample_ns, seconds; /* of the last process: log of the ratio, old time, cost */
    double old_logs, spent; /* of all of them: the sum of the logs of old times, and cost */
    sequence samples;
    verdict verdict;
} paired_row;

typedef struct {
    const char *modules[SIDES]; /* paths */
    llk_isa isa;                /* LLK_ISA_BEST lets each side take its own best */
    double threshold;
    double risk;    /* of each row */
    double seconds; /* for each row */
    llk_random random;
} comparison;

static inline bool pairing_has_runner(const pairing *pair) {
    return outside_has_runner(pair->sides[OLD].options.core) ||
           outside_has_runner(pair->sides[NEW].options.core);
}

/* A fresh runner needs seconds to start and warm up. */
static inline double row_budget(const comparison *whole, const pairing *pair) {
    return whole->seconds * (pairing_has_runner(pair) ? RUNNER_PATIENCE : 1);
}

static inline bool row_is_timed(const paired_row *row) {
    return row->status[OLD] == RESULT_OK && row->status[NEW] == RESULT_OK;
}

static inline bool row_is_open(const paired_row *row) {
    return row_is_timed(row) && !row->samples.ended;
}

/* ---- process.c. A crash or a wrong answer is named, and ends the program with status 1. ---- */

/* `shared` must be shared memory. */
void side_read(const comparison *self, int side, side_contents *shared);

/* Takes one sample of each open row in a fresh process, which loads the side `first` first. The
   rows are shared, and of one case. False if a row went over budget: the others may then lack
   their sample. */
bool sample_rows(comparison *self, const pairing *pair, paired_row *rows, size_t count, int first);

/* ---- paired_output.c ---- */

void print_heading(FILE *out);
void print_row(FILE *out, const paired_row *row, const pairing *pair, double threshold);
void write_heading(FILE *csv);
void write_row(FILE *csv, const paired_row *row, const pairing *pair, const llk_isa isas[SIDES]);

#endif
