/* `packed` up to 30x30, at two turns: no bit scan, and both axes in one word.
 *
 * Take the obstacles on the lines of the two tiles: `before` has those that come before their tile,
 * and `after` those that come after it. A crossing must lie above all of the first and below all
 * of the second. Subtracting 1 gives the bits below `after`, and comparing two masks as numbers
 * says which has the highest bit:
 *
 *     linked = ((after - 1) & ~(after | before) & clear) >= before
 *
 * With nothing before, this is true: the path goes round by the ring. Where there is no ring, a
 * wall takes bit 0. Rows use the low half of each word, and columns the high half.
 */
#ifndef LLK_PACKED_SMALL_H
#define LLK_PACKED_SMALL_H

#include "llk_core.h"
#include "machine.h"
#include "position.h"

enum { LLK_PACKED_SMALL_SIDE = 30 };

typedef struct {
    uint64_t before, after;
} llk_packed_sides;

/* A line has its obstacles in its own half. In the other half it has the places before (or after)
   itself. So a row AND a column gives the obstacles before (or after) their cell, on both lines. */
typedef struct {
    llk_packed_sides sides;
    uint64_t own;   /* its bit in the lines that cross it */
    uint16_t plane; /* where its plane has the first line that crosses it */
    uint8_t plane_bit, unused[5];
} llk_packed_line;

/* The kinds follow, 32 to a row. A cell with no tile has a number that no other cell has. */
typedef struct {
    /* The same obstacles, for AVX2: [axis][n][place] has a bit for each of lines 8n to 8n + 7. */
    uint8_t planes[2][4][32];
    llk_packed_line lines[2][32];
    uint64_t outside; /* the bits of a packed position that take it out of the kinds */
} llk_packed_small;

LLK_INLINE int32_t *llk_packed_small_kinds(llk_packed_small *index) {
    return (int32_t *)(index + 1);
}

/* The kinds cover a power of two each way. */
LLK_INLINE int llk_packed_small_room(int side) { return side <= 8 ? 8 : side <= 16 ? 16 : 32; }

LLK_INLINE size_t llk_packed_small_bytes(const llk_grid *grid) {
    return sizeof(llk_packed_small) +
           (size_t)llk_packed_small_room(grid->rows) * 32 * sizeof(int32_t);
}

/* A table, where a shift by a variable would keep compilers from using vectors in the build. */
#define LLK_PACKED_BITS(n) 1u << (n), 2u << (n), 4u << (n), 8u << (n)
static const uint32_t llk_packed_bits[32] = {
    LLK_PACKED_BITS(0),  LLK_PACKED_BITS(4),  LLK_PACKED_BITS(8),  LLK_PACKED_BITS(12),
    LLK_PACKED_BITS(16), LLK_PACKED_BITS(20), LLK_PACKED_BITS(24), LLK_PACKED_BITS(28)};

LLK_INLINE bool llk_packed_is_small(const llk_grid *grid) {
    return grid->rows <= LLK_PACKED_SMALL_SIDE && grid->cols <= LLK_PACKED_SMALL_SIDE &&
           grid->max_turns == 2;
}

LLK_INLINE int32_t llk_packed_small_kind(int32_t cell, int slot) { return cell > 0 ? cell : ~slot; }

LLK_INLINE void llk_packed_small_update(const llk_grid *grid, llk_packed_small *index, uint64_t at,
                                        int32_t before) {
    const size_t r = (uint32_t)at, c = (size_t)(at >> 32), slot = 32 * r + c;
    const int32_t cell = grid->cells[r * (size_t)grid->stride + c];
    llk_packed_small_kinds(index)[slot] = llk_packed_small_kind(cell, (int)slot);
    if (LLK_UNLIKELY((int64_t)cell * before != 0)) return; /* one obstacle in place of another */
    llk_packed_line *row = &index->lines[0][r], *col = &index->lines[1][c];
    const uint64_t row_bit = row->own, col_bit = col->own;
    row->sides.before ^= col_bit;
    col->sides.before ^= row_bit;
    ((uint8_t *)index->planes)[row->plane + c] ^= row->plane_bit;
    ((uint8_t *)index->planes)[col->plane + r] ^= col->plane_bit;
    /* Apart from the two above, or the compiler pairs them in vectors, which is slower. */
    row->sides.after ^= col_bit;
    col->sides.after ^= row_bit;
}

/* Sets each line from its cells and the walls that end it. These are the other axis's planes. */
LLK_INLINE void llk_packed_small_set(llk_packed_small *index, int axis, int count, int length,
                                     bool ring, const uint32_t *cells) {
    const int half = 32 * axis, other = 32 - half;
    const uint64_t walls = (uint64_t)!ring | llk_bit(length + 1), scale = ring ? 1 : 2;
    uint64_t own = scale;
    for (int n = 0, place = !ring; n < count; n++, place++, own *= 2) {
        llk_packed_line *line = &index->lines[axis][n];
        const uint64_t obstacles = (cells[n] * scale | walls) << half;
        line->sides.before = obstacles | (own - 1) << other;
        line->sides.after = obstacles | (uint64_t)(uint32_t)(0 - 2 * own) << other;
        line->own = own << other;
        line->plane = (uint16_t)(128 * axis + (n & 24) * 4 + !ring);
        line->plane_bit = (uint8_t)llk_packed_bits[n & 7];
        LLK_UNROLL for (int plane = 0; plane < 4; plane++) {
            index->planes[!axis][plane][place] = (uint8_t)(cells[n] >> 8 * plane);
        }
    }
}

