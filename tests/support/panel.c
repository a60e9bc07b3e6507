#include "panel.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

static size_t area(const panel *self) { return (size_t)self->rows * (size_t)self->cols; }

/* Exactly the size asked for, so that the sanitizers see a step past either end. */
static void *zeroed(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (!block) abort();
    return block;
}

static void enrol(panel *self, const llk_core *core, llk_isa isa) {
    llk_options options = {.core = core, .isa = isa};
    llk_board *board;
    llk_status status =
        llk_board_new_with(&board, self->rows, self->cols, self->cells, self->rules, &options);
    bool supported = !core || llk_core_supports(core, self->rows, self->cols, self->rules);
    assert_int_equal(status, supported ? LLK_OK : LLK_UNSUPPORTED);
    assert_true(self->count < PANEL_MOST);
    if (supported) self->boards[self->count++] = board;
}

void panel_open(panel *self, int rows, int cols, const int32_t *cells, llk_rules rules) {
    *self = (panel){.rows = rows, .cols = cols, .rules = rules};
    self->cells = zeroed(area(self), sizeof *cells);
    if (cells) memcpy(self->cells, cells, area(self) * sizeof *cells);
    self->judge = oracle_new(rows, cols, self->cells, rules.ring);
    assert_true(self->judge != NULL);
    for (int isa = LLK_ISA_PORTABLE; isa <= (int)llk_best_isa(); isa++) {
        for (size_t i = 0; isa <= LLK_ISA_AVX2 && i < llk_core_count(); i++) /* all a core knows */
            enrol(self, llk_core_at(i), (llk_isa)isa);
        enrol(self, NULL, (llk_isa)isa);
        enrol(self, NULL, (llk_isa)isa);
        assert_int_equal(llk_board_prepare(self->boards[self->count - 1]), LLK_OK);
    }
}

void panel_close(panel *self) {
    for (size_t i = 0; i < self->count; i++) llk_board_free(self->boards[i]);
    oracle_free(self->judge);
    free(self->cells);
}

void panel_set(panel *self, llk_pos at, int32_t cell) {
    self->cells[at.row * self->cols + at.col] = cell;
    for (size_t i = 0; i < self->count; i++)
        assert_int_equal(llk_set(self->boards[i], at, cell), LLK_OK);
}

void panel_reload(panel *self, const int32_t *cells) {
    memmove(self->cells, cells, area(self) * sizeof *cells);
    for (size_t i = 0; i < self->count; i++)
        assert_int_equal(llk_board_reload(self->boards[i], cells), LLK_OK);
}

static bool within(const panel *self, llk_pos at, int margin) {
    return at.row >= -margin && at.row < self->rows + margin && at.col >= -margin &&
           at.col < self->cols + margin;
}

static bool equal(llk_pos a, llk_pos b) { return a.row == b.row && a.col == b.col; }

int32_t panel_get(const panel *self, llk_pos at) {
    return within(self, at, 0) ? self->cells[at.row * self->cols + at.col] : LLK_WALL;
}

llk_status panel_status(panel *self, llk_pair pair) {
    int32_t first = panel_get(self, pair.a), second = panel_get(self, pair.b);
    if (!within(self, pair.a, 0) || !within(self, pair.b, 0)) return LLK_OFF_BOARD;
    if (equal(pair.a, pair.b)) return LLK_SAME_CELL;
    if (first <= 0 || second <= 0) return LLK_NOT_A_TILE;
    if (first != second) return LLK_KINDS_DIFFER;
    return oracle_linked(self->judge, pair.a, pair.b, self->rules.max_turns) ? LLK_OK : LLK_NO_PATH;
}

void panel_fail(const panel *self, const llk_board *board, llk_pair pair, const char *problem) {
    print_error("llk 1 rows=%d cols=%d ring=%s ", self->rows, self->cols,
                self->rules.ring ? "yes" : "no");
    if (self->rules.max_turns == LLK_ANY_TURNS)
        print_error("turns=any\n");
    else
        print_error("turns=%d\n", self->rules.max_turns);
    for (size_t i = 0; i < area(self); i++) {
        char end = (i + 1) % (size_t)self->cols ? ' ' : '\n';
        if (self->cells[i] > 0)
            print_error("%d%c", (int)self->cells[i], end);
        else
            print_error("%c%c", self->cells[i] == LLK_WALL ? '#' : '.', end);
    }
    bool linked = oracle_linked(self->judge, pair.a, pair.b, self->rules.max_turns);
    print_error("expect link %d,%d %d,%d %s\n", (int)pair.a.row, (int)pair.a.col, (int)pair.b.row,
                (int)pair.b.col, linked ? "yes" : "no");
    fail_msg("%s (%s): %s", llk_core_name(llk_board_core(board)),
             llk_isa_name(llk_board_isa(board)), problem);
}

void panel_expect_single(panel *self, llk_board *board, const llk_pair *pairs, size_t count,
                         const bool *answers) {
    for (size_t i = 0; i < count; i++)
        if (llk_linked(board, pairs[i].a, pairs[i].b) != answers[i])
            panel_fail(self, board, pairs[i], "llk_linked is wrong");
}

