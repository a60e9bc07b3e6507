/* When the pair bits start and stop, and how the core catches up with them. See pair_bits.h. */
#include "fast/packed_small.h"
#include "fast/table_index.h"
#include "moves/moves.h"
#include "pair_bits_avx2.h"
#include "pair_bits_avx512.h"
#include "pair_bits_steps.h"

#include <string.h>

enum {
    LLK_PAIR_BITS_LEAST = 48,   /* fewer pairs are as quick to ask one by one, unless tiles move */
    LLK_PAIR_BITS_FEW = 512,    /* more pairs than this may make a hint slower */
    LLK_PAIR_BITS_ROOM = 72,    /* states saved before their list first grows: a game of 8x18 */
    LLK_PAIR_BITS_WORTH = 4,    /* listings that repay a start */
    LLK_PAIR_BITS_PATIENCE = 4, /* moves in a row that gain nothing, before they stop */
    LLK_PAIR_BITS_WAIT = 64     /* moves to wait after they did not pay */
};

LLK_PAIR_BITS_STEPS(portable, static, llk_pair_sets_sort, llk_pair_sets_sweep,
                    llk_pair_bits_numbers);

/* ---- The core ---- */

/* `packed` and `table` read only the cell that they are told of, and of what it held only whether
   it was empty. So they can hear of several changes late. */
void llk_pair_bits_tell_core(llk_board *board) {
    llk_engine *engine = llk_engine_of(board);
    llk_pair_bits *bits = engine->pair_bits;
    for (uint32_t rows = bits->untold_rows; rows;) {
        const int row = llk_lowest_bit(rows), col = llk_lowest_bit(bits->untold[row]);
        bits->untold[row] &= bits->untold[row] - 1;
        rows ^= (uint32_t)(bits->untold[row] == 0) << row;
        const uint32_t was = bits->told[row] & 1u << col, is = bits->obstacles[0][row] & 1u << col;
        bits->told[row] ^= was ^ is;
        if (bits->shifts ? was | is : was ^ is)
            board->core->update(&board->grid, board->state, llk_pos_at(row, col),
                                was ? LLK_WALL : LLK_EMPTY);
    }
    bits->untold_rows = 0;
    engine->behind = false;
    llk_engine_connect(board);
    if (board->core == &llk_core_table && board->changes >= engine->changes_due)
        llk_engine_review(board);
}

bool llk_pair_bits_ask_core(llk_board *board, llk_pos a, llk_pos b) {
    llk_pair_bits_tell_core(board);
    return llk_linked(board, a, b);
}

static llk_status llk_pair_bits_late_path(llk_board *board, llk_pos a, llk_pos b, llk_pos *points,
                                          size_t capacity, size_t *count) {
    llk_pair_bits_tell_core(board);
    return board->hooks.path(board, a, b, points, capacity, count);
}

/* Takes the core's place for the changes of a step. llk_linked itself then needs no test. */
static void llk_pair_bits_leave_core(llk_board *board, llk_pair_bits *bits) {
    if (llk_engine_of(board)->behind) return;
    llk_engine_of(board)->behind = true;
    board->hooks.path = llk_pair_bits_late_path;
    board->query = bits->steps.query;
    board->query_state = board;
    board->update = bits->steps.update;
    board->update_state = bits;
}

static uint32_t llk_pair_bits_obstacles(const llk_board *board, int axis, int line) {
    if (board->core == &llk_core_table)
        return (uint32_t)(~((const llk_table_index *)board->state)->open[axis][line] >> 1);
    const llk_packed_small *index = (const llk_packed_small *)board->state;
    return (uint32_t)(index->lines[axis][line].sides.before >> 32 * axis) >> !board->grid.ring;
}

/* ---- Starting and stopping ---- */

void llk_pair_bits_free(llk_board *board) {
    llk_engine *engine = llk_engine_of(board);
    if (!engine->pair_bits) return;
    llk_list_free(&board->grid, &engine->pair_bits->saved);
    llk_grid_release(&board->grid, engine->pair_bits);
    engine->pair_bits = NULL;
}

