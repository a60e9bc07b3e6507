/* table: every part of the answer is stored. A tile has two masks, its row span and its column
 * span. A pair of rows has the mask of the columns that are empty between them, and a pair of
 * columns likewise:
 *
 *     linked = row_span[a] & row_span[b] & between_rows[a.row][b.row]
 *            | col_span[a] & col_span[b] & between_cols[a.col][b.col]
 *
 * The checks come almost free. Spans are 0 wherever there is no tile, off the board too, and a
 * line has no crossing with itself, so that a cell does not link to itself.
 *
 * Time: O(1), with no branch. Memory: 30 KB up to 30x30, where the row and column masks share a
 * word, and 146 KB up to 62x62. Update: a mask for each pair of lines that the two free runs
 * through the cell join.
 */
#include "fast/table_avx2.h"
#include "fast/table_index.h"

#include <string.h>

static size_t llk_table_bytes(const llk_grid *grid, const void *state) {
    (void)state;
    const bool wide = llk_table_is_wide(grid);
    return sizeof(llk_table_index) +
           llk_table_area(wide) * ((wide ? 4 : 3) * sizeof(uint64_t) + sizeof(int32_t));
}

/* ---- Building and following changes ---- */

/* The run of open bits through `bit`, which counts as open itself. */
LLK_INLINE uint64_t llk_table_run(uint64_t open, int bit) {
    const uint64_t upward = ((open | llk_bit(bit)) + llk_bit(bit)) ^ open; /* the carry's trail */
    const int first = llk_highest_bit((~open & llk_bits_below(bit)) << 1 | 1);
    return (upward & open) | (~llk_bits_above(bit) & ~llk_bits_below(first));
}

LLK_INLINE void llk_table_put_spans(void *state, bool wide, size_t slot, uint64_t row_span,
                                    uint64_t col_span) {
    llk_table_spans(state, wide, 0)[slot] = row_span;
    llk_table_spans(state, wide, 1)[slot] = wide ? col_span : col_span << 32 | row_span;
}

/* Lengthens or shortens the span of the tile at the end of a run. Where there is no tile, the
   span is 0 and stays so; positions before the board wrap to slots that no board uses. */
LLK_INLINE void llk_table_stretch(void *state, bool wide, int axis, int line, int at,
                                  uint64_t change) {
    at &= (int)llk_table_side(wide) - 1;
    uint64_t *span = llk_table_spans(state, wide, axis) +
                     (axis ? llk_table_slot(wide, at, line) : llk_table_slot(wide, line, at));
    *span ^= change << llk_table_lane(wide, axis) & (0 - (uint64_t)(*span != 0));
}

/* Copies the kinds and notes the empty cells. Each tile starts with spans of its own cell alone. */
LLK_INLINE void llk_table_read(const llk_grid *grid, llk_table_index *index, bool wide) {
    const int rows = grid->rows, cols = grid->cols;
    const uint64_t row_ring = grid->ring ? 1 | llk_bit(cols + 1) : 0,
                   col_ring = grid->ring ? 1 | llk_bit(rows + 1) : 0;
    for (int col = 0; col < cols; col++) index->open[1][col] = col_ring;
    for (int row = 0; row < rows; row++) {
        const int32_t *cells = llk_grid_cell(grid, row, 0);
        const uint64_t row_bit = llk_bit(row + 1);
        uint64_t open = row_ring, col_bit = 2;
        for (int col = 0; col < cols; col++, col_bit *= 2) {
            const uint64_t if_tile = 0 - (uint64_t)(cells[col] > 0),
                           if_empty = 0 - (uint64_t)(cells[col] == LLK_EMPTY);
            const size_t slot = llk_table_slot(wide, row, col);
            llk_table_kinds(index, wide)[slot] = cells[col];
            llk_table_put_spans(index, wide, slot, col_bit & if_tile, row_bit & if_tile);
            open |= col_bit & if_empty;
            index->open[1][col] |= row_bit & if_empty;
        }
        index->open[0][row] = open;
    }
}

/* Adds each run of empty cells on a line to the spans of the tiles at its two ends. */
LLK_INLINE void llk_table_reach(llk_table_index *index, bool wide, int axis, int line) {
    for (uint64_t open = index->open[axis][line]; open;) {
        const uint64_t run = open & ~(open + (open & (0 - open)));
        llk_table_stretch(index, wide, axis, line, llk_lowest_bit(run) - 2, run);
        llk_table_stretch(index, wide, axis, line, llk_highest_bit(run), run);
        open ^= run;
    }
}

LLK_INLINE void llk_table_fill(const llk_grid *grid, llk_table_index *index, bool wide) {
    const int lines[2] = {grid->rows, grid->cols};
    llk_table_read(grid, index, wide);
    LLK_UNROLL for (int axis = 0; axis < 2; axis++) {
        uint64_t *between = llk_table_between(index, wide, axis);
        for (int i = 0; i < lines[axis]; i++) {
            llk_table_reach(index, wide, axis, i);
            uint64_t clear = wide ? UINT64_MAX : UINT32_MAX;
            for (int j = i + 1; j < lines[axis]; clear &= index->open[axis][j++])
                between[llk_table_slot(wide, i, j)] = between[llk_table_slot(wide, j, i)] =
                    clear << llk_table_lane(wide, axis);
        }
    }
}

static void *llk_table_build(const llk_grid *grid) {
    llk_table_index *index =
        (llk_table_index *)llk_grid_allocate(grid, 1, llk_table_bytes(grid, NULL));
    if (index && llk_table_is_wide(grid))
        llk_table_fill(grid, index, true);
    else if (index)
        llk_table_fill(grid, index, false);
    return index;
}

