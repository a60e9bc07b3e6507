/* The results table, and what is worked out from it: ranking, pick and comparison. */
#include "made_up_run.h"
#include <stdlib.h>
#include <unistd.h>

#define HEADER                                                                                     \
    "core,op,workload,rows,cols,fill,mix,turns,ring,isa,hit_rate,distance,ns_median,ns_low,"       \
    "ns_high,index_bytes,status"
#define SEMICOLONS                                                                                 \
    "Core;OP;Workload;rows;cols;fill;mix;turns;ring;isa;hit_rate;distance;NS_Median;ns_low;ns_"    \
    "high;index_bytes;status\n"
#define CASE "link,play,8,18,1,all,2,yes,avx2,0.1,9,"

static bool read_text(results *table, const char *text) {
    char path[] = "/tmp/llk-results-XXXXXX";
    int file = mkstemp(path);
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
    close(file);
    FILE *messages = start_printing();
    bool read = results_read(table, path, messages);
    fclose(messages);
    unlink(path);
    return read;
}

static bool near(double a, double b) { return fabs(a / b - 1) < 1e-9; }

static void a_table_survives_writing_and_reading(void **state) {
    (void)state;
    run written;
    start_run(&written);
    result_row *row = add(&written, "mine", 16384, 12.5);
    row->board = "=a, \"b\".map";
    row->turns = LLK_ANY_TURNS;
    row->index_bytes = 3221225473.0;
    add(&written, "table", 64, 0);
    FILE *stream = start_printing();
    assert_true(results_write(stream, &written.table));
    fclose(stream);
    assert_memory_equal(printed, HEADER, strlen(HEADER));
    results table;
    assert_true(read_text(&table, printed));
    assert_int_equal(table.count, 2);
    assert_true(result_same_case(&table.rows[0], row));
    assert_true(table.rows[0].ns_median == 12.5 && table.rows[0].index_bytes == row->index_bytes);
    assert_true(isnan(table.rows[0].hit_rate) && isnan(table.rows[1].ns_median));
    assert_string_equal(table.run.cpu, "A, \"B\"");
    assert_string_equal(table.run.flags, "-O2");
    results_free(&table);
}

static void columns_go_by_name_as_a_spreadsheet_leaves_them(void **state) {
    (void)state;
    results table;
    assert_true(read_text(&table, "\xEF\xBB\xBFnote," HEADER "\r\n\"a\nb\",span," CASE
                                  "2,1,3,0,ok\r\n\r\n"));
    assert_true(table.count == 1 && table.rows[0].ns_high == 3 && table.rows[0].cols == 18);
    assert_string_equal(table.run.cpu, "");
    results_free(&table);
    assert_true(read_text(&table, SEMICOLONS
                          "span;link;play;8;18;1;all;2;yes;avx2;0,5;;1,309;1;2;30784,0;ok"));
    assert_true(table.rows[0].ns_median == 1.309 && table.rows[0].index_bytes == 30784);
    results_free(&table);
    assert_true(read_text(&table, HEADER ",language\nbot," CASE "2,1,3,0,ok,Python"));
    assert_string_equal(format_bytes(table.rows[0].index_bytes).text, "-");
    results_free(&table);
}

static void broken_tables_are_refused_with_line_and_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "empty"},
        {HEADER "\n", "no result"},
        {"core,op\n", ":1: not a results table: the column workload is missing"},
        {HEADER ",op\n", "op is there twice"},
        {HEADER "\nspan," CASE "2,1", ":2: 14 fields"},
        {HEADER "\nspan," CASE "2,1,3,0,fine", "status must be"},
        {HEADER "\nspan," CASE "nan,1,3,0,ok", "ns_median must be"},
        {HEADER "\nspan," CASE "-2,1,3,0,ok", "ns_median must be"},
        {HEADER "\nspan," CASE ",,,0,ok", "needs times"},
        {HEADER "\nspan," CASE "5,1,3,0,ok", "needs times"},
        {HEADER "\nspan," CASE "2,1,3,30.784,ok", ":2: '30.784' seems to have a mark between"},
        {HEADER "\nspan," CASE "2,1,3,\"4,000\",ok", "between thousands"},
        {HEADER "\nspan," CASE "2,1,\"1.309,5\",0,ok", "between thousands"},
        {SEMICOLONS "span;link;play;8;18;1;all;2;yes;avx2;;;1.309;1.309;1.400;0;ok\n"
                    "scan;link;play;8;18;1;all;2;yes;avx2;;;4,5;4;5;0;ok",
         ":2: '1.309' seems"},
        {SEMICOLONS "span;link;play;8;18;1;all;2;yes;avx2;0.5;;1,309;1,309;1,400;0;ok",
         ":2: '1,309' seems"},
        {HEADER "\nspan,link,PLAY,8,18,1,all,2,yes,avx2,,,2,1,3,0,ok", "workload must be"},
        {HEADER "\n\033[0m," CASE "2,1,3,0,ok", "core must be"},
        {HEADER "\n\"span," CASE "2,1,3,0,ok", "never closed"},
        {HEADER ",format\nspan," CASE "2,1,3,0,new,2", "format must be 1"},
        {HEADER "\nspan," CASE "2,1,3,0,ok\nspan," CASE "2,1,3,0,ok", ":3: an earlier row"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        results table;
        assert_false(read_text(&table, cases[i][0]));
        if (!strstr(printed, cases[i][1])) fail_msg("wanted %s, got %s", cases[i][1], printed);
    }
}

