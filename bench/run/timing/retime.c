#include "retime.h"
#include "clock.h"
#include "control.h"
#include <math.h>

enum { MOST_ATTEMPTS = 4, WINDOW = 255, USUAL_ONE_IN = 20 };

/* On a quiet machine the control loop stays within 5% of its usual time. A neighbour on the same
   physical core adds 25% and more. */
static const double disturbed_ratio = 1.15;

/* The time that one reading in twenty beats: a run needs only that much quiet to know it. */
static double usual_control(bench_run *run) {
    sort_numbers(run->controls.items, run->controls.count);
    return run->controls.items[run->controls.count / USUAL_ONE_IN];
}

/* It does not sleep, since an idle processor slows down. */
static bool wait_for_quiet(double limit, double until) {
    for (double readings[WINDOW]; clock_seconds() < until;) {
        for (size_t i = 0; i < WINDOW; i++) readings[i] = control_ns();
        sort_numbers(readings, WINDOW);
        if (readings[WINDOW * 3 / 4] <= limit) return true;
    }
    return false;
}

static void retime_each_case(bench_run *run, progress *shown, double until) {
    const double limit = disturbed_ratio * usual_control(run);
    for (size_t first = 0, end = 0; first < run->blocks.count; first = end) {
        const bench_case *source = run->blocks.items[first].source;
        double seconds = 0;
        for (; end < run->blocks.count && run->blocks.items[end].source == source; end++) {
            block *one = &run->blocks.items[end];
            one->is_due = one->control > limit;
            if (one->is_due) seconds += one->seconds;
        }
        if (seconds == 0 || clock_seconds() + seconds > until) continue;
        progress_show_again(shown, source, until - clock_seconds());
        if (wait_for_quiet(limit, until - seconds)) schedule_case_again(run, source);
    }
}

static void report(bench_run *run) {
    const double usual = usual_control(run);
    size_t again = 0, left = 0;
    double worst = 0;
    for (const block *one = run->blocks.items; one < run->blocks.items + run->blocks.count; one++) {
        if (one->retimed) again += one->row_count;
        if (one->control > disturbed_ratio * usual) left += one->row_count;
        worst = fmax(worst, one->control / usual);
    }
    if (again)
        fprintf(stderr, "Other work slowed the machine, so %zu of %zu rows were timed again.\n",
                again, run->rows.count);
    if (left)
        fprintf(stderr,
                "%zu of %zu rows are from a machine that was up to %.0f%% slower than usual. "
                "RETIME=SECONDS gives more time to mend them.\n",
                left, run->rows.count, 100 * (worst - 1));
}

void retime_disturbed(bench_run *run, progress *shown, double seconds) {
    if (!run->controls.count) return;
    const double until = clock_seconds() + seconds;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && clock_seconds() < until; attempt++)
        retime_each_case(run, shown, until);
    progress_end(shown);
    report(run);
}
