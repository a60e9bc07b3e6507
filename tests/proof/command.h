/* The parts of llk-prove around the proof itself. None of them can make a proof pass. */
#ifndef LLK_PROOF_COMMAND_H
#define LLK_PROOF_COMMAND_H

#include "conventions.h"
#include "proof.h"
#include <signal.h>

enum { MOST_SETTINGS = 16, LABEL_SIZE = 1200 };

/* A core of the library, or a user's file. */
typedef struct {
    const char *name;
    char *path;
    bool in_library, is_core;
    function_conventions conventions;
    name_list bitcode_files;
} candidate;

/* One proof, in memory that its process shares with ours. */
typedef struct {
    proof_task task;
    proof_result result;
    double seconds; /* of processor time */
} attempt;

/* ---- attempts.c ---- */

extern volatile sig_atomic_t is_interrupted;

/* Runs them side by side, and shows their progress. Returns one that ended open, which stops
   the others; or NULL. Time that runs out and Ctrl-C leave one open too. */
attempt *attempts_run(attempt *attempts, size_t count, const char *label, double seconds);
/* The ordered pairs that they have covered, and those that they have in all. */
void attempts_count(const attempt *attempts, size_t count, size_t *done, size_t *all);

/* ---- tools.c. `folder` is for temporary files. ---- */

/* False, with the cause on standard error. */
bool candidate_compile(candidate *self, const char *folder);
/* Runs the compiled code on the attempt's suspects, with llk verify. Returns its exit status, or -1
   with no suspects. If that is REPLAY_FAILS, free the report, which is a board file. */
enum { REPLAY_PASSES = 0, REPLAY_FAILS = 1 };
int candidate_replay(const candidate *self, const attempt *open, const char *folder, char **report);
/* As a board file, with the oracle's answer for its pair. */
bool suspect_write(FILE *stream, const proof_task *task, const proof_suspect *suspect);

#endif
