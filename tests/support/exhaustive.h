/* Solvability by trying every order of moves. It shares no code with the solver or with dealing. */
#ifndef LLK_EXHAUSTIVE_H
#define LLK_EXHAUSTIVE_H

#include "llk.h"

enum { EXHAUSTIVE_MAX_CELLS = 48 };

/* Kinds must be below 128. */
bool exhaustive_solvable(const llk_board *board);

/* The moves, made one after another on a copy, must all be legal and leave no tile. */
void assert_moves_clear(const llk_board *board, const llk_pair *moves, size_t count);

/* A board with a tile of kind 1 in every cell. */
llk_board *full_board(int rows, int cols, llk_rules rules);
llk_board *dealt_board(int rows, int cols, llk_rules rules, llk_deal_options options);

#endif
