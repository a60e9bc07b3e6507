/* Proving one link test right on every board of one size, under one set of rules. */
#ifndef LLK_PROOF_H
#define LLK_PROOF_H

#include "llk.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PROOF_MOST_SIDE = 30, PROOF_TEXT_SIZE = 400 };

typedef struct {
    const char *const *bitcode_files; /* from compile.sh */
    size_t file_count;
    int rows, cols;
    llk_rules rules;
    bool reload; /* a function's `load` comes before every call */
} proof_task;

/* A board on which the code may be wrong. It has not been run. */
typedef struct {
    int32_t cells[PROOF_MOST_SIDE * PROOF_MOST_SIDE];
    bool has_pair;
    llk_pair pair;
} proof_suspect;

typedef enum { PROOF_OPEN, PROOF_PROVED, PROOF_UNSUPPORTED } proof_status;

/* All but `status` and `why` is kept up to date as the proof runs. */
typedef struct {
    proof_status status;
    char why[PROOF_TEXT_SIZE]; /* it is open; users' text */

    bool right_when_fresh; /* all answers are right, straight after a build or a load */
    size_t rounds_done;
    size_t pairs_done, cells_done; /* in this round: ordered pairs, and then cells for `update` */
    size_t loose_bytes;            /* that the proof takes to hold anything */
    bool changes_globals;
    proof_suspect suspects[2];
    size_t suspect_count;
} proof_result;

/* The result starts as zeros. It has no time limit, and is for a process of its own. */
void proof_run(const proof_task *task, proof_result *result);

#ifdef __cplusplus
}
#endif

#endif
