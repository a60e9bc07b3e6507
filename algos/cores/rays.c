/* rays: a tile keeps its kind and the lengths of its four rays, the empty cells in each direction,
 * in one 8-byte record. Two records give the overlap of the spans. Every cell also has its depth,
 * the distance to the next obstacle below, so one vector compare along the upper tile's row tests
 * all the crossings. A transposed plane does the same for columns.
 *
 *     # . A . . #      depths in the overlap: 3 1 4 2
 *       . # . .        A and B are 3 rows apart, so two crossings are clear.
 *       . . . #
 *       . . B .
 *
 * Lengths are bytes. The longest stands for "at least this", and is followed in hops. Tiles that
 * are too far apart for the longest ray on the board are refused without reading either.
 * Time: O(1 + overlap / 32), in about four cache lines. Memory: 10 bytes a cell.
 * Update: O(length of the four rays).
 */
#include "llk_core.h"
#include "machine.h"
#include "position.h"

#include <stdlib.h>
#include <string.h>

enum { LLK_RAYS_UP, LLK_RAYS_LEFT, LLK_RAYS_DOWN, LLK_RAYS_RIGHT };
enum { LLK_RAYS_LONG = 255, LLK_RAYS_WINDOW = 32 };

typedef struct {
    uint8_t rays[4]; /* up to date for tiles only */
    int32_t kind;
} llk_rays_tile;

/* Axis 0: depths[origin[0] + row * pitch[0] + col] looks down, for col -1..cols.
   Axis 1: depths[origin[1] + col * pitch[1] + row] looks right, for row -1..rows. */
typedef struct {
    int rows, cols;
    int longest; /* no ray, from one cell to another, is longer */
    llk_rays_tile *tiles;
    uint8_t *depths;
    int32_t origin[2];
    int32_t pitch[2];
    int16_t scale[8]; /* the pitches, laid out for llk_rays_aim */
    const llk_grid *grid;
} llk_rays_index;

enum { LLK_RAYS_HEADER = 128 };

static size_t llk_rays_plane_bytes(int lines, int length) {
    return (size_t)lines * (size_t)(length + 2);
}

static size_t llk_rays_bytes(const llk_grid *grid, const void *state) {
    (void)state;
    return LLK_RAYS_HEADER + (size_t)grid->rows * (size_t)grid->cols * sizeof(llk_rays_tile) +
           llk_rays_plane_bytes(grid->rows, grid->cols) +
           llk_rays_plane_bytes(grid->cols, grid->rows) + LLK_RAYS_WINDOW;
}

LLK_INLINE llk_rays_tile *llk_rays_tile_at(const llk_rays_index *index, llk_pos at) {
    return index->tiles + (uint32_t)(at.row * index->cols + at.col);
}

LLK_INLINE uint8_t *llk_rays_depth(const llk_rays_index *index, int axis, int line, int at) {
    return index->depths + (index->origin[axis] + line * index->pitch[axis] + at);
}

LLK_INLINE uint8_t llk_rays_cap(int length) { return (uint8_t)llk_min(length, LLK_RAYS_LONG); }

/* ---- Building and following changes ---- */

LLK_INLINE void llk_rays_note_length(llk_rays_index *index, int length) {
    if (length > index->longest) index->longest = length < LLK_RAYS_LONG ? length : LLK_MAX_SIDE;
}

