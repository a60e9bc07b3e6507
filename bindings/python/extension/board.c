/* The type llk.Board: making one, its cells, and the table of its methods. */
#include "extension.h"

PyObject *wrap_board(llk_board *board, cell_names names, PyObject *solution) {
    board_object *self = (board_object *)PyType_GenericAlloc(board_type, 0);
    if (!self) {
        llk_board_free(board);
        return NULL;
    }
    self->board = board;
    self->names = names;
    self->solution = Py_XNewRef(solution);
    return (PyObject *)self;
}

static bool read_shift(PyObject *name, llk_shift *shift) {
    for (int i = 0; PyUnicode_Check(name) && llk_shift_name((llk_shift)i); i++) {
        *shift = (llk_shift)i;
        if (PyUnicode_CompareWithASCIIString(name, llk_shift_name(*shift)) == 0) return true;
    }
    PyErr_Format(PyExc_ValueError,
                 "shift must be 'none', 'down', 'up', 'left', 'right', 'inward-x', 'outward-x', "
                 "'inward-y' or 'outward-y', not %R",
                 name);
    return false;
}

static bool read_names(PyObject *empty, PyObject *wall, cell_names *names) {
    *names = (cell_names){LLK_EMPTY, LLK_WALL};
    if ((empty && !read_integer(empty, "empty", LLONG_MIN, LLONG_MAX - 1, &names->empty)) ||
        (wall && !read_integer(wall, "wall", LLONG_MIN, LLONG_MAX - 1, &names->wall)))
        return false;
    if (names->empty != names->wall) return true;
    PyErr_Format(PyExc_ValueError, "empty and wall are both %lld", names->empty);
    return false;
}

static PyObject *board_new(PyTypeObject *Py_UNUSED(type), PyObject *arguments, PyObject *keywords) {
    static char *parameters[] = {"rows", "turns", "ring", "shift", "empty", "wall", NULL};
    PyObject *rows, *turns = NULL, *shift = NULL, *empty = NULL, *wall = NULL;
    llk_rules rules = llk_classic_rules();
    long long max_turns = rules.max_turns;
    int ring = rules.ring;
    cell_names names;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "O|OO&OOO:Board", parameters, &rows,
                                     &turns, read_flag, &ring, &shift, &empty, &wall) ||
        (turns && !read_integer(turns, "turns", 0, LLK_ANY_TURNS, &max_turns)) ||
        (shift && !read_shift(shift, &rules.shift)) || !read_names(empty, wall, &names))
        return NULL;
    rules.max_turns = (int)max_turns;
    rules.ring = ring;
    llk_pos size;
    int32_t *cells = read_cells(rows, names, &size);
    if (!cells) return NULL;
    llk_board *board;
    const llk_status status = llk_board_new(&board, size.row, size.col, cells, rules, "auto");
    PyMem_Free(cells);
    return status == LLK_OK ? wrap_board(board, names, NULL)
                            : refuse(status, "cannot make the board");
}

static void board_dealloc(PyObject *self) {
    PyObject *type = (PyObject *)Py_TYPE(self);
    llk_board_free(board_of(self));
    Py_XDECREF(((board_object *)self)->solution);
    PyObject_Free(self);
    Py_DECREF(type);
}

static PyObject *board_copy(PyObject *self, PyObject *Py_UNUSED(unused)) {
    llk_board *copy;
    if (llk_board_clone(&copy, board_of(self)) != LLK_OK) return PyErr_NoMemory();
    return wrap_board(copy, names_of(self), ((board_object *)self)->solution);
}

static PyObject *board_prepare(PyObject *self, PyObject *Py_UNUSED(unused)) {
    const llk_status status = llk_board_prepare(board_to_change(self));
    return status == LLK_OK ? new_none() : refuse(status, "cannot prepare the board");
}

/* ---- Cells ---- */

static PyObject *new_row(cell_names names, const int32_t *cells, int cols) {
    PyObject *row = PyList_New(cols);
    for (int col = 0; row && col < cols; col++) {
        PyObject *cell = decode_cell(names, cells[col]);
        if (!cell || PyList_SetItem(row, col, cell)) Py_CLEAR(row);
    }
    return row;
}

static PyObject *board_cells(PyObject *self, PyObject *Py_UNUSED(unused)) {
    const int rows = llk_board_rows(board_of(self)), cols = llk_board_cols(board_of(self));
    int32_t *cells = allocate_items((size_t)rows * (size_t)cols, sizeof *cells);
    if (!cells) return NULL;
    llk_board_cells(board_of(self), cells);
    PyObject *list = PyList_New(rows);
    for (int row = 0; list && row < rows; row++) {
        PyObject *line = new_row(names_of(self), cells + (size_t)row * (size_t)cols, cols);
        if (!line || PyList_SetItem(list, row, line)) Py_CLEAR(list);
    }
    PyMem_Free(cells);
    return list;
}

