/* llk-paired: its options, its walk through the cases, and its summary. */
#include "clock.h"
#include "environment.h"
#include "output.h"
#include "outside.h"
#include "pairings.h"
#include "results/printing.h"
#include "run/plan/case.h"
#include "shared_memory.h"
#include "text.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PASSED, SLOWER, BAD_INPUT };

/* The seconds for a row, at an effort of 1: its share of the whole, within these bounds. */
static const double whole_seconds = 600, least_seconds = 1, most_seconds = 9;

static const char usage[] =
    "Usage: llk-paired [options] OLD.so NEW.so OUT.csv -- [the case options of llk-bench]\n"
    "Times two modules against each other. `make compare AGAINST=` builds them, and runs this.\n\n"
    "  --cores LIST         the cores to compare (all)\n"
    "  --new FILE           compare this file instead; may be repeated\n"
    "  --old FILE           with this file: one for all, or one for each --new\n"
    "  --old-core NAME      or with this core\n"
    "  --threshold PERCENT  the change that counts (10)\n";

typedef struct {
    comparison whole;
    pairing_list pairs;
    bench_options options;
    bench_plan plan;
    llk_isa isas[SIDES];
    output_file csv;
    size_t counts[VERDICT_COUNT], unsupported;
    size_t small_gains, small_losses; /* proven, among those that count as the same */
} program;

typedef LIST_OF(paired_row) row_list;

static row_list list_rows(const case_work *work, const pairing *pair) {
    row_list rows = {0};
    for (size_t i = 0; i < work->stages.count; i++)
        for (result_op op = 0; op < OP_COUNT; op++) {
            paired_row row = {.like = work->stages.items[i].like,
                              .work = &work->stages.items[i].work,
                              .verdict = VERDICT_INCONCLUSIVE};
            bool wanted = work->stages.items[i].ops & OP_BIT(op);
            for (int side = 0; side < SIDES; side++)
                wanted = wanted && timed_takes_part(&pair->sides[side], op, &row.like);
            row.like.op = op;
            row.like.core = pair->sides[NEW].name;
            row.like.language = pair->sides[NEW].language;
            if (wanted) LIST_ADD(rows, row);
        }
    return rows;
}

static size_t count_rows(const program *self) {
    size_t count = 0;
    for (size_t i = 0; i < self->plan.cases.count; i++) {
        case_work work;
        case_list(&work, &self->plan.cases.items[i], &self->options);
        for (size_t p = 0; p < self->pairs.count; p++) {
            row_list rows = list_rows(&work, &self->pairs.items[p]);
            count += rows.count;
            free(rows.items);
        }
        case_release(&work);
    }
    return count;
}

/* Processes come in twos, one for each order of loading, until every row has ended. */
static void sample_until_clear(comparison *whole, const pairing *pair, paired_row *rows,
                               size_t count) {
    for (size_t taken = 0;; taken++) {
        size_t open = 0;
        for (size_t i = 0; i < count; i++) open += row_is_open(&rows[i]);
        if (!open) return;
        double started;
        do started = clock_seconds();
        while (!sample_rows(whole, pair, rows, count, (int)(taken % SIDES)));

        double shared = clock_seconds() - started; /* loading and building serve every row */
        for (size_t i = 0; i < count; i++) shared -= row_is_open(&rows[i]) ? rows[i].seconds : 0;
        for (paired_row *row = rows; row < rows + count; row++) {
            if (!row_is_open(row)) continue;
            const double cost = row->seconds + shared / (double)open;
            row->spent += cost;
            row->old_logs += log(row->sample_ns);
            /* Two more processes must fit, with room for them to be slower than this one. */
            bool is_last = taken % 2 && row->spent + 3 * cost > row_budget(whole, pair);
            sequence_add(&row->samples, row->sample, is_last, whole->threshold, whole->risk);
            if (row->samples.ended) row->verdict = verdict_of(row->samples.found, whole->threshold);
        }
    }
}

static void report_row(program *self, paired_row *row, const pairing *pair) {
    bool lacks_old = row->status[OLD] == RESULT_UNSUPPORTED;
    bool lacks_new = row->status[NEW] == RESULT_UNSUPPORTED;
    self->unsupported += lacks_old || lacks_new;
    if (!lacks_old || !lacks_new) print_row(stdout, row, pair, self->whole.threshold);
    if (lacks_old || lacks_new) return;
    self->small_gains += row->verdict == VERDICT_SAME && row->samples.found.high < 1;
    self->small_losses += row->verdict == VERDICT_SAME && row->samples.found.low > 1;
    write_row(self->csv.stream, row, pair, self->isas);
    self->counts[row->verdict]++;
}

static void compare_pair(program *self, const case_work *work, const pairing *pair) {
    row_list listed = list_rows(work, pair);
    if (!listed.count) return;
    size_t bytes = listed.count * sizeof *listed.items, count = 0;
    paired_row *rows = shared_allocate(bytes);
    for (size_t i = 0; i < listed.count; i++)
        if (timed_most(listed.items[i].like.op, listed.items[i].work))
            rows[count++] = listed.items[i];
    sample_until_clear(&self->whole, pair, rows, count);
    for (size_t i = 0; i < count; i++) report_row(self, &rows[i], pair);
    shared_free(rows, bytes);
    free(listed.items);
}

