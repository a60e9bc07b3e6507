/* A board in text, with a link's line on it. */
#ifndef LLK_DRAW_PATH_H
#define LLK_DRAW_PATH_H

#include "board_file.h"

/* Brackets the tiles of `pair`, and draws the path that llk_path gave; `count` is 0 if there is
   none. Of a large board it shows the rows and columns near those points. */
void draw_path(FILE *stream, const board_data *data, llk_pair pair, const llk_pos *points,
               size_t count);

#endif
