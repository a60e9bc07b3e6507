#include "counter.h"
#include "child.h"
#include "input.h"
#include "scratch.h"
#include "text.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <valgrind/callgrind.h>

enum { MOST_PATH = 4200, MOST_BYTES = 1 << 26 };

static const char folder_variable[] = "LLK_COUNTS_FOLDER";

/* A plain function times itself, without the stopwatch, so its wrapper is counted by name. */
static const char *const valgrind[] = {"valgrind",
                                       "--tool=callgrind",
                                       "--quiet",
                                       "--log-file=%q{LLK_COUNTS_FOLDER}/log",
                                       "--vgdb=no",
                                       "--command-line-only=yes",
                                       "--instr-atstart=no",
                                       "--collect-atstart=no",
                                       "--toggle-collect=llk_call_linked*",
                                       "--branch-sim=yes",
                                       "--cache-sim=yes",
                                       "--I1=32768,8,64",
                                       "--D1=32768,8,64",
                                       "--LL=1048576,16,64",
                                       "--callgrind-out-file=%q{LLK_COUNTS_FOLDER}/%p"};

/* ---- Starting valgrind ---- */

/* Its warnings are about the real caches, which it looks at even when it is given others. */
static void repeat_log(const char *folder) {
    char path[MOST_PATH], line[400];
    snprintf(path, sizeof path, "%s/log", folder);
    FILE *log = fopen(path, "r");
    while (log && fgets(line, sizeof line, log))
        if (!strstr(line, "warning: ")) fputs(line, stderr);
    if (log) fclose(log);
}

static _Noreturn void cannot_run(void) {
    text_report(stderr, "llk-counts: cannot run valgrind: %s", strerror(errno));
    _exit(2);
}

void counter_enter_valgrind(int argc, char **argv) {
    if (RUNNING_ON_VALGRIND && getenv(folder_variable)) return;
    enum { WORDS = sizeof valgrind / sizeof *valgrind };
    char **words = (char **)must_allocate(WORDS + (size_t)argc + 1, sizeof *words);
    memcpy((void *)words, (const void *)valgrind, sizeof valgrind);
    memcpy((void *)(words + WORDS), (void *)argv, (size_t)argc * sizeof *argv);

    char folder[] = "/tmp/llk-counts-XXXXXX";
    scratch_folder scratch;
    child_process child;
    if (!scratch_make(&scratch, folder) || setenv(folder_variable, folder, 1) != 0) cannot_run();
    if (child_start(&child)) {
        execvp(words[0], words);
        cannot_run();
    }
    const int status = child_wait(&child, CHILD_NO_LIMIT).status;
    if (status != 0) repeat_log(folder);
    scratch_remove(&scratch);
    free((void *)words);
    exit(status < 0 ? 2 : status);
}

/* ---- Reading the counts ---- */

void counter_start(void) { CALLGRIND_START_INSTRUMENTATION; }
void counter_clear(void) { CALLGRIND_ZERO_STATS; }

/* The line "events:" names the numbers of the line "summary:", which leaves out zeros at its end.
 */
static double event(const char *names, const char *numbers, const char *wanted) {
    char name[16], *rest;
    for (int used; sscanf(names, "%*[ ]%15[^ \n]%n", name, &used) == 1; names += used) {
        double value = *numbers == '\n' ? 0 : strtod(numbers, &rest);
        if (strcmp(name, wanted) == 0) return value;
        if (*numbers != '\n') numbers = rest;
    }
    return 0;
}

bool counter_take(counts *found) {
    static int dumps;
    char path[MOST_PATH];
    snprintf(path, sizeof path, "%s/%ld.%d", getenv(folder_variable), (long)getpid(), ++dumps);
    CALLGRIND_DUMP_STATS;
    size_t size;
    char *text = input_read(path, MOST_BYTES, &size, stderr);
    if (!text) return false;
    const char *names = strstr(text, "\nevents:"), *numbers = strstr(text, "\nsummary:");
    if (names && numbers) {
        names += strlen("\nevents:");
        numbers += strlen("\nsummary:");
        *found = (counts){{event(names, numbers, "Ir"),
                           event(names, numbers, "Bc") + event(names, numbers, "Bi"),
                           event(names, numbers, "Bcm") + event(names, numbers, "Bim"),
                           event(names, numbers, "D1mr") + event(names, numbers, "D1mw"),
                           event(names, numbers, "DLmr") + event(names, numbers, "DLmw")}};
    } else {
        text_report(stderr, "llk-counts: %s: callgrind wrote no summary", path);
    }
    free(text);
    return names && numbers;
}
