/* Each contender runs in a process of its own, which keeps its board between passes. Whatever a
 * core does there, the run goes on, and knows which core it was.
 *
 * The process is forked for the first pass after a stop. It sees only the workloads that existed
 * then, so stop it before making others. */
#ifndef LLK_WORKER_H
#define LLK_WORKER_H

#include "child.h"
#include "run/plan/bench_options.h"

enum { WORKER_LABEL_SIZE = 1024 };

typedef struct {
    contender *who;
    const bench_options *options;
    bool failed; /* it crashed or answered wrongly, which has been reported; it runs no more */
    bool has_board;

    /* About the last pass. */
    double index_bytes;
    const char *chosen;
    bool touched_new_pages;

    child_process child;
    int socket;
    timed_progress *progress;
    char label[WORKER_LABEL_SIZE];
} worker;

typedef enum { WORKER_DONE, WORKER_NO_MEMORY, WORKER_CUT_OFF, WORKER_FAILED } worker_outcome;

/* Builds the pass's first board, or runs the pass, in at most `seconds` of processor time. After
   any outcome but WORKER_DONE the process and its board are gone. */
worker_outcome worker_build(worker *self, timed_pass *pass, double seconds);
worker_outcome worker_run(worker *self, timed_pass *pass, double seconds);
/* Frees the board, in which a core may still fail, and ends the process. */
void worker_stop(worker *self);

#endif
