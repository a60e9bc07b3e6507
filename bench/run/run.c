/* A whole run: its mode, its progress, and its two files. */
#include "run.h"
#include "clock.h"
#include "output.h"
#include "run/timing/fault_report.h"
#include "run/timing/google_mode.h"
#include "run/timing/retime.h"
#include "run/timing/schedule.h"
#include "run_record.h"
#include "text.h"
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_PATH = 4200, RUNNER_SECONDS = 5 /* for one list of pairs */ };
enum { DONE, CORE_FAILED, BAD_INPUT };

/* Finds out now, and not after minutes of timing, whether the file can be written. */
static bool prepare_path(char path[MOST_PATH], const bench_options *options, const char *ending) {
    if (snprintf(path, MOST_PATH, "%s/%s.%s", options->folder, options->name, ending) >= MOST_PATH)
        errno = ENAMETOOLONG;
    else if (mkdir(options->folder, 0777) == 0 || errno == EEXIST) {
        output_file output;
        if (!output_open(&output, path, stderr)) return false;
        output_abandon(&output);
        return true;
    }
    text_report(stderr, "llk-bench: %s: %s", options->folder, strerror(errno));
    return false;
}

/* Both files are written out before either takes its place. */
static bool write_files(const char *csv_path, const char *json_path, const results *table,
                        harness *driver) {
    output_file csv, json;
    if (!output_open(&csv, csv_path, stderr)) return false;
    if (!results_write(csv.stream, table)) return output_close(&csv, stderr);
    if (output_open(&json, json_path, stderr)) {
        harness_write_json(driver, json.stream);
        if (output_close(&json, stderr)) return output_close(&csv, stderr);
    }
    output_abandon(&csv);
    return false;
}

/* Unless the user says otherwise, timing again may add a fifth to a run, and more to a short one.
 */
static void time_cases(bench_run *run, const bench_plan *plan) {
    const bench_options *options = run->options;
    progress shown = {.plan = plan, .options = options, .started = clock_seconds()};
    for (size_t i = 0; i < plan->cases.count; i++) {
        progress_show(&shown, i);
        schedule_case(run, &plan->cases.items[i]);
    }
    progress_end(&shown);
    for (size_t i = 0; i < options->contenders.count; i++)
        if (run->workers[i].failed) return;
    const double usual = fmax((clock_seconds() - shown.started) / 5, 5 * options->effort);
    retime_disturbed(run, &shown, options->retime < 0 ? usual : options->retime);
}

/* Names the contenders that failed, and drops their rows. False if there are none. */
static bool drop_failed(bench_run *run) {
    bool any = false;
    for (size_t i = 0; i < run->options->contenders.count; i++) {
        const worker *process = &run->workers[i];
        if (!process->failed) continue;
        any = true;
        text_report(stderr, "llk-bench: failed, as told above: %s", process->label);
        size_t kept = 0;
        for (size_t r = 0; r < run->rows.count; r++)
            if (run->rows.items[r].core != process->who->name)
                run->rows.items[kept++] = run->rows.items[r];
        run->rows.count = kept;
    }
    return any;
}

/* The rows of the others are good, but they must not pass for a whole run. */
static void save_the_rest(const results *table, const bench_options *options) {
    char path[MOST_PATH];
    output_file csv;
    fputs("`make verify`, with the same CORE=, checks a core in full.\n", stderr);
    if (!table->count || !prepare_path(path, options, "partial.csv") ||
        !output_open(&csv, path, stderr))
        return;
    results_write(csv.stream, table);
    if (output_close(&csv, stderr))
        text_report(stderr, "%s.csv was not written. The other rows are in %s.", options->name,
                    path);
}

static void note_changed_boards(const bench_run *run) {
    for (size_t i = 0; i < run->options->contenders.count; i++)
        if (!run->workers[i].failed && outside_changes_board(run->workers[i].who->options.core))
            text_report(stderr, "llk-bench: %s changes its board, so each call was timed alone.",
                        run->workers[i].who->name);
}

