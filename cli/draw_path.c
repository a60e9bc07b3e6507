#include "draw_path.h"

#include "cli.h"
#include "look.h"
#include "position.h"

#include <string.h>

enum { WHOLE_SIDE = 32, MARGIN = 3 }; /* a longer side is cut to this margin around each point */

/* The rows, or the columns, that the picture shows. */
typedef struct {
    int count;
    int at[LLK_MAX_SIDE + 2];
} shown_lines;

typedef struct {
    FILE *stream;
    const board_data *data;
    llk_pair pair;
    const llk_pos *points;
    size_t count;
    line_style style;
    shown_lines rows, cols;
    int width; /* of a cell, less its brackets */
} drawing;

static void choose_lines(const drawing *self, bool rows, shown_lines *lines) {
    int side = rows ? self->data->rows : self->data->cols, ring = self->data->rules.ring;
    bool wanted[LLK_MAX_SIDE + 2];
    memset(wanted, side <= WHOLE_SIDE, sizeof wanted);
    for (size_t i = 0; i < self->count + 2; i++) {
        llk_pos point = i == 0 ? self->pair.a : i == 1 ? self->pair.b : self->points[i - 2];
        int centre = llk_max(0, llk_min(rows ? point.row : point.col, side - 1));
        for (int at = llk_max(centre - MARGIN, -1); at <= llk_min(centre + MARGIN, side); at++)
            wanted[at + 1] = true;
    }
    lines->count = 0;
    for (int at = -ring; at < side + ring; at++)
        if (wanted[at + 1]) lines->at[lines->count++] = at;
}

static bool follows_gap(const shown_lines *lines, int index) {
    return index > 0 && lines->at[index] != lines->at[index - 1] + 1;
}

static const char *cell_word(const drawing *self, llk_pos at, char number[BOARD_NUMBER_SIZE]) {
    const board_data *data = self->data;
    if (at.row < 0 || at.col < 0 || at.row >= data->rows || at.col >= data->cols) return "";
    return board_word(data, data->cells[(size_t)at.row * (size_t)data->cols + (size_t)at.col],
                      number);
}

static int cell_width(const drawing *self) {
    char number[BOARD_NUMBER_SIZE];
    int width = 1;
    for (int col = 0; col < self->cols.count; col++) {
        width = llk_max(width, snprintf(number, sizeof number, "%d", self->cols.at[col]) - 1);
        for (int row = 0; row < self->rows.count; row++) {
            llk_pos at = {self->rows.at[row], self->cols.at[col]};
            width = llk_max(width, text_width(cell_word(self, at, number)));
        }
    }
    return width;
}

static void draw_line(const drawing *self, unsigned arms, int columns) {
    for (int i = 0; i < columns; i++) {
        if (arms)
            cli_paint(self->stream, CLI_GREEN, look_line(arms, self->style));
        else
            fputc(' ', self->stream);
    }
}

/* A word ends, and an upright line stands, in the last column before the closing bracket. */
static void draw_cell(const drawing *self, llk_pos at) {
    unsigned arms = look_arms(self->points, self->count, at);
    bool picked = llk_pos_equal(at, self->pair.a) || llk_pos_equal(at, self->pair.b);
    if (arms && !picked) {
        draw_line(self, arms & ARM_LEFT, self->width);
        draw_line(self, arms, 1);
        draw_line(self, arms & ARM_RIGHT, 1);
        return;
    }
    char number[BOARD_NUMBER_SIZE];
    const char *word = cell_word(self, at, number);
    cli_style style = self->count ? CLI_GREEN : CLI_RED;
    draw_line(self, arms & ARM_LEFT, self->width - text_width(word));
    picked ? cli_paint(self->stream, style, "[") : draw_line(self, 0, 1);
    text_write_terminal(self->stream, word);
    picked ? cli_paint(self->stream, style, "]") : draw_line(self, 0, 1);
}

void draw_path(FILE *stream, const board_data *data, llk_pair pair, const llk_pos *points,
               size_t count) {
    drawing self = {.stream = stream, .data = data, .pair = pair, .points = points, .count = count};
    self.style = look_locale_is_utf8() ? LINE_LIGHT : LINE_ASCII;
    choose_lines(&self, true, &self.rows);
    choose_lines(&self, false, &self.cols);
    self.width = cell_width(&self);
    int margin = llk_max(2, snprintf(NULL, 0, "%d", data->rows));

    fprintf(stream, "%*s", margin, "");
    for (int col = 0; col < self.cols.count; col++)
        fprintf(stream, "%s%*d", follows_gap(&self.cols, col) ? " ~" : "", self.width + 2,
                self.cols.at[col]);
    fputc('\n', stream);
    for (int row = 0; row < self.rows.count; row++) {
        if (follows_gap(&self.rows, row)) fprintf(stream, "%*s\n", margin, "~");
        fprintf(stream, "%*d ", margin, self.rows.at[row]);
        for (int col = 0; col < self.cols.count; col++) {
            llk_pos at = {self.rows.at[row], self.cols.at[col]};
            if (follows_gap(&self.cols, col))
                draw_line(&self, look_arms(points, count, at) & ARM_LEFT, 2);
            draw_cell(&self, at);
        }
        fputc('\n', stream);
    }
}
