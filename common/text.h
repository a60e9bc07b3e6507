/* Users' text: parsing it strictly, and writing it so that it stays text. All of it is UTF-8. */
#ifndef LLK_TEXT_H
#define LLK_TEXT_H

#include "llk.h"
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define TEXT_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define TEXT_PRINTF(string, first)
#endif

/* ---- Characters ---- */

/* The bytes in the first character of `text`, or 0 if they are not well-formed UTF-8. */
size_t text_decode(const char *text, size_t length, uint32_t *code);
size_t text_encode(uint32_t code, char bytes[4]);
/* True for what commands a terminal or reorders a line, rather than showing. */
bool text_is_control(uint32_t code);
/* The terminal columns that text takes once escaped, whatever the locale. */
int text_width(const char *text);

/* ---- Writing. Broken UTF-8 and control characters never come out raw. ---- */

void text_write_terminal(FILE *stream, const char *text); /* controls, newline too, become \xNN */
void text_write_json(FILE *stream, const char *text);     /* with its quotes */
void text_write_xml(FILE *stream, const char *text);      /* XML or HTML, content or attribute */
/* One text field, quoted if need be. A spreadsheet would run a leading = + - or @ as a formula,
   so a ' goes before it: write numbers with printf instead. */
void text_write_csv(FILE *stream, const char *text);
void text_write_base64(FILE *stream, const uint8_t *bytes, size_t size);
/* A formatted line, escaped for the terminal, with its newline. A NULL stream is allowed. */
void text_report(FILE *stream, const char *format, ...) TEXT_PRINTF(2, 3);

/* ---- Parsing. The whole text must match; the result is untouched otherwise. ---- */

bool text_parse_integer(const char *text, int64_t least, int64_t most, int64_t *value);
bool text_parse_unsigned(const char *text, uint64_t *value);
bool text_parse_real(const char *text, double *value);        /* decimal and finite */
bool text_parse_size(const char *text, int *rows, int *cols); /* 8x18; sides 1 to LLK_MAX_SIDE */
bool text_parse_position(const char *text, llk_pos *at);      /* 3,4 or -1,0; huge values clamp */
bool text_parse_turns(const char *text, int *turns);          /* 0 and up, or any */
bool text_parse_shift(const char *text, llk_shift *shift);

/* The one of `names` that `typed` is probably a slip for, or NULL. */
const char *text_suggest(const char *typed, const char *const *names, size_t count);

#ifdef __cplusplus
}
#endif

#endif
