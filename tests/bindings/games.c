/* Plays seeded games with the C library, and prints each as a line of JSON: the deal, then every
 * call as [name, arguments, answer]. A refused call's answer is its reason. Each binding must
 * give the same answers. */
#include "llk.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { GAMES = 90, CALLS = 120, MOST_CELLS = 5000, MOST_PAIRS = 100000, STEPS = 20000 };

static const char *const verdicts[] = {"solvable", "unsolvable", "unknown"};
static llk_random dice = {1};
static llk_pair pairs[MOST_PAIRS];
static llk_pos points[MOST_CELLS];

static int below(int bound) { return (int)llk_random_below(&dice, (uint32_t)bound); }
static const char *truth(bool value) { return value ? "true" : "false"; }
static const char *comma(size_t index) { return index ? "," : ""; }
static void print_position(llk_pos at) { printf("[%d,%d]", at.row, at.col); }

static void print_positions(const llk_pos *positions, size_t count) {
    printf("[");
    for (size_t i = 0; i < count; i++) printf("%s", comma(i)), print_position(positions[i]);
    printf("]");
}

static void print_pair(llk_pair pair) { print_positions((llk_pos[]){pair.a, pair.b}, 2); }

static void print_pairs(size_t count) {
    if (count > MOST_PAIRS) abort();
    printf("[");
    for (size_t i = 0; i < count; i++) printf("%s", comma(i)), print_pair(pairs[i]);
    printf("]");
}

static void print_cells(const llk_board *board) {
    printf("[");
    for (int row = 0; row < llk_board_rows(board); row++) {
        printf("%s[", comma((size_t)row));
        for (int col = 0; col < llk_board_cols(board); col++)
            printf("%s%d", comma((size_t)col), llk_get(board, (llk_pos){row, col}));
        printf("]");
    }
    printf("]");
}

static void print_status(llk_status status) {
    status == LLK_OK ? printf(",null]") : printf(",\"%s\"]", llk_status_text(status));
}

/* Some are off the board. */
static llk_pos any_position(const llk_board *board) {
    const int row = below(llk_board_rows(board) + 1);
    return (llk_pos){row, below(llk_board_cols(board) + 1) - 1};
}

/* Most are moves. */
static llk_pair any_pair(llk_board *board) {
    size_t count = 0;
    llk_moves(board, pairs, MOST_PAIRS, &count);
    if (count && below(4)) return pairs[below((int)count)];
    const llk_pos first = any_position(board);
    return (llk_pair){first, any_position(board)};
}

static void ask(llk_board *board) {
    const llk_pair pair = any_pair(board);
    const llk_solve_options budget = {.max_steps = STEPS};
    llk_pair move;
    llk_solution solution;
    llk_verdict verdict;
    size_t count = 0;
    switch (below(7)) {
    case 0:
        printf(",[\"linked\","), print_pair(pair);
        printf(",%s", truth(llk_linked(board, pair.a, pair.b)));
        break;
    case 1:
        printf(",[\"path\","), print_pair(pair), printf(",");
        if (llk_path(board, pair.a, pair.b, points, MOST_CELLS, &count) == LLK_OK)
            print_positions(points, count);
        else
            printf("null");
        break;
    case 2:
        llk_moves(board, pairs, MOST_PAIRS, &count);
        printf(",[\"moves\",[],"), print_pairs(count);
        break;
    case 3:
        printf(",[\"hint\",[],");
        llk_hint(board, &move) == LLK_OK ? print_pair(move) : (void)printf("null");
        break;
    case 4:
        printf(",[\"safe_hint\",[%d],", STEPS);
        if (llk_safe_hint(board, &budget, &move, &verdict) == LLK_OK)
            printf("["), print_pair(move), printf(",\"%s\"]", verdicts[verdict]);
        else
            printf("null");
        break;
    case 5:
        if (llk_solve(board, &budget, pairs, MOST_PAIRS, &solution) != LLK_OK) abort();
        printf(",[\"solve\",[%d],[\"%s\",", STEPS, verdicts[solution.verdict]);
        print_pairs(solution.count);
        printf(",\"%s\",%" PRIu64 "]", solution.reason, solution.steps);
        break;
    default:
        printf(",[\"counts\",[],[%zu,%zu]", llk_tiles_left(board), llk_history_depth(board));
        break;
    }
    printf("]");
}

