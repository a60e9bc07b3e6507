/* Tables for the terminal. Every cell is escaped, and measured as it shows: 连 takes two columns.
 */
#ifndef LLK_COLUMNS_H
#define LLK_COLUMNS_H

#include "list.h"
#include "text.h"

typedef struct {
    char *text;
    size_t column, span;
} columns_cell;

/* Set the first three, and leave the rest zero. */
typedef struct {
    /* For each column l or r, and its least width if it has one: "l12 r9 r". The last repeats. */
    const char *layout;
    int indent, extra_gap; /* one space always parts the columns */
    LIST_OF(columns_cell) cells;
    LIST_OF(int) widths;
    size_t next;
} columns;

void columns_add(columns *self, const char *format, ...) TEXT_PRINTF(2, 3); /* one cell */
/* One cell over several columns. It widens none of them. */
void columns_span(columns *self, size_t span, const char *text);
/* Adds these cells, and ends the row. */
#define columns_row(self, ...) columns_add_row(self, (const char *const[]){__VA_ARGS__, NULL})
void columns_add_row(columns *self, const char *const *texts);
void columns_end_row(columns *self);

int columns_width(const columns *self); /* of the whole table */
/* Prints the rows so far. Later rows line up with them, unless a cell is wider than all before. */
void columns_flush(columns *self, FILE *stream);
/* Prints the rest, unless `stream` is NULL, and frees the table. */
void columns_finish(columns *self, FILE *stream);

#endif
