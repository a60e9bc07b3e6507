/* Tables of text, and writing them as Markdown, LaTeX, HTML and TSV. */
#ifndef LLK_TEXT_TABLE_H
#define LLK_TEXT_TABLE_H

#include "report.h"

/* All of its text is safe to show: users' text has been through pool_visible. */
typedef struct {
    const char *caption;         /* what this table holds, and what it leaves out */
    const char *method;          /* what other tables say too; a page says it once */
    const char *alignment;       /* l or r for each column; NULL for a figure's data */
    LIST_OF(const char *) cells; /* row by row, the header first */
    size_t columns;
} table;

/* `header` has | between its cells. */
void table_start(table *self, const char *alignment, const char *header);
/* One more column, before any row is added. */
void table_add_column(table *self, char alignment, const char *heading);
/* Appends cells. A row may take several calls. */
#define table_add(self, ...) table_add_cells(self, (const char *const[]){__VA_ARGS__, NULL})
void table_add_cells(table *self, const char *const *cells);
/* `said` starts as "", and gathers the methods that a page has given. */
void table_drop_repeated_method(table *self, const char **said);

void table_write_markdown(const table *self, FILE *stream); /* the caption too */
void table_write_latex(const table *self, FILE *stream);    /* a tabular that needs booktabs */
void table_write_html(const table *self, FILE *stream);
void table_write_tsv(const table *self, FILE *stream);
void write_latex_text(FILE *stream, const char *text);

typedef struct {
    const char *name, *title;
    void (*fill)(table *self, const report *source);
    const char *needs; /* for a figure: what a run must hold for it */
} table_kind;

/* Each list ends with a NULL name. */
extern const table_kind tables[];
extern const table_kind answer_tables[]; /* those of `llk-results summary` */
extern const table_kind figures[];       /* the data of plots/NAME.gp */
extern const table_kind figure_facts[];  /* what every figure reads besides */

/* False if the run has nothing to put in it. A table loses its empty columns. */
bool table_prepare(const table_kind *kind, const report *source, table *out);

#endif
