#include "study_table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool wrong(csv_reader *in, const char *column) {
    return csv_fail(in, "column '%s' is missing or wrong", column);
}

bool study_read_row(csv_reader *in, study_row *row) {
    memset(row, 0, sizeof *row);
    row->rows = (int)csv_integer(in, "rows", 1, LLK_MAX_SIDE);
    row->cols = (int)csv_integer(in, "cols", 1, LLK_MAX_SIDE);
    row->copies = strcmp(csv_text(in, "copies"), "random") == 0
                      ? LLK_RANDOM_COPIES
                      : (int)csv_integer(in, "copies", 2, INT_MAX);
    row->kinds = csv_integer(in, "kinds", 1, INT32_MAX);
    if (!text_parse_turns(csv_text(in, "turns"), &row->rules.max_turns)) wrong(in, "turns");
    row->rules.ring = strcmp(csv_text(in, "ring"), "yes") == 0;
    if (!row->rules.ring && strcmp(csv_text(in, "ring"), "no") != 0) wrong(in, "ring");
    if (!text_parse_shift(csv_text(in, "shift"), &row->rules.shift)) wrong(in, "shift");
    /* A spreadsheet writes a large budget as 1E+12, which is near enough to show. */
    if (csv_has(in, "max_steps"))
        row->max_steps = (int64_t)fmin(csv_real(in, "max_steps", 0, 2e19), 9.2e18);
    const int64_t deals = csv_integer(in, "deals", 0, STUDY_MOST_DEALS);
    study_tally *tally = &row->tally;
    tally->unsolvable = csv_integer(in, "unsolvable", 0, STUDY_MOST_DEALS);
    tally->unknown = csv_integer(in, "unknown", 0, STUDY_MOST_DEALS);
    tally->solvable = deals - tally->unsolvable - tally->unknown;
    if (tally->solvable < 0 ||
        (csv_has(in, "solvable") &&
         csv_integer(in, "solvable", 0, STUDY_MOST_DEALS) != tally->solvable))
        wrong(in, "deals");
    return !in->failed;
}

/* Reads a list such as 1+3, and returns how many deals those shards hold. */
static int64_t read_shards(csv_reader *in, study_row *row) {
    int64_t deals = 0;
    for (const char *rest = csv_text(in, "shard");;) {
        char *end;
        const long shard = strtol(rest, &end, 10);
        if (shard < 1 || shard > row->shards || row->has_shard[shard - 1] || (*end && *end != '+'))
            return wrong(in, "shard");
        row->has_shard[shard - 1] = true;
        deals += study_shard_size(row, (int)shard - 1);
        if (!*end) return deals;
        rest = end + 1;
    }
}

bool study_read_shard(csv_reader *in, study_row *row) {
    if (!study_read_row(in, row)) return false;
    if (!text_parse_unsigned(csv_text(in, "seed"), &row->seed))
        csv_fail(in, "seed must be a whole number, not '%.40s'; did a spreadsheet round it?",
                 csv_text(in, "seed"));
    row->max_steps = csv_integer(in, "max_steps", 1, INT64_MAX);
    row->planned = csv_integer(in, "planned", 1, STUDY_MOST_DEALS);
    row->shards = (int)csv_integer(in, "shards", 1, STUDY_MOST_SHARDS);
    if (read_shards(in, row) != study_deals(row->tally)) wrong(in, "deals");
    row->tally.random_wins = csv_integer(in, "random_wins", 0, row->tally.solvable);
    return !in->failed;
}
