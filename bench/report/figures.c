/* The data of each figure: which rows it shows, and in which panel. The look is in plots/NAME.gp.
   Rows with one `panel` are drawn together, and panels with one `group` stand side by side. */
#include "text_table.h"
#include <stddef.h>

#define CASE_COLUMNS "group|panel|workload|board|rows|cols|fill|mix|turns|shift|op|core|language"
#define TIME_COLUMNS CASE_COLUMNS "|ns|low|high|runs|status"

typedef struct {
    table *data;
    const report *source;
    size_t group, panel;
} figure;

static figure start(table *data, const report *source, const char *header) {
    table_start(data, NULL, header);
    return (figure){data, source, 1, 0};
}

static const char *plain(double number) {
    return isnan(number) ? "NaN" : pool_text("%.7g", number);
}
static const char *plain_turns(int turns) { return turns == LLK_ANY_TURNS ? "any" : plain(turns); }

static void add_place(figure *self) {
    table_add(self->data, plain((double)self->group), plain((double)self->panel));
}

static void add_case(figure *self, const result_row *row) {
    add_place(self);
    table_add(self->data, pool_visible(row->workload), pool_visible(row->board), plain(row->rows),
              plain(row->cols), plain(row->fill), pool_visible(row->mix), plain_turns(row->turns),
              llk_shift_name(row->shift), result_op_names[row->op], pool_visible(row->core),
              pool_visible(row->language));
}

static void add_time(figure *self, const result_row *row) {
    add_case(self, row);
    table_add(self->data, plain(row->ns_median), plain(row->ns_low), plain(row->ns_high),
              plain((double)row_runs(self->source, row)), result_status_names[row->status]);
}

/* A panel of every core in these cases. It is left out unless some core could run them. */
static void add_panel(figure *self, case_list cases, result_op op) {
    const report *source = self->source;
    size_t before = self->data->cells.count;
    bool ran = false;
    self->panel++;
    for (size_t n = 0; n < source->cores.count; n++) {
        for (size_t i = 0; i < cases.count; i++) {
            const result_row *row =
                case_row(source, cases.items[i], op, source->cores.items[n].name);
            if (!row) continue;
            add_time(self, row);
            ran |= row->status != RESULT_UNSUPPORTED && !same(row->core, "floor");
        }
    }
    if (ran) return;
    self->data->cells.count = before;
    self->panel--;
}

/* Figures of one op show single calls, or batches if the run has only those. */
static result_op main_op(const report *source) {
    return cases_select(source, (query){.op = OP_LINK}).count ? OP_LINK : OP_BATCH;
}

/* ---- Rankings: a panel for each case ---- */

/* A batch is shown beside the floor of a single call, having none of its own. */
static void add_ranking(figure *self, const result_row *like, result_op op) {
    size_t before = self->panel;
    add_panel(self, cases_only(like), op);
    const result_row *floor = case_row(self->source, like, OP_LINK, "floor");
    if (self->panel > before && op == OP_BATCH && floor && report_core(self->source, "floor"))
        add_time(self, floor);
}

static void fill_ranking(table *data, const report *source) {
    figure self = start(data, source, TIME_COLUMNS);
    case_list cases = cases_select(source, (query){main_op(source), .workload = "play"});
    if (!cases.count) cases = cases_select(source, (query){main_op(source), .workload = "shifted"});
    for (result_op op = OP_LINK; op <= OP_BATCH; op++, self.group++)
        for (size_t i = 0; i < cases.count; i++) add_ranking(&self, cases.items[i], op);
}

/* From the program that asks least to the one that asks most; then those on a large board. */
static void fill_uses(table *data, const report *source) {
    static const char *const uses[] = {"referee", "click",  "screen", "bot",
                                       "search",  "wander", "survey"};
    figure self = start(data, source, TIME_COLUMNS);
    for (size_t k = 0; k < sizeof uses / sizeof *uses; k++) {
        case_list cases = cases_select(source, (query){.op = OP_WHOLE, .mix = uses[k]});
        for (size_t i = 0; i < cases.count; i++) add_ranking(&self, cases.items[i], OP_WHOLE);
    }
}

