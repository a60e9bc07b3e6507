/* A reading is a set of conventions that a function may have, though its file does not say so. */
#ifndef LLK_READINGS_H
#define LLK_READINGS_H

#include "checker.h"

/* Looks for a reading under which a function that has failed passes a full check. Those with the
   fewest changes come first. */
bool readings_find(const checker *cores, const checker_record *record, const checker_plan *plan,
                   function_conventions *found);

#endif
