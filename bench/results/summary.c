/* The summary that a run ends with. It tries ever smaller forms, until one fits the screen. */
#include "answer.h"
#include "commands.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CASES = 6, FEWEST_CASES = 3, FEW_USE_ROWS = 3, NAME_WIDTH = 24, LABEL_WIDTH = 28 };

typedef struct {
    const results *table;
    const char *figures, *rankings;
    size_t most_cases;
    size_t most_use_rows, most_link_rows; /* of cores, where those are rows */
    bool has_notes;
} summary;

/* Leaves out the middle of a long text, since names often differ only at the end. */
static case_text clipped(case_text text, int width) {
    if (text_width(text.text) <= width) return text;
    int head = width / 3;
    while (head && (text.text[head] & 0xC0) == 0x80) head--;
    case_text out = {".."};
    for (const char *tail = text.text + head; *tail; tail++) {
        snprintf(out.text, sizeof out.text, "%.*s..%.200s", head, text.text, tail);
        if ((*tail & 0xC0) != 0x80 && text_width(out.text) <= width) break;
    }
    return out;
}

static case_text name_of(const result_row *row) { return clipped(format_core(row), NAME_WIDTH); }

static case_text winner_of(const result_row *row) {
    result_row bare = *row;
    bare.language = "";
    return name_of(&bare);
}

static short_text time_of(const summary *self, const result_row *like, const char *core) {
    const result_row *row = results_find(self->table, like, core);
    if (row && row->status == RESULT_OVER_BUDGET) return (short_text){"too slow"};
    return format_rough_time(results_time(self->table, like, core));
}

static bool is_use(const answer_part *part) { return part->cases.items[0]->op == OP_WHOLE; }

static bool shows_auto(const summary *self, const answer_part *part) {
    return is_use(part) && results_find(self->table, part->cases.items[0], "auto");
}

/* Each board of the uses has a heading of its own. */
static bool starts_heading(const answer_part *part, size_t i) {
    const result_row *const *like = &part->cases.items[i];
    return !i ||
           (is_use(part) && (like[0]->rows != like[-1]->rows || like[0]->cols != like[-1]->cols));
}

static case_text heading_of(const answer_part *part, const result_row *like) {
    result_row board = *like;
    board.op = OP_GAME;
    board.workload = "play";
    case_text out;
    if (!is_use(part))
        snprintf(out.text, sizeof out.text, "%s", part->title);
    else if (answer_is_game_use(like))
        snprintf(out.text, sizeof out.text, "A whole %.200s, by use",
                 clipped(answer_label(&board), LABEL_WIDTH).text);
    else
        snprintf(out.text, sizeof out.text, "A whole %dx%d program", like->rows, like->cols);
    return out;
}

/* ---- Cores as columns ---- */

static void add_heading(columns *shown, const summary *self, const answer_part *part, size_t i) {
    char fastest[48];
    snprintf(fastest, sizeof fastest, "  fastest of %zu", part->rivals);
    columns_add(shown, "%s", heading_of(part, part->cases.items[i]).text);
    for (size_t n = 0; n < part->cores.count; n++)
        columns_add(shown, " %s", name_of(part->cores.items[n]).text);
    columns_span(shown, 2, fastest);
    columns_row(shown, shows_auto(self, part) ? "auto" : "");
}

/* The winner's lead over the first core that has a time. That core is named when it changes. */
static void add_lead(columns *shown, const summary *self, const answer_part *part,
                     const result_row *winner, const result_row **named) {
    for (size_t n = 0; n < part->cores.count; n++) {
        const result_row *core = part->cores.items[n];
        const double lead = results_time(self->table, winner, core->core) / winner->ns_median;
        if (isnan(lead) || result_of_core(core, winner)) continue;
        columns_add(shown, " (%sx%s%s)", format_rough(lead).text, *named == core ? "" : " ",
                    *named == core ? "" : winner_of(core).text);
        *named = core;
        return;
    }
}

