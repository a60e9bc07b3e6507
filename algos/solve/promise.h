/* How promising a position is, for the beam search. A poor score can cost time, but never makes a
 * verdict wrong. */
#ifndef LLK_PROMISE_H
#define LLK_PROMISE_H

#include "batch.h"

#define LLK_PROMISE_DEAD INT32_MIN /* the score of a position that has no move */

/* A tile that is gone, or a pair that is the last of its group. Shares are in 256ths. */
typedef struct {
    int fixed;  /* the part of its weight that the board decides */
    int seen;   /* in how many positions of this layer it holds */
    int recent; /* the share in which it held, over the last layers */
    int blame;  /* that share, added up over the ends of lost tries */
    int weight;
} llk_promise_fact;

typedef struct {
    llk_wide_sums sums;
    const llk_batch *batch;
    int32_t *scores;
    int seen; /* positions of this layer */
    llk_promise_fact gone[LLK_LANES_MOST_TILES], last[LLK_LANES_MOST_PAIRS];
} llk_promise;

/* The promise must start as zero. */
void llk_promise_init(llk_promise *promise, const llk_batch *batch);
/* Takes note of the positions in the batch, which the beam has kept. */
void llk_promise_observe(llk_promise *promise);
/* Ends a layer. What its positions have in common counts against the next, so the beam spreads. */
void llk_promise_end_layer(llk_promise *promise);
/* Ends a lost try. The next ones steer away from where it ended. */
void llk_promise_end_try(llk_promise *promise);
/* Scores the positions in the batch. */
void llk_promise_score(llk_promise *promise, int32_t *scores);

#endif
