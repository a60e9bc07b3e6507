/* The search for game-size boards that shift. Two methods take turns. The beam finds wins: it goes
 * move by move, and keeps only the `width` most promising positions after each. Each new try is
 * wider. The proof, in proof.c, finds that there is no win. */
#include "promise.h"
#include "proof.h"

enum {
    LLK_BEAM_FIRST_WIDTH = 32,
    LLK_BEAM_CHILDREN = 12, /* room for so many, for each position that is kept */
    LLK_BEAM_GRADES = 1024,
    /* Most wins come early. So the proof gets half as many steps as the tries at first, and then
       three for each of theirs. */
    LLK_BEAM_EARLY_STEPS = 12000000,
    LLK_BEAM_FIRST_PROOF_STEPS = 20000
};
#define LLK_BEAM_MOST_BYTES ((size_t)64 << 20)

typedef struct {
    llk_promise promise;
    llk_solver *solver;
    llk_lanes lanes;
    llk_batch *batch;
    llk_proof proof;
    size_t words; /* of a position */
    int deepest;  /* the most moves that a try has made */

    /* One try. */
    llk_seen seen;
    uint64_t *kept, *children;
    size_t kept_count, child_count, room;
    int32_t *scores;
    llk_seen_move *moves; /* that led to the kept positions, depth by depth; then to the children */
    size_t starts[LLK_LANES_MOST_TILES / 2 + 1]; /* of each depth's moves */
} llk_beam;

/* Finds the moves of a batch. False once the search must end. */
static bool llk_beam_look(llk_beam *beam, const uint64_t *positions, size_t first, size_t count) {
    const size_t chunk = count - first < LLK_BATCH_CHUNK ? count - first : (size_t)LLK_BATCH_CHUNK;
    if (first % LLK_BATCH_CHUNK == 0 &&
        !llk_solve_spend(beam->solver, 2 * llk_batch_steps(beam->batch, chunk)))
        return false;
    llk_batch_look(beam->batch, positions + first * beam->words, beam->words, count - first);
    return true;
}

/* Adds the children that are new, from one word of the batch, as far as there is room. */
static void llk_beam_add_children(llk_beam *beam, llk_seen_move *moves, size_t first, int word) {
    const llk_batch *batch = beam->batch;
    llk_seen_move *added = moves + beam->child_count;
    size_t count = 0;
    for (int i = 0; i < batch->move_count && beam->child_count + count + 64 <= beam->room; i++)
        for (uint64_t bits = llk_wide_word(&batch->linked[i], word); bits; bits &= bits - 1)
            added[count++] =
                llk_seen_move_of(first + (size_t)llk_lowest_bit(bits), batch->moves[i]);
    beam->child_count +=
        llk_seen_sift(&beam->seen, &beam->lanes, beam->kept, beam->words, added, count);
    beam->solver->steps += count;
}

static void llk_beam_make_children(llk_beam *beam, int depth) {
    llk_seen_move *moves = beam->moves + beam->starts[depth];
    beam->child_count = 0;
    for (int i = 0; depth == 0 && i < beam->lanes.opening_count && (size_t)i < beam->room; i++)
        moves[beam->child_count++] = llk_seen_move_of(0, beam->lanes.openings[i]);
    for (size_t first = 0; first < beam->kept_count; first += LLK_WIDE_BITS) {
        if (!llk_beam_look(beam, beam->kept, first, beam->kept_count)) return;
        llk_promise_observe(&beam->promise);
        llk_batch_prefer_safe_moves(beam->batch);
        for (int word = 0; 64 * word < beam->batch->count; word++)
            llk_beam_add_children(beam, moves, first + 64 * (size_t)word, word);
    }
    llk_promise_end_layer(&beam->promise);
    for (size_t i = 0, words = beam->words; i < beam->child_count; i++) {
        const uint64_t *parent = beam->kept + llk_seen_position(moves[i]) * words;
        const uint64_t *pair = beam->lanes.moves + (size_t)llk_seen_pair(moves[i]) * words;
        for (size_t word = 0; word < words; word++)
            beam->children[i * words + word] = parent[word] | pair[word];
    }
}

static int llk_beam_grade(int32_t best, int32_t score) {
    return score == LLK_PROMISE_DEAD ? LLK_BEAM_GRADES : llk_min(best - score, LLK_BEAM_GRADES - 1);
}

/* Keeps the `width` best children, by counting how many have each grade. */
static void llk_beam_choose(llk_beam *beam, llk_seen_move *moves, size_t width) {
    const size_t count = beam->child_count, words = beam->words;
    int32_t *scores = beam->scores, best = LLK_PROMISE_DEAD;
    if (count <= width) memset(scores, 0, count * sizeof *scores);
    for (size_t first = 0; count > width && first < count; first += LLK_WIDE_BITS) {
        if (!llk_beam_look(beam, beam->children, first, count)) return;
        llk_promise_score(&beam->promise, scores + first);
    }
    uint32_t grades[LLK_BEAM_GRADES + 1] = {0};
    for (size_t i = 0; i < count; i++) best = llk_max(best, scores[i]);
    for (size_t i = 0; i < count; i++) grades[llk_beam_grade(best, scores[i])]++;
    int last = 0;         /* the worst grade that gets in */
    size_t spare = width; /* its places */
    for (; last < LLK_BEAM_GRADES - 1 && grades[last] < spare; last++) spare -= grades[last];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const int grade = llk_beam_grade(best, scores[i]);
        if (grade > last || (grade == last && spare == 0)) continue;
        spare -= grade == last;
        for (size_t word = 0; word < words; word++)
            beam->kept[kept * words + word] = beam->children[i * words + word];
        moves[kept++] = moves[i];
    }
    beam->kept_count = kept;
}

