/* The link test for hundreds of pairs at once. A set has one bit for each pair, so each AND or OR
 * below does one step of the test for all of them. pair_bits.c uses this to follow a game.
 *
 * Each row and each column is tried as the path's middle segment. It keeps these sets:
 *
 *         A                 from[0], from[1]        the end is on this line or a later one
 *     . . # . . # . . .     blocked[0], blocked[1]  an obstacle is level with the end
 *                   B       between                 an obstacle is between the two ends
 *                           before                  a blocked end is on a later line
 *                           after                   a blocked end is on an earlier line
 *
 * One sweep over the lines then finds the pairs that link. When a cell fills or empties, only its
 * own row and column change, by a fixed number of steps.
 */
#ifndef LLK_PAIR_SETS_H
#define LLK_PAIR_SETS_H

#include "machine.h"
#include "position.h"

/* Sets go by address: by value, the way to pass them would depend on the instruction set. */
#if LLK_HAS_GNU
typedef uint64_t llk_pair_set __attribute__((vector_size(32), may_alias));
/* A part of a set that fits any vector unit. */
typedef uint64_t llk_pair_part __attribute__((vector_size(16), may_alias));
#else
typedef uint64_t llk_pair_set, llk_pair_part;
#endif

enum {
    LLK_PAIR_SET_WORDS = sizeof(llk_pair_set) / 8,
    LLK_PAIR_SET_PARTS = sizeof(llk_pair_set) / sizeof(llk_pair_part),
    LLK_PAIR_SET_SIZE = 64 * LLK_PAIR_SET_WORDS
};

/* After the last row, and after the last column, comes one more line, whose `from` is empty. */
typedef struct {
    llk_pair_set from[2], blocked[2], between, before, after;
} llk_pair_line;

typedef struct {
    llk_pair_set alive;  /* both tiles are on the board */
    llk_pair_set linked; /* some or all of those that link */
} llk_pair_state;

LLK_INLINE uint64_t llk_pair_set_word(const llk_pair_set *set, int word) {
    uint64_t bits;
    memcpy(&bits, (const char *)set + 8 * word, sizeof bits);
    return bits;
}

LLK_INLINE bool llk_pair_set_any(const llk_pair_set *set) {
    uint64_t any = 0;
    LLK_UNROLL for (int word = 0; word < LLK_PAIR_SET_WORDS; word++) {
        any |= llk_pair_set_word(set, word);
    }
    return any != 0;
}

/* The pairs that have this end on the line. */
#define LLK_PAIRS_ON(line, end) ((line)[0].from[end] ^ (line)[1].from[end])
/* The pairs that have one end on each side of it. */
#define LLK_PAIRS_ACROSS(line)                                                                     \
    (((line)[1].from[0] & ~(line)[0].from[1]) | ((line)[1].from[1] & ~(line)[0].from[0]))
/* The pairs that have either end where the two lines meet. */
#define LLK_PAIRS_AT(row, col)                                                                     \
    ((LLK_PAIRS_ON(row, 0) & LLK_PAIRS_ON(col, 0)) | (LLK_PAIRS_ON(row, 1) & LLK_PAIRS_ON(col, 1)))

/* Sets `from` on `count` lines and the extra one. `places` has each pair's line for this end. */
typedef void (*llk_pair_sorter)(llk_pair_line *lines, int count, int end, const uint8_t *places);

LLK_INLINE void llk_pair_sets_sort(llk_pair_line *lines, int count, int end,
                                   const uint8_t *places) {
    uint64_t on[32][LLK_PAIR_SET_WORDS] = {{0}};
    llk_pair_set later = {0};
    for (int bit = 0; bit < 64; bit++) {
        LLK_UNROLL for (int word = 0; word < LLK_PAIR_SET_WORDS; word++)
            on[places[64 * word + bit]][word] |= llk_bit(bit);
    }
    for (int line = count; line >= 0; line--) {
        llk_pair_set here;
        memcpy(&here, on[line], sizeof here);
        lines[line].from[end] = later |= here;
    }
}

/* Sets `blocked` and `between` on every line, from its obstacles and the `places` lines that cross
   it. Those are taken four at a time, through a table of the 16 ways to fill them. */
