/* The best path of a pair that links, by bit scans on its mask of clear crossings.
 * Position p of a line is bit p + 1. Columns are in the low half, and rows in the high half.
 *
 * A crossing at one of the tiles saves a turn. Next best is any between them, and then the nearest
 * outside. Among equals, columns come before rows and low numbers before high ones, as in path.c.
 */
#include "engine.h"
#include "fast/packed_avx2.h"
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
LLK_INLINE size_t llk_path_from_masks(uint64_t crossings, llk_pos a, llk_pos b, llk_pos *points) {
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

/* ---- The mask, from either core. It is 0 unless the pair links ---- */

LLK_INLINE uint64_t llk_path_mask_table(const llk_board *board, llk_pos a, llk_pos b) {
    void *table = board->state;
    if ((uint32_t)(a.row | a.col | b.row | b.col) >= llk_table_side(false)) return 0;
    const size_t first = llk_table_slot(false, a.row, a.col),
                 last = llk_table_slot(false, b.row, b.col);
    if (llk_table_kinds(table, false)[first] != llk_table_kinds(table, false)[last]) return 0;
    return llk_table_spans(table, false, 0)[first] & llk_table_spans(table, false, 0)[last] &
           (llk_table_between(table, false, 0)[llk_table_slot(false, a.row, b.row)] |
            llk_table_between(table, false, 1)[llk_table_slot(false, a.col, b.col)]);
}

/* The places that are empty on all the lines between two. */
typedef uint64_t (*llk_path_clearer)(const llk_packed_small *index, int axis, int a, int b);

LLK_INLINE uint64_t llk_path_clear_portable(const llk_packed_small *index, int axis, int a, int b) {
    uint64_t met = 0;
    for (int line = llk_min(a, b) + 1; line < llk_max(a, b); line++)
        met |= index->lines[axis][line].sides.before;
    return ~met >> 32 * axis;
}

LLK_INLINE uint64_t llk_path_mask_packed(const llk_board *board, llk_pos a, llk_pos b,
                                         llk_path_clearer clear) {
    const llk_packed_small *index = (const llk_packed_small *)board->state;
    const uint64_t first = llk_pos_pack(a), second = llk_pos_pack(b);
    if ((first | second) & index->outside ||
        llk_packed_small_kind_at(index, first) != llk_packed_small_kind_at(index, second))
        return 0;
    const llk_packed_sides one = llk_packed_small_sides(index, first),
                           other = llk_packed_small_sides(index, second);
    const uint64_t before = one.before | other.before;
    const uint64_t reach = llk_packed_small_reach(before, one.after | other.after);
    const uint32_t ring = board->grid.ring; /* which has no bit before the line in `packed` */
    uint64_t crossings = 0;
    LLK_UNROLL for (int axis = 0; axis < 2; axis++) {
        const int line_a = axis ? a.col : a.row, line_b = axis ? b.col : b.row;
        const uint32_t open = (uint32_t)(reach >> 32 * axis & clear(index, axis, line_a, line_b));
        const int last = llk_highest_bit((uint32_t)(before >> 32 * axis) << ring | 1);
        const uint32_t found = (open << ring | ring) >> last << last;
        crossings |= (uint64_t)(found & (0 - (uint32_t)(line_a != line_b))) << 32 * axis;
    }
    return crossings;
}

/* ---- llk_path, for each core and instruction set ---- */

/* NOLINTBEGIN(bugprone-macro-parentheses): TARGET is no expression */
#define LLK_PATH_MASKS_HOOK(name, TARGET, mask)                                                    \
    TARGET llk_status name(llk_board *board, llk_pos a, llk_pos b, llk_pos *points,                \
                           size_t capacity, size_t *count) {                                       \
        const uint64_t crossings = capacity < LLK_PATH_MASKS_POINTS ? 0 : mask;                    \
        if (!crossings) return llk_path_from_cells(board, a, b, points, capacity, count);          \
        *count = llk_path_from_masks(crossings, a, b, points);                                     \
        return LLK_OK;                                                                             \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

LLK_PATH_MASKS_HOOK(llk_path_table, LLK_HOT, llk_path_mask_table(board, a, b))
LLK_PATH_MASKS_HOOK(llk_path_packed, LLK_HOT,
                    llk_path_mask_packed(board, a, b, llk_path_clear_portable))

#if LLK_HAS_AVX2
LLK_AVX2 LLK_INLINE uint64_t llk_path_clear_avx2(const llk_packed_small *index, int axis, int a,
                                                 int b) {
    return llk_packed_small_clear_avx2(index->planes[axis], 4, llk_packed_gaps + (32 * a + b));
}

LLK_PATH_MASKS_HOOK(llk_path_table_avx2, LLK_AVX2 LLK_HOT, llk_path_mask_table(board, a, b))
LLK_PATH_MASKS_HOOK(llk_path_packed_avx2, LLK_AVX2 LLK_HOT,
                    llk_path_mask_packed(board, a, b, llk_path_clear_avx2))
#endif

llk_path_hook llk_path_masks_choose(const llk_board *board) {
    const bool table = board->core == &llk_core_table;
#if LLK_HAS_AVX2
    if (board->grid.isa == LLK_ISA_AVX2) return table ? llk_path_table_avx2 : llk_path_packed_avx2;
#endif
    return table ? llk_path_table : llk_path_packed;
}
