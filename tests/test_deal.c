#include "exhaustive.h"
#include "game_model.h"
#include "testing.h"

enum { MOST_MOVES = 20000 };
static llk_pair solution[MOST_MOVES];

static uint64_t fingerprint(const llk_board *board) {
    uint64_t hash = 0;
    for (int row = 0; row < llk_board_rows(board); row++)
        for (int col = 0; col < llk_board_cols(board); col++)
            hash = llk_random_derive(hash, (uint32_t)llk_get(board, (llk_pos){row, col}));
    return hash;
}

static void deal_and_replay(llk_board *board, llk_deal_options options) {
    size_t count;
    options.solvable = true;
    assert_int_equal(llk_deal(board, &options, solution, MOST_MOVES, &count), LLK_OK);
    assert_moves_clear(board, solution, count);
}

/* A rule of the release: these numbers never change. They hold for every core and instruction set.
 */
static void a_seed_always_deals_the_same(void **state) {
    (void)state;
    static const struct {
        int rows, cols;
        llk_rules rules;
        llk_deal_options options;
        uint64_t fingerprint;
    } golden[] = {
        {8, 18, {2, true, LLK_SHIFT_NONE, 0}, {1, 4, 0, false}, 0xa2b5998e52b6cbc5},
        {6, 7, {2, true, LLK_SHIFT_NONE, 0}, {UINT64_MAX, 6, 5, false}, 0x0b225991de387343},
        {10,
         10,
         {2, true, LLK_SHIFT_NONE, 0},
         {2, LLK_RANDOM_COPIES, 0, false},
         0x5441b03e72affbb3},
        {8, 18, {2, true, LLK_SHIFT_NONE, 0}, {1, 4, 0, true}, 0x74d6a35561eb566a},
        {12, 12, {2, false, LLK_SHIFT_INWARD_X, 0}, {3, 2, 0, true}, 0x7348e51d8090ba5f},
        {16, 16, {0, false, LLK_SHIFT_NONE, 0}, {4, 2, 0, true}, 0x80a304d949bb60ae},
        {40, 40, {2, true, LLK_SHIFT_NONE, 0}, {5, 4, 0, true}, 0x45cc526546a8c550},
        {36,
         50,
         {0, true, LLK_SHIFT_DOWN, 0},
         {6, LLK_RANDOM_COPIES, 30, true},
         0xe5681835826fc791},
    };
    static int32_t cells[40 * 50];
    for (size_t i = 0; i < sizeof cells / sizeof *cells; i++) cells[i] = 1;
    for (size_t i = 0; i < sizeof golden / sizeof *golden; i++) {
        for (size_t variant = 0; variant < 2 * (llk_core_count() + 1); variant++) {
            const llk_options options = {.core = llk_core_at(variant / 2),
                                         .isa = variant % 2 ? LLK_ISA_PORTABLE : LLK_ISA_BEST};
            llk_board *board;
            const llk_status status = llk_board_new_with(&board, golden[i].rows, golden[i].cols,
                                                         cells, golden[i].rules, &options);
            if (status == LLK_UNSUPPORTED) continue;
            assert_int_equal(llk_deal(board, &golden[i].options, NULL, 0, NULL), LLK_OK);
            assert_int_equal(fingerprint(board), golden[i].fingerprint);
            llk_board_free(board);
        }
    }
}

/* Pearson's statistic over the boards that six cells of three kinds can show. */
static double chi_square(llk_deal_options options, int per_board, double (*chance)(const int *)) {
    enum { BOARDS = 729 };
    int seen[BOARDS] = {0};
    llk_board *board = full_board(2, 3, llk_classic_rules());
    const int deals = per_board * BOARDS;
    for (options.seed = 0; options.seed < (uint64_t)deals; options.seed++) {
        assert_int_equal(llk_deal(board, &options, NULL, 0, NULL), LLK_OK);
        int code = 0;
        for (int i = 0; i < 6; i++) code = 3 * code + llk_get(board, (llk_pos){i / 3, i % 3}) - 1;
        seen[code]++;
    }
    llk_board_free(board);
    double sum = 0;
    for (int code = 0; code < BOARDS; code++) {
        int counts[3] = {0};
        for (int i = 0, rest = code; i < 6; i++, rest /= 3) counts[rest % 3]++;
        const double expected = deals * chance(counts), off = seen[code] - expected;
        if (expected == 0)
            assert_int_equal(seen[code], 0);
        else
            sum += off * off / expected;
    }
    return sum;
}

static double chance_with_two_copies(const int *counts) {
    return counts[0] == 2 && counts[1] == 2 ? 1.0 / 90 : 0;
}

/* Of the 27 draws, 6 give three kinds, 3 each way of having four and two, and 1 six of a kind. */
static double chance_with_random_copies(const int *counts) {
    if (counts[0] % 2 || counts[1] % 2) return 0;
    if (counts[0] == 2 && counts[1] == 2) return 6.0 / 27 / 90;
    return counts[0] == 6 || counts[1] == 6 || counts[2] == 6 ? 1.0 / 27 : 3.0 / 27 / 15;
}

