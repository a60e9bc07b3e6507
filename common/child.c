#include "child.h"

#include "shared_memory.h"
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach/mach_time.h>
int proc_pid_rusage(int pid, int flavor, void *buffer); /* libproc.h needs all of BSD's names */
#endif

/* In shared memory. */
struct child_clock {
    volatile unsigned long restarts;
    volatile double seconds;
    volatile bool late;
};

static struct child_clock *own_clock; /* in a child */

static _Noreturn void cannot_start(void) {
    perror("cannot start a process");
    exit(2);
}

/* ---- The keeper: a shell that is told of each group, and kills those left when we have gone ----
 */

static const char keeper_script[] =
    "while read -r sign group; do case $sign$live in"
    "  +*) live=\"$live-$group \" ;;"
    "  *\"-$group \"*) live=${live%%\"-$group \"*}${live#*\"-$group \"} ;;"
    "esac; done; for group in $live; do kill -s KILL -- $group; done";

/* Our reading end stays open, so that a write cannot raise SIGPIPE. */
static int lifeline[2];
static pid_t kept; /* the process that the keeper serves */

static void start_keeper(void) {
    if (pipe(lifeline) != 0) cannot_start();
    for (int i = 0; i < 2; i++) fcntl(lifeline[i], F_SETFD, FD_CLOEXEC);
    fcntl(lifeline[1], F_SETFL, O_NONBLOCK);
    const pid_t keeper = fork();
    if (keeper < 0) cannot_start();
    setpgid(keeper, 0); /* out of the reach of Ctrl-C; on both sides, as either may run first */
    kept = getpid();
    if (keeper > 0) return;
    child_redirect(CHILD_NOWHERE, CHILD_NOWHERE);
    dup2(lifeline[0], STDIN_FILENO);
    execle("/bin/sh", "sh", "-c", keeper_script, (char *)NULL, (char *[]){NULL});
    _exit(1);
}

static void tell_keeper(char sign, pid_t group) {
    char line[32];
    const int size = snprintf(line, sizeof line, "%c %ld\n", sign, (long)group);
    if (write(lifeline[1], line, (size_t)size) < 0) return; /* someone has killed the keeper */
}

/* ---- Starting and ending ---- */

bool child_start(child_process *self) {
    signal(SIGCHLD, SIG_DFL); /* or an ignored one, inherited, would hide how the child ended */
    fflush(NULL);
    if (kept != getpid()) start_keeper();
    *self = (child_process){.parent = getpid(), .clock = shared_allocate(sizeof *self->clock)};
    self->pid = fork();
    if (self->pid < 0) cannot_start();
    setpgid(self->pid, 0);
    if (self->pid > 0) return false;
    own_clock = self->clock;
    tell_keeper('+', getpid());
    for (int i = 0; i < 2; i++) close(lifeline[i]);
    signal(SIGTTOU, SIG_IGN); /* or a print to the terminal could stop it */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    return true;
}

child_ending child_end(child_process *self) {
    child_ending ending = {.status = -1};
    if (self->pid <= 0) return ending;
    kill(-self->pid, SIGKILL);
    if (self->parent == getpid()) {
        int status = 0;
        kill(self->pid, SIGKILL); /* it may have left the group */
        while (waitpid(self->pid, &status, 0) < 0 && errno == EINTR) continue;
        tell_keeper('-', self->pid);
        if (WIFSIGNALED(status)) {
            ending.signal = WTERMSIG(status);
            snprintf(ending.text, sizeof ending.text, "%s", strsignal(ending.signal));
        } else {
            ending.status = WEXITSTATUS(status);
            snprintf(ending.text, sizeof ending.text, "exit status %d", ending.status);
        }
    }
    ending.late = self->clock->late;
    shared_free(self->clock, sizeof *self->clock);
    *self = (child_process){0};
    return ending;
}

/* ---- Waiting ---- */