/* Grouped by turn limit, since that decides which cores can run. Many files get no batches. */
static void fill_boards(table *data, const report *source) {
    figure self = start(data, source, TIME_COLUMNS);
    case_list cases = cases_select(source, (query){main_op(source), .workload = "file"});
    for (size_t first = 0; first < cases.count; first++, self.group++) {
        size_t earlier = 0;
        while (cases.items[earlier]->turns != cases.items[first]->turns) earlier++;
        for (size_t i = first; earlier == first && i < cases.count; i++) {
            if (cases.items[i]->turns != cases.items[first]->turns) continue;
            add_ranking(&self, cases.items[i], OP_LINK);
            if (cases.count <= 4 || cases.items[i]->op == OP_BATCH)
                add_ranking(&self, cases.items[i], OP_BATCH);
        }
    }
}

static void fill_latency(table *data, const report *source) {
    static const result_op ops[] = {OP_BATCH, OP_LINK, OP_LATENCY, OP_COLD};
    figure self = start(data, source, TIME_COLUMNS);
    case_list cases = cases_select(source, (query){.op = OP_LATENCY});
    if (!cases.count) cases = cases_select(source, (query){.op = OP_COLD});
    for (size_t i = 0; i < cases.count; i++, self.group++)
        for (size_t k = 0; k < 4; k++) add_ranking(&self, cases.items[i], ops[k]);
}

static void fill_pairs(table *data, const report *source) {
    static const char *const mixes[] = {"all", "linked", "unlinked"};
    figure self = start(data, source, TIME_COLUMNS);
    case_list cases = cases_select(source, (query){.mix = "linked"});
    for (size_t i = 0; i < cases.count; i++, self.group++) {
        for (size_t k = 0; k < 3; k++) {
            result_row like = *cases.items[i];
            like.mix = mixes[k];
            add_ranking(&self, &like, OP_LINK);
        }
    }
}

/* Uniform pairs mostly count the cost of refusing, so they are left to the table. */
static void fill_counts(table *data, const report *source) {
    const char *header = CASE_COLUMNS;
    for (size_t k = 0; k < COUNT_KINDS; k++) header = pool_join(header, "|", count_names[k]);
    figure self = start(data, source, header);
    const count_row *rows = source->counts.items, *last = NULL;
    bool others = false;
    for (size_t i = 0; i < source->counts.count; i++) others |= !same(rows[i].asked.mix, "uniform");
    for (size_t i = 0; i < source->counts.count; i++) {
        const result_row *asked = &rows[i].asked;
        if (!report_core(source, asked->core) || (others && same(asked->mix, "uniform"))) continue;
        if (!last || case_order(&last->asked, asked) != 0) self.group = ++self.panel;
        last = &rows[i];
        add_case(&self, asked);
        for (size_t k = 0; k < COUNT_KINDS; k++) table_add(data, plain(rows[i].counts[k]));
    }
}

/* ---- Sweeps: a panel for cases that differ in one quantity alone ---- */

typedef LIST_OF(case_list) sweep_list;

static void any_size(query *wanted) { wanted->rows = wanted->cols = 0; }
static void any_fill(query *wanted) { wanted->fill = 0; }
static void any_turns(query *wanted) { wanted->turns = 0; }

/* `loosen` clears the quantity that varies. Sweeps of fewer than `least` cases are left out. */
static sweep_list find_sweeps(const report *source, query wanted, void (*loosen)(query *),
                              size_t least) {
    case_list cases = cases_select(source, wanted);
    sweep_list found = {0};
    for (size_t i = 0; i < cases.count; i++) {
        query others = query_like(cases.items[i]);
        loosen(&others);
        size_t first = 0;
        while (!query_matches(cases.items[first], &others)) first++;
        case_list sweep = first == i ? cases_select(source, others) : (case_list){0};
        if (sweep.count >= least) LIST_ADD(found, sweep);
    }
    pool_keep(found.items);
    return found;
}

/* Three sizes tell the story: the smallest, the one with the most fills, and the largest. */
static void keep_three(sweep_list *sweeps) {
    if (sweeps->count <= 3) return;
    size_t richest = sweeps->count / 2;
    for (size_t i = 1; i + 1 < sweeps->count; i++)
        if (sweeps->items[i].count > sweeps->items[richest].count) richest = i;
    sweeps->items[1] = sweeps->items[richest];
    sweeps->items[2] = sweeps->items[sweeps->count - 1];
    sweeps->count = 3;
}

