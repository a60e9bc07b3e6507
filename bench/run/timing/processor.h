/* Where the timing runs. Only Linux lets a program choose; elsewhere the system does. */
#ifndef LLK_PROCESSOR_H
#define LLK_PROCESSOR_H

#include <stdbool.h>
#include <sys/types.h>

/* Keeps this process, and those that it forks, on one processor: the one where it is, or another
   that is clearly less crowded. Each call tries a different one. */
void processor_hold(void);
/* Holds a processor on which the control loops take at most `limit` together. False if there was
   none by the time `until`. */
bool processor_hold_quiet(double limit, double until);
/* Brings a process that was forked earlier to the processor that is held. */
void processor_share(pid_t child);
void processor_release(void);

#endif
