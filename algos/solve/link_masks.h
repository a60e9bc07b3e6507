/* The solver's link test: is there a path between these two cells, whatever they hold? It must ask
 * that of tiles that are already gone, and it changes cells about as often as it asks. So a board
 * of game size is just one word of obstacles for each row and column. Others are mirrored in a real
 * board whose tiles are all of one kind. */
#ifndef LLK_LINK_MASKS_H
#define LLK_LINK_MASKS_H

#include "machine.h"
#include "work_board.h"

#define LLK_LINK_MASKS_LINES 64 /* with the frames */

typedef struct {
    const llk_work_board *work;
    llk_board *mirror; /* or NULL, and the rest is in use */
    int max_turns;
    uint64_t rows[LLK_LINK_MASKS_LINES], cols[LLK_LINK_MASKS_LINES];
    uint8_t row_of[LLK_LINK_MASKS_LINES * LLK_LINK_MASKS_LINES],
        col_of[LLK_LINK_MASKS_LINES * LLK_LINK_MASKS_LINES];
} llk_link_masks;

/* Does each line fit a word, and each path the test on words? */
static inline bool llk_link_masks_fit(const llk_grid *grid) {
    return grid->max_turns <= 2 && llk_max(grid->rows, grid->cols) + 4 <= LLK_LINK_MASKS_LINES;
}

/* Starts from the tiles as they stand. False when out of memory; free the masks either way. */
bool llk_link_masks_init(llk_link_masks *masks, const llk_work_board *work);
void llk_link_masks_free(llk_link_masks *masks);
/* Reads the work board again, after changes that the masks were not told of. */
void llk_link_masks_copy(llk_link_masks *masks);

void llk_link_masks_mirror_flip(llk_link_masks *masks, int32_t cell);
bool llk_link_masks_mirror_linked(llk_link_masks *masks, int32_t a, int32_t b);

/* A tile has left this cell, or come to it. */
LLK_INLINE void llk_link_masks_flip(llk_link_masks *masks, int32_t cell) {
    if (masks->mirror) {
        llk_link_masks_mirror_flip(masks, cell);
        return;
    }
    int row = masks->row_of[cell], col = masks->col_of[cell];
    masks->rows[row] ^= llk_bit(col);
    masks->cols[col] ^= llk_bit(row);
}

/* The place itself, and the free run on each side of it. The frames end every run. */
LLK_INLINE uint64_t llk_link_masks_span(uint64_t line, int place) {
    uint64_t above = line & llk_bits_above(place), below = line & llk_bits_below(place);
    return (above & (0 - above)) - ((uint64_t)2 << llk_highest_bit(below));
}

/* What a cell sees in straight lines. It holds until the next flip. */
typedef struct {
    int32_t cell;
    int row, col;
    uint64_t cols, rows;
} llk_link_masks_view;

LLK_INLINE llk_link_masks_view llk_link_masks_look(const llk_link_masks *masks, int32_t cell) {
    llk_link_masks_view view = {cell, 0, 0, 0, 0};
    if (masks->mirror) return view;
    view.row = masks->row_of[cell];
    view.col = masks->col_of[cell];
    view.cols = llk_link_masks_span(masks->rows[view.row], view.col);
    view.rows = llk_link_masks_span(masks->cols[view.col], view.row);
    return view;
}

/* Is one of the places clear in every line between these two? */
LLK_INLINE bool llk_link_masks_crosses(const uint64_t *lines, int line_a, int line_b,
                                       uint64_t places) {
    int last = llk_max(line_a, line_b);
    for (int line = llk_min(line_a, line_b) + 1; places && line < last; line++)
        places &= ~lines[line];
    return places != 0;
}

/* With fewer than two turns, a path must cross at the place of one cell, or of both. */
LLK_INLINE uint64_t llk_link_masks_places(int max_turns, int a, int b) {
    return max_turns == 1 || a == b ? llk_bit(a) | llk_bit(b) : 0;
}

/* The view must be from a cell that holds a tile. */
LLK_INLINE bool llk_link_masks_linked(llk_link_masks *masks, const llk_link_masks_view *a,
                                      int32_t cell) {
    if (masks->mirror) return llk_link_masks_mirror_linked(masks, a->cell, cell);
    llk_link_masks_view b = llk_link_masks_look(masks, cell);
    uint64_t cols = a->cols & b.cols, rows = a->rows & b.rows;
    if (!(rows | cols)) return false;
    if (LLK_UNLIKELY(masks->max_turns < 2)) {
        cols &= llk_link_masks_places(masks->max_turns, a->col, b.col);
        rows &= llk_link_masks_places(masks->max_turns, a->row, b.row);
    }
    return llk_link_masks_crosses(masks->rows, a->row, b.row, cols) ||
           llk_link_masks_crosses(masks->cols, a->col, b.col, rows);
}

#endif
