/* When the shortcuts of a game run, and what a core hears meanwhile. test_cross_games.c checks
   their answers, which would also be right if they never ran. */
#include "auto/engine.h"
#include "testing.h"

enum { CELLS = 8 * 18 };

static llk_board *dealt(llk_shift shift, int copies, llk_options options) {
    int32_t cells[CELLS];
    llk_board *board;
    for (int i = 0; i < CELLS; i++) cells[i] = 1;
    const llk_rules rules = {.max_turns = 2, .ring = true, .shift = shift};
    assert_int_equal(llk_board_new_with(&board, 8, 18, cells, rules, &options), LLK_OK);
    const llk_deal_options deal = {.seed = 1, .copies = copies};
    assert_int_equal(llk_deal(board, &deal, NULL, 0, NULL), LLK_OK);
    return board;
}

static void list_and_move(llk_board *board) {
    llk_pair move;
    size_t count;
    assert_int_equal(llk_moves(board, &move, 1, &count), LLK_OK);
    assert_true(count > 0);
    assert_int_equal(llk_remove(board, move.a, move.b), LLK_OK);
}

static void they_last_through_moves_undo_and_queries(void **state) {
    (void)state;
    for (int isa = LLK_ISA_PORTABLE; isa <= (int)llk_best_isa(); isa++) {
        for (int shift = LLK_SHIFT_NONE; shift <= LLK_SHIFT_OUTWARD_Y; shift++) {
            llk_board *board = dealt((llk_shift)shift, 8, (llk_options){.isa = (llk_isa)isa});
            if (shift % 2) llk_board_prepare(board);
            assert_int_equal(board->hooks.hint_batch > 0, shift % 2 && isa == LLK_ISA_AVX512);
            const llk_engine *engine = llk_engine_of(board);
            for (int i = 0; i < 10; i++) list_and_move(board);
            for (int i = 0; i < 10; i++) assert_int_equal(llk_undo(board), LLK_OK);
            list_and_move(board);
            assert_true(engine->behind);
            llk_linked(board, (llk_pos){0, 0}, (llk_pos){7, 17});
            assert_false(engine->behind);
            assert_non_null(engine->pair_bits);
            assert_int_equal(llk_set(board, (llk_pos){3, 3}, LLK_WALL), LLK_OK);
            assert_null(engine->pair_bits);
            llk_board_free(board);
        }
    }
}

static void they_stop_when_table_is_only_asked_for_hints(void **state) {
    (void)state;
    llk_board *board = dealt(LLK_SHIFT_NONE, 8, (llk_options){0});
    llk_board_prepare(board);
    list_and_move(board);
    assert_non_null(llk_engine_of(board)->pair_bits);
    for (int i = 0; i < 8; i++) {
        llk_pair move;
        assert_int_equal(llk_hint(board, &move), LLK_OK);
        assert_int_equal(llk_remove(board, move.a, move.b), LLK_OK);
    }
    assert_null(llk_engine_of(board)->pair_bits);
    llk_board_free(board);
}

static void a_named_core_has_no_hooks(void **state) {
    (void)state;
    static const llk_hooks none;
    for (size_t i = 0; i < llk_core_count(); i++) {
        llk_board *board = dealt(LLK_SHIFT_NONE, 4, (llk_options){.core = llk_core_at(i)});
        assert_int_equal(llk_board_prepare(board), LLK_OK);
        list_and_move(board);
        assert_memory_equal(&board->hooks, &none, sizeof none);
        llk_board_free(board);
    }
}

static int emptied, filled;
static llk_isa heard_isa;

static void listen(const llk_grid *grid, void *state, llk_pos at, int32_t before) {
    (void)state;
    emptied += *llk_grid_cell(grid, at.row, at.col) == LLK_EMPTY;
    filled += before == LLK_EMPTY;
    heard_isa = grid->isa;
}

static void a_core_hears_only_net_changes_and_a_released_instruction_set(void **state) {
    (void)state;
    llk_core listener = *llk_core_find("span");
    listener.update = listen;
    for (int shift = LLK_SHIFT_NONE; shift <= LLK_SHIFT_OUTWARD_Y; shift++) {
        llk_board *board = dealt((llk_shift)shift, 8, (llk_options){.core = &listener});
        emptied = filled = 0;
        for (int i = 0; i < 20; i++) list_and_move(board);
        assert_true(emptied == 40 && filled == 0);
        for (int i = 0; i < 19; i++) assert_int_equal(llk_undo(board), LLK_OK);
        assert_true(emptied == 40 && filled == 38);
        assert_int_equal(heard_isa,
                         llk_best_isa() >= LLK_ISA_AVX2 ? LLK_ISA_AVX2 : LLK_ISA_PORTABLE);
        llk_board_free(board);
    }
}

static int walked;

/* What an update costs `rays` and `rangemax`: the empty cells above and to the left. */
static void walk_back(const llk_grid *grid, void *state, llk_pos at, int32_t before) {
    (void)state, (void)before;
    for (int row = at.row - 1; llk_grid_open(grid, row, at.col); row--) walked++;
    for (int col = at.col - 1; llk_grid_open(grid, at.row, col); col--) walked++;
}

static void a_reload_pays_for_no_run_twice(void **state) {
    (void)state;
    llk_core walker = *llk_core_find("span");
    walker.update = walk_back;
    llk_board *board = dealt(LLK_SHIFT_NONE, 4, (llk_options){.core = &walker});
    const int32_t empty[CELLS] = {0};
    int32_t full[CELLS];
    llk_board_cells(board, full);
    for (int refill = 0; refill < 2; refill++) {
        walked = 0;
        assert_int_equal(llk_board_reload(board, refill ? full : empty), LLK_OK);
        assert_int_equal(walked, 8 + 18); /* the ring */
    }
    llk_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_last_through_moves_undo_and_queries),
        cmocka_unit_test(they_stop_when_table_is_only_asked_for_hints),
        cmocka_unit_test(a_reload_pays_for_no_run_twice),
        cmocka_unit_test(a_named_core_has_no_hooks),
        cmocka_unit_test(a_core_hears_only_net_changes_and_a_released_instruction_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
