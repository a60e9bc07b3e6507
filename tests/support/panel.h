/* One board, built for every core that supports it and for auto, prepared and not, on each
   instruction set, beside a plain copy of its cells and the oracle. A check that fails prints the
   case in native form. */
#ifndef LLK_PANEL_H
#define LLK_PANEL_H

#include "oracle.h"

enum { PANEL_MOST = 64 };

typedef struct {
    int rows, cols;
    llk_rules rules;
    int32_t *cells;
    oracle *judge;
    llk_board *boards[PANEL_MOST];
    size_t count;
    size_t asked, linked; /* so that a test can show that it met both answers */
} panel;

/* Copies `cells`; NULL is an empty board. */
void panel_open(panel *self, int rows, int cols, const int32_t *cells, llk_rules rules);
void panel_close(panel *self);

void panel_set(panel *self, llk_pos at, int32_t cell);
void panel_reload(panel *self, const int32_t *cells);
int32_t panel_get(const panel *self, llk_pos at);

/* What llk_path and llk_remove must say of this pair. */
llk_status panel_status(panel *self, llk_pair pair);

void panel_fail(const panel *self, const llk_board *board, llk_pair pair, const char *problem);
void panel_expect_single(panel *self, llk_board *board, const llk_pair *pairs, size_t count,
                         const bool *answers);
void panel_expect_batch(panel *self, llk_board *board, const llk_pair *pairs, size_t count,
                        const bool *answers);

/* Every board against the oracle: one call at a time, then as one batch. */
void panel_check_links(panel *self, const llk_pair *pairs, size_t count);
/* The status, every step, the fewest turns and steps, one path on all boards, and its reverse. */
void panel_check_path(panel *self, llk_pair pair);
void panel_check_cells(const panel *self);

static inline llk_pair pair_reversed(llk_pair pair) { return (llk_pair){pair.b, pair.a}; }

#endif
