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
 * Time: O(1), with no branch. Memory: 29 KB up to 30x30, where the row and column masks share a
 * word, and 145 KB up to 62x62. Update: a mask for each pair of lines that the two free runs
 * through the cell join.
 */
#include "llk_core.h"
#include "machine.h"
#include "position.h"

#include <string.h>

enum { LLK_TABLE_NARROW_SIDE = 30, LLK_TABLE_WIDE_SIDE = 62 };

/* Axis 0 is rows and axis 1 is columns. Position p of a line is bit p + 1 of its mask.
   The tables follow this header: `between` for each axis, the spans, then the kinds. Each is a
   square of side 32, or 64 if `wide`, which is a constant in each copy of the functions below. */
typedef struct {
    uint64_t open[2][64]; /* the empty cells of each line */
} llk_table_index;

static bool llk_table_is_wide(const llk_grid *grid) {
    return llk_max(grid->rows, grid->cols) > LLK_TABLE_NARROW_SIDE;
}

LLK_INLINE size_t llk_table_side(bool wide) { return wide ? 64 : 32; }
LLK_INLINE size_t llk_table_area(bool wide) { return llk_table_side(wide) * llk_table_side(wide); }

LLK_INLINE size_t llk_table_slot(bool wide, int row, int col) {
    return (size_t)row * llk_table_side(wide) + (size_t)col;
}

/* Where a mask stands in its word: on narrow boards, those of columns take the upper half. */
LLK_INLINE int llk_table_lane(bool wide, int axis) { return wide ? 0 : 32 * axis; }

LLK_INLINE uint64_t *llk_table_between(void *state, bool wide, int axis) {
    return (uint64_t *)((llk_table_index *)state + 1) + (size_t)axis * llk_table_area(wide);
}

LLK_INLINE uint64_t *llk_table_spans(void *state, bool wide, int axis) {
    return llk_table_between(state, wide, 2 + (wide && axis));
}

LLK_INLINE int32_t *llk_table_kinds(void *state, bool wide) {
    return (int32_t *)(llk_table_spans(state, wide, 1) + llk_table_area(wide));
}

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

