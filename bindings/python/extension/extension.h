/* What the files of the Python extension share.
 *
 * A function that returns false or NULL has set an exception.
 *
 * Threads: a method reads all its arguments, then calls the library, then builds its answer from
 * memory of its own. No Python code runs in the middle part, so the GIL makes each call one step.
 * Long calls release the GIL, and work on a copy of the board that no other thread can reach.
 */
#ifndef LLK_EXTENSION_H
#define LLK_EXTENSION_H

#define Py_LIMITED_API 0x030A0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "llk.h"

/* The user's numbers for an empty cell and for a wall. */
typedef struct {
    long long empty, wall;
} cell_names;

typedef struct {
    PyObject ob_base;
    llk_board *board;
    cell_names names;
    PyObject *solution; /* NULL, or bytes that hold the llk_pairs of a solvable deal */
    uint64_t changes;   /* counts the calls that may have changed the board */
    bool has_plan;      /* the last safe hint found a win */
} board_object;

static inline llk_board *board_of(PyObject *self) { return ((board_object *)self)->board; }
static inline cell_names names_of(PyObject *self) { return ((board_object *)self)->names; }

static inline llk_board *board_to_change(PyObject *self) {
    ((board_object *)self)->changes++;
    return board_of(self);
}

/* Newer headers leave out the reference that Python 3.10 and 3.11 need in Py_RETURN_NONE. */
static inline PyObject *new_none(void) { return Py_NewRef(Py_None); }

/* ---- module.c ---- */

extern PyObject *arrays_module, *results_module, *text_module; /* llk._arrays, and so on */
extern PyTypeObject *board_type;

/* Raises llk.Error as "ACTION: cause", or MemoryError. Returns NULL. */
PyObject *refuse(llk_status status, const char *action_format, ...);

/* ---- positions.c ---- */

bool read_integer(PyObject *value, const char *what, long long least, long long most,
                  long long *out);
bool read_seed(PyObject *value /* or NULL for the default */, uint64_t *seed);
int read_flag(PyObject *value, void *flag); /* for "O&", into an int */
bool read_any_position(PyObject *value, llk_pos *at);
bool read_pair(PyObject *value, llk_pair *pair);
void refuse_argument_count(const char *method, Py_ssize_t count);
PyObject *new_pair(llk_pair pair);
PyObject *new_position_list(const llk_pos *positions, size_t count);
PyObject *new_pair_list(const llk_pair *pairs, size_t count);

/* The usual position, a tuple of two small ints, takes the short way. */
static inline bool read_position(PyObject *value, llk_pos *at) {
    if (PyTuple_CheckExact(value) && Py_SIZE(value) == 2) {
        PyObject *row = PyTuple_GetItem(value, 0), *col = PyTuple_GetItem(value, 1);
        if (PyLong_CheckExact(row) && PyLong_CheckExact(col)) {
            const size_t r = (size_t)PyLong_AsSsize_t(row), c = (size_t)PyLong_AsSsize_t(col);
            *at = (llk_pos){(int32_t)r, (int32_t)c};
            if ((r | c) <= INT32_MAX) return true;
            PyErr_Clear();
        }
    }
    return read_any_position(value, at);
}

static inline bool read_two_positions(const char *method, PyObject *const *arguments,
                                      Py_ssize_t count, llk_pair *pair) {
    if (count != 2) {
        refuse_argument_count(method, count);
        return false;
    }
    return read_position(arguments[0], &pair->a) && read_position(arguments[1], &pair->b);
}

/* ---- numbers.c ---- */

/* The results of these two go to PyMem_Free. */
int32_t *read_cells(PyObject *rows, cell_names names, llk_pos *size);
llk_pair *read_pairs(PyObject *pairs, size_t *count);
bool encode_cell(cell_names names, long long value, llk_pos at, int32_t *cell);
PyObject *decode_cell(cell_names names, int32_t cell);
void *allocate_items(size_t count, size_t size);

/* ---- board.c, play.c and solving.c: the parts of Board ---- */

extern PyType_Spec board_spec;
/* Takes over `board`, even if it fails. `solution` is borrowed, and may be NULL. */
PyObject *wrap_board(llk_board *board, cell_names names, PyObject *solution);

PyObject *play_linked(PyObject *self, PyObject *const *arguments, Py_ssize_t count);
PyObject *play_linked_many(PyObject *self, PyObject *pairs);
PyObject *play_path(PyObject *self, PyObject *const *arguments, Py_ssize_t count);
PyObject *play_moves(PyObject *self, PyObject *unused);
PyObject *play_remove(PyObject *self, PyObject *const *arguments, Py_ssize_t count);
PyObject *play_remove_tiles(PyObject *self, PyObject *tiles);
PyObject *play_shuffle(PyObject *self, PyObject *arguments, PyObject *keywords);
PyObject *play_undo(PyObject *self, PyObject *unused);
PyObject *play_moved(PyObject *self, PyObject *unused);
PyObject *play_forget_history(PyObject *self, PyObject *unused);

PyObject *solving_solve(PyObject *self, PyObject *arguments, PyObject *keywords);
PyObject *solving_hint(PyObject *self, PyObject *arguments, PyObject *keywords);
PyObject *solving_deal(PyObject *module, PyObject *arguments);

#endif
