/* Saying what a contender did wrong, once its process has ended. */
#ifndef LLK_FAULT_REPORT_H
#define LLK_FAULT_REPORT_H

#include "child.h"
#include "run/plan/bench_options.h"

typedef struct {
    const bench_options *options;
    const contender *who;
    const char *label;
    const workload *work; /* or NULL, if it was only freeing its board */
    timed_progress progress;
    child_ending ending;
} bench_fault;

/* False, with nothing said, if the process only ran out of time or memory. The run's first fault
   is also saved, for `make` to shrink: FOLDER/NAME.fault.core holds the contender's name, and
   NAME.fault.llk the board. */
bool fault_report(const bench_fault *fault);
/* Removes those two files of an earlier run. */
void fault_forget(const bench_options *options);

#endif
