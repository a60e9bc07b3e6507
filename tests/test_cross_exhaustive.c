/* Every occupancy of every shape up to 4x4, every pair of tiles, ring on and off, 0 to 3 turns. */
#include "panel.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 4, LIMITS = 4, MOST_PAIRS = 120, PATHS_UP_TO_CELLS = 9 };

typedef struct {
    llk_pair pairs[2][MOST_PAIRS]; /* as a,b and as b,a */
    int turns[MOST_PAIRS];
    size_t count;
} questions;

static void list_questions(panel *on, questions *list) {
    list->count = 0;
    for (int j = 0; j < on->rows * on->cols; j++)
        for (int i = 0; i < j; i++) {
            if (!on->cells[i] || !on->cells[j]) continue;
            llk_pair pair = {{i / on->cols, i % on->cols}, {j / on->cols, j % on->cols}};
            int turns, steps;
            if (!oracle_best(on->judge, pair.a, pair.b, &turns, &steps)) turns = LLK_ANY_TURNS;
            list->pairs[0][list->count] = pair;
            list->pairs[1][list->count] = pair_reversed(pair);
            list->turns[list->count++] = turns;
        }
}

/* These have one code path for all instruction sets, and take most of the time. */
static bool is_plain(const llk_board *board) {
    static const char *const names[] = {"scan", "corner", "dfs", "bfs01", "span"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(llk_core_name(llk_board_core(board)), names[i]) == 0) return true;
    return false;
}

static void drop_plain_twins(panel *on) {
    size_t kept = 0;
    for (size_t i = 0; i < on->count; i++)
        if (is_plain(on->boards[i]) && llk_board_isa(on->boards[i]) != llk_best_isa())
            llk_board_free(on->boards[i]);
        else
            on->boards[kept++] = on->boards[i];
    on->count = kept;
}

/* A new index need not be the same as one that has followed changes. */
static void build_afresh(panel *on) {
    panel old = *on;
    panel_open(on, old.rows, old.cols, old.cells, old.rules);
    panel_close(&old);
    if (on->rows * on->cols == SIDE * SIDE) drop_plain_twins(on);
}

/* LLK_TEST_STRIDE=N asks about only every Nth 4x4 board, for slow builds and emulators. */
static unsigned stride_for(int cells) {
    const char *text = getenv("LLK_TEST_STRIDE");
    long stride = text && cells == SIDE * SIDE ? strtol(text, NULL, 10) : 1;
    return stride > 1 ? (unsigned)stride : 1;
}

/* Single calls take one order and the batch the other; each instruction set swaps them. */
static void ask(panel *on, const questions *list) {
    bool answers[MOST_PAIRS];
    for (size_t i = 0; i < list->count; i++) answers[i] = list->turns[i] <= on->rules.max_turns;
    for (size_t i = 0; i < on->count; i++) {
        int order = (int)llk_board_isa(on->boards[i]) % 2;
        panel_expect_single(on, on->boards[i], list->pairs[order], list->count, answers);
        panel_expect_batch(on, on->boards[i], list->pairs[!order], list->count, answers);
    }
    if (on->rows * on->cols > PATHS_UP_TO_CELLS) return;
    for (size_t i = 0; i < list->count; i++) panel_check_path(on, list->pairs[0][i]);
}

/* A Gray code visits every occupancy by changing one cell at a time. Returns the pairs asked. */
static size_t check_shape(int rows, int cols, bool ring) {
    panel panels[LIMITS];
    for (int turns = 0; turns < LIMITS; turns++)
        panel_open(&panels[turns], rows, cols, NULL, (llk_rules){.max_turns = turns, .ring = ring});
    const unsigned stride = stride_for(rows * cols);
    size_t asked = 0;
    for (unsigned step = 1; step < 1u << (rows * cols); step++) {
        int flip = 0;
        while (!(step >> flip & 1)) flip++;
        for (panel *on = panels; on < panels + LIMITS; on++) {
            panel_set(on, (llk_pos){flip / cols, flip % cols}, !on->cells[flip]);
            if (rows * cols < SIDE * SIDE ? step % 2 : step % 61 == 0) build_afresh(on);
        }
        if (step % stride) continue;
        questions list;
        list_questions(panels, &list);
        for (int turns = 0; turns < LIMITS; turns++) ask(&panels[turns], &list);
        asked += list.count;
    }
    for (int turns = 0; turns < LIMITS; turns++) panel_close(&panels[turns]);
    return asked;
}

static void check_shapes(bool ring) {
    for (int rows = 1; rows <= SIDE; rows++)
        for (int cols = 1; cols <= SIDE; cols++) {
            /* Each pair of cells holds two tiles in a quarter of the occupancies. */
            const size_t cells = (size_t)rows * (size_t)cols;
            const size_t all = (cells * (cells - 1) / 2 << cells) / 4;
            const size_t asked = check_shape(rows, cols, ring), stride = stride_for(rows * cols);
            assert_true(stride == 1 ? asked == all : asked > all / stride / 2);
        }
}

static void every_small_board_with_a_ring(void **state) {
    (void)state;
    check_shapes(true);
}

static void every_small_board_without_a_ring(void **state) {
    (void)state;
    check_shapes(false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_board_with_a_ring),
        cmocka_unit_test(every_small_board_without_a_ring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
