/* The module llk._extension. */
#include "extension.h"

PyObject *arrays_module, *results_module, *text_module;
PyTypeObject *board_type;

PyObject *refuse(llk_status status, const char *action_format, ...) {
    if (status == LLK_NO_MEMORY) return PyErr_NoMemory();
    va_list values;
    va_start(values, action_format);
    PyObject *action = PyUnicode_FromFormatV(action_format, values);
    va_end(values);
    if (!action) return NULL;
    const char *reason = llk_status_text(status);
    PyObject *error = PyObject_CallMethod(results_module, "Error", "Ns",
                                          PyUnicode_FromFormat("%U: %s", action, reason), reason);
    if (error) PyErr_SetObject((PyObject *)Py_TYPE(error), error);
    Py_XDECREF(error);
    Py_DECREF(action);
    return NULL;
}

static PyMethodDef functions[] = {{"deal", solving_deal, METH_VARARGS, NULL}, {0}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "llk._extension", .m_size = -1,
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__extension(void) {
    arrays_module = PyImport_ImportModule("llk._arrays");
    results_module = arrays_module ? PyImport_ImportModule("llk._results") : NULL;
    text_module = results_module ? PyImport_ImportModule("llk._text") : NULL;
    board_type = text_module ? (PyTypeObject *)PyType_FromSpec(&board_spec) : NULL;
    PyObject *module = board_type ? PyModule_Create(&definition) : NULL;
    if (module && (PyModule_AddType(module, board_type) ||
                   PyModule_AddStringConstant(module, "VERSION", LLK_VERSION) ||
                   PyModule_AddIntConstant(module, "WALL", LLK_WALL) ||
                   PyModule_AddIntConstant(module, "ANY_TURNS", LLK_ANY_TURNS) ||
                   PyModule_AddIntConstant(module, "MAX_SIDE", LLK_MAX_SIDE) ||
                   PyModule_AddIntConstant(module, "RANDOM_COPIES", LLK_RANDOM_COPIES)))
        Py_CLEAR(module);
    return module;
}
