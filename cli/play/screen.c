/* Everything around the board: the panel or status line, the message, and the cards over it. */
#include "screen.h"

#include "position.h"
#include "text.h"

#include <math.h>
#include <string.h>

enum { FIRST_COMMAND_LINE = 10, TEXT_SIZE = 80 };

static const struct {
    char key;
    const char *name;
} commands[] = {{'h', "hint"},
                {'u', "undo"},
                {'s', "shuffle"},
                {'c', "can it be won?"},
                {'a', "watch the solver"},
                {'w', "save the board"},
                {'n', "new game"},
                {'t', "countdown on/off"},
                {'p', "pause"},
                {'?', "help"},
                {'q', "quit"}};
enum { COMMAND_COUNT = sizeof commands / sizeof *commands };

static ink on_table(int colour, bool bold) {
    return (ink){.colour = colour, .background = COLOUR_TABLE, .bold = bold};
}

static void format_time(char text[TEXT_SIZE], const char *before, double seconds) {
    snprintf(text, TEXT_SIZE, "%s%.0f:%02.0f", before, floor(seconds / 60),
             floor(fmod(seconds, 60)));
}

/* The countdown, or the time taken when that is off. */
static void draw_clock(const screen *self, int y, int x, int width) {
    const game *now = self->game;
    double left = fmax(0, now->time_limit - now->time_counted), share = left / now->time_limit;
    char text[TEXT_SIZE];
    format_time(text, now->timed ? " " : "time ", now->timed ? ceil(left) : now->time_used);
    int bar = llk_max(0, width - (int)strlen(text));
    int colour = share > 0.4 ? COLOUR_GREEN : share > 0.15 ? COLOUR_GOLD : COLOUR_RED;
    for (int i = 0; now->timed && i < bar; i++) {
        bool full = i < share * bar;
        terminal_put(y, x + i, on_table(full ? colour : COLOUR_FAINT, false),
                     self->abilities.unicode ? (full ? "█" : "░") : (full ? "#" : "-"));
    }
    terminal_put(y, x + (now->timed ? bar : 0), on_table(COLOUR_TEXT, now->timed), text);
}

static void draw_count(const screen *self, int line, const char *name, size_t count) {
    rectangle panel = self->layout.panel;
    char text[TEXT_SIZE];
    int length = snprintf(text, sizeof text, "%zu", count);
    terminal_put(panel.y + line, panel.x, on_table(COLOUR_SOFT, false), name);
    terminal_put(panel.y + line, panel.x + panel.width - 1 - length, on_table(COLOUR_TEXT, true),
                 text);
}

static void draw_panel(const screen *self) {
    rectangle panel = self->layout.panel;
    llk_rules rules = llk_board_rules(self->game->board);
    char text[TEXT_SIZE];
    terminal_put(panel.y, panel.x, on_table(COLOUR_GOLD, true), "LIANLIANKAN");
    terminal_put(panel.y + 1, panel.x, on_table(COLOUR_FAINT, false), self->caption);
    int length = rules.max_turns == LLK_ANY_TURNS
                     ? snprintf(text, sizeof text, "any turns")
                     : snprintf(text, sizeof text, "%d turn%s", rules.max_turns,
                                rules.max_turns == 1 ? "" : "s");
    snprintf(text + length, sizeof text - (size_t)length, ", %s", rules.ring ? "ring" : "no ring");
    terminal_put(panel.y + 2, panel.x, on_table(COLOUR_FAINT, false), text);
    snprintf(text, sizeof text, "shift %s", llk_shift_name(rules.shift));
    if (rules.shift != LLK_SHIFT_NONE)
        terminal_put(panel.y + 3, panel.x, on_table(COLOUR_FAINT, false), text);

    draw_clock(self, panel.y + 5, panel.x, panel.width - 1);
    draw_count(self, 7, "tiles left", llk_tiles_left(self->game->board));
    draw_count(self, 8, "moves open", self->game->moves);
    for (int i = 0; i < COMMAND_COUNT; i++) {
        const char key[] = {commands[i].key, '\0'};
        int y = panel.y + FIRST_COMMAND_LINE + i;
        terminal_put(y, panel.x, on_table(COLOUR_GOLD, true), key);
        terminal_put(y, panel.x + 3, on_table(COLOUR_SOFT, false), commands[i].name);
    }
}

int screen_key_at(const screen *self, int y, int x) {
    const layout *plan = &self->layout;
    int index = y - plan->panel.y - FIRST_COMMAND_LINE;
    if (!plan->has_panel || !rectangle_contains(plan->panel, y, x)) return INPUT_NONE;
    return index >= 0 && index < COMMAND_COUNT ? commands[index].key : INPUT_NONE;
}

static void draw_status_line(const screen *self) {
    char text[TEXT_SIZE];
    int width = self->layout.width;
    int length =
        snprintf(text, sizeof text, "%zu tiles  %zu moves  %s", llk_tiles_left(self->game->board),
                 self->game->moves, width >= 50 ? "? help  " : "");
    terminal_put(0, 1, on_table(COLOUR_TEXT, true), text);
    draw_clock(self, 0, 1 + length, width - length - 2);
}

