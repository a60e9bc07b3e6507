#include "worker.h"
#include "fault_report.h"
#include "llk_core.h"
#include "outside.h"
#include "shared_memory.h"
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

enum { FREE_SECONDS = 10 };

typedef enum { JOB_BUILD, JOB_RUN, JOB_END } job;

/* The same message goes out and comes back. Its pointers mean the same in both processes. */
typedef struct {
    job task;
    timed_pass pass;
    char label[WORKER_LABEL_SIZE];
    bool has_board, touched_new_pages;
    double index_bytes;
    const char *chosen;
} message;

static bool send_message(int socket, const message *sent) {
    return send(socket, sent, sizeof *sent, MSG_NOSIGNAL) == (ssize_t)sizeof *sent;
}

static bool receive_message(int socket, message *received) {
    return recv(socket, received, sizeof *received, MSG_WAITALL) == (ssize_t)sizeof *received;
}

/* ---- The child ---- */

static long page_faults(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? usage.ru_minflt : 0;
}

static void do_job(contender *who, message *asked) {
    const long faults = page_faults();
    asked->pass.label = asked->label;
    if (asked->task == JOB_BUILD) timed_build(&asked->pass, asked->pass.work->recipe.cells);
    if (asked->task == JOB_RUN) timed_run(&asked->pass);
    if (asked->task == JOB_END) {
        llk_board_free(who->board);
        who->board = NULL;
    }
    asked->touched_new_pages = page_faults() != faults;
    asked->has_board = who->board != NULL;
    if (!who->board) return;
    const llk_core *core = llk_board_core(who->board);
    const bool is_untold = (core->build || core->update) && !core->bytes;
    asked->index_bytes = is_untold ? NAN : (double)llk_board_index_bytes(who->board);
    asked->chosen = llk_core_name(core);
}

static _Noreturn void serve(contender *who, int socket) {
    /* A handler, such as a sanitizer's, would hide which signal ended the process. */
    static const int endings[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) signal(endings[i], SIG_DFL);
    /* A core's prints must not fill the terminal, and it must not wait for typing. */
    child_redirect(CHILD_NOWHERE, *who->language ? CHILD_NOWHERE : STDERR_FILENO);
    for (message asked; receive_message(socket, &asked);) {
        do_job(who, &asked);
        if (!send_message(socket, &asked)) break;
    }
    _exit(0);
}

/* ---- The parent ---- */

static void start(worker *self) {
    int ends[2];
    outside_share(self->who->options.core); /* one warm runner serves every case */
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        perror("llk-bench: cannot start a process");
        exit(2);
    }
    self->progress = shared_allocate(sizeof *self->progress);
    self->progress->quiet = true;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    const bool is_child = child_start(&self->child);
    close(ends[is_child ? 0 : 1]);
    if (is_child) serve(self->who, ends[1]);
    self->socket = ends[0];
}

static child_ending end_process(worker *self) {
    const child_ending ending = child_end(&self->child);
    close(self->socket);
    shared_free(self->progress, sizeof *self->progress);
    self->has_board = false;
    return ending;
}

static worker_outcome find_cause(worker *self, const timed_pass *pass) {
    const timed_progress progress = *self->progress;
    const child_ending ending = end_process(self);
    self->failed = fault_report(&(bench_fault){.options = self->options,
                                               .who = self->who,
                                               .label = self->label,
                                               .work = pass->work,
                                               .progress = progress,
                                               .ending = ending});
    return self->failed ? WORKER_FAILED : WORKER_CUT_OFF;
}

static worker_outcome ask(worker *self, job task, timed_pass *pass, double seconds) {
    if (self->failed) return WORKER_FAILED;
    if (!self->child.pid) start(self);
    if (pass->label) snprintf(self->label, sizeof self->label, "%s", pass->label);
    message sent;
    memset(&sent, 0, sizeof sent); /* its padding too */
    sent.task = task;
    sent.pass = *pass;
    sent.pass.progress = self->progress;
    memcpy(sent.label, self->label, sizeof sent.label);
    if (!send_message(self->socket, &sent) ||
        !child_await(&self->child, self->socket, CHILD_READABLE, seconds) ||
        !receive_message(self->socket, &sent))
        return find_cause(self, pass);
    /* Only the results come back: a core may have written over the rest. */
    pass->watch = sent.pass.watch;
    pass->operations = sent.pass.operations;
    pass->done = sent.pass.done;
    pass->checked = sent.pass.checked;
    pass->out_of_memory = sent.pass.out_of_memory;
    self->has_board = sent.has_board;
    self->touched_new_pages = sent.touched_new_pages;
    self->index_bytes = sent.index_bytes;
    self->chosen = sent.chosen;
    if (!pass->out_of_memory) return WORKER_DONE;
    end_process(self);
    return WORKER_NO_MEMORY;
}

worker_outcome worker_build(worker *self, timed_pass *pass, double seconds) {
    return ask(self, JOB_BUILD, pass, seconds);
}

worker_outcome worker_run(worker *self, timed_pass *pass, double seconds) {
    return ask(self, JOB_RUN, pass, seconds);
}

void worker_stop(worker *self) {
    if (self->child.pid) ask(self, JOB_END, &(timed_pass){0}, FREE_SECONDS);
    if (self->child.pid) end_process(self);
}
