#include "reading.h"

bool loose_read(reading *self, slice text, board_data *board) {
    (void)text;
    return reading_fail(self, board->line, "no 'llk 1' header");
}
