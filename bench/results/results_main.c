/* llk-results: ranks and compares runs, from their CSV alone. */
#include "arguments.h"
#include "commands.h"
#include "text.h"
#include <string.h>
#include <unistd.h>

enum { DONE, NO, BAD_INPUT };

static const char usage[] =
    "Usage: llk-results summary RUN      the short answer that `make bench` ends with\n"
    "       llk-results rank RUN         every ranking\n"
    "       llk-results cases RUN        every case, with a column for each core\n"
    "       llk-results pick RUN         which core is fastest over the run, and by how much\n"
    "       llk-results winner RUN       that core's name alone\n"
    "       llk-results compare OLD NEW  each row's change; exit 1 on a regression\n\n"
    "A run is a CSV file, or the NAME of one in the results folder.\n"
    "  --folder PATH        the results folder (build/results)\n"
    "  --plots PATH         where the summary says that the figures are (build/plots)\n"
    "  --baseline CORE      what the ranking's speeds are measured against (span)\n"
    "  --threshold PERCENT  the slowdown that counts as a regression (10)\n";

static const program_option known_options[] = {{.name = "folder", .value = "PATH"},
                                               {.name = "threshold", .value = "PERCENT"},
                                               {.name = "baseline", .value = "CORE"},
                                               {.name = "plots", .value = "PATH"},
                                               {.name = "help"},
                                               {0}};

typedef struct {
    char text[4200];
} path_text;

static path_text find_run(const command_line *line, size_t word) {
    const char *run = line->words.items[word], *folder = arguments_value(line, "folder");
    if (!folder) folder = "build/results";
    path_text found;
    char *path = found.text;
    const char *ending = strrchr(run, '.');
    bool is_file = ending && strcmp(ending, ".csv") == 0;
    snprintf(path, sizeof found.text, "%s/%s%s", folder, run, is_file ? "" : ".csv");
    bool is_name =
        !strchr(run, '/') && (is_file ? access(run, F_OK) != 0 && access(path, F_OK) == 0
                                      : access(path, F_OK) == 0 || access(run, F_OK) != 0);
    if (!is_name) snprintf(path, sizeof found.text, "%s", run);
    return found;
}

static bool read_run(results *table, const command_line *line, size_t word) {
    return results_read(table, find_run(line, word).text, stderr);
}

static void summarise(const results *table, const command_line *line) {
    const path_text run = find_run(line, 1);
    const char *plots = arguments_value(line, "plots"), *ending = strrchr(run.text, '.');
    path_text figures, rankings;
    snprintf(figures.text, sizeof figures.text, "%s/index.html", plots ? plots : "build/plots");
    snprintf(rankings.text, sizeof rankings.text, "%.*s.txt", ending ? (int)(ending - run.text) : 0,
             run.text);
    if (access(rankings.text, F_OK) != 0)
        snprintf(rankings.text, sizeof rankings.text, "llk-results rank %.4096s", run.text);
    report_summary(stdout, table, figures.text, rankings.text);
}

static int compare(const command_line *line) {
    double threshold;
    if (!threshold_parse(arguments_value(line, "threshold"), &threshold)) return BAD_INPUT;
    if (line->words.count != 3 || !*line->words.items[1] || !*line->words.items[2]) {
        fputs("llk-results: name two runs, as in: make compare OLD=before NEW=latest\n"
              "Or time the working tree against a revision: make compare AGAINST=HEAD SIZES=8x18\n",
              stderr);
        return BAD_INPUT;
    }
    results before = {0}, after = {0};
    int status = BAD_INPUT;
    if (read_run(&before, line, 1) && read_run(&after, line, 2)) {
        size_t shared;
        status = report_comparison(stdout, &before, &after, threshold, &shared) ? NO : DONE;
        if (!shared) {
            fputs("llk-results: the two runs have no case in common\n", stderr);
            status = BAD_INPUT;
        }
    }
    results_free(&before);
    results_free(&after);
    return status;
}

static int pick(const results *table, bool explain) {
    const char *winner = report_pick(explain ? stdout : NULL, table);
    if (!winner) fputs("llk-results: no core answered every case\n", stderr);
    if (winner && !explain) puts(winner);
    return winner ? DONE : NO;
}

static int rank(const results *table, const char *baseline) {
    bool is_there = !baseline;
    for (size_t i = 0; i < table->count && !is_there; i++)
        is_there = strcmp(table->rows[i].core, baseline) == 0;
    if (is_there) report_ranking(stdout, table, baseline);
    if (!is_there)
        text_report(stderr, "llk-results: BASELINE '%s': this run has no such core", baseline);
    return is_there ? DONE : BAD_INPUT;
}

static int dispatch(const command_line *line) {
    enum { SUMMARY, RANK, CASES, PICK, WINNER, COMPARE, COMMANDS };
    static const char *const names[] = {"summary", "rank", "cases", "pick", "winner", "compare"};
    size_t command = line->words.count ? 0 : COMMANDS;
    while (command < COMMANDS && strcmp(names[command], line->words.items[0]) != 0) command++;
    if (command == COMPARE) return compare(line);
    if (command == COMMANDS || line->words.count != 2) {
        fputs(usage, stderr);
        return BAD_INPUT;
    }
    results table;
    if (!read_run(&table, line, 1)) return BAD_INPUT;
    if (command == SUMMARY) summarise(&table, line);
    if (command == CASES) report_cases(stdout, &table);
    int status = command == RANK ? rank(&table, arguments_value(line, "baseline")) : DONE;
    if (command >= PICK) status = pick(&table, command == PICK);
    results_free(&table);
    return status;
}

int main(int argc, char **argv) {
    command_line line;
    int status = BAD_INPUT;
    if (!arguments_parse(&line, argc, argv, known_options))
        text_report(stderr, "llk-results: %s; try --help", line.fault);
    else if (arguments_value(&line, "help"))
        status = fputs(usage, stdout) < 0 ? BAD_INPUT : DONE;
    else
        status = dispatch(&line);
    arguments_free(&line);
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    perror("llk-results: standard output");
    return BAD_INPUT;
}
