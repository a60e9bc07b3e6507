/* Moves found by spreading through the empty cells, a whole run at a time and one round per turn:
 * from each tile under a turn limit, or once through each region of empty cells where the limit
 * is too high to matter.
 */
#include "moves.h"

#include <string.h>

enum { LLK_MOVES_SEARCH_ACROSS = 1, LLK_MOVES_SEARCH_DOWN = 2 };

/* An empty cell that a run has passed through, along `axis`. */
typedef struct {
    int16_t row, col, axis;
} llk_moves_search_visit;

typedef struct {
    llk_moves_set *set;
    uint8_t *marks;  /* laid out as the cells, frames and all: the axes walked so far */
    llk_list visits; /* of llk_moves_search_visit, round after round */
    llk_list seen;   /* of uint64_t: the kind and id of each tile that a run ended at */
} llk_moves_search_state;

static uint8_t *llk_moves_search_mark(const llk_moves_search_state *search, int row, int col) {
    return &search->marks[(row + 2) * search->set->grid->stride + col + 2];
}

static bool llk_moves_search_start(llk_moves_search_state *search, llk_moves_set *set) {
    const llk_grid *grid = set->grid;
    memset(search, 0, sizeof *search);
    search->set = set;
    search->marks =
        (uint8_t *)llk_grid_allocate(grid, (size_t)grid->rows + 4, (size_t)grid->stride);
    if (!search->marks) set->failed = true;
    return !set->failed;
}

static void llk_moves_search_end(llk_moves_search_state *search) {
    llk_grid_release(search->set->grid, search->marks);
    llk_list_free(search->set->grid, &search->visits);
    llk_list_free(search->set->grid, &search->seen);
}

/* Walks both ways along an axis from a cell, as far as the next obstacles. */
static void llk_moves_search_walk(llk_moves_search_state *search, int row, int col, int axis) {
    const llk_grid *grid = search->set->grid;
    size_t longest = (size_t)llk_max(grid->rows, grid->cols) + 2;
    if (!llk_list_reserve(grid, &search->visits, longest, sizeof(llk_moves_search_visit)) ||
        !llk_list_reserve(grid, &search->seen, 2, sizeof(uint64_t))) {
        search->set->failed = true;
        return;
    }
    llk_moves_search_visit *visits = (llk_moves_search_visit *)search->visits.items;
    for (int way = -1; way <= 1; way += 2) {
        int down = axis == LLK_MOVES_SEARCH_DOWN ? way : 0, across = way - down;
        llk_pos at = llk_pos_at(row + down, col + across);
        int32_t cell;
        while ((cell = *llk_grid_cell(grid, at.row, at.col)) == LLK_EMPTY) {
            llk_moves_search_visit visit = {(int16_t)at.row, (int16_t)at.col, (int16_t)axis};
            visits[search->visits.count++] = visit;
            *llk_moves_search_mark(search, at.row, at.col) |= (uint8_t)axis;
            at = llk_pos_at(at.row + down, at.col + across);
        }
        if (cell > 0)
            ((uint64_t *)search->seen.items)[search->seen.count++] =
                (uint64_t)cell << 32 | llk_moves_id(at.row, at.col);
    }
}

/* Leaves in `seen` the tiles within `turns` turns of a cell, some of them several times. True if
   more turns would find no more. */
static bool llk_moves_search_spread(llk_moves_search_state *search, int row, int col, int turns) {
    search->visits.count = search->seen.count = 0;
    llk_moves_search_walk(search, row, col, LLK_MOVES_SEARCH_ACROSS);
    llk_moves_search_walk(search, row, col, LLK_MOVES_SEARCH_DOWN);
    size_t next = 0;
    for (; turns > 0 && next < search->visits.count; turns--) {
        for (size_t end = search->visits.count; next < end && !search->set->failed; next++) {
            llk_moves_search_visit visit = ((llk_moves_search_visit *)search->visits.items)[next];
            int other = LLK_MOVES_SEARCH_ACROSS + LLK_MOVES_SEARCH_DOWN - visit.axis;
            uint8_t *mark = llk_moves_search_mark(search, visit.row, visit.col);
            if (*mark & other) continue;
            *mark |= (uint8_t)other;
            llk_moves_search_walk(search, visit.row, visit.col, other);
        }
        if (search->set->failed) return true;
    }
    return next == search->visits.count;
}

