#include "cli.h"
#include "input.h"
#include "options.h"
#include "verify/expect.h"
#include "verify/explain.h"
#include "verify/ticker.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_EXHAUSTIVE = 12, DEFAULT_ROUNDS = 500, FUNCTION_SECONDS = 40 };
static const double default_call_seconds = 2, default_solver_seconds = 10;

typedef struct {
    const cli_call *call;
    name_list files;
    outside_list outside;
    checker cores;
    checker_plan plan;
    double solver_seconds;
    size_t file_boards, expects, wrong, undecided;
    size_t failed_cores, slow_cores;
    /* Once anything is wrong, all prose is comment, and so the output is itself a board file. */
    const char *margin;
    int name_width;
} verification;

static void report_expect(verification *self, const char *path, const board_expect *expect,
                          int64_t answer) {
    char texts[3][EXPECT_TEXT_SIZE];
    const char *question = expect_question(expect, texts[0]);
    const char *expected = expect_spelling(expect->type, expect->value, texts[1]);
    const char *found =
        answer == EXPECT_UNDECIDED ? "unknown" : expect_spelling(expect->type, answer, texts[2]);
    self->margin = "# ";
    if (!self->call->json) {
        text_report(stdout, "# %s:%zu: expect %s %s, but the answer is %s", board_file_label(path),
                    expect->line, question, expected, found);
        return;
    }
    fputs("{\"file\":", stdout);
    text_write_json(stdout, path);
    printf(",\"line\":%zu,\"question\":\"%s\",\"expected\":\"%s\",\"answer\":\"%s\"}\n",
           expect->line, question, expected, found);
}

static void check_board(verification *self, const char *path, const board_data *board) {
    self->file_boards++;
    checker_add_board(&self->cores, board, path);
    for (size_t i = 0; i < board->expect_count; i++) {
        const int64_t answer = expect_answer(board, &board->expects[i], self->solver_seconds);
        self->expects++;
        if (answer == board->expects[i].value) continue;
        ++*(answer == EXPECT_UNDECIDED ? &self->undecided : &self->wrong);
        report_expect(self, path, &board->expects[i], answer);
    }
}

static bool check_files(verification *self) {
    for (size_t i = 0; i < self->files.count; i++) {
        const char *path = self->files.items[i];
        board_file file;
        if (!cli_read_all(self->call, path, &file)) return false;
        for (size_t k = 0; k < file.count; k++) check_board(self, path, &file.boards[k]);
        board_file_free(&file);
    }
    return true;
}

static const char *status_of(const checker_record *record) {
    switch (record->outcome.fault) {
    case FAULT_NONE:
        return record->too_slow ? "over-budget" : record->boards ? "ok" : "unsupported";
    case FAULT_CRASHED: return "crashed";
    case FAULT_HUNG: return "hung";
    default: return "wrong";
    }
}

static void print_core(const verification *self, const checker_record *record) {
    const bool failed = record->outcome.fault != FAULT_NONE;
    const char *status = status_of(record);
    const int width = (int)text_width(checker_name(record));
    fputs(self->margin, stdout);
    text_write_terminal(stdout, checker_name(record));
    printf("%*s ", self->name_width - width, "");
    cli_paint(stdout, failed ? CLI_RED : strcmp(status, "ok") ? CLI_YELLOW : CLI_GREEN, status);
    if (record->boards && !failed)
        printf("  %9" PRIu64 " answers, %" PRIu64 " updates", record->answers, record->updates);
    if (outside_is_function(record->core) && record->boards && !failed && !self->file_boards)
        printf(", %" PRIu64 " boards", record->boards);
    if (outside_path(record->core)) printf(" (%s)", outside_language(record->core));
    if (record->too_slow) printf("; a call took over %g s (see --seconds)", self->cores.seconds);
    putchar('\n');
}

