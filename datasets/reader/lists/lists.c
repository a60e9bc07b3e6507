/* The second pass over nested lists: take the cells of the list that is the board. */
#include "tokens.h"

#include <stdlib.h>

/* Yields the cells of a candidate in order. */
typedef struct {
    token_cursor cursor;
    const candidate *list;
    bool filled;     /* an item has come since the last comma or opening bracket */
    bool semicolon;  /* one stands before the cell last given */
    int keyed_depth; /* above 0 while in something like dtype=int8 */
} cell_walk;

/* Between rows that have no list around them, the text was not data. */
static bool starts_row(const cell_walk *walk, token open) {
    if (walk->cursor.depth > 1 || open.text.at == walk->list->start.at) return true;
    const slice inside = {open.text.at + 1, strcspn(open.text.at + 1, "[](){},\n")};
    const bool single = *slice_end(inside) != ',' && !slice_has(inside, ' ');
    if (open.text.at[0] == '(') return !single || is_one_of(*slice_end(inside), "[{");
    return !single || *slice_end(inside) == '\n' || walk->list->cols == 1;
}

static bool next_cell(cell_walk *walk, token *cell) {
    walk->semicolon = false;
    while (walk->cursor.at < walk->list->end) {
        *cell = next_token(&walk->cursor);
        const int depth = walk->cursor.depth;
        if (cell->type == TOKEN_END) break;
        if (walk->keyed_depth && (depth < walk->keyed_depth ||
                                  (depth == walk->keyed_depth && cell->type == TOKEN_COMMA)))
            walk->keyed_depth = 0;
        if (cell->type == TOKEN_KEY && !walk->keyed_depth) walk->keyed_depth = depth;
        if (cell->type == TOKEN_OPEN && !starts_row(walk, *cell)) walk->keyed_depth = depth;
        const bool was_filled = walk->filled;
        walk->filled =
            cell->type != TOKEN_OPEN && cell->type != TOKEN_COMMA && cell->type != TOKEN_SEMICOLON;
        if (walk->keyed_depth || depth == 0) continue;
        walk->semicolon = walk->semicolon || cell->type == TOKEN_SEMICOLON;
        if (cell->type == TOKEN_WORD || cell->type == TOKEN_STRING) return true;
        if (cell->type == TOKEN_COMMA && !was_filled) {
            cell->text.length = 0;
            return true;
        }
    }
    return false;
}

/* How a flat list is laid out: in runs that semicolons end, or else line by line. */
typedef struct {
    size_t run, width, runs, uneven_line;
} layout;

static void end_run(layout *seen, size_t line) {
    if (seen->runs++ == 0) seen->width = seen->run;
    if (seen->run != seen->width && !seen->uneven_line) seen->uneven_line = line;
    seen->run = 0;
}

/* 1L, 1u and 1.0f are numbers in source code. 1f could be a kind in hexadecimal, and stays. */
static slice without_suffix(slice word) {
    slice number = word;
    const char *suffixes = slice_has(word, '.') ? "fF" : "uUlLn";
    while (number.length && is_one_of(number.at[number.length - 1], suffixes)) number.length--;
    return number.length < word.length && is_number(number) ? number : word;
}

static bool add_token(reading *self, draft *grid, token cell, bool literal) {
    char buffer[6 * MOST_WORD_BYTES + 1]; /* an escape such as \u0041 is six bytes for one */
    slice word = cell.text;
    if (cell.type == TOKEN_STRING && word.length < sizeof buffer) {
        word = (slice){buffer, unescape_string(word, buffer)};
        if (!literal) word.length = fold_characters(buffer, word.length);
        word = slice_trim(word);
    } else if (literal && is_missing_value(word)) {
        word.length = 0; /* llk quotes every kind, so this is not one */
    } else if (slice_is(word, "nan") || slice_is(word, "np.nan") || slice_is(word, "NULL") ||
               slice_is(word, "nil")) {
        word = slice_of("NaN"); /* without quotes, these cannot be the names of tiles */
    } else if (slice_is(word, "Array") || slice_is(word, "Object")) {
        word = slice_of("..."); /* how Node.js leaves out what is nested deeply */
    } else {
        word = without_suffix(word);
    }
    return draft_add(self, grid, word, cell.line);
}

