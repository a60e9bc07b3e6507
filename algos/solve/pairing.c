/* Without a shift, removing tiles never breaks a link, so only the choice of partners matters.
 *
 * The closure is a game played too kindly: any pair not yet ruled out frees its tiles once it
 * links, and a freed tile may serve as a partner again. If tiles stay stuck even so, no real game
 * wins, and the ruled-out pairs that would have helped are a conflict to learn from. If all go and
 * none served twice, the closure is a real game. Otherwise we settle one such tile's partner, and
 * go on.
 *
 * The three pairings of a group of four, and the closure as a way to prune, are M. de Bondt's
 * ("Solving Mahjong Solitaire boards with peeking", arXiv:1203.6559). */
#include "clauses.h"
#include "link_masks.h"

#include <string.h>

/* Pairs grow with the square of the copies. Past this many variables and edges, we leave the board
   to the search, which needs none. */
#define LLK_PAIRING_MOST_SIZE ((uint64_t)1 << 24)
#define LLK_PAIRING_PLAYOUTS 10
#define LLK_PAIRING_RESTART_CONFLICTS 32
/* To shrink a failure fully costs more than its better lesson saves. */
#define LLK_PAIRING_PROVEN_KEYS 2

typedef struct {
    int32_t cell;
    int32_t place;    /* among the freed tiles */
    int32_t variable; /* of the pair that freed it */
    int32_t borrowed; /* the partner, if that was free already; else 0 */
    int32_t level;    /* while shrinking: the latest decision that denies it a link */
    uint32_t key;     /* equals the failure's number if to free this tile would free all */
    uint8_t openings; /* neighbours that are empty or of its group; with none it cannot link */
    bool is_free;
} llk_pairing_tile;

typedef struct {
    llk_solver *solver;
    llk_work_board *work;
    llk_clauses clauses;
    llk_link_masks masks;
    llk_pairing_tile *tiles;
    int32_t *freed; /* in order */
    int32_t freed_count;
    int32_t *stuck; /* every tile that is not free, and between rounds no others */
    int32_t stuck_count;
    int32_t *suspects;
    uint32_t failure;
    bool lends; /* a freed tile may serve again; otherwise the closure is a real game */
} llk_pairing;

/* ---- The closure ---- */

/* `change` is 1 when the tile goes, and -1 when it comes back. The work board is unchanged. */
LLK_INLINE void llk_pairing_flip(llk_pairing *pairing, llk_pairing_tile *tile, int change) {
    const int32_t *cell = pairing->work->cells + tile->cell, stride = pairing->work->stride;
    llk_pairing_tile *tiles = pairing->tiles;
    llk_pairing_tile *left = &tiles[cell[-1]], *right = &tiles[cell[1]];
    llk_pairing_tile *up = &tiles[cell[-stride]], *down = &tiles[cell[stride]];
    left->openings = (uint8_t)(left->openings + change);
    right->openings = (uint8_t)(right->openings + change);
    up->openings = (uint8_t)(up->openings + change);
    down->openings = (uint8_t)(down->openings + change);
    tile->is_free = change > 0;
    llk_link_masks_flip(&pairing->masks, tile->cell);
}

static void llk_pairing_free_tile(llk_pairing *pairing, int32_t tile, int32_t variable,
                                  int32_t borrowed) {
    llk_pairing_tile *state = &pairing->tiles[tile];
    state->variable = variable;
    state->borrowed = borrowed;
    state->place = pairing->freed_count;
    pairing->freed[pairing->freed_count++] = tile;
    llk_pairing_flip(pairing, state, 1);
}

/* Keeps only the first `count` freed tiles. The others wait in the order in which they went, since
   most of them will go in that order again. */
static void llk_pairing_rewind(llk_pairing *pairing, int32_t count) {
    int32_t back = pairing->freed_count - count, kept = 0;
    if (back == 0) return;
    for (int32_t i = 0; i < pairing->stuck_count; i++)
        if (!pairing->tiles[pairing->stuck[i]].is_free) pairing->stuck[kept++] = pairing->stuck[i];
    memmove(pairing->stuck + back, pairing->stuck, (size_t)kept * sizeof *pairing->stuck);
    for (int32_t i = 0; i < back; i++) {
        pairing->stuck[i] = pairing->freed[count + i];
        llk_pairing_flip(pairing, &pairing->tiles[pairing->stuck[i]], -1);
    }
    pairing->stuck_count = kept + back;
    pairing->freed_count = count;
    pairing->solver->steps += (uint64_t)back;
}

