/* The tables with a column for each core: the answer, the headline, sizes and whole programs. */
#include "tables.h"
#include <stddef.h>

enum { ANSWER_CASES = 6 };

/* The terminal's label, with 8×18 for 8x18. */
static const char *say_label(const result_row *like) {
    const char *text = pool_visible(answer_label(like).text),
               *x = text + strspn(text, "0123456789");
    if (*like->board || x == text || *x != 'x') return text;
    return pool_text("%.*s×%s", (int)(x - text), text, x + 1);
}

static const char *say_task(const result_row *like) {
    if (like->op != OP_WHOLE) return say_label(like);
    return pool_text("%s (%s)", say_label(like), say_size(like->rows, like->cols));
}

/* ---- What `llk-results summary` prints ---- */

static const char *say_duration_of(const report *source, const result_row *like, const char *core) {
    const result_row *row = case_row(source, like, like->op, core);
    return row && row->status == RESULT_OK ? say_duration(row->ns_median) : say_time(row, 1, false);
}

static void add_answer(table *self, const report *source, answer_part part) {
    table_start(self, "l", part.title);
    for (size_t n = 0; n < part.cores.count; n++)
        table_add_column(self, 'r', say_core(source, part.cores.items[n]->core));
    table_add_column(self, 'l', pool_text("fastest of %zu", part.rivals));
    table_add_column(self, 'r', "its time");
    table_add_column(self, 'r', "auto");
    for (size_t i = 0; i < part.cases.count; i++) {
        const result_row *winner = part.cases.items[i];
        table_add(self, say_task(winner));
        for (size_t n = 0; n < part.cores.count; n++)
            table_add(self, say_duration_of(source, winner, part.cores.items[n]->core));
        table_add(self, say_core(source, winner->core), say_duration(winner->ns_median),
                  winner->op == OP_WHOLE ? say_duration_of(source, winner, "auto") : "");
    }
    self->caption = answer_note(&part);
    answer_free(&part);
}

static void fill_link_answer(table *self, const report *source) {
    const answer_part part = answer_links(&source->table, ANSWER_CASES);
    const result_row *first = part.cases.count ? part.cases.items[0] : NULL;
    add_answer(self, source, part);
    if (!first) return;
    self->caption =
        pool_text("The fastest core on \"%s\" is %s, at %s. %s", say_label(first),
                  say_core(source, first->core), say_duration(first->ns_median), self->caption);
}

static void fill_use_answer(table *self, const report *source) {
    add_answer(self, source, answer_uses(&source->table));
}

const table_kind answer_tables[] = {{"link-answer", "One link test", fill_link_answer, NULL},
                                    {"use-answer", "Whole programs", fill_use_answer, NULL},
                                    {0}};

/* ---- Every core ---- */

static void add_core_columns(table *self, const report *source) {
    for (size_t n = 0; n < source->cores.count; n++)
        if (!same(source->cores.items[n].name, "floor"))
            table_add_column(self, 'r', say_core(source, source->cores.items[n].name));
}

static void add_core_times(table *self, const report *source, const result_row *like, double unit) {
    for (size_t n = 0; n < source->cores.count; n++) {
        const char *core = source->cores.items[n].name;
        if (!same(core, "floor"))
            table_add(self, say_time(case_row(source, like, like->op, core), unit, false));
    }
}

void fill_sizes(table *self, const report *source) {
    row_list cases = answer_cases(&source->table, OP_LINK);
    if (!cases.count) cases = answer_cases(&source->table, OP_BATCH);
    pool_keep((void *)cases.items);
    table_start(self, "l", "board");
    add_core_columns(self, source);
    size_t balanced = 0, uniform = 0;
    for (size_t i = 0; i < cases.count; i++) {
        balanced += same(cases.items[i]->mix, "balanced");
        uniform += same(cases.items[i]->mix, "uniform");
    }
    for (size_t i = 0; i < cases.count; i++) {
        const result_row *like = cases.items[i];
        if (same(like->workload, "adversarial")) continue;
        const bool differs = balanced && same(like->mix, "uniform");
        table_add(self, pool_text("%s%s", say_label(like), differs ? ", uniform" : ""));
        add_core_times(self, source, like, 1);
    }
    self->caption = pool_text(
        "Nanoseconds per %s, on a prepared board.%s A dash is a case that the core does not take.",
        cases.count && cases.items[0]->op == OP_BATCH ? "pair in a batch" : "link test",
        balanced  ? " Outside games the pairs are balanced; MIXES=uniform gives the others."
        : uniform ? " Outside games the pairs are uniform."
                  : "");
}

void fill_uses_table(table *self, const report *source) {
    const row_list cases = answer_cases(&source->table, OP_WHOLE);
    pool_keep((void *)cases.items);
    table_start(self, "ll", "program|unit");
    add_core_columns(self, source);
    for (size_t i = 0; i < cases.count; i++) {
        const bool is_game = answer_is_game_use(cases.items[i]);
        table_add(self, say_case(cases.items[i]), is_game ? "µs" : "ms");
        add_core_times(self, source, cases.items[i], is_game ? 1e3 : 1e6);
    }
    self->caption =
        "The time of one whole program: the build, the queries, every change and freeing "
        "the board.";
}

/* ---- The headline of the README, in its two languages ---- */

typedef struct {
    const char *task, *speed;
    const char *links[2][2]; /* on 8x18 and on large boards; singly and in batches */
    const char *const *uses; /* names and what they do, in turn; NULL for the usual labels */
    const char *shuffled, *hint_loop, *whole, *runs, *one_run, *large, *on, *space;
} headline_words;

