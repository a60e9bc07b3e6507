/* A game kept the naive way, for the library's moves, shifts and undo to be held against. */
#ifndef LLK_GAME_MODEL_H
#define LLK_GAME_MODEL_H

#include "llk.h"

enum { MODEL_MAX_CELLS = 1600, MODEL_SHIFTS = 9 };

typedef struct {
    int rows, cols;
    llk_rules rules;
    int32_t cells[MODEL_MAX_CELLS];
} game_model;

/* Sides up to `side`, any fill, sometimes walls, from one kind to all different, any rules. */
void model_randomize(game_model *model, llk_random *random, int side);
/* Rows split by '/'; '.' is empty, '#' a wall, a digit a kind. Classic rules. */
void model_parse(game_model *model, const char *text);
llk_board *model_board(const game_model *model);
int32_t *model_cell(game_model *model, llk_pos at);

/* Asks the oracle about every pair of cells. `moves` may be NULL. */
size_t model_moves(const game_model *model, llk_pair *moves);
/* Slides tiles one step at a time until none can. `labels` travel with them. */
void model_settle(game_model *model, int *labels);

void assert_board_is(const llk_board *board, const game_model *model);
/* Checks llk_moves and llk_hint. If there is a move, returns true and a random one. */
bool assert_moves_agree(llk_board *board, const game_model *model, llk_random *random,
                        llk_pair *chosen);

#endif
