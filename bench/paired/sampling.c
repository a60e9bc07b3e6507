#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS */
#include "sampling.h"
#include "child.h"
#include "clock.h"
#include "outside.h"
#include "results/ranking.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { MOST_ROUNDS = 12, SLICES = 31, SMALL_CELLS = 1 << 17, PAGE = 4096 };
/* SLICES is odd, so that a slice has the other side first in the next round. */
enum { SURVEY_SLICES = 32 };
enum { WARM_UP_PASSES = 200 }; /* the adapters warm a function up during its first questions */

/* A pass grows until the quicker side can be timed well, or the slower one has had enough. */
static const double quick_pass_ns = 5e5, slow_pass_ns = 4e6;
static const double round_seconds = 0.01; /* with the work that is off the clock */
static const double sample_seconds = 0.1; /* what one process may spend on a row */
static const double build_seconds_per_cell = 1e-7;

typedef struct {
    const side_calls *calls;
    contender who;
    workload_recipe built; /* what its board was built from */
    timed_pass pass;
    char label[sizeof((child_progress *)NULL)->label];
    void *gap;
} side;

typedef struct {
    const child_job *job;
    side sides[SIDES];
    llk_random random;
    int leader;   /* the side that goes first in the next turn */
    size_t done;  /* as in a pass */
    double limit; /* the seconds that one pass may take */
} child;

static const side_calls *load(const child_job *job, int which) {
    snprintf(job->progress->label, sizeof job->progress->label, "the %s side, while it was loaded",
             side_names[which]);
    return side_load(job->whole->modules[which]);
}

void child_read_side(const child_job *job) { side_list(load(job, job->first), job->contents); }

/* Where code and data happen to lie can change a time by several percent, and a child inherits
   its parent's addresses. So gaps of random size go before each module and each board. */
