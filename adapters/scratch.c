#include "scratch.h"

#include "child.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* A line, or the end of the pipe, wakes it. In a group of its own, it does not feel Ctrl-C. */
_Noreturn static void become_remover(int lifeline, const char *path) {
    setpgid(0, 0);
    child_redirect(CHILD_NOWHERE, CHILD_NOWHERE);
    dup2(lifeline, STDIN_FILENO);
    execl("/bin/sh", "sh", "-c", "read line; command -p rm -rf -- \"$1\"", "sh", path,
          (char *)NULL);
    _exit(1);
}

bool scratch_make(scratch_folder *folder, char *pattern) {
    if (pipe(folder->lifeline) != 0) return false;
    for (int i = 0; i < 2; i++) fcntl(folder->lifeline[i], F_SETFD, FD_CLOEXEC);
    const bool made = mkdtemp(pattern) != NULL;
    folder->remover = made ? fork() : -1;
    if (folder->remover == 0) become_remover(folder->lifeline[0], pattern);
    if (folder->remover > 0) {
        setpgid(folder->remover, 0); /* either side may run first */
        return true;
    }
    if (made) rmdir(pattern);
    for (int i = 0; i < 2; i++) close(folder->lifeline[i]);
    return false;
}

/* Forked children hold the pipe too, so closing it is not enough. Our own reading end has stayed
   open, so that the write cannot raise SIGPIPE. */
void scratch_remove(scratch_folder *folder) {
    const bool is_told = write(folder->lifeline[1], "\n", 1) == 1;
    while (is_told && waitpid(folder->remover, NULL, 0) < 0 && errno == EINTR) continue;
    for (int i = 0; i < 2; i++) close(folder->lifeline[i]);
}
