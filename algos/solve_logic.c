/* Clause learning over the choice of partners. */
#include "solve_logic.h"

#include <string.h>

/* A clause is a run of integers: its size, the next watcher of its first and of its second literal,
   then the literals. It is named by its offset, which is never 0. */
enum { LLK_LOGIC_SIZE, LLK_LOGIC_NEXT, LLK_LOGIC_LITERALS = 3 };

/* Room for learned clauses, in integers. */
#define LLK_LOGIC_FIRST_ROOM ((size_t)1 << 16)
#define LLK_LOGIC_MOST_ROOM ((size_t)1 << 23)
#define LLK_LOGIC_LONG_CLAUSE 256 /* a cull counts all that are longer as alike */
#define LLK_LOGIC_FIRST_TROUBLE 1024
#define LLK_LOGIC_TROUBLE_GROWTH 16 /* each conflict weighs this fraction more than the last */

static int32_t *llk_logic_clause(const llk_logic *logic, size_t offset) {
    return (int32_t *)logic->clauses.items + offset;
}

static bool llk_logic_holds(const llk_logic *logic, int32_t literal) {
    return logic->values[literal >> 1] == LLK_LOGIC_TRUE + (literal & 1);
}

static void llk_logic_assign(llk_logic *logic, int32_t literal, int32_t cause) {
    logic->values[literal >> 1] = (uint8_t)(LLK_LOGIC_TRUE + (literal & 1));
    logic->variables[literal >> 1].level = logic->level;
    logic->variables[literal >> 1].cause = cause;
    logic->trail[logic->assigned++] = literal;
}

static void llk_logic_watch(llk_logic *logic, int32_t offset, int which) {
    int32_t *clause = llk_logic_clause(logic, (size_t)offset);
    int32_t literal = clause[LLK_LOGIC_LITERALS + which];
    int32_t *first = &logic->variables[literal >> 1].watchers[literal & 1];
    clause[LLK_LOGIC_NEXT + which] = *first;
    *first = offset;
}

/* Stores the first `size` literals of the lesson. Returns the clause, or 0 when out of memory. */
static int32_t llk_logic_store(llk_logic *logic, int32_t size) {
    size_t length = LLK_LOGIC_LITERALS + (size_t)size;
    if (!llk_solve_allocated(logic->solver, llk_list_reserve(logic->solver->grid, &logic->clauses,
                                                             length + 1, sizeof(int32_t))))
        return 0;
    size_t offset = logic->clauses.count ? logic->clauses.count : 1;
    int32_t *clause = llk_logic_clause(logic, offset);
    clause[LLK_LOGIC_SIZE] = size;
    memcpy(clause + LLK_LOGIC_LITERALS, logic->lesson, (size_t)size * sizeof *clause);
    logic->clauses.count = offset + length;
    llk_logic_watch(logic, (int32_t)offset, 0);
    llk_logic_watch(logic, (int32_t)offset, 1);
    return (int32_t)offset;
}

/* ---- Setting up ---- */

static uint64_t llk_logic_variables_of(uint64_t copies) {
    return copies == 2 ? 0 : copies == 4 ? 3 : copies * (copies - 1) / 2;
}

uint64_t llk_logic_size(const llk_solver *solver) {
    uint64_t size = 0;
    for (int32_t group = 0; group < solver->groups; group++) {
        uint64_t copies = (uint64_t)(solver->start[group + 1] - solver->start[group]);
        size += llk_logic_variables_of(copies) + copies * (copies - 1);
    }
    return size;
}