static void llk_rays_fill(llk_rays_index *index, const llk_grid *grid) {
    const int rows = grid->rows, cols = grid->cols, edge = grid->ring;
    for (int row = 0; row < rows; row++) {
        const int32_t *cells = llk_grid_cell(grid, row, 0), *above = cells - grid->stride;
        llk_rays_tile *tiles = llk_rays_tile_at(index, llk_pos_at(row, 0));
        int left = edge;
        for (int col = 0; col < cols; col++) {
            const int up =
                row ? (tiles[col - cols].rays[LLK_RAYS_UP] + 1) * (above[col] == LLK_EMPTY) : edge;
            tiles[col].kind = cells[col];
            tiles[col].rays[LLK_RAYS_UP] = llk_rays_cap(up);
            tiles[col].rays[LLK_RAYS_LEFT] = llk_rays_cap(left);
            left = (left + 1) * (cells[col] == LLK_EMPTY);
        }
    }
    for (int row = rows - 1; row >= 0; row--) {
        const int32_t *cells = llk_grid_cell(grid, row, 0), *below = cells + grid->stride;
        llk_rays_tile *tiles = llk_rays_tile_at(index, llk_pos_at(row, 0));
        uint8_t *down_depths = llk_rays_depth(index, 0, row, 0);
        int right = edge;
        for (int col = cols - 1; col >= 0; col--) {
            const int down = row < rows - 1 ? (tiles[col + cols].rays[LLK_RAYS_DOWN] + 1) *
                                                  (below[col] == LLK_EMPTY)
                                            : edge;
            tiles[col].rays[LLK_RAYS_DOWN] = llk_rays_cap(down);
            tiles[col].rays[LLK_RAYS_RIGHT] = llk_rays_cap(right);
            down_depths[col] = llk_rays_cap(down + 1);
            *llk_rays_depth(index, 1, col, row) = llk_rays_cap(right + 1);
            llk_rays_note_length(index, llk_max(down, right));
            right = (right + 1) * (cells[col] == LLK_EMPTY);
        }
    }
}

static void *llk_rays_build(const llk_grid *grid) {
    char *memory = (char *)llk_grid_allocate(grid, 1, llk_rays_bytes(grid, NULL));
    if (!memory) return NULL;
    const int rows = grid->rows, cols = grid->cols;
    llk_rays_index *index = (llk_rays_index *)(void *)memory;
    index->grid = grid;
    index->rows = rows;
    index->cols = cols;
    index->tiles = (llk_rays_tile *)(void *)(memory + LLK_RAYS_HEADER);
    index->depths = (uint8_t *)(index->tiles + (size_t)rows * (size_t)cols);
    index->origin[0] = 1;
    index->origin[1] = 1 + (int32_t)llk_rays_plane_bytes(rows, cols);
    index->pitch[0] = cols + 2;
    index->pitch[1] = rows + 2;
    for (int axis = 0; axis < 2; axis++) {
        const int lines = axis ? cols : rows, length = axis ? rows : cols;
        index->scale[2 * axis] = -1;
        index->scale[2 * axis + 1] = (int16_t)index->pitch[axis];
        /* Only a span that enters the ring reads these, and the ring is clear all along. */
        for (int line = 0; line < lines; line++)
            *llk_rays_depth(index, axis, line, -1) = *llk_rays_depth(index, axis, line, length) =
                LLK_RAYS_LONG;
    }
    llk_rays_fill(index, grid);
    return index;
}

/* The empty cells after this one, counted up to `most`. */
LLK_INLINE int llk_rays_walk(const int32_t *cell, ptrdiff_t step, int most) {
    int length = 0;
    while (length < most && cell[(length + 1) * step] == LLK_EMPTY) length++;
    return length;
}

/* Redoes the column (axis 0) or row through a cell that has filled or emptied. */
LLK_INLINE void llk_rays_follow(llk_rays_index *index, llk_pos at, int axis) {
    const llk_grid *grid = index->grid;
    const int32_t *cell = llk_grid_cell(grid, at.row, at.col);
    const ptrdiff_t cell_step = axis ? 1 : grid->stride, tile_step = axis ? 1 : grid->cols;
    const int here = axis ? at.col : at.row, length = axis ? grid->cols : grid->rows;
    const int back = llk_rays_walk(cell, -cell_step, LLK_RAYS_LONG);
    const int ahead = llk_rays_walk(cell, cell_step, LLK_RAYS_LONG);
    const int open = *cell == LLK_EMPTY, back_ray = LLK_RAYS_UP + axis,
              ahead_ray = LLK_RAYS_DOWN + axis;

    llk_rays_note_length(index, open * (back + 1 + ahead));
    llk_rays_tile *tile = llk_rays_tile_at(index, at);
    tile->rays[back_ray] = (uint8_t)back;
    tile->rays[ahead_ray] = (uint8_t)ahead;
    if (back < here)
        tile[-(back + 1) * tile_step].rays[ahead_ray] = llk_rays_cap(back + open * (1 + ahead));
    if (here + ahead + 1 < length)
        tile[(ahead + 1) * tile_step].rays[back_ray] = llk_rays_cap(ahead + open * (1 + back));

    uint8_t *depth = llk_rays_depth(index, axis, here, axis ? at.row : at.col);
    const ptrdiff_t pitch = index->pitch[axis];
    for (int i = llk_min(back + 1, here); i > 0; i--)
        depth[-i * pitch] = llk_rays_cap(i + open * (1 + ahead));
}

