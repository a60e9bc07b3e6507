/* A plain function as an llk_core. outside.h says what the calls do. */
#ifndef LLK_FUNCTION_H
#define LLK_FUNCTION_H

#include "caller.h"
#include "llk_core.h"
#include "user_file.h"

typedef struct {
    llk_core core; /* first, so that a core leads back here */
    function_caller *caller;
    const function_conventions *conventions; /* in force */
    size_t slot;                             /* of those that its file declares */
    bool notes_values;
    bool *changes_board; /* in shared memory */
    const void *shown;   /* the state of the board that it holds */
} plain_function;

/* False, with the cause on standard error. */
bool function_make(plain_function *self, const user_file *file, function_caller *caller);
void function_assume(plain_function *self, const function_conventions *conventions);
double function_time(llk_board *board, const llk_pair *pairs, size_t count, bool *out);
void function_frame(int rows, int cols, const int32_t *cells, ptrdiff_t stride, int *framed);

#endif
