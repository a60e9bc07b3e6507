#include "native.h"

#include "fault.h"
#include "runners/shim.h"
#include "shared_memory.h"
#include <dlfcn.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
    function_caller caller; /* first, so that it leads back here */
    const user_file *file;
    const struct llk_shim *shim;
    framed_board clean;
    int sides[2]; /* as the function gets them */
    int **lines;  /* the function's copy of the board */
    int **rows;   /* what `lines` held after `load`, since the function may replace a row */
    int **blocks; /* what we allocated for the rows */
} native;

static void on_exception(const char *type, const char *message) {
    fault_raise(false, "exception %s%s%s", type, *message ? ": " : "", message);
}

static const struct llk_shim *load_shim(const user_file *file, const char *object) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", file->folder, object);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    struct llk_shim *shim = library ? dlsym(library, "llk_shim_exports") : NULL;
    if (!shim) {
        const char *cause = dlerror();
        if (strncmp(cause, path, strlen(path)) == 0) cause += strlen(path) + strlen(": ");
        fault_raise(false, "%s", cause);
    }
    shim->llk_shim_thrown = on_exception;
    return shim;
}

const llk_core *native_load(const user_file *file, const char *object) {
    return load_shim(file, object)->llk_shim_core;
}

/* A function is loaded only where it is called, so its constructors never run in the parent. */
static bool wake(function_caller *caller) {
    native *self = (native *)caller;
    if (!self->shim) self->shim = load_shim(self->file, "core.so");
    return false;
}

static int **renew(int **pointers, int count) {
    free((void *)pointers);
    return (int **)must_allocate((size_t)count, sizeof *pointers);
}

/* Each row is a block of its own, so that a sanitizer sees a step past its end. */
static void resize(native *self, int rows, int cols) {
    for (int row = 0; row < self->clean.rows; row++) free(self->blocks[row]);
    free(self->clean.cells);
    self->clean = (framed_board){.rows = rows,
                                 .cols = cols,
                                 .cells = must_allocate((size_t)rows * (size_t)cols, sizeof(int))};
    self->lines = renew(self->lines, rows);
    self->rows = renew(self->rows, rows);
    self->blocks = renew(self->blocks, rows);
    for (int row = 0; row < rows; row++)
        self->blocks[row] = must_allocate((size_t)cols, sizeof(int));
}

/* True if the function's copy differed. */
static bool put_back(native *self) {
    const size_t cols = (size_t)self->clean.cols;
    bool changed = false;
    for (int row = 0; row < self->clean.rows; row++) {
        const int *clean = self->clean.cells + (size_t)row * cols;
        changed |= self->lines[row] != self->rows[row];
        self->lines[row] = self->rows[row];
        if (memcmp(self->lines[row], clean, cols * sizeof *clean) == 0) continue;
        memcpy(self->lines[row], clean, cols * sizeof *clean);
        changed = true;
    }
    return changed;
}

static void show(function_caller *caller, const framed_board *board) {
    native *self = (native *)caller;
    const int rows = board->rows, cols = board->cols;
    const size_t row_bytes = (size_t)cols * sizeof(int);
    if (rows != self->clean.rows || cols != self->clean.cols) resize(self, rows, cols);
    for (int row = 0; row < rows; row++)
        self->lines[row] =
            memcpy(self->blocks[row], board->cells + (ptrdiff_t)row * cols, row_bytes);
    self->sides[board->swaps_sides] = rows;
    self->sides[!board->swaps_sides] = cols;
    self->shim->llk_shim_load(self->lines, self->sides[0], self->sides[1]);
    /* `load` may recode the board for `linked`. */
    for (int row = 0; row < rows; row++) {
        self->rows[row] = self->lines[row];
        memcpy(self->clean.cells + (ptrdiff_t)row * cols, self->rows[row], row_bytes);
    }
}

static double ns_between(struct timespec start, struct timespec end) {
    return (double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec);
}

/* `value` gets what the last call returned. */
static double time_calls(const native *self, const llk_pair *pairs, size_t count, bool *out,
                         long *value) {
    long (*const linked)(int **, int, int, int, int, int, int) = self->shim->llk_shim_linked;
    int **const lines = self->lines;
    const int rows = self->sides[0], cols = self->sides[1];
    long last = 0;
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (size_t i = 0; i < count; i++) {
        last = linked(lines, rows, cols, pairs[i].a.row, pairs[i].a.col, pairs[i].b.row,
                      pairs[i].b.col);
        out[i] = last != 0;
    }
    clock_gettime(CLOCK_MONOTONIC, &end);
    *value = last;
    return ns_between(start, end);
}

static call_cost ask(function_caller *caller, const call_list *calls) {
    native *self = (native *)caller;
    call_cost cost = {0};
    long value;
    for (size_t i = 0; calls->singly && i < calls->count; i++) {
        fault_place->pair = calls->places[i];
        fault_place->in_load = true;
        if (calls->reload) show(caller, calls->reload);
        fault_place->in_load = false;
        cost.ns += time_calls(self, &calls->pairs[i], 1, &calls->answers[i], &value);
        cost.changed |= put_back(self);
        if (calls->notes_values) *fault_place->returned = '\0';
        if (calls->notes_values && value != 0 && value != 1)
            snprintf(fault_place->returned, sizeof fault_place->returned, "%ld", value);
    }
    if (calls->singly) return cost;
    /* The wall clock runs on while another process has the processor. */
    struct timespec start, end;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    const double wall = time_calls(self, calls->pairs, calls->count, calls->answers, &value);
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    return (call_cost){fmin(wall, ns_between(start, end)), put_back(self)};
}

function_caller *native_new(const user_file *file) {
    native *self = must_allocate(1, sizeof *self);
    self->caller =
        (function_caller){wake, show, ask, true, shared_allocate(sizeof(warm_up_record))};
    self->file = file;
    return &self->caller;
}
