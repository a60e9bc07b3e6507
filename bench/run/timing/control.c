#include "control.h"
#include "run/passes/stopwatch.h"

/* Independent chains keep every execution port busy, so that a neighbour on the same physical
   core slows this loop too, though often less than it slows a link test. */
double control_ns(void) {
    enum { STEPS = 16384, CHAINS = 6 };
    static volatile uint64_t sink = 1;
    uint64_t chains[CHAINS];
    for (int i = 0; i < CHAINS; i++) chains[i] = sink + (uint64_t)i;
    stopwatch watch = {0};
    stopwatch_start(&watch);
    for (int step = 0; step < STEPS; step++) {
#pragma GCC unroll 6
        for (int i = 0; i < CHAINS; i++) chains[i] += (chains[i] >> (i + 1)) ^ (uint64_t)step;
    }
    for (int i = 0; i < CHAINS; i++) sink = sink ^ chains[i];
    stopwatch_stop(&watch);
    return watch.ns / (double)STEPS;
}
