#include "stopwatch.h"
#include <time.h>

enum { LONG_STRETCH_NS = 50000, SLOWEST_CLOCK_NS = 2000 };

static int64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

int64_t wall_ns(void) { return read_clock(CLOCK_MONOTONIC); }
int64_t processor_ns(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

/* Asking for processor time enters the kernel, which may switch away on the way back. Reading
   the wall clock first keeps such a switch out of the difference. */
static int64_t time_absent(void) {
    int64_t wall = wall_ns();
    return wall - processor_ns();
}

void stopwatch_start(stopwatch *watch) {
    for (int64_t now = wall_ns(), last = watch->stopped; now - last > LONG_STRETCH_NS;) {
        watch->absent = time_absent();
        last = now;
        now = wall_ns();
    }
    int64_t before = wall_ns();
    watch->started = wall_ns();
    if (watch->started - before < SLOWEST_CLOCK_NS) watch->clock_cost = watch->started - before;
}

void stopwatch_stop(stopwatch *watch) {
    watch->stopped = wall_ns();
    int64_t stretch = watch->stopped - watch->started;
    if (stretch > LONG_STRETCH_NS) {
        int64_t absent = watch->stopped - processor_ns(), away = absent - watch->absent;
        if (away > 0 && away < stretch) stretch -= away;
        watch->absent = absent;
    }
    watch->ns += (double)(stretch - watch->clock_cost);
}
