/* Cell (row, col) is the square of side CELL at (col * CELL, row * CELL). Only SVG 1.1 attributes
 * are used, with no style sheet, so that converters and editors all draw the same picture.
 */
#include "svg.h"

#include "position.h"
#include "text.h"

#include <math.h>

enum { CELL = 40, GAP = 3, TILE = CELL - 2 * GAP, SPRITE_INSET = 1, MARGIN = 4 };
enum { LABEL_BAND = 18, LARGEST_PICTURE = 8000 };

/* Pale enough for black labels, and for print in grey. */
static const char *const tile_colours[] = {"#fde3a7", "#c4e0f5", "#c9e9c3", "#f8cdd3",
                                           "#dcd0f0", "#fff6c2", "#bfeae4", "#fbd2b0",
                                           "#e2ecb0", "#f1cdec", "#c9d0f7", "#e6dccd"};
/* From Okabe and Ito's set, which colour-blind readers can tell apart. */
static const char *const link_colours[] = {"#d55e00", "#0072b2", "#009e73",
                                           "#cc79a7", "#e69f00", "#333333"};
#define CYCLE(array, index) (array)[(index) % (sizeof(array) / sizeof *(array))]

static int32_t cell_at(const board_data *data, int row, int col) {
    return data->cells[(size_t)row * (size_t)data->cols + (size_t)col];
}

static void write_header(const svg_picture *self) {
    const board_data *data = self->data;
    int edge = data->rules.ring * CELL + MARGIN;
    int digits = llk_max(2, snprintf(NULL, 0, "%d", data->rows));
    int left = edge + self->coordinates * (8 + 8 * digits);
    int top = edge + self->coordinates * LABEL_BAND;
    int width = left + data->cols * CELL + edge, height = top + data->rows * CELL + edge;
    double scale = fmin(1, (double)LARGEST_PICTURE / llk_max(width, height));
    fprintf(self->stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\""
            " width=\"%.0f\" height=\"%.0f\" viewBox=\"%d %d %d %d\""
            " font-family=\"DejaVu Sans, Helvetica, Arial, sans-serif\" text-anchor=\"middle\">\n"
            "<title>",
            ceil(width * scale), ceil(height * scale), -left, -top, width, height);
    if (data->name)
        text_write_xml(self->stream, data->name);
    else
        fprintf(self->stream, "A board of %d rows and %d columns", data->rows, data->cols);
    fprintf(self->stream,
            "</title>\n<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n", -left,
            -top, width, height);
    if (!self->sprites) return;
    const sprite_strip *strip = self->sprites;
    fprintf(self->stream,
            "<defs><image id=\"sprites\" width=\"%u\" height=\"%u\" "
            "xlink:href=\"data:image/png;base64,",
            (unsigned)strip->side, (unsigned)(strip->side * strip->count));
    text_write_base64(self->stream, strip->png, strip->size);
    fputs("\"/></defs>\n", self->stream);
}

static void write_floor(const svg_picture *self) {
    int width = self->data->cols * CELL, height = self->data->rows * CELL;
    if (self->data->rules.ring)
        fprintf(self->stream,
                "<rect class=\"ring\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"8\" "
                "fill=\"#f3f5f7\" stroke=\"#aab2bb\" stroke-dasharray=\"4 3\"/>\n",
                -CELL, -CELL, width + 2 * CELL, height + 2 * CELL);
    fprintf(self->stream, "<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n<path d=\"", width,
            height);
    for (int y = CELL; y < height; y += CELL) fprintf(self->stream, "M0 %dh%d", y, width);
    for (int x = CELL; x < width; x += CELL) fprintf(self->stream, "M%d 0v%d", x, height);
    fprintf(self->stream,
            "\" stroke=\"#e1e5e9\" fill=\"none\"/>\n"
            "<rect width=\"%d\" height=\"%d\" fill=\"none\" stroke=\"#8a939d\"/>\n",
            width, height);
}

static void write_coordinates(const svg_picture *self) {
    const board_data *data = self->data;
    int ring = data->rules.ring, edge = -ring * CELL - 7;
    fputs("<g class=\"coordinates\" font-size=\"12\" fill=\"#57606a\">\n", self->stream);
    for (int col = -ring; col < data->cols + ring; col++)
        fprintf(self->stream, "<text x=\"%d\" y=\"%d\">%s%d</text>\n", col * CELL + CELL / 2, edge,
                col < 0 ? "−" : "", col < 0 ? -col : col);
    for (int row = -ring; row < data->rows + ring; row++)
        fprintf(self->stream, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s%d</text>\n", edge,
                row * CELL + CELL / 2 + 4, row < 0 ? "−" : "", row < 0 ? -row : row);
    fputs("</g>\n", self->stream);
}

