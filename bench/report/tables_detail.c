/* The tables of single cases in detail, of long jobs, and of the study. */
#include "tables.h"

static const char ranges[] =
    "In brackets is the range: that of the runs, or of the repetitions "
    "where only one run timed the case. It is left out where both ends round alike.";

const char *say_time(const result_row *row, double unit, bool range) {
    if (!row || row->status != RESULT_OK)
        return row && row->status == RESULT_OVER_BUDGET ? "over budget" : "–";
    const char *text = say_number(row->ns_median / unit);
    return range ? say_ranged(text, row->ns_low / unit, row->ns_high / unit) : text;
}

typedef struct {
    result_op op;
    const char *mix; /* NULL for that of the case */
} variant;

/* A row for each core, fastest first. Each column asks the case with another op or mix. */
static void add_side_by_side(table *self, const report *source, const result_row *like,
                             const variant *columns, size_t count) {
    self->method = ranges;
    ranking ranked = report_rank(source, query_like(like));
    for (size_t i = 0; i < ranked.count; i++) {
        const char *core = ranked.entries[i].core;
        table_add(self, say_core(source, core));
        for (const variant *column = columns; column < columns + count; column++) {
            result_row asked = *like;
            if (column->mix) asked.mix = column->mix;
            table_add(self, say_time(case_row(source, &asked, column->op, core), 1, true));
        }
    }
}

void fill_latency_table(table *self, const report *source) {
    const result_row *like = case_game(source, OP_LATENCY);
    if (!like) like = case_game(source, OP_COLD);
    if (!like) return;
    table_start(self, "lrrrr", "core|single call|batch|latency|cold");
    self->caption = pool_text("Nanoseconds per query on %s.", say_case(like));
    const variant columns[] = {
        {.op = OP_LINK}, {.op = OP_BATCH}, {.op = OP_LATENCY}, {.op = OP_COLD}};
    const result_row *single = case_winner(source, like, OP_LINK);
    add_side_by_side(self, source, single ? single : like, columns, 4);
}

void fill_pairs_table(table *self, const report *source) {
    const result_row *like = case_game(source, OP_LINK);
    if (!like) return;
    result_row linked = *like;
    linked.mix = "linked";
    if (!case_winner(source, &linked, OP_LINK)) return;
    table_start(self, "lrrr", "core|all pairs|pairs that link|pairs that do not");
    self->caption = pool_text("Nanoseconds per single call on %s, where %s of the pairs link.",
                              say_case(like), say_percent(like->hit_rate));
    const variant columns[] = {{.mix = NULL}, {.mix = "linked"}, {.mix = "unlinked"}};
    add_side_by_side(self, source, like, columns, 3);
}

const result_row *counted_case(const report *source) {
    const query classic = {OP_LINK, "play", .rows = 8, .cols = 18, .turns = 2};
    for (size_t i = 0; i < source->counts.count; i++)
        if (query_matches(&source->counts.items[i].asked, &classic))
            return &source->counts.items[i].asked;
    return source->counts.count ? &source->counts.items[0].asked : NULL;
}

#define COUNT_HEADER "core|instructions|branches|mispredicted|L1 misses|last-level misses"

/* The counts of one case, or of all with their names. */
static void add_counts(table *self, const report *source, const result_row *only) {
    self->method = pool_text("Counts are per operation, from valgrind's simulation of a processor, "
                             "with the instruction set %s. Misses are those of data.",
                             pool_visible(source->counts.items[0].asked.isa));
    if (*counts_warning(source))
        self->caption = pool_join(self->caption, " ", counts_warning(source));
    const result_row *last = NULL;
    for (size_t i = 0; i < source->counts.count; i++) {
        const count_row *row = &source->counts.items[i];
        if (!report_core(source, row->asked.core) || (only && case_order(only, &row->asked)))
            continue;
        if (!only)
            table_add(self,
                      !last || case_order(last, &row->asked) ? say_case_and_op(&row->asked) : "");
        last = &row->asked;
        table_add(self, say_core(source, row->asked.core));
        for (size_t k = 0; k < COUNT_KINDS; k++)
            table_add(self, say_count_per_query(row->counts[k]));
    }
}

void fill_counts_table(table *self, const report *source) {
    const result_row *like = counted_case(source);
    if (!like) return;
    table_start(self, "lrrrrr", COUNT_HEADER);
    self->caption = pool_text("On %s.", say_case_and_op(like));
    add_counts(self, source, like);
}

void fill_all_counts(table *self, const report *source) {
    table_start(self, "llrrrrr", "case|" COUNT_HEADER);
    if (source->counts.count) add_counts(self, source, NULL);
}