static void llk_rays_update(const llk_grid *grid, void *state, llk_pos at, int32_t before) {
    llk_rays_index *index = (llk_rays_index *)state;
    const int32_t cell = *llk_grid_cell(grid, at.row, at.col);
    llk_rays_tile_at(index, at)->kind = cell;
    if (cell != LLK_EMPTY && before != LLK_EMPTY) return;
    llk_rays_follow(index, at, 0);
    llk_rays_follow(index, at, 1);
}

/* ---- The general query: any lengths, any turn limit ---- */

/* The empty cells after position `at` of a row (axis 1) or column, counted at least up to `most`.
 */
static int llk_rays_hop(const llk_rays_index *index, int axis, int line, int at, int most) {
    const int length = axis ? index->cols : index->rows;
    int run = 0, depth = LLK_RAYS_LONG;
    for (; depth == LLK_RAYS_LONG && run < most && at + run < length; run += depth - 1)
        depth = *llk_rays_depth(index, axis, at + run, line);
    return run;
}

/* The same going backward, from a tile whose ray is long: a hop is sure if its landing sees back.
 */
static int llk_rays_hop_back(const llk_rays_index *index, int axis, int line, int at, int most) {
    int run = LLK_RAYS_LONG;
    for (int hop = 128; hop > 0 && run < most;) {
        const int landing = at - run - hop - 1; /* the cell before the hop's last */
        if (landing >= 0 && *llk_rays_depth(index, axis, landing, line) > hop)
            run += hop;
        else
            hop /= 2;
    }
    if (run >= most) return run;
    const llk_grid *grid = index->grid;
    const int32_t *cell =
        axis ? llk_grid_cell(grid, line, at - run) : llk_grid_cell(grid, at - run, line);
    return run +
           llk_rays_walk(cell, axis ? -1 : -grid->stride, 2); /* the first cell, and the ring */
}

/* The first of `count` depths that is at least `needed`, or `count` or more if there is none. */
typedef int (*llk_rays_finder)(const uint8_t *depths, int count, int needed);

LLK_INLINE int llk_rays_find_portable(const uint8_t *depths, int count, int needed) {
    int at = 0;
    for (; count - at > 8; at += 16) { /* a form that compilers vectorize */
        uint8_t deepest = 0;
        for (int i = 0; i < 16; i++) deepest = depths[at + i] > deepest ? depths[at + i] : deepest;
        if (deepest >= needed) break;
    }
    while (at < count && depths[at] < needed) at++;
    return at;
}

/* Legs along rows with a crossing that goes down (axis 0), or the transpose. */
LLK_INLINE bool llk_rays_cross(const llk_rays_index *index, int axis, llk_pos a, llk_pos b,
                               llk_rays_finder find) {
    const llk_pos ends[2] = {a, b};
    const int at_a = axis ? a.row : a.col, at_b = axis ? b.row : b.col;
    const int line_a = axis ? a.col : a.row, line_b = axis ? b.col : b.row;
    int low = -1, high = INT_MAX;
    for (int i = 0; i < 2; i++) {
        const uint8_t *rays = llk_rays_tile_at(index, ends[i])->rays;
        const int at = i ? at_b : at_a, line = i ? line_b : line_a;
        int back = rays[LLK_RAYS_LEFT - axis], ahead = rays[LLK_RAYS_RIGHT - axis];
        if (LLK_UNLIKELY(back == LLK_RAYS_LONG))
            back = llk_rays_hop_back(index, !axis, line, at, at - low);
        if (LLK_UNLIKELY(ahead == LLK_RAYS_LONG))
            ahead = llk_rays_hop(index, !axis, line, at, high - at);
        low = llk_max(low, at - back);
        high = llk_min(high, at + ahead);
    }
    const int top = llk_min(line_a, line_b), gap = abs(line_a - line_b),
              turns = index->grid->max_turns;
    while (low <= high) {
        low += find(llk_rays_depth(index, axis, top, low), high - low + 1, llk_rays_cap(gap));
        if (low > high) break;
        if ((low != at_a) + (low != at_b) <= turns &&
            (gap <= LLK_RAYS_LONG || llk_rays_hop(index, axis, low, top, gap - 1) >= gap - 1))
            return true;
        low++;
    }
    return false;
}

