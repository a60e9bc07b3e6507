/* One timed pass of one contender over a workload. Every answer is checked, off the clock, and a
 * wrong one ends the process with status 1.
 *
 * This folder holds all the work on a timed board. For `make compare`, it must also link with each
 * release of the library: bench/paired/module/stand_ins.c has the calls that an old one lacks. */
#ifndef LLK_TIMED_PASS_H
#define LLK_TIMED_PASS_H

#include "results/ranking.h"
#include "stopwatch.h"
#include "workloads/workload.h"

#define OP_BIT(op) (1U << (op))

typedef enum { BY_CORE, BY_FLOOR, BY_TEXTBOOK, BY_EACH_KIND } contender_method;

typedef struct {
    const char *name;
    llk_options options; /* no core means auto */
    contender_method method;
    llk_board *board;     /* between passes, the workload's first board; or NULL */
    const char *language; /* as in the results */
    char code[12];        /* likewise */
    bool wanted;          /* the user named it */
    /* For a plain function: asks the pairs, and returns the nanoseconds of the calls alone. */
    double (*self_timed)(llk_board *board, const llk_pair *pairs, size_t count, bool *out);
} contender;

typedef struct {
    char text[160];
    bool has_pair, links; /* the pair to replay, and its right answer */
    llk_pair pair;
} timed_wrong_answer;

/* How far a pass has come, for another process to read after the pass has failed. */
typedef struct {
    volatile size_t scene;
    bool quiet; /* set beforehand: the reader will print a wrong answer, so the pass does not */
    bool wrong_answer; /* there was one, and `wrong` describes it */
    timed_wrong_answer wrong;
} timed_progress;

typedef struct {
    contender *who;
    const workload *work;
    result_op op;
    const char *label;        /* the contender and the case, for messages */
    timed_progress *progress; /* or NULL */
    size_t amount;            /* 1 to timed_most() */
    size_t done;              /* the amounts of earlier passes: each pass goes on to fresh items */
    size_t slices; /* over 2: `survey` asks two of this many slices of its pairs, and scales up */

    stopwatch watch;
    size_t operations;
    bool out_of_memory;
    uint64_t checked; /* a digest of the last solution that was replayed */
} timed_pass;

/* Whether this contender has a row for this op, in a case like `like`. */
bool timed_takes_part(const contender *who, result_op op, const result_row *like);
/* Amounts count queries, builds, scenes of updates, or whole programs. The other ops do all their
   work at once. */
size_t timed_most(result_op op, const workload *work);
/* Gives the contender a board, with its full index; it must have none. False when out of memory. */
bool timed_build(timed_pass *self, const int32_t *cells);
static inline bool timed_needs_board(const timed_pass *self) {
    return self->op != OP_BUILD && self->op != OP_WHOLE && self->who->method != BY_FLOOR;
}
void timed_run(timed_pass *self);
/* Reads more memory than the caches hold. Processes forked after a call share that memory. */
void timed_evict_caches(void);

/* Writes the board as a file, with an `expect` line for the pair, if there is one. */
void timed_write_case(FILE *stream, const workload *work, int32_t *cells,
                      const timed_wrong_answer *wrong);
enum { MOST_PRINTED_CELLS = 4096 };

/* True for the ops in which one operation is one pair. */
static inline bool timed_asks_pairs(result_op op) {
    return result_is_query(op) || op == OP_LATENCY || op == OP_COLD;
}

/* ---- For the passes themselves ---- */

/* `pair` is the one to replay, with its right answer, or NULL. */
_Noreturn void timed_fail(const timed_pass *self, const char *fault, const llk_pair *pair,
                          bool links);
void timed_check_answers(const timed_pass *self, const llk_pair *pairs, const bool *answers,
                         const bool *out, size_t count);
/* For the ops that have the build on the clock: `auto` decides when to build its index. NULL when
   out of memory. */
llk_board *timed_new_board(timed_pass *self, const int32_t *cells);
void timed_edit(timed_pass *self, workload_range edits);
void timed_links(timed_pass *self);
void timed_games(timed_pass *self);
void timed_replay(timed_pass *self);
void timed_solve(timed_pass *self);
void timed_use(timed_pass *self);

static inline void timed_enter_scene(const timed_pass *self, size_t scene) {
    if (self->progress) self->progress->scene = scene;
}

#endif
