/* Depth-first search over the moves themselves, for boards that shift. It restarts at growing
 * intervals with the moves in another order, so its first runs are random playouts; and it
 * remembers the positions that it has proven lost, so a restart repeats little.
 *
 * Tiles keep their order in their lanes, so the set of tiles that are gone names the position. The
 * memo stores that set whole: a clash of hashes can lose an entry, but never make one up. */
#include "link_masks.h"
#include "solve.h"

#include <string.h>

#define LLK_SEARCH_FIRST_SLOTS 256
#define LLK_SEARCH_MEMO_BYTES ((size_t)96 << 20)
#define LLK_SEARCH_BUCKET 4 /* slots that a position may take */
#define LLK_SEARCH_RESTART_DEAD_ENDS 64
/* Restarts with no new record, before the longest game is dropped. */
#define LLK_SEARCH_PATIENCE 64
#define LLK_SEARCH_NEAR_WIN_STEPS 8 /* times the tiles, times the pairs */

/* How far one position has got through its pairs. Moves are found as they are needed, since a large
   board may have billions. */
typedef struct {
    int32_t group, groups_left;
    int32_t first, second; /* places among the group's members */
} llk_search_cursor;

typedef struct {
    llk_solver *solver;
    llk_work_board *work;
    llk_link_masks masks;
    llk_search_cursor *cursors;
    int32_t depth;
    int32_t *longest; /* the game that has come farthest of late, as the solver's order */
    int32_t longest_depth;
    uint64_t restarts, record_restart;
    uint64_t *position; /* a hash, then one bit for each tile that is gone */
    size_t words;
    uint64_t *memo; /* of positions; a hash of 0 is a free slot */
    size_t slots, stored;
} llk_search;

/* ---- The memo ---- */

/* The slot that holds the position; else a free one; else one to overwrite. */
static uint64_t *llk_search_slot(const llk_search *search, const uint64_t *position, bool *found) {
    size_t bucket = (size_t)(position[0] >> 8) & (search->slots - LLK_SEARCH_BUCKET);
    for (size_t i = 0; i < LLK_SEARCH_BUCKET; i++) {
        uint64_t *slot = search->memo + (bucket + i) * search->words;
        *found = slot[0] == position[0] && !memcmp(slot, position, search->words * sizeof *slot);
        if (*found || !slot[0]) return slot;
    }
    return search->memo + (bucket + search->stored % LLK_SEARCH_BUCKET) * search->words;
}

static void llk_search_store(llk_search *search, const uint64_t *position) {
    bool found;
    memcpy(llk_search_slot(search, position, &found), position, search->words * sizeof *position);
    search->stored++;
}

static bool llk_search_resize(llk_search *search, size_t slots) {
    const llk_grid *grid = search->solver->grid;
    uint64_t *old = search->memo;
    size_t old_slots = search->slots;
    uint64_t *memo = (uint64_t *)llk_grid_allocate(grid, slots, search->words * sizeof *memo);
    if (!llk_solve_allocated(search->solver, memo != NULL)) return false;
    search->memo = memo;
    search->slots = slots;
    search->stored = 0;
    for (size_t i = 0; i < old_slots && llk_solve_spend(search->solver, 1); i++)
        if (old[i * search->words]) llk_search_store(search, old + i * search->words);
    llk_grid_release(grid, old);
    return true;
}

static bool llk_search_fits(const llk_search *search, size_t slots) {
    return slots <= LLK_SEARCH_MEMO_BYTES / (search->words * sizeof(uint64_t));
}

static void llk_search_remember_loss(llk_search *search) {
    if (search->stored > search->slots / 2 && llk_search_fits(search, 2 * search->slots))
        llk_search_resize(search, 2 * search->slots);
    llk_search_store(search, search->position);
    search->solver->steps += search->words;
}

static void llk_search_toggle(llk_search *search, int32_t a, int32_t b) {
    search->position[0] ^= llk_random_derive(0, (uint64_t)a) ^ llk_random_derive(0, (uint64_t)b);
    search->position[1 + a / 64] ^= (uint64_t)1 << a % 64;
    search->position[1 + b / 64] ^= (uint64_t)1 << b % 64;
}

