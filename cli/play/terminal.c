#include "terminal.h"

#include "cli.h"
#include "look.h"
#include "text.h"

#include <curses.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

/* Mouse reports are read here: curses merges and drops clicks that come close together. */
static const char mouse_on[] = "\033[?1000h\033[?1006h", mouse_off[] = "\033[?1006l\033[?1000l";
enum { KEY_NEW_MOUSE = KEY_MAX + 1000, KEY_OLD_MOUSE, WHEEL_UP = 64, WHEEL_DOWN = 65 };
enum { MOST_PAIRS = 255, REPORT_MILLISECONDS = 100 };

static struct {
    SCREEN *screen;
    FILE *keyboard;
    struct termios modes;
    char reset[256]; /* what endwin would write, for a signal handler, which may not call it */
    bool has_mouse;
    int colours, pair_count;
    int pairs[MOST_PAIRS];    /* colour * 256 + background */
    struct sigaction suspend; /* curses' own handler */
} tty;

static void write_now(const char *text) {
    ssize_t written = write(STDOUT_FILENO, text, strlen(text));
    (void)written; /* if the terminal has gone, there is nothing to restore */
}

static void on_fatal_signal(int number) {
    write_now(tty.reset);
    tcsetattr(STDOUT_FILENO, TCSAFLUSH, &tty.modes);
    raise(number);
}

static void on_suspend(int number) {
    write_now(mouse_off);
    tty.suspend.sa_handler(number);
    write_now(mouse_on);
}

