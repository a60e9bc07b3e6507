/* The measured values in the paper's prose, and only those that it asks for. A value that the run
   lacks stays undefined, so that the paper can test for it with \ifresult, and stops if it uses it
   all the same. docs/maintaining.md lists the names, and tests/claims/ checks the values. */
#include "documents.h"
#include "tables.h"
#include <stddef.h>
#include <stdlib.h>

typedef struct {
    const report *source;
    FILE *stream;
    const char *asked; /* names, each between two newlines */
    const char *topic; /* starts each name */
} macros;

static macros under(macros out, const char *name) {
    out.topic = pool_join(out.topic, "/", name);
    return out;
}

/* Starts the macro, if the paper asks for it. */
static bool open_macro(macros out, const char *name) {
    name = under(out, name).topic;
    if (!strstr(out.asked, pool_text("\n%s\n", name))) return false;
    fprintf(out.stream, "\\defineresult{%s}{", name);
    return true;
}

static void define(macros out, const char *name, const char *value) {
    if (!*value || same(value, say_number(NAN)) || !open_macro(out, name)) return;
    write_latex_text(out.stream, value);
    fputs("}\n", out.stream);
}

static void define_count(macros out, const char *name, size_t count) {
    define(out, name, say_count((double)count));
}

/* NAME, and NAME-range where the runs differ. `unit` is "×" or "". */
static void define_estimate(macros out, const char *name, estimate value, const char *unit) {
    if (value.runs) define(out, name, pool_text("%s%s", say_number(value.median), unit));
    if (value.runs && *say_range(value.low, value.high))
        define(out, pool_text("%s-range", name),
               pool_text("%s%s", say_range(value.low, value.high), unit));
}

static estimate scaled(estimate value, double by) {
    return (estimate){value.median * by, value.low * by, value.high * by, value.runs};
}

static void define_extremes(macros out, extremes found, const char *(*say)(double)) {
    if (!found.count) return;
    define_count(out, "compared", found.count);
    define(out, "least", say(found.least));
    define(out, "most", say(found.most));
    define(out, "least-case", say_case(found.least_case));
    define(out, "most-case", say_case(found.most_case));
}

static void define_run(macros out) {
    const report *source = out.source;
    const results *all = &source->table;
    define(out, "cpu", say_record(source, offsetof(result_run, cpu)));
    define(out, "family", say_record(source, offsetof(result_run, cpu_family)));
    define(out, "model", say_record(source, offsetof(result_run, cpu_model)));
    define(out, "caches", say_record(source, offsetof(result_run, caches)));
    define(out, "compiler", say_record(source, offsetof(result_run, compiler)));
    define(out, "flags", say_record(source, offsetof(result_run, flags)));
    define(out, "commit", say_record(source, offsetof(result_run, commit)));
    define(out, "date", pool_text("%.10s", pool_visible(all->run.date)));
    define(out, "isa", all->rows[0].isa);
    const run_facts facts = report_facts(source);
    define_count(out, "runs", facts.runs);
    define_count(out, "timed", facts.timed);
    define_count(out, "repeated", facts.repeated);
    define_count(out, "late", facts.late);
    define_count(out, "retimed", facts.retimed);
    define(out, "spread", say_percent(facts.spread));
    define(out, "wide-spread", say_percent(facts.wide_spread));
}

/* Who wins how many of the cases, most first: "rays wins 12, table wins 3 and span wins 1". */
static void define_tally(macros out, query wanted) {
    const report *source = out.source;
    case_list cases = cases_select(source, wanted);
    size_t *wins = pool_keep(must_allocate(source->cores.count, sizeof *wins)), left = 0;
    for (size_t i = 0; i < cases.count; i++) {
        const result_row *winner = case_winner(source, cases.items[i], wanted.op);
        if (winner) wins[report_core(source, winner->core) - source->cores.items]++, left++;
    }
    if (!left) return;
    define_count(out, "cases", cases.count);
    if (!open_macro(out, "tally")) return;
    const char *separator = "";
    for (size_t won = left; won > 0; won--) {
        for (size_t n = 0; n < source->cores.count; n++) {
            if (wins[n] != won) continue;
            left -= won;
            fprintf(out.stream, "%s\\core{", *separator && !left ? " and " : separator);
            write_latex_text(out.stream, source->cores.items[n].name);
            fprintf(out.stream, "} wins %zu", won);
            separator = ", ";
        }
    }
    fputs("}\n", out.stream);
}

