/* The board's list of same-kind pairs, in the order that moves are given. A game of four copies
 * has a pair and a half per tile, so one batch over the list is the fastest way to its moves.
 */
#include "machine.h"
#include "moves.h"

#include <string.h>

enum {
    LLK_PAIR_CACHE_MAX_TILES = 32768,
    LLK_PAIR_CACHE_PER_TILE = 8, /* past this many pairs, reading the cells is faster */
    LLK_PAIR_CACHE_BATCH = 256,
    LLK_PAIR_CACHE_HINT_BATCH = 32
};

/* Tiles are numbered from 1, in row-major order. */
typedef struct {
    llk_pos at;
    int32_t kind;
    uint16_t next;  /* the next tile of this kind, or 0 */
    uint16_t later; /* how many such tiles follow */
} llk_pair_cache_tile;

static void llk_pair_cache_gather(const llk_grid *grid, llk_pair_cache_tile *tiles) {
    llk_pair_cache_tile *tile = tiles + 1;
    for (int row = 0; row < grid->rows; row++) {
        const int32_t *cells = llk_grid_cell(grid, row, 0);
        for (int col = 0; col < grid->cols; col++) {
            tile->at = llk_pos_at(row, col);
            tile->kind = cells[col];
            tile += cells[col] > 0;
        }
    }
}

/* The same where nearly every cell is empty, and eight can be passed over at once. The last eight
   of a row may reach into the frames and the next row, which are always there. */
static void llk_pair_cache_gather_few(const llk_grid *grid, llk_pair_cache_tile *tiles) {
    llk_pair_cache_tile *tile = tiles + 1;
    for (int row = 0; row < grid->rows; row++) {
        const int32_t *cells = llk_grid_cell(grid, row, 0);
        for (int first = 0; first < grid->cols; first += 8) {
            uint64_t eight[4];
            memcpy(eight, cells + first, sizeof eight);
            if (!(eight[0] | eight[1] | eight[2] | eight[3])) continue;
            for (int col = first; col < llk_min(first + 8, grid->cols); col++) {
                tile->at = llk_pos_at(row, col);
                tile->kind = cells[col];
                tile += cells[col] > 0;
            }
        }
    }
}

/* Chains the tiles of each kind through an empty hash table, and returns the number of pairs. */
static size_t llk_pair_cache_chain(llk_pair_cache_tile *tiles, size_t count, uint16_t *table,
                                   int bits) {
    size_t pairs = 0;
    for (size_t i = count; i > 0; i--) {
        int32_t kind = tiles[i].kind;
        uint32_t slot = llk_moves_hash(kind, bits);
        tiles[0].kind = kind; /* so that an empty slot ends the search, with no second test */
        while (tiles[table[slot]].kind != kind) slot = (slot + 1) & ((1u << bits) - 1);
        uint16_t next = table[slot];
        tiles[i].next = next;
        tiles[i].later = (uint16_t)(tiles[next].later + (next != 0));
        pairs += tiles[i].later;
        table[slot] = (uint16_t)i;
    }
    return pairs;
}

/* Writes up to three pairs more than there are: three at a time spare the loop a branch
   that cannot be predicted. */
static void llk_pair_cache_write(const llk_pair_cache_tile *tiles, size_t count, llk_pair *pairs) {
    for (size_t i = 1; i <= count; i++) {
        llk_pos at = tiles[i].at;
        size_t other = tiles[i].next;
        llk_pair *pair = pairs;
        do {
            LLK_UNROLL for (int n = 0; n < 3; n++, pair++) {
                pair->a = at;
                pair->b = tiles[other].at;
                other = tiles[other].next;
            }
        } while (other);
        pairs += tiles[i].later;
    }
}

