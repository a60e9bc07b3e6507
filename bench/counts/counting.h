/* Counting one row, in a process of its own that starts with empty simulated caches. Nothing
 * depends on a clock, so the counts repeat from run to run. */
#ifndef LLK_COUNTING_H
#define LLK_COUNTING_H

#include "counter.h"
#include "paired/side.h"

typedef struct {
    contender who;
    const side_calls *calls; /* the library that it runs on */
    const char *side;        /* "old" or "new", or "" outside a comparison */
} subject;

typedef struct {
    result_row row;
    const char *side;
    size_t amount; /* of its pass */
    double operations;
    counts each; /* for one operation */
} counted_row;

/* Fills in the numbers, and chooses the amount if that is 0. False if it ran out of time or memory.
   A crash or a wrong answer is named, and ends the program with status 1. */
bool count_row(counted_row *self, subject *one, const workload *work, double effort);

#endif