static void print_core_json(const verification *self, const checker_record *record) {
    fputs("{\"core\":", stdout);
    text_write_json(stdout, checker_name(record));
    printf(",\"status\":\"%s\",\"answers\":%" PRIu64 ",\"updates\":%" PRIu64, status_of(record),
           record->answers, record->updates);
    if (outside_path(record->core))
        printf(",\"language\":\"%s\",\"boards\":%" PRIu64 ",\"out_of_time\":%s",
               outside_language(record->core), record->boards,
               record->out_of_time ? "true" : "false");
    if (record->outcome.fault != FAULT_NONE) {
        char confinement[CONFINEMENT_SIZE], *text = NULL;
        size_t size;
        FILE *memory = must_have(open_memstream(&text, &size));
        checker_write_fault(memory, &self->cores, record);
        fclose(memory);
        printf(",\"only_with\":\"%s\",\"case\":", checker_confinement(record, confinement));
        text_write_json(stdout, must_have(text));
        free(text);
    }
    puts("}");
}

static void print_function_notes(const verification *self) {
    const checker *cores = &self->cores;
    bool has_told_default = false;
    for (size_t i = 0; i < cores->records.count; i++) {
        const checker_record *record = &cores->records.items[i];
        const function_conventions *takes = outside_conventions(record->core);
        char limits[CONVENTIONS_TEXT_SIZE];
        if (!takes) continue;
        if (takes->declared || !has_told_default)
            text_report(stdout, "%s%s gets %s.", self->margin,
                        takes->declared ? checker_name(record) : "A plain function",
                        conventions_describe(takes, limits));
        has_told_default |= !takes->declared;
        if (record->out_of_time && record->outcome.fault == FAULT_NONE)
            text_report(
                stdout,
                "%s%s skipped some boards, to stay within %d s. ROUNDS=%d lifts that limit.",
                self->margin, checker_name(record), FUNCTION_SECONDS, DEFAULT_ROUNDS);
        if (outside_changes_board(record->core))
            text_report(stdout, "%s%s changes the board, which was put back after each call.",
                        self->margin, checker_name(record));
    }
}

static void print_summary(const verification *self, uint64_t answers, uint64_t boards) {
    static const char *const isas[CHECKER_ISAS] = {[LLK_ISA_PORTABLE] = "portable, ",
                                                   [LLK_ISA_AVX2] = "portable and avx2, ",
                                                   [LLK_ISA_AVX512] =
                                                       "portable, avx2 and avx512, "};
    const checker *cores = &self->cores;
    const size_t functions = checker_function_count(cores);
    const bool has_cores = functions < cores->records.count;
    printf("%sChecked %" PRIu64 " answers%s on %" PRIu64 " board%s (%sseed %" PRIu64 ").\n",
           self->margin, answers, has_cores ? ", single and batch," : "", boards,
           boards == 1 ? "" : "s", has_cores ? isas[cores->last_isa] : "", cores->seed);
    if (functions) print_function_notes(self);
    if (self->expects)
        printf("%s%zu expect line%s: %zu right, %zu wrong, %zu undecided.\n", self->margin,
               self->expects, self->expects == 1 ? "" : "s",
               self->expects - self->wrong - self->undecided, self->wrong, self->undecided);
    if (self->failed_cores)
        printf("%s%zu core%s failed. To replay, save what follows and run: %s\n", self->margin,
               self->failed_cores, self->failed_cores == 1 ? "" : "s",
               self->outside.count ? "make verify CORE=... BOARD=FILE" : "llk verify FILE");
    else
        printf("%sNo core disagrees with the oracle.\n", self->margin);
}

/* Once more on the smallest case, so that an assertion, a sanitizer or a printf can be heard. */
static void let_it_speak(const checker *cores, const checker_record *record) {
    if (!record->repeats || record->outcome.fault == FAULT_HUNG) return;
    trial_runner runner = checker_runner(cores, record, record->isa);
    runner.loud = runner.fresh = true;
    trials_run(&runner, &record->failing, 1);
}