/* Makes a group's edges and variables, and the clauses that each tile has some partner. */
static void llk_logic_add_group(llk_logic *logic, const int32_t *members, int32_t copies) {
    int32_t base = logic->count;
    logic->count += (int32_t)llk_logic_variables_of((uint64_t)copies);
    for (int32_t i = 0; i < copies && llk_solve_spend(logic->solver, (uint64_t)copies); i++) {
        llk_logic_edge *edge = logic->edges + logic->first_edge[members[i]];
        for (int32_t j = 0, size = 0; j < copies; j++) {
            if (j == i) continue;
            int32_t low = llk_min(i, j), high = llk_max(i, j);
            int32_t variable = copies == 2   ? 0
                               : copies == 4 ? base + (i ^ j) - 1
                                             : base + high * (high - 1) / 2 + low;
            edge->partner = members[j];
            edge++->variable = variable;
            logic->variables[variable].tiles[0] = members[low];
            logic->variables[variable].tiles[1] = members[high];
            logic->lesson[size++] = 2 * variable;
        }
        if (copies > 4 || (copies == 4 && i == 0)) llk_logic_store(logic, copies - 1);
    }
}

bool llk_logic_init(llk_logic *logic, llk_solver *solver) {
    const llk_grid *grid = solver->grid;
    const int32_t *start = solver->start;
    int32_t tiles = solver->field.tiles;
    memset(logic, 0, sizeof *logic);
    logic->solver = solver;
    logic->first_edge = llk_field_integers(grid, (size_t)tiles + 1);
    if (!llk_solve_allocated(solver, logic->first_edge != NULL)) return false;
    for (int32_t tile = 1; tile <= tiles; tile++) {
        int32_t group = solver->group[tile];
        logic->first_edge[tile + 1] = logic->first_edge[tile] + start[group + 1] - start[group] - 1;
    }
    size_t edges = (size_t)logic->first_edge[tiles + 1];
    size_t count = (size_t)llk_logic_size(solver) - edges + 1;
    logic->edges = (llk_logic_edge *)llk_grid_allocate(grid, edges, sizeof *logic->edges);
    logic->variables =
        (llk_logic_variable *)llk_grid_allocate(grid, count, sizeof *logic->variables);
    logic->values = (uint8_t *)llk_grid_allocate(grid, count, 1);
    logic->trail = llk_field_integers(grid, count);
    logic->conflict = llk_field_integers(grid, count);
    logic->lesson = llk_field_integers(grid, count);
    logic->trouble = (uint64_t *)llk_grid_allocate(grid, (size_t)solver->groups, sizeof(uint64_t));
    if (!llk_solve_allocated(solver, logic->edges && logic->variables && logic->values &&
                                         logic->trail && logic->conflict && logic->lesson &&
                                         logic->trouble))
        return false;

    logic->count = 1;
    logic->values[0] = LLK_LOGIC_TRUE;
    for (int32_t group = 0; group < solver->groups && !solver->halted; group++)
        llk_logic_add_group(logic, solver->members + start[group], start[group + 1] - start[group]);
    logic->given_end = logic->clauses.count;
    logic->room = LLK_LOGIC_FIRST_ROOM;
    logic->trouble_step = LLK_LOGIC_FIRST_TROUBLE;
    return !solver->halted;
}

void llk_logic_free(llk_logic *logic) {
    const llk_grid *grid = logic->solver->grid;
    llk_grid_release(grid, logic->first_edge);
    llk_grid_release(grid, logic->edges);
    llk_grid_release(grid, logic->variables);
    llk_grid_release(grid, logic->values);
    llk_grid_release(grid, logic->trail);
    llk_grid_release(grid, logic->conflict);
    llk_grid_release(grid, logic->lesson);
    llk_grid_release(grid, logic->trouble);
    llk_list_free(grid, &logic->clauses);
}

/* ---- Drawing conclusions ---- */

void llk_logic_decide(llk_logic *logic, int32_t variable) {
    logic->level++;
    llk_logic_assign(logic, 2 * variable, 0);
}

/* A tile that has its partner has no other. */
static bool llk_logic_exclude(llk_logic *logic, int32_t chosen, int32_t tile) {
    for (int32_t edge = logic->first_edge[tile]; edge < logic->first_edge[tile + 1]; edge++) {
        int32_t other = logic->edges[edge].variable;
        if (logic->values[other] == LLK_LOGIC_OPEN) {
            llk_logic_assign(logic, 2 * other + 1, -chosen);
        } else if (logic->values[other] == LLK_LOGIC_TRUE && other != chosen) {
            logic->conflict[0] = 2 * chosen + 1;
            logic->conflict[1] = 2 * other + 1;
            logic->conflict_size = 2;
            return false;
        }
    }
    return true;
}