static bool llk_search_is_known_loss(llk_search *search, int32_t a, int32_t b) {
    bool found;
    llk_search_toggle(search, a, b);
    llk_search_slot(search, search->position, &found);
    llk_search_toggle(search, a, b);
    search->solver->steps += 2 * search->words;
    return found;
}

/* ---- Moves ---- */

static void llk_search_enter(llk_search *search) {
    llk_solver *solver = search->solver;
    llk_search_cursor *cursor = &search->cursors[search->depth];
    cursor->group = (int32_t)llk_random_below(&solver->random, (uint32_t)solver->groups);
    cursor->groups_left = solver->groups;
    cursor->first = cursor->second = solver->start[cursor->group];
}

static bool llk_search_is_present(const llk_search *search, int32_t tile) {
    return !(search->position[1 + tile / 64] >> tile % 64 & 1);
}

/* Finds the group's next move that is not known to lose, and writes it into the solver's order. */
static bool llk_search_next_in_group(llk_search *search, llk_search_cursor *cursor) {
    llk_solver *solver = search->solver;
    const int32_t *where = search->work->where, end = solver->start[cursor->group + 1];
    for (; cursor->first < end - 1; cursor->second = ++cursor->first) {
        int32_t a = solver->members[cursor->first];
        if (!llk_search_is_present(search, a)) continue;
        llk_link_masks_view view = llk_link_masks_look(&search->masks, where[a]);
        while (++cursor->second < end) {
            int32_t b = solver->members[cursor->second];
            if (!llk_solve_spend(solver, 1)) return false;
            if (!llk_search_is_present(search, b) ||
                !llk_link_masks_linked(&search->masks, &view, where[b]) ||
                llk_search_is_known_loss(search, a, b))
                continue;
            solver->order[2 * search->depth] = a;
            solver->order[2 * search->depth + 1] = b;
            return true;
        }
    }
    return false;
}

static bool llk_search_next(llk_search *search) {
    llk_solver *solver = search->solver;
    llk_search_cursor *cursor = &search->cursors[search->depth];
    for (; cursor->groups_left > 0 && llk_solve_spend(solver, 1); cursor->groups_left--) {
        if (llk_search_next_in_group(search, cursor)) return true;
        if (++cursor->group == solver->groups) cursor->group = 0;
        cursor->first = cursor->second = solver->start[cursor->group];
    }
    return false;
}

static void llk_search_catch_up(llk_search *search) {
    llk_link_masks_copy(&search->masks);
    search->solver->steps += (uint64_t)search->work->size;
}

static void llk_search_play(llk_search *search) {
    const int32_t *move = search->solver->order + 2 * search->depth;
    llk_search_toggle(search, move[0], move[1]);
    if (search->depth++ == 0) {
        llk_work_board_move(search->work, move[0], move[1], true);
        llk_search_catch_up(search);
    } else {
        llk_link_masks_flip(&search->masks, llk_work_board_take(search->work, move[0]));
        llk_link_masks_flip(&search->masks, llk_work_board_take(search->work, move[1]));
    }
}

static void llk_search_take_back(llk_search *search) {
    const int32_t *move = search->solver->order + 2 * --search->depth;
    llk_search_toggle(search, move[0], move[1]);
    if (search->depth == 0) {
        llk_work_board_reset(search->work);
        llk_search_catch_up(search);
    } else {
        llk_link_masks_flip(&search->masks, llk_work_board_restore(search->work, move[1]));
        llk_link_masks_flip(&search->masks, llk_work_board_restore(search->work, move[0]));
    }
}

static void llk_search_note_dead_end(llk_search *search) {
    if (search->depth < search->longest_depth) return;
    if (search->depth > search->longest_depth) search->record_restart = search->restarts;
    search->longest_depth = search->depth;
    memcpy(search->longest, search->solver->order, 2 * (size_t)search->depth * sizeof(int32_t));
    search->solver->steps += (uint64_t)search->depth / 16;
}

/* Starts again from somewhere along the longest game, whose opening has shown itself good. Every
   position on the way gets a fresh cursor, so no move is passed over. */
