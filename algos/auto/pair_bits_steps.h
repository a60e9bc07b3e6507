/* The steps of pair_bits.h, block by block. Each instruction set compiles its own copy. */
#ifndef LLK_PAIR_BITS_STEPS_H
#define LLK_PAIR_BITS_STEPS_H

#include "pair_bits.h"

/* After a shift the moves need sorting. Past this many, the pair cache is faster. */
enum { LLK_PAIR_BITS_MOST_SORTED = 128, LLK_PAIR_BITS_LANES = 16 };
#define LLK_PAIR_BITS_TOO_MANY SIZE_MAX

LLK_INLINE llk_pair_line *llk_pair_bits_lines(const llk_pair_bits *bits, int block, int axis) {
    return bits->lines[axis] + block * bits->stride;
}

/* Works out a block's sets from `from`, on the axes that are marked `stale`. */
LLK_INLINE void llk_pair_bits_refresh(llk_pair_bits *bits, int block) {
    for (int axis = 0; axis < 2; axis++) {
        llk_pair_line *lines = llk_pair_bits_lines(bits, block, axis);
        const int count = bits->sides[axis];
        if (bits->stale >> axis & 1)
            llk_pair_sets_fill(lines, count, bits->obstacles[axis],
                               llk_pair_bits_lines(bits, block, !axis), bits->sides[!axis]);
        for (int line = 0; line < count; line++) llk_pair_sets_legs(lines + line);
    }
}

LLK_INLINE void llk_pair_bits_step_start(llk_pair_bits *bits, llk_pair_sorter sort) {
    for (int block = 0; block < bits->blocks; block++) {
        const llk_pair *pairs = bits->pairs + block * LLK_PAIR_SET_SIZE;
        const int count = llk_min(bits->pair_count - block * LLK_PAIR_SET_SIZE, LLK_PAIR_SET_SIZE);
        uint8_t places[2][2][LLK_PAIR_SET_SIZE] = {{{0}}};
        uint64_t alive[LLK_PAIR_SET_WORDS];
        for (int n = 0; n < count; n++) {
            places[0][0][n] = (uint8_t)pairs[n].a.row;
            places[0][1][n] = (uint8_t)pairs[n].b.row;
            places[1][0][n] = (uint8_t)pairs[n].a.col;
            places[1][1][n] = (uint8_t)pairs[n].b.col;
        }
        for (int word = 0, left = count; word < LLK_PAIR_SET_WORDS; word++, left -= 64)
            alive[word] = left >= 64 ? UINT64_MAX : llk_bits_below(llk_max(left, 0));
        memcpy(&bits->states[block].alive, alive, sizeof alive);
        for (int n = 0; n < 4; n++)
            sort(llk_pair_bits_lines(bits, block, n / 2), bits->sides[n / 2], n % 2,
                 places[n / 2][n % 2]);
    }
    bits->stale = 3;
}

/* A pair that was listed still links, so a game of listings and moves never needs the core. */
LLK_INLINE bool llk_pair_bits_step_query(llk_board *board, llk_pos a, llk_pos b) {
    if (!llk_grid_contains(&board->grid, a) || !llk_grid_contains(&board->grid, b) ||
        llk_pos_pack(a) == llk_pos_pack(b))
        return false;
    const llk_pair_bits *bits = llk_engine_of(board)->pair_bits;
    const llk_pair pair = {a, b};
    llk_pair_set found = {0};
    for (int block = 0; block < bits->blocks; block++) {
        const llk_pair_line *rows = llk_pair_bits_lines(bits, block, 0),
                            *cols = llk_pair_bits_lines(bits, block, 1);
        found |= bits->states[block].linked & LLK_PAIRS_AT(rows + pair.a.row, cols + pair.a.col) &
                 LLK_PAIRS_AT(rows + pair.b.row, cols + pair.b.col);
    }
    return llk_pair_set_any(&found) || llk_pair_bits_ask_core(board, a, b);
}

/* Taking tiles away breaks no link, so the other pairs in `linked` stay. */
LLK_INLINE void llk_pair_bits_step_take(llk_pair_bits *bits, llk_pair pair, llk_pair_state *saved) {
    for (int block = 0; block < bits->blocks; block++) {
        const llk_pair_line *rows = llk_pair_bits_lines(bits, block, 0),
                            *cols = llk_pair_bits_lines(bits, block, 1);
        const llk_pair_set gone = LLK_PAIRS_AT(rows + pair.a.row, cols + pair.a.col) |
                                  LLK_PAIRS_AT(rows + pair.b.row, cols + pair.b.col);
        llk_pair_state *state = bits->states + block;
        saved[block].alive = state->alive;
        saved[block].linked = state->linked;
        state->alive &= ~gone;
        state->linked &= ~gone;
    }
}