static int report(verification *self) {
    const checker *cores = &self->cores;
    const checker_record *const end = cores->records.items + cores->records.count;
    const bool json = self->call->json;
    uint64_t answers = 0, most_boards = 0;
    for (const checker_record *record = cores->records.items; record < end; record++) {
        const int width = (int)text_width(checker_name(record));
        if (width > self->name_width) self->name_width = width;
        if (record->boards > most_boards) most_boards = record->boards;
        answers += record->answers;
        self->failed_cores += record->outcome.fault != FAULT_NONE;
        self->slow_cores += record->too_slow > 0;
    }
    const size_t functions = checker_function_count(cores);
    const uint64_t boards = self->file_boards                  ? self->file_boards
                            : functions < cores->records.count ? cores->boards
                                                               : most_boards;
    if (!answers && !self->failed_cores && !self->slow_cores) {
        cli_error("nothing was checked: the chosen cores support none of these boards");
        for (const checker_record *record = cores->records.items; record < end; record++) {
            char limits[CONVENTIONS_TEXT_SIZE];
            if (outside_is_function(record->core))
                cli_error("%s gets %s", checker_name(record),
                          conventions_describe(outside_conventions(record->core), limits));
        }
        return CLI_BAD;
    }
    if (self->failed_cores) self->margin = "# ";
    for (const checker_record *record = cores->records.items; record < end; record++)
        (json ? print_core_json : print_core)(self, record);
    if (json)
        printf("{\"boards\":%" PRIu64 ",\"answers\":%" PRIu64 ",\"seed\":%" PRIu64
               ",\"failed_cores\":%zu,\"expects\":%zu,\"wrong\":%zu,\"undecided\":%zu}\n",
               boards, answers, cores->seed, self->failed_cores, self->expects, self->wrong,
               self->undecided);
    else
        print_summary(self, answers, boards);
    for (const checker_record *record = cores->records.items; record < end && !json; record++) {
        if (record->outcome.fault == FAULT_NONE) continue;
        putchar('\n');
        let_it_speak(cores, record);
        checker_write_fault(stdout, cores, record);
    }
    if (self->failed_cores || self->wrong) return CLI_NO;
    return self->undecided || self->slow_cores ? CLI_UNDECIDED : CLI_YES;
}

static bool read_options(verification *self) {
    const cli_call *call = self->call;
    const bool files = self->files.count > 0;
    const char *misplaced = files ? NULL : board_override_needing_file(&call->overrides);
    if (!files && cli_flag(call, "shift")) misplaced = "--shift";
    if (!files && cli_flag(call, "size")) misplaced = "--size";
    if (files && cli_flag(call, "exhaustive")) misplaced = "--exhaustive";
    if (files && cli_flag(call, "rounds")) misplaced = "--rounds";
    if (misplaced) {
        cli_usage_error(call, "%s %s", misplaced,
                        files ? "is for generated boards, not files" : "needs a FILE");
        return false;
    }
    if (!cli_unsigned(call, "seed", &self->cores.seed) ||
        !cli_integer(call, "rounds", 0, INT64_MAX, &self->plan.rounds) ||
        !cli_integer(call, "exhaustive", 0, 25, &self->plan.exhaustive) ||
        !cli_seconds(call, "seconds", &self->cores.seconds) ||
        !cli_seconds(call, "seconds", &self->solver_seconds))
        return false;
    if (self->cores.seconds < 0.1)
        cli_usage_error(call, "--seconds must be at least 0.1");
    else if (self->plan.rounds == 0 && self->plan.exhaustive < 2)
        cli_usage_error(call, "--rounds and --exhaustive leave nothing to check");
    else
        return true;
    return false;
}

static bool is_option(const cli_given *given, const char *name) {
    return strcmp(given->option->name, name) == 0;
}

static void list_files(verification *self) {
    const cli_call *call = self->call;
    for (int i = 0; i < call->given_count; i++)
        if (is_option(&call->given[i], "boards"))
            input_add_names(&self->files, call->given[i].value);
    for (int i = 0; i < call->argument_count; i++)
        LIST_ADD(self->files, must_have(strdup(call->arguments[i])));
}

static bool open_outside(verification *self) {
    const cli_call *call = self->call;
    LIST_OF(const char *) paths = {0};
    for (int i = 0; i < call->given_count; i++)
        if (is_option(&call->given[i], "outside")) LIST_ADD(paths, call->given[i].value);
    const bool opened = outside_open(&self->outside, paths.items, paths.count);
    free((void *)paths.items);
    return opened;
}

