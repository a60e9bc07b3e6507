#include "game_model.h"

#include "oracle.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

static int below(llk_random *random, int bound) {
    return (int)llk_random_below(random, (uint32_t)bound);
}

void model_randomize(game_model *model, llk_random *random, int side) {
    static const int turns[] = {0, 1, 2, 2, 2, 3, 4, 7, LLK_ANY_TURNS};
    model->rows = 1 + below(random, side);
    model->cols = 1 + below(random, side);
    model->rules = llk_classic_rules();
    model->rules.max_turns = turns[below(random, sizeof turns / sizeof *turns)];
    model->rules.ring = below(random, 2);
    model->rules.shift = (llk_shift)below(random, MODEL_SHIFTS);
    int count = model->rows * model->cols, fill = 5 + below(random, 110);
    int walls = below(random, 2) * below(random, 30);
    int kinds = 1 + below(random, below(random, 2) ? 4 : count);
    int32_t spacing = below(random, 2) ? 1 : INT32_MAX / kinds;
    for (int i = 0; i < count; i++) {
        model->cells[i] = below(random, 100) < fill ? (1 + below(random, kinds)) * spacing : 0;
        if (below(random, 100) < walls) model->cells[i] = LLK_WALL;
    }
}

void model_parse(game_model *model, const char *text) {
    int count = 0;
    model->cols = (int)strcspn(text, "/");
    for (; *text; text++)
        if (*text != '/')
            model->cells[count++] = *text == '#' ? LLK_WALL : *text == '.' ? 0 : *text - '0';
    model->rows = count / model->cols;
    model->rules = llk_classic_rules();
}

llk_board *model_board(const game_model *model) {
    llk_board *board = NULL;
    assert_int_equal(
        llk_board_new(&board, model->rows, model->cols, model->cells, model->rules, "auto"),
        LLK_OK);
    return board;
}

int32_t *model_cell(game_model *model, llk_pos at) {
    return &model->cells[at.row * model->cols + at.col];
}

size_t model_moves(const game_model *model, llk_pair *moves) {
    oracle *judge = oracle_new(model->rows, model->cols, model->cells, model->rules.ring);
    assert_non_null(judge);
    size_t count = 0;
    int cols = model->cols, cells = model->rows * cols;
    for (int a = 0; a < cells; a++) {
        for (int b = a + 1; b < cells && model->cells[a] > 0; b++) {
            if (model->cells[a] != model->cells[b]) continue;
            llk_pair pair = {{a / cols, a % cols}, {b / cols, b % cols}};
            if (!oracle_linked(judge, pair.a, pair.b, model->rules.max_turns)) continue;
            if (moves) moves[count] = pair;
            count++;
        }
    }
    oracle_free(judge);
    return count;
}

/* Where a tile in this cell would slide to, if that were empty: the same cell if nowhere. */
static llk_pos slide(const game_model *model, llk_pos at) {
    llk_pos to = at;
    int row_cut = model->rows / 2, col_cut = model->cols / 2;
    switch (model->rules.shift) {
    case LLK_SHIFT_NONE: break;
    case LLK_SHIFT_DOWN: to.row++; break;
    case LLK_SHIFT_UP: to.row--; break;
    case LLK_SHIFT_LEFT: to.col--; break;
    case LLK_SHIFT_RIGHT: to.col++; break;
    case LLK_SHIFT_INWARD_X: to.col += (at.col < col_cut - 1) - (at.col > col_cut); break;
    case LLK_SHIFT_OUTWARD_X: to.col += at.col < col_cut ? -1 : 1; break;
    case LLK_SHIFT_INWARD_Y: to.row += (at.row < row_cut - 1) - (at.row > row_cut); break;
    case LLK_SHIFT_OUTWARD_Y: to.row += at.row < row_cut ? -1 : 1; break;
    }
    return to.row < 0 || to.col < 0 || to.row >= model->rows || to.col >= model->cols ? at : to;
}

void model_settle(game_model *model, int *labels) {
    for (bool moving = true; moving;) {
        moving = false;
        for (int i = 0; i < model->rows * model->cols; i++) {
            llk_pos to = slide(model, (llk_pos){i / model->cols, i % model->cols});
            if (model->cells[i] <= 0 || *model_cell(model, to) != LLK_EMPTY) continue;
            *model_cell(model, to) = model->cells[i];
            model->cells[i] = LLK_EMPTY;
            labels[to.row * model->cols + to.col] = labels[i];
            moving = true;
        }
    }
}

void assert_board_is(const llk_board *board, const game_model *model) {
    int32_t cells[MODEL_MAX_CELLS];
    size_t count = (size_t)model->rows * (size_t)model->cols, tiles = 0;
    llk_board_cells(board, cells);
    assert_memory_equal(cells, model->cells, count * sizeof *cells);
    for (size_t i = 0; i < count; i++) tiles += cells[i] > 0;
    assert_int_equal(llk_tiles_left(board), tiles);
}

bool assert_moves_agree(llk_board *board, const game_model *model, llk_random *random,
                        llk_pair *chosen) {
    static llk_pair want[MODEL_MAX_CELLS * MODEL_MAX_CELLS / 2];
    size_t count = model_moves(model, want), got_count = 0;
    llk_pair hint = {{-1, -1}, {-1, -1}};
    assert_int_equal(llk_hint(board, &hint), count ? LLK_OK : LLK_NO_MOVE);

    /* Room for one more than there are, and then for fewer: the rest must stay untouched. */
    size_t capacities[] = {count + 1, (size_t)below(random, (int)count + 1)};
    for (int i = 0; i < 2; i++) {
        size_t written = i == 0 ? count : capacities[i];
        llk_pair *got = calloc(count + 2, sizeof *got), blank = {{0, 0}, {0, 0}};
        assert_int_equal(llk_moves(board, got, capacities[i], &got_count), LLK_OK);
        assert_int_equal(got_count, count);
        assert_memory_equal(got, want, written * sizeof *got);
        assert_memory_equal(&got[written], &blank, sizeof blank);
        free(got);
    }
    if (count == 0) return false;
    assert_memory_equal(&hint, &want[0], sizeof hint);
    *chosen = want[below(random, (int)count)];
    return true;
}