/* One core's speed as a multiple of another's, in single calls. NULL stands for each winner. */
static extremes speeds(const report *source, case_list cases, const char *core, const char *base) {
    extremes found = {0};
    for (size_t i = 0; i < cases.count; i++) {
        const result_row *like = cases.items[i], *best = case_winner(source, like, OP_LINK);
        if (!best) continue;
        const measure top = {OP_LINK, base}, bottom = {OP_LINK, core ? core : best->core};
        extremes_add(&found, cases_ratio(source, cases_only(like), top, bottom).median, like);
    }
    return found;
}

/* The best core's speed on the random boards at two turns. */
static extremes random_speeds(const report *source) {
    return speeds(source, cases_select(source, (query){OP_LINK, "random", .turns = 2}), NULL,
                  "span");
}

static void define_random(macros out) {
    define_tally(under(out, "link"), (query){OP_LINK, "random", .turns = 2});
    define_tally(under(out, "batch"), (query){OP_BATCH, "random", .turns = 2});
    const extremes best = random_speeds(out.source);
    if (!best.count) return;
    define(out, "narrowest", say_case(best.least_case));
    define(out, "widest", say_case(best.most_case));
}

/* flood against bfs01 on the files, past two turns. */
static void define_maps(macros out) {
    case_list cases = cases_select(out.source, (query){.workload = "file"});
    size_t kept = 0;
    for (size_t i = 0; i < cases.count; i++)
        if (cases.items[i]->turns > 2) cases.items[kept++] = cases.items[i];
    cases.count = kept;
    if (kept) define_count(out, "cases", kept);
    define_extremes(out, speeds(out.source, cases, "flood", "bfs01"), say_times);
}

static void define_choices(macros out, choice_record found) {
    if (!found.worst) return;
    define_count(out, "cases", found.cases);
    define_count(out, "within", found.within);
    define(out, "margin", say_percent(CHOICE_MARGIN - 1));
    if (found.noisy) define_count(out, "noisy", found.noisy);
    define(out, "worst", say_times(found.worst_ratio));
    define(out, "worst-case", say_case_and_op(found.worst));
}

static void define_builds(macros out) {
    const report *source = out.source;
    const result_row *classic = case_classic(source, OP_LINK);
    for (size_t n = 0; n < source->cores.count; n++) {
        const char *core = source->cores.items[n].name;
        double build = case_time(source, classic, OP_BUILD, core);
        define(under(out, core), "classic",
               say_number(build / case_time(source, classic, OP_LINK, core)));
        define_extremes(under(out, core), report_build_costs(source, core), say_number);
    }
}

static void define_counts(macros out) {
    static const char *const names[COUNT_KINDS] = {"instructions", "branches", "mispredicts", "l1",
                                                   "ll"};
    const result_row *like = counted_case(out.source);
    if (!like) return;
    define(out, "case", say_case(like));
    define(out, "isa", pool_visible(like->isa));
    for (size_t i = 0; i < out.source->counts.count; i++) {
        const count_row *row = &out.source->counts.items[i];
        for (size_t k = 0; k < COUNT_KINDS && case_order(&row->asked, like) == 0; k++)
            define(under(out, row->asked.core), names[k], say_count_per_query(row->counts[k]));
    }
}

