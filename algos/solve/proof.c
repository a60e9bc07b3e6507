/* The proof visits every position that can be reached, but does not try every order of moves.
 *
 * A move fills no cell, so it can break a link only by taking one of its tiles, or a tile under
 * one. Say that the moves m and then n are tried from a position, and that m cannot break n. Then
 * "n, m" leads where "m, n" does. So after n, the pair m sleeps: it is not tried, until a move is
 * made that m could break. These are P. Godefroid's sleep sets.
 *
 * No win is missed. Follow the game that always takes the first move that can still win. Whatever
 * sleeps along it leads to a lost position. And each level takes its positions in the order of
 * their moves, so no other game comes to one of that game's positions before it does. */
#include "proof.h"

#define LLK_PROOF_SEEN_BYTES ((size_t)128 << 20)
enum { LLK_PROOF_FIRST_ROOM = 256, LLK_PROOF_GROWTH = 4 };

static size_t llk_proof_stride(const llk_proof *proof) {
    return (size_t)proof->batch->lanes->words + proof->set_words;
}

static size_t llk_proof_waiting(const llk_proof *proof, int depth) {
    return proof->levels[depth].records.count - proof->levels[depth].done;
}

/* Makes room for more records at the end of a level. NULL if that halts the solver. */
static uint64_t *llk_proof_append(llk_proof *proof, int depth, size_t count) {
    llk_proof_level *level = &proof->levels[depth];
    const size_t stride = llk_proof_stride(proof), size = stride * sizeof(uint64_t);
    const size_t waiting = llk_proof_waiting(proof, depth);
    if (level->done > 0)
        memmove(level->records.items, (char *)level->records.items + level->done * size,
                waiting * size);
    level->done = 0;
    level->records.count = waiting;
    if (!llk_solve_allocated(proof->solver,
                             llk_list_reserve(proof->solver->grid, &level->records, count, size)))
        return NULL;
    level->records.count += count;
    return (uint64_t *)level->records.items + waiting * stride;
}

void llk_proof_init(llk_proof *proof, llk_solver *solver, llk_batch *batch) {
    const llk_lanes *lanes = batch->lanes;
    const size_t words = (size_t)(lanes->pair_count + 63) / 64, size = words * sizeof(uint64_t);
    proof->solver = solver;
    proof->batch = batch;
    proof->set_words = words;
    proof->under = (uint64_t *)llk_grid_allocate(solver->grid, (size_t)lanes->tile_count, size);
    proof->linked = (uint64_t *)llk_grid_allocate(solver->grid, LLK_BATCH_CHUNK, size);
    if (!llk_solve_allocated(solver, proof->under && proof->linked)) return;
    for (int pair = 0; pair < lanes->pair_count; pair++) {
        proof->under[lanes->pairs[pair].a * words + (size_t)pair / 64] |= llk_bit(pair % 64);
        proof->under[lanes->pairs[pair].b * words + (size_t)pair / 64] |= llk_bit(pair % 64);
    }
    for (size_t tile = 1; tile < (size_t)lanes->tile_count; tile++)
        for (size_t i = 0; i < words && lanes->tiles[tile].lane == lanes->tiles[tile - 1].lane; i++)
            proof->under[tile * words + i] |= proof->under[(tile - 1) * words + i];

    /* The first move may make any tile fall, so nothing sleeps after it. */
    proof->is_won = lanes->opening_count > 0 && lanes->tile_count == 2;
    for (int i = 0; i < lanes->opening_count && !proof->is_won; i++) {
        uint64_t *record = llk_proof_append(proof, 1, 1);
        if (!record) return;
        memset(record + lanes->words, 0, size);
        memcpy(record, lanes->moves + lanes->openings[i] * lanes->words,
               (size_t)lanes->words * sizeof *record);
    }
}

void llk_proof_free(llk_proof *proof, const llk_grid *grid) {
    llk_grid_release(grid, proof->under);
    llk_grid_release(grid, proof->linked);
    llk_list_free(grid, &proof->moves);
    llk_seen_free(&proof->seen, grid);
    for (int depth = 0; depth < LLK_LANES_MOST_TILES / 2; depth++)
        llk_list_free(grid, &proof->levels[depth].records);
}

/* Lists the moves that are awake, position by position. */
static size_t llk_proof_list_moves(llk_proof *proof, const uint64_t *records, size_t count) {
    const size_t words = proof->set_words, stride = llk_proof_stride(proof);
    const uint64_t *asleep = records + stride - words, *linked = proof->linked;
    llk_seen_move *moves = (llk_seen_move *)proof->moves.items;
    size_t listed = 0;
    /* First the words that hold any, with no branch, since most hold none. */
    uint16_t *busy = proof->busy;
    size_t busy_count = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t word = 0; word < words; word++) {
            busy[busy_count] = (uint16_t)(64 * i + word);
            busy_count += (linked[i * words + word] & ~asleep[i * stride + word]) != 0;
        }
    for (size_t n = 0; n < busy_count; n++) {
        const size_t i = busy[n] / 64, word = busy[n] % 64;
        uint64_t bits = linked[i * words + word] & ~asleep[i * stride + word];
        do moves[listed++] = llk_seen_move_of(i, 64 * (int)word + llk_lowest_bit(bits));
        while (bits &= bits - 1);
    }
    return listed;
}