/* Each clause that watches a literal now false must watch another, or else has a consequence. */
static bool llk_logic_visit_watchers(llk_logic *logic, int32_t lost) {
    int32_t *link = &logic->variables[lost >> 1].watchers[lost & 1];
    while (*link) {
        int32_t offset = *link, *clause = llk_logic_clause(logic, (size_t)offset);
        int32_t *literals = clause + LLK_LOGIC_LITERALS, size = clause[LLK_LOGIC_SIZE];
        int which = literals[1] == lost;
        int32_t other = literals[!which], spare = 2;
        logic->solver->steps++;
        if (!llk_logic_holds(logic, other)) {
            while (spare < size && llk_logic_holds(logic, literals[spare] ^ 1)) spare++;
            if (spare < size) {
                literals[which] = literals[spare];
                literals[spare] = lost;
                *link = clause[LLK_LOGIC_NEXT + which];
                llk_logic_watch(logic, offset, which);
                continue;
            }
            if (llk_logic_holds(logic, other ^ 1)) {
                memcpy(logic->conflict, literals, (size_t)size * sizeof *literals);
                logic->conflict_size = size;
                return false;
            }
            llk_logic_assign(logic, other, offset);
        }
        link = &clause[LLK_LOGIC_NEXT + which];
    }
    return true;
}

bool llk_logic_propagate(llk_logic *logic) {
    while (logic->propagated < logic->assigned) {
        int32_t literal = logic->trail[logic->propagated++];
        const int32_t *tiles = logic->variables[literal >> 1].tiles;
        if (literal % 2 == 0 && !(llk_logic_exclude(logic, literal >> 1, tiles[0]) &&
                                  llk_logic_exclude(logic, literal >> 1, tiles[1])))
            return false;
        if (!llk_logic_visit_watchers(logic, literal ^ 1)) return false;
    }
    return true;
}

/* ---- Learning ---- */

static void llk_logic_jump_back(llk_logic *logic, int32_t level) {
    while (logic->assigned > 0) {
        int32_t variable = logic->trail[logic->assigned - 1] >> 1;
        if (logic->variables[variable].level <= level) break;
        logic->values[variable] = LLK_LOGIC_OPEN;
        logic->assigned--;
    }
    logic->propagated = llk_min(logic->propagated, logic->assigned);
    logic->level = level;
}

/* Whole numbers, so that the search takes the same course on every machine. */
static void llk_logic_age_trouble(llk_logic *logic) {
    logic->trouble_step += logic->trouble_step / LLK_LOGIC_TROUBLE_GROWTH;
    if (logic->trouble_step >> 40 == 0) return;
    logic->trouble_step >>= 16;
    for (int32_t group = 0; group < logic->solver->groups; group++) logic->trouble[group] >>= 16;
}

/* Adds false literals to the lesson. Those of the present level are only marked; returns how many.
 */
static int32_t llk_logic_blame(llk_logic *logic, const int32_t *literals, int32_t count,
                               int32_t *size) {
    int32_t marked = 0;
    for (int32_t i = 0; i < count; i++) {
        llk_logic_variable *variable = &logic->variables[literals[i] >> 1];
        if (variable->seen || variable->level == 0 || llk_logic_holds(logic, literals[i])) continue;
        variable->seen = true;
        logic->trouble[logic->solver->group[variable->tiles[0]]] += logic->trouble_step;
        if (variable->level == logic->level)
            marked++;
        else
            logic->lesson[(*size)++] = literals[i];
    }
    return marked;
}

/* Replaces literals by their causes until one alone is of the present level, and puts that first.
 */
