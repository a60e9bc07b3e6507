/* Small helpers for positions. */
#ifndef LLK_POSITION_H
#define LLK_POSITION_H

#include "llk.h"

static inline bool llk_pos_equal(llk_pos a, llk_pos b) { return a.row == b.row && a.col == b.col; }

/* Row-major order. */
static inline bool llk_pos_before(llk_pos a, llk_pos b) {
    return a.row != b.row ? a.row < b.row : a.col < b.col;
}

static inline llk_pos llk_pos_at(int row, int col) {
    llk_pos at = {row, col};
    return at;
}

static inline int llk_min(int a, int b) { return a < b ? a : b; }
static inline int llk_max(int a, int b) { return a > b ? a : b; }

#endif
