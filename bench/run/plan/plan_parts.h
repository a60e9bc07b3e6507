/* What the files plan*.c share. */
#ifndef LLK_PLAN_PARTS_H
#define LLK_PLAN_PARTS_H

#include "plan.h"

enum {
    QUERY_OPS = OP_BIT(OP_LINK) | OP_BIT(OP_BATCH),
    CLOSE_LOOK_OPS = OP_BIT(OP_LATENCY) | OP_BIT(OP_COLD),
    BOARD_OPS = QUERY_OPS | OP_BIT(OP_BUILD) | OP_BIT(OP_UPDATE),
    GAME_OPS = OP_BIT(OP_HINT) | OP_BIT(OP_MOVES) | OP_BIT(OP_GAME),
    PLAY_OPS = BOARD_OPS | GAME_OPS | OP_BIT(OP_PATH),
    DRAWN_MIXES = MIX_BIT(MIX_UNIFORM) | MIX_BIT(MIX_BALANCED),
    SPLIT_MIXES = MIX_BIT(MIX_LINKED) | MIX_BIT(MIX_UNLINKED),
    BOARD_USES = USE_MIX(USE_WANDER) | USE_MIX(USE_SURVEY),
    GAME_USES = USE_MIX(USE_WANDER) - USE_MIX(USE_REFEREE),
    MOST_PLAYED_CELLS = 4096
};

typedef struct {
    bench_plan *plan;
    const bench_options *options;
    bool with_ring, without_ring; /* the rules of our own games and random boards */
} planner;

/* A case under the classic rules, with no ops yet. */
bench_case plan_new_case(case_type type, workload_id id, int rows, int cols);
/* Narrows the case to what the options ask for, and adds what is left. */
void plan_add(planner *self, bench_case added);
void plan_add_at_each_limit(planner *self, bench_case added);
/* The whole programs that play this game. Beside a file or a shift, they must be asked for. */
void plan_add_game_uses(planner *self, bench_case game);
bool plan_add_file(planner *self, const char *path);

/* Sets the planner's ring, and the turns and sizes that the user left open, to what the functions
   take. False if there are sizes or files to time in place of the standard cases. */
bool plan_follow_functions(planner *self, bench_options *wanted);
/* Says on standard error which sizes each function skips, and why. */
void plan_note_functions(const bench_plan *plan, const bench_options *options);

/* To the digits that the results keep, so that equal cases are equal there too. */
double plan_round(double share, int digits);
size_t plan_tiles(double fill, size_t cells);

#endif
