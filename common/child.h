/* The one way to run users' code in a child process, where it may crash, hang or exit.
 *
 * A child leads a process group of its own. The whole group is killed when the child is ended, and
 * also when this process dies, even by SIGKILL. Only a process that leaves the group escapes.
 *
 * Whoever waits for a child also keeps its time, so the child gets no signal and needs no timer. */
#ifndef LLK_CHILD_H
#define LLK_CHILD_H

#include <stdbool.h>
#include <sys/types.h>

/* A limit is in seconds of the child's processor time, so the machine's load does not count. One
   that sleeps uses none, so it is also late after this many times as long on the wall. */
enum { CHILD_WALL_PATIENCE = 5 };
#define CHILD_NO_LIMIT 0.0

typedef struct {
    pid_t pid; /* 0 while there is no child */
    pid_t parent;
    struct child_clock *clock;
} child_process;

typedef struct {
    bool late;     /* it passed its limit, or gave up */
    int signal;    /* that ended it, or 0 */
    int status;    /* of its exit, or -1 */
    char text[64]; /* such as "exit status 3"; empty if another process started the child */
} child_ending;

/* ---- In the parent, or in a process that it has forked since ---- */

/* Forks, and returns true in the child, which must end with _exit or exec. If no process can be
   had, it says so and exits with status 2. */
bool child_start(child_process *self);

typedef enum { CHILD_READABLE, CHILD_WRITABLE } child_event;

/* Waits until the descriptor is ready. False if the child has ended or is late: then end it. */
bool child_await(child_process *self, int descriptor, child_event event, double seconds);
/* Kills the child, if it still runs, and all that it started. */
child_ending child_end(child_process *self);
/* Waits until the child exits or is late, and ends it. Only its parent may call this. */
child_ending child_wait(child_process *self, double seconds);

/* ---- In the child ---- */

enum { CHILD_NOWHERE = -1 };

/* Standard input reads nothing, and the two outputs go to these descriptors, or nowhere. */
void child_redirect(int out, int errors);
/* Starts the time again, with this limit in place of the one that the parent gave. It only writes
   to memory, so it may come before every call of a user's function. */
void child_limit(double seconds);
/* Ends as a late child does. */
_Noreturn void child_give_up(void);

#endif