/* False, with nothing printed, if it is too wide. */
static bool print_wide(FILE *out, const summary *self, const answer_part *part) {
    enum { MOST_CORES = 10 };
    static const char times[] = " r8 r8 r8 r8 r8 r8 r8 r8 r8 r8";
    if (part->cores.count > MOST_CORES) return false;
    char layout[64];
    snprintf(layout, sizeof layout, "l%d%.*s l7 r8 %s", is_use(part) ? 25 : 21,
             3 * (int)part->cores.count, times, is_use(part) ? "r8" : "l");
    columns shown = {.layout = layout};
    const result_row *named = NULL;
    for (size_t i = 0; i < part->cases.count; i++) {
        const result_row *winner = part->cases.items[i];
        if (starts_heading(part, i)) add_heading(&shown, self, part, i);
        columns_add(&shown, "%s", clipped(answer_label(winner), LABEL_WIDTH).text);
        for (size_t n = 0; n < part->cores.count; n++)
            columns_add(&shown, "%s", time_of(self, winner, part->cores.items[n]->core).text);
        columns_add(&shown, "  %s", winner_of(winner).text);
        columns_add(&shown, "%s", format_rough_time(winner->ns_median).text);
        if (shows_auto(self, part)) columns_add(&shown, "%s", time_of(self, winner, "auto").text);
        if (!is_use(part)) add_lead(&shown, self, part, winner, &named);
        columns_end_row(&shown);
    }
    const bool fits = columns_width(&shown) <= SUMMARY_WIDTH;
    columns_finish(&shown, fits ? out : NULL);
    return fits;
}

/* ---- Cores as rows ---- */

/* The user's own cores come first, and then the fastest. */
static bool goes_before(const summary *self, const result_row *a, const result_row *b,
                        const result_row *like) {
    if (answer_is_own(a->core) != answer_is_own(b->core)) return answer_is_own(a->core);
    return fmin(results_time(self->table, like, a->core), INFINITY) <
           fmin(results_time(self->table, like, b->core), INFINITY);
}

static void sort_cores(const summary *self, const answer_part *part) {
    const result_row **cores = part->cores.items;
    for (size_t i = 1; i < part->cores.count; i++) {
        for (size_t j = i; j && goes_before(self, cores[j], cores[j - 1], part->cases.items[0]);
             j--) {
            const result_row *later = cores[j - 1];
            cores[j - 1] = cores[j];
            cores[j] = later;
        }
    }
}

static void add_times(columns *shown, const summary *self, const answer_part *part,
                      const char *name, const char *core) {
    columns_add(shown, "%s", name);
    for (size_t i = 0; i < part->cases.count; i++) {
        const result_row *winner = part->cases.items[i];
        columns_add(shown, "%s", time_of(self, winner, core ? core : winner->core).text);
    }
    columns_end_row(shown);
}

/* Long names take two lines: the board, and the rest. */
static void add_case_names(columns *shown, const answer_part *part, int width) {
    bool is_long = false;
    for (size_t i = 0; !is_use(part) && i < part->cases.count; i++)
        is_long |= text_width(answer_label(part->cases.items[i]).text) > width;
    for (int line = 0; line <= is_long; line++) {
        columns_add(shown, "%s", is_use(part) || line ? "" : part->title);
        for (size_t i = 0; i < part->cases.count; i++) {
            case_text label = answer_label(part->cases.items[i]);
            char *rest = label.text + strcspn(label.text, is_use(part) ? ":" : is_long ? "," : "");
            if (line)
                memmove(label.text, rest + strspn(rest, ", "),
                        strlen(rest + strspn(rest, ", ")) + 1);
            if (!line) *rest = '\0';
            columns_add(shown, "%s", clipped(label, width).text);
        }
        columns_end_row(shown);
    }
}

static void print_tall(FILE *out, const summary *self, const answer_part *part) {
    const size_t most = is_use(part) ? self->most_use_rows : self->most_link_rows;
    const int width = (SUMMARY_WIDTH - NAME_WIDTH) / (int)part->cases.count - 2;
    const result_row *first = part->cases.items[0],
                     *last = part->cases.items[part->cases.count - 1];
    columns shown = {.layout = "l r", .extra_gap = 1};
    if (is_use(part)) text_write_terminal(out, heading_of(part, first).text);
    for (size_t i = 1; i < part->cases.count; i++)
        if (starts_heading(part, i))
            fprintf(out, "; from %s on, a %dx%d board", part->cases.items[i]->mix, last->rows,
                    last->cols);
    if (is_use(part)) fputc('\n', out);
    add_case_names(&shown, part, width);
    sort_cores(self, part);
    for (size_t n = 0; n < part->cores.count && n < most; n++)
        add_times(&shown, self, part, name_of(part->cores.items[n]).text,
                  part->cores.items[n]->core);
    if (shows_auto(self, part)) add_times(&shown, self, part, "auto", "auto");
    columns_add(&shown, "fastest of %zu", part->rivals);
    for (size_t i = 0; i < part->cases.count; i++)
        columns_add(&shown, "%s", clipped(winner_of(part->cases.items[i]), width).text);
    columns_end_row(&shown);
    add_times(&shown, self, part, part->cores.count > most ? "(not all are listed)" : "", NULL);
    columns_finish(&shown, out);
}

