/* A function holds one board at a time, so a board is shown to it just before a question, if it has
   changed or another was shown since. */
#include "function.h"

#include "board.h"
#include "clock.h"
#include "fault.h"
#include "shared_memory.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A compiler that works at run time needs many calls, and then calls on many boards. */
enum { WARM_UP_LISTS = 200, WARM_UP_PAIRS = 64, CLOCK_READINGS = 100 };
static const double first_warm_up_seconds = 0.4, later_warm_up_seconds = 0.002;

typedef struct {
    plain_function *function;
    const llk_grid *grid;
    framed_board framed;
    /* The questions that pass the library's checks, as the function gets them. */
    LIST_OF(llk_pair) pairs;
    LIST_OF(size_t) places;
    LIST_OF(bool) answers;
} function_board;

void function_frame(int rows, int cols, const int32_t *cells, ptrdiff_t stride, int *framed) {
    int32_t highest = 0;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++)
            if (cells[row * stride + col] > highest) highest = cells[row * stride + col];
    const int wall = highest < INT32_MAX ? highest + 1 : highest;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            const int32_t cell = cells[row * stride + col];
            framed[(row + 1) * (cols + 2) + col + 1] = cell == LLK_WALL ? wall : cell;
        }
}

static void show(function_board *self) {
    plain_function *function = self->function;
    if (!function->caller->wake(function->caller) && function->shown == self) return;
    const llk_grid *grid = self->grid;
    function_frame(grid->rows, grid->cols, grid->cells, grid->stride, self->framed.cells);
    fault_place->in_load = true;
    function->caller->show(function->caller, &self->framed);
    fault_place->in_load = false;
    function->shown = self;
}

static void forget(function_board *self) {
    if (self->function->shown == self) self->function->shown = NULL;
}

static llk_pos as_given(const function_board *self, llk_pos at) {
    if (self->function->conventions->swaps_cells) return (llk_pos){at.col + 1, at.row + 1};
    return (llk_pos){at.row + 1, at.col + 1};
}

static void take_pairs(function_board *self, const llk_pair *pairs, size_t count) {
    self->pairs.count = self->places.count = 0;
    for (size_t i = 0; i < count; i++) {
        const llk_pos a = pairs[i].a, b = pairs[i].b;
        if (!llk_grid_matches(self->grid, a, b)) continue;
        LIST_ADD(self->pairs, (llk_pair){as_given(self, a), as_given(self, b)});
        LIST_ADD(self->places, i);
    }
    if (!LIST_RESERVE(self->answers, count)) out_of_memory();
}

static size_t give_answers(const function_board *self, size_t count, bool *out) {
    size_t links = 0;
    for (size_t i = 0; i < count; i++) out[i] = false;
    for (size_t i = 0; i < self->places.count; i++)
        links += out[self->places.items[i]] = self->answers.items[i];
    return links;
}

static call_cost ask(function_board *self, size_t first, size_t count, bool singly) {
    plain_function *function = self->function;
    const call_list calls = {.pairs = self->pairs.items + first,
                             .places = self->places.items + first,
                             .answers = self->answers.items + first,
                             .count = count,
                             .singly = singly,
                             .reload = function->conventions->reload ? &self->framed : NULL,
                             .notes_values = function->notes_values};
    const call_cost cost = function->caller->ask(function->caller, &calls);
    fault_place->pair = 0;
    if (cost.changed) *function->changes_board = true;
    return cost;
}

/* ---- Timing ---- */

static bool must_ask_singly(const plain_function *function) {
    return *function->changes_board || function->conventions->reload;
}

static double ask_for(function_board *self, double seconds, bool singly) {
    const double deadline = clock_seconds() + seconds;
    double ns = 0;
    size_t first = 0;
    do {
        const size_t left = self->pairs.count - first;
        const size_t count = left < WARM_UP_PAIRS ? left : WARM_UP_PAIRS;
        ns += ask(self, first, count, singly || must_ask_singly(self->function)).ns;
        first = (first + count) % self->pairs.count;
    } while (clock_seconds() < deadline);
    return ns;
}

static void warm_up(function_board *self) {
    warm_up_record *record = self->function->caller->warm_up;
    const bool compiled = self->function->caller->is_compiled;
    if (record->lists_timed == (compiled ? 1 : WARM_UP_LISTS)) return;
    /* Singly at first: a function that changes the board may fail on what it leaves. */
    if (record->lists_timed == 0) ask_for(self, later_warm_up_seconds, true);
    if (record->lists_timed > 0)
        ask_for(self, later_warm_up_seconds, false);
    else if (!compiled && ask_for(self, first_warm_up_seconds, false) == 0)
        fault_raise(false, "it reports a time of 0 for every call, so it cannot be ranked");
    if (record->lists_timed == 0 || record->lists_timed == WARM_UP_LISTS - 1) {
        record->clock_ns = INFINITY;
        for (int i = 0; i < CLOCK_READINGS; i++)
            record->clock_ns = fmin(record->clock_ns, ask(self, 0, 0, false).ns);
    }
    record->lists_timed++;
    /* `load` again, so that a cache of answers starts empty. */
    forget(self);
    show(self);
}

