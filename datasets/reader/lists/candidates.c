/* The first pass over nested lists: find those that could be the board, and store no cells.
 * A candidate is a list of rows, a flat list, or rows that follow each other with no list around
 * them. Being a grid counts for it, and so does a name such as "board". */
#include "tokens.h"

#include <stdarg.h>

typedef struct {
    reading *reading;
    token_cursor cursor;
    findings *found;
    const char *text;
} parser;

typedef enum { SHAPE_CELL, SHAPE_ROW, SHAPE_OTHER } shape;

/* A bracket and what it has held so far. */
typedef struct {
    candidate list;
    scope keyed;
    slice name; /* of the item being read */
    size_t cells, others, keys, commas, semicolons;
    size_t item_line;      /* of the item since the last comma, or 0 */
    size_t blank_gap_line; /* where two cells had only blanks between them */
    candidate first_row;
} group;

TEXT_PRINTF(3, 4) static void fault(candidate *list, size_t line, const char *format, ...) {
    if (list->fault_line) return;
    list->fault_line = line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(list->fault, sizeof list->fault, format, arguments);
    va_end(arguments);
}

#define TOO_LARGE "more %s than the limit for a side, %d"
static bool add_row(const parser *self, candidate *grid, const candidate *row) {
    if (grid->rows++ == 0) grid->cols = row->cols;
    grid->strings = grid->strings && row->strings;
    grid->end = row->end;
    if (row->fault_line) fault(grid, row->fault_line, "%s", row->fault);
    if (row->cols != grid->cols)
        fault(grid, row->line, "row %zu has %zu cell%s, but row 0 has %zu", grid->rows - 1,
              row->cols, plural(row->cols), grid->cols);
    if (grid->rows <= LLK_MAX_SIDE && (grid->rows == 1 || grid->cols <= LLK_MAX_SIDE)) return true;
    /* A list that may be other data, such as a log of moves, does not refuse the whole file. */
    const char *what = grid->rows > LLK_MAX_SIDE ? "rows" : "cells in a row";
    fault(grid, row->line, TOO_LARGE, what, LLK_MAX_SIDE);
    return self->reading->overrides->select || (grid->name.length && !grid->named) ||
           reading_past_limit(self->reading, row->line, TOO_LARGE, what, LLK_MAX_SIDE);
}

static void add_cell(group *in, size_t line, bool quoted) {
    if (in->item_line == line) in->blank_gap_line = line;
    in->item_line = line;
    in->cells++;
    in->list.strings = in->list.strings && quoted;
}

static shape close_group(const parser *self, group *in, char opener, candidate *result) {
    candidate *list = &in->list;
    list->end = self->cursor.at;
    /* Parentheses around one thing, as in array([1, 2]) or int64(3), only wrap it. */
    const bool wrapper =
        opener == '(' && in->cells + list->rows + in->others == 1 && in->commas <= in->keys;
    if (wrapper && list->rows) *list = in->first_row;
    if (in->commas && in->blank_gap_line)
        fault(list, in->blank_gap_line,
              "a comma is missing, cells are left out, or this is not plain data");
    *result = *list;
    if (wrapper) return in->others ? SHAPE_OTHER : in->cells ? SHAPE_CELL : SHAPE_ROW;
    /* The arguments of a call, or the body of a function. */
    if (list->rows && in->cells && (opener == '(' || (opener == '{' && in->semicolons)))
        return SHAPE_OTHER;
    if (list->rows) {
        if (in->cells || in->others)
            fault(list, list->line,
                  "this list mixes rows with other things: only plain data can be read");
        scope_offer(self->found, list);
        return SHAPE_OTHER;
    }
    if (in->others || in->keys) return SHAPE_OTHER;
    result->cols = in->cells;
    return SHAPE_ROW;
}

/* What a bracket takes from the text before it. */
typedef struct {
    scope *outer;
    slice key, name;
    bool named;
} context;

static bool parse_group(parser *self, token open, context from, candidate *result, shape *form);