/* 0 if it cannot be known, which leaves the limit on the wall. */
static double processor_seconds(pid_t pid) {
#ifdef __APPLE__
    struct {
        uint64_t name[2], user, system, others[8];
    } used = {0}; /* rusage_info_v0 */
    mach_timebase_info_data_t tick;
    if (mach_timebase_info(&tick) != 0 || proc_pid_rusage(pid, 0, &used) != 0) return 0;
    return (double)(used.user + used.system) * tick.numer / tick.denom / 1e9;
#else
    struct timespec used = {0};
    clockid_t clock;
    if (clock_getcpuclockid(pid, &clock) == 0) clock_gettime(clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
#endif
}

/* It is not reaped here, so that its group's number stays ours until child_end. */
static bool has_ended(const child_process *self) {
    siginfo_t news = {0};
    return waitid(P_PID, (id_t)self->pid, &news, WEXITED | WNOHANG | WNOWAIT) == 0 && news.si_pid;
}

/* The time since the child last started its clock, counted from the first look after that. */
typedef struct {
    bool started;
    unsigned long restarts;
    double processor_at_start, waited;
} time_spent;

static bool is_late(const child_process *self, time_spent *spent, double pause, double limit) {
    const double processor = processor_seconds(self->pid);
    const unsigned long restarts = self->clock->restarts;
    spent->waited += pause;
    if (!spent->started || spent->restarts != restarts)
        *spent = (time_spent){true, restarts, processor, 0};
    if (restarts) limit = self->clock->seconds;
    return limit > 0 && (processor - spent->processor_at_start > limit ||
                         spent->waited > limit * (double)CHILD_WALL_PATIENCE);
}

static void wake_up(int number) { (void)number; }

/* The wall's time is the sum of short pauses, so a run that was suspended for an hour loses only
   one of them. They start shorter still, since the child may be about to set a short limit. */
static bool watch(child_process *self, int descriptor, child_event event, double seconds,
                  const sigset_t *wakers) {
    static const double shortest_pause = 0.005, longest_pause = 0.1;
    time_spent spent = {0};
    for (bool is_first = true;; is_first = false) {
        const double limit = self->clock->restarts ? self->clock->seconds : seconds;
        const double usual = limit > 0 ? limit / 8 : is_first ? 0 : longest_pause;
        const bool ended = has_ended(self); /* its last words may still wait to be read */
        const double pause = ended ? 0 : fmin(fmax(usual, shortest_pause), longest_pause);
        fd_set wanted;
        FD_ZERO(&wanted);
        if (descriptor >= 0) FD_SET(descriptor, &wanted);
        const int ready = pselect(descriptor + 1, event == CHILD_READABLE ? &wanted : NULL,
                                  event == CHILD_WRITABLE ? &wanted : NULL, NULL,
                                  &(struct timespec){.tv_nsec = (long)(pause * 1e9)}, wakers);
        if (ready > 0) return true;
        if (ended || (ready < 0 && errno != EINTR)) return false;
        if (ready == 0 && is_late(self, &spent, pause, seconds)) break;
    }
    self->clock->late = true;
    return false;
}

/* SIGCHLD may arrive only during a pause, which it cuts short. */
bool child_await(child_process *self, int descriptor, child_event event, double seconds) {
    sigset_t only, before, wakers;
    sigemptyset(&only);
    sigaddset(&only, SIGCHLD);
    sigprocmask(SIG_BLOCK, &only, &before);
    wakers = before;
    sigdelset(&wakers, SIGCHLD);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake_up}, NULL);
    const bool is_ready = watch(self, descriptor, event, seconds, &wakers);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return is_ready;
}

child_ending child_wait(child_process *self, double seconds) {
    child_await(self, -1, CHILD_READABLE, seconds);
    return child_end(self);
}

/* ---- In the child ---- */

void child_redirect(int out, int errors) {
    const int nowhere = open("/dev/null", O_RDWR);
    dup2(nowhere, STDIN_FILENO);
    dup2(out < 0 ? nowhere : out, STDOUT_FILENO);
    dup2(errors < 0 ? nowhere : errors, STDERR_FILENO);
    if (nowhere > STDERR_FILENO) close(nowhere);
}

void child_limit(double seconds) {
    if (!own_clock) return;
    own_clock->seconds = seconds;
    own_clock->restarts++;
}

void child_give_up(void) {
    if (own_clock) own_clock->late = true;
    _exit(1);
}
