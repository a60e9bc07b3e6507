#include "retime.h"
#include "clock.h"
#include "control.h"
#include <math.h>

enum { MOST_ATTEMPTS = 4, USUAL_ONE_IN = 20 };

/* The time that one reading in twenty beats: a run needs only that much quiet to know it. */
static double usual_control(bench_run *run) {
    sort_numbers(run->controls.items, run->controls.count);
    return run->controls.items[run->controls.count / USUAL_ONE_IN];
}

/* False if nothing was due, or had time enough. */
static bool retime_each_case(bench_run *run, progress *shown) {
    bool any = false;
    run->quiet = DISTURBED_RATIO * usual_control(run);
    for (size_t first = 0, end = 0; first < run->blocks.count; first = end) {
        const bench_case *source = run->blocks.items[first].source;
        double seconds = 0;
        for (; end < run->blocks.count && run->blocks.items[end].source == source; end++) {
            block *one = &run->blocks.items[end];
            one->is_due = one->control > run->quiet && one->retimed < MOST_ATTEMPTS;
            if (one->is_due) seconds += one->seconds;
        }
        if (seconds == 0 || clock_seconds() + seconds > run->until) continue;
        progress_show_again(shown, source, run->until - clock_seconds());
        schedule_case_again(run, source);
        any = true;
    }
    return any;
}

static void report(bench_run *run) {
    const double usual = usual_control(run);
    size_t again = 0, left = 0;
    double worst = 0;
    for (const block *one = run->blocks.items; one < run->blocks.items + run->blocks.count; one++) {
        if (one->retimed) again += one->row_count;
        if (one->control > DISTURBED_RATIO * usual) left += one->row_count;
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
    run->until = clock_seconds() + seconds;
    while (retime_each_case(run, shown)) continue;
    progress_end(shown);
    report(run);
}
