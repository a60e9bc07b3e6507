#include "conventions.h"

#include "text.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_SIDE = 30, BORDER = 2, MOST_FILE_BYTES = 64 << 20 };
enum { RING, TURNS, SIZE, RELOAD, SOURCES, KEYS };

static const char *const keys[KEYS] = {"ring", "turns", "size", "reload", "sources"};
static const char *const values[KEYS] = {"yes or no", "a number, or any", "ROWSxCOLS, such as 8x18",
                                         "yes or no", "C or C++ files, with commas between them"};
static const char known[] = "The keys are ring=, turns=, size=, reload= and sources=.";

typedef struct {
    function_conventions *out;
    const char *path;
    size_t line;
    bool seen[KEYS];
} comment_reader;

/* ---- Reading ---- */

static bool read_max_side(function_conventions *self) {
    const char *text = getenv("LLK_MAX_SIDE");
    int rows = DEFAULT_SIDE + BORDER, cols = rows;
    int64_t side;
    if (text && text_parse_integer(text, 0, LLK_MAX_SIDE + BORDER, &side))
        rows = cols = (int)side;
    else if (text && *text && !text_parse_size(text, &rows, &cols))
        rows = 0;
    self->rows = rows - BORDER;
    self->cols = cols - BORDER;
    if (self->rows > 0 && self->cols > 0) return true;
    text_report(stderr,
                "MAX_SIDE= counts the border, and must be from %d to %d, or ROWSxCOLS, not '%s'",
                BORDER + 1, LLK_MAX_SIDE + BORDER, text);
    return false;
}

static bool parse_yes(const char *text, bool *yes) {
    *yes = strcmp(text, "yes") == 0;
    return *yes || strcmp(text, "no") == 0;
}

static bool add_sources(const comment_reader *self, char *names) {
    const char *slash = strrchr(self->path, '/');
    char *rest;
    for (char *name = strtok_r(names, ",", &rest); name; name = strtok_r(NULL, ",", &rest)) {
        name += strspn(name, " \t");
        const int folder = slash && *name != '/' ? (int)(slash + 1 - self->path) : 0;
        const size_t size = (size_t)folder + strlen(name) + 1;
        char *path = must_allocate(size, 1);
        snprintf(path, size, "%.*s%s", folder, self->path, name);
        LIST_ADD(self->out->sources, path);
        if (access(path, R_OK) == 0) continue;
        text_report(stderr, "%s:%zu: %s: %s", self->path, self->line, path, strerror(errno));
        return false;
    }
    return self->out->sources.count > 0;
}

static bool set_value(const comment_reader *self, int key, char *value) {
    function_conventions *out = self->out;
    switch (key) {
    case RING: return parse_yes(value, &out->rules.ring);
    case TURNS: return text_parse_turns(value, &out->rules.max_turns);
    case SIZE: return out->exact = text_parse_size(value, &out->rows, &out->cols);
    case RELOAD: return parse_yes(value, &out->reload);
    default: return add_sources(self, value);
    }
}

static bool read_word(comment_reader *self, char *word) {
    char *value = word + strcspn(word, "=");
    if (*value) *value++ = '\0';
    int key = 0;
    while (key < KEYS && strcmp(word, keys[key]) != 0) key++;
    if (key == KEYS)
        text_report(stderr, "%s:%zu: the llk: comment has no key '%s'. %s", self->path, self->line,
                    word, known);
    else if (self->seen[key])
        text_report(stderr, "%s:%zu: %s= is given twice", self->path, self->line, word);
    else if (!set_value(self, key, value))
        text_report(stderr, "%s:%zu: %s= takes %s", self->path, self->line, word, values[key]);
    else
        return self->seen[key] = true;
    return false;
}

/* Cuts the next word off the text. A space does not end it in quotes, or inside a list. */
static char *take_word(char **text) {
    char *from = *text + strspn(*text, " \t"), *const word = from, *to = from;
    for (bool quoted = false; *from; from++) {
        const bool is_space = *from == ' ' || *from == '\t';
        const bool in_list = to > word && to[-1] == ',' && from[strcspn(from + 1, "= ") + 1] != '=';
        if (is_space && !quoted && !in_list) break;
        if (*from == '"')
            quoted = !quoted;
        else
            *to++ = *from;
    }
    *text = from + (*from != '\0');
    if (to > word && to[-1] == ',') to--;
    *to = '\0';
    return word;
}

