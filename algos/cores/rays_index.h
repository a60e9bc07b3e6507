/* The index of the rays core: its layout, building it, and following changes. */
#ifndef LLK_RAYS_INDEX_H
#define LLK_RAYS_INDEX_H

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
    int longest; /* no ray is longer */
    bool tight;  /* rays are short: see llk_rays_judge */
    size_t obstacles;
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

LLK_INLINE void llk_rays_note_length(llk_rays_index *index, int length) {
    if (length > index->longest) index->longest = length < LLK_RAYS_LONG ? length : LLK_MAX_SIDE;
}

/* On a crowded board the overlap almost always lies within 8 cells of the tiles' midpoint, and if
   no ray is long, all the arithmetic fits in signed bytes. */
LLK_INLINE void llk_rays_judge(llk_rays_index *index) {
    const size_t cells = (size_t)index->rows * (size_t)index->cols;
    index->tight = index->longest <= 100 && index->obstacles >= cells / 4;
}

/* The plane of columns is written a band of rows at a time, and not with a cache miss a cell. */
enum { LLK_RAYS_BAND = 8 };

static void llk_rays_transpose(const llk_rays_index *index, int first_row, int end_row) {
    const int cols = index->cols;
    for (int col = 0; col < cols; col++) {
        const llk_rays_tile *tile = llk_rays_tile_at(index, llk_pos_at(first_row, col));
        uint8_t *depths = llk_rays_depth(index, 1, col, first_row);
        for (ptrdiff_t i = 0; i < end_row - first_row; i++)
            depths[i] = llk_rays_cap(tile[i * cols].rays[LLK_RAYS_RIGHT] + 1);
    }
}

static void llk_rays_fill(llk_rays_index *index, const llk_grid *grid) {
    const int rows = grid->rows, cols = grid->cols, edge = grid->ring;
    size_t obstacles = 0;
    int longest = 0;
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
            longest = llk_max(longest, llk_max(up, left));
            left = (left + 1) * (cells[col] == LLK_EMPTY);
            obstacles += cells[col] != LLK_EMPTY;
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
            longest = llk_max(longest, llk_max(down, right));
            right = (right + 1) * (cells[col] == LLK_EMPTY);
        }
        if (row % LLK_RAYS_BAND == 0)
            llk_rays_transpose(index, row, llk_min(row + LLK_RAYS_BAND, rows));
    }
    index->obstacles = obstacles;
    llk_rays_note_length(index, longest);
    llk_rays_judge(index);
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
    index->obstacles = cell == LLK_EMPTY ? index->obstacles - 1 : index->obstacles + 1;
    llk_rays_judge(index);
}

#endif
