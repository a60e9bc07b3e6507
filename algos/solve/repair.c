/* Finds wins on game-size boards that do not shift. Every tile has a partner in mind, and pairs go
 * as soon as they link. When the game is stuck, some stuck tile links with a tile of its group that
 * is meant for another, or has gone with another. The two become partners, as do their old
 * partners, and the game goes on from before that other move.
 *
 * Here a tile is named by its place among the solver's members. */
#include "all_pairs.h"

enum {
    LLK_REPAIR_EACH_TILE = 2,   /* so many repairs are tried, before the exact search takes over */
    LLK_REPAIR_FIRST_DOUBT = 4, /* after so many, a look whether the board is plainly lost */
    /* What a repair costs, beside a random number below 256. */
    LLK_REPAIR_MOVE_UNDONE = 32,
    LLK_REPAIR_GROUP_AGAIN = 128 /* for each earlier repair in its group */
};

typedef struct {
    int16_t partner;
    int16_t pair;  /* of the two, once no other pair of theirs is wanted; else -1 */
    int16_t moved; /* the number of the move that took it, or of an earlier one that was undone */
    int16_t first, end, first_pair; /* of its group */
    int16_t repairs;                /* of its group, if it is the first */
} llk_repair_tile;

typedef struct {
    llk_solver *solver;
    llk_all_pairs *all;
    int words; /* of a set of pairs */
    uint64_t round_steps;
    uint64_t wanted[LLK_ALL_PAIRS_WORDS]; /* pairs that may go next */
    int move_count;
    uint16_t moves[LLK_ALL_PAIRS_MOST];
    llk_repair_tile *tiles;
} llk_repair;

static int llk_repair_pair_of(const llk_repair_tile *tile, int a, int b) {
    const int low = llk_min(a, b) - tile->first, high = llk_max(a, b) - tile->first;
    return tile->first_pair + high * (high - 1) / 2 + low;
}

static void llk_repair_want(llk_repair *repair, int pair, bool wanted) {
    uint64_t *word = &repair->wanted[pair / 64];
    *word = (*word & ~llk_bit(pair % 64)) | (uint64_t)wanted << pair % 64;
}

static void llk_repair_match(llk_repair *repair, int a, int b, int pair) {
    repair->tiles[a].partner = (int16_t)b;
    repair->tiles[b].partner = (int16_t)a;
    repair->tiles[a].pair = repair->tiles[b].pair = (int16_t)pair;
    llk_repair_want(repair, llk_repair_pair_of(&repair->tiles[a], a, b), true);
}

/* Both tiles must be on the board. */
static void llk_repair_join(llk_repair *repair, int pair) {
    const int a = repair->all->pairs[pair].ends[0], b = repair->all->pairs[pair].ends[1];
    const llk_repair_tile *tile = &repair->tiles[a];
    for (int other = tile->first; other < tile->end; other++) {
        if (other == a || other == b) continue;
        llk_repair_want(repair, llk_repair_pair_of(tile, a, other), false);
        llk_repair_want(repair, llk_repair_pair_of(tile, b, other), false);
    }
    if (tile->partner != b) llk_repair_match(repair, tile->partner, repair->tiles[b].partner, -1);
    llk_repair_match(repair, a, b, pair);
}

LLK_INLINE void llk_repair_flip(llk_repair *repair, int pair) {
    llk_all_pairs_flip(repair->all, repair->all->pairs[pair].ends[0]);
    llk_all_pairs_flip(repair->all, repair->all->pairs[pair].ends[1]);
    repair->wanted[pair / 64] ^= llk_bit(pair % 64);
}

static bool llk_repair_test(llk_repair *repair) {
    llk_all_pairs_test(repair->solver->grid, repair->all);
    return llk_solve_spend(repair->solver, repair->round_steps);
}

/* Plays until no wanted pair links. */
static void llk_repair_play(llk_repair *repair) {
    for (int before = -1; repair->move_count > before && llk_repair_test(repair);) {
        before = repair->move_count;
        for (int word = 0; word < repair->words; word++) {
            const uint64_t linked = llk_wide_word(repair->all->linked, word);
            while (linked & repair->wanted[word]) {
                const int pair = 64 * word + llk_lowest_bit(linked & repair->wanted[word]);
                const uint16_t *ends = repair->all->pairs[pair].ends;
                if (repair->tiles[ends[0]].pair != pair) llk_repair_join(repair, pair);
                repair->tiles[ends[0]].moved = repair->tiles[ends[1]].moved =
                    (int16_t)repair->move_count;
                repair->moves[repair->move_count++] = (uint16_t)pair;
                llk_repair_flip(repair, pair);
            }
        }
    }
}

static bool llk_repair_is_here(const llk_all_pairs *all, int tile) {
    return all->obstacles[0][all->at[tile][0]] >> all->at[tile][1] & 1;
}

/* How many of the moves can stay if this pair is joined. */
LLK_INLINE int llk_repair_moves_kept(const llk_repair *repair, int pair) {
    const uint16_t *ends = repair->all->pairs[pair].ends;
    int kept = repair->move_count;
    for (int i = 0; i < 2; i++)
        kept = llk_repair_is_here(repair->all, ends[i]) ? kept : repair->tiles[ends[i]].moved;
    return kept;
}

LLK_INLINE int16_t *llk_repair_count_of(llk_repair *repair, int pair) {
    return &repair->tiles[repair->tiles[repair->all->pairs[pair].ends[0]].first].repairs;
}

