/* All moves and the hint, against the oracle, by each of the library's ways of finding them. */
#include "game_model.h"
#include "testing.h"

#include <stdlib.h>

static void check_model(const game_model *model, llk_random *random) {
    llk_pair move;
    llk_board *board = model_board(model);
    assert_moves_agree(board, model, random, &move);
    llk_board_free(board);
}

static void random_boards_agree_with_the_oracle(void **state) {
    (void)state;
    llk_random random = {1};
    for (int round = 0; round < 2500; round++) {
        game_model model;
        model_randomize(&model, &random, round % 25 ? 10 : 24);
        check_model(&model, &random);
    }
}

/* A staircase of empty cells between tiles of one kind, on which each step is a turn. Limits on
   both sides of its length show whether a region is taken whole only when it may be. */
static void high_limits_agree_with_the_oracle(void **state) {
    (void)state;
    llk_random random = {5};
    for (int side = 7; side <= 12; side++) {
        for (int turns = 8; turns <= 2 * side + 1; turns++) {
            game_model model = {
                .rows = side, .cols = side + turns % 2, .rules = {.max_turns = turns}};
            for (int i = 0; i < model.rows * model.cols; i++) {
                const int right = i % model.cols - i / model.cols;
                model.cells[i] = right != 0 && right != 1;
            }
            check_model(&model, &random);
        }
    }
}

/* One or two kinds make too many pairs to ask the core about, so the cells are read instead. */
static void crowded_kinds_agree_with_the_oracle(void **state) {
    (void)state;
    llk_random random = {2};
    for (int round = 0; round < 250; round++) {
        game_model model;
        model_randomize(&model, &random, 16);
        for (int i = 0; i < model.rows * model.cols; i++)
            if (model.cells[i] > 0) model.cells[i] = 1 + model.cells[i] % 2;
        check_model(&model, &random);
    }
}

static void wide_boards_with_no_turn_limit_agree_with_the_oracle(void **state) {
    (void)state;
    llk_random random = {3};
    for (int round = 0; round < 12; round++) {
        game_model model = {.rows = 4, .cols = 300, .rules = {LLK_ANY_TURNS, round % 2, 0, 0}};
        for (int i = 0; i < model.rows * model.cols; i++)
            if ((int)llk_random_below(&random, 14) < round + 2)
                model.cells[i] = 1 + (int32_t)llk_random_below(&random, 200);
        check_model(&model, &random);
    }
}

/* The moves as a loop over llk_linked finds them. */
static size_t check_against_the_loop(llk_board *board, const llk_pos *tiles, size_t count) {
    size_t listed = 0, found = 0;
    assert_int_equal(llk_moves(board, NULL, 0, &listed), LLK_OK);
    llk_pair *moves = calloc(listed + 1, sizeof *moves);
    assert_int_equal(llk_moves(board, moves, listed, &listed), LLK_OK);
    for (size_t a = 0; a < count; a++) {
        for (size_t b = a + 1; b < count; b++) {
            if (!llk_linked(board, tiles[a], tiles[b])) continue;
            const llk_pair want = {tiles[a], tiles[b]};
            assert_true(found < listed);
            assert_memory_equal(&moves[found++], &want, sizeof want);
        }
    }
    assert_int_equal(found, listed);
    free(moves);
    return found;
}

/* From one kind to two copies a kind, so that runs, pairs, and giving up on runs all get a turn. */
static void sparse_boards_with_many_turns_agree_with_a_loop(void **state) {
    (void)state;
    enum { MOST_SIDE = 80, MOST_TILES = 400 };
    llk_random random = {4};
    size_t moves = 0;
    for (int round = 0; round < 60; round++) {
        static int32_t cells[MOST_SIDE * MOST_SIDE];
        static llk_pos tiles[MOST_SIDE * MOST_SIDE];
        const int rows = 1 + (int)llk_random_below(&random, MOST_SIDE), cols = MOST_SIDE - round;
        const uint32_t kinds = 1u << round % 8, walls = round % 3 * 20;
        size_t count = 0;
        for (int i = 0; i < rows * cols; i++) {
            cells[i] = llk_random_below(&random, 100) < walls ? LLK_WALL : LLK_EMPTY;
            if (llk_random_below(&random, rows * cols + 2 * MOST_TILES) >= MOST_TILES) continue;
            cells[i] = 1 + (int32_t)llk_random_below(&random, kinds);
            tiles[count++] = (llk_pos){i / cols, i % cols};
        }
        const llk_rules rules = {round % 3 ? 3 + round % 5 : 8 + round, round % 2, LLK_SHIFT_NONE,
                                 0};
        llk_board *board = NULL;
        assert_int_equal(llk_board_new(&board, rows, cols, cells, rules, "auto"), LLK_OK);
        moves += check_against_the_loop(board, tiles, count);
        llk_board_free(board);
    }
    assert_true(moves > 10000);
}

static llk_board *new_board(int rows, int cols, int32_t *cells, int turns) {
    llk_board *board = NULL;
    llk_rules rules = {turns, false, LLK_SHIFT_NONE, 0};
    assert_int_equal(llk_board_new(&board, rows, cols, cells, rules, "auto"), LLK_OK);
    free(cells);
    return board;
}

