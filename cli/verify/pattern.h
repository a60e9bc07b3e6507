/* Goes on asking a wrong function for a few seconds, and finds what all its wrong answers share. */
#ifndef LLK_PATTERN_H
#define LLK_PATTERN_H

#include "trial.h"

enum { BORDER_SETS = 16 }; /* a set has a bit each for top, bottom, left and right */

/* The wrong answers of one kind. */
typedef struct {
    uint64_t asked, wrong;
    int least_turns, most_turns; /* that their best paths take; LLK_ANY_TURNS if there is none */
} pattern_side;

typedef struct {
    pattern_side missed, invented;
    uint32_t needed_borders;          /* bit S: closing the set S cuts every missed link */
    uint64_t ring_links, ring_missed; /* links that need the ring */
    uint64_t by_ring;                 /* false links that the ring would make true */
    uint64_t by_jump;                 /* those that a middle leg through tiles would */
    uint64_t right_reversed;          /* wrong answers that were right in the other order */
    uint64_t unsteady;                /* questions that got two different answers */
} fault_pattern;

fault_pattern pattern_survey(trial_runner runner, uint64_t seed);
/* Comment lines. It states only what held for every wrong answer, and none if there was none. */
void pattern_write(FILE *stream, const fault_pattern *self);

#endif
