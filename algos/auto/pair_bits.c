/* When the pair bits start and stop, and how the table catches up with them. See pair_bits.h. */
#include "fast/table_index.h"
#include "moves/moves.h"
#include "pair_bits_avx2.h"
#include "pair_bits_avx512.h"
#include "pair_bits_steps.h"

#include <string.h>

enum {
    LLK_PAIR_BITS_LEAST = 48,   /* fewer pairs are as quick to ask one by one, unless tiles move */
    LLK_PAIR_BITS_ROOM = 72,    /* states saved before their list first grows: a game of 8x18 */
    LLK_PAIR_BITS_WORTH = 4,    /* listings that repay a start */
    LLK_PAIR_BITS_PATIENCE = 4, /* moves in a row that gain nothing, before they stop */
    LLK_PAIR_BITS_WAIT = 64     /* moves to wait after they did not pay */
};

LLK_PAIR_BITS_STEPS(portable, static, llk_pair_sets_sort, llk_pair_sets_sweep,
                    llk_pair_bits_numbers);

/* ---- The table ---- */

/* `table` reads only the cell that it is told of, so it can hear of several changes late. */
void llk_pair_bits_tell_table(llk_board *board) {
    const llk_grid *grid = &board->grid;
    const int32_t *known = llk_table_kinds(board->table, false);
    uint32_t *untold = board->pair_bits->untold, rows = 0;
    for (int row = 0; row < grid->rows; row++) rows |= (uint32_t)(untold[row] != 0) << row;
    while (rows) {
        const int row = llk_lowest_bit(rows);
        const llk_pos at = llk_pos_at(row, llk_lowest_bit(untold[row]));
        untold[row] &= untold[row] - 1;
        rows ^= (uint32_t)(untold[row] == 0) << row;
        const int32_t before = known[llk_pair_bits_slot(at)];
        if (before != *llk_board_cell(board, at))
            board->core->update(grid, board->state, at, before);
    }
    board->table_behind = false;
    llk_link_connect(board);
}

static bool llk_pair_bits_late_query(void *state, llk_pos a, llk_pos b) {
    llk_board *board = (llk_board *)state;
    llk_pair_bits_tell_table(board);
    return llk_linked(board, a, b);
}

/* llk_linked itself then needs no test. */
static void llk_pair_bits_leave_table(llk_board *board) {
    board->table_behind = true;
    board->query = llk_pair_bits_late_query;
    board->query_state = board;
}

/* ---- Starting and stopping ---- */

void llk_pair_bits_free(llk_board *board) {
    if (!board->pair_bits) return;
    llk_list_free(&board->grid, &board->pair_bits->saved);
    llk_grid_release(&board->grid, board->pair_bits);
    board->pair_bits = NULL;
}

void llk_pair_bits_stop(llk_board *board) {
    if (board->pair_bits_mode == LLK_PAIR_BITS_ON) {
        llk_link_catch_up(board);
        if (board->pair_bits->listings < LLK_PAIR_BITS_WORTH ||
            board->pair_bits->idle > LLK_PAIR_BITS_PATIENCE)
            board->pair_bits_wait = LLK_PAIR_BITS_WAIT;
        /* With no shift, tiles have only left since the start. */
        board->pair_cache_valid = !board->pair_bits->shifts;
        llk_pair_bits_free(board);
    }
    board->pair_bits_mode = LLK_PAIR_BITS_OFF;
}

/* One block of memory: the struct, the states, the lines, and under a shift the tiles' names. */
static llk_pair_bits *llk_pair_bits_allocate(const llk_grid *grid, size_t blocks, size_t slots) {
    const size_t head = (sizeof(llk_pair_bits) + 63) / 64 * 64;
    const size_t lines = blocks * (size_t)(grid->rows + grid->cols + 2);
    char *memory =
        (char *)llk_grid_allocate(grid, 1,
                                  head + blocks * sizeof(llk_pair_state) +
                                      lines * sizeof(llk_pair_line) + 2 * slots * sizeof(uint16_t));
    if (!memory) return NULL;
    llk_pair_bits *bits = (llk_pair_bits *)(void *)memory;
    bits->blocks = (int)blocks;
    bits->states = (llk_pair_state *)(void *)(memory + head);
    bits->lines[0] = (llk_pair_line *)(void *)(bits->states + blocks);
    bits->lines[1] = bits->lines[0] + grid->rows + 1;
    bits->stride = grid->rows + grid->cols + 2;
    bits->tile_in = (uint16_t *)(void *)(bits->lines[0] + lines);
    bits->slot_of = bits->tile_in + slots;
    for (size_t first = 0; first < slots; first += 32)
        for (uint16_t n = 0; n < 32; n++)
            bits->tile_in[first + n] = (uint16_t)((uint16_t)first + n);
    memcpy(bits->slot_of, bits->tile_in, slots * sizeof(uint16_t));
    return bits;
}

