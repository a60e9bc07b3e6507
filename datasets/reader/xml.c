/* XML whose rows are text, as an element a row or as the lines of one element; and Tiled's maps. */
#include "choices.h"
#include "loose.h"

#ifdef HAVE_EXPAT
#include <expat.h>
#include <stdlib.h>

enum { NAME_SIZE = 64, MOST_TAGS_BETWEEN_ROWS = 16 };

typedef struct {
    char tag[NAME_SIZE];
    char name[NAME_SIZE]; /* its name or id, or else that of an element around it */
    size_t number, line;  /* elements are numbered from 1, as they start */
    stated_size size;     /* also handed down */
    bool within;          /* --select names it, or an element around it */
    bool layer, csv;      /* Tiled's <data>, and its encoding */
} element;

/* The text of an element, or of sibling elements with the same tag, a line each. */
typedef struct {
    element first, parent;
    size_t count, last_line;
    byte_list text;
    bool lines; /* the one element has several lines */
    const char *fault;
} passage;

typedef struct {
    reading *reading;
    XML_Parser expat;
    size_t lines_above, elements;
    LIST_OF(element) open;
    byte_list text; /* since the last tag */
    LIST_OF(passage) passages;
} document;

static void add_text(byte_list *list, slice text) {
    if (!LIST_RESERVE(*list, text.length + 1)) out_of_memory();
    slice_copy(text, list->items + list->count, text.length + 1);
    list->count += text.length;
}

static void XMLCALL on_text(void *data, const char *text, int length) {
    add_text(&((document *)data)->text, (slice){text, (size_t)length});
}

static size_t current_line(const document *self) {
    return self->lines_above + XML_GetCurrentLineNumber(self->expat);
}

static void XMLCALL on_start(void *data, const char *tag, const char **attributes) {
    document *self = data;
    const element parent = self->open.items[self->open.count - 1];
    element own = {.number = ++self->elements, .line = current_line(self)};
    slice_copy(slice_of(tag), own.tag, NAME_SIZE);
    own.layer = strcmp(tag, "data") == 0 && strcmp(parent.tag, "layer") == 0 && parent.size.rows;
    for (; *attributes; attributes += 2) {
        const slice key = slice_of(attributes[0]), value = slice_of(attributes[1]);
        if (slice_is(key, "name") || (slice_is(key, "id") && !*own.name))
            slice_copy(value, own.name, NAME_SIZE);
        own.csv = own.csv || (slice_is(key, "encoding") && slice_is(value, "csv"));
        if (says_staggered(key, value)) reading_warn(self->reading, TILED_STAGGERED);
        record_side(&own.size, key, value, own.line);
    }
    own.within = parent.within || choices_is_selected(self->reading, slice_of(own.name)) ||
                 choices_is_selected(self->reading, slice_of(tag));
    if (!*own.name) memcpy(own.name, parent.name, NAME_SIZE);
    if (!own.size.rows || !own.size.cols) own.size = parent.size;
    if (parent.layer && strcmp(tag, "chunk") == 0)
        self->passages.items[self->passages.count - 1].fault = TILED_INFINITE;
    if (own.layer)
        LIST_ADD(self->passages,
                 (passage){.first = own, .parent = parent, .fault = own.csv ? NULL : TILED_PACKED});
    LIST_ADD(self->open, own);
    self->text.count = 0;
    if (self->open.count > 8 * (size_t)MOST_NESTING) XML_StopParser(self->expat, XML_FALSE);
}

/* Without the line breaks that only set the text off from its tags. Spaces may be cells. */
static slice inner_text(slice text, size_t *line) {
    const char *start = text.at, *end = slice_end(text);
    for (const char *at = start; at < end && is_one_of(*at, " \t\n"); at++)
        if (*at == '\n') start = at + 1, ++*line;
    for (const char *at = end; at > start && is_one_of(at[-1], " \t\n"); at--)
        if (at[-1] == '\n') end = at - 1;
    return slice_between(start, end);
}