/* Tiles that match nothing wear out the hint's first search; the only move is far behind them. */
static void a_late_hint_is_found(void **state) {
    (void)state;
    enum { SIDE = 60 };
    const int turns[] = {1, 2, 3, LLK_ANY_TURNS};
    for (size_t i = 0; i < sizeof turns / sizeof *turns; i++) {
        int32_t *cells = calloc((size_t)SIDE * SIDE, sizeof *cells);
        for (int col = 0; col < SIDE; col++) {
            cells[col] = 10 + col;
            cells[(SIDE - 3) * SIDE + col] = LLK_WALL;
            cells[(SIDE - 2) * SIDE + col] = 1 + col % 2;
            cells[(SIDE - 1) * SIDE + col] = 2 - col % 2;
        }
        llk_board *board = new_board(SIDE, SIDE, cells, turns[i]);
        llk_pair hint, want = {{SIDE - 2, SIDE - 2}, {SIDE - 1, SIDE - 1}};
        assert_int_equal(llk_hint(board, &hint), LLK_NO_MOVE);
        assert_int_equal(llk_set(board, (llk_pos){SIDE - 2, SIDE - 1}, LLK_EMPTY), LLK_OK);
        assert_int_equal(llk_hint(board, &hint), LLK_OK);
        assert_memory_equal(&hint, &want, sizeof want);
        llk_board_free(board);
    }
}

/* A comb of walls makes the sweep find each pair of the top row again on every other row. */
static void moves_found_many_times_are_listed_once(void **state) {
    (void)state;
    enum { ROWS = 240, HALF = 100, COLS = 2 * HALF + 1 };
    int32_t *cells = calloc((size_t)ROWS * COLS, sizeof *cells);
    for (int col = 0; col < COLS; col++) cells[col] = 1;
    for (int row = 0; row < ROWS; row += 2) cells[row * COLS + HALF] = LLK_WALL;
    llk_board *board = new_board(ROWS, COLS, cells, 2);
    size_t count = 0;
    assert_int_equal(llk_moves(board, NULL, 0, &count), LLK_OK);
    assert_int_equal(count, HALF * (2 * HALF - 1));
    llk_board_free(board);
}

static void the_longest_sides_keep_their_positions(void **state) {
    (void)state;
    for (int tall = 0; tall < 2; tall++) {
        int32_t *cells = calloc(LLK_MAX_SIDE, sizeof *cells);
        for (int i = 0; i < 40; i++) cells[i] = 1 + i % 2;
        cells[LLK_MAX_SIDE - 1] = 2;
        llk_board *board = new_board(tall ? LLK_MAX_SIDE : 1, tall ? 1 : LLK_MAX_SIDE, cells, 2);
        llk_pair move, want = {{39 * tall, 39 * !tall},
                               {(LLK_MAX_SIDE - 1) * tall, (LLK_MAX_SIDE - 1) * !tall}};
        size_t count = 0;
        assert_int_equal(llk_moves(board, &move, 1, &count), LLK_OK);
        assert_int_equal(count, 1);
        assert_memory_equal(&move, &want, sizeof want);
        llk_board_free(board);
    }
}

static void moves_follow_set_and_reload(void **state) {
    (void)state;
    llk_random random = {4};
    const int32_t values[] = {LLK_EMPTY, LLK_EMPTY, LLK_WALL, 1, 2, 3};
    for (int round = 0; round < 60; round++) {
        game_model model;
        model_randomize(&model, &random, 7);
        llk_board *board = model_board(&model);
        for (int step = 0; step < 60; step++) {
            llk_pair move;
            assert_moves_agree(board, &model, &random, &move);
            llk_pos at = {(int32_t)llk_random_below(&random, (uint32_t)model.rows),
                          (int32_t)llk_random_below(&random, (uint32_t)model.cols)};
            int32_t cell = *model_cell(&model, at) = values[llk_random_below(&random, 6)];
            assert_int_equal(
                step % 7 ? llk_set(board, at, cell) : llk_board_reload(board, model.cells), LLK_OK);
        }
        llk_board_free(board);
    }
}

static void null_arguments_are_refused(void **state) {
    (void)state;
    game_model model;
    model_parse(&model, "11");
    llk_board *board = model_board(&model);
    llk_pair move;
    size_t count = 0;
    assert_int_equal(llk_moves(NULL, &move, 1, &count), LLK_BAD_ARGUMENT);
    assert_int_equal(llk_moves(board, NULL, 1, &count), LLK_BAD_ARGUMENT);
    assert_int_equal(llk_moves(board, &move, 1, NULL), LLK_BAD_ARGUMENT);
    assert_int_equal(llk_hint(NULL, &move), LLK_BAD_ARGUMENT);
    assert_int_equal(llk_hint(board, NULL), LLK_BAD_ARGUMENT);
    assert_int_equal(llk_shuffle(NULL, 1), LLK_BAD_ARGUMENT);
    assert_int_equal(llk_moves(board, NULL, 0, &count), LLK_OK);
    assert_int_equal(count, 1);
    llk_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_boards_agree_with_the_oracle),
        cmocka_unit_test(high_limits_agree_with_the_oracle),
        cmocka_unit_test(crowded_kinds_agree_with_the_oracle),
        cmocka_unit_test(wide_boards_with_no_turn_limit_agree_with_the_oracle),
        cmocka_unit_test(sparse_boards_with_many_turns_agree_with_a_loop),
        cmocka_unit_test(a_late_hint_is_found),
        cmocka_unit_test(moves_found_many_times_are_listed_once),
        cmocka_unit_test(the_longest_sides_keep_their_positions),
        cmocka_unit_test(moves_follow_set_and_reload),
        cmocka_unit_test(null_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