static bool parse_child(parser *self, group *in, token open, const slice *key) {
    candidate child = {0};
    shape form = SHAPE_OTHER;
    const context from = {&in->keyed, in->name, in->name.length ? in->name : in->list.name,
                          key ? is_board_name(*key) : in->list.named};
    if (!parse_group(self, open, from, &child, &form)) return false;
    if (key) {
        in->keyed.chunks = in->keyed.chunks || slice_is(*key, "chunks");
        if (form == SHAPE_ROW && !scope_take_shape(&in->keyed, &child))
            scope_offer(self->found, &child);
        in->others += form != SHAPE_CELL;
    } else if (form == SHAPE_CELL) {
        add_cell(in, open.line, child.strings);
    } else if (form == SHAPE_OTHER) {
        in->others++;
    } else {
        if (!in->list.rows) in->first_row = child;
        if (!add_row(self, &in->list, &child)) return false;
    }
    if (key || form != SHAPE_CELL) in->item_line = SIZE_MAX;
    return true;
}

/* Reads up to the bracket that closes `open`, which has just been consumed. */
static bool parse_group(parser *self, token open, context from, candidate *result, shape *form) {
    const char opener = open.text.at[0];
    const int closer = opener == '[' ? ']' : opener == '{' ? '}' : ')';
    if (self->cursor.depth > MOST_NESTING)
        return reading_past_limit(self->reading, open.line,
                                  "lists are nested deeper than the limit of %d", MOST_NESTING);
    group in = {.list = {.start = {open.text.at, open.line, self->cursor.depth - 1, NULL},
                         .line = open.line,
                         .name = from.name,
                         .named = from.named,
                         .strings = true},
                .keyed = {.start = open.text.at,
                          .key = from.key,
                          .name = from.name,
                          .first_list = self->found->lists.count}};
    token key = {.type = TOKEN_END};
    for (;;) {
        const token next = next_token(&self->cursor);
        const bool keyed = key.type == TOKEN_KEY;
        switch (next.type) {
        case TOKEN_END:
            return reading_fail(self->reading, open.line, "the '%c' on this line is never closed",
                                opener);
        case TOKEN_BROKEN: return reading_fail(self->reading, next.line, "a quote is not closed");
        case TOKEN_CLOSE:
            if (next.text.at[0] != closer)
                return reading_fail(self->reading, next.line,
                                    "'%c' does not close the '%c' of line %zu", next.text.at[0],
                                    opener, open.line);
            *form = close_group(self, &in, opener, result);
            scope_close(self->reading, self->found, &in.keyed, from.outer);
            return true;
        case TOKEN_OPEN:
            if (!parse_child(self, &in, next, keyed ? &key.text : NULL)) return false;
            break;
        case TOKEN_COMMA:
            if (!in.item_line) add_cell(&in, next.line, false); /* [1,,2] has an empty cell */
            in.commas++;
            in.item_line = in.name.length = 0;
            break;
        case TOKEN_SEMICOLON:
            in.semicolons++;
            in.item_line = in.name.length = 0;
            break;
        case TOKEN_KEY:
            in.keys++;
            in.name = name_of_key(next, self->cursor.at, self->text);
            break;
        case TOKEN_WORD:
        case TOKEN_STRING:
            if (keyed) {
                scope_record(self->found, &in.keyed, key.text, next);
                in.item_line = SIZE_MAX;
            } else {
                add_cell(&in, next.line, next.type == TOKEN_STRING);
            }
            break;
        }
        key = next;
    }
}

/* The text outside every bracket: code, titles, and rows that are printed one by one. */
typedef struct {
    candidate run;
    size_t run_end_line;
    token name; /* the last word */
    slice key;  /* the name that this statement gives */
    bool assigned, named;
    stated_size declared;
    int dimensions;
} outside;

static void end_run(const parser *self, outside *state) {
    if (state->run.rows == 1) state->run.rows = 0;
    scope_offer(self->found, &state->run);
    state->run = (candidate){0};
}

/* Consumes a subscript such as [4] or [N] after a name. */
static bool take_subscript(parser *self, outside *state, token open) {
    const char *at = open.text.at;
    const bool follows_name = state->name.text.at && slice_end(state->name.text) == at &&
                              !slice_is(state->name.text, "vec!");
    if (!follows_name || at[0] != '[') return false;
    size_t length = strcspn(at + 1, "[](){},\n");
    /* A type, such as list[list[int]]. */
    if (at[length + 1] == '[' && is_letter(at[1])) {
        length = strcspn(at + 1, " =\n") - 1;
    }
    if (at[length + 1] != ']') return false;
    int64_t *side = state->dimensions++ == 0 ? &state->declared.rows : &state->declared.cols;
    parse_side(slice_trim((slice){at + 1, length}), side);
    state->declared.line = open.line;
    state->name.text.length += length + 2;
    self->cursor.at = at + length + 2;
    self->cursor.depth--;
    return true;
}