static const headline_words english = {
    "task",
    "auto against %s",
    {{"one link test (8×18 game)", "in batches (8×18 game)"},
     {"one link test (large boards)", "in batches (large boards)"}},
    NULL,
    "A link test is timed with shuffled pairs, on a prepared board.",
    "In the fixed order of a hint loop on the 8×18 game, auto's lead over span is %s.",
    "A whole program asks in its own order, and also pays for the build and every change. "
    "The last column is how many times as fast auto is.",
    "Each figure is the median of %s separate runs, with their range where it shows.",
    "The figures are from one run.",
    "Large boards: the geometric mean over " LARGE_CASES ".",
    "Measured on %s.",
    " "};

static const headline_words chinese = {
    "任务",
    "auto 的速度（%s 为 1）",
    {{"单次判定（8×18 牌局）", "批量判定（8×18 牌局）"},
     {"单次判定（大棋盘）", "批量判定（大棋盘）"}},
    (const char *const[]){"referee", "检查每一步", "click", "画出每条连线", "screen", "还要找提示",
                          "bot", "尝试所有牌对", "search", "向前搜索", "wander", "消去邻近的牌对",
                          "survey", "只查询", NULL},
    "判定的时间是在建好索引的棋盘上、按打乱的顺序测得的。",
    "若像提示功能那样按固定顺序查询 8×18 牌局，auto 相对 span 的速度是 %s。",
    "完整程序按自己的顺序查询，并且计入建立棋盘和每次改动的时间。",
    "每个数字是 %s 次独立运行的中位数，括号内是范围。",
    "数字来自一次运行。",
    "大棋盘：边长 256、1,024、4,096 与填充率 50%、10%、2% 的几何平均，约一半的牌对可以连通。",
    "处理器：%s。",
    ""};

static const char *const classics[] = {"scan", "dfs", "bfs01", "bitset", NULL};

/* Puts the text in the place of the pattern's %s. */
static const char *filled(const char *pattern, const char *text) {
    const char *gap = strstr(pattern, "%s");
    return pool_text("%.*s%s%s", (int)(gap - pattern), pattern, text, gap + 2);
}

static bool add_headline(table *self, const report *source, const char *task, case_list cases,
                         result_op op, extremes *runs) {
    const measure base = {op, source->baseline}, chosen = {op, "auto"};
    const estimate speed = cases_ratio(source, cases, base, chosen);
    if (!speed.runs) return false;
    extremes_add(runs, (double)speed.runs, NULL);
    table_add(self, task);
    for (size_t column = 1; column + 1 < self->columns; column++) {
        const char *core = column + 3 == self->columns ? base.core : self->cells.items[column];
        table_add(self, say_duration(cases_time(source, cases, (measure){op, core}).median));
    }
    table_add(self, say_ranged(say_times(speed.median), speed.low, speed.high));
    return true;
}

static const char *say_use(const headline_words *words, const result_row *like) {
    for (const char *const *use = words->uses; use && *use; use += 2)
        if (same(*use, like->mix))
            return pool_text("%s：%s（%s）", use[0], use[1], say_size(like->rows, like->cols));
    return say_task(like);
}

static const char *say_method(const report *source, const headline_words *words) {
    const estimate lead =
        cases_ratio(source, cases_only(case_classic(source, OP_MOVES)),
                    (measure){OP_MOVES, "span-pairs"}, (measure){OP_MOVES, "auto-pairs"});
    const char *text = words->shuffled;
    if (lead.runs)
        text = pool_join(text, words->space, filled(words->hint_loop, say_times(lead.median)));
    return pool_join(text, words->space, words->whole);
}

static void fill_headline_in(table *self, const report *source, const headline_words *words) {
    if (!report_core(source, "auto")) return;
    const char *base = say_core(source, source->baseline);
    table_start(self, "l", words->task);
    for (const char *const *core = classics; *core; core++)
        if (!same(*core, source->baseline)) table_add_column(self, 'r', *core);
    table_add_column(self, 'r', base);
    table_add_column(self, 'r', "auto");
    table_add_column(self, 'r', filled(words->speed, base));
    extremes runs = {0};
    bool has_large = false;
    for (result_op op = OP_LINK; op <= OP_BATCH; op++)
        add_headline(self, source, words->links[0][op], cases_only(case_classic(source, op)), op,
                     &runs);
    for (result_op op = OP_LINK; op <= OP_BATCH; op++)
        has_large |=
            add_headline(self, source, words->links[1][op], cases_large(source), op, &runs);
    answer_part uses = answer_uses(&source->table);
    for (size_t i = 0; i < uses.cases.count; i++)
        add_headline(self, source, say_use(words, uses.cases.items[i]),
                     cases_only(uses.cases.items[i]), OP_WHOLE, &runs);
    answer_free(&uses);
    const char *cpu = say_record(source, offsetof(result_run, cpu));
    const char *count = say_count(runs.most);
    if (runs.least < runs.most) count = pool_text("%.0f–%.0f", runs.least, runs.most);
    self->caption = pool_join(say_method(source, words), words->space,
                              runs.most > 1 ? filled(words->runs, count) : words->one_run);
    if (has_large) self->caption = pool_join(self->caption, words->space, words->large);
    if (*cpu) self->caption = pool_join(self->caption, words->space, filled(words->on, cpu));
}

void fill_headline(table *self, const report *source) { fill_headline_in(self, source, &english); }

void fill_chinese_headline(table *self, const report *source) {
    fill_headline_in(self, source, &chinese);
}