static const char *const random_mixes[] = {"balanced", "uniform"};

static void add_random_sweeps(figure self, void (*loosen)(query *)) {
    const result_op op = main_op(self.source);
    for (size_t m = 0; m < 2; m++, self.group++) {
        query wanted = {op, "random", random_mixes[m], .turns = 2};
        sweep_list sweeps = find_sweeps(self.source, wanted, loosen, 2);
        if (loosen == any_fill) keep_three(&sweeps);
        for (size_t i = 0; i < sweeps.count; i++) add_panel(&self, sweeps.items[i], op);
    }
}

static void fill_size(table *data, const report *source) {
    add_random_sweeps(start(data, source, TIME_COLUMNS), any_size);
}

static void fill_fill(table *data, const report *source) {
    add_random_sweeps(start(data, source, TIME_COLUMNS), any_fill);
}

static void fill_turns(table *data, const report *source) {
    figure self = start(data, source, TIME_COLUMNS);
    query wanted = {main_op(source), .workload = "random"};
    sweep_list sweeps = find_sweeps(source, wanted, any_turns, 3);
    wanted.workload = "file";
    if (!sweeps.count) sweeps = find_sweeps(source, wanted, any_turns, 3);
    for (size_t i = 0; i < sweeps.count; i++, self.group++)
        for (result_op op = OP_LINK; op <= OP_BATCH; op++) add_panel(&self, sweeps.items[i], op);
}

static void fill_adversarial(table *data, const report *source) {
    figure self = start(data, source, TIME_COLUMNS);
    for (result_op op = OP_LINK; op <= OP_BATCH; op++)
        add_panel(&self, cases_select(source, (query){.op = op, .workload = "adversarial"}), op);
}

/* ---- The others ---- */

static void add_winner(figure *self, const result_row *like) {
    const report *source = self->source;
    const result_row *winner = case_winner(source, like, like->op);
    bool rivals = false, close = false;
    for (size_t n = 0; winner && n < source->cores.count; n++) {
        const result_row *row = case_row(source, like, like->op, source->cores.items[n].name);
        if (!row || row == winner || !result_is_core(row->core)) continue;
        rivals = true;
        close |= row->ns_low <= winner->ns_high;
    }
    if (!rivals) return;
    add_time(self, winner);
    double speed = case_time(source, like, like->op, source->baseline) / winner->ns_median;
    table_add(self->data, plain(speed), close ? "yes" : "no");
}

/* Fills that only one of several sizes has would leave the map mostly blank. */
static void fill_winners(table *data, const report *source) {
    figure self = start(data, source, TIME_COLUMNS "|speed|close");
    for (result_op op = OP_LINK; op <= OP_BATCH; op++) {
        for (size_t m = 0; m < 2; m++) {
            query wanted = {op, "random", random_mixes[m], .turns = 2};
            sweep_list fills = find_sweeps(source, wanted, any_size, 2);
            if (!fills.count) fills = find_sweeps(source, wanted, any_size, 1);
            self.panel++;
            for (size_t f = 0; f < fills.count; f++)
                for (size_t i = 0; i < fills.items[f].count; i++)
                    add_winner(&self, fills.items[f].items[i]);
        }
    }
}

/* auto is left out, as it would hide the core that it chose. */
static void fill_index(table *data, const report *source) {
    figure self = start(data, source, TIME_COLUMNS "|build_ns|update_ns|index_bytes");
    case_list cases = cases_for_indexes(source);
    for (size_t i = 0; i < cases.count; i++) {
        self.group = ++self.panel;
        for (size_t n = 0; n < source->cores.count; n++) {
            const char *core = source->cores.items[n].name;
            const result_row *row = case_row(source, cases.items[i], OP_LINK, core);
            if (!row || row->status != RESULT_OK || !result_is_core(core)) continue;
            add_time(&self, row);
            table_add(data, plain(case_time(source, row, OP_BUILD, core)),
                      plain(case_time(source, row, OP_UPDATE, core)), plain(row->index_bytes));
        }
    }
}

