#include "answer.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CLASSICS = 4 };
static const char *const our_cores[] = {
    "scan",  "dfs",      "bfs01", "bitset",   "corner",     "span",       "packed", "table", "rays",
    "flood", "rangemax", "auto",  "textbook", "span-pairs", "auto-pairs", "floor",  NULL};

static const char *const uses[] = {"referee: checks moves",     "click: draws each link",
                                   "screen: also finds a hint", "bot: tries all pairs",
                                   "search: looks ahead",       "wander: takes near pairs",
                                   "survey: only asks",         NULL};

static bool is(const char *text, const char *other) { return strcmp(text, other) == 0; }

/* Where a name stands in a list, or the list's length. An item may go on after a colon. */
static size_t place_in(const char *const *list, const char *name) {
    const size_t length = strlen(name);
    size_t i = 0;
    for (; list[i]; i++)
        if (strcspn(list[i], ":") == length && strncmp(list[i], name, length) == 0) break;
    return i;
}

/* ---- Cores ---- */

bool answer_is_own(const char *core) { return !our_cores[place_in(our_cores, core)]; }

static int by_core(const void *left, const void *right) {
    const result_row *a = *(const result_row *const *)left, *b = *(const result_row *const *)right;
    const int order = (int)place_in(our_cores, a->core) - (int)place_in(our_cores, b->core);
    return order ? order : strcmp(a->core, b->core);
}

static void sort_rows(row_list rows, int (*order)(const void *, const void *)) {
    if (rows.count) qsort((void *)rows.items, rows.count, sizeof(const result_row *), order);
}

static bool list_names(const char *list, const char *name) {
    static const char separators[] = ", \t";
    for (const char *at = list; (at = strstr(at, name)); at++)
        if ((at == list || strchr(separators, at[-1])) && strchr(separators, at[strlen(name)]))
            return true;
    return false;
}

static bool is_wanted(const results *table, const char *core) {
    if (is(core, "floor") || (table->hidden && is(core, table->hidden))) return false;
    if (answer_is_own(core)) return true;
    const char *asked = table->run.cores;
    return asked && *asked ? list_names(asked, core) : place_in(our_cores, core) < CLASSICS;
}

static bool has_core(row_list rows, const char *core) {
    for (size_t i = 0; i < rows.count; i++)
        if (is(rows.items[i]->core, core)) return true;
    return false;
}

static void choose_cores(answer_part *self, const results *table) {
    row_list timed = {0};
    for (const result_row *row = table->rows; row < results_end(table); row++)
        for (size_t i = 0; i < self->cases.count; i++)
            if (row->status == RESULT_OK && result_same_case(row, self->cases.items[i]) &&
                !has_core(timed, row->core))
                LIST_ADD(timed, row);
    sort_rows(timed, by_core);
    for (size_t i = 0; i < timed.count; i++) {
        const char *core = timed.items[i]->core;
        self->rivals += result_is_core(core) && !(table->hidden && is(core, table->hidden));
        /* Beside whole uses, auto always has a place of its own. */
        if (is_wanted(table, core) && !(is(core, "auto") && timed.items[i]->op == OP_WHOLE))
            LIST_ADD(self->cores, timed.items[i]);
    }
    free((void *)timed.items);
}

/* ---- Cases ---- */

static bool is_game(const result_row *row) {
    return is(row->workload, "play") || is(row->workload, "shifted");
}

static bool is_same_board(const result_row *a, const result_row *b) {
    return a->op == b->op && a->rows == b->rows && a->cols == b->cols && a->shift == b->shift &&
           is(a->workload, b->workload) && is(a->board, b->board);
}

static int merit(const result_row *row) {
    return 4 * (row->turns == 2) + 2 * !result_is_split(row) + !is(row->mix, "uniform");
}

static bool stands_for_board(const results *table, const result_row *row) {
    for (const result_row *other = table->rows; other < results_end(table); other++)
        if (is_same_board(other, row) && other->fill == row->fill && merit(other) > merit(row) &&
            results_winner(table, other))
            return false;
    return true;
}

/* Games first, and the adversarial case last; uses in the order of their list. */
static int by_case(const void *left, const void *right) {
    static const char *const workloads[] = {"play", "shifted", "file", "random", NULL};
    const result_row *a = *(const result_row *const *)left, *b = *(const result_row *const *)right;
    int order = (int)place_in(workloads, a->workload) - (int)place_in(workloads, b->workload);
    if (!order && a->rows == b->rows && a->cols == b->cols)
        order = (int)place_in(uses, a->mix) - (int)place_in(uses, b->mix);
    return order ? order : case_order(a, b);
}

row_list answer_cases(const results *table, result_op op) {
    row_list cases = {0};
    for (const result_row *row = table->rows; row < results_end(table); row++)
        if (row->op == op && results_winner(table, row) == row && stands_for_board(table, row))
            LIST_ADD(cases, row);
    sort_rows(cases, by_case);
    return cases;
}

typedef bool (*case_test)(row_list cases, const result_row *row);

static bool is_classic(const result_row *row) { return row->rows == 8 && row->cols == 18; }

/* The game and the two large boards that stand for the standard run. */
static bool is_standard(row_list cases, const result_row *row) {
    (void)cases;
    if (is(row->workload, "play")) return is_classic(row);
    return is(row->workload, "random") && row->fill == 0.1 && row->rows == row->cols &&
           (row->rows == 256 || row->rows == 4096);
}

