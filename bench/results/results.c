/* Reading and writing the results table. One list of columns drives both. */
#include "results.h"
#include "csv.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const result_op_names[] = {"link",   "batch", "build", "update",  "path",
                                       "hint",   "moves", "game",  "latency", "cold",
                                       "replay", "solve", "whole", NULL};
const char *const result_status_names[] = {"ok", "unsupported", "over-budget", NULL};
static const char *const ring_names[] = {"no", "yes", NULL};

typedef struct {
    result_row row;
    result_run run;
} record;

typedef enum {
    WORD,
    NAME,
    TEXT,
    SIDE,
    TURNS,
    SHARE,
    NUMBER,
    COUNT,
    OP,
    STATUS,
    RING,
    SHIFT,
    FORMAT
} column_type;

static const char *const expectations[] = {
    [WORD] = "a name of small letters, digits, _ and -",
    [NAME] = "a name, with no control characters",
    [TURNS] = "a whole number or any",
    [OP] = "an op of the benchmark, such as link, batch, build, update, game or whole",
    [STATUS] = "ok, unsupported or over-budget",
    [RING] = "yes or no",
    [SHIFT] = "none, down, up, left, right, inward-x, outward-x, inward-y or outward-y",
    [FORMAT] = "1, the only format that this version reads",
};

#define ROW(name, type)                                                                            \
    { #name, offsetof(record, row.name), type }
#define RUN(name)                                                                                  \
    { #name, offsetof(record, run.name), TEXT }

static const struct {
    const char *name;
    size_t offset;
    column_type type;
} columns[] = {
    ROW(core, NAME),
    ROW(op, OP),
    ROW(workload, WORD),
    ROW(rows, SIDE),
    ROW(cols, SIDE),
    ROW(fill, SHARE),
    ROW(mix, WORD),
    ROW(turns, TURNS),
    ROW(ring, RING),
    ROW(isa, WORD),
    ROW(hit_rate, NUMBER),
    ROW(distance, NUMBER),
    ROW(ns_median, NUMBER),
    ROW(ns_low, NUMBER),
    ROW(ns_high, NUMBER),
    ROW(index_bytes, COUNT),
    ROW(status, STATUS),
    ROW(chosen, TEXT),
    ROW(operations, COUNT),
    ROW(repetitions, COUNT),
    ROW(control_ns, NUMBER),
    {"format", 0, FORMAT},
    ROW(board, TEXT),
    RUN(seed),
    RUN(date),
    RUN(commit),
    RUN(compiler),
    RUN(flags),
    RUN(cpu),
    ROW(shift, SHIFT),
    ROW(language, TEXT),
    RUN(cpu_family),
    RUN(cpu_model),
    RUN(caches),
    ROW(code, TEXT),
    ROW(retimed, COUNT),
    RUN(cores),
};

/* The columns up to `status` must be there. */
enum { COLUMNS = sizeof columns / sizeof *columns, REQUIRED_COLUMNS = 17 };

/* ---- Writing ---- */

static void write_field(FILE *stream, column_type type, const void *field) {
    switch (type) {
    case WORD:
    case NAME:
    case TEXT: {
        const char *text = *(const char *const *)field;
        text_write_csv(stream, text ? text : "");
        break;
    }
    case SIDE:
    case TURNS: {
        int value = *(const int *)field;
        if (value == LLK_ANY_TURNS) fputs("any", stream);
        if (value != LLK_ANY_TURNS) fprintf(stream, "%d", value);
        break;
    }
    case SHARE:
    case COUNT:
    case NUMBER: {
        double value = *(const double *)field;
        if (!isnan(value)) fprintf(stream, value >= 1e5 ? "%.0f" : "%.6g", value);
        break;
    }
    case OP: fputs(result_op_names[*(const result_op *)field], stream); break;
    case STATUS: fputs(result_status_names[*(const result_status *)field], stream); break;
    case RING: fputs(ring_names[*(const bool *)field], stream); break;
    case SHIFT: fputs(llk_shift_name(*(const llk_shift *)field), stream); break;
    case FORMAT: fprintf(stream, "%d", RESULTS_FORMAT); break;
    }
}

bool results_write(FILE *stream, const results *table) {
    for (size_t c = 0; c < COLUMNS; c++)
        fprintf(stream, "%s%c", columns[c].name, c + 1 < COLUMNS ? ',' : '\n');
    for (size_t i = 0; i < table->count; i++) {
        record line = {table->rows[i], table->run};
        for (size_t c = 0; c < COLUMNS; c++) {
            write_field(stream, columns[c].type, (const char *)&line + columns[c].offset);
            fputc(c + 1 < COLUMNS ? ',' : '\n', stream);
        }
    }
    return fflush(stream) == 0 && !ferror(stream);
}

/* ---- Reading ---- */

static int find_name(const char *const *names, const char *text) {
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], text) == 0) return i;
    return -1;
}

static bool is_word(const char *text) {
    return *text && !text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_-")];
}

/* A user's core is named after its file. */
static bool is_name(const char *text) {
    if (!*text) return false;
    for (size_t left = strlen(text), size; left; text += size, left -= size) {
        uint32_t code;
        size = text_decode(text, left, &code);
        if (!size || text_is_control(code)) return false;
    }
    return true;
}

