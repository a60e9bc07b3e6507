/* A user's file, and the steps of language.sh that prepare and run it. */
#ifndef LLK_USER_FILE_H
#define LLK_USER_FILE_H

#include "conventions.h"
#include "scratch.h"

typedef struct {
    char *path;
    const char *language;
    function_conventions conventions;
    char *folder; /* holds all that is made from it, for this run alone */
    scratch_folder scratch;
} user_file;

/* Reads its conventions, and compiles it. False, with the cause on standard error. */
bool user_file_open(user_file *self, const char *path);
void user_file_close(user_file *self);
bool user_file_is_native(const user_file *self); /* C or C++ */

/* Becomes `language.sh STEP ...` for this file. */
_Noreturn void user_file_exec(const user_file *self, const char *step);
/* Runs a step that explains why the file does not load, and prints what it says. */
void user_file_advise(const user_file *self, const char *step);
/* A new file in its folder, for what a child prints; and its first lines, escaped. */
FILE *user_file_prints(const user_file *self);
void user_file_repeat(FILE *prints, int most_lines);

/* The name of its core, among these paths. Free it. */
char *user_file_name(const char *const *paths, size_t count, size_t own);
const char *user_file_base(const char *path); /* what follows the last slash */

#endif
