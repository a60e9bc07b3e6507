/* A program as a user of release 0.2.0 wrote it. It calls what that release added, and prints all
 * that a seed or a board decides. Which safe hint is given is the solver's choice, and is not shown. */
#include "llk_core.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_CELLS = 16 * 30 };

static void must(llk_status status) {
    if (status == LLK_OK) return;
    printf("failed: %s\n", llk_status_text(status));
    exit(1);
}

static uint64_t digest(uint64_t sum, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) sum = (sum ^ ((const uint8_t *)data)[i]) * 0x100000001b3;
    return sum;
}

/* The cells, what the last step moved, and the depth of the history. */
static void show(const char *what, const llk_board *board) {
    int32_t cells[MOST_CELLS] = {0};
    llk_motion motions[MOST_CELLS];
    size_t count;
    llk_board_cells(board, cells);
    must(llk_moved(board, motions, MOST_CELLS, &count));
    printf(" %s=%016" PRIx64 "/%zu", what,
           digest(digest(1, cells, sizeof cells), motions, count * sizeof *motions),
           llk_history_depth(board));
}

static llk_board *new_board(int rows, int cols, const int32_t *cells, llk_rules rules) {
    llk_board *board;
    must(llk_board_new(&board, rows, cols, cells, rules, "auto"));
    return board;
}

static llk_board *dealt(int rows, int cols, llk_rules rules, uint64_t seed, bool solvable) {
    int32_t cells[MOST_CELLS];
    for (int i = 0; i < rows * cols; i++) cells[i] = seed % 3 == 0 && i % 19 == 4 && i < 38 ? LLK_WALL : 1;
    llk_board *board = new_board(rows, cols, cells, rules);
    must(llk_deal(board, &(llk_deal_options){seed, 0, 0, solvable}, NULL, 0, NULL));
    return board;
}

static void use_aids(int rows, int cols, llk_rules rules, uint64_t seed) {
    llk_board *board = dealt(rows, cols, rules, seed, false);
    printf("%dx%d %s:", rows, cols, llk_shift_name(rules.shift));
    llk_pos bomb[MOST_CELLS];
    size_t count = 0;
    for (llk_pos at = {0, 0}; at.row < rows; at.row++)
        for (at.col = 0; at.col < cols; at.col++)
            if (llk_get(board, at) == 1 || llk_get(board, at) == 5) bomb[count++] = at;
    must(llk_remove_tiles(board, bomb, count));
    show("bomb", board);
    must(llk_shuffle_solvable(board, seed));
    show("shuffle", board);
    must(llk_undo(board));
    show("undo", board);
    llk_forget_history(board);
    show("forget", board);
    putchar('\n');
    llk_board_free(board);
}

/* After the first hint, the least budget must do. */
static void follow_safe_hints(llk_shift shift) {
    llk_board *board = dealt(6, 8, (llk_rules){2, true, shift, 0}, 7, true);
    const llk_solve_options least = {1, NULL, NULL}, *budget = NULL;
    llk_pair move;
    llk_verdict verdict;
    int safe = 0;
    for (; llk_safe_hint(board, budget, &move, &verdict) == LLK_OK; budget = &least) {
        safe += verdict == LLK_SOLVABLE;
        must(llk_remove(board, move.a, move.b));
    }
    printf("%s: %d safe hints, %zu tiles left, verdict %d\n", llk_shift_name(shift), safe,
           llk_tiles_left(board), verdict);
    llk_board_free(board);
}

static void ask_once(const char *what, llk_board *board, uint64_t steps) {
    llk_pair move = {{-1, -1}, {-1, -1}};
    llk_verdict verdict;
    const llk_status status = llk_safe_hint(board, &(llk_solve_options){steps, NULL, NULL}, &move, &verdict);
    printf("%s: status %d, verdict %d", what, status, verdict);
    if (status == LLK_OK) printf(", %d,%d %d,%d", move.a.row, move.a.col, move.b.row, move.b.col);
    putchar('\n');
    llk_board_free(board);
}

static void be_refused(void) {
    llk_board *board = new_board(1, 4, (const int32_t[]){1, 2, 0, 1}, llk_classic_rules());
    printf("refusals: %d", llk_remove_tiles(board, (const llk_pos[]){{0, 0}, {1, 0}}, 2));
    printf(" %d", llk_remove_tiles(board, (const llk_pos[]){{0, 0}, {0, 2}}, 2));
    printf(" %d", llk_remove_tiles(board, (const llk_pos[]){{0, 0}, {0, 0}}, 2));
    printf(" %d (%s)", llk_shuffle_solvable(board, 1), llk_status_text(LLK_ODD_KIND));
    must(llk_remove_tiles(board, (const llk_pos[]){{0, 0}, {0, 1}, {0, 3}}, 3));
    printf(" %d\n", llk_shuffle_solvable(board, 1));
    llk_board_free(board);
}

/* A user's core knows two instruction sets only, whatever the processor has. */
static bool is_old_isa(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    (void)state, (void)a, (void)b;
    return grid->isa == LLK_ISA_PORTABLE || grid->isa == LLK_ISA_AVX2;
}

static void use_cores(void) {
    for (size_t i = 0; i < 10; i++) printf("%s ", llk_core_name(llk_core_at(i)));
    static const llk_core own = {.name = "own", .max_turns = 2, .linked = is_old_isa};
    llk_board *board;
    must(llk_board_new_with(&board, 1, 2, (const int32_t[]){1, 1}, llk_classic_rules(),
                            &(llk_options){.core = &own}));
    printf("%s %d\n", llk_isa_name(LLK_ISA_AVX512), llk_linked(board, (llk_pos){0, 0}, (llk_pos){0, 1}));
    llk_board_free(board);
}

int main(void) {
    static const int sizes[][2] = {{6, 8}, {8, 18}, {16, 30}};
    const llk_rules no_ring = {2, false, LLK_SHIFT_NONE, 0};
    uint64_t seed = 0;
    use_cores();
    for (int shift = LLK_SHIFT_NONE; shift <= LLK_SHIFT_OUTWARD_Y; shift++) {
        for (int size = 0; size < 3; size++) {
            seed += 1 + (size == 2);
            use_aids(sizes[size][0], sizes[size][1], (llk_rules){2, seed % 5 != 0, (llk_shift)shift, 0}, seed);
        }
        follow_safe_hints((llk_shift)shift);
    }
    ask_once("lost", new_board(2, 3, (const int32_t[]){1, 2, 3, 2, 1, 3}, no_ring), 0);
    ask_once("dead", new_board(2, 2, (const int32_t[]){1, 2, 2, 1}, no_ring), 0);
    ask_once("no budget", dealt(8, 18, llk_classic_rules(), 1, false), 1);
    be_refused();
    return 0;
}
