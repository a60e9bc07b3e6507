/* The supervisor of child processes. */
#include "child.h"
#include "testing.h"
#include <poll.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

static const double ample = 60;

static void use_processor(double seconds) {
    for (const clock_t start = clock(); clock() - start < (clock_t)(seconds * CLOCKS_PER_SEC);)
        continue;
}

static _Noreturn void sleep_for_ever(void) {
    for (;;) pause();
}

static void test_an_ending_is_known_though_sigchld_was_ignored(void **state) {
    (void)state;
    child_process child;
    signal(SIGCHLD, SIG_IGN);
    if (child_start(&child)) _exit(3);
    child_ending ending = child_wait(&child, CHILD_NO_LIMIT);
    assert_false(ending.late);
    assert_int_equal(ending.status, 3);
    assert_string_equal(ending.text, "exit status 3");

    signal(SIGCHLD, SIG_IGN);
    if (child_start(&child)) _exit(raise(SIGKILL));
    ending = child_wait(&child, ample);
    assert_false(ending.late);
    assert_int_equal(ending.signal, SIGKILL);
}

static void test_a_child_that_spins_sleeps_or_gives_up_is_late(void **state) {
    (void)state;
    for (int way = 0; way < 4; way++) {
        child_process child;
        if (child_start(&child)) {
            sigset_t all;
            sigfillset(&all);
            sigprocmask(SIG_BLOCK, &all, NULL);
            if (way == 0) use_processor(ample);
            if (way == 2) child_limit(0.01);
            if (way == 3) child_give_up();
            sleep_for_ever();
        }
        assert_true(child_wait(&child, way < 2 ? 0.01 : CHILD_NO_LIMIT).late);
    }
}

static void test_each_limit_starts_the_time_again(void **state) {
    (void)state;
    child_process child;
    if (child_start(&child)) {
        for (int i = 0; i < 400; i++) {
            child_limit(0.2);
            use_processor(0.001);
        }
        _exit(0);
    }
    const child_ending ending = child_wait(&child, 0.2);
    assert_false(ending.late);
    assert_int_equal(ending.status, 0);
}

/* Its grandchild says "x", and then holds the pipe open for as long as it lives. */
static void start_family(child_process *child, int pipe_end, bool exits) {
    if (!child_start(child)) return;
    if (fork() > 0 && !exits) sleep_for_ever();
    if (getpid() == getpgrp()) _exit(0);
    alarm((unsigned)ample);
    if (write(pipe_end, "x", 1) != 1) _exit(1);
    sleep_for_ever();
}

static void expect_bytes(int descriptor, int count) {
    char letter;
    assert_int_equal(poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, 30000), 1);
    assert_int_equal(read(descriptor, &letter, 1), count);
}

static void test_no_grandchild_outlives_its_parent(void **state) {
    (void)state;
    int ends[2];
    child_process child;
    assert_int_equal(pipe(ends), 0);
    start_family(&child, ends[1], true);
    close(ends[1]);
    expect_bytes(ends[0], 1);
    assert_false(child_await(&child, ends[0], CHILD_READABLE, ample));
    assert_int_equal(child_end(&child).status, 0);
    expect_bytes(ends[0], 0);
    close(ends[0]);
}

static void test_nothing_outlives_a_supervisor_that_is_killed(void **state) {
    (void)state;
    int ends[2];
    child_process supervisor;
    assert_int_equal(pipe(ends), 0);
    if (child_start(&supervisor)) {
        child_process first, ended, last;
        start_family(&first, ends[1], false);
        if (child_start(&ended)) _exit(0);
        start_family(&last, ends[1], false);
        child_wait(&ended, ample);
        if (write(ends[1], "x", 1) != 1) _exit(1);
        sleep_for_ever();
    }
    close(ends[1]);
    assert_true(child_await(&supervisor, ends[0], CHILD_READABLE, ample));
    for (int i = 0; i < 3; i++) expect_bytes(ends[0], 1);
    child_end(&supervisor);
    expect_bytes(ends[0], 0);
    close(ends[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_an_ending_is_known_though_sigchld_was_ignored),
        cmocka_unit_test(test_a_child_that_spins_sleeps_or_gives_up_is_late),
        cmocka_unit_test(test_each_limit_starts_the_time_again),
        cmocka_unit_test(test_no_grandchild_outlives_its_parent),
        cmocka_unit_test(test_nothing_outlives_a_supervisor_that_is_killed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
