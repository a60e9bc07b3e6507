/* The link test for every pair of a board that does not shift, at once: a wide word has a bit for
 * each pair. A tile need not be on the board to be asked about. */
#ifndef LLK_ALL_PAIRS_H
#define LLK_ALL_PAIRS_H

#include "link_masks.h"
#include "solve.h"
#include "wide.h"

enum { LLK_ALL_PAIRS_MOST = 2048, LLK_ALL_PAIRS_WORDS = LLK_ALL_PAIRS_MOST / 64 };

typedef struct {
    uint16_t ends[2]; /* places among the solver's members */
} llk_all_pairs_pair;

/* For one row or column, the pairs that have each end on an earlier line, and on a later one. */
typedef struct {
    llk_wide earlier[2], later[2];
} llk_all_pairs_line;

/* For some obstacles on a line, the pairs that have one level with each end, and between them. */
typedef struct {
    llk_wide level[2], between;
} llk_all_pairs_blocked;

typedef struct {
    /* Sets of pairs, as llk_all_pairs_test leaves them. */
    llk_wide linked[LLK_ALL_PAIRS_MOST / LLK_WIDE_BITS];
    llk_wide open[LLK_ALL_PAIRS_MOST / LLK_WIDE_BITS]; /* one tile or both are on the board */

    int count, blocks; /* of pairs; of wide words in a set */
    bool ring;
    int sides[2];                                 /* rows, columns */
    int parts[2], part_bits[2];                   /* a line is looked up in parts */
    uint64_t obstacles[2][LLK_LINK_MASKS_LINES];  /* by row and by column */
    llk_all_pairs_line *lines[2];                 /* block by block */
    llk_all_pairs_blocked *blocked[2];            /* by block, part and obstacles */
    llk_all_pairs_pair pairs[LLK_ALL_PAIRS_MOST]; /* group by group: 0-1, 0-2, 1-2, 0-3, ... */
    uint8_t at[LLK_ALL_PAIRS_MOST * 2][2];        /* each member's row and column */
} llk_all_pairs;

/* False for a board that is too large, has too many pairs, or does not allow exactly two turns. */
bool llk_all_pairs_fit(const llk_solver *solver);
/* NULL when out of memory. One llk_grid_release frees it. */
llk_all_pairs *llk_all_pairs_new(const llk_solver *solver);
void llk_all_pairs_test(const llk_grid *grid, llk_all_pairs *all);

/* A tile has left the board, or come back. */
LLK_INLINE void llk_all_pairs_flip(llk_all_pairs *all, int member) {
    const int row = all->at[member][0], col = all->at[member][1];
    all->obstacles[0][row] ^= llk_bit(col);
    all->obstacles[1][col] ^= llk_bit(row);
}

#endif
