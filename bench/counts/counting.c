#include "counting.h"
#include "child.h"
#include "outside.h"
#include "results/printing.h"
#include "shared_memory.h"
#include "text.h"
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { FIRST_AMOUNT = 16, FAIR_AMOUNT = 256, GROWTH = 8, STACK_PERIOD = 1 << 16, ROW_SECONDS = 60 };

/* A pass stops growing here, so that a slow core is counted on a sample of the queries. It may go
   four times as far to reach FAIR_AMOUNT. */
static const double pass_instructions = 8e6;

/* In shared memory. */
typedef struct {
    const side_calls *calls;
    double effort;
    size_t amount;
    counts found;
    double operations;
    timed_progress progress;
    bool finished;
} row_job;

/* ---- In the child ---- */

static void make_pass(const row_job *job, timed_pass *pass, size_t amount) {
    pass->amount = amount;
    job->calls->run(pass);
    if (pass->out_of_memory) child_give_up();
}

static counts take_counts(void) {
    counts found;
    if (!counter_take(&found)) _exit(2);
    return found;
}

static size_t choose_amount(const row_job *job, timed_pass *pass) {
    const double aim = pass_instructions * job->effort;
    const double most = (double)timed_most(pass->op, pass->work);
    for (double amount = fmin(most, timed_asks_pairs(pass->op) ? FIRST_AMOUNT : 1); most > 1;) {
        make_pass(job, pass, (size_t)amount);
        const double room = floor(aim / fmax(1, take_counts().of[INSTRUCTIONS]) * amount);
        if (room <= GROWTH * GROWTH * amount || amount == most)
            return (size_t)fmax(1, fmin(fmax(room, fmin(FAIR_AMOUNT, 4 * room)), most));
        amount = fmin((double)GROWTH * amount, most);
    }
    return 1;
}

/* Reading callgrind's file leaves traces in the simulation. So one child chooses the amount, and
   another counts. */
static void count_passes(row_job *job, timed_pass *pass) {
    if (timed_needs_board(pass) && !job->calls->build(pass, pass->work->recipe.cells))
        child_give_up();
    /* The adapters warm a function up by the clock, which the simulation must not see. */
    if (pass->who->self_timed) make_pass(job, pass, 1);
    counter_start();
    if (job->amount) {
        make_pass(job, pass, job->amount); /* to warm the caches and the predictor */
        counter_clear();
        make_pass(job, pass, job->amount);
        job->found = take_counts();
        job->operations = (double)pass->operations;
    } else {
        job->amount = choose_amount(job, pass);
    }
    job->finished = true;
}

/* The size of the environment moves the stack, and with it what shares a cache set. */
static void count_on_aligned_stack(row_job *job, const timed_pass *pass) {
    static void (*volatile const call)(row_job *, timed_pass *) = count_passes;
    static timed_pass own;
    volatile char gap[(uintptr_t)&job % STACK_PERIOD + 1];
    gap[0] = 0;
    own = *pass;
    call(job, &own);
    (void)gap[0];
}

/* ---- In the parent ---- */

static bool run_child(row_job *job, const timed_pass *pass) {
    job->finished = false;
    child_process child;
    if (child_start(&child)) {
        child_redirect(CHILD_NOWHERE, STDERR_FILENO);
        count_on_aligned_stack(job, pass);
        _exit(0);
    }
    const child_ending ending = child_wait(&child, (double)ROW_SECONDS * fmax(1, job->effort));
    if (job->finished || ending.late) return job->finished;
    outside_fault fault;
    side_blame("llk-counts", pass->label, &job->progress, &ending,
               outside_take_fault(&fault) ? &fault : NULL);
}

bool count_row(counted_row *self, subject *one, const workload *work, double effort) {
    static row_job *job;
    if (!job) job = shared_allocate(sizeof *job);
    *job = (row_job){.calls = one->calls, .effort = effort, .amount = self->amount};
    char label[1024];
    snprintf(label, sizeof label, *one->side ? "%s (%s side), %s, %s" : "%s%s, %s, %s",
             one->who.name, one->side, result_op_names[self->row.op], format_case(&self->row).text);
    const timed_pass pass = {.who = &one->who,
                             .work = work,
                             .op = self->row.op,
                             .label = label,
                             .progress = &job->progress};
    if ((!job->amount && !run_child(job, &pass)) || !run_child(job, &pass)) return false;
    self->amount = job->amount;
    self->operations = job->operations;
    for (int i = 0; i < EVENTS; i++) self->each.of[i] = job->found.of[i] / job->operations;
    return true;
}
