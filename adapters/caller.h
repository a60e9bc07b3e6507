/* A way to call a plain function: native.c has one, and runner.c the other. */
#ifndef LLK_CALLER_H
#define LLK_CALLER_H

#include "llk.h"

/* A board as the function sees it: with its border, row after row. */
typedef struct {
    int rows, cols;
    int *cells;
    bool swaps_sides; /* C and C++ get cols, rows for rows, cols */
} framed_board;

typedef struct {
    const llk_pair *pairs; /* they count the border */
    const size_t *places;  /* what fault_place->pair is to say of each */
    bool *answers;
    size_t count;
    bool singly;                /* the board is put back after each call; the next two need this */
    const framed_board *reload; /* is shown before each call; or NULL */
    bool notes_values;          /* in fault_place->returned, where the language can tell them */
} call_list;

typedef struct {
    double ns;
    bool changed; /* the function left the board changed, and it has been put back */
} call_cost;

typedef struct {
    int lists_timed;
    double clock_ns; /* the time that it reports for no calls */
} warm_up_record;

typedef struct function_caller function_caller;
struct function_caller {
    /* Makes the function ready for calls. True if it may no longer hold the board last shown. */
    bool (*wake)(function_caller *self);
    void (*show)(function_caller *self, const framed_board *board);
    call_cost (*ask)(function_caller *self, const call_list *calls);
    bool is_compiled;        /* to machine code, beforehand */
    warm_up_record *warm_up; /* in shared memory, and empty again for each new runner */
};

#endif
