/* Each proof has a process of its own, so that it can be stopped anywhere. */
#include "command.h"

#include "child.h"
#include "clock.h"
#include "text.h"
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

volatile sig_atomic_t is_interrupted;

static void on_interrupt(int number) { is_interrupted = number; }

void attempts_count(const attempt *attempts, size_t count, size_t *done, size_t *all) {
    *done = *all = 0;
    for (const attempt *one = attempts; one < attempts + count; one++) {
        if (one->result.status == PROOF_UNSUPPORTED) continue;
        const size_t cells = (size_t)one->task.rows * (size_t)one->task.cols;
        *all += cells * (cells - 1);
        *done += one->result.right_when_fresh ? cells * (cells - 1) : one->result.pairs_done;
    }
}

/* On a terminal it is one line, which is drawn again. */
static void show_progress(const attempt *attempts, size_t count, const char *label,
                          double seconds) {
    size_t covered, all, done = 0, cells = 0, rounds = 0;
    attempts_count(attempts, count, &covered, &all);
    for (const attempt *one = attempts; one < attempts + count; one++) {
        done += one->result.pairs_done;
        cells += one->result.cells_done;
        if (one->result.status == PROOF_OPEN && one->result.rounds_done > rounds)
            rounds = one->result.rounds_done;
    }
    text_write_terminal(stderr, label);
    fprintf(stderr, ": %zu of %zu pairs", done, all);
    if (cells) fprintf(stderr, ", %zu updates", cells);
    if (rounds) fprintf(stderr, ", round %zu", rounds + 1);
    fprintf(stderr, ", %.0f s%s", seconds, isatty(STDERR_FILENO) ? "\033[K\r" : "\n");
}

/* Returns a descriptor that becomes readable when the process ends. */
static int start(attempt *self, child_process *child) {
    int ends[2];
    if (pipe(ends) != 0) {
        perror("llk-prove");
        exit(2);
    }
    if (child_start(child)) {
        proof_run(&self->task, &self->result);
        self->seconds = (double)clock() / CLOCKS_PER_SEC;
        _exit(0);
    }
    close(ends[1]);
    return ends[0];
}

/* Where one is open only about later calls, the others may still cover their first. */
static bool is_worth_waiting(const attempt *attempts, const struct pollfd *ends, size_t count,
                             const attempt *open) {
    if (open && !open->result.right_when_fresh) return false;
    for (size_t i = 0; i < count; i++)
        if (ends[i].fd >= 0 && !(open && attempts[i].result.right_when_fresh)) return true;
    return false;
}

attempt *attempts_run(attempt *attempts, size_t count, const char *label, double seconds) {
    child_process children[MOST_SETTINGS] = {{0}};
    struct pollfd ends[MOST_SETTINGS];
    fflush(stdout);
    for (size_t i = 0; i < count; i++)
        ends[i] = (struct pollfd){start(&attempts[i], &children[i]), POLLIN, 0};
    struct sigaction catch = {.sa_handler = on_interrupt}, before;
    sigaction(SIGINT, &catch, &before);

    const double began = clock_seconds(), interval = isatty(STDERR_FILENO) ? 0.5 : 15;
    double shown = 0, spent = 0;
    attempt *open = NULL;
    while (is_worth_waiting(attempts, ends, count, open) && !is_interrupted && spent < seconds) {
        const int ended = poll(ends, (nfds_t)count, 100);
        for (size_t i = 0; ended > 0 && i < count; i++) {
            if (!ends[i].revents) continue;
            const child_ending ending = child_wait(&children[i], CHILD_NO_LIMIT);
            close(ends[i].fd);
            ends[i].fd = -1;
            proof_result *result = &attempts[i].result;
            if (ending.status != 0) {
                result->status = PROOF_OPEN;
                snprintf(result->why, sizeof result->why, "the prover ended with %s", ending.text);
            }
            if (result->status == PROOF_OPEN && (!open || !result->right_when_fresh))
                open = &attempts[i];
        }
        spent = clock_seconds() - began;
        if (spent >= shown + interval) show_progress(attempts, count, label, shown = spent);
    }
    if (shown > 0 && isatty(STDERR_FILENO)) fputs("\033[K", stderr);

    for (size_t i = 0; i < count; i++) {
        if (ends[i].fd < 0) continue;
        child_end(&children[i]);
        close(ends[i].fd);
        if (open) continue;
        open = &attempts[i];
        open->result.suspect_count = 0;
        snprintf(open->result.why, sizeof open->result.why,
                 is_interrupted ? "it was interrupted" : "its %g s ran out (PROVE_SECONDS=)",
                 seconds);
    }
    sigaction(SIGINT, &before, NULL);
    return open;
}