/* Tags such as [INFO] and asides such as (level 3) are not rows, any more than arguments are. */
static bool is_remark(const candidate *list) {
    const slice inside = slice_between(list->start.at + 1, list->end - 1);
    if (slice_has(inside, '\'') || slice_has(inside, '"')) return false;
    if (list->start.at[0] == '(') return !slice_has(inside, ',') || is_prose(inside);
    return list->cols == 1 && inside.length > 2 && !is_number(slice_trim(inside));
}

/* Is this list a variable of its own, rather than one more row as in row1 = and row2 =? */
static bool has_other_name(const outside *state, const candidate *list) {
    return state->run.rows && state->assigned && state->run.name.length && list->name.length &&
           !slice_equal(state->run.name, list->name) && !slice_starts(list->name, "row") &&
           !slice_starts(list->name, "line");
}

static bool parse_outer_group(parser *self, outside *state, scope *whole, token open) {
    const bool attached = state->name.text.at && slice_end(state->name.text) == open.text.at;
    const bool call = open.text.at[0] == '(' && attached;
    if (open.line > state->run_end_line + 1) end_run(self, state);
    const size_t first_list = self->found->lists.count;
    const slice name = state->key.length || !attached ? state->key : state->name.text;
    candidate list = {0};
    shape form = SHAPE_OTHER;
    if (!parse_group(self, open, (context){whole, name, name, state->named}, &list, &form))
        return false;
    const stated_size declared = state->dimensions == 2 ? state->declared : (stated_size){0};
    for (size_t i = first_list; i < self->found->lists.count; i++)
        self->found->lists.items[i].declared = declared;
    if (form == SHAPE_CELL) return true;
    state->named = false;
    state->key.length = 0;
    state->dimensions = 0;
    state->declared = (stated_size){0};
    if (form != SHAPE_ROW || (call && list.start.at == open.text.at) || is_remark(&list) ||
        scope_take_shape(whole, &list))
        return true;
    const bool apart = has_other_name(state, &list);
    if (state->run.rows && (list.named != state->run.named ||
                            (apart && (name_is_selected(self->reading, list.name) ||
                                       name_is_selected(self->reading, state->run.name)))))
        end_run(self, state);
    state->run.joined = state->run.joined || apart;
    if (!state->run.rows) {
        state->run = list;
        state->run.declared = declared;
    } else if (list.cols == 1 && open.line == state->run_end_line) {
        fault(&state->run, open.line,
              "each cell has brackets of its own: put them around rows only");
    }
    state->run_end_line = self->cursor.line;
    return add_row(self, &state->run, &list);
}

bool find_candidates(reading *reader, slice text, findings *found) {
    parser self = {reader, {text.at, 1, 0, NULL}, found, text.at};
    outside state = {0};
    scope whole = {0}, beyond = {0};
    for (token next; (next = next_token(&self.cursor)).type != TOKEN_END;) {
        if (next.type == TOKEN_CLOSE && next.text.at[0] != ')')
            return reading_fail(reader, next.line, "this '%c' closes nothing", next.text.at[0]);
        if (next.type == TOKEN_KEY) {
            state.key = name_of_key(next, self.cursor.at, text.at);
            state.assigned = self.cursor.at[-1] == '=';
        }
        if (next.type == TOKEN_OPEN) {
            if (!take_subscript(&self, &state, next) &&
                !parse_outer_group(&self, &state, &whole, next))
                return false;
        } else if (next.type == TOKEN_SEMICOLON) {
            state = (outside){.run = state.run, .run_end_line = state.run_end_line};
        } else if (next.text.length) {
            if (next.line > state.name.line) state.named = false;
            state.name = next;
            state.named = state.named || is_board_name(next.text);
        }
    }
    end_run(&self, &state);
    whole.inner_size = (stated_size){0};
    scope_close(reader, found, &whole, &beyond);
    return true;
}
