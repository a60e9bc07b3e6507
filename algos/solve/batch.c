/* The link test for a batch of settled positions. The empty cells of a lane are one run, its gap,
 * so a path has one of three shapes:
 *
 *     X X A . .      its middle lies along a line: both tiles see into one gap
 *     X X . . .
 *     X X X B .      its middle crosses the lines. It can slide toward the ceiling until it meets
 *                    one, or a tile of the pair; so only those places are tried
 *
 * or the two tiles touch. */
#include "batch.h"

/* Takes a part of the batch's block. With no block yet, it only adds up the sizes. */
static void *llk_batch_part(llk_batch *batch, size_t *used, int count, size_t size) {
    void *part = batch ? (char *)batch + *used : NULL;
    *used += ((size_t)count * size + 63) / 64 * 64;
    return part;
}

static size_t llk_batch_lay_out(llk_batch *batch, llk_batch *parts, const llk_lanes *lanes) {
    const int tiles = lanes->tile_count, spans = lanes->lines * lanes->lines;
    const size_t wide = sizeof(llk_wide);
    size_t used = 0;
    llk_batch_part(batch, &used, 1, sizeof *batch);
    parts->lanes = lanes;
    parts->here = (llk_wide *)llk_batch_part(batch, &used, tiles, wide);
    parts->on_top = (llk_wide *)llk_batch_part(batch, &used, tiles, wide);
    parts->two_left = (llk_wide *)llk_batch_part(batch, &used, lanes->solver->groups, wide);
    parts->empty = (llk_wide *)llk_batch_part(batch, &used, lanes->lane_count, wide);
    parts->moves = (uint16_t *)llk_batch_part(batch, &used, lanes->pair_count, sizeof(uint16_t));
    parts->linked = (llk_wide *)llk_batch_part(batch, &used, lanes->pair_count, wide);
    parts->tiles = (llk_batch_tile *)llk_batch_part(batch, &used, tiles, sizeof *parts->tiles);
    parts->clear = (llk_wide *)llk_batch_part(batch, &used, spans * lanes->places, wide);
    parts->clear_places = (uint64_t *)llk_batch_part(batch, &used, spans, sizeof(uint64_t));
    for (int tile = 0; tile < tiles; tile++) {
        llk_wide *facts =
            (llk_wide *)llk_batch_part(batch, &used, lanes->places + lanes->lane_count, wide);
        if (!batch) continue;
        parts->tiles[tile].at = facts;
        parts->tiles[tile].sees = facts + lanes->places;
    }
    return used;
}

LLK_INLINE llk_wide *llk_batch_clear(const llk_batch *batch, int first, int last) {
    return batch->clear + (first * batch->lanes->lines + last) * batch->lanes->places;
}

LLK_INLINE uint64_t *llk_batch_clear_places(const llk_batch *batch, int first, int last) {
    return batch->clear_places + first * batch->lanes->lines + last;
}

llk_batch *llk_batch_new(const llk_lanes *lanes) {
    const llk_wide none = {0};
    llk_batch sizing;
    llk_batch *batch = (llk_batch *)llk_grid_allocate(lanes->solver->grid, 1,
                                                      llk_batch_lay_out(NULL, &sizing, lanes));
    if (!batch) return NULL;
    llk_batch_lay_out(batch, batch, lanes);
    for (int line = 1; line < lanes->lines - 1; line++) {
        /* Between two lines that touch, nothing is in the way. */
        for (int place = 0; place < lanes->places; place++)
            llk_batch_clear(batch, line, line - 1)[place] = ~none;
        *llk_batch_clear_places(batch, line, line - 1) = UINT64_MAX;
        if (!lanes->solver->grid->ring) continue;
        llk_batch_clear(batch, line, line)[1] = ~none;
        llk_batch_clear(batch, line, line)[lanes->places - 2] = ~none;
    }
    return batch;
}

/* ---- Where the tiles are ---- */

