/* cmocka, after the headers that it needs. */
#ifndef LLK_TESTING_H
#define LLK_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#endif