LLK_OUTLINE bool llk_rays_general(const llk_rays_index *index, llk_pos a, llk_pos b) {
    return llk_rays_cross(index, 0, a, b, llk_rays_find_portable) ||
           llk_rays_cross(index, 1, a, b, llk_rays_find_portable);
}

static bool llk_rays_linked(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    (void)grid;
    return llk_rays_general((const llk_rays_index *)state, a, b);
}

/* ---- The usual queries, with the checks fused in ---- */

/* All that can be told without touching memory: on the board, different cells, and near enough. */
LLK_INLINE bool llk_rays_plausible(const llk_rays_index *index, int turns, llk_pos a, llk_pos b) {
    const unsigned rows = (unsigned)index->rows, cols = (unsigned)index->cols;
    if (LLK_UNLIKELY((unsigned)a.row >= rows || (unsigned)b.row >= rows ||
                     (unsigned)a.col >= cols || (unsigned)b.col >= cols ||
                     llk_pos_pack(a) == llk_pos_pack(b)))
        return false;
    const int down = abs(a.row - b.row), across = abs(a.col - b.col);
    if (turns == 0) return llk_min(down, across) == 0;
    return turns == 1 ? llk_max(down, across) <= index->longest + 1
                      : llk_min(down, across) <= 2 * index->longest;
}

LLK_INLINE bool llk_rays_same_kind(const llk_rays_index *index, llk_pos a, llk_pos b) {
    const int32_t kind = llk_rays_tile_at(index, a)->kind;
    if (LLK_UNLIKELY(kind != llk_rays_tile_at(index, b)->kind)) return false;
    return kind > 0;
}

/* A straight line or one corner needs only the rays that point toward the other tile. */
LLK_INLINE bool llk_rays_corner(const llk_rays_index *index, llk_pos a, llk_pos b) {
    const int down = abs(a.row - b.row) - (a.col == b.col),
              across = abs(a.col - b.col) - (a.row == b.row);
    if (LLK_UNLIKELY(llk_max(down, across) > LLK_RAYS_LONG)) return llk_rays_general(index, a, b);
    const uint8_t *first = llk_rays_tile_at(index, a)->rays,
                  *second = llk_rays_tile_at(index, b)->rays;
    const int vertical = LLK_RAYS_UP + 2 * (a.row < b.row),
              horizontal = LLK_RAYS_LEFT + 2 * (a.col < b.col);
    return ((first[horizontal] >= across) & (second[vertical ^ 2] >= down)) |
           ((first[vertical] >= down) & (second[horizontal ^ 2] >= across));
}

LLK_INLINE bool llk_rays_settle(const llk_rays_index *index, int turns, llk_pos a, llk_pos b) {
    return llk_rays_same_kind(index, a, b) &&
           (turns == 2 ? llk_rays_general(index, a, b) : llk_rays_corner(index, a, b));
}

#define LLK_RAYS_QUERY(name, turns)                                                                \
    LLK_HOT bool name(void *state, llk_pos a, llk_pos b) {                                         \
        const llk_rays_index *index = (const llk_rays_index *)state;                               \
        return llk_rays_plausible(index, turns, a, b) && llk_rays_settle(index, turns, a, b);      \
    }

LLK_RAYS_QUERY(llk_rays_query_0, 0)
LLK_RAYS_QUERY(llk_rays_query_1, 1)
LLK_RAYS_QUERY(llk_rays_query_2, 2)

