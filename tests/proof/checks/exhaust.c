/* Tests the file that is included before it on every board of ROWS x COLS, whose cells are empty,
 * walls or one of two kinds. A core is built fresh for each, and also follows them by updates. */
#include "llk_core.h"
#include "oracle.h"

#include <stdlib.h>

#ifdef __clang_analyzer__ /* the lint has no such file */
enum { ROWS = 2, COLS = 4 };
bool linked(int **board, int rows, int cols, int r1, int c1, int r2, int c2);
#endif

enum { EXHAUST_CELLS = ROWS * COLS };
static int32_t exhaust_cells[EXHAUST_CELLS];

static llk_pos exhaust_place(int cell) { return (llk_pos){cell / COLS, cell % COLS}; }

#ifdef CORE
enum { EXHAUST_LEAST_RING = 0 };

static llk_board *exhaust_build(bool ring) {
    const llk_options options = {.core = &CORE, .isa = LLK_ISA_PORTABLE};
    llk_board *board;
    if (llk_board_new_with(&board, ROWS, COLS, exhaust_cells, (llk_rules){2, ring, 0, 0},
                           &options) != LLK_OK)
        exit(1);
    return board;
}

static bool exhaust_agrees(oracle *judge, bool ring) {
    static llk_board *followers[2];
    if (!followers[ring]) followers[ring] = exhaust_build(ring);
    llk_board *fresh = exhaust_build(ring);
    bool agrees = llk_board_reload(followers[ring], exhaust_cells) == LLK_OK;
    for (int pair = 0; pair < EXHAUST_CELLS * EXHAUST_CELLS; pair++) {
        const llk_pos a = exhaust_place(pair / EXHAUST_CELLS),
                      b = exhaust_place(pair % EXHAUST_CELLS);
        const bool truth = oracle_linked(judge, a, b, 2);
        agrees &= llk_linked(fresh, a, b) == truth && llk_linked(followers[ring], a, b) == truth;
    }
    llk_board_free(fresh);
    return agrees;
}
#else
enum { EXHAUST_LEAST_RING = 1 };

static bool exhaust_agrees(oracle *judge, bool ring) {
    static int *board[ROWS + 2];
    for (int row = 0; row < ROWS + 2; row++)
        if (!board[row]) board[row] = calloc(COLS + 2, sizeof(int));
    for (int n = 0; n < EXHAUST_CELLS; n++)
        board[n / COLS + 1][n % COLS + 1] = exhaust_cells[n] == LLK_WALL ? 3 : exhaust_cells[n];
    bool agrees = ring;
    for (int pair = 0; pair < EXHAUST_CELLS * EXHAUST_CELLS; pair++) {
        const int first = pair / EXHAUST_CELLS, second = pair % EXHAUST_CELLS;
        if (first == second || exhaust_cells[first] <= 0 ||
            exhaust_cells[first] != exhaust_cells[second])
            continue;
        const llk_pos a = exhaust_place(first), b = exhaust_place(second);
        agrees &= linked(board, ROWS + 2, COLS + 2, a.row + 1, a.col + 1, b.row + 1, b.col + 1) ==
                  oracle_linked(judge, a, b, 2);
    }
    return agrees;
}
#endif

int main(void) {
    static const int32_t values[4] = {LLK_EMPTY, 1, 2, LLK_WALL};
    /* An odd step visits every board, in an order that changes many cells. */
    for (unsigned turn = 0, board = 0; turn < 1u << 2 * EXHAUST_CELLS;
         turn++, board += 0x9e3779b1u) {
        for (int n = 0; n < EXHAUST_CELLS; n++) exhaust_cells[n] = values[board >> 2 * n & 3];
        for (int ring = EXHAUST_LEAST_RING; ring < 2; ring++) {
            oracle *judge = oracle_new(ROWS, COLS, exhaust_cells, ring);
            if (!exhaust_agrees(judge, ring)) exit(1);
            oracle_free(judge);
        }
    }
    return 0;
}