static passage *passage_for(document *self, const element *own, const element *parent, bool lines) {
    for (size_t back = 1; back <= self->passages.count && back <= MOST_TAGS_BETWEEN_ROWS; back++) {
        passage *found = &self->passages.items[self->passages.count - back];
        if (own->layer || (!lines && !found->lines && found->parent.number == parent->number &&
                           strcmp(found->first.tag, own->tag) == 0))
            return found;
    }
    LIST_ADD(self->passages, (passage){.first = *own, .parent = *parent, .lines = lines});
    return &self->passages.items[self->passages.count - 1];
}

static void XMLCALL on_end(void *data, const char *tag) {
    (void)tag;
    document *self = data;
    element own = self->open.items[--self->open.count];
    const element *parent = &self->open.items[self->open.count - 1];
    if (own.number != self->elements || parent->layer) return; /* it holds other elements */
    add_text(&self->text, slice_of(""));
    const slice text = inner_text((slice){self->text.items, self->text.count}, &own.line);
    passage *found = passage_for(self, &own, parent, slice_has(text, '\n'));
    if (found->count++ == 0) found->first.line = own.line;
    found->last_line = own.line;
    add_text(&found->text, text);
    add_text(&found->text, slice_of("\n"));
}

static bool parse(document *self, slice text) {
    enum { CHUNK = 1 << 20 };
    for (; is_one_of(text.at[0], " \t\n"); text = slice_after(text, 1))
        self->lines_above += text.at[0] == '\n';
    XML_SetUserData(self->expat, self);
    XML_SetElementHandler(self->expat, on_start, on_end);
    XML_SetCharacterDataHandler(self->expat, on_text);
    LIST_ADD(self->open, (element){0});
    /* --lines may pick elements that have no root. */
    const bool part = self->reading->overrides->first_line && !is_one_of(text.at[1], "?!");
    bool ok = !part || XML_Parse(self->expat, "<_>", 3, XML_FALSE);
    for (size_t size; ok && text.length; text = slice_after(text, size)) {
        size = text.length < CHUNK ? text.length : CHUNK;
        ok = XML_Parse(self->expat, text.at, (int)size, XML_FALSE);
    }
    if (ok && XML_Parse(self->expat, "</_>", part ? 4 : 0, XML_TRUE)) return true;
    const enum XML_Error error = XML_GetErrorCode(self->expat);
    return reading_fail(self->reading, current_line(self),
                        "cannot read this as XML: %s. If it is HTML, save the grid as CSV",
                        error == XML_ERROR_ABORTED ? "it is nested too deeply"
                                                   : XML_ErrorString(error));
}

static bool is_row_tag(const char *tag) {
    static const char *const tags[] = {"row", "Row", "ROW", "line", "Line", "r", "tr", NULL};
    return slice_among(slice_of(tag), tags);
}

/* 1 if its tags say that it is a board, 0 if it only could be one, and otherwise -1. */
static int rank_of(const passage *found) {
    static const char *const cells[] = {"cell", "Cell", "c",       "tile", "Tile",
                                        "col",  "int",  "integer", "real", NULL};
    const slice tag = slice_of(found->first.tag), text = {found->text.items, found->text.count};
    if (found->first.layer) return 2;
    if (is_row_tag(found->parent.tag) || slice_among(tag, cells) || text.length == found->count)
        return -1;
    if (found->count == 1 && !found->lines)
        return is_board_name(tag) && !is_prose(text) && text.length > 4 ? 0 : -1;
    if (is_row_tag(tag.at) || is_board_name(tag) || is_board_name(slice_of(found->parent.tag)))
        return 1;
    return is_prose(text) ? -1 : 0;
}

static bool take_layer(reading *self, const passage *layer, draft *grid) {
    line_cursor lines = {{layer->text.items, layer->text.count}, layer->first.line - 1};
    for (slice line; next_line(&lines, &line);) {
        while (slice_trim(line).length) {
            const slice cell = {line.at, strcspn(line.at, ",\n")};
            if (!draft_add(self, grid, slice_trim(cell), lines.number)) return false;
            line = slice_after(line, cell.length);
            slice_take(&line, ",");
        }
    }
    grid->rows = 1;
    grid->cols = (int)grid->count;
    if (!grid->count) return reading_fail(self, layer->first.line, "this layer has no cells");
    return apply_size(self, grid, layer->first.size);
}

