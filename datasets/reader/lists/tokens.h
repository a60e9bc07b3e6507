/* The tokens that JSON, Python, JavaScript, C and their relatives have in common. */
#ifndef LLK_TOKENS_H
#define LLK_TOKENS_H

#include "reader/choices.h"
#include "reader/loose.h"

typedef enum {
    TOKEN_END,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_COMMA,
    TOKEN_SEMICOLON,
    TOKEN_KEY, /* a word or string, and the : or = after it */
    TOKEN_WORD,
    TOKEN_STRING,
    TOKEN_BROKEN /* a quote that is not closed */
} token_type;

typedef struct {
    token_type type;
    slice text; /* of a string or a key, without its quotes */
    size_t line;
} token;

typedef struct {
    const char *at; /* the text ends with a NUL */
    size_t line;
    int depth;
    const char *hash_closer; /* up to here, a # is known to be a wall */
} token_cursor;

/* Skips blanks, comments, and names that only introduce a bracket. */
token next_token(token_cursor *cursor);

/* ---- names.c ---- */

/* The name in "board": or int board[2][3] = or board: number[][] =, which ends at `after`. */
slice name_of_key(token key, const char *after, const char *text);
bool name_is_selected(const reading *self, slice name);

/* ---- candidates.c ---- */

/* A list that could be the board. */
typedef struct {
    token_cursor start;
    const char *end;
    size_t rows, cols; /* 0 rows for a flat list of `cols` cells */
    slice name;
    bool strings;            /* every cell is quoted */
    bool named;              /* its name is one such as "board" */
    bool joined;             /* its rows are variables with different names */
    bool tiled;              /* it is a layer of a Tiled map */
    const char *object;      /* the bracket that holds its key */
    stated_size declared;    /* as in map[4][6] */
    stated_size size, shape; /* from the nearest keys such as "rows", and from "shape" */
    size_t line;
    size_t fault_line; /* 0 if it is sound */
    char fault[96];
    const char *advice; /* in place of the fault */
} candidate;

/* The candidates, and what the text says beside them. */
typedef struct {
    LIST_OF(candidate) lists;
    choice_list choices;                           /* one for each list */
    stated_size size;                              /* from keys such as "rows", anywhere */
    token version, turns, ring, shift, name, seed; /* the keys of llk's own JSON */
    bool by_columns;                               /* it says "order": "F" */
    bool staggered;                                /* as a Tiled map may be */
    const char *only; /* if set, those come from the object that starts here alone */
} findings;

bool find_candidates(reading *self, slice text, findings *found); /* adds to `found` */

/* ---- scopes.c ---- */

/* A pair of brackets, and the keys within them. */
typedef struct {
    const char *start;
    slice key;         /* that stands right before it */
    slice name;        /* that, or else the name of the list around it */
    slice label;       /* the value of its "name" */
    size_t first_list; /* of the candidates inside it */
    stated_size size, inner_size, shape;
    bool tiled, chunks;
    size_t packed_line; /* where its "data" is a string */
} scope;

void scope_offer(findings *found, const candidate *list);
void scope_record(findings *found, scope *in, slice key, token value);
bool scope_take_shape(scope *in, const candidate *list); /* if it is "shape": [2, 3] */
void scope_close(const reading *self, findings *found, const scope *in, scope *outer);

#endif
