#include "measure.h"
#include "text.h"
#include <math.h>
#include <string.h>

enum { GAME_SIZE_CELLS = 1024, FILE_EFFORT = 3, PROBED_SLICES = 256 };

/* Limits, in nanoseconds at an effort of 1. */
static const double slowest_item_ns = 1e8;   /* past this, one query is over budget */
static const double slowest_games_ns = 5e8;  /* likewise, one pass over the games */
static const double slowest_job_ns = 4e9;    /* and one long job */
static const double cut_off_ns = 3e8;        /* added to every pass's allowance, at any effort */
static const double build_ns_per_cell = 100; /* the allowance for a build */
static const double eviction_ns = 3e7;       /* for emptying the caches once */
static const double outside_ns = 5e9;        /* for a function's `load`, and its runner's pipe */

static bool does_all_at_once(result_op op) {
    return !timed_asks_pairs(op) && op != OP_BUILD && op != OP_UPDATE;
}

bool measure_is_long_job(const measurement *self) {
    return result_is_growth(&self->row) || (self->row.op == OP_WHOLE && self->most == 1);
}

/* A low effort shortens the measuring, but puts no more cases over budget. */
static double slowest_ns(const measurement *self) {
    return fmax(1, self->effort) * (measure_is_long_job(self)        ? slowest_job_ns
                                    : does_all_at_once(self->row.op) ? slowest_games_ns
                                                                     : slowest_item_ns);
}

static double build_ns(const measurement *self) {
    return build_ns_per_cell * measure_cells(self) * fmax(1, self->effort);
}

static double pass_allowance_ns(const measurement *self) {
    const result_op op = self->row.op;
    const double each = 8 * self->cost + (op == OP_COLD ? eviction_ns : 0);
    const bool builds = op == OP_BUILD || does_all_at_once(op); /* others only have page faults */
    const bool plays_games = does_all_at_once(op) && !measure_is_long_job(self);
    return each * (double)self->pass.amount + build_ns(self) / (builds ? 1 : 4) +
           (plays_games ? 4 : 2) * slowest_ns(self);
}

static bool do_within(measurement *self, worker_outcome (*job)(worker *, timed_pass *, double),
                      double allowance_ns) {
    const double seconds =
        (cut_off_ns + allowance_ns + (self->pass.who->self_timed ? outside_ns : 0)) * 1e-9;
    const worker_outcome outcome = job(self->process, &self->pass, seconds);
    if (outcome == WORKER_DONE) return true;
    self->row.status = RESULT_OVER_BUDGET;
    if (outcome == WORKER_CUT_OFF && measure_cells(self) <= GAME_SIZE_CELLS && self->row.turns <= 2)
        text_report(stderr,
                    "llk-bench: %s: cut off after %.1f s. On so small a board it may hang: "
                    "try `make verify`.",
                    self->label, seconds);
    return false;
}

bool measure_pass(measurement *self, size_t amount) {
    if (self->row.status != RESULT_OK) return false;
    const contender *who = self->pass.who;
    const worker *process = self->process;
    if (timed_needs_board(&self->pass) && !process->has_board &&
        !do_within(self, worker_build, build_ns(self)))
        return false;
    self->pass.amount = amount;
    if (!do_within(self, worker_run, pass_allowance_ns(self))) return false;
    if (process->has_board && who->method == BY_CORE && !who->self_timed) {
        self->row.index_bytes = process->index_bytes;
        if (!who->options.core) self->row.chosen = process->chosen;
    }
    return true;
}

size_t measure_clamp(const measurement *self, double amount) {
    return amount < 1 ? 1 : amount < (double)self->most ? (size_t)amount : self->most;
}

/* The first queries on a large board also pay for mapping the pages of a core's scratch memory,
   so the passes go on until that has stopped. */
void measure_probe(measurement *self) {
    const int cells = measure_cells(self);
    const double slowest = slowest_ns(self);
    const result_op op = self->row.op;
    if (op == OP_BUILD && cells >= LARGE_CELLS) return;
    /* What `auto` builds depends on how much it is asked, so it never gets a sample. */
    if (op == OP_WHOLE && self->pass.work->use == USE_SURVEY && self->pass.who->options.core)
        self->pass.slices = PROBED_SLICES;
    const bool asks = timed_asks_pairs(op) && op != OP_COLD;
    double enough = REPETITION_NS * self->effort / 4, spent = 0;
    double amount = asks && cells <= GAME_SIZE_CELLS ? 16 : 1;
    for (int passes = 1;; passes++) {
        if (!measure_pass(self, measure_clamp(self, amount))) return;
        double ns = fmax(self->pass.watch.ns, 1);
        self->cost = ns / (double)self->pass.amount;
        spent += ns;
        bool mapping = asks && cells >= LARGE_CELLS && self->process->touched_new_pages &&
                       spent < build_ns_per_cell * cells / 2;
        bool settled = passes >= 3 && (spent >= enough || amount > (double)self->most);
        bool once = self->most == 1 || op == OP_COLD;
        if (!mapping && (settled || once || (passes > 1 && self->cost > slowest))) break;
        amount = fmin(enough / self->cost, 64 * (double)self->pass.amount);
        if (mapping) amount = fmax(amount, fmin(16, slowest / self->cost));
    }
    if (self->cost > slowest && !self->pass.slices) self->row.status = RESULT_OVER_BUDGET;
}

bool measure_is_supported(const contender *who, const result_row *like) {
    const llk_rules rules = {.max_turns = like->turns, .ring = like->ring, .shift = like->shift};
    return !who->options.core ||
           llk_core_supports(who->options.core, like->rows, like->cols, rules);
}

/* A run of maps has few cases, and slow queries. */
double measure_effort(const bench_case *source, const bench_options *options) {
    const bool is_map = source->terrain && source->type == CASE_DRAWN;
    return options->effort * (is_map && !options->full ? FILE_EFFORT : 1);
}

void measure_name(char name[MEASURE_NAME_SIZE], result_op op, const char *what,
                  const contender *who) {
    snprintf(name, MEASURE_NAME_SIZE, "%s/%s/%s", result_op_names[op], what, who->name);
    for (char *space = name; (space = strchr(space, ' '));) *space = '_';
}

void measure_start(measurement *self, const case_stage *stage, result_op op, worker *process,
                   double effort) {
    contender *who = process->who;
    const workload *work = stage->work.recipe.cells ? &stage->work : NULL;
    *self = (measurement){.row = stage->like,
                          .process = process,
                          .pass = {.who = who, .work = work, .op = op, .label = self->label},
                          .effort = effort,
                          .most = work ? timed_most(op, work) : 1};
    result_row *row = &self->row;
    row->core = who->name;
    row->language = who->language;
    row->op = op;
    row->chosen = "";
    row->code = who->code;
    row->ns_median = row->ns_low = row->ns_high = row->index_bytes = NAN;
    row->operations = row->repetitions = row->control_ns = row->retimed = NAN;
    if (!timed_asks_pairs(op)) row->hit_rate = row->distance = NAN;
    row->status = !measure_is_supported(who, row) ? RESULT_UNSUPPORTED
                  : work                          ? RESULT_OK
                                                  : RESULT_OVER_BUDGET;
    char text[400];
    result_describe(row, text, sizeof text);
    snprintf(self->label, sizeof self->label, "%s, %s, %s", who->name, result_op_names[op], text);
    measure_name(self->name, op, text, who);
}
