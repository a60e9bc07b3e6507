/* The rows that are not cores: the floor, and the usual ways to list moves. */
#ifndef LLK_BASELINES_H
#define LLK_BASELINES_H

#include "llk.h"

/* Takes a query as llk_linked does, and does nothing. */
bool floor_linked(llk_board *board, llk_pos a, llk_pos b);

/* A game's own view of its board, as a program with only a link test would keep it. */
typedef struct {
    int rows, cols;
    int32_t *cells;
    llk_pos *tiles;         /* grouped by kind; each group's live tiles come first */
    size_t *starts, *sizes; /* by kind */
    size_t kinds;
    llk_motion *motions; /* room for one shift; made when first needed */
    llk_pos **movers;    /* by motion: its place in `tiles` */
} plain_game;

/* Kinds must be small numbers. */
void plain_game_start(plain_game *game, int rows, int cols, const int32_t *cells);
void plain_game_remove(plain_game *game, llk_pair move);
void plain_game_follow(plain_game *game, const llk_board *board); /* copies its last shift */
void plain_game_free(plain_game *game);

/* Each writes the moves until there are `most`, and returns how many it wrote. */
size_t textbook_moves(const plain_game *game, llk_board *board, llk_pair *moves, size_t most);
size_t each_kind_moves(const plain_game *game, llk_board *board, llk_pair *moves, size_t most);

#endif
