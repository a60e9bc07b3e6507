/* Random boards, written in many styles, must read back exactly: no rule of thumb for titles or
   labels may take a row, and none may let a title in. */
#include "board_text.h"
#include "testing.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_SIDE = 7, KINDS = 9, WALL_CELL = KINDS + 1 };

typedef struct {
    const char *open, *row_open, *between, *row_close, *close, *empty;
    bool glyphs; /* only for alphabets of single characters */
} style;

static const style styles[] = {
    {"", "", " ", " \n", "", "_", false},
    {"", "", ",", "\n", "", "", false},
    {"", "", "\t", "\n", "", "", false},
    {"", "", " ", "\n", "", ".", false},
    {"", "  ", "  ", " \r\n", "\n", "-", false},
    {"", "", ",", ",\n", "", "", false},
    {"", "", ", ", "\n", "", "None", false},
    {"", "", "\t", "\t\r\n", "", "", false},
    {"", "", ";", "\n", "", "_", false},
    {"", "| ", " | ", " |\n", "", " ", false},
    {"", "\"", "\",\"", "\"\n", "", "", false},
    {"", "", "", "\n", "", ".", true},
    {"[", "[\"", "\", \"", "\"],\n", "]", "", false},
    {"", "['", "', '", "']\n", "", " ", false},
    {"", "", "，", "\n", "", "--", false},
};

static const struct {
    const char *words[KINDS];
    bool glyphs;
} alphabets[] = {
    {{"1", "2", "3", "4", "5", "6", "7", "8", "9"}, true},
    {{"1", "2", "3", "4", "10", "11", "25", "36", "100"}, false},
    {{"A", "B", "C", "D", "E", "F", "G", "H", "X"}, true},
    {{"a", "b", "c", "d", "e", "f", "g", "h", "x"}, true},
    {{"cat", "dog", "ox", "fox", "Owl", "BEE", "horse", "row", "map"}, false},
    {{"t1", "t2", "t3", "t4", "1m", "2m", "3m", "4m", "E"}, false},
    {{"猫", "狗", "兔", "虎", "熊", "鹿", "鱼", "鸟", "马"}, true},
    {{"一万", "二万", "三万", "1条", "2条", "东", "南", "红中", "白板"}, false},
    {{"🐶", "🐱", "❤️", "🐻‍❄️", "🇨🇳", "👍🏽", "👍", "🀄", "⭐"}, true},
};

/* Each is wider than any of the boards, or narrower, however it is split. */
static const char *const titles[] = {"",
                                     "",
                                     "",
                                     "Puzzle-number-twelve\n",
                                     "// level 3\n\n",
                                     "# saved by my bot on the first day of May\n"};

#define PICK(random, array) (&(array)[llk_random_below(random, sizeof(array) / sizeof *(array))])

/* Pairs of tiles and a few walls, as in a game. */
static void fill(llk_random *random, int *cells, uint32_t count) {
    const uint32_t pairs = 1 + llk_random_below(random, count / 2);
    for (uint32_t i = 0; i < count; i++) {
        if (i >= 2 * pairs)
            cells[i] = llk_random_below(random, 4) ? 0 : WALL_CELL;
        else
            cells[i] = i % 2 ? cells[i - 1] : 1 + (int)llk_random_below(random, KINDS);
    }
    for (uint32_t i = count - 1; i > 0; i--) {
        const uint32_t other = llk_random_below(random, i + 1);
        const int held = cells[i];
        cells[i] = cells[other];
        cells[other] = held;
    }
}

static bool reads_back(llk_random *random) {
    const int rows = 2 + (int)llk_random_below(random, MOST_SIDE - 1);
    const int cols = 2 + (int)llk_random_below(random, MOST_SIDE - 1);
    int cells[MOST_SIDE * MOST_SIDE] = {0};
    fill(random, cells, (uint32_t)(rows * cols));
    /* A separator that ends every row would add no cell, and a tab that starts each is an indent.
     */
    if (!cells[0]) cells[0] = WALL_CELL;
    if (!cells[cols - 1]) cells[cols - 1] = WALL_CELL;
    const size_t alphabet = (size_t)(PICK(random, alphabets) - alphabets);
    const style *form = PICK(random, styles);
    if (form->glyphs && !alphabets[alphabet].glyphs) form = styles;

    char text[2048], expected[2048];
    FILE *file = fmemopen(text, sizeof text, "w"),
         *native = fmemopen(expected, sizeof expected, "w");
    fprintf(file, "%s%s", *PICK(random, titles), form->open);
    for (int i = 0; i < rows * cols; i++) {
        const char *word = cells[i] == WALL_CELL ? "#"
                           : cells[i]            ? alphabets[alphabet].words[cells[i] - 1]
                                                 : NULL;
        fprintf(file, "%s%s%s", i % cols ? form->between : form->row_open,
                word ? word : form->empty, (i + 1) % cols ? "" : form->row_close);
        fprintf(native, "%s%s", i % cols ? " " : i ? "/" : "", word ? word : ".");
    }
    fputs(form->close, file);
    fclose(file);
    fclose(native);

    const char *got = board_text_read(text, strlen(text), NULL);
    if (got && strcmp(got, expected) == 0) return true;
    fprintf(stderr, "---\n%s\ngot: %s\n%s", text, got ? got : "refused", board_text_messages());
    return false;
}

static void random_boards_read_back(void **state) {
    (void)state;
    llk_random random = {1};
    int failures = 0;
    for (int i = 0; i < 10000 && failures < 12; i++) failures += !reads_back(&random);
    assert_int_equal(failures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_boards_read_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
