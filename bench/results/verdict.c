#include "verdict.h"
#include "text.h"
#include <math.h>

const char *const verdict_names[] = {"faster", "slower", "same", "inconclusive"};

bool threshold_parse(const char *text, double *threshold) {
    double percent = 10;
    bool is_good = !text || (text_parse_real(text, &percent) && percent >= 0);
    if (!is_good) text_report(stderr, "THRESHOLD '%s': give a percentage, like 10", text);
    *threshold = percent / 100;
    return is_good;
}

verdict verdict_of(ratio_interval found, double threshold) {
    const double most = 1 + threshold, least = 1 / most;
    if (found.low > 1 && found.ratio > most) return VERDICT_SLOWER;
    if (found.high < 1 && found.ratio < least) return VERDICT_FASTER;
    return found.low >= least && found.high <= most ? VERDICT_SAME : VERDICT_INCONCLUSIVE;
}

const char *verdict_words(ratio_interval found, double threshold) {
    const verdict judged = verdict_of(found, threshold);
    if (judged != VERDICT_SAME) return verdict_names[judged];
    return found.high < 1  ? "faster, by less than the threshold"
           : found.low > 1 ? "slower, by less than the threshold"
                           : verdict_names[judged];
}

/* The chance inside -t to t, where t is sqrt(freedom) * tan(angle). For whole degrees of freedom
   it is a finite sum of powers of the cosine. */
static double student_inside(size_t freedom, double angle) {
    const bool odd = freedom % 2;
    const double cosine = cos(angle);
    double sum = 0, term = odd ? cosine : 1;
    for (size_t power = odd; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double student_bound(size_t freedom, double risk) {
    double low = 0, high = M_PI_2;
    for (int step = 0; step < 50; step++) {
        double middle = (low + high) / 2;
        *(student_inside(freedom, middle) < 1 - risk ? &low : &high) = middle;
    }
    return sqrt((double)freedom) * tan(high);
}

ratio_interval interval_around(double estimate, double error, size_t freedom, double risk) {
    double margin = freedom ? student_bound(freedom, risk) * error : INFINITY;
    return (ratio_interval){exp(estimate), exp(estimate - margin), exp(estimate + margin)};
}

ratio_interval interval_of_mean(const double *logs, size_t count, double risk) {
    return interval_around(mean_of(logs, count), sqrt(variance_of(logs, count) / (double)count),
                           count - 1, risk);
}

double mean_of(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += values[i];
    return sum / (double)count;
}

double variance_of(const double *values, size_t count) {
    double mean = mean_of(values, count), squares = 0;
    for (size_t i = 0; i < count; i++) squares += (values[i] - mean) * (values[i] - mean);
    return count > 1 ? squares / (double)(count - 1) : 0;
}
