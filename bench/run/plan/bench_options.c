#include "bench_options.h"
#include "arguments.h"
#include "environment.h"
#include "text.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_GAME_CELLS = 1024, MOST_NAME = 64, MOST_REPETITIONS = 1000 };

const char *const workload_names[] = {"play",   "shifted",  "random",     "adversarial", "kinds",
                                      "sparse", "one-kind", "two-copies", "file",        "use"};
const char *const mix_names[] = {"none",     "all",     "linked",  "unlinked", "uniform",
                                 "balanced", "blocked", "referee", "click",    "screen",
                                 "bot",      "search",  "wander",  "survey"};

/* clang-format off */
enum { SIZES, FILLS, TURNS, SHIFT, BOARD, SELECT, LINES, ENCODING, OWN_TURNS, WORKLOADS, OPS, MIXES,
       USE, CORES, OUTSIDE, BASELINE, SEED, EFFORT, REPETITIONS, RETIME, FULL, NAME, FOLDER, LIST, HELP, OPTION_COUNT };

static const program_option known_options[OPTION_COUNT + 1] = {
    [SIZES] = {"sizes", "LIST", "8x18: whole games (up to 1024 cells); 256 or 64x512: random boards", 0},
    [FILLS] = {"fills", "LIST", "the share of cells that hold tiles, 0.001 to 1 (0.5,0.1,0.02)", 0},
    [TURNS] = {"turns", "LIST", "turn limits, or any (2; for files their own, 8 and any)", 0},
    [SHIFT] = {"shift", "LIST", "time games with these shifts: none, down, inward-x, ... or all", 0},
    [BOARD] = {"board", "FILES", "time these boards and maps", 0},
    [SELECT] = {"select", "N|NAME", "only this board, list or layer of each file", 0},
    [LINES] = {"lines", "A-B", "only these lines of each file", 0},
    [ENCODING] = {"encoding", "NAME", "the files' encoding, by iconv's name", 0},
    [OWN_TURNS] = {"own-turns", NULL, "time files at their own turn limit alone", 0},
    [WORKLOADS] = {"workloads", "LIST", "play, shifted, random, adversarial, kinds, sparse, one-kind, two-copies, use", 0},
    [OPS] = {"ops", "LIST", "link, batch, latency, cold, build, update, path, hint, moves, game, replay, solve, whole", 0},
    [MIXES] = {"mixes", "LIST", "which pairs: all, linked, unlinked, uniform, balanced, blocked", 0},
    [USE] = {"use", "LIST", "only whole programs: referee, click, screen, bot, search, wander, survey", 0},
    [CORES] = {"cores", "LIST", "cores, auto, textbook, span-pairs, auto-pairs; span and floor always run", 0},
    [OUTSIDE] = {"outside", "FILE", "also time this file of your own; make gives it, from CORE=", 0},
    [BASELINE] = {"baseline", "NAME", "a core that always runs, and is repeated as often as span", 0},
    [SEED] = {"seed", "N", "(1)", 0},
    [EFFORT] = {"effort", "N", "scales the time budgets, 0.01 to 100 (1; with --full, 3)", 0},
    [REPETITIONS] = {"repetitions", "N", "of every row, 1 to 1000 (1 to 15, as the budget allows)", 0},
    [RETIME] = {"retime", "SECONDS", "to time again what other work slowed (a fifth of the run)", 0},
    [FULL] = {"full", NULL, "more sizes, up to 16384x16384", 0},
    [NAME] = {"name", "NAME", "(latest)", 0},
    [FOLDER] = {"folder", "PATH", "(build/results)", 0},
    [LIST] = {"list", NULL, "print the cases, and time nothing", 0},
    [HELP] = {"help", NULL, "print this help", 'h'}};
/* clang-format on */

static _Noreturn void print_help(void) {
    puts("Usage: llk-bench [options]\n"
         "Times the cores, and writes FOLDER/NAME.csv and NAME.json. `make bench` runs it, with\n"
         "SIZES= for --sizes and so on. Lists are split at commas or spaces.\n");
    for (const program_option *option = known_options; option->name; option++)
        printf("  --%s %-*s %s\n", option->name, 16 - (int)strlen(option->name),
               option->value ? option->value : "", option->help);
    puts("\nWith any --benchmark_* flag, Google Benchmark runs the same cases in its own way.\n"
         "LLK_ISA=avx2 turns AVX-512 off, and LLK_ISA=portable all vector instructions.\n\n"
         "Examples: llk-bench --sizes 8x18,1024 --cores auto,bitset\n"
         "          llk-bench --benchmark_filter=link/play_8x18/table");
    exit(fflush(stdout) == 0 ? 0 : 2);
}

static _Noreturn void refuse(const char *option, const char *value, const char *cause) {
    text_report(stderr, "llk-bench: %s '%s': %s", option, value, cause);
    exit(2);
}

