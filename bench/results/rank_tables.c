/* Every ranking of a run: a table for each workload, and then the winners. */
#include "commands.h"
#include "list.h"
#include "text.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_COLUMNS = 5 };

typedef struct {
    FILE *out;
    const results *table;
    const char *baseline; /* or NULL */
} page;

static bool is_named(const result_row *row, const char *core) { return !strcmp(row->core, core); }

static ranking rank(const page *self, result_op op, result_filter keep, const void *context) {
    return results_rank(self->table, op, keep, context, self->baseline);
}

static case_text label_of(const results *table, const char *core) {
    const result_row *row = table->rows;
    while (!is_named(row, core)) row++;
    return format_core(row);
}

/* ---- Groups. Past two turns the baseline and most cores drop out, so those rank apart. ---- */

static bool in_group(const result_row *row, const void *context) {
    const result_row *like = context;
    if (strcmp(row->workload, like->workload) != 0 || strcmp(row->board, like->board) != 0 ||
        row->shift != like->shift)
        return false;
    if (*like->board || result_is_growth(like)) return row->turns == like->turns;
    return (row->turns > 2) == (like->turns > 2);
}

static bool is_ranked_in(const result_row *row, const void *like) {
    return in_group(row, like) && !result_is_split(row);
}

static case_text name_group(const results *table, const result_row *like) {
    bool one_size = true;
    for (const result_row *row = table->rows; row < results_end(table); row++)
        one_size &= !in_group(row, like) || (row->rows == like->rows && row->cols == like->cols);
    result_row whole = *like;
    whole.mix = "none";
    if (*like->board) return format_case(&whole);
    case_text out;
    char size[32] = "";
    if (one_size) snprintf(size, sizeof size, " %dx%d", like->rows, like->cols);
    snprintf(out.text, sizeof out.text, "%.64s%s%s%s%s", like->workload, size,
             like->shift ? " " : "", like->shift ? llk_shift_name(like->shift) : "",
             like->turns > 2 ? ", over 2 turns" : "");
    return out;
}

static double largest_index(const results *table, const result_row *like, const char *core) {
    double most = NAN;
    for (const result_row *row = table->rows; row < results_end(table); row++)
        if (in_group(row, like) && is_named(row, core)) most = fmax(most, row->index_bytes);
    return most;
}

typedef struct {
    const char *title;
    ranking order;
} column;

/* The first `detailed` columns get speed and spread beside the time. */
typedef struct {
    column columns[MOST_COLUMNS];
    size_t count, detailed;
    bool shows_index;
} layout;

static void add_column(layout *table, const char *title, ranking order) {
    if (order.count) table->columns[table->count++] = (column){title, order};
    if (!order.count) ranking_free(&order);
}

/* True if the time is over fewer cases than the others'. */
static bool add_entry(columns *shown, const ranking *order, const char *core, bool detailed) {
    const ranking_entry *entry = ranking_find(order, core);
    const bool partial = entry && entry->cases < order->cases;
    columns_add(shown, "%s%c", entry ? format_time(entry->ns).text : "-", partial ? '*' : ' ');
    if (!detailed) return partial;
    if (!entry || strcmp(core, "floor") == 0) {
        columns_span(shown, 2, entry ? "(a bare call)" : "");
    } else {
        columns_add(shown, "%sx", format_number(entry->speedup).text);
        columns_add(shown, "%.0f%%", 100 * entry->spread);
    }
    return partial;
}

static void print_titles(const page *self, const result_row *like, const layout *table,
                         columns *shown) {
    const ranking *first = &table->columns[0].order, *second = &table->columns[1].order;
    fprintf(self->out, "\n%s: %zu case%s", name_group(self->table, like).text, first->cases,
            first->cases == 1 ? "" : "s");
    if (table->detailed && table->count > 1 && second->cases != first->cases)
        fprintf(self->out, " (%s: %zu)", table->columns[1].title, second->cases);
    if (table->detailed) fprintf(self->out, "; speed against %s", first->baseline);
    if (!table->detailed) fputs("; one link test, asked in other ways", self->out);
    if (table->detailed && table->count > 1 && strcmp(first->baseline, second->baseline) != 0)
        fprintf(self->out, ", and for %s against %s", table->columns[1].title, second->baseline);
    fputc('\n', self->out);
    columns_span(shown, 1, "");
    for (size_t i = 0; i < table->count; i++) {
        columns_add(shown, "%8s ", table->columns[i].title);
        if (i >= table->detailed) continue;
        columns_add(shown, "   speed");
        columns_add(shown, "spread");
    }
    columns_row(shown, table->shows_index ? "   index" : "");
}

