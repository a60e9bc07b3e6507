#include "layout.h"

#include "position.h"

enum { RING_Y = 1, RING_X = 3 }; /* the room for a line around the board */
enum { MESSAGE_WIDTH = 68 };     /* in a narrower window a message may take two lines */

bool rectangle_contains(rectangle area, int y, int x) {
    return y >= area.y && x >= area.x && y < area.y + area.height && x < area.x + area.width;
}

/* The least change that shows `at` and `margin` either side of it, within the content. */
static int scroll_to(int scroll, int at, int margin, int visible, int content) {
    margin = llk_min(margin, (visible - 1) / 2);
    scroll = llk_min(llk_max(scroll, at + margin + 1 - visible), at - margin);
    return llk_max(0, llk_min(scroll, content - visible));
}

void layout_update(layout *self, int height, int width, int rows, int cols, llk_pos cursor) {
    self->height = height;
    self->width = width;
    self->fits = height >= LEAST_HEIGHT && width >= LEAST_WIDTH;
    int content_y = 0, content_x = 0, room_y = 0, room_x = 0;
    /* From best to worst: large cells before small, and for each, the panel before a line. */
    for (int choice = 0; choice < 4; choice++) {
        self->large = choice < 2;
        self->has_panel = choice % 2 == 0;
        self->step_y = self->large ? 2 : 1;
        self->step_x = self->large ? 5 : 3;
        content_y = rows * self->step_y + self->large + 2 * RING_Y;
        content_x = cols * self->step_x + 1 + 2 * RING_X;
        room_y = height - !self->has_panel - (width < MESSAGE_WIDTH ? 2 : 1);
        room_x = width - (self->has_panel ? PANEL_WIDTH + 1 : 0);
        if (self->has_panel && room_y < PANEL_HEIGHT) continue;
        if (content_y <= room_y && content_x <= room_x) break;
    }
    rectangle *view = &self->view;
    view->height = llk_min(content_y, room_y);
    view->width = llk_min(content_x, room_x);
    view->y = !self->has_panel + (room_y - view->height) / 2;
    view->x = (room_x - view->width) / 2;
    self->panel = (rectangle){(room_y - PANEL_HEIGHT) / 2, view->x + view->width + 1, PANEL_HEIGHT,
                              PANEL_WIDTH};

    self->scroll_y = scroll_to(self->scroll_y, RING_Y + cursor.row * self->step_y + self->large, 2,
                               view->height, content_y);
    self->scroll_x = scroll_to(self->scroll_x, RING_X + cursor.col * self->step_x + 1, 6,
                               view->width, content_x);
    self->origin_y = view->y + RING_Y - self->scroll_y;
    self->origin_x = view->x + RING_X - self->scroll_x;
    self->more_above = self->scroll_y > 0;
    self->more_left = self->scroll_x > 0;
    self->more_below = self->scroll_y + view->height < content_y;
    self->more_right = self->scroll_x + view->width < content_x;
}

llk_pos layout_centre(const layout *self, llk_pos cell) {
    return llk_pos_at(self->origin_y + cell.row * self->step_y + self->large,
                      self->origin_x + cell.col * self->step_x + 1 + self->large);
}

bool layout_cell_at(const layout *self, int y, int x, llk_pos *cell) {
    if (!self->fits || !rectangle_contains(self->view, y, x)) return false;
    y -= self->origin_y;
    x -= self->origin_x;
    if (y < 0 || x < 0 || x % self->step_x == 0 || (self->large && y % 2 == 0)) return false;
    *cell = llk_pos_at(y / self->step_y, x / self->step_x);
    return true;
}
