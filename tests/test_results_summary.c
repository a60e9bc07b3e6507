/* The summary that `make bench` ends with, and what `make pick` says. */
#include "made_up_run.h"

static const char *const cores[] = {"scan",  "corner", "dfs",  "bfs01", "span",     "bitset",
                                    "table", "packed", "rays", "flood", "rangemax", "auto"};
static const char *const uses[] = {"referee", "click",  "screen", "bot",
                                   "search",  "wander", "survey"};
enum { CORES = sizeof cores / sizeof *cores, USES = sizeof uses / sizeof *uses };

static run field;

static void add_links(const char *core, double game_ns, double large_ns) {
    result_row *game = add(&field, core, 8, game_ns);
    game->workload = "play", game->mix = "all", game->cols = 18, game->fill = 1;
    for (int side = 16; side <= 4096; side *= 4) {
        add(&field, core, side, large_ns / 10);
        add(&field, core, side, large_ns)->mix = "balanced";
        add(&field, core, side, 3 * large_ns)->fill = 0.5;
    }
}

static void add_use(const char *core, size_t use, double ns) {
    result_row *row = add(&field, core, use < 5 ? 8 : 1024, ns);
    row->workload = "use", row->op = OP_WHOLE, row->mix = uses[use];
    if (use < 5) row->cols = 18, row->fill = 1;
}

static void fill_standard_run(void) {
    static const double game[CORES] = {177, 99, 227, 544, 44, 35, 5.3, 9, 16, 120, 20, 5};
    static const double large[CORES] = {4800, 900, 6700, 47000, 200, 86, 0, 80, 32, 600, 43, 30};
    start_run(&field);
    for (size_t n = 0; n < CORES; n++) {
        add_links(cores[n], game[n], large[n]);
        for (size_t use = 0; use < USES; use++) add_use(cores[n], use, 1000 * game[n]);
    }
}

static void summarise(void) {
    FILE *out = start_printing();
    report_summary(out, &field.table, "build/plots/index.html", "build/results/latest.txt");
    fclose(out);
    int lines = 0;
    for (char *line = printed, *end; (end = strchr(line, '\n')); line = end + 1, lines++) {
        *end = '\0';
        if (text_width(line) > 100) fail_msg("too wide: %s", line);
        *end = '\n';
    }
    if (lines > 25) fail_msg("too long: %s", printed);
}

static void the_standard_run_gives_the_classics_and_the_fastest(void **state) {
    (void)state;
    fill_standard_run();
    summarise();
    expect(
        "Time per link test        scan      dfs    bfs01   bitset   fastest of 11\n"
        "8x18 game               177 ns   227 ns   544 ns    35 ns   table   5.3 ns  (33x scan)\n"
        "256x256, 10% full       4.8 us   6.7 us    47 us    86 ns   rays     32 ns  (150x)\n"
        "4096x4096, 10% full     4.8 us   6.7 us    47 us    86 ns   rays     32 ns  (150x)\n"
        "\nA whole 8x18 game, ");
    expect("click: draws each link      177 us   227 us   544 us    35 us   table   5.3 us   5.0 "
           "us\n");
    expect("\nEvery answer was checked.\nFigures: build/plots/index.html    All rankings: "
           "build/results/latest.txt\nTake the fastest: make pick SIZES=8x18\n");
    assert_null(strstr(printed, "MAX_SIDE"));
}

static void the_columns_are_those_asked_for_and_the_users_own(void **state) {
    (void)state;
    fill_standard_run();
    field.table.run.cores = "rays,table";
    const size_t first = field.table.count;
    add_links("连连看", 1000, 0);
    for (size_t i = first; i < field.table.count; i++) field.rows[i].language = "C";
    summarise();
    expect("Time per link test       table     rays  连连看 (C)   fastest of 12\n"
           "8x18 game               5.3 ns    16 ns      1.0 us   table   5.3 ns  (3.0x rays)\n"
           "256x256, 10% full            -    32 ns           -   rays     32 ns\n");
    expect("连连看 (C) skipped some boards. MAX_SIDE=");
}

static void cores_become_rows_and_any_number_of_them_fits(void **state) {
    (void)state;
    fill_standard_run();
    field.table.run.cores =
        "scan corner dfs bfs01 span bitset table packed rays flood rangemax auto";
    summarise();
    expect("8x18 game  256x256, 10% full  4096x4096, 10% full\nauto ");
    for (size_t n = 0; n < CORES; n++) expect(cores[n]);
    for (size_t i = 0; i < field.table.count; i++) field.rows[i].ring = false;
    summarise();
    expect("10% full, no ring  10% full, no ring\n");
    fill_standard_run();
    static char names[30][96];
    for (int i = 0; i < 30; i++) {
        snprintf(names[i], sizeof *names, "%.*s-%d", 9 * (i % 5), "连连看连连看连连看连连看", i);
        add_links(names[i], 50 - i, 60);
        for (size_t use = 0; use < USES; use++) add_use(names[i], use, 3000 + i);
        summarise();
    }
    expect("-29 ");
    expect("(not all are listed)");
}

static void a_run_with_no_link_test_or_no_time_says_what_it_has(void **state) {
    (void)state;
    start_run(&field);
    add(&field, "table", 64, 0);
    summarise();
    expect("No core has a time");
    add(&field, "span", 64, 2500)->op = OP_BUILD;
    summarise();
    expect("Time per build");
    expect("span    2.5 us");
    field.rows[1].ring = false;
    summarise();
    expect("64x64, 10% full, no ring");
}

static const char *pick(void) {
    FILE *out = start_printing();
    const char *winner = report_pick(out, &field.table);
    fclose(out);
    return winner;
}

static void the_pick_names_its_use_and_says_when_auto_is_as_good(void **state) {
    (void)state;
    start_run(&field);
    add_use("span", 1, 100);
    add_use("packed", 1, 40);
    add_use("auto", 1, 42);
    assert_string_equal(pick(), "packed");
    expect("This choice is for the use click at 8x18");
    expect("is as good here: 1.05x");
    field.rows[2].ns_median = 80;
    pick();
    expect("takes 2.00x the time of packed");
    field.rows[2].ns_median = 10;
    assert_string_equal(pick(), "auto");
    expect("auto wins: 4.00x as fast as the next, packed");
    add(&field, "auto", 8, 1);
    add(&field, "span", 8, 10);
    add(&field, "packed", 8, 20);
    assert_string_equal(pick(), "span");
    expect("This choice is for many link tests on a prepared board");
}

static void a_small_proven_change_is_not_called_the_same(void **state) {
    (void)state;
    assert_string_equal(verdict_words((ratio_interval){0.93, 0.92, 0.94}, 0.1),
                        "faster, by less than the threshold");
    assert_string_equal(verdict_words((ratio_interval){1.05, 1.04, 1.06}, 0.1),
                        "slower, by less than the threshold");
    assert_string_equal(verdict_words((ratio_interval){0.99, 0.97, 1.01}, 0.1), "same");
    assert_string_equal(verdict_words((ratio_interval){0.8, 0.7, 0.9}, 0.1), "faster");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_standard_run_gives_the_classics_and_the_fastest),
        cmocka_unit_test(the_columns_are_those_asked_for_and_the_users_own),
        cmocka_unit_test(cores_become_rows_and_any_number_of_them_fits),
        cmocka_unit_test(a_run_with_no_link_test_or_no_time_says_what_it_has),
        cmocka_unit_test(the_pick_names_its_use_and_says_when_auto_is_as_good),
        cmocka_unit_test(a_small_proven_change_is_not_called_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
