/* Each row, and then each column, is tried as the path's middle segment. An obstacle that is level
 * with an end blocks a leg. It rules out its own line, and all that lie beyond it as seen from that
 * end. An obstacle between the ends rules out its own line alone. */
#include "all_pairs.h"

enum { LLK_ALL_PAIRS_PART_BITS = 6 };

bool llk_all_pairs_fit(const llk_solver *solver) {
    return llk_link_masks_fit(solver->grid) && solver->grid->max_turns == 2 &&
           solver->pairs <= LLK_ALL_PAIRS_MOST;
}

/* Fills the tables of the other axis too, whose lines these cross. */
LLK_INLINE void llk_all_pairs_fill_block(llk_all_pairs *all, int axis, int block) {
    const llk_wide none = {0};
    const int side = all->sides[axis], bits = all->part_bits[!axis], parts = all->parts[!axis];
    const llk_all_pairs_pair *pairs = all->pairs + block * LLK_WIDE_BITS;
    llk_all_pairs_line *lines = all->lines[axis] + block * side;
    uint64_t words[2][LLK_LINK_MASKS_LINES][LLK_WIDE_WORDS];
    llk_wide on[2][LLK_LINK_MASKS_LINES];
    for (int end = 0; end < 2; end++) memset(words[end], 0, (size_t)side * sizeof(llk_wide));
    for (int i = 0, count = llk_min(LLK_WIDE_BITS, all->count - block * LLK_WIDE_BITS); i < count;
         i++)
        for (int end = 0; end < 2; end++)
            words[end][all->at[pairs[i].ends[end]][axis]][i / 64] |= llk_bit(i % 64);
    for (int end = 0; end < 2; end++) {
        llk_wide earlier = none, later = none;
        memcpy(on[end], words[end], (size_t)side * sizeof(llk_wide));
        for (int line = 0; line < side; earlier |= on[end][line++])
            lines[line].earlier[end] = earlier;
        for (int line = side - 1; line >= 0; later |= on[end][line--])
            lines[line].later[end] = later;
    }
    for (int part = 0; part < parts; part++) {
        llk_all_pairs_blocked *table = all->blocked[!axis] + ((block * parts + part) << bits);
        table->level[0] = table->level[1] = table->between = none;
        for (int bit = 0, line = part * bits; bit < bits && line < side; bit++, line++) {
            const llk_wide between = (lines[line].earlier[0] & lines[line].later[1]) |
                                     (lines[line].earlier[1] & lines[line].later[0]);
            for (llk_all_pairs_blocked *from = table; from < table + (1 << bit); from++) {
                from[1 << bit].level[0] = from->level[0] | on[0][line];
                from[1 << bit].level[1] = from->level[1] | on[1][line];
                from[1 << bit].between = from->between | between;
            }
        }
    }
}

LLK_INLINE void llk_all_pairs_fill_inline(llk_all_pairs *all) {
    for (int block = 0; block < all->blocks; block++)
        for (int axis = 0; axis < 2; axis++) llk_all_pairs_fill_block(all, axis, block);
}

LLK_WIDE_FUNCTION(llk_all_pairs_fill, llk_all_pairs *)

static void llk_all_pairs_list(llk_all_pairs *all, const llk_solver *solver) {
    const llk_grid *grid = solver->grid;
    memset(all->obstacles, 0, sizeof all->obstacles);
    for (int row = 0; row < grid->rows; row++)
        for (int col = 0; col < grid->cols; col++) {
            const uint64_t full = *llk_grid_cell(grid, row, col) != LLK_EMPTY;
            all->obstacles[0][row] |= full << col;
            all->obstacles[1][col] |= full << row;
        }
    llk_all_pairs_pair *pair = all->pairs;
    for (int32_t group = 0; group < solver->groups; group++)
        for (int32_t b = solver->start[group]; b < solver->start[group + 1]; b++) {
            const llk_pos at =
                llk_work_board_pos(&solver->work, solver->work.where[solver->members[b]]);
            all->at[b][0] = (uint8_t)at.row;
            all->at[b][1] = (uint8_t)at.col;
            for (int32_t a = solver->start[group]; a < b; a++, pair++) {
                pair->ends[0] = (uint16_t)a;
                pair->ends[1] = (uint16_t)b;
            }
        }
}