static void change(llk_board *board) {
    const int choice = below(20);
    const llk_pair pair = any_pair(board);
    if (choice < 15) {
        printf(",[\"remove\","), print_pair(pair);
        print_status(llk_remove(board, pair.a, pair.b));
    } else if (choice < 18) {
        printf(",[\"undo\",[]");
        print_status(llk_undo(board));
    } else if (choice < 19) {
        const int seed = below(1000), solvable = below(2);
        printf(",[\"shuffle\",[%d,%s]", seed, truth(solvable));
        print_status((solvable ? llk_shuffle_solvable : llk_shuffle)(board, (uint64_t)seed));
    } else {
        const llk_pos tiles[] = {pair.a, pair.b, any_position(board)};
        const size_t count = below(4) ? 2 : 3;
        printf(",[\"remove_tiles\",["), print_positions(tiles, count), printf("]");
        print_status(llk_remove_tiles(board, tiles, count));
    }
    static llk_motion motions[MOST_CELLS];
    size_t count = 0;
    llk_moved(board, motions, MOST_CELLS, &count);
    for (size_t i = 0; i < count; i++) pairs[i] = (llk_pair){motions[i].from, motions[i].to};
    printf(",[\"moved\",[],"), print_pairs(count), printf("]");
}

static void play(int game) {
    static const int sizes[][2] = {{8, 18}, {4, 4}, {6, 7}, {1, 12}, {9, 6}, {2, 40}, {4, 70}};
    static const int turns[] = {2, 2, 1, 3, LLK_ANY_TURNS};
    const int rows = sizes[game % 7][0], cols = sizes[game % 7][1];
    const llk_rules rules = {turns[game % 5], game % 4 != 3, (llk_shift)(game / 2 % 9), 0};
    const llk_deal_options options = {.seed = llk_random_next(&dice), .solvable = game % 3 == 0};
    static int32_t cells[MOST_CELLS];
    for (int i = 0; i < rows * cols; i += 2)
        cells[i] = cells[i + 1] = game % 2 == 0 || below(8) ? 1 : below(2) ? LLK_WALL : LLK_EMPTY;
    llk_board *board;
    if (llk_board_new(&board, rows, cols, cells, rules, "auto") != LLK_OK) abort();
    printf("{\"layout\":"), print_cells(board);
    size_t count = 0;
    const llk_status status = llk_deal(board, &options, pairs, MOST_PAIRS, &count);
    printf(",\"seed\":\"%" PRIu64 "\",\"options\":{\"solvable\":%s,\"turns\":%d,\"ring\":%s,"
           "\"shift\":\"%s\"},\"dealt\":\"%s\",\"calls\":[[\"cells\",[],",
           options.seed, truth(options.solvable), rules.max_turns, truth(rules.ring),
           llk_shift_name(rules.shift), llk_status_text(status));
    print_cells(board), printf("]");
    printf(",[\"solution\",[],");
    options.solvable ? print_pairs(count) : (void)printf("null");
    printf("]");
    if (game % 4 == 1) printf(",[\"prepare\",[]"), print_status(llk_board_prepare(board));
    for (int call = 0; call < CALLS && status == LLK_OK; call++) (below(2) ? ask : change)(board);
    printf(",[\"cells\",[],"), print_cells(board), printf("]]}\n");
    llk_board_free(board);
}

int main(void) {
    for (int game = 0; game < GAMES; game++) play(game);
    return 0;
}