/* A batch goes chunk by chunk: list the plausible pairs, then settle them, prefetching ahead. */
enum { LLK_RAYS_CHUNK = 1024, LLK_RAYS_AHEAD = 8 };

typedef struct {
    const llk_pair *pairs;
    bool *out;
    size_t count;
    uint16_t chosen[LLK_RAYS_CHUNK];
} llk_rays_chunk;

LLK_INLINE void llk_rays_sift(const llk_rays_index *index, int turns, llk_rays_chunk *chunk,
                              size_t first, size_t size) {
    size_t count = chunk->count;
    for (size_t i = first; i < size; i++) {
        chunk->chosen[count] = (uint16_t)i;
        count += llk_rays_plausible(index, turns, chunk->pairs[i].a, chunk->pairs[i].b);
    }
    chunk->count = count;
}

LLK_INLINE void llk_rays_prefetch(const llk_rays_index *index, const llk_rays_chunk *chunk,
                                  size_t i) {
    if (i >= chunk->count) return;
    LLK_PREFETCH(llk_rays_tile_at(index, chunk->pairs[chunk->chosen[i]].a));
    LLK_PREFETCH(llk_rays_tile_at(index, chunk->pairs[chunk->chosen[i]].b));
}

LLK_INLINE size_t llk_rays_settle_chunk(const llk_rays_index *index, int turns,
                                        const llk_rays_chunk *chunk) {
    size_t links = 0;
    for (size_t i = 0; i < chunk->count; i++) {
        llk_rays_prefetch(index, chunk, i + LLK_RAYS_AHEAD);
        const llk_pair *pair = chunk->pairs + chunk->chosen[i];
        const bool linked = llk_rays_settle(index, turns, pair->a, pair->b);
        chunk->out[chunk->chosen[i]] = linked;
        links += linked;
    }
    return links;
}

#if LLK_HAS_AVX2
/* A bit for each of 32 depths that is at least `needed`. */
LLK_AVX2 LLK_INLINE uint32_t llk_rays_window(const uint8_t *depths, __m256i needed) {
    const __m256i window = _mm256_loadu_si256((const __m256i *)(const void *)depths);
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_cmpeq_epi8(_mm256_min_epu8(needed, window), needed));
}

LLK_AVX2 LLK_INLINE int llk_rays_find_avx2(const uint8_t *depths, int count, int needed) {
    int at = 0;
    for (; at < count; at += LLK_RAYS_WINDOW) {
        const uint32_t found = llk_rays_window(depths + at, _mm256_set1_epi8((char)needed));
        if (found) return at + llk_lowest_bit(found);
    }
    return at;
}

LLK_AVX2 LLK_OUTLINE bool llk_rays_general_avx2(const llk_rays_index *index, llk_pos a, llk_pos b) {
    return llk_rays_cross(index, 0, a, b, llk_rays_find_avx2) ||
           llk_rays_cross(index, 1, a, b, llk_rays_find_avx2);
}

/* What two records leave to be looked up. All zero where the spans do not overlap. */
typedef union {
    __m128i whole;
    struct {
        uint32_t start[2]; /* of the overlap, in `depths` */
        uint16_t count[2], gap[2];
    } part;
} llk_rays_probe;

/* Works out both axes at once in 16-bit lanes, named below by row and column. False if a ray, an
   overlap or a gap is too long for one window of bytes. */
