/* Loading a report: reading the runs, choosing the cores, and putting the runs together. */
#include "report.h"
#include "input.h"
#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <unistd.h>

/* Far more than any benchmark writes. Some of the work grows as the square of these. */
enum { MOST_ROWS = 50000, MOST_CORES = 100, MOST_RUNS = 100 };

static const char separators[] = ", \t";

const core_name *report_core(const report *self, const char *name) {
    for (size_t n = 0; n < self->cores.count; n++)
        if (same(self->cores.items[n].name, name)) return &self->cores.items[n];
    return NULL;
}

static bool note_core(report *self, const result_row *row, const char *path) {
    if (!report_core(self, row->core)) LIST_ADD(self->cores, (core_name){row->core, row->language});
    if (self->cores.count <= MOST_CORES) return true;
    text_report(stderr, "%s: a report can hold at most %d cores", path, MOST_CORES);
    return false;
}

static bool read_run(report *self, const char *path) {
    results run;
    if (!results_read(&run, path, stderr)) return false;
    bool fits = true;
    for (size_t i = 0; fits && i < run.count; i++) fits = note_core(self, &run.rows[i], path);
    results_sort(&run);
    LIST_ADD(self->runs, run);
    return fits;
}

static int is_run(const struct dirent *entry) {
    return fnmatch("results*.csv", entry->d_name, 0) == 0;
}

static const char *in_folder(const char *given, const char *folder, const char *name) {
    const char *path = pool_text("%s/%s", folder, name);
    return *given || access(path, F_OK) != 0 ? given : path;
}

/* Lists the runs. A folder also supplies the other files that were not asked for by name. */
static void find_files(report_request *wanted, name_list *runs) {
    struct dirent **entries;
    const char *folder = wanted->results;
    int count = scandir(folder, &entries, is_run, alphasort);
    if (count < 0) {
        input_add_names(runs, wanted->results);
        return;
    }
    pool_keep((void *)entries);
    for (int i = 0; i < count; i++) {
        /* results.csv, the fullest run, sorts last and is read first. */
        struct dirent *entry = pool_keep(entries[(i + count - 1) % count]);
        LIST_ADD(*runs, must_have(strdup(pool_text("%s/%s", folder, entry->d_name))));
    }
    wanted->study = in_folder(wanted->study, folder, "study.csv");
    wanted->timings = in_folder(wanted->timings, folder, "timings.csv");
    wanted->counts = in_folder(wanted->counts, folder, "counts.csv");
}

static bool must_be_core(const report *self, const char *variable, const char *name) {
    if (report_core(self, name)) return true;
    const char *known = "";
    for (size_t n = 0; n < self->cores.count; n++)
        known = pool_join(known, ", ", self->cores.items[n].name);
    text_report(stderr, "%s: the run has no core called %s. It has %s", variable, name, known);
    return false;
}

/* A core's name may itself hold spaces or commas, so the longest name that fits is taken. */
static const char *first_name(const report *self, const char *list) {
    size_t length = strcspn(list, separators);
    for (size_t n = 0; n < self->cores.count; n++) {
        const char *name = self->cores.items[n].name;
        size_t own = strlen(name);
        if (own > length && strncmp(list, name, own) == 0 && strchr(separators, list[own]))
            length = own;
    }
    return pool_text("%.*s", (int)length, list);
}

static bool keep_cores(report *self, const char *list) {
    bool wanted[MOST_CORES] = {false}, any = false;
    while (*(list += strspn(list, separators))) {
        const char *name = first_name(self, list);
        if (!must_be_core(self, "CORES", name)) return false;
        any = wanted[report_core(self, name) - self->cores.items] = true;
        list += strlen(name);
    }
    size_t kept = 0;
    for (size_t n = 0; n < self->cores.count; n++)
        if (wanted[n] || !any) self->cores.items[kept++] = self->cores.items[n];
    self->cores.count = kept;
    return true;
}

