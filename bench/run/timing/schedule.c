#include "schedule.h"
#include "clock.h"
#include "control.h"
#include "outside.h"
#include "processor.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ROUNDS = 15,
    USUAL_ROUNDS = 7,
    FEW_ROUNDS = 5,
    FEWEST_ROUNDS = 3,
    FEWEST_GAMES = 12,
    HUGE_CELLS = 1 << 24
};

/* Budgets, in nanoseconds at an effort of 1. A leader is a contender near the fastest. */
static const double long_pass_ns = 1.6e7; /* what a repetition may take to get a fair sample */
static const double leader_ns = 1e8;      /* all the repetitions of a leader's queries */
static const double others_ns = 7e6;      /* and those of each other contender */
static const double slow_job_ns = 7e8;    /* a job that takes longer is timed once */
static const double survey_ns = 4e7; /* a sample of `survey`, for a contender that is no leader */
static const double leader_ratio = 2.5; /* to the fastest */

typedef struct {
    measurement timing;
    bool leads;
    bool probe_counts; /* it was long and whole, so it serves as the first repetition */
    size_t amount;
    int rounds;
    number_list samples, controls, loads;
} entry;

/* ---- Planning ---- */

static double choose_amount(const entry *self, double cost) {
    const measurement *timing = &self->timing;
    const result_op op = timing->row.op;
    double aim = REPETITION_NS * timing->effort / cost, fair = long_pass_ns * timing->effort / cost;
    if (op == OP_COLD) return (double)timing->most * timing->effort;
    if (op == OP_WHOLE) return fmax(fair, FEWEST_GAMES * timing->effort);
    if (!timed_asks_pairs(op)) return aim / 2;
    /* Play is asked whole. Elsewhere: enough queries to outgrow the caches, or to be worth the
       edits between scenes, if they are quick; and enough for a mean, if they are slow. */
    const workload *work = timing->pass.work;
    if (work->games.count) return fair;
    if (self->leads && work->edits.count > work->pairs.count / 8) aim *= 2;
    if (self->leads && measure_cells(timing) >= LARGE_CELLS)
        aim = fmax(aim, fmin(2 * aim, (double)timing->most / 2));
    return fmax(aim, fmin(fair, 16 * timing->effort));
}

static double most_rounds(double effort) {
    return fmin(USUAL_ROUNDS * fmax(1, effort), MOST_ROUNDS);
}

static int choose_rounds(const entry *self, double cost, const char *baseline) {
    const result_row *row = &self->timing.row;
    if (row->op == OP_COLD) return FEWEST_ROUNDS; /* evicting takes far longer than asking */
    if (measure_is_long_job(&self->timing) && cost > slow_job_ns * fmax(1, self->timing.effort))
        return 1;
    const bool matters = self->leads || strcmp(row->core, "span") == 0 ||
                         (baseline && strcmp(row->core, baseline) == 0);
    const double budget = !matters                                           ? others_ns
                          : timed_asks_pairs(row->op) || row->op == OP_WHOLE ? leader_ns
                                                                             : 3 * others_ns;
    const bool costly_to_prepare = row->op == OP_BUILD || result_is_split(row);
    const double rounds = budget * self->timing.effort / (cost * (double)self->amount);
    return (int)fmax(fmin(rounds, matters && !costly_to_prepare ? most_rounds(self->timing.effort)
                                                                : FEW_ROUNDS),
                     FEWEST_ROUNDS) |
           1;
}

/* The leaders of an op all ask the same queries, in the same rounds. */
static void plan_entry(entry *self, const entry *all, size_t count, const bench_options *options) {
    measurement *timing = &self->timing;
    double fastest = timing->cost;
    for (const entry *other = all; other < all + count; other++)
        if (other->timing.row.op == timing->row.op && other->timing.row.status == RESULT_OK &&
            other->timing.pass.who->method == BY_CORE)
            fastest = fmin(fastest, other->timing.cost);
    timing->pass.done = 0;
    if (timing->cost == 0) { /* the build of a large board */
        self->amount = 1;
        self->rounds =
            measure_cells(timing) >= HUGE_CELLS * fmax(1, timing->effort) ? 1 : FEWEST_ROUNDS;
    } else {
        self->leads = timing->cost <= leader_ratio * fastest;
        const double cost = self->leads ? 1.5 * fastest : timing->cost;
        self->amount = measure_clamp(timing, choose_amount(self, cost));
        self->rounds = choose_rounds(self, cost, options->baseline);
    }
    if (timing->pass.slices) {
        const double slices = 2 * timing->cost / (survey_ns * timing->effort);
        timing->pass.slices = self->leads ? 0 : (size_t)fmin(slices, (double)timing->pass.slices);
        if (timing->pass.slices) self->rounds = FEWEST_ROUNDS;
    } else {
        self->probe_counts = timing->most == 1 && timing->cost > long_pass_ns;
    }
    if (options->repetitions) self->rounds = options->repetitions;
}