/* ---- The whole ---- */

static bool has_time_as_large(const results *table, const result_row *like) {
    for (const result_row *row = table->rows; row < results_end(table); row++)
        if (row->status == RESULT_OK && row->rows >= like->rows && row->cols >= like->cols &&
            result_of_core(row, like))
            return true;
    return false;
}

static void print_gaps(FILE *out, const results *table) {
    for (const result_row *row = table->rows; row < results_end(table); row++) {
        if (!*row->language || row->status != RESULT_UNSUPPORTED || has_time_as_large(table, row))
            continue;
        text_report(out, "%s skipped some boards. MAX_SIDE= sets the largest that it is given.",
                    name_of(row).text);
        return;
    }
}

static void print_ending(FILE *out, const summary *self, const result_row *first) {
    size_t retimed = 0;
    for (const result_row *row = self->table->rows; row < results_end(self->table); row++)
        retimed += row->retimed > 0;
    fputs("Every answer was checked.", out);
    if (retimed > 0) fprintf(out, " Timings that were disturbed, and taken again: %zu.", retimed);
    fputc('\n', out);
    char pick[64] = "BOARD=FILE";
    if (first && first->op == OP_WHOLE)
        snprintf(pick, sizeof pick, "USE=%.32s", first->mix);
    else if (first && first->rows == first->cols && strcmp(first->workload, "random") == 0)
        snprintf(pick, sizeof pick, "SIZES=%d", first->rows);
    else if (first && !*first->board)
        snprintf(pick, sizeof pick, "SIZES=%dx%d", first->rows, first->cols);
    const char *const parts[][2] = {{"Figures: ", self->figures},
                                    {"All rankings: ", self->rankings},
                                    {"Take the fastest: make pick ", pick}};
    int at = 0;
    for (size_t i = 0; i < (first ? 3U : 2U); i++) {
        const int width = text_width(parts[i][0]) + text_width(parts[i][1]);
        if (at) fputs(at + width > SUMMARY_WIDTH ? "\n" : "    ", out);
        at = (at + width > SUMMARY_WIDTH ? 0 : at) + width + 4;
        fputs(parts[i][0], out);
        text_write_terminal(out, parts[i][1]);
    }
    fputc('\n', out);
}

static void print_form(FILE *out, const summary *self) {
    answer_part parts[] = {answer_links(self->table, self->most_cases), answer_uses(self->table)};
    const result_row *first = NULL;
    for (answer_part *part = parts; part < parts + 2; part++) {
        if (!part->cases.count) continue;
        if (!first) first = part->cases.items[0];
        const bool is_cut = is_use(part) && self->most_use_rows <= FEW_USE_ROWS;
        if (is_cut || !print_wide(out, self, part)) {
            if (part == parts) {
                answer_free(part);
                *part = answer_links(self->table, FEWEST_CASES);
            }
            print_tall(out, self, part);
        }
        fputc('\n', out);
    }
    if (!first) fputs("No core has a time in this run.\n", out);
    for (answer_part *part = parts; part < parts + 2; part++) {
        if (self->has_notes && *answer_note(part)) fprintf(out, "%s\n", answer_note(part));
        answer_free(part);
    }
    print_gaps(out, self->table);
    print_ending(out, self, first);
}

/* Gives up what matters least. False if there is no smaller form. */
static bool shrink(summary *self) {
    if (self->most_cases > FEWEST_CASES)
        self->most_cases--;
    else if (self->has_notes)
        self->has_notes = false;
    else if (self->most_use_rows)
        self->most_use_rows--;
    else
        return self->most_link_rows-- > 0;
    return true;
}

void report_summary(FILE *out, const results *table, const char *figures, const char *rankings) {
    results sorted = *table;
    sorted.rows = must_allocate(table->count + 1, sizeof *table->rows);
    memcpy(sorted.rows, table->rows, table->count * sizeof *table->rows);
    results_sort(&sorted);
    summary self = {&sorted, figures, rankings, MOST_CASES, SUMMARY_LINES, SUMMARY_LINES, true};
    for (bool done = false; !done;) {
        char *text = NULL;
        size_t size = 0, lines = 0;
        FILE *draft = must_have(open_memstream(&text, &size));
        print_form(draft, &self);
        if (fclose(draft) != 0) out_of_memory();
        for (size_t i = 0; i < size; i++) lines += text[i] == '\n';
        done = lines <= SUMMARY_LINES || !shrink(&self);
        if (done) fputs(text, out);
        free(text);
    }
    free(sorted.rows);
}
