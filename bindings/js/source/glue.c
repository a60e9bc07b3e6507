/* The calls that JavaScript cannot make by itself, because they take structs. Each takes plain
 * numbers, and arrays in the scratch space. js.mk exports the library's other calls as they are.
 */
#include "llk.h"

#include <malloc.h>
#include <stdlib.h>

#define EXPORT(name) __attribute__((export_name(#name))) glue_##name

__attribute__((import_module("host"), import_name("now"))) double host_milliseconds(void);

/* ---- Memory ---- */

static size_t used_bytes;

static void *allocate(void *context, size_t bytes) {
    (void)context;
    void *block = malloc(bytes);
    if (block) used_bytes += malloc_usable_size(block);
    return block;
}

static void release(void *context, void *block) {
    (void)context;
    used_bytes -= malloc_usable_size(block);
    free(block);
}

size_t EXPORT(used)(void) { return used_bytes; }

/* Room for this many 32-bit words until the next call of this function, or NULL. */
void *EXPORT(scratch)(size_t words) {
    static int32_t usual[4096], *large;
    free(large);
    large = NULL;
    if (words <= sizeof usual / sizeof *usual) return usual;
    if (words <= SIZE_MAX / sizeof *large) large = malloc(words * sizeof *large);
    return large;
}

/* ---- Boards ---- */

llk_status EXPORT(create)(llk_board **out, int rows, int cols, const int32_t *cells, int turns,
                          bool ring, llk_shift shift) {
    const llk_options options = {.allocator = {allocate, release, NULL}};
    return llk_board_new_with(out, rows, cols, cells, (llk_rules){turns, ring, shift, 0}, &options);
}

int32_t EXPORT(get)(const llk_board *board, int32_t row, int32_t col) {
    return llk_get(board, (llk_pos){row, col});
}

llk_status EXPORT(set)(llk_board *board, int32_t row, int32_t col, int32_t cell) {
    return llk_set(board, (llk_pos){row, col}, cell);
}

bool EXPORT(linked)(llk_board *board, int32_t r1, int32_t c1, int32_t r2, int32_t c2) {
    return llk_linked(board, (llk_pos){r1, c1}, (llk_pos){r2, c2});
}

llk_status EXPORT(path)(llk_board *board, int32_t r1, int32_t c1, int32_t r2, int32_t c2,
                        llk_pos *points, size_t capacity, size_t *count) {
    return llk_path(board, (llk_pos){r1, c1}, (llk_pos){r2, c2}, points, capacity, count);
}

llk_status EXPORT(remove)(llk_board *board, int32_t r1, int32_t c1, int32_t r2, int32_t c2) {
    return llk_remove(board, (llk_pos){r1, c1}, (llk_pos){r2, c2});
}

llk_status EXPORT(deal)(llk_board *board, uint64_t seed, int copies, int32_t kinds, bool solvable,
                        llk_pair *solution, size_t capacity) {
    return llk_deal(board, &(llk_deal_options){seed, copies, kinds, solvable}, solution, capacity,
                    NULL);
}

/* ---- The solver ---- */

static bool is_late(void *deadline) { return host_milliseconds() >= *(double *)deadline; }

/* Writes the verdict, the reason, the count of moves and the two halves of the steps to `facts`. */
llk_status EXPORT(solve)(const llk_board *board, double seconds, uint64_t steps, uint32_t *facts,
                         llk_pair *moves, size_t capacity) {
    double deadline = host_milliseconds() + 1000 * seconds;
    llk_solution solution = {0};
    const llk_status status = llk_solve(board, &(llk_solve_options){steps, is_late, &deadline},
                                        moves, capacity, &solution);
    facts[0] = solution.verdict;
    facts[1] = (uint32_t)(uintptr_t)solution.reason;
    facts[2] = (uint32_t)solution.count;
    facts[3] = (uint32_t)solution.steps;
    facts[4] = (uint32_t)(solution.steps >> 32);
    return status;
}

llk_status EXPORT(safe_hint)(llk_board *board, double seconds, uint64_t steps, llk_pair *move,
                             llk_verdict *verdict) {
    double deadline = host_milliseconds() + 1000 * seconds;
    return llk_safe_hint(board, &(llk_solve_options){steps, is_late, &deadline}, move, verdict);
}
