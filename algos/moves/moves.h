/* The ways to find moves, shared by this folder and the shuffle. moves.c chooses among them. */
#ifndef LLK_MOVES_H
#define LLK_MOVES_H

#include "board.h"

/* A cell as one number, and a move as two side by side. Both sort in row-major order. */
static inline uint32_t llk_moves_id(int row, int col) {
    return (uint32_t)row << 16 | (uint32_t)col;
}

static inline llk_pos llk_moves_position(uint32_t id) {
    return llk_pos_at((int)(id >> 16), (int)(id & 0xffff));
}

/* Where a kind starts its search in a hash table of 2^bits slots. */
static inline uint32_t llk_moves_hash(int32_t kind, int bits) {
    return ((uint32_t)kind * 0x9e3779b1u) >> (32 - bits);
}

/* The size of a hash table that `items` leave at least half empty. */
static inline int llk_moves_hash_bits(size_t items) {
    int bits = 3;
    while (((size_t)1 << bits) < 2 * items) bits++;
    return bits;
}

/* The moves found so far, in any order and with repeats. */
typedef struct {
    const llk_grid *grid;
    llk_list keys;   /* of uint64_t */
    bool first_only; /* keep the first move in row-major order, and no other */
    bool failed;     /* memory ran out */
} llk_moves_set;

void llk_moves_add(llk_moves_set *set, uint32_t a, uint32_t b);
/* Sorts a list of uint64_t and drops its repeats. False when out of memory. */
bool llk_moves_sort(const llk_grid *grid, llk_list *keys);

/* Writes the set's moves in order, as llk_moves does, and frees the set. */
llk_status llk_moves_hand_over(llk_moves_set *set, llk_pair *moves, size_t capacity, size_t *count);

/* Adds the moves of at most `turns` turns, which is 0, 1 or 2. */
void llk_moves_sweep(llk_moves_set *set, int turns);
/* Adds the moves of tile after tile. False if it gave up, having walked `budget` cells. */
bool llk_moves_search(llk_moves_set *set, uint64_t budget);
/* Adds every move, by one fill of each region of empty cells. False if it gave up, on finding a
   region so deep that the turn limit may matter. Below LLK_MOVES_REGION_TURNS, most are. */
bool llk_moves_regions(llk_moves_set *set);
enum { LLK_MOVES_REGION_TURNS = 8 };

/* A best path never visits a cell twice, so it cannot turn more often than there are cells. */
static inline bool llk_moves_unlimited(const llk_grid *grid) {
    return grid->max_turns >= (grid->rows + 2) * (grid->cols + 2);
}

/* What steps cost, roughly, in nanoseconds. They choose between methods, and change no result. */
enum {
    LLK_MOVES_COST_QUERY = 40, /* to `flood` */
    LLK_MOVES_COST_BLOCK = 10, /* that such a query touches */
    LLK_MOVES_COST_START = 6,  /* of the graph of runs, for each cell of the board */
    LLK_MOVES_COST_FILL = 40,  /* of the regions, likewise */
    LLK_MOVES_COST_RUN = 15,
    LLK_MOVES_COST_CELL = 4 /* of a run that is walked */
};

/* The most that one turn costs a group of 64 tiles, on a board with this many runs. */
static inline uint64_t llk_moves_round_cost(const llk_grid *grid, size_t runs) {
    return (uint64_t)grid->rows * (uint64_t)grid->cols + (uint64_t)runs * LLK_MOVES_COST_RUN;
}

/* Adds every move of the board's `tiles` tiles, at least one. False if it gave up, on finding that
   the rest would cost more than `budget`. */
bool llk_moves_by_runs(llk_moves_set *set, size_t tiles, double budget);
/* llk_moves, by runs or by pairs, whichever is quicker. `*count` must be 0. */
llk_status llk_moves_many_turns(llk_board *board, llk_pair *moves, size_t capacity, size_t *count);

/* llk_moves, or llk_hint if `first_only`, with no hook. */
llk_status llk_moves_list(llk_board *board, llk_pair *moves, size_t capacity, size_t *count,
                          bool first_only);
/* llk_hint from the cells alone, with no core. */
llk_status llk_moves_first(const llk_grid *grid, llk_pair *move);

/* Brings board->pair_cache up to date. LLK_UNSUPPORTED if there would be too many. */
llk_status llk_pair_cache_refresh(llk_board *board);
/* Drops the cached pairs that have lost a tile. */
void llk_pair_cache_prune(llk_board *board);
/* Asks the core about each candidate, and returns how many link. With `first_only` it stops soon
   after the first. */
size_t llk_pair_cache_moves(llk_board *board, llk_pair *moves, size_t capacity, bool first_only);

#endif
