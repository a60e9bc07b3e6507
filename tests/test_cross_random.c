/* Seeded boards of every fill, at the sizes where a core changes word, vector or method. */
#include "scatter.h"
#include "testing.h"

#include <stdlib.h>

static const int fills[] = {0, 5, 20, 50, 100, 200, 350, 500, 700, 900, 1000};
static const int edges[] = {13, 14, 15, 16, 17,  29,  30,  31,  32,  33,  34,  61,  62,  63,
                            64, 65, 66, 96, 125, 126, 127, 128, 129, 130, 254, 255, 256, 257};

static size_t asked, linked;

static void close_and_count(panel *on) {
    asked += on->asked;
    linked += on->linked;
    panel_close(on);
}

static void expect_both_answers(void) {
    assert_true(linked > asked / 10 && linked < asked - asked / 10);
    asked = linked = 0;
}

static void check_board(llk_random *random, int rows, int cols, int turns, size_t pairs) {
    int fill = fills[llk_random_below(random, LENGTH(fills))];
    /* At 3 and 4 turns, dfs takes a power of the length of the free runs. */
    if ((turns == 3 || turns == 4) && rows * cols > 200 && fill < 200) fill = 200;
    llk_rules rules = {.max_turns = turns, .ring = scatter_between(random, 0, 1)};
    panel on;
    scatter_open(random, &on, rows, cols, fill, rules);
    scatter_check(random, &on, pairs, 3);
    close_and_count(&on);
}

static int draw_turns(llk_random *random) {
    static const int limits[] = {0, 1, 2, 2, 2, 2, 2, 2, 3, 4, 5, 8, 300, LLK_ANY_TURNS};
    return limits[llk_random_below(random, LENGTH(limits))];
}

static void every_shape_up_to_34_a_side(void **state) {
    (void)state;
    llk_random random = {1};
    for (int rows = 1; rows <= 34; rows++)
        for (int cols = 1; cols <= 34; cols++)
            check_board(&random, rows, cols, draw_turns(&random), 24);
    expect_both_answers();
}

static void thin_boards_at_each_edge(void **state) {
    (void)state;
    llk_random random = {2};
    for (size_t i = 0; i < LENGTH(edges); i++)
        for (int thin = 1; thin <= 9; thin++) {
            check_board(&random, thin, edges[i], thin % 2 ? 2 : draw_turns(&random), 16);
            check_board(&random, edges[i], thin, thin % 2 ? 2 : draw_turns(&random), 16);
        }
    expect_both_answers();
}

static void both_sides_at_an_edge(void **state) {
    (void)state;
    llk_random random = {3};
    for (size_t i = 0; i < LENGTH(edges); i++) {
        int other = edges[llk_random_below(&random, LENGTH(edges))];
        check_board(&random, edges[i], edges[i], 2, edges[i] < 100 ? 100 : 12);
        check_board(&random, edges[i], other, draw_turns(&random), 6);
    }
    expect_both_answers();
}

static llk_pos place(int along, int across, bool down) {
    return down ? (llk_pos){along, across} : (llk_pos){across, along};
}

static void check_both_orders(panel *on, llk_pos a, llk_pos b) {
    llk_pair pairs[] = {{a, b}, {b, a}};
    panel_check_links(on, pairs, 2);
}

/* Carves the only route between two tiles out of solid wall: `out` cells along the board, across
   it, and `back` cells along again (negative: onward). Then blocks it in one place after another.
   The three bits of `pose` transpose and mirror it. */
