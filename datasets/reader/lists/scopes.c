/* What an object says about the lists inside it: their size, their name, and Tiled's keys. */
#include "tokens.h"

void scope_offer(findings *found, const candidate *list) {
    if (!list->cols && !list->fault_line) return;
    /* What stands before an = is a type, as in Rust's [[u8; 3]; 2]. */
    const char *after = list->end + strspn(list->end, " ");
    if (after[0] == '=' && !is_one_of(after[1], "=>")) return;
    LIST_ADD(found->lists, *list);
    LIST_ADD(found->choices, (choice){.name = list->joined ? slice_of("") : list->name,
                                      .line = list->line,
                                      .rows = list->rows,
                                      .cols = list->cols,
                                      .rank = list->named + (list->rows > 0),
                                      .doubtful = list->fault_line != 0});
}

void scope_record(findings *found, scope *in, slice key, token value) {
    static const char *const own[] = {"llk", "turns", "ring", "shift", "name", "seed"};
    token *const values[] = {&found->version, &found->turns, &found->ring,
                             &found->shift,   &found->name,  &found->seed};
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        if (slice_is(key, own[i]) && (!found->only || found->only == in->start)) *values[i] = value;
    record_side(&found->size, key, value.text, value.line);
    char buffer[SPELLING_SIZE]; /* 3.0 is 3 here, since this size counts only where it fits */
    record_side(&in->size, key, number_spelling(value.text, buffer), value.line);
    if (value.type != TOKEN_STRING) return;
    found->by_columns = found->by_columns || (slice_is(key, "order") && slice_is(value.text, "F"));
    if (slice_is(key, "name") || ((slice_is(key, "title") || slice_is(key, "id")) && !in->label.at))
        in->label = value.text;
    in->tiled = in->tiled || (slice_is(key, "type") && slice_is(value.text, "tilelayer"));
    found->staggered = found->staggered || says_staggered(key, value.text);
    if (slice_is(key, "data")) in->packed_line = value.line;
}

bool scope_take_shape(scope *in, const candidate *list) {
    if (!slice_is(list->name, "shape") || list->cols != 2) return false;
    token_cursor cursor = list->start;
    stated_size shape = {.line = list->line};
    char buffer[SPELLING_SIZE];
    for (token next; cursor.at < list->end && (next = next_token(&cursor)).type != TOKEN_END;)
        parse_side(number_spelling(next.text, buffer), shape.rows ? &shape.cols : &shape.rows);
    if (shape.cols) in->shape = shape;
    return shape.cols > 0;
}

/* A layer that cannot be read stands as one list with a fault, so that it keeps its number. */
static void offer_unreadable_layer(findings *found, const scope *in) {
    size_t line = in->packed_line;
    if (in->chunks && found->lists.count > in->first_list) {
        line = found->lists.items[in->first_list].line;
        found->lists.count = found->choices.count = in->first_list;
    }
    if (!line) return;
    scope_offer(found, &(candidate){.end = in->start,
                                    .name = slice_of("data"),
                                    .named = true,
                                    .line = line,
                                    .fault_line = line,
                                    .advice = in->chunks ? TILED_INFINITE : TILED_PACKED});
    found->choices.items[found->choices.count - 1].doubtful = false;
}

static bool is_whole(stated_size size) { return size.rows && size.cols; }

void scope_close(const reading *self, findings *found, const scope *in, scope *outer) {
    if (in->tiled) offer_unreadable_layer(found, in);
    const stated_size size = is_whole(in->size) || !in->inner_size.line ? in->size : in->inner_size;
    /* An object with no lists, such as "size": {"rows": 2, "cols": 3}, speaks for its neighbours.
     */
    if (found->lists.count == in->first_list && is_whole(size) && in->key.length)
        outer->inner_size = size;
    if (found->lists.count == in->first_list) return;
    const bool selected = name_is_selected(self, in->label) || name_is_selected(self, in->key);
    for (size_t i = in->first_list; i < found->lists.count; i++) {
        candidate *list = &found->lists.items[i];
        choice *one = &found->choices.items[i];
        one->within = one->within || selected || name_is_selected(self, one->name);
        if (!list->size.line && !list->shape.line) {
            list->size = size;
            list->shape = in->shape;
        }
        if (list->object || list->name.at == in->name.at) continue;
        list->object = in->start;
        list->tiled = in->tiled;
        one->owner = in->label.length ? in->label : in->key;
    }
}
