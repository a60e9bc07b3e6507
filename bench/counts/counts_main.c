/* llk-counts: instructions, mispredicted branches and cache misses for each operation.
 *
 *     llk-counts [the options of llk-bench]
 *     llk-counts [the options of llk-paired] OLD.so NEW.so -- [the options of llk-bench]
 */
#include "columns.h"
#include "counting.h"
#include "output.h"
#include "paired/pairings.h"
#include "results/printing.h"
#include "run/plan/case.h"
#include "run/run_record.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PATH = 4200 };

typedef struct {
    bench_options options;
    LIST_OF(subject) subjects; /* in a comparison, each old one is followed by its new one */
    size_t sides;              /* 1 or 2 */
    LIST_OF(counted_row) rows;
} program;

/* Only after the counting: whether an older file is there changes what the heap holds. */
static bool write_rows(const program *self, const char *path) {
    const result_run run = run_record(self->options.seed);
    output_file csv;
    if (!output_open(&csv, path, stderr)) return false;
    fputs(RESULT_CASE_COLUMNS ",isa,operations,instructions,branches,mispredicts,l1_misses,"
                              "ll_misses,compiler,flags,commit,language,code,side\n",
          csv.stream);
    for (size_t i = 0; i < self->rows.count; i++) {
        const counted_row *kept = &self->rows.items[i];
        const char *const commit = strcmp(kept->side, side_names[OLD]) == 0 ? "" : run.commit;
        const char *const texts[] = {run.compiler,   run.flags,  commit, kept->row.language,
                                     kept->row.code, kept->side, NULL};
        write_case(csv.stream, &kept->row);
        fprintf(csv.stream, ",%s,%.0f", kept->row.isa, kept->operations);
        for (int n = 0; n < EVENTS; n++) fprintf(csv.stream, ",%.4f", kept->each.of[n]);
        for (const char *const *text = texts; *text; text++) {
            fputc(',', csv.stream);
            text_write_csv(csv.stream, *text);
        }
        fputc('\n', csv.stream);
    }
    return output_close(&csv, stderr);
}

static void show_change(columns *shown, const counts *old, const counts *new) {
    static const double least = 0.005; /* where data happens to lie moves the misses by this much */
    columns_add(shown, "%s", "  change");
    for (int n = 0; n < EVENTS; n++)
        if (fabs(new->of[n] - old->of[n]) < least)
            columns_add(shown, "%s", "none");
        else if (old->of[n] < least)
            columns_add(shown, "%s", "more");
        else
            columns_add(shown, "%+.1f%%", 100 * (new->of[n] / old->of[n] - 1));
    columns_end_row(shown);
}

/* Both sides of a comparison ask the same queries. */
static void count_sides(program *self, subject *sides, const case_stage *stage, result_op op,
                        columns *shown) {
    const size_t earlier = self->rows.count;
    counted_row kept = {.row = stage->like};
    kept.row.op = op;
    for (subject *one = sides; one < sides + self->sides; one++) {
        kept.row.core = one->who.name;
        kept.row.language = one->who.language;
        kept.row.code = one->who.code;
        kept.side = one->side;
        const bool is_counted = count_row(&kept, one, &stage->work, self->options.effort);
        columns_add(shown, "%s%s%s", one->side, *one->side ? " " : "", format_core(&kept.row).text);
        for (const double *each = kept.each.of; is_counted && each < kept.each.of + EVENTS; each++)
            columns_add(shown, "%.*f", *each < 10 ? 3 : *each < 1000, *each);
        if (is_counted) LIST_ADD(self->rows, kept);
        if (!is_counted) columns_span(shown, EVENTS, "over-budget: out of time or memory");
        columns_end_row(shown);
    }
    if (self->rows.count == earlier + SIDES)
        show_change(shown, &self->rows.items[earlier].each, &kept.each);
    columns_flush(shown, stdout);
}

static bool takes_part(const subject *one, const case_stage *stage, result_op op) {
    const llk_core *core = one->who.options.core;
    const workload_recipe *recipe = &stage->work.recipe;
    return timed_takes_part(&one->who, op, &stage->like) && !outside_has_runner(core) &&
           (!core || one->calls->supports(core, recipe->rows, recipe->cols, recipe->rules));
}

static void count_op(program *self, const case_stage *stage, result_op op) {
    printf("\n%s, %s\n", result_op_names[op], format_case(&stage->like).text);
    columns shown = {.layout = "l20 r12", .indent = 2};
    columns_row(&shown, "", "instructions", "branches", "mispredicts", "L1 misses", "LL misses");
    for (size_t i = 0; i < self->subjects.count; i += self->sides) {
        subject *sides = &self->subjects.items[i];
        if (takes_part(sides, stage, op) && takes_part(sides + self->sides - 1, stage, op))
            count_sides(self, sides, stage, op, &shown);
    }
    columns_finish(&shown, stdout);
}