static void compare_case(program *self, const bench_case *wanted) {
    case_work work;
    case_list(&work, wanted, &self->options);
    if (case_fill(&work))
        for (size_t i = 0; i < self->pairs.count; i++)
            compare_pair(self, &work, &self->pairs.items[i]);
    else
        printf("%s: left out, for lack of memory\n", format_case(&wanted->like).text);
    case_release(&work);
}

static int summarise(program *self) {
    const size_t *counts = self->counts;
    size_t rows = 0;
    for (size_t i = 0; i < VERDICT_COUNT; i++) rows += counts[i];
    if (!rows) {
        fputs("llk-paired: there is no case that both sides support\n", stderr);
        return BAD_INPUT;
    }
    printf("\n%zu faster, %zu slower, %zu same, %zu inconclusive, at a threshold of %g%%.\n",
           counts[VERDICT_FASTER], counts[VERDICT_SLOWER], counts[VERDICT_SAME],
           counts[VERDICT_INCONCLUSIVE], 100 * self->whole.threshold);
    if (self->small_gains || self->small_losses)
        printf("Among the same, %zu faster and %zu slower, by less than the threshold.\n",
               self->small_gains, self->small_losses);
    if (counts[VERDICT_INCONCLUSIVE])
        puts("An inconclusive row may hide a change. Choose fewer rows, or give more time: "
             "EFFORT=3.");
    if (self->unsupported)
        printf("Left out: %zu rows that one side or both do not support.\n", self->unsupported);
    if (!output_close(&self->csv, stderr)) return BAD_INPUT;
    text_report(stdout, "Wrote %s.", self->csv.path);
    return counts[VERDICT_SLOWER] ? SLOWER : PASSED;
}

static int compare_all(program *self) {
    comparison *whole = &self->whole;
    const size_t rows = count_rows(self);
    whole->risk = COMPARISON_RISK / fmax(1, (double)rows);
    whole->seconds = self->options.effort *
                     fmax(least_seconds, fmin(whole_seconds / fmax(1, (double)rows), most_seconds));
    double longest = 0;
    for (size_t i = 0; i < self->pairs.count; i++)
        longest = fmax(longest, row_budget(whole, &self->pairs.items[i]));
    printf("Instruction sets: old %s, new %s. Rows: up to %zu, with up to %.3g s for each.\n"
           "All the intervals hold together with %g%% confidence.\n\n",
           llk_isa_name(self->isas[OLD]), llk_isa_name(self->isas[NEW]), rows, longest,
           100 * (1 - COMPARISON_RISK));
    print_heading(stdout);
    write_heading(self->csv.stream);
    for (size_t i = 0; i < self->plan.cases.count; i++)
        compare_case(self, &self->plan.cases.items[i]);
    return summarise(self);
}

static bool read_sides(program *self, const command_line *line) {
    side_contents *sides = shared_allocate(SIDES * sizeof *sides);
    if (!environment_isa(&self->whole.isa, stderr)) return false;
    for (int side = 0; side < SIDES; side++) {
        self->whole.modules[side] = line->words.items[side];
        side_read(&self->whole, side, &sides[side]);
        self->isas[side] = self->whole.isa == LLK_ISA_BEST ? sides[side].best_isa : self->whole.isa;
        if (self->isas[side] <= sides[side].best_isa) continue;
        fprintf(stderr, "LLK_ISA=%s: the %s side lacks that instruction set; its best is %s\n",
                llk_isa_name(self->whole.isa), side_names[side],
                llk_isa_name(sides[side].best_isa));
        return false;
    }
    return pairings_choose(&self->pairs, &self->options, line, sides);
}

int main(int argc, char **argv) {
    static program self; /* static: a refusal or a fault exits with these still in hand */
    static command_line line;
    int own = 1;
    while (own < argc && strcmp(argv[own], "--") != 0) own++;
    if (!arguments_parse(&line, own, argv, pairing_options)) {
        text_report(stderr, "llk-paired: %s; try --help", line.fault);
        return BAD_INPUT;
    }
    if (arguments_value(&line, "help")) return fputs(usage, stdout) < 0 ? BAD_INPUT : PASSED;
    if (line.words.count != SIDES + 1 || own == argc) {
        fputs(usage, stderr);
        return BAD_INPUT;
    }
    options_parse(&self.options, argc - own, argv + own, (const llk_core *[]){NULL});
    self.whole.random.state = (uint64_t)(clock_seconds() * 1e6);
    if (!threshold_parse(arguments_value(&line, "threshold"), &self.whole.threshold) ||
        !read_sides(&self, &line) || !plan_make(&self.plan, &self.options) ||
        !output_open(&self.csv, line.words.items[SIDES], stderr))
        return BAD_INPUT;
    return compare_all(&self);
}
