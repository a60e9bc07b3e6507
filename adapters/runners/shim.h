/* What a user's C or C++ file exports, once shim.c is compiled after it. */
#ifndef LLK_SHIM_H
#define LLK_SHIM_H

/* The names are long, because the user's macros are in force here. */
struct llk_shim {
    const void *llk_shim_core;
    long (*llk_shim_linked)(int **, int, int, int, int, int, int);
    void (*llk_shim_load)(int **, int, int);
    /* Set by the loader. It takes an exception's type and message, and does not return. */
    void (*llk_shim_thrown)(const char *, const char *);
};

#endif