LLK_AVX2 LLK_INLINE bool llk_rays_aim(const llk_rays_index *index, llk_pos a, llk_pos b,
                                      llk_rays_probe *probe) {
    const __m128i bytes =
        _mm_unpacklo_epi32(_mm_loadl_epi64((const __m128i *)(void *)llk_rays_tile_at(index, a)),
                           _mm_loadl_epi64((const __m128i *)(void *)llk_rays_tile_at(index, b)));
    const __m128i pair = _mm_set_epi64x((long long)llk_pos_pack(b), (long long)llk_pos_pack(a));
    /* -row, -col, row, col of each tile; adding the rays gives the ends of its spans */
    const __m128i places = _mm_sign_epi16(
        _mm_shuffle_epi8(pair, _mm_setr_epi8(0, 1, 4, 5, 0, 1, 4, 5, 8, 9, 12, 13, 8, 9, 12, 13)),
        _mm_setr_epi16(-1, -1, 1, 1, -1, -1, 1, 1));
    const __m128i ends = _mm_add_epi16(places, _mm_cvtepu8_epi16(bytes));
    /* -low, high of the overlaps; then -max, min of the two tiles */
    const __m128i inner =
        _mm_min_epi16(_mm_unpacklo_epi64(ends, places), _mm_unpackhi_epi64(ends, places));
    /* high - low, twice; then -gap, twice */
    const __m128i sums = _mm_add_epi16(inner, _mm_shuffle_epi32(inner, 0xb1));
    const __m128i ones = _mm_set1_epi8(-1);
    const __m128i overlaps = _mm_cmpgt_epi16(
        _mm_shuffle_epi8(sums, _mm_setr_epi8(2, 3, 2, 3, 0, 1, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1)),
        ones);
    const __m128i sizes = _mm_abs_epi16(
        _mm_add_epi16(_mm_shuffle_epi8(sums, _mm_setr_epi8(-1, -1, -1, -1, -1, -1, -1, -1, 2, 3, 0,
                                                           1, 8, 9, 10, 11)),
                      _mm_setr_epi16(0, 0, 0, 0, 1, 1, 0, 0)));
    const __m128i starts =
        _mm_madd_epi16(_mm_shuffle_epi8(inner, _mm_setr_epi8(2, 3, 12, 13, 0, 1, 14, 15, -1, -1, -1,
                                                             -1, -1, -1, -1, -1)),
                       _mm_loadu_si128((const __m128i *)index->scale));
    probe->whole = _mm_and_si128(
        overlaps,
        _mm_add_epi32(starts,
                      _mm_or_si128(sizes, _mm_loadl_epi64((const __m128i *)index->origin))));
    /* The long rays fall in the lower half, and the long sizes in the upper. */
    const __m128i limits =
        _mm_setr_epi16(0, 0, 0, 0, LLK_RAYS_WINDOW, LLK_RAYS_WINDOW, LLK_RAYS_LONG, LLK_RAYS_LONG);
    return !_mm_movemask_epi8(
        _mm_blend_epi32(_mm_cmpeq_epi8(bytes, ones), _mm_cmpgt_epi16(probe->whole, limits), 0xc));
}

LLK_AVX2 LLK_INLINE bool llk_rays_fire(const llk_rays_index *index, const llk_rays_probe *probe) {
    uint32_t clear = 0;
#pragma GCC unroll 2
    for (int axis = 0; axis < 2; axis++) {
        const __m256i needed = _mm256_set1_epi8((char)probe->part.gap[axis]);
        clear |= _bzhi_u32(llk_rays_window(index->depths + probe->part.start[axis], needed),
                           probe->part.count[axis]);
    }
    return clear != 0;
}

LLK_AVX2 LLK_HOT bool llk_rays_query_avx2(void *state, llk_pos a, llk_pos b) {
    const llk_rays_index *index = (const llk_rays_index *)state;
    if (!llk_rays_plausible(index, 2, a, b)) return false;
    /* The overlap is usually between the tiles: start those loads alongside the records'. */
    LLK_PREFETCH(llk_rays_depth(index, 0, llk_min(a.row, b.row), (a.col + b.col) >> 1));
    LLK_PREFETCH(llk_rays_depth(index, 1, llk_min(a.col, b.col), (a.row + b.row) >> 1));
    if (LLK_UNLIKELY(!llk_rays_same_kind(index, a, b))) return false;
    llk_rays_probe probe;
    if (LLK_UNLIKELY(!llk_rays_aim(index, a, b, &probe))) return llk_rays_general_avx2(index, a, b);
    __asm__("" : "+m"(probe)); /* reloading its parts is cheaper than extracting them */
    return llk_rays_fire(index, &probe);
}

