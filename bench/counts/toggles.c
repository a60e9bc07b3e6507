/* In the place of stopwatch.c, so that exactly what the benchmark times is counted. */
#include "run/passes/stopwatch.h"
#include <valgrind/callgrind.h>

void stopwatch_start(stopwatch *watch) {
    (void)watch;
    CALLGRIND_TOGGLE_COLLECT;
}

void stopwatch_stop(stopwatch *watch) {
    (void)watch;
    CALLGRIND_TOGGLE_COLLECT;
}
