/* The plain answer to the link test. It shares no code with the library. */
#ifndef LLK_ORACLE_H
#define LLK_ORACLE_H

#include "llk.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct oracle oracle;

/* Borrows the row-major `cells`, which may change between questions. NULL when out of memory. */
oracle *oracle_new(int rows, int cols, const int32_t *cells, bool ring);
void oracle_free(oracle *self);

/* Any positions may be asked. The cost follows the cells in reach, not the size of the board. */
bool oracle_linked(oracle *self, llk_pos a, llk_pos b, int max_turns);

/* The fewest turns with no limit, and the fewest steps among those. False if there is no link. */
bool oracle_best(oracle *self, llk_pos a, llk_pos b, int *turns, int *steps);

/* The cells reached by all questions so far: a measure of cost that is the same everywhere. */
uint64_t oracle_work(const oracle *self);

#ifdef __cplusplus
}
#endif

#endif