static bool take_cells(reading *self, const candidate *list, bool literal, bool sized,
                       draft *grid) {
    cell_walk walk = {.cursor = list->start, .list = list};
    layout lines = {0}, runs = {0};
    size_t line = 0;
    for (token cell; next_cell(&walk, &cell); line = cell.line) {
        if (!add_token(self, grid, cell, literal)) return false;
        if (walk.cursor.at < list->end)
            draft_look_ahead(grid, slice_between(walk.cursor.at, list->end));
        if (line && cell.line != line) end_run(&lines, line);
        if (line && walk.semicolon) end_run(&runs, line);
        lines.run++;
        runs.run++;
    }
    end_run(&lines, line);
    end_run(&runs, line);
    size_t rows = list->rows ? list->rows : 1;
    if (grid->count != rows * list->cols)
        return reading_fail(self, list->line,
                            "other brackets stand among the rows: keep only the board");
    if (!list->rows && runs.uneven_line)
        return reading_fail(self, runs.uneven_line,
                            "this row differs in length from the first, of %zu", runs.width);
    if (!list->rows && runs.runs > 1)
        rows = runs.runs;
    else if (!list->rows && !sized && !lines.uneven_line && lines.width > 1)
        rows = lines.runs;
    else if (!list->rows && !sized && lines.runs > 1 && lines.width > 1)
        return reading_fail(
            self, lines.uneven_line,
            "a flat list on lines of different lengths: give its shape with --size RxC");
    grid->rows = (int)rows;
    grid->cols = (int)(grid->count / rows);
    reading_note(self, "%s",
                 list->rows ? "nested lists"
                 : rows > 1 ? "one list, laid out in rows"
                 : sized    ? "a flat list"
                            : "a flat list (--size shapes it)");
    return true;
}

/* ["AB.C", "C.BA"]: are these strings rows, rather than cells? Rows are alike in length, or else
   hold separators. */
static bool strings_are_rows(const candidate *list, stated_size size) {
    const size_t count = list->rows ? list->rows : list->cols;
    if (!list->strings || (list->rows && list->cols != 1) || count < 2) return false;
    if (size.rows <= LLK_MAX_SIDE && size.cols <= LLK_MAX_SIDE &&
        (size_t)(size.rows * size.cols) == count)
        return false;
    cell_walk walk = {.cursor = list->start, .list = list};
    size_t plain = 0, single = 0;
    for (token cell; next_cell(&walk, &cell);) {
        char buffer[128];
        slice text = cell.text;
        if (text.length < sizeof buffer) text = (slice){buffer, unescape_string(text, buffer)};
        single += glyph_length(text) == text.length;
        plain += is_prose(text) && !slice_has(text, ' ') && !slice_has(text, ',') &&
                 !slice_has(text, '.') && text.at[0] >= 'a';
    }
    return !single && plain < count;
}

static bool take_string_rows(reading *self, const candidate *list, draft *grid) {
    char *text = malloc((size_t)(list->end - list->start.at) + 1);
    if (!text) return reading_no_memory(self);
    cell_walk walk = {.cursor = list->start, .list = list};
    size_t length = 0, first_line = 0, count = 0;
    for (token cell; next_cell(&walk, &cell); text[length++] = '\n') {
        if (count++ == 0) first_line = cell.line;
        length += unescape_string(cell.text, text + length);
    }
    if (walk.cursor.line < first_line + count - 1) self->only_line = list->line;
    length = fold_characters(text, length);
    reading_note(self, "a list with one string a row");
    bool ok =
        table_read(self, (line_cursor){{text, length}, first_line - 1}, (stated_size){0}, grid);
    if (ok && (size_t)grid->rows != count)
        ok = reading_fail(
            self, list->line,
            "these strings are not rows of one length; for a flat list, give --size RxC");
    free(text);
    return ok;
}

