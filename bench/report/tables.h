/* The tables of a report. tables.c lists them, with their names. */
#ifndef LLK_TABLES_H
#define LLK_TABLES_H

#include "text_table.h"

typedef void table_filler(table *self, const report *source);

/* tables_run.c: what was run */
table_filler fill_machine, fill_core_list, fill_runs;
/* tables_answer.c: a column for each core */
table_filler fill_headline, fill_chinese_headline, fill_sizes, fill_uses_table;
/* tables_detail.c: games, counts, growth and the study */
table_filler fill_latency_table, fill_pairs_table, fill_counts_table, fill_all_counts, fill_games,
    fill_shifted, fill_growth, fill_study, fill_study_shifts;

/* The case whose counts are quoted: single calls on the 8x18 game, or else the first. Or NULL. */
const result_row *counted_case(const report *source);
/* A time in this unit of nanoseconds, with its range if asked; or why there is none. */
const char *say_time(const result_row *row, double unit, bool range);

#endif
