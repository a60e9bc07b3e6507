/* bfs01: 0-1 breadth-first search over (cell, direction). A step is free and joins the front of
 * the deque; a turn costs 1 and joins the back. Opposite directions share a state, since no best
 * path doubles back.
 *
 * Time: O(cells in reach). Memory: 12 bytes a cell, of which a query touches only its own part.
 */
#include "llk_core.h"

#include <string.h>

/* A state's label is `base` plus its turns. Each query starts past the last one's labels, so that
   older ones read as unvisited and nothing needs clearing. */
typedef struct {
    uint32_t *labels; /* by state: padded cell index times 2, plus 1 for vertical */
    uint32_t *deque;  /* a ring of states */
    size_t capacity;  /* a cell joins the back at most once, and the front holds a few */
    uint32_t base;
} llk_bfs01_search;

static size_t llk_bfs01_cells(const llk_grid *grid) {
    return (size_t)(grid->rows + 4) * (size_t)grid->stride;
}

static size_t llk_bfs01_bytes(const llk_grid *grid, const void *state) {
    (void)state;
    return sizeof(llk_bfs01_search) + 3 * llk_bfs01_cells(grid) * sizeof(uint32_t);
}

static void *llk_bfs01_build(const llk_grid *grid) {
    llk_bfs01_search *search =
        (llk_bfs01_search *)llk_grid_allocate(grid, 1, llk_bfs01_bytes(grid, NULL));
    if (!search) return NULL;
    search->capacity = llk_bfs01_cells(grid);
    search->labels = (uint32_t *)(search + 1);
    search->deque = search->labels + 2 * search->capacity;
    search->base = 1;
    return search;
}

static inline bool llk_bfs01_improve(uint32_t *label, uint32_t base, uint32_t turns) {
    if (*label - base <= turns) return false; /* an older label wraps to a huge number */
    *label = base + turns;
    return true;
}

static bool llk_bfs01_linked(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    llk_bfs01_search *search = (llk_bfs01_search *)state;
    uint32_t *labels = search->labels, *deque = search->deque;
    const size_t capacity = search->capacity;
    if (search->base > UINT32_MAX / 2) {
        memset(labels, 0, 2 * capacity * sizeof *labels);
        search->base = 1;
    }
    const int32_t *cells = llk_grid_cell(grid, -2, -2);
    const uint32_t start = (uint32_t)(llk_grid_cell(grid, a.row, a.col) - cells) * 2;
    const uint32_t goal = (uint32_t)(llk_grid_cell(grid, b.row, b.col) - cells);
    const uint32_t base = search->base, limit = (uint32_t)grid->max_turns;
    const uint32_t vertical_step = (uint32_t)grid->stride * 2;

    size_t front = 0, back = 2;
    deque[0] = start;
    deque[1] = start + 1;
    labels[start] = labels[start + 1] = base;
    uint32_t most_turns = 0;
    bool found = false;
    while (front != back && !found) {
        const uint32_t here = deque[front], turns = labels[here] - base;
        if (++front == capacity) front = 0;
        const uint32_t step = here % 2 ? vertical_step : 2, sides[2] = {here - step, here + step};
        for (int side = 0; side < 2; side++) {
            const uint32_t next = sides[side];
            if (cells[next / 2] != LLK_EMPTY) {
                found |= next / 2 == goal;
            } else if (llk_bfs01_improve(&labels[next], base, turns)) {
                front = (front ? front : capacity) - 1;
                deque[front] = next;
            }
        }
        if (turns < limit && llk_bfs01_improve(&labels[here ^ 1], base, turns + 1)) {
            deque[back] = here ^ 1;
            if (++back == capacity) back = 0;
            most_turns = turns + 1;
        }
    }
    search->base = base + most_turns + 1;
    return found;
}

const llk_core llk_core_bfs01 = {
    .name = "bfs01",
    .summary = "0-1 breadth-first search over cell and direction",
    .max_turns = LLK_ANY_TURNS,
    .linked = llk_bfs01_linked,
    .build = llk_bfs01_build,
    .free = llk_grid_release,
    .bytes = llk_bfs01_bytes,
};