static void llk_beam_write_win(llk_beam *beam) {
    for (size_t depth = (size_t)beam->lanes.tile_count / 2, index = 0; depth-- > 0;) {
        const llk_seen_move move = beam->moves[beam->starts[depth] + index];
        const llk_lanes_pair pair = beam->lanes.pairs[llk_seen_pair(move)];
        beam->solver->order[2 * depth] = beam->lanes.tiles[pair.a].work_tile;
        beam->solver->order[2 * depth + 1] = beam->lanes.tiles[pair.b].work_tile;
        index = llk_seen_position(move);
    }
    beam->solver->verdict = LLK_SOLVABLE;
}

static void llk_beam_play(llk_beam *beam, size_t width) {
    const int moves = beam->lanes.tile_count / 2;
    /* A game that gets so far is seldom lost, so from there on the beam narrows. */
    const int safe_depth = llk_max(beam->deepest, moves * 3 / 5);
    beam->kept_count = 0;
    for (int depth = 0; depth < moves; depth++) {
        beam->deepest = llk_max(beam->deepest, depth);
        if (depth > safe_depth && width > 32) width -= width / 8;
        llk_beam_make_children(beam, depth);
        llk_beam_choose(beam, beam->moves + beam->starts[depth], width);
        if (beam->solver->halted || beam->kept_count == 0) return;
        beam->starts[depth + 1] = beam->starts[depth] + beam->kept_count;
    }
    llk_beam_write_win(beam);
}

static void llk_beam_try(llk_beam *beam, size_t width) {
    llk_solver *solver = beam->solver;
    const llk_grid *grid = solver->grid;
    const size_t size = beam->words * sizeof(uint64_t);
    beam->room = LLK_BEAM_CHILDREN * width + LLK_BATCH_CHUNK;
    beam->kept = (uint64_t *)llk_grid_allocate(grid, width, size);
    beam->children = (uint64_t *)llk_grid_allocate(grid, beam->room, size);
    beam->scores = llk_work_board_integers(grid, beam->room);
    beam->moves = (llk_seen_move *)llk_grid_allocate(
        grid, width * (size_t)beam->lanes.tile_count / 2 + beam->room, sizeof *beam->moves);
    if (llk_solve_allocated(solver, beam->kept && beam->children && beam->scores && beam->moves) &&
        llk_seen_reserve(&beam->seen, solver, &beam->lanes, 2 * beam->room))
        llk_beam_play(beam, width);
    llk_promise_end_try(&beam->promise);
    llk_seen_free(&beam->seen, grid);
    llk_grid_release(grid, beam->kept);
    llk_grid_release(grid, beam->children);
    llk_grid_release(grid, beam->scores);
    llk_grid_release(grid, beam->moves);
}

static void llk_beam_prove(llk_beam *beam, uint64_t most_steps) {
    if (!llk_proof_run(&beam->proof, most_steps)) return;
    beam->solver->verdict = LLK_UNSOLVABLE;
    beam->solver->reason = beam->lanes.opening_count ? "every order of moves ends in a dead board"
                                                     : "there is no move";
}

static void llk_beam_take_turns(llk_beam *beam) {
    llk_solver *solver = beam->solver;
    beam->words = (size_t)beam->lanes.words;
    const size_t bytes_each = LLK_BEAM_CHILDREN * (3 * beam->words + 1) * sizeof(uint64_t) +
                              (size_t)beam->lanes.tile_count / 2 * sizeof(llk_seen_move);
    const uint64_t start = solver->steps;
    llk_promise_init(&beam->promise, beam->batch);
    llk_proof_init(&beam->proof, solver, beam->batch);
    for (size_t width = LLK_BEAM_FIRST_WIDTH;
         width * bytes_each <= LLK_BEAM_MOST_BYTES && llk_solve_is_open(solver);
         width += width / 2) {
        const uint64_t tried = solver->steps - start - beam->proof.steps;
        const uint64_t late = tried > LLK_BEAM_EARLY_STEPS ? tried - LLK_BEAM_EARLY_STEPS : 0;
        llk_beam_prove(beam, LLK_BEAM_FIRST_PROOF_STEPS + (tried - late) / 2 + 3 * late);
        if (llk_solve_is_open(solver)) llk_beam_try(beam, width);
    }
    llk_beam_prove(beam, UINT64_MAX);
}

void llk_solve_by_beam(llk_solver *solver) {
    if (!llk_lanes_fit(solver)) return;
    const llk_grid *grid = solver->grid;
    llk_beam *beam = (llk_beam *)llk_grid_allocate(grid, 1, sizeof *beam);
    if (!llk_solve_allocated(solver, beam != NULL)) return;
    beam->solver = solver;
    if (llk_lanes_init(&beam->lanes, solver)) {
        beam->batch = llk_batch_new(&beam->lanes);
        if (llk_solve_allocated(solver, beam->batch != NULL)) llk_beam_take_turns(beam);
    }
    llk_proof_free(&beam->proof, grid);
    llk_grid_release(grid, beam->batch);
    llk_grid_release(grid, beam->lanes.moves);
    llk_grid_release(grid, beam);
}
