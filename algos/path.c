/* The path of a link. The search always starts from the tile that comes first in row-major order,
   so ties fall one way. No core takes part. */
#include "board.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    llk_pos *points;
    size_t capacity, count;
    bool reversed;
} llk_path_output;

static void llk_path_write(const llk_path_output *output, size_t index, llk_pos point) {
    if (output->reversed) index = output->count - 1 - index;
    if (index < output->capacity) output->points[index] = point;
}

/* ---- Up to two turns: a leg from each tile, and a crossing between them ---- */

typedef struct {
    int turns, steps;
    llk_pos corner_a, corner_b; /* equal to their tile where a leg has no length */
} llk_path_bend;

static int llk_path_run(const int32_t *cell, ptrdiff_t step) {
    int length = 0;
    while (cell[(length + 1) * step] == LLK_EMPTY) length++;
    return length;
}

static void llk_path_try_legs(const llk_grid *grid, llk_pos a, llk_pos b, bool vertical,
                              llk_path_bend *best) {
    const int at_a = vertical ? a.row : a.col, at_b = vertical ? b.row : b.col;
    const int apart = vertical ? b.col - a.col : b.row - a.row, gap = abs(apart);
    if (gap == 0) return; /* a straight line is the other direction's crossing */
    const ptrdiff_t along = vertical ? grid->stride : 1;
    const ptrdiff_t across = (vertical ? 1 : grid->stride) * (apart / gap);
    const int32_t *cell_a = llk_grid_cell(grid, a.row, a.col);
    const int32_t *cell_b = llk_grid_cell(grid, b.row, b.col);
    const int low =
        llk_max(at_a - llk_path_run(cell_a, -along), at_b - llk_path_run(cell_b, -along));
    const int high =
        llk_min(at_a + llk_path_run(cell_a, along), at_b + llk_path_run(cell_b, along));
    for (int at = low; at <= high; at++) {
        const int turns = (at != at_a) + (at != at_b),
                  steps = abs(at - at_a) + abs(at - at_b) + gap;
        if (turns > best->turns || (turns == best->turns && steps >= best->steps)) continue;
        const int32_t *crossing = cell_a + (at - at_a) * along;
        int walked = 1;
        while (walked < gap && crossing[walked * across] == LLK_EMPTY) walked++;
        if (walked < gap) continue;
        best->turns = turns;
        best->steps = steps;
        best->corner_a = vertical ? llk_pos_at(at, a.col) : llk_pos_at(a.row, at);
        best->corner_b = vertical ? llk_pos_at(at, b.col) : llk_pos_at(b.row, at);
    }
}

static bool llk_path_short(const llk_grid *grid, llk_pos a, llk_pos b, llk_path_output *output) {
    llk_path_bend best = {3, 0, a, b};
    llk_path_try_legs(grid, a, b, false, &best);
    llk_path_try_legs(grid, a, b, true, &best);
    if (best.turns > llk_min(2, grid->max_turns)) return false;
    output->count = (size_t)best.turns + 2;
    llk_path_write(output, 0, a);
    if (!llk_pos_equal(best.corner_a, a)) llk_path_write(output, 1, best.corner_a);
    if (!llk_pos_equal(best.corner_b, b)) llk_path_write(output, output->count - 2, best.corner_b);
    llk_path_write(output, output->count - 1, b);
    return true;
}

/* ---- More turns: a search over (cell, axis), a layer per turn, each in order of steps ---- */

/* How a state was first reached. A cell's byte holds two bits for each axis. */
enum { LLK_PATH_UNSEEN, LLK_PATH_FORWARD, LLK_PATH_BACKWARD, LLK_PATH_TURNED };

typedef struct {
    uint32_t state; /* index into the board's storage, times 2, plus 1 for vertical */
    uint32_t steps;
} llk_path_node;

typedef struct {
    const llk_board *board;
    uint8_t *marks;
    uint32_t start, goal;
    llk_list layer, previous; /* of llk_path_node */
    bool out_of_memory;
} llk_path_search;

static unsigned llk_path_mark(const llk_path_search *search, uint32_t state) {
    return (unsigned)search->marks[state / 2] >> state % 2 * 2 & 3;
}

static uint32_t llk_path_step(const llk_path_search *search, uint32_t state) {
    return state % 2 ? (uint32_t)search->board->grid.stride * 2 : 2;
}

/* True when the search is over. */
static bool llk_path_visit(llk_path_search *search, uint32_t state, uint32_t steps, unsigned how) {
    const uint32_t index = state / 2;
    const bool passable = search->board->storage[index] == LLK_EMPTY || index == search->start ||
                          index == search->goal;
    if (!passable || llk_path_mark(search, state) != LLK_PATH_UNSEEN) return false;
    if (!llk_list_reserve(&search->board->grid, &search->layer, 1, sizeof(llk_path_node)))
        return search->out_of_memory = true;
    search->marks[index] = (uint8_t)(search->marks[index] | how << state % 2 * 2);
    const llk_path_node node = {state, steps};
    ((llk_path_node *)search->layer.items)[search->layer.count++] = node;
    return index == search->goal;
}