static void define_study(macros out, const study_line *row) {
    if (!row) return;
    define(out, "deals", say_count(row->deals));
    define(out, "steps", say_count(row->max_steps));
    define(out, "unsolvable", say_count(row->unsolvable));
    define(out, "unknown", say_count(row->unknown));
    define(out, "undecided", say_percent(row->unknown / row->deals));
    define(out, "share", pool_text("%s%%", say_share(row->solvable[0], row->deals)));
    define(out, "interval",
           pool_text("%s–%s%%", say_share(row->solvable[1], row->deals),
                     say_share(row->solvable[2], row->deals)));
    define(out, "random", pool_text("%.*f%%", row->deals >= 1000, 100 * row->random[0]));
}

static void define_totals(macros out, bool shifted) {
    double deals = 0, unknown = 0;
    for (size_t i = 0; i < out.source->study.count; i++) {
        const study_line *row = &out.source->study.items[i];
        if ((row->shift != LLK_SHIFT_NONE) == shifted) deals += row->deals, unknown += row->unknown;
    }
    if (deals == 0) return;
    define(out, "deals", say_count(deals));
    define(out, "unknown", say_count(unknown));
}

static void define_solver(macros out) {
    const report *source = out.source;
    const macros solver = under(out, "solver"), shifts = under(out, "shifts");
    define_totals(solver, false);
    define_totals(shifts, true);
    const estimate each = estimate_of(source->solving.items, source->solving.count);
    define_estimate(solver, "rate",
                    (estimate){1 / each.median, 1 / each.high, 1 / each.low, each.runs}, "");
    define_estimate(solver, "deal-ms",
                    scaled(estimate_of(source->dealing.items, source->dealing.count), 1e3), "");
    define_study(under(out, "study"), study_find(source, 8, 18, CLASSIC_RULES));
    define_study(under(out, "square"), study_find(source, 12, 12, CLASSIC_RULES));
    define_study(under(out, "ringless"), study_find(source, 8, 18, "no ring"));
    for (size_t i = 0; i < source->study.count; i++) {
        const study_line *row = &source->study.items[i];
        const char *shift = llk_shift_name(row->shift);
        if (same(row->rules, row->shift ? pool_text("shift %s", shift) : CLASSIC_RULES))
            define_study(under(shifts, pool_text("%dx%d/%s", row->rows, row->cols, shift)), row);
    }
}

/* ---- Names of the form SCOPE[/OP][/CORE]/WHAT ---- */

/* Takes this word from the front of a name, if it is there and more follows. */
static bool take(const char **name, const char *word) {
    const size_t length = strlen(word);
    if (strncmp(*name, word, length) != 0 || (*name)[length] != '/') return false;
    *name += length + 1;
    return true;
}

static const char *take_any(const char **name) {
    const char *word = pool_text("%.*s", (int)strcspn(*name, "/"), *name);
    take(name, word);
    return word;
}

static case_list take_scope(const report *source, const char **name) {
    if (take(name, "large")) return cases_large(source);
    if (take(name, "widest")) return cases_only(random_speeds(source).most_case);
    if (take(name, "narrowest")) return cases_only(random_speeds(source).least_case);
    query wanted = {OP_LINK, "random", .turns = 2};
    if (take(name, "classic")) {
        wanted = (query){OP_LINK, "play", .rows = 8, .cols = 18, .turns = 2};
    } else if (take(name, "down")) {
        wanted = (query){OP_GAME, "shifted", .rows = 8, .cols = 18, .turns = 2};
    } else if (take(name, "use")) {
        wanted = (query){OP_WHOLE, "use", take_any(name), .turns = 2};
    } else if (take(name, "adversarial")) {
        wanted = (query){OP_LINK, "adversarial", .rows = (int)strtol(take_any(name), NULL, 10)};
    } else {
        wanted.turns = take(name, "eight") ? 8 : take(name, "any") ? LLK_ANY_TURNS : -1;
    }
    const case_list cases = cases_select(source, wanted);
    const result_row *best = NULL;
    for (size_t i = 0; i < cases.count; i++) {
        const result_row *row = cases.items[i];
        if (wanted.op == OP_GAME && row->shift != LLK_SHIFT_DOWN) continue;
        if (!best || (row->rows == 8 && row->cols == 18 && !row->shift)) best = row;
    }
    return cases_only(best);
}

