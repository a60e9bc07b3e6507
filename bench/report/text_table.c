#include "text_table.h"

void table_start(table *self, const char *alignment, const char *header) {
    self->alignment = alignment;
    for (const char *end = header; *end; header = end + 1, self->columns++) {
        end = header + strcspn(header, "|");
        LIST_ADD(self->cells, pool_text("%.*s", (int)(end - header), header));
    }
}

void table_add_cells(table *self, const char *const *cells) {
    while (*cells) LIST_ADD(self->cells, *cells++);
}

void table_add_column(table *self, char alignment, const char *heading) {
    self->alignment = pool_text("%s%c", self->alignment, alignment);
    self->columns++;
    LIST_ADD(self->cells, heading);
}

static bool is_empty_column(const table *self, size_t column) {
    for (size_t i = self->columns + column; i < self->cells.count; i += self->columns)
        if (*self->cells.items[i] && !same(self->cells.items[i], say_number(NAN))) return false;
    return true;
}

static void drop_column(table *self, size_t column) {
    size_t kept = 0;
    for (size_t i = 0; i < self->cells.count; i++)
        if (i % self->columns != column) self->cells.items[kept++] = self->cells.items[i];
    self->cells.count = kept;
    self->columns--;
    self->alignment =
        pool_text("%.*s%s", (int)column, self->alignment, self->alignment + column + 1);
}

bool table_prepare(const table_kind *kind, const report *source, table *out) {
    *out = (table){.caption = "", .method = ""};
    kind->fill(out, source);
    pool_keep((void *)out->cells.items);
    if (out->cells.count <= out->columns) return false;
    for (size_t column = out->columns - 1; out->alignment && column > 0; column--)
        if (is_empty_column(out, column)) drop_column(out, column);
    return true;
}

void table_drop_repeated_method(table *self, const char **said) {
    if (strstr(*said, self->method)) self->method = "";
    *said = pool_join(*said, "\n", self->method);
}

static const char *whole_caption(const table *self) {
    return *self->method ? pool_join(self->caption, " ", self->method) : self->caption;
}

/* gnuplot reads a straight double quote as the start of a quoted field, and a backslash as an
   escape. */
void table_write_tsv(const table *self, FILE *stream) {
    for (size_t i = 0; i < self->cells.count; i++) {
        for (const char *c = self->cells.items[i]; *c; c++) {
            if (*c == '"' || *c == '\\') {
                fputs(*c == '"' ? "”" : "\\\\", stream);
            } else {
                fputc(*c, stream);
            }
        }
        fputc((i + 1) % self->columns ? '\t' : '\n', stream);
    }
}

static void write_markdown_text(FILE *stream, const char *text) {
    for (; *text; text++) {
        if (strchr("\\`*_[]<>|&~$", *text)) fputc('\\', stream);
        fputc(*text, stream);
    }
}

void table_write_markdown(const table *self, FILE *stream) {
    size_t columns = self->columns;
    for (size_t i = 0; i < self->cells.count; i++) {
        fputs("| ", stream);
        write_markdown_text(stream, self->cells.items[i]);
        fputs((i + 1) % columns ? " " : " |\n", stream);
        if (i + 1 != columns) continue;
        for (size_t c = 0; c < columns; c++)
            fputs(self->alignment[c] == 'r' ? "| ---: " : "| --- ", stream);
        fputs("|\n", stream);
    }
    if (!*whole_caption(self)) return;
    fputc('\n', stream);
    write_markdown_text(stream, whole_caption(self));
    fputc('\n', stream);
}

static const char *latex_for(uint32_t code) {
    switch (code) {
    case '\\': return "\\textbackslash{}";
    case '~': return "\\textasciitilde{}";
    case '^': return "\\textasciicircum{}";
    case '<': return "\\textless{}";
    case '>': return "\\textgreater{}";
    case '|': return "\\textbar{}";
    case '`': return "\\textasciigrave{}";
    case '"': return "\\texttt{\\char34}";
    case '[': return "{[}"; /* after \\, a bracket or a star would be read as an argument */
    case '*': return "{*}";
    case '-': return "-{}";
    case 0xB2: return "\\textsuperscript{2}";
    case 0xB5: return "\\textmu{}";
    case 0xD7: return "$\\times$";
    case 0x2013: return "--";
    default: return NULL;
    }
}

/* pdflatex stops at most characters past ASCII, so those are given by number. */
void write_latex_text(FILE *stream, const char *text) {
    for (size_t left = strlen(text); left;) {
        uint32_t code = (unsigned char)*text;
        size_t bytes = text_decode(text, left, &code);
        if (latex_for(code)) {
            fputs(latex_for(code), stream);
        } else if (code < ' ' || code > '~') {
            fprintf(stream, "(U+%04X)", (unsigned)code);
        } else {
            fprintf(stream, "%s%c", strchr("#$%&_{}", (int)code) ? "\\" : "", (int)code);
        }
        bytes += !bytes;
        text += bytes;
        left -= bytes;
    }
}

void table_write_latex(const table *self, FILE *stream) {
    size_t columns = self->columns;
    fprintf(stream, "%% %s\n\\begin{tabular}{@{}%s@{}}\n\\toprule\n", whole_caption(self),
            self->alignment);
    for (size_t i = 0; i < self->cells.count; i++) {
        write_latex_text(stream, self->cells.items[i]);
        fputs((i + 1) % columns ? " & " : " \\\\\n", stream);
        if (i + 1 == columns) fputs("\\midrule\n", stream);
    }
    fputs("\\bottomrule\n\\end{tabular}\n", stream);
}

void table_write_html(const table *self, FILE *stream) {
    fputs("<div class=\"table\"><table>\n", stream);
    for (size_t first = 0; first < self->cells.count; first += self->columns) {
        const char *tag = first ? "td" : "th";
        fputs("<tr>", stream);
        for (size_t c = 0; c < self->columns; c++) {
            fprintf(stream, "<%s%s data-label=\"", tag,
                    self->alignment[c] == 'r' ? " class=\"number\"" : "");
            text_write_xml(stream, self->cells.items[c]);
            fputs("\">", stream);
            text_write_xml(stream, self->cells.items[first + c]);
            fprintf(stream, "</%s>", tag);
        }
        fputs("</tr>\n", stream);
    }
    fputs("</table></div>\n<p class=\"note\">", stream);
    text_write_xml(stream, whole_caption(self));
    fputs("</p>\n", stream);
}