static size_t find_name(const char *option, const char *word, const char *const *names,
                        size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(word, names[i]) == 0) return i;
    const char *guess = text_suggest(word, names, count);
    text_report(stderr, "llk-bench: %s '%s': no such name%s%s%s", option, word,
                guess ? "; did you mean " : "", guess ? guess : "", guess ? "?" : "");
    fputs("The choices are:", stderr);
    for (size_t i = 0; i < count; i++) {
        fputc(' ', stderr);
        text_write_terminal(stderr, names[i]);
    }
    fputc('\n', stderr);
    exit(2);
}

/* ---- Lists ---- */

bench_size options_size(int rows, int cols) {
    return (bench_size){rows, cols, .is_game = rows * cols <= MOST_GAME_CELLS};
}

static void add_size(bench_options *options, const char *word) {
    bench_size size = {0};
    int64_t side;
    if (text_parse_integer(word, 1, LLK_MAX_SIDE, &side))
        size.rows = size.cols = (int)side;
    else if (text_parse_size(word, &size.rows, &size.cols))
        size = options_size(size.rows, size.cols);
    else
        refuse("SIZES", word, "a size is like 256 or 8x18, with sides from 1 to 16384");
    if (size.rows * size.cols < 2) refuse("SIZES", word, "a pair needs two cells");
    LIST_ADD(options->sizes, size);
}

static void add_fill(bench_options *options, const char *word) {
    double fill;
    if (!text_parse_real(word, &fill) || fill < 0.001 || fill > 1)
        refuse("FILLS", word, "a fill is a share from 0.001 to 1, like 0.5");
    LIST_ADD(options->fills, fill);
}

static void add_turns(bench_options *options, const char *word) {
    int turns;
    if (!text_parse_turns(word, &turns)) refuse("TURNS", word, "a limit is 0 and up, or any");
    LIST_ADD(options->turns, turns);
}

static void add_shift(bench_options *options, const char *word) {
    enum { SHIFTS = LLK_SHIFT_OUTWARD_Y + 1 };
    const char *names[SHIFTS + 1] = {[SHIFTS] = "all"};
    for (size_t i = 0; i < SHIFTS; i++) names[i] = llk_shift_name((llk_shift)i);
    const size_t found = find_name("SHIFT", word, names, SHIFTS + 1);
    for (size_t i = 0; i < SHIFTS; i++)
        if (found == i || found == SHIFTS) LIST_ADD(options->shifts, (llk_shift)i);
}

static void add_workload(bench_options *options, const char *word) {
    options->workloads |= 1U << find_name("WORKLOADS", word, workload_names, WORKLOAD_COUNT);
}

static void add_op(bench_options *options, const char *word) {
    options->ops |= OP_BIT(find_name("OPS", word, result_op_names, OP_COUNT));
}

static void add_mix(bench_options *options, const char *word) {
    options->mixes |= MIX_BIT(find_name("MIXES", word, mix_names, MIX_COUNT));
}

static void add_use(bench_options *options, const char *word) {
    options->mixes |= USE_MIX(find_name("USE", word, mix_names + MIX_FIRST_USE, USE_COUNT));
    options->workloads |= 1U << WORKLOAD_USE;
}

static void each_word(bench_options *options, const char *list,
                      void (*add)(bench_options *, const char *)) {
    static char *words; /* static: a refusal exits with this still in hand */
    words = must_have(strdup(list));
    char *rest = NULL;
    for (char *word = strtok_r(words, ", \t\n", &rest); word;
         word = strtok_r(NULL, ", \t\n", &rest))
        add(options, word);
    free(words);
}

/* ---- Contenders ---- */

static void offer(bench_options *options, const char *name, const llk_core *core,
                  contender_method method) {
    LIST_ADD(options->contenders,
             (contender){.name = name,
                         .options = {.core = core, .isa = options->isa},
                         .method = method,
                         .language = outside_language(core),
                         .wanted = outside_path(core) != NULL,
                         .self_timed = outside_is_function(core) ? outside_time : NULL});
}

static contender *find_contender(bench_options *options, const char *option, const char *word) {
    static LIST_OF(const char *) names; /* static: a refusal exits with these still in hand */
    names.count = 0;
    const llk_core *own = outside_find(&options->outside, word);
    for (size_t i = 0; i < options->contenders.count; i++)
        if (own && strcmp(options->contenders.items[i].name, word) == 0) own = NULL;
    if (own) word = llk_core_name(own);
    for (size_t i = 0; i < options->contenders.count; i++)
        LIST_ADD(names, options->contenders.items[i].name);
    return &options->contenders.items[find_name(option, word, names.items, names.count)];
}

static void want_contender(bench_options *options, const char *word) {
    find_contender(options, "CORES", word)->wanted = true;
}

