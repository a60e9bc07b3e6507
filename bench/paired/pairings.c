#include "pairings.h"
#include "llk_core.h"
#include "outside.h"
#include "text.h"
#include <stdlib.h>
#include <string.h>

const program_option pairing_options[] = {{.name = "cores", .value = "LIST"},
                                          {.name = "new", .value = "FILE"},
                                          {.name = "old", .value = "FILE"},
                                          {.name = "old-core", .value = "NAME"},
                                          {.name = "threshold", .value = "PERCENT"},
                                          {.name = "help"},
                                          {0}};

static bool has_core(const side_contents *side, const char *name) {
    for (size_t i = 0; i < side->count; i++)
        if (strcmp(side->cores[i], name) == 0) return true;
    return strcmp(name, "auto") == 0;
}

static bool refuse_core(const char *variable, const char *name, const side_contents *side,
                        const char *cause) {
    text_report(stderr, "%s '%s': %s", variable, name, cause);
    fputs("The cores are:", stderr);
    for (size_t i = 0; i < side->count; i++) fprintf(stderr, " %s", side->cores[i]);
    fputs(" auto\n", stderr);
    return false;
}

/* The plain loops that list moves, and the core that each asks. */
static const struct {
    const char *name, *core;
    contender_method method;
} loops[] = {{"textbook", "span", BY_TEXTBOOK},
             {"span-pairs", "span", BY_EACH_KIND},
             {"auto-pairs", "auto", BY_EACH_KIND}};

static contender named(const char *name) {
    static LIST_OF(llk_core *) made; /* they last as long as the program */
    contender who = {.name = name, .method = BY_CORE, .language = ""};
    for (size_t i = 0; i < sizeof loops / sizeof *loops; i++) {
        if (strcmp(who.name, loops[i].name) != 0) continue;
        who.method = loops[i].method;
        name = loops[i].core;
    }
    if (strcmp(name, "auto") == 0) return who;
    LIST_ADD(made, must_allocate(1, sizeof(llk_core)));
    made.items[made.count - 1]->name = name;
    who.options.core = made.items[made.count - 1];
    return who;
}

static contender from_file(const llk_core *core) {
    return (contender){.name = llk_core_name(core),
                       .options.core = core,
                       .language = outside_language(core),
                       .self_timed = outside_is_function(core) ? outside_time : NULL};
}

static bool is_in(const side_contents *side, const contender *who) {
    return who->method != BY_CORE || outside_path(who->options.core) || has_core(side, who->name);
}

static void add_named(pairing_list *pairs, const char *name) {
    for (size_t i = 0; i < pairs->count; i++)
        if (strcmp(pairs->items[i].sides[NEW].name, name) == 0) return;
    const contender who = named(name);
    LIST_ADD(*pairs, (pairing){{who, who}});
}

static bool add_list(pairing_list *pairs, const char *list, const side_contents *sides) {
    static char *words; /* the pairs keep pointers into it */
    words = must_have(strdup(list));
    for (char *name = strtok(words, ", \t\n"); name; name = strtok(NULL, ", \t\n")) {
        const contender who = named(name);
        if (!is_in(&sides[NEW], &who) && !is_in(&sides[OLD], &who))
            return refuse_core("CORES", name, &sides[NEW], "no such core");
        add_named(pairs, name);
    }
    return true;
}

static void add_every_core(pairing_list *pairs, const side_contents *sides) {
    for (int side = NEW; side >= OLD; side--)
        for (size_t i = 0; i < sides[side].count; i++) add_named(pairs, sides[side].cores[i]);
    add_named(pairs, "auto");
}

static void drop_one_sided(pairing_list *pairs, const side_contents *sides) {
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        const contender *who = pairs->items[i].sides;
        if (!is_in(&sides[OLD], &who[OLD]))
            text_report(stdout,
                        "%s: only the new side has this core, so it is not compared. "
                        "Try CORES=%s AGAINST=auto.",
                        who[NEW].name, who[NEW].name);
        else if (!is_in(&sides[NEW], &who[NEW]))
            text_report(stdout, "%s: only the old side has this core, so it is not compared.",
                        who[OLD].name);
        else
            pairs->items[kept++] = pairs->items[i];
    }
    pairs->count = kept;
}

static bool open_files(outside_list *cores, const command_line *line, int side) {
    LIST_OF(const char *) paths = {0};
    for (size_t i = 0; i < line->given.count; i++)
        if (strcmp(line->given.items[i].option->name, side_names[side]) == 0)
            LIST_ADD(paths, line->given.items[i].value);
    bool opened = !paths.count || outside_open(cores, paths.items, paths.count);
    free((void *)paths.items);
    return opened;
}

bool pairings_choose(pairing_list *pairs, bench_options *options, const command_line *line,
                     const side_contents sides[SIDES]) {
    static outside_list files[SIDES];
    const char *old_core = arguments_value(line, "old-core"),
               *list = arguments_value(line, "cores");
    if (old_core && !has_core(&sides[OLD], old_core))
        return refuse_core("AGAINST", old_core, &sides[OLD], "no such file, core or git revision");
    if (!open_files(&files[NEW], line, NEW) || !open_files(&files[OLD], line, OLD)) return false;

    for (size_t i = 0; i < files[NEW].count; i++) {
        const contender who = from_file(files[NEW].items[i]);
        LIST_ADD(*pairs, (pairing){{who, who}});
    }
    if (!pairs->count && list && !add_list(pairs, list, sides)) return false;
    if (!pairs->count) add_every_core(pairs, sides);

    for (size_t i = 0; i < pairs->count; i++) {
        contender *old = &pairs->items[i].sides[OLD];
        if (old_core) *old = named(old_core);
        if (files[OLD].count) *old = from_file(files[OLD].items[i < files[OLD].count ? i : 0]);
    }
    drop_one_sided(pairs, sides);
    options->contenders.count = 0;
    for (size_t i = 0; i < pairs->count; i++)
        for (int side = 0; side < SIDES; side++)
            LIST_ADD(options->contenders, pairs->items[i].sides[side]);
    if (!pairs->count) fputs("The two sides have no core in common.\n", stderr);
    return pairs->count > 0;
}
