/* Fast cores make the library's checks themselves, so they get every pair that those refuse. */
#include "scatter.h"
#include "testing.h"

static const llk_pos sizes[] = {{1, 1},   {2, 3},   {8, 18},  {14, 14}, {16, 30}, {30, 30},
                                {32, 32}, {31, 33}, {62, 62}, {64, 64}, {5, 300}, {300, 5}};

/* Off the board, or the same as `good` once a core has masked, narrowed or multiplied it. */
static int32_t spoil(llk_random *random, int32_t good, int side) {
    int32_t choices[] = {-1, -2, -3, side, side + 1, side + 2, INT32_MIN, INT32_MAX, ~good};
    uint32_t power = 1u << scatter_between(random, 4, 31);
    switch (scatter_between(random, 0, 2)) {
    case 0: return (int32_t)((uint32_t)good + power);
    case 1: return (int32_t)((uint32_t)good - power);
    default: return choices[llk_random_below(random, LENGTH(choices))];
    }
}

/* The same offset as `at`, in an array whose rows are `stride` long. */
static llk_pos alias(llk_random *random, llk_pos at, int cols) {
    int strides[] = {cols, cols + 2, cols + 4, 16, 32, 64};
    int stride = strides[llk_random_below(random, LENGTH(strides))];
    int rows = scatter_between(random, 0, 1) ? 1 : -1;
    return (llk_pos){at.row + rows, at.col - rows * stride};
}

static llk_pair raw_pair(llk_random *random, const panel *on) {
    llk_pair pair = scatter_pair(random, on);
    switch (scatter_between(random, 0, 9)) {
    case 0: pair.a.row = spoil(random, pair.a.row, on->rows); break;
    case 1: pair.a.col = spoil(random, pair.a.col, on->cols); break;
    case 2: pair.a.row = pair.b.row = spoil(random, pair.a.row, on->rows); break;
    case 3: pair.a.col = pair.b.col = spoil(random, pair.a.col, on->cols); break;
    case 4: pair.a = alias(random, pair.a, on->cols); break;
    case 5: pair.a = pair.b; break;
    case 6: /* any two neighbours: walls and empty cells are equal too */
        pair.a = scatter_position(random, on);
        pair.b = (llk_pos){pair.a.row, pair.a.col + 1};
        break;
    default: break;
    }
    return scatter_between(random, 0, 1) ? pair : pair_reversed(pair);
}

static void batches_of_every_length(void **state) {
    (void)state;
    static const size_t long_ones[] = {63, 64, 65, 127, 128, 129, 255, 256, 257, 1025};
    static llk_pair pairs[1025];
    llk_random random = {1};
    for (size_t i = 0; i < 2 * LENGTH(sizes); i++) {
        llk_rules rules = {.max_turns = i % 2 ? 2 : (int)i / 2 % 4, .ring = i % 3};
        panel on;
        scatter_open(&random, &on, sizes[i / 2].row, sizes[i / 2].col, 400, rules);
        for (size_t k = 0; k <= 40 + LENGTH(long_ones); k++) {
            size_t count = k <= 40 ? k : long_ones[k - 41];
            for (size_t n = 0; n < count; n++)
                pairs[n] = k % 4 == i % 4 ? scatter_pair(&random, &on) : raw_pair(&random, &on);
            panel_check_links(&on, pairs, count);
        }
        for (size_t k = 0; k < on.count; k++)
            assert_int_equal(llk_linked_many(on.boards[k], NULL, 0, NULL), 0);
        assert_true(i < 2 || on.linked > 0);
        panel_close(&on);
    }
}

