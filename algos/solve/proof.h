/* The proof that a game-size board under a shift is lost. It can pause, and go on later. */
#ifndef LLK_PROOF_H
#define LLK_PROOF_H

#include "batch.h"
#include "seen.h"

/* Positions after the same number of moves, which wait for their turn. Each is followed by the set
   of its sleeping pairs. */
typedef struct {
    llk_list records;
    size_t done;
} llk_proof_level;

typedef struct {
    llk_solver *solver;
    llk_batch *batch;
    size_t set_words; /* of a set of pairs */
    uint64_t *under;  /* for each tile, the pairs that hold it or a tile under it */
    uint64_t *linked; /* for each position of a chunk, its moves */
    llk_list moves;   /* of llk_seen_move */
    llk_seen seen;
    uint64_t found, steps; /* positions and work, so far */
    bool is_won;           /* it met a win, so it has ended. It keeps no record of the moves */
    uint16_t busy[LLK_BATCH_CHUNK * LLK_LANES_MOST_PAIRS / 64]; /* words of `linked` */
    llk_proof_level levels[LLK_LANES_MOST_TILES / 2];
} llk_proof;

/* The proof must start as zero. Free it even if this halts the solver. */
void llk_proof_init(llk_proof *proof, llk_solver *solver, llk_batch *batch);
void llk_proof_free(llk_proof *proof, const llk_grid *grid);
/* Goes on until it has had so many steps in all. True if the board is lost. */
bool llk_proof_run(llk_proof *proof, uint64_t most_steps);

#endif
