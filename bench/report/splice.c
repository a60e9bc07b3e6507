/* Rewriting the marked tables of a Markdown page. */
#include "documents.h"
#include "tables.h"

static const char opening[] = "<!-- generated: ", closing[] = "<!-- end generated -->";

static bool starts(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static const table_kind *find_marked(const char *marker) {
    static const table_kind chinese = {"headline-zh", "", fill_chinese_headline, NULL};
    for (const table_kind *kind = tables;; kind++) {
        const table_kind *each = kind->name ? kind : &chinese;
        if (starts(marker, pool_text("%s%s -->", opening, each->name))) return each;
        if (!kind->name) return NULL;
    }
}

static bool write_marked(const report *source, const char *marker, const char **said,
                         FILE *stream) {
    const table_kind *kind = find_marked(marker);
    if (!kind) return false;
    table filled;
    fputc('\n', stream);
    if (table_prepare(kind, source, &filled)) {
        table_drop_repeated_method(&filled, said);
        table_write_markdown(&filled, stream);
    } else {
        fputs("The recorded run did not measure this.\n", stream);
    }
    fputc('\n', stream);
    return true;
}

bool write_spliced(const report *source, const char *path, FILE *stream) {
    size_t size, number = 0, opened = 0;
    const char *line = pool_read(path, &size), *said = "";
    if (!line) return false;
    for (; *line; line = next_line(line)) {
        number++;
        bool opens = starts(line, opening);
        if (opened && opens) break;
        if (starts(line, closing)) opened = 0;
        if (!opened) fwrite(line, 1, (size_t)(next_line(line) - line), stream);
        if (!opens) continue;
        opened = number;
        if (write_marked(source, line, &said, stream)) continue;
        text_report(stderr, "%s:%zu: there is no table of that name", path, number);
        return false;
    }
    if (opened) text_report(stderr, "%s:%zu: no line %s ends this table", path, opened, closing);
    return !opened;
}
