/* The index of the rays core: its layout, and following changes. */
#ifndef LLK_RAYS_INDEX_H
#define LLK_RAYS_INDEX_H

#include "rays_window_avx2.h"
#include "reach.h"

#include <stdlib.h>
#include <string.h>

enum { LLK_RAYS_UP, LLK_RAYS_LEFT, LLK_RAYS_DOWN, LLK_RAYS_RIGHT };
enum { LLK_RAYS_LONG = 255, LLK_RAYS_WINDOW = 32 };
enum { LLK_RAYS_MEASURED = 2048 }; /* a run this long counts as endless */

/* Boards of up to this many cells stay in the cache. */
#define LLK_RAYS_CACHED_CELLS ((size_t)1 << 17)

typedef struct {
    uint8_t rays[4]; /* up to date for tiles only */
    int32_t kind;
} llk_rays_tile;

/* Axis 0: depths[origin[0] + row * pitch[0] + col] looks down, for col -1..cols.
   Axis 1: depths[origin[1] + col * pitch[1] + row] looks right, for row -1..rows. */
typedef struct {
    int rows, cols;
    llk_reach reach; /* for single queries: see llk_rays_note_length */
    int longest;     /* no run of empty cells is longer */
    bool tight;      /* rays are short: see llk_rays_judge */
    bool sparse;     /* overlaps often outgrow one vector */
    bool crowded;    /* windows settle nearly every close pair */
    size_t obstacles;
    llk_rays_tile *tiles;
    uint8_t *depths;
    int32_t origin[2];
    int32_t pitch[2];
    int16_t scale[8]; /* the pitches, laid out for llk_rays_aim */
    const llk_grid *grid;
    llk_rays_windows windows;
} llk_rays_index;

enum { LLK_RAYS_HEADER = 192 };

static size_t llk_rays_plane_bytes(int lines, int length) {
    return (size_t)lines * (size_t)(length + 2);
}

/* The rows of bytes that rays_fill_avx2.h works in, or 0 where it does not run. */
static size_t llk_rays_scratch_rows(const llk_grid *grid) {
    return grid->isa == LLK_ISA_AVX2 && llk_min(grid->rows, grid->cols) >= 16 ? 18 : 0;
}

static size_t llk_rays_own_bytes(const llk_grid *grid) {
    return LLK_RAYS_HEADER + (size_t)grid->rows * (size_t)grid->cols * sizeof(llk_rays_tile) +
           llk_rays_plane_bytes(grid->rows, grid->cols) +
           llk_rays_plane_bytes(grid->cols, grid->rows) + LLK_RAYS_WINDOW +
           llk_rays_scratch_rows(grid) * (size_t)grid->cols;
}

static size_t llk_rays_bytes(const llk_grid *grid, const void *state) {
    const bool windows =
        state ? ((const llk_rays_index *)state)->windows.kinds != NULL : llk_rays_windows_pay(grid);
    return llk_rays_own_bytes(grid) + (windows ? llk_rays_windows_bytes(grid) : 0);
}

LLK_INLINE llk_rays_tile *llk_rays_tile_at(const llk_rays_index *index, llk_pos at) {
    return index->tiles + (uint32_t)(at.row * index->cols + at.col);
}

LLK_INLINE uint8_t *llk_rays_depth(const llk_rays_index *index, int axis, int line, int at) {
    return index->depths + (index->origin[axis] + line * index->pitch[axis] + at);
}

LLK_INLINE uint8_t llk_rays_cap(int length) { return (uint8_t)llk_min(length, LLK_RAYS_LONG); }

/* The empty cells after this one, counted up to `most`. */
LLK_INLINE int llk_rays_walk(const int32_t *cell, ptrdiff_t step, int most) {
    int length = 0;
    while (length < most && cell[(length + 1) * step] == LLK_EMPTY) length++;
    return length;
}

/* The empty cells after position `at` of a row (axis 1) or column, counted to `most` or more. */
static int llk_rays_hop(const llk_rays_index *index, int axis, int line, int at, int most) {
    const int length = axis ? index->cols : index->rows;
    int run = 0, depth = LLK_RAYS_LONG;
    for (; depth == LLK_RAYS_LONG && run < most && at + run < length; run += depth - 1)
        depth = *llk_rays_depth(index, axis, at + run, line);
    return run;
}

/* Takes a new longest run. In the cache a vector query costs about as much as a mispredicted
   branch, so there single queries check the reach only if it refuses most pairs. */
static void llk_rays_note_length(llk_rays_index *index, int length) {
    const int useful = llk_min(llk_max(index->rows, index->cols) / 2, LLK_RAYS_MEASURED);
    index->longest = length < llk_max(useful, LLK_RAYS_LONG) ? length : LLK_MAX_SIDE;
    index->reach = llk_reach_of(index->grid, index->longest);
    const size_t cells = (size_t)index->rows * (size_t)index->cols;
    const int across = 4 * index->longest + 3;
    const size_t close =
        (size_t)llk_min(across, index->rows) * (size_t)llk_min(across, index->cols);
    const bool quick = index->grid->isa == LLK_ISA_AVX2 && cells <= LLK_RAYS_CACHED_CELLS;
    if (quick && index->grid->max_turns == 2 && 3 * close > cells)
        index->reach = llk_reach_of(index->grid, LLK_MAX_SIDE);
}

