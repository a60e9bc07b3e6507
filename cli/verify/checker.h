/* Holds cores to the oracle on a stream of trials, and keeps a record of each core. */
#ifndef LLK_CHECKER_H
#define LLK_CHECKER_H

#include "trial.h"

enum { CHECKER_ISAS = LLK_ISA_AVX512 + 1 };

typedef struct {
    const llk_core *core; /* NULL for auto */
    uint64_t boards, answers, updates;
    uint64_t too_slow; /* trials on users' large boards in which it ran out of time */
    double seconds_spent;
    bool out_of_time;                                   /* a function was not asked everything */
    uint32_t tried[CHECKER_ISAS], failed[CHECKER_ISAS]; /* rule settings */
    /* The first fault, if outcome.fault is one. */
    trial failing;
    trial_outcome outcome;
    llk_isa isa;
    bool repeats;      /* in a fresh process, and so it has been shrunk */
    bool never_alone;  /* it repeats only if the second board comes first */
    char *explanation; /* comment lines from explain.h, or NULL */
} checker_record;

/* Set the first five members, and leave the rest zero. */
typedef struct {
    llk_isa last_isa; /* each one from the portable up to this is checked */
    double seconds;
    uint64_t seed;
    double function_seconds; /* for a plain function on generated boards; 0 for no limit */
    const char *step;        /* what the progress line calls this check */

    LIST_OF(checker_record) records;
    uint64_t boards;
    LIST_OF(trial) waiting;
    size_t waiting_size;
    /* Whom the waiting trials are for: one function, or else all cores, or all cores and functions.
     */
    const checker_record *only;
    bool skips_functions;
    double seconds_allowed; /* the share of function_seconds that may be spent by now */
} checker;

/* Which boards to generate. */
typedef struct {
    int64_t exhaustive;   /* every occupancy of up to this many cells, and 5 a side */
    int64_t rounds;       /* random boards for each rule setting */
    board_overrides only; /* its turns and ring narrow the rule settings */
} checker_plan;

void checker_enrol(checker *self, const llk_core *core);
void checker_generate(checker *self, const checker_plan *plan);
void checker_add_board(checker *self, const board_data *board, const char *path);
/* Runs what is still waiting, and shrinks each core's first fault. */
void checker_finish(checker *self);
void checker_free(checker *self);

size_t checker_function_count(const checker *self);
const char *checker_name(const checker_record *record);
trial_runner checker_runner(const checker *self, const checker_record *record, llk_isa isa);

/* ---- checker_report.c ---- */

/* A board file: what went wrong in comments, then the case. */
void checker_write_fault(FILE *stream, const checker *self, const checker_record *record);
/* The rule settings to which the faults are confined, such as "ring=yes"; or "". */
enum { CONFINEMENT_SIZE = 100 };
const char *checker_confinement(const checker_record *record, char text[CONFINEMENT_SIZE]);

#endif
