/* What the pictures share: how kinds are given pictures, and how lines are drawn in text. */
#ifndef LLK_LOOK_H
#define LLK_LOOK_H

#include "board_file.h"

/* Gives each kind of a board its place in a set of pictures. Where the set is large enough, kind 7
   takes the seventh whichever others are on the board; otherwise the kinds close up, in order. */
typedef struct {
    int32_t *kinds; /* those on the board, sorted; free it */
    size_t count;
    bool closed_up;
} kind_places;

bool look_places(kind_places *places, const board_data *data, size_t pictures);
size_t look_place(const kind_places *places, int32_t kind); /* from 0 */

/* The directions in which a line leaves a cell. */
enum { ARM_UP = 1, ARM_DOWN = 2, ARM_LEFT = 4, ARM_RIGHT = 8 };
typedef enum { LINE_ASCII, LINE_LIGHT, LINE_HEAVY } line_style;

unsigned look_arms(const llk_pos *points, size_t count, llk_pos at); /* 0 off the path */
const char *look_line(unsigned arms, line_style style);
bool look_locale_is_utf8(void);

#endif