static llk_status llk_pair_cache_build(llk_board *board) {
    const llk_grid *grid = &board->grid;
    size_t count = board->tiles;
    if (count > LLK_PAIR_CACHE_MAX_TILES) return LLK_UNSUPPORTED;
    int bits = llk_moves_hash_bits(count);
    size_t bytes = (count + 2) * sizeof(llk_pair_cache_tile) + (sizeof(uint16_t) << bits);
    llk_pair_cache_tile *tiles = (llk_pair_cache_tile *)llk_grid_allocate(grid, bytes, 1);
    if (!tiles) return LLK_NO_MEMORY;

    if (32 * count < (size_t)grid->rows * (size_t)grid->cols)
        llk_pair_cache_gather_few(grid, tiles);
    else
        llk_pair_cache_gather(grid, tiles);
    size_t pairs = llk_pair_cache_chain(tiles, count, (uint16_t *)(tiles + count + 2), bits);
    llk_status status = LLK_OK;
    board->pair_cache.count = 0;
    if (pairs > LLK_PAIR_CACHE_PER_TILE * count) {
        status = LLK_UNSUPPORTED;
    } else if (!llk_list_reserve(grid, &board->pair_cache, pairs + 3, sizeof(llk_pair))) {
        status = LLK_NO_MEMORY;
    } else {
        llk_pair_cache_write(tiles, count, (llk_pair *)board->pair_cache.items);
        board->pair_cache.count = pairs;
        board->pair_cache_valid = true;
        board->pair_cache_tiles = count;
    }
    llk_grid_release(grid, tiles);
    return status;
}

void llk_pair_cache_prune(llk_board *board) {
    const llk_grid grid = board->grid;
    llk_pair *pairs = (llk_pair *)board->pair_cache.items;
    size_t kept = 0, count = board->pair_cache.count;
    for (size_t i = 0; i < count; i++) {
        llk_pair pair = pairs[i];
        pairs[kept] = pair;
        kept += (size_t)(*llk_grid_cell(&grid, pair.a.row, pair.a.col) > 0) &
                (size_t)(*llk_grid_cell(&grid, pair.b.row, pair.b.col) > 0);
    }
    board->pair_cache.count = kept;
    board->pair_cache_tiles = board->tiles;
}

llk_status llk_pair_cache_refresh(llk_board *board) {
    if (!board->pair_cache_valid) return llk_pair_cache_build(board);
    /* A stale pair only costs a query, so pruning can wait until an eighth of the tiles is gone. */
    if (board->tiles * 8 < board->pair_cache_tiles * 7) llk_pair_cache_prune(board);
    return LLK_OK;
}

/* Packs 64 answers into a word. Few pairs link, so visiting its bits beats testing each answer. */
static uint64_t llk_pair_cache_bits(const bool *answers) {
    uint64_t bits = 0;
    for (int eight = 0; eight < 64; eight += 8)
        bits |= llk_gather_bytes(llk_load_bytes((const uint8_t *)answers + eight)) << eight;
    return bits;
}

size_t llk_pair_cache_moves(llk_board *board, llk_pair *moves, size_t capacity, bool first_only) {
    const size_t for_hint =
        board->hooks.hint_batch ? board->hooks.hint_batch : (size_t)LLK_PAIR_CACHE_HINT_BATCH;
    const size_t most = first_only ? for_hint : (size_t)LLK_PAIR_CACHE_BATCH;
    size_t total = board->pair_cache.count, found = 0;
    for (size_t start = 0; start < total && !(first_only && found); start += most) {
        const llk_pair *pairs = (const llk_pair *)board->pair_cache.items + start;
        size_t count = total - start < most ? total - start : most;
        bool linked[LLK_PAIR_CACHE_BATCH + 64];
        memset(linked + count, 0, 64);
        size_t at = found;
        found += llk_linked_many(board, pairs, count, linked);
        for (size_t first = 0; first < count && at < capacity; first += 64)
            for (uint64_t hits = llk_pair_cache_bits(linked + first); hits && at < capacity;
                 hits &= hits - 1)
                moves[at++] = pairs[first + (size_t)llk_lowest_bit(hits)];
    }
    return found;
}
