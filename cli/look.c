#include "look.h"

#include "position.h"
#include "text.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

static int compare_kinds(const void *a, const void *b) {
    int32_t first = *(const int32_t *)a, second = *(const int32_t *)b;
    return (first > second) - (first < second);
}

bool look_places(kind_places *places, const board_data *data, size_t pictures) {
    size_t cells = (size_t)data->rows * (size_t)data->cols, tiles = 0, count = 0;
    int32_t *kinds = malloc(cells * sizeof *kinds);
    if (!kinds) return false;
    for (size_t i = 0; i < cells; i++)
        if (data->cells[i] > 0) kinds[tiles++] = data->cells[i];
    qsort(kinds, tiles, sizeof *kinds, compare_kinds);
    for (size_t i = 0; i < tiles; i++)
        if (count == 0 || kinds[i] != kinds[count - 1]) kinds[count++] = kinds[i];
    *places = (kind_places){kinds, count, count > 0 && (size_t)kinds[count - 1] > pictures};
    return true;
}

size_t look_place(const kind_places *places, int32_t kind) {
    if (!places->closed_up) return (size_t)kind - 1;
    const int32_t *found = bsearch(&kind, places->kinds, places->count, sizeof kind, compare_kinds);
    return (size_t)(found - places->kinds);
}

unsigned look_arms(const llk_pos *points, size_t count, llk_pos at) {
    unsigned arms = 0;
    for (size_t i = 1; i < count; i++) {
        llk_pos a = points[i - 1], b = points[i];
        int top = llk_min(a.row, b.row), bottom = llk_max(a.row, b.row);
        int left = llk_min(a.col, b.col), right = llk_max(a.col, b.col);
        if (at.row < top || at.row > bottom || at.col < left || at.col > right) continue;
        if (at.row > top) arms |= ARM_UP;
        if (at.row < bottom) arms |= ARM_DOWN;
        if (at.col > left) arms |= ARM_LEFT;
        if (at.col < right) arms |= ARM_RIGHT;
    }
    return arms;
}

const char *look_line(unsigned arms, line_style style) {
    static const char *const glyphs[][16] = {
        {" ", "|", "|", "|", "-", "+", "+", "+", "-", "+", "+", "+", "-", "+", "+", "+"},
        {" ", "│", "│", "│", "─", "┘", "┐", "┤", "─", "└", "┌", "├", "─", "┴", "┬", "┼"},
        {" ", "┃", "┃", "┃", "━", "┛", "┓", "┫", "━", "┗", "┏", "┣", "━", "┻", "┳", "╋"}};
    return glyphs[style][arms];
}

bool look_locale_is_utf8(void) {
    return setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}
