/* Our side of the line protocol, which docs/protocol.md describes. outside.h says what the calls
 * do. */
#ifndef LLK_RUNNER_H
#define LLK_RUNNER_H

#include "caller.h"
#include "user_file.h"

typedef struct runner runner;

extern struct runner_settings {
    double seconds; /* for one reply */
    bool loud;
} runner_settings;

runner *runner_new(const user_file *file);
function_caller *runner_caller(runner *self);
void runner_share(runner *self);
void runner_stop(runner *self);

#endif