LLK_INLINE bool llk_pairing_linked(llk_pairing *pairing, const llk_link_masks_view *view,
                                   const llk_pairing_tile *partner) {
    return partner->openings && llk_solve_spend(pairing->solver, 1) &&
           llk_link_masks_linked(&pairing->masks, view, partner->cell);
}

/* Frees the tile if it can, by a real move if there is one. True if that freed a key tile. */
LLK_INLINE bool llk_pairing_try_tile(llk_pairing *pairing, int32_t tile) {
    const llk_clauses *clauses = &pairing->clauses;
    const llk_clauses_edge *edge = clauses->edges + clauses->first_edge[tile], *loan = NULL;
    const llk_clauses_edge *end = clauses->edges + clauses->first_edge[tile + 1];
    bool may_borrow = pairing->lends, is_key = pairing->tiles[tile].key == pairing->failure;
    llk_link_masks_view view = llk_link_masks_look(&pairing->masks, pairing->tiles[tile].cell);
    for (; edge < end; edge++) {
        const llk_pairing_tile *partner = &pairing->tiles[edge->partner];
        if (clauses->values[edge->variable] == LLK_CLAUSES_FALSE ||
            (partner->is_free && !may_borrow) || !llk_pairing_linked(pairing, &view, partner))
            continue;
        if (partner->is_free) {
            loan = edge;
            may_borrow = false;
            continue;
        }
        llk_pairing_free_tile(pairing, tile, edge->variable, 0);
        llk_pairing_free_tile(pairing, edge->partner, edge->variable, 0);
        return is_key || partner->key == pairing->failure;
    }
    if (loan) llk_pairing_free_tile(pairing, tile, loan->variable, loan->partner);
    return loan && is_key;
}

/* Frees all that it can. True if that is every tile, or would be. */
static bool llk_pairing_close(llk_pairing *pairing) {
    int32_t *stuck = pairing->stuck;
    /* Tiles from `stale` on have been tried since the last one was freed. */
    for (int32_t stale = pairing->stuck_count; stale > 0;) {
        int32_t kept = 0, count = pairing->stuck_count, end = stale, next = 0;
        bool found_key = false;
        if (!llk_solve_spend(pairing->solver, 1 + (uint64_t)count / 4)) return false;
        for (stale = 0; next < end && !found_key; next++) {
            const llk_pairing_tile *tile = &pairing->tiles[stuck[next]];
            if (tile->is_free) continue;
            found_key = tile->openings && llk_pairing_try_tile(pairing, stuck[next]);
            if (tile->is_free) {
                stale = kept;
                end = count;
            } else {
                stuck[kept++] = stuck[next];
            }
        }
        memmove(stuck + kept, stuck + next, (size_t)(count - next) * sizeof *stuck);
        pairing->stuck_count = kept + count - next;
        if (found_key) return true;
    }
    return pairing->freed_count == pairing->work->tiles;
}

/* Brings the closure up to date: all of it before the first pair now ruled out still stands. */
static bool llk_pairing_reclose(llk_pairing *pairing) {
    int32_t valid = 0;
    while (valid < pairing->freed_count &&
           pairing->clauses.values[pairing->tiles[pairing->freed[valid]].variable] !=
               LLK_CLAUSES_FALSE)
        valid++;
    pairing->solver->steps += (uint64_t)valid / 4;
    llk_pairing_rewind(pairing, valid);
    return llk_pairing_close(pairing);
}

/* ---- Explaining a failure ---- */

/* Makes the conflict: the pairs, ruled out by decisions, that would free a stuck tile. Lists those
   tiles as suspects, unless they are known keys, and returns how many there are. */