/* The pair to join, of those that would free a stuck tile; or -1. */
static int llk_repair_choose(llk_repair *repair) {
    int best = -1, least = INT32_MAX;
    uint64_t chance = llk_random_next(&repair->solver->random);
    for (int word = 0; word < repair->words; word++) {
        uint64_t bits =
            llk_wide_word(repair->all->linked, word) & llk_wide_word(repair->all->open, word);
        for (; bits; bits &= bits - 1) {
            const int pair = 64 * word + llk_lowest_bit(bits);
            const int undone = repair->move_count - llk_repair_moves_kept(repair, pair);
            chance *= UINT64_C(0x9e3779b97f4a7c15);
            const int cost = LLK_REPAIR_MOVE_UNDONE * undone +
                             LLK_REPAIR_GROUP_AGAIN * *llk_repair_count_of(repair, pair) +
                             (int)(chance >> 56);
            best = cost < least ? pair : best;
            least = llk_min(cost, least);
        }
    }
    return best;
}

static void llk_repair_mend(llk_repair *repair, int pair) {
    const int kept = llk_repair_moves_kept(repair, pair);
    repair->solver->steps += (uint64_t)(repair->move_count - kept);
    while (repair->move_count > kept) llk_repair_flip(repair, repair->moves[--repair->move_count]);
    ++*llk_repair_count_of(repair, pair);
    llk_repair_join(repair, pair);
}

/* Plays on from a stuck game by the closure of pairing.c, where a tile that has gone may serve as
   a partner again. True if tiles are stuck even so. */
static bool llk_repair_is_hopeless(llk_repair *repair) {
    llk_all_pairs *all = repair->all;
    uint64_t obstacles[2][LLK_LINK_MASKS_LINES];
    int left = repair->solver->work.tiles - 2 * repair->move_count, before;
    memcpy(obstacles, all->obstacles, sizeof obstacles);
    do {
        before = left;
        for (int word = 0; word < repair->words; word++)
            for (uint64_t bits = llk_wide_word(all->linked, word) & llk_wide_word(all->open, word);
                 bits; bits &= bits - 1)
                for (int end = 0; end < 2; end++) {
                    const int tile = all->pairs[64 * word + llk_lowest_bit(bits)].ends[end];
                    if (!llk_repair_is_here(all, tile)) continue;
                    llk_all_pairs_flip(all, tile);
                    left--;
                }
    } while (left > 0 && left < before && llk_repair_test(repair));
    memcpy(all->obstacles, obstacles, sizeof obstacles);
    return left == before;
}

static void llk_repair_start(llk_repair *repair) {
    const llk_solver *solver = repair->solver;
    int pairs = 0;
    for (int32_t group = 0; group < solver->groups; group++) {
        const int first = solver->start[group], end = solver->start[group + 1];
        for (int i = first; i < end; i++) {
            const llk_repair_tile tile = {(int16_t)(i ^ 1), -1, 0, (int16_t)first, (int16_t)end,
                                          (int16_t)pairs,   0};
            repair->tiles[i] = tile;
        }
        pairs += (end - first) * (end - first - 1) / 2;
    }
    repair->words = (pairs + 63) / 64;
    repair->solver->steps += (uint64_t)pairs / 2;
    for (int word = 0; word < repair->words; word++, pairs -= 64)
        repair->wanted[word] = pairs < 64 ? llk_bits_below(pairs) : UINT64_MAX;
    repair->round_steps =
        2 + (uint64_t)((solver->grid->rows + solver->grid->cols) * repair->words / 16);
}

static void llk_repair_run(llk_repair *repair) {
    llk_solver *solver = repair->solver;
    llk_repair_start(repair);
    for (int repairs = 0; repairs <= LLK_REPAIR_EACH_TILE * solver->work.tiles; repairs++) {
        llk_repair_play(repair);
        if (2 * repair->move_count == solver->work.tiles) {
            for (int i = 0; i < solver->work.tiles; i++)
                solver->order[i] =
                    solver->members[repair->all->pairs[repair->moves[i / 2]].ends[i % 2]];
            solver->verdict = LLK_SOLVABLE;
        }
        if (!llk_solve_is_open(solver)) return;
        const int pair = llk_repair_choose(repair);
        if (pair < 0 || (repairs == LLK_REPAIR_FIRST_DOUBT && llk_repair_is_hopeless(repair))) {
            solver->verdict = LLK_UNSOLVABLE;
            solver->reason =
                repair->move_count + repairs ? "some tiles can never be freed" : "there is no move";
            return;
        }
        llk_repair_mend(repair, pair);
    }
}

void llk_solve_by_repairing(llk_solver *solver) {
    if (!llk_all_pairs_fit(solver)) return;
    const llk_grid *grid = solver->grid;
    llk_repair repair;
    repair.solver = solver;
    repair.move_count = 0;
    repair.all = llk_all_pairs_new(solver);
    repair.tiles = (llk_repair_tile *)llk_grid_allocate(grid, (size_t)solver->work.tiles,
                                                        sizeof *repair.tiles);
    if (llk_solve_allocated(solver, repair.all && repair.tiles)) llk_repair_run(&repair);
    solver->was_repaired = true;
    llk_grid_release(grid, repair.all);
    llk_grid_release(grid, repair.tiles);
}