void panel_expect_batch(panel *self, llk_board *board, const llk_pair *pairs, size_t count,
                        const bool *answers) {
    /* Neither 0 nor 1, so that an answer left unwritten shows, and so does one past the end. */
    enum { UNWRITTEN = 0x5a, GUARD = 32 };
    static unsigned char out[(1 << 13) + GUARD];
    assert_true(count + GUARD <= sizeof out);
    memset(out, UNWRITTEN, count + GUARD);
    size_t reported = llk_linked_many(board, pairs, count, (bool *)out), linked = 0;
    for (size_t i = 0; i < count; i++) {
        if (out[i] != answers[i]) panel_fail(self, board, pairs[i], "llk_linked_many is wrong");
        linked += answers[i];
    }
    llk_pair first = count ? pairs[0] : (llk_pair){{0, 0}, {0, 0}};
    if (reported != linked) panel_fail(self, board, first, "llk_linked_many miscounts");
    if (out[count] != UNWRITTEN || memcmp(out + count, out + count + 1, GUARD - 1) != 0)
        panel_fail(self, board, first, "llk_linked_many writes past its answers");
}

void panel_check_links(panel *self, const llk_pair *pairs, size_t count) {
    bool *answers = zeroed(count, sizeof *answers);
    llk_pair *exact = zeroed(count, sizeof *exact);
    for (size_t i = 0; i < count; i++) {
        exact[i] = pairs[i];
        answers[i] = panel_status(self, pairs[i]) == LLK_OK;
        self->linked += answers[i];
    }
    self->asked += count;
    for (size_t i = 0; i < self->count; i++) {
        panel_expect_single(self, self->boards[i], exact, count, answers);
        panel_expect_batch(self, self->boards[i], exact, count, answers);
    }
    free(exact);
    free(answers);
}

static int sign(int value) { return (value > 0) - (value < 0); }

/* The steps of a legal path through these points, or -1. */
static int walk(const panel *self, const llk_pos *points, size_t count) {
    int steps = 0;
    for (size_t i = 1; i < count; i++) {
        llk_pos at = points[i - 1], to = points[i];
        if (!within(self, to, self->rules.ring)) return -1;
        if ((at.row == to.row) == (at.col == to.col)) return -1;
        if (i >= 2 && (at.row == to.row) == (at.row == points[i - 2].row)) return -1;
        for (; !equal(at, to); steps++) {
            if (steps > 0 && within(self, at, 0) && panel_get(self, at) != LLK_EMPTY) return -1;
            at = (llk_pos){at.row + sign(to.row - at.row), at.col + sign(to.col - at.col)};
        }
    }
    return steps;
}

static void expect_path(panel *self, llk_board *board, llk_pair pair, llk_pos *points,
                        size_t count) {
    size_t found = 0;
    if (llk_path(board, pair.a, pair.b, points, count, &found) != LLK_OK)
        panel_fail(self, board, pair, "llk_path finds no path");
    if (found != count) panel_fail(self, board, pair, "the path lacks the fewest turns");
}

void panel_check_path(panel *self, llk_pair pair) {
    llk_status status = panel_status(self, pair);
    if (status != LLK_OK) {
        size_t count;
        for (size_t i = 0; i < self->count; i++)
            if (llk_path(self->boards[i], pair.a, pair.b, NULL, 0, &count) != status)
                panel_fail(self, self->boards[i], pair, "llk_path gives the wrong status");
        return;
    }
    int turns, steps;
    assert_true(oracle_best(self->judge, pair.a, pair.b, &turns, &steps));
    size_t count = (size_t)turns + 2;
    llk_pos *first = zeroed(count, sizeof *first), *points = zeroed(count, sizeof *points);
    expect_path(self, self->boards[0], pair, first, count);
    if (!equal(first[0], pair.a) || !equal(first[count - 1], pair.b))
        panel_fail(self, self->boards[0], pair, "the path does not join the tiles");
    if (walk(self, first, count) != steps)
        panel_fail(self, self->boards[0], pair, "the path is illegal, or lacks the fewest steps");
    for (size_t i = 0; i < self->count; i++) {
        expect_path(self, self->boards[i], pair, points, count);
        if (memcmp(first, points, count * sizeof *points) != 0)
            panel_fail(self, self->boards[i], pair, "the path differs between cores");
        expect_path(self, self->boards[i], pair_reversed(pair), points, count);
        for (size_t k = 0; k < count; k++)
            if (!equal(points[k], first[count - 1 - k]))
                panel_fail(self, self->boards[i], pair, "b,a does not give the reverse of a,b");
    }
    free(points);
    free(first);
}

void panel_check_cells(const panel *self) {
    int32_t *cells = zeroed(area(self), sizeof *cells);
    size_t tiles = 0;
    for (size_t i = 0; i < area(self); i++) tiles += self->cells[i] > 0;
    for (size_t i = 0; i < self->count; i++) {
        llk_board_cells(self->boards[i], cells);
        assert_true(memcmp(cells, self->cells, area(self) * sizeof *cells) == 0);
        assert_int_equal(llk_tiles_left(self->boards[i]), tiles);
    }
    free(cells);
}
