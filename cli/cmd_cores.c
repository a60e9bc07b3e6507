#include "cli.h"

#include <string.h>

static void print_json(const llk_core *core) {
    fputs("{\"name\":", stdout);
    text_write_json(stdout, llk_core_name(core));
    if (llk_core_max_turns(core) == LLK_ANY_TURNS)
        fputs(",\"max_turns\":\"any\"", stdout);
    else
        printf(",\"max_turns\":%d", llk_core_max_turns(core));
    fputs(",\"summary\":", stdout);
    text_write_json(stdout, llk_core_summary(core));
    puts("}");
}

static void print_line(const llk_core *core, int name_width) {
    char turns[32] = "any turns";
    if (llk_core_max_turns(core) != LLK_ANY_TURNS)
        snprintf(turns, sizeof turns, "0-%d turns", llk_core_max_turns(core));
    text_report(stdout, "%-*s  %-9s  %s", name_width, llk_core_name(core), turns,
                llk_core_summary(core));
}

static int run(const cli_call *call) {
    size_t name_width = 0;
    for (size_t i = 0; i < llk_core_count(); i++) {
        const size_t length = strlen(llk_core_name(llk_core_at(i)));
        if (length > name_width) name_width = length;
    }
    for (size_t i = 0; i < llk_core_count(); i++) {
        if (call->json)
            print_json(llk_core_at(i));
        else
            print_line(llk_core_at(i), (int)name_width);
    }
    return CLI_YES;
}

const cli_command cli_command_cores = {
    .name = "cores",
    .summary = "list the cores, the ways to answer the link test",
    .usage = "",
    .help = "Prints one core a line: its name, its turn limit and its method. Other commands\n"
            "take these names in --core; their default, auto, chooses one for the board.\n",
    .examples = "llk cores\n"
                "llk cores --json\n",
    .common = CLI_JSON,
    .run = run,
};
