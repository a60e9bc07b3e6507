/* Starting a child process, and saying how it ended. */
#include "child.h"
#include "outside.h"
#include "sampling.h"
#include "shared_memory.h"
#include <unistd.h>

/* False if the child was cut off. */
static bool run_child(void (*work)(const child_job *), child_job *job) {
    static child_progress *progress;
    if (!progress) progress = shared_allocate(sizeof *progress);
    job->progress = progress;
    progress->finished = false;
    child_process child;
    if (child_start(&child)) {
        child_redirect(CHILD_NOWHERE, STDERR_FILENO); /* a user's code may read and print */
        work(job);
        progress->finished = true;
        _exit(0);
    }
    const child_ending ending = child_wait(&child, CHILD_NO_LIMIT); /* each pass sets its own */
    if (progress->finished) return true;
    outside_fault fault;
    const bool has_fault = outside_take_fault(&fault);
    if (ending.late || (has_fault && fault.hung)) return false;
    side_blame("llk-paired", progress->label, &progress->pass, &ending, has_fault ? &fault : NULL);
}

void side_read(const comparison *self, int side, side_contents *shared) {
    run_child(child_read_side, &(child_job){.whole = self, .first = side, .contents = shared});
}

bool sample_rows(comparison *self, const pairing *pair, paired_row *rows, size_t count, int first) {
    child_job job = {self, pair, rows, count, first, llk_random_next(&self->random), NULL, NULL};
    if (run_child(child_sample, &job)) return true;

    /* There is no ratio. But if the other side makes that very pass ten times as fast, there is
       no doubt either. */
    const int late = job.progress->side;
    paired_row *row = &rows[job.progress->row];
    row->status[late] = RESULT_OVER_BUDGET;
    job.first = !late;
    if (run_child(child_repeat, &job)) row->verdict = late == NEW ? VERDICT_SLOWER : VERDICT_FASTER;
    return false;
}
