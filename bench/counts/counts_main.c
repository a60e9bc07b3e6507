/* llk-counts: instructions, mispredicted branches and cache misses for each operation.
 *
 * Each row is counted in a process of its own, which starts with empty simulated caches. Nothing
 * depends on a clock, so the counts repeat from run to run. */
#include "child.h"
#include "counter.h"
#include "output.h"
#include "outside.h"
#include "results/printing.h"
#include "run/plan/case.h"
#include "run/run_record.h"
#include "shared_memory.h"
#include "text.h"
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    FIRST_AMOUNT = 16,
    FAIR_AMOUNT = 256,
    GROWTH = 8,
    STACK_PERIOD = 1 << 16,
    ROW_SECONDS = 60,
    MOST_PATH = 4200
};

/* A pass stops growing here, so that a slow core is counted on a sample of the queries. It may go
   four times as far to reach FAIR_AMOUNT. */
static const double pass_instructions = 8e6;

typedef struct {
    size_t amount;
    counts found;
    double operations;
    timed_progress progress;
    bool finished;
} row_outcome;

enum { NUMBERS = 5 };

typedef struct {
    result_row row;
    double operations, each[NUMBERS];
} counted_row;

typedef struct {
    bench_options options;
    row_outcome *outcome; /* shared with the child */
    LIST_OF(counted_row) rows;
} program;

/* ---- In the child ---- */

static void make_pass(timed_pass *pass, size_t amount) {
    pass->amount = amount;
    timed_run(pass);
    if (pass->out_of_memory) child_give_up();
}

static counts take_counts(void) {
    counts found;
    if (!counter_take(&found)) _exit(2);
    return found;
}

static size_t choose_amount(timed_pass *pass, double aim) {
    const double most = (double)timed_most(pass->op, pass->work);
    for (double amount = fmin(most, timed_asks_pairs(pass->op) ? FIRST_AMOUNT : 1);;) {
        make_pass(pass, (size_t)amount);
        const double room = floor(aim / fmax(1, take_counts().instructions) * amount);
        if (room <= GROWTH * GROWTH * amount || amount == most)
            return (size_t)fmax(1, fmin(fmax(room, fmin(FAIR_AMOUNT, 4 * room)), most));
        amount = fmin((double)GROWTH * amount, most);
    }
}

/* Reading callgrind's file leaves traces in the simulation. So one child chooses the amount, and
   another counts. */
static void count_passes(const program *self, timed_pass *pass) {
    row_outcome *outcome = self->outcome;
    if (timed_needs_board(pass) && !timed_build(pass, pass->work->recipe.cells)) child_give_up();
    /* The adapters warm a function up by the clock, which the simulation must not see. */
    if (pass->who->self_timed) make_pass(pass, 1);
    counter_start();
    if (outcome->amount) {
        make_pass(pass, outcome->amount); /* to warm the caches and the predictor */
        counter_clear();
        make_pass(pass, outcome->amount);
        outcome->found = take_counts();
        outcome->operations = (double)pass->operations;
    } else {
        outcome->amount = choose_amount(pass, pass_instructions * self->options.effort);
    }
    outcome->finished = true;
}

/* The size of the environment moves the stack, and with it what shares a cache set. */
static void count_on_aligned_stack(const program *self, const timed_pass *pass) {
    static void (*volatile const call)(const program *, timed_pass *) = count_passes;
    static timed_pass own;
    volatile char gap[(uintptr_t)&self % STACK_PERIOD + 1];
    gap[0] = 0;
    own = *pass;
    call(self, &own);
    (void)gap[0];
}

/* ---- In the parent ---- */

static _Noreturn void blame(const program *self, const char *label, const child_ending *ending) {
    outside_fault fault;
    if (outside_take_fault(&fault))
        text_report(stderr, "llk-counts: %s: the core crashed: %s", label, fault.message);
    else if (ending->signal)
        text_report(stderr, "llk-counts: %s: the core crashed (%s)", label, ending->text);
    else if (!self->outcome->progress.wrong_answer)
        text_report(stderr, "llk-counts: %s: exited with status %d", label, ending->status);
    fputs("No counts were written. `make verify`, with the same CORE=, finds a small case.\n",
          stderr);
    exit(1);
}

/* False if the row ran out of time or memory. */
static bool run_child(program *self, contender *who, const result_row *row, const workload *work) {
    char label[1024];
    snprintf(label, sizeof label, "%s, %s, %s", who->name, result_op_names[row->op],
             format_case(row).text);
    self->outcome->finished = false;
    child_process child;
    if (child_start(&child)) {
        child_redirect(CHILD_NOWHERE, STDERR_FILENO);
        count_on_aligned_stack(self, &(timed_pass){.who = who,
                                                   .work = work,
                                                   .op = row->op,
                                                   .label = label,
                                                   .progress = &self->outcome->progress});
        _exit(0);
    }
    const child_ending ending =
        child_wait(&child, (double)ROW_SECONDS * fmax(1, self->options.effort));
    if (!self->outcome->finished && !ending.late) blame(self, label, &ending);
    return self->outcome->finished;
}

