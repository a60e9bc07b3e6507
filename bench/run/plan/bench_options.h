/* The command line of llk-bench. */
#ifndef LLK_BENCH_OPTIONS_H
#define LLK_BENCH_OPTIONS_H

#include "board_file.h"
#include "input.h"
#include "outside.h"
#include "run/passes/timed_pass.h"

typedef enum {
    WORKLOAD_PLAY,
    WORKLOAD_SHIFTED,
    WORKLOAD_RANDOM,
    WORKLOAD_ADVERSARIAL,
    WORKLOAD_KINDS,
    WORKLOAD_SPARSE,
    WORKLOAD_ONE_KIND,
    WORKLOAD_TWO_COPIES,
    WORKLOAD_FILE,
    WORKLOAD_USE,
    WORKLOAD_COUNT
} workload_id;

typedef enum {
    MIX_NONE,
    MIX_ALL,
    MIX_LINKED,
    MIX_UNLINKED,
    MIX_UNIFORM,
    MIX_BALANCED,
    MIX_BLOCKED,
    MIX_FIRST_USE, /* then the others, as in workload_use */
    MIX_COUNT = MIX_FIRST_USE + USE_COUNT
} mix_id;

#define MIX_BIT(mix) (1U << (mix))
#define USE_MIX(use) MIX_BIT(MIX_FIRST_USE + (use))

extern const char *const workload_names[WORKLOAD_COUNT];
extern const char *const mix_names[MIX_COUNT];

typedef struct {
    int rows, cols;
    bool is_game;
} bench_size;

bench_size options_size(int rows, int cols); /* as SIZES=RxC gives it */

/* An empty list or set means the default. */
typedef struct {
    LIST_OF(bench_size) sizes;
    LIST_OF(double) fills;
    LIST_OF(int) turns;
    LIST_OF(llk_shift) shifts;
    name_list boards;
    board_overrides reading; /* which part of those files, in which encoding */
    LIST_OF(const char *) outside_paths;
    outside_list outside; /* their cores */
    LIST_OF(contender) contenders;
    unsigned ops, workloads, mixes; /* sets, with a bit for each */
    uint64_t seed;
    double effort;
    double retime; /* seconds; below 0 for the default */
    int repetitions;
    const char *name, *folder, *baseline, *cores;
    bool full, own_turns, list;
    bool few_cases; /* for slow work: unless others are named, three boards and the op link */
    llk_isa isa;
} bench_options;

/* `cores` ends with NULL. Bad usage and --help end the program. */
void options_parse(bench_options *options, int argc, char **argv, const llk_core *const *cores);
void options_free(bench_options *options);

#endif