/* `small` is the fastest where it runs, `steady` overall, and `most` lacks the largest size. */
static void fill_field(run *self) {
    static const char *const cores[] = {"span", "steady", "most", "small", "auto", "floor"};
    static const double times[][6] = {
        {40, 20, 40, 2, 2, 1}, {80, 10, 40, 0, 10, 1}, {100, 50, 0, 0, 60, 1}};
    start_run(self);
    for (int size = 0; size < 3; size++)
        for (int core = 0; core < 6; core++) add(self, cores[core], 16 << size, times[size][core]);
    add(self, "most", 16, 0.5)->op = OP_BUILD;
}

static void ranking_is_a_geometric_mean_that_no_other_cores_gap_changes(void **state) {
    (void)state;
    run field;
    fill_field(&field);
    ranking order = results_rank(&field.table, OP_LINK, NULL, NULL, NULL);
    assert_int_equal(order.cases, 3);
    assert_string_equal(order.baseline, "span");
    assert_string_equal(order.winner, "steady");
    const ranking_entry *steady = ranking_find(&order, "steady");
    assert_true(near(steady->speedup, cbrt(32)) && near(steady->ns, cbrt(10000)) &&
                near(steady->spread, 0.02));
    assert_true(near(ranking_find(&order, "most")->speedup, sqrt(2)));
    assert_string_equal(order.entries[order.count - 1].core, "small");
    ranking_free(&order);
    assert_string_equal(results_winner(&field.table, &field.rows[0])->core, "small");

    FILE *out = start_printing();
    report_ranking(out, &field.table, NULL);
    fclose(out);
    assert_non_null(strstr(printed, "in 2 of 3 link and batch cases"));
    assert_non_null(strstr(printed, "64x64 fill 0.1 uniform: as steady, 1.20x the time of steady"));
}

static void the_pick_must_answer_every_case(void **state) {
    (void)state;
    run field;
    fill_field(&field);
    field.rows[2].ns_median = 0.001;
    FILE *out = start_printing();
    assert_string_equal(report_pick(out, &field.table), "steady");
    fclose(out);
    assert_non_null(strstr(printed, "steady wins: 3.17x as fast as the next, span"));
    field.table.count = 6;
    assert_string_equal(report_pick(NULL, &field.table), "most");
}

static void print_ranking(const run *field, const char *baseline) {
    FILE *out = start_printing();
    report_ranking(out, &field->table, baseline);
    fclose(out);
}

static void the_ranking_takes_a_baseline_and_marks_languages(void **state) {
    (void)state;
    run field;
    fill_field(&field);
    for (int side = 16; side <= 32; side *= 2) add(&field, "bot", side, 5000)->language = "Python";
    print_ranking(&field, "steady");
    expect("3 cases (build: 1); speed against steady");
    expect("span          68.4 ns     0.31x");
    expect("bot (Python)  5.00 us*  0.0028x");
    print_ranking(&field, "most"); /* its build is the only one */
    expect("speed against most\n");
    print_ranking(&field, NULL);
    expect("speed against span, and for build against most\n");
}

static void auto_is_counted_in_every_case(void **state) {
    (void)state;
    run field;
    start_run(&field);
    add(&field, "span", 16384, 10);
    add(&field, "auto", 16384, 650);
    add(&field, "span", 64, 10)->workload = "adversarial";
    result_row *other = add(&field, "auto", 64, 10);
    other->workload = "adversarial";
    print_ranking(&field, NULL);
    expect("in 1 of 2 link and batch cases");
    expect("65.00x the time of span");
    other->status = RESULT_OVER_BUDGET;
    print_ranking(&field, NULL);
    expect("in 0 of 2 link and batch cases");
    expect("over-budget, where span was not");
    assert_null(strstr(printed, "inf"));
}

static void split_mixes_and_shifts_stay_out_of_the_means(void **state) {
    (void)state;
    run field;
    start_run(&field);
    add(&field, "span", 8, 10)->mix = "all";
    add(&field, "span", 8, 90)->mix = "linked";
    add(&field, "span", 16, 40)->mix = "all";
    result_row *cold = add(&field, "span", 8, 700), *falling = add(&field, "span", 8, 33);
    cold->op = OP_COLD;
    cold->mix = falling->mix = "all";
    falling->shift = LLK_SHIFT_DOWN;
    print_ranking(&field, NULL);
    expect("random: 2 cases; speed against span");
    expect("span          20.0 ns     1.00x");
    expect("span          10.0 ns   90.0 ns    700 ns");
    expect("random 8x8 down: 1 case");
}

