#include "selection.h"
#include "text_table.h"

typedef LIST_OF(const char *) word_list;

enum { SIZES, FILLS, MIXES, OPS, PROPERTIES };
static const char *const variables[PROPERTIES] = {"SIZES", "FILLS", "MIXES", "OPS"};

static word_list split(const char *list) {
    static const char separators[] = ", \t\n";
    word_list words = {0};
    for (size_t length; *(list += strspn(list, separators)); list += length) {
        length = strcspn(list, separators);
        LIST_ADD(words, pool_text("%.*s", (int)length, list));
    }
    pool_keep((void *)words.items);
    return words;
}

static bool holds(word_list words, const char *word) {
    for (size_t i = 0; i < words.count; i++)
        if (same(words.items[i], word)) return true;
    return false;
}

static bool allows(word_list words, const char *word) { return !words.count || holds(words, word); }

static const char *joined(word_list words) {
    const char *text = "";
    for (size_t i = 0; i < words.count; i++) text = pool_join(text, " ", words.items[i]);
    return text;
}

/* ---- A row and a user's word are compared as text, so each value has one spelling ---- */

static const char *spell_size(int rows, int cols) {
    return rows == cols ? pool_text("%d", rows) : pool_text("%dx%d", rows, cols);
}

static const char *spell_fill(double fill) { return pool_text("%.3g", fill); }

static const char *spell_row(const result_row *row, int property) {
    switch (property) {
    case SIZES: return spell_size(row->rows, row->cols);
    case FILLS: return spell_fill(row->fill);
    case MIXES: return row->mix;
    default: return result_op_names[row->op];
    }
}

static const char *spell_word(const char *word, int property) {
    int rows, cols;
    double fill;
    if (property == SIZES && text_parse_size(word, &rows, &cols)) return spell_size(rows, cols);
    if (property == FILLS && text_parse_real(word, &fill)) return spell_fill(fill);
    return word;
}

static word_list wanted_words(const selection *self, int property) {
    const char *const lists[PROPERTIES] = {self->sizes, self->fills, self->mixes, self->ops};
    word_list words = split(lists[property]);
    for (size_t i = 0; i < words.count; i++) words.items[i] = spell_word(words.items[i], property);
    return words;
}

const char *selection_say(const selection *self) {
    const char *text = "";
    for (int property = 0; property < PROPERTIES; property++) {
        const char *words = joined(wanted_words(self, property));
        if (*words) text = pool_join(text, " ", pool_text("%s=%s", variables[property], words));
    }
    return pool_visible(text);
}

/* ---- Cases ---- */

static bool run_has_each(const results *all, word_list words, int property) {
    word_list known = {0};
    for (size_t i = 0; words.count && i < all->count; i++) {
        const char *word = spell_row(&all->rows[i], property);
        if (!holds(known, word)) LIST_ADD(known, word);
    }
    pool_keep((void *)known.items);
    for (size_t i = 0; i < words.count; i++) {
        if (holds(known, words.items[i])) continue;
        text_report(stderr, "%s: the run has no case with %s. It has %s", variables[property],
                    words.items[i], joined(known));
        return false;
    }
    return true;
}

static bool matches(const result_row *row, const word_list *wanted, int excused) {
    for (int property = 0; property < PROPERTIES; property++)
        if (property != excused && wanted[property].count &&
            !holds(wanted[property], spell_row(row, property)))
            return false;
    return true;
}

/* A build or an update belongs to its board, whichever pairs are asked of that. */
static void keep_rows(results *run, const word_list *wanted) {
    size_t kept = 0;
    for (const result_row *row = run->rows; row < run->rows + run->count; row++)
        if (matches(row, wanted, row->op == OP_BUILD || row->op == OP_UPDATE ? MIXES : PROPERTIES))
            run->rows[kept++] = *row;
    run->count = kept;
}

static void keep_cases(report *source, const word_list *wanted) {
    keep_rows(&source->table, wanted);
    for (size_t i = 0; i < source->runs.count; i++) keep_rows(&source->runs.items[i], wanted);
    size_t kept = 0;
    for (size_t i = 0; i < source->counts.count; i++)
        if (matches(&source->counts.items[i].asked, wanted, PROPERTIES))
            source->counts.items[kept++] = source->counts.items[i];
    source->counts.count = kept;
    kept = 0;
    for (size_t i = 0; i < source->study.count; i++) {
        const study_line *row = &source->study.items[i];
        if (allows(wanted[SIZES], spell_size(row->rows, row->cols)))
            source->study.items[kept++] = *row;
    }
    source->study.count = kept;
}

/* ---- Figures ---- */

bool selection_has_figure(const selection *self, const char *name) {
    return allows(split(self->figures), name);
}

static bool can_draw(const selection *self, const report *source, const char *name) {
    const char *known = "", *cases = selection_say(self);
    for (const table_kind *kind = figures; kind->name; kind++) {
        known = pool_join(known, " ", kind->name);
        if (!same(kind->name, name)) continue;
        table data;
        if (table_prepare(kind, source, &data)) return true;
        text_report(stderr, "FIGURES: %s needs %s, which the run lacks%s%s", name, kind->needs,
                    *cases ? " with " : "", cases);
        return false;
    }
    text_report(stderr, "FIGURES: there is no figure called %s. There are %s", name, known);
    return false;
}

bool selection_apply(const selection *self, report *source) {
    word_list wanted[PROPERTIES];
    for (int property = 0; property < PROPERTIES; property++) {
        wanted[property] = wanted_words(self, property);
        if (!run_has_each(&source->table, wanted[property], property)) return false;
    }
    bool any = false;
    for (size_t i = 0; !any && i < source->table.count; i++)
        any = matches(&source->table.rows[i], wanted, PROPERTIES);
    if (!any) {
        text_report(stderr, "No case of the run has all of %s", selection_say(self));
        return false;
    }
    keep_cases(source, wanted);
    const word_list named = split(self->figures);
    for (size_t i = 0; i < named.count; i++)
        if (!can_draw(self, source, named.items[i])) return false;
    return true;
}
