/* The loop of the use `bot`. The timed program and the maker of its answers both run it. */
#ifndef LLK_BOT_H
#define LLK_BOT_H

#include "workload.h"
#include <string.h>

/* Removes the pair if it links, and says whether it did. */
typedef bool bot_move(void *player, llk_pos a, llk_pos b);

/* Sweeps over the pairs of each kind and takes whatever links, until a sweep takes nothing.
   `places` has room for work->copies tiles of each kind, and `left` for a count of each. */
static inline __attribute__((always_inline)) void bot_play(const workload *work,
                                                           const int32_t *cells, llk_pos *places,
                                                           size_t *left, bot_move *take,
                                                           void *player) {
    const size_t kinds = work->kinds, copies = work->copies;
    const int rows = work->recipe.rows, cols = work->recipe.cols;
    memset(left, 0, kinds * sizeof *left);
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++, cells++)
            if (*cells > 0)
                places[(size_t)(*cells - 1) * copies + left[*cells - 1]++] = (llk_pos){row, col};
    for (bool moved = true; moved;) {
        moved = false;
        for (size_t kind = 0; kind < kinds; kind++) {
            llk_pos *tiles = places + kind * copies;
            size_t count = left[kind];
            for (size_t i = 0; i < count; i++)
                for (size_t j = i + 1; j < count; j++) {
                    if (!take(player, tiles[i], tiles[j])) continue;
                    tiles[j] = tiles[--count];
                    tiles[i] = tiles[--count];
                    moved = true;
                    j = i;
                }
            left[kind] = count;
        }
    }
}

#endif
