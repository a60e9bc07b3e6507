/* The machine's own pace, from two fixed loops that no change to the library can alter. */
#ifndef LLK_CONTROL_H
#define LLK_CONTROL_H

#include "results/ranking.h"

/* On a quiet machine the loops stay within a tenth of their usual time. A neighbour on the same
   physical core adds a quarter and more. */
#define DISTURBED_RATIO 1.15

/* The time of one step of arithmetic. Results record it, so the loop must stay as it is. */
double control_ns(void);
/* The time of one step of loads. */
double control_load_ns(void);

/* A stretch of time is as slow as the slowest quarter of its readings, which this sorts. */
static inline double control_pace(double *readings, size_t count) {
    sort_numbers(readings, count);
    return readings[count * 3 / 4];
}

#endif