void fill_games(table *self, const report *source) {
    const result_row *like = case_game(source, OP_GAME);
    if (!like) return;
    table_start(self, "lrrrr", "core|path (ns)|hint (ns)|all moves (ns)|game (µs)");
    self->caption = pool_text("On %s. Paths are asked of pairs that link. A game builds the board, "
                              "then lists all moves and makes one until none is left.",
                              say_case(like));
    self->method = ranges;
    ranking ranked = report_rank(source, query_like(like));
    for (size_t i = 0; i < ranked.count; i++) {
        const char *core = ranked.entries[i].core;
        table_add(self, say_core(source, core));
        for (result_op op = OP_PATH; op <= OP_GAME; op++)
            table_add(self, say_time(case_row(source, like, op, core), op == OP_GAME ? 1000 : 1,
                                     op == OP_GAME));
    }
}

static void add_game(table *self, const report *source, const result_row *like) {
    const result_row *best = case_winner(source, like, OP_GAME);
    const measure base = {OP_GAME, source->baseline}, chosen = {OP_GAME, "auto"};
    if (!best) return;
    table_add(self, say_size(like->rows, like->cols), llk_shift_name(like->shift),
              say_time(case_row(source, like, OP_GAME, base.core), 1000, true),
              say_time(case_row(source, like, OP_GAME, chosen.core), 1000, true),
              say_times(cases_ratio(source, cases_only(like), base, chosen).median),
              say_core(source, best->core));
}

void fill_shifted(table *self, const report *source) {
    const char *base = say_core(source, source->baseline);
    table_start(self, "llrrrl",
                pool_text("board|shift|%s (µs)|auto (µs)|speed|fastest core", base));
    self->caption = pool_text("Whole games. Speed is auto's, as a multiple of %s's.", base);
    self->method = ranges;
    case_list cases = cases_select(source, (query){OP_GAME, .workload = "shifted"});
    for (size_t i = 0; i < cases.count; i++) {
        result_row still = *cases.items[i];
        still.workload = "play";
        still.shift = LLK_SHIFT_NONE;
        if (!i || cases.items[i - 1]->rows != still.rows || cases.items[i - 1]->cols != still.cols)
            add_game(self, source, &still);
        add_game(self, source, cases.items[i]);
    }
}

/* The same job on the next larger board, or NULL. The table has small boards first. */
static const result_row *grown(const report *source, const result_row *small) {
    for (const result_row *row = small + 1; row < source->table.rows + source->table.count; row++)
        if (same(row->workload, small->workload) && row->op == small->op &&
            row->turns == small->turns && same(row->core, small->core) &&
            cells_of(row) > cells_of(small))
            return row;
    return NULL;
}

void fill_growth(table *self, const report *source) {
    table_start(self, "llrrrrr", "job|core|board|ms|larger board|ms|time grows");
    self->caption = "Each job on a board, and on one with about ten times the cells.";
    for (size_t i = 0; i < source->table.count; i++) {
        const result_row *small = &source->table.rows[i];
        const result_row *large = result_is_growth(small) ? grown(source, small) : NULL;
        if (!large || small->status == RESULT_UNSUPPORTED) continue;
        /* Where auto ran, it stands for the cores: the job is the library's, whichever they are. */
        if (result_is_core(small->core) && results_find(&source->table, small, "auto")) continue;
        const char *job = pool_text("%s, %s", small->workload, result_op_names[small->op]);
        table_add(self, small->turns == 2 ? job : pool_join(job, ", ", say_turns(small->turns)),
                  say_core(source, small->core), say_size(small->rows, small->cols),
                  say_time(small, 1e6, false), say_size(large->rows, large->cols),
                  say_time(large, 1e6, false), say_times(large->ns_median / small->ns_median));
    }
}

static void add_study(table *self, const report *source, bool shifted) {
    table_start(self, "llrrrrrr",
                "size|rules|deals|unsolvable|undecided|solvable (%)|interval|random wins (%)");
    self->method = "Deals are uniform. Solvable counts the deals for which a solution was found. "
                   "The interval is Wilson's, at 95%, widened by the undecided deals. Random play "
                   "draws each move uniformly from all moves.";
    extremes steps = {0};
    for (size_t i = 0; i < source->study.count; i++) {
        const study_line *row = &source->study.items[i];
        if ((row->shift != LLK_SHIFT_NONE) != shifted) continue;
        extremes_add(&steps, row->max_steps, NULL);
        table_add(self, say_size(row->rows, row->cols), row->rules, say_count(row->deals),
                  say_count(row->unsolvable), say_count(row->unknown),
                  say_share(row->solvable[0], row->deals),
                  pool_text("%s–%s", say_share(row->solvable[1], row->deals),
                            say_share(row->solvable[2], row->deals)),
                  say_share(row->random[0], row->deals));
    }
    if (steps.count)
        self->caption =
            pool_text("The solver had %s steps for each deal.",
                      steps.least < steps.most
                          ? pool_text("%s to %s", say_count(steps.least), say_count(steps.most))
                          : say_count(steps.most));
}

void fill_study(table *self, const report *source) { add_study(self, source, false); }
void fill_study_shifts(table *self, const report *source) { add_study(self, source, true); }
