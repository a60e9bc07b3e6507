/* The query of the rangemax core, in portable C. */
#ifndef LLK_RANGEMAX_QUERY_H
#define LLK_RANGEMAX_QUERY_H

#include "rangemax_index.h"

/* Is one of the first `count` entries, 0 to 16 of them, at least `needed`? */
typedef bool (*llk_rangemax_test)(const int16_t *entries, int count, int needed);

/* A loop of fixed length with no branch, which compilers turn into vector code. */
LLK_INLINE bool llk_rangemax_reaches(const int16_t *entries, int count, int needed) {
    int16_t found = 0;
    for (int16_t i = 0; i < (int16_t)LLK_RANGEMAX_FAN; i++)
        found = (int16_t)(found | ((i < (int16_t)count) & (entries[i] >= (int16_t)needed)));
    return found != 0;
}

/* Is a crossing from `line_a` to `line_b` clear, at one of the places `first` to `last`? */
LLK_INLINE bool llk_rangemax_cross(const llk_rangemax_plane *plane, int line_a, int line_b,
                                   int first, int last, llk_rangemax_test reaches) {
    const int16_t *floors = llk_rangemax_line(plane, llk_min(line_a, line_b));
    const int fan = LLK_RANGEMAX_FAN, needed = llk_max(line_a, line_b);
    int low = first + 1, end = last + 2;
    for (int level = 0; low < end; level++, low = (low + fan - 1) >> 4, end >>= 4) {
        const int16_t *entries = floors + plane->start[level];
        if (end - low <= fan) return reaches(entries + low, end - low, needed);
        if (reaches(entries + low, fan, needed) || reaches(entries + end - fan, fan, needed))
            return true;
        if (end - low <= 2 * fan) break;
    }
    return false;
}

/* With fewer than two turns: the corner lies in the row span of `a` and the column span of `b`. */
LLK_INLINE bool llk_rangemax_corner(const llk_rangemax_index *index, llk_pos a, llk_pos b) {
    const llk_rangemax_spans *of_a = llk_rangemax_spans_at(index, a),
                             *of_b = llk_rangemax_spans_at(index, b);
    const int in_row = a.row == b.row, in_col = a.col == b.col; /* the corner is then a tile */
    return (of_a->first[0] - in_row <= b.col) & (b.col <= of_a->last[0] + in_row) &
           (of_b->first[1] - in_col <= a.row) & (a.row <= of_b->last[1] + in_col);
}

LLK_INLINE bool llk_rangemax_answer(const llk_rangemax_index *index, llk_pos a, llk_pos b,
                                    llk_rangemax_test reaches) {
    if (!llk_grid_matches(&index->grid, a, b)) return false;
    const int turns = index->grid.max_turns;
    if (LLK_UNLIKELY(turns < 2))
        return (turns == 1 || a.row == b.row || a.col == b.col) &&
               (llk_rangemax_corner(index, a, b) || llk_rangemax_corner(index, b, a));
    const llk_rangemax_spans *of_a = llk_rangemax_spans_at(index, a),
                             *of_b = llk_rangemax_spans_at(index, b);
    return llk_rangemax_cross(&index->planes[0], a.row, b.row,
                              llk_max(of_a->first[0], of_b->first[0]),
                              llk_min(of_a->last[0], of_b->last[0]), reaches) ||
           llk_rangemax_cross(&index->planes[1], a.col, b.col,
                              llk_max(of_a->first[1], of_b->first[1]),
                              llk_min(of_a->last[1], of_b->last[1]), reaches);
}

#endif
