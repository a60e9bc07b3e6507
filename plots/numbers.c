/* The measured values in the paper's prose. \result{NAME} in the paper fails if one is missing. */
#include "documents.h"
#include "table.h"

static void define(FILE *stream, const char *name, const char *value) {
    fprintf(stream, "\\defineresult{%s}{", name);
    write_latex_text(stream, value);
    fputs("}\n", stream);
}

bool write_numbers(const report *source, FILE *stream) {
    define(stream, "cpu", pool_visible(source->table.run.cpu));
    return true;
}