LLK_OUTLINE bool llk_pair_bits_start(llk_board *board) {
    const llk_grid *grid = &board->grid;
    if (board->pair_bits_wait > 0) {
        board->pair_bits_wait--;
        return false;
    }
    const bool shifts = board->shift != LLK_SHIFT_NONE;
    if (board->pair_cache.count > LLK_PAIR_BITS_MOST ||
        (!shifts && board->pair_cache.count < LLK_PAIR_BITS_LEAST))
        return false;
    if (board->pair_cache_tiles != board->tiles) llk_pair_cache_prune(board);
    llk_pair_bits *bits = llk_pair_bits_allocate(
        grid, (board->pair_cache.count + LLK_PAIR_SET_SIZE - 1) / LLK_PAIR_SET_SIZE,
        shifts ? 32 * (size_t)grid->rows : 0);
    if (!bits) return false;
    bits->steps = llk_pair_bits_portable;
#if LLK_HAS_AVX2
    if (board->isa == LLK_ISA_AVX2) bits->steps = llk_pair_bits_avx2;
    if (board->isa == LLK_ISA_AVX512) bits->steps = llk_pair_bits_avx512;
#endif
    bits->pairs = (const llk_pair *)board->pair_cache.items;
    bits->pair_count = (int)board->pair_cache.count;
    bits->sides[0] = grid->rows;
    bits->sides[1] = grid->cols;
    bits->ring = grid->ring;
    bits->shifts = shifts;
    bits->sliding = !llk_shift_is_vertical(board->shift);
    const llk_table_index *table = (const llk_table_index *)board->table;
    for (int axis = 0; axis < 2; axis++)
        for (int line = 0; line < bits->sides[axis]; line++)
            bits->obstacles[axis][line] =
                (uint32_t)(~table->open[axis][line] >> 1 & llk_bits_below(bits->sides[!axis]));
    bits->steps.start(bits);
    board->pair_bits = bits;
    board->pair_bits_mode = LLK_PAIR_BITS_ON;
    return true;
}

/* ---- Following ---- */

static bool llk_pair_bits_can_take(llk_board *board) {
    if (board->pair_bits_mode != LLK_PAIR_BITS_ON && !llk_pair_bits_start(board)) return false;
    llk_pair_bits *bits = board->pair_bits;
    return ++bits->idle <= LLK_PAIR_BITS_PATIENCE &&
           (bits->saved.count < bits->saved.capacity ||
            llk_list_reserve(
                &board->grid, &bits->saved,
                (size_t)llk_min((int)board->tiles / 2, LLK_PAIR_BITS_ROOM / bits->blocks),
                (size_t)bits->blocks * sizeof(llk_pair_state)));
}

bool llk_pair_bits_take(llk_board *board, llk_pair pair) {
    if (!llk_pair_bits_can_take(board)) {
        llk_pair_bits_stop(board);
        return false;
    }
    llk_pair_bits *bits = board->pair_bits;
    bits->steps.take(bits, pair,
                     (llk_pair_state *)bits->saved.items +
                         bits->saved.count++ * (size_t)bits->blocks);
    board->tiles -= 2;
    llk_pair_bits_leave_table(board);
    return true;
}

bool llk_pair_bits_give_back(llk_board *board, const llk_carry *carries, size_t count) {
    llk_pair_bits *bits = board->pair_bits;
    if (board->pair_bits_mode != LLK_PAIR_BITS_ON || bits->saved.count == 0) {
        llk_pair_bits_stop(board);
        return false;
    }
    if (count > 0) bits->steps.carry(bits, carries, count, true);
    const size_t bytes = (size_t)bits->blocks * sizeof(llk_pair_state);
    memcpy(bits->states, (const char *)bits->saved.items + --bits->saved.count * bytes, bytes);
    board->tiles += 2;
    llk_pair_bits_leave_table(board);
    return true;
}

bool llk_pair_bits_moves(llk_board *board, llk_pair *moves, size_t capacity, size_t *count,
                         bool first_only) {
    llk_pair_bits *bits = board->pair_bits;
    const size_t found = bits->steps.list(bits, moves, capacity, first_only);
    if (found == LLK_PAIR_BITS_TOO_MANY) {
        llk_pair_bits_stop(board);
        board->pair_bits_wait = LLK_PAIR_BITS_WAIT;
        return false;
    }
    bits->listings += bits->listings < LLK_PAIR_BITS_WORTH;
    if (llk_pair_bits_pay(board, first_only)) bits->idle = 0;
    *count = found;
    return true;
}
