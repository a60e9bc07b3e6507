/* The list of tables, and those that rank the cores. Each caption says what its table leaves out.
 */
#include "tables.h"

static void add_rank(table *self, const ranking_entry *entry, bool with_spread) {
    const ranking_entry none = {.ns = NAN, .speedup = NAN, .spread = NAN};
    const ranking_entry *shown = entry ? entry : &none;
    table_add(self, say_number(shown->ns), say_times(shown->speedup));
    if (with_spread) table_add(self, say_percent(shown->spread));
    table_add(self, say_count(entry ? (double)entry->cases : NAN));
}

static void fill_ranking(table *self, const report *source, const char *workload) {
    const query singles = {.workload = workload}, batches = {OP_BATCH, .workload = workload};
    const ranking single = report_rank(source, singles), batch = report_rank(source, batches);
    const ranking *order = single.count ? &single : &batch;
    if (!order->count) return;
    table_start(self, "lrrrrrrr", "core|single (ns)|speed|spread|cases|batch (ns)|speed|cases");
    const char *base = say_core(source, order->baseline);
    const size_t cases = cases_select(source, single.count ? singles : batches).count;
    if (order->cases < cases)
        self->caption = pool_text("This leaves out %zu of the %zu cases, where %s has no time (it "
                                  "is unsupported or over budget).",
                                  cases - order->cases, cases, base);
    if (batch.count && !same(batch.baseline, order->baseline))
        self->caption = pool_join(
            self->caption, " ",
            pool_text("The speed of batches is a multiple of that of %s, as the baseline has none.",
                      say_core(source, batch.baseline)));
    self->method = pool_text(
        "Times are geometric means over the cases in which %s has a time. Speed is a multiple of "
        "that of %s doing the same. Spread is a time's range over its median, on average. A row "
        "with fewer cases comes last, and its times do not compare with the others'.",
        base, base);
    for (const ranking_entry *one = order->entries; one < order->entries + order->count; one++) {
        table_add(self, say_core(source, one->core));
        add_rank(self, ranking_find(&single, one->core), true);
        add_rank(self, ranking_find(&batch, one->core), false);
    }
}

static void fill_play(table *self, const report *source) { fill_ranking(self, source, "play"); }
static void fill_random(table *self, const report *source) { fill_ranking(self, source, "random"); }
static void fill_files(table *self, const report *source) { fill_ranking(self, source, "file"); }
static void fill_adversarial(table *self, const report *source) {
    fill_ranking(self, source, "adversarial");
}

static void list_winners(table *self, const report *source, const char *workload) {
    table_start(self, "lrlrrlrl", "case|pairs that link|single|ns|speed|batch|ns|auto takes");
    self->method = pool_text("The fastest core in each case. Its speed is a multiple of that of "
                             "%s, or of the core in brackets where that has no time.",
                             say_core(source, source->baseline));
    case_list cases = cases_select(source, (query){.workload = workload});
    for (size_t i = 0; i < cases.count; i++) {
        const result_row *one = case_winner(source, cases.items[i], OP_LINK);
        if (!one) continue;
        const result_row *many = case_winner(source, one, OP_BATCH);
        const result_row *chosen = case_row(source, one, OP_LINK, "auto");
        double speed = case_time(source, one, OP_LINK, source->baseline) / one->ns_median;
        double other = case_time(source, one, OP_LINK, "bfs01") / one->ns_median;
        table_add(self, say_case(one), say_percent(one->hit_rate), say_core(source, one->core),
                  say_number(one->ns_median),
                  isnan(speed) && other > 0 ? pool_text("%s (bfs01)", say_times(other))
                                            : say_times(speed),
                  many ? say_core(source, many->core) : "–",
                  say_number(many ? many->ns_median : NAN),
                  chosen && *chosen->chosen ? pool_visible(chosen->chosen) : "–");
    }
}

static void fill_winners(table *self, const report *source) { list_winners(self, source, NULL); }
static void fill_boards(table *self, const report *source) { list_winners(self, source, "file"); }

static void add_choices(table *self, const char *name, choice_record found) {
    if (found.worst)
        table_add(self, name, pool_text("%zu of %zu", found.within, found.cases),
                  isinf(found.worst_ratio) ? "no time" : say_times(found.worst_ratio),
                  say_case_and_op(found.worst));
}

static void fill_auto(table *self, const report *source) {
    table_start(self, "lrrl",
                pool_text("workload|within %s of the best|at worst|worst case",
                          say_percent(CHOICE_MARGIN - 1)));
    self->caption = "auto's time over that of the fastest core, in every case of single calls and "
                    "of batches, and in each whole program.";
    const char *last = "";
    for (size_t i = 0; i < source->table.count; i++) {
        const char *workload = source->table.rows[i].workload;
        if (!same(workload, last))
            add_choices(self, pool_visible(workload), report_choices(source, last = workload));
    }
    add_choices(self, "all link tests", report_choices(source, NULL));
}

static void add_losses(table *self, const report *source, case_list cases, const char *core) {
    size_t slower = 0, lost = 0, late = 0;
    extremes ratios = {0};
    for (size_t i = 0; i < cases.count; i++) {
        const result_row *row = case_row(source, cases.items[i], OP_LINK, core);
        const result_row *base = case_row(source, row, OP_LINK, source->baseline);
        if (!base || base->status != RESULT_OK) continue;
        late += row->status == RESULT_OVER_BUDGET;
        if (row->status != RESULT_OK) continue;
        slower += row->ns_median > base->ns_median;
        lost += row->ns_low > base->ns_high;
        extremes_add(&ratios, row->ns_median / base->ns_median, row);
    }
    if (ratios.count || late)
        table_add(self, say_core(source, core),
                  pool_text("%zu of %zu", lost + late, ratios.count + late),
                  say_count((double)slower), say_count((double)late),
                  ratios.count ? say_case(ratios.most_case) : "–",
                  say_times(ratios.count ? ratios.most : NAN));
}

