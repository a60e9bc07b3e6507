/* Seeded workloads with their answers. The same recipe gives the same workload everywhere.
 *
 * A workload is a cycle of scenes on one live board: ask a scene's pairs, make its edits, and go
 * on to the next. The last scene's edits restore the first board.
 *
 * These functions serve programs that can do nothing without them: out of memory, they exit.
 */
#ifndef LLK_WORKLOAD_H
#define LLK_WORKLOAD_H

#include "list.h"
#include "llk.h"

/* Enough that no branch predictor learns them. */
#define WORKLOAD_QUERIES ((size_t)1 << 17)

/* Whole programs. Those before USE_WANDER play games, and the others ask about a large board. */
typedef enum {
    USE_REFEREE,
    USE_CLICK,
    USE_SCREEN,
    USE_BOT,
    USE_SEARCH,
    USE_WANDER,
    USE_SURVEY,
    USE_COUNT
} workload_use;

#define USE_BIT(use) (1U << (use))

enum { WORKLOAD_TRIED_MOVES = 4 }; /* by `search`, at each position */

typedef struct {
    size_t first, count;
} workload_range;

typedef struct {
    llk_pos at;
    int32_t cell;
} workload_edit;

typedef struct {
    int turns, steps;
} workload_path;

typedef struct {
    workload_range pairs, edits, moves;
    llk_pair played;                        /* in a game, unless this is its last scene */
    uint32_t replies[WORKLOAD_TRIED_MOVES]; /* how many moves follow each that `search` tries */
} workload_scene;

typedef struct {
    int rows, cols;
    llk_rules rules;      /* only games and replays heed the shift */
    const int32_t *cells; /* the first board; borrowed for as long as the workload lives */
    uint64_t seed;
    size_t queries; /* how many to aim at; fewer where the oracle would take long */
    bool roaming;   /* later boards may have their tiles in other cells */
    size_t games;   /* or, unless it is 0, how many games */
    unsigned uses;  /* the set of whole uses that need answers */
} workload_recipe;

typedef struct {
    workload_recipe recipe;
    LIST_OF(workload_scene) scenes;
    LIST_OF(llk_pair) pairs;
    LIST_OF(bool) answers; /* by pair */
    LIST_OF(workload_edit) edits;
    LIST_OF(llk_pair) moves;       /* each scene's, as llk_moves lists them */
    LIST_OF(workload_path) paths;  /* by move */
    LIST_OF(workload_range) games; /* of scenes */
    LIST_OF(int32_t *) boards;     /* where each game starts, boards to build, or a replay's end */

    /* For the whole uses. */
    workload_use use;
    size_t kinds, copies;             /* the largest kind, and the most tiles of one kind */
    int most_turns;                   /* of any move */
    size_t tries;                     /* how many of the pairs `wander` tries to remove */
    LIST_OF(llk_pair) taken;          /* what `wander` or `bot` removes */
    LIST_OF(workload_range) taken_in; /* by game */
} workload;

/* ---- First boards. Each fills in `cells`, which starts empty or with walls. ---- */

/* Tiles of one kind, on exactly `tiles` of the empty cells. */
void workload_scatter(int32_t *cells, size_t count, size_t tiles, uint64_t seed);
/* Kinds 1 to `kinds` in turn, in sets of `copies`, on cells chosen at random. */
void workload_deal(int32_t *cells, size_t count, size_t tiles, int copies, int kinds,
                   uint64_t seed);
/* Two tiles of each kind, in an order that the classic rules can solve. With an odd number of
   cells, the last stays empty. */
void workload_solvable(int32_t *cells, int rows, int cols, uint64_t seed);
/* The board for workload_blocked. Sides must be 4 or more. Returns the number of tiles. */
size_t workload_barrier(int32_t *cells, int rows, int cols);

/* ---- Workloads ---- */

/* Whole games by random moves: every same-kind pair at every position, in a fresh order. */
void workload_play(workload *out, workload_recipe recipe);
/* Drops the pairs that have the other answer. */
void workload_keep(workload *self, bool answer);
/* One position and its moves, with no pairs. */
void workload_listing(workload *out, workload_recipe recipe);
/* Moves that take tiles from the bottom row until one row is left, so that whole columns fall.
   The board must be full of one kind, and its shift must be down. */
void workload_replay(workload *out, workload_recipe recipe);
/* The first board alone, to be solved. */
void workload_puzzle(workload *out, workload_recipe recipe);
/* Distinct pairs of tiles, drawn evenly. All the tiles must be of one kind. */
void workload_uniform(workload *out, workload_recipe recipe);
/* The same, but near pairs, of which half link where the board allows. The limit must be 2. */
void workload_balanced(workload *out, workload_recipe recipe);
/* Pairs across the barrier, which never link. There must be no ring. */
void workload_blocked(workload *out, workload_recipe recipe);
/* Boards to build, and scenes of edits alone, each of which undoes itself. Every edit empties or
   fills a cell: roaming tiles move to empty cells, and others leave the board. */
void workload_changes(workload *out, workload_recipe recipe);
/* Sixty games, for the uses that play them. Kinds must be small numbers. */
void workload_game_uses(workload *out, workload_recipe recipe);
/* Near pairs, two for each cell, on a half-full board of one kind with sides of 16 or more.
   The limit must be 2. */
void workload_board_uses(workload *out, workload_recipe recipe);
void workload_free(workload *self);

int32_t *workload_cells_at(const workload *self, size_t scene); /* free them */
double workload_hit_rate(const workload *self);                 /* NAN if there are no pairs */
double workload_distance(const workload *self);                 /* likewise */

#endif
