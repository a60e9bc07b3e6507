#include "exhaustive.h"

#include "testing.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MOVES = EXHAUSTIVE_MAX_CELLS * EXHAUSTIVE_MAX_CELLS / 2, BUCKETS = 1 << 14 };

typedef struct position {
    struct position *next;
    int8_t cells[EXHAUSTIVE_MAX_CELLS];
} position;

/* False if the position has been seen before. */
static bool visit(const llk_board *board, position **seen) {
    int32_t cells[EXHAUSTIVE_MAX_CELLS] = {0};
    llk_board_cells(board, cells);
    position now;
    uint32_t hash = 0;
    for (int i = 0; i < EXHAUSTIVE_MAX_CELLS; i++) {
        now.cells[i] = (int8_t)(cells[i] == LLK_WALL ? -1 : cells[i]);
        hash = (hash + (uint8_t)now.cells[i]) * 2654435761u;
    }
    position **bucket = &seen[(hash >> 16) % BUCKETS];
    for (const position *old = *bucket; old; old = old->next)
        if (memcmp(old->cells, now.cells, sizeof now.cells) == 0) return false;
    now.next = *bucket;
    *bucket = malloc(sizeof now);
    if (!*bucket) abort();
    **bucket = now;
    return true;
}

static bool wins(llk_board *board, position **seen) {
    if (llk_tiles_left(board) == 0) return true;
    if (!visit(board, seen)) return false;
    llk_pair moves[MOST_MOVES];
    size_t count;
    assert_int_equal(llk_moves(board, moves, MOST_MOVES, &count), LLK_OK);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(llk_remove(board, moves[i].a, moves[i].b), LLK_OK);
        if (wins(board, seen)) return true;
        assert_int_equal(llk_undo(board), LLK_OK);
    }
    return false;
}

bool exhaustive_solvable(const llk_board *board) {
    assert_true(llk_board_rows(board) * llk_board_cols(board) <= EXHAUSTIVE_MAX_CELLS);
    position *seen[BUCKETS] = {0};
    llk_board *copy;
    assert_int_equal(llk_board_clone(&copy, board), LLK_OK);
    const bool won = wins(copy, seen);
    llk_board_free(copy);
    for (size_t i = 0; i < BUCKETS; i++) {
        for (position *old = seen[i], *next; old; old = next) {
            next = old->next;
            free(old);
        }
    }
    return won;
}

void assert_moves_clear(const llk_board *board, const llk_pair *moves, size_t count) {
    llk_board *copy;
    assert_int_equal(llk_board_clone(&copy, board), LLK_OK);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(llk_remove(copy, moves[i].a, moves[i].b), LLK_OK);
    assert_int_equal(llk_tiles_left(copy), 0);
    llk_board_free(copy);
}

llk_board *full_board(int rows, int cols, llk_rules rules) {
    int32_t *cells = calloc((size_t)rows * (size_t)cols, sizeof *cells);
    if (!cells) abort();
    for (int i = 0; i < rows * cols; i++) cells[i] = 1;
    llk_board *board;
    assert_int_equal(llk_board_new(&board, rows, cols, cells, rules, "auto"), LLK_OK);
    free(cells);
    return board;
}

llk_board *dealt_board(int rows, int cols, llk_rules rules, llk_deal_options options) {
    llk_board *board = full_board(rows, cols, rules);
    assert_int_equal(llk_deal(board, &options, NULL, 0, NULL), LLK_OK);
    return board;
}
