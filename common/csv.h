/* Reading our own tables, as we wrote them or as a spreadsheet saved them again: with a BOM, any
 * line ends, commas, semicolons or tabs, decimal commas, a title, empty rows or columns, and a
 * header in any letter case. Marks between thousands are refused, since they look like decimal
 * marks.
 *
 * The first fault goes to `messages` with its file and line, and sets `failed`. After that,
 * csv_next returns false.
 */
#ifndef LLK_CSV_H
#define LLK_CSV_H

#include "input.h"
#include "text.h"

typedef struct {
    const char *label;
    FILE *messages;
    char *text; /* holds every field; to keep them past csv_close, take it and leave NULL */
    char *next;
    char separator;
    size_t line, next_line;
    name_list header, fields;
    struct {
        bool seen;
        size_t doubtful_line; /* of the first number, such as 1.309, that may be thousands */
        const char *doubtful;
    } marks[2]; /* the point and the comma, in numbers */
    bool failed;
} csv_reader;

/* Opens a file, or "-". The header is the first row with a column named `key`. `what` names the
   kind of table in messages, as in "a results table". Call csv_close, after a failure too. */
bool csv_open(csv_reader *in, const char *path, const char *what, const char *key, FILE *messages);
void csv_close(csv_reader *in);

/* Goes to the next row. It passes over empty rows, and the header where joined files repeat it. */
bool csv_next(csv_reader *in);
bool csv_has(const csv_reader *in, const char *column);

/* This row's field, less the ' that text_write_csv may put first. A missing column is a fault,
   and gives "". */
const char *csv_text(csv_reader *in, const char *column);
/* These give `least` after a fault. */
double csv_real(csv_reader *in, const char *column, double least, double most);
double csv_count(csv_reader *in, const char *column); /* from 0; it may be written 4.0 or 1e6 */
int64_t csv_integer(csv_reader *in, const char *column, int64_t least, int64_t most);

bool csv_fail(csv_reader *in, const char *format, ...) TEXT_PRINTF(2, 3); /* returns false */

#endif
