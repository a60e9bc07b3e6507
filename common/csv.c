#include "csv.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_BYTES = 1 << 26 };
static const char bom[] = "\xEF\xBB\xBF", separators[] = ",;\t";

bool csv_fail(csv_reader *in, const char *format, ...) {
    if (in->failed) return false;
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (in->line)
        text_report(in->messages, "%s:%zu: %s", in->label, in->line, cause);
    else
        text_report(in->messages, "%s: %s", in->label, cause);
    in->failed = true;
    return false;
}

/* Cuts one field out of the text, in place, and returns the character that ended it. */
static char cut_field(csv_reader *in) {
    const char ends[] = {in->separator, '\r', '\n', '\0'};
    char *from = in->next + strspn(in->next, " "), *start = from, *to = from;
    if (*from == '"') {
        for (from++; *from != '"' || *++from == '"'; *to++ = *from++) {
            if (!*from) return (char)csv_fail(in, "a quote is never closed");
            in->next_line += *from == '\n';
        }
        from += strspn(from, " ");
    } else {
        to = from += strcspn(from, ends);
        while (to > start && to[-1] == ' ') to--;
    }
    if (from[0] == '\r' && from[1] == '\n') from++;
    const char end = *from;
    if (!strchr(ends, end)) return (char)csv_fail(in, "stray text after a field");
    in->next = from + (end != '\0');
    *to = '\0';
    LIST_ADD(in->fields, start);
    return end;
}

/* Cuts the next row that is not empty into fields. */
static bool cut_row(csv_reader *in) {
    while (!in->failed && *in->next) {
        if (strncmp(in->next, bom, 3) == 0) in->next += 3;
        in->line = in->next_line++;
        in->fields.count = 0;
        while (cut_field(in) == in->separator) continue;
        for (size_t i = 0; i < in->fields.count; i++)
            if (*in->fields.items[i]) return !in->failed;
    }
    return false;
}

static size_t find(const name_list *names, const char *name) {
    size_t i = 0;
    while (i < names->count && strcmp(names->items[i], name) != 0) i++;
    if (i < names->count) return i;
    for (i = 0; i < names->count && strcasecmp(names->items[i], name) != 0;) i++;
    return i;
}

/* The separator is the one that stands beside the key column's name. */
static char find_separator(const char *text, const char *key) {
    for (const char *at = text; *at; at++) {
        if (strncasecmp(at, key, strlen(key)) != 0) continue;
        const char *after = at + strlen(key), *before = at;
        after += strspn(after, "\" ");
        if (*after && strchr(separators, *after)) return *after;
        while (before > text && strchr("\" ", before[-1])) before--;
        if (before > text && strchr("\r\n", *after) && strchr(separators, before[-1]))
            return before[-1];
    }
    return ',';
}

bool csv_open(csv_reader *in, const char *path, const char *what, const char *key, FILE *messages) {
    size_t size;
    *in = (csv_reader){.label = input_label(path), .messages = messages, .next_line = 1};
    in->next = in->text = input_read(path, MOST_BYTES, &size, messages);
    in->failed = !in->text;
    if (in->failed) return false;
    if (!size) return csv_fail(in, "the file is empty");
    if (strlen(in->text) != size)
        return csv_fail(in, "not %s: it is not UTF-8 text; save it as CSV in UTF-8", what);
    in->separator = find_separator(in->text, key);
    while (!csv_has(in, key)) {
        if (!cut_row(in)) {
            in->line = 1;
            return csv_fail(in, "not %s: the column %s is missing", what, key);
        }
        const name_list spare = in->header;
        in->header = in->fields;
        in->fields = spare;
    }
    while (!*in->header.items[in->header.count - 1]) in->header.count--;
    if (in->header.count > 1000) return csv_fail(in, "not %s: too many fields", what);
    for (size_t i = 0; i < in->header.count; i++) {
        const char *name = in->header.items[i];
        if (*name && find(&in->header, name) != i)
            return csv_fail(in, "not %s: the column %s is there twice", what, name);
    }
    return true;
}