llk_all_pairs *llk_all_pairs_new(const llk_solver *solver) {
    const llk_grid *grid = solver->grid;
    const int count = (int)solver->pairs, sides[2] = {grid->rows, grid->cols};
    const int blocks = (count + LLK_WIDE_BITS - 1) / LLK_WIDE_BITS;
    int parts[2], bits[2];
    size_t bytes = sizeof(llk_all_pairs);
    for (int axis = 0; axis < 2; axis++) {
        parts[axis] = (sides[!axis] + LLK_ALL_PAIRS_PART_BITS - 1) / LLK_ALL_PAIRS_PART_BITS;
        bits[axis] = (sides[!axis] + parts[axis] - 1) / parts[axis];
        bytes += (size_t)(blocks * sides[axis]) * sizeof(llk_all_pairs_line) +
                 (size_t)(blocks * parts[axis] << bits[axis]) * sizeof(llk_all_pairs_blocked);
    }
    llk_all_pairs *all = (llk_all_pairs *)llk_grid_reserve(grid, bytes);
    if (!all) return NULL;
    all->count = count;
    all->blocks = blocks;
    all->ring = grid->ring;
    void *rest = all + 1;
    for (int axis = 0; axis < 2; axis++) {
        all->sides[axis] = sides[axis];
        all->parts[axis] = parts[axis];
        all->part_bits[axis] = bits[axis];
        all->lines[axis] = (llk_all_pairs_line *)rest;
        all->blocked[axis] = (llk_all_pairs_blocked *)(all->lines[axis] + blocks * sides[axis]);
        rest = all->blocked[axis] + (blocks * parts[axis] << bits[axis]);
    }
    llk_all_pairs_list(all, solver);
    llk_all_pairs_fill(grid, all);
    return all;
}

LLK_INLINE void llk_all_pairs_sweep(llk_all_pairs *all, int axis, int block, int parts) {
    const llk_wide none = {0}, by_ring = all->ring ? ~none : none;
    const int side = all->sides[axis], bits = all->part_bits[axis];
    const llk_all_pairs_line *line = all->lines[axis] + block * side;
    const llk_all_pairs_blocked *tables = all->blocked[axis] + (block * parts << bits);
    llk_wide found = by_ring, cut = none, open = none; /* `cut`: no later line will do */
    for (int i = 0; i < side; i++, line++) {
        uint64_t obstacles = all->obstacles[axis][i];
        llk_wide first = none, second = none, between = none;
        LLK_UNROLL for (int part = 0; part < parts; part++, obstacles >>= bits) {
            const llk_all_pairs_blocked *entry =
                tables + (part << bits) + (obstacles & llk_bits_below(bits));
            first |= entry->level[0];
            second |= entry->level[1];
            between |= entry->between;
        }
        cut |= (first & line->earlier[0]) | (second & line->earlier[1]);
        found =
            (found | ~(cut | between)) & ~((first & line->later[0]) | (second & line->later[1]));
        if (axis == 0)
            open |= (first & ~(line->earlier[0] | line->later[0])) |
                    (second & ~(line->earlier[1] | line->later[1]));
    }
    found |= by_ring & ~cut;
    if (axis == 0) all->open[block] = open;
    if (axis == 1) found |= all->linked[block];
    all->linked[block] = found;
}

LLK_INLINE void llk_all_pairs_sweep_axis(llk_all_pairs *all, int axis, int block) {
    if (all->parts[axis] == 2)
        llk_all_pairs_sweep(all, axis, block, 2);
    else if (all->parts[axis] == 3)
        llk_all_pairs_sweep(all, axis, block, 3);
    else
        llk_all_pairs_sweep(all, axis, block, all->parts[axis]);
}

LLK_INLINE void llk_all_pairs_sweep_all_inline(llk_all_pairs *all) {
    for (int block = 0; block < all->blocks; block++) {
        llk_all_pairs_sweep_axis(all, 0, block);
        llk_all_pairs_sweep_axis(all, 1, block);
    }
}

LLK_WIDE_FUNCTION(llk_all_pairs_sweep_all, llk_all_pairs *)

void llk_all_pairs_test(const llk_grid *grid, llk_all_pairs *all) {
    llk_all_pairs_sweep_all(grid, all);
}