static bool has_middle_fill(row_list cases, const result_row *row) {
    for (size_t i = 0; i < cases.count; i++)
        if (is_same_board(cases.items[i], row) &&
            fabs(log(cases.items[i]->fill / 0.1)) < fabs(log(row->fill / 0.1)))
            return false;
    return true;
}

/* A use that was timed on several boards is shown on 8x18, or else on the first. */
static bool stands_for_use(row_list cases, const result_row *row) {
    const result_row *best = NULL;
    for (size_t i = 0; i < cases.count; i++) {
        const result_row *other = cases.items[i];
        if (is(other->mix, row->mix) && (!best || (is_classic(other) && !is_classic(best))))
            best = other;
    }
    return best == row;
}

/* Keeps the cases that pass the test, unless they are fewer than `least`. */
static void narrow(row_list *cases, case_test test, size_t least) {
    row_list kept = {0};
    for (size_t i = 0; i < cases->count; i++)
        if (test(*cases, cases->items[i])) LIST_ADD(kept, cases->items[i]);
    const bool is_enough = kept.count >= least;
    free((void *)(is_enough ? cases->items : kept.items));
    if (is_enough) *cases = kept;
}

/* The first, the last, and evenly between. */
static void thin_out(row_list *cases, size_t most) {
    if (cases->count <= most) return;
    for (size_t i = 1; i < most; i++)
        cases->items[i] = cases->items[i * (cases->count - 1) / (most - 1)];
    cases->count = most;
}

answer_part answer_links(const results *table, size_t most) {
    static const struct {
        result_op op;
        const char *title;
    } ops[] = {{OP_LINK, "Time per link test"},      {OP_BATCH, "Time per batched test"},
               {OP_GAME, "Time per game"},           {OP_MOVES, "Time to list all moves"},
               {OP_HINT, "Time per hint"},           {OP_PATH, "Time per path"},
               {OP_LATENCY, "Latency of a test"},    {OP_COLD, "Time per cold test"},
               {OP_BUILD, "Time per build"},         {OP_UPDATE, "Time per update"},
               {OP_REPLAY, "Time to replay a game"}, {OP_SOLVE, "Time to solve a deal"}};
    answer_part self = {0};
    for (size_t i = 0; i < sizeof ops / sizeof *ops && !self.cases.count; i++)
        self = (answer_part){ops[i].title, .cases = answer_cases(table, ops[i].op)};
    if (self.cases.count > most) narrow(&self.cases, is_standard, 3);
    if (self.cases.count > most) narrow(&self.cases, has_middle_fill, 1);
    thin_out(&self.cases, most);
    choose_cores(&self, table);
    return self;
}

answer_part answer_uses(const results *table) {
    answer_part self = {"Time per whole program", .cases = answer_cases(table, OP_WHOLE)};
    narrow(&self.cases, stands_for_use, 1);
    thin_out(&self.cases, sizeof uses / sizeof *uses - 1);
    choose_cores(&self, table);
    return self;
}

void answer_free(answer_part *self) {
    free((void *)self->cases.items);
    free((void *)self->cores.items);
}

/* ---- Words ---- */

bool answer_is_game_use(const result_row *like) {
    return !is(like->mix, "wander") && !is(like->mix, "survey");
}

case_text answer_label(const result_row *like) {
    case_text out;
    char name[128], fill[32] = "", turns[32] = "";
    const char *use = uses[place_in(uses, like->mix)];
    snprintf(name, sizeof name, "%dx%d%s", like->rows, like->cols, is_game(like) ? " game" : "");
    if (is(like->workload, "adversarial"))
        snprintf(fill, sizeof fill, ", worst case");
    else if (result_is_split(like))
        snprintf(fill, sizeof fill, ", %s", like->mix);
    else if (!is_game(like) && !is(like->mix, "all"))
        snprintf(fill, sizeof fill, ", %.3g%% full", 100 * like->fill);
    if (like->turns != 2)
        snprintf(turns, sizeof turns, like->turns == LLK_ANY_TURNS ? ", any turns" : ", %d turn%s",
                 like->turns, like->turns == 1 ? "" : "s");
    const char *ring =
        like->ring || *like->board || is(like->workload, "adversarial") ? "" : ", no ring";
    if (like->op == OP_WHOLE)
        snprintf(out.text, sizeof out.text, "%s", use ? use : like->mix);
    else
        snprintf(out.text, sizeof out.text, "%.128s%s%s%s%s%s", *like->board ? like->board : name,
                 fill, turns, ring, like->shift ? ", " : "",
                 like->shift ? llk_shift_name(like->shift) : "");
    return out;
}

const char *answer_note(const answer_part *self) {
    if (!self->cases.count) return "";
    const result_row *last = self->cases.items[self->cases.count - 1];
    if (last->op == OP_WHOLE)
        return "A whole program pays for the build and each change. auto, the default, adds "
               "shortcuts for games.";
    if (!result_is_query(last->op)) return "";
    for (size_t i = 0; i < self->cases.count; i++)
        if (is(self->cases.items[i]->mix, "balanced"))
            return "Link tests ask shuffled pairs on a prepared board; outside a game, near pairs "
                   "of "
                   "which half link.";
    return "Link tests ask shuffled pairs on a prepared board.";
}
