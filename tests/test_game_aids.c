/* The safe hint, the shuffle that can be won, and taking away any tiles. */
#include "game_model.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

static llk_verdict verdict_of(const llk_board *board) {
    llk_solution solution;
    assert_int_equal(llk_solve(board, NULL, NULL, 0, &solution), LLK_OK);
    return solution.verdict;
}

static llk_board *dealt(int rows, int cols, llk_shift shift, llk_deal_options options) {
    game_model model = {rows, cols, {2, true, shift, 0}, {0}};
    for (int i = 0; i < rows * cols; i++) model.cells[i] = 1;
    if (options.seed % 2) model.cells[cols + 2] = model.cells[2 * cols + 4] = LLK_WALL;
    llk_board *board = model_board(&model);
    assert_int_equal(llk_deal(board, &options, NULL, 0, NULL), LLK_OK);
    return board;
}

/* Only the first hint may use the solver: the others get a budget of one step. */
static void follow_safe_hints_to_the_win(llk_board *board, uint64_t first_budget) {
    llk_solve_options budget = {.max_steps = first_budget};
    llk_pair move;
    llk_verdict verdict;
    for (; llk_safe_hint(board, &budget, &move, &verdict) == LLK_OK; budget.max_steps = 1) {
        assert_int_equal(verdict, LLK_SOLVABLE);
        assert_int_equal(llk_remove(board, move.a, move.b), LLK_OK);
    }
    assert_int_equal(verdict, LLK_SOLVABLE);
    assert_int_equal(llk_tiles_left(board), 0);
}

static void safe_hints_win_where_plain_hints_lose(void **state) {
    (void)state;
    int plain_losses = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        llk_board *board = dealt(8, 18, seed % 4 < 2 ? LLK_SHIFT_NONE : LLK_SHIFT_DOWN,
                                 (llk_deal_options){.seed = seed, .solvable = true});
        for (llk_pair move; llk_hint(board, &move) == LLK_OK;) llk_remove(board, move.a, move.b);
        plain_losses += llk_tiles_left(board) > 0;
        while (llk_undo(board) == LLK_OK) continue;
        follow_safe_hints_to_the_win(board, 0);
        llk_board_free(board);
    }
    assert_true(plain_losses > 4);
}

/* The player ignores the hints, so the kept solution is stale at almost every turn. */
static void a_safe_hint_tells_the_truth_whatever_was_played(void **state) {
    (void)state;
    llk_random random = {1};
    int lost = 0;
    for (uint64_t seed = 0; seed < 180; seed++) {
        llk_board *board = dealt(4, 8, (llk_shift)(seed % 9), (llk_deal_options){.seed = seed});
        llk_pair move, moves[128];
        llk_verdict verdict;
        while (llk_safe_hint(board, NULL, &move, &verdict) == LLK_OK) {
            assert_int_equal(verdict, verdict_of(board));
            lost += verdict == LLK_UNSOLVABLE;
            assert_int_equal(llk_remove(board, move.a, move.b), LLK_OK);
            assert_int_equal(verdict, verdict_of(board));
            llk_undo(board);
            size_t count;
            llk_moves(board, moves, 128, &count);
            move = moves[llk_random_below(&random, (uint32_t)count)];
            llk_remove(board, move.a, move.b);
        }
        assert_int_equal(verdict, llk_tiles_left(board) ? LLK_UNSOLVABLE : LLK_SOLVABLE);
        llk_board_free(board);
    }
    assert_true(lost > 10);
}

static void *count_and_allocate(void *count, size_t bytes) {
    ++*(int *)count;
    return malloc(bytes);
}

static void release(void *count, void *block) { (void)count, free(block); }
static bool count_and_stop(void *count) { return ++*(int *)count; }