/* Hears of a change, in place of the core. */
LLK_INLINE void llk_pair_bits_step_update(const llk_grid *grid, llk_pair_bits *bits, llk_pos at,
                                          int32_t before) {
    bits->untold[at.row] |= 1u << at.col;
    bits->untold_rows |= 1u << at.row;
    if (before != LLK_EMPTY && *llk_grid_cell(grid, at.row, at.col) != LLK_EMPTY) return;
    const uint32_t in_row = bits->obstacles[0][at.row] ^= 1u << at.col;
    const uint32_t in_col = bits->obstacles[1][at.col] ^= 1u << at.row;
    const int height = bits->sides[0], width = bits->sides[1];
    const ptrdiff_t stride = bits->stride;
    llk_pair_line *rows = bits->lines[0], *cols = bits->lines[1];
    for (int left = bits->blocks; left > 0; left--, rows += stride, cols += stride) {
        if (in_row >> at.col & 1) {
            llk_pair_sets_close(rows + at.row, cols + at.col);
            llk_pair_sets_close(cols + at.col, rows + at.row);
        } else {
            llk_pair_sets_open(rows + at.row, in_row, cols, width, at.col);
            llk_pair_sets_open(cols + at.col, in_col, rows, height, at.row);
        }
    }
}

/* One tile at a time, each into a cell that is free by then. */
LLK_INLINE void llk_pair_bits_step_carry(llk_pair_bits *bits, const llk_carry *carries,
                                         size_t count, bool back) {
    const llk_pair_set none = {0};
    const int axis = bits->sliding, blocks = bits->blocks;
    const ptrdiff_t stride = bits->stride;
    llk_pair_line *const lines = llk_pair_bits_lines(bits, 0, axis);
    llk_pair_line *const fixed = llk_pair_bits_lines(bits, 0, !axis);
    llk_pair_state *const states = bits->states;
    uint16_t *const tile_in = bits->tile_in, *const slot_of = bits->slot_of;
    for (size_t i = 0; i < count; i++) {
        const llk_motion *made = &carries[back ? count - 1 - i : i].motion;
        const llk_pos from = back ? made->to : made->from, to = back ? made->from : made->to;
        /* A swap, so that an undo also brings back the name of a tile that was taken. */
        const uint16_t tile = tile_in[llk_pair_bits_slot(from)];
        tile_in[llk_pair_bits_slot(from)] = tile_in[llk_pair_bits_slot(to)];
        tile_in[llk_pair_bits_slot(to)] = tile;
        slot_of[tile] = (uint16_t)llk_pair_bits_slot(to);
        for (int block = 0; block < blocks; block++)
            llk_pair_sets_slide(
                lines + block * stride, fixed + block * stride + (axis ? from.row : from.col),
                &states[block].alive, axis ? from.col : from.row, axis ? to.col : to.row);
    }
    for (int block = 0; block < blocks; block++) states[block].linked = none;
    bits->stale |= 1 << !axis;
}

/* Writes the number of each bit, from `first` on, and returns how many. May write 32 more. */
typedef size_t (*llk_pair_counter)(uint64_t word, int first, uint16_t *numbers);

LLK_INLINE size_t llk_pair_bits_numbers(uint64_t word, int first, uint16_t *numbers) {
    size_t count = 0;
    do { /* four at a time, for fewer branches that cannot be predicted */
        LLK_UNROLL for (int n = 0; n < 4; n++, word &= word - 1) {
            numbers[count] = (uint16_t)(first + llk_lowest_bit(word | llk_bit(63)));
            count += word != 0;
        }
    } while (LLK_UNLIKELY(word));
    return count;
}

/* Writes the pairs where they are now, in row-major order. A move's place is the count of moves
   before it, which takes no branch, and is done for LLK_PAIR_BITS_LANES moves at once. */
