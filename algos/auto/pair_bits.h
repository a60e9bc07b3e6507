/* Follows a game from move to move, so that listing its moves needs no query (pair_sets.h).
 *
 * This starts when a board with a `table` makes a move after llk_moves. It takes its pairs from the
 * pair cache, and lasts through moves, shifts and undo. Any other change stops it. Meanwhile the
 * table is not updated until something asks it.
 */
#ifndef LLK_PAIR_BITS_H
#define LLK_PAIR_BITS_H

#include "board.h"
#include "pair_sets.h"

enum { LLK_PAIR_BITS_MOST = 2048 }; /* pairs */

/* The steps that have a copy for each instruction set: see pair_bits_steps.h. */
typedef struct {
    void (*start)(llk_pair_bits *bits);
    bool (*listed)(const llk_pair_bits *bits, llk_pair pair);
    void (*take)(llk_pair_bits *bits, llk_pair pair, llk_pair_state *saved);
    void (*flip)(llk_pair_bits *bits, llk_pos at);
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
    uint32_t obstacles[2][32]; /* by row and by column */
    uint32_t untold[32];       /* by row: the cells that have changed since the table heard */
};

static inline int llk_pair_bits_slot(llk_pos at) { return 32 * at.row + at.col; }

/* Whether a listing gains enough to start the pair bits, or keep them. Where tiles stay in place,
   the pair cache finds a hint in its first few pairs. */
static inline bool llk_pair_bits_pay(const llk_board *board, bool first_only) {
    return !first_only || board->shift != LLK_SHIFT_NONE;
}

/* True if the pair is known to be a move. False says nothing. */
static inline bool llk_pair_bits_listed(const llk_board *board, llk_pair pair) {
    return board->pair_bits_mode == LLK_PAIR_BITS_ON && llk_grid_contains(&board->grid, pair.a) &&
           llk_grid_contains(&board->grid, pair.b) &&
           llk_pos_pack(pair.a) != llk_pos_pack(pair.b) &&
           board->pair_bits->steps.listed(board->pair_bits, pair);
}

/* Drops the cached pairs that have lost a tile. */
void llk_pair_cache_prune(llk_board *board);

/* The next two begin a move and an undo. If they return true, the step is being followed, and its
   cells must change through llk_pair_bits_put. If not, the pair bits are off. Neither can fail. */
bool llk_pair_bits_take(llk_board *board, llk_pair pair);
bool llk_pair_bits_give_back(llk_board *board, const llk_carry *carries, size_t count);

static inline void llk_pair_bits_carry(llk_board *board, const llk_carry *carries, size_t count) {
    board->pair_bits->steps.carry(board->pair_bits, carries, count, false);
}

static inline void llk_pair_bits_put(llk_board *board, llk_pos at, int32_t cell) {
    llk_pair_bits *bits = board->pair_bits;
    int32_t *slot = llk_board_cell(board, at);
    const bool flips = (*slot == LLK_EMPTY) != (cell == LLK_EMPTY);
    *slot = cell;
    bits->untold[at.row] |= 1u << at.col;
    if (flips) bits->steps.flip(bits, at);
}

/* As llk_pair_cache_moves. False if it stopped instead. */
bool llk_pair_bits_moves(llk_board *board, llk_pair *moves, size_t capacity, size_t *count,
                         bool first_only);
/* Brings the table up to date, and turns the pair bits off. */
void llk_pair_bits_stop(llk_board *board);
void llk_pair_bits_free(llk_board *board);

#endif
