/* Elapsed time, for time limits and progress. */
#ifndef LLK_STOPWATCH_H
#define LLK_STOPWATCH_H

#include <stdbool.h>
#include <time.h>

/* Only the difference between two readings means anything. */
static inline double stopwatch_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* A `stop` for the solver. `deadline` points to a reading. */
static inline bool stopwatch_is_past(void *deadline) {
    return stopwatch_seconds() >= *(const double *)deadline;
}

#endif
