#include "exhaustive.h"
#include "game_model.h"
#include "testing.h"

enum { MOST_MOVES = 20000 };
static llk_pair moves[MOST_MOVES];

/* Checks a solution by replaying it. */
static llk_solution solve(const llk_board *board, uint64_t max_steps) {
    const llk_solve_options options = {.max_steps = max_steps};
    llk_solution solution;
    assert_int_equal(llk_solve(board, &options, moves, MOST_MOVES, &solution), LLK_OK);
    assert_int_equal(solution.verdict == LLK_SOLVABLE, solution.reason[0] == '\0');
    if (solution.verdict == LLK_SOLVABLE)
        assert_moves_clear(board, moves, solution.count);
    else
        assert_int_equal(solution.count, 0);
    return solution;
}

/* Frees the board, and returns whether it was solvable. */
static bool check_against_exhaustive(llk_board *board) {
    const bool solvable = exhaustive_solvable(board);
    assert_int_equal(solve(board, 0).verdict, solvable ? LLK_SOLVABLE : LLK_UNSOLVABLE);
    llk_board_free(board);
    return solvable;
}

/* With so few turns, many of these are unsolvable. */
static void small_deals_agree_with_exhaustive_search(void **state) {
    (void)state;
    static const int sizes[][2] = {{4, 4}, {4, 5}, {4, 6}, {5, 6}, {6, 6}, {5, 8}};
    static const int smaller[][2] = {{4, 4}, {4, 6}, {3, 8}, {2, 12}, {12, 2}, {1, 18}};
    for (int shift = 0; shift < MODEL_SHIFTS; shift++) {
        for (int copies = 2; copies <= 6; copies += 2) {
            const int deals = shift == LLK_SHIFT_NONE ? 540 : copies == 2 ? 360 : 72;
            int solvable = 0;
            for (int i = 0; i < deals; i++) {
                const llk_rules rules = {i / 6 % 3, copies == 2 && i % 36 < 18, (llk_shift)shift,
                                         0};
                const llk_deal_options options = {llk_random_derive(shift, i), copies, 0, false};
                /* With fewer turns, the larger sizes take the exhaustive search too long. */
                const int *size = (copies > 2 && rules.max_turns < 2 ? smaller : sizes)[i % 6];
                solvable += check_against_exhaustive(dealt_board(size[0], size[1], rules, options));
            }
            assert_true(solvable > deals / 20 && solvable < deals - deals / 20);
        }
    }
}

/* Walls, holes, tiles that have yet to fall, every turn limit, and uneven copies. */
static void odd_boards_agree_with_exhaustive_search(void **state) {
    (void)state;
    enum { BOARDS = 3000 };
    llk_random random = {1};
    int solvable = 0;
    for (int i = 0; i < BOARDS; i++) {
        game_model model;
        model_randomize(&model, &random, 5);
        for (int cell = 0; cell < model.rows * model.cols; cell++)
            if (model.cells[cell] > 0) model.cells[cell] = 1;
        llk_board *board = model_board(&model);
        const llk_deal_options options = {(uint64_t)i, LLK_RANDOM_COPIES, 0, false};
        if (llk_deal(board, &options, NULL, 0, NULL) == LLK_OK) {
            solvable += check_against_exhaustive(board);
        } else {
            assert_int_equal(solve(board, 0).verdict, LLK_UNSOLVABLE);
            llk_board_free(board);
        }
    }
    assert_true(solvable > BOARDS / 4);
}