static int32_t llk_logic_analyse(llk_logic *logic) {
    int32_t size = 1;
    int32_t marked = llk_logic_blame(logic, logic->conflict, logic->conflict_size, &size);
    for (int32_t place = logic->assigned - 1;; place--) {
        llk_logic_variable *variable = &logic->variables[logic->trail[place] >> 1];
        if (!variable->seen) continue;
        variable->seen = false;
        if (--marked == 0) {
            logic->lesson[0] = logic->trail[place] ^ 1;
            break;
        }
        if (variable->cause < 0) {
            int32_t literal = 1 - 2 * variable->cause;
            marked += llk_logic_blame(logic, &literal, 1, &size);
        } else {
            const int32_t *clause = llk_logic_clause(logic, (size_t)variable->cause);
            marked +=
                llk_logic_blame(logic, clause + LLK_LOGIC_LITERALS, clause[LLK_LOGIC_SIZE], &size);
        }
    }
    for (int32_t i = 1; i < size; i++) logic->variables[logic->lesson[i] >> 1].seen = false;
    return size;
}

/* Moves the literal of the highest level to the front, and returns that level. */
static int32_t llk_logic_latest_first(const llk_logic *logic, int32_t *literals, int32_t count) {
    int32_t highest = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t literal = literals[i], level = logic->variables[literal >> 1].level;
        if (level <= highest) continue;
        highest = level;
        literals[i] = literals[0];
        literals[0] = literal;
    }
    return highest;
}

bool llk_logic_learn(llk_logic *logic) {
    int32_t level = llk_logic_latest_first(logic, logic->conflict, logic->conflict_size);
    if (level == 0) return false;
    llk_logic_jump_back(logic, level);
    int32_t size = llk_logic_analyse(logic);
    llk_logic_age_trouble(logic);
    llk_logic_jump_back(logic, llk_logic_latest_first(logic, logic->lesson + 1, size - 1));
    llk_logic_assign(logic, logic->lesson[0], size > 1 ? llk_logic_store(logic, size) : 0);
    return true;
}

/* The size below which the learned clauses fill no more than half of their room. */
static int32_t llk_logic_cull_size(const llk_logic *logic) {
    size_t space[LLK_LOGIC_LONG_CLAUSE + 1];
    memset(space, 0, sizeof space);
    for (size_t offset = logic->given_end; offset < logic->clauses.count;) {
        int32_t size = llk_logic_clause(logic, offset)[LLK_LOGIC_SIZE];
        space[llk_min(size, LLK_LOGIC_LONG_CLAUSE)] += LLK_LOGIC_LITERALS + (size_t)size;
        offset += LLK_LOGIC_LITERALS + (size_t)size;
    }
    int32_t size = 0;
    for (size_t kept = space[0]; size < LLK_LOGIC_LONG_CLAUSE && kept <= logic->room / 2;)
        kept += space[++size];
    return size;
}

/* Keeps the short clauses, and of the rest the newest. At level 0 no cause is ever read again. */
static void llk_logic_cull(llk_logic *logic) {
    int32_t cull_size = llk_logic_cull_size(logic);
    size_t end = logic->clauses.count, newest = end - logic->room / 8, kept = 1;
    for (int32_t variable = 0; variable < logic->count; variable++)
        logic->variables[variable].watchers[0] = logic->variables[variable].watchers[1] = 0;
    for (size_t offset = 1, length; offset < end; offset += length) {
        const int32_t *clause = llk_logic_clause(logic, offset);
        length = LLK_LOGIC_LITERALS + (size_t)clause[LLK_LOGIC_SIZE];
        if (offset >= logic->given_end && offset < newest && clause[LLK_LOGIC_SIZE] >= cull_size)
            continue;
        memmove(llk_logic_clause(logic, kept), clause, length * sizeof *clause);
        llk_logic_watch(logic, (int32_t)kept, 0);
        llk_logic_watch(logic, (int32_t)kept, 1);
        kept += length;
    }
    logic->clauses.count = kept;
    if (logic->room < LLK_LOGIC_MOST_ROOM) logic->room += logic->room / 16;
}

void llk_logic_restart(llk_logic *logic) {
    llk_logic_jump_back(logic, 0);
    if (llk_logic_is_full(logic)) llk_logic_cull(logic);
}
