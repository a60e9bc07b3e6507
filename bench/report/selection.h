/* The part of a run that `make plots` was asked for. */
#ifndef LLK_SELECTION_H
#define LLK_SELECTION_H

#include "report.h"

/* Lists, split at commas or spaces. An empty one takes everything. */
typedef struct {
    const char *sizes, *fills, *mixes, *ops, *figures;
} selection;

/* Drops the other cases from the report. False, after a message, if a word matches nothing, if no
   case is left, or if a figure that was named cannot be drawn. */
bool selection_apply(const selection *self, report *source);
bool selection_has_figure(const selection *self, const char *name);
/* As in "FILLS=0.5 MIXES=uniform". Empty if every case is taken. */
const char *selection_say(const selection *self);

#endif
