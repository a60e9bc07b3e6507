/* Draws a game. Nothing here changes it. */
#ifndef LLK_SCREEN_H
#define LLK_SCREEN_H

#include "faces.h"
#include "game.h"
#include "layout.h"
#include "terminal.h"

enum {
    COLOUR_TABLE = 234,
    COLOUR_CARD = 237,
    COLOUR_FAINT = 243,
    COLOUR_SOFT = 250,
    COLOUR_TEXT = 255,
    COLOUR_BLACK = 16,
    COLOUR_GOLD = 220,
    COLOUR_GREEN = 78,
    COLOUR_RED = 203
};

typedef struct {
    const game *game;
    const face_set *faces;
    terminal_abilities abilities;
    layout layout;
    const char *caption; /* the seed, or the board's name */
    llk_pos focus;       /* the cell to keep in view; a click must not scroll the next one away */
    bool show_cursor, show_help;
} screen;

/* The whole window. It updates the layout, which then tells where clicks fall. */
void screen_draw(screen *self);
void screen_draw_board(const screen *self);
/* The key that a click on the panel's list stands for, or INPUT_NONE. */
int screen_key_at(const screen *self, int y, int x);

#endif