LLK_INLINE void llk_table_fill(const llk_grid *grid, llk_table_index *index, bool wide) {
    const int lines[2] = {grid->rows, grid->cols};
    int32_t *kinds = llk_table_kinds(index, wide);
    for (int axis = 0; axis < 2; axis++)
        for (int line = 0; line < lines[axis]; line++)
            index->open[axis][line] = grid->ring ? 1 | llk_bit(lines[!axis] + 1) : 0;
    for (int row = 0; row < lines[0]; row++) {
        const int32_t *cells = llk_grid_cell(grid, row, 0);
        for (int col = 0; col < lines[1]; col++) {
            kinds[llk_table_slot(wide, row, col)] = cells[col];
            if (cells[col] != LLK_EMPTY) continue;
            index->open[0][row] |= llk_bit(col + 1);
            index->open[1][col] |= llk_bit(row + 1);
        }
    }
    for (int row = 0; row < lines[0]; row++) {
        for (int col = 0; col < lines[1]; col++) {
            const size_t slot = llk_table_slot(wide, row, col);
            if (kinds[slot] > 0)
                llk_table_put_spans(index, wide, slot, llk_table_run(index->open[0][row], col + 1),
                                    llk_table_run(index->open[1][col], row + 1));
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        uint64_t *between = llk_table_between(index, wide, axis);
        for (int i = 0; i < lines[axis]; i++) {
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

/* Lengthens or shortens the span of the tile at the end of a run. Where there is no tile, the
   span is 0 and stays so; positions before the board wrap to slots that no board uses. */
LLK_INLINE void llk_table_stretch(void *state, bool wide, int axis, int line, int at,
                                  uint64_t change) {
    at &= (int)llk_table_side(wide) - 1;
    uint64_t *span = llk_table_spans(state, wide, axis) +
                     (axis ? llk_table_slot(wide, at, line) : llk_table_slot(wide, line, at));
    *span ^= change << llk_table_lane(wide, axis) & (0 - (uint64_t)(*span != 0));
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
    llk_table_kinds(state, wide)[slot] = cell;
    llk_table_put_spans(state, wide, slot, row_run & if_tile, col_run & if_tile);
    if ((cell == LLK_EMPTY) == (before == LLK_EMPTY)) return;
    llk_table_follow(index, wide, 0, at.row, at.col, grid->cols, row_run, flip);
    llk_table_follow(index, wide, 1, at.col, at.row, grid->rows, col_run, flip);
}

/* ---- Queries ---- */

/* `rows` and `cols` are the slots of the pair of rows and of the pair of columns. The masks that
   follow them say which crossings count. */
LLK_INLINE bool llk_table_answer(void *state, bool wide, size_t a, size_t b, size_t rows,
                                 size_t cols, uint64_t allowed_cols, uint64_t allowed_rows) {
    const uint64_t *first = llk_table_spans(state, wide, 0),
                   *second = llk_table_spans(state, wide, 1);
    const uint64_t down = llk_table_between(state, wide, 0)[rows] & allowed_cols;
    const uint64_t across = llk_table_between(state, wide, 1)[cols] & allowed_rows;
    const uint64_t crossings = wide
                                   ? (first[a] & first[b] & down) | (second[a] & second[b] & across)
                                   : first[a] & first[b] & (down | across);
    const int32_t *kinds = llk_table_kinds(state, wide);
    return (crossings != 0) & (kinds[a] == kinds[b]);
}

/* With fewer than two turns, the crossing must start at one of the tiles, or at both. */
LLK_INLINE uint64_t llk_table_allowed(int turns, int at_a, int at_b, int lane) {
    if (turns == 2) return UINT64_MAX;
    const uint64_t a = llk_bit(lane + 1) << at_a, b = llk_bit(lane + 1) << at_b;
    return turns == 1 ? a | b : a & b;
}

/* A position arrives in one register. Left there, both its halves are checked and scaled at once.
 */
LLK_INLINE bool llk_table_query(void *state, bool wide, int turns, llk_pos a, llk_pos b) {
    const uint64_t side = llk_table_side(wide), both_halves = (uint64_t)1 << 32 | 1;
    const uint64_t first = llk_pos_pack(a), second = llk_pos_pack(b);
    if (LLK_UNLIKELY((first | second) & ~((side - 1) * both_halves))) return false;
    const uint64_t to_slot = side << 32 | 1, lines = first * side + second;
    return llk_table_answer(state, wide, (size_t)(first * to_slot >> 32),
                            (size_t)(second * to_slot >> 32), (uint32_t)lines,
                            (size_t)(lines >> 32), llk_table_allowed(turns, a.col, b.col, 0),
                            llk_table_allowed(turns, a.row, b.row, llk_table_lane(wide, 1)));
}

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

LLK_INLINE size_t llk_table_each(void *state, bool wide, int turns, const llk_pair *pairs,
                                 size_t count, bool *out) {
    size_t links = 0;
    for (size_t i = 0; i < count; i++) {
        const bool linked = llk_table_query(state, wide, turns, pairs[i].a, pairs[i].b);
        out[i] = linked;
        links += linked;
    }
    return links;
}

#if LLK_HAS_AVX2
#include <immintrin.h>

/* Eight entries of a row at a time, for the lines on both sides of `at` in one loop. Short runs
   then cost one mispredicted branch. Entries past the range are flipped by 0. */
LLK_AVX2 LLK_INLINE void llk_table_flip_avx2(uint64_t *between, bool wide, int first, int at,
                                             int last, uint64_t bit) {
    const __m256i value = _mm256_set1_epi64x((long long)bit);
    const __m256i low = _mm256_setr_epi64x(0, 1, 2, 3), high = _mm256_setr_epi64x(4, 5, 6, 7);
    const int earlier = at - first, later = last - at;
    int done = 0;
    do {
        const __m256i left[2] = {_mm256_set1_epi64x(later - done),
                                 _mm256_set1_epi64x(earlier - done)};
        const __m256i flips[2][2] = {{_mm256_and_si256(_mm256_cmpgt_epi64(left[0], low), value),
                                      _mm256_and_si256(_mm256_cmpgt_epi64(left[0], high), value)},
                                     {_mm256_and_si256(_mm256_cmpgt_epi64(left[1], low), value),
                                      _mm256_and_si256(_mm256_cmpgt_epi64(left[1], high), value)}};
        uint64_t *const starts[2] = {between + llk_table_slot(wide, at, at + 1 + done),
                                     between + llk_table_slot(wide, at + 1, first + done)};
        for (ptrdiff_t i = -earlier; i < later; i++) {
            const size_t past = (size_t)~i >> 63;
            __m256i *entries =
                (__m256i *)(void *)(starts[past] + i * (ptrdiff_t)llk_table_side(wide));
            _mm256_storeu_si256(entries,
                                _mm256_xor_si256(_mm256_loadu_si256(entries), flips[past][0]));
            _mm256_storeu_si256(entries + 1,
                                _mm256_xor_si256(_mm256_loadu_si256(entries + 1), flips[past][1]));
        }
    } while ((done += 8) < llk_max(earlier, later));
}

LLK_AVX2 static void llk_table_update_avx2(const llk_grid *grid, void *state, llk_pos at,
                                           int32_t before) {
    llk_table_change(grid, state, false, at, before, llk_table_flip_avx2);
}

/* Turns eight pairs into their four slots each. Packing saturates, so that every coordinate out of
   range becomes the last of the side, where the tables are 0: this is the bounds check. */
LLK_AVX2 LLK_INLINE void llk_table_slots_avx2(const llk_pair *pairs, bool wide,
                                              uint16_t slots[2][16]) {
    const __m256i *source = (const __m256i *)(const void *)pairs;
    const __m256i low =
        _mm256_packs_epi32(_mm256_loadu_si256(source), _mm256_loadu_si256(source + 1));
    const __m256i high =
        _mm256_packs_epi32(_mm256_loadu_si256(source + 2), _mm256_loadu_si256(source + 3));
    const __m256i in_order = _mm256_permutevar8x32_epi32(_mm256_packs_epi16(low, high),
                                                         _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    const __m256i cells =
        _mm256_min_epu8(in_order, _mm256_set1_epi8((char)(llk_table_side(wide) - 1)));
    const __m256i lines =
        _mm256_shuffle_epi8(cells, _mm256_broadcastsi128_si256(_mm_setr_epi8(
                                       0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 14, 13, 15)));
    const __m256i scale = _mm256_set1_epi16((short)(1 << 8 | llk_table_side(wide)));
    _mm256_storeu_si256((__m256i *)slots[0], _mm256_maddubs_epi16(cells, scale));
    _mm256_storeu_si256((__m256i *)slots[1], _mm256_maddubs_epi16(lines, scale));
}

/* The slots of the next eight pairs are made while these eight are answered. The last eight overlap
   those before them, which saves a second loop and its mispredicted end. */
LLK_AVX2 LLK_INLINE size_t llk_table_eights_avx2(void *state, bool wide, const llk_pair *pairs,
                                                 size_t count, bool *out) {
    if (count < 8) return llk_table_each(state, wide, 2, pairs, count, out);
    uint16_t buffers[2][2][16];
    llk_table_slots_avx2(pairs, wide, buffers[0]);
    for (size_t done = 0, first = 0; done < count; done += 8) {
        const size_t next = done + 16 < count ? done + 8 : count - 8;
        uint16_t(*slots)[16] = buffers[done / 8 % 2];
        llk_table_slots_avx2(pairs + next, wide, buffers[(done / 8 + 1) % 2]);
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++) {
            __asm__("" : "+r"(slots)); /* or the compiler loads all 32 first, and spills them */
            out[first + i] =
                llk_table_answer(state, wide, slots[0][2 * i], slots[0][2 * i + 1], slots[1][2 * i],
                                 slots[1][2 * i + 1], UINT64_MAX, UINT64_MAX);
        }
        first = next;
    }
    size_t links = 0;
    for (size_t done = 0; done < count; done += 8) {
        const size_t first = done + 8 < count ? done : count - 8;
        uint64_t answers;
        memcpy(&answers, out + first, sizeof answers);
        links += (size_t)_mm_popcnt_u64(answers >> 8 * (done - first));
    }
    return links;
}

LLK_AVX2 LLK_HOT size_t llk_table_batch_avx2(void *state, bool wide, const llk_pair *pairs,
                                             size_t count, bool *out) {
    return wide ? llk_table_eights_avx2(state, true, pairs, count, out)
                : llk_table_eights_avx2(state, false, pairs, count, out);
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
