/* What the makers of workloads share. */
#ifndef LLK_WORKLOAD_PARTS_H
#define LLK_WORKLOAD_PARTS_H

#include "oracle.h"
#include "workload.h"

/* In the oracle's steps, which unlike seconds are the same on every machine. */
#define WORKLOAD_ORACLE_BUDGET UINT64_C(12000000)

static inline size_t recipe_cells(const workload_recipe *recipe) {
    return (size_t)recipe->rows * (size_t)recipe->cols;
}

static inline llk_pos recipe_position(const workload_recipe *recipe, size_t index) {
    return (llk_pos){(int32_t)((uint32_t)index / (uint32_t)recipe->cols),
                     (int32_t)((uint32_t)index % (uint32_t)recipe->cols)};
}

static inline size_t recipe_index(const workload_recipe *recipe, llk_pos at) {
    return (size_t)at.row * (size_t)recipe->cols + (size_t)at.col;
}

static inline size_t draw_below(llk_random *random, size_t bound) {
    return llk_random_below(random, (uint32_t)bound);
}

int32_t *recipe_copy(const workload_recipe *recipe, const int32_t *cells);
oracle *recipe_oracle(const workload_recipe *recipe, const int32_t *cells);
/* Rearranges the tiles: among their own cells, or among all but walls if they roam. */
void recipe_shuffle(const workload_recipe *recipe, int32_t *cells, llk_random *random);

/* Lets the tiles fall as the recipe's shift says. It shares no code with the library. */
void recipe_settle(const workload_recipe *recipe, int32_t *cells);

/* For two tiles. It adds the cells that it looked at to `steps`. */
bool recipe_links_in_two_turns(const workload_recipe *recipe, const int32_t *cells, llk_pair pair,
                               uint64_t *steps);

/* These add to the last scene. */
workload_scene *workload_start_scene(workload *self);
void workload_ask(workload *self, llk_pair pair, bool answer);
void workload_edit_cell(workload *self, llk_pos at, int32_t cell);
/* Adds the edits that turn `cells` into `target`, and makes them. */
void workload_edit_into(workload *self, int32_t *cells, const int32_t *target);
void workload_shuffle_scene(workload *self, llk_random *random);

/* Exits if a quick answer, worked out for the sake of speed, is not the oracle's. */
void workload_audit(oracle *judge, const workload_recipe *recipe, llk_pair pair, bool answer);

#endif
