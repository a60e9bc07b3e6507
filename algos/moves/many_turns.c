/* All moves of a sparse board, under a limit above two turns. Asking the core about each pair costs
 * by the pair, and the graph of runs costs by the cell, so either can be far quicker than the
 * other. A few sample queries tell what the pairs would cost, and the runs get that as a budget.
 */
#include "moves.h"

#include <float.h>
#include <string.h>

enum { LLK_MANY_TURNS_SAMPLES = 32 };

/* The pairs of one kind: those of the board's pair cache if it is valid, or else these. */
typedef struct {
    llk_board *board;
    llk_list tiles; /* of uint64_t: kind and id, sorted */
    uint64_t count;
} llk_many_turns_pairs;

/* The end of the kind that starts at `first`. */
static size_t llk_many_turns_kind_end(const llk_list *tiles, size_t first) {
    const uint64_t *keys = (const uint64_t *)tiles->items;
    size_t end = first + 1;
    while (end < tiles->count && keys[end] >> 32 == keys[first] >> 32) end++;
    return end;
}

static bool llk_many_turns_gather(llk_many_turns_pairs *pairs) {
    const llk_grid *grid = &pairs->board->grid;
    if (!llk_list_reserve(grid, &pairs->tiles, pairs->board->tiles, sizeof(uint64_t))) return false;
    uint64_t *keys = (uint64_t *)pairs->tiles.items;
    for (int row = 0; row < grid->rows; row++) {
        const int32_t *cells = llk_grid_cell(grid, row, 0);
        for (int col = 0; col < grid->cols; col++)
            if (cells[col] > 0)
                keys[pairs->tiles.count++] = (uint64_t)cells[col] << 32 | llk_moves_id(row, col);
    }
    if (!llk_moves_sort(grid, &pairs->tiles)) return false;
    for (size_t first = 0, end; first < pairs->tiles.count; first = end) {
        end = llk_many_turns_kind_end(&pairs->tiles, first);
        pairs->count += (uint64_t)(end - first) * (end - first - 1) / 2;
    }
    return true;
}

/* Asks about `count` pairs, spread evenly over all of them. */
static void llk_many_turns_sample(const llk_many_turns_pairs *pairs, uint64_t count) {
    llk_board *board = pairs->board;
    const uint64_t step = pairs->count / count, *keys = (const uint64_t *)pairs->tiles.items;
    for (uint64_t i = 0; board->pair_cache_valid && i < count; i++) {
        const llk_pair pair = ((const llk_pair *)board->pair_cache.items)[i * step];
        llk_linked(board, pair.a, pair.b);
    }
    llk_random random = {0};
    uint64_t seen = 0, asked = 0;
    for (size_t first = 0, end; first < pairs->tiles.count; first = end) {
        end = llk_many_turns_kind_end(&pairs->tiles, first);
        const uint32_t size = (uint32_t)(end - first);
        for (seen += (uint64_t)size * (size - 1) / 2; asked < count && asked * step < seen;
             asked++) {
            const uint32_t a = llk_random_below(&random, size);
            const uint32_t b = (a + 1 + llk_random_below(&random, size - 1)) % size;
            llk_linked(board, llk_moves_position((uint32_t)keys[first + a]),
                       llk_moves_position((uint32_t)keys[first + b]));
        }
    }
}

/* What asking about every pair would cost. Only `auto` counts its work. A named core
   gets the pairs only where these are few enough for the cache. */
static double llk_many_turns_cost(const llk_many_turns_pairs *pairs) {
    const llk_board *board = pairs->board;
    if (!board->hooks.blocks) return board->pair_cache_valid ? 0 : DBL_MAX;
    uint64_t count = pairs->count / 128;
    if (count < 2) return 0;
    if (count > LLK_MANY_TURNS_SAMPLES) count = LLK_MANY_TURNS_SAMPLES;
    const uint64_t before = board->hooks.blocks(board);
    llk_many_turns_sample(pairs, count);
    const uint64_t cost =
        count * LLK_MOVES_COST_QUERY + (board->hooks.blocks(board) - before) * LLK_MOVES_COST_BLOCK;
    return (double)cost / (double)count * (double)pairs->count;
}

