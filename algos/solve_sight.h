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
LLK_INLINE void llk_sight_flip(llk_sight *sight, int32_t cell) {
    if (sight->mirror) {
        llk_sight_mirror_flip(sight, cell);
        return;
    }
    int row = sight->row_of[cell], col = sight->col_of[cell];
    sight->rows[row] ^= llk_bit(col);
    sight->cols[col] ^= llk_bit(row);
}

/* The place itself, and the free run on each side of it. The frames end every run. */
LLK_INLINE uint64_t llk_sight_span(uint64_t line, int place) {
    uint64_t above = line & llk_bits_above(place), below = line & llk_bits_below(place);
    return (above & (0 - above)) - ((uint64_t)2 << llk_highest_bit(below));
}

/* What a cell sees in straight lines. It holds until the next flip. */
typedef struct {
    int32_t cell;
    int row, col;
    uint64_t cols, rows;
} llk_sight_view;

LLK_INLINE llk_sight_view llk_sight_look(const llk_sight *sight, int32_t cell) {
    llk_sight_view view = {cell, 0, 0, 0, 0};
    if (sight->mirror) return view;
    view.row = sight->row_of[cell];
    view.col = sight->col_of[cell];
    view.cols = llk_sight_span(sight->rows[view.row], view.col);
    view.rows = llk_sight_span(sight->cols[view.col], view.row);
    return view;
}

/* Is one of the places clear in every line between these two? */
LLK_INLINE bool llk_sight_crosses(const uint64_t *lines, int line_a, int line_b, uint64_t places) {
    int last = llk_max(line_a, line_b);
    for (int line = llk_min(line_a, line_b) + 1; places && line < last; line++)
        places &= ~lines[line];
    return places != 0;
}

/* With fewer than two turns, a path must cross at the place of one cell, or of both. */
LLK_INLINE uint64_t llk_sight_places(int max_turns, int a, int b) {
    return max_turns == 1 || a == b ? llk_bit(a) | llk_bit(b) : 0;
}

/* The view must be from a cell that holds a tile. */
LLK_INLINE bool llk_sight_linked(llk_sight *sight, const llk_sight_view *a, int32_t cell) {
    if (sight->mirror) return llk_sight_mirror_linked(sight, a->cell, cell);
    llk_sight_view b = llk_sight_look(sight, cell);
    uint64_t cols = a->cols & b.cols, rows = a->rows & b.rows;
    if (!(rows | cols)) return false;
    if (LLK_UNLIKELY(sight->max_turns < 2)) {
        cols &= llk_sight_places(sight->max_turns, a->col, b.col);
        rows &= llk_sight_places(sight->max_turns, a->row, b.row);
    }
    return llk_sight_crosses(sight->rows, a->row, b.row, cols) ||
           llk_sight_crosses(sight->cols, a->col, b.col, rows);
}

#endif
