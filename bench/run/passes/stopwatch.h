/* Timing short stretches of work on a machine that may be busy.
 *
 * Only the wall clock is cheap enough to read every microsecond, but it runs on while another
 * process has the processor. So after any stretch long enough to hide that, the stopwatch asks
 * how much processor time this thread really had, and leaves out the rest. */
#ifndef LLK_STOPWATCH_H
#define LLK_STOPWATCH_H

#include <stdint.h>

typedef struct {
    double ns; /* the total of the stretches, less the clock's own cost */
    int64_t started, stopped, clock_cost;
    int64_t absent; /* wall time less processor time, when last asked */
} stopwatch;

/* All zero is a fresh stopwatch. */
void stopwatch_start(stopwatch *watch);
void stopwatch_stop(stopwatch *watch);

int64_t wall_ns(void);
int64_t processor_ns(void);

#endif
