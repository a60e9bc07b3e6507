/* Every row of the plan becomes a benchmark. Its workload is made only when it runs. It is first
 * tried in a worker, under the time limits, so that one which hangs or crashes is skipped. Then the
 * passes run in this process, where profilers and debuggers look. */
#include "google_mode.h"
#include "run/run_record.h"
#include "text.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Long enough to ask a game's workload whole, and so to be worth its edits. */
static const double pass_ns = 1.6e7;

/* Evicting is off the clock, so filling the minimum time with cold queries would take an hour. */
enum { COLD_ITERATIONS = 128 };

typedef struct session session;

typedef struct {
    session *owner;
    case_work *work;
    case_stage *stage;
    result_op op;
    worker *process;
    const char *error; /* why it cannot run; Google Benchmark needs the same in each repetition */
} benchmark_row;

struct session {
    const bench_options *options;
    LIST_OF(benchmark_row) rows;
    benchmark_row *current; /* the one that has a board */
    measurement timing;     /* and its passes */
};

/* An outside core may print or end its process at any time, so it stays in its worker. */
static bool runs_here(const benchmark_row *row) { return !*row->process->who->language; }

static void leave_row(session *self, const benchmark_row *next) {
    benchmark_row *row = self->current;
    if (!row) return;
    worker_stop(row->process);
    llk_board_free(row->process->who->board);
    row->process->who->board = NULL;
    if (measure_cells(&self->timing) > LARGE_CELLS && (!next || next->work != row->work))
        case_empty(row->work);
    self->current = NULL;
}

static const char *enter_row(session *self, benchmark_row *row) {
    measurement *timing = &self->timing;
    const bool filled = case_fill_stage(row->work, row->stage);
    measure_start(timing, row->stage, row->op, row->process,
                  measure_effort(row->work->source, self->options));
    self->current = row;
    if (!filled) return "the board does not fit in memory";
    if (!timing->most) return "this board has no such pairs";
    measure_probe(timing);
    timing->pass.slices = 0;
    const double amount = timing->cost == 0 ? 1 : pass_ns / timing->cost;
    if (!measure_pass(timing, measure_clamp(timing, amount)))
        return row->process->failed ? "the core failed" : "over budget";
    if (!runs_here(row)) return NULL;
    worker_stop(row->process);
    if (row->process->failed) return "the core failed";
    const bool needs_board = timed_needs_board(&timing->pass);
    return !needs_board || timed_build(&timing->pass, row->work->cells) ? NULL : "out of memory";
}

static harness_setup prepare(void *context) {
    benchmark_row *row = context;
    session *self = row->owner;
    if (self->current != row && !row->error) {
        leave_row(self, row);
        row->error = enter_row(self, row);
    }
    return (harness_setup){row->error, self->timing.row.chosen, self->timing.pass.operations};
}

static double run_pass(void *context) {
    const benchmark_row *row = context;
    measurement *timing = &row->owner->timing;
    if (runs_here(row))
        timed_run(&timing->pass);
    else if (!measure_pass(timing, timing->pass.amount))
        timing->pass.out_of_memory = true;
    if (timing->pass.out_of_memory) {
        /* Google Benchmark aborts on an error in only some repetitions. */
        text_report(stderr, "llk-bench: %s: it could not go on", timing->label);
        exit(1);
    }
    return fmax(timing->pass.watch.ns / (double)timing->pass.operations, 0.01);
}

static void add_stage(session *self, bench_run *run, case_work *work, case_stage *stage) {
    for (result_op op = 0; op < OP_COUNT; op++)
        for (size_t i = 0; i < run->options->contenders.count && stage->ops & OP_BIT(op); i++) {
            const contender *who = run->workers[i].who;
            if (timed_takes_part(who, op, &stage->like) && measure_is_supported(who, &stage->like))
                LIST_ADD(self->rows,
                         (benchmark_row){self, work, stage, op, &run->workers[i], NULL});
        }
}

/* Games, whole uses and files keep the names of the default run. The other cases come in series of
   sizes, so there the size leaves the name and becomes the arguments. */
static harness_benchmark describe(benchmark_row *row) {
    const result_row *like = &row->stage->like;
    const bool in_series =
        row->work->source->type != CASE_PLAY && row->op != OP_WHOLE && !*like->board;
    char text[400], name[MEASURE_NAME_SIZE];
    result_describe(like, text, sizeof text);
    if (in_series) {
        char *size = text + strlen(like->workload);
        const char *rest = size + 1 + strcspn(size + 1, " ");
        memmove(size, rest, strlen(rest) + 1);
    }
    measure_name(name, row->op, text, row->process->who);
    return (harness_benchmark){.name = must_have(strdup(name)),
                               .in_series = in_series,
                               .rows = like->rows,
                               .cols = like->cols,
                               .iterations = row->op == OP_COLD ? COLD_ITERATIONS : 0,
                               .prepare = prepare,
                               .pass = run_pass,
                               .context = row};
}

bool google_mode_run(const bench_plan *plan, bench_run *run, int argc, char **argv) {
    session self = {.options = run->options};
    case_work *works = must_allocate(plan->cases.count, sizeof *works);
    for (size_t i = 0; i < plan->cases.count; i++) {
        case_list(&works[i], &plan->cases.items[i], run->options);
        for (size_t s = 0; s < works[i].stages.count; s++)
            add_stage(&self, run, &works[i], &works[i].stages.items[s]);
    }
    harness_benchmark *benchmarks = must_allocate(self.rows.count + 1, sizeof *benchmarks);
    for (size_t i = 0; i < self.rows.count; i++) benchmarks[i] = describe(&self.rows.items[i]);
    const result_run record = run_record(run->options->seed);
    const bool ran = harness_take_charge(argc, argv, &record, benchmarks, self.rows.count);
    leave_row(&self, NULL);
    for (size_t i = 0; i < self.rows.count; i++) free(benchmarks[i].name);
    for (size_t i = 0; i < plan->cases.count; i++) case_release(&works[i]);
    free(benchmarks);
    free(self.rows.items);
    free(works);
    return ran;
}
