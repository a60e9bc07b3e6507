/* What auto chooses and when, and what the indexes take. */
#include "auto/engine.h"
#include "testing.h"

#include <stdlib.h>

static llk_grid grid_of(int rows, int cols, int turns) {
    llk_grid grid;
    llk_rules rules = {.max_turns = turns, .ring = true};
    assert_int_equal(llk_grid_describe(&grid, rows, cols, rules, NULL), LLK_OK);
    grid.isa = LLK_ISA_AVX2; /* whatever this machine has: nothing is built from the grid */
    return grid;
}

/* Each row has `count` copies of `cell`. No board is built, so the largest sizes are free. */
static const llk_core *core_for(llk_grid grid, int count, int32_t cell) {
    const size_t all = (size_t)grid.rows * (size_t)count;
    return llk_auto_choose(&grid, cell > 0 ? all : 0, cell > 0 ? 0 : all);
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

static void rangemax_takes_more_boards_without_avx2(void **state) {
    (void)state;
    llk_grid grid = grid_of(256, 256, 2), larger = grid_of(257, 256, 2);
    assert_ptr_equal(core_for(grid, 32, 1), &llk_core_rays);
    grid.isa = larger.isa = LLK_ISA_PORTABLE;
    assert_ptr_equal(core_for(grid, 32, 1), &llk_core_rangemax);
    assert_ptr_equal(core_for(grid, 33, 1), &llk_core_rays);
    assert_ptr_equal(core_for(larger, 32, 1), &llk_core_rays);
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

/* ---- When it changes cores ---- */

static const llk_pos here = {0, 0}, there = {1, 1};

/* Every `step`th cell has a tile, and so have `here` and `there`. */
static llk_board *board_of(int side, int step, const llk_options *options) {
    int32_t *cells = calloc((size_t)side * (size_t)side, sizeof *cells);
    for (int i = 0; i < side * side; i++) cells[i] = i % step == 0 || i == side + 1;
    llk_board *board;
    assert_int_equal(llk_board_new_with(&board, side, side, cells, llk_classic_rules(), options),
                     LLK_OK);
    free(cells);
    return board;
}

/* Makes so many queries and then so many changes, `rounds` times. Returns how often the core has
   changed. */
static int use(llk_board *board, int64_t rounds, int64_t queries, int64_t changes) {
    int switches = 0;
    for (int64_t i = 0; i < rounds * (queries + changes); i++) {
        const llk_core *before = board->core;
        const llk_pos at = {1, 0};
        if (i % (queries + changes) < queries)
            assert_true(llk_linked(board, here, there));
        else
            assert_int_equal(llk_set(board, at, !llk_get(board, at)), LLK_OK);
        switches += board->core != before;
    }
    return switches;
}

static void the_index_follows_the_habits_of_the_program(void **state) {
    (void)state;
    const struct {
        int side, step;
        const llk_core *full;
    } boards[] = {{12, 7, &llk_core_table},
                  {40, 7, &llk_core_table},
                  {100, 7, &llk_core_rays},
                  {256, 999, &llk_core_rangemax}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        llk_board *board = board_of(boards[i].side, boards[i].step, NULL);
        const llk_engine_costs costs = llk_engine_costs_of(board);
        const int64_t queries = costs.build / costs.query, changes = costs.build / costs.change + 1;
        const int64_t even = costs.change / costs.query + 1; /* queries that pay for a change */
        assert_ptr_equal(llk_board_core(board), boards[i].full);
        assert_ptr_equal(board->core, boards[i].side > 30 ? &llk_core_span : &llk_core_packed);
        assert_int_equal(use(board, 1, queries / 2, 0), boards[i].side > 30);
        assert_int_equal(use(board, 4 * changes, even / 2, 1), 0);
        assert_ptr_equal(board->core, &llk_core_packed);
        assert_int_equal(use(board, 1, 2 * queries, 0), 1);
        assert_ptr_equal(board->core, boards[i].full);
        assert_int_equal(use(board, 4 * changes, 2 * even, 1), 0);
        assert_int_equal(use(board, 1, 0, 2 * changes), 1);
        assert_ptr_equal(board->core, &llk_core_packed);
        assert_ptr_equal(llk_board_core(board), boards[i].full);

        llk_board *copy;
        assert_int_equal(llk_board_prepare(board), LLK_OK);
        assert_int_equal(llk_board_clone(&copy, board), LLK_OK);
        assert_int_equal(use(board, 1, 0, 4 * changes) + use(copy, 1, 0, 4 * changes), 0);
        assert_true(board->core == boards[i].full && copy->core == boards[i].full);
        llk_board_free(board);
        llk_board_free(copy);
    }
    assert_int_equal(llk_board_prepare(NULL), LLK_BAD_ARGUMENT);
}

static void a_board_of_middle_size_keeps_no_index_while_changes_outweigh_queries(void **state) {
    (void)state;
    llk_board *board = board_of(100, 2, NULL);
    const llk_engine_costs costs = llk_engine_costs_of_packed(board);
    const int64_t queries = costs.build / costs.query, even = costs.query / costs.change + 1;
    assert_int_equal(use(board, 10 * queries, 1, 2 * even), 0);
    assert_ptr_equal(board->core, &llk_core_span);
    assert_int_equal(use(board, 1, 3 * queries, 0), 1);
    assert_ptr_equal(board->core, &llk_core_packed);
    llk_board_free(board);
}

static void a_reload_of_many_cells_starts_afresh_unless_the_board_is_prepared(void **state) {
    (void)state;
    enum { SIDE = 12 };
    int32_t cells[2][SIDE * SIDE] = {{0}};
    llk_board *board = board_of(SIDE, 2, NULL);
    assert_int_equal(use(board, 1, 2000, 0), 1);
    llk_board_cells(board, cells[0]);
    cells[0][SIDE * SIDE - 1] = LLK_WALL;
    assert_int_equal(llk_board_reload(board, cells[0]), LLK_OK);
    assert_ptr_equal(board->core, &llk_core_table);
    assert_int_equal(llk_board_reload(board, cells[1]), LLK_OK);
    assert_ptr_equal(board->core, &llk_core_packed);
    assert_false(llk_linked(board, here, there));
    assert_int_equal(llk_board_prepare(board), LLK_OK);
    assert_int_equal(llk_board_reload(board, cells[0]), LLK_OK);
    assert_int_equal(use(board, 1, 1, 2000), 0);
    assert_ptr_equal(board->core, &llk_core_table);
    llk_board_free(board);
}

/* `packed` refuses them as quickly as `rays` would. */
static void distant_pairs_earn_little_on_a_large_board(void **state) {
    (void)state;
    llk_board *board = board_of(2050, 2, NULL);
    const llk_engine_costs costs = llk_engine_costs_of(board);
    const int64_t queries = 2 * costs.build / LLK_ENGINE_RAYS_SAVING;
    for (int64_t i = 0; i < queries; i++) llk_linked(board, there, (llk_pos){1000, 1000});
    assert_ptr_equal(board->core, &llk_core_packed);
    assert_int_equal(use(board, 1, queries, 0), llk_best_isa() != LLK_ISA_PORTABLE);
    llk_board_free(board);
}

enum { UNTOUCHED = 0x5a };

static void *allocate_marked(void *context, size_t bytes) {
    (void)context;
    return memset(test_malloc(bytes), UNTOUCHED, bytes);
}

static void release_marked(void *context, void *block) {
    (void)context;
    test_free(block);
}

static size_t touched_bytes(const llk_board *board) {
    const llk_engine *engine = llk_engine_of(board);
    size_t end = engine->room;
    while (((const uint8_t *)(engine + 1))[end - 1] == UNTOUCHED) end--;
    return end;
}

static void the_room_is_not_touched_until_it_is_used(void **state) {
    (void)state;
    const llk_options options = {.allocator = {allocate_marked, release_marked, NULL}};
    llk_board *board = board_of(600, 2, &options);
    assert_true(touched_bytes(board) < 600 * 600 / 3);
    assert_int_equal(llk_board_prepare(board), LLK_OK);
    assert_true(touched_bytes(board) > 600 * 600 * 10);
    llk_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_choice_changes_at_the_documented_limits),
        cmocka_unit_test(rangemax_takes_large_boards_with_few_tiles),
        cmocka_unit_test(rangemax_takes_more_boards_without_avx2),
        cmocka_unit_test(no_choice_takes_a_board_past_2_gb),
        cmocka_unit_test(packed_takes_about_two_bits_a_cell),
        cmocka_unit_test(the_index_follows_the_habits_of_the_program),
        cmocka_unit_test(a_board_of_middle_size_keeps_no_index_while_changes_outweigh_queries),
        cmocka_unit_test(a_reload_of_many_cells_starts_afresh_unless_the_board_is_prepared),
        cmocka_unit_test(distant_pairs_earn_little_on_a_large_board),
        cmocka_unit_test(the_room_is_not_touched_until_it_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