void csv_close(csv_reader *in) {
    free(in->text);
    free((void *)in->header.items);
    free((void *)in->fields.items);
}

bool csv_next(csv_reader *in) {
    const size_t width = in->header.count;
    while (cut_row(in)) {
        name_list *fields = &in->fields;
        while (fields->count > width && !*fields->items[fields->count - 1]) fields->count--;
        if (fields->count != width)
            return csv_fail(in, "%zu field%s, but the header has %zu", fields->count,
                            fields->count == 1 ? "" : "s", width);
        for (size_t i = 0; i < width; i++)
            if (strcasecmp(fields->items[i], in->header.items[i]) != 0) return true;
    }
    return false;
}

bool csv_has(const csv_reader *in, const char *column) {
    return find(&in->header, column) < in->header.count;
}

const char *csv_text(csv_reader *in, const char *column) {
    if (!csv_has(in, column)) csv_fail(in, "the column %s is missing", column);
    if (in->failed) return "";
    const char *text = in->fields.items[find(&in->header, column)];
    return text + (text[0] == '\'' && text[1] && strchr("=+-@", text[1]));
}

/* True for 30.784 and 1,309,000.5, but not for 0.125 or 30.78. */
static bool may_have_thousands(const char *text) {
    static const char digits[] = "0123456789";
    const size_t first = strspn(text, digits);
    return *text != '0' && first >= 1 && first <= 3 && text[first] && strchr(".,", text[first]) &&
           strspn(text + first + 1, digits) == 3 && strchr(".,", text[first + 4]);
}

static void refuse_thousands(csv_reader *in, const char *text) {
    csv_fail(in, "'%.40s' seems to have a mark between thousands: save the numbers without it",
             text);
}

/* In a file that has both points and commas in its numbers, one of them may part thousands. */
static void check_marks(csv_reader *in, const char *text) {
    const char *mark = strpbrk(text, ".,");
    if (!mark) return;
    const int own = *mark == ',';
    in->marks[own].seen = true;
    if (!in->marks[own].doubtful && may_have_thousands(text)) {
        in->marks[own].doubtful = text;
        in->marks[own].doubtful_line = in->line;
    }
    for (int i = 0; i < 2 && !in->failed; i++) {
        if (!in->marks[i].doubtful || !in->marks[!i].seen) continue;
        in->line = in->marks[i].doubtful_line;
        refuse_thousands(in, in->marks[i].doubtful);
    }
}

/* A file that parts its fields with something else may have decimal commas. */
static bool parse_real(csv_reader *in, const char *text, double *value) {
    char copy[400];
    if (snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy) return false;
    char *comma = in->separator == ',' ? NULL : strchr(copy, ',');
    if (comma) *comma = '.';
    return text_parse_real(copy, value);
}

double csv_real(csv_reader *in, const char *column, double least, double most) {
    const char *text = csv_text(in, column);
    double value;
    const bool is_number = parse_real(in, text, &value);
    if (is_number) check_marks(in, text);
    if (!is_number && may_have_thousands(text)) refuse_thousands(in, text);
    if (!in->failed && is_number && value >= least && value <= most) return value;
    csv_fail(in, "%s must be a number from %g to %g, not '%.40s'", column, least, most, text);
    return least;
}

double csv_count(csv_reader *in, const char *column) {
    if (may_have_thousands(csv_text(in, column))) refuse_thousands(in, csv_text(in, column));
    return csv_real(in, column, 0, 1e18);
}

int64_t csv_integer(csv_reader *in, const char *column, int64_t least, int64_t most) {
    const char *text = csv_text(in, column);
    int64_t value;
    if (text_parse_integer(text, least, most, &value)) return value;
    if (may_have_thousands(text)) refuse_thousands(in, text);
    csv_fail(in, "%s must be a whole number from %" PRId64 " to %" PRId64 ", not '%.40s'", column,
             least, most, text);
    return least;
}
