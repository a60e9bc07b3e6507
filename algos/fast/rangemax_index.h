/* The index of the rangemax core: its layout, building it, and following changes.
 *
 * On axis 0 the lines are rows, a place is a column, and floors look down. Axis 1 is the transpose.
 */
#ifndef LLK_RANGEMAX_INDEX_H
#define LLK_RANGEMAX_INDEX_H

#include "llk_core.h"
#include "machine.h"
#include "position.h"

enum { LLK_RANGEMAX_FAN = 16, LLK_RANGEMAX_LEVELS = 4 /* 16^4 is past LLK_MAX_SIDE */ };

/* The places that a tile's span covers, by axis. Up to date for tiles only. */
typedef struct {
    int16_t first[2], last[2];
} llk_rangemax_spans;

/* Level 0 of a line has the floors of places -1 to `places`, so that the ring has entries. */
typedef struct {
    int16_t *floors;
    int lines, places, levels;
    int start[LLK_RANGEMAX_LEVELS + 1]; /* of each level within a line */
    ptrdiff_t pitch;
} llk_rangemax_plane;

typedef struct {
    llk_grid grid;
    llk_rangemax_spans *spans;
    ptrdiff_t spans_pitch;
    llk_rangemax_plane planes[2];
} llk_rangemax_index;

enum { LLK_RANGEMAX_HEADER = 256 };

/* Pitches are odd, so that the cells of a column do not all fall in the same few cache sets. */
static llk_rangemax_plane llk_rangemax_shape(int lines, int places) {
    llk_rangemax_plane plane = {NULL, lines, places, 0, {0}, 0};
    /* Two reads cover a range of up to 32 entries, so such a level needs none above it. */
    for (int entries = places + 2, groups = 3; groups > 2; entries = groups) {
        groups = (entries + LLK_RANGEMAX_FAN - 1) / LLK_RANGEMAX_FAN;
        plane.start[plane.levels + 1] = plane.start[plane.levels] + groups * LLK_RANGEMAX_FAN;
        plane.levels++;
    }
    plane.pitch = plane.start[plane.levels] | LLK_RANGEMAX_FAN;
    return plane;
}

/* A query may read one group past the end. */
static size_t llk_rangemax_entries(llk_rangemax_plane plane) {
    return (size_t)plane.lines * (size_t)plane.pitch + LLK_RANGEMAX_FAN;
}

static size_t llk_rangemax_bytes(const llk_grid *grid, const void *state) {
    (void)state;
    const size_t entries = llk_rangemax_entries(llk_rangemax_shape(grid->rows, grid->cols)) +
                           llk_rangemax_entries(llk_rangemax_shape(grid->cols, grid->rows));
    return LLK_RANGEMAX_HEADER + entries * sizeof(int16_t) +
           (size_t)grid->rows * (size_t)(grid->cols | 1) * sizeof(llk_rangemax_spans);
}

LLK_INLINE llk_rangemax_spans *llk_rangemax_spans_at(const llk_rangemax_index *index, llk_pos at) {
    return index->spans + at.row * index->spans_pitch + at.col;
}

LLK_INLINE int16_t *llk_rangemax_line(const llk_rangemax_plane *plane, int line) {
    return plane->floors + line * plane->pitch;
}

LLK_INLINE int16_t llk_rangemax_greatest(const int16_t *group) {
    int16_t greatest = 0;
    for (int i = 0; i < LLK_RANGEMAX_FAN; i++)
        greatest = (int16_t)(group[i] > greatest ? group[i] : greatest);
    return greatest;
}

/* ---- Building ---- */

/* Completes a line whose floors on the board are known. The ring is clear all along. */
static void llk_rangemax_raise(const llk_rangemax_plane *plane, int line) {
    int16_t *floors = llk_rangemax_line(plane, line);
    floors[0] = floors[plane->places + 1] = INT16_MAX;
    for (int level = 1; level < plane->levels; level++) {
        int16_t *parent = floors + plane->start[level];
        for (int i = plane->start[level - 1]; i < plane->start[level]; i += LLK_RANGEMAX_FAN)
            *parent++ = llk_rangemax_greatest(floors + i);
    }
}

/* `yes` if the cell is empty, and otherwise `no`, with no branch to mispredict. */
LLK_INLINE int16_t llk_rangemax_if_empty(int32_t cell, int yes, int no) {
    return (int16_t)(no + (yes - no) * (cell == LLK_EMPTY));
}

static void llk_rangemax_find_firsts(const llk_rangemax_index *index, int row) {
    const llk_grid *grid = &index->grid;
    const int32_t *cells = llk_grid_cell(grid, row, 0), *above = cells - grid->stride;
    llk_rangemax_spans *spans = llk_rangemax_spans_at(index, llk_pos_at(row, 0));
    int16_t first = -1;
    for (int col = 0; col < grid->cols; col++) {
        const int higher = row ? spans[col - index->spans_pitch].first[1] : -1;
        spans[col].first[0] = first = llk_rangemax_if_empty(cells[col - 1], first, col);
        spans[col].first[1] = llk_rangemax_if_empty(above[col], higher, row);
    }
}

static void llk_rangemax_find_lasts(const llk_rangemax_index *index, int row) {
    const llk_grid *grid = &index->grid;
    const int32_t *cells = llk_grid_cell(grid, row, 0), *below = cells + grid->stride;
    llk_rangemax_spans *spans = llk_rangemax_spans_at(index, llk_pos_at(row, 0));
    int16_t *floors = llk_rangemax_line(&index->planes[0], row) + 1, last = (int16_t)grid->cols;
    for (int col = grid->cols - 1; col >= 0; col--) {
        const int lower = row + 1 < grid->rows ? spans[col + index->spans_pitch].last[1] : row + 1;
        spans[col].last[0] = last = llk_rangemax_if_empty(cells[col + 1], last, col);
        spans[col].last[1] = llk_rangemax_if_empty(below[col], lower, row);
        floors[col] = (int16_t)(spans[col].last[1] + 1);
    }
}

