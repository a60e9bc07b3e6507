/* The one rule of every comparison: a confidence interval for a ratio of times, and its verdict. */
#ifndef LLK_VERDICT_H
#define LLK_VERDICT_H

#include <stdbool.h>
#include <stddef.h>

/* The chance that any interval of one whole comparison misses its true ratio. */
#define COMPARISON_RISK 0.05

/* New time over old. Where nothing is known of the error, the bounds are 0 and infinity. */
typedef struct {
    double ratio, low, high;
} ratio_interval;

typedef enum {
    VERDICT_FASTER,
    VERDICT_SLOWER,
    VERDICT_SAME,
    VERDICT_INCONCLUSIVE,
    VERDICT_COUNT
} verdict;

extern const char *const verdict_names[VERDICT_COUNT];

/* Reads a percentage; NULL gives the default. False, with a message, if it is not one. */
bool threshold_parse(const char *text, double *threshold);
/* A threshold of 0.1 is 10%: a ratio is past it above 1.1, or below 1 / 1.1. */
verdict verdict_of(ratio_interval found, double threshold);
/* The verdict for people. It tells a small change that is proven from none. */
const char *verdict_words(ratio_interval found, double threshold);

/* The t for which Student's distribution has the chance `risk` outside -t to t. */
double student_bound(size_t freedom, double risk);

/* Student's interval around an estimate of the ratio's logarithm, with its standard error. */
ratio_interval interval_around(double estimate, double error, size_t freedom, double risk);
/* The same, around the mean of one or more independent logarithms of the ratio. */
ratio_interval interval_of_mean(const double *logs, size_t count, double risk);

double mean_of(const double *values, size_t count);
double variance_of(const double *values, size_t count); /* of a sample; 0 for one value */

#endif
