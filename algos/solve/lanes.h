/* What never changes on a game-size board under a shift. A line is a row if tiles fall sideways,
 * and else a column; a place is a cell of a line. Both count the frames. A lane is a run of places
 * whose tiles fall together, from its ceiling toward its floor.
 *
 *     floor > A B C . . . < ceiling
 *
 * Tiles keep their order in a lane, so the set of tiles that are gone is the position. Here tiles
 * count from 0, lane by lane, from the floor up. */
#ifndef LLK_LANES_H
#define LLK_LANES_H

#include "link_masks.h"
#include "solve.h"

enum {
    LLK_LANES_MOST_TILES = 512,
    LLK_LANES_MOST_LANES = 256,
    LLK_LANES_MOST_PAIRS = 4096,
    LLK_LANES_WORDS = LLK_LANES_MOST_TILES / 64
};

typedef struct {
    int first, count;        /* of the tiles that it starts with */
    int line, floor, length; /* a line of the ring is a lane with no tiles */
    int step;                /* from the floor up: 1 or -1 */
    int gap;    /* its empty part: its own number, or that of the lane whose ceiling it shares */
    int behind; /* the lane whose floor touches its own, or -1 */
    uint64_t places;
} llk_lane;

typedef struct {
    int32_t work_tile; /* its number on the work board */
    int lane, line;
    int bit; /* in a position; -1 for the last of a group, which follows from the others */
} llk_lanes_tile;

typedef struct {
    uint16_t a, b; /* a < b */
    uint16_t group;
    uint16_t above; /* the tiles that start above a, and those above b */
} llk_lanes_pair;

typedef struct {
    const llk_solver *solver;
    int lines, places;
    uint64_t ceilings; /* the places of the ring, and of ceilings that do not touch it */
    int words;         /* of a position */
    int tile_count, lane_count, pair_count, opening_count;
    int first_lane[LLK_LINK_MASKS_LINES + 1]; /* of each line */
    llk_lane lanes[LLK_LANES_MOST_LANES];
    llk_lanes_tile tiles[LLK_LANES_MOST_TILES];
    uint16_t members[LLK_LANES_MOST_TILES];     /* as the solver's, in the numbers used here */
    llk_lanes_pair pairs[LLK_LANES_MOST_PAIRS]; /* those with the fewest above come first */
    uint16_t openings[LLK_LANES_MOST_PAIRS];    /* the pairs that link on the board as given */
    uint64_t *moves;                            /* for each pair, the bits of its tiles */
} llk_lanes;

/* False for a board that is too large, has too many pairs, or allows more than two turns. */
bool llk_lanes_fit(const llk_solver *solver);
/* The lanes must start as zero. False if walls make too many of them, or if the solver halts.
   Release `moves` either way. */
bool llk_lanes_init(llk_lanes *lanes, llk_solver *solver);

#endif