/* The rules, name and seed of the JSON that llk itself writes. */
static bool take_own_keys(reading *self, const findings *found, board_data *board) {
    char text[MOST_WORD_BYTES + 1];
    const token *bad = slice_is(found->version.text, "1") ? NULL : &found->version;
    if (found->turns.line && !text_parse_turns(slice_copy(found->turns.text, text, sizeof text),
                                               &board->rules.max_turns))
        bad = &found->turns;
    if (found->shift.line &&
        !text_parse_shift(slice_copy(found->shift.text, text, sizeof text), &board->rules.shift))
        bad = &found->shift;
    if (found->ring.line) {
        board->rules.ring = slice_is(found->ring.text, "true");
        if (!board->rules.ring && !slice_is(found->ring.text, "false")) bad = &found->ring;
    }
    board->has_seed = found->seed.line != 0;
    if (board->has_seed &&
        !text_parse_unsigned(slice_copy(found->seed.text, text, sizeof text), &board->seed))
        bad = &found->seed;
    if (bad)
        return reading_fail(self, bad->line, "'%.*s' is not a value that this llk knows",
                            SHOWN(bad->text));
    if (!found->name.line || found->name.text.length >= sizeof text) return true;
    board->name = strndup(text, unescape_string(found->name.text, text));
    return board->name || reading_no_memory(self);
}

static bool fits(stated_size size, const candidate *list) {
    if (size.rows > LLK_MAX_SIDE || size.cols > LLK_MAX_SIDE) return false;
    return list->rows ? (size_t)size.rows == list->rows && (size_t)size.cols == list->cols
                      : (size_t)(size.rows * size.cols) == list->cols;
}

/* The size that the file gives this list; `above` is that of a line above all the lists. */
static stated_size size_of(const reading *self, const findings *found, const candidate *list,
                           stated_size above) {
    if (list->declared.line) return list->declared;
    if (!list->rows && self->overrides->rows) return (stated_size){0}; /* --size overrules keys */
    if (fits(list->size, list)) return list->size;
    if (!list->rows && list->shape.line) return list->shape;
    /* Where the user has pointed, keys that do not fit may speak of another list. */
    if (self->overrides->select) return list->named && !list->rows ? list->size : (stated_size){0};
    /* A width and height many times the grid's are those of a picture. */
    const bool pixels = list->rows && (size_t)found->size.rows > 8 * list->rows &&
                        (size_t)found->size.cols > 8 * list->cols;
    return found->size.line && !pixels ? found->size : above;
}

static size_t first_cell_length(const candidate *list) {
    cell_walk walk = {.cursor = list->start, .list = list};
    token cell;
    return next_cell(&walk, &cell) ? cell.text.length : 0;
}

static bool has_size_of(const candidate *other, const candidate *list, const draft *grid) {
    if (other->fault_line || grid->count < 4) return false;
    if (!other->rows && other->cols == grid->count) return true;
    if (other->rows == (size_t)grid->rows && other->cols == (size_t)grid->cols) return true;
    if (!list->strings || list->rows || !other->strings || other->rows ||
        other->cols != (size_t)grid->rows)
        return false;
    return first_cell_length(other) == first_cell_length(list); /* strings that are rows */
}

static void warn_of_other_lists(reading *self, const findings *found, size_t picked,
                                const draft *grid) {
    const candidate *list = &found->lists.items[picked];
    if (list->joined)
        reading_warn(self,
                     "lists with different names are read as the rows of one board: --select %.*s "
                     "reads the first alone",
                     SHOWN(list->name));
    if (name_is_selected(self, list->name)) return;
    for (size_t i = 0; i < found->lists.count; i++) {
        const candidate *other = &found->lists.items[i];
        /* In a pack, only the chosen level matters. */
        const bool chosen_over = self->overrides->select && (other->object != list->object ||
                                                             found->choices.items[i].rank ==
                                                                 found->choices.items[picked].rank);
        if (i == picked || chosen_over || !has_size_of(other, list, grid)) continue;
        choices_warn_left_out(self, &found->choices, i);
        return;
    }
}

