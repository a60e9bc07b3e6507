/* Workloads: their answers, their cycles, and what a seed produces. */
#include "oracle.h"
#include "testing.h"
#include "workloads/workload.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = 64 * 64, QUERIES = 3000 };

static int32_t first_board[MOST_CELLS];

static workload_recipe recipe(int rows, int cols, int turns, bool ring) {
    memset(first_board, 0, sizeof first_board);
    return (workload_recipe){.rows = rows,
                             .cols = cols,
                             .rules = {.max_turns = turns, .ring = ring},
                             .cells = first_board,
                             .seed = 5,
                             .queries = QUERIES,
                             .roaming = true};
}

static int by_bytes(const void *a, const void *b) { return memcmp(a, b, sizeof(llk_pair)); }

static void check_pairs(const workload *work, workload_range range, const int32_t *cells,
                        oracle *judge) {
    if (!range.count) return;
    llk_pair *pairs = must_allocate(range.count, sizeof *pairs);
    for (size_t i = 0; i < range.count; i++) {
        llk_pair pair = pairs[i] = work->pairs.items[range.first + i];
        const int32_t *a = &cells[pair.a.row * work->recipe.cols + pair.a.col];
        const int32_t *b = &cells[pair.b.row * work->recipe.cols + pair.b.col];
        assert_true(a != b && *a > 0 && *a == *b);
        assert_int_equal(work->answers.items[range.first + i],
                         oracle_linked(judge, pair.a, pair.b, work->recipe.rules.max_turns));
    }
    qsort(pairs, range.count, sizeof *pairs, by_bytes);
    for (size_t i = 1; i < range.count; i++) assert_true(by_bytes(&pairs[i - 1], &pairs[i]) != 0);
    free(pairs);
}

/* In a game, the scene must ask every same-kind pair and list exactly those that link. */
static void check_moves(const workload *work, const workload_scene *scene, const int32_t *cells,
                        oracle *judge) {
    int cols = work->recipe.cols, count = work->recipe.rows * cols;
    size_t pairs = 0, moves = 0;
    for (int a = 0; a < count; a++)
        for (int b = a + 1; b < count; b++) {
            if (cells[a] <= 0 || cells[a] != cells[b]) continue;
            llk_pair pair = {{a / cols, a % cols}, {b / cols, b % cols}};
            pairs++;
            if (!oracle_linked(judge, pair.a, pair.b, work->recipe.rules.max_turns)) continue;
            assert_true(moves < scene->moves.count);
            assert_memory_equal(&work->moves.items[scene->moves.first + moves], &pair, sizeof pair);
            moves++;
        }
    assert_int_equal(moves, scene->moves.count);
    if (work->pairs.count) assert_int_equal(pairs, scene->pairs.count);
}

static void check_cycle(const workload *work) {
    int32_t cells[MOST_CELLS];
    memcpy(cells, first_board, sizeof cells);
    oracle *judge =
        oracle_new(work->recipe.rows, work->recipe.cols, cells, work->recipe.rules.ring);
    for (size_t s = 0; s < work->scenes.count; s++) {
        const workload_scene *scene = &work->scenes.items[s];
        check_pairs(work, scene->pairs, cells, judge);
        if (work->games.count) check_moves(work, scene, cells, judge);
        for (size_t i = 0; i < scene->edits.count; i++) {
            workload_edit edit = work->edits.items[scene->edits.first + i];
            int32_t *cell = &cells[edit.at.row * work->recipe.cols + edit.at.col];
            assert_true(*cell != LLK_WALL && *cell != edit.cell);
            *cell = edit.cell;
        }
    }
    assert_memory_equal(cells, first_board, sizeof cells);
    oracle_free(judge);
}

static void games_ask_every_pair_at_every_position(void **state) {
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        workload_recipe plan = recipe(5, 7, variant + 1, variant % 2);
        plan.roaming = variant < 2;
        first_board[9] = LLK_WALL;
        workload_deal(first_board, 35, 28, 4, INT_MAX, 1);
        workload work;
        workload_play(&work, plan);
        assert_true(work.pairs.count >= QUERIES && work.games.count >= 4);
        check_cycle(&work);
        workload_free(&work);
    }
}

/* The workload settles its boards with its own code. */
static void shifted_games_fall_as_the_library_does(void **state) {
    (void)state;
    for (llk_shift shift = LLK_SHIFT_DOWN; shift <= LLK_SHIFT_OUTWARD_Y; shift++) {
        workload_recipe plan = recipe(5, 7, 2, shift % 3);
        plan.rules.shift = shift;
        first_board[9] = LLK_WALL;
        workload_deal(first_board, 35, 28, 4, INT_MAX, 1);
        workload work;
        workload_play(&work, plan);
        check_cycle(&work);
        llk_board *board;
        assert_int_equal(llk_board_new(&board, 5, 7, first_board, plan.rules, "span"), LLK_OK);
        assert_true(work.games.items[0].count > 2);
        for (size_t scene = 1; scene < work.games.items[0].count; scene++) {
            llk_pair move = work.scenes.items[scene - 1].played;
            assert_int_equal(llk_remove(board, move.a, move.b), LLK_OK);
            int32_t cells[35], *expected = workload_cells_at(&work, scene);
            llk_board_cells(board, cells);
            assert_memory_equal(cells, expected, sizeof cells);
            free(expected);
        }
        llk_board_free(board);
        workload_free(&work);
    }
}

