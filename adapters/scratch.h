/* A temporary folder. A small process waits to remove it, so it goes however the program ends. */
#ifndef LLK_SCRATCH_H
#define LLK_SCRATCH_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t remover;
    int lifeline[2];
} scratch_folder;

/* `pattern` is as for mkdtemp, and becomes the folder's path. False, with errno set, on failure. */
bool scratch_make(scratch_folder *folder, char *pattern);
/* Removes it at once. Only the process that made it may call this. */
void scratch_remove(scratch_folder *folder);

#endif
