/* The interface for authors of cores. A core answers one question: is there a path between these
 * two tiles? Kinds, bounds, paths, moves and undo are the library's job.
 *
 * The file mine.c defines `const llk_core llk_core_mine`, with `.name = "mine"`.
 */
#ifndef LLK_CORE_H
#define LLK_CORE_H

#include "llk.h"

#ifdef __cplusplus
extern "C" {
#endif

#if defined(LLK_BUILD_SHARED) && defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

/* The board as a core sees it. It keeps its address for as long as the core's state lives.
   Two frames of cells surround the board, so that a walk needs no bounds check: first the ring
   (empty, or walls where the rules have no ring), then walls. */
typedef struct {
    int rows, cols;
    int max_turns;
    bool ring;
    llk_isa isa;          /* LLK_ISA_PORTABLE, or LLK_ISA_AVX2 for AVX2 and up */
    const int32_t *cells; /* cells[row * stride + col], for row -2..rows+1 and col -2..cols+1 */
    ptrdiff_t stride;
    llk_allocator allocator;
} llk_grid;

typedef bool (*llk_query)(void *state, llk_pos a, llk_pos b);

struct llk_core {
    const char *name;
    const char *summary; /* one line */
    int max_turns;       /* promises 0 to this many turns, ring or none, at any size */
    /* `a` and `b` are different tiles of one kind. Must not allocate. */
    bool (*linked)(const llk_grid *grid, void *state, llk_pos a, llk_pos b);

    /* The rest is optional. */

    /* Narrows the promise. It sees size and rules only: grid->cells is NULL. */
    bool (*supports)(const llk_grid *grid);
    /* Returns the state that the other members receive, or NULL when out of memory. */
    void *(*build)(const llk_grid *grid);
    /* The cell `at` has just changed, and held `before`. Must not fail. */
    void (*update)(const llk_grid *grid, void *state, llk_pos at, int32_t before);
    void (*free)(const llk_grid *grid, void *state);
    size_t (*bytes)(const llk_grid *grid, const void *state);
    /* Stands in for llk_linked_many. The pairs are raw: see llk_grid_matches. */
    size_t (*batch)(const llk_grid *grid, void *state, const llk_pair *pairs, size_t count,
                    bool *out);
    /* Returns a function that stands in for llk_linked on this board. Its pairs are raw too. */
    llk_query (*fuse)(const llk_grid *grid, void *state);
};

static inline const int32_t *llk_grid_cell(const llk_grid *grid, int row, int col) {
    return grid->cells + row * grid->stride + col;
}

/* True for an empty cell, and for the ring where there is one. Any position may be asked. */
static inline bool llk_grid_open(const llk_grid *grid, int row, int col) {
    return (unsigned)row + 1 < (unsigned)grid->rows + 2 &&
           (unsigned)col + 1 < (unsigned)grid->cols + 2 &&
           *llk_grid_cell(grid, row, col) == LLK_EMPTY;
}

static inline bool llk_grid_contains(const llk_grid *grid, llk_pos at) {
    return (unsigned)at.row < (unsigned)grid->rows && (unsigned)at.col < (unsigned)grid->cols;
}

/* The checks that a raw pair has not had: are these two different tiles of one kind? */
static inline bool llk_grid_matches(const llk_grid *grid, llk_pos a, llk_pos b) {
    if (!llk_grid_contains(grid, a) || !llk_grid_contains(grid, b)) return false;
    const int32_t *first = llk_grid_cell(grid, a.row, a.col);
    const int32_t *second = llk_grid_cell(grid, b.row, b.col);
    return *first == *second && *first > 0 && first != second;
}

/* Zeroed memory from the board's allocator, aligned to 64 bytes, or NULL. */
void *llk_grid_allocate(const llk_grid *grid, size_t count, size_t size);
/* Gives it back; NULL is allowed. A state that is one block can use this as its `.free`. */
void llk_grid_release(const llk_grid *grid, void *block);

#if defined(LLK_BUILD_SHARED) && defined(__GNUC__)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
