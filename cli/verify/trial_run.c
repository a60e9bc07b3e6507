/* Runs trials in a child process, so that a core may crash, hang or exit. The child notes each
   call in shared memory before it makes it; what is there when it ends names the case. */
#include "trial.h"

#include "clock.h"
#include "shared_memory.h"
#include "ticker.h"
#include <stdlib.h>
#include <unistd.h>

enum { BOARDS_PER_SECOND_BOARD = 32, QUESTIONS_AT_ONCE = 64 };

/* These are the child's. */
static const trial_runner *running;
static volatile trial_outcome *so_far;
static uint8_t *noted_answers; /* of the trial in hand, or NULL */
static bool has_runner;        /* which keeps its own time */

_Noreturn static void finish(fault_type fault) {
    so_far->fault = fault;
    if (running->fresh) outside_stop(running->options.core);
    _exit(0);
}

static void begin(trial_stage stage, size_t call) {
    so_far->stage = stage;
    so_far->call = call;
    if (!has_runner) child_limit(running->seconds);
}

static void compare(const trial *script, size_t call, bool answer) {
    so_far->answers += !so_far->second;
    if (noted_answers) noted_answers[call] = answer ? ANSWER_YES : ANSWER_NO;
    if (noted_answers || answer == script->calls.items[call].linked) return;
    so_far->call = call;
    finish(answer ? FAULT_INVENTED : FAULT_MISSED);
}

static bool is_question_for_function(const llk_board *board, llk_pair pair) {
    const int32_t kind = llk_get(board, pair.a);
    return kind > 0 && kind == llk_get(board, pair.b) &&
           (pair.a.row != pair.b.row || pair.a.col != pair.b.col);
}

/* A function has no batch of its own, so it is asked once. One in another process is sent several
   questions at a time, and a fault then tells which of them it was. */
static void ask_function(llk_board *board, const trial *script, size_t first, size_t end) {
    const size_t most = has_runner && !running->notes_values ? QUESTIONS_AT_ONCE : 1;
    for (size_t count; first < end; first += count) {
        llk_pair pairs[QUESTIONS_AT_ONCE];
        bool answers[QUESTIONS_AT_ONCE];
        count = end - first < most ? end - first : most;
        for (size_t i = 0; i < count; i++) pairs[i] = script->calls.items[first + i].pair;
        begin(STAGE_SINGLE, first);
        llk_linked_many(board, pairs, count, answers);
        for (size_t i = 0; i < count; i++)
            if (is_question_for_function(board, pairs[i])) compare(script, first + i, answers[i]);
        ticker_add(count);
        if (running->deadline > 0 && clock_seconds() > running->deadline) {
            so_far->out_of_time = true;
            finish(FAULT_NONE);
        }
    }
}

/* Asks the calls from `first` up to `end`, one by one and then together. */
static void ask_core(llk_board *board, const trial *script, size_t first, size_t end) {
    const size_t count = end - first;
    llk_pair *pairs = must_allocate(count, sizeof *pairs);
    bool *answers = must_allocate(count, sizeof *answers);
    const double start = clock_seconds();
    size_t linked = 0;
    for (size_t i = 0; i < count; i++) {
        const trial_call *call = &script->calls.items[first + i];
        begin(STAGE_SINGLE, first + i);
        compare(script, first + i, llk_linked(board, call->pair.a, call->pair.b));
        pairs[i] = call->pair;
        answers[i] = !call->linked; /* so that an answer left unwritten is wrong */
        linked += call->linked;
    }
    begin(STAGE_BATCH, end - 1);
    child_limit(running->seconds + 4 * (clock_seconds() - start));
    const size_t reported = llk_linked_many(board, pairs, count, answers);
    for (size_t i = 0; i < count; i++) compare(script, first + i, answers[i]);
    if (reported != linked) finish(FAULT_MISCOUNTED);
    ticker_add(2 * count);
    free(answers);
    free(pairs);
}

/* NULL if the core does not support the board. */
static llk_board *build(const trial *script) {
    begin(STAGE_BUILD, 0);
    llk_board *board;
    const llk_status status = llk_board_new_with(&board, script->rows, script->cols, script->cells,
                                                 script->rules, &running->options);
    if (status != LLK_OK && !(status == LLK_UNSUPPORTED && running->options.core))
        finish(FAULT_REFUSED);
    return board;
}

