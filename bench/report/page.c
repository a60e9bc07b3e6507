/* The report as one HTML file that needs no other: the answer, the figures, and then the tables. */
#include "documents.h"
#include "text_table.h"
#include <unistd.h>

/* On a narrow screen each row of a table becomes a card, so that no number is cut off. Ticking a
   figure's box, or the figure, shows it at full size in a frame that scrolls. */
static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
    "<title>LLK benchmark report</title>\n<style>\n"
    "body { font: 15px/1.45 system-ui, sans-serif; color: #222; background: #fff;\n"
    "       max-width: 70em; margin: 1.5em auto; padding: 0 1em; overflow-wrap: break-word }\n"
    "h1 { font-size: 1.6em }\n"
    "h2 { font-size: 1.2em; margin: 2em 0 .4em }\n"
    "nav ul { columns: 19em; margin: 0; padding-left: 1.2em }\n"
    "summary { cursor: pointer; padding: .4em 0; font-weight: 600 }\n"
    "figure { margin: 0 }\n"
    "figure a { margin-left: .8em }\n"
    "img { max-width: 100%; zoom: 1.3; cursor: zoom-in }\n"
    ":checked ~ .frame img { max-width: none; width: 130%; min-width: 640px; cursor: zoom-out }\n"
    ".frame { display: block; overflow-x: auto; margin-top: .5em }\n"
    ".table { overflow-x: auto }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .2em .45em; text-align: left; border-bottom: 1px solid #e4e4e4 }\n"
    "th { border-bottom-color: #444 }\n"
    ".number { text-align: right }\n"
    "td.number { white-space: nowrap }\n"
    ".note { color: #555; font-size: .9em; margin: .5em 0 }\n"
    "@media (max-width: 54em) {\n"
    "  table, tbody { display: block }\n"
    "  tr { display: flex; flex-wrap: wrap; gap: 0 1em; padding: .4em 0;\n"
    "       border-top: 1px solid #e4e4e4 }\n"
    "  tr:first-child, td:empty { display: none }\n"
    "  td, td.number { min-width: 4.2em; padding: 0; border: 0; text-align: left }\n"
    "  td:first-child { width: 100%; font-weight: 600 }\n"
    "  td + td::before { content: attr(data-label); display: block; color: #555;\n"
    "                    font-size: .85em; white-space: normal }\n"
    "  td:nth-child(2):last-child:not(.number)::before { display: none }\n"
    "}\n"
    "</style>\n</head>\n<body>\n<h1>LLK benchmark report</h1>\n"
    "<p>The link test asks whether a path of at most two turns joins two tiles. A <i>core</i> is "
    "one algorithm for it. Lower times are better.</p>\n";

/* A word is explained in the first section that holds one of its signs. */
static const struct {
    const char *word, *signs[2], *meaning;
} terms[] = {
    {"A batch", {"batch"}, "is many pairs in one call. A single call asks about one pair."},
    {"Balanced",
     {"balanced"},
     "pairs are near each other, and about half of them link. They show the cost of real work."},
    {"Uniform",
     {"uniform"},
     "pairs are any two tiles. On a large board few link, so they show the cost of saying no."},
    {"A shift",
     {"shift", "ward-"},
     "moves the tiles that are left after each move, as gravity does. Inward and outward are to "
     "and from the middle: x along the rows, and y along the columns."},
    {"An adversarial",
     {"adversarial"},
     "board is built to be slow: each way between the two tiles is blocked at its last cell."},
};

typedef struct {
    const report *source;
    const selection *part;
    const char *folder;
    FILE *stream;
    unsigned explained; /* a bit for each of the terms */
} page;

static void explain(page *self, const char *text) {
    for (size_t t = 0; t < sizeof terms / sizeof *terms; t++) {
        const char *const *signs = terms[t].signs;
        if (self->explained >> t & 1) continue;
        if (!strstr(text, signs[0]) && !(signs[1] && strstr(text, signs[1]))) continue;
        fprintf(self->stream, "<p class=\"note\"><b>%s</b> %s</p>\n", terms[t].word,
                terms[t].meaning);
        self->explained |= 1U << t;
    }
}

/* The header of a figure's data is not drawn. */
static void explain_table(page *self, const table *shown) {
    for (size_t i = shown->alignment ? 0 : shown->columns; i < shown->cells.count; i++)
        explain(self, shown->cells.items[i]);
    explain(self, shown->caption);
    explain(self, shown->method);
}

static void write_link(page *self, const char *text, const char *name, const char *extension) {
    if (access(pool_text("%s/%s.%s", self->folder, name, extension), F_OK) == 0)
        fprintf(self->stream, " <a href=\"%s.%s\">%s</a>", name, extension, text);
}

/* ---- Figures ---- */

