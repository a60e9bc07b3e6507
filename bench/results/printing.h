/* How numbers, cases and ratios look in every table of results. */
#ifndef LLK_PRINTING_H
#define LLK_PRINTING_H

#include "columns.h"
#include "results.h"

typedef struct {
    char text[16];
} short_text;

typedef struct {
    char text[256];
} case_text;

short_text format_number(double value); /* about three digits */
short_text format_rough(double value);  /* 5.3, 35, 177 */
short_text format_time(double ns);
short_text format_rough_time(double ns); /* 5.3 ns, 35 ns, 177 ns; NAN is a dash */
short_text format_bytes(double bytes);
case_text format_case(const result_row *row); /* with nothing that commands a terminal */
case_text format_core(const result_row *row); /* a user's own is marked: "bot (Python)" */

/* The first columns of a CSV row, which name the core and the case. */
#define RESULT_CASE_COLUMNS "core,op,workload,board,rows,cols,fill,mix,turns,ring,shift"
void write_case(FILE *csv, const result_row *row);

#endif
