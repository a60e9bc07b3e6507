/* A line on standard error for each case, with the time left. A terminal shows only the last. */
#ifndef LLK_PROGRESS_H
#define LLK_PROGRESS_H

#include "run/plan/plan.h"

typedef struct {
    const bench_plan *plan;
    const bench_options *options;
    double started; /* by clock_seconds */
    bool has_line;  /* on a terminal */
} progress;

void progress_show(progress *self, size_t next_case);
/* While a case waits to be timed again, with at most `seconds` left. */
void progress_show_again(progress *self, const bench_case *source, double seconds);
/* Clears the terminal's line. */
void progress_end(progress *self);

#endif
