/* One side of a paired comparison is a module: the timed passes, linked with one version of the
 * library. Two modules live in one process and share no symbol. */
#ifndef LLK_SIDE_H
#define LLK_SIDE_H

#include "run/passes/timed_pass.h"

#define SIDE_SYMBOL "llk_paired_side"

typedef struct {
    const llk_core *(*core_at)(size_t index);
    const llk_core *(*find)(const char *name);
    bool (*supports)(const llk_core *core, int rows, int cols, llk_rules rules);
    llk_isa (*best_isa)(void);
    bool (*build)(timed_pass *pass, const int32_t *cells);
    void (*run)(timed_pass *pass);
    void (*free_board)(llk_board *board);
} side_calls;

/* Each module has its own. The program's serves plain functions, which need its adapters. */
extern const side_calls llk_paired_side;

#endif