/* Runs are worth a try if they win even with every group walking the whole board, or if giving
   them up would lose next to nothing. */
static bool llk_many_turns_worth_runs(const llk_board *board, double budget) {
    const double cells = (double)board->grid.rows * (double)board->grid.cols;
    const double start = cells * (double)LLK_MOVES_COST_START;
    const size_t rounds = (board->tiles + 63) / 64 * (size_t)llk_min(board->grid.max_turns + 1, 16);
    const size_t runs = 2 * board->tiles + (size_t)board->grid.rows + (size_t)board->grid.cols;
    return budget > 16 * start ||
           budget > start + (double)rounds * (double)llk_moves_round_cost(&board->grid, runs);
}

/* The plain loop. Going through the tiles in row-major order gives the moves in order. */
static llk_status llk_many_turns_ask_all(const llk_many_turns_pairs *pairs, llk_pair *moves,
                                         size_t capacity, size_t *count) {
    llk_board *board = pairs->board;
    if (board->pair_cache_valid) {
        *count = llk_pair_cache_moves(board, moves, capacity, false);
        return LLK_OK;
    }
    const uint64_t *keys = (const uint64_t *)pairs->tiles.items;
    const size_t tiles = pairs->tiles.count;
    llk_list order = {NULL, 0, 0}; /* of uint64_t: each tile's id, and its place among `keys` */
    if (!llk_list_reserve(&board->grid, &order, tiles, sizeof(uint64_t))) return LLK_NO_MEMORY;
    uint64_t *places = (uint64_t *)order.items;
    for (; order.count < tiles; order.count++)
        places[order.count] = keys[order.count] << 32 | order.count;
    const bool sorted = llk_moves_sort(&board->grid, &order);
    for (size_t i = 0; sorted && i < tiles; i++) {
        const size_t a = (uint32_t)places[i];
        for (size_t b = a + 1; b < tiles && keys[b] >> 32 == keys[a] >> 32; b++) {
            const llk_pair pair = {llk_moves_position((uint32_t)keys[a]),
                                   llk_moves_position((uint32_t)keys[b])};
            if (llk_linked(board, pair.a, pair.b) && (*count)++ < capacity)
                moves[*count - 1] = pair;
        }
    }
    llk_list_free(&board->grid, &order);
    return sorted ? LLK_OK : LLK_NO_MEMORY;
}

static llk_status llk_many_turns_list(const llk_many_turns_pairs *pairs, llk_pair *moves,
                                      size_t capacity, size_t *count) {
    const llk_board *board = pairs->board;
    /* Both costs are rough, so another way must promise to take half the time. */
    const double budget = llk_many_turns_cost(pairs) / 2;
    const llk_grid *grid = &board->grid;
    llk_moves_set set;
    memset(&set, 0, sizeof set);
    set.grid = grid;
    const bool worth_regions =
        grid->max_turns >= LLK_MOVES_REGION_TURNS &&
        budget > (double)grid->rows * (double)grid->cols * (double)LLK_MOVES_COST_FILL;
    if ((worth_regions && llk_moves_regions(&set)) ||
        (llk_many_turns_worth_runs(board, budget) && llk_moves_by_runs(&set, board->tiles, budget)))
        return llk_moves_hand_over(&set, moves, capacity, count);
    llk_list_free(grid, &set.keys);
    return llk_many_turns_ask_all(pairs, moves, capacity, count);
}

llk_status llk_moves_many_turns(llk_board *board, llk_pair *moves, size_t capacity, size_t *count) {
    if (board->tiles < 2) return LLK_OK;
    llk_many_turns_pairs pairs = {board, {NULL, 0, 0}, 0};
    llk_status status = llk_pair_cache_refresh(board);
    if (status == LLK_OK) pairs.count = board->pair_cache.count;
    if (status == LLK_UNSUPPORTED) status = llk_many_turns_gather(&pairs) ? LLK_OK : LLK_NO_MEMORY;
    if (status == LLK_OK) status = llk_many_turns_list(&pairs, moves, capacity, count);
    llk_list_free(&board->grid, &pairs.tiles);
    return status;
}