static void llk_search_restart(llk_search *search) {
    llk_solver *solver = search->solver;
    while (search->depth > 0 && llk_solve_spend(solver, 2)) llk_search_take_back(search);
    for (int32_t group = 0; group < solver->groups; group++) {
        size_t copies = (size_t)(solver->start[group + 1] - solver->start[group]);
        if (!llk_solve_spend(solver, copies)) return;
        llk_work_board_shuffle(&solver->random, solver->members + solver->start[group], copies);
    }
    if (++search->restarts - search->record_restart > LLK_SEARCH_PATIENCE)
        search->longest_depth = 0;
    int32_t depth = (int32_t)llk_random_below(&solver->random, (uint32_t)search->longest_depth);
    memcpy(solver->order, search->longest, 2 * (size_t)depth * sizeof(int32_t));
    llk_search_enter(search);
    while (search->depth < depth && llk_solve_spend(solver, 2)) {
        llk_search_play(search);
        llk_search_enter(search);
    }
}

/* Once a game has cleared half of the board, a win is likely near. The search then gets about as
   many steps again as the beam's first try would take. */
static bool llk_search_gives_up(const llk_search *search, uint64_t most_steps) {
    const llk_solver *solver = search->solver;
    const uint64_t tiles = (uint64_t)search->work->tiles;
    if (solver->steps < most_steps) return false;
    return 4 * (uint64_t)search->longest_depth < tiles ||
           solver->steps - most_steps >= LLK_SEARCH_NEAR_WIN_STEPS * tiles * solver->pairs;
}

static void llk_search_run(llk_search *search, uint64_t most_steps) {
    llk_solver *solver = search->solver;
    uint64_t dead_ends = 0, next_restart = LLK_SEARCH_RESTART_DEAD_ENDS;
    llk_search_enter(search);
    while (2 * search->depth < search->work->tiles) {
        if (llk_search_next(search)) {
            llk_search_play(search);
            llk_search_enter(search);
        } else if (solver->halted || llk_search_gives_up(search, most_steps)) {
            return;
        } else if (search->depth == 0) {
            solver->verdict = LLK_UNSOLVABLE;
            solver->reason =
                dead_ends ? "every order of moves ends in a dead board" : "there is no move";
            return;
        } else {
            llk_search_note_dead_end(search);
            llk_search_remember_loss(search);
            llk_search_take_back(search);
            if (++dead_ends < next_restart) continue;
            next_restart += LLK_SEARCH_RESTART_DEAD_ENDS * llk_solve_luby(search->restarts + 1);
            llk_search_restart(search);
        }
    }
    solver->verdict = LLK_SOLVABLE;
}

void llk_solve_by_searching(llk_solver *solver, uint64_t most_steps) {
    const llk_grid *grid = solver->grid;
    size_t tiles = (size_t)solver->work.tiles, slots = LLK_SEARCH_FIRST_SLOTS;
    llk_search *search = (llk_search *)llk_grid_allocate(grid, 1, sizeof *search);
    if (!llk_solve_allocated(solver, search != NULL)) return;
    llk_work_board_reset(&solver->work);
    search->solver = solver;
    search->work = &solver->work;
    search->words = 2 + tiles / 64;
    while (slots > LLK_SEARCH_BUCKET && !llk_search_fits(search, slots)) slots /= 2;
    search->position = (uint64_t *)llk_grid_allocate(grid, search->words, sizeof(uint64_t));
    search->longest = llk_work_board_integers(grid, tiles);
    search->cursors =
        (llk_search_cursor *)llk_grid_allocate(grid, tiles / 2 + 1, sizeof *search->cursors);
    if (llk_solve_allocated(solver, search->position && search->cursors && search->longest &&
                                        llk_link_masks_init(&search->masks, search->work)) &&
        llk_search_resize(search, slots))
        llk_search_run(search, most_steps);
    llk_link_masks_free(&search->masks);
    llk_grid_release(grid, search->position);
    llk_grid_release(grid, search->cursors);
    llk_grid_release(grid, search->longest);
    llk_grid_release(grid, search->memo);
    llk_grid_release(grid, search);
}