/* Adds the moves from one tile to later ones, and clears the marks for the next. */
static void llk_moves_search_tile(llk_moves_search_state *search, int row, int col, int32_t kind) {
    llk_moves_search_spread(search, row, col, search->set->grid->max_turns);
    uint32_t id = llk_moves_id(row, col);
    const uint64_t *seen = (const uint64_t *)search->seen.items;
    for (size_t i = 0; i < search->seen.count; i++)
        if ((int32_t)(seen[i] >> 32) == kind && (uint32_t)seen[i] > id)
            llk_moves_add(search->set, id, (uint32_t)seen[i]);
    const llk_moves_search_visit *visits = (const llk_moves_search_visit *)search->visits.items;
    for (size_t i = 0; i < search->visits.count; i++)
        *llk_moves_search_mark(search, visits[i].row, visits[i].col) = 0;
}

bool llk_moves_search(llk_moves_set *set, uint64_t budget) {
    const llk_grid *grid = set->grid;
    llk_moves_search_state search;
    bool done = !llk_moves_search_start(&search, set);
    uint64_t walked = 0;
    set->keys.count = 0; /* from a method that gave up */
    for (int row = 0; row < grid->rows && !done && walked <= budget; row++) {
        for (int col = 0; col < grid->cols && !done && walked <= budget; col++) {
            int32_t kind = *llk_grid_cell(grid, row, col);
            if (kind <= 0) continue;
            llk_moves_search_tile(&search, row, col, kind);
            walked += search.visits.count;
            done = set->failed || (set->first_only && set->keys.count);
        }
    }
    llk_moves_search_end(&search);
    return done || walked <= budget;
}

/* Any two tiles of one kind that border a region link through it. */
static void llk_moves_search_pair_up(llk_moves_search_state *search) {
    llk_moves_set *set = search->set;
    if (!llk_moves_sort(set->grid, &search->seen)) set->failed = true;
    const uint64_t *seen = (const uint64_t *)search->seen.items;
    for (size_t a = 0; a < search->seen.count && !set->failed; a++) {
        for (size_t b = a + 1; b < search->seen.count && seen[a] >> 32 == seen[b] >> 32; b++) {
            llk_moves_add(set, (uint32_t)seen[a], (uint32_t)seen[b]);
            if (set->first_only) break;
        }
    }
}

/* If all of a region is within n turns of one cell, any two of its tiles link within 2n + 1. So
   the search starts from the ring, which is near to everything, or else from the middle. */
bool llk_moves_regions(llk_moves_set *set) {
    const llk_grid *grid = set->grid;
    const int turns = llk_moves_unlimited(grid) ? LLK_ANY_TURNS : (grid->max_turns - 1) / 2;
    const int height = grid->rows + 2, width = grid->cols + 2;
    const int top = grid->ring ? 0 : height / 2, left = grid->ring ? 0 : width / 2;
    llk_moves_search_state search;
    llk_moves_search_start(&search, set);
    bool whole = true;
    for (int down = top; down < top + height && whole; down++) {
        const int row = down % height - 1;
        for (int across = left; across < left + width && whole && !set->failed; across++) {
            const int col = (across < width ? across : across - width) - 1;
            if (*llk_grid_cell(grid, row, col) != LLK_EMPTY) continue;
            uint8_t *mark = llk_moves_search_mark(&search, row, col);
            if (*mark) continue;
            *mark = LLK_MOVES_SEARCH_ACROSS | LLK_MOVES_SEARCH_DOWN;
            whole = llk_moves_search_spread(&search, row, col, turns);
            if (whole) llk_moves_search_pair_up(&search);
        }
    }
    llk_moves_search_end(&search);
    if (whole) llk_moves_sweep(set, 0);
    return whole;
}