/* The bounds lie four standard deviations either side of the degrees of freedom, 89 and 182. */
static void every_arrangement_is_as_likely(void **state) {
    (void)state;
    double sum = chi_square((llk_deal_options){.copies = 2}, 100, chance_with_two_copies);
    assert_true(sum > 36 && sum < 142);
    sum = chi_square((llk_deal_options){.copies = LLK_RANDOM_COPIES, .kinds = 3}, 100,
                     chance_with_random_copies);
    assert_true(sum > 106 && sum < 258);
}

static void assert_counts(int cols, llk_deal_options options, const char *expected) {
    for (int solvable = 0; solvable < 2; solvable++) {
        llk_board *board = full_board(1, cols, llk_classic_rules());
        options.solvable = solvable;
        assert_int_equal(llk_deal(board, &options, NULL, 0, NULL), LLK_OK);
        char counts[] = "00000";
        for (int col = 0; col < cols; col++) counts[llk_get(board, (llk_pos){0, col}) - 1]++;
        assert_string_equal(counts, expected);
        llk_board_free(board);
    }
}

static void copies_and_kinds_set_the_counts(void **state) {
    (void)state;
    assert_counts(12, (llk_deal_options){0}, "44400");
    assert_counts(10, (llk_deal_options){0}, "44200");
    assert_counts(14, (llk_deal_options){.copies = 6}, "66200");
    assert_counts(14, (llk_deal_options){.copies = 2, .kinds = 3}, "64400");
    assert_counts(18, (llk_deal_options){.copies = 4, .kinds = 3}, "86400");
    assert_counts(4, (llk_deal_options){.copies = INT_MAX - 1, .kinds = INT32_MAX}, "40000");
}

static llk_board *random_layout(llk_random *random, game_model *model, int side) {
    for (;;) {
        model_randomize(model, random, side);
        for (int i = 0; i < model->rows * model->cols; i++)
            if (model->cells[i] > 0) model->cells[i] = 1;
        llk_board *board = model_board(model);
        if (llk_tiles_left(board) % 2 == 0) return board;
        llk_board_free(board);
    }
}

static void assert_even_deal_on(const llk_board *board, const game_model *layout) {
    int counts[MODEL_MAX_CELLS + 1] = {0};
    for (int i = 0; i < layout->rows * layout->cols; i++) {
        const int32_t cell = llk_get(board, (llk_pos){i / layout->cols, i % layout->cols});
        assert_int_equal(cell > 0 ? 1 : cell, layout->cells[i]);
        if (cell > 0) counts[cell]++;
    }
    for (int kind = 0; kind <= MODEL_MAX_CELLS; kind++) assert_int_equal(counts[kind] % 2, 0);
}

static void a_deal_keeps_the_layout_and_even_counts(void **state) {
    (void)state;
    llk_random random = {1};
    for (int i = 0; i < 1000; i++) {
        game_model model;
        llk_board *board = random_layout(&random, &model, 20);
        const int copies = i % 5 == 0 ? LLK_RANDOM_COPIES : 2 * (i % 4);
        const llk_deal_options options = {llk_random_next(&random), copies, i % 7, false};
        size_t count = 1;
        assert_int_equal(llk_deal(board, &options, NULL, 0, &count), LLK_OK);
        assert_int_equal(count, 0);
        assert_even_deal_on(board, &model);
        llk_board_free(board);
    }
}

/* With one kind, a layout is solvable exactly when some deal of it is. */
static void every_small_layout_that_can_be_filled_is(void **state) {
    (void)state;
    llk_random random = {2};
    int filled = 0;
    for (int i = 0; i < 3000; i++) {
        game_model model;
        llk_board *board = random_layout(&random, &model, 4);
        if (exhaustive_solvable(board)) {
            deal_and_replay(board,
                            (llk_deal_options){.seed = (uint64_t)i, .copies = 2 + 2 * (i % 2)});
            assert_even_deal_on(board, &model);
            filled++;
        }
        llk_board_free(board);
    }
    assert_true(filled > 2000);
}

static void solvable_deals_replay_under_every_rule(void **state) {
    (void)state;
    static const int turns[] = {0, 1, 2, 3, LLK_ANY_TURNS};
    static const int sizes[][2] = {{1, 2}, {1, 30}, {8, 18}, {7, 6}, {30, 36}, {1100, 1}};
    for (int i = 0; i < 5 * MODEL_SHIFTS * 6; i++) {
        const llk_rules rules = {turns[i % 5], i / 7 % 2, (llk_shift)(i / 5 % MODEL_SHIFTS), 0};
        const int *size = sizes[i / (5 * MODEL_SHIFTS)];
        llk_board *board = full_board(size[0], size[1], rules);
        deal_and_replay(board, (llk_deal_options){.seed = (uint64_t)i, .copies = 2 + 2 * (i % 3)});
        llk_board_free(board);
    }
}