LLK_INLINE void llk_batch_read(llk_batch *batch) {
    const llk_lanes *lanes = batch->lanes;
    const llk_solver *solver = lanes->solver;
    const int words = lanes->words, count = batch->count;
    llk_wide gone[LLK_LANES_MOST_TILES];
    for (int word = 0; word < LLK_WIDE_WORDS; word++) {
        const int used = llk_max(0, count - 64 * word);
        llk_wide_set_word(&batch->all, word, used < 64 ? llk_bits_below(used) : UINT64_MAX);
    }
    for (int word = 0; word < words; word++) {
        llk_wide *rows = gone + 64 * word;
        const uint64_t *from = batch->positions + word;
        if (count < LLK_WIDE_BITS) memset(rows, 0, 64 * sizeof *rows);
        for (int first = 0; first < count; first += 64)
            for (int i = 0, end = llk_min(64, count - first); i < end; i++, from += batch->stride)
                llk_wide_set_word(&rows[i], first / 64, *from);
        llk_wide_transpose(rows);
    }
    const llk_wide *bit = gone;
    for (int32_t group = 0, i = 0; group < solver->groups; group++) {
        llk_wide odd = {0}, one = {0}, two = {0}, three = {0};
        for (const int32_t last = solver->start[group + 1] - 1; i < last; i++) {
            const llk_wide here = batch->all & ~*bit++;
            batch->here[lanes->members[i]] = here;
            odd ^= here;
            three |= two & here;
            two |= one & here;
            one |= here;
        }
        batch->here[lanes->members[i++]] = odd;
        batch->two_left[group] = ~three;
    }
}

LLK_INLINE void llk_batch_stack(llk_batch *batch, int number) {
    const llk_lane lane = batch->lanes->lanes[number];
    llk_wide_counts below;
    llk_wide_counts_start(&below, &batch->all);
    for (int tile = lane.first; tile < lane.first + lane.count; tile++) {
        const llk_wide here = batch->here[tile];
        llk_wide *at = batch->tiles[tile].at + lane.floor;
        for (int height = below.least; height <= below.most; height++)
            at[height * lane.step] = below.is[height] & here;
        const int lowest = lane.step > 0 ? lane.floor + below.least : lane.floor - below.most;
        batch->tiles[tile].places =
            llk_wide_any(&here) ? llk_bits_below(below.most - below.least + 1) << lowest : 0;
        llk_wide_counts_raise(&below, &here);
    }
    llk_wide covered = {0}, vacant = {0}, *cells = llk_batch_clear(batch, lane.line, lane.line);
    for (int tile = lane.first + lane.count - 1; tile >= lane.first; tile--) {
        batch->on_top[tile] = batch->here[tile] & ~covered;
        covered |= batch->here[tile];
    }
    batch->empty[number] = batch->all & ~covered;
    uint64_t places = 0;
    for (int height = below.least; height < lane.length; height++) {
        if (height <= below.most) vacant |= below.is[height];
        cells[lane.floor + height * lane.step] = vacant;
        places |= llk_bit(lane.floor + height * lane.step);
    }
    *llk_batch_clear_places(batch, lane.line, lane.line) |= places;
}

LLK_INLINE void llk_batch_find_clear_runs(llk_batch *batch) {
    const int lines = batch->lanes->lines;
    for (int first = 1; first < lines - 1; first++) {
        uint64_t places = *llk_batch_clear_places(batch, first, first);
        for (int last = first + 1; last < lines - 1; last++) {
            const llk_wide *before = llk_batch_clear(batch, first, last - 1);
            const llk_wide *cells = llk_batch_clear(batch, last, last);
            llk_wide *run = llk_batch_clear(batch, first, last);
            places &= *llk_batch_clear_places(batch, last, last);
            *llk_batch_clear_places(batch, first, last) = places;
            for (uint64_t bits = places; bits; bits &= bits - 1) {
                const int place = llk_lowest_bit(bits);
                run[place] = before[place] & cells[place];
            }
        }
    }
}

/* ---- What they see ---- */

LLK_INLINE void llk_batch_note_gap(llk_batch_tile *tile, int gap, const llk_wide *positions) {
    const uint64_t bit = llk_bit(gap % 64);
    llk_wide sees = *positions;
    if (tile->gaps[gap / 64] & bit) sees |= tile->sees[gap];
    tile->sees[gap] = sees;
    tile->gaps[gap / 64] |= bit;
}

/* From its line, the tile looks across the lines after it, or with a `way` of -1 before it. */
LLK_INLINE void llk_batch_look_across(llk_batch *batch, llk_batch_tile *tile, int from, int way) {
    const llk_lanes *lanes = batch->lanes;
    for (int line = from + way;; line += way) {
        const int first = way > 0 ? from + 1 : line, last = way > 0 ? line : from - 1;
        const uint64_t places = tile->places & *llk_batch_clear_places(batch, first, last);
        if (!places) return;
        const llk_wide *run = llk_batch_clear(batch, first, last);
        for (int number = lanes->first_lane[line]; number < lanes->first_lane[line + 1]; number++) {
            const llk_lane *lane = &lanes->lanes[number];
            llk_wide sees = {0};
            if (!(places & lane->places)) continue;
            for (uint64_t bits = places & lane->places; bits; bits &= bits - 1)
                sees |= tile->at[llk_lowest_bit(bits)] & run[llk_lowest_bit(bits)];
            llk_batch_note_gap(tile, lane->gap, &sees);
            /* Two empty lanes, floor to floor, are one gap. To note that one way is enough. */
            if (lane->behind < 0 || lane->behind > number ||
                !(*llk_batch_clear_places(batch, line, line) >> (lane->floor - 1) & 1))
                continue;
            sees &= batch->empty[number] & batch->empty[lane->behind];
            llk_batch_note_gap(tile, lane->behind, &sees);
        }
    }
}