#define STUDY_COLUMNS                                                                              \
    "group|panel|rows|cols|turns|ring|shift|copies|kinds|max_steps|deals|unsolvable|unknown|"      \
    "share|share_low|share_high|random|random_low|random_high"

static void add_study(figure *self, const study_line *row) {
    add_place(self);
    table_add(self->data, plain(row->rows), plain(row->cols), plain_turns(row->turns),
              row->ring ? "yes" : "no", llk_shift_name(row->shift), row->copies, plain(row->kinds),
              plain(row->max_steps), plain(row->deals), plain(row->unsolvable),
              plain(row->unknown));
    for (size_t k = 0; k < 6; k++)
        table_add(self->data, plain(k < 3 ? row->solvable[k] : row->random[k - 3]));
}

/* Whether the study has an oblong board of as many cells, or this very size under a shift. */
static bool has_relative(const report *source, const study_line *like, bool shifted) {
    for (size_t i = 0; i < source->study.count; i++) {
        const study_line *row = &source->study.items[i];
        if (row->rows * row->cols != like->rows * like->cols || !row->shift == shifted) continue;
        if (shifted ? row->rows == like->rows : row->rows != row->cols) return true;
    }
    return false;
}

/* Panel 1 varies the size of a square. Panel 2 varies the shape. */
static void fill_solvable(table *data, const report *source) {
    figure self = start(data, source, STUDY_COLUMNS);
    for (self.panel = 1; self.panel <= 2; self.group = ++self.panel) {
        for (size_t i = 0; i < source->study.count; i++) {
            const study_line *row = &source->study.items[i];
            bool belongs =
                self.panel == 1 ? row->rows == row->cols : has_relative(source, row, false);
            if (belongs && !row->shift) add_study(&self, row);
        }
    }
}

/* A panel for each size that was studied under a shift. The classic rules are there to compare. */
static void fill_shifts(table *data, const report *source) {
    figure self = start(data, source, STUDY_COLUMNS);
    const study_line *last = NULL;
    for (size_t i = 0; i < source->study.count; i++) {
        const study_line *row = &source->study.items[i];
        if (!row->shift && !(same(row->rules, CLASSIC_RULES) && has_relative(source, row, true)))
            continue;
        self.panel += !last || last->rows != row->rows || last->cols != row->cols;
        add_study(&self, last = row);
    }
}

const table_kind figures[] = {
    {"ranking", "The ranking on game-size boards", fill_ranking, "the play workload"},
    {"uses", "Whole programs", fill_uses, "the use workload"},
    {"latency", "Throughput, latency and cold caches", fill_latency, "the op latency or cold"},
    {"pairs", "Pairs that link, and pairs that do not", fill_pairs, "those pairs timed apart"},
    {"counts", "What a query does", fill_counts, "the table from make counts"},
    {"boards", "The ranking on boards from files", fill_boards, "files in BOARD="},
    {"size", "Time against board size", fill_size, "random boards of two sizes"},
    {"fill", "Time against fill", fill_fill, "random boards of two fills"},
    {"turns", "Time against turn limit", fill_turns, "one board at three turn limits"},
    {"winners", "The winner by size and fill", fill_winners, "two cores on random boards"},
    {"index", "When does an index pay?", fill_index,
     "build and update times of a core with an index"},
    {"adversarial", "The adversarial case", fill_adversarial, "the adversarial workload"},
    {"solvable", "The share of deals that are solvable", fill_solvable, "a study in STUDY="},
    {"shifts", "Solvability when tiles fall", fill_shifts, "a study with a shift"},
    {0},
};

/* gnuplot misreads an empty last field, so the last column is one that always has text. */
static void fill_run(table *data, const report *source) {
    table_start(data, NULL, "processor|baseline");
    table_add(data, say_record(source, offsetof(result_run, cpu)), pool_visible(source->baseline));
}

static void fill_cores(table *data, const report *source) {
    table_start(data, NULL, "language|core");
    for (size_t n = 0; n < source->cores.count; n++)
        table_add(data, pool_visible(source->cores.items[n].language),
                  pool_visible(source->cores.items[n].name));
}

const table_kind figure_facts[] = {{"run", "", fill_run, ""}, {"cores", "", fill_cores, ""}, {0}};