/* Both the trial and the solver allocate. So a hint that does not has used neither. */
static void a_plan_is_followed_for_free_and_its_trial_can_be_stopped(void **state) {
    (void)state;
    static int32_t cells[40 * 40];
    int allocations = 0, stops = 0;
    const llk_options counted = {.allocator = {count_and_allocate, release, &allocations}};
    const llk_solve_options hurry = {.stop = count_and_stop, .context = &stops};
    llk_board *board, *copy;
    llk_pair move;
    llk_verdict verdict;
    for (int i = 0; i < 40 * 40; i++) cells[i] = 1 + i % 400;
    const llk_rules rules = {2, true, LLK_SHIFT_DOWN, 0};
    assert_int_equal(llk_board_new_with(&board, 40, 40, cells, rules, &counted), LLK_OK);
    assert_int_equal(llk_shuffle_solvable(board, 1), LLK_OK);
    assert_int_equal(llk_board_clone(&copy, board), LLK_OK);
    for (int turn = 0; llk_tiles_left(copy) > 0; turn++) {
        allocations = 0;
        assert_int_equal(llk_safe_hint(copy, &hurry, &move, &verdict), LLK_OK);
        assert_int_equal(verdict, LLK_SOLVABLE);
        assert_int_equal(allocations, 0);
        assert_int_equal(llk_remove(copy, move.b, move.a), LLK_OK);
        if (turn % 3 == 0) llk_undo(copy);
        if (turn % 7 == 0) llk_forget_history(copy);
    }
    assert_int_equal(llk_remove_tiles(board, &(llk_pos){5, 5}, 1), LLK_OK);
    assert_int_equal(llk_undo(board), LLK_OK);
    assert_int_equal(llk_safe_hint(board, &hurry, &move, &verdict), LLK_OK);
    assert_int_equal(verdict, LLK_UNKNOWN);
    assert_int_equal(stops, 1);
    follow_safe_hints_to_the_win(board, 1);
    llk_board_free(copy);
    llk_board_free(board);
}

/* Each edit keeps the number of tiles, and the plan's next move. */
static void a_plan_is_not_trusted_after_an_edit(void **state) {
    (void)state;
    for (int edit = 0; edit < 3; edit++) {
        game_model model, lost;
        llk_pair move;
        llk_verdict verdict;
        model_parse(&model, "331122");
        model_parse(&lost, "331212");
        model.rules.ring = false;
        llk_board *board = model_board(&model);
        assert_int_equal(llk_safe_hint(board, NULL, &move, &verdict), LLK_OK);
        assert_int_equal(verdict, LLK_SOLVABLE);
        if (edit == 0) llk_board_reload(board, lost.cells);
        for (int col = 0; edit > 0 && col < 6; col++)
            llk_set(board, (llk_pos){0, col}, lost.cells[col]);
        if (edit == 2) {
            assert_int_equal(llk_remove(board, move.a, move.b), LLK_OK);
            assert_int_equal(llk_undo(board), LLK_OK);
        }
        assert_int_equal(llk_safe_hint(board, NULL, &move, &verdict), LLK_OK);
        assert_int_equal(verdict, LLK_UNSOLVABLE);
        llk_board_free(board);
    }
}

static void a_safe_hint_says_when_it_cannot_be_sure(void **state) {
    (void)state;
    llk_board *board = dealt(8, 18, LLK_SHIFT_LEFT, (llk_deal_options){.seed = 2});
    llk_pair move, plain;
    llk_verdict verdict;
    assert_int_equal(llk_safe_hint(board, &(llk_solve_options){.max_steps = 1}, &move, &verdict),
                     LLK_OK);
    assert_int_equal(verdict, LLK_UNKNOWN);
    assert_int_equal(llk_hint(board, &plain), LLK_OK);
    assert_memory_equal(&move, &plain, sizeof move);
    assert_int_equal(llk_safe_hint(board, NULL, &move, NULL), LLK_BAD_ARGUMENT);
    llk_board_free(board);
}

/* The board must be `before` with the reported motions made. */
static void assert_motions_explain(const llk_board *board, const game_model *before) {
    static llk_motion motions[MODEL_MAX_CELLS];
    game_model start = *before, after = *before;
    size_t count;
    assert_int_equal(llk_moved(board, motions, MODEL_MAX_CELLS, &count), LLK_OK);
    for (size_t i = 0; i < count; i++) *model_cell(&after, motions[i].from) = LLK_EMPTY;
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(*model_cell(&after, motions[i].to), LLK_EMPTY);
        *model_cell(&after, motions[i].to) = *model_cell(&start, motions[i].from);
    }
    assert_board_is(board, &after);
}

static void a_shuffled_board_can_be_won_and_undone(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 90; seed++) {
        const int rows = seed < 87 ? 8 : 36, cols = seed < 87 ? 18 : 40; /* the last are peeled */
        game_model before = {rows, cols, {2, true, (llk_shift)(seed % 9), 0}, {0}};
        llk_board *board = dealt(rows, cols, before.rules.shift, (llk_deal_options){.seed = seed});
        for (llk_pair move; llk_tiles_left(board) > 20 && llk_hint(board, &move) == LLK_OK;)
            llk_remove(board, move.a, move.b);
        llk_board_cells(board, before.cells);
        const size_t depth = llk_history_depth(board);
        assert_int_equal(llk_shuffle_solvable(board, seed), LLK_OK);
        assert_int_equal(llk_history_depth(board), depth + 1);
        assert_motions_explain(board, &before);
        follow_safe_hints_to_the_win(board, 1);
        while (llk_history_depth(board) > depth) llk_undo(board);
        assert_board_is(board, &before);
        llk_board_free(board);
    }
}

