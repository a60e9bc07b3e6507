/* The long calls. Each releases the GIL, and works on a copy of the board. */
#include "extension.h"

#include <math.h>

#ifdef _WIN32
#include <windows.h>
static double seconds_now(void) { return (double)GetTickCount64() / 1e3; }
#else
#include <time.h>
static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
#endif

#define SOLVE_SECONDS 10.0
#define HINT_SECONDS 1.0
/* Taking the GIL back from a busy thread costs 5 ms, so look for Ctrl-C only this often. */
#define SIGNAL_SECONDS 0.05

static const char *const verdict_names[] = {"solvable", "unsolvable", "unknown"};

typedef struct {
    llk_solve_options options;
    llk_board *copy;
    PyThreadState *thread;
    double deadline, next_signal_check;
    bool interrupted; /* a signal's handler has raised an exception */
} search;

static bool should_stop(void *context) {
    search *run = context;
    const double now = seconds_now();
    if (now >= run->next_signal_check && !run->interrupted) {
        PyEval_RestoreThread(run->thread);
        run->interrupted = PyErr_CheckSignals() != 0;
        run->thread = PyEval_SaveThread();
        run->next_signal_check = seconds_now() + SIGNAL_SECONDS;
    }
    return run->interrupted || now >= run->deadline;
}

/* `limit` holds the default, and keeps it if `seconds` is NULL. */
static bool read_seconds(PyObject *seconds, double *limit) {
    if (seconds) *limit = seconds == Py_None ? HUGE_VAL : PyFloat_AsDouble(seconds);
    if (*limit >= 0) return true;
    PyObject *type = PyErr_Occurred() ? PyExc_TypeError : PyExc_ValueError;
    PyErr_Clear();
    PyErr_Format(type, "seconds must be a number from 0 up, or None, not %R", seconds);
    return false;
}

static bool read_budget(search *run, PyObject *seconds, double limit, PyObject *steps) {
    long long max_steps = 0;
    if (!read_seconds(seconds, &limit) ||
        (steps != Py_None && !read_integer(steps, "steps", 1, LLONG_MAX, &max_steps)))
        return false;
    const double now = seconds_now();
    *run = (search){.options = {(uint64_t)max_steps, should_stop, run},
                    .deadline = now + limit,
                    .next_signal_check = now + SIGNAL_SECONDS};
    return true;
}

static PyObject *solve_copy(search *run, llk_pair *moves, size_t capacity) {
    llk_solution solution;
    run->thread = PyEval_SaveThread();
    const llk_status status = llk_solve(run->copy, &run->options, moves, capacity, &solution);
    PyEval_RestoreThread(run->thread);
    if (run->interrupted) return NULL;
    if (status != LLK_OK) return refuse(status, "cannot solve");
    return PyObject_CallMethod(results_module, "Solution", "sNsK", verdict_names[solution.verdict],
                               new_pair_list(moves, solution.count), solution.reason,
                               (unsigned long long)solution.steps);
}

PyObject *solving_solve(PyObject *self, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"seconds", "steps", NULL};
    PyObject *seconds = NULL, *steps = Py_None;
    search run;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "|OO:solve", names, &seconds, &steps) ||
        !read_budget(&run, seconds, SOLVE_SECONDS, steps))
        return NULL;
    if (llk_board_clone(&run.copy, board_of(self)) != LLK_OK) return PyErr_NoMemory();
    const size_t capacity = llk_tiles_left(run.copy) / 2;
    llk_pair *moves = allocate_items(capacity, sizeof *moves);
    PyObject *solution = moves ? solve_copy(&run, moves, capacity) : NULL;
    PyMem_Free(moves);
    llk_board_free(run.copy);
    return solution;
}

static void swap_boards(board_object *self, search *run) {
    llk_board *board = self->board;
    self->board = run->copy;
    run->copy = board;
}

/* A board remembers the solution behind its safe hints. So the search takes the board itself,
   and other threads get the copy, which stays only if they change it. */
static llk_status find_safe_hint(board_object *self, search *run, llk_pair *move,
                                 llk_verdict *verdict) {
    /* To follow that solution takes no search, and less time than the copy would. */
    if (self->has_plan) {
        const llk_status status =
            llk_safe_hint(self->board, &(llk_solve_options){.max_steps = 1}, move, verdict);
        if (status != LLK_OK || *verdict != LLK_UNKNOWN) return status;
    }
    if (llk_board_clone(&run->copy, self->board) != LLK_OK) return LLK_NO_MEMORY;
    const uint64_t changes = self->changes;
    swap_boards(self, run);
    run->thread = PyEval_SaveThread();
    const llk_status status = llk_safe_hint(run->copy, &run->options, move, verdict);
    PyEval_RestoreThread(run->thread);
    if (self->changes == changes) swap_boards(self, run);
    self->has_plan = *verdict == LLK_SOLVABLE;
    llk_board_free(run->copy);
    return status;
}

PyObject *solving_hint(PyObject *self, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"safe", "seconds", "steps", NULL};
    PyObject *seconds = NULL, *steps = Py_None;
    int safe = false;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "|O&OO:hint", names, read_flag, &safe,
                                     &seconds, &steps))
        return NULL;
    llk_pair move;
    llk_verdict verdict = LLK_UNKNOWN;
    llk_status status;
    if (safe) {
        search run;
        if (!read_budget(&run, seconds, HINT_SECONDS, steps)) return NULL;
        status = find_safe_hint((board_object *)self, &run, &move, &verdict);
        if (run.interrupted) return NULL;
    } else {
        status = llk_hint(board_of(self), &move);
    }
    if (status == LLK_NO_MOVE) return new_none();
    if (status != LLK_OK) return refuse(status, "cannot give a hint");
    if (!safe) return new_pair(move);
    return PyObject_CallMethod(results_module, "Hint", "Ns", new_pair(move),
                               verdict_names[verdict]);
}

PyObject *solving_deal(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *layout, *seed, *given_copies, *given_kinds;
    int solvable;
    long long copies, kinds;
    llk_deal_options options;
    if (!PyArg_ParseTuple(arguments, "O!OOOO&", board_type, &layout, &seed, &given_copies,
                          &given_kinds, read_flag, &solvable) ||
        !read_seed(seed, &options.seed) ||
        !read_integer(given_copies, "copies", LLK_RANDOM_COPIES, INT_MAX, &copies) ||
        !read_integer(given_kinds, "kinds", 0, INT32_MAX, &kinds))
        return NULL;
    options.copies = (int)copies;
    options.kinds = (int32_t)kinds;
    options.solvable = solvable;
    const size_t count = solvable ? llk_tiles_left(board_of(layout)) / 2 : 0;
    PyObject *solution = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(count * sizeof(llk_pair)));
    if (!solution) return NULL;
    llk_pair *moves = (void *)PyBytes_AsString(solution);
    llk_board *board = NULL;
    llk_status status = llk_board_clone(&board, board_of(layout));
    PyThreadState *thread = PyEval_SaveThread();
    if (status == LLK_OK) status = llk_deal(board, &options, moves, count, NULL);
    PyEval_RestoreThread(thread);
    if (status != LLK_OK) llk_board_free(board);
    PyObject *dealt = status == LLK_OK
                          ? wrap_board(board, names_of(layout), solvable ? solution : NULL)
                          : refuse(status, "cannot deal");
    Py_DECREF(solution);
    return dealt;
}