/* These are too large to search exhaustively, and hard enough to need many learned clauses. */
static void a_solvable_deal_is_never_called_unsolvable(void **state) {
    (void)state;
    static const struct {
        int rows, cols, copies, deals;
        llk_rules rules;
    } cases[] = {
        {12, 12, 4, 200, {2, true, LLK_SHIFT_NONE, 0}},
        {8, 18, 4, 200, {2, false, LLK_SHIFT_NONE, 0}},
        {16, 30, 4, 20, {2, true, LLK_SHIFT_NONE, 0}},
        {14, 20, 6, 40, {2, false, LLK_SHIFT_NONE, 0}},
        {10, 10, 8, 50, {1, true, LLK_SHIFT_NONE, 0}},
        {14, 14, 4, 20, {3, false, LLK_SHIFT_NONE, 0}},
        {4, 70, 4, 20, {2, false, LLK_SHIFT_NONE, 0}},
        {4, 60, 4, 20, {2, false, LLK_SHIFT_NONE, 0}},
        {8, 12, 4, 50, {2, false, LLK_SHIFT_DOWN, 0}},
        {2, 62, 4, 10, {2, true, LLK_SHIFT_INWARD_X, 0}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (int seed = 0; seed < cases[i].deals; seed++) {
            const llk_deal_options options = {(uint64_t)seed, cases[i].copies, 0, true};
            llk_board *board = dealt_board(cases[i].rows, cases[i].cols, cases[i].rules, options);
            assert_int_equal(solve(board, 100000000).verdict, LLK_SOLVABLE);
            llk_board_free(board);
        }
    }
}

/* A transposed board is the same problem, and sends the search another way. */
static void classic_deals_are_all_decided_alike_when_transposed(void **state) {
    (void)state;
    int unsolvable = 0;
    for (uint64_t seed = 0; seed < 500; seed++) {
        llk_board *board =
            dealt_board(8, 18, llk_classic_rules(), (llk_deal_options){.seed = seed});
        llk_board *turned = full_board(18, 8, llk_classic_rules());
        for (int i = 0; i < 8 * 18; i++)
            llk_set(turned, (llk_pos){i % 18, i / 18}, llk_get(board, (llk_pos){i / 18, i % 18}));
        const llk_verdict verdict = solve(board, 10000000).verdict;
        assert_int_not_equal(verdict, LLK_UNKNOWN);
        assert_int_equal(solve(turned, 10000000).verdict, verdict);
        unsolvable += verdict == LLK_UNSOLVABLE;
        llk_board_free(board);
        llk_board_free(turned);
    }
    assert_true(unsolvable > 20 && unsolvable < 60);
}

static void assert_reason(const char *text, llk_shift shift, const char *reason) {
    game_model model;
    model_parse(&model, text);
    model.rules.ring = false;
    model.rules.shift = shift;
    llk_board *board = model_board(&model);
    assert_string_equal(solve(board, 0).reason, reason);
    assert_board_is(board, &model);
    llk_board_free(board);
}

static void it_says_why(void **state) {
    (void)state;
    assert_reason("..#.", LLK_SHIFT_NONE, "");
    assert_reason("1112", LLK_SHIFT_DOWN, "a kind has an odd number of tiles");
    assert_reason("1#111", LLK_SHIFT_NONE,
                  "a kind has an odd number of tiles in one walled-off region");
    assert_reason("12/21", LLK_SHIFT_NONE, "there is no move");
    assert_reason("12/21", LLK_SHIFT_DOWN, "there is no move");
    assert_reason("331212", LLK_SHIFT_NONE, "some tiles can never be freed");
    assert_reason("331212", LLK_SHIFT_LEFT, "every order of moves ends in a dead board");
}

static void large_boards_are_decided(void **state) {
    (void)state;
    static const struct {
        int rows, cols;
        llk_shift shift;
        llk_verdict verdict;
        llk_deal_options options;
    } cases[] = {
        {100, 100, LLK_SHIFT_NONE, LLK_SOLVABLE, {1, 4, 0, true}},
        {100, 100, LLK_SHIFT_NONE, LLK_UNSOLVABLE, {1, 4, 0, false}},
        {50, 50, LLK_SHIFT_NONE, LLK_SOLVABLE, {1, 4, 100, false}},
        {80, 80, LLK_SHIFT_OUTWARD_Y, LLK_SOLVABLE, {1, 4, 20, false}},
        {2, LLK_MAX_SIDE, LLK_SHIFT_DOWN, LLK_SOLVABLE, {1, 4, 1, false}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const llk_rules rules = {2, true, cases[i].shift, 0};
        llk_board *board = dealt_board(cases[i].rows, cases[i].cols, rules, cases[i].options);
        assert_int_equal(solve(board, 200000000).verdict, cases[i].verdict);
        llk_board_free(board);
    }
}

/* Steps, not seconds: ten times the cells must take about ten times the work. */
static void two_copies_a_kind_take_work_in_step_with_the_cells(void **state) {
    (void)state;
    for (int turns = 1; turns <= 3; turns++) {
        uint64_t steps[2];
        for (int large = 0; large < 2; large++) {
            const llk_rules rules = {turns, true, LLK_SHIFT_NONE, 0};
            const int side = large ? 190 : 60;
            llk_board *board = dealt_board(side, side, rules, (llk_deal_options){1, 2, 0, true});
            const llk_solution solution = solve(board, 0);
            assert_int_equal(solution.verdict, LLK_SOLVABLE);
            steps[large] = solution.steps;
            llk_board_free(board);
        }
        assert_true(steps[1] < 15 * steps[0]);
    }
}

/* With two copies and no shift, playing any move until there is none gives the verdict. */
static void two_copies_a_kind_agree_with_playing_the_hints(void **state) {
    (void)state;
    llk_random random = {3};
    int solvable = 0, boards = 0;
    for (int i = 0; i < 3000; i++) {
        game_model model;
        model_randomize(&model, &random, 14);
        model.rules.shift = LLK_SHIFT_NONE;
        llk_board *board = model_board(&model);
        if (llk_deal(board, &(llk_deal_options){(uint64_t)i, 2, 0, false}, NULL, 0, NULL) ==
            LLK_OK) {
            const llk_verdict verdict = solve(board, 0).verdict;
            for (llk_pair move; llk_hint(board, &move) == LLK_OK;)
                llk_remove(board, move.a, move.b);
            assert_int_equal(verdict, llk_tiles_left(board) ? LLK_UNSOLVABLE : LLK_SOLVABLE);
            solvable += verdict == LLK_SOLVABLE;
            boards++;
        }
        llk_board_free(board);
    }
    assert_true(solvable > boards / 10 && solvable < boards - boards / 10);
}

/* Wherever the budget falls, the answer is the true one or `unknown`, and the same each time. */
static void a_budget_never_makes_a_false_verdict(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 60; seed++) {
        const llk_rules rules = {2, seed % 2 == 0, seed % 2 ? LLK_SHIFT_DOWN : LLK_SHIFT_NONE, 0};
        const int side = seed % 2 ? 6 : 12;
        llk_board *board = dealt_board(side, side, rules, (llk_deal_options){.seed = seed});
        const llk_solution whole = solve(board, 0);
        assert_int_equal(solve(board, whole.steps).verdict, whole.verdict);
        assert_int_equal(solve(board, 1).verdict, LLK_UNKNOWN);
        for (uint64_t budget = whole.steps - 1; budget > 0; budget = budget * 3 / 4) {
            const llk_solution part = solve(board, budget);
            assert_true(part.verdict == LLK_UNKNOWN || part.verdict == whole.verdict);
            assert_true(part.steps < budget + 1000);
        }
        llk_board_free(board);
    }
}

static bool stop_at_zero(void *calls_left) { return --*(int *)calls_left <= 0; }

static void stop_ends_the_search_at_once(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        const llk_rules rules = {2, true, i % 2 ? LLK_SHIFT_LEFT : LLK_SHIFT_NONE, 0};
        llk_board *board =
            dealt_board(i < 2 ? 30 : 64, 34, rules, (llk_deal_options){1, 8, 0, true});
        int calls_left = 5;
        const llk_solve_options options = {.stop = stop_at_zero, .context = &calls_left};
        llk_solution solution;
        assert_int_equal(llk_solve(board, &options, NULL, 0, &solution), LLK_OK);
        assert_int_equal(solution.verdict, LLK_UNKNOWN);
        assert_int_equal(calls_left, 0);
        assert_true(solution.steps < 30000);
        llk_board_free(board);
    }
}

