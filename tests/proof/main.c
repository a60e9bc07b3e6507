/* llk-prove, which `make prove` runs. What it prints is a board file: its own lines are comments.
 */
#include "command.h"

#include "arguments.h"
#include "scratch.h"
#include "shared_memory.h"
#include "text.h"
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef enum { PROVED = 0, WRONG = 1, BAD_INPUT = 2, UNKNOWN = 3 } outcome;

typedef struct {
    LIST_OF(candidate) candidates;
    LIST_OF(llk_pos) sizes;
    LIST_OF(int) turns;
    bool rings[2]; /* without it, and with it */
    double seconds;
    char folder[PATH_MAX];
    attempt *attempts; /* MOST_SETTINGS of them */
} request;

static const program_option options[] = {
    {"file", "FILE", "your own C file; may be repeated", 0},
    {"cores", "LIST", "cores of the library", 0},
    {"sizes", "LIST", "such as 6x6,8x18", 0},
    {"turns", "LIST", "turn limits (2)", 0},
    {"ring", "yes|no", "only with the ring, or only without it", 0},
    {"seconds", "N", "the limit for each core and size (600)", 0},
    {0}};

/* The cores that cannot reach 6x6 within a minute on two processors, and what they can. */
static const struct {
    const char *name;
    llk_pos size;
} smaller_sizes[] = {{"bfs01", {2, 2}}, {"flood", {5, 5}}, {"rays", {4, 4}}};

/* ---- Reading the request ---- */

_Noreturn static void refuse(const char *text, const char *cause) {
    text_report(stderr, "llk-prove: %s: %s", text, cause);
    exit(BAD_INPUT);
}

static void add_library_core(request *self, const char *name) {
    const llk_core *core = llk_core_find(name);
    if (!core) refuse(name, "CORES= has no such core to prove; 'llk cores' lists them");
    char *path = must_allocate(PATH_MAX, 1);
    snprintf(path, PATH_MAX, "%s/../algos/cores/%s.c", getenv("LLK_ADAPTERS"), name);
    LIST_ADD(self->candidates,
             (candidate){.name = llk_core_name(core), .path = path, .in_library = true});
}

static void add_size(request *self, const char *text) {
    llk_pos size;
    if (!text_parse_size(text, &size.row, &size.col) || size.row > PROOF_MOST_SIDE ||
        size.col > PROOF_MOST_SIDE)
        refuse(text, "SIZES= takes sizes such as 8x18, of up to 30 a side");
    LIST_ADD(self->sizes, size);
}

static void add_turns(request *self, const char *text) {
    int turns;
    if (!text_parse_turns(text, &turns) || 2 * self->turns.count == MOST_SETTINGS)
        refuse(text, "TURNS= takes up to 8 turn limits, such as 0,1,2");
    LIST_ADD(self->turns, turns);
}

static void add_each(request *self, const char *list, void (*add)(request *, const char *)) {
    char *copy = must_have(strdup(list ? list : "")), *rest;
    for (char *word = strtok_r(copy, ", ", &rest); word; word = strtok_r(NULL, ", ", &rest))
        add(self, word);
    free(copy);
}

static void read_request(request *self, const command_line *line) {
    add_each(self, arguments_value(line, "cores"), add_library_core);
    add_each(self, arguments_value(line, "sizes"), add_size);
    add_each(self, arguments_value(line, "turns"), add_turns);
    for (size_t i = 0; i < line->given.count; i++) {
        const given_option *given = &line->given.items[i];
        if (strcmp(given->option->name, "file") != 0) continue;
        candidate file = {.name = given->value, .path = must_have(strdup(given->value))};
        if (!conventions_read(&file.conventions, file.path)) exit(BAD_INPUT);
        LIST_ADD(self->candidates, file);
    }
    const char *ring = arguments_value(line, "ring"), *seconds = arguments_value(line, "seconds");
    self->rings[false] = !ring || strcmp(ring, "no") == 0;
    self->rings[true] = !ring || strcmp(ring, "yes") == 0;
    if (!self->rings[false] && !self->rings[true]) refuse(ring, "RING= takes yes or no");
    self->seconds = 600;
    if (seconds && (!text_parse_real(seconds, &self->seconds) || self->seconds <= 0))
        refuse(seconds, "PROVE_SECONDS= takes a number above 0");
}