static void llk_proof_write_child(const llk_proof *proof, const uint64_t *records,
                                  llk_seen_move move, uint64_t *child) {
    const llk_lanes *lanes = proof->batch->lanes;
    const size_t words = proof->set_words, pair = (size_t)llk_seen_pair(move);
    const size_t tile_words = (size_t)lanes->words;
    const uint64_t *parent = records + llk_seen_position(move) * (tile_words + words);
    const uint64_t *linked = proof->linked + llk_seen_position(move) * words;
    const uint64_t *under_a = proof->under + lanes->pairs[pair].a * words;
    const uint64_t *under_b = proof->under + lanes->pairs[pair].b * words;
    for (size_t word = 0; word < tile_words; word++)
        child[word] = parent[word] | lanes->moves[pair * tile_words + word];
    for (size_t word = 0; word < words; word++) {
        const uint64_t earlier =
            (0 - (uint64_t)(word < pair / 64)) |
            (((uint64_t)(word == pair / 64) << pair % 64) - (word == pair / 64));
        child[tile_words + word] = (parent[tile_words + word] | (linked[word] & earlier)) &
                                   ~(under_a[word] | under_b[word]);
    }
}

static bool llk_proof_make_room(llk_proof *proof, size_t moves) {
    const llk_lanes *lanes = proof->batch->lanes;
    const size_t most = LLK_PROOF_SEEN_BYTES / ((size_t)lanes->words * sizeof(uint64_t));
    const uint64_t needed = proof->found + proof->found / 4 + LLK_PROOF_FIRST_ROOM;
    size_t room = most;
    while (room / LLK_PROOF_GROWTH >= needed) room /= LLK_PROOF_GROWTH;
    if (!llk_seen_reserve(&proof->seen, proof->solver, lanes, room)) return false;
    return llk_solve_allocated(proof->solver, llk_list_reserve(proof->solver->grid, &proof->moves,
                                                               moves + 1, sizeof(llk_seen_move)));
}

/* Makes the moves of a level's next chunk of positions. */
static void llk_proof_expand(llk_proof *proof, int depth) {
    llk_batch *batch = proof->batch;
    llk_proof_level *level = &proof->levels[depth];
    const size_t stride = llk_proof_stride(proof), waiting = llk_proof_waiting(proof, depth);
    const size_t count = waiting < LLK_BATCH_CHUNK ? waiting : (size_t)LLK_BATCH_CHUNK;
    const uint64_t *records = (const uint64_t *)level->records.items + level->done * stride;
    size_t moves = 0;
    level->done += count;
    for (size_t first = 0; first < count; first += LLK_WIDE_BITS) {
        llk_batch_look(batch, records + first * stride, stride, count - first);
        llk_batch_prefer_safe_moves(batch);
        llk_batch_write_sets(batch, proof->linked + first * proof->set_words);
        moves += (size_t)batch->count * (size_t)batch->move_count;
    }
    if (!llk_proof_make_room(proof, moves)) return;
    llk_seen_move *listed = (llk_seen_move *)proof->moves.items;
    moves = llk_proof_list_moves(proof, records, count);
    if (!llk_solve_spend(proof->solver, llk_batch_steps(batch, count) + 2 * moves)) return;
    moves = llk_seen_sift(&proof->seen, batch->lanes, records, stride, listed, moves);
    if (moves == 0) return;
    proof->found += moves;
    proof->is_won = 2 * (depth + 1) == batch->lanes->tile_count;
    uint64_t *child = proof->is_won ? NULL : llk_proof_append(proof, depth + 1, moves);
    for (size_t i = 0; child && i < moves; i++, child += stride)
        llk_proof_write_child(proof, records, listed[i], child);
}

/* The deepest level that can fill a chunk, so that few positions wait; else the first that has
   any; else 0. */
static int llk_proof_next_depth(const llk_proof *proof) {
    int first = 0;
    for (int depth = proof->batch->lanes->tile_count / 2 - 1; depth > 0; depth--) {
        if (llk_proof_waiting(proof, depth) >= LLK_BATCH_CHUNK) return depth;
        if (llk_proof_waiting(proof, depth) > 0) first = depth;
    }
    return first;
}

bool llk_proof_run(llk_proof *proof, uint64_t most_steps) {
    llk_solver *solver = proof->solver;
    while (llk_solve_is_open(solver) && !proof->is_won) {
        const uint64_t before = solver->steps;
        const int depth = llk_proof_next_depth(proof);
        if (depth == 0) return true;
        if (proof->steps >= most_steps) break;
        llk_proof_expand(proof, depth);
        proof->steps += solver->steps - before;
    }
    return false;
}
