/* Follows a game from move to move, so that listing its moves needs no query (pair_sets.h).
 *
 * This starts when a board of game size makes a move after a listing. It takes its pairs from the
 * pair cache, and lasts through moves, shifts and undo. Any other change stops it. Meanwhile the
 * core hears of changes only when something asks it.
 */
#ifndef LLK_PAIR_BITS_H
#define LLK_PAIR_BITS_H

#include "engine.h"
#include "pair_sets.h"

enum { LLK_PAIR_BITS_MOST = 2048 }; /* pairs */

/* The steps that have a copy for each instruction set: see pair_bits_steps.h. */
typedef struct {
    void (*start)(llk_pair_bits *bits);
    llk_query query; /* while the core is behind; its state is the board */
    void (*take)(llk_pair_bits *bits, llk_pair pair, llk_pair_state *saved);
    llk_update update;
    void (*carry)(llk_pair_bits *bits, const llk_carry *carries, size_t count, bool back);
    size_t (*list)(llk_pair_bits *bits, llk_pair *moves, size_t capacity, bool first_only);
} llk_pair_bits_steps;

/* A slot is a cell as one number, 32 * row + col. A tile's name is the slot where it started. */
struct llk_pair_bits {
    llk_pair_bits_steps steps;
    const llk_pair *pairs;  /* the pair cache, as it was at the start */
    int pair_count, blocks; /* a block is one set's worth of pairs */
    int sides[2];           /* rows, columns */
    bool ring, shifts;
    int sliding;  /* the coordinate that a shift changes */
    int stale;    /* a bit for each axis whose lines must be filled again before a listing */
    int listings; /* since the start */
    int idle;     /* moves in a row that gained nothing from this */
    llk_pair_state *states;  /* by block */
    llk_pair_line *lines[2]; /* the rows and the columns of the first block */
    ptrdiff_t stride;        /* from block to block */
    llk_list saved;          /* the states before each move */
    uint16_t *tile_in, *slot_of;
    uint32_t obstacles[2][32];        /* by row and by column */
    uint32_t told[32];                /* by row: the obstacles as the core knows them */
    uint32_t untold[32], untold_rows; /* the cells that have changed since the core heard */
};

/* Brings the core up to date, and asks it. */
bool llk_pair_bits_ask_core(llk_board *board, llk_pos a, llk_pos b);

static inline int llk_pair_bits_slot(llk_pos at) { return 32 * at.row + at.col; }

#endif