/* Three stages, each a few pairs behind the last: fetch records, aim and fetch depths, fire. */
LLK_AVX2 LLK_HOT size_t llk_rays_settle_chunk_avx2(const llk_rays_index *shared,
                                                   const llk_rays_chunk *chunk) {
    const llk_rays_index index = *shared; /* a copy, which no store can alias */
    llk_rays_probe probes[LLK_RAYS_AHEAD];
    bool unusual[LLK_RAYS_AHEAD];
    size_t links = 0;
    for (size_t i = 0; i < chunk->count + LLK_RAYS_AHEAD; i++) {
        llk_rays_probe *probe = &probes[i % LLK_RAYS_AHEAD];
        if (i >= LLK_RAYS_AHEAD) {
            const size_t at = chunk->chosen[i - LLK_RAYS_AHEAD];
            const bool linked =
                LLK_UNLIKELY(unusual[i % LLK_RAYS_AHEAD])
                    ? llk_rays_general_avx2(shared, chunk->pairs[at].a, chunk->pairs[at].b)
                    : llk_rays_fire(&index, probe);
            chunk->out[at] = linked;
            links += linked;
        }
        if (i >= chunk->count) continue;
        llk_rays_prefetch(&index, chunk, i + LLK_RAYS_AHEAD);
        const llk_pair *pair = chunk->pairs + chunk->chosen[i];
        probe->whole = _mm_setzero_si128();
        unusual[i % LLK_RAYS_AHEAD] = llk_rays_same_kind(&index, pair->a, pair->b) &&
                                      !llk_rays_aim(&index, pair->a, pair->b, probe);
#pragma GCC unroll 2
        for (int axis = 0; axis < 2; axis++) {
            LLK_PREFETCH(index.depths + probe->part.start[axis]);
            LLK_PREFETCH(index.depths + probe->part.start[axis] + LLK_RAYS_WINDOW - 1);
        }
    }
    return links;
}
#endif

static llk_query llk_rays_fuse(const llk_grid *grid, void *state) {
    static const llk_query queries[3] = {llk_rays_query_0, llk_rays_query_1, llk_rays_query_2};
    (void)state;
#if LLK_HAS_AVX2
    if (grid->isa == LLK_ISA_AVX2 && grid->max_turns == 2) return llk_rays_query_avx2;
#endif
    return queries[grid->max_turns];
}

static size_t llk_rays_answer_chunk(const llk_rays_index *index, llk_rays_chunk *chunk,
                                    size_t size) {
    const int turns = index->grid->max_turns;
    chunk->count = 0;
    if (turns == 2)
        llk_rays_sift(index, 2, chunk, 0, size);
    else
        llk_rays_sift(index, turns, chunk, 0, size);
    for (size_t i = 0; i < LLK_RAYS_AHEAD; i++) llk_rays_prefetch(index, chunk, i);
#if LLK_HAS_AVX2
    if (index->grid->isa == LLK_ISA_AVX2 && turns == 2)
        return llk_rays_settle_chunk_avx2(index, chunk);
#endif
    return llk_rays_settle_chunk(index, turns, chunk);
}

static size_t llk_rays_batch(const llk_grid *grid, void *state, const llk_pair *pairs, size_t count,
                             bool *out) {
    (void)grid;
    size_t links = 0;
    for (size_t done = 0; done < count; done += LLK_RAYS_CHUNK) {
        const size_t size = count - done < LLK_RAYS_CHUNK ? count - done : (size_t)LLK_RAYS_CHUNK;
        llk_rays_chunk chunk;
        chunk.pairs = pairs + done;
        chunk.out = out + done;
        memset(chunk.out, 0, size * sizeof *out);
        links += llk_rays_answer_chunk((const llk_rays_index *)state, &chunk, size);
    }
    return links;
}

const llk_core llk_core_rays = {
    .name = "rays",
    .summary = "Stored distances to obstacles; all crossings in one vector compare",
    .max_turns = 2,
    .linked = llk_rays_linked,
    .build = llk_rays_build,
    .update = llk_rays_update,
    .free = llk_grid_release,
    .bytes = llk_rays_bytes,
    .batch = llk_rays_batch,
    .fuse = llk_rays_fuse,
};