static PyObject *board_reload(PyObject *self, PyObject *given) {
    const int rows = llk_board_rows(board_of(self)), cols = llk_board_cols(board_of(self));
    llk_pos size;
    int32_t *cells = read_cells(given, names_of(self), &size);
    if (!cells) return NULL;
    const bool fits = size.row == rows && size.col == cols;
    const llk_status status = fits ? llk_board_reload(board_to_change(self), cells) : LLK_OK;
    PyMem_Free(cells);
    if (!fits)
        return PyErr_Format(PyExc_ValueError, "the board is %dx%d, but the new cells are %dx%d",
                            rows, cols, size.row, size.col);
    if (status != LLK_OK) return refuse(status, "cannot reload");
    Py_CLEAR(((board_object *)self)->solution);
    return new_none();
}

static bool read_cell_position(PyObject *self, PyObject *key, llk_pos *at) {
    const int rows = llk_board_rows(board_of(self)), cols = llk_board_cols(board_of(self));
    if (!read_position(key, at)) return false;
    if (at->row >= 0 && at->row < rows && at->col >= 0 && at->col < cols) return true;
    PyErr_Format(PyExc_IndexError, "(%d, %d) is off the %dx%d board", at->row, at->col, rows, cols);
    return false;
}

static PyObject *board_get(PyObject *self, PyObject *key) {
    llk_pos at;
    if (!read_cell_position(self, key, &at)) return NULL;
    return decode_cell(names_of(self), llk_get(board_of(self), at));
}

static int board_set(PyObject *self, PyObject *key, PyObject *value) {
    if (!value) {
        PyErr_SetString(PyExc_TypeError, "a cell cannot be deleted: use remove_tiles");
        return -1;
    }
    llk_pos at;
    long long number;
    int32_t cell;
    if (!read_cell_position(self, key, &at) ||
        !read_integer(value, "a cell", LLONG_MIN, LLONG_MAX, &number) ||
        !encode_cell(names_of(self), number, at, &cell))
        return -1;
    llk_set(board_to_change(self), at, cell);
    Py_CLEAR(((board_object *)self)->solution);
    return 0;
}

/* ---- Facts ---- */

#define FACT(name, value)                                                                          \
    static PyObject *board_##name(PyObject *self, void *Py_UNUSED(unused)) {                       \
        const llk_board *board = board_of(self);                                                   \
        return value;                                                                              \
    }
FACT(rows, PyLong_FromLong(llk_board_rows(board)))
FACT(cols, PyLong_FromLong(llk_board_cols(board)))
FACT(turns, PyLong_FromLong(llk_board_rules(board).max_turns))
FACT(ring, PyBool_FromLong(llk_board_rules(board).ring))
FACT(shift, PyUnicode_FromString(llk_shift_name(llk_board_rules(board).shift)))
FACT(core, PyUnicode_FromString(llk_core_name(llk_board_core(board))))
FACT(tiles_left, PyLong_FromSize_t(llk_tiles_left(board)))
FACT(history_depth, PyLong_FromSize_t(llk_history_depth(board)))

static PyObject *board_solution(PyObject *self, void *Py_UNUSED(unused)) {
    PyObject *bytes = Py_XNewRef(((board_object *)self)->solution);
    if (!bytes) return new_none();
    PyObject *moves = new_pair_list((const void *)PyBytes_AsString(bytes),
                                    (size_t)PyBytes_Size(bytes) / sizeof(llk_pair));
    Py_DECREF(bytes);
    return moves;
}

static PyObject *write_with(const char *writer, PyObject *self) {
    const cell_names names = names_of(self);
    return PyObject_CallMethod(text_module, writer, "OLL", self, names.empty, names.wall);
}

static PyObject *board_str(PyObject *self) { return write_with("to_text", self); }

static PyObject *board_to_json(PyObject *self, PyObject *Py_UNUSED(unused)) {
    return write_with("to_json", self);
}

static PyObject *board_repr(PyObject *self) {
    const llk_board *board = board_of(self);
    return PyUnicode_FromFormat("<llk.Board %dx%d, %zu tiles>", llk_board_rows(board),
                                llk_board_cols(board), llk_tiles_left(board));
}

/* For pickle. The history and the solution are left out. */
static PyObject *board_reduce(PyObject *self, PyObject *Py_UNUSED(unused)) {
    const llk_rules rules = llk_board_rules(board_of(self));
    return Py_BuildValue("O(NiOsLL)", board_type, board_cells(self, NULL), rules.max_turns,
                         rules.ring ? Py_True : Py_False, llk_shift_name(rules.shift),
                         names_of(self).empty, names_of(self).wall);
}

