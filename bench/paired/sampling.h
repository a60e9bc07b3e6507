/* The work of one child process. */
#ifndef LLK_SAMPLING_H
#define LLK_SAMPLING_H

#include "paired.h"

/* What the child is doing. It is shared, so that the parent can say where the child ended. */
typedef struct {
    int side;
    size_t row, amount, done; /* the pass; an amount of 0 is the building of its board */
    char label[1024];
    timed_progress pass;
    bool finished;
} child_progress;

typedef struct {
    const comparison *whole;
    const pairing *pair;
    paired_row *rows;
    size_t count;
    int first;
    uint64_t seed;
    child_progress *progress;
    side_contents *contents;
} child_job;

/* A pass that takes too long, or lacks memory, makes the child late. */

void child_read_side(const child_job *job); /* fills in `contents` from the side `first` */
void child_sample(const child_job *job);
/* Makes the pass that `progress` describes on the side `first`, in a tenth of the usual time. */
void child_repeat(const child_job *job);

#endif
