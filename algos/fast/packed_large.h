/* What the packed core adds on boards that outgrow the cache, where a query waits for memory.
 * It keeps a bound on the longest run, to refuse distant pairs unread. It asks for words before it
 * needs them, so a change is only noted at first, and reaches the bits before the next query.
 */
#ifndef LLK_PACKED_LARGE_H
#define LLK_PACKED_LARGE_H

#include "packed_index.h"

/* A line's words lie far apart in memory. So each word also has a mark: one bit, next to those of
   its line. Every clear word is marked; one that fills again may keep its mark for a while. */
static size_t llk_packed_large_bytes(size_t words) {
    return LLK_PACKED_NOTES * sizeof(llk_pos) + words / 8 + 9; /* 4 spare bytes at each end */
}

LLK_INLINE size_t llk_packed_mark(const llk_packed_plane *plane, int line, int bit) {
    return plane->first_mark + (size_t)line * plane->strips + (size_t)(bit >> 6);
}

/* Marks a word. False if the marks around it rule out a run of more than `most_clear` words. */
LLK_INLINE bool llk_packed_add_mark(llk_packed_index *index, size_t mark) {
    const uint64_t gaps = ~llk_load_bytes(index->marks + mark / 8 - 4) | 1 | llk_bit(63);
    const int here = 32 + (int)(mark % 8);
    index->marks[mark / 8] |= (uint8_t)(1 << mark % 8);
    const int run = llk_lowest_bit(gaps & llk_bits_above(here)) -
                    llk_highest_bit(gaps & llk_bits_below(here)) - 1;
    return run > llk_min(index->most_clear, 23); /* a longer one may go on past these 64 marks */
}

/* Takes account of the clear words around this clear one, and unmarks the two that end them. The
   frames end every line. */
static void llk_packed_measure(llk_packed_index *index, const llk_packed_plane *plane, int line,
                               int bit) {
    int ends[2] = {bit, bit};
    for (int side = 0; side < 2; side++) {
        while (!*llk_packed_word(plane, line, ends[side])) ends[side] += side ? 64 : -64;
        const size_t mark = llk_packed_mark(plane, line, ends[side]);
        index->marks[mark / 8] &= (uint8_t) ~(1 << mark % 8);
    }
    index->most_clear = llk_max(index->most_clear, (ends[1] - ends[0]) / 64 - 1);
}

/* A run has its clear words, and up to 63 cells of the word at each end. */
static void llk_packed_set_reach(llk_packed_index *index) {
    index->reach = llk_reach_of(index->grid, llk_min(64 * index->most_clear + 126, LLK_MAX_SIDE));
}

/* Marks and measures a plane's clear words, and returns how many there are. */
static size_t llk_packed_survey_plane(llk_packed_index *index, const llk_packed_plane *plane) {
    size_t clear = 0;
    for (int bit = 64; bit < 64 * (int)plane->strips; bit += 64) {
        for (int line = 0; line < plane->lines; line++) {
            const uint64_t *word = llk_packed_word(plane, line, bit);
            if (*word) continue;
            clear++;
            const size_t mark = llk_packed_mark(plane, line, bit);
            index->marks[mark / 8] |= (uint8_t)(1 << mark % 8);
            if (word[-plane->lines]) llk_packed_measure(index, plane, line, bit);
        }
    }
    return clear;
}

static void llk_packed_survey(llk_packed_index *index, const llk_grid *grid) {
    const size_t in_rows = llk_packed_words(grid->rows, grid->cols);
    const size_t total = in_rows + llk_packed_words(grid->cols, grid->rows);
    index->notes = (llk_pos *)(index->rows.words + total);
    index->marks = (uint8_t *)(index->notes + LLK_PACKED_NOTES) + 4;
    index->rows.strips = llk_packed_words(1, grid->cols);
    index->cols.strips = llk_packed_words(1, grid->rows);
    index->cols.first_mark = in_rows;
    const size_t clear =
        llk_packed_survey_plane(index, &index->rows) + llk_packed_survey_plane(index, &index->cols);
    index->staged = grid->max_turns == 2 && clear > total / 4096;
    llk_packed_set_reach(index);
}

/* Makes the noted changes, and lengthens the reach where they have cleared a word. */
LLK_OUTLINE void llk_packed_read_notes(llk_packed_index *index) {
    size_t cleared[2 * LLK_PACKED_NOTES], count = 0; /* twice the note's number, plus the axis */
    for (size_t i = 0; i < index->note_count; i++) {
        const llk_pos at = index->notes[i];
        cleared[count] = 2 * i;
        count += !*llk_packed_flip(&index->rows, at.row, at.col);
        cleared[count] = 2 * i + 1;
        count += !*llk_packed_flip(&index->cols, at.col, at.row);
    }
    index->note_count = 0;
    if (count == 0 || llk_reach_is_whole(&index->reach)) return;
    for (size_t i = 0; i < count; i++) {
        const llk_pos at = index->notes[cleared[i] / 2];
        const int axis = (int)(cleared[i] % 2), place[2] = {at.row, at.col};
        const llk_packed_plane *planes[2] = {&index->rows, &index->cols};
        const int line = place[axis], bit = place[!axis] + 2;
        if (llk_packed_add_mark(index, llk_packed_mark(planes[axis], line, bit)))
            llk_packed_measure(index, planes[axis], line, bit);
    }
    llk_packed_set_reach(index);
}

LLK_INLINE void llk_packed_note(llk_packed_index *index, llk_pos at) {
    LLK_PREFETCH(llk_packed_word(&index->rows, at.row, at.col + 2));
    LLK_PREFETCH(llk_packed_word(&index->cols, at.col, at.row + 2));
    index->notes[index->note_count++] = at;
    if (LLK_UNLIKELY(index->note_count == LLK_PACKED_NOTES)) llk_packed_read_notes(index);
}

/* Asks for the first lines of an area. The processor sees the rest coming. */
LLK_INLINE void llk_packed_fetch_area(const llk_packed_plane *plane, llk_packed_area area) {
    if (area.low > area.high) return;
    const uint64_t *first = llk_packed_word(plane, area.line, area.low);
    const uint64_t *last = llk_packed_word(plane, area.line, area.high);
    for (int i = 0; i < llk_min(area.count, 64); i += 8) {
        LLK_PREFETCH(first + i);
        LLK_PREFETCH(last + i);
    }
}

LLK_INLINE void llk_packed_fetch_tile(const llk_packed_index *index, llk_pos at, int spread) {
    const llk_grid *grid = index->grid;
    LLK_PREFETCH(llk_grid_cell(grid, at.row, at.col));
    LLK_PREFETCH(llk_packed_word(&index->rows, at.row, llk_max(at.col + 2 - spread, 0)));
    LLK_PREFETCH(llk_packed_word(&index->cols, at.col, llk_max(at.row + 2 - spread, 0)));
    if (spread == 0) return;
    LLK_PREFETCH(llk_packed_word(&index->rows, at.row, llk_min(at.col + spread, grid->cols) + 2));
    LLK_PREFETCH(llk_packed_word(&index->cols, at.col, llk_min(at.row + spread, grid->rows) + 2));
}

/* Asks for a pair's cells, and the words that its spans are likely to cover. */
LLK_INLINE void llk_packed_fetch(const llk_packed_index *index, llk_pos a, llk_pos b) {
    const int spread = index->staged ? 24 : 0;
    llk_packed_fetch_tile(index, a, spread);
    llk_packed_fetch_tile(index, b, spread);
}

#endif
