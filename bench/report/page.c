/* The report as one HTML file that needs no other. */
#include "documents.h"
#include "text_table.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
    "<title>LLK benchmark report</title>\n<style>\n"
    "body { font: 15px/1.45 system-ui, sans-serif; color: #222; background: #fff;\n"
    "       max-width: 62em; margin: 2em auto; padding: 0 1em }\n"
    "h2 { font-size: 1.2em; margin-top: 2.2em }\n"
    "img { max-width: 100%; zoom: 1.3 }\n"
    "nav { display: flex; flex-wrap: wrap; gap: 0 3em }\n"
    "nav h2 { margin: .8em 0 .3em }\n"
    "nav ul { margin: 0; padding-left: 1.2em }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .2em .7em; text-align: left; border-bottom: 1px solid #e4e4e4 }\n"
    "th { border-bottom-color: #444 }\n"
    ".table { overflow-x: auto }\n"
    ".number { text-align: right; white-space: nowrap }\n"
    ".note { color: #555; font-size: .9em }\n"
    "</style>\n</head>\n<body>\n<h1>LLK benchmark report</h1>\n"
    "<p>How fast each core answers the link test of Lianliankan. Lower times are better.</p>\n";

static void write_contents(FILE *stream, const report *source, const char *title, const char *sort,
                           const table_kind *kinds) {
    fprintf(stream, "<div><h2>%s</h2><ul>\n", title);
    table filled;
    for (const table_kind *kind = kinds; kind->name; kind++)
        if (table_prepare(kind, source, &filled))
            fprintf(stream, "<li><a href=\"#%s-%s\">%s</a></li>\n", sort, kind->name, kind->title);
    fputs("</ul></div>\n", stream);
}

/* As an image and not inline, since gnuplot gives the same ids to the parts of every figure. */
static bool write_figure(const table_kind *drawn, const char *folder, FILE *stream) {
    size_t size;
    const char *svg = pool_read(pool_text("%s/%s.svg", folder, drawn->name), &size);
    if (!svg) return false;
    fprintf(stream, "<h2 id=\"figure-%s\">%s</h2>\n", drawn->name, drawn->title);
    fprintf(stream, "<img alt=\"%s\" src=\"data:image/svg+xml;base64,", drawn->title);
    text_write_base64(stream, (const uint8_t *)svg, size);
    fputs("\"/>\n", stream);
    return true;
}

static void write_table(const table_kind *kind, const report *source, const char **said,
                        FILE *stream) {
    table filled;
    if (!table_prepare(kind, source, &filled)) return;
    table_drop_repeated_method(&filled, said);
    fprintf(stream, "<h2 id=\"table-%s\">%s</h2>\n", kind->name, kind->title);
    table_write_html(&filled, stream);
}

bool write_page(const report *source, const selection *part, const char *folder, FILE *stream) {
    enum { TABLES_BEFORE_THE_FIGURES = 3 };
    fprintf(stream, "%s<nav aria-label=\"Contents\">\n", head);
    write_contents(stream, source, "Figures", "figure", figures);
    write_contents(stream, source, "Tables", "table", tables);
    fputs("</nav>\n", stream);
    const char *missing = "", *said = "";
    const table_kind *kind = tables;
    while (kind < tables + TABLES_BEFORE_THE_FIGURES) write_table(kind++, source, &said, stream);
    for (const table_kind *each = figures; each->name; each++) {
        table data;
        if (!selection_has_figure(part, each->name)) continue;
        if (!table_prepare(each, source, &data)) {
            missing = pool_text("%s<li>%s (needs %s)</li>\n", missing, each->title, each->needs);
        } else if (!write_figure(each, folder, stream)) {
            return false;
        }
    }
    while (kind->name) write_table(kind++, source, &said, stream);
    if (*missing) fprintf(stream, "<h2>Not drawn from this run</h2>\n<ul>\n%s</ul>\n", missing);
    fputs("</body>\n</html>\n", stream);
    return true;
}
