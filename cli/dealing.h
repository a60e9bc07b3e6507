/* What `llk deal` and `llk study` share: they deal the same boards from the same options. */
#ifndef LLK_DEALING_H
#define LLK_DEALING_H

#include "cli.h"

#define DEALING_COPIES_HELP "tiles of each kind: an even number (default 4), or random"
#define DEALING_KINDS_HELP "how many kinds; alone, it shares the tiles out evenly"
#define DEALING_SEED_HELP "the same seed always deals the same boards (default 1)"

/* Reads --copies, --kinds and --seed. Never leaves `copies` at 0. */
bool dealing_read_options(const cli_call *call, llk_deal_options *options);
/* The seed that deals board `index` of a series, counted from 0. */
uint64_t dealing_seed(uint64_t seed, uint64_t index);
/* How many kinds these options put on, or draw from for, so many tiles. */
int64_t dealing_kinds(const llk_deal_options *options, int64_t tiles);
/* Refuses an odd number of tiles, and warns if they are too few for the kinds. */
bool dealing_check_tiles(const llk_deal_options *options, int rows, int cols, int64_t tiles);
/* A board with a tile in every cell, to deal onto. */
llk_board *dealing_full_board(const cli_call *call, int rows, int cols);

#endif
