/* The oracle judges everything else, so it is held to the rules taken literally: the cost of every
   (cell, direction) is relaxed one step at a time until nothing changes. */
#include "oracle.h"
#include "testing.h"

enum { SIDE = 12, TURN_COST = 1000, UNREACHED = 1 << 30 };

typedef struct {
    int rows, cols;
    bool ring;
    int32_t cells[SIDE * SIDE];
    int cost[SIDE + 2][SIDE + 2][4]; /* of arriving: turns * TURN_COST + steps */
} model;

static bool may_leave(const model *board, int row, int col) {
    if (row < 0 || col < 0 || row == board->rows || col == board->cols) return board->ring;
    return board->cells[row * board->cols + col] == LLK_EMPTY;
}

static bool relax(model *board, int row, int col, int way, int cost) {
    row += (way == 0) - (way == 1);
    col += (way == 2) - (way == 3);
    if (row < -1 || col < -1 || row > board->rows || col > board->cols) return false;
    int *known = &board->cost[row + 1][col + 1][way];
    if (cost + 1 >= *known) return false;
    *known = cost + 1;
    return true;
}

static void find_costs(model *board, llk_pos from) {
    for (int row = 0; row < SIDE + 2; row++)
        for (int i = 0; i < (SIDE + 2) * 4; i++) board->cost[row][i / 4][i % 4] = UNREACHED;
    for (int way = 0; way < 4; way++) relax(board, from.row, from.col, way, 0);
    for (bool changed = true; changed;) {
        changed = false;
        for (int row = -1; row <= board->rows; row++)
            for (int col = -1; col <= board->cols; col++)
                for (int i = 0; i < 16 && may_leave(board, row, col); i++) {
                    int in = i / 4, out = i % 4;
                    int cost = board->cost[row + 1][col + 1][in] + (in == out ? 0 : TURN_COST);
                    changed |= relax(board, row, col, out, cost);
                }
    }
}

static void check_from(model *board, oracle *judge, llk_pos a) {
    find_costs(board, a);
    for (int i = 0; i < board->rows * board->cols; i++) {
        llk_pos b = {i / board->cols, i % board->cols};
        if (board->cells[i] != 1 || (a.row == b.row && a.col == b.col)) continue;
        int best = UNREACHED, turns = -1, steps = -1;
        for (int way = 0; way < 4; way++) {
            int cost = board->cost[b.row + 1][b.col + 1][way];
            if (cost < best) best = cost;
        }
        assert_int_equal(oracle_best(judge, a, b, &turns, &steps), best != UNREACHED);
        if (best != UNREACHED) assert_int_equal(turns * TURN_COST + steps, best);
        for (int limit = 0; limit < 7; limit++)
            assert_int_equal(oracle_linked(judge, a, b, limit), best / TURN_COST <= limit);
        assert_int_equal(oracle_linked(judge, a, b, LLK_ANY_TURNS), best != UNREACHED);
    }
}

static void agrees_with_the_literal_rules(void **state) {
    (void)state;
    llk_random random = {1};
    for (int round = 0; round < 3000; round++) {
        model board = {.ring = round % 2};
        board.rows = 1 + (int)llk_random_below(&random, SIDE);
        board.cols = 1 + (int)llk_random_below(&random, SIDE);
        int count = board.rows * board.cols;
        uint32_t percent = 5 + llk_random_below(&random, 50);
        for (int i = 0; i < count; i++)
            if (llk_random_below(&random, 100) < percent) board.cells[i] = i % 5 ? 1 : LLK_WALL;
        int from = (int)llk_random_below(&random, (uint32_t)count);
        board.cells[from] = 1;
        oracle *judge = oracle_new(board.rows, board.cols, board.cells, board.ring);
        assert_non_null(judge);
        check_from(&board, judge, (llk_pos){from / board.cols, from % board.cols});
        oracle_free(judge);
    }
}

static void only_two_tiles_of_one_kind_link(void **state) {
    (void)state;
    int32_t cells[] = {1, 2, LLK_WALL, LLK_WALL, LLK_EMPTY, LLK_EMPTY};
    oracle *judge = oracle_new(1, 6, cells, true);
    for (int a = -2; a < 8; a++)
        for (int b = -2; b < 8; b++)
            assert_false(oracle_linked(judge, (llk_pos){0, a}, (llk_pos){0, b}, LLK_ANY_TURNS));
    assert_false(oracle_linked(judge, (llk_pos){INT32_MAX, INT32_MIN}, (llk_pos){0, 0}, 2));
    cells[5] = 1;
    assert_true(oracle_linked(judge, (llk_pos){0, 0}, (llk_pos){0, 5}, 2));
    oracle_free(judge);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_the_literal_rules),
        cmocka_unit_test(only_two_tiles_of_one_kind_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
