/* Counting the timed work of a pass with callgrind, valgrind's simulator of caches and branches. */
#ifndef LLK_COUNTER_H
#define LLK_COUNTER_H

#include <stdbool.h>

#define COUNTER_CACHES "a 32 KiB first cache and a 1 MiB last one, with 64-byte lines"

enum { INSTRUCTIONS, BRANCHES, MISPREDICTS, L1_MISSES, LL_MISSES, EVENTS };

typedef struct {
    double of[EVENTS];
} counts;

/* Outside valgrind, runs this program again inside it, and exits with its status. */
void counter_enter_valgrind(int argc, char **argv);

/* The simulation starts here, with empty caches. Until then the program runs ten times as fast. */
void counter_start(void);
void counter_clear(void);
/* The counts since they were last taken or cleared. False, with a message, if callgrind's file
 * cannot be read. */
bool counter_take(counts *found);

#endif
