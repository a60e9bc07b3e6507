/* llk-report turns result tables into figure data, tables and pages. plots/draw.sh drives it. */
#include "arguments.h"
#include "documents.h"
#include "input.h"
#include "output.h"
#include "text_table.h"
#include <sys/stat.h>
#include <unistd.h>

static const char usage[] =
    "usage: llk-report [OPTIONS] COMMAND TARGET RESULTS [STUDY [TIMINGS]]\n"
    "  data FOLDER    writes NAME.tsv for each figure, and tables/NAME.md and .tex\n"
    "  page FOLDER    writes index.html around the figures drawn there\n"
    "  splice FILE    rewrites the marked tables of a Markdown file\n"
    "  numbers FILE   writes the paper's measured values as LaTeX macros\n"
    "RESULTS is a run, a list of runs, or a folder laid out as bench/reference is.\n";

static const char separators[] = ", \t\n";

static const program_option options[] = {
    {"cores", "LIST", "show only these", 0},
    {"sizes", "LIST", "only boards of these sizes", 0},
    {"fills", "LIST", "only these fills", 0},
    {"mixes", "LIST", "only these mixes of pairs, or whole uses", 0},
    {"ops", "LIST", "only these ops", 0},
    {"figures", "LIST", "only these figures", 0},
    {"baseline", "NAME", "the core that speeds are a multiple of", 0},
    {"counts", "FILE", "a table from make counts", 0},
    {"style", "FILES", "gnuplot files, to be joined into parts/style.gp", 0},
    {"names", "FILE", "the values that numbers writes, as asked.awk lists them", 0},
    {0},
};

static const char *option(const command_line *line, const char *name) {
    const char *value = arguments_value(line, name);
    return value ? value : "";
}

static bool write_all(const report *source, const selection *part, const table_kind *kinds,
                      const char *folder, const char *extension,
                      void (*write)(const table *, FILE *)) {
    mkdir(folder, 0777); /* a failure shows when a file is opened */
    for (const table_kind *kind = kinds; kind->name; kind++) {
        table filled;
        output_file out;
        if (kinds == figures && !selection_has_figure(part, kind->name)) continue;
        if (!table_prepare(kind, source, &filled)) continue;
        if (!output_open(&out, pool_text("%s/%s.%s", folder, kind->name, extension), stderr))
            return false;
        write(&filled, out.stream);
        if (!output_close(&out, stderr)) return false;
    }
    return true;
}

/* A name that is no file may be one of the styles that come with the scripts. */
static bool copy_style(const char *name, const char *folder, FILE *stream) {
    const char *shipped = pool_text("%s/styles/%s.gp", folder, name);
    size_t size;
    const char *text =
        pool_read(access(name, F_OK) && !access(shipped, F_OK) ? shipped : name, &size);
    if (!text) return false;
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) text += 3;
    for (; *text; text++)
        if (*text != '\r') fputc(*text, stream);
    fputc('\n', stream);
    return true;
}

/* A file's name may hold spaces or commas, so the longest start of the list that names one is
   taken. If none does, it is the first word. */
static const char *first_style(const char *list) {
    for (size_t length = strlen(list); length > strcspn(list, separators); length--) {
        if (!strchr(separators, list[length])) continue;
        const char *name = pool_text("%.*s", (int)length, list);
        if (access(name, F_OK) == 0) return name;
    }
    return pool_text("%.*s", (int)strcspn(list, separators), list);
}

static bool write_style(const char *list, const char *folder, FILE *stream) {
    name_list names = {0};
    while (*(list += strspn(list, separators))) {
        const char *name = first_style(list);
        input_add_names(&names, name);
        list += strlen(name);
    }
    bool good = true;
    for (size_t i = 0; good && i < names.count; i++)
        good = copy_style(names.items[i], folder, stream);
    if (!names.count)
        fputs("# Your settings. They replace those of look.gp and words.gp.\n", stream);
    input_free_names(&names);
    return good;
}

static bool write_data(const report *source, const selection *part, const char *folder) {
    const char *for_tables = pool_text("%s/tables", folder);
    return write_all(source, part, figures, folder, "tsv", table_write_tsv) &&
           write_all(source, part, figure_facts, pool_text("%s/parts", folder), "tsv",
                     table_write_tsv) &&
           write_all(source, part, tables, for_tables, "md", table_write_markdown) &&
           write_all(source, part, tables, for_tables, "tex", table_write_latex);
}

static bool run(const report *source, const selection *part, const char *command,
                const char *target, const command_line *line) {
    bool data = same(command, "data"), page = same(command, "page");
    if (data && *counts_warning(source)) text_report(stderr, "warning: %s", counts_warning(source));
    if (data && !write_data(source, part, target)) return false;
    const char *inside = data ? "/parts/style.gp" : page ? "/index.html" : "";
    output_file out;
    if (!output_open(&out, pool_text("%s%s", target, inside), stderr)) return false;
    bool written = data   ? write_style(option(line, "style"), target, out.stream)
                   : page ? write_page(source, part, target, out.stream)
                   : same(command, "splice")
                       ? write_spliced(source, target, out.stream)
                       : write_numbers(source, option(line, "names"), out.stream);
    if (written) return output_close(&out, stderr);
    output_abandon(&out);
    return false;
}

static bool understand(command_line *line, int argc, char **argv) {
    if (!arguments_parse(line, argc, argv, options)) {
        text_report(stderr, "llk-report: %s", line->fault);
    } else if (line->words.count >= 3 && line->words.count <= 5) {
        const char *command = line->words.items[0];
        while (line->words.count < 5) LIST_ADD(line->words, "");
        if (same(command, "data") || same(command, "page") || same(command, "splice") ||
            same(command, "numbers"))
            return true;
    }
    fputs(usage, stderr);
    for (const program_option *each = options; each->name; each++)
        fprintf(stderr, "  --%-8s %-5s  %s\n", each->name, each->value, each->help);
    return false;
}

int main(int argc, char **argv) {
    command_line line;
    report source = {0};
    bool done = understand(&line, argc, argv);
    if (done) {
        const char **words = line.words.items;
        const report_request wanted = {words[2],
                                       words[3],
                                       words[4],
                                       option(&line, "counts"),
                                       option(&line, "cores"),
                                       option(&line, "baseline")};
        const selection part = {option(&line, "sizes"), option(&line, "fills"),
                                option(&line, "mixes"), option(&line, "ops"),
                                option(&line, "figures")};
        done = report_read(&source, wanted) && selection_apply(&part, &source) &&
               run(&source, &part, words[0], words[1], &line);
    }
    report_free(&source);
    arguments_free(&line);
    pool_release();
    return done ? 0 : 2;
}
