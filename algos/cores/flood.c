/* flood: bit-parallel fill from both tiles, a round per segment of the path. The board is cut into
 * blocks of 8x8 cells, a word each, so that one shift moves along eight rows or eight columns. A
 * round extends the lines through the cells that the last round reached, and touches only blocks
 * that those lines enter. The tiles link when the two fills meet within max_turns + 1 rounds.
 *
 *     A 1 1 1 #
 *     1 2 # 2 #        Time: O(blocks in reach x rounds that enter each).
 *     # 2 3 2 3        Memory: 1.25 bytes a cell. Update: O(1).
 */
#include "fast/flood_work.h"
#include "llk_core.h"
#include "machine.h"

#include <string.h>

#define LLK_FLOOD_FIRST_COL UINT64_C(0x0101010101010101)
#define LLK_FLOOD_LAST_COL UINT64_C(0x8080808080808080)

/* Bit 8 * row + col. All but `open` is zero between queries. One cache line. */
typedef struct {
    uint64_t open;
    uint64_t swept[2];   /* by axis: cells whose whole line has been filled */
    uint64_t reached[2]; /* by side, that is, from which tile */
    uint64_t fresh[2];   /* by side: reached, and not yet extended */
    uint64_t seeds;      /* what the round under way extends */
} llk_flood_block;

typedef struct {
    uint32_t *blocks;
    size_t count;
} llk_flood_list;

typedef struct {
    llk_flood_work work;
    llk_flood_block *blocks;
    ptrdiff_t stride;
    llk_flood_list live[2]; /* by side: the blocks with fresh cells */
    llk_flood_list spare, touched;
} llk_flood_index;

/* The ring starts at cell 0 of block 1. Closed blocks all around stop every fill. */
static int llk_flood_blocks_across(int cells) { return (cells + 2 + 7) / 8 + 2; }

static size_t llk_flood_block_count(const llk_grid *grid) {
    return (size_t)llk_flood_blocks_across(grid->rows) *
           (size_t)llk_flood_blocks_across(grid->cols);
}

LLK_INLINE ptrdiff_t llk_flood_block_of(const llk_flood_index *index, llk_pos at) {
    return ((at.row + 9) >> 3) * index->stride + ((at.col + 9) >> 3);
}

LLK_INLINE uint64_t llk_flood_bit_of(llk_pos at) {
    return llk_bit(((at.row + 1) & 7) * 8 + ((at.col + 1) & 7));
}

enum { LLK_FLOOD_HEADER = 128 }; /* keeps the blocks on cache lines */

static size_t llk_flood_bytes(const llk_grid *grid, const void *state) {
    (void)state;
    return LLK_FLOOD_HEADER +
           llk_flood_block_count(grid) * (sizeof(llk_flood_block) + 4 * sizeof(uint32_t));
}

static void *llk_flood_build(const llk_grid *grid) {
    char *memory = (char *)llk_grid_allocate(grid, 1, llk_flood_bytes(grid, NULL));
    if (!memory) return NULL;
    const size_t count = llk_flood_block_count(grid);
    llk_flood_index *index = (llk_flood_index *)(void *)memory;
    index->blocks = (llk_flood_block *)(void *)(memory + LLK_FLOOD_HEADER);
    index->stride = llk_flood_blocks_across(grid->cols);
    index->live[0].blocks = (uint32_t *)(index->blocks + count);
    index->live[1].blocks = index->live[0].blocks + count;
    index->spare.blocks = index->live[1].blocks + count;
    index->touched.blocks = index->spare.blocks + count;
    for (llk_pos at = {-1, -1}; at.row <= grid->rows; at.row++) {
        const int32_t *cells = llk_grid_cell(grid, at.row, 0);
        for (at.col = -1; at.col <= grid->cols; at.col += 8) {
            uint64_t open = 0;
            for (int i = 0; i < 8 && at.col + i <= grid->cols; i++)
                open |= (uint64_t)(cells[at.col + i] == LLK_EMPTY) << i;
            index->blocks[llk_flood_block_of(index, at)].open |= open * llk_flood_bit_of(at);
        }
    }
    return index;
}

