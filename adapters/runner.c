#include "runner.h"

#include "child.h"
#include "fault.h"
#include "shared_memory.h"
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    START_SECONDS = 20,
    SINGLES_AT_ONCE = 64, /* their replies fit in any pipe, so neither side can block the other */
    FULL_REQUEST_BYTES = 1 << 20,
    MOST_REPLY_BYTES = 1 << 24
};

/* One process of a runner, as all processes that use it must see it. */
typedef struct {
    bool greeted, busy; /* busy stays set if a process dies while it waits for a reply */
    pid_t last_user;
    warm_up_record warm_up;
} runner_life;

struct runner {
    function_caller caller; /* first, so that it leads back here */
    const user_file *file;
    /* Our own runners take more requests than the protocol has: `resume`, and but for Java `value`.
     */
    bool is_ours, tells_values;
    runner_life *life;
    child_process process;
    int requests, replies;
    byte_list request, reply;
    size_t reply_used;
};

struct runner_settings runner_settings = {.seconds = 10};

/* ---- Lines ---- */

_Noreturn static void fail_as_ended(runner *self) {
    const child_ending ending = child_end(&self->process);
    if (ending.late) fault_raise(true, "no answer in %g s", runner_settings.seconds);
    fault_raise(false, "its process ended%s%s", *ending.text ? ": " : "", ending.text);
}

_Noreturn static void fail_on_reply(runner *self, const char *wanted, const char *line) {
    child_end(&self->process);
    fault_raise(false, "it should reply %s, but wrote '%.200s'", wanted, line);
}

/* The start is timed on the wall alone: a program that forgets to flush uses no processor. */
static void await(runner *self, int descriptor, child_event event) {
    if (self->life->greeted) {
        if (!child_await(&self->process, descriptor, event, runner_settings.seconds))
            fail_as_ended(self);
    } else if (poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, START_SECONDS * 1000) == 0) {
        child_end(&self->process);
        fault_raise(true, "it was not ready after %d s", START_SECONDS);
    }
}

static void add_word(byte_list *request, const char *word) {
    while (*word) LIST_ADD(*request, *word++);
}

static void add_number(byte_list *request, int number) {
    char word[16];
    snprintf(word, sizeof word, " %d", number);
    add_word(request, word);
}

/* A runner that has gone may have said why, so that is left for the next read to find. */
static void send_request(runner *self) {
    struct sigaction before;
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, &before);
    self->life->busy = true;
    for (size_t sent = 0; sent < self->request.count;) {
        const ssize_t size =
            write(self->requests, self->request.items + sent, self->request.count - sent);
        if (size >= 0)
            sent += (size_t)size;
        else if (errno == EAGAIN || errno == EINTR)
            await(self, self->requests, CHILD_WRITABLE);
        else
            break;
    }
    sigaction(SIGPIPE, &before, NULL);
    self->request.count = 0;
}

static char *end_of_line(const runner *self) {
    const size_t left = self->reply.count - self->reply_used;
    return left ? memchr(self->reply.items + self->reply_used, '\n', left) : NULL;
}

/* The next line, which lasts until the next read. */
static const char *read_line(runner *self) {
    enum { CHUNK = 1 << 14 };
    byte_list *reply = &self->reply;
    char *end;
    if (self->reply_used == reply->count) self->reply_used = reply->count = 0;
    while (!(end = end_of_line(self))) {
        if (reply->count > MOST_REPLY_BYTES) fail_on_reply(self, "in lines", "one without end");
        if (!LIST_RESERVE(*reply, CHUNK)) out_of_memory();
        const ssize_t size = read(self->replies, reply->items + reply->count, CHUNK);
        if (size > 0)
            reply->count += (size_t)size;
        else if (size < 0 && (errno == EAGAIN || errno == EINTR))
            await(self, self->replies, CHILD_READABLE);
        else
            fail_as_ended(self);
    }
    char *line = reply->items + self->reply_used;
    self->reply_used = (size_t)(end + 1 - reply->items);
    while (end > line && (end[-1] == '\r' || end[-1] == ' ')) end--;
    *end = '\0';
    return line;
}

/* A new process is slow to start, and a crash is repeated often while it is shrunk. So after an
   error, our own runners skip all requests up to `resume`, and reply `ok` to that. */
static void resume_or_end(runner *self) {
    if (self->is_ours && self->life->greeted && self->process.parent != getpid()) {
        add_word(&self->request, "resume\n");
        send_request(self);
        self->life->busy = strcmp(read_line(self), "ok") != 0;
    } else {
        child_end(&self->process);
    }
}

/* An `error` line is a fault. */
static const char *read_reply(runner *self) {
    const char *line = read_line(self);
    if (strncmp(line, "error ", 6) != 0) return line;
    char message[sizeof fault_place->message];
    snprintf(message, sizeof message, "%s", line + 6);
    resume_or_end(self);
    fault_raise(false, "%s", message);
}

static void expect_reply(runner *self, const char *word, const char *quoted) {
    const char *line = read_reply(self);
    if (strcmp(line, word) != 0) fail_on_reply(self, quoted, line);
}

/* ---- The runner's life ---- */

static void open_pipe(int ends[2], int ours) {
    if (pipe(ends) != 0) fault_raise(false, "cannot make a pipe: %s", strerror(errno));
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    fcntl(ends[ours], F_SETFL, O_NONBLOCK);
}

