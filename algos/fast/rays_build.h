/* Building the index of the rays core. */
#ifndef LLK_RAYS_BUILD_H
#define LLK_RAYS_BUILD_H

#include "rays_fill_avx2.h"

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

/* Sets a row's kinds and its rays up and left. Returns how many of its cells are empty. */
static size_t llk_rays_look_back(const llk_rays_index *index, int row) {
    const int cols = index->cols, edge = index->grid->ring;
    const int32_t *cells = llk_grid_cell(index->grid, row, 0), *above = cells - index->grid->stride;
    llk_rays_tile *tiles = llk_rays_tile_at(index, llk_pos_at(row, 0));
    size_t empty = 0;
    for (int col = 0, left = edge; col < cols; col++) {
        const int32_t cell = cells[col];
        const int up = row ? tiles[col - cols].rays[LLK_RAYS_UP] : 0;
        tiles[col].rays[LLK_RAYS_UP] = (uint8_t)(llk_rays_cap(up + 1) & -(above[col] == LLK_EMPTY));
        tiles[col].rays[LLK_RAYS_LEFT] = llk_rays_cap(left);
        tiles[col].kind = cell;
        left = (left + 1) & -(cell == LLK_EMPTY);
        empty += cell == LLK_EMPTY;
    }
    return empty;
}

/* Sets a row's rays down and right, and its depths down. Returns the longest of those rays. */
static int llk_rays_look_ahead(const llk_rays_index *index, int row) {
    const int cols = index->cols, last = row == index->rows - 1;
    const int32_t *cells = llk_grid_cell(index->grid, row, 0), *below = cells + index->grid->stride;
    llk_rays_tile *tiles = llk_rays_tile_at(index, llk_pos_at(row, 0));
    uint8_t *depths = llk_rays_depth(index, 0, row, 0);
    const uint8_t *lower = llk_rays_depth(index, 0, row + !last, 0);
    int longest = 0;
    for (int col = cols - 1, right = index->grid->ring; col >= 0; col--) {
        const int down = (last ? 1 : lower[col]) & -(below[col] == LLK_EMPTY);
        tiles[col].rays[LLK_RAYS_DOWN] = (uint8_t)down;
        tiles[col].rays[LLK_RAYS_RIGHT] = llk_rays_cap(right);
        depths[col] = llk_rays_cap(down + 1);
        longest = llk_max(longest, llk_max(down, right));
        right = (right + 1) & -(cells[col] == LLK_EMPTY);
    }
    return longest;
}

/* Sets the records and depths, and takes the empty cells off `obstacles`. Returns the longest ray
   down or right, or at least LLK_RAYS_LONG. */
static int llk_rays_fill(llk_rays_index *index) {
#if LLK_HAS_AVX2
    if (llk_rays_scratch_rows(index->grid)) return llk_rays_fill_avx2(index);
#endif
    const int rows = index->rows;
    int longest = 0;
    for (int row = 0; row < rows; row++) index->obstacles -= llk_rays_look_back(index, row);
    for (int row = rows - 1; row >= 0; row--) {
        longest = llk_max(longest, llk_rays_look_ahead(index, row));
        if (row % LLK_RAYS_BAND == 0)
            llk_rays_transpose(index, row, llk_min(row + LLK_RAYS_BAND, rows));
    }
    return longest;
}

/* A bound on the runs, for when some are too long for a byte. */
static int llk_rays_measure(const llk_rays_index *index) {
    const int step = 64, sides[2] = {index->rows, index->cols};
    int longest = 0;
    for (int axis = 0; axis < 2; axis++)
        for (int at = 0; at < sides[axis] && longest < LLK_RAYS_MEASURED; at += step)
            for (int line = 0; line < sides[!axis]; line++)
                longest = llk_max(longest, llk_rays_hop(index, axis, line, at, LLK_RAYS_MEASURED));
    return longest + step;
}

static void llk_rays_free(const llk_grid *grid, void *state) {
    llk_grid_release(grid, ((llk_rays_index *)state)->windows.kinds);
    llk_grid_release(grid, state);
}

static void *llk_rays_build(const llk_grid *grid) {
    char *memory = (char *)llk_grid_allocate(grid, 1, llk_rays_own_bytes(grid));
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
    index->obstacles = (size_t)rows * (size_t)cols;
    const int longest = llk_rays_fill(index);
    /* A run that starts at the edge has two cells that no ray counts: its first, and the ring. */
    llk_rays_note_length(index, (longest < LLK_RAYS_LONG ? longest : llk_rays_measure(index)) + 2);
    llk_rays_judge(index);
#if LLK_HAS_AVX2
    if (index->crowded && llk_rays_windows_pay(grid) &&
        !llk_rays_windows_build(&index->windows, grid)) {
        llk_rays_free(grid, index);
        return NULL;
    }
#endif
    return index;
}

#endif