/* Merges two sorted streams: turning out of the previous layer, and going on in this one. */
static bool llk_path_grow_layer(llk_path_search *search) {
    const llk_path_node *turning = (const llk_path_node *)search->previous.items;
    size_t turned = 0, expanded = 0;
    while (turned < search->previous.count || expanded < search->layer.count) {
        const llk_path_node *going = (const llk_path_node *)search->layer.items;
        if (expanded == search->layer.count ||
            (turned < search->previous.count && turning[turned].steps <= going[expanded].steps)) {
            const llk_path_node node = turning[turned++];
            if (llk_path_visit(search, node.state ^ 1, node.steps, LLK_PATH_TURNED)) return true;
        } else {
            const llk_path_node node = going[expanded++];
            const uint32_t step = llk_path_step(search, node.state);
            if (llk_path_visit(search, node.state + step, node.steps + 1, LLK_PATH_FORWARD) ||
                llk_path_visit(search, node.state - step, node.steps + 1, LLK_PATH_BACKWARD))
                return true;
        }
    }
    return false;
}

/* The fewest turns, with the goal's state last in the layer; or -1. */
static int llk_path_find(llk_path_search *search) {
    if (llk_path_visit(search, search->start * 2, 0, LLK_PATH_TURNED) ||
        llk_path_visit(search, search->start * 2 + 1, 0, LLK_PATH_TURNED))
        return -1;
    for (int turns = 0; turns <= search->board->grid.max_turns; turns++) {
        if (llk_path_grow_layer(search)) return search->out_of_memory ? -1 : turns;
        if (search->layer.count == 0) break;
        const llk_list spare = search->previous;
        search->previous = search->layer;
        search->layer = spare;
        search->layer.count = 0;
    }
    return -1;
}

static llk_pos llk_path_position(const llk_path_search *search, uint32_t state) {
    const int index = (int)(state / 2), stride = (int)search->board->grid.stride;
    return llk_pos_at(index / stride - 2, index % stride - 2);
}

static void llk_path_trace(const llk_path_search *search, int turns, llk_path_output *output) {
    uint32_t state = ((const llk_path_node *)search->layer.items)[search->layer.count - 1].state;
    output->count = (size_t)turns + 2;
    size_t index = output->count - 1;
    llk_path_write(output, index, llk_path_position(search, state));
    while (index > 0) {
        const unsigned how = llk_path_mark(search, state);
        if (how == LLK_PATH_FORWARD) state -= llk_path_step(search, state);
        if (how == LLK_PATH_BACKWARD) state += llk_path_step(search, state);
        if (how == LLK_PATH_TURNED) {
            llk_path_write(output, --index, llk_path_position(search, state));
            state ^= 1;
        }
    }
}

static llk_status llk_path_long(const llk_board *board, llk_pos a, llk_pos b,
                                llk_path_output *output) {
    const llk_grid *grid = &board->grid;
    llk_path_search search;
    memset(&search, 0, sizeof search);
    search.board = board;
    search.start = (uint32_t)(llk_grid_cell(grid, a.row, a.col) - board->storage);
    search.goal = (uint32_t)(llk_grid_cell(grid, b.row, b.col) - board->storage);
    search.marks = (uint8_t *)llk_grid_allocate(grid, (size_t)grid->rows + 4, (size_t)grid->stride);
    if (!search.marks) return LLK_NO_MEMORY;
    const int turns = llk_path_find(&search);
    if (turns >= 0) llk_path_trace(&search, turns, output);
    llk_list_free(grid, &search.layer);
    llk_list_free(grid, &search.previous);
    llk_grid_release(grid, search.marks);
    if (search.out_of_memory) return LLK_NO_MEMORY;
    return turns >= 0 ? LLK_OK : LLK_NO_PATH;
}

llk_status llk_path_from_cells(llk_board *board, llk_pos a, llk_pos b, llk_pos *points,
                               size_t capacity, size_t *count) {
    llk_path_output output = {points, capacity, 0, llk_pos_before(b, a)};
    const llk_pos first = output.reversed ? b : a, last = output.reversed ? a : b;
    llk_status status = llk_linked(board, a, b) ? LLK_OK : llk_board_explain(board, a, b);
    if (status == LLK_OK && !llk_path_short(&board->grid, first, last, &output))
        status = llk_path_long(board, first, last, &output);
    *count = output.count;
    return status;
}

llk_status llk_path(llk_board *board, llk_pos a, llk_pos b, llk_pos *points, size_t capacity,
                    size_t *count) {
    if (!board || !count || (!points && capacity > 0)) return LLK_BAD_ARGUMENT;
    if (board->hooks.path) return board->hooks.path(board, a, b, points, capacity, count);
    return llk_path_from_cells(board, a, b, points, capacity, count);
}