double function_time(llk_board *board, const llk_pair *pairs, size_t count, bool *out) {
    function_board *self = board->state;
    const plain_function *function = self->function;
    double ns = 0;
    take_pairs(self, pairs, count);
    const size_t asked = self->pairs.count;
    if (asked) {
        show(self);
        warm_up(self);
        const double clock_ns = function->caller->warm_up->clock_ns;
        if (!must_ask_singly(function)) ns = ask(self, 0, asked, false).ns - clock_ns;
        if (must_ask_singly(function)) ns = ask(self, 0, asked, true).ns - (double)asked * clock_ns;
    }
    give_answers(self, count, out);
    return fmax(ns, 0);
}

/* ---- The core's members ---- */

static void *build(const llk_grid *grid) {
    /* All functions share these members, so only the board can tell whose they are. */
    const llk_board *board = (const llk_board *)((const char *)grid - offsetof(llk_board, grid));
    function_board *self = must_allocate(1, sizeof *self);
    const int rows = grid->rows + 2, cols = grid->cols + 2;
    self->function = (plain_function *)board->core;
    self->grid = grid;
    self->framed =
        (framed_board){rows, cols, must_allocate((size_t)rows * (size_t)cols, sizeof(int)),
                       self->function->conventions->swaps_sides};
    return self;
}

static void update(const llk_grid *grid, void *state, llk_pos at, int32_t before) {
    (void)grid, (void)at, (void)before;
    forget(state);
}

static void release(const llk_grid *grid, void *state) {
    (void)grid;
    function_board *self = state;
    forget(self);
    free(self->framed.cells);
    free(self->pairs.items);
    free(self->places.items);
    free(self->answers.items);
    free(self);
}

static size_t batch(const llk_grid *grid, void *state, const llk_pair *pairs, size_t count,
                    bool *out) {
    (void)grid;
    function_board *self = state;
    take_pairs(self, pairs, count);
    if (self->pairs.count) {
        show(self);
        ask(self, 0, self->pairs.count, true);
    }
    return give_answers(self, count, out);
}

static bool linked(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    bool answer;
    return batch(grid, state, &(llk_pair){a, b}, 1, &answer) > 0;
}

/* ---- Conventions ---- */

/* A core's `supports` is not told which core it serves. So each set of conventions has a slot, with
   a function of its own. The first slot is for those that are assumed. */
#define EIGHT_SLOTS(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
#define EACH_SLOT(X) EIGHT_SLOTS(X, 00) EIGHT_SLOTS(X, 01) EIGHT_SLOTS(X, 02) EIGHT_SLOTS(X, 03)
enum { ASSUMED, SLOTS = 32 };
static const function_conventions *slots[SLOTS];

#define DEFINE_SUPPORTS(slot)                                                                      \
    static bool supports_##slot(const llk_grid *grid) {                                            \
        const llk_rules rules = {.max_turns = grid->max_turns, .ring = grid->ring};                \
        return conventions_allow(slots[slot], grid->rows, grid->cols, rules);                      \
    }
EACH_SLOT(DEFINE_SUPPORTS)
#define NAME_SUPPORTS(slot) supports_##slot,
static bool (*const supports[SLOTS])(const llk_grid *) = {EACH_SLOT(NAME_SUPPORTS)};

void function_assume(plain_function *self, const function_conventions *conventions) {
    const size_t slot = conventions ? ASSUMED : self->slot;
    slots[ASSUMED] = conventions;
    self->conventions = slots[slot];
    self->core.supports = supports[slot];
    self->core.max_turns = self->conventions->rules.max_turns;
}

static bool are_alike(const function_conventions *one, const function_conventions *other) {
    char keys[2][CONVENTIONS_TEXT_SIZE];
    return one->declared == other->declared && strcmp(conventions_keys(one, NULL, keys[0]),
                                                      conventions_keys(other, NULL, keys[1])) == 0;
}

bool function_make(plain_function *self, const user_file *file, function_caller *caller) {
    size_t slot = ASSUMED + 1;
    while (slot < SLOTS && slots[slot] && !are_alike(slots[slot], &file->conventions)) slot++;
    if (slot == SLOTS) {
        text_report(stderr, "%s: one run takes at most %d different llk: comments", file->path,
                    SLOTS - 1);
        return false;
    }
    if (!slots[slot]) slots[slot] = &file->conventions;
    *self = (plain_function){.core = {.summary = file->path,
                                      .linked = linked,
                                      .build = build,
                                      .update = update,
                                      .free = release,
                                      .batch = batch},
                             .caller = caller,
                             .slot = slot,
                             .changes_board = shared_allocate(sizeof *self->changes_board)};
    function_assume(self, NULL);
    return true;
}
