/* What the readers of the loose forms share: tables of lines, and nested lists. */
#ifndef LLK_LOOSE_H
#define LLK_LOOSE_H

#include "reading.h"

/* ---- spelling.c ---- */

enum { SPELLING_SIZE = MOST_WORD_BYTES + 64 };

/* Turns full-width and typographic forms into ASCII, in place. Returns the new length. */
size_t fold_characters(char *text, size_t length);
/* The bytes of the first character as a person sees it: marks, flags and joined emoji included. */
size_t glyph_length(slice text);
/* A short whole number from 1 up, in its usual spelling: by far the commonest word. */
bool is_counting_number(slice word);
/* The one spelling of a number's value, maybe in `buffer`; of length 0 if the word is no number. */
slice number_spelling(slice word, char buffer[SPELLING_SIZE]);
bool is_number(slice word);
bool is_prose(slice text); /* does it hold something like a word of a language? */

/* Resolves a string's escapes into `out`, which needs as many bytes. Returns the length. */
size_t unescape_string(slice text, char *out);
/* What a word is compared by: a number's value, or else the word without the selectors that only
   choose between the text and emoji looks of a character. */
slice key_of(slice word, char buffer[SPELLING_SIZE]);
bool is_board_name(slice name); /* does it end with a word such as "board" or "map"? */

/* ---- fillers.c: the words that are no tiles ---- */

bool is_empty_word(slice key);
bool is_wall_word(slice key);
bool is_disputed(slice key);                        /* 0 or -1 */
bool is_printed_gap(slice key, bool among_numbers); /* such as NaN */
bool is_missing_value(slice word);                  /* an empty word, or any such gap */
bool is_filler(slice word);                         /* any of all these */
bool draft_is_even(const draft *grid);              /* are there kinds, each with an even count? */

/* ---- doubts.c ---- */

bool looks_like_positions(draft *grid);
bool looks_like_directions(draft *grid);

/* ---- meaning.c ---- */

/* Exact words mean what they do in the native form. Tiled's are numbers with flags. */
typedef enum { WORDS_LOOSE, WORDS_EXACT, WORDS_TILED } word_style;

/* Decides which words are empty, walls and kinds, and hands the cells to the board. */
bool meaning_finish(reading *self, draft *grid, word_style style, board_data *board);

/* ---- stated_size.c ---- */

typedef struct {
    int64_t rows, cols; /* 0 where it was not stated */
    size_t line;
} stated_size;

bool parse_size_line(slice line, stated_size *size); /* 4 6, 4,6 or 4x6 */
bool parse_side(slice text, int64_t *side);
void record_side(stated_size *size, slice key, slice value, size_t line); /* such as rows and 4 */
void warn_of_no_shape(reading *self, const draft *grid);
/* Checks the grid against a size that its file states; a flat list takes that shape. */
bool apply_size(reading *self, draft *grid, stated_size size);

/* ---- grids/, lists/ and xml.c ---- */

#define TILED_PACKED                                                                               \
    "this layer is compressed or encoded: in Tiled's Map Properties, set Tile Layer Format to "    \
    "CSV, and save again"
#define TILED_INFINITE                                                                             \
    "this layer is in chunks: in Tiled's Map Properties, turn Infinite off, and save again"
#define TILED_STAGGERED                                                                            \
    "this map is hexagonal or staggered, but is read as a square grid, where cells have other "    \
    "neighbours"
static inline bool says_staggered(slice key, slice value) {
    return slice_is(key, "orientation") &&
           (slice_is(value, "hexagonal") || slice_is(value, "staggered"));
}

/* All the lines as one table. `size` is what the file says of it elsewhere, if anything. */
bool table_read(reading *self, line_cursor lines, stated_size size, draft *grid);
bool grids_read(reading *self, slice text, draft *grid); /* the same, or else a part of them */
bool xml_read(reading *self, slice text, board_data *board);
/* `size` is that of a line above the lists. Rules in the file go to `board`. */
bool lists_read(reading *self, slice text, stated_size size, board_data *board);

#endif
