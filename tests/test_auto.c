/* What auto chooses, and what the indexes take. No board is built, so the largest sizes are free.
 */
#include "board.h"
#include "testing.h"

static llk_grid grid_of(int rows, int cols, int turns) {
    llk_grid grid;
    llk_rules rules = {.max_turns = turns, .ring = true};
    assert_int_equal(llk_grid_describe(&grid, rows, cols, rules, NULL), LLK_OK);
    return grid;
}

/* One row of cells stands for all of them. It starts with `count` copies of `cell`. */
static const llk_core *core_for(llk_grid grid, int count, int32_t cell) {
    static int32_t row[LLK_MAX_SIDE];
    for (int col = 0; col < LLK_MAX_SIDE; col++) row[col] = col < count ? cell : LLK_EMPTY;
    grid.cells = row;
    grid.stride = 0;
    return llk_auto_choose(&grid);
}

static const char *choice_with(int rows, int cols, int turns, int count, int32_t cell) {
    return llk_core_name(core_for(grid_of(rows, cols, turns), count, cell));
}

static const char *choice(int rows, int cols, int turns) {
    return choice_with(rows, cols, turns, cols, 1);
}

static void rangemax_takes_large_boards_with_few_tiles(void **state) {
    (void)state;
    assert_string_equal(choice_with(256, 256, 2, 2, 1), "rangemax");
    assert_string_equal(choice_with(256, 256, 2, 3, 1), "rays");
    assert_string_equal(choice_with(255, 128, 2, 1, 1), "rangemax");
    assert_string_equal(choice_with(254, 128, 2, 1, 1), "rays");
    assert_string_equal(choice_with(256, 256, 1, 2, 1), "rays");
    assert_string_equal(choice_with(256, 256, 3, 2, 1), "flood");
    assert_string_equal(choice_with(256, 256, 2, 0, 1), "rays"); /* the tiles are yet to come */
    assert_string_equal(choice_with(256, 256, 2, 2, LLK_WALL), "rays");
    assert_string_equal(choice_with(7168, LLK_MAX_SIDE, 2, 1, 1), "rangemax");
    assert_string_equal(choice_with(7169, LLK_MAX_SIDE, 2, 1, 1), "rays");
}

static void the_choice_changes_at_the_documented_limits(void **state) {
    (void)state;
    assert_string_equal(choice(1, 1, 0), "table");
    assert_string_equal(choice(62, 62, 2), "table");
    assert_string_equal(choice(63, 1, 2), "rays");
    assert_string_equal(choice(1, 63, 2), "rays");
    assert_string_equal(choice(11585, 11585, 2), "rays");
    assert_string_equal(choice(11586, 11586, 2), "packed");
    assert_string_equal(choice(8, 18, 3), "flood");
    assert_string_equal(choice(LLK_MAX_SIDE, LLK_MAX_SIDE, LLK_ANY_TURNS), "flood");
}

static void no_choice_takes_a_board_past_2_gb(void **state) {
    (void)state;
    for (int rows = 256; rows <= LLK_MAX_SIDE; rows += 256)
        for (int turns = 2; turns <= 3; turns++) {
            llk_grid grid = grid_of(rows, LLK_MAX_SIDE, turns);
            size_t cells = (size_t)(rows + 4) * (size_t)grid.stride * sizeof(int32_t);
            assert_true(cells + core_for(grid, LLK_MAX_SIDE, 1)->bytes(&grid, NULL) < 2000000000);
            if (rows == 7168)
                assert_true(cells + core_for(grid, 1, 1)->bytes(&grid, NULL) < 2000000000);
        }
}

static void packed_takes_about_two_bits_a_cell(void **state) {
    (void)state;
    llk_grid grid = grid_of(4096, 4096, 2);
    double bits = 8.0 * (double)llk_core_find("packed")->bytes(&grid, NULL) / 4096 / 4096;
    assert_true(bits >= 2 && bits < 2.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_choice_changes_at_the_documented_limits),
        cmocka_unit_test(rangemax_takes_large_boards_with_few_tiles),
        cmocka_unit_test(no_choice_takes_a_board_past_2_gb),
        cmocka_unit_test(packed_takes_about_two_bits_a_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