static void llk_pair_bits_stop(llk_board *board) {
    llk_engine *engine = llk_engine_of(board);
    const llk_pair_bits *bits = engine->pair_bits;
    board->hooks.move = NULL;
    board->hooks.undo = NULL;
    board->hooks.edit = NULL;
    if (!bits) return;
    llk_engine_catch_up(board);
    if (bits->listings < LLK_PAIR_BITS_WORTH || bits->idle > LLK_PAIR_BITS_PATIENCE)
        engine->pair_bits_wait = LLK_PAIR_BITS_WAIT;
    /* With no shift, tiles have only left since the start. */
    board->pair_cache_valid = !bits->shifts;
    llk_pair_bits_free(board);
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
    llk_engine *engine = llk_engine_of(board);
    if (engine->pair_bits_wait > 0) {
        engine->pair_bits_wait--;
        return false;
    }
    const bool shifts = board->shift != LLK_SHIFT_NONE;
    if (!board->pair_cache_valid || board->pair_cache.count > LLK_PAIR_BITS_MOST ||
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
    for (int axis = 0; axis < 2; axis++)
        for (int line = 0; line < bits->sides[axis]; line++)
            bits->obstacles[axis][line] = llk_pair_bits_obstacles(board, axis, line) &
                                          (uint32_t)llk_bits_below(bits->sides[!axis]);
    memcpy(bits->told, bits->obstacles[0], sizeof bits->told);
    bits->steps.start(bits);
    engine->pair_bits = bits;
    return true;
}

/* ---- The hooks ---- */

static bool llk_pair_bits_can_take(llk_board *board) {
    if (!llk_engine_of(board)->pair_bits && !llk_pair_bits_start(board)) return false;
    llk_pair_bits *bits = llk_engine_of(board)->pair_bits;
    if (++bits->idle > LLK_PAIR_BITS_PATIENCE) return false;
    if (bits->saved.count < bits->saved.capacity) return true;
    /* A game that outgrows its first room gets the rest at once. */
    const int left = (int)board->tiles / 2;
    const int more = bits->saved.count ? left : llk_min(left, LLK_PAIR_BITS_ROOM / bits->blocks);
    return llk_list_reserve(&board->grid, &bits->saved, (size_t)more,
                            (size_t)bits->blocks * sizeof(llk_pair_state));
}

static void llk_pair_bits_move(llk_board *board, llk_pair pair, const llk_carry *carries,
                               size_t count) {
    if (!llk_pair_bits_can_take(board)) {
        llk_pair_bits_stop(board);
        return;
    }
    llk_pair_bits *bits = llk_engine_of(board)->pair_bits;
    llk_pair_bits_leave_core(board, bits);
    bits->steps.take(bits, pair,
                     (llk_pair_state *)bits->saved.items +
                         bits->saved.count++ * (size_t)bits->blocks);
    if (count > 0) bits->steps.carry(bits, carries, count, false);
}

static void llk_pair_bits_undo(llk_board *board, const llk_carry *carries, size_t count) {
    llk_pair_bits *bits = llk_engine_of(board)->pair_bits;
    if (!bits || bits->saved.count == 0) {
        llk_pair_bits_stop(board);
        return;
    }
    llk_pair_bits_leave_core(board, bits);
    if (count > 0) bits->steps.carry(bits, carries, count, true);
    const size_t bytes = (size_t)bits->blocks * sizeof(llk_pair_state);
    memcpy(bits->states, (const char *)bits->saved.items + --bits->saved.count * bytes, bytes);
}

/* Whether a listing gains enough to start the pair bits, or keep them. They cost by the pairs that
   there were at their start. Without them a hint is mostly among the first few pairs, but after a
   shift all the pairs that are left must be found again. */
static bool llk_pair_bits_pay(const llk_board *board, bool first_only) {
    if (!first_only) return true;
    const bool few = board->pair_cache.count <= LLK_PAIR_BITS_FEW;
    if (board->shift == LLK_SHIFT_NONE) return few && board->core != &llk_core_table;
    return few || 4 * board->tiles >= 3 * board->pair_cache_tiles;
}

static llk_status llk_pair_bits_list(llk_board *board, llk_pair *moves, size_t capacity,
                                     size_t *count, bool first_only) {
    /* A start costs less than asking `packed` about every pair. */
    llk_engine *engine = llk_engine_of(board);
    if (!engine->pair_bits && !engine->pair_bits_wait && !first_only &&
        board->core == &llk_core_packed) {
        if (llk_pair_cache_refresh(board) == LLK_OK)
            llk_pair_bits_start(board);
        else
            engine->pair_bits_wait = LLK_PAIR_BITS_WAIT;
    }
    llk_pair_bits *bits = engine->pair_bits;
    if (bits) {
        const size_t found = bits->steps.list(bits, moves, capacity, first_only);
        if (found != LLK_PAIR_BITS_TOO_MANY) {
            bits->listings += bits->listings < LLK_PAIR_BITS_WORTH;
            if (llk_pair_bits_pay(board, first_only)) bits->idle = 0;
            *count = found;
            return LLK_OK;
        }
        llk_pair_bits_stop(board);
        engine->pair_bits_wait = LLK_PAIR_BITS_WAIT;
    }
    return llk_moves_list(board, moves, capacity, count, first_only);
}

llk_status llk_pair_bits_moves(llk_board *board, llk_pair *moves, size_t capacity, size_t *count,
                               bool first_only) {
    const llk_status status = llk_pair_bits_list(board, moves, capacity, count, first_only);
    if (llk_pair_bits_pay(board, first_only)) { /* the next position's moves may be listed too */
        board->hooks.move = llk_pair_bits_move;
        board->hooks.undo = llk_pair_bits_undo;
        board->hooks.edit = llk_pair_bits_stop;
    }
    return status;
}
