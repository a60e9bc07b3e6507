/* Measuring one row of the results, in its contender's process and under the time limits. */
#ifndef LLK_MEASURE_H
#define LLK_MEASURE_H

#include "run/plan/case.h"
#include "worker.h"

enum { LARGE_CELLS = 1 << 20, MEASURE_NAME_SIZE = 1024 };

/* What a repetition aims at, at an effort of 1. */
#define REPETITION_NS 2e6

typedef struct {
    result_row row; /* its status turns to over-budget when a pass fails, for whatever cause */
    worker *process;
    timed_pass pass;
    double effort;
    size_t most; /* the largest amount of a pass */
    double cost; /* nanoseconds for each item of that amount; 0 until probed */
    char name[MEASURE_NAME_SIZE], label[WORKER_LABEL_SIZE];
} measurement;

/* A stage that has not been filled, for want of memory, gives a row that is over budget. The
   measurement must stay where it is. */
void measure_start(measurement *self, const case_stage *stage, result_op op, worker *process,
                   double effort);
/* Finds the cost, from passes of growing size. The build of a large board is not probed. */
void measure_probe(measurement *self);
/* One pass. False once the row cannot be measured. */
bool measure_pass(measurement *self, size_t amount);
bool measure_is_long_job(const measurement *self);
size_t measure_clamp(const measurement *self, double amount);

bool measure_is_supported(const contender *who, const result_row *like);
/* The effort for this case. */
double measure_effort(const bench_case *source, const bench_options *options);
/* As "link/play_8x18/table". `what` is the case, in words. */
void measure_name(char name[MEASURE_NAME_SIZE], result_op op, const char *what,
                  const contender *who);

static inline int measure_cells(const measurement *self) { return self->row.rows * self->row.cols; }

#endif
