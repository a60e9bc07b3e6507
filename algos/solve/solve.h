/* What the solver's methods share. docs/solver.md says how they work and why they are exact. */
#ifndef LLK_SOLVE_H
#define LLK_SOLVE_H

#include "work_board.h"

typedef struct {
    llk_work_board work;
    const llk_grid *grid;
    llk_random random;

    /* A group is the tiles of one kind that no wall parts. Only they can ever be partners. */
    int32_t groups;
    uint64_t pairs;   /* within groups */
    int32_t *group;   /* of each tile */
    int32_t *members; /* all tiles, group by group */
    int32_t *start;   /* of each group in `members`, and one more for the end */

    int32_t *order; /* a solution: all tiles, in the order that they go */
    llk_verdict verdict;
    const char *reason;

    llk_solve_options options;
    uint64_t steps, next_check, check_every;
    bool halted; /* by the budget or for want of memory; nothing found after this is a proof */
    bool out_of_memory;
    bool was_repaired; /* many games have been tried, in vain */
} llk_solver;

/* Each method leaves the verdict at LLK_UNKNOWN unless it decides. */
void llk_solve_by_sweeping(llk_solver *solver);  /* a quick try for large boards; proves nothing */
void llk_solve_by_pairing(llk_solver *solver);   /* for boards that do not shift */
void llk_solve_by_repairing(llk_solver *solver); /* for those of game size; seldom a proof */
void llk_solve_by_watching(llk_solver *solver);  /* for those, if every group is one pair */
void llk_solve_by_beam(llk_solver *solver);      /* for game-size boards that shift */
/* For any board. It gives up once solver->steps reaches `most_steps`, or later if it is near a
   win. */
void llk_solve_by_searching(llk_solver *solver, uint64_t most_steps);

static inline bool llk_solve_is_open(const llk_solver *solver) {
    return solver->verdict == LLK_UNKNOWN && !solver->halted;
}

/* llk_solve, with one method alone, which must suit the board. This is how tests reach each. */
llk_status llk_solve_using(void (*method)(llk_solver *solver), const llk_board *board,
                           const llk_solve_options *options, llk_pair *moves, size_t capacity,
                           llk_solution *solution);

void llk_solve_check_budget(llk_solver *solver);

/* Counts work. False once the search must end. */
static inline bool llk_solve_spend(llk_solver *solver, uint64_t steps) {
    solver->steps += steps;
    if (solver->steps >= solver->next_check) llk_solve_check_budget(solver);
    return !solver->halted;
}

/* Passes on whether an allocation succeeded, and halts if it did not. */
static inline bool llk_solve_allocated(llk_solver *solver, bool succeeded) {
    if (!succeeded) solver->halted = solver->out_of_memory = true;
    return succeeded;
}

/* 1 1 2 1 1 2 4 ...: restarts at such intervals lose little against the best fixed interval. */
static inline uint64_t llk_solve_luby(uint64_t index) {
    for (uint64_t term = index + 1;;) {
        uint64_t power = 1;
        while (2 * power - 1 < term) power *= 2;
        if (2 * power - 1 == term) return power;
        term -= power - 1;
    }
}

#endif