static void the_two_answers_split_a_game_between_them(void **state) {
    (void)state;
    size_t kept = 0, all = 0;
    for (int answer = 0; answer < 2; answer++) {
        workload_recipe plan = recipe(5, 6, 2, true);
        workload_deal(first_board, 30, 28, 4, INT_MAX, 1);
        workload work;
        workload_play(&work, plan);
        all = work.pairs.count;
        workload_keep(&work, answer);
        kept += work.pairs.count;
        assert_true(workload_hit_rate(&work) == answer);
        work.games.count = 0; /* so that it need not ask every pair */
        check_cycle(&work);
        workload_free(&work);
    }
    assert_int_equal(kept, all);
}

static void drawn_pairs_are_distinct_and_rightly_answered(void **state) {
    (void)state;
    static const int shapes[][3] = {{1, 2, 2},   {1, 40, 9},   {9, 1, 3},     {6, 6, 36},
                                    {16, 16, 5}, {20, 64, 90}, {32, 32, 512}, {64, 64, 900}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        for (int variant = 0; variant < 4; variant++) {
            workload_recipe plan = recipe(shapes[i][0], shapes[i][1], variant ? 2 : 3, variant % 2);
            size_t cells = (size_t)plan.rows * (size_t)plan.cols, tiles = 0;
            if (cells > 36) first_board[20] = LLK_WALL;
            workload_scatter(first_board, cells, (size_t)shapes[i][2], i);
            for (size_t cell = 0; cell < cells; cell++) tiles += first_board[cell] > 0;
            assert_int_equal(tiles, shapes[i][2]);
            workload work;
            (variant < 2 ? workload_uniform : workload_balanced)(&work, plan);
            assert_true(work.pairs.count >= QUERIES);
            if (variant >= 2 && (tiles == 900 || tiles == 512))
                assert_true(workload_hit_rate(&work) == 0.5);
            check_cycle(&work);
            workload_free(&work);
        }
}

static void a_small_board_still_gets_100000_queries(void **state) {
    (void)state;
    workload_recipe plan = recipe(16, 16, 2, true);
    plan.queries = WORKLOAD_QUERIES;
    workload_scatter(first_board, 256, 5, 1);
    workload work;
    workload_balanced(&work, plan);
    assert_true(work.pairs.count >= 100000);
    workload_free(&work);
}

static void the_barrier_blocks_only_at_its_last_cell(void **state) {
    (void)state;
    workload_recipe plan = recipe(12, 10, 2, false);
    assert_int_equal(workload_barrier(first_board, 12, 10), 7);
    workload work;
    workload_blocked(&work, plan);
    assert_int_equal(work.pairs.count, 60);
    check_cycle(&work);
    first_board[10 * 10 + 4] = LLK_EMPTY;
    oracle *judge = oracle_new(12, 10, first_board, false);
    assert_true(oracle_linked(judge, (llk_pos){0, 0}, (llk_pos){11, 9}, 2));
    oracle_free(judge);
    workload_free(&work);
}

static void a_listing_holds_every_move(void **state) {
    (void)state;
    static const int limits[] = {1, 2, 3, 4, LLK_ANY_TURNS};
    for (int variant = 0; variant < 10; variant++) {
        workload_recipe plan = recipe(20, 30, limits[variant / 2], variant % 2);
        first_board[45] = LLK_WALL;
        workload_deal(first_board, 600, 300, 2, 6, 3);
        workload work;
        workload_listing(&work, plan);
        assert_true(work.moves.count > 50);
        check_cycle(&work);
        workload_free(&work);
    }
}

static void changes_undo_themselves(void **state) {
    (void)state;
    for (int roaming = 0; roaming < 2; roaming++)
        for (size_t tiles = 4; tiles <= 144; tiles += 70) {
            workload_recipe plan = recipe(8, 18, 2, true);
            plan.roaming = roaming;
            workload_deal(first_board, 144, tiles, 4, INT_MAX, 1);
            workload work;
            workload_changes(&work, plan);
            assert_true(work.edits.count >= QUERIES && work.boards.count > 100);
            check_cycle(&work);
            workload_free(&work);
        }
}

static uint64_t digest(workload *work) {
    uint64_t sum = 0;
    for (size_t i = 0; i < work->pairs.count; i++) {
        llk_pair pair = work->pairs.items[i];
        int cells = ((pair.a.row * 64 + pair.a.col) * 64 + pair.b.row) * 64 + pair.b.col;
        sum = llk_random_derive(sum, (uint64_t)cells);
    }
    workload_free(work);
    return sum % 1000000007;
}

static void a_seed_gives_the_same_workload_in_every_release(void **state) {
    (void)state;
    workload work;
    workload_recipe plan = recipe(8, 18, 2, true);
    workload_deal(first_board, 144, 144, 4, INT_MAX, 1);
    workload_play(&work, plan);
    assert_int_equal(digest(&work), 923334184);
    plan = recipe(32, 32, 2, true);
    workload_scatter(first_board, 1024, 300, 1);
    workload_uniform(&work, plan);
    assert_int_equal(digest(&work), 373191756);
    workload_balanced(&work, plan);
    assert_int_equal(digest(&work), 698626494);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_ask_every_pair_at_every_position),
        cmocka_unit_test(shifted_games_fall_as_the_library_does),
        cmocka_unit_test(the_two_answers_split_a_game_between_them),
        cmocka_unit_test(drawn_pairs_are_distinct_and_rightly_answered),
        cmocka_unit_test(a_small_board_still_gets_100000_queries),
        cmocka_unit_test(the_barrier_blocks_only_at_its_last_cell),
        cmocka_unit_test(a_listing_holds_every_move),
        cmocka_unit_test(changes_undo_themselves),
        cmocka_unit_test(a_seed_gives_the_same_workload_in_every_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
