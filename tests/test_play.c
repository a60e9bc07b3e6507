/* The game's logic and layout, with no terminal. */
#include "game_model.h"
#include "play/faces.h"
#include "play/game.h"
#include "play/layout.h"
#include "testing.h"
#include "text.h"

#include <string.h>

static game now;

static void start(const char *text, llk_shift shift, bool ring, double seconds) {
    game_model model;
    model_parse(&model, text);
    model.rules.shift = shift;
    model.rules.ring = ring;
    game_free(&now);
    assert_true(game_start(&now, model_board(&model), (game_plan){0}, seconds, 1));
}

static int finish(void **state) {
    (void)state;
    game_free(&now);
    return 0;
}

static void pick(int row, int col) { game_pick(&now, (llk_pos){row, col}); }

static void wait_for(int milliseconds) {
    for (; milliseconds > 0; milliseconds -= 10) game_tick(&now, 0.01);
}

static void assert_shows(const char *text) {
    game_model model;
    model_parse(&model, text);
    assert_memory_equal(now.shown, model.cells, sizeof(int32_t) * now.rows * now.cols);
}

static void assert_selected(int row, int col) {
    assert_true(now.selected);
    assert_int_equal(now.selection.row, row);
    assert_int_equal(now.selection.col, col);
}

static void assert_says(const char *text) { assert_non_null(strstr(now.message, text)); }

static void picks_select_until_a_pair_links(void **state) {
    (void)state;
    start("121/.#2", LLK_SHIFT_NONE, true, 0);
    pick(0, 1);
    pick(0, 1);
    pick(1, 0);
    pick(1, 1);
    pick(-1, 0);
    pick(0, 3);
    assert_selected(0, 1);
    pick(0, 0);
    assert_selected(0, 0);
    assert_int_equal(llk_tiles_left(now.board), 4);

    pick(0, 2);
    const llk_pos through_the_ring[] = {{0, 0}, {-1, 0}, {-1, 2}, {0, 2}};
    assert_int_equal(now.line_count, 4);
    assert_memory_equal(now.line, through_the_ring, sizeof through_the_ring);
    game_tick(&now, 0.5); /* time that passed before the pick */
    assert_shows("121/.#2");
    wait_for(500);
    assert_shows(".2./.#2");
    assert_false(now.selected);
}

static void a_pair_that_does_not_link_says_why(void **state) {
    (void)state;
    start("12/21/33", LLK_SHIFT_NONE, true, 0);
    pick(0, 0);
    pick(1, 1);
    assert_says("need 3 turns, and the limit is 2");
    assert_selected(1, 1);
    start("12/21/33", LLK_SHIFT_NONE, false, 0);
    pick(0, 0);
    pick(1, 1);
    assert_says("blocked");
    assert_int_equal(llk_tiles_left(now.board), 6);
}

static void fast_picks_follow_their_tiles_through_shifts(void **state) {
    (void)state;
    start("44/33/22/11", LLK_SHIFT_DOWN, true, 0);
    for (int row = 3; row > 0; row--) {
        pick(row, 0);
        pick(row, 1);
        pick(3, 0); /* a stray click on a vanishing tile */
    }
    wait_for(2000);
    assert_shows("../../../44");
    assert_false(now.selected);
}

static void a_pick_aimed_before_the_shift_is_dropped(void **state) {
    (void)state;
    start("33/22/11", LLK_SHIFT_DOWN, true, 0);
    pick(2, 0);
    pick(2, 1);
    while (now.line_count) wait_for(10);
    pick(1, 0);
    pick(1, 1);
    wait_for(1000);
    assert_shows("../33/22");
    pick(1, 0);
    pick(1, 1);
    pick(2, 0); /* long after the shift, though just after this new line went up */
    pick(2, 1);
    wait_for(1000);
    assert_int_equal(now.phase, GAME_WON);
}

static void a_dead_board_offers_a_shuffle_or_is_lost(void **state) {
    (void)state;
    start("12/21", LLK_SHIFT_NONE, false, 0);
    assert_int_equal(now.phase, GAME_STUCK);
    assert_says("shuffle");
    game_shuffle(&now);
    assert_int_equal(now.phase, GAME_PLAYING);
    assert_int_equal(now.moves, 2);
    assert_says("can be won");
    game_hint(&now, NULL);
    assert_says("can still be won");
    game_undo(&now);
    assert_int_equal(now.phase, GAME_STUCK);
    game_undo(&now);
    assert_says("nothing to undo");

    start("11#2#2", LLK_SHIFT_NONE, false, 0);
    game_hint(&now, NULL);
    assert_true(now.hinting);
    assert_says("lost");
    game_pick(&now, now.hint.b);
    game_pick(&now, now.hint.a);
    wait_for(1000);
    assert_int_equal(now.phase, GAME_BLOCKED);
    game_undo(&now);
    assert_int_equal(now.phase, GAME_PLAYING);
}

static void undo_during_a_line_drops_the_waiting_picks(void **state) {
    (void)state;
    start("22/11", LLK_SHIFT_DOWN, true, 0);
    for (int i = 3; i >= 0; i--) pick(i / 2, i % 2);
    game_undo(&now);
    wait_for(1000);
    assert_shows("22/11");
}