static int32_t llk_pairing_list_suspects(llk_pairing *pairing) {
    llk_clauses *clauses = &pairing->clauses;
    int32_t count = 0;
    clauses->conflict_size = 0;
    for (int32_t i = 0; i < pairing->stuck_count; i++) {
        int32_t tile = pairing->stuck[i], level = 0;
        if (pairing->tiles[tile].is_free || !pairing->tiles[tile].openings) continue;
        llk_link_masks_view view = llk_link_masks_look(&pairing->masks, pairing->tiles[tile].cell);
        for (int32_t at = clauses->first_edge[tile]; at < clauses->first_edge[tile + 1]; at++) {
            llk_clauses_edge edge = clauses->edges[at];
            llk_clauses_variable *variable = &clauses->variables[edge.variable];
            if (clauses->values[edge.variable] != LLK_CLAUSES_FALSE || variable->level == 0 ||
                !llk_pairing_linked(pairing, &view, &pairing->tiles[edge.partner]))
                continue;
            level = llk_max(level, variable->level);
            if (!variable->seen) clauses->conflict[clauses->conflict_size++] = 2 * edge.variable;
            variable->seen = true;
        }
        pairing->tiles[tile].level = level;
        if (level > 0 && pairing->tiles[tile].key != pairing->failure)
            pairing->suspects[count++] = tile;
    }
    for (int32_t i = 0; i < clauses->conflict_size; i++)
        clauses->variables[clauses->conflict[i] >> 1].seen = false;
    return count;
}

/* Takes from the list the suspect of the latest decision: to clear it is to jump back farthest. */
static int32_t llk_pairing_next_suspect(llk_pairing *pairing, int32_t count) {
    int32_t *suspects = pairing->suspects, best = 0;
    for (int32_t i = 1; i < count; i++)
        if (pairing->tiles[suspects[i]].level > pairing->tiles[suspects[best]].level) best = i;
    int32_t tile = suspects[best];
    suspects[best] = suspects[count - 1];
    return tile;
}

/* Shrinks the stuck tiles to a set that holds itself in place, by letting each suspect go for
   nothing. The fewer stay, the fewer decisions are to blame. */
static void llk_pairing_explain(llk_pairing *pairing) {
    int32_t honest = pairing->freed_count, keys = 0;
    for (int32_t count = llk_pairing_list_suspects(pairing);
         LLK_LEARNING && count > 0 && keys < LLK_PAIRING_PROVEN_KEYS && !pairing->solver->halted;) {
        int32_t listed_at = pairing->freed_count;
        for (; count > 0 && keys < LLK_PAIRING_PROVEN_KEYS; count--) {
            if (!llk_solve_spend(pairing->solver, 1 + (uint64_t)count / 4)) break;
            int32_t tile = llk_pairing_next_suspect(pairing, count), before = pairing->freed_count;
            if (pairing->tiles[tile].is_free) continue;
            llk_pairing_free_tile(pairing, tile, 0, 0);
            if (!llk_pairing_close(pairing)) continue;
            pairing->tiles[tile].key = pairing->failure;
            keys++;
            llk_pairing_rewind(pairing, before);
        }
        if (pairing->freed_count > listed_at) count = llk_pairing_list_suspects(pairing);
    }
    llk_pairing_rewind(pairing, honest);
    if (++pairing->failure == 0) { /* the numbers have wrapped around */
        for (int32_t tile = 1; tile <= pairing->work->tiles; tile++) pairing->tiles[tile].key = 0;
        pairing->failure = 1;
    }
}

/* ---- The search ---- */

/* Among the tiles that served twice, takes one of the most troublesome group, and of those the
   first to go. Returns the variable of the pair that freed it, or 0 if there is no such tile. */
static int32_t llk_pairing_choose(const llk_pairing *pairing) {
    const llk_pairing_tile *best = NULL;
    uint64_t most = 0;
    for (int32_t i = 0; i < pairing->freed_count; i++) {
        int32_t borrowed = pairing->tiles[pairing->freed[i]].borrowed;
        if (!borrowed) continue;
        const llk_pairing_tile *tile = &pairing->tiles[borrowed];
        uint64_t trouble = pairing->clauses.trouble[pairing->solver->group[borrowed]];
        if (best && (trouble < most || (trouble == most && tile->place > best->place))) continue;
        best = tile;
        most = trouble;
    }
    return best ? best->variable : 0;
}

