/* Picking cases out of a report, and the figures that take several of them. */
#include "report.h"
#include <stdlib.h>

bool query_matches(const result_row *row, const void *wanted) {
    const query *q = wanted;
    return row->op == q->op && (!q->workload || same(q->workload, row->workload)) &&
           (q->mix ? same(q->mix, row->mix) : !result_is_split(row)) &&
           (!q->board || same(q->board, row->board)) && (!q->rows || q->rows == row->rows) &&
           (!q->cols || q->cols == row->cols) && (!q->turns || q->turns == row->turns) &&
           (q->fill == 0 || q->fill == row->fill);
}

query query_like(const result_row *row) {
    return (query){row->op,   row->workload, row->mix,   row->board,
                   row->rows, row->cols,     row->turns, row->fill};
}

case_list cases_select(const report *self, query wanted) {
    case_list list = {0};
    const results *all = &self->table;
    for (const result_row *row = all->rows; row < all->rows + all->count; row++) {
        if (!query_matches(row, &wanted)) continue;
        if (!list.count || case_order(list.items[list.count - 1], row) != 0) {
            LIST_ADD(list, row);
        } else if (list.items[list.count - 1]->status != RESULT_OK) {
            list.items[list.count - 1] = row; /* a measured row also knows the case's hit rate */
        }
    }
    pool_keep((void *)list.items);
    return list;
}

case_list cases_only(const result_row *row) {
    case_list list = {0};
    if (row) LIST_ADD(list, row);
    pool_keep((void *)list.items);
    return list;
}

static const result_row *first_case(const report *self, query wanted) {
    case_list list = cases_select(self, wanted);
    return list.count ? list.items[0] : NULL;
}

const result_row *case_classic(const report *self, result_op op) {
    return first_case(self, (query){op, "play", .rows = 8, .cols = 18, .turns = 2});
}

const result_row *case_game(const report *self, result_op op) {
    const result_row *row = case_classic(self, op);
    if (!row) row = first_case(self, (query){.op = op, .workload = "play"});
    return row ? row : first_case(self, (query){.op = op});
}

static bool has_index_costs(const report *self, const result_row *like) {
    for (size_t n = 0; n < self->cores.count; n++) {
        const char *core = self->cores.items[n].name;
        const result_row *row = case_row(self, like, OP_LINK, core);
        if (row && row->status == RESULT_OK && row->index_bytes > 0 && result_is_core(core) &&
            case_time(self, like, OP_BUILD, core) > 0 && case_time(self, like, OP_UPDATE, core) > 0)
            return true;
    }
    return false;
}

/* The case that is nearest to the given board, by ratios of cells and of fill. */
static const result_row *nearest(const report *self, query wanted, double cells, double fill) {
    case_list list = cases_select(self, wanted);
    const result_row *best = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < list.count; i++) {
        const result_row *row = list.items[i];
        double gap = fabs(log(cells_of(row) / cells)) + fabs(log((row->fill + 1e-9) / fill));
        if (gap >= least || !has_index_costs(self, row)) continue;
        best = row;
        least = gap;
    }
    return best;
}

case_list cases_for_indexes(const report *self) {
    const result_row *small = nearest(self, (query){.workload = "play"}, 8 * 18, 1);
    const result_row *large =
        nearest(self, (query){.workload = "random", .turns = 2}, 1024 * 1024, 0.1);
    if (!large) large = nearest(self, (query){.workload = "file"}, 1024 * 1024, 0.1);
    case_list list = {0};
    if (small) LIST_ADD(list, small);
    if (large) LIST_ADD(list, large);
    pool_keep((void *)list.items);
    return list;
}

case_list cases_large(const report *self) {
    static const double fills[] = {0.5, 0.1, 0.02};
    case_list list = {0};
    for (int side = 256; side <= 4096; side *= 4) {
        for (size_t f = 0; f < 3; f++) {
            query wanted = {OP_LINK, "random", "balanced", NULL, side, side, 2, fills[f]};
            const result_row *row = first_case(self, wanted);
            if (row) LIST_ADD(list, row);
        }
    }
    pool_keep((void *)list.items);
    return list.count == 9 ? list : (case_list){0};
}

result_row case_with(const result_row *like, result_op op) {
    result_row other = *like;
    other.op = op;
    if (op == OP_BUILD || op == OP_UPDATE) other.mix = "none";
    return other;
}

