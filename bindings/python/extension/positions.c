/* Integers, positions and pairs, to and from Python. */
#include "extension.h"

static PyObject *as_int(PyObject *value, const char *what) {
    if (!PyIndex_Check(value))
        return PyErr_Format(PyExc_TypeError, "%s must be an integer, not %R", what, value);
    /* numpy's masked item is an array itself. */
    if (PySequence_Check(value)) {
        PyObject *none = PyObject_CallMethod(arrays_module, "refuse_mask", "(O)", value);
        if (!none) return NULL;
        Py_DECREF(none);
    }
    return PyNumber_Index(value);
}

bool read_integer(PyObject *value, const char *what, long long least, long long most,
                  long long *out) {
    PyObject *number = as_int(value, what);
    if (!number) return false;
    int overflow;
    *out = PyLong_AsLongLongAndOverflow(number, &overflow);
    const bool fits = !overflow && *out >= least && *out <= most;
    /* -1 turns is a wrong value, and not a number too large to hold. */
    const bool wrong = least >= 0 && overflow <= 0 && *out < least;
    if (!fits)
        PyErr_Format(wrong ? PyExc_ValueError : PyExc_OverflowError,
                     "%s must be from %lld to %lld, not %R", what, least, most, number);
    Py_DECREF(number);
    return fits;
}

/* Python counts the text "no" as true, and None as false. Neither is what a caller means. */
int read_flag(PyObject *value, void *flag) {
    if (value == Py_None || PyUnicode_Check(value) || PyBytes_Check(value)) {
        PyErr_Format(PyExc_TypeError, "expected True or False, not %R", value);
        return false;
    }
    return (*(int *)flag = PyObject_IsTrue(value)) >= 0;
}

bool read_seed(PyObject *value, uint64_t *seed) {
    *seed = 1;
    if (!value) return true;
    PyObject *number = as_int(value, "seed");
    if (!number) return false;
    *seed = PyLong_AsUnsignedLongLong(number);
    Py_DECREF(number);
    if (!PyErr_Occurred()) return true;
    PyErr_Clear();
    PyErr_Format(PyExc_OverflowError, "seed must be from 0 to 2**64 - 1, not %R", value);
    return false;
}

/* New references to both items of a sequence of two. `form` says what it should have been. */
static bool read_two_items(PyObject *value, const char *form, PyObject *items[2]) {
    const bool sequence = PySequence_Check(value) && !PyUnicode_Check(value);
    const Py_ssize_t size = sequence ? PySequence_Size(value) : 0;
    if (size != 2) {
        if (size >= 0)
            PyErr_Format(sequence ? PyExc_ValueError : PyExc_TypeError, "%s, not %R", form, value);
        return false;
    }
    items[0] = PySequence_GetItem(value, 0);
    items[1] = items[0] ? PySequence_GetItem(value, 1) : NULL;
    if (!items[1]) Py_XDECREF(items[0]);
    return items[1] != NULL;
}

bool read_any_position(PyObject *value, llk_pos *at) {
    PyObject *items[2];
    if (!read_two_items(value, "a position is (row, col)", items)) return false;
    long long row = 0, col = 0;
    const bool good = read_integer(items[0], "a row", INT32_MIN, INT32_MAX, &row) &&
                      read_integer(items[1], "a column", INT32_MIN, INT32_MAX, &col);
    *at = (llk_pos){(int32_t)row, (int32_t)col};
    Py_DECREF(items[0]);
    Py_DECREF(items[1]);
    return good;
}

bool read_pair(PyObject *value, llk_pair *pair) {
    PyObject *items[2];
    if (!read_two_items(value, "a pair is ((row, col), (row, col))", items)) return false;
    const bool good = read_position(items[0], &pair->a) && read_position(items[1], &pair->b);
    Py_DECREF(items[0]);
    Py_DECREF(items[1]);
    return good;
}

void refuse_argument_count(const char *method, Py_ssize_t count) {
    PyErr_Format(PyExc_TypeError, "%s() takes 2 positions, each (row, col), but got %zd argument%s",
                 method, count, count == 1 ? "" : "s");
}

/* Making tuples costs more than finding the moves. Tuples never change, so those of game-size
   boards are kept and handed out again: every position, and the pairs that were seen last. */
enum { KEPT_SIDE = 64, KEPT_PAIR_BITS = 12 };

static bool is_kept(llk_pos at) { return (uint32_t)(at.row | at.col) < KEPT_SIDE; }
static uint32_t place_of(llk_pos at) { return (uint32_t)(at.row * KEPT_SIDE + at.col); }

/* Both are new references or NULL, and are used up. */
static PyObject *new_tuple(PyObject *first, PyObject *second) {
    PyObject *tuple = first && second ? PyTuple_Pack(2, first, second) : NULL;
    Py_XDECREF(first);
    Py_XDECREF(second);
    return tuple;
}

static PyObject *new_position(llk_pos at) {
    static PyObject *kept[KEPT_SIDE * KEPT_SIDE];
    PyObject **slot = is_kept(at) ? &kept[place_of(at)] : NULL;
    if (slot && *slot) return Py_NewRef(*slot);
    PyObject *position = new_tuple(PyLong_FromLong(at.row), PyLong_FromLong(at.col));
    if (slot && !*slot) *slot = Py_XNewRef(position);
    return position;
}

PyObject *new_pair(llk_pair pair) {
    static struct {
        uint32_t key;
        PyObject *tuple;
    } kept[1 << KEPT_PAIR_BITS];
    if (!is_kept(pair.a) || !is_kept(pair.b))
        return new_tuple(new_position(pair.a), new_position(pair.b));
    const uint32_t key = place_of(pair.a) * KEPT_SIDE * KEPT_SIDE + place_of(pair.b);
    const uint32_t slot = key * UINT32_C(0x9E3779B1) >> (32 - KEPT_PAIR_BITS);
    if (kept[slot].tuple && kept[slot].key == key) return Py_NewRef(kept[slot].tuple);
    PyObject *tuple = new_tuple(new_position(pair.a), new_position(pair.b));
    PyObject *old = kept[slot].tuple;
    kept[slot].key = key;
    kept[slot].tuple = Py_XNewRef(tuple);
    Py_XDECREF(old);
    return tuple;
}

/* Puts a new reference, or NULL after a failure, into a new list. A failure clears the list. */
static void put_item(PyObject **list, size_t index, PyObject *item) {
    if (item)
        PyList_SetItem(*list, (Py_ssize_t)index, item);
    else
        Py_CLEAR(*list);
}

PyObject *new_position_list(const llk_pos *positions, size_t count) {
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) put_item(&list, i, new_position(positions[i]));
    return list;
}

PyObject *new_pair_list(const llk_pair *pairs, size_t count) {
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) put_item(&list, i, new_pair(pairs[i]));
    return list;
}
