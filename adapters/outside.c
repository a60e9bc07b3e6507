/* Opening users' files, and the list of those that are open. Each line uses only those below it:
 *
 *     outside.c
 *     function.c             makes an llk_core of a plain function, which a caller.h calls
 *     native.c, runner.c     the callers: C and C++ in this process; the others over a pipe
 *     user_file.c            names a file, and has language.sh compile or run it
 *     conventions.c, fault.c, scratch.c
 */
#include "outside.h"

#include "child.h"
#include "function.h"
#include "native.h"
#include "runner.h"
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LOAD_SECONDS = 20, MOST_PRINTED_LINES = 20 };
enum { LOADED_FUNCTION = 70, LOADED_CORE }; /* exit statuses */

typedef struct {
    plain_function function; /* of an llk_core, only `core` is set */
    user_file file;
    runner *runner; /* or NULL */
} outside;

static LIST_OF(outside *) opened;
static pid_t opener;

/* ---- Questions about a core ---- */

static outside *outside_of(const llk_core *core) {
    for (size_t i = 0; i < opened.count; i++)
        if (&opened.items[i]->function.core == core) return opened.items[i];
    return NULL;
}

const char *outside_path(const llk_core *core) {
    return outside_of(core) ? outside_of(core)->file.path : NULL;
}

const char *outside_language(const llk_core *core) {
    return outside_of(core) ? outside_of(core)->file.language : "";
}

bool outside_is_function(const llk_core *core) {
    return outside_of(core) && outside_of(core)->function.caller;
}

bool outside_has_runner(const llk_core *core) {
    return outside_of(core) && outside_of(core)->runner;
}

bool outside_changes_board(const llk_core *core) {
    return outside_is_function(core) && *outside_of(core)->function.changes_board;
}

const function_conventions *outside_conventions(const llk_core *core) {
    return outside_is_function(core) ? outside_of(core)->function.conventions : NULL;
}

const llk_core *outside_find(const outside_list *cores, const char *name) {
    const llk_core *by_file = NULL;
    for (size_t i = 0; i < cores->count; i++) {
        const llk_core *core = cores->items[i];
        const char *path = outside_path(core);
        if (strcmp(name, core->name) == 0 || strcmp(name, path) == 0) return core;
        if (!by_file && strcmp(name, user_file_base(path)) == 0) by_file = core;
    }
    return by_file;
}

/* ---- Calls ---- */

void outside_assume(const llk_core *core, const function_conventions *conventions) {
    function_assume(&outside_of(core)->function, conventions);
}

void outside_note_values(const llk_core *core) { outside_of(core)->function.notes_values = true; }

double outside_time(llk_board *board, const llk_pair *pairs, size_t count, bool *out) {
    return function_time(board, pairs, count, out);
}

void outside_frame(int rows, int cols, const int32_t *cells, ptrdiff_t stride, int *framed) {
    function_frame(rows, cols, cells, stride, framed);
}

void outside_share(const llk_core *core) {
    if (outside_has_runner(core)) runner_share(outside_of(core)->runner);
}

void outside_stop(const llk_core *core) {
    if (outside_has_runner(core)) runner_stop(outside_of(core)->runner);
}

void outside_set_limit(double seconds) { runner_settings.seconds = seconds; }
void outside_set_loud(bool loud) { runner_settings.loud = loud; }

/* ---- Loading ---- */

_Noreturn static void try_loading(outside *self) {
    if (!self->runner) {
        child_limit(LOAD_SECONDS);
        const llk_core *core = native_load(&self->file, "core.so");
        if (core && !core->linked) fault_raise(false, "its llk_core has no .linked");
        _exit(core ? LOADED_CORE : LOADED_FUNCTION);
    }
    outside_set_loud(true);
    runner_caller(self->runner)->wake(runner_caller(self->runner));
    runner_stop(self->runner);
    _exit(LOADED_FUNCTION);
}

/* Loading runs the file's own code, so a child goes first. Returns its exit status, or 0. */
static int load_in_child(outside *self) {
    FILE *prints = user_file_prints(&self->file);
    child_process child;
    if (child_start(&child)) {
        child_redirect(fileno(prints), fileno(prints));
        try_loading(self);
    }
    const child_ending ending = child_wait(&child, CHILD_NO_LIMIT);
    const bool loaded = ending.status == LOADED_FUNCTION || ending.status == LOADED_CORE;
    user_file_repeat(prints, loaded ? 0 : MOST_PRINTED_LINES);
    if (loaded) return ending.status;
    outside_fault fault;
    text_report(stderr, "%s: does not load: %s", self->file.path,
                outside_take_fault(&fault) ? fault.message
                : ending.late              ? "its constructors do not end"
                                           : ending.text);
    if (strstr(fault.message, "it must ") == fault.message) user_file_advise(&self->file, "glue");
    if (strstr(fault.message, "undefined symbol")) user_file_advise(&self->file, "symbols");
    return 0;
}

static void hush(void) {
    fflush(stdout);
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
}

/* What an llk_core's constructors and destructors print must not mix with the program's output. */
static void load_quietly(outside *self, const char *object) {
    const char *name = self->function.core.name;
    fflush(NULL);
    int saved[3];
    for (int i = 0; i < 3; i++) saved[i] = dup(i);
    child_redirect(CHILD_NOWHERE, CHILD_NOWHERE);
    self->function.core = *native_load(&self->file, object);
    self->function.core.name = name;
    atexit(hush);
    fflush(NULL);
    for (int i = 0; i < 3; i++) {
        dup2(saved[i], i);
        close(saved[i]);
    }
}

void outside_reload(const llk_core *core) {
    if (outside_of(core) && !outside_is_function(core)) load_quietly(outside_of(core), "copy.so");
}

static bool open_one(outside *self, const char *path) {
    char keys[CONVENTIONS_TEXT_SIZE];
    if (!user_file_open(&self->file, path)) return false;
    if (!user_file_is_native(&self->file)) self->runner = runner_new(&self->file);
    const int found = load_in_child(self);
    if (found == LOADED_FUNCTION)
        return function_make(&self->function, &self->file,
                             self->runner ? runner_caller(self->runner) : native_new(&self->file));
    if (found != LOADED_CORE) return false;
    if (*conventions_keys(&self->file.conventions, NULL, keys)) {
        text_report(stderr, "%s: %s is for a plain function. An llk_core says it in .supports",
                    path, keys);
        return false;
    }
    load_quietly(self, "core.so");
    return true;
}

static void close_all(void) {
    for (size_t i = 0; i < opened.count && getpid() == opener; i++) {
        outside_stop(&opened.items[i]->function.core);
        user_file_close(&opened.items[i]->file);
    }
}

bool outside_open(outside_list *cores, const char *const *paths, size_t count) {
    if (count == 0) return true;
    if (!opener) atexit(close_all);
    opener = getpid();
    fault_prepare();
    for (size_t i = 0; i < count; i++) {
        outside *self = must_allocate(1, sizeof *self);
        LIST_ADD(opened, self);
        if (!open_one(self, paths[i])) return false;
        self->function.core.name = user_file_name(paths, count, i);
        LIST_ADD(*cores, &self->function.core);
    }
    return true;
}