/* The plane of columns is written a band of rows at a time, and not with a cache miss a cell. */
enum { LLK_RANGEMAX_BAND = 16 };

static void llk_rangemax_transpose(const llk_rangemax_index *index, int first_row) {
    const ptrdiff_t rows = llk_min(LLK_RANGEMAX_BAND, index->grid.rows - first_row);
    for (int col = 0; col < index->grid.cols; col++) {
        const llk_rangemax_spans *spans = llk_rangemax_spans_at(index, llk_pos_at(first_row, col));
        int16_t *floors = llk_rangemax_line(&index->planes[1], col) + 1 + first_row;
        for (ptrdiff_t i = 0; i < rows; i++)
            floors[i] = (int16_t)(spans[i * index->spans_pitch].last[0] + 1);
    }
}

static void *llk_rangemax_build(const llk_grid *grid) {
    char *memory = (char *)llk_grid_allocate(grid, 1, llk_rangemax_bytes(grid, NULL));
    if (!memory) return NULL;
    llk_rangemax_index *index = (llk_rangemax_index *)(void *)memory;
    int16_t *next = (int16_t *)(void *)(memory + LLK_RANGEMAX_HEADER);
    index->grid = *grid;
    index->planes[0] = llk_rangemax_shape(grid->rows, grid->cols);
    index->planes[1] = llk_rangemax_shape(grid->cols, grid->rows);
    for (int axis = 0; axis < 2; axis++) {
        index->planes[axis].floors = next;
        next += llk_rangemax_entries(index->planes[axis]);
    }
    index->spans = (llk_rangemax_spans *)(void *)next;
    index->spans_pitch = grid->cols | 1;

    for (int row = 0; row < grid->rows; row++) llk_rangemax_find_firsts(index, row);
    for (int row = grid->rows - 1; row >= 0; row--) {
        llk_rangemax_find_lasts(index, row);
        llk_rangemax_raise(&index->planes[0], row);
        if (row % LLK_RANGEMAX_BAND == 0) llk_rangemax_transpose(index, row);
    }
    for (int col = 0; col < grid->cols; col++) llk_rangemax_raise(&index->planes[1], col);
    return index;
}

/* ---- Following changes ---- */

/* Mends the pyramids of the lines `first` to `end` - 1, whose floor at `entry` has just changed.
   Floors only grow from one line to the next, so where an entry stays, it stays on later lines. */
LLK_INLINE void llk_rangemax_mend(const llk_rangemax_plane *plane, int first, int end, int entry,
                                  int16_t value, bool grew) {
    const ptrdiff_t pitch = plane->pitch;
    for (int level = 1; level < plane->levels; level++) {
        entry /= LLK_RANGEMAX_FAN;
        int16_t *floors = llk_rangemax_line(plane, first);
        int16_t *parent = floors + plane->start[level] + entry;
        const int16_t *group =
            floors + plane->start[level - 1] + (ptrdiff_t)entry * LLK_RANGEMAX_FAN;
        int line = first;
        for (; grew && line < end && *parent < value; line++, parent += pitch) *parent = value;
        for (; !grew && line < end; line++, parent += pitch, group += pitch) {
            const int16_t greatest = llk_rangemax_greatest(group);
            if (greatest == *parent) break;
            *parent = greatest;
        }
        end = line;
    }
}

/* Redoes the column (axis 0) or row through a cell that has filled or emptied. */
LLK_INLINE void llk_rangemax_follow(const llk_rangemax_index *index, llk_pos at, int axis,
                                    bool emptied) {
    const llk_rangemax_plane *plane = &index->planes[axis];
    const int here = axis ? at.col : at.row, entry = (axis ? at.row : at.col) + 1;
    const int below = llk_rangemax_line(plane, here)[entry];
    const int old = emptied ? here : below, value = emptied ? below : here;
    int line = here - 1; /* ends one before the obstacle above, whose floor changes too */
    for (; line >= 0 && llk_rangemax_line(plane, line)[entry] == old; line--)
        llk_rangemax_line(plane, line)[entry] = (int16_t)value;
    llk_rangemax_mend(plane, line + 1, here, entry, (int16_t)value, emptied);
    int above = line + 1;
    if (line < 0 &&
        (here == 0 || llk_grid_open(&index->grid, axis ? at.row : 0, axis ? 0 : at.col)))
        above = -1 - index->grid.ring;

    llk_rangemax_spans *spans = llk_rangemax_spans_at(index, at);
    const ptrdiff_t step = axis ? 1 : index->spans_pitch;
    spans->first[!axis] = (int16_t)(above + 1);
    spans->last[!axis] = (int16_t)(below - 1);
    if (above >= 0) spans[(above - here) * step].last[!axis] = (int16_t)(value - 1);
    if (below < plane->lines)
        spans[(below - here) * step].first[!axis] = (int16_t)((emptied ? above : here) + 1);
}

static void llk_rangemax_update(const llk_grid *grid, void *state, llk_pos at, int32_t before) {
    const bool emptied = *llk_grid_cell(grid, at.row, at.col) == LLK_EMPTY;
    if (emptied == (before == LLK_EMPTY)) return;
    llk_rangemax_follow((const llk_rangemax_index *)state, at, 0, emptied);
    llk_rangemax_follow((const llk_rangemax_index *)state, at, 1, emptied);
}

#endif
