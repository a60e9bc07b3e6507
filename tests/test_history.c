/* Whole games against the naive model: the nine shifts, undo, the tiles that moved, and shuffles.
 */
#include "game_model.h"
#include "testing.h"

enum { SIDE = 8, CELLS = SIDE * SIDE, STEPS = 60 };

/* A position, and for each tile the cell that it had one step before. */
typedef struct {
    game_model model;
    int came_from[CELLS];
} position;

static int index_of(const game_model *model, llk_pos at) { return at.row * model->cols + at.col; }

/* Reads llk_moved into a table like position.came_from, as if the step had gone forward. */
static void read_moved(const llk_board *board, const game_model *model, bool undone,
                       int *came_from) {
    llk_motion motions[CELLS];
    size_t count = 0;
    assert_int_equal(llk_moved(board, motions, CELLS, &count), LLK_OK);
    assert_true(count <= CELLS);
    for (int i = 0; i < CELLS; i++) came_from[i] = i;
    for (size_t i = 0; i < count; i++) {
        int from = index_of(model, undone ? motions[i].to : motions[i].from);
        int to = index_of(model, undone ? motions[i].from : motions[i].to);
        assert_int_not_equal(from, to);
        assert_int_equal(came_from[to], to);
        came_from[to] = from;
    }
}

static void assert_moved(const llk_board *board, const position *after, bool undone) {
    int came_from[CELLS];
    read_moved(board, &after->model, undone, came_from);
    for (int i = 0; i < after->model.rows * after->model.cols; i++)
        assert_int_equal(came_from[i], after->model.cells[i] > 0 ? after->came_from[i] : i);
}

static void play_move(llk_board *board, position *now, llk_pair move) {
    assert_int_equal(llk_remove(board, move.b, move.a), LLK_OK);
    *model_cell(&now->model, move.a) = *model_cell(&now->model, move.b) = LLK_EMPTY;
    for (int i = 0; i < CELLS; i++) now->came_from[i] = i;
    model_settle(&now->model, now->came_from);
    assert_moved(board, now, false);
}

/* Whether any arrangement has a move: it takes two tiles alike, and two cells with a path. */
static bool can_have_a_move(const game_model *model) {
    game_model alike = *model;
    bool twins = false;
    for (int a = 0; a < model->rows * model->cols; a++) {
        if (model->cells[a] <= 0) continue;
        alike.cells[a] = 1;
        for (int b = 0; b < a; b++) twins |= model->cells[a] == model->cells[b];
    }
    return twins && model_moves(&alike, NULL) > 0;
}

/* The motions must permute the tiles among their own cells, and leave a move. */
static bool play_shuffle(llk_board *board, position *now, uint64_t seed) {
    game_model before = now->model;
    bool possible = can_have_a_move(&before), taken[CELLS] = {false};
    assert_int_equal(llk_shuffle(board, seed), possible ? LLK_OK : LLK_NO_MOVE);
    if (!possible) return false;
    read_moved(board, &before, false, now->came_from);
    for (int i = 0; i < before.rows * before.cols; i++) {
        int from = now->came_from[i];
        assert_false(taken[from]);
        taken[from] = true;
        assert_true(from == i || (before.cells[i] > 0 && before.cells[from] > 0));
        now->model.cells[i] = before.cells[from];
    }
    assert_true(model_moves(&now->model, NULL) > 0);
    return true;
}

static void play_at_random(llk_random *random) {
    static position line[STEPS + 1];
    size_t depth = 0;
    model_randomize(&line[0].model, random, SIDE);
    llk_board *board = model_board(&line[0].model);
    for (int step = 0; step < STEPS || depth > 0; step++) {
        llk_pair move;
        bool alive = assert_moves_agree(board, &line[depth].model, random, &move);
        uint32_t choice = step < STEPS ? llk_random_below(random, 10) : 0;
        if (choice < 2 && depth == 0) {
            assert_int_equal(llk_undo(board), LLK_NO_HISTORY);
        } else if (choice < 2) {
            assert_int_equal(llk_undo(board), LLK_OK);
            assert_moved(board, &line[depth--], true);
        } else {
            line[depth + 1] = line[depth];
            if (alive && choice > 2)
                play_move(board, &line[++depth], move);
            else
                depth += play_shuffle(board, &line[depth + 1], llk_random_next(random));
        }
        assert_board_is(board, &line[depth].model);
        assert_int_equal(llk_history_depth(board), depth);
    }
    llk_board_free(board);
}

static void random_games_follow_the_model(void **state) {
    (void)state;
    llk_random random = {5};
    for (int game = 0; game < 400; game++) play_at_random(&random);
}

static llk_board *board_of(const char *text, llk_shift shift, bool ring) {
    game_model model;
    model_parse(&model, text);
    model.rules.shift = shift;
    model.rules.ring = ring;
    return model_board(&model);
}

static void assert_board_reads(const llk_board *board, const char *text) {
    game_model model;
    model_parse(&model, text);
    assert_board_is(board, &model);
}

/* Written out, so that the model and the library cannot share a misreading of the rules. */
static void each_shift_packs_its_own_way(void **state) {
    (void)state;
    const char *start = "99.1./2.#.3/.4.5./...6./7.8..";
    const char *const want[MODEL_SHIFTS] = {
        "...1./2.#.3/.4.5./...6./7.8..", "...../..#../...1./2..5./74863",
        "24.13/7.#5./..86./...../.....", "1..../2.#3./45.../6..../78...",
        "....1/.2#.3/...45/....6/...78", "..1../.2#3./.45../..6../.78..",
        "....1/2.#.3/4...5/....6/7...8", "...../2.#13/7485./...6./.....",
        "2..13/..#../...../...5./7486."};
    for (int shift = 0; shift < MODEL_SHIFTS; shift++) {
        llk_board *board = board_of(start, (llk_shift)shift, true);
        assert_board_reads(board, start);
        assert_int_equal(llk_remove(board, (llk_pos){0, 0}, (llk_pos){0, 1}), LLK_OK);
        assert_board_reads(board, want[shift]);
        assert_int_equal(llk_undo(board), LLK_OK);
        assert_board_reads(board, start);
        llk_board_free(board);
    }
}