/* A count kept in narrow lanes would wrap. */
static void a_long_batch_in_which_every_pair_links(void **state) {
    (void)state;
    static llk_pair pairs[8000];
    llk_pair pair = {{0, 0}, {0, 1}};
    for (size_t i = 0; i < LENGTH(pairs); i++) pairs[i] = pair;
    for (size_t i = 1; i < LENGTH(sizes); i++) {
        panel on;
        panel_open(&on, sizes[i].row, sizes[i].col, NULL, (llk_rules){.max_turns = 2});
        panel_set(&on, pair.a, 1);
        panel_set(&on, pair.b, 1);
        panel_set(&on, (llk_pos){1, 0}, LLK_WALL);
        panel_check_links(&on, pairs, LENGTH(pairs));
        assert_int_equal(on.linked, LENGTH(pairs));
        panel_close(&on);
    }
}

static void each_refusal_has_its_status(void **state) {
    (void)state;
    llk_random random = {2};
    size_t seen[LLK_NO_PATH + 1] = {0};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        panel on;
        scatter_open(&random, &on, sizes[i].row, sizes[i].col, 500, llk_classic_rules());
        for (int k = 0; k < 200; k++) {
            llk_pair pair = raw_pair(&random, &on);
            llk_status status = panel_status(&on, pair);
            seen[status]++;
            panel_check_path(&on, pair);
            for (size_t n = 0; n < on.count && status != LLK_OK; n++) {
                assert_int_equal(llk_remove(on.boards[n], pair.a, pair.b), status);
                assert_int_equal(llk_get(on.boards[n], pair.a), panel_get(&on, pair.a));
            }
        }
        panel_check_cells(&on);
        panel_close(&on);
    }
    for (int status = LLK_OFF_BOARD; status <= LLK_NO_PATH; status++) assert_true(seen[status] > 0);
}

/* Neighbours link exactly when their kinds are equal, whether built so or set so. */
static void kinds_are_compared_in_full(void **state) {
    (void)state;
    static const int32_t values[] = {LLK_EMPTY, LLK_WALL, 1,       127,           128,      255,
                                     256,       257,      32768,   65535,         65536,    65537,
                                     0x1000001, 1 << 30,  0x10101, INT32_MAX - 1, INT32_MAX};
    for (size_t i = 1; i < LENGTH(sizes); i++) {
        llk_pos a = {sizes[i].row - 1, sizes[i].col - 1}, b = {a.row, a.col - 1};
        llk_pair pairs[16];
        for (size_t k = 0; k < LENGTH(pairs); k++)
            pairs[k] = k % 2 ? (llk_pair){a, b} : (llk_pair){b, a};
        llk_random random = {3};
        panel on;
        scatter_open(&random, &on, sizes[i].row, sizes[i].col, 900, llk_classic_rules());
        for (size_t k = 0; k < LENGTH(values) * LENGTH(values); k++) {
            panel_set(&on, a, values[k / LENGTH(values)]);
            panel_set(&on, b, values[k % LENGTH(values)]);
            if (k % 7 == i % 7) panel_reload(&on, on.cells);
            panel_check_links(&on, pairs, LENGTH(pairs));
        }
        assert_int_equal(on.linked, (LENGTH(values) - 2) * LENGTH(pairs));
        panel_close(&on);
    }
}

/* More kinds than a narrow table could number: only the last two tiles share one. */
static void more_kinds_than_sixteen_bits_hold(void **state) {
    (void)state;
    enum { SIDE = 260 };
    static int32_t cells[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) cells[i] = i + 1;
    cells[SIDE * SIDE - 1]--;
    panel on;
    panel_open(&on, SIDE, SIDE, cells, llk_classic_rules());
    llk_pair pairs[2 * SIDE];
    for (int col = 0; col < SIDE; col++) {
        pairs[col] = (llk_pair){{0, 0}, {0, col}};
        pairs[SIDE + col] = (llk_pair){{SIDE - 1, SIDE - 1}, {SIDE - 1, col}};
    }
    panel_check_links(&on, pairs, LENGTH(pairs));
    assert_int_equal(on.linked, 1);
    panel_close(&on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_of_every_length),
        cmocka_unit_test(a_long_batch_in_which_every_pair_links),
        cmocka_unit_test(each_refusal_has_its_status),
        cmocka_unit_test(kinds_are_compared_in_full),
        cmocka_unit_test(more_kinds_than_sixteen_bits_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