static void keep_row(program *self, const result_row *row, columns *shown) {
    const counts *found = &self->outcome->found;
    counted_row kept = {*row,
                        self->outcome->operations,
                        {found->instructions, found->branches, found->mispredicts, found->l1_misses,
                         found->ll_misses}};
    for (double *each = kept.each; each < kept.each + NUMBERS; each++) {
        *each /= kept.operations;
        columns_add(shown, "%.*f", *each < 10 ? 3 : *each < 1000, *each);
    }
    LIST_ADD(self->rows, kept);
}

/* Only after the counting: whether an older file is there changes what the heap holds. */
static bool write_rows(const program *self, const char *path) {
    const result_run run = run_record(self->options.seed);
    output_file csv;
    if (!output_open(&csv, path, stderr)) return false;
    fputs(RESULT_CASE_COLUMNS ",isa,operations,instructions,branches,mispredicts,l1_misses,"
                              "ll_misses,compiler,flags,commit,language\n",
          csv.stream);
    for (size_t i = 0; i < self->rows.count; i++) {
        const counted_row *kept = &self->rows.items[i];
        const char *const texts[] = {run.compiler, run.flags, run.commit, kept->row.language, NULL};
        write_case(csv.stream, &kept->row);
        fprintf(csv.stream, ",%s,%.0f", kept->row.isa, kept->operations);
        for (size_t n = 0; n < NUMBERS; n++) fprintf(csv.stream, ",%.4f", kept->each[n]);
        for (const char *const *text = texts; *text; text++) {
            fputc(',', csv.stream);
            text_write_csv(csv.stream, *text);
        }
        fputc('\n', csv.stream);
    }
    return output_close(&csv, stderr);
}

static void count_op(program *self, const case_stage *stage, result_op op) {
    result_row row = stage->like;
    row.op = op;
    printf("\n%s, %s\n", result_op_names[op], format_case(&row).text);
    columns shown = {.layout = "l16 r12", .indent = 2};
    columns_row(&shown, "", "instructions", "branches", "mispredicts", "L1 misses", "LL misses");
    for (size_t i = 0; i < self->options.contenders.count; i++) {
        contender *who = &self->options.contenders.items[i];
        const llk_core *core = who->options.core;
        if (!timed_takes_part(who, op, &row) || outside_has_runner(core) ||
            (core && !llk_core_supports(core, row.rows, row.cols, stage->work.recipe.rules)))
            continue;
        row.core = who->name;
        row.language = who->language;
        *self->outcome = (row_outcome){0};
        bool is_counted = true;
        for (int child = 0; child < 2 && is_counted; child++)
            is_counted = run_child(self, who, &row, &stage->work);
        columns_add(&shown, "%s", format_core(&row).text);
        if (is_counted) keep_row(self, &row, &shown);
        if (!is_counted) columns_span(&shown, NUMBERS, "over-budget: out of time or memory");
        columns_flush(&shown, stdout);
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

/* The simulation is slow, so unless cases are asked for, it takes three of the standard ones. */
static bool is_wanted(const bench_options *options, const result_row *like) {
    if (options->sizes.count || options->boards.count || options->fills.count ||
        options->turns.count || options->shifts.count || options->workloads)
        return true;
    if (strcmp(like->workload, "play") == 0) return like->rows == 8;
    return strcmp(like->workload, "random") == 0 && (like->rows == 256 || like->rows == 1024) &&
           like->fill == 0.1 && like->turns == 2;
}

static void introduce(const program *self) {
    printf("Counts for one operation, simulated by valgrind with " COUNTER_CACHES ".\n"
           "Instruction set: %s (valgrind cannot run AVX-512).\n",
           llk_isa_name(self->options.isa));
    for (size_t i = 0; i < self->options.contenders.count; i++) {
        const contender *who = &self->options.contenders.items[i];
        if (outside_has_runner(who->options.core))
            text_report(stdout, "%s (%s) is left out: only C and C++ can be counted.", who->name,
                        who->language);
    }
}

int main(int argc, char **argv) {
    static program self; /* static: a refusal or a fault exits with these still in hand */
    const char *isa = getenv("LLK_ISA");
    if (isa && strcmp(isa, "avx512") == 0) {
        fputs("LLK_ISA=avx512: valgrind cannot run AVX-512; use avx2 or portable\n", stderr);
        return 2;
    }
    counter_enter_valgrind(argc, argv);
    const llk_core **cores = (const llk_core **)must_allocate(llk_core_count() + 1, sizeof(void *));
    for (size_t i = 0; i < llk_core_count(); i++) cores[i] = llk_core_at(i);
    options_parse(&self.options, argc, argv, cores);
    free((void *)cores);
    if (!self.options.ops) self.options.ops = OP_BIT(OP_LINK);

    static char path[MOST_PATH];
    static bench_plan plan;
    snprintf(path, sizeof path, "%s/%s.csv", self.options.folder, self.options.name);
    if (!plan_make(&plan, &self.options)) return 2;
    self.outcome = shared_allocate(sizeof *self.outcome);
    introduce(&self);
    for (size_t i = 0; i < plan.cases.count; i++)
        if (is_wanted(&self.options, &plan.cases.items[i].like))
            count_case(&self, &plan.cases.items[i]);
    if (!self.rows.count)
        fputs("llk-counts: nothing was counted; name the cases, as in SIZES=8x18\n", stderr);
    if (!self.rows.count || !write_rows(&self, path)) return 2;
    putchar('\n');
    text_report(stdout, "Wrote %zu rows to %s.", self.rows.count, path);
    return 0;
}
