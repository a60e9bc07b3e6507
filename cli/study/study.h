/* Running a study, adding up its shards, and writing its table. */
#ifndef LLK_STUDY_H
#define LLK_STUDY_H

#include "cli.h"
#include "study_table.h"

static inline void study_add(study_tally *sum, study_tally part) {
    sum->solvable += part.solvable;
    sum->unsolvable += part.unsolvable;
    sum->unknown += part.unknown;
    sum->random_wins += part.random_wins;
}

/* Deals and solves one shard of the row, into its tally. `jobs` 0 is every processor. */
bool study_run(const cli_call *call, const llk_deal_options *options, int shard, int jobs,
               study_row *row);
/* Adds up the shards in the files that the arguments name, and writes the sums. */
bool study_merge(const cli_call *call, FILE *stream);

void study_write_header(FILE *stream);
void study_write_row(FILE *stream, const study_row *row, bool json);

#endif