static PyGetSetDef facts[] = {
    {"rows", board_rows, NULL, "The number of rows.", NULL},
    {"cols", board_cols, NULL, "The number of columns.", NULL},
    {"turns", board_turns, NULL, "The most turns that a path may take.", NULL},
    {"ring", board_ring, NULL, "Whether paths may go around the outside of the board.", NULL},
    {"shift", board_shift, NULL, "How the tiles settle after a move.", NULL},
    {"core", board_core, NULL, "The name of the core that answers the link test.", NULL},
    {"tiles_left", board_tiles_left, NULL, "The number of tiles on the board.", NULL},
    {"history_depth", board_history_depth, NULL, "How many steps undo() can take back.", NULL},
    {"solution", board_solution, NULL, "The moves that clear a solvable deal, from its start.",
     NULL},
    {0}};

/* Python reads a method's signature from the start of its text. */
#define METHOD(name, function, flags, parameters, text)                                            \
    {                                                                                              \
        name, (PyCFunction)(void (*)(void))(function), flags,                                      \
            name "($self" parameters ")\n--\n\n" text                                              \
    }
#define KEYWORDS (METH_VARARGS | METH_KEYWORDS)

static PyMethodDef methods[] = {
    METHOD("linked", play_linked, METH_FASTCALL, ", a, b, /",
           "Whether the two cells hold tiles of one kind that a path joins."),
    METHOD("linked_many", play_linked_many, METH_O, ", pairs, /",
           "linked() for each pair. An array of pairs gives an array of bools."),
    METHOD("path", play_path, METH_FASTCALL, ", a, b, /",
           "The best path as [a, its corners..., b], or None if the tiles do not link."),
    METHOD("moves", play_moves, METH_NOARGS, "", "Every linked pair once, in row-major order."),
    METHOD("hint", solving_hint, KEYWORDS, ", safe=False, seconds=1.0, steps=None",
           "A move, or None. A safe hint looks ahead within the budget, and has a verdict."),
    METHOD("solve", solving_solve, KEYWORDS, ", seconds=10.0, steps=None",
           "Decides whether the board can be cleared, and gives a Solution."),
    METHOD("remove", play_remove, METH_FASTCALL, ", a, b, /",
           "Removes a linked pair and settles the board, or raises llk.Error."),
    METHOD("remove_tiles", play_remove_tiles, METH_O, ", tiles, /",
           "Takes away any tiles and settles the board, as one step of history."),
    METHOD("shuffle", play_shuffle, KEYWORDS, ", seed=1, solvable=False",
           "Rearranges the tiles so that there is a move or, if solvable, a way to win."),
    METHOD("undo", play_undo, METH_NOARGS, "", "Takes back the last step."),
    METHOD("moved", play_moved, METH_NOARGS, "",
           "(from, to) for each tile that the last step or undo carried to another cell."),
    METHOD("forget_history", play_forget_history, METH_NOARGS, "", "Clears the history."),
    METHOD("cells", board_cells, METH_NOARGS, "", "A copy of the cells, as a list of rows."),
    METHOD("reload", board_reload, METH_O, ", rows, /",
           "Replaces every cell and clears the history. The size and the rules stay."),
    METHOD("to_json", board_to_json, METH_NOARGS, "", "The cells and rules, for llk.from_json()."),
    METHOD("prepare", board_prepare, METH_NOARGS, "",
           "Builds the full index at once, so that no later call pauses for it."),
    METHOD("copy", board_copy, METH_NOARGS, "", "An independent board with the same history."),
    METHOD("__copy__", board_copy, METH_NOARGS, "", ""),
    METHOD("__deepcopy__", board_copy, METH_O, ", memo, /", ""),
    METHOD("__reduce__", board_reduce, METH_NOARGS, "", ""),
    {0}};

static PyType_Slot slots[] = {
    {Py_tp_doc, "Board(rows, turns=2, ring=True, shift='none', empty=0, wall=-2147483648)\n--\n\n"
                "A board, copied from nested lists or a 2-D array of integers.\n\n"
                "`empty` and `wall` are the numbers of such cells. Any other is a kind of tile."},
    {Py_tp_new, board_new},
    {Py_tp_dealloc, board_dealloc},
    {Py_tp_repr, board_repr},
    {Py_tp_str, board_str},
    {Py_tp_methods, methods},
    {Py_tp_getset, facts},
    {Py_mp_subscript, board_get},
    {Py_mp_ass_subscript, board_set},
    {0}};

PyType_Spec board_spec = {.name = "llk.Board",
                          .basicsize = sizeof(board_object),
                          .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE,
                          .slots = slots};
