#include "user_file.h"

#include "child.h"
#include "text.h"
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

enum { LACKS_LINKED = 3 }; /* an exit status of language.sh */
enum { MOST_LINES_OF_ADVICE = 60 };

/* ---- Names ---- */

const char *user_file_base(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const char *extension(const char *path) {
    const char *name = user_file_base(path), *dot = strrchr(name, '.');
    return dot && dot > name ? dot : name + strlen(name);
}

static char *stem_of(const char *path) {
    return must_have(
        strndup(user_file_base(path), (size_t)(extension(path) - user_file_base(path))));
}

static bool is_built_in(const char *name) {
    static const char *const rows[] = {"auto", "floor", "textbook", "span-pairs", "auto-pairs"};
    for (size_t i = 0; i < LENGTH(rows); i++)
        if (strcmp(name, rows[i]) == 0) return true;
    return llk_core_find(name) != NULL;
}

/* Is it a built-in name, or the stem or file name of a path other than the one at `own`? */
static bool is_taken(const char *name, const char *const *paths, size_t count, size_t own) {
    bool taken = is_built_in(name);
    for (size_t i = 0; i < count; i++) {
        char *stem = stem_of(paths[i]);
        taken |=
            i != own && (strcmp(name, stem) == 0 || strcmp(name, user_file_base(paths[i])) == 0);
        free(stem);
    }
    return taken;
}

char *user_file_name(const char *const *paths, size_t count, size_t own) {
    char *stem = stem_of(paths[own]), name[PATH_MAX];
    if (!is_taken(stem, paths, count, own)) return stem;
    free(stem);
    const char *file = user_file_base(paths[own]);
    if (!is_taken(file, paths, count, own)) return must_have(strdup(file));
    snprintf(name, sizeof name, "%s%s", is_built_in(paths[own]) ? "./" : "", paths[own]);
    return must_have(strdup(name));
}

static const char *language_of(const char *path) {
    static const char *const endings[][2] = {{".c", "C"},
                                             {".cc", "C++"},
                                             {".cpp", "C++"},
                                             {".cxx", "C++"},
                                             {".py", "Python"},
                                             {".js", "JavaScript"},
                                             {".mjs", "JavaScript"},
                                             {".cjs", "JavaScript"},
                                             {".ts", "TypeScript"},
                                             {".mts", "TypeScript"},
                                             {".cts", "TypeScript"},
                                             {".java", "Java"}};
    for (size_t i = 0; i < LENGTH(endings); i++)
        if (strcasecmp(extension(path), endings[i][0]) == 0) return endings[i][1];
    return "program";
}

bool user_file_is_native(const user_file *self) { return self->language[0] == 'C'; }

/* ---- Steps ---- */

void user_file_exec(const user_file *self, const char *step) {
    const name_list *sources = &self->conventions.sources;
    const char *const first[] = {
        "sh",       "-c",        "exec /bin/sh \"$LLK_ADAPTERS/language.sh\" \"$@\"",
        "sh",       step,        self->language,
        self->path, self->folder};
    char **words = (char **)must_allocate(LENGTH(first) + sources->count + 1, sizeof *words);
    memcpy((void *)words, (const void *)first, sizeof first);
    for (size_t i = 0; i < sources->count; i++) words[LENGTH(first) + i] = sources->items[i];
    execv("/bin/sh", words);
    _exit(127);
}

static int run_step(const user_file *self, const char *step, int prints) {
    child_process child;
    if (child_start(&child)) {
        child_redirect(prints, prints);
        user_file_exec(self, step);
    }
    return child_wait(&child, CHILD_NO_LIMIT).status;
}

FILE *user_file_prints(const user_file *self) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/prints", self->folder);
    unlink(path);
    return must_have(fopen(path, "a+"));
}

void user_file_repeat(FILE *prints, int most_lines) {
    char line[400];
    fseek(prints, 0, SEEK_SET);
    for (int i = 0; i < most_lines && fgets(line, sizeof line, prints); i++) {
        line[strcspn(line, "\r\n")] = '\0';
        text_report(stderr, "%s", line);
    }
    fclose(prints);
}

void user_file_advise(const user_file *self, const char *step) {
    FILE *prints = user_file_prints(self);
    run_step(self, step, fileno(prints));
    user_file_repeat(prints, MOST_LINES_OF_ADVICE);
}

static bool refuse(const user_file *self, const char *cause) {
    text_report(stderr, "%s: %s", self->path, cause);
    return false;
}

bool user_file_open(user_file *self, const char *path) {
    char folder[PATH_MAX];
    const char *build = getenv("LLK_BUILD");
    *self = (user_file){.path = must_have(strdup(path)), .language = language_of(path)};
    if (!conventions_read(&self->conventions, path)) return false;
    if (self->conventions.sources.count && !user_file_is_native(self))
        return refuse(self, "sources= is for C and C++; other languages import their neighbours");
    if (!getenv("LLK_ADAPTERS") || !build)
        return refuse(self,
                      "make must prepare this file: give it as CORE= to make verify or bench");
    snprintf(folder, sizeof folder, "%s/outside", build);
    mkdir(folder, 0777);
    snprintf(folder, sizeof folder, "%s/outside/XXXXXX", build);
    if (!scratch_make(&self->scratch, folder))
        return refuse(self, "cannot make a folder for it in the build folder");
    self->folder = must_have(strdup(folder));
    const int status = run_step(self, "compile", STDERR_FILENO);
    if (status == LACKS_LINKED) user_file_advise(self, "glue");
    return status == 0;
}

void user_file_close(user_file *self) {
    if (self->folder) scratch_remove(&self->scratch);
}