/* Follows a line from `place` on, and returns the ceilings that are seen, with who sees each. */
LLK_INLINE uint64_t llk_batch_look_along(const llk_batch *batch, int line, int place, int way,
                                         llk_wide *seen) {
    const uint64_t places = *llk_batch_clear_places(batch, line, line);
    const llk_wide *cells = llk_batch_clear(batch, line, line);
    llk_wide open = batch->all;
    uint64_t ceilings = 0;
    for (; places >> place & 1; place += way) {
        seen[place] = open &= cells[place];
        ceilings |= llk_bit(place);
    }
    return ceilings & batch->lanes->ceilings;
}

LLK_INLINE void llk_batch_note_ceilings(llk_batch_tile *tile, uint64_t ceilings,
                                        const llk_wide *seen, const llk_wide *positions) {
    for (uint64_t bits = ceilings; bits; bits &= bits - 1) {
        const int place = llk_lowest_bit(bits);
        llk_wide sees = seen[place] & *positions;
        if (tile->places >> place & 1) sees |= tile->at[place];
        tile->at[place] = sees;
    }
    tile->places |= ceilings;
}

LLK_INLINE void llk_batch_look_from_lane(llk_batch *batch, const llk_lane *lane) {
    const llk_lanes *lanes = batch->lanes;
    const uint64_t vacant = *llk_batch_clear_places(batch, lane->line, lane->line);
    uint64_t above = 0, below = 0;
    llk_wide seen[LLK_LINK_MASKS_LINES];
    if (lanes->solver->grid->max_turns == 2) {
        const int past = lane->floor + lane->length * lane->step;
        above = lanes->ceilings & lane->places & vacant;
        for (uint64_t bits = above; bits; bits &= bits - 1)
            seen[llk_lowest_bit(bits)] =
                llk_batch_clear(batch, lane->line, lane->line)[llk_lowest_bit(bits)];
        above |= llk_batch_look_along(batch, lane->line, past, lane->step, seen);
        below =
            llk_batch_look_along(batch, lane->line, lane->floor - lane->step, -lane->step, seen);
    }
    for (int number = lane->first; number < lane->first + lane->count; number++) {
        llk_batch_tile *tile = &batch->tiles[number];
        memset(tile->gaps, 0, sizeof tile->gaps);
        if (!tile->places) continue;
        llk_batch_look_across(batch, tile, lane->line, 1);
        llk_batch_look_across(batch, tile, lane->line, -1);
        if (tile->places >> lane->floor & 1) {
            const llk_wide on_floor = tile->at[lane->floor];
            llk_batch_note_ceilings(tile, below, seen, &on_floor);
            if (lane->behind >= 0 && vacant >> (lane->floor - lane->step) & 1) {
                const llk_wide sees = on_floor & batch->empty[lane->behind];
                llk_batch_note_gap(tile, lane->behind, &sees);
            }
        }
        if (!llk_wide_any(&batch->on_top[number])) continue;
        llk_batch_note_gap(tile, lane->gap, &batch->on_top[number]);
        llk_batch_note_ceilings(tile, above, seen, &batch->on_top[number]);
    }
}

/* ---- The pairs ---- */

