#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for affinity */
#include "processor.h"
#include "clock.h"
#include "control.h"
#include <sched.h>

enum { GLANCE = 31, WINDOW = 255 };

#ifdef __linux__
static cpu_set_t allowed, held;

static void move_to(int processor) {
    CPU_ZERO(&held);
    CPU_SET((size_t)processor, &held);
    sched_setaffinity(0, sizeof held, &held);
}

static double load_on(int processor) {
    double readings[GLANCE];
    move_to(processor);
    for (size_t i = 0; i < GLANCE; i++) readings[i] = control_load_ns();
    return median_of(readings, GLANCE);
}

void processor_hold(void) {
    static int other;
    const int here = sched_getcpu();
    if (here < 0 || (!CPU_COUNT(&allowed) && sched_getaffinity(0, sizeof allowed, &allowed) != 0))
        return;
    const double load_here = load_on(here);
    if (CPU_COUNT(&allowed) < 2) return;
    do other = (other + 1) % CPU_SETSIZE;
    while (other == here || !CPU_ISSET((size_t)other, &allowed));
    if (load_here <= DISTURBED_RATIO * load_on(other)) move_to(here);
}

void processor_share(pid_t child) { sched_setaffinity(child, sizeof held, &held); }
void processor_release(void) { sched_setaffinity(0, sizeof allowed, &allowed); }
#else
void processor_hold(void) {}
void processor_share(pid_t child) { (void)child; }
void processor_release(void) {}
#endif

/* It does not sleep, since an idle processor slows down. */
bool processor_hold_quiet(double limit, double until) {
    for (double readings[WINDOW]; clock_seconds() < until;) {
        processor_hold();
        for (size_t i = 0; i < WINDOW; i++) readings[i] = control_ns() + control_load_ns();
        if (control_pace(readings, WINDOW) <= limit) return true;
    }
    return false;
}
