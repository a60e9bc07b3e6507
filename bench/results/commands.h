/* What llk-results prints. Each function writes plain text for a terminal. */
#ifndef LLK_RESULTS_COMMANDS_H
#define LLK_RESULTS_COMMANDS_H

#include "printing.h"
#include "ranking.h"
#include "verdict.h"

enum { SUMMARY_LINES = 25, SUMMARY_WIDTH = 100 };

/* The answer in short. `figures` and `rankings` say where to find the rest. */
void report_summary(FILE *out, const results *table, const char *figures, const char *rankings);
/* A ranking for each workload, the winners, and how near auto comes to them. */
void report_ranking(FILE *out, const results *table, const char *baseline /* or NULL */);
/* Every case on a line, and every core in a column. */
void report_cases(FILE *out, const results *table);
void report_op(FILE *out, const results *table, result_op op); /* the same, for one op */

/* The core that is fastest over all the link and batch cases, or in a run with none, over the whole
   uses. There auto may win too. It must answer every case. NULL if none does. Unless `out` is NULL,
   says why. */
const char *report_pick(FILE *out, const results *table);

/* Shows each row's change, and sets how many rows are in both runs. Returns the number of
   regressions: rows slower beyond the noise, and by more than `threshold` (0.1 is 10%). */
size_t report_comparison(FILE *out, const results *before, const results *after, double threshold,
                         size_t *shared);

#endif
