/* Where things go in the window, and which cell a click falls on. Cells share their borders:
 *
 *     +----+----+      [A ]B      Large cells, and the small ones of a tight window.
 *     | A  | B  |                 If even those do not fit, the view follows the cursor.
 *     +----+----+
 */
#ifndef LLK_LAYOUT_H
#define LLK_LAYOUT_H

#include "llk.h"

enum { PANEL_WIDTH = 21, PANEL_HEIGHT = 21, LEAST_WIDTH = 30, LEAST_HEIGHT = 9 };

typedef struct {
    int y, x, height, width;
} rectangle;

typedef struct {
    int height, width; /* of the window */
    bool fits, large, has_panel;
    int step_y, step_x;
    rectangle view;         /* the board and its ring, or as much of them as fits */
    rectangle panel;        /* beside the view; without it, a status line stands above */
    int origin_y, origin_x; /* the top left border of cell 0,0 */
    int scroll_y, scroll_x;
    bool more_above, more_below, more_left, more_right;
} layout;

/* Start with all zero; the scroll position is kept from call to call. */
void layout_update(layout *self, int height, int width, int rows, int cols, llk_pos cursor);
/* The place on the screen where lines through a cell cross. The ring is drawn close in. */
llk_pos layout_centre(const layout *self, llk_pos cell);
/* False between cells and outside the view. The cell may lie off the board. */
bool layout_cell_at(const layout *self, int y, int x, llk_pos *cell);
bool rectangle_contains(rectangle area, int y, int x);

#endif
