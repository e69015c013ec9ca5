/* prefetch.py says what this is for. */

#include <Python.h>

enum { LINE_BYTES = 64, MOST_ITEMS = 8 };

static void fetch(const void *start, size_t size) {
    uintptr_t end = (uintptr_t)start + size;
    for (uintptr_t at = (uintptr_t)start & -LINE_BYTES; at < end; at += LINE_BYTES) {
        __builtin_prefetch((const void *)at, 1, 2);
    }
}

static PyObject *prefetch(PyObject *module, PyObject *objects) {
    if (!PyTuple_Check(objects)) {
        return PyErr_Format(PyExc_TypeError, "prefetch takes a tuple");
    }
    Py_ssize_t count = PyTuple_GET_SIZE(objects);
    /* Heads first, since they say how much more there is. */
    for (Py_ssize_t index = 0; index < count; index++) {
        fetch(PyTuple_GET_ITEM(objects, index), sizeof(PyObject));
    }
    for (Py_ssize_t index = 0; index < count; index++) {
        PyObject *object = PyTuple_GET_ITEM(objects, index);
        fetch(object, Py_TYPE(object)->tp_basicsize);
        if (PyList_CheckExact(object)) {
            size_t items = Py_MIN(Py_SIZE(object), MOST_ITEMS);
            fetch(((PyListObject *)object)->ob_item, items * sizeof(PyObject *));
        }
    }
    Py_RETURN_NONE;
}

static PyMethodDef functions[] = {
    {"prefetch", prefetch, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "prefetch", NULL, 0, functions};

PyMODINIT_FUNC PyInit_prefetch(void) { return PyModuleDef_Init(&definition); }
