/* The best path of a pair that links, by bit scans on its mask of clear crossings in `table`.
 *
 * A crossing at one of the tiles saves a turn. Next best is any between them, and then the nearest
 * outside. Among equals, columns come before rows and low numbers before high ones, as in path.c.
 */
#ifndef LLK_PATH_MASKS_H
#define LLK_PATH_MASKS_H

#include "fast/table_index.h"

enum { LLK_PATH_MASKS_POINTS = 4 };

/* A rank is a cost, above six bits that name the crossing's bit in the mask. The lowest wins. */
LLK_INLINE int llk_path_rank(int cost, int bit) { return cost << 6 | bit; }

/* The best crossing of one axis that is at neither tile. The tiles are at bits `low` and `high`,
   and `lane` is where these 32 bits stood in the mask. */
LLK_INLINE int llk_path_rank_detour(uint64_t crossings, int low, int high, int lane) {
    const uint64_t none = llk_bit(63); /* stops a scan further away than any real crossing */
    const int after = low + llk_lowest_bit(crossings >> low | none);
    const int back = 63 - llk_highest_bit(crossings << (63 - low) | 1);
    return llk_min(llk_path_rank(1 + llk_max(after - high, 0), (lane + after) & 63),
                   llk_path_rank(1 + back, (lane + low - back) & 63));
}

/* Writes the points, and returns how many. */
LLK_INLINE size_t llk_path_from_masks(void *table, llk_pos a, llk_pos b, llk_pos *points) {
    const uint64_t *spans = llk_table_spans(table, false, 0);
    const uint64_t crossings =
        spans[llk_table_slot(false, a.row, a.col)] & spans[llk_table_slot(false, b.row, b.col)] &
        (llk_table_between(table, false, 0)[llk_table_slot(false, a.row, b.row)] |
         llk_table_between(table, false, 1)[llk_table_slot(false, a.col, b.col)]);
    const uint64_t at_tiles = crossings & (llk_table_allowed(1, a.col, b.col, 0) |
                                           llk_table_allowed(1, a.row, b.row, 32));
    const int detour = llk_min(llk_path_rank_detour((uint32_t)crossings, llk_min(a.col, b.col) + 1,
                                                    llk_max(a.col, b.col) + 1, 0),
                               llk_path_rank_detour(crossings >> 32, llk_min(a.row, b.row) + 1,
                                                    llk_max(a.row, b.row) + 1, 32));
    const int direct = llk_path_rank((at_tiles == 0) << 7, llk_lowest_bit(at_tiles | llk_bit(63)));
    const int best = llk_min(direct, detour);

    /* Each corner keeps one half of its tile's position. A corner at its tile is written over. */
    const uint64_t line = (uint32_t)((best & 31) - 1), kept = (uint64_t)UINT32_MAX << (best & 32);
    const uint64_t first = llk_pos_pack(a), last = llk_pos_pack(b),
                   taken = (line << 32 | line) & ~kept;
    const uint64_t first_corner = (first & kept) | taken, last_corner = (last & kept) | taken;
    size_t index = first_corner != first;
    points[0] = a;
    points[index++] = llk_pos_unpack(first_corner);
    points[index] = llk_pos_unpack(last_corner);
    index += last_corner != last;
    points[index] = b;
    return index + 1;
}

#endif
