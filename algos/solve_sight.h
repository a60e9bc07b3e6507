/* The solver's link test: is there a path between these two cells, whatever they hold? It must ask
 * that of tiles that are already gone, and it changes cells about as often as it asks. So a board
 * of game size is just one word of obstacles for each row and column. Others are mirrored in a real
 * board whose tiles are all of one kind. */
#ifndef LLK_SOLVE_SIGHT_H
#define LLK_SOLVE_SIGHT_H

#include "field.h"
#include "machine.h"

#define LLK_SIGHT_LINES 64 /* with the frames */

typedef struct {
    const llk_field *field;
    llk_board *mirror; /* or NULL, and the rest is in use */
    int max_turns;
    uint64_t rows[LLK_SIGHT_LINES], cols[LLK_SIGHT_LINES];
    uint8_t row_of[LLK_SIGHT_LINES * LLK_SIGHT_LINES], col_of[LLK_SIGHT_LINES * LLK_SIGHT_LINES];
} llk_sight;

/* Starts from the field as it stands. False when out of memory. Free the sight either way. */
bool llk_sight_init(llk_sight *sight, const llk_field *field);
void llk_sight_free(llk_sight *sight);
/* Catches up with the field after any changes. */
void llk_sight_copy(llk_sight *sight);

void llk_sight_mirror_flip(llk_sight *sight, int32_t cell);
bool llk_sight_mirror_linked(llk_sight *sight, int32_t a, int32_t b);

/* A tile has left this cell, or come to it. */
static inline void llk_sight_flip(llk_sight *sight, int32_t cell) {
    if (sight->mirror) {
        llk_sight_mirror_flip(sight, cell);
        return;
    }
    sight->rows[sight->row_of[cell]] ^= (uint64_t)1 << sight->col_of[cell];
    sight->cols[sight->col_of[cell]] ^= (uint64_t)1 << sight->row_of[cell];
}

/* The place itself, and the free run on each side of it. The frames end every run. */
static inline uint64_t llk_sight_span(uint64_t line, int place) {
    uint64_t self = (uint64_t)1 << place;
    uint64_t above = line & (0 - 2 * self), below = line & (self - 1);
    return (above & (0 - above)) - ((uint64_t)2 << llk_highest_bit(below));
}

/* Is there a path that leaves each cell along its own line and crosses the lines between? */
static inline bool llk_sight_crosses(const uint64_t *lines, int line_a, int line_b,
                                     uint64_t places) {
    int last = llk_max(line_a, line_b);
    for (int line = llk_min(line_a, line_b) + 1; places && line < last; line++)
        places &= ~lines[line];
    return places != 0;
}

/* Where a path may cross, given that it turns wherever it crosses away from a cell's own place. */
static inline uint64_t llk_sight_places(const llk_sight *sight, int a, int b) {
    if (sight->max_turns == 2) return UINT64_MAX;
    return sight->max_turns == 1 || a == b ? (uint64_t)1 << a | (uint64_t)1 << b : 0;
}

static inline bool llk_sight_linked(llk_sight *sight, int32_t a, int32_t b) {
    if (sight->mirror) return llk_sight_mirror_linked(sight, a, b);
    int row_a = sight->row_of[a], col_a = sight->col_of[a];
    int row_b = sight->row_of[b], col_b = sight->col_of[b];
    uint64_t cols = llk_sight_span(sight->rows[row_a], col_a) &
                    llk_sight_span(sight->rows[row_b], col_b) &
                    llk_sight_places(sight, col_a, col_b);
    uint64_t rows = llk_sight_span(sight->cols[col_a], row_a) &
                    llk_sight_span(sight->cols[col_b], row_b) &
                    llk_sight_places(sight, row_a, row_b);
    if (!(rows | cols)) return false;
    return llk_sight_crosses(sight->rows, row_a, row_b, cols) ||
           llk_sight_crosses(sight->cols, col_a, col_b, rows);
}

#endif
