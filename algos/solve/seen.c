/* A position's hash picks a bucket, which holds its last few positions, the newest first. An empty
 * place reads as the position with no tile gone, to which no move leads. */
#include "seen.h"

#include <string.h>

enum { LLK_SEEN_WAYS = 4, LLK_SEEN_AHEAD = 64 };

LLK_INLINE uint64_t *llk_seen_bucket(const llk_seen *seen, const uint64_t *position, size_t words) {
    uint64_t hash = 0;
    for (size_t word = 0; word < words; word++) {
        hash = (hash ^ position[word]) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 29;
    }
    hash = (hash * UINT64_C(0xbf58476d1ce4e5b9) >> 32) * seen->bucket_count >> 32;
    return seen->buckets + (size_t)hash * LLK_SEEN_WAYS * words;
}

/* True if the position is new. No branch depends on that, since it cannot be predicted. */
LLK_INLINE bool llk_seen_add(uint64_t *bucket, const uint64_t *position, size_t words) {
    uint64_t spare[LLK_SEEN_WAYS * LLK_LANES_WORDS];
    bool is_new = true;
    LLK_UNROLL for (size_t way = 0; way < LLK_SEEN_WAYS; way++) {
        uint64_t differ = 0;
        for (size_t word = 0; word < words; word++)
            differ |= bucket[way * words + word] ^ position[word];
        is_new &= differ != 0;
    }
    uint64_t *const targets[2] = {spare, bucket}, *target = targets[is_new];
    LLK_UNROLL for (size_t way = LLK_SEEN_WAYS - 1; way > 0; way--) {
        memcpy(target + way * words, bucket + (way - 1) * words, words * sizeof *bucket);
    }
    memcpy(target, position, words * sizeof *bucket);
    return is_new;
}

bool llk_seen_reserve(llk_seen *seen, llk_solver *solver, const llk_lanes *lanes,
                      size_t positions) {
    const size_t words = (size_t)lanes->words, count = positions / LLK_SEEN_WAYS;
    if (count <= seen->bucket_count) return true;
    llk_seen old = *seen;
    uint64_t *buckets =
        (uint64_t *)llk_grid_allocate(solver->grid, count, LLK_SEEN_WAYS * words * sizeof *buckets);
    if (!llk_solve_allocated(solver, buckets != NULL)) return false;
    seen->buckets = buckets;
    seen->bucket_count = count;
    for (size_t i = old.bucket_count * LLK_SEEN_WAYS; i-- > 0 && llk_solve_spend(solver, 2);) {
        const uint64_t *position = old.buckets + i * words;
        llk_seen_add(llk_seen_bucket(seen, position, words), position, words);
    }
    llk_seen_free(&old, solver->grid);
    return !solver->halted;
}

void llk_seen_free(llk_seen *seen, const llk_grid *grid) {
    llk_grid_release(grid, seen->buckets);
    seen->buckets = NULL;
    seen->bucket_count = 0;
}

/* The buckets are far apart in memory, so many are fetched before the first is read. */
LLK_INLINE size_t llk_seen_sift_words(llk_seen *seen, const uint64_t *pairs,
                                      const uint64_t *positions, size_t stride,
                                      llk_seen_move *moves, size_t count, size_t words) {
    uint64_t children[LLK_SEEN_AHEAD * LLK_LANES_WORDS], *buckets[LLK_SEEN_AHEAD];
    const llk_seen table = *seen;
    size_t kept = 0;
    for (size_t i = 0; i < count + LLK_SEEN_AHEAD; i++) {
        const size_t slot = i % LLK_SEEN_AHEAD;
        uint64_t *child = children + slot * words;
        if (i >= LLK_SEEN_AHEAD) {
            moves[kept] = moves[i - LLK_SEEN_AHEAD];
            kept += llk_seen_add(buckets[slot], child, words);
        }
        if (i >= count) continue;
        const uint64_t *parent = positions + llk_seen_position(moves[i]) * stride;
        const uint64_t *pair = pairs + (size_t)llk_seen_pair(moves[i]) * words;
        for (size_t word = 0; word < words; word++) child[word] = parent[word] | pair[word];
        buckets[slot] = llk_seen_bucket(&table, child, words);
        LLK_PREFETCH(buckets[slot]);
    }
    return kept;
}

size_t llk_seen_sift(llk_seen *seen, const llk_lanes *lanes, const uint64_t *positions,
                     size_t stride, llk_seen_move *moves, size_t count) {
    if (lanes->words == 2) /* up to 170 tiles, with four copies */
        return llk_seen_sift_words(seen, lanes->moves, positions, stride, moves, count, 2);
    return llk_seen_sift_words(seen, lanes->moves, positions, stride, moves, count,
                               (size_t)lanes->words);
}
