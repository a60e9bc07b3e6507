/* Small helpers for positions. */
#ifndef LLK_POSITION_H
#define LLK_POSITION_H

#include "llk.h"

#include <string.h>

static inline bool llk_pos_equal(llk_pos a, llk_pos b) { return a.row == b.row && a.col == b.col; }

/* Row-major order. */
static inline bool llk_pos_before(llk_pos a, llk_pos b) {
    return a.row != b.row ? a.row < b.row : a.col < b.col;
}

static inline llk_pos llk_pos_at(int row, int col) {
    llk_pos at = {row, col};
    return at;
}

/* The row in the low half and the column in the high: as a position already sits in a register. */
static inline uint64_t llk_pos_pack(llk_pos at) {
#if defined(_MSC_VER) || (defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
    uint64_t packed;
    memcpy(&packed, &at, sizeof packed);
    return packed;
#else
    return (uint32_t)at.row | (uint64_t)(uint32_t)at.col << 32;
#endif
}

static inline llk_pos llk_pos_unpack(uint64_t packed) {
    return llk_pos_at((int32_t)(uint32_t)packed, (int32_t)(uint32_t)(packed >> 32));
}

static inline int llk_min(int a, int b) { return a < b ? a : b; }
static inline int llk_max(int a, int b) { return a > b ? a : b; }

#endif
