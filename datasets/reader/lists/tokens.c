#include "tokens.h"

static bool is_opener(char c) { return c == '[' || c == '{' || c == '('; }
static bool is_closer(char c) { return c == ']' || c == '}' || c == ')'; }

/* Inside a list, a # is a wall if a comma follows it or its row closes later on the line. */
static bool hash_is_wall(token_cursor *cursor) {
    const char *at = cursor->at + 1;
    if (cursor->depth == 0) return false;
    if (at[strspn(at, " \t")] == ',') return true;
    if (cursor->hash_closer && at <= cursor->hash_closer) return true;
    for (int depth = 0; *at && *at != '\n'; at++) {
        depth += is_opener(*at) - is_closer(*at);
        if (depth >= 0) continue;
        cursor->hash_closer = at; /* remembered, to keep a long row of walls linear */
        return true;
    }
    return false;
}

/* The length of a type of Go, such as [][3]int, if it stands here before its brace; else 0. */
static size_t go_type_length(const char *start) {
    enum { LONGEST = 64 };
    const char *at = start;
    for (bool inside = false; at - start < LONGEST && (inside || *at == '['); at++) {
        if (!is_letter(*at) && !is_digit(*at) && !is_one_of(*at, inside ? "]._" : "[")) return 0;
        inside = *at != ']';
    }
    if (!is_letter(*at)) return 0;
    while (is_letter(*at) || is_digit(*at) || is_one_of(*at, "._")) at++;
    return *at == '{' ? (size_t)(at - start) : 0;
}

static void skip_space(token_cursor *cursor) {
    for (;;) {
        const char *at = cursor->at;
        if (is_blank(*at) || *at == '\n' || (at[0] == '\\' && at[1] == '\n')) {
            cursor->line += *at == '\n';
            cursor->at++;
        } else if ((at[0] == '/' && at[1] == '/') || (*at == '#' && !hash_is_wall(cursor))) {
            cursor->at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            for (at += 2; *at && !(at[0] == '*' && at[1] == '/'); at++) cursor->line += *at == '\n';
            cursor->at = *at ? at + 2 : at;
        } else if (*at == '[' && go_type_length(at)) {
            cursor->at += go_type_length(at);
        } else {
            return;
        }
    }
}

static token take_string(token_cursor *cursor) {
    const char quote = *cursor->at, *start = cursor->at + 1, *at = start;
    const char triple[] = {quote, quote, quote, 0}; /* Python's string of many lines */
    const char *end =
        cursor->depth && strncmp(cursor->at, triple, 3) == 0 ? strstr(start + 2, triple) : NULL;
    if (end) {
        const token found = {TOKEN_STRING, slice_between(start + 2, end), cursor->line};
        for (; at < end; at++) cursor->line += *at == '\n';
        cursor->at = end + 3;
        return found;
    }
    while (*at && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] && at[1] != '\n' ? 2 : 1;
    /* After a lone apostrophe, as in a title, the rest of the line still counts. */
    cursor->at = *at == quote ? at + 1 : quote == '"' ? at : start;
    return (token){*at == quote ? TOKEN_STRING : TOKEN_BROKEN, slice_between(start, at),
                   cursor->line};
}

static bool ends_word(const char *at) {
    if (is_digit(*at)) return false;
    return !*at || is_one_of(*at, " \t\n,;:=[]{}()\"") || (at[0] == '/' && is_one_of(at[1], "/*"));
}

static token take_scalar(token_cursor *cursor) {
    const char *at = cursor->at;
    const size_t prefix = strspn(at, "bfFruL"); /* b'A', f'{a}', rb'A' */
    if (prefix <= 2 && is_one_of(at[prefix], "\"'")) cursor->at = at += prefix;
    token found = {TOKEN_WORD, {at, 0}, cursor->line};
    if (*at == '"' || *at == '\'') {
        found = take_string(cursor);
    } else {
        while (!ends_word(cursor->at)) cursor->at++;
        found.text = slice_between(at, cursor->at);
    }
    const char *after = cursor->at;
    while (is_blank(*after)) after++;
    if (*after == ':' || *after == '=') {
        found.type = TOKEN_KEY;
        cursor->at = after + 1 + (after[1] == (after[0] == '=' ? '>' : '=')); /* => and := */
    }
    return found;
}

token next_token(token_cursor *cursor) {
    for (;;) {
        skip_space(cursor);
        const char c = *cursor->at;
        token found = {TOKEN_END, {cursor->at, 1}, cursor->line};
        if (!c) return found;
        if (is_opener(c) || is_closer(c) || c == ',' || c == ';') {
            found.type = is_opener(c)   ? TOKEN_OPEN
                         : is_closer(c) ? TOKEN_CLOSE
                         : c == ','     ? TOKEN_COMMA
                                        : TOKEN_SEMICOLON;
            cursor->depth += is_opener(c) - (is_closer(c) && cursor->depth > 0);
            cursor->at++;
            return found;
        }
        found = take_scalar(cursor);
        if (found.type != TOKEN_WORD || !is_letter(found.text.at[0])) return found;
        /* Within a list, "new int[]" and "np.int64" say nothing. Outside, a name may. */
        const bool attached = is_opener(*cursor->at);
        if (cursor->depth == 0 ||
            (!attached && !(slice_is(found.text, "new") && *cursor->at == ' ')))
            return found;
        while (cursor->at[0] == '[' && cursor->at[1] == ']') cursor->at += 2;
    }
}
