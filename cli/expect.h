/* Checks the `expect` lines of a board file. */
#ifndef LLK_EXPECT_H
#define LLK_EXPECT_H

#include "board_file.h"

enum { EXPECT_UNDECIDED = -2, EXPECT_TEXT_SIZE = 64 };

/* The true answer, in the form of board_expect.value. Links and turns are the oracle's to answer;
   moves and solvability are the library's, and the solver stops after `seconds`. */
int64_t expect_answer(const board_data *board, const board_expect *expect, double seconds);

/* Such as "link 0,0 2,3", and "yes". Both may use `text` to hold the result. */
const char *expect_question(const board_expect *expect, char text[EXPECT_TEXT_SIZE]);
const char *expect_value(expect_type type, int64_t value, char text[EXPECT_TEXT_SIZE]);

#endif