static void choose_contenders(bench_options *options, const llk_core *const *cores,
                              const char *list) {
    for (; *cores; cores++) offer(options, llk_core_name(*cores), *cores, BY_CORE);
    for (size_t i = 0; i < options->outside.count; i++)
        offer(options, llk_core_name(options->outside.items[i]), options->outside.items[i],
              BY_CORE);
    offer(options, "auto", NULL, BY_CORE);
    offer(options, "floor", NULL, BY_FLOOR);
    offer(options, "textbook", llk_core_find("span"), BY_TEXTBOOK);
    offer(options, "span-pairs", llk_core_find("span"), BY_EACH_KIND);
    offer(options, "auto-pairs", NULL, BY_EACH_KIND);
    if (options->baseline) find_contender(options, "BASELINE", options->baseline)->wanted = true;
    if (!list || !list[strspn(list, ", \t\n")]) return;

    each_word(options, list, want_contender);
    contender *all = options->contenders.items;
    size_t kept = 0;
    for (size_t i = 0; i < options->contenders.count; i++)
        if (all[i].wanted || all[i].method == BY_FLOOR || strcmp(all[i].name, "span") == 0)
            all[kept++] = all[i];
    options->contenders.count = kept;
}

/* ---- The whole line ---- */

static void set_name(bench_options *options, const char *name) {
    bool plain = strlen(name) <= MOST_NAME && *name != '.' && *name != '-';
    for (const char *letter = name; *letter; letter++)
        plain &= (unsigned char)*letter >= 0x80 ||
                 strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.",
                        *letter) != NULL;
    if (!plain || !*name)
        refuse("NAME", name, "use up to 64 letters, digits and _ - + . with no . or - in front");
    options->name = name;
}

static void set_option(bench_options *options, ptrdiff_t option, const char *value) {
    int64_t number;
    switch (option) {
    case SIZES: each_word(options, value, add_size); break;
    case FILLS: each_word(options, value, add_fill); break;
    case TURNS: each_word(options, value, add_turns); break;
    case SHIFT: each_word(options, value, add_shift); break;
    case WORKLOADS: each_word(options, value, add_workload); break;
    case OPS: each_word(options, value, add_op); break;
    case MIXES: each_word(options, value, add_mix); break;
    case USE: each_word(options, value, add_use); break;
    case BOARD: input_add_names(&options->boards, value); break;
    case SELECT: options->reading.select = value; break;
    case ENCODING: options->reading.encoding = value; break;
    case LINES:
        if (!board_override_lines(&options->reading, value))
            refuse("BOARD_LINES", value, "lines are like 7-9 or 7, counted from 1");
        break;
    case OUTSIDE: LIST_ADD(options->outside_paths, value); break;
    case BASELINE: options->baseline = value; break;
    case NAME: set_name(options, value); break;
    case FOLDER: options->folder = value; break;
    case FULL: options->full = true; break;
    case OWN_TURNS: options->own_turns = true; break;
    case LIST: options->list = true; break;
    case SEED:
        if (!text_parse_unsigned(value, &options->seed))
            refuse("SEED", value, "a seed is a whole number from 0 to 2^64 - 1");
        break;
    case EFFORT:
        if (!text_parse_real(value, &options->effort) || options->effort < 0.01 ||
            options->effort > 100)
            refuse("EFFORT", value, "the effort is a number from 0.01 to 100");
        break;
    case REPETITIONS:
        if (!text_parse_integer(value, 1, MOST_REPETITIONS, &number))
            refuse("REPETITIONS", value, "give a whole number from 1 to 1000");
        options->repetitions = (int)number;
        break;
    case RETIME:
        if (!text_parse_real(value, &options->retime) || options->retime < 0)
            refuse("RETIME", value, "give a number of seconds, or 0 to time nothing again");
        break;
    case HELP: print_help();
    default: break;
    }
}

void options_parse(bench_options *options, int argc, char **argv, const llk_core *const *cores) {
    *options =
        (bench_options){.seed = 1, .retime = -1, .name = "latest", .folder = "build/results"};
    static command_line line; /* static: a refusal exits with this still in hand */
    if (!arguments_parse(&line, argc, argv, known_options)) {
        text_report(stderr, "llk-bench: %s", line.fault);
        exit(2);
    }
    if (line.words.count) refuse("the word", line.words.items[0], "it is no option; try --help");
    for (size_t i = 0; i < line.given.count; i++)
        set_option(options, line.given.items[i].option - known_options, line.given.items[i].value);
    for (size_t i = SELECT; i <= ENCODING && !options->boards.count; i++)
        if (arguments_value(&line, known_options[i].name))
            refuse("the option", known_options[i].name, "it needs a file in BOARD=");
    if (options->effort == 0) options->effort = options->full ? 3 : 1;
    if (!environment_isa(&options->isa, stderr)) exit(2);
    if (options->isa == LLK_ISA_BEST) options->isa = llk_best_isa();
    if (!outside_open(&options->outside, options->outside_paths.items,
                      options->outside_paths.count))
        exit(2);
    options->cores = arguments_value(&line, "cores");
    choose_contenders(options, cores, options->cores);
    arguments_free(&line);
}

void options_free(bench_options *options) {
    input_free_names(&options->boards);
    free(options->sizes.items);
    free(options->fills.items);
    free(options->turns.items);
    free(options->shifts.items);
    free((void *)options->outside_paths.items);
    free((void *)options->outside.items);
    free(options->contenders.items);
}
