/* Starting and ending runners.
 *
 * A runner in an endless loop would outlive a program that is killed. So each has a keeper, which
 * waits for the end of a pipe that only we hold, and then kills their process group.
 */
#include "outside_parts.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static bool runners_are_loud;

void outside_set_loud(bool loud) { runners_are_loud = loud; }

int process_wait(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return status;
}

void process_redirect(int prints) {
    const int nowhere = open("/dev/null", O_RDWR);
    dup2(nowhere, STDIN_FILENO);
    dup2(prints < 0 ? nowhere : prints, STDOUT_FILENO);
    dup2(prints < 0 ? nowhere : prints, STDERR_FILENO);
    if (nowhere > STDERR_FILENO) close(nowhere);
}

const char *process_ending(int wait_status, char text[64]) {
    if (WIFSIGNALED(wait_status))
        snprintf(text, 64, "%s", strsignal(WTERMSIG(wait_status)));
    else
        snprintf(text, 64, "exit status %d", WEXITSTATUS(wait_status));
    return text;
}

static void open_pipe(int ends[2]) {
    if (pipe(ends) != 0) fault_raise(false, "cannot make a pipe: %s", strerror(errno));
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
}

/* Both sides set the group, since either may run first. A group of 0 is a new one. */
static pid_t fork_into(pid_t group) {
    const pid_t child = fork();
    if (child < 0) fault_raise(false, "cannot start a process: %s", strerror(errno));
    setpgid(child, group);
    return child;
}

void process_start(outside *self) {
    int lifeline[2], requests[2], replies[2];
    open_pipe(lifeline);
    const pid_t keeper = fork_into(0);
    if (keeper == 0) {
        process_redirect(-1);
        dup2(lifeline[0], STDIN_FILENO);
        execl("/bin/sh", "sh", "-c", "read line; kill -s KILL 0", (char *)NULL);
        _exit(1);
    }
    open_pipe(requests);
    open_pipe(replies);
    const pid_t runner = fork_into(keeper);
    if (runner == 0) {
        if (!runners_are_loud) process_redirect(-1);
        dup2(requests[0], STDIN_FILENO);
        dup2(replies[1], STDOUT_FILENO);
        signal(SIGTTOU, SIG_IGN); /* or a print to the terminal could stop it */
        outside_exec(self, "run");
    }
    close(lifeline[0]);
    close(requests[0]);
    close(replies[1]);
    fcntl(requests[1], F_SETFL, O_NONBLOCK);
    self->process = (runner_process){.pid = runner,
                                     .group = keeper,
                                     .owner = getpid(),
                                     .requests = requests[1],
                                     .replies = replies[0],
                                     .lifeline = lifeline[1]};
}

void process_leave(runner_process *process) {
    close(process->requests);
    close(process->replies);
    close(process->lifeline);
    *process = (runner_process){0};
}

int process_end(runner_process *process) {
    int status = -1;
    kill(-process->group, SIGKILL);
    if (process->owner == getpid()) {
        kill(process->pid, SIGKILL); /* it may have left the group */
        status = process_wait(process->pid);
        process_wait(process->group);
    }
    process_leave(process);
    return status;
}

double process_seconds(const runner_process *process) {
    struct timespec used = {0};
    (void)process;
#if _POSIX_CPUTIME >= 0 && !defined(__APPLE__)
    clockid_t clock;
    if (clock_getcpuclockid(process->pid, &clock) == 0) clock_gettime(clock, &used);
#endif
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}