LLK_INLINE void llk_pair_sets_fill(llk_pair_line *lines, int count, const uint32_t *obstacles,
                                   const llk_pair_line *crossing, int places) {
    const llk_pair_set none = {0};
    for (int first = 0; first < places; first += 8) {
        llk_pair_set ways[2][16][3];
        for (int half = 0; half < 2; half++) {
            llk_pair_set single[3][4];
            LLK_UNROLL for (int n = 0; n < 4; n++) {
                const llk_pair_line *line = crossing + llk_min(first + 4 * half + n, places - 1);
                single[0][n] = LLK_PAIRS_ON(line, 0);
                single[1][n] = LLK_PAIRS_ON(line, 1);
                single[2][n] = LLK_PAIRS_ACROSS(line);
            }
            LLK_UNROLL for (int part = 0; part < 3; part++) {
                const llk_pair_set *one = single[part];
                const llk_pair_set low[4] = {none, one[0], one[1], one[0] | one[1]};
                const llk_pair_set high[4] = {none, one[2], one[3], one[2] | one[3]};
                LLK_UNROLL for (int way = 0; way < 16; way++) {
                    ways[half][way][part] = low[way % 4] | high[way / 4];
                }
            }
        }
        for (int n = 0; n < count; n++) {
            llk_pair_line *line = lines + n;
            const uint32_t eight = obstacles[n] >> first;
            const llk_pair_set *low = ways[0][eight & 15], *high = ways[1][eight >> 4 & 15];
            if (first == 0) {
                line->blocked[0] = low[0] | high[0];
                line->blocked[1] = low[1] | high[1];
                line->between = low[2] | high[2];
            } else {
                line->blocked[0] |= low[0] | high[0];
                line->blocked[1] |= low[1] | high[1];
                line->between |= low[2] | high[2];
            }
        }
    }
}

/* Sets `before` and `after` from the other sets. */
LLK_INLINE void llk_pair_sets_legs(llk_pair_line *line) {
    const llk_pair_set first = line->blocked[0], second = line->blocked[1];
    line->before = (first & line[1].from[0]) | (second & line[1].from[1]);
    line->after = (first & ~line->from[0]) | (second & ~line->from[1]);
}

/* The line has lost its obstacle at `place`, and keeps `obstacles`. The way is clear for the pairs
   that lie wholly from the obstacle before that place to the one after it. */
LLK_INLINE void llk_pair_sets_open(llk_pair_line *line, uint32_t obstacles,
                                   const llk_pair_line *crossing, int places, int place) {
    const llk_pair_line *first =
        crossing + llk_highest_bit((obstacles & llk_bits_below(place)) | 1);
    const llk_pair_line *past =
        crossing + llk_lowest_bit((obstacles & llk_bits_above(place)) | llk_bit(places - 1)) + 1;
    line->blocked[0] ^= LLK_PAIRS_ON(crossing + place, 0);
    line->blocked[1] ^= LLK_PAIRS_ON(crossing + place, 1);
    line->between &= ~(first->from[0] & first->from[1]) | past->from[0] | past->from[1];
    llk_pair_sets_legs(line);
}

/* The line has gained an obstacle where `crossing` meets it. */
LLK_INLINE void llk_pair_sets_close(llk_pair_line *line, const llk_pair_line *crossing) {
    line->blocked[0] ^= LLK_PAIRS_ON(crossing, 0);
    line->blocked[1] ^= LLK_PAIRS_ON(crossing, 1);
    line->between |= LLK_PAIRS_ACROSS(crossing);
    llk_pair_sets_legs(line);
}

/* A tile slides along the line `fixed`, from one line that crosses it to another. Its pairs that
   are not alive stay behind, which is where an undo will want them. */
LLK_INLINE void llk_pair_sets_slide(llk_pair_line *lines, const llk_pair_line *fixed,
                                    const llk_pair_set *alive, int from, int to) {
    const llk_pair_set first = LLK_PAIRS_ON(lines + from, 0) & LLK_PAIRS_ON(fixed, 0) & *alive;
    const llk_pair_set second = LLK_PAIRS_ON(lines + from, 1) & LLK_PAIRS_ON(fixed, 1) & *alive;
    int line = llk_max(from, to);
    do {
        lines[line].from[0] ^= first;
        lines[line].from[1] ^= second;
    } while (--line > llk_min(from, to));
}

/* Adds the pairs that have their middle segment on one of these lines, or on the ring beside them.
   An obstacle in a leg, past its end, rules out that line and all later ones: the pair is `cut`.
   One before the end rules out that line and all earlier ones, whatever was found there. */
typedef void (*llk_pair_sweeper)(const llk_pair_line *lines, int count, bool ring,
                                 llk_pair_set *linked);

#define LLK_PAIR_PART(set) ((const llk_pair_part *)&(set))[part]

LLK_INLINE void llk_pair_sets_sweep(const llk_pair_line *lines, int count, bool ring,
                                    llk_pair_set *linked) {
    const llk_pair_part none = {0}, by_ring = ring ? ~none : none;
    llk_pair_part failed[LLK_PAIR_SET_PARTS], cut[LLK_PAIR_SET_PARTS];
    LLK_UNROLL for (int part = 0; part < LLK_PAIR_SET_PARTS; part++) {
        failed[part] = ~by_ring;
        cut[part] = none;
    }
    for (const llk_pair_line *line = lines; line < lines + count; line++) {
        LLK_UNROLL for (int part = 0; part < LLK_PAIR_SET_PARTS; part++) {
            cut[part] |= LLK_PAIR_PART(line->after);
            failed[part] &= cut[part] | LLK_PAIR_PART(line->between);
            failed[part] |= LLK_PAIR_PART(line->before);
        }
    }
    LLK_UNROLL for (int part = 0; part < LLK_PAIR_SET_PARTS; part++)(
        (llk_pair_part *)linked)[part] |= ~failed[part] | (by_ring & ~cut[part]);
}

#endif
