/* Ranking the cores of one run. */
#ifndef LLK_RANKING_H
#define LLK_RANKING_H

#include "results.h"

void sort_numbers(double *values, size_t count); /* least first */
double median_of(double *values, size_t count);  /* sorts them; 0 if there are none */

/* False for auto, floor, textbook and the -pairs loops: they are shown, but never win. */
bool result_is_core(const char *name);
/* The fastest core in the same case as `like`, or NULL if none was measured. */
const result_row *results_winner(const results *table, const result_row *like);
/* The median time of `core` in the same case as `like`, or NAN. */
double results_time(const results *table, const result_row *like, const char *core);
/* The higher this is, the better a core serves as the baseline when none is asked for. */
int baseline_merit(const char *core);

typedef struct {
    const char *core;
    size_t cases;   /* how many of the baseline's cases it was measured in; at least 1 */
    double ns;      /* the geometric mean over those */
    double speedup; /* the geometric mean of the baseline's time over its own: above 1 is faster */
    double spread;  /* the mean of (high - low) / median */
} ranking_entry;

/* The cases are those in which the baseline has a time, so one core's gaps change no other's
   figures. A core that lacks some of them comes after those that have all. */
typedef struct {
    ranking_entry *entries; /* fastest first, auto and the reference rows among them */
    size_t count;           /* 0 if nothing that was selected was measured */
    size_t cases;
    const char *baseline; /* span; where it has no case, bfs01; failing that, the first core */
    const char *winner;   /* or NULL */
} ranking;

/* Says whether a row's case belongs in a ranking. */
typedef bool (*result_filter)(const result_row *row, const void *context);

/* Ranks one op, so that building and searching never mix. `keep` may be NULL, for every case but
   those of result_is_split. `baseline` is taken if it has a case, and may be NULL. The ranking
   borrows the table's texts. */
ranking results_rank(const results *table, result_op op, result_filter keep, const void *context,
                     const char *baseline);
void ranking_free(ranking *self);
const ranking_entry *ranking_find(const ranking *self, const char *core); /* or NULL */

bool result_in_case(const result_row *row, const void *like);   /* a filter */
bool result_in_series(const result_row *row, const void *like); /* a filter: same op and core */
bool result_of_core(const result_row *row, const void *like);   /* a filter */

/* True if no earlier row of the table is `alike` this one. */
bool results_is_first(const results *table, const result_row *row, result_filter alike);

#define CHOICE_MARGIN 1.15

typedef struct {
    size_t cases, within; /* within: auto takes at most CHOICE_MARGIN times as long as the best */
    size_t noisy;         /* the others in which it had chosen the best core */
    const result_row *worst; /* or NULL */
    double worst_ratio;
} choice_record;

/* How near auto comes to the best core, in the cases that `keep` selects (NULL: single calls and
   batches). A case in which auto has no time is the worst, with the ratio INFINITY. */
choice_record results_choices(const results *table, result_filter keep, const void *context);

#endif
