/* Ranking: geometric means of ratios to a baseline, over the baseline's cases. */
#include "ranking.h"
#include "list.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void sort_numbers(double *values, size_t count) { qsort(values, count, sizeof *values, ascending); }

double median_of(double *values, size_t count) {
    if (!count) return 0;
    sort_numbers(values, count);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

bool result_is_core(const char *name) {
    return strcmp(name, "auto") != 0 && strcmp(name, "floor") != 0 &&
           strcmp(name, "textbook") != 0 && strcmp(name, "span-pairs") != 0 &&
           strcmp(name, "auto-pairs") != 0;
}

bool result_in_case(const result_row *row, const void *like) { return result_same_case(row, like); }

bool result_in_series(const result_row *row, const void *like) {
    const result_row *other = like;
    return row->op == other->op && strcmp(row->core, other->core) == 0;
}

bool result_of_core(const result_row *row, const void *like) {
    return strcmp(row->core, ((const result_row *)like)->core) == 0;
}

bool results_is_first(const results *table, const result_row *row, result_filter alike) {
    const result_row *first = table->rows;
    while (!alike(first, row)) first++;
    return first == row;
}

const result_row *results_winner(const results *table, const result_row *like) {
    const results part = results_around(table, like);
    const result_row *best = NULL;
    for (const result_row *row = part.rows; row < results_end(&part); row++) {
        if (row->status != RESULT_OK || !result_same_case(row, like)) continue;
        if (!result_is_core(row->core) || (table->hidden && !strcmp(row->core, table->hidden)))
            continue;
        if (!best || row->ns_median < best->ns_median) best = row;
    }
    return best;
}

double results_time(const results *table, const result_row *like, const char *core) {
    const result_row *row = results_find(table, like, core);
    return row && row->status == RESULT_OK ? row->ns_median : NAN;
}

choice_record results_choices(const results *table, result_filter keep, const void *context) {
    choice_record found = {0};
    for (const result_row *row = table->rows; row < results_end(table); row++) {
        if (strcmp(row->core, "auto") != 0 || result_is_split(row) ||
            !(keep ? keep(row, context) : result_is_query(row->op)))
            continue;
        const result_row *best = results_winner(table, row);
        if (!best) continue;
        double ratio = row->status == RESULT_OK ? row->ns_median / best->ns_median : INFINITY;
        found.cases++;
        found.within += ratio <= CHOICE_MARGIN;
        found.noisy += ratio > CHOICE_MARGIN && strcmp(row->chosen, best->core) == 0;
        if (!(ratio > found.worst_ratio)) continue;
        found.worst = row;
        found.worst_ratio = ratio;
    }
    return found;
}

const ranking_entry *ranking_find(const ranking *self, const char *core) {
    for (size_t i = 0; i < self->count; i++)
        if (strcmp(self->entries[i].core, core) == 0) return &self->entries[i];
    return NULL;
}

int baseline_merit(const char *core) {
    return !strcmp(core, "span") ? 3 : !strcmp(core, "bfs01") ? 2 : result_is_core(core);
}

static const char *choose_baseline(const ranking *self) {
    if (self->baseline && ranking_find(self, self->baseline)) return self->baseline;
    const char *best = self->entries[0].core;
    for (size_t i = 1; i < self->count; i++)
        if (baseline_merit(self->entries[i].core) > baseline_merit(best))
            best = self->entries[i].core;
    return best;
}

/* The core's figures over those of its cases in which the baseline has a time. */
static ranking_entry rank_core(const results *measured, const char *core, const char *baseline) {
    ranking_entry entry = {.core = core};
    for (const result_row *row = measured->rows; row < results_end(measured); row++) {
        const double base = strcmp(row->core, core) ? NAN : results_time(measured, row, baseline);
        if (isnan(base)) continue;
        entry.cases++;
        entry.ns += log(row->ns_median);
        entry.speedup += log(base / row->ns_median);
        entry.spread += (row->ns_high - row->ns_low) / row->ns_median;
    }
    const double cases = fmax(1, (double)entry.cases);
    entry.ns = exp(entry.ns / cases);
    entry.speedup = exp(entry.speedup / cases);
    entry.spread /= cases;
    return entry;
}

static int by_rank(const void *left, const void *right) {
    const ranking_entry *a = left, *b = right;
    if (a->cases != b->cases) return a->cases > b->cases ? -1 : 1;
    if (a->speedup != b->speedup) return a->speedup > b->speedup ? -1 : 1;
    return strcmp(a->core, b->core);
}

static void rank_measured(ranking *self, const results *measured) {
    self->baseline = choose_baseline(self);
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++) {
        const ranking_entry entry = rank_core(measured, self->entries[i].core, self->baseline);
        if (entry.cases) self->entries[kept++] = entry;
    }
    self->count = kept;
    qsort(self->entries, self->count, sizeof *self->entries, by_rank);
    self->cases = self->entries[0].cases;
    for (size_t i = 0; i < self->count && !self->winner; i++)
        if (result_is_core(self->entries[i].core)) self->winner = self->entries[i].core;
}

ranking results_rank(const results *table, result_op op, result_filter keep, const void *context,
                     const char *baseline) {
    results measured = {.rows = must_allocate(table->count + 1, sizeof(result_row))};
    ranking found = {must_allocate(table->count + 1, sizeof(ranking_entry)), .baseline = baseline};
    for (const result_row *row = table->rows; row < results_end(table); row++) {
        if (row->op != op || row->status != RESULT_OK ||
            (keep ? !keep(row, context) : result_is_split(row)))
            continue;
        measured.rows[measured.count++] = *row;
        if (!ranking_find(&found, row->core)) found.entries[found.count++].core = row->core;
    }
    results_sort(&measured);
    if (found.count) rank_measured(&found, &measured);
    free(measured.rows);
    return found;
}

void ranking_free(ranking *self) {
    free(self->entries);
    *self = (ranking){0};
}