static bool enrol_by_name(verification *self, const char *name) {
    const llk_core *core = llk_core_find(name);
    if (!core) core = outside_find(&self->outside, name);
    if (core || strcmp(name, "auto") == 0) {
        checker_enrol(&self->cores, core);
        return true;
    }
    LIST_OF(const char *) names = {0};
    LIST_ADD(names, "auto");
    for (size_t i = 0; i < llk_core_count(); i++) LIST_ADD(names, llk_core_name(llk_core_at(i)));
    for (size_t i = 0; i < self->outside.count; i++)
        LIST_ADD(names, llk_core_name(self->outside.items[i]));
    options_refuse_name("core", name, names.items, names.count);
    free((void *)names.items);
    return false;
}

/* The named cores, and every outside one unless some are named. With neither, the library's. */
static bool enrol_cores(verification *self) {
    const cli_call *call = self->call;
    for (int i = 0; i < call->given_count; i++)
        if (is_option(&call->given[i], "core") && !enrol_by_name(self, call->given[i].value))
            return false;
    bool named_outside = false;
    for (size_t i = 0; i < self->cores.records.count; i++)
        named_outside |= outside_path(self->cores.records.items[i].core) != NULL;
    for (size_t i = 0; i < self->outside.count && !named_outside; i++)
        checker_enrol(&self->cores, self->outside.items[i]);
    if (self->cores.records.count) return true;
    for (size_t i = 0; i < llk_core_count(); i++) checker_enrol(&self->cores, llk_core_at(i));
    checker_enrol(&self->cores, NULL);
    return true;
}

static int check(verification *self) {
    const cli_call *call = self->call;
    if (!read_options(self) || !open_outside(self) || !enrol_cores(self)) return CLI_BAD;
    if (!cli_flag(call, "rounds") && !cli_flag(call, "exhaustive"))
        self->cores.function_seconds = FUNCTION_SECONDS;
    if (self->files.count == 0) {
        ticker_start();
        checker_generate(&self->cores, &self->plan);
    } else if (check_files(self)) {
        ticker_start(); /* only here, since the files' own faults are printed as they come */
    } else {
        return CLI_BAD;
    }
    checker_finish(&self->cores);
    explain_faults(&self->cores, &self->plan);
    ticker_end();
    return report(self);
}

static int run(const cli_call *call) {
    verification self = {
        .call = call,
        .cores = {.last_isa = call->options.isa ? call->options.isa : llk_best_isa(),
                  .seconds = default_call_seconds,
                  .seed = 1,
                  .step = "checking"},
        .plan = {DEFAULT_EXHAUSTIVE, DEFAULT_ROUNDS, call->overrides},
        .solver_seconds = default_solver_seconds,
        .margin = "",
        .name_width = 8,
    };
    list_files(&self);
    const int status = check(&self);
    checker_free(&self.cores);
    input_free_names(&self.files);
    free((void *)self.outside.items);
    return status;
}

static const cli_option options[] = {
    {"seed", "N", "seed of the random boards and updates (default 1)", 0},
    {"rounds", "N", "random boards for each rule setting (default 500)", 0},
    {"exhaustive", "N", "try every board of up to N cells, 5 a side (default 12)", 0},
    {"seconds", "N", "limit for one call (default 2) and one solve (10)", 0},
    {"core", "NAME", "check only this core; may be repeated", 0},
    {"boards", "LIST", "files and patterns in one text, as make's BOARD= gives them", 0},
    {"outside", "FILE", "your own function; make's CORE= gives this, with compilers", 0},
    {0},
};

const cli_command cli_command_verify = {
    .name = "verify",
    .summary = "check every core against the oracle, and a file's known answers",
    .usage = "[FILE...]",
    .help = "Checks every core against a plain oracle: on every small board, then on random\n"
            "ones, under each rule setting, with updates. With files, it checks the cores on\n"
            "those boards instead, and checks their 'expect' lines. A wrong answer, crash or\n"
            "hang is shrunk to a small board, and printed as a file that can be replayed.\n"
            "--core, which may be repeated, --turns and --ring narrow the run.\n"
            "Exit status: 0 all agree, 1 something does not, 3 undecided in the time allowed.\n",
    .examples = "llk verify\n"
                "llk verify --core bitset --seed 7 --rounds 20000 --exhaustive 16\n"
                "llk verify --core mine > case.llk; llk verify case.llk\n"
                "make verify CORE=bot.py\n",
    .options = options,
    .common = CLI_COMMON,
    .most_arguments = INT_MAX,
    .run = run,
};
