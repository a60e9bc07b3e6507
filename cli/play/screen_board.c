/* The tiles, their frames and the link's line. With 256 colours and Unicode the tiles form an ivory
 * slab with a fine grid; elsewhere they are coloured letters in a grid of lines.
 */
#include "screen.h"

#include "position.h"
#include "text.h"

enum { COLOUR_IVORY = 230, COLOUR_SEAM = 180, COLOUR_WALL = 245 };
enum { UPPER_LEFT = 1, UPPER_RIGHT = 2, LOWER_LEFT = 4, LOWER_RIGHT = 8, ALL_QUARTERS = 15 };

typedef struct {
    int colour, fill;
    line_style style;
    const char *brackets; /* for small cells; they also tell frames apart without colour */
} frame_style;

static const frame_style picked_frame = {160, COLOUR_GOLD, LINE_HEAVY, "[]"};
static const frame_style hinted_frame = {22, 120, LINE_HEAVY, "()"};
static const frame_style cursor_frame = {26, 153, LINE_LIGHT, "><"};

static bool has_slab(const screen *self) {
    return self->abilities.unicode && self->abilities.colours == 256;
}

static const char *line_glyph(const screen *self, unsigned arms, line_style style) {
    return look_line(arms, self->abilities.unicode ? style : LINE_ASCII);
}

static void put(const screen *self, int y, int x, ink pen, const char *text) {
    rectangle view = self->layout.view;
    if (rectangle_contains(view, y, x) && rectangle_contains(view, y, x + text_width(text) - 1))
        terminal_put(y, x, pen, text);
}

static int32_t shown(const screen *self, int row, int col) {
    const game *now = self->game;
    if (row < 0 || col < 0 || row >= now->rows || col >= now->cols) return LLK_EMPTY;
    return now->shown[(size_t)row * (size_t)now->cols + (size_t)col];
}

/* Which quarters of a character, `y` and `x` from the origin, lie on tiles. A border runs through
   the middle of its characters. */
static unsigned tile_quarters(const screen *self, int y, int x) {
    const layout *plan = &self->layout;
    int below = y / plan->step_y, above = below - (plan->large && y % 2 == 0);
    int right = x / plan->step_x, left = right - (x % plan->step_x == 0);
    return (shown(self, above, left) > 0) * UPPER_LEFT |
           (shown(self, above, right) > 0) * UPPER_RIGHT |
           (shown(self, below, left) > 0) * LOWER_LEFT |
           (shown(self, below, right) > 0) * LOWER_RIGHT;
}

static void draw_border(const screen *self, int y, int x) {
    static const char *const blocks[] = {" ", "▘", "▝", "▀", "▖", "▌", "▞", "▛",
                                         "▗", "▚", "▐", "▜", "▄", "▙", "▟", "█"};
    const layout *plan = &self->layout;
    unsigned quarters = tile_quarters(self, y, x), arms = 0;
    if (x % plan->step_x == 0)
        arms |= (quarters & (UPPER_LEFT | UPPER_RIGHT) ? ARM_UP : 0) |
                (quarters & (LOWER_LEFT | LOWER_RIGHT) ? ARM_DOWN : 0);
    if (plan->large && y % 2 == 0)
        arms |= (quarters & (UPPER_LEFT | LOWER_LEFT) ? ARM_LEFT : 0) |
                (quarters & (UPPER_RIGHT | LOWER_RIGHT) ? ARM_RIGHT : 0);
    y += plan->origin_y;
    x += plan->origin_x;
    if (has_slab(self) && quarters == ALL_QUARTERS)
        put(self, y, x, (ink){.colour = COLOUR_SEAM, .background = COLOUR_IVORY},
            look_line(arms, LINE_LIGHT));
    else if (has_slab(self))
        put(self, y, x, (ink){.colour = COLOUR_IVORY, .background = COLOUR_TABLE},
            blocks[quarters]);
    else if (plan->large)
        put(self, y, x, (ink){.colour = COLOUR_FAINT, .background = COLOUR_TABLE},
            line_glyph(self, arms, LINE_LIGHT));
}

static ink tile_ink(const screen *self, const tile_face *face) {
    static const int pale[] = {217, 153, 157, 222, 183, 159, 216, 147, 192, 218, 116, 252, 186};
    static const int plain[] = {1, 2, 3, 6, 5, 7, 4};
    ink pen = {.colour = COLOUR_BLACK, .bold = true};
    if (face->is_picture)
        pen.background = has_slab(self) ? COLOUR_IVORY : COLOUR_TABLE;
    else if (self->abilities.colours == 256)
        pen.background = pale[face->place % (sizeof pale / sizeof *pale)];
    else
        pen.background = plain[face->place % (sizeof plain / sizeof *plain)];
    if (pen.background == 1 || pen.background == 4 || pen.background == 5) pen.colour = COLOUR_TEXT;
    return pen;
}

