/* A study's rows, as CSV and JSON. */
#include "study.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

static const char *const column_names[] = {
    "rows",       "cols",        "copies",       "kinds",      "turns",      "ring",
    "shift",      "seed",        "max_steps",    "planned",    "shard",      "shards",
    "deals",      "solvable",    "unsolvable",   "unknown",    "share",      "share_low",
    "share_high", "random_wins", "random_share", "random_low", "random_high"};
enum { COLUMNS = sizeof column_names / sizeof *column_names };

void study_write_header(FILE *stream) {
    for (int i = 0; i < COLUMNS; i++)
        fprintf(stream, "%s%c", column_names[i], i + 1 < COLUMNS ? ',' : '\n');
}

typedef struct {
    FILE *stream;
    bool json;
    int column;
} row_writer;

static FILE *next_field(row_writer *writer) {
    assert(writer->column < COLUMNS);
    if (writer->column > 0) fputc(',', writer->stream);
    if (writer->json) fprintf(writer->stream, "\"%s\":", column_names[writer->column]);
    writer->column++;
    return writer->stream;
}

static void write_number(row_writer *writer, int64_t number) {
    fprintf(next_field(writer), "%" PRId64, number);
}

static void write_word(row_writer *writer, const char *word) {
    fprintf(next_field(writer), writer->json ? "\"%s\"" : "%s", word);
}

/* One end of the 95% Wilson score interval: `side` is -1 or 1. */
static double wilson(int64_t successes, int64_t trials, double side) {
    const double z = 1.959963984540054, k = (double)successes, n = (double)trials;
    const double end = (k + z * z / 2 + side * z * sqrt(k * (n - k) / n + z * z / 4)) / (n + z * z);
    return end <= 0 ? 0 : end >= 1 ? 1 : end;
}

/* The interval holds whichever way the undecided deals would fall. */
static void write_share(row_writer *writer, int64_t sure, int64_t undecided, int64_t deals) {
    if (deals == 0) { /* more shards than deals */
        for (int i = 0; i < 3; i++) fputs(writer->json ? "null" : "", next_field(writer));
        return;
    }
    fprintf(next_field(writer), "%.6f", (double)sure / (double)deals);
    fprintf(next_field(writer), "%.6f", wilson(sure, deals, -1));
    fprintf(next_field(writer), "%.6f", wilson(sure + undecided, deals, 1));
}

static void write_shards(row_writer *writer, const study_row *row) {
    FILE *stream = next_field(writer);
    const char *separator = "";
    if (writer->json) fputc('[', stream);
    for (int shard = 0; shard < row->shards; shard++) {
        if (!row->has_shard[shard]) continue;
        fprintf(stream, "%s%d", separator, shard + 1);
        separator = writer->json ? "," : "+";
    }
    if (writer->json) fputc(']', stream);
    write_number(writer, row->shards);
}

static void write_settings(row_writer *writer, const study_row *row) {
    write_number(writer, row->rows);
    write_number(writer, row->cols);
    if (row->copies == LLK_RANDOM_COPIES)
        write_word(writer, "random");
    else
        write_number(writer, row->copies);
    write_number(writer, row->kinds);
    if (row->rules.max_turns == LLK_ANY_TURNS)
        write_word(writer, "any");
    else
        write_number(writer, row->rules.max_turns);
    if (writer->json)
        fputs(row->rules.ring ? "true" : "false", next_field(writer));
    else
        write_word(writer, row->rules.ring ? "yes" : "no");
    write_word(writer, llk_shift_name(row->rules.shift));
    fprintf(next_field(writer), "%" PRIu64, row->seed);
    write_number(writer, row->max_steps);
    write_number(writer, row->planned);
}

void study_write_row(FILE *stream, const study_row *row, bool json) {
    row_writer writer = {stream, json, 0};
    const study_tally tally = row->tally;
    if (json) fputc('{', stream);
    write_settings(&writer, row);
    write_shards(&writer, row);
    write_number(&writer, study_deals(tally));
    write_number(&writer, tally.solvable);
    write_number(&writer, tally.unsolvable);
    write_number(&writer, tally.unknown);
    write_share(&writer, tally.solvable, tally.unknown, study_deals(tally));
    write_number(&writer, tally.random_wins);
    write_share(&writer, tally.random_wins, 0, study_deals(tally));
    fputs(json ? "}\n" : "\n", stream);
}
