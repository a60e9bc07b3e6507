/* The solver's front: sort the tiles into groups, choose a method, and keep the budget. */
#include "solve.h"
#include "lanes.h"

#include <string.h>

#define LLK_SOLVE_SWEPT_TILES 1024 /* boards with more are swept first */
/* Easy boards that shift fall to the depth-first search. It gets so many steps, and more where
   many pairs make the beam slow. */
#define LLK_SOLVE_FIRST_STEPS 10000
#define LLK_SOLVE_CHECK_EVERY 4096
#define LLK_SOLVE_CHECK_CELLS 4000000 /* where one link test may cross the whole board */

void llk_solve_check_budget(llk_solver *solver) {
    const llk_solve_options *options = &solver->options;
    if (solver->halted) return;
    solver->next_check = solver->steps + solver->check_every;
    if (options->max_steps && solver->next_check > options->max_steps)
        solver->next_check = options->max_steps;
    if (options->max_steps && solver->steps > options->max_steps) {
        solver->halted = true;
        solver->reason = "the budget of steps ran out";
    } else if (options->stop && options->stop(options->context)) {
        solver->halted = true;
        solver->reason = "the search was stopped";
    }
}

/* Numbers the regions that walls divide the board into, and notes each tile's in `region`. */
static void llk_solve_find_regions(llk_solver *solver, int32_t *region) {
    llk_work_board *work = &solver->work;
    int32_t *stack = llk_work_board_integers(solver->grid, (size_t)work->size);
    if (!llk_solve_allocated(solver, stack != NULL)) return;
    const int32_t steps[4] = {1, -1, work->stride, -work->stride};
    for (int32_t first = 1; first <= work->tiles; first++) {
        if (region[first]) continue;
        int32_t count = 0;
        stack[count++] = work->where[first];
        work->marks[work->where[first]] = 1;
        while (count > 0 && llk_solve_spend(solver, 1)) {
            int32_t cell = stack[--count];
            region[work->cells[cell]] = first;
            for (int i = 0; i < 4; i++) {
                int32_t next = cell + steps[i];
                if (work->marks[next] || work->cells[next] == LLK_WORK_BOARD_WALL) continue;
                work->marks[next] = 1;
                stack[count++] = next;
            }
        }
        if (solver->halted) break;
    }
    memset(work->marks, 0, (size_t)work->size);
    llk_grid_release(solver->grid, stack);
}

static int32_t llk_solve_kind(const llk_solver *solver, int32_t tile) {
    llk_pos at = llk_work_board_pos(&solver->work, solver->work.where[tile]);
    return *llk_grid_cell(solver->grid, at.row, at.col);
}

/* Numbers the groups, and counts each one's tiles into `start`. The table holds first tiles. */
static void llk_solve_count_groups(llk_solver *solver, const int32_t *region) {
    size_t slots = 2;
    while (slots < 2 * (size_t)solver->work.tiles) slots *= 2;
    int32_t *table = llk_work_board_integers(solver->grid, slots);
    if (!llk_solve_allocated(solver, table != NULL)) return;
    for (int32_t tile = 1; tile <= solver->work.tiles && llk_solve_spend(solver, 1); tile++) {
        int32_t kind = llk_solve_kind(solver, tile);
        size_t slot =
            (size_t)llk_random_derive((uint64_t)kind, (uint64_t)region[tile]) & (slots - 1);
        while (table[slot] &&
               (region[table[slot]] != region[tile] || llk_solve_kind(solver, table[slot]) != kind))
            slot = (slot + 1) & (slots - 1);
        if (!table[slot]) {
            table[slot] = tile;
            solver->group[tile] = solver->groups++;
        }
        solver->group[tile] = solver->group[table[slot]];
        solver->start[solver->group[tile]]++;
    }
    llk_grid_release(solver->grid, table);
}

static bool llk_solve_has_walls(const llk_grid *grid) {
    for (int row = 0; row < grid->rows; row++)
        for (int col = 0; col < grid->cols; col++)
            if (*llk_grid_cell(grid, row, col) == LLK_WALL) return true;
    return false;
}

