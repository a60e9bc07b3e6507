/* Says why a plain function is wrong: which convention it may have, and what its faults share. */
#ifndef LLK_EXPLAIN_H
#define LLK_EXPLAIN_H

#include "checker.h"

/* Sets the `explanation` of each function that is wrong or crashes. It comes after checker_finish.
 */
void explain_faults(checker *self, const checker_plan *plan);

#endif
