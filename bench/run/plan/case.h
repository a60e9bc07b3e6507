/* The workloads of one case. */
#ifndef LLK_CASE_H
#define LLK_CASE_H

#include "plan.h"

/* One workload, and the ops to time on it. */
typedef struct {
    workload work;
    result_row like; /* the case with its mix; once filled, with hit_rate and distance too */
    unsigned ops;
    mix_id mix;
    void (*make)(workload *out, workload_recipe recipe);
    uint64_t seed;
    bool borrows; /* its workload from another stage: the whole uses of a case share one */
} case_stage;

typedef struct {
    LIST_OF(case_stage) stages;
    const bench_case *source;
    uint64_t seed;
    size_t queries; /* that each workload aims at */
    int32_t *cells; /* the first board, once filled */
} case_work;

/* Lists the stages in which some contender takes part. That is quick: it makes no workload. */
void case_list(case_work *self, const bench_case *source, const bench_options *options);
/* Makes the workloads of every stage, or of one. False if a board would not fit in memory. */
bool case_fill(case_work *self);
bool case_fill_stage(case_work *self, case_stage *stage);
/* Frees the workloads, and keeps the list. */
void case_empty(case_work *self);
void case_release(case_work *self);

/* How many boards of this case may live at once; 0 if even one is too large. */
size_t case_boards_that_fit(const bench_case *source);

#endif
