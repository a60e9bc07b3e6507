/* What a run records about its build and its machine. */
#ifndef LLK_RUN_RECORD_H
#define LLK_RUN_RECORD_H

#include "run/passes/timed_pass.h"

/* The texts last until the next call. What the system does not tell is empty. */
result_run run_record(uint64_t seed);

/* Fills in who->code, which changes with the source that this contender runs. */
void run_record_code(contender *who);

#endif
