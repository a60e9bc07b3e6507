/* bitset: one bit a cell, set for an obstacle. Bit scans find the spans of the two tiles (see
 * span.c). Then one AND for each line between the tiles tests 64 crossings at once.
 *
 *     # . A . . . #      overlap   0 0 1 1 1 0 0
 *     . # # . . . #      & ~line   0 0 0 1 1 0 0
 *     # . . . # . .      & ~line   0 0 0 1 0 0 0     a bit is left, so they link
 *     . # . . B # .
 *
 * The board is kept twice: by rows, and by columns for paths that cross sideways.
 * Time: O(distance x overlap / 64). Memory: 2 bits a cell. Update: O(1).
 */
#include "llk_core.h"
#include "machine.h"
#include "position.h"

/* The rows, or the columns. Position p of a line is bit p + 2, so that the two frames have bits. */
typedef struct {
    uint64_t *words;
    ptrdiff_t line_words;
} llk_bitset_plane;

typedef struct {
    llk_bitset_plane rows, cols;
} llk_bitset_index;

static ptrdiff_t llk_bitset_line_words(int length) { return (length + 4 + 63) / 64; }

static uint64_t *llk_bitset_word(const llk_bitset_plane *plane, int line, int bit) {
    return plane->words + line * plane->line_words + (bit >> 6);
}

static void llk_bitset_flip_if(const llk_bitset_plane *plane, int line, int at, bool flip) {
    *llk_bitset_word(plane, line, at + 2) ^= (uint64_t)flip << ((at + 2) & 63);
}

static size_t llk_bitset_bytes(const llk_grid *grid, const void *state) {
    (void)state;
    const ptrdiff_t words = grid->rows * llk_bitset_line_words(grid->cols) +
                            grid->cols * llk_bitset_line_words(grid->rows);
    return sizeof(llk_bitset_index) + (size_t)words * sizeof(uint64_t);
}

static void *llk_bitset_build(const llk_grid *grid) {
    llk_bitset_index *index =
        (llk_bitset_index *)llk_grid_allocate(grid, 1, llk_bitset_bytes(grid, NULL));
    if (!index) return NULL;
    const llk_bitset_plane rows = {(uint64_t *)(index + 1), llk_bitset_line_words(grid->cols)};
    const llk_bitset_plane cols = {rows.words + grid->rows * rows.line_words,
                                   llk_bitset_line_words(grid->rows)};
    for (int row = -2; row < grid->rows + 2; row++) {
        for (int col = -2; col < grid->cols + 2; col++) {
            const bool obstacle = *llk_grid_cell(grid, row, col) != LLK_EMPTY;
            if (row >= 0 && row < grid->rows) llk_bitset_flip_if(&rows, row, col, obstacle);
            if (col >= 0 && col < grid->cols) llk_bitset_flip_if(&cols, col, row, obstacle);
        }
    }
    index->rows = rows;
    index->cols = cols;
    return index;
}

static void llk_bitset_update(const llk_grid *grid, void *state, llk_pos at, int32_t before) {
    const llk_bitset_index *index = (const llk_bitset_index *)state;
    const bool flip = (before == LLK_EMPTY) != (*llk_grid_cell(grid, at.row, at.col) == LLK_EMPTY);
    llk_bitset_flip_if(&index->rows, at.row, at.col, flip);
    llk_bitset_flip_if(&index->cols, at.col, at.row, flip);
}

/* The first and the last bit of the span through `bit`. The outer frame always ends the scan. */
LLK_INLINE int llk_bitset_span_start(const llk_bitset_plane *plane, int line, int bit) {
    const uint64_t *word = llk_bitset_word(plane, line, bit);
    uint64_t behind = *word & llk_bits_below(bit & 63);
    for (bit &= ~63; !behind; bit -= 64) behind = *--word;
    return bit + llk_highest_bit(behind) + 1;
}

LLK_INLINE int llk_bitset_span_end(const llk_bitset_plane *plane, int line, int bit) {
    const uint64_t *word = llk_bitset_word(plane, line, bit);
    uint64_t ahead = *word & llk_bits_above(bit & 63);
    for (bit &= ~63; !ahead; bit += 64) ahead = *++word;
    return bit + llk_lowest_bit(ahead) - 1;
}

/* The mask of one bit, if the word of `low` holds it. */
static uint64_t llk_bitset_only(int low, int bit) {
    return low >> 6 == bit >> 6 ? llk_bit(bit & 63) : 0;
}

/* Is there a path whose middle segment crosses the lines of this plane? */
LLK_INLINE bool llk_bitset_cross(const llk_bitset_plane *plane, int line_a, int bit_a, int line_b,
                                 int bit_b, int max_turns) {
    if (max_turns == 0 && bit_a != bit_b) return false;
    int low = llk_max(llk_bitset_span_start(plane, line_a, bit_a),
                      llk_bitset_span_start(plane, line_b, bit_b));
    const int high = llk_min(llk_bitset_span_end(plane, line_a, bit_a),
                             llk_bitset_span_end(plane, line_b, bit_b));
    const int first = llk_min(line_a, line_b) + 1, end = llk_max(line_a, line_b);
    for (; low <= high; low = (low | 63) + 1) { /* the overlap, a word at a time */
        const int last = llk_min(high, low | 63);
        uint64_t clear = ~llk_bits_below(low & 63) & ~llk_bits_above(last & 63);
        /* With fewer than two turns, the crossing must start at a tile. */
        if (max_turns < 2) clear &= llk_bitset_only(low, bit_a) | llk_bitset_only(low, bit_b);
        for (int line = first; line < end && clear; line++)
            clear &= ~*llk_bitset_word(plane, line, low);
        if (clear) return true;
    }
    return false;
}

static bool llk_bitset_linked(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    const llk_bitset_index *index = (const llk_bitset_index *)state;
    return llk_bitset_cross(&index->rows, a.row, a.col + 2, b.row, b.col + 2, grid->max_turns) ||
           llk_bitset_cross(&index->cols, a.col, a.row + 2, b.col, b.row + 2, grid->max_turns);
}

const llk_core llk_core_bitset = {
    .name = "bitset",
    .summary = "Row and column bit masks; tests 64 crossings at once",
    .max_turns = 2,
    .linked = llk_bitset_linked,
    .build = llk_bitset_build,
    .update = llk_bitset_update,
    .free = llk_grid_release,
    .bytes = llk_bitset_bytes,
};