/* The second board, if there is one, is asked the same questions first. Its answers do not count.
 */
static void follow(llk_board *board, llk_board *second, const trial *script) {
    const trial_call *calls = script->calls.items;
    for (size_t i = 0, end; i < script->calls.count; i = end) {
        end = i + 1;
        if (calls[i].is_set) {
            begin(STAGE_SET, i);
            if (llk_set(board, calls[i].pair.a, calls[i].cell) != LLK_OK) finish(FAULT_REFUSED);
            so_far->updates += !so_far->second;
            continue;
        }
        while (end < script->calls.count && !calls[end].is_set) end++;
        for (size_t k = i; second && k < end && k < i + QUESTIONS_AT_ONCE; k++) {
            begin(STAGE_SINGLE, k);
            llk_linked(second, calls[k].pair.a, calls[k].pair.b);
        }
        (outside_is_function(running->options.core) ? ask_function : ask_core)(board, script, i,
                                                                               end);
    }
}

static void release(llk_board *board, const trial *script) {
    begin(STAGE_FREE, script->calls.count);
    llk_board_free(board);
}

static void run_beside_second(const trial *script, second_board order) {
    trial other = trial_second_board(script, running->options.core);
    so_far->second = order;
    llk_board *second = order == SECOND_BUILT_EARLIER ? build(&other) : NULL;
    llk_board *board = build(script);
    if (order == SECOND_BUILT_LATER) second = build(&other);
    follow(board, second, script);
    release(second, script);
    release(board, script);
    so_far->second = SECOND_NONE;
    trial_free(&other);
}

static void run_one(const trial *script) {
    bool is_due = true;
    if (!running->never_alone) {
        llk_board *board = build(script);
        if (!board) return;
        so_far->settings |= trial_setting(script->rules);
        is_due = so_far->boards++ % BOARDS_PER_SECOND_BOARD == 0 || script->path;
        follow(board, NULL, script);
        release(board, script);
    }
    if (!is_due || noted_answers || trial_area(script) > TRIAL_SMALL_AREA) return;
    run_beside_second(script, SECOND_BUILT_EARLIER);
    run_beside_second(script, SECOND_BUILT_LATER);
}

_Noreturn static void be_the_child(const trial_runner *runner, const trial *trials, size_t count) {
    const int prints = runner->loud ? STDERR_FILENO : CHILD_NOWHERE;
    child_redirect(prints, prints);
    if (runner->loud) setvbuf(stdout, NULL, _IONBF, 0);
    running = runner;
    noted_answers = runner->answers;
    has_runner = outside_has_runner(runner->options.core);
    begin(STAGE_BUILD, 0);
    outside_set_limit(runner->seconds);
    outside_set_loud(runner->loud);
    if (runner->notes_values) outside_note_values(runner->options.core);
    for (size_t i = 0; i < count; i++) {
        so_far->trial = i;
        if (!(runner->skipped & trial_setting(trials[i].rules))) run_one(&trials[i]);
        if (noted_answers) noted_answers += trials[i].calls.count;
    }
    finish(FAULT_NONE);
}

/* A new process of a language such as Java spends a while on its first call. */
trial_runner trial_brief(trial_runner runner) {
    runner.seconds *= outside_has_runner(runner.options.core) ? 0.1 : 0.01;
    return runner;
}

trial_outcome trials_run(const trial_runner *runner, const trial *trials, size_t count) {
    trial_outcome *shared = shared_allocate(sizeof *shared);
    shared->fault = FAULT_CRASHED; /* until the child says otherwise */
    (runner->fresh ? outside_stop : outside_share)(runner->options.core);
    child_process child;
    if (child_start(&child)) {
        so_far = shared;
        be_the_child(runner, trials, count);
    }
    const child_ending ending = child_wait(&child, CHILD_NO_LIMIT);
    trial_outcome outcome = *shared;
    outcome.ending = ending;
    outside_take_fault(&outcome.cause);
    if (outcome.fault == FAULT_CRASHED && (outcome.cause.hung || ending.late))
        outcome.fault = FAULT_HUNG;
    const bool ended = outcome.fault == FAULT_CRASHED || outcome.fault == FAULT_HUNG;
    if (ended && outcome.stage == STAGE_SINGLE) outcome.call += outcome.cause.pair;
    shared_free(shared, sizeof *shared);
    return outcome;
}