/* What lies inside a cell's borders. `frame` is NULL unless the cell has one. */
static void draw_inside(const screen *self, llk_pos at, const frame_style *frame) {
    int32_t cell = shown(self, at.row, at.col);
    llk_pos centre = layout_centre(&self->layout, at);
    bool large = self->layout.large;
    tile_face face = {.text = "  "};
    ink pen = {.colour = COLOUR_WALL, .background = COLOUR_TABLE};
    const char *padding = " ";
    if (cell > 0) {
        face = faces_of(self->faces, cell);
        pen = tile_ink(self, &face);
    } else if (cell == LLK_WALL) {
        padding = self->abilities.unicode ? "▒" : "#";
        snprintf(face.text, sizeof face.text, "%s%s", padding, padding);
    }
    if (frame && has_slab(self)) pen.background = frame->fill;
    pen.marked = frame && frame != &cursor_frame;
    if (large) put(self, centre.row, centre.col - 1, pen, padding);
    put(self, centre.row, centre.col, pen, face.text);
    if (large) put(self, centre.row, centre.col + 2, pen, padding);
}

static void draw_frame(const screen *self, llk_pos at, const frame_style *frame) {
    const layout *plan = &self->layout;
    int top = plan->origin_y + at.row * plan->step_y, left = plan->origin_x + at.col * plan->step_x;
    ink pen = {.colour = frame->colour, .background = frame->fill, .bold = true};
    bool on_tile = shown(self, at.row, at.col) > 0;
    if (!has_slab(self) || !on_tile)
        pen = (ink){.colour = frame->fill, .background = COLOUR_TABLE, .bold = true};
    if (!on_tile) { /* a frame here would bite into the tiles around */
        llk_pos centre = layout_centre(plan, at);
        put(self, centre.row, centre.col, pen, frame->brackets);
        return;
    }
    draw_inside(self, at, frame);
    const llk_pos outline[] = {{0, 0}, {0, plan->step_x}, {2, plan->step_x}, {2, 0}, {0, 0}};
    for (int y = 0; plan->large && y <= 2; y++) {
        for (int x = 0; x <= plan->step_x; x++) {
            unsigned arms = look_arms(outline, 5, llk_pos_at(y, x));
            if (arms) put(self, top + y, left + x, pen, line_glyph(self, arms, frame->style));
        }
    }
    for (int side = 0; side < 2 && !(plan->large && has_slab(self)); side++) {
        const char bracket[] = {frame->brackets[side], '\0'};
        put(self, top + plan->large, left + side * plan->step_x, pen, bracket);
    }
}

static void draw_link(const screen *self) {
    const game *now = self->game;
    ink pen = {.colour = COLOUR_GOLD, .background = COLOUR_TABLE, .bold = true};
    for (size_t i = 1; i < now->line_count; i++) {
        /* A segment, and the one before it, which gives the corner its other arm. */
        llk_pos points[3] = {layout_centre(&self->layout, now->line[i > 1 ? i - 2 : 0]),
                             layout_centre(&self->layout, now->line[i - 1]),
                             layout_centre(&self->layout, now->line[i])};
        llk_pos from = points[1], to = points[2];
        for (int y = llk_min(from.row, to.row); y <= llk_max(from.row, to.row); y++)
            for (int x = llk_min(from.col, to.col); x <= llk_max(from.col, to.col); x++)
                put(self, y, x, pen,
                    line_glyph(self, look_arms(points, 3, llk_pos_at(y, x)), LINE_HEAVY));
    }
    draw_frame(self, now->line[0], &picked_frame);
    draw_frame(self, now->line[now->line_count - 1], &picked_frame);
}

static void draw_scroll_marks(const screen *self) {
    const layout *plan = &self->layout;
    rectangle view = plan->view;
    ink pen = {.colour = COLOUR_BLACK, .background = COLOUR_GOLD, .marked = true};
    int middle_y = view.y + view.height / 2, middle_x = view.x + view.width / 2;
    if (plan->more_above) put(self, view.y, middle_x, pen, "^");
    if (plan->more_below) put(self, view.y + view.height - 1, middle_x, pen, "v");
    if (plan->more_left) put(self, middle_y, view.x, pen, "<");
    if (plan->more_right) put(self, middle_y, view.x + view.width - 1, pen, ">");
}

void screen_draw_board(const screen *self) {
    const game *now = self->game;
    const layout *plan = &self->layout;
    int top = llk_max(0, plan->view.y - plan->origin_y),
        left = llk_max(0, plan->view.x - plan->origin_x);
    int bottom = llk_min(top + plan->view.height, now->rows * plan->step_y + plan->large);
    int right = llk_min(left + plan->view.width, now->cols * plan->step_x + 1);
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            if (x % plan->step_x == 0 || (plan->large && y % 2 == 0))
                draw_border(self, y, x);
            else if (x % plan->step_x == 1)
                draw_inside(self, llk_pos_at(y / plan->step_y, x / plan->step_x), NULL);
        }
    }
    /* Later frames cover earlier ones. A hint puts the cursor on its first tile. */
    if (now->hinting) draw_frame(self, now->hint.b, &hinted_frame);
    if (self->show_cursor && now->phase == GAME_PLAYING && !now->watching)
        draw_frame(self, now->cursor, &cursor_frame);
    if (now->hinting) draw_frame(self, now->hint.a, &hinted_frame);
    if (now->selected) draw_frame(self, now->selection, &picked_frame);
    if (now->line_count) draw_link(self);
    draw_scroll_marks(self);
}