static void check_route(int out, int across, int back, int pose, llk_rules rules) {
    const bool down = pose & 1;
    int start = back > out ? back - out : 0, bend = start + out, end = bend - back;
    llk_pos size = place((end > bend ? end : bend) + 1, across + 1, down);
    llk_pos *route = calloc((size_t)(out + across + abs(back)) + 1, sizeof *route);
    int32_t *cells = calloc((size_t)size.row * (size_t)size.col, sizeof *cells);
    if (!route || !cells) abort();
    int last = 0;
    for (int i = start; i < bend; i++) route[last++] = place(i, 0, down);
    for (int i = 0; i < across; i++) route[last++] = place(bend, i, down);
    for (int i = bend; i != end; i += end > bend ? 1 : -1) route[last++] = place(i, across, down);
    route[last] = place(end, across, down);
    for (int i = 0; i <= last; i++) {
        if (pose & 2) route[i].row = size.row - 1 - route[i].row;
        if (pose & 4) route[i].col = size.col - 1 - route[i].col;
    }
    for (int i = 0; i < size.row * size.col; i++) cells[i] = LLK_WALL;
    for (int i = 0; i <= last; i++) cells[route[i].row * size.col + route[i].col] = !i || i == last;

    panel on;
    panel_open(&on, size.row, size.col, cells, rules);
    assert_int_equal(panel_status(&on, (llk_pair){route[0], route[last]}), LLK_OK);
    panel_check_path(&on, (llk_pair){route[0], route[last]});
    check_both_orders(&on, route[0], route[last]);
    int blocks[] = {1, out - 1, out, out + 1, out + across - 1, out + across, last / 2, last - 1};
    for (size_t i = 0; i < LENGTH(blocks); i++) {
        if (blocks[i] <= 0 || blocks[i] >= last) continue;
        panel_set(&on, route[blocks[i]], 2);
        check_both_orders(&on, route[0], route[last]);
        panel_set(&on, route[blocks[i]], LLK_EMPTY);
        check_both_orders(&on, route[0], route[last]);
    }
    close_and_count(&on);
    free(cells);
    free(route);
}

static void runs_either_side_of_each_counter_width(void **state) {
    (void)state;
    static const int runs[] = {14, 15, 16,  17,  28,  29,  30,  31,  32,  33,  60,  61,  62, 63,
                               64, 65, 126, 127, 128, 129, 254, 255, 256, 257, 258, 300, 513};
    for (size_t i = 0; i < 2 * LENGTH(runs); i++) {
        int run = runs[i / 2];
        int pose = (int)(i % 8);
        llk_rules rules = {.max_turns = 2};
        check_route(run, 0, 0, pose, (llk_rules){.max_turns = 0});
        check_route(run, 3, 0, pose, (llk_rules){.max_turns = 1});
        check_route(run, 0, 0, pose, rules);
        check_route(run, 2, run, pose, rules);
        check_route(run, 2, -run, pose, rules);
        check_route(1, 2, run, pose, rules);
        check_route(run, 2, -1, pose, rules);
        check_route(1, run, 2, pose, rules);
        check_route(2, run, -1, pose, rules);
        if (run == 129 || run == 257) check_route(run, run, run, pose, rules);
    }
    expect_both_answers();
}

/* A core may refuse a pair as too far apart for the board's longest run: here that is the route. */
static void short_routes_in_every_pose(void **state) {
    (void)state;
    for (int pose = 0; pose < 8; pose++)
        for (int out = 1; out <= 4; out++)
            for (int across = 1; across <= 4; across++) {
                check_route(out, across, 0, pose, (llk_rules){.max_turns = 1});
                for (int back = -4; back <= (across > 1 ? 4 : 0); back++)
                    check_route(out, across, back, pose, (llk_rules){.max_turns = 2});
            }
    expect_both_answers();
}

/* In solid wall, two spans on adjacent lines grow toward each other until they overlap. A core
   that measures from the midpoint in bytes must not mistake a long distance for a short one. */
static void spans_that_grow_until_they_meet(void **state) {
    (void)state;
    static const int distances[] = {12, 17, 18, 199, 202, 254, 270, 520};
    for (size_t i = 0; i < 2 * LENGTH(distances); i++) {
        const int apart = distances[i / 2];
        const bool down = i % 2;
        llk_pos size = place(apart + 1, 4, down);
        llk_pos a = place(0, 1, down), b = place(apart, 2, down);
        int32_t cells[521 * 4];
        for (size_t cell = 0; cell < LENGTH(cells); cell++) cells[cell] = LLK_WALL;
        panel on;
        panel_open(&on, size.row, size.col, cells, (llk_rules){.max_turns = 2});
        panel_set(&on, a, 1);
        panel_set(&on, b, 1);
        for (int length = 1; length < apart; length++) {
            panel_set(&on, place(length, 1, down), LLK_EMPTY);
            panel_set(&on, place(apart - length, 2, down), LLK_EMPTY);
            check_both_orders(&on, a, b);
        }
        close_and_count(&on);
    }
    expect_both_answers();
}