static void start(runner *self) {
    int requests[2], replies[2];
    open_pipe(requests, 1);
    open_pipe(replies, 0);
    if (child_start(&self->process)) {
        child_redirect(replies[1], runner_settings.loud ? STDERR_FILENO : CHILD_NOWHERE);
        dup2(requests[0], STDIN_FILENO);
        user_file_exec(self->file, "run");
    }
    close(requests[0]);
    close(replies[1]);
    self->requests = requests[1];
    self->replies = replies[0];
}

/* One that another process started is only let go. */
void runner_stop(runner *self) {
    if (!self->process.pid) return;
    if (self->process.parent == getpid()) child_end(&self->process);
    self->process = (child_process){0};
    close(self->requests);
    close(self->replies);
}

void runner_share(runner *self) {
    if (self->process.pid && !self->life->busy) return;
    runner_stop(self);
    if (self->life) shared_free(self->life, sizeof *self->life);
    self->life = shared_allocate(sizeof *self->life);
    self->caller.warm_up = &self->life->warm_up;
    self->reply_used = self->reply.count = 0;
    start(self);
}

static bool wake(function_caller *caller) {
    runner *self = (runner *)caller;
    runner_share(self);
    if (!self->life->greeted) {
        self->life->busy = true;
        expect_reply(self, "ready", "'ready'");
        self->life->greeted = true;
        self->life->busy = false;
    }
    const pid_t last_user = self->life->last_user;
    self->life->last_user = getpid();
    return last_user != self->life->last_user;
}

/* ---- Requests ---- */

static void add_board(byte_list *request, const framed_board *board) {
    add_word(request, "board");
    add_number(request, board->rows);
    add_number(request, board->cols);
    for (int i = 0; i < board->rows * board->cols; i++) add_number(request, board->cells[i]);
    add_word(request, "\n");
}

static void show(function_caller *caller, const framed_board *board) {
    runner *self = (runner *)caller;
    add_board(&self->request, board);
    send_request(self);
    expect_reply(self, "ok", "'ok'");
    self->life->busy = false;
}

static void add_pairs(byte_list *request, const char *verb, const llk_pair *pairs, size_t count) {
    add_word(request, verb);
    add_number(request, (int)count);
    for (const llk_pair *pair = pairs; pair < pairs + count; pair++) {
        const int numbers[] = {pair->a.row, pair->a.col, pair->b.row, pair->b.col};
        for (int i = 0; i < 4; i++) add_number(request, numbers[i]);
    }
    add_word(request, "\n");
}

static void read_answers(runner *self, size_t count, bool *out, call_cost *cost) {
    static const char wanted[] = "with a time, and a 0 or 1 for each pair";
    const char *line = read_reply(self);
    char *rest;
    const double ns = strtod(line, &rest);
    if (rest == line || !isfinite(ns) || ns < 0) fail_on_reply(self, wanted, line);
    for (size_t i = 0; i < count; i++, rest += 2) {
        if (rest[0] != ' ' || (rest[1] != '0' && rest[1] != '1')) fail_on_reply(self, wanted, line);
        out[i] = rest[1] == '1';
    }
    if (*rest && strcmp(rest, " changed") != 0) fail_on_reply(self, wanted, line);
    cost->ns += ns;
    cost->changed |= *rest != '\0';
}

/* `value` is an `ask` of one pair, whose reply follows a line with what the function returned. */
static size_t ask_some_singly(runner *self, const call_list *calls, size_t first, call_cost *cost) {
    const bool notes_values = calls->notes_values && self->tells_values;
    size_t end = first;
    for (; end < calls->count && end - first < SINGLES_AT_ONCE &&
           self->request.count < FULL_REQUEST_BYTES;
         end++) {
        if (calls->reload) add_board(&self->request, calls->reload);
        add_pairs(&self->request, notes_values ? "value" : "ask", &calls->pairs[end], 1);
    }
    send_request(self);
    for (size_t i = first; i < end; i++) {
        fault_place->pair = calls->places[i];
        fault_place->in_load = true;
        if (calls->reload) expect_reply(self, "ok", "'ok'");
        fault_place->in_load = false;
        if (notes_values) /* past its "=" */
            snprintf(fault_place->returned, sizeof fault_place->returned, "%s",
                     read_reply(self) + 1);
        read_answers(self, 1, &calls->answers[i], cost);
    }
    return end;
}

static call_cost ask(function_caller *caller, const call_list *calls) {
    runner *self = (runner *)caller;
    call_cost cost = {0};
    if (!calls->singly) {
        add_pairs(&self->request, "ask", calls->pairs, calls->count);
        send_request(self);
        read_answers(self, calls->count, calls->answers, &cost);
    }
    for (size_t next = 0; calls->singly && next < calls->count;)
        next = ask_some_singly(self, calls, next, &cost);
    self->life->busy = false;
    return cost;
}

runner *runner_new(const user_file *file) {
    runner *self = must_allocate(1, sizeof *self);
    self->caller = (function_caller){.wake = wake, .show = show, .ask = ask};
    self->file = file;
    self->is_ours = strcmp(file->language, "program") != 0;
    self->tells_values = self->is_ours && strcmp(file->language, "Java") != 0;
    return self;
}

function_caller *runner_caller(runner *self) { return &self->caller; }