static void catch_signals(void) {
    static const int fatal[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2,
                                SIGXCPU, SIGXFSZ, SIGABRT, SIGSEGV, SIGBUS,  SIGFPE,  SIGILL};
    struct sigaction action = {.sa_handler = on_fatal_signal, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        struct sigaction before;
        if (sigaction(fatal[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(fatal[i], &action, NULL);
    }
    sigaction(SIGTSTP, NULL, &tty.suspend);
    action = tty.suspend;
    action.sa_handler = on_suspend;
    if (tty.has_mouse && tty.suspend.sa_handler != SIG_IGN && tty.suspend.sa_handler != SIG_DFL)
        sigaction(SIGTSTP, &action, NULL);
}

static const char *capability(const char *name) {
    const char *text = tigetstr(name);
    return text ? text : "";
}

static void prepare_reset(void) {
    static const char *const names[] = {"sgr0", "op", "clear", "cnorm", "rmkx", "rmcup"};
    size_t length =
        (size_t)snprintf(tty.reset, sizeof tty.reset, "%s", tty.has_mouse ? mouse_off : "");
    for (size_t i = 0; i < sizeof names / sizeof *names && length < sizeof tty.reset; i++) {
        const char *text = capability(names[i]); /* from "$<" on it asks for a delay */
        length += (size_t)snprintf(tty.reset + length, sizeof tty.reset - length, "%.*s",
                                   (int)strcspn(text, "$"), text);
    }
}

static const char *start_curses(void) {
    /* The board may have come down a pipe, and the keys still come from the terminal. */
    tty.keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "r");
    if (tcgetattr(STDOUT_FILENO, &tty.modes) != 0 || !tty.keyboard)
        return "the game needs a terminal";
    tty.screen = newterm(NULL, stdout, tty.keyboard);
    if (!tty.screen) return "TERM names no known terminal: try TERM=xterm-256color";
    return *capability("cup") ? NULL : "this terminal cannot move its cursor: check TERM";
}

bool terminal_open(terminal_abilities *abilities) {
    abilities->unicode = look_locale_is_utf8();
    const char *fault = start_curses();
    if (fault) {
        terminal_close();
        cli_error("%s", fault);
        return false;
    }
    cbreak();
    noecho();
    curs_set(0);
    keypad(stdscr, TRUE);
    set_escdelay(25);
    define_key(NULL, KEY_MOUSE);
    define_key("\033[<", KEY_NEW_MOUSE);
    define_key("\033[M", KEY_OLD_MOUSE);
    if (cli_colour(stdout) && has_colors() && start_color() == OK && COLORS >= 8)
        tty.colours = COLORS == 256 ? 256 : 8; /* more than 256 are RGB values, not a palette */
    abilities->colours = tty.colours;
    abilities->emoji = abilities->unicode && strncmp(termname(), "linux", 5) != 0;
    tty.has_mouse = *capability("kmous");
    prepare_reset();
    catch_signals();
    if (tty.has_mouse) write_now(mouse_on);
    return true;
}

void terminal_close(void) {
    if (tty.screen) {
        if (tty.has_mouse) write_now(mouse_off);
        flushinp(); /* or a last click would be typed into the shell */
        endwin();
        delscreen(tty.screen);
    }
    if (tty.keyboard && tty.keyboard != stdin) fclose(tty.keyboard);
    tty.screen = NULL;
    tty.keyboard = NULL;
    tty.reset[0] = '\0';
}

/* "BUTTON;X;Y" and then M for a press or m for a release; the old form is three bytes. */
static input read_mouse(bool old_form) {
    int numbers[3] = {0, 0, 0}, last = 'M';
    timeout(REPORT_MILLISECONDS);
    for (int i = 0; i < 3; i++) {
        if (old_form) numbers[i] = getch() - ' ';
        while (!old_form && (last = getch()) >= '0' && last <= '9' && numbers[i] < 100000)
            numbers[i] = numbers[i] * 10 + last - '0';
    }
    input event = {INPUT_OTHER, numbers[2] - 1, numbers[1] - 1};
    if (last == 'M' && numbers[0] == 0) event.key = INPUT_CLICK;
    if (last == 'M' && numbers[0] == WHEEL_UP) event.key = INPUT_UP;
    if (last == 'M' && numbers[0] == WHEEL_DOWN) event.key = INPUT_DOWN;
    return event;
}

input terminal_read(int milliseconds) {
    timeout(milliseconds);
    int key = getch();
    switch (key) {
    case KEY_NEW_MOUSE:
    case KEY_OLD_MOUSE: return read_mouse(key == KEY_OLD_MOUSE);
    case KEY_UP: return (input){.key = INPUT_UP};
    case KEY_DOWN: return (input){.key = INPUT_DOWN};
    case KEY_LEFT: return (input){.key = INPUT_LEFT};
    case KEY_RIGHT: return (input){.key = INPUT_RIGHT};
    case KEY_ENTER: return (input){.key = '\n'};
    case ERR: return (input){.key = isatty(fileno(tty.keyboard)) ? INPUT_NONE : INPUT_CLOSED};
    default: return (input){.key = key < 128 ? key : INPUT_OTHER};
    }
}

/* The palette is 16 named colours, a 6x6x6 cube from 16, and 24 greys from 232. */
static short nearest_colour(int colour) {
    if (tty.colours == 256 || colour < 8) return (short)colour;
    if (colour >= 232) return colour >= 242 ? COLOR_WHITE : COLOR_BLACK;
    int red = (colour - 16) / 36, green = (colour - 16) / 6 % 6, blue = (colour - 16) % 6;
    return (short)((red > 2) * COLOR_RED | (green > 2) * COLOR_GREEN | (blue > 2) * COLOR_BLUE);
}

static chtype attributes(ink pen) {
    chtype bold = pen.bold ? A_BOLD : A_NORMAL;
    if (tty.colours == 0) return bold | (pen.marked ? A_REVERSE : A_NORMAL);
    short colour = nearest_colour(pen.colour), background = nearest_colour(pen.background);
    if (tty.colours == 8 && colour == COLOR_BLACK) bold = A_NORMAL; /* it would turn grey */
    int wanted = colour * 256 + background, index = 0;
    while (index < tty.pair_count && tty.pairs[index] != wanted) index++;
    if (index == tty.pair_count) {
        if (index == MOST_PAIRS || init_pair((short)(index + 1), colour, background) != OK)
            return bold;
        tty.pairs[tty.pair_count++] = wanted;
    }
    return bold | (chtype)COLOR_PAIR(index + 1);
}

void terminal_clear(ink background, int *height, int *width) {
    bkgdset(' ' | attributes(background));
    erase();
    getmaxyx(stdscr, *height, *width);
}

void terminal_put(int y, int x, ink pen, const char *text) {
    if (move(y, x) != OK) return;
    attrset((int)attributes(pen));
    for (size_t left = strlen(text); left > 0;) {
        uint32_t code = 0;
        char character[5] = "?";
        size_t bytes = text_decode(text, left, &code);
        if (bytes > 0 && !text_is_control(code)) memcpy(character, text, bytes);
        x += text_width(character);
        if (x > COLS) return;
        addstr(character);
        text += bytes ? bytes : 1;
        left -= bytes ? bytes : 1;
    }
}

void terminal_show(void) { refresh(); }
