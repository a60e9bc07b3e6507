/* One side of a paired comparison is a module: the timed passes, linked with one version of the
 * library. Two modules live in one process and share no symbol. */
#ifndef LLK_SIDE_H
#define LLK_SIDE_H

#include "child.h"
#include "outside.h"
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

/* ---- side_load.c, in the program ---- */

enum { OLD, NEW, SIDES };
enum { MOST_CORES = 128, MOST_CORE_NAME = 256 };

extern const char *const side_names[SIDES];

typedef struct {
    char cores[MOST_CORES][MOST_CORE_NAME];
    size_t count;
    llk_isa best_isa;
} side_contents;

const side_calls *side_load(const char *path); /* or it says why not, and exits with status 2 */
void side_list(const side_calls *calls, side_contents *found);
/* Replaces a core that has only a name by the side's own. */
void side_find_core(const side_calls *calls, contender *who);
/* Says why a child ended before its work was done, and exits with status 1. `fault` may be NULL. */
_Noreturn void side_blame(const char *program, const char *label, const timed_progress *progress,
                          const child_ending *ending, const outside_fault *fault);

#endif