/* Notes the obstacles among the first `width` kinds of `count` rows, and numbers the other cells,
 * down to `height`. */
LLK_INLINE void llk_packed_small_read(int32_t *kinds, int count, int height, int width,
                                      uint32_t *rows, uint32_t *cols) {
    for (int row = count; row < height; row++)
        for (int col = 0; col < width; col++) kinds[32 * row + col] = ~(32 * row + col);
    for (int row = 0; row < count; row++, kinds += 32) {
        uint32_t word = 0;
        for (int col = 0; col < width; col++) {
            const uint32_t if_filled = 0 - (uint32_t)(kinds[col] != LLK_EMPTY);
            word |= llk_packed_bits[col] & if_filled;
            cols[col] |= llk_packed_bits[row] & if_filled;
            kinds[col] = llk_packed_small_kind(kinds[col], 32 * row + col);
        }
        rows[row] = word;
    }
}

static inline void *llk_packed_small_build(const llk_grid *grid) {
    llk_packed_small *index =
        (llk_packed_small *)llk_grid_allocate(grid, 1, llk_packed_small_bytes(grid));
    if (!index) return NULL;
    int32_t *kinds = llk_packed_small_kinds(index);
    const int height = llk_packed_small_room(grid->rows), width = grid->cols <= 16 ? 16 : 32;
    uint32_t rows[32], cols[32] = {0};
    index->outside = ~llk_pos_pack(llk_pos_at(height - 1, width - 1));
    for (int row = 0; row < grid->rows; row++)
        memcpy(kinds + 32 * row, llk_grid_cell(grid, row, 0), (size_t)grid->cols * sizeof *kinds);
    if (width == 16)
        llk_packed_small_read(kinds, grid->rows, height, 16, rows, cols);
    else
        llk_packed_small_read(kinds, grid->rows, height, 32, rows, cols);
    llk_packed_small_set(index, 0, grid->rows, grid->cols, grid->ring, rows);
    llk_packed_small_set(index, 1, grid->cols, grid->rows, grid->ring, cols);
    return index;
}

/* The obstacles before and after a packed position. */
LLK_INLINE llk_packed_sides llk_packed_small_sides(const llk_packed_small *index, uint64_t at) {
    const llk_packed_sides *row = &index->lines[0][(uint32_t)at].sides,
                           *col = &index->lines[1][at >> 32].sides;
    const llk_packed_sides sides = {row->before & col->before, row->after & col->after};
    return sides;
}

LLK_INLINE int32_t llk_packed_small_kind_at(const llk_packed_small *index, uint64_t at) {
    return ((const int32_t *)(index + 1))[(uint32_t)(at * 32) + (at >> 32)];
}

/* The crossings that `after` leaves, less the cells in `before`. */
LLK_INLINE uint64_t llk_packed_small_reach(uint64_t before, uint64_t after) {
    return (after - ((uint64_t)1 << 32 | 1)) & ~(after | before);
}

/* Is `crossings` at least `before`, in either half? No crossing is ever at a half's top bit. */
LLK_INLINE bool llk_packed_small_passes(uint64_t crossings, uint64_t before) {
    const uint64_t tops = (uint64_t)1 << 63 | (uint64_t)1 << 31;
    return (((crossings | tops) - before) & tops) != 0;
}

LLK_INLINE bool llk_packed_small_walk(const llk_packed_small *index, int axis, int a, int b,
                                      uint64_t reach, uint64_t before) {
    const uint32_t least = (uint32_t)(before >> 32 * axis);
    uint32_t crossings = (uint32_t)(reach >> 32 * axis);
    for (int line = llk_min(a, b) + 1; line < llk_max(a, b) && crossings >= least; line++)
        crossings &= ~(uint32_t)(index->lines[axis][line].sides.before >> 32 * axis);
    return crossings >= least;
}

/* Without vectors, most pairs leave early: their spans do not overlap. */
static inline bool llk_packed_small_linked(void *state, llk_pos a, llk_pos b) {
    const llk_packed_small *index = (const llk_packed_small *)state;
    const uint64_t first = llk_pos_pack(a), second = llk_pos_pack(b);
    if (LLK_UNLIKELY((first | second) & index->outside) || LLK_UNLIKELY(first == second))
        return false;
    const llk_packed_sides one = llk_packed_small_sides(index, first),
                           other = llk_packed_small_sides(index, second);
    const uint64_t before = one.before | other.before;
    const uint64_t reach = llk_packed_small_reach(before, one.after | other.after);
    return llk_packed_small_passes(reach, before) &&
           llk_packed_small_kind_at(index, first) == llk_packed_small_kind_at(index, second) &&
           (llk_packed_small_walk(index, 0, a.row, b.row, reach, before) ||
            llk_packed_small_walk(index, 1, a.col, b.col, reach, before));
}

#endif
