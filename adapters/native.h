/* Calling a C or C++ file, which language.sh has made a shared object. */
#ifndef LLK_NATIVE_H
#define LLK_NATIVE_H

#include "caller.h"
#include "user_file.h"

/* Loads a shared object of the file's folder. Returns its llk_core, or NULL for a function. */
const llk_core *native_load(const user_file *file, const char *object);
function_caller *native_new(const user_file *file);

#endif
