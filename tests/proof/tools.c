/* The two programs that llk-prove runs: clang before a proof, and llk verify after a failed one. */
#include "command.h"

#include "board_file.h"
#include "child.h"
#include "oracle.h"
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_REPORT_BYTES = 1 << 20 };

static const char *in_folder(char path[PATH_MAX], const char *folder, const char *name) {
    snprintf(path, PATH_MAX, "%s/%s", folder, name);
    return path;
}

/* Returns the exit status. `words` ends with NULL. */
static int run(const char *const *words, int out) {
    child_process child = {0};
    fflush(stdout);
    if (child_start(&child)) {
        child_redirect(out, STDERR_FILENO);
        execvp(words[0], (char *const *)words);
        perror(words[0]);
        _exit(2);
    }
    return child_wait(&child, CHILD_NO_LIMIT).status;
}

bool candidate_compile(candidate *self, const char *folder) {
    const name_list *sources = &self->conventions.sources;
    char script[PATH_MAX], path[PATH_MAX];
    const char **words = (const char **)must_allocate(sources->count + 5, sizeof *words);
    words[0] = "sh";
    words[1] = in_folder(script, getenv("LLK_ADAPTERS"), "../tests/proof/compile.sh");
    words[2] = folder;
    words[3] = self->path;
    for (size_t i = 0; i < sources->count; i++) words[4 + i] = sources->items[i];
    const bool compiled = run(words, STDERR_FILENO) == 0;
    free((void *)words);
    for (size_t i = 0; i <= sources->count; i++) {
        char *file = must_allocate(PATH_MAX, 1);
        snprintf(file, PATH_MAX, "%s/%zu.bc", folder, i);
        LIST_ADD(self->bitcode_files, file);
    }
    self->is_core = access(in_folder(path, folder, "is-core"), F_OK) == 0;
    return compiled;
}

bool suspect_write(FILE *stream, const proof_task *task, const proof_suspect *suspect) {
    proof_suspect copy = *suspect;
    oracle *judge = must_have(oracle_new(task->rows, task->cols, copy.cells, task->rules.ring));
    board_expect expect = {EXPECT_LINK, copy.pair,
                           oracle_linked(judge, copy.pair.a, copy.pair.b, task->rules.max_turns),
                           0};
    oracle_free(judge);
    const board_data board = {.rows = task->rows,
                              .cols = task->cols,
                              .cells = copy.cells,
                              .rules = task->rules,
                              .expects = &expect,
                              .expect_count = copy.has_pair};
    return board_write(stream, &board);
}

/* The line that names our temporary file would mean nothing to the reader. */
static void drop_line_with(char *text, const char *word) {
    char *start = strstr(text, word);
    if (!start) return;
    const char *rest = start + strcspn(start, "\n");
    while (start > text && start[0] != '\n') start--;
    memmove(start, rest, strlen(rest) + 1);
}

int candidate_replay(const candidate *self, const attempt *open_one, const char *folder,
                     char **text) {
    const proof_result *result = &open_one->result;
    if (result->suspect_count == 0) return -1;
    char llk[PATH_MAX], boards[PATH_MAX], report[PATH_MAX];
    FILE *stream = fopen(in_folder(boards, folder, "suspects.llk"), "w");
    for (size_t i = 0; stream && i < result->suspect_count; i++)
        suspect_write(stream, &open_one->task, &result->suspects[i]);
    const int out = open(in_folder(report, folder, "report"), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    if (!stream || fclose(stream) != 0 || out < 0) {
        perror(folder);
        exit(2);
    }
    const char *const words[] = {in_folder(llk, getenv("LLK_BUILD"), "llk"),
                                 "verify",
                                 self->in_library ? "--core" : "--outside",
                                 self->in_library ? self->name : self->path,
                                 boards,
                                 NULL};
    const int status = run(words, out);
    close(out);
    if (status != REPLAY_FAILS) return status;
    size_t size;
    if (!(*text = input_read(report, MOST_REPORT_BYTES, &size, stderr))) exit(2);
    drop_line_with(*text, "suspects.llk:");
    return status;
}