static void fill_losses(table *self, const report *source) {
    const char *base = say_core(source, source->baseline);
    table_start(
        self, "lrrrlr",
        pool_text("core|cases lost|median slower|over budget|worst timed case|time over %s's",
                  base));
    self->caption = pool_text("Single calls, in every case that the core supports and in which %s "
                              "has a time. A case is lost when the core's whole range is above "
                              "%s's, or when it is over budget.",
                              base, base);
    case_list cases = cases_select(source, (query){.op = OP_LINK});
    for (size_t n = 0; n < source->cores.count; n++) {
        const char *core = source->cores.items[n].name;
        if (!same(core, source->baseline) && !same(core, "floor"))
            add_losses(self, source, cases, core);
    }
}

/* How many queries it takes to win back an extra cost. */
static const char *say_payback(const report *source, const result_row *row, result_op op) {
    double extra =
        case_time(source, row, op, row->core) - case_time(source, row, op, source->baseline);
    double saving = case_time(source, row, OP_LINK, source->baseline) - row->ns_median;
    if (isnan(extra) || isnan(saving) || same(row->core, source->baseline)) return "–";
    return saving > 0 ? say_number(fmax(0, extra) / saving) : "never";
}

static void fill_costs(table *self, const report *source) {
    table_start(self, "llrrrrrr",
                "board|core|query (ns)|build (µs)|update (ns)|bits/cell|repay build|repay update");
    case_list cases = cases_for_indexes(source);
    const char *named = "", *base = say_core(source, source->baseline);
    for (size_t i = 0; i < cases.count; i++) {
        const result_row *like = cases.items[i];
        const char *board =
            *like->board ? pool_visible(like->board) : say_size(like->rows, like->cols);
        named = pool_join(named, "; ", say_case(like));
        for (size_t n = 0; n < source->cores.count; n++) {
            const result_row *row = case_row(source, like, OP_LINK, source->cores.items[n].name);
            if (!row || row->status != RESULT_OK || !result_is_core(row->core) ||
                !(row->index_bytes > 0 || same(row->core, source->baseline)))
                continue;
            table_add(self, board, say_core(source, row->core), say_number(row->ns_median),
                      say_number(case_time(source, row, OP_BUILD, row->core) / 1000),
                      say_number(case_time(source, row, OP_UPDATE, row->core)),
                      say_number(8 * row->index_bytes / cells_of(row)),
                      say_payback(source, row, OP_BUILD), say_payback(source, row, OP_UPDATE));
            board = "";
        }
    }
    self->caption = pool_text("The cores that keep memory of their own, beside %s. Cases: %s. The "
                              "last two columns are the single queries after which a core has won "
                              "back what its build, or one update, costs beyond %s's.",
                              base, named, base);
}

static void fill_builds(table *self, const report *source) {
    table_start(self, "lrrrll", "core|8×18 play|least|most|case of the least|case of the most");
    self->caption = "The time of one build, in single queries of the same core on the same board. "
                    "Least and most are over every case in which both were timed.";
    const result_row *classic = case_classic(source, OP_LINK);
    for (size_t n = 0; n < source->cores.count; n++) {
        const char *core = source->cores.items[n].name;
        extremes found = report_build_costs(source, core);
        double game =
            case_time(source, classic, OP_BUILD, core) / case_time(source, classic, OP_LINK, core);
        if (found.count)
            table_add(self, say_core(source, core), say_number(game), say_number(found.least),
                      say_number(found.most), say_case(found.least_case),
                      say_case(found.most_case));
    }
}

#define TABLE(name, title, fill)                                                                   \
    { name, title, fill, NULL }

const table_kind tables[] = {
    TABLE("headline", "In short", fill_headline),
    TABLE("cores", "The cores", fill_core_list),
    TABLE("machine", "The run", fill_machine),
    TABLE("runs", "How many runs timed each case", fill_runs),
    TABLE("sizes", "Each core, by board size and fill", fill_sizes),
    TABLE("uses", "Whole programs", fill_uses_table),
    TABLE("play", "Ranking: game-size boards", fill_play),
    TABLE("random", "Ranking: random boards", fill_random),
    TABLE("adversarial", "Ranking: the adversarial case", fill_adversarial),
    TABLE("files", "Ranking: boards from files", fill_files),
    TABLE("boards", "The winner on each file", fill_boards),
    TABLE("latency", "Throughput, latency and cold caches", fill_latency_table),
    TABLE("pairs", "Pairs that link, and pairs that do not", fill_pairs_table),
    TABLE("counts", "What a query does", fill_counts_table),
    TABLE("auto", "How well auto chooses", fill_auto),
    TABLE("losses", "Where each core loses to the baseline", fill_losses),
    TABLE("costs", "What an index costs", fill_costs),
    TABLE("builds", "What a build costs, in queries", fill_builds),
    TABLE("games", "Paths, hints, moves and whole games", fill_games),
    TABLE("shifted", "Games with a shift", fill_shifted),
    TABLE("growth", "How long jobs grow", fill_growth),
    TABLE("study", "Solvability", fill_study),
    TABLE("shifts", "Solvability under shifts", fill_study_shifts),
    TABLE("all-counts", "The counts of every case", fill_all_counts),
    TABLE("winners", "The winner of every case", fill_winners),
    {0},
};
