/* Google Benchmark, behind a C interface. */
#ifndef LLK_HARNESS_H
#define LLK_HARNESS_H

#include "results/results.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The default run: it calls the repetitions that we choose, and writes the JSON ---- */

typedef struct harness harness;

harness *harness_new(const result_run *run);
void harness_free(harness *self);

/* Queues one repetition of the benchmark `name`. `repeat` returns its nanoseconds per operation.
   Google Benchmark's own interleaving is unseeded, so the order here is the order of the run. */
void harness_queue(harness *self, const char *name, double (*repeat)(void *context), void *context);
void harness_run(harness *self);
/* The benchmark's last repetitions go to the JSON, in place of any earlier ones, if `row` is ok.
   If `row` is NULL, the earlier ones stay. */
void harness_report(harness *self, const char *name, const result_row *row);
void harness_write_json(harness *self, FILE *stream);

/* ---- With Google Benchmark in charge ---- */

typedef struct {
    const char *error; /* why the benchmark cannot run, or NULL */
    const char *label;
    size_t operations; /* in one pass */
} harness_setup;

typedef struct {
    char *name;
    bool in_series; /* those with one name differ in size, and get a complexity fit */
    int rows, cols;
    int iterations;                          /* or 0, for as many as fill the minimum time */
    harness_setup (*prepare)(void *context); /* off the clock, before each repetition */
    double (*pass)(void *context);           /* returns nanoseconds per operation */
    void *context;
} harness_benchmark;

/* Does what the flags in `argv` say. False if it does not know one, or if nothing matched. */
bool harness_take_charge(int argc, char **argv, const result_run *run,
                         const harness_benchmark *benchmarks, size_t count);

#ifdef __cplusplus
}
#endif

#endif