/* Flips `bit` for every pair of lines (i, j) with first <= i < at < j <= last, both ways round. */
typedef void (*llk_table_flipper)(uint64_t *between, bool wide, int first, int at, int last,
                                  uint64_t bit);

LLK_INLINE void llk_table_flip_portable(uint64_t *between, bool wide, int first, int at, int last,
                                        uint64_t bit) {
    for (int i = first; i < at; i++)
        for (int j = at + 1; j <= last; j++)
            between[llk_table_slot(wide, j, i)] = between[llk_table_slot(wide, i, j)] ^= bit;
}

/* Position `at` of a line has filled or emptied, and `run` passes through it. */
LLK_INLINE void llk_table_follow(llk_table_index *index, bool wide, int axis, int line, int at,
                                 int length, uint64_t run, llk_table_flipper flip) {
    index->open[axis][line] ^= llk_bit(at + 1);
    const int before = llk_lowest_bit(run) - 2, after = llk_highest_bit(run);
    llk_table_stretch(index, wide, axis, line, before, run & ~llk_bits_below(at + 1));
    llk_table_stretch(index, wide, axis, line, after, run & ~llk_bits_above(at + 1));
    flip(llk_table_between(index, wide, !axis), wide, llk_max(before, 0), at,
         llk_min(after, length - 1), llk_bit(line + 1 + llk_table_lane(wide, !axis)));
}

LLK_INLINE void llk_table_change(const llk_grid *grid, void *state, bool wide, llk_pos at,
                                 int32_t before, llk_table_flipper flip) {
    llk_table_index *index = (llk_table_index *)state;
    const int32_t cell = *llk_grid_cell(grid, at.row, at.col);
    const uint64_t row_run = llk_table_run(index->open[0][at.row], at.col + 1);
    const uint64_t col_run = llk_table_run(index->open[1][at.col], at.row + 1);
    const uint64_t if_tile = 0 - (uint64_t)(cell > 0);
    const size_t slot = llk_table_slot(wide, at.row, at.col);
    llk_table_kinds(index, wide)[slot] = cell;
    if (!wide) index->short_kinds[slot] = (uint8_t)llk_min(llk_max(cell, 0), LLK_TABLE_LONG_KIND);
    llk_table_put_spans(state, wide, slot, row_run & if_tile, col_run & if_tile);
    if ((cell == LLK_EMPTY) == (before == LLK_EMPTY)) return;
    llk_table_follow(index, wide, 0, at.row, at.col, grid->cols, row_run, flip);
    llk_table_follow(index, wide, 1, at.col, at.row, grid->rows, col_run, flip);
}

/* ---- Queries: llk_table_query, for each size and turn limit ---- */

#define LLK_TABLE_QUERY(name, wide, turns)                                                         \
    LLK_HOT bool name(void *state, llk_pos a, llk_pos b) {                                         \
        return llk_table_query(state, wide, turns, a, b);                                          \
    }

LLK_TABLE_QUERY(llk_table_narrow_0, false, 0)
LLK_TABLE_QUERY(llk_table_narrow_1, false, 1)
LLK_TABLE_QUERY(llk_table_narrow_2, false, 2)
LLK_TABLE_QUERY(llk_table_wide_0, true, 0)
LLK_TABLE_QUERY(llk_table_wide_1, true, 1)
LLK_TABLE_QUERY(llk_table_wide_2, true, 2)

static const llk_query llk_table_queries[2][3] = {
    {llk_table_narrow_0, llk_table_narrow_1, llk_table_narrow_2},
    {llk_table_wide_0, llk_table_wide_1, llk_table_wide_2}};

static llk_query llk_table_fuse(const llk_grid *grid, void *state) {
    (void)state;
    return llk_table_queries[llk_table_is_wide(grid)][grid->max_turns];
}

static bool llk_table_linked(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    return llk_table_fuse(grid, state)(state, a, b);
}

#if LLK_HAS_AVX2
LLK_AVX2 static void llk_table_update_avx2(const llk_grid *grid, void *state, llk_pos at,
                                           int32_t before) {
    llk_table_change(grid, state, false, at, before, llk_table_flip_avx2);
}
#endif

static void llk_table_update(const llk_grid *grid, void *state, llk_pos at, int32_t before) {
    if (llk_table_is_wide(grid))
        llk_table_change(grid, state, true, at, before, llk_table_flip_portable);
#if LLK_HAS_AVX2
    else if (grid->isa == LLK_ISA_AVX2)
        llk_table_update_avx2(grid, state, at, before);
#endif
    else
        llk_table_change(grid, state, false, at, before, llk_table_flip_portable);
}

static size_t llk_table_batch(const llk_grid *grid, void *state, const llk_pair *pairs,
                              size_t count, bool *out) {
    const bool wide = llk_table_is_wide(grid);
    if (grid->max_turns < 2) return llk_table_each(state, wide, grid->max_turns, pairs, count, out);
#if LLK_HAS_AVX2
    if (grid->isa == LLK_ISA_AVX2) return llk_table_batch_avx2(state, wide, pairs, count, out);
#endif
    return wide ? llk_table_each(state, true, 2, pairs, count, out)
                : llk_table_each(state, false, 2, pairs, count, out);
}

static bool llk_table_supports(const llk_grid *grid) {
    return llk_max(grid->rows, grid->cols) <= LLK_TABLE_WIDE_SIDE;
}

const llk_core llk_core_table = {
    .name = "table",
    .summary = "Stored spans and crossings, up to 62x62; a few loads and no branch",
    .max_turns = 2,
    .linked = llk_table_linked,
    .supports = llk_table_supports,
    .build = llk_table_build,
    .update = llk_table_update,
    .free = llk_grid_release,
    .bytes = llk_table_bytes,
    .batch = llk_table_batch,
    .fuse = llk_table_fuse,
};
