#include "cli.h"
#include "columns.h"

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

static void add_line(columns *table, const llk_core *core) {
    char turns[32] = "any turns";
    if (llk_core_max_turns(core) != LLK_ANY_TURNS)
        snprintf(turns, sizeof turns, "0-%d turns", llk_core_max_turns(core));
    columns_row(table, llk_core_name(core), turns, llk_core_summary(core));
}

static int run(const cli_call *call) {
    columns table = {.layout = "l", .extra_gap = 1};
    for (size_t i = 0; i < llk_core_count(); i++) {
        if (call->json)
            print_json(llk_core_at(i));
        else
            add_line(&table, llk_core_at(i));
    }
    columns_finish(&table, stdout);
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