LLK_INLINE void llk_batch_link(const llk_batch *batch, llk_lanes_pair pair, llk_wide *result) {
    const llk_lanes *lanes = batch->lanes;
    const llk_batch_tile *a = &batch->tiles[pair.a], *b = &batch->tiles[pair.b];
    const int line_a = lanes->tiles[pair.a].line, line_b = lanes->tiles[pair.b].line;
    const int turns = lanes->solver->grid->max_turns;
    llk_wide linked = {0};
    for (int word = 0; 64 * word < lanes->lane_count; word++)
        for (uint64_t bits = a->gaps[word] & b->gaps[word]; bits; bits &= bits - 1) {
            const int gap = 64 * word + llk_lowest_bit(bits);
            if (LLK_UNLIKELY(turns < 2) &&
                (lanes->lanes[gap].line != line_a) + (lanes->lanes[gap].line != line_b) > turns)
                continue;
            linked |= a->sees[gap] & b->sees[gap];
        }
    if (line_a == line_b) {
        const int lane = lanes->tiles[pair.a].lane;
        const bool falling = lane == lanes->tiles[pair.b].lane && lanes->lanes[lane].step < 0;
        const llk_batch_tile *left = falling ? b : a, *right = falling ? a : b;
        for (uint64_t bits = left->places & right->places >> 1; bits; bits &= bits - 1)
            linked |= left->at[llk_lowest_bit(bits)] & right->at[llk_lowest_bit(bits) + 1];
    } else {
        const llk_wide *between = llk_batch_clear(batch, line_a + 1, line_b - 1);
        uint64_t bits = *llk_batch_clear_places(batch, line_a + 1, line_b - 1);
        for (bits &= a->places & b->places; bits; bits &= bits - 1) {
            const int place = llk_lowest_bit(bits);
            linked |= a->at[place] & b->at[place] & between[place];
        }
    }
    *result = linked;
}

LLK_INLINE void llk_batch_find_moves_inline(llk_batch *batch) {
    const llk_lanes *lanes = batch->lanes;
    const uint64_t ring = lanes->solver->grid->ring ? llk_bit(1) | llk_bit(lanes->places - 2) : 0;
    llk_batch_read(batch);
    for (int line = 1; line < lanes->lines - 1; line++)
        *llk_batch_clear_places(batch, line, line) = ring;
    for (int lane = 0; lane < lanes->lane_count; lane++) llk_batch_stack(batch, lane);
    llk_batch_find_clear_runs(batch);
    for (int lane = 0; lane < lanes->lane_count; lane++)
        if (lanes->lanes[lane].count > 0) llk_batch_look_from_lane(batch, &lanes->lanes[lane]);
    int count = 0;
    for (int pair = 0; pair < lanes->pair_count; pair++) {
        llk_batch_link(batch, lanes->pairs[pair], &batch->linked[count]);
        batch->moves[count] = (uint16_t)pair;
        count += llk_wide_any(&batch->linked[count]);
    }
    batch->move_count = count;
}

LLK_WIDE_FUNCTION(llk_batch_find_moves, llk_batch *)

void llk_batch_look(llk_batch *batch, const uint64_t *positions, size_t stride, size_t count) {
    batch->stride = stride;
    batch->positions = positions;
    batch->count = count < LLK_WIDE_BITS ? (int)count : LLK_WIDE_BITS;
    llk_batch_find_moves(batch->lanes->solver->grid, batch);
}

/* To take a group's last two tiles from the tops of their lanes moves no other tile, now or later,
   and leaves no choice of partners. So any game that wins still wins with that move made first. */
void llk_batch_prefer_safe_moves(llk_batch *batch) {
    const llk_lanes *lanes = batch->lanes;
    llk_wide decided = {0};
    for (int i = 0; i < batch->move_count; i++) {
        const llk_lanes_pair pair = lanes->pairs[batch->moves[i]];
        llk_wide safe = batch->linked[i] & batch->two_left[pair.group] & batch->on_top[pair.b];
        if (lanes->tiles[pair.a].lane != lanes->tiles[pair.b].lane)
            safe &= batch->on_top[pair.a];
        else
            for (int tile = pair.a + 1; tile < pair.b; tile++) safe &= ~batch->here[tile];
        safe &= ~decided;
        batch->linked[i] &= ~decided;
        decided |= safe;
        for (int earlier = llk_wide_any(&safe) ? i : 0; earlier-- > 0;)
            batch->linked[earlier] &= ~safe;
    }
}

LLK_INLINE void llk_batch_turn_moves_inline(llk_batch *batch) {
    const int words = (batch->lanes->pair_count + 63) / 64, count = batch->count;
    for (int word = 0, move = 0; word < words; word++) {
        llk_wide rows[64];
        uint64_t *set = batch->sets + word;
        memset(rows, 0, sizeof rows);
        for (; move < batch->move_count && batch->moves[move] / 64 == word; move++)
            rows[batch->moves[move] % 64] = batch->linked[move];
        llk_wide_transpose(rows);
        for (int first = 0; first < count; first += 64)
            for (int i = 0, end = llk_min(64, count - first); i < end; i++, set += words)
                *set = llk_wide_word(&rows[i], first / 64);
    }
}

LLK_WIDE_FUNCTION(llk_batch_turn_moves, llk_batch *)

void llk_batch_write_sets(llk_batch *batch, uint64_t *sets) {
    batch->sets = sets;
    llk_batch_turn_moves(batch->lanes->solver->grid, batch);
}