static void the_countdown_runs_only_in_timed_play(void **state) {
    (void)state;
    start("1122", LLK_SHIFT_NONE, true, 1);
    now.paused = true;
    wait_for(2000);
    now.paused = false;
    game_toggle_clock(&now);
    wait_for(2000);
    game_toggle_clock(&now);
    wait_for(900);
    assert_int_equal(now.phase, GAME_PLAYING);
    wait_for(200);
    assert_int_equal(now.phase, GAME_OUT_OF_TIME);
    pick(0, 0);
    assert_false(now.selected);
    game_toggle_clock(&now);
    assert_int_equal(now.phase, GAME_PLAYING);

    start("11", LLK_SHIFT_NONE, true, 1);
    wait_for(950);
    pick(0, 0);
    pick(0, 1);
    wait_for(1000);
    assert_int_equal(now.phase, GAME_WON);
}

static void the_solver_judges_and_finishes(void **state) {
    (void)state;
    start("12/21/33", LLK_SHIFT_NONE, false, 0);
    game_solve(&now, NULL, true);
    assert_says("cannot be won");
    assert_false(now.watching);

    start("1221/3443", LLK_SHIFT_LEFT, true, 1);
    game_solve(&now, NULL, false);
    assert_says("can still be won");
    assert_false(now.watching);
    game_solve(&now, NULL, true);
    wait_for(3000);
    assert_int_equal(now.phase, GAME_WON);
}

static void clicks_fall_on_the_cell_that_is_drawn_there(void **state) {
    (void)state;
    llk_random random = {1};
    for (int round = 0; round < 20000; round++) {
        int height = LEAST_HEIGHT + (int)llk_random_below(&random, 50);
        int width = LEAST_WIDTH + (int)llk_random_below(&random, 150);
        int rows = 1 + (int)llk_random_below(&random, 40),
            cols = 1 + (int)llk_random_below(&random, 40);
        llk_pos cursor = {(int)llk_random_below(&random, rows),
                          (int)llk_random_below(&random, cols)};
        layout plan = {.scroll_y = round % 50, .scroll_x = round % 90};
        layout_update(&plan, height, width, rows, cols, cursor);
        assert_true(plan.view.y >= 0 && plan.view.y + plan.view.height < height);
        assert_true(plan.view.x >= 0 && plan.view.x + plan.view.width <= width);
        assert_true(!plan.has_panel || plan.panel.x + plan.panel.width <= width);
        llk_pos centre = layout_centre(&plan, cursor), cell;
        for (int x = centre.col; x <= centre.col + 1; x++) {
            assert_true(layout_cell_at(&plan, centre.row, x, &cell));
            assert_memory_equal(&cell, &cursor, sizeof cell);
        }
        assert_false(layout_cell_at(&plan, centre.row, centre.col - 1 - plan.large, &cell));
    }
}

static void the_default_game_fills_a_plain_terminal(void **state) {
    (void)state;
    layout plan = {0};
    layout_update(&plan, 24, 80, 10, 10, (llk_pos){0, 0});
    assert_true(plan.large && plan.has_panel && !plan.more_below && !plan.more_right);
}

static void every_kind_has_a_face_of_its_own(void **state) {
    (void)state;
    static int32_t cells[FACES_MOST + 1];
    static tile_face seen[FACES_MOST];
    for (int i = 0; i <= FACES_MOST; i++) cells[i] = 1000 * (i + 1);
    const int counts[] = {FACES_ANIMALS, FACES_MOST, FACES_MOST + 1};
    for (int i = 0; i < 3; i++) {
        board_data data = {.rows = 1, .cols = counts[i], .cells = cells};
        face_set faces;
        const char *fault = faces_choose(&faces, &data, true);
        assert_int_equal(fault != NULL, counts[i] > FACES_MOST);
        for (int a = 0; !fault && a < counts[i]; a++) {
            seen[a] = faces_of(&faces, cells[a]);
            assert_int_equal(text_width(seen[a].text), 2);
            assert_int_equal(seen[a].is_picture, counts[i] == FACES_ANIMALS);
            for (int b = 0; b < a; b++)
                if (strcmp(seen[a].text, seen[b].text) == 0) fail_msg("%s twice", seen[a].text);
        }
        faces_free(&faces);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(picks_select_until_a_pair_links),
        cmocka_unit_test(a_pair_that_does_not_link_says_why),
        cmocka_unit_test(fast_picks_follow_their_tiles_through_shifts),
        cmocka_unit_test(a_pick_aimed_before_the_shift_is_dropped),
        cmocka_unit_test(a_dead_board_offers_a_shuffle_or_is_lost),
        cmocka_unit_test(undo_during_a_line_drops_the_waiting_picks),
        cmocka_unit_test(the_countdown_runs_only_in_timed_play),
        cmocka_unit_test(the_solver_judges_and_finishes),
        cmocka_unit_test(clicks_fall_on_the_cell_that_is_drawn_there),
        cmocka_unit_test(the_default_game_fills_a_plain_terminal),
        cmocka_unit_test(every_kind_has_a_face_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, finish);
}
