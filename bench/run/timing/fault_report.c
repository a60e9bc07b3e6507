#include "fault_report.h"
#include "output.h"
#include "outside.h"
#include "text.h"
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PATH = 4200, MOST_SAVED_CELLS = 1 << 20, GAME_SIZE_CELLS = 1024 };

static bool name_file(char path[MOST_PATH], const bench_options *options, const char *ending) {
    return snprintf(path, MOST_PATH, "%s/%s.fault.%s", options->folder, options->name, ending) <
           MOST_PATH;
}

void fault_forget(const bench_options *options) {
    char path[MOST_PATH];
    if (name_file(path, options, "core")) remove(path);
    if (name_file(path, options, "llk")) remove(path);
}

static int cell_count(const bench_fault *fault) {
    return fault->work ? fault->work->recipe.rows * fault->work->recipe.cols : 0;
}

static void write_board(FILE *stream, const bench_fault *fault) {
    int32_t *cells = workload_cells_at(fault->work, fault->progress.scene);
    timed_write_case(stream, fault->work, cells, &fault->progress.wrong);
    free(cells);
}

static void save(const bench_fault *fault) {
    static bool saved;
    char path[MOST_PATH];
    output_file file;
    if (saved || !name_file(path, fault->options, "core") || !output_open(&file, path, NULL))
        return;
    saved = true;
    fault_forget(fault->options);
    fprintf(file.stream, "%s\n", fault->who->name);
    output_close(&file, stderr);
    if (!fault->work || cell_count(fault) > MOST_SAVED_CELLS ||
        !name_file(path, fault->options, "llk") || !output_open(&file, path, stderr))
        return;
    write_board(file.stream, fault);
    if (output_close(&file, stderr)) text_report(stderr, "The board is in %s.", path);
}

/* False if the process only ran out of time or memory. A plain function has seconds for one pass
   over a game's board, so running out of those is a hang. */
static bool describe_ending(const bench_fault *fault, char *text, size_t size) {
    const int signal_number = fault->ending.signal;
    outside_fault outside;
    const bool raised = outside_take_fault(&outside);
    if (outside.hung || fault->ending.late || signal_number == SIGKILL) {
        snprintf(text, size, "the function hung: %s",
                 raised ? outside.message : "no answer in time");
        return fault->who->self_timed && cell_count(fault) <= GAME_SIZE_CELLS;
    }
    if (raised)
        snprintf(text, size, "the function crashed%s: %s", outside.in_load ? " in load" : "",
                 outside.message);
    else if (signal_number)
        snprintf(text, size, "the core %s (%s)", signal_number == SIGABRT ? "aborted" : "crashed",
                 fault->ending.text);
    else
        snprintf(text, size, "the core called exit (status %d)", fault->ending.status);
    return true;
}

bool fault_report(const bench_fault *fault) {
    const timed_wrong_answer *wrong = &fault->progress.wrong;
    char text[800];
    if (fault->progress.wrong_answer)
        snprintf(text, sizeof text, "%.*s", (int)sizeof wrong->text, wrong->text);
    else if (!describe_ending(fault, text, sizeof text))
        return false;
    fputc('\n', stderr);
    text_report(stderr, "llk-bench: %s: %s", fault->label, text);
    /* For an outside file, `make` goes on to draw a smaller board. */
    if (wrong->has_pair && cell_count(fault) <= MOST_PRINTED_CELLS && !*fault->who->language)
        write_board(stderr, fault);
    save(fault);
    return true;
}