static bool read_list(reading *self, const findings *found, size_t picked, stated_size size,
                      board_data *board) {
    const candidate *list = &found->lists.items[picked];
    const bool literal = found->version.line != 0;
    if (list->fault_line)
        return reading_fail(self, list->fault_line, "%s",
                            list->advice ? list->advice : list->fault);
    if (literal && !take_own_keys(self, found, board)) return false;
    const stated_size asked = {self->overrides->rows, self->overrides->cols, 0};
    const bool among_data = list->name.length || list->start.depth || found->lists.count > 1;
    board->line = list->line;
    if (list->tiled) reading_note(self, "a layer of a Tiled map");
    if (list->tiled && found->staggered) reading_warn(self, TILED_STAGGERED);

    draft grid = {0};
    bool ok;
    if (!literal && strings_are_rows(list, asked.rows ? asked : size)) {
        ok = take_string_rows(self, list, &grid);
        if (size.cols == grid.cols + 1 && list->declared.line) size.cols--; /* C counts the NUL */
    } else {
        ok = take_cells(self, list, literal, asked.rows || (size.rows && size.cols), &grid);
    }
    if (ok && !apply_size(self, &grid, size))
        ok = grid.rows == 1 && !list->declared.line && !asked.rows &&
             reading_advise(self, "; if that is not this list's size, give it with --size RxC");
    if (ok && among_data && !self->overrides->select && !(list->named && grid.rows == 1) &&
        looks_like_directions(&grid))
        ok = reading_fail(self, list->line,
                          "this is a table of directions; if it is the board, pass --select 1");
    if (ok && among_data && !list->rows && !size.line) warn_of_no_shape(self, &grid);
    if (ok && found->by_columns && !list->rows && size.line)
        reading_warn(self,
                     "the list is read row by row, but the file names NumPy's order F: if it is "
                     "stored column by column, pass --size %dx%d --transpose",
                     grid.cols, grid.rows);
    if (ok) warn_of_other_lists(self, found, picked, &grid);
    const word_style style = literal ? WORDS_EXACT : list->tiled ? WORDS_TILED : WORDS_LOOSE;
    ok = ok && meaning_finish(self, &grid, style, board);
    draft_free(&grid);
    return ok;
}

/* llk's JSON for several boards has an object a line, each with its own rules. */
static bool find_own_keys(reading *self, slice text, findings *found, size_t picked) {
    const char *object = found->lists.items[picked].object;
    if (!found->version.line || !self->overrides->select || !object) return true;
    *found = (findings){.lists = found->lists, .choices = found->choices, .only = object};
    found->lists.count = found->choices.count = 0;
    return find_candidates(self, text, found);
}

bool lists_read(reading *self, slice text, stated_size size, board_data *board) {
    findings found = {0};
    size_t picked = 0;
    bool ok = find_candidates(self, text, &found);
    if (ok && !found.lists.count)
        ok = reading_fail(self, 1, "no board here: none of the lists holds rows of plain cells");
    if (!ok)
        reading_advise(self, ". If the file holds more than the board, --lines A-B reads a part");
    ok = ok && choices_pick(self, &found.choices, "lists that could be the board", &picked) &&
         find_own_keys(self, text, &found, picked);
    if (ok) {
        char taken[CHOICE_TEXT_SIZE];
        choice_describe(&found.choices.items[picked], taken);
        if (found.lists.count > 1)
            reading_note(self, "took one of %zu lists (%s)", found.lists.count, taken);
        size = size_of(self, &found, &found.lists.items[picked], size);
        ok = read_list(self, &found, picked, size, board);
        if (!ok && found.lists.count > 1 && !self->overrides->select) {
            reading_advise(self, ". That is one of %zu lists (%s)", found.lists.count, taken);
            choices_advise(self, &found.choices, picked, "; if the board is another, pass ");
        }
    }
    free(found.lists.items);
    free(found.choices.items);
    return ok;
}
