/* Compiled as C or C++ with a user's file included before it, so that static and C++ names are in
 * reach. All else in the shared object is hidden, and cannot clash with any other code.
 *
 * LLK_SHIM_CORE names the file's llk_core. Otherwise it has `linked`, and with LLK_SHIM_LOAD,
 * `load` too.
 */
#include "shim.h"

#ifdef __clang_analyzer__ /* the lint has no user's file */
int linked(int **board, int rows, int cols, int r1, int c1, int r2, int c2);
#endif

#ifndef __cplusplus
/* C would only warn of a function with the wrong parameters. */
#pragma GCC diagnostic error "-Wimplicit-function-declaration"
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wint-conversion"
#endif

#ifdef LLK_SHIM_CORE
#define LLK_SHIM_MEMBERS &LLK_SHIM_CORE, 0, 0
#else
#define LLK_SHIM_MEMBERS 0, llk_call_linked, llk_call_load

/* A whole number stays what it is, so that a report can show a -1. All else becomes 0 or 1. */
#ifdef __cplusplus
template <typename llk_type> static long llk_value_of(llk_type &&llk_value) {
    return llk_value ? 1 : 0;
}
static inline long llk_value_of(int &&llk_value) { return llk_value; }
#define LLK_VALUE_OF(call) llk_value_of(call)
#else
#define LLK_VALUE_OF(call) _Generic((call), int : (long)(call), default : (call) ? 1 : 0)
#endif

static long llk_call_linked(int **llk_board, int llk_rows, int llk_cols, int llk_r1, int llk_c1,
                            int llk_r2, int llk_c2) {
    return LLK_VALUE_OF(linked(llk_board, llk_rows, llk_cols, llk_r1, llk_c1, llk_r2, llk_c2));
}

static void llk_call_load(int **llk_board, int llk_rows, int llk_cols) {
#ifdef LLK_SHIM_LOAD
    load(llk_board, llk_rows, llk_cols);
#else
    (void)llk_board, (void)llk_rows, (void)llk_cols;
#endif
}
#endif

__attribute__((visibility("default"))) struct llk_shim llk_shim_exports = {LLK_SHIM_MEMBERS, 0};