/* One shape a row would show seams where rows meet, and one a cell would make maps huge. */
static void write_walls(const svg_picture *self) {
    const board_data *data = self->data;
    bool any = false;
    for (int row = 0; row < data->rows; row++) {
        for (int col = 0; col < data->cols; col++) {
            int first = col;
            while (col < data->cols && cell_at(data, row, col) == LLK_WALL) col++;
            if (col == first) continue;
            fprintf(self->stream, "%sM%d %dH%dv%dH%dz",
                    any ? "\n" : "<path class=\"walls\" fill=\"#57606a\" d=\"", first * CELL,
                    row * CELL, col * CELL, CELL, first * CELL);
            any = true;
        }
    }
    if (any) fputs("\"/>\n", self->stream);
}

static void write_label(const svg_picture *self, int x, int y, int32_t kind) {
    char number[BOARD_NUMBER_SIZE];
    const char *word = board_word(self->data, kind, number);
    double size = fmin(17, 1.5 * (TILE - 6) / llk_max(1, text_width(word)));
    fprintf(self->stream, "<text x=\"%d\" y=\"%.1f\" font-size=\"%.3g\">", x + TILE / 2,
            y + (double)TILE / 2 + 0.36 * size, size);
    text_write_xml(self->stream, word);
    fputs("</text>\n", self->stream);
}

/* The view stops half a pixel short, or smoothing would bleed the next picture into this one. */
static void write_sprite(const svg_picture *self, int x, int y, size_t place) {
    double side = self->sprites->side, trim = side > 1 ? 0.5 : 0.25;
    fprintf(self->stream,
            "<svg x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" viewBox=\"%g %g %g %g\">"
            "<use xlink:href=\"#sprites\"/></svg>\n",
            x + SPRITE_INSET, y + SPRITE_INSET, TILE - 2 * SPRITE_INSET, TILE - 2 * SPRITE_INSET,
            trim, (double)place * side + trim, side - 2 * trim, side - 2 * trim);
}

static void write_tiles(const svg_picture *self) {
    const board_data *data = self->data;
    fputs("<g class=\"tiles\" fill=\"#1f2328\">\n", self->stream);
    for (int row = 0; row < data->rows && !ferror(self->stream); row++) {
        for (int col = 0; col < data->cols; col++) {
            int32_t kind = cell_at(data, row, col);
            if (kind <= 0) continue;
            size_t place = look_place(self->places, kind);
            int x = col * CELL + GAP, y = row * CELL + GAP;
            fprintf(self->stream,
                    "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"%d\" fill=\"%s\" "
                    "stroke=\"#6e7781\"/>",
                    x, y, TILE, TILE, self->sprites ? 2 : 5,
                    self->sprites ? "#fff" : CYCLE(tile_colours, place));
            self->sprites ? write_sprite(self, x, y, place) : write_label(self, x, y, kind);
        }
    }
    fputs("</g>\n", self->stream);
}

void svg_begin(const svg_picture *self) {
    write_header(self);
    write_floor(self);
    if (self->coordinates) write_coordinates(self);
    write_walls(self);
    write_tiles(self);
}

static int sign(int value) { return (value > 0) - (value < 0); }

/* Along one axis: a corner lies in its lane, and an end on its tile's edge, toward `next`. */
static int line_coordinate(int at, int next, int lane) {
    return at * CELL + CELL / 2 + (next == at ? lane : sign(next - at) * TILE / 2);
}

void svg_link(const svg_picture *self, const llk_pos *points, size_t count, size_t index,
              size_t total) {
    static const int lanes[] = {0, -8, 8, -4, 4, -12, 12};
    const char *colour = CYCLE(link_colours, index);
    int lane = CYCLE(lanes, index);
    fprintf(self->stream,
            "<g class=\"link\" fill=\"none\" stroke=\"%s\" stroke-width=\"%s\" "
            "stroke-linejoin=\"round\" stroke-linecap=\"round\"><polyline points=\"",
            colour, total == 1 ? "3.5" : "2.25");
    llk_pos ends[2] = {{0, 0}, {0, 0}};
    for (size_t i = 0; i < count; i++) {
        llk_pos at = points[i], next = points[i == 0 ? 1 : i == count - 1 ? i - 1 : i];
        ends[i > 0] = llk_pos_at(line_coordinate(at.row, next.row, lane),
                                 line_coordinate(at.col, next.col, lane));
        fprintf(self->stream, "%s%d,%d", i ? " " : "", ends[i > 0].col, ends[i > 0].row);
    }
    fputs("\"/>", self->stream);
    /* A tile may be in several moves, and has room for only one frame. */
    for (size_t i = 0; i < 2; i++) {
        llk_pos at = points[i * (count - 1)];
        if (total == 1)
            fprintf(self->stream, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"5\"/>",
                    at.col * CELL + GAP, at.row * CELL + GAP, TILE, TILE);
        else
            fprintf(self->stream, "<circle cx=\"%d\" cy=\"%d\" r=\"1.75\" fill=\"%s\"/>",
                    ends[i].col, ends[i].row, colour);
    }
    fputs("</g>\n", self->stream);
}

void svg_end(const svg_picture *self) { fputs("</svg>\n", self->stream); }
