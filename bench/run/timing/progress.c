#include "progress.h"
#include "clock.h"
#include <math.h>
#include <unistd.h>

enum { LINE_WIDTH = 79 };

/* Roughly the seconds that all the cores take. The pace of the run so far corrects the scale. */
static double expected_seconds(const bench_case *source, const bench_options *options) {
    static const struct {
        double each_op_and_mix, each_cell;
    } costs[] = {[CASE_PLAY] = {0.2, 0},           [CASE_DRAWN] = {0.15, 1.5e-7},
                 [CASE_ADVERSARIAL] = {0.1, 1e-6}, [CASE_LISTING] = {0.05, 3e-6},
                 [CASE_REPLAY] = {0.05, 6e-6},     [CASE_PUZZLE] = {0.05, 1.7e-6},
                 [CASE_GAME_USES] = {0.35, 0},     [CASE_BOARD_USES] = {0.3, 2.5e-6}};
    const int mixes = source->type == CASE_PLAY ? 1 : __builtin_popcount(source->mixes);
    const double timing =
        costs[source->type].each_op_and_mix * __builtin_popcount(source->ops) * mixes +
        (source->ops & OP_BIT(OP_COLD) ? 4 : 0);
    return timing * options->effort +
           costs[source->type].each_cell * source->like.rows * source->like.cols;
}

/* The first guess counts for this many seconds of the real pace. */
static double seconds_left(const progress *self, size_t next_case) {
    static const double trust = 3;
    double done = 0, left = 0;
    for (size_t i = 0; i < self->plan->cases.count; i++)
        *(i < next_case ? &done : &left) +=
            expected_seconds(&self->plan->cases.items[i], self->options);
    return left * (clock_seconds() - self->started + trust) / (done + trust);
}

static void show(progress *self, const char *step, double seconds, const bench_case *source) {
    char text[400], line[512];
    result_describe(&source->like, text, sizeof text);
    const bool is_long = seconds > 100;
    snprintf(line, sizeof line, "%s %3.0f %s left  %s", step,
             fmax(1, is_long ? seconds / 60 : seconds), is_long ? "min" : "s", text);
    self->has_line = isatty(STDERR_FILENO);
    /* The cursor goes back, so that a message starts its own line. */
    fprintf(stderr, self->has_line ? "%-*s\r" : "%-*s\n", self->has_line ? LINE_WIDTH : 0, line);
}

void progress_show(progress *self, size_t next_case) {
    char step[64];
    snprintf(step, sizeof step, "[%2zu/%zu] about", next_case + 1, self->plan->cases.count);
    show(self, step, seconds_left(self, next_case), &self->plan->cases.items[next_case]);
}

void progress_show_again(progress *self, const bench_case *source, double seconds) {
    show(self, "[again] up to", seconds, source);
}

void progress_end(progress *self) {
    if (self->has_line) fprintf(stderr, "%*s\r", LINE_WIDTH, "");
    self->has_line = false;
}