static void a_users_function_is_never_the_pick(void **state) {
    (void)state;
    run field;
    start_run(&field);
    add(&field, "span", 8, 10);
    add(&field, "quick", 8, 1)->language = "C++";
    assert_string_equal(report_pick(NULL, &field.table), "span");
}

/* ---- Comparing two runs ---- */

/* Ten boards of four cores. The new times are the old ones, give or take `noise`. */
static void fill_runs(run *before, run *after, double noise, uint64_t seed) {
    static const char *const cores[] = {"table", "rays", "span", "floor"};
    llk_random random = {seed};
    start_run(before);
    start_run(after);
    for (int i = 0; i < 40; i++) {
        double share = llk_random_below(&random, 2001) / 1000.0 - 1;
        add(before, cores[i % 4], 2 + i / 4, 100);
        add(after, cores[i % 4], 2 + i / 4, 100 * exp(noise * share));
    }
}

static size_t regressions(const run *before, const run *after) {
    size_t shared;
    FILE *out = start_printing();
    size_t count = report_comparison(out, &before->table, &after->table, 0.1, &shared);
    fclose(out);
    assert_int_equal(shared, 40);
    return count;
}

/* Scales every `step`th row: 1 is all of them, 4 is table, and 40 is its first case. */
static void scale(run *self, int step, double factor) {
    for (int i = 0; i < 40; i += step) {
        self->rows[i].ns_low *= factor;
        self->rows[i].ns_median *= factor;
        self->rows[i].ns_high *= factor;
    }
}

static void real_slowdowns_are_regressions(void **state) {
    (void)state;
    run before, after;
    fill_runs(&before, &after, 0, 1);
    scale(&after, 1, 2);
    assert_int_equal(regressions(&before, &after), 30 + 3 + 1); /* rows, cores and the run */
    assert_int_equal(regressions(&after, &before), 0);
    expect("34 faster");
    assert_null(strstr(printed, "inconclusive"));

    fill_runs(&before, &after, 0, 1);
    scale(&after, 40, 3);
    assert_true(regressions(&before, &after) > 0);

    fill_runs(&before, &after, 0, 1);
    scale(&after, 4, 1.05);
    after.rows[2].status = RESULT_OVER_BUDGET;
    assert_int_equal(regressions(&before, &after), 1);
    expect("over-budget                   slower: REGRESSION");
    assert_null(strstr(printed, "warning"));
    after.table.run.cpu = "another";
    regressions(&before, &after);
    expect("warning: the machines differ");
}

static void noise_is_inconclusive_and_hides_no_large_change(void **state) {
    (void)state;
    run before, after;
    int false_alarms = 0, one_core_seen = 0, all_seen = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        fill_runs(&before, &after, 0.25, seed);
        false_alarms += regressions(&before, &after) > 0;
        expect(" inconclusive: ");
        expect("AGAINST=");
        scale(&after, 4, 1.5);
        one_core_seen += regressions(&before, &after) > 0;
        fill_runs(&before, &after, 0.25, seed);
        scale(&after, 1, 2);
        all_seen += regressions(&before, &after) > 0;
    }
    assert_true(false_alarms <= 100 * COMPARISON_RISK);
    assert_true(one_core_seen >= 95 && all_seen == 100);
}

static void a_slower_machine_is_no_regression(void **state) {
    (void)state;
    run before, after;
    fill_runs(&before, &after, 0, 1);
    scale(&after, 1, 1.5);
    for (int i = 0; i < 40; i++) after.rows[i].control_ns *= 1.5;
    assert_int_equal(regressions(&before, &after), 0);
    expect("34 inconclusive");
}

static void rows_of_few_or_scattered_repetitions_prove_nothing(void **state) {
    (void)state;
    run before, after;
    fill_runs(&before, &after, 0, 1);
    scale(&after, 1, 1.15);
    for (int i = 0; i < 40; i++) after.rows[i].ns_high *= 3;
    assert_int_equal(regressions(&before, &after), 0);
    scale(&after, 1, 10);
    for (int i = 0; i < 40; i++) after.rows[i].repetitions = 1;
    assert_int_equal(regressions(&before, &after), 0);
    expect("40 not judged");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_survives_writing_and_reading),
        cmocka_unit_test(columns_go_by_name_as_a_spreadsheet_leaves_them),
        cmocka_unit_test(broken_tables_are_refused_with_line_and_cause),
        cmocka_unit_test(ranking_is_a_geometric_mean_that_no_other_cores_gap_changes),
        cmocka_unit_test(the_pick_must_answer_every_case),
        cmocka_unit_test(the_ranking_takes_a_baseline_and_marks_languages),
        cmocka_unit_test(auto_is_counted_in_every_case),
        cmocka_unit_test(split_mixes_and_shifts_stay_out_of_the_means),
        cmocka_unit_test(a_users_function_is_never_the_pick),
        cmocka_unit_test(real_slowdowns_are_regressions),
        cmocka_unit_test(noise_is_inconclusive_and_hides_no_large_change),
        cmocka_unit_test(a_slower_machine_is_no_regression),
        cmocka_unit_test(rows_of_few_or_scattered_repetitions_prove_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