static void arguments_are_checked(void **state) {
    (void)state;
    llk_board *board = full_board(2, 3, llk_classic_rules());
    llk_pair few[2] = {[1] = {{-7, -7}, {-7, -7}}};
    llk_solution solution;
    assert_int_equal(llk_solve(board, NULL, few, 1, &solution), LLK_OK);
    assert_int_equal(solution.count, 3);
    assert_true(llk_linked(board, few[0].a, few[0].b));
    assert_int_equal(few[1].a.row, -7);
    assert_int_equal(llk_solve(board, NULL, NULL, 1, &solution), LLK_BAD_ARGUMENT);
    assert_int_equal(llk_solve(board, NULL, NULL, 0, NULL), LLK_BAD_ARGUMENT);
    assert_int_equal(llk_solve(NULL, NULL, NULL, 0, &solution), LLK_BAD_ARGUMENT);
    llk_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_deals_agree_with_exhaustive_search),
        cmocka_unit_test(odd_boards_agree_with_exhaustive_search),
        cmocka_unit_test(a_solvable_deal_is_never_called_unsolvable),
        cmocka_unit_test(classic_deals_are_all_decided_alike_when_transposed),
        cmocka_unit_test(it_says_why),
        cmocka_unit_test(large_boards_are_decided),
        cmocka_unit_test(two_copies_a_kind_take_work_in_step_with_the_cells),
        cmocka_unit_test(two_copies_a_kind_agree_with_playing_the_hints),
        cmocka_unit_test(a_budget_never_makes_a_false_verdict),
        cmocka_unit_test(stop_ends_the_search_at_once),
        cmocka_unit_test(arguments_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
