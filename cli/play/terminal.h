/* The terminal: the game's only use of curses. */
#ifndef LLK_TERMINAL_H
#define LLK_TERMINAL_H

#include <stdbool.h>

/* Keys that are not characters. */
enum {
    INPUT_NONE = -1,
    INPUT_ESCAPE = 27,
    INPUT_UP = 1000,
    INPUT_DOWN,
    INPUT_LEFT,
    INPUT_RIGHT,
    INPUT_CLICK,
    INPUT_OTHER, /* a release, a resize, or a key with no use */
    INPUT_CLOSED /* the terminal has gone */
};

typedef struct {
    int key;
    int y, x; /* of a click */
} input;

/* Colours are numbers of the 256-colour palette, and get the nearest where there are fewer. */
typedef struct {
    int colour, background;
    bool bold;
    bool marked; /* where there is no colour at all, this shows in reverse */
} ink;

typedef struct {
    bool unicode, emoji;
    int colours; /* 0, 8 or 256 */
} terminal_abilities;

/* Says why when it fails. The terminal is restored by terminal_close, or by any fatal signal. */
bool terminal_open(terminal_abilities *abilities);
void terminal_close(void);

input terminal_read(int milliseconds);

/* Starts a picture, and gives the window's size. */
void terminal_clear(ink background, int *height, int *width);
void terminal_put(int y, int x, ink pen, const char *text); /* cut off at the window's edge */
void terminal_show(void);

#endif