static const char *fastest_core(const report *source, case_list cases, result_op op) {
    const char *best = NULL;
    double least = INFINITY;
    for (size_t n = 0; n < source->cores.count; n++) {
        const char *core = source->cores.items[n].name;
        const double ns = cases_time(source, cases, (measure){op, core}).median;
        if (result_is_core(core) && ns < least) best = core, least = ns;
    }
    return best;
}

/* Batches are set against span's single call, and every other op against span doing the same. */
static estimate ratio_named(const report *source, case_list cases, measure timed,
                            const char *what) {
    const measure span = {timed.op == OP_BATCH ? OP_LINK : timed.op, "span"};
    if (same(what, "speed")) return cases_ratio(source, cases, span, timed);
    if (same(what, "cost")) return cases_ratio(source, cases, timed, span);
    const char *other = same(what, "loss")    ? fastest_core(source, cases, timed.op)
                        : take(&what, "over") ? what
                                              : NULL;
    return other ? cases_ratio(source, cases, timed, (measure){timed.op, other}) : (estimate){0};
}

static void define_timing(macros out, const char *name) {
    const report *source = out.source;
    const char *what = name;
    const case_list cases = take_scope(source, &what);
    if (!cases.count) return;
    const result_row *like = cases.items[0];
    result_row split = *like;
    split.mix = take(&what, "linked") ? "linked" : take(&what, "unlinked") ? "unlinked" : like->mix;
    cases.items[0] = &split;
    measure timed = {like->op, NULL};
    for (result_op op = OP_LINK; op < OP_COUNT; op++)
        if (take(&what, result_op_names[op])) timed.op = op;
    const bool names_core = strchr(what, '/') && strncmp(what, "over/", strlen("over/")) != 0;
    timed.core = names_core ? take_any(&what) : fastest_core(source, cases, timed.op);
    if (!timed.core) return;
    if (same(what, "winner")) define(out, name, timed.core);
    if (same(what, "size")) define(out, name, say_size(like->rows, like->cols));
    if (same(what, "fill")) define(out, name, say_percent(like->fill));
    if (same(what, "hits")) define(out, name, say_percent(like->hit_rate));
    const double unit = same(what, "ns") ? 1 : same(what, "us") ? 1e3 : same(what, "ms") ? 1e6 : 0;
    if (unit > 0)
        define_estimate(out, name, scaled(cases_time(source, cases, timed), 1 / unit), "");
    define_estimate(out, name, ratio_named(source, cases, timed, what), "×");
}

/* Each name once, whether it is asked for itself, for its range, or for both. */
static void define_timings(macros out) {
    static const char range[] = "-range";
    for (const char *line = out.asked + 1; *line; line += strcspn(line, "\n") + 1) {
        const char *name = pool_text("%.*s", (int)strcspn(line, "\n"), line);
        const char *ending = strstr(name, range);
        const char *stem = ending ? pool_text("%.*s", (int)(ending - name), name) : name;
        if (!ending || !strstr(out.asked, pool_text("\n%s\n", stem))) define_timing(out, stem);
    }
}

bool write_numbers(const report *source, const char *names, FILE *stream) {
    size_t size;
    if (!*names) text_report(stderr, "llk-report: numbers needs --names");
    const char *asked = *names ? pool_read(names, &size) : NULL;
    if (!asked) return false;
    const macros out = {source, stream, pool_text("\n%s\n", asked), ""};
    define_run(under(out, "run"));
    define_timings(out);
    define_random(under(out, "random"));
    define_maps(under(out, "maps"));
    define_choices(under(out, "auto"), report_choices(source, NULL));
    define_choices(under(out, "use"), report_choices(source, "use"));
    define_builds(under(out, "build"));
    define_counts(under(out, "counts"));
    define_solver(out);
    return true;
}
