/* SplitMix64 (Steele, Lea and Flood, 2014). Stored seeds depend on every line of this file. */
#include "llk.h"

uint64_t llk_random_next(llk_random *random) {
    uint64_t mixed = random->state += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ mixed >> 31;
}

/* Scales 32 random bits, and draws again for the few that would favour some results. */
uint32_t llk_random_below(llk_random *random, uint32_t bound) {
    for (;;) {
        const uint64_t scaled = (llk_random_next(random) >> 32) * bound;
        const uint32_t fraction = (uint32_t)scaled;
        if (fraction >= bound || fraction >= (0u - bound) % bound) return (uint32_t)(scaled >> 32);
    }
}

uint64_t llk_random_derive(uint64_t seed, uint64_t index) {
    llk_random random = {seed};
    random.state = llk_random_next(&random) + index;
    return llk_random_next(&random);
}
