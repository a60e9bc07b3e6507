#include "ticker.h"

#include "clock.h"
#include "outside.h"
#include "shared_memory.h"
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

static const double terminal_seconds = 0.25, stream_seconds = 5;

static FILE *stream;
static bool is_terminal;
static double started;
static const llk_core *core_in_hand;
static const char *step;
static struct {
    double last_shown;
    uint64_t answers;
} * shared;

void ticker_start(void) {
    stream = fdopen(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "w");
    is_terminal = isatty(STDERR_FILENO);
    shared = shared_allocate(sizeof *shared);
    shared->last_shown = started = clock_seconds();
}

void ticker_step(const llk_core *core, const char *doing) {
    core_in_hand = core;
    step = doing;
}

void ticker_add(size_t answers) {
    if (!stream || !step) return;
    shared->answers += answers;
    const double now = clock_seconds();
    if (now - shared->last_shown < (is_terminal ? terminal_seconds : stream_seconds)) return;
    shared->last_shown = now;
    if (!is_terminal && !outside_path(core_in_hand)) return;
    fputs(is_terminal ? "\r" : "# ", stream);
    text_write_terminal(stream, core_in_hand ? llk_core_name(core_in_hand) : "auto");
    fprintf(stream, ": %s (%" PRIu64 " answers so far, %.0f s)%s", step, shared->answers,
            now - started, is_terminal ? "\033[K" : "\n");
    fflush(stream);
}

void ticker_end(void) {
    if (!stream) return;
    if (is_terminal) fputs("\r\033[K", stream);
    fclose(stream);
    stream = NULL;
}
