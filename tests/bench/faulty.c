/* llk-bench, with cores that go wrong in each way that a user's core can. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getcpu */
#include "llk_core.h"
#include "run/run.h"
#include "run/timing/control.h"
#include <sched.h>
#include <signal.h>
#include <stdlib.h>

static double pace = 1;

/* BUSY=3 gives processor 3 a neighbour. */
static bool has_neighbour(void) {
#ifdef __linux__
    const char *busy = getenv("BUSY");
    return busy && strtol(busy, NULL, 10) == sched_getcpu();
#else
    return false;
#endif
}

/* PACE='18 2 5 1' makes 18 readings take 2 ns, and the next five 1 ns, as do all after them. With
   WIDE=1, what is over 1 ns shows only in the loads. */
double control_ns(void) {
    static char *script;
    static long left;
    if (!script) script = getenv("PACE");
    if (left-- <= 0 && script && *script) {
        left = strtol(script, &script, 10) - 1;
        pace = strtod(script, &script);
    }
    return (getenv("WIDE") ? 1 : pace) + has_neighbour();
}

double control_load_ns(void) { return (getenv("WIDE") ? pace - 1 : 0) + has_neighbour(); }

static bool right(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    return llk_core_find("corner")->linked(grid, state, a, b);
}

static bool forgets_the_ring(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    return right(grid, state, a, b) && !(a.row == 0 && b.row == 0 && abs(a.col - b.col) > 2);
}

static bool crashes(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    raise(SIGSEGV);
    return right(grid, state, a, b);
}

static bool quits(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    if (a.row == b.row) exit(0);
    return right(grid, state, a, b);
}

static bool hangs(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    for (volatile bool stuck = true; stuck;) continue;
    return right(grid, state, a, b);
}

static size_t writes_nothing(const llk_grid *grid, void *state, const llk_pair *pairs, size_t count,
                             bool *out) {
    size_t links = 0;
    (void)out;
    for (size_t i = 0; i < count; i++) links += right(grid, state, pairs[i].a, pairs[i].b);
    return links;
}

static bool links_all(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    (void)grid, (void)state, (void)a, (void)b;
    return true;
}

static bool has_four_rows(const llk_grid *grid) { return grid->rows == 4; }

static void *finds_no_memory(const llk_grid *grid) {
    (void)grid;
    return NULL;
}

/* Cut off by a signal, this is nearly always inside malloc or free. */
static void *churns_the_heap(const llk_grid *grid) {
    void *volatile blocks[64] = {0};
    for (size_t i = 0; grid->rows; i++) {
        free(blocks[i % 64]);
        blocks[i % 64] = malloc(1000 + i * 7919 % 50000);
    }
    return NULL;
}

static void *finds_memory(const llk_grid *grid) { return llk_grid_allocate(grid, 1, 1); }

static void aborts(const llk_grid *grid, void *state) {
    (void)grid, (void)state;
    abort();
}

int main(int argc, char **argv) {
    static const llk_core faulty[] = {
        {.name = "wrong", .max_turns = 2, .linked = forgets_the_ring},
        {.name = "eager", .max_turns = 2, .linked = links_all},
        {.name = "untold",
         .max_turns = 2,
         .linked = right,
         .build = finds_memory,
         .free = llk_grid_release},
        {.name = "crash", .max_turns = 2, .linked = crashes},
        {.name = "quit", .max_turns = 2, .linked = quits},
        {.name = "hang", .max_turns = 2, .linked = hangs},
        {.name = "lazy", .max_turns = 2, .linked = right, .batch = writes_nothing},
        {.name = "narrow", .max_turns = 2, .linked = right, .supports = has_four_rows},
        {.name = "churn", .max_turns = 2, .linked = right, .build = churns_the_heap},
        {.name = "untidy", .max_turns = 2, .linked = right, .build = finds_memory, .free = aborts},
        {.name = "greedy", .max_turns = 2, .linked = right, .build = finds_no_memory}};
    enum { COUNT = sizeof faulty / sizeof *faulty };
    const llk_core *cores[COUNT + 2] = {llk_core_find("span")};
    for (size_t i = 0; i < COUNT; i++) cores[i + 1] = &faulty[i];
    return bench_main(argc, argv, cores);
}
