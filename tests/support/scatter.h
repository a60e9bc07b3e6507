/* Seeded boards and pairs for the cross-validation suites. */
#ifndef LLK_SCATTER_H
#define LLK_SCATTER_H

#include "panel.h"

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* From `low` to `high`, both included. */
int scatter_between(llk_random *random, int low, int high);
llk_pos scatter_position(llk_random *random, const panel *on);

/* Mostly a tile of kind 1; else a wall, or a kind that a narrow copy would take for 1 or empty. */
int32_t scatter_obstacle(llk_random *random);
/* Fills about `per_mille` of the cells, and empties the rest. */
void scatter_cells(llk_random *random, int32_t *cells, int count, int per_mille);
void scatter_open(llk_random *random, panel *self, int rows, int cols, int per_mille,
                  llk_rules rules);

/* Two tiles, where the board has them: at times near each other, at times anywhere. */
llk_pair scatter_pair(llk_random *random, const panel *on);
/* Checks the links of `count` such pairs in both orders, and the paths of `paths` of them. */
void scatter_check(llk_random *random, panel *self, size_t count, size_t paths);

#endif