static llk_status hint_after_clearing_the_twos(const char *text, llk_shift shift) {
    llk_pair hint;
    llk_board *board = board_of(text, shift, false);
    assert_int_equal(llk_remove(board, (llk_pos){2, 0}, (llk_pos){3, 0}), LLK_OK);
    llk_status status = llk_hint(board, &hint);
    llk_board_free(board);
    return status;
}

static void a_board_is_judged_dead_after_the_fall(void **state) {
    (void)state;
    const char *parted = "3#/11/2#/2#", *joined = "1#/3#/21/2#";
    assert_int_equal(hint_after_clearing_the_twos(joined, LLK_SHIFT_NONE), LLK_NO_MOVE);
    assert_int_equal(hint_after_clearing_the_twos(joined, LLK_SHIFT_DOWN), LLK_OK);
    assert_int_equal(hint_after_clearing_the_twos(parted, LLK_SHIFT_NONE), LLK_OK);
    assert_int_equal(hint_after_clearing_the_twos(parted, LLK_SHIFT_DOWN), LLK_NO_MOVE);
}

/* Crosses, lone cells and single twins: boards where few arrangements, or none, have a move. */
static void a_shuffle_finds_the_rare_move(void **state) {
    (void)state;
    const char *const boards[] = {"12/21",       "1#2#3/#4#5#/6#7#8/#9#1#/###2#",
                                  "1#1",         "12",
                                  "1",           ".",
                                  "1#2/###/3.1", "1#3#4#5#6#7#8#9#12"};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        for (uint64_t seed = 0; seed < 100; seed++) {
            position now;
            model_parse(&now.model, boards[i]);
            now.model.rules.ring = false;
            llk_board *board = model_board(&now.model);
            bool shuffled = play_shuffle(board, &now, seed);
            assert_board_is(board, &now.model);
            assert_int_equal(llk_history_depth(board), shuffled);
            llk_board_free(board);
        }
    }
}

/* Chi-squared over the six orders of two pairs in a row; 20.5 is the 0.1% point for 5 degrees. */
static void a_shuffle_is_uniform(void **state) {
    (void)state;
    enum { EACH = 1000 };
    int seen[16] = {0};
    llk_board *board = board_of("1122", LLK_SHIFT_NONE, true);
    for (int seed = 0; seed < 6 * EACH; seed++) {
        assert_int_equal(llk_shuffle(board, (uint64_t)seed), LLK_OK);
        int order = 0;
        for (int col = 0; col < 4; col++) order |= (llk_get(board, (llk_pos){0, col}) - 1) << col;
        seen[order]++;
        assert_int_equal(llk_undo(board), LLK_OK);
    }
    double chi_squared = 0;
    const int orders[] = {3, 5, 6, 9, 10, 12};
    for (int i = 0; i < 6; i++)
        chi_squared += (double)(seen[orders[i]] - EACH) * (seen[orders[i]] - EACH) / EACH;
    assert_true(chi_squared < 20.5);
    llk_board_free(board);
}

static void a_seed_always_gives_the_same_shuffle(void **state) {
    (void)state;
    llk_board *board = board_of("1122/3#.3/4455", LLK_SHIFT_NONE, true);
    assert_int_equal(llk_shuffle(board, 1), LLK_OK);
    assert_board_reads(board, "5113/5#.2/2443");
    llk_board_free(board);
    board = board_of("1#3#4#5#6#7#8#9#12", LLK_SHIFT_NONE, false);
    assert_int_equal(llk_shuffle(board, 1), LLK_OK);
    assert_board_reads(board, "2#8#3#6#7#4#5#9#11");
    llk_board_free(board);
}

static void a_refused_move_changes_nothing_and_set_ends_the_history(void **state) {
    (void)state;
    llk_board *board = board_of("23/32/11", LLK_SHIFT_DOWN, false);
    size_t moved = 0;
    assert_int_equal(llk_remove(board, (llk_pos){2, 0}, (llk_pos){2, 1}), LLK_OK);
    assert_int_equal(llk_remove(board, (llk_pos){1, 0}, (llk_pos){2, 1}), LLK_NO_PATH);
    assert_board_reads(board, "../23/32");
    assert_int_equal(llk_moved(board, NULL, 0, &moved), LLK_OK);
    assert_int_equal(moved, 4);

    assert_int_equal(llk_set(board, (llk_pos){2, 0}, LLK_EMPTY), LLK_OK);
    assert_board_reads(board, "../23/.2");
    assert_int_equal(llk_moved(board, NULL, 0, &moved), LLK_OK);
    assert_int_equal(moved, 0);
    assert_int_equal(llk_undo(board), LLK_NO_HISTORY);
    llk_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_games_follow_the_model),
        cmocka_unit_test(each_shift_packs_its_own_way),
        cmocka_unit_test(a_board_is_judged_dead_after_the_fall),
        cmocka_unit_test(a_shuffle_finds_the_rare_move),
        cmocka_unit_test(a_shuffle_is_uniform),
        cmocka_unit_test(a_seed_always_gives_the_same_shuffle),
        cmocka_unit_test(a_refused_move_changes_nothing_and_set_ends_the_history),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