static void draw_message(const screen *self) {
    static const int colours[] = {COLOUR_SOFT, COLOUR_GREEN, COLOUR_RED};
    const game *now = self->game;
    const layout *plan = &self->layout;
    int bottom = plan->view.y + plan->view.height;
    if (plan->has_panel) bottom = llk_max(bottom, plan->panel.y + plan->panel.height);
    char text[GAME_MESSAGE_SIZE];
    memcpy(text, now->message, sizeof text);
    ink pen = on_table(colours[now->tone], now->tone != TONE_PLAIN);
    /* Too long for the window, it takes two lines. */
    int cut = text_width(text) > plan->width ? llk_min(plan->width, (int)strlen(text)) : 0;
    while (cut > 0 && text[cut] != ' ') cut--;
    if (cut > 0) text[cut++] = '\0';
    const char *lines[] = {text, cut > 0 ? text + cut : ""};
    for (int i = 0; i < 2; i++)
        terminal_put(bottom + i, llk_max(0, (plan->width - text_width(lines[i])) / 2), pen,
                     lines[i]);
}

/* A box over the board. Its first line is the title; blank lines go if the window is low. */
static void draw_card(const screen *self, int colour, const char *const *texts, int count) {
    const layout *plan = &self->layout;
    bool tight = count + 2 > plan->height;
    int width = 0, height = 2;
    for (int i = 0; i < count; i++) {
        width = llk_max(width, llk_min(text_width(texts[i]) + 6, plan->width));
        height += *texts[i] || !tight;
    }
    int top = llk_max(0, plan->view.y + (plan->view.height - height) / 2);
    int spare = plan->view.width - width; /* a card wider than the board keeps off the panel */
    int left = llk_max(0, plan->view.x + (spare < 0 && plan->has_panel ? spare : spare / 2));
    const llk_pos outline[] = {
        {0, 0}, {0, width - 1}, {height - 1, width - 1}, {height - 1, 0}, {0, 0}};
    ink pen = {.colour = colour, .background = COLOUR_CARD, .bold = true};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            terminal_put(top + y, left + x, pen,
                         look_line(look_arms(outline, 5, llk_pos_at(y, x)),
                                   self->abilities.unicode ? LINE_LIGHT : LINE_ASCII));
    for (int i = 0; i < count; i++) {
        top += *texts[i] || !tight;
        terminal_put(top, left + llk_max(1, (width - text_width(texts[i])) / 2), pen, texts[i]);
        pen = (ink){.colour = COLOUR_TEXT, .background = COLOUR_CARD};
    }
}
#define DRAW_CARD(self, colour, ...)                                                               \
    draw_card(self, colour, (const char *const[]){__VA_ARGS__},                                    \
              sizeof(const char *[]){__VA_ARGS__} / sizeof(const char *))

static void draw_ending(const screen *self) {
    const game *now = self->game;
    char time[TEXT_SIZE], text[TEXT_SIZE];
    snprintf(text, sizeof text, "%zu tiles were left", llk_tiles_left(now->board));
    if (now->phase == GAME_OUT_OF_TIME) {
        DRAW_CARD(self, COLOUR_RED, "TIME IS UP", "", text, "", "n new   r retry   q quit",
                  "t play on, untimed");
    } else if (now->phase == GAME_BLOCKED) {
        DRAW_CARD(self, COLOUR_RED, "GAME OVER", "", "No shuffle can make a move", "",
                  "n new   u undo   q quit");
    } else {
        format_time(time, "Cleared in ", now->time_used);
        snprintf(text, sizeof text, "%u hint%s, %u shuffle%s", now->hints,
                 now->hints == 1 ? "" : "s", now->shuffles, now->shuffles == 1 ? "" : "s");
        DRAW_CARD(self, COLOUR_GOLD, now->watched ? "SOLVED" : "YOU WIN!", "",
                  now->watched ? "With the solver's help" : time, text, "",
                  "n new   r retry   q quit");
    }
}

static void draw_help(const screen *self) {
    DRAW_CARD(self, COLOUR_GOLD, "HOW TO PLAY", "", "Click, or use the arrows and space",
              "h hint       u undo      s shuffle", "c winnable?  a solver    w save   ",
              "n new        r retry     q quit   ", "t countdown  p pause     esc drop ", "",
              "Clear the board, a pair at a time.", "Two tiles of a kind go when a line",
              "through empty cells can join them,", "turning no more than the rules let",
              "it: twice, in the classic game.   ");
}

void screen_draw(screen *self) {
    const game *now = self->game;
    int height = 0, width = 0;
    terminal_clear(on_table(COLOUR_TEXT, false), &height, &width);
    layout_update(&self->layout, height, width, now->rows, now->cols, self->focus);
    if (!self->layout.fits) {
        terminal_put(0, 0, on_table(COLOUR_TEXT, true), "Too small.");
        terminal_put(1, 0, on_table(COLOUR_SOFT, false), "Enlarge the window,");
        terminal_put(2, 0, on_table(COLOUR_SOFT, false), "or press q.");
    } else {
        self->layout.has_panel ? draw_panel(self) : draw_status_line(self);
        if (!now->paused) screen_draw_board(self);
        draw_message(self);
        if (self->show_help)
            draw_help(self);
        else if (now->paused)
            DRAW_CARD(self, COLOUR_GOLD, "PAUSED", "", "Press any key");
        else if (game_is_over(now))
            draw_ending(self);
    }
    terminal_show();
}