/* What follows "llk:", where that opens a comment or a line of one; or NULL. */
static char *find_comment(char *line) {
    for (char *at = line; (at = strstr(at, "llk:")); at++) {
        const char *before = at;
        while (before > line && (before[-1] == ' ' || before[-1] == '\t')) before--;
        const bool is_marked = before > line && strchr("/*#!-%", before[-1]);
        if (is_marked && at[4] != ':') return at + 4;
    }
    return NULL;
}

static bool read_line(comment_reader *self, char *line) {
    char *text = find_comment(line);
    if (!text) return true;
    text[strcspn(text, "\r")] = '\0';
    char *end = strstr(text, "*/");
    if (end) *end = '\0';
    if (!strchr(text, '=')) {
        text_report(stderr, "%s:%zu: this llk: comment has no KEY=VALUE, so it is ignored. %s",
                    self->path, self->line, known);
        return true;
    }
    self->out->declared = true;
    for (char *word; *(word = take_word(&text));)
        if (!read_word(self, word)) return false;
    return true;
}

bool conventions_read(function_conventions *self, const char *path) {
    *self = (function_conventions){.rules = llk_classic_rules()};
    if (!read_max_side(self)) return false;
    FILE *file = fopen(path, "rb");
    byte_list text = {0};
    bool is_read = file && input_append(file, &text, MOST_FILE_BYTES);
    if (!is_read) text_report(stderr, "%s: %s", path, strerror(errno));
    if (file) fclose(file);
    /* The first NUL ends it, so a compiled program has no comments. */
    comment_reader reader = {.out = self, .path = path, .line = 1};
    for (char *line = text.items, *end; is_read && line; line = end, reader.line++) {
        end = strchr(line, '\n');
        if (end) *end++ = '\0';
        is_read = read_line(&reader, line);
    }
    free(text.items);
    if (!is_read) input_free_names(&self->sources);
    return is_read;
}

bool conventions_allow(const function_conventions *self, int rows, int cols, llk_rules rules) {
    const bool fits = self->exact ? rows == self->rows && cols == self->cols
                                  : rows <= self->rows && cols <= self->cols;
    return fits && rules.max_turns == self->rules.max_turns && rules.ring == self->rules.ring;
}

/* ---- Writing ---- */

static const char *spell_turns(int turns, char text[16]) {
    snprintf(text, 16, "%d", turns);
    return turns == LLK_ANY_TURNS ? "any" : text;
}

const char *conventions_describe(const function_conventions *self,
                                 char text[CONVENTIONS_TEXT_SIZE]) {
    char turns[16], size[80];
    if (self->exact)
        snprintf(size, sizeof size, "only boards of %dx%d", self->rows, self->cols);
    else if (self->rows == self->cols)
        snprintf(size, sizeof size, "up to %d a side with the border (MAX_SIDE=)",
                 self->rows + BORDER);
    else
        snprintf(size, sizeof size, "up to %dx%d with the border (MAX_SIDE=)", self->rows + BORDER,
                 self->cols + BORDER);
    snprintf(text, CONVENTIONS_TEXT_SIZE, "%s turn%s, %s ring, and %s",
             spell_turns(self->rules.max_turns, turns), self->rules.max_turns == 1 ? "" : "s",
             self->rules.ring ? "the" : "no", size);
    return text;
}

static void add_key(char *text, int key, const char *value) {
    const size_t used = strlen(text);
    snprintf(text + used, CONVENTIONS_TEXT_SIZE - used, "%s%s=%s", used ? " " : "", keys[key],
             value);
}

const char *conventions_keys(const function_conventions *self, const function_conventions *base,
                             char text[CONVENTIONS_TEXT_SIZE]) {
    const function_conventions unsaid = {.rules = llk_classic_rules()};
    char value[32];
    if (!base) base = &unsaid;
    *text = '\0';
    if (self->rules.ring != base->rules.ring) add_key(text, RING, self->rules.ring ? "yes" : "no");
    if (self->rules.max_turns != base->rules.max_turns)
        add_key(text, TURNS, spell_turns(self->rules.max_turns, value));
    snprintf(value, sizeof value, "%dx%d", self->rows, self->cols);
    if (self->exact && !base->exact) add_key(text, SIZE, value);
    if (self->reload != base->reload) add_key(text, RELOAD, self->reload ? "yes" : "no");
    return text;
}
