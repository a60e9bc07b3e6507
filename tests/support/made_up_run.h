/* Made-up results, and catching what is printed about them. */
#ifndef LLK_MADE_UP_RUN_H
#define LLK_MADE_UP_RUN_H

#include "results/commands.h"
#include "testing.h"
#include <math.h>
#include <string.h>

enum { MOST_ROWS = 1024 };

static char printed[1 << 14];

static inline FILE *start_printing(void) {
    memset(printed, 0, sizeof printed);
    return fmemopen(printed, sizeof printed - 1, "w");
}

typedef struct {
    result_row rows[MOST_ROWS];
    results table;
} run;

static inline void start_run(run *self) {
    self->table =
        (results){.rows = self->rows,
                  .run = {"1", "abc", "gcc", "-O2", "A, \"B\"", "today", "26", "2", "L1d 48K", ""}};
}

/* A time of 0 is an unsupported case. */
static inline result_row *add(run *self, const char *core, int side, double ns) {
    result_row *row = &self->rows[self->table.count++];
    *row = (result_row){.core = core,
                        .workload = "random",
                        .board = "",
                        .rows = side,
                        .cols = side,
                        .fill = 0.1,
                        .mix = "uniform",
                        .turns = 2,
                        .ring = true,
                        .isa = "avx2",
                        .hit_rate = NAN,
                        .ns_median = ns,
                        .ns_low = ns * 0.99,
                        .ns_high = ns * 1.01,
                        .status = ns > 0 ? RESULT_OK : RESULT_UNSUPPORTED,
                        .chosen = "steady",
                        .language = "",
                        .repetitions = 5,
                        .control_ns = 3};
    return row;
}

static inline void expect(const char *text) {
    if (!strstr(printed, text)) fail_msg("wanted %s, got %s", text, printed);
}

#endif
