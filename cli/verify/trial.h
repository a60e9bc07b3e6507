/* A trial is a board and a script of calls, with the oracle's answers. `llk verify` makes trials,
   runs them on a core in a process of its own, and shrinks the ones that fail. */
#ifndef LLK_TRIAL_H
#define LLK_TRIAL_H

#include "board_file.h"
#include "child.h"
#include "outside.h"

/* llk_set(pair.a, cell), or else a question. Questions in a row are also asked as one batch. */
typedef struct {
    llk_pair pair;
    int32_t cell;
    bool is_set, linked;
} trial_call;

typedef struct {
    int rows, cols;
    llk_rules rules;
    int32_t *cells; /* as built */
    LIST_OF(trial_call) calls;
    const char *path; /* where the board comes from, or NULL; borrowed */
    size_t line;
} trial;

/* ---- trial.c. The program ends, with status 2, if memory for a trial runs out. ---- */

trial trial_new(int rows, int cols, const int32_t *cells /* NULL: empty */, llk_rules rules);
trial trial_copy(const trial *self);
void trial_free(trial *self);
size_t trial_area(const trial *self);
bool trial_contains(const trial *self, llk_pos at);
int32_t *trial_cell(const trial *self, llk_pos at);
void trial_set(trial *self, llk_pos at, int32_t cell);
void trial_ask(trial *self, llk_pos a, llk_pos b);
/* Takes out the calls from `first` up to `end`. With `apply`, their changes are built in. */
void trial_cut(trial *self, size_t first, size_t end, bool apply);
void trial_answer(trial *self); /* fills in `linked` */

/* A rule setting is one bit of a mask: 2 * limit + ring. The last limit stands for all higher. */
enum { SETTING_LIMITS = 8 };
uint32_t trial_setting(llk_rules rules);

/* ---- trial_make.c. Trials come unanswered. ---- */

/* Cell i holds a tile if bit i is set. Asks every pair of tiles, in both orders. */
trial trial_from_bits(int rows, int cols, uint32_t bits, llk_rules rules);
trial trial_at_random(llk_rules rules, uint64_t seed);
/* The same for a plain function: its rules, a game's kinds, and sides that it can take. */
trial trial_for_function(const function_conventions *takes, uint64_t seed);
/* Puts the board in a corner of a larger one, which is empty or full. 0 is the top left. */
enum { CORNER_BOTTOM = 1, CORNER_RIGHT = 2, CORNERS = 4 };
void trial_enlarge(trial *self, int rows, int cols, unsigned corner, bool empty);
/* Enlarges it for a function of one size, in a corner that `number` picks. False if it does not
   fit, or if that size is too large to spend on a few cells. */
bool trial_fit(trial *self, const function_conventions *takes, uint32_t number);
/* Replaces walls and kinds past 99, since such code often keeps a kind in a char or as an index. */
void trial_use_small_kinds(trial *self);
/* A second board to keep alive beside this one: full, and with the same questions. It is a row and
   a column larger if the core allows that. */
trial trial_second_board(const trial *first, const llk_core *core);

/* On a larger area, a user's board is only sampled, and a plain core may fairly be slow. */
enum { TRIAL_SMALL_AREA = 4096, TRIALS_PER_BOARD = 6 };
/* The board's own pairs, on the board as built and as reached by llk_set. Returns how many. */
size_t trials_from_board(const board_data *board, uint64_t seed, trial *trials);

/* ---- trial_run.c ---- */

typedef enum {
    FAULT_NONE,
    FAULT_MISSED,     /* no for a pair that links */
    FAULT_INVENTED,   /* yes for one that does not */
    FAULT_MISCOUNTED, /* a batch's return value */
    FAULT_REFUSED,    /* a board that the core claims to support */
    FAULT_CRASHED,
    FAULT_HUNG
} fault_type;

/* Whether a second board was alive, and which of the two was built first. */
typedef enum { SECOND_NONE, SECOND_BUILT_LATER, SECOND_BUILT_EARLIER } second_board;

typedef enum { STAGE_BUILD, STAGE_SET, STAGE_SINGLE, STAGE_BATCH, STAGE_FREE } trial_stage;

enum { ANSWER_NONE, ANSWER_NO, ANSWER_YES };

typedef struct {
    llk_options options;
    double seconds;   /* of processor time for one call, after which it has hung */
    uint32_t skipped; /* settings */
    bool loud;        /* let the core, or a sanitizer, write to standard error */
    bool fresh;       /* a function in another process gets a new one, with no past */
    bool never_alone; /* always keep a second board alive */
    double deadline;  /* a reading of clock_seconds at which to stop, or 0 */
    /* These two are for a plain function. */
    bool notes_values; /* the outcome's cause.returned is to be set */
    uint8_t *answers;  /* shared memory for each call of each trial; no answer is then a fault */
} trial_runner;

/* The runner, with a time limit that is enough to recognise a hang which has been seen in full. */
trial_runner trial_brief(trial_runner runner);

typedef struct {
    fault_type fault;
    size_t trial, call; /* where it stopped */
    trial_stage stage;
    second_board second;
    child_ending ending;
    outside_fault cause;
    bool out_of_time;
    uint32_t settings;
    uint64_t boards, answers, updates;
} trial_outcome;

/* Runs the trials that the core supports, up to the first fault. Some it runs again beside a
   second board: the first, a share of the rest, and those from a user's small board. */
trial_outcome trials_run(const trial_runner *runner, const trial *trials, size_t count);

/* ---- trial_shrink.c ---- */

/* Cuts the trial down while it keeps its type of fault, and updates the outcome to match. False,
   with neither changed, if the trial alone does not show the fault again. */
bool trial_shrink(const trial_runner *runner, trial *failing, trial_outcome *outcome);

#endif
