/* Which core of the new side meets which of the old. */
#ifndef LLK_PAIRINGS_H
#define LLK_PAIRINGS_H

#include "arguments.h"
#include "paired.h"
#include "run/plan/bench_options.h"

typedef LIST_OF(pairing) pairing_list;

extern const program_option pairing_options[];

/* Follows --new, --old, --old-core and --cores, and prints a line for each core that only one side
   has. False, with a message, if a name or a file is wrong, or nothing is left to compare.
   The contenders of both sides become those of `options`, for which its plan is made. */
bool pairings_choose(pairing_list *pairs, bench_options *options, const command_line *line,
                     const side_contents sides[SIDES]);

#endif