static double time_in(const results *run, const result_row *like, measure wanted) {
    if (!wanted.core) return 1;
    if (!like) return NAN;
    const result_row key = case_with(like, wanted.op);
    return results_time(run, &key, wanted.core);
}

const result_row *case_row(const report *self, const result_row *like, result_op op,
                           const char *core) {
    if (!like) return NULL;
    const result_row key = case_with(like, op);
    return results_find(&self->table, &key, core);
}

double case_time(const report *self, const result_row *like, result_op op, const char *core) {
    return time_in(&self->table, like, (measure){op, core});
}

const result_row *case_winner(const report *self, const result_row *like, result_op op) {
    if (!like) return NULL;
    const result_row key = case_with(like, op);
    return results_winner(&self->table, &key);
}

size_t row_runs(const report *self, const result_row *row) {
    size_t runs = 0;
    for (size_t r = 0; r < self->runs.count; r++)
        runs += time_in(&self->runs.items[r], row, (measure){row->op, row->core}) > 0;
    return runs;
}

ranking report_rank(const report *self, query wanted) {
    ranking ranked = results_rank(&self->table, wanted.op, query_matches, &wanted, self->baseline);
    pool_keep(ranked.entries);
    return ranked;
}

estimate estimate_of(double *values, size_t count) {
    if (!count) return (estimate){NAN, NAN, NAN, 0};
    const double median = median_of(values, count);
    return (estimate){median, values[0], values[count - 1], count};
}

estimate cases_ratio(const report *self, case_list cases, measure top, measure bottom) {
    double *ratios = must_allocate(self->runs.count + 1, sizeof *ratios);
    size_t count = 0;
    for (size_t r = 0; r < self->runs.count && cases.count; r++) {
        const results *run = &self->runs.items[r];
        double sum = 0;
        for (size_t i = 0; i < cases.count; i++)
            sum += log(time_in(run, cases.items[i], top) / time_in(run, cases.items[i], bottom));
        if (!isnan(sum)) ratios[count++] = exp(sum / (double)cases.count);
    }
    estimate found = estimate_of(ratios, count);
    free(ratios);
    return found;
}

estimate cases_time(const report *self, case_list cases, measure timed) {
    return cases_ratio(self, cases, timed, (measure){0});
}

void extremes_add(extremes *self, double value, const result_row *row) {
    if (isnan(value)) return;
    if (!self->count || value < self->least) self->least = value, self->least_case = row;
    if (!self->count || value > self->most) self->most = value, self->most_case = row;
    self->count++;
}

run_facts report_facts(const report *self) {
    const results *all = &self->table;
    run_facts found = {0};
    double *spreads = pool_keep(must_allocate(all->count + 1, sizeof *spreads));
    for (const result_row *row = all->rows; row < results_end(all); row++) {
        const size_t runs = row_runs(self, row);
        found.late += row->status == RESULT_OVER_BUDGET;
        found.timed += runs > 0;
        if (runs > found.runs) found.runs = runs, found.repeated = 0;
        if (runs && runs == found.runs)
            spreads[found.repeated++] = (row->ns_high - row->ns_low) / row->ns_median;
    }
    for (const results *run = self->runs.items; run < self->runs.items + self->runs.count; run++)
        for (const result_row *row = run->rows; row < results_end(run); row++)
            found.retimed += row->retimed > 0;
    found.spread = estimate_of(spreads, found.repeated).median;
    found.wide_spread = found.repeated ? spreads[found.repeated * 9 / 10] : NAN;
    return found;
}

extremes report_build_costs(const report *self, const char *core) {
    case_list cases = cases_select(self, (query){.op = OP_LINK});
    extremes found = {0};
    for (size_t i = 0; i < cases.count; i++) {
        const result_row *like = cases.items[i];
        double build = case_time(self, like, OP_BUILD, core);
        extremes_add(&found, build / case_time(self, like, OP_LINK, core), like);
    }
    return found;
}

static bool is_choice_in(const result_row *row, const void *workload) {
    if (!workload) return result_is_query(row->op);
    return same(row->workload, workload) && (result_is_query(row->op) || row->op == OP_WHOLE);
}

choice_record report_choices(const report *self, const char *workload) {
    return results_choices(&self->table, is_choice_in, workload);
}