static const char *usual_baseline(const report *self) {
    const char *best = self->cores.items[0].name;
    for (size_t n = 1; n < self->cores.count; n++)
        if (baseline_merit(self->cores.items[n].name) > baseline_merit(best))
            best = self->cores.items[n].name;
    return best;
}

static bool choose_cores(report *self, const char *list, const char *baseline) {
    if (*baseline && !must_be_core(self, "BASELINE", baseline)) return false;
    self->baseline_language = *baseline ? report_core(self, baseline)->language : "";
    if (!keep_cores(self, list)) return false;
    self->baseline = *baseline ? baseline : usual_baseline(self);
    return true;
}

/* One core in one case, over all runs. All but its times are those of the first run that timed it.
 */
static result_row combine(const report *self, const result_row *like, double *medians) {
    const result_row *first = NULL;
    size_t timed = 0;
    for (const results *run = self->runs.items; run < self->runs.items + self->runs.count; run++) {
        const result_row *row = results_find(run, like, like->core);
        if (!first || (row && !timed && row->status == RESULT_OK)) first = row;
        if (row && row->status == RESULT_OK) medians[timed++] = row->ns_median;
    }
    result_row all = first ? *first : *like;
    if (timed < 2) return all;
    const estimate time = estimate_of(medians, timed);
    all.ns_median = time.median;
    all.ns_low = time.low;
    all.ns_high = time.high;
    return all;
}

static bool combine_runs(report *self, const char *label) {
    LIST_OF(result_row) rows = {0};
    for (const results *run = self->runs.items; run < self->runs.items + self->runs.count; run++)
        for (const result_row *row = run->rows; row < run->rows + run->count; row++)
            if (report_core(self, row->core) || same(row->core, self->baseline))
                LIST_ADD(rows, *row);
    self->table = (results){pool_keep(rows.items), rows.count, self->runs.items[0].run,
                            .hidden = report_core(self, self->baseline) ? NULL : self->baseline};
    results_sort(&self->table);
    self->table.count = 0;
    double *medians = pool_keep(must_allocate(self->runs.count, sizeof *medians));
    for (size_t first = 0, end = 0; first < rows.count; first = end) {
        while (end < rows.count && row_order(&rows.items[first], &rows.items[end]) == 0) end++;
        rows.items[self->table.count++] = combine(self, &rows.items[first], medians);
    }
    if (!self->table.count) text_report(stderr, "%s: none of the chosen cores was timed", label);
    if (self->table.count > MOST_ROWS)
        text_report(stderr, "%s: a report can hold at most %d rows", label, MOST_ROWS);
    return self->table.count && self->table.count <= MOST_ROWS;
}

bool report_read(report *self, report_request wanted) {
    *self = (report){0};
    name_list paths = {0};
    find_files(&wanted, &paths);
    bool good = paths.count > 0 && paths.count <= MOST_RUNS;
    if (!good) text_report(stderr, "%s: name 1 to %d results files", wanted.results, MOST_RUNS);
    for (size_t i = 0; good && i < paths.count; i++) good = read_run(self, paths.items[i]);
    input_free_names(&paths);
    good = good && (!*wanted.counts || counts_read(self, wanted.counts));
    for (size_t i = 0; good && i < self->counts.count; i++)
        good = note_core(self, &self->counts.items[i].asked, wanted.counts);
    if (!good || !choose_cores(self, wanted.cores, wanted.baseline)) return false;
    if (!combine_runs(self, wanted.results)) return false;
    if (*wanted.cores) self->table.run.cores = wanted.cores;
    return (!*wanted.study || study_read(self, wanted.study)) &&
           (!*wanted.timings || timings_read(self, wanted.timings));
}

void report_free(report *self) {
    for (size_t i = 0; i < self->runs.count; i++) results_free(&self->runs.items[i]);
    free(self->runs.items);
    free(self->cores.items);
    free(self->counts.items);
    free(self->study.items);
    free(self->solving.items);
    free(self->dealing.items);
}