/* Easy boards fall to one of a few random games. */
static bool llk_pairing_play_out(llk_pairing *pairing) {
    for (int game = 0; game < LLK_PAIRING_PLAYOUTS && !pairing->solver->halted; game++) {
        if (llk_pairing_close(pairing)) return true;
        if (pairing->freed_count == 0) break;
        llk_pairing_rewind(pairing, 0);
        llk_work_board_shuffle(&pairing->solver->random, pairing->stuck,
                               (size_t)pairing->stuck_count);
    }
    return false;
}

static void llk_pairing_search(llk_pairing *pairing) {
    llk_solver *solver = pairing->solver;
    llk_clauses *clauses = &pairing->clauses;
    uint64_t conflicts = 0, restarts = 0, next_restart = LLK_PAIRING_RESTART_CONFLICTS;
    pairing->lends = true;
    while (llk_solve_spend(solver, 1)) {
        if (llk_clauses_propagate(clauses)) {
            if (llk_pairing_reclose(pairing)) {
                int32_t variable = llk_pairing_choose(pairing);
                if (!variable) {
                    solver->verdict = LLK_SOLVABLE;
                    return;
                }
                if (LLK_LEARNING && (conflicts >= next_restart || llk_clauses_is_full(clauses))) {
                    next_restart =
                        conflicts + LLK_PAIRING_RESTART_CONFLICTS * llk_solve_luby(++restarts);
                    llk_clauses_restart(clauses);
                } else {
                    llk_clauses_decide(clauses, variable);
                }
                continue;
            }
            llk_pairing_explain(pairing);
        }
        if (solver->halted) return;
        if (!llk_clauses_learn(clauses)) {
            solver->verdict = LLK_UNSOLVABLE;
            solver->reason = conflicts > 0 ? "every choice of partners ends in a dead board"
                             : pairing->freed_count > 0 ? "some tiles can never be freed"
                                                        : "there is no move";
            return;
        }
        conflicts++;
    }
}

static void llk_pairing_start(llk_pairing *pairing) {
    const llk_work_board *work = pairing->work;
    const int32_t *group = pairing->solver->group;
    const int32_t steps[4] = {1, -1, work->stride, -work->stride};
    pairing->failure = 1;
    for (int32_t tile = 1; tile <= work->tiles; tile++) {
        pairing->stuck[pairing->stuck_count++] = tile;
        pairing->tiles[tile].cell = work->where[tile];
        for (int i = 0; i < 4; i++) {
            int32_t other = work->cells[work->where[tile] + steps[i]];
            if (other == LLK_EMPTY || (other > 0 && group[other] == group[tile]))
                pairing->tiles[tile].openings++;
        }
    }
}

void llk_solve_by_pairing(llk_solver *solver) {
    if (llk_clauses_size(solver) > LLK_PAIRING_MOST_SIZE) return;
    const llk_grid *grid = solver->grid;
    size_t tiles = (size_t)solver->work.tiles;
    llk_pairing *pairing = (llk_pairing *)llk_grid_allocate(grid, 1, sizeof *pairing);
    if (!llk_solve_allocated(solver, pairing != NULL)) return;
    pairing->solver = solver;
    pairing->work = &solver->work;
    pairing->freed = solver->order;
    /* Two spare records take the updates meant for walls and empty cells. */
    llk_pairing_tile *records =
        (llk_pairing_tile *)llk_grid_allocate(grid, tiles + 2, sizeof *records);
    pairing->tiles = records ? records - LLK_WORK_BOARD_WALL : NULL;
    pairing->stuck = llk_work_board_integers(grid, tiles);
    pairing->suspects = llk_work_board_integers(grid, tiles);
    if (llk_clauses_init(&pairing->clauses, solver) &&
        llk_solve_allocated(solver, pairing->tiles && pairing->stuck && pairing->suspects &&
                                        llk_link_masks_init(&pairing->masks, pairing->work))) {
        llk_pairing_start(pairing);
        if (!solver->was_repaired && llk_pairing_play_out(pairing))
            solver->verdict = LLK_SOLVABLE;
        else
            llk_pairing_search(pairing);
    }
    llk_clauses_free(&pairing->clauses);
    llk_link_masks_free(&pairing->masks);
    llk_grid_release(grid, records);
    llk_grid_release(grid, pairing->stuck);
    llk_grid_release(grid, pairing->suspects);
    llk_grid_release(grid, pairing);
}