static void llk_flood_update(const llk_grid *grid, void *state, llk_pos at, int32_t before) {
    llk_flood_index *index = (llk_flood_index *)state;
    if ((before == LLK_EMPTY) != (*llk_grid_cell(grid, at.row, at.col) == LLK_EMPTY))
        index->blocks[llk_flood_block_of(index, at)].open ^= llk_flood_bit_of(at);
}

LLK_INLINE uint64_t llk_flood_shift(uint64_t cells, int bits) {
    return bits > 0 ? cells << bits : cells >> -bits;
}

/* Slides `cells` through `open` as far as they go, in three doubling steps. `step` is the
   distance in bits to the next cell: 1, -1, 8 or -8. */
LLK_INLINE uint64_t llk_flood_slide(uint64_t cells, uint64_t open, int step) {
    if (step == 1) open &= ~LLK_FLOOD_FIRST_COL;
    if (step == -1) open &= ~LLK_FLOOD_LAST_COL;
    cells |= open & llk_flood_shift(cells, step);
    open &= llk_flood_shift(open, step);
    cells |= open & llk_flood_shift(cells, 2 * step);
    open &= llk_flood_shift(open, 2 * step);
    return cells | (open & llk_flood_shift(cells, 4 * step));
}

/* Where the cells on a block's edge land in the next block. */
LLK_INLINE uint64_t llk_flood_spill(uint64_t cells, int step) {
    if (step == 1) cells &= LLK_FLOOD_LAST_COL;
    if (step == -1) cells &= LLK_FLOOD_FIRST_COL;
    return llk_flood_shift(cells, -7 * step);
}

LLK_INLINE ptrdiff_t llk_flood_neighbour(const llk_flood_index *index, int step) {
    return step == 1 || step == -1 ? step : step / 8 * index->stride;
}

/* Adds cells to a side's fill. Returns those that the other side has too. The lists grow without
   a branch: each has room to spare, as the closed blocks never join. */
LLK_INLINE uint64_t llk_flood_reach(llk_flood_index *index, ptrdiff_t at, int side,
                                    uint64_t cells) {
    llk_flood_block *block = index->blocks + at;
    const uint64_t mine = block->reached[side], theirs = block->reached[!side];
    const uint64_t gained = cells & ~mine;
    llk_flood_list *live = &index->live[side];
    index->touched.blocks[index->touched.count] = live->blocks[live->count] = (uint32_t)at;
    index->touched.count += !(mine | theirs);
    live->count += (gained != 0) & (block->fresh[side] == 0);
    block->reached[side] = mine | gained;
    block->fresh[side] |= gained;
    return cells & theirs;
}

/* Follows lines out of a block, through as many others as they cross. */
LLK_INLINE uint64_t llk_flood_follow(llk_flood_index *index, ptrdiff_t at, int side, uint64_t cells,
                                     int step) {
    const int axis = step == 8 || step == -8;
    uint64_t met = 0;
    for (;;) {
        at += llk_flood_neighbour(index, step);
        llk_flood_block *block = index->blocks + at;
        cells = llk_flood_spill(cells, step) & block->open;
        if (!cells) return met;
        cells = llk_flood_slide(cells, block->open, step);
        block->swept[axis] |= cells;
        met |= llk_flood_reach(index, at, side, cells);
    }
}

LLK_INLINE uint64_t llk_flood_sweep(llk_flood_index *index, ptrdiff_t at, int side, int step) {
    llk_flood_block *block = index->blocks + at;
    uint64_t cells = block->seeds & ~block->swept[step == 8];
    if (!cells) return 0;
    cells = llk_flood_slide(cells, block->open, step) | llk_flood_slide(cells, block->open, -step);
    block->swept[step == 8] |= cells;
    uint64_t met = llk_flood_reach(index, at, side, cells);
    met |= llk_flood_follow(index, at, side, cells, step);
    return met | llk_flood_follow(index, at, side, cells, -step);
}

/* Takes the side's live blocks for a round, and turns their fresh cells into seeds. */
LLK_INLINE llk_flood_list llk_flood_begin_round(llk_flood_index *index, int side) {
    const llk_flood_list round = index->live[side];
    index->live[side].blocks = index->spare.blocks;
    index->live[side].count = 0;
    index->spare = round;
    for (size_t i = 0; i < round.count; i++) {
        llk_flood_block *block = index->blocks + round.blocks[i];
        block->seeds = block->fresh[side];
        block->fresh[side] = 0;
    }
    return round;
}