/* One line a core, in the order of the first column. Frees the columns. */
static void print_table(const page *self, const result_row *like, layout *table) {
    if (!table->count) return;
    const ranking *first = &table->columns[0].order;
    columns shown = {.layout = "l12 r", .indent = 2};
    print_titles(self, like, table, &shown);
    bool partial = false;
    for (size_t line = 0; line < first->count; line++) {
        const char *core = first->entries[line].core;
        columns_add(&shown, "%s", label_of(self->table, core).text);
        for (size_t i = 0; i < table->count; i++)
            partial |= add_entry(&shown, &table->columns[i].order, core, i < table->detailed);
        const short_text index = format_bytes(largest_index(self->table, like, core));
        columns_row(&shown, table->shows_index ? index.text : "");
    }
    columns_finish(&shown, self->out);
    if (partial) fputs("  * over the fewer cases that it could answer\n", self->out);
    for (size_t i = 0; i < table->count; i++) ranking_free(&table->columns[i].order);
}

static void print_ops(const page *self, const result_row *like, const result_op ops[4]) {
    layout table = {.detailed = 2, .shows_index = ops[0] == OP_LINK};
    for (size_t i = 0; i < 4; i++)
        add_column(&table, result_op_names[ops[i]], rank(self, ops[i], is_ranked_in, like));
    print_table(self, like, &table);
}

static bool is_other_way(const result_row *row) {
    return row->op == OP_LATENCY || row->op == OP_COLD || result_is_split(row);
}

typedef struct {
    const results *table;
    const result_row *like;
    const char *split; /* a mix of result_is_split, or NULL for the others */
} way;

/* The plain `link` column covers only the cases that were also asked in another way. */
static bool in_way(const result_row *row, const void *context) {
    const way *wanted = context;
    if (wanted->split) return in_group(row, wanted->like) && strcmp(row->mix, wanted->split) == 0;
    if (!is_ranked_in(row, wanted->like)) return false;
    for (const result_row *other = wanted->table->rows; other < results_end(wanted->table);
         other++) {
        if (!is_other_way(other)) continue;
        result_row plain = *other;
        plain.op = row->op;
        if (result_is_split(other)) plain.mix = "all";
        if (result_same_case(&plain, row)) return true;
    }
    return false;
}

static void print_other_ways(const page *self, const result_row *like) {
    const way whole = {self->table, like, NULL};
    layout table = {0};
    add_column(&table, "link", rank(self, OP_LINK, in_way, &whole));
    add_column(&table, "linked", rank(self, OP_LINK, in_way, &(way){self->table, like, "linked"}));
    add_column(&table, "unlinked",
               rank(self, OP_LINK, in_way, &(way){self->table, like, "unlinked"}));
    add_column(&table, "latency", rank(self, OP_LATENCY, in_way, &whole));
    add_column(&table, "cold", rank(self, OP_COLD, in_way, &whole));
    print_table(self, like, &table);
}

/* These boards rank nothing: only the growth of the time matters. */
static void print_growth(const page *self, const result_row *like) {
    const results *table = self->table;
    const char *core = results_find(table, like, "auto") ? "auto" : like->core;
    const result_row *first = NULL;
    columns shown = {.layout = "l34 r8 l", .indent = 2};
    fprintf(self->out, "\n%s: %s, with %s\n", like->workload,
            like->op == OP_MOVES    ? "listing all moves"
            : like->op == OP_REPLAY ? "replaying a whole game"
                                    : result_op_names[like->op],
            core);
    for (const result_row *row = like; row < results_end(table); row++) {
        if (!in_group(row, like) || !is_named(row, core)) continue;
        bool is_timed = row->status == RESULT_OK;
        columns_add(&shown, "%s", format_case(row).text);
        columns_add(&shown, "%s",
                    is_timed ? format_time(row->ns_median).text : result_status_names[row->status]);
        char grown[96] = "", gain[64] = "";
        if (is_timed && first)
            snprintf(grown, sizeof grown, " %.1fx the time for %.1fx the cells",
                     row->ns_median / first->ns_median,
                     (double)(row->rows * row->cols) / (first->rows * first->cols));
        if (is_timed && !first) first = row;
        const result_row *plain = results_find(table, row, "auto-pairs");
        if (is_timed && plain && plain != row && plain->status == RESULT_OK)
            snprintf(gain, sizeof gain, "%s (%sx the speed of auto-pairs)", *grown ? " " : "",
                     format_number(plain->ns_median / row->ns_median).text);
        columns_add(&shown, "%s%s", grown, gain);
        columns_end_row(&shown);
    }
    columns_finish(&shown, self->out);
}

static void print_group(const page *self, const result_row *like) {
    if (result_is_growth(like)) {
        print_growth(self, like);
        return;
    }
    if (like->op == OP_WHOLE) {
        report_op(self->out, self->table, OP_WHOLE);
        return;
    }
    print_ops(self, like, (result_op[]){OP_LINK, OP_BATCH, OP_BUILD, OP_UPDATE});
    print_other_ways(self, like);
    print_ops(self, like, (result_op[]){OP_GAME, OP_MOVES, OP_HINT, OP_PATH});
}

