/* Timing again what other work on the machine has slowed.
 *
 * Only the control loops decide what is timed again, and which attempt is kept. The cores' own
 * times have no say, so this favours none of them. */
#ifndef LLK_RETIME_H
#define LLK_RETIME_H

#include "progress.h"
#include "schedule.h"

/* Takes up to `seconds`, and says on standard error what it found, if anything. */
void retime_disturbed(bench_run *run, progress *shown, double seconds);

#endif
