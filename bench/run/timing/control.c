#include "control.h"
#include "run/passes/stopwatch.h"

enum { STEPS = 16384 };
static volatile uint64_t sink = 1;

/* Independent chains keep a narrow processor busy, so that a neighbour on the same physical core
   slows this loop too. */
double control_ns(void) {
    enum { CHAINS = 6 };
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

/* A wide processor has room for both those chains and the neighbour. It has few ports for loads,
   so there this loop takes twice as long, while the other hardly slows. */
double control_load_ns(void) {
    static volatile uint32_t words[8];
    uint32_t sum = 0;
    stopwatch watch = {0};
    stopwatch_start(&watch);
    for (int step = 0; step < STEPS; step++)
        sum ^= (words[0] + words[1]) ^ (words[2] + words[3]) ^ (words[4] + words[5]) ^
               (words[6] + words[7]);
    sink = sink ^ sum;
    stopwatch_stop(&watch);
    return watch.ns / (double)STEPS;
}