static bool take_rows(reading *self, passage *rows, draft *grid) {
    const size_t line = rows->first.line;
    if (!rows->lines && rows->last_line != line + rows->count - 1) self->only_line = line;
    const slice text = {rows->text.items, fold_characters(rows->text.items, rows->text.count)};
    if (!table_read(self, (line_cursor){text, line - 1}, (stated_size){0}, grid)) return false;
    if (rows->lines) return true;
    if (rows->count > 1)
        return (size_t)grid->rows == rows->count ||
               reading_fail(self, line, "these <%s> elements are not rows of one length",
                            rows->first.tag);
    if (self->overrides->rows) return true;
    if (rows->first.size.rows) return apply_size(self, grid, rows->first.size);
    warn_of_no_shape(self, grid);
    return true;
}

static bool read_chosen(reading *self, passage *found, const choice *one, board_data *board) {
    char text[CHOICE_TEXT_SIZE];
    if (found->fault) return reading_fail(self, found->first.line, "%s", found->fault);
    reading_note(self, "%s (%s)", found->first.layer ? "a layer of a Tiled map" : "XML",
                 choice_describe(one, text));
    board->line = found->first.line;
    draft grid = {0};
    const bool ok =
        (found->first.layer ? take_layer(self, found, &grid) : take_rows(self, found, &grid)) &&
        meaning_finish(self, &grid, found->first.layer ? WORDS_TILED : WORDS_LOOSE, board);
    draft_free(&grid);
    return ok;
}

/* Keeps the passages that could be the board, in step with their choices. */
static void list_choices(document *self, choice_list *all) {
    size_t kept = 0;
    for (size_t i = 0; i < self->passages.count; i++) {
        passage *found = &self->passages.items[i];
        const int rank = rank_of(found);
        if (rank < 0) {
            free(found->text.items);
            continue;
        }
        found = memmove(&self->passages.items[kept++], found, sizeof *found);
        const element *holder = found->count > 1 ? &found->parent : &found->first;
        const stated_size size = holder->layer ? holder->size : (stated_size){0};
        LIST_ADD(*all, (choice){.name = slice_of(holder->layer ? holder->name : holder->tag),
                                .owner = slice_of(holder->layer ? "" : holder->name),
                                .line = found->first.line,
                                .rows = (size_t)size.rows,
                                .cols = (size_t)size.cols,
                                .rank = rank,
                                .within = found->first.within});
    }
    self->passages.count = kept;
}

bool xml_read(reading *self, slice text, board_data *board) {
    document xml = {.reading = self, .expat = must_have(XML_ParserCreate("UTF-8"))};
    choice_list all = {0};
    size_t picked = 0;
    bool ok = parse(&xml, text);
    list_choices(&xml, &all);
    if (ok && !all.count)
        ok = reading_fail(self, 0,
                          "no element holds rows of text, such as <row>1, 2, 0</row>. If this is "
                          "HTML, or has an element for each cell, save the grid as CSV");
    ok = ok && choices_pick(self, &all, "layers or grids", &picked) &&
         read_chosen(self, &xml.passages.items[picked], &all.items[picked], board);
    for (size_t i = 0; ok && !self->overrides->select && i < all.count; i++)
        if (i != picked && xml.passages.items[i].text.count > 4 &&
            xml.passages.items[i].count == xml.passages.items[picked].count &&
            xml.passages.items[i].lines == xml.passages.items[picked].lines)
            choices_warn_left_out(self, &all, i);
    for (size_t i = 0; i < xml.passages.count; i++) free(xml.passages.items[i].text.items);
    free(xml.passages.items);
    free(xml.open.items);
    free(xml.text.items);
    free(all.items);
    XML_ParserFree(xml.expat);
    return ok;
}

#else

bool xml_read(reading *self, slice text, board_data *board) {
    (void)text, (void)board;
    return reading_fail(self, 0,
                        "this is HTML or XML, and reading XML needs expat: run 'make setup' (or "
                        "install libexpat1-dev), then 'make'");
}

#endif