/* ---- The winners ---- */

static void add_winners(const page *self, const result_row *like, columns *shown) {
    ranking orders[] = {rank(self, OP_LINK, is_ranked_in, like),
                        rank(self, OP_BATCH, is_ranked_in, like)};
    if (orders[0].winner || orders[1].winner) {
        columns_add(shown, "  %s", name_group(self->table, like).text);
        for (const ranking *order = orders; order < orders + 2; order++) {
            if (order->winner)
                columns_add(shown, "%s, %sx %s", order->winner,
                            format_number(ranking_find(order, order->winner)->speedup).text,
                            order->baseline);
            else
                columns_add(shown, "-");
        }
        columns_end_row(shown);
    }
    ranking_free(&orders[0]);
    ranking_free(&orders[1]);
}

static void print_overall(const page *self, result_op op) {
    FILE *out = self->out;
    ranking order = rank(self, op, NULL, NULL);
    if (order.cases > 1) {
        fprintf(out, "%s, geometric mean of speed against %s over %zu shared cases:\n ",
                result_op_names[op], order.baseline, order.cases);
        for (size_t i = 0; i < order.count; i++)
            if (order.entries[i].cases == order.cases &&
                strcmp(order.entries[i].core, "floor") != 0)
                fprintf(out, " %s %sx ", label_of(self->table, order.entries[i].core).text,
                        format_number(order.entries[i].speedup).text);
        fputc('\n', out);
    }
    ranking_free(&order);
}

static void print_auto(FILE *out, const results *table) {
    choice_record found = results_choices(table, NULL, NULL);
    const result_row *worst = found.worst;
    if (!worst) return;
    fprintf(
        out,
        "auto is within %.0f%% of the best core in %zu of %zu link and batch cases. Its worst:\n  ",
        100 * (CHOICE_MARGIN - 1), found.within, found.cases);
    if (worst->status != RESULT_OK)
        text_report(out, "%s, %s: %s, where %s was not", result_op_names[worst->op],
                    format_case(worst).text, result_status_names[worst->status],
                    results_winner(table, worst)->core);
    else
        text_report(out, "%s, %s: as %s, %.2fx the time of %s", result_op_names[worst->op],
                    format_case(worst).text, worst->chosen, found.worst_ratio,
                    results_winner(table, worst)->core);
    if (found.noisy)
        fprintf(out,
                "  In %zu of the %zu misses it had chosen the best core, so the gap is noise.\n",
                found.noisy, found.cases - found.within);
}

/* A core that was never measured must not simply vanish from the ranking. */
static void print_absences(FILE *out, const results *table) {
    for (const result_row *first = table->rows; first < results_end(table); first++) {
        if (!results_is_first(table, first, result_of_core)) continue;
        size_t counts[3] = {0};
        for (const result_row *row = table->rows; row < results_end(table); row++)
            counts[row->status] += result_of_core(row, first);
        if (counts[RESULT_OVER_BUDGET])
            fprintf(out, "%s was over-budget in %zu of its %zu cases.\n", format_core(first).text,
                    counts[RESULT_OVER_BUDGET], counts[RESULT_OK] + counts[RESULT_OVER_BUDGET]);
        else if (!counts[RESULT_OK])
            fprintf(out, "%s is unsupported in every case.\n", format_core(first).text);
        if (*first->language && counts[RESULT_OK] && counts[RESULT_UNSUPPORTED])
            fprintf(out, "%s skipped %zu cases, past its MAX_SIDE= or its rules.\n",
                    format_core(first).text, counts[RESULT_UNSUPPORTED]);
    }
}

void report_ranking(FILE *out, const results *table, const char *baseline) {
    const page self = {out, table, baseline};
    const result_run *run = &table->run;
    if (*run->cpu)
        text_report(out, "%s, %s; %s %s; commit %s; seed %s", run->cpu, table->rows[0].isa,
                    run->compiler, run->flags, run->commit, run->seed);
    fputs(
        "Times are per operation: geometric means of the cases' medians. Spread is (high - low) / "
        "median.\n",
        out);
    bool queried = false;
    for (const result_row *row = table->rows; row < results_end(table); row++) {
        if (results_is_first(table, row, in_group)) print_group(&self, row);
        queried |= result_is_query(row->op) && !result_is_split(row) && row->status == RESULT_OK;
    }
    fputc('\n', out);
    if (queried) {
        columns shown = {.layout = "l48 l24 l"};
        columns_row(&shown, "Winners", "link", "batch");
        for (const result_row *row = table->rows; row < results_end(table); row++)
            if (results_is_first(table, row, in_group)) add_winners(&self, row, &shown);
        columns_finish(&shown, out);
        fputc('\n', out);
    }
    print_overall(&self, OP_LINK);
    print_overall(&self, OP_BATCH);
    print_auto(out, table);
    print_absences(out, table);
}
