/* A fault in a user's code ends its process. Its cause waits for the parent in shared memory. */
#ifndef LLK_FAULT_H
#define LLK_FAULT_H

#include "text.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    bool hung;          /* a runner passed its limit; otherwise the code crashed */
    bool in_load;       /* rather than in `linked` */
    size_t pair;        /* its place in the pairs of llk_linked_many */
    char message[600];  /* such as "IndexError: list index out of range (bot.py:7)"; users' text */
    char returned[120]; /* see outside_note_values; users' text, or "" for a plain yes or no */
} outside_fault;

/* The call in progress. It is noted beforehand, since a crash gives no chance later. */
extern outside_fault *fault_place;
void fault_prepare(void);
/* Ends this process with _exit(1). */
__attribute__((noreturn)) void fault_raise(bool hung, const char *format, ...) TEXT_PRINTF(2, 3);

/* After an exception, or a runner that dies, hangs or talks nonsense, the parent gets the cause
   here, once. False if there is none: a signal or an exit in C or C++ shows only in how the child
   ended, though `in_load` and `pair` are set even then. */
bool outside_take_fault(outside_fault *fault);

#ifdef __cplusplus
}
#endif

#endif