static void write_contents(page *self) {
    fputs("<h2>Contents</h2>\n<nav><ul>\n", self->stream);
    for (const table_kind *kind = figures; kind->name; kind++)
        if (access(pool_text("%s/%s.svg", self->folder, kind->name), F_OK) == 0)
            fprintf(self->stream, "<li><a href=\"#figure-%s\">%s</a></li>\n", kind->name,
                    kind->title);
    fputs("<li><a href=\"#tables\">More tables</a></li>\n</ul></nav>\n", self->stream);
}

/* As an image and not inline, since gnuplot gives the same ids to the parts of every figure. */
static bool write_figure(page *self, const table_kind *kind, const table *data) {
    const char *name = kind->name;
    size_t size;
    const char *svg = pool_read(pool_text("%s/%s.svg", self->folder, name), &size);
    if (!svg) return false;
    fprintf(self->stream, "<h2 id=\"figure-%s\">%s</h2>\n", name, kind->title);
    explain_table(self, data);
    fprintf(self->stream,
            "<figure><input type=\"checkbox\" id=\"large-%s\"/><label for=\"large-%s\">Enlarge"
            "</label>",
            name, name);
    write_link(self, "PDF", name, "pdf");
    write_link(self, "PNG", name, "png");
    write_link(self, "SVG", name, "svg");
    write_link(self, "data", name, "tsv");
    fprintf(self->stream,
            "\n<label class=\"frame\" for=\"large-%s\"><img alt=\"%s\" "
            "src=\"data:image/svg+xml;base64,",
            name, kind->title);
    text_write_base64(self->stream, (const uint8_t *)svg, size);
    fputs("\"/></label></figure>\n", self->stream);
    return true;
}

/* Adds those that the run cannot give to `missing`, as items of a list. */
static bool write_figures(page *self, const char **missing) {
    for (const table_kind *kind = figures; kind->name; kind++) {
        table data;
        if (!selection_has_figure(self->part, kind->name)) continue;
        if (!table_prepare(kind, self->source, &data)) {
            *missing = pool_text("%s<li>%s (needs %s)</li>\n", *missing, kind->title, kind->needs);
        } else if (!write_figure(self, kind, &data)) {
            return false;
        }
    }
    return true;
}

/* ---- Tables ---- */

/* These are read most, so they are not folded. */
static bool is_open(const table_kind *kind) {
    return same(kind->name, "cores") || same(kind->name, "sizes");
}

static void write_table(page *self, const table_kind *kind, const table *filled) {
    const char *name = pool_text("tables/%s", kind->name);
    explain(self, kind->title);
    explain_table(self, filled);
    table_write_html(filled, self->stream);
    fputs("<p class=\"note\">As a file:", self->stream);
    write_link(self, "Markdown", name, "md");
    write_link(self, "LaTeX", name, "tex");
    fputs("</p>\n", self->stream);
}

static void write_open_table(page *self, const char *name) {
    for (const table_kind *kind = tables; kind->name; kind++) {
        table filled;
        if (!same(kind->name, name) || !table_prepare(kind, self->source, &filled)) continue;
        fprintf(self->stream, "<h2 id=\"table-%s\">%s</h2>\n", kind->name, kind->title);
        write_table(self, kind, &filled);
    }
}

/* A reader may open any one fold, so none relies on what another explains. */
static void write_folded_tables(const page *self) {
    fputs("<h2 id=\"tables\">More tables</h2>\n", self->stream);
    for (const table_kind *kind = tables; kind->name; kind++) {
        table filled;
        if (is_open(kind) || !table_prepare(kind, self->source, &filled)) continue;
        page fold = *self;
        fprintf(self->stream, "<details id=\"table-%s\"><summary>%s</summary>\n", kind->name,
                kind->title);
        write_table(&fold, kind, &filled);
        fputs("</details>\n", self->stream);
    }
}

/* What the summary in the terminal says. */
static void write_answer(page *self) {
    const char *cases = selection_say(self->part);
    if (*cases) {
        explain(self, cases);
        fputs("<p>This page holds only the cases with ", self->stream);
        text_write_xml(self->stream, cases);
        fputs(".</p>\n", self->stream);
    }
    for (const table_kind *kind = answer_tables; kind->name; kind++) {
        table filled;
        if (!table_prepare(kind, self->source, &filled)) continue;
        fprintf(self->stream, "<h2>%s</h2>\n<p>", kind->title);
        text_write_xml(self->stream, filled.caption);
        fputs("</p>\n", self->stream);
        explain_table(self, &filled);
        filled.caption = "";
        table_write_html(&filled, self->stream);
    }
}

bool write_page(const report *source, const selection *part, const char *folder, FILE *stream) {
    page self = {source, part, folder, stream, 0};
    const char *missing = "";
    fputs(head, stream);
    write_answer(&self);
    write_contents(&self);
    write_open_table(&self, "cores");
    if (!write_figures(&self, &missing)) return false;
    write_open_table(&self, "sizes");
    write_folded_tables(&self);
    if (*missing) {
        fprintf(stream, "<h2>Not drawn from this run</h2>\n<ul>\n%s</ul>\n", missing);
        explain(&self, missing);
    }
    fputs("</body>\n</html>\n", stream);
    return true;
}