static void llk_solve_group(llk_solver *solver) {
    if (solver->work.tiles == 0) {
        solver->verdict = LLK_SOLVABLE;
        return;
    }
    int32_t *region = solver->order; /* not yet in use */
    if (llk_solve_has_walls(solver->grid)) llk_solve_find_regions(solver, region);
    if (!solver->halted) llk_solve_count_groups(solver, region);
    if (solver->halted) return;

    bool parted = false, odd = false;
    for (int32_t tile = 1; tile <= solver->work.tiles; tile++) parted |= region[tile] > 1;
    int32_t total = 0;
    for (int32_t group = 0; group <= solver->groups; group++) {
        const uint64_t copies = (uint64_t)solver->start[group];
        odd |= copies % 2 != 0;
        solver->pairs += copies * (copies - 1) / 2;
        total += solver->start[group];
        solver->start[group] = total;
    }
    if (odd) {
        solver->verdict = LLK_UNSOLVABLE;
        solver->reason = parted ? "a kind has an odd number of tiles in one walled-off region"
                                : "a kind has an odd number of tiles";
        return;
    }
    for (int32_t tile = solver->work.tiles; tile > 0 && llk_solve_spend(solver, 1); tile--)
        solver->members[--solver->start[solver->group[tile]]] = tile;
}

static void llk_solve_by_each_method(llk_solver *solver) {
    const bool shifts = solver->work.board->shift != LLK_SHIFT_NONE;
    if (!shifts && 2 * solver->groups == solver->work.tiles) llk_solve_by_watching(solver);
    if (llk_solve_is_open(solver) && !shifts) llk_solve_by_repairing(solver);
    if (llk_solve_is_open(solver) && solver->work.tiles > LLK_SOLVE_SWEPT_TILES)
        llk_solve_by_sweeping(solver);
    if (llk_solve_is_open(solver) && !shifts) llk_solve_by_pairing(solver);
    if (llk_solve_is_open(solver) && shifts && llk_lanes_fit(solver)) {
        llk_solve_by_searching(solver, LLK_SOLVE_FIRST_STEPS + solver->pairs * solver->pairs / 2);
        if (llk_solve_is_open(solver)) llk_solve_by_beam(solver);
    }
    if (llk_solve_is_open(solver)) llk_solve_by_searching(solver, UINT64_MAX);
}

llk_status llk_solve_using(void (*method)(llk_solver *solver), const llk_board *board,
                           const llk_solve_options *options, llk_pair *moves, size_t capacity,
                           llk_solution *solution) {
    if (!board || !solution || (!moves && capacity > 0)) return LLK_BAD_ARGUMENT;
    const llk_grid *grid = &board->grid;
    llk_solver solver;
    memset(&solver, 0, sizeof solver);
    solver.grid = grid;
    solver.verdict = LLK_UNKNOWN;
    if (options) solver.options = *options;
    solver.check_every = LLK_SOLVE_CHECK_EVERY;
    if (grid->max_turns > 2)
        solver.check_every = (uint64_t)llk_min(LLK_SOLVE_CHECK_EVERY,
                                               LLK_SOLVE_CHECK_CELLS / (grid->rows * grid->cols));
    solver.group = llk_work_board_integers(grid, board->tiles);
    solver.members = llk_work_board_integers(grid, board->tiles);
    solver.start = llk_work_board_integers(grid, board->tiles);
    solver.order = llk_work_board_integers(grid, board->tiles);
    if (llk_solve_allocated(&solver, llk_work_board_init(&solver.work, board) && solver.group &&
                                         solver.members && solver.start && solver.order))
        llk_solve_group(&solver);
    if (llk_solve_is_open(&solver)) method(&solver);

    if (!solver.out_of_memory) {
        bool solved = solver.verdict == LLK_SOLVABLE;
        if (solved && capacity > 0)
            llk_work_board_replay(&solver.work, solver.order, moves, capacity);
        solution->verdict = solver.verdict;
        solution->reason = solved ? "" : solver.reason;
        solution->count = solved ? board->tiles / 2 : 0;
        solution->steps = solver.steps;
    }
    llk_work_board_free(&solver.work);
    llk_grid_release(grid, solver.group);
    llk_grid_release(grid, solver.members);
    llk_grid_release(grid, solver.start);
    llk_grid_release(grid, solver.order);
    return solver.out_of_memory ? LLK_NO_MEMORY : LLK_OK;
}

llk_status llk_solve(const llk_board *board, const llk_solve_options *options, llk_pair *moves,
                     size_t capacity, llk_solution *solution) {
    return llk_solve_using(llk_solve_by_each_method, board, options, moves, capacity, solution);
}
