/* The interface's promises: what it refuses, its limits, and the numbers that a seed gives. */
#include "scatter.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

static const int32_t cells[] = {1, 2, 2, 1};
static const llk_pos left = {0, 0}, right = {0, 3};

static llk_status try_new(int rows, int cols, const int32_t *from, llk_rules rules,
                          const char *core) {
    static max_align_t not_a_board;
    llk_board *board = (llk_board *)&not_a_board;
    llk_status status = llk_board_new(&board, rows, cols, from, rules, core);
    assert_int_equal(board != NULL, status == LLK_OK);
    llk_board_free(board);
    return status;
}

static llk_board *one_row(void) {
    llk_board *board;
    assert_int_equal(llk_board_new(&board, 1, 4, cells, llk_classic_rules(), "auto"), LLK_OK);
    return board;
}

static void bad_sizes_and_rules_are_refused(void **state) {
    (void)state;
    llk_rules classic = llk_classic_rules();
    assert_true(classic.max_turns == 2 && classic.ring && !classic.shift && !classic.flags);
    int sides[] = {0, -1, LLK_MAX_SIDE + 1, 65536, INT_MAX, INT_MIN};
    for (size_t i = 0; i < LENGTH(sides); i++) {
        assert_int_equal(try_new(sides[i], 1, cells, classic, "auto"), LLK_BAD_SIZE);
        assert_int_equal(try_new(1, sides[i], cells, classic, "auto"), LLK_BAD_SIZE);
        assert_int_equal(try_new(sides[i], sides[i], cells, classic, "auto"), LLK_BAD_SIZE);
    }
    llk_rules bad[] = {{.max_turns = -1}, {.shift = (llk_shift)9}, {.flags = 1}};
    for (size_t i = 0; i < LENGTH(bad); i++)
        assert_int_equal(try_new(1, 4, cells, bad[i], "auto"), LLK_BAD_RULES);
}

static void bad_cells_are_refused_and_change_nothing(void **state) {
    (void)state;
    llk_board *board = one_row();
    assert_int_equal(llk_remove(board, left, right), LLK_OK);
    int32_t values[] = {-1, -2, INT32_MIN + 1};
    for (size_t i = 0; i < LENGTH(values); i++) {
        int32_t spoiled[] = {5, 5, 5, values[i]};
        assert_int_equal(try_new(2, 2, spoiled, llk_classic_rules(), "auto"), LLK_BAD_CELL);
        assert_int_equal(llk_board_reload(board, spoiled), LLK_BAD_CELL);
        assert_int_equal(llk_set(board, left, values[i]), LLK_BAD_CELL);
    }
    llk_pos outside[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 4}, {INT32_MIN, INT32_MAX}};
    for (size_t i = 0; i < LENGTH(outside); i++) {
        assert_int_equal(llk_set(board, outside[i], 1), LLK_OFF_BOARD);
        assert_int_equal(llk_get(board, outside[i]), LLK_WALL);
    }
    assert_int_equal(llk_undo(board), LLK_OK);
    for (int col = 0; col < 4; col++)
        assert_int_equal(llk_get(board, (llk_pos){0, col}), cells[col]);
    llk_board_free(board);
}

static void null_arguments_are_refused(void **state) {
    (void)state;
    llk_board *board = one_row(), *copy;
    size_t count;
    llk_pair move;
    llk_status statuses[] = {
        llk_board_new(NULL, 1, 4, cells, llk_classic_rules(), "auto"),
        try_new(1, 4, NULL, llk_classic_rules(), "auto"),
        llk_board_clone(NULL, board),
        llk_board_clone(&copy, NULL),
        llk_board_reload(NULL, cells),
        llk_board_reload(board, NULL),
        llk_set(NULL, left, 1),
        llk_path(NULL, left, right, NULL, 0, &count),
        llk_path(board, left, right, NULL, 4, &count),
        llk_path(board, left, right, NULL, 0, NULL),
        llk_remove(NULL, left, right),
        llk_undo(NULL),
        llk_moved(NULL, NULL, 0, &count),
        llk_moved(board, NULL, 1, &count),
        llk_moves(NULL, NULL, 0, &count),
        llk_moves(board, NULL, 1, &count),
        llk_moves(board, &move, 1, NULL),
        llk_hint(NULL, &move),
        llk_hint(board, NULL),
        llk_shuffle(NULL, 1),
    };
    for (size_t i = 0; i < LENGTH(statuses); i++)
        if (statuses[i] != LLK_BAD_ARGUMENT) fail_msg("call %d took a NULL", (int)i);
    llk_board_free(board);
}