/* One more segment for one side. True if the fills meet. */
LLK_INLINE bool llk_flood_round(llk_flood_index *index, int side) {
    const llk_flood_list round = llk_flood_begin_round(index, side);
    for (size_t i = 0; i < round.count; i++)
        if (llk_flood_sweep(index, (ptrdiff_t)round.blocks[i], side, 1) ||
            llk_flood_sweep(index, (ptrdiff_t)round.blocks[i], side, 8))
            return true;
    return false;
}

LLK_INLINE uint64_t llk_flood_leak(llk_flood_index *index, ptrdiff_t at, int side, uint64_t cells,
                                   int step) {
    at += llk_flood_neighbour(index, step);
    cells =
        llk_flood_spill(cells, step) & index->blocks[at].open & ~index->blocks[at].reached[side];
    return cells ? llk_flood_reach(index, at, side, cells) : 0;
}

/* With no turn limit, rounds need not match segments: fill each live block to the brim at once. */
LLK_INLINE bool llk_flood_soak(llk_flood_index *index, int side) {
    const llk_flood_list round = llk_flood_begin_round(index, side);
    for (size_t i = 0; i < round.count; i++) {
        const ptrdiff_t at = (ptrdiff_t)round.blocks[i];
        llk_flood_block *block = index->blocks + at;
        const uint64_t open = block->open;
        uint64_t cells = block->seeds, before;
        do {
            cells = llk_flood_slide(cells, open, 1) | llk_flood_slide(cells, open, -1);
            before = cells;
            cells = llk_flood_slide(cells, open, 8) | llk_flood_slide(cells, open, -8);
        } while (cells != before);
        block->reached[side] |= cells;
        if ((cells & block->reached[!side]) || llk_flood_leak(index, at, side, cells, 1) ||
            llk_flood_leak(index, at, side, cells, -1) ||
            llk_flood_leak(index, at, side, cells, 8) || llk_flood_leak(index, at, side, cells, -8))
            return true;
    }
    return false;
}

static bool llk_flood_linked(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    llk_flood_index index = *(llk_flood_index *)state; /* a copy, which no store can alias */
    const ptrdiff_t block_a = llk_flood_block_of(&index, a),
                    block_b = llk_flood_block_of(&index, b);
    index.blocks[block_a].open ^= llk_flood_bit_of(a);
    index.blocks[block_b].open ^= llk_flood_bit_of(b);
    llk_flood_reach(&index, block_a, 0, llk_flood_bit_of(a));
    llk_flood_reach(&index, block_b, 1, llk_flood_bit_of(b));

    /* The smaller front goes next. If either dies out, its tile is shut in. */
    bool met = false;
    for (int turns = grid->max_turns;
         turns >= 0 && !met && index.live[0].count && index.live[1].count; turns--) {
        const bool second = index.live[1].count < index.live[0].count;
        if (grid->max_turns == LLK_ANY_TURNS)
            met = second ? llk_flood_soak(&index, 1) : llk_flood_soak(&index, 0);
        else
            met = second ? llk_flood_round(&index, 1) : llk_flood_round(&index, 0);
    }

    for (size_t i = 0; i < index.touched.count; i++) {
        llk_flood_block *block = index.blocks + index.touched.blocks[i];
        const uint64_t open = block->open;
        memset(block, 0, sizeof *block);
        block->open = open;
    }
    index.blocks[block_a].open ^= llk_flood_bit_of(a);
    index.blocks[block_b].open ^= llk_flood_bit_of(b);
    ((llk_flood_index *)state)->work.blocks += index.touched.count;
    return met;
}

const llk_core llk_core_flood = {
    .name = "flood",
    .summary = "Bit-parallel fill from both tiles, a round per turn",
    .max_turns = LLK_ANY_TURNS,
    .linked = llk_flood_linked,
    .build = llk_flood_build,
    .update = llk_flood_update,
    .free = llk_grid_release,
    .bytes = llk_flood_bytes,
};
