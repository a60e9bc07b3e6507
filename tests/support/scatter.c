#include "scatter.h"

#include <stdlib.h>

int scatter_between(llk_random *random, int low, int high) {
    return low + (int)llk_random_below(random, (uint32_t)(high - low + 1));
}

llk_pos scatter_position(llk_random *random, const panel *on) {
    int row = scatter_between(random, 0, on->rows - 1);
    return (llk_pos){row, scatter_between(random, 0, on->cols - 1)};
}

int32_t scatter_obstacle(llk_random *random) {
    static const int32_t rare[] = {LLK_WALL, LLK_WALL, 2, 256, 257, 65536, 65537, INT32_MAX};
    uint32_t draw = llk_random_below(random, 6 * LENGTH(rare));
    return draw < LENGTH(rare) ? rare[draw] : 1;
}

void scatter_cells(llk_random *random, int32_t *cells, int count, int per_mille) {
    for (int i = 0; i < count; i++)
        cells[i] = scatter_between(random, 0, 999) < per_mille ? scatter_obstacle(random) : 0;
}

void scatter_open(llk_random *random, panel *self, int rows, int cols, int per_mille,
                  llk_rules rules) {
    int32_t *cells = malloc((size_t)(rows * cols) * sizeof *cells);
    if (!cells) abort();
    scatter_cells(random, cells, rows * cols, per_mille);
    for (int i = 0; i < 6; i++) cells[scatter_between(random, 0, rows * cols - 1)] = 1;
    panel_open(self, rows, cols, cells, rules);
    free(cells);
}

/* The first tile from `at` on, along the rows or down the columns; else `at`. */
static llk_pos next_tile(const panel *on, llk_pos at, bool down) {
    for (int left = on->rows * on->cols; left > 0 && panel_get(on, at) <= 0; left--) {
        if (down && ++at.row == on->rows) at = (llk_pos){0, (at.col + 1) % on->cols};
        if (!down && ++at.col == on->cols) at = (llk_pos){(at.row + 1) % on->rows, 0};
    }
    return at;
}

llk_pair scatter_pair(llk_random *random, const panel *on) {
    llk_pos a = scatter_position(random, on), b = scatter_position(random, on);
    a = next_tile(on, a, scatter_between(random, 0, 1));
    if (scatter_between(random, 0, 1)) b.row = (a.row + b.row % 4) % on->rows;
    if (scatter_between(random, 0, 1)) b.col = (a.col + b.col % 4) % on->cols;
    return (llk_pair){a, next_tile(on, b, scatter_between(random, 0, 1))};
}

void scatter_check(llk_random *random, panel *self, size_t count, size_t paths) {
    llk_pair *pairs = calloc(2 * count, sizeof *pairs);
    if (!pairs) abort();
    for (size_t i = 0; i < count; i++) {
        pairs[i] = scatter_pair(random, self);
        pairs[count + i] = pair_reversed(pairs[i]);
    }
    panel_check_links(self, pairs, 2 * count);
    for (size_t i = 0; i < paths && i < count; i++) panel_check_path(self, pairs[i]);
    free(pairs);
}
