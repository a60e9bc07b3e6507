#include "columns.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char *layout_of(const columns *self, size_t column) {
    const char *word = self->layout;
    for (; column && strchr(word, ' '); column--) word = strchr(word, ' ') + 1;
    return word;
}

void columns_span(columns *self, size_t span, const char *text) {
    const size_t column = self->next;
    LIST_ADD(self->cells, (columns_cell){must_have(strdup(text)), column, span});
    for (self->next += span; self->widths.count < self->next;)
        LIST_ADD(self->widths, (int)strtol(layout_of(self, self->widths.count) + 1, NULL, 10));
    if (span == 1 && text_width(text) > self->widths.items[column])
        self->widths.items[column] = text_width(text);
}

void columns_add(columns *self, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    columns_span(self, 1, text);
}

void columns_add_row(columns *self, const char *const *texts) {
    while (*texts) columns_span(self, 1, *texts++);
    columns_end_row(self);
}

void columns_end_row(columns *self) { self->next = 0; }

/* Where the column before this one ends. */
static int end_before(const columns *self, size_t column) {
    int end = self->indent - 1 - self->extra_gap;
    for (size_t i = 0; i < column; i++) end += 1 + self->extra_gap + self->widths.items[i];
    return end;
}

int columns_width(const columns *self) { return end_before(self, self->widths.count); }

/* Returns where the line then ends. An empty cell leaves no spaces at the end of a line. */
static int print_cell(const columns *self, const columns_cell *cell, int at, FILE *stream) {
    if (!*cell->text) return at;
    const int width = text_width(cell->text);
    int start = *layout_of(self, cell->column) == 'r'
                    ? end_before(self, cell->column + cell->span) - width
                    : end_before(self, cell->column) + 1 + self->extra_gap;
    if (start <= at) start = at + (at > 0);
    fprintf(stream, "%*s", start - at, "");
    text_write_terminal(stream, cell->text);
    return start + width;
}

void columns_flush(columns *self, FILE *stream) {
    int at = 0;
    for (size_t i = 0; i < self->cells.count; i++) {
        const columns_cell *cell = &self->cells.items[i];
        if (stream) at = print_cell(self, cell, at, stream);
        free(cell->text);
        if (!stream || (i + 1 < self->cells.count && cell[1].column)) continue;
        fputc('\n', stream);
        at = 0;
    }
    self->cells.count = self->next = 0;
}

void columns_finish(columns *self, FILE *stream) {
    columns_flush(self, stream);
    free(self->cells.items);
    free(self->widths.items);
}