static void count_case(program *self, const bench_case *wanted) {
    case_work work;
    case_list(&work, wanted, &self->options);
    const bool fits = case_fill(&work);
    if (!fits) printf("\n%s: left out, for lack of memory\n", format_case(&wanted->like).text);
    for (size_t i = 0; fits && i < work.stages.count; i++)
        for (result_op op = 0; op < OP_COUNT; op++)
            if (work.stages.items[i].ops & OP_BIT(op) && timed_most(op, &work.stages.items[i].work))
                count_op(self, &work.stages.items[i], op);
    case_release(&work);
}

static void introduce(const program *self) {
    printf("Counts for one operation, simulated by valgrind with " COUNTER_CACHES ".\n"
           "Instruction set: %s (valgrind cannot run AVX-512).\n",
           llk_isa_name(self->options.isa));
    for (size_t i = 0; i < self->subjects.count; i++) {
        const contender *who = &self->subjects.items[i].who;
        if (outside_has_runner(who->options.core))
            text_report(stdout, "%s (%s) is left out: only C and C++ can be counted.", who->name,
                        who->language);
    }
}

/* ---- What is counted ---- */

static void take_contenders(program *self, int argc, char **argv) {
    const llk_core **cores = (const llk_core **)must_allocate(llk_core_count() + 1, sizeof(void *));
    for (size_t i = 0; i < llk_core_count(); i++) cores[i] = llk_core_at(i);
    options_parse(&self->options, argc, argv, cores);
    free((void *)cores);
    self->sides = 1;
    for (size_t i = 0; i < self->options.contenders.count; i++) {
        LIST_ADD(self->subjects,
                 (subject){self->options.contenders.items[i], &llk_paired_side, ""});
        run_record_code(&self->subjects.items[i].who);
    }
}

/* The words before `own` are those of llk-paired. */
static bool take_sides(program *self, int own, int argc, char **argv) {
    static command_line line;
    static side_contents contents[SIDES];
    static pairing_list pairs;
    if (!arguments_parse(&line, own, argv, pairing_options) || line.words.count != SIDES) {
        fputs("llk-counts: before -- come the options of llk-paired, and two modules\n", stderr);
        return false;
    }
    options_parse(&self->options, argc - own, argv + own, (const llk_core *[]){NULL});
    const side_calls *calls[SIDES];
    for (int side = 0; side < SIDES; side++)
        side_list(calls[side] = side_load(line.words.items[side]), &contents[side]);
    if (!pairings_choose(&pairs, &self->options, &line, contents)) return false;
    self->sides = SIDES;
    for (size_t i = 0; i < pairs.count; i++)
        for (int side = 0; side < SIDES; side++) {
            subject one = {pairs.items[i].sides[side], calls[side], side_names[side]};
            if (one.who.self_timed) one.calls = &llk_paired_side;
            one.who.options.isa = self->options.isa;
            side_find_core(one.calls, &one.who);
            LIST_ADD(self->subjects, one);
        }
    return true;
}

int main(int argc, char **argv) {
    static program self; /* static: a refusal or a fault exits with these still in hand */
    const char *isa = getenv("LLK_ISA");
    if (isa && strcmp(isa, "avx512") == 0) {
        fputs("LLK_ISA=avx512: valgrind cannot run AVX-512; use avx2 or portable\n", stderr);
        return 2;
    }
    counter_enter_valgrind(argc, argv);
    int own = 1;
    while (own < argc && strcmp(argv[own], "--") != 0) own++;
    if (own == argc)
        take_contenders(&self, argc, argv);
    else if (!take_sides(&self, own, argc, argv))
        return 2;
    self.options.few_cases = true;

    static char path[MOST_PATH];
    static bench_plan plan;
    snprintf(path, sizeof path, "%s/%s.csv", self.options.folder, self.options.name);
    if (!plan_make(&plan, &self.options)) return 2;
    introduce(&self);
    for (size_t i = 0; i < plan.cases.count; i++) count_case(&self, &plan.cases.items[i]);
    if (!self.rows.count)
        fputs("llk-counts: nothing was counted; name the cases, as in SIZES=8x18\n", stderr);
    if (!self.rows.count || !write_rows(&self, path)) return 2;
    putchar('\n');
    text_report(stdout, "Wrote %zu rows to %s.", self.rows.count, path);
    return 0;
}