/* ---- Running ---- */

static double repeat(void *context) {
    entry *self = context;
    measurement *timing = &self->timing;
    if (timing->row.status != RESULT_OK) return 0;
    /* The others have just evicted this board. Scenes that change warm a small one at once. */
    const bool is_static = timed_asks_pairs(timing->row.op) && timing->row.op != OP_COLD &&
                           timing->pass.work->scenes.count == 1;
    const bool is_brief_use =
        timing->row.op == OP_WHOLE && timing->cost * (double)self->amount < REPETITION_NS;
    if ((is_static && timing->cost < 2e3) || is_brief_use) measure_pass(timing, self->amount);
    const double control = control_ns(), load = control_load_ns();
    if (!self->probe_counts && !measure_pass(timing, self->amount)) return 0;
    self->probe_counts = false;
    const double ns = fmax(timing->pass.watch.ns / (double)timing->pass.operations, 0.01);
    LIST_ADD(self->controls, (control + control_ns()) / 2);
    LIST_ADD(self->loads, (load + control_load_ns()) / 2);
    LIST_ADD(self->samples, ns);
    return ns;
}

/* Each round has its own order, but an op's leaders stay together, so that they meet the machine
   in the same state. An entry with few repetitions spreads them over all the rounds. */
static void queue_rounds(harness *driver, entry *all, size_t count, int rounds) {
    size_t *order = must_allocate(count, sizeof *order);
    llk_random random = {count};
    for (int round = 0; round < rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            size_t other = llk_random_below(&random, (uint32_t)i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        for (result_op group = 0; group <= OP_COUNT; group++)
            for (size_t i = 0; i < count; i++) {
                entry *next = &all[order[i]];
                if (group == (next->leads ? next->timing.row.op : OP_COUNT) &&
                    round * next->rounds % rounds < next->rounds)
                    harness_queue(driver, next->timing.name, repeat, next);
            }
    }
    free(order);
}

static void summarise(entry *self) {
    result_row *row = &self->timing.row;
    const size_t taken = self->samples.count;
    double *samples = self->samples.items;
    if (row->status != RESULT_OK) return;
    if (!taken) {
        fputs("llk-bench: Google Benchmark did not run a repetition that it was given\n", stderr);
        exit(2);
    }
    row->ns_median = median_of(samples, taken);
    row->ns_low = samples[0];
    row->ns_high = samples[taken - 1];
    row->control_ns = median_of(self->controls.items, taken);
    row->operations = (double)self->timing.pass.operations;
    row->repetitions = (double)taken;
}

/* The contenders whose boards are in memory together. */
typedef struct {
    const bench_case *source;
    worker *workers;
    size_t count;
    bool again; /* only the blocks that are due are timed */
} group;

/* Returns the pace of the control loops. */
static double time_entries(bench_run *run, entry *all, size_t count) {
    for (size_t i = 0; i < count; i++) measure_probe(&all[i].timing);
    for (size_t i = 0; i < count; i++)
        if (all[i].timing.row.status == RESULT_OK) plan_entry(&all[i], all, count, run->options);
    queue_rounds(run->driver, all, count,
                 run->options->repetitions ? run->options->repetitions : MOST_ROUNDS);
    harness_run(run->driver);
    const size_t earlier = run->controls.count;
    for (entry *one = all; one < all + count; one++) {
        for (size_t i = 0; i < one->controls.count; i++)
            LIST_ADD(run->controls, one->controls.items[i] + one->loads.items[i]);
        summarise(one);
        free(one->samples.items);
        free(one->controls.items);
        free(one->loads.items);
    }
    const size_t taken = run->controls.count - earlier;
    return taken ? control_pace(run->controls.items + earlier, taken) : 0;
}

static block *find_block(bench_run *run, const group *members, mix_id mix, unsigned ops) {
    for (block *one = run->blocks.items;
         members->again && one < run->blocks.items + run->blocks.count; one++)
        if (one->source == members->source && one->mix == mix && one->ops == ops &&
            one->first_worker == members->workers)
            return one;
    if (members->again) return NULL;
    LIST_ADD(run->blocks,
             (block){members->source, mix, ops, members->workers, run->rows.count, .is_due = true});
    return &run->blocks.items[run->blocks.count - 1];
}

/* The usual pace may not come back, so a clear gain is enough. And other blocks are waiting. */
static bool wait_for_better(const bench_run *run, const block *self) {
    return processor_hold_quiet(fmax(run->quiet, self->control / DISTURBED_RATIO),
                                fmin(clock_seconds() + 1, run->until - self->seconds));
}

static void time_block(bench_run *run, const group *members, const case_stage *stage,
                       unsigned ops) {
    block *self = ops ? find_block(run, members, stage->mix, ops) : NULL;
    if (!self || !self->is_due) return;
    if (!members->again)
        processor_hold();
    else if (!wait_for_better(run, self))
        return;
    for (const worker *one = members->workers; one < members->workers + members->count; one++)
        if (one->child.pid) processor_share(one->child.pid);
    const double started = clock_seconds();
    entry *all = must_allocate(members->count * OP_COUNT, sizeof *all);
    size_t count = 0;
    for (result_op op = 0; op < OP_COUNT; op++)
        for (size_t i = 0; i < members->count && ops & OP_BIT(op); i++) {
            worker *process = &members->workers[i];
            if (process->failed || !timed_takes_part(process->who, op, &stage->like)) continue;
            measure_start(&all[count].timing, stage, op, process,
                          measure_effort(members->source, run->options));
            count += all[count].timing.most > 0;
        }
    const double control = time_entries(run, all, count);
    const bool keeps =
        !members->again || (count == self->row_count && control > 0 && control < self->control);
    for (size_t i = 0; i < count; i++) {
        const result_row *row = &all[i].timing.row;
        harness_report(run->driver, all[i].timing.name, keeps ? row : NULL);
        if (!members->again) LIST_ADD(run->rows, *row);
        if (keeps) run->rows.items[self->first_row + i] = *row;
    }
    if (keeps) {
        self->control = control;
        self->row_count = count;
    }
    self->retimed += members->again;
    for (size_t i = 0; i < self->row_count; i++)
        run->rows.items[self->first_row + i].retimed = self->retimed;
    self->seconds = clock_seconds() - started;
    self->is_due = false;
    free(all);
}

/* Link and batch share their rounds. Updates come before them, so that their answers check the
   index. */
static void time_group(bench_run *run, const group *members, const case_work *work) {
    static const unsigned order[] = {
        OP_BIT(OP_BUILD),   OP_BIT(OP_UPDATE), OP_BIT(OP_LINK) | OP_BIT(OP_BATCH),
        OP_BIT(OP_LATENCY), OP_BIT(OP_COLD),   OP_BIT(OP_PATH),
        OP_BIT(OP_HINT),    OP_BIT(OP_MOVES),  OP_BIT(OP_GAME),
        OP_BIT(OP_REPLAY),  OP_BIT(OP_SOLVE),  OP_BIT(OP_WHOLE)};
    /* Runners start first, since one that compiles at run time needs more than one processor. */
    for (size_t i = 0; i < members->count; i++)
        if (!members->workers[i].failed) outside_share(members->workers[i].who->options.core);
    for (size_t s = 0; s < work->stages.count; s++)
        for (size_t i = 0; i < sizeof order / sizeof *order; i++)
            time_block(run, members, &work->stages.items[s], work->stages.items[s].ops & order[i]);
    for (size_t i = 0; i < members->count; i++) worker_stop(&members->workers[i]);
    processor_release();
}

static bool has_block_due(const bench_run *run, const bench_case *source, mix_id mix) {
    for (const block *one = run->blocks.items; one < run->blocks.items + run->blocks.count; one++)
        if (one->source == source && one->mix == mix && one->is_due) return true;
    return false;
}

static void time_case(bench_run *run, const bench_case *source, bool again) {
    const size_t count = run->options->contenders.count, fitting = case_boards_that_fit(source);
    const size_t together = fitting ? fitting : count;
    case_work work;
    case_list(&work, source, run->options);
    for (size_t s = 0; s < work.stages.count; s++)
        if (!again || has_block_due(run, source, work.stages.items[s].mix))
            case_fill_stage(&work, &work.stages.items[s]);
    if (source->ops & OP_BIT(OP_COLD)) timed_evict_caches();
    for (size_t first = 0; together && first < count; first += together) {
        const group members = {source, run->workers + first,
                               count - first < together ? count - first : together, again};
        time_group(run, &members, &work);
    }
    case_release(&work);
}

void schedule_case(bench_run *run, const bench_case *source) { time_case(run, source, false); }
void schedule_case_again(bench_run *run, const bench_case *source) { time_case(run, source, true); }