/* Two long spans side by side, with one way across, at each place in turn. */
static void one_gap_in_a_long_wall(void **state) {
    (void)state;
    enum { LONG = 290 };
    for (int variant = 0; variant < 4; variant++) {
        bool down = variant % 2;
        llk_pos size = place(LONG, 3, down);
        llk_pos a = place(0, 0, down), b = place(variant / 2 * (LONG - 1), 2, down);
        panel on;
        panel_open(&on, size.row, size.col, NULL, (llk_rules){.max_turns = 2});
        for (int i = 0; i < LONG; i++) panel_set(&on, place(i, 1, down), LLK_WALL);
        panel_set(&on, a, 1);
        panel_set(&on, b, 1);
        for (int i = 0; i < LONG; i++) {
            panel_set(&on, place(i, 1, down), LLK_EMPTY);
            check_both_orders(&on, a, b);
            panel_set(&on, place(i, 1, down), LLK_WALL);
            if (i % 4 == 0) check_both_orders(&on, a, b);
        }
        close_and_count(&on);
    }
    expect_both_answers();
}

static void the_longest_side(void **state) {
    (void)state;
    llk_random random = {4};
    for (int variant = 0; variant < 4; variant++) {
        bool down = variant % 2;
        llk_rules rules = {.max_turns = 2, .ring = variant / 2};
        llk_pos size = place(LLK_MAX_SIDE, 1, down);
        llk_pos first = {0, 0}, last = place(LLK_MAX_SIDE - 1, 0, down);
        panel on;
        scatter_open(&random, &on, size.row, size.col, 20, rules);
        panel_set(&on, first, 1);
        panel_set(&on, last, 1);
        check_both_orders(&on, first, last);
        panel_check_path(&on, (llk_pair){first, last});
        scatter_check(&random, &on, 6, 1);
        close_and_count(&on);
        if (!rules.ring) check_route(LLK_MAX_SIDE - 1, 0, 0, down, (llk_rules){.max_turns = 0});
    }
    expect_both_answers();
}

/* A corridor that winds down the board needs exactly its own number of turns. */
static void hundreds_of_turns(void **state) {
    (void)state;
    enum { ROWS = 301, COLS = 3, TURNS = ROWS - 1 };
    int32_t cells[ROWS][COLS] = {{1}};
    for (int row = 1; row < ROWS; row += 2) cells[row][1] = cells[row][row % 4 - 1] = LLK_WALL;
    cells[ROWS - 1][COLS - 1] = 1;
    llk_pair pair = {{0, 0}, {ROWS - 1, COLS - 1}};
    int limits[] = {TURNS - 256, 255, 256, TURNS - 1, TURNS, 65536, INT_MAX - 1, LLK_ANY_TURNS};
    for (size_t i = 0; i < LENGTH(limits); i++) {
        panel on;
        panel_open(&on, ROWS, COLS, (int32_t *)cells, (llk_rules){.max_turns = limits[i]});
        assert_int_equal(panel_status(&on, pair), limits[i] >= TURNS ? LLK_OK : LLK_NO_PATH);
        check_both_orders(&on, pair.a, pair.b);
        panel_check_path(&on, pair);
        panel_close(&on);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_up_to_34_a_side),
        cmocka_unit_test(thin_boards_at_each_edge),
        cmocka_unit_test(both_sides_at_an_edge),
        cmocka_unit_test(runs_either_side_of_each_counter_width),
        cmocka_unit_test(short_routes_in_every_pose),
        cmocka_unit_test(spans_that_grow_until_they_meet),
        cmocka_unit_test(one_gap_in_a_long_wall),
        cmocka_unit_test(the_longest_side),
        cmocka_unit_test(hundreds_of_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