static void assert_shuffle_refused(const char *text, llk_status status) {
    game_model model;
    model_parse(&model, text);
    model.rules.ring = false;
    llk_board *board = model_board(&model);
    assert_int_equal(llk_shuffle_solvable(board, 1), status);
    assert_board_is(board, &model);
    assert_int_equal(llk_history_depth(board), 0);
    llk_board_free(board);
}

static void a_shuffle_that_cannot_win_is_refused(void **state) {
    (void)state;
    assert_shuffle_refused("112", LLK_ODD_KIND);
    assert_shuffle_refused("1123", LLK_ODD_KIND);
    assert_shuffle_refused("1#1", LLK_CANNOT_FILL);
    assert_shuffle_refused("..", LLK_NO_MOVE);
}

static void taking_tiles_is_one_step_that_settles(void **state) {
    (void)state;
    llk_random random = {2};
    for (int round = 0; round < 300; round++) {
        static game_model models[5];
        static int labels[MODEL_MAX_CELLS];
        model_randomize(&models[0], &random, 10);
        llk_board *board = model_board(&models[0]), *copy;
        for (int step = 1; step < 5; step++) {
            game_model *model = &models[step];
            llk_pos tiles[100];
            size_t count = 0;
            *model = models[step - 1];
            for (int i = 0; i < model->rows * model->cols; i++) {
                if (model->cells[i] <= 0 || llk_random_below(&random, 6)) continue;
                tiles[count++] = (llk_pos){i / model->cols, i % model->cols};
                model->cells[i] = LLK_EMPTY;
            }
            assert_int_equal(llk_remove_tiles(board, tiles, count), LLK_OK);
            assert_motions_explain(board, model);
            model_settle(model, labels);
            assert_board_is(board, model);
            llk_pair move;
            if (!assert_moves_agree(board, model, &random, &move)) continue;
            assert_int_equal(llk_remove(board, move.a, move.b), LLK_OK);
            assert_int_equal(llk_undo(board), LLK_OK);
        }
        assert_int_equal(llk_board_clone(&copy, board), LLK_OK);
        for (int step = 3; step >= 0; step--) {
            llk_pair move;
            assert_int_equal(llk_undo(copy), LLK_OK);
            assert_board_is(copy, &models[step]);
            assert_moves_agree(copy, &models[step], &random, &move);
        }
        llk_forget_history(board);
        assert_int_equal(llk_undo(board), LLK_NO_HISTORY);
        assert_board_is(board, &models[4]);
        llk_board_free(copy);
        llk_board_free(board);
    }
}

static void a_bad_tile_takes_nothing_away(void **state) {
    (void)state;
    game_model model;
    model_parse(&model, "12./3#4");
    llk_board *board = model_board(&model);
    const struct {
        llk_pos second;
        llk_status status;
    } cases[] = {{{0, 0}, LLK_SAME_CELL},
                 {{0, 2}, LLK_NOT_A_TILE},
                 {{1, 1}, LLK_NOT_A_TILE},
                 {{-1, 0}, LLK_OFF_BOARD},
                 {{0, INT32_MAX}, LLK_OFF_BOARD}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const llk_pos tiles[] = {{0, 0}, cases[i].second, {1, 2}};
        assert_int_equal(llk_remove_tiles(board, tiles, 3), cases[i].status);
        assert_board_is(board, &model);
        assert_int_equal(llk_history_depth(board), 0);
    }
    assert_int_equal(llk_remove_tiles(board, NULL, 1), LLK_BAD_ARGUMENT);
    llk_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(safe_hints_win_where_plain_hints_lose),
        cmocka_unit_test(a_safe_hint_tells_the_truth_whatever_was_played),
        cmocka_unit_test(a_plan_is_followed_for_free_and_its_trial_can_be_stopped),
        cmocka_unit_test(a_plan_is_not_trusted_after_an_edit),
        cmocka_unit_test(a_safe_hint_says_when_it_cannot_be_sure),
        cmocka_unit_test(a_shuffled_board_can_be_won_and_undone),
        cmocka_unit_test(a_shuffle_that_cannot_win_is_refused),
        cmocka_unit_test(taking_tiles_is_one_step_that_settles),
        cmocka_unit_test(a_bad_tile_takes_nothing_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