static void *allocate_plainly(void *context, size_t bytes) {
    (void)context;
    return malloc(bytes);
}

static void bad_options_are_refused(void **state) {
    (void)state;
    llk_board *board;
    llk_rules rules = llk_classic_rules();
    llk_options half = {.allocator = {.allocate = allocate_plainly}}, isa = {.isa = (llk_isa)4};
    assert_int_equal(llk_board_new_with(&board, 1, 4, cells, rules, &half), LLK_BAD_ARGUMENT);
    assert_int_equal(llk_board_new_with(&board, 1, 4, cells, rules, &isa), LLK_BAD_ISA);
    isa.isa = LLK_ISA_AVX2;
    assert_int_equal(llk_board_new_with(&board, 1, 4, cells, rules, &isa),
                     llk_best_isa() >= LLK_ISA_AVX2 ? LLK_OK : LLK_BAD_ISA);
    llk_board_free(board);
    assert_int_equal(llk_board_new_with(&board, 1, 4, cells, rules, NULL), LLK_OK);
    assert_int_equal(llk_board_isa(board), llk_best_isa());
    llk_board_free(board);
}

static void a_core_is_refused_past_its_limits(void **state) {
    (void)state;
    llk_rules rules = llk_classic_rules();
    assert_int_equal(try_new(1, 4, cells, rules, NULL), LLK_OK);
    assert_int_equal(try_new(1, 4, cells, rules, ""), LLK_UNKNOWN_CORE);
    assert_int_equal(try_new(1, 4, cells, rules, "no such core"), LLK_UNKNOWN_CORE);
    assert_true(!llk_core_find("auto") && !llk_core_at(llk_core_count()));
    for (size_t i = 0; i < llk_core_count(); i++) {
        const llk_core *core = llk_core_at(i);
        const char *name = llk_core_name(core);
        assert_true(llk_core_find(name) == core);
        rules.max_turns = llk_core_max_turns(core);
        if (rules.max_turns == LLK_ANY_TURNS) continue;
        rules.max_turns++;
        assert_false(llk_core_supports(core, 1, 4, rules));
        assert_int_equal(try_new(1, 4, cells, rules, name), LLK_UNSUPPORTED);
    }
}

/* A panel leaves out a core that declines a board, so none may decline what it has promised. */
static void each_core_keeps_its_promised_range(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int turns, side;
    } promises[] = {
        {"scan", 2, LLK_MAX_SIDE},   {"corner", 2, LLK_MAX_SIDE},
        {"dfs", 4, LLK_MAX_SIDE},    {"bfs01", LLK_ANY_TURNS, LLK_MAX_SIDE},
        {"span", 2, LLK_MAX_SIDE},   {"bitset", 2, LLK_MAX_SIDE},
        {"packed", 2, LLK_MAX_SIDE}, {"table", 2, 30},
        {"rays", 2, LLK_MAX_SIDE},   {"flood", LLK_ANY_TURNS, LLK_MAX_SIDE},
    };
    for (size_t i = 0; i < LENGTH(promises); i++) {
        const llk_core *core = llk_core_find(promises[i].name);
        assert_true(core != NULL);
        assert_int_equal(llk_core_max_turns(core), promises[i].turns);
        for (int k = 0; k < 8; k++) {
            llk_rules rules = {.max_turns = k < 6 ? k / 2 : promises[i].turns, .ring = k % 2};
            assert_true(llk_core_supports(core, 1, 1, rules));
            assert_true(llk_core_supports(core, promises[i].side, promises[i].side, rules));
        }
    }
}

