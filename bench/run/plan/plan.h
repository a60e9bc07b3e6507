/* Which cases a run holds. */
#ifndef LLK_PLAN_H
#define LLK_PLAN_H

#include "bench_options.h"

/* A case's seed is derived from its type, so these keep their numbers. */
typedef enum {
    CASE_PLAY,
    CASE_DRAWN,
    CASE_ADVERSARIAL,
    CASE_LISTING,
    CASE_REPLAY,
    CASE_PUZZLE,
    CASE_GAME_USES,
    CASE_BOARD_USES
} case_type;

/* One first board under one set of rules, and what to time on it. */
typedef struct {
    case_type type;
    result_row like;        /* workload, board, size, fill and rules */
    const int32_t *terrain; /* a file's cells, or NULL */
    size_t tiles;           /* to add */
    unsigned mixes, ops;    /* sets; building and updating need no mix */
} bench_case;

typedef struct {
    LIST_OF(bench_case) cases;
    LIST_OF(board_file) files;
    name_list names;
} bench_plan;

/* False, with a message, if a board cannot be read or used, or if there is nothing to time. */
bool plan_make(bench_plan *plan, const bench_options *options);
void plan_free(bench_plan *plan);

#endif
