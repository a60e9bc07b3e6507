/* Timing contenders against each other in one case: how much each does, and in what order. */
#ifndef LLK_SCHEDULE_H
#define LLK_SCHEDULE_H

#include "harness.h"
#include "measure.h"

/* Rows that were timed together, in the same rounds. */
typedef struct {
    const bench_case *source;
    mix_id mix;
    unsigned ops;
    const worker *first_worker;
    size_t first_row, row_count;
    double control; /* the pace of both control loops while it was timed; 0 if it has no readings */
    double seconds;
    int retimed; /* how often */
    bool is_due; /* to be timed again */
} block;

typedef LIST_OF(double) number_list;

typedef struct {
    const bench_options *options;
    harness *driver;
    worker *workers; /* one for each of the options' contenders */
    LIST_OF(result_row) rows;
    LIST_OF(block) blocks;
    number_list controls; /* one reading of both loops for each repetition of the run */
    double quiet, until;  /* for timing again: the pace to wait for, and when to give up */
} bench_run;

/* Adds a row for each contender and each op that it takes part in. */
void schedule_case(bench_run *run, const bench_case *source);

/* Times the blocks that are due. Their rows are replaced if the control loops ran faster. */
void schedule_case_again(bench_run *run, const bench_case *source);

#endif