/* False if the text is not what `expectations` says. Numbers report their own faults. */
static bool read_field(csv_reader *in, const char *name, column_type type, void *field) {
    const char *text = csv_has(in, name) ? csv_text(in, name) : "";
    int index = 0;
    switch (type) {
    case WORD:
    case TEXT: *(const char **)field = text; return type == TEXT || is_word(text);
    case NAME: *(const char **)field = text; return is_name(text);
    case SIDE: *(int *)field = (int)csv_integer(in, name, 1, LLK_MAX_SIDE); break;
    case TURNS: return text_parse_turns(text, field);
    case SHARE: *(double *)field = csv_real(in, name, 0, 1); break;
    case NUMBER: *(double *)field = *text ? csv_real(in, name, 0, 1e18) : NAN; break;
    case COUNT: *(double *)field = *text ? csv_count(in, name) : NAN; break;
    case OP: *(result_op *)field = (result_op)(index = find_name(result_op_names, text)); break;
    case STATUS:
        *(result_status *)field = (result_status)(index = find_name(result_status_names, text));
        break;
    case RING: *(bool *)field = (index = find_name(ring_names, text)) == 1; break;
    case SHIFT: return !*text || text_parse_shift(text, field);
    case FORMAT:
        return !csv_has(in, name) ||
               text_parse_integer(text, RESULTS_FORMAT, RESULTS_FORMAT, &(int64_t){0});
    }
    return index >= 0;
}

static void read_column(csv_reader *in, size_t c, record *line) {
    if (!read_field(in, columns[c].name, columns[c].type, (char *)line + columns[c].offset))
        csv_fail(in, "%s must be %s, not '%.40s'", columns[c].name, expectations[columns[c].type],
                 csv_text(in, columns[c].name));
}

static void check_time(csv_reader *in, const char *name, double ns) {
    if (ns < RESULT_LEAST_NS || ns > RESULT_MOST_NS)
        csv_fail(in, "%s is %.40s, which no run can measure: a time is from %g to %g nanoseconds",
                 name, csv_text(in, name), RESULT_LEAST_NS, RESULT_MOST_NS);
}

static bool read_record(csv_reader *in, record *line) {
    /* The format first: in a newer one, the other columns may mean something else. */
    for (size_t c = 0; c < COLUMNS; c++)
        if (columns[c].type == FORMAT) read_column(in, c, line);
    for (size_t c = 0; c < COLUMNS; c++) read_column(in, c, line);
    result_row *row = &line->row;
    /* We cannot see the memory of a user's function, though some files give it as 0. */
    if (*row->language && row->index_bytes == 0) row->index_bytes = NAN;
    if (row->status != RESULT_OK) {
        row->ns_median = row->ns_low = row->ns_high = NAN;
        return !in->failed;
    }
    if (!(row->ns_low > 0 && row->ns_low <= row->ns_median && row->ns_median <= row->ns_high))
        return csv_fail(in, "a row that is ok needs times with 0 < ns_low <= ns_median <= ns_high");
    check_time(in, "ns_low", row->ns_low);
    check_time(in, "ns_high", row->ns_high);
    if (row->control_ns > 0) check_time(in, "control_ns", row->control_ns);
    return !in->failed;
}

typedef struct {
    result_row row;
    size_t line;
} numbered_row;

static int by_case_and_line(const void *left, const void *right) {
    const numbered_row *a = left, *b = right;
    const int order = row_order(&a->row, &b->row);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

/* It sorts the rows, and names the first line that repeats an earlier one. */
static void refuse_repeats(csv_reader *in, numbered_row *rows, size_t count) {
    size_t first = SIZE_MAX;
    qsort(rows, count, sizeof *rows, by_case_and_line);
    for (size_t i = 1; i < count; i++)
        if (row_order(&rows[i - 1].row, &rows[i].row) == 0 && rows[i].line < first)
            first = rows[i].line;
    if (first == SIZE_MAX) return;
    in->line = first;
    csv_fail(in, "an earlier row has the same core and case");
}

bool results_read(results *table, const char *path, FILE *messages) {
    *table = (results){0};
    LIST_OF(numbered_row) rows = {0};
    csv_reader in;
    csv_open(&in, path, "a results table", "core", messages);
    for (size_t c = 0; c < REQUIRED_COLUMNS; c++)
        if (!csv_has(&in, columns[c].name))
            csv_fail(&in, "not a results table: the column %s is missing", columns[c].name);
    for (record line = {0}; csv_next(&in) && read_record(&in, &line); line = (record){0}) {
        if (!rows.count) table->run = line.run;
        LIST_ADD(rows, (numbered_row){line.row, in.line});
    }
    if (rows.count) {
        table->rows = must_allocate(rows.count, sizeof *table->rows);
        for (; table->count < rows.count; table->count++)
            table->rows[table->count] = rows.items[table->count].row;
        refuse_repeats(&in, rows.items, rows.count);
    } else {
        csv_fail(&in, "there is a header but no result");
    }
    free(rows.items);
    table->storage = in.text;
    in.text = NULL;
    csv_close(&in);
    if (in.failed) results_free(table);
    return !in.failed;
}

void results_free(results *table) {
    free(table->rows);
    free(table->storage);
    *table = (results){0};
}