/* On a crowded board the overlap almost always lies within 8 cells of the tiles' midpoint, and if
   no ray is long, all the arithmetic fits in signed bytes. */
LLK_INLINE void llk_rays_judge(llk_rays_index *index) {
    const size_t cells = (size_t)index->rows * (size_t)index->cols;
    index->tight = index->longest <= 100 && index->obstacles >= cells / 4;
    index->sparse = index->obstacles < cells / 12;
    index->crowded = index->obstacles >= cells / 5 * 2;
}

/* Notes the run through a cell that has emptied. It is longer than any before, or than a byte. */
LLK_OUTLINE void llk_rays_note_run(llk_rays_index *index, const int32_t *cell, ptrdiff_t step) {
    const int length = llk_rays_walk(cell, -step, LLK_RAYS_MEASURED) + 1 +
                       llk_rays_walk(cell, step, LLK_RAYS_MEASURED);
    if (length > index->longest) llk_rays_note_length(index, length);
}

/* Redoes the column (axis 0) or row through a cell that has filled or emptied. The depths tell
   where the run ends: a cell is empty when the depth before it is more than 1. */
LLK_INLINE void llk_rays_follow(llk_rays_index *index, llk_pos at, int axis) {
    const llk_grid *grid = index->grid;
    const int32_t *cell = llk_grid_cell(grid, at.row, at.col);
    const ptrdiff_t cell_step = axis ? 1 : grid->stride, tile_step = axis ? 1 : grid->cols;
    const int here = axis ? at.col : at.row, length = axis ? grid->cols : grid->rows;
    const int open = *cell == LLK_EMPTY, back_ray = LLK_RAYS_UP + axis,
              ahead_ray = LLK_RAYS_DOWN + axis;
    uint8_t *depth = llk_rays_depth(index, axis, here, axis ? at.row : at.col);
    const ptrdiff_t pitch = index->pitch[axis];

    int ahead = *depth - 1, back = 0;
    if (LLK_UNLIKELY(*depth == LLK_RAYS_LONG))
        ahead += cell[LLK_RAYS_LONG * cell_step] == LLK_EMPTY;
    const int beyond = open * (1 + ahead), known = llk_min(here - 1, LLK_RAYS_LONG);
    for (; back < known && depth[-(back + 2) * pitch] > 1; back++)
        depth[-(back + 1) * pitch] = llk_rays_cap(back + 1 + beyond);
    if (here > 0) depth[-(back + 1) * pitch] = llk_rays_cap(back + 1 + beyond);
    if (back >= here - 1) /* the first cell, and the ring */
        back += llk_rays_walk(cell - back * cell_step, -cell_step, LLK_RAYS_LONG - back);

    llk_rays_tile *tile = llk_rays_tile_at(index, at);
    tile->rays[back_ray] = (uint8_t)back;
    tile->rays[ahead_ray] = (uint8_t)ahead;
    if (back < here) tile[-(back + 1) * tile_step].rays[ahead_ray] = llk_rays_cap(back + beyond);
    if (here + ahead + 1 < length)
        tile[(ahead + 1) * tile_step].rays[back_ray] = llk_rays_cap(ahead + open * (1 + back));
    const bool capped = llk_max(back, ahead) == LLK_RAYS_LONG && index->longest < LLK_MAX_SIDE;
    if (LLK_UNLIKELY(capped || back + beyond > index->longest) && open)
        llk_rays_note_run(index, cell, cell_step);
}

static void llk_rays_update(const llk_grid *grid, void *state, llk_pos at, int32_t before) {
    llk_rays_index *index = (llk_rays_index *)state;
    const int32_t cell = *llk_grid_cell(grid, at.row, at.col);
    /* On the largest boards each of these is a slow miss, and asked for at once they overlap.
       With windows, they overlap the misses of those too. */
    const bool prefetch = index->windows.kinds || index->rows * index->cols > 1 << 22;
    for (int back = 0; back < 4 && prefetch; back++) {
        LLK_PREFETCH(llk_rays_depth(index, 0, llk_max(at.row - back, 0), at.col));
        LLK_PREFETCH(llk_rays_depth(index, 1, llk_max(at.col - back, 0), at.row));
    }
    llk_rays_tile_at(index, at)->kind = cell;
    if (index->windows.kinds) llk_rays_windows_update(&index->windows, at, cell, before);
    if (cell != LLK_EMPTY && before != LLK_EMPTY) return;
    llk_rays_follow(index, at, 0);
    llk_rays_follow(index, at, 1);
    index->obstacles = cell == LLK_EMPTY ? index->obstacles - 1 : index->obstacles + 1;
    llk_rays_judge(index);
}

#endif