/* Each room has one door, where a careless order would leave a tile behind. */
static void a_large_layout_of_rooms_is_filled(void **state) {
    (void)state;
    enum { SIDE = 120, ROOM = 6 };
    for (int shift = 0; shift < 3; shift++) {
        llk_board *board = full_board(SIDE, SIDE, (llk_rules){2, false, (llk_shift)(3 * shift), 0});
        for (int row = 0; row < SIDE; row++) {
            for (int col = 0; col < SIDE; col++) {
                const bool door = col % ROOM == 2 && row % ROOM == 0, hall = row == 0;
                if ((row % ROOM == 0 || col % ROOM == 0) && !door && !hall)
                    assert_int_equal(llk_set(board, (llk_pos){row, col}, LLK_WALL), LLK_OK);
            }
        }
        deal_and_replay(board, (llk_deal_options){.seed = 1});
        llk_board_free(board);
    }
}

/* A uniform 8x18 deal has 262 * 3 / 143 = 5.5 matching neighbours. Pairs placed side by side would
   make dozens; the shuffles that save a stuck game add two or three. */
static void solvable_deals_are_not_easy_ones(void **state) {
    (void)state;
    enum { DEALS = 200 };
    llk_board *board = full_board(8, 18, llk_classic_rules());
    int twins = 0;
    for (uint64_t seed = 0; seed < DEALS; seed++) {
        deal_and_replay(board, (llk_deal_options){.seed = seed});
        for (int i = 0; i < 8 * 18; i++) {
            const int32_t kind = llk_get(board, (llk_pos){i / 18, i % 18});
            twins += kind == llk_get(board, (llk_pos){i / 18 + 1, i % 18});
            twins += kind == llk_get(board, (llk_pos){i / 18, i % 18 + 1});
        }
    }
    assert_true(twins > 5 * DEALS && twins < 9 * DEALS);
    llk_board_free(board);
}

static void assert_refused(const char *layout, int turns, llk_deal_options options,
                           llk_status why) {
    game_model model;
    model_parse(&model, layout);
    model.rules = (llk_rules){turns, false, LLK_SHIFT_NONE, 0};
    llk_board *board = model_board(&model);
    assert_int_equal(llk_deal(board, &options, NULL, 0, NULL), why);
    assert_board_is(board, &model);
    llk_board_free(board);
}

static void a_refused_deal_changes_nothing(void **state) {
    (void)state;
    assert_refused("123", 2, (llk_deal_options){0}, LLK_ODD_CELLS);
    assert_refused("12", 2, (llk_deal_options){.copies = 3}, LLK_BAD_ARGUMENT);
    assert_refused("12", 2, (llk_deal_options){.copies = -2}, LLK_BAD_ARGUMENT);
    assert_refused("12", 2, (llk_deal_options){.kinds = -1}, LLK_BAD_ARGUMENT);
    assert_refused("123#4", 2, (llk_deal_options){.solvable = true}, LLK_CANNOT_FILL);
    assert_refused("1./.2", 0, (llk_deal_options){.solvable = true}, LLK_CANNOT_FILL);
}

static void the_solution_respects_its_capacity(void **state) {
    (void)state;
    llk_board *board = full_board(4, 4, llk_classic_rules());
    assert_int_equal(llk_remove(board, (llk_pos){0, 0}, (llk_pos){0, 1}), LLK_OK);
    const llk_deal_options options = {.solvable = true};
    llk_pair moves[3] = {[2] = {{-7, -7}, {-7, -7}}};
    size_t count;
    assert_int_equal(llk_deal(board, &options, moves, 2, &count), LLK_OK);
    assert_int_equal(count, 7);
    assert_true(llk_linked(board, moves[0].a, moves[0].b));
    assert_int_equal(moves[2].a.row, -7);
    assert_int_equal(llk_history_depth(board), 0);
    assert_int_equal(llk_deal(board, &options, NULL, 2, &count), LLK_BAD_ARGUMENT);
    assert_int_equal(llk_deal(board, NULL, NULL, 0, NULL), LLK_BAD_ARGUMENT);
    assert_int_equal(llk_deal(NULL, &options, NULL, 0, NULL), LLK_BAD_ARGUMENT);
    llk_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_always_deals_the_same),
        cmocka_unit_test(every_arrangement_is_as_likely),
        cmocka_unit_test(copies_and_kinds_set_the_counts),
        cmocka_unit_test(a_deal_keeps_the_layout_and_even_counts),
        cmocka_unit_test(every_small_layout_that_can_be_filled_is),
        cmocka_unit_test(solvable_deals_replay_under_every_rule),
        cmocka_unit_test(a_large_layout_of_rooms_is_filled),
        cmocka_unit_test(solvable_deals_are_not_easy_ones),
        cmocka_unit_test(a_refused_deal_changes_nothing),
        cmocka_unit_test(the_solution_respects_its_capacity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