LLK_INLINE void llk_pair_bits_sort(const llk_pair_bits *bits, const uint16_t *numbers, size_t count,
                                   llk_pair *moves, size_t capacity) {
    int32_t keys[LLK_PAIR_BITS_MOST_SORTED];
    memset(keys + (count - 1) / LLK_PAIR_BITS_LANES * LLK_PAIR_BITS_LANES, 0,
           LLK_PAIR_BITS_LANES * sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        const llk_pair *pair = bits->pairs + numbers[i];
        const int a = bits->slot_of[llk_pair_bits_slot(pair->a)],
                  b = bits->slot_of[llk_pair_bits_slot(pair->b)];
        keys[i] = llk_min(a << 10 | b, b << 10 | a);
    }
    for (size_t first = 0; first < count; first += LLK_PAIR_BITS_LANES) {
        int32_t places[LLK_PAIR_BITS_LANES] = {0};
        for (size_t i = 0; i < count; i++)
            for (size_t n = 0; n < LLK_PAIR_BITS_LANES; n++) places[n] += keys[i] < keys[first + n];
        for (size_t n = 0; n < LLK_PAIR_BITS_LANES && first + n < count; n++) {
            const int32_t key = keys[first + n];
            const llk_pair move = {{key >> 15, key >> 10 & 31}, {key >> 5 & 31, key & 31}};
            if ((size_t)places[n] < capacity) moves[places[n]] = move;
        }
    }
}

LLK_INLINE size_t llk_pair_bits_step_list(llk_pair_bits *bits, llk_pair *moves, size_t capacity,
                                          bool first_only, llk_pair_sweeper sweep,
                                          llk_pair_counter to_numbers) {
    uint16_t numbers[LLK_PAIR_BITS_MOST + 32];
    size_t count = 0;
    for (int block = 0; block < bits->blocks; block++) {
        if (bits->stale) llk_pair_bits_refresh(bits, block);
        llk_pair_set linked = {0};
        LLK_UNROLL for (int axis = 0; axis < 2; axis++)
            sweep(llk_pair_bits_lines(bits, block, axis), bits->sides[axis], bits->ring, &linked);
        bits->states[block].linked = linked & bits->states[block].alive;
        LLK_UNROLL for (int word = 0; word < LLK_PAIR_SET_WORDS; word++) {
            count += to_numbers(llk_pair_set_word(&bits->states[block].linked, word),
                                block * LLK_PAIR_SET_SIZE + 64 * word, numbers + count);
        }
        if (first_only && count > 0 && !bits->shifts && !bits->stale) break;
    }
    bits->stale = 0;
    if (!bits->shifts) {
        const llk_pair *pairs = bits->pairs;
        for (size_t i = 0; i < count && i < capacity; i++) moves[i] = pairs[numbers[i]];
    } else if (count > LLK_PAIR_BITS_MOST_SORTED) {
        return LLK_PAIR_BITS_TOO_MANY;
    } else if (count > 0) {
        llk_pair_bits_sort(bits, numbers, count, moves, capacity);
    }
    return count;
}

/* Defines llk_pair_bits_ISA, with each function marked TARGET. */
/* NOLINTBEGIN(bugprone-macro-parentheses): TARGET is no expression */
#define LLK_PAIR_BITS_STEPS(isa, TARGET, sort, sweep, to_numbers)                                  \
    TARGET void llk_pair_bits_start_##isa(llk_pair_bits *bits) {                                   \
        llk_pair_bits_step_start(bits, sort);                                                      \
    }                                                                                              \
    TARGET bool llk_pair_bits_query_##isa(void *board, llk_pos a, llk_pos b) {                     \
        return llk_pair_bits_step_query((llk_board *)board, a, b);                                 \
    }                                                                                              \
    TARGET void llk_pair_bits_take_##isa(llk_pair_bits *bits, llk_pair pair,                       \
                                         llk_pair_state *saved) {                                  \
        llk_pair_bits_step_take(bits, pair, saved);                                                \
    }                                                                                              \
    TARGET void llk_pair_bits_update_##isa(const llk_grid *grid, void *bits, llk_pos at,           \
                                           int32_t before) {                                       \
        llk_pair_bits_step_update(grid, (llk_pair_bits *)bits, at, before);                        \
    }                                                                                              \
    TARGET void llk_pair_bits_carry_##isa(llk_pair_bits *bits, const llk_carry *carries,           \
                                          size_t count, bool back) {                               \
        llk_pair_bits_step_carry(bits, carries, count, back);                                      \
    }                                                                                              \
    TARGET size_t llk_pair_bits_list_##isa(llk_pair_bits *bits, llk_pair *moves, size_t capacity,  \
                                           bool first_only) {                                      \
        return llk_pair_bits_step_list(bits, moves, capacity, first_only, sweep, to_numbers);      \
    }                                                                                              \
    static const llk_pair_bits_steps llk_pair_bits_##isa = {                                       \
        llk_pair_bits_start_##isa,  llk_pair_bits_query_##isa, llk_pair_bits_take_##isa,           \
        llk_pair_bits_update_##isa, llk_pair_bits_carry_##isa, llk_pair_bits_list_##isa}
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
