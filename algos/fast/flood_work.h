/* What the flood core tells the rest of the library. */
#ifndef LLK_FLOOD_WORK_H
#define LLK_FLOOD_WORK_H

#include <stdint.h>

/* The core's state starts with this. The library reads no clock, so it counts work instead. */
typedef struct {
    uint64_t blocks; /* that all queries so far have touched */
} llk_flood_work;

#endif
