/* Finding a board's lanes, and numbering its tiles and pairs. */
#include "lanes.h"

#include <stdlib.h>

static int32_t llk_lanes_cell(const llk_work_board *work, int line, int place) {
    return llk_shift_is_vertical(work->board->shift) ? place * work->stride + line
                                                     : line * work->stride + place;
}

/* Adds the lane that has the places from `first` to `end` - 1. */
static void llk_lanes_add_lane(llk_lanes *lanes, int line, int first, int end) {
    const llk_work_board *work = &lanes->solver->work;
    const int number = lanes->lane_count++;
    const uint8_t pull = work->pull[llk_lanes_cell(work, line, first)];
    llk_lane *lane = &lanes->lanes[number];
    lane->first = lanes->tile_count;
    lane->line = line;
    lane->length = end - first;
    lane->step = work->uphill[pull] < 0 ? -1 : 1;
    lane->floor = lane->step > 0 ? first : end - 1;
    lane->places = llk_bits_below(end) - llk_bits_below(first);
    lane->gap = number;
    lane->behind = -1;
    if (number > lanes->first_lane[line] && lane[-1].places >> (first - 1) & 1) {
        if (lane->step < 0) {
            lane->gap = number - 1;
        } else {
            lane->behind = number - 1;
            lane[-1].behind = number;
        }
    }
    for (int height = 0; height < lane->length; height++) {
        const int32_t tile =
            work->cells[llk_lanes_cell(work, line, lane->floor + height * lane->step)];
        const llk_lanes_tile found = {tile, number, line, -1};
        if (tile != LLK_EMPTY) lanes->tiles[lanes->tile_count++] = found;
    }
    lane->count = lanes->tile_count - lane->first;
    const int ceiling = lane->step > 0 ? end - 1 : first;
    if (!(work->grid->ring &&
          (ceiling + lane->step == 1 || ceiling + lane->step == lanes->places - 2)))
        lanes->ceilings |= llk_bit(ceiling);
}

static bool llk_lanes_add_line(llk_lanes *lanes, int line) {
    const llk_work_board *work = &lanes->solver->work;
    for (int first = 2, end; first < lanes->places - 2; first = end) {
        const int32_t cell = llk_lanes_cell(work, line, first);
        end = first + 1;
        if (work->cells[cell] == LLK_WORK_BOARD_WALL) continue;
        while (end < lanes->places - 2 &&
               work->pull[llk_lanes_cell(work, line, end)] == work->pull[cell])
            end++;
        if (lanes->lane_count == LLK_LANES_MOST_LANES) return false;
        llk_lanes_add_lane(lanes, line, first, end);
    }
    lanes->first_lane[line + 1] = lanes->lane_count;
    return true;
}

static int llk_lanes_above(const llk_lanes *lanes, int tile) {
    const llk_lane *lane = &lanes->lanes[lanes->tiles[tile].lane];
    return lane->first + lane->count - 1 - tile;
}

static int llk_lanes_compare(const void *first, const void *second) {
    const llk_lanes_pair *x = (const llk_lanes_pair *)first, *y = (const llk_lanes_pair *)second;
    return x->above != y->above ? x->above - y->above : x->a != y->a ? x->a - y->a : x->b - y->b;
}

static void llk_lanes_add_pairs(llk_lanes *lanes) {
    const llk_solver *solver = lanes->solver;
    uint16_t number[LLK_LANES_MOST_TILES + 1] = {0};
    int bits = 0;
    for (int tile = 0; tile < lanes->tile_count; tile++)
        number[lanes->tiles[tile].work_tile] = (uint16_t)tile;
    for (int32_t group = 0; group < solver->groups; group++) {
        for (int32_t i = solver->start[group]; i < solver->start[group + 1]; i++) {
            const uint16_t tile = lanes->members[i] = number[solver->members[i]];
            if (i + 1 < solver->start[group + 1]) lanes->tiles[tile].bit = bits++;
            for (int32_t j = solver->start[group]; j < i; j++) {
                const llk_lanes_pair pair = {(uint16_t)llk_min(tile, lanes->members[j]),
                                             (uint16_t)llk_max(tile, lanes->members[j]),
                                             (uint16_t)group,
                                             (uint16_t)(llk_lanes_above(lanes, tile) +
                                                        llk_lanes_above(lanes, lanes->members[j]))};
                lanes->pairs[lanes->pair_count++] = pair;
            }
        }
    }
    qsort(lanes->pairs, (size_t)lanes->pair_count, sizeof *lanes->pairs, llk_lanes_compare);
    lanes->words = llk_max(2, (bits + 63) / 64);
}

/* The board as given need not be settled, so its moves are found by the plain link test. */
static void llk_lanes_add_moves(llk_lanes *lanes, llk_link_masks *masks) {
    const int32_t *where = lanes->solver->work.where;
    for (int pair = 0; pair < lanes->pair_count; pair++) {
        const llk_lanes_tile ends[2] = {lanes->tiles[lanes->pairs[pair].a],
                                        lanes->tiles[lanes->pairs[pair].b]};
        for (int i = 0; i < 2; i++)
            if (ends[i].bit >= 0)
                lanes->moves[pair * lanes->words + ends[i].bit / 64] |= llk_bit(ends[i].bit % 64);
        const llk_link_masks_view view = llk_link_masks_look(masks, where[ends[0].work_tile]);
        if (llk_link_masks_linked(masks, &view, where[ends[1].work_tile]))
            lanes->openings[lanes->opening_count++] = (uint16_t)pair;
    }
}

bool llk_lanes_fit(const llk_solver *solver) {
    return llk_link_masks_fit(solver->grid) && solver->work.tiles <= LLK_LANES_MOST_TILES &&
           solver->pairs <= LLK_LANES_MOST_PAIRS;
}

bool llk_lanes_init(llk_lanes *lanes, llk_solver *solver) {
    const llk_grid *grid = solver->grid;
    const bool vertical = llk_shift_is_vertical(solver->work.board->shift);
    lanes->solver = solver;
    lanes->lines = (vertical ? grid->cols : grid->rows) + 4;
    lanes->places = (vertical ? grid->rows : grid->cols) + 4;
    llk_work_board_reset(&solver->work);
    if (grid->ring) lanes->ceilings = llk_bit(1) | llk_bit(lanes->places - 2);
    for (int line = 0; line < lanes->lines; line++)
        if (!llk_lanes_add_line(lanes, line)) return false;
    llk_lanes_add_pairs(lanes);

    llk_link_masks masks;
    lanes->moves = (uint64_t *)llk_grid_allocate(
        grid, (size_t)lanes->pair_count * (size_t)lanes->words, sizeof *lanes->moves);
    if (!llk_solve_allocated(solver, lanes->moves && llk_link_masks_init(&masks, &solver->work)))
        return false;
    llk_lanes_add_moves(lanes, &masks);
    return llk_solve_spend(solver, (uint64_t)lanes->pair_count);
}
