/* Timing contenders against each other in one case: how much each does, and in what order. */
#ifndef LLK_SCHEDULE_H
#define LLK_SCHEDULE_H

#include "harness.h"
#include "measure.h"

typedef struct {
    const bench_options *options;
    harness *driver;
    worker *workers; /* one for each of the options' contenders */
    LIST_OF(result_row) rows;
} bench_run;

/* Adds a row for each contender and each op that it takes part in. */
void schedule_case(bench_run *run, const bench_case *source);

#endif
