/* Users' own files as cores: a plain function, an llk_core that is not in the library, or a program
 * that speaks docs/protocol.md.
 *
 * Each becomes an llk_core, for llk_options.core. Open them in the main process, and make their
 * boards in a forked child: a fault in a user's code ends the process that called it. The calls
 * that take a core take any core, the library's too, and NULL.
 */
#ifndef LLK_OUTSIDE_H
#define LLK_OUTSIDE_H

#include "conventions.h"
#include "fault.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef LIST_OF(const llk_core *) outside_list;

/* Compiles each file, tries to load it, and appends its core. False, with the cause on standard
   error, for a missing file, tool or function, or a syntax error. The program must run under
   make's $(WITH_OUTSIDE), which names the compilers and MAX_SIDE.

   A core's name is its file's stem. Where the library or another of these paths has that name, it
   is the file's name, or else the path. Two calls never share code or globals, even for one file.
   The cores last until the program exits. */
bool outside_open(outside_list *cores, const char *const *paths, size_t count);
/* The one with this name, file name or path; or NULL. */
const llk_core *outside_find(const outside_list *cores, const char *name);

const char *outside_path(const llk_core *core); /* as given; NULL for a core of the library */
/* "C", "C++", "Python", "JavaScript", "TypeScript", "Java" or "program"; else "". */
const char *outside_language(const llk_core *core);

/* A plain function, rather than an llk_core. It supports what its conventions allow. Every llk_
   call works on its boards, but only outside_time gives a fair time. */
bool outside_is_function(const llk_core *core);
bool outside_has_runner(const llk_core *core); /* a function that lives in another process */
const function_conventions *outside_conventions(const llk_core *core); /* NULL unless a function */
/* Treats one function as if its file said this, until it is given NULL. Borrows them. */
void outside_assume(const llk_core *core, const function_conventions *conventions);
/* From here on, each call leaves the value that the function returned for outside_take_fault. */
void outside_note_values(const llk_core *core);

/* The board as a function gets it, where a wall is a kind that no tile has. `framed` has two more
   rows and columns than `cells`, and its border is left as it is. */
void outside_frame(int rows, int cols, const int32_t *cells, ptrdiff_t stride, int *framed);

/* Asks a plain function's board about raw pairs, and returns the nanoseconds that the calls took.
   Start-up, warm-up, the pipe and `load` are off that clock, but they do take time. */
double outside_time(llk_board *board, const llk_pair *pairs, size_t count, bool *out);

/* A runner starts when it is first needed, and ends with the process that started it. Call this
   before each fork, and the children, one at a time, share one warm runner instead. */
void outside_share(const llk_core *core);
void outside_stop(const llk_core *core); /* the next use starts a fresh runner */

/* For a forked child: loads an llk_core file again, at a new address. A function needs no such
   call, as each child loads it on first use. */
void outside_reload(const llk_core *core);

/* ---- Faults: see fault.h too ---- */

/* A runner uses none of its caller's processor time, so it has its own limit for one reply: this
   much of its own processor time, or five times as much on the wall. At first it is 10 s. */
void outside_set_limit(double seconds);
/* Whether runners started from here on may print to standard error. At first they may not. C and
   C++ use the process's own streams, so point those at /dev/null in the child. */
void outside_set_loud(bool loud);

/* True once a function has left its board changed, in any process. The board is put back after
   each call, off the clock. */
bool outside_changes_board(const llk_core *core);

#ifdef __cplusplus
}
#endif

#endif
