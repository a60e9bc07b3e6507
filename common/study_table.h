/* A study's results: one row for each board size. docs/study.md describes the columns. */
#ifndef LLK_STUDY_TABLE_H
#define LLK_STUDY_TABLE_H

#include "csv.h"

#define STUDY_MOST_DEALS INT64_C(1000000000000000)
enum { STUDY_MOST_SHARDS = 10000 };

typedef struct {
    int64_t solvable, unsolvable, unknown, random_wins;
} study_tally;

typedef struct {
    int rows, cols;
    int copies; /* or LLK_RANDOM_COPIES */
    int64_t kinds;
    llk_rules rules;
    uint64_t seed;
    int64_t max_steps;
    int64_t planned; /* deals in all the shards together */
    int shards;
    bool has_shard[STUDY_MOST_SHARDS]; /* from 0; shard s has the deals s, s + shards, ... */
    study_tally tally;
} study_row;

static inline int64_t study_deals(study_tally tally) {
    return tally.solvable + tally.unsolvable + tally.unknown;
}

static inline int64_t study_shard_size(const study_row *row, int shard) {
    return (row->planned - shard + row->shards - 1) / row->shards;
}

/* Reads the table's current row: the game, the budget if it is there, and the verdicts. False after
   a message. */
bool study_read_row(csv_reader *in, study_row *row);
/* The same, with all that adding up shards needs: the seed, the shards and the random wins. */
bool study_read_shard(csv_reader *in, study_row *row);

#endif
