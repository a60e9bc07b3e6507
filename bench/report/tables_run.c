/* The tables that say what was run. */
#include "tables.h"
#include <stddef.h>

static void add_record(table *self, const report *source, const char *name, size_t offset) {
    const char *value = say_record(source, offset);
    if (*value) table_add(self, name, value);
}

void fill_machine(table *self, const report *source) {
    table_start(self, "ll", "item|value");
    add_record(self, source, "processor", offsetof(result_run, cpu));
    add_record(self, source, "family", offsetof(result_run, cpu_family));
    add_record(self, source, "model", offsetof(result_run, cpu_model));
    add_record(self, source, "caches", offsetof(result_run, caches));
    table_add(self, "instruction set", pool_visible(source->table.rows[0].isa));
    add_record(self, source, "compiler", offsetof(result_run, compiler));
    add_record(self, source, "flags", offsetof(result_run, flags));
    add_record(self, source, "commit", offsetof(result_run, commit));
    add_record(self, source, "seed", offsetof(result_run, seed));
    if (*source->table.run.date) table_add(self, "date", pool_visible(source->table.run.date));
    const run_facts facts = report_facts(source);
    table_add(self, "runs", say_count((double)facts.runs));
    table_add(self, "typical range of a time", say_percent(facts.spread));
    if (facts.retimed)
        table_add(self, "disturbed timings, taken again", say_count((double)facts.retimed));
}

static const char *describe(const core_name *core) {
    static const char *const others[][2] = {
        {"auto", "Not a core: the library's own choice of core for each board"},
        {"floor", "Not a core: a call that does nothing, to show what the call itself costs"},
        {"textbook", "Not a core: lists moves by trying all pairs of cells, with span"},
        {"span-pairs", "Not a core: lists moves by trying each kind's pairs, with span"},
        {"auto-pairs", "Not a core: lists moves by trying each kind's pairs, with auto"},
    };
    if (*core->language) return pool_text("Your own function, in %s", pool_visible(core->language));
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (same(core->name, others[i][0])) return others[i][1];
    const llk_core *ours = llk_core_find(core->name);
    return ours ? llk_core_summary(ours) : "Your own core";
}

void fill_core_list(table *self, const report *source) {
    table_start(self, "ll", "name|what it is");
    for (size_t n = 0; n < source->cores.count; n++)
        table_add(self, pool_visible(source->cores.items[n].name),
                  describe(&source->cores.items[n]));
}

static const char *board_of(const result_row *row) {
    return *row->board ? pool_visible(row->board) : say_size(row->rows, row->cols);
}

/* The rows from `first` to `end` are one workload's. */
static void add_runs(table *self, const report *source, const result_row *first,
                     const result_row *end, size_t runs) {
    const char *boards = "", *last = "";
    size_t timings = 0;
    for (const result_row *row = first; row < end; row++) {
        if (row_runs(source, row) != runs) continue;
        timings++;
        const char *board = board_of(row);
        if (!same(board, last)) boards = pool_join(boards, ", ", last = board);
    }
    if (timings)
        table_add(self, pool_visible(first->workload), say_count((double)runs),
                  say_count((double)timings), boards);
}

void fill_runs(table *self, const report *source) {
    if (source->runs.count < 2) return;
    table_start(self, "lrrl", "workload|runs|timings|boards");
    self->caption = "A timing is one core doing one operation in one case. A run in which it was "
                    "over budget does not count.";
    const result_row *first = source->table.rows, *end = first, *all = first + source->table.count;
    for (; first < all; first = end) {
        while (end < all && same(end->workload, first->workload)) end++;
        for (size_t runs = source->runs.count; runs > 0; runs--)
            add_runs(self, source, first, end, runs);
    }
}
