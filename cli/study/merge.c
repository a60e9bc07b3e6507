/* Adding up the shards of one study. No deal may count twice, and none from another study. */
#include "study.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 20 };

typedef LIST_OF(study_row) study_sums; /* one for each size */

/* The first setting in which two rows differ, or NULL. */
static const char *difference(const study_row *a, const study_row *b) {
    if (a->copies != b->copies) return "copies";
    if (a->rows == b->rows && a->cols == b->cols && a->kinds != b->kinds) return "kinds";
    if (a->rules.max_turns != b->rules.max_turns) return "turns";
    if (a->rules.ring != b->rules.ring) return "ring";
    if (a->rules.shift != b->rules.shift) return "shift";
    if (a->seed != b->seed) return "seed";
    if (a->max_steps != b->max_steps) return "max_steps";
    return a->planned != b->planned ? "planned" : NULL;
}

static bool add_shards(csv_reader *in, study_row *sum, const study_row *row) {
    for (int shard = 0; shard < row->shards; shard++) {
        if (sum->has_shard[shard] && row->has_shard[shard])
            return csv_fail(in, "shard %d/%d of %dx%d is given twice", shard + 1, row->shards,
                            row->rows, row->cols);
        sum->has_shard[shard] |= row->has_shard[shard];
    }
    study_add(&sum->tally, row->tally);
    return true;
}

static bool add_row(study_sums *sums, csv_reader *in, const study_row *row) {
    for (size_t i = 0; i < sums->count; i++) {
        study_row *sum = &sums->items[i];
        const char *setting = difference(sum, row);
        if (setting)
            return csv_fail(in, "not the same study: '%s' differs from the rows before", setting);
        if (sum->shards != row->shards)
            return csv_fail(in,
                            "this study was cut into %d shards and the rows before into %d, so "
                            "their deals may overlap",
                            row->shards, sum->shards);
        if (sum->rows == row->rows && sum->cols == row->cols) return add_shards(in, sum, row);
    }
    LIST_ADD(*sums, *row);
    return true;
}

static bool add_file(study_sums *sums, const char *path) {
    csv_reader in;
    study_row row;
    bool has_row = false;
    if (csv_open(&in, path, "a table from 'llk study'", "planned", stderr))
        while (csv_next(&in) && study_read_shard(&in, &row) && add_row(sums, &in, &row))
            has_row = true;
    if (!has_row) csv_fail(&in, "no results follow the header; did that run finish?");
    csv_close(&in);
    return !in.failed;
}

static bool check_sizes(const study_sums *sums) {
    for (size_t i = 1; i < sums->count; i++) {
        const study_row *first = sums->items, *other = &sums->items[i];
        for (int shard = 0; shard < first->shards; shard++) {
            if (first->has_shard[shard] == other->has_shard[shard]) continue;
            const study_row *lacking = first->has_shard[shard] ? other : first;
            cli_error("shard %d/%d has no row for %dx%d: it is of another study, or was cut short",
                      shard + 1, first->shards, lacking->rows, lacking->cols);
            return false;
        }
    }
    return true;
}

static void warn_of_missing(const study_row *row) {
    int missing = 0;
    for (int shard = 0; shard < row->shards; shard++) {
        if (row->has_shard[shard]) continue;
        if (missing == 0) fputs("llk: warning: the sums are partial; missing shards:", stderr);
        if (missing++ < MOST_LISTED) fprintf(stderr, " %d/%d", shard + 1, row->shards);
    }
    if (missing > MOST_LISTED) fprintf(stderr, " and %d more", missing - MOST_LISTED);
    if (missing > 0) fputc('\n', stderr);
}

bool study_merge(const cli_call *call, FILE *stream) {
    study_sums sums = {0};
    bool ok = true;
    for (int i = 0; i < call->argument_count && ok; i++) ok = add_file(&sums, call->arguments[i]);
    ok = ok && check_sizes(&sums);
    if (ok && !call->json) study_write_header(stream);
    for (size_t i = 0; ok && i < sums.count; i++) {
        study_row *sum = &sums.items[i];
        if (i == 0) warn_of_missing(sum);
        /* A whole study reads the same however it was cut. */
        if (!memchr(sum->has_shard, false, (size_t)sum->shards)) sum->shards = 1;
        study_write_row(stream, sum, call->json);
    }
    free(sums.items);
    return ok;
}