/* ---- One core at one size ---- */

static size_t plan_attempts(request *self, const candidate *one, llk_pos size) {
    const function_conventions *own = &one->conventions;
    size_t count = 0;
    for (size_t i = 0; i < self->turns.count || i == 0; i++) {
        llk_rules rules = one->is_core ? llk_classic_rules() : own->rules;
        if (self->turns.count) rules.max_turns = self->turns.items[i];
        for (int ring = 1; ring >= 0; ring--) {
            rules.ring = ring;
            if (!self->rings[ring] ||
                !(one->is_core || conventions_allow(own, size.row, size.col, rules)))
                continue;
            self->attempts[count++] = (attempt){
                .task = {(const char *const *)one->bitcode_files.items, one->bitcode_files.count,
                         size.row, size.col, rules, own->reload}};
        }
    }
    return count;
}

/* Such as "2 turns with and without the ring". */
static void write_rules(FILE *stream, const attempt *attempts, size_t count) {
    const char *separator = "";
    for (size_t i = 0; i < count; i++) {
        if (attempts[i].result.status == PROOF_UNSUPPORTED) continue;
        const llk_rules rules = attempts[i].task.rules;
        const bool has_both = rules.ring && i + 1 < count && !attempts[i + 1].task.rules.ring &&
                              attempts[i + 1].result.status != PROOF_UNSUPPORTED;
        if (rules.max_turns == LLK_ANY_TURNS)
            fprintf(stream, "%sany turns", separator);
        else
            fprintf(stream, "%s%d turn%s", separator, rules.max_turns,
                    rules.max_turns == 1 ? "" : "s");
        fprintf(stream, " %s the ring",
                has_both     ? "with and without"
                : rules.ring ? "with"
                             : "without");
        i += has_both;
        separator = ", ";
    }
}

static void report_proved(const request *self, const candidate *one, size_t count) {
    double seconds = 0;
    size_t loose = 0;
    bool changes_globals = false;
    for (size_t i = 0; i < count; i++) {
        seconds += self->attempts[i].seconds;
        changes_globals |= self->attempts[i].result.changes_globals;
        if (self->attempts[i].result.loose_bytes > loose)
            loose = self->attempts[i].result.loose_bytes;
    }
    printf("proved for every board%s, in %.1f s of processor time\n#   Assumed: ",
           one->is_core ? " and update" : "", seconds);
    write_rules(stdout, self->attempts, count);
    puts(one->is_core              ? "; the portable path; single questions, not batches"
         : one->conventions.reload ? "; two tiles of one kind; load before each call"
                                   : "; two tiles of one kind");
    if (changes_globals)
        puts("#   It writes to globals, so also assumed: the program has boards of no other size");
    if (loose)
        printf("#   Calls may leave %zu bytes unlike a fresh start, which the proof allows for\n",
               loose);
}

static void report_open(const request *self, const attempt *open, size_t count, bool has_passed) {
    const proof_result *result = &open->result;
    size_t done, all;
    attempts_count(self->attempts, count, &done, &all);
    fputs("unknown: ", stdout);
    if (result->right_when_fresh && result->suspect_count && result->loose_bytes)
        printf(
            "its calls can leave %zu bytes unlike a fresh start.\n#   With what those may hold, ",
            result->loose_bytes);
    text_write_terminal(stdout, result->why);
    printf("\n#   Covered: %zu of %zu pairs, on every board, for the first call after a build or "
           "load\n",
           done, all);
    if (result->right_when_fresh || !has_passed) return;
    puts("#   The doubt is about this board, where make verify finds no fault:");
    suspect_write(stdout, &open->task, &result->suspects[0]);
}

