/* What a plain function takes, and how it is called: the `llk:` comment of its file, and MAX_SIDE.
 *
 *     // llk: ring=no turns=3 size=8x18 reload=yes sources=game.c,map.c
 */
#ifndef LLK_CONVENTIONS_H
#define LLK_CONVENTIONS_H

#include "input.h"
#include "llk.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    llk_rules rules;
    int rows, cols;    /* of its largest board, border not counted */
    bool exact;        /* it takes no other size */
    bool reload;       /* `load` comes before every call */
    name_list sources; /* paths from the current folder */
    bool declared;     /* the file has such a comment */
    /* No comment can say these two. `llk verify` tries them, to explain a fault. */
    bool swaps_cells, swaps_sides; /* it gets c, r for r, c; and cols, rows for rows, cols */
} function_conventions;

/* What the file does not say is the classic rules, and sides up to LLK_MAX_SIDE of the environment.
   False, with the cause on standard error. End it with input_free_names(&self->sources). */
bool conventions_read(function_conventions *self, const char *path);
bool conventions_allow(const function_conventions *self, int rows, int cols, llk_rules rules);

enum { CONVENTIONS_TEXT_SIZE = 160 };
/* Such as "2 turns, the ring, and up to 32 a side with the border (MAX_SIDE=)". */
const char *conventions_describe(const function_conventions *self,
                                 char text[CONVENTIONS_TEXT_SIZE]);
/* The keys in which it differs from `base`, or from no comment if that is NULL: "ring=no turns=3".
   `sources` is left out. */
const char *conventions_keys(const function_conventions *self, const function_conventions *base,
                             char text[CONVENTIONS_TEXT_SIZE]);

#ifdef __cplusplus
}
#endif

#endif