static int run_plan(const bench_plan *plan, bench_run *run) {
    const bench_options *options = run->options;
    char csv_path[MOST_PATH], json_path[MOST_PATH];
    if (!prepare_path(csv_path, options, "csv") || !prepare_path(json_path, options, "json"))
        return BAD_INPUT;
    fault_forget(options);
    results table = {.run = run_record(options->seed)};
    table.run.cores = options->cores;
    run->driver = harness_new(&table.run);
    const int64_t started = wall_ns();
    time_cases(run, plan);
    note_changed_boards(run);
    int status = drop_failed(run) ? CORE_FAILED : BAD_INPUT;
    table.rows = run->rows.items;
    table.count = run->rows.count;
    if (status == CORE_FAILED) {
        save_the_rest(&table, options);
    } else if (!table.count) {
        fputs(
            "llk-bench: nothing to time: these boards have no pair, or these cores take no part\n",
            stderr);
    } else if (write_files(csv_path, json_path, &table, run->driver)) {
        text_report(stderr, "Wrote %zu rows to %s in %.0f s.", table.count, csv_path,
                    (double)(wall_ns() - started) * 1e-9);
        status = DONE;
    }
    harness_free(run->driver);
    results_free(&table);
    return status;
}

static int list_plan(const bench_plan *plan) {
    for (size_t i = 0; i < plan->cases.count; i++) {
        char text[400];
        result_describe(&plan->cases.items[i].like, text, sizeof text);
        puts(text);
    }
    return fflush(stdout) == 0 ? DONE : BAD_INPUT;
}

/* ---- The two modes ---- */

typedef LIST_OF(char *) word_list;

/* Each list gets the program's name first, and NULL after its count. */
static void split_arguments(int argc, char **argv, word_list *ours, word_list *googles) {
    for (int i = 0; i <= argc; i++) {
        const bool both = i == 0 || i == argc;
        const bool is_googles =
            !both && strncmp(argv[i], "--benchmark_", strlen("--benchmark_")) == 0;
        if (both || is_googles) LIST_ADD(*googles, argv[i]);
        if (!is_googles) LIST_ADD(*ours, argv[i]);
    }
    ours->count--;
    googles->count--;
}

/* Google Benchmark reads BENCHMARK_* before main, and each version reads other names. So if there
   are any, the program starts again without them. */
static void escape_environment(char **argv) {
    extern char **environ;
    static word_list kept;
    size_t count = 0;
    for (; environ[count]; count++)
        if (strncmp(environ[count], "BENCHMARK_", strlen("BENCHMARK_")) != 0)
            LIST_ADD(kept, environ[count]);
    if (kept.count == count) return;
    LIST_ADD(kept, NULL);
    environ = kept.items;
    execvp(argv[0], argv);
    perror("llk-bench: cannot start again without BENCHMARK_* in the environment");
    exit(BAD_INPUT);
}

static int run_in_either_mode(const bench_plan *plan, const bench_options *options,
                              word_list *googles) {
    bench_run run = {.options = options,
                     .workers = must_allocate(options->contenders.count, sizeof(worker))};
    for (size_t i = 0; i < options->contenders.count; i++) {
        run.workers[i] = (worker){.who = &options->contenders.items[i], .options = options};
        run_record_code(run.workers[i].who);
    }
    outside_set_limit((double)RUNNER_SECONDS * (options->effort > 1 ? options->effort : 1));
    int status = BAD_INPUT;
    if (googles->count <= 1)
        status = run_plan(plan, &run);
    else if (google_mode_run(plan, &run, (int)googles->count, googles->items))
        status = drop_failed(&run) ? CORE_FAILED : DONE;
    free(run.workers);
    free(run.blocks.items);
    free(run.controls.items);
    return status;
}

int bench_main(int argc, char **argv, const llk_core *const *cores) {
    static bench_options options; /* static: a refusal exits with these still in hand */
    static word_list ours, googles;
    split_arguments(argc, argv, &ours, &googles);
    if (googles.count <= 1) escape_environment(argv);
    options_parse(&options, (int)ours.count, ours.items, cores);
    bench_plan plan;
    int status = BAD_INPUT;
    if (plan_make(&plan, &options))
        status = options.list ? list_plan(&plan) : run_in_either_mode(&plan, &options, &googles);
    plan_free(&plan);
    options_free(&options);
    return status;
}