static outcome prove_at(request *self, const candidate *one, llk_pos size) {
    char label[LABEL_SIZE], text[CONVENTIONS_TEXT_SIZE];
    snprintf(label, sizeof label, "%s %dx%d", one->name, size.row, size.col);
    const size_t count = plan_attempts(self, one, size);
    const attempt *open = attempts_run(self->attempts, count, label, self->seconds);
    char *report = NULL;
    const int replayed = open ? candidate_replay(one, open, self->folder, &report) : -1;
    fputs("# ", stdout);
    text_write_terminal(stdout, label);
    fputs(": ", stdout);
    if (report) {
        printf("wrong, as make verify confirms\n%s", report);
        free(report);
        return WRONG;
    }
    bool is_proved = false;
    for (size_t i = 0; i < count && !open; i++)
        is_proved |= self->attempts[i].result.status == PROOF_PROVED;
    if (is_proved)
        report_proved(self, one, count);
    else if (open)
        report_open(self, open, count, replayed == REPLAY_PASSES);
    else if (one->is_core)
        puts("unknown: it does not support this size with these rules");
    else
        printf("unknown: it takes only %s\n", conventions_describe(&one->conventions, text));
    return is_proved ? PROVED : UNKNOWN;
}

/* ---- All of them ---- */

static outcome worse(outcome a, outcome b) { return a == PROVED || (b != PROVED && b < a) ? b : a; }

static bool is_c(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && strcmp(ending, ".c") == 0;
}

static llk_pos usual_size(const candidate *one) {
    if (one->conventions.exact && !one->is_core)
        return (llk_pos){one->conventions.rows, one->conventions.cols};
    for (size_t i = 0; one->in_library && i < sizeof smaller_sizes / sizeof *smaller_sizes; i++)
        if (strcmp(one->name, smaller_sizes[i].name) == 0) return smaller_sizes[i].size;
    return (llk_pos){6, 6};
}

static outcome prove(request *self, candidate *one) {
    bool is_readable = is_c(one->path);
    for (size_t i = 0; i < one->conventions.sources.count; i++)
        is_readable &= is_c(one->conventions.sources.items[i]);
    if (!is_readable) {
        text_report(stdout,
                    "# %s: unknown: make prove reads only C. Test this file with make verify",
                    one->name);
        return UNKNOWN;
    }
    if (!candidate_compile(one, self->folder)) return BAD_INPUT;
    const llk_pos usual = usual_size(one);
    if (self->sizes.count == 0 && (usual.row > PROOF_MOST_SIDE || usual.col > PROOF_MOST_SIDE)) {
        text_report(stdout, "# %s: unknown: a proof takes up to 30 cells a side", one->name);
        return UNKNOWN;
    }
    outcome worst = self->sizes.count ? PROVED : prove_at(self, one, usual);
    for (size_t i = 0; i < self->sizes.count; i++)
        worst = worse(worst, is_interrupted ? UNKNOWN : prove_at(self, one, self->sizes.items[i]));
    return worst;
}

int main(int argc, char **argv) {
    static request self;
    static command_line line;
    if (!getenv("LLK_ADAPTERS") || !getenv("LLK_BUILD") || !getenv("LLK_CLANG"))
        refuse("no compiler is named", "run it with 'make prove'");
    if (!arguments_parse(&line, argc, argv, options)) refuse("bad options", line.fault);
    if (line.words.count) refuse(line.words.items[0], "this is no option");
    read_request(&self, &line);
    const bool is_survey = self.candidates.count == 0;
    for (size_t i = 0; is_survey && i < llk_core_count(); i++)
        add_library_core(&self, llk_core_name(llk_core_at(i)));

    scratch_folder scratch;
    snprintf(self.folder, sizeof self.folder, "%s/prove-XXXXXX", getenv("LLK_BUILD"));
    if (!scratch_make(&scratch, self.folder)) refuse(self.folder, "cannot make this folder");
    self.attempts = shared_allocate(MOST_SETTINGS * sizeof *self.attempts);
    outcome worst = PROVED;
    for (size_t i = 0; i < self.candidates.count && !is_interrupted; i++)
        worst = worse(worst, prove(&self, &self.candidates.items[i]));
    scratch_remove(&scratch);
    if (fflush(stdout) != 0) refuse("standard output", "cannot write");
    if (is_interrupted) return worse(worst, UNKNOWN);
    return (int)(is_survey && worst == UNKNOWN ? PROVED : worst);
}