static void open_side(child *self, int which) {
    side *one = &self->sides[which];
    size_t gap = PAGE * (256 + (size_t)llk_random_below(&self->random, 1 << 16));
    (void)mmap(NULL, gap, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    one->who = self->job->pair->sides[which];
    one->who.options.isa = self->job->whole->isa;
    one->calls = one->who.self_timed ? &llk_paired_side : load(self->job, which);
    outside_reload(one->who.options.core);
    side_find_core(one->calls, &one->who);
}

/* Makes one pass, and returns its nanoseconds. An amount of 0 builds the board. */
static double make_pass(child *self, int which, size_t amount, size_t done) {
    side *one = &self->sides[which];
    child_progress *progress = self->job->progress;
    progress->side = which;
    progress->amount = one->pass.amount = amount;
    progress->done = one->pass.done = done;
    memcpy(progress->label, one->label, sizeof one->label);
    outside_set_limit(self->limit);
    child_limit(self->limit);
    if (amount) {
        one->calls->run(&one->pass);
    } else {
        one->calls->free_board(one->who.board);
        one->who.board = NULL;
        one->calls->build(&one->pass, one->pass.work->recipe.cells);
    }
    if (one->pass.out_of_memory) child_give_up();
    return one->pass.watch.ns;
}

static bool same_board(const workload_recipe *a, const workload_recipe *b) {
    return a->cells == b->cells && a->rules.shift == b->rules.shift;
}

static void start_row(child *self, int which, const paired_row *row) {
    side *one = &self->sides[which];
    char text[400];
    result_describe(&row->like, text, sizeof text);
    snprintf(one->label, sizeof one->label, "%s (%s side), %s, %s", one->who.name,
             side_names[which], result_op_names[row->like.op], text);
    one->pass = (timed_pass){.who = &one->who,
                             .work = row->work,
                             .op = row->like.op,
                             .label = one->label,
                             .progress = &self->job->progress->pass};
    const contender *sides = self->job->pair->sides;
    if (sides[OLD].options.core && sides[NEW].options.core) one->pass.slices = SURVEY_SLICES;
    if (same_board(&one->built, &row->work->recipe)) return;
    one->gap = must_allocate(1 + llk_random_below(&self->random, 16 * PAGE), 1);
    make_pass(self, which, 0, 0);
    one->built = row->work->recipe;
    for (size_t i = 0; one->who.self_timed && i < WARM_UP_PASSES; i++) make_pass(self, which, 1, i);
}

/* Processor time does not grow when the machine is busy, but it leaves a runner's work out. */
static double seconds_used(const child *self) {
    return pairing_has_runner(self->job->pair) ? clock_seconds() : (double)processor_ns() / 1e9;
}

static void choose_amount(child *self, paired_row *row) {
    const size_t most = timed_most(row->like.op, row->work);
    /* A runner is woken for each scene, so it needs many queries in each to show its pace. */
    const double scale = pairing_has_runner(self->job->pair) ? 8 : 1;
    const double longest = scale * scale * round_seconds;
    double seconds = INFINITY;
    for (row->amount = 1;; row->amount = 4 * row->amount < most ? 4 * row->amount : most) {
        double before = seconds, started = seconds_used(self), ns[SIDES];
        for (int which = 0; which < SIDES; which++)
            ns[which] = make_pass(self, which, row->amount, 0);
        seconds = seconds_used(self) - started;
        /* The first passes also pay for fresh memory. And some ops work mostly off the clock. */
        bool is_enough = fmin(ns[OLD], ns[NEW]) > scale * quick_pass_ns ||
                         fmax(ns[OLD], ns[NEW]) > scale * slow_pass_ns || seconds > longest;
        bool is_settled = seconds > 2 * before || row->like.op == OP_BUILD;
        if (row->amount == most || (is_enough && is_settled) || seconds > self->limit / 8) break;
    }
    const double fitting = fmin(scale * sample_seconds / seconds, MOST_ROUNDS);
    row->rounds = fitting < 0.5 ? 1 : 2 * (int)fmax(1, fitting / 2);
}

typedef struct {
    double ns[SIDES], operations[SIDES];
} round_totals;

/* Both sides make the same pass. They take turns as A B, B A, A B, so that a steady drift favours
   neither. With `warms`, each first asks other queries, off the clock. */
static void take_turns(child *self, const workload *work, size_t amount, bool warms,
                       round_totals *totals) {
    for (int turn = 0; turn < SIDES; turn++) {
        const int which = (self->leader + turn) % SIDES;
        timed_pass *pass = &self->sides[which].pass;
        pass->work = work;
        if (warms) make_pass(self, which, amount, self->done + amount);
        totals->ns[which] += make_pass(self, which, amount, self->done);
        totals->operations[which] += (double)pass->operations;
    }
    self->leader = !self->leader;
}

/* The machine's pace changes within a millisecond, so queries on small boards take turns in
   slices: a few scenes each, or a part of the only one. Large boards would evict each other. */
static round_totals run_round(child *self, const paired_row *row) {
    const workload *work = row->work;
    const size_t scenes = work->scenes.count;
    const bool asks = timed_asks_pairs(row->like.op) && row->like.op != OP_COLD && row->rounds > 1;
    const bool slices = asks && row->like.rows * row->like.cols <= SMALL_CELLS;
    round_totals totals = {0};
    if (slices && scenes > 1) {
        for (size_t slice = 0; slice < SLICES; slice++) {
            workload part = *work;
            part.scenes.items += scenes * slice / SLICES;
            part.scenes.count = scenes * (slice + 1) / SLICES - scenes * slice / SLICES;
            if (part.scenes.count) take_turns(self, &part, row->amount, false, &totals);
        }
    } else if (slices && row->amount >= SLICES) {
        for (size_t slice = 0; slice < SLICES; slice++, self->done += row->amount / SLICES)
            take_turns(self, work, row->amount / SLICES, false, &totals);
    } else {
        take_turns(self, work, row->amount, asks && scenes == 1, &totals);
    }
    self->done += 2 * row->amount;
    return totals;
}

static double time_of(const round_totals *totals, int which) {
    return fmax(totals->ns[which] / totals->operations[which], RESULT_LEAST_NS);
}

/* The median leaves out the rounds that something else disturbed. */
static void sample_row(child *self, paired_row *row) {
    double logs[MOST_ROUNDS], old_ns[MOST_ROUNDS];
    self->done = llk_random_below(&self->random, WORKLOAD_QUERIES);
    self->leader = self->job->first;
    if (row->rounds > 1) run_round(self, row); /* to warm up */
    for (int round = 0; round < row->rounds; round++) {
        const round_totals totals = run_round(self, row);
        old_ns[round] = time_of(&totals, OLD);
        logs[round] = log(time_of(&totals, NEW) / old_ns[round]);
    }
    row->sample = median_of(logs, (size_t)row->rounds);
    row->sample_ns = median_of(old_ns, (size_t)row->rounds);
}

static child start_child(const child_job *job) {
    double cells = (double)job->rows->like.rows * job->rows->like.cols;
    return (child){.job = job,
                   .random = {job->seed},
                   .limit = 0.5 + row_budget(job->whole, job->pair) / 4 +
                            build_seconds_per_cell * cells};
}

static bool is_supported(const side *one, const paired_row *row) {
    const llk_core *core = one->who.options.core;
    return !core ||
           one->calls->supports(core, row->like.rows, row->like.cols, row->work->recipe.rules);
}

void child_sample(const child_job *job) {
    static child self; /* static, so that a leak checker sees the boards in use */
    self = start_child(job);
    open_side(&self, job->first);
    open_side(&self, !job->first);
    for (size_t i = 0; i < job->count; i++) {
        paired_row *row = &job->rows[job->progress->row = i];
        for (int which = 0; which < SIDES; which++)
            if (!is_supported(&self.sides[which], row)) row->status[which] = RESULT_UNSUPPORTED;
        if (!row_is_open(row)) continue;
        start_row(&self, job->first, row);
        start_row(&self, !job->first, row);
        double started = clock_seconds();
        if (!row->rounds) choose_amount(&self, row);
        sample_row(&self, row);
        row->seconds = clock_seconds() - started;
    }
}

void child_repeat(const child_job *job) {
    const child_progress wanted = *job->progress;
    static child self;
    self = start_child(job);
    open_side(&self, job->first);
    if (!wanted.amount) self.limit /= 10;
    start_row(&self, job->first, &job->rows[wanted.row]);
    self.limit /= 10;
    if (wanted.amount) make_pass(&self, job->first, wanted.amount, wanted.done);
}
