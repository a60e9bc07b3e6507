#include "llk_core.h"
#include "outside.h"
#include "side.h"
#include "text.h"
#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

const char *const side_names[] = {"old", "new"};

const side_calls *side_load(const char *path) {
    void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const side_calls *calls = module ? dlsym(module, SIDE_SYMBOL) : NULL;
    if (calls) return calls;
    text_report(stderr, "cannot load a side of the comparison: %s", dlerror());
    _exit(2);
}

void side_list(const side_calls *calls, side_contents *found) {
    found->best_isa = calls->best_isa();
    for (found->count = 0; found->count < MOST_CORES; found->count++) {
        const llk_core *core = calls->core_at(found->count);
        if (!core) break;
        snprintf(found->cores[found->count], MOST_CORE_NAME, "%s", core->name);
    }
}

void side_find_core(const side_calls *calls, contender *who) {
    const llk_core **core = &who->options.core;
    if (*core && !outside_path(*core)) *core = calls->find((*core)->name);
}

void side_blame(const char *program, const char *label, const timed_progress *progress,
                const child_ending *ending, const outside_fault *fault) {
    if (fault)
        text_report(stderr, "%s: %s: the core crashed: %s", program, label, fault->message);
    else if (ending->signal)
        text_report(stderr, "%s: %s: the core crashed (%s)", program, label, ending->text);
    else if (!progress->wrong_answer) /* which the pass has reported */
        text_report(stderr, "%s: %s: the core exited with status %d", program, label,
                    ending->status);
    fputs("No results were written. `make verify`, on that code, finds a small case.\n", stderr);
    exit(1);
}