static void a_short_array_gets_the_full_count(void **state) {
    (void)state;
    llk_board *board = one_row();
    for (size_t capacity = 0; capacity <= 5; capacity++) {
        llk_pos points[6] = {{7, 7}, {7, 7}, {7, 7}, {7, 7}, {7, 7}, {7, 7}};
        size_t count = 0;
        assert_int_equal(llk_path(board, left, right, capacity ? points : NULL, capacity, &count),
                         LLK_OK);
        assert_int_equal(count, 4);
        for (size_t i = 0; i < LENGTH(points); i++)
            assert_int_equal(points[i].col, i >= capacity || i >= 4 ? 7 : i / 2 * 3);
    }
    llk_board_free(board);
}

static void each_status_has_its_own_text(void **state) {
    (void)state;
    for (int a = LLK_OK; a <= LLK_CANNOT_FILL + 1; a++)
        for (int b = LLK_OK; b < a; b++)
            assert_true(strcmp(llk_status_text((llk_status)a), llk_status_text((llk_status)b)));
    assert_false(strcmp(llk_shift_name(LLK_SHIFT_OUTWARD_Y), "outward-y"));
    assert_true(!llk_shift_name((llk_shift)9) && !llk_isa_name((llk_isa)4));
}

static void a_seed_gives_the_same_numbers_for_ever(void **state) {
    (void)state;
    llk_random random = {0}; /* SplitMix64's well-known first outputs */
    assert_int_equal(llk_random_next(&random), 0xe220a8397b1dcdafu);
    assert_int_equal(llk_random_next(&random), 0x6e789e6aa1b965f4u);
    assert_int_equal(llk_random_next(&random), 0x06c45d188009454fu);
    static const uint32_t draws[][2] = {
        {0u, 0u},
        {1u, 0u},
        {6u, 5u},
        {144u, 63u},
        {1000000u, 444264u},
        {3221225472u, 2457454847u},
        {3221225472u, 1684917323u},
        {3221225472u, 919687846u},
        {3221225472u, 2557642090u},
        {4294967295u, 1735777398u},
    };
    random.state = 1;
    for (size_t i = 0; i < LENGTH(draws); i++)
        assert_int_equal(llk_random_below(&random, draws[i][0]), draws[i][1]);
    assert_int_equal(llk_random_derive(1, 0), 0x5e41ab087439611eu);
    assert_int_equal(llk_random_derive(7, 1000000), 0x50717dfd2fed62a9u);
}

/* At this bound, a remainder favours the lowest third, and a product the multiples of three. */
static void bounded_numbers_are_unbiased(void **state) {
    (void)state;
    llk_random random = {2};
    int low = 0, multiples = 0;
    for (int i = 0; i < 30000; i++) {
        uint32_t draw = llk_random_below(&random, 3u << 30);
        low += draw < 1u << 30;
        multiples += draw % 3 == 0;
    }
    assert_true(abs(low - 10000) < 400 && abs(multiples - 10000) < 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_sizes_and_rules_are_refused),
        cmocka_unit_test(bad_cells_are_refused_and_change_nothing),
        cmocka_unit_test(null_arguments_are_refused),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(a_core_is_refused_past_its_limits),
        cmocka_unit_test(each_core_keeps_its_promised_range),
        cmocka_unit_test(a_short_array_gets_the_full_count),
        cmocka_unit_test(each_status_has_its_own_text),
        cmocka_unit_test(a_seed_gives_the_same_numbers_for_ever),
        cmocka_unit_test(bounded_numbers_are_unbiased),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
