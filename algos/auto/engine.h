/* What an `auto` board of up to two turns keeps, beside its core. See engine.c. */
#ifndef LLK_ENGINE_H
#define LLK_ENGINE_H

#include "board.h"

extern const llk_core llk_core_span, llk_core_packed, llk_core_table, llk_core_rays,
    llk_core_rangemax, llk_core_flood;

/* What an index is worth, against the cheaper core before it, in nanoseconds. See costs.c. */
typedef struct {
    int64_t build;  /* to build it */
    int64_t query;  /* that it saves on a query */
    int64_t change; /* that it adds to a change */
} llk_engine_costs;

enum { LLK_ENGINE_RAYS_SAVING = 40 }; /* the most that `query` is for `rays` */

typedef struct llk_pair_bits llk_pair_bits; /* see pair_bits.h */

typedef struct {
    llk_query query; /* the core's own, which the board's may stand in for */
    void *query_state;
    llk_board *board;
    llk_path_hook path;   /* from masks, or NULL */
    int64_t queries_left; /* until the next review */
    int64_t queries_given;
    uint64_t changes_seen, changes_due; /* board->changes at the last review, and at the next */
    int64_t regret;  /* the nanoseconds that the other core would have saved of late */
    llk_pair sample; /* the last pair that led to a review */
    size_t walls;    /* when the board was made, or built again */
    bool counting, prepared;
    bool behind; /* the core has changes still to hear of: see llk_engine_catch_up */

    llk_pair_bits *pair_bits; /* or NULL */
    int pair_bits_wait;       /* moves to let pass before they start again */

    llk_grid grid;     /* the board's, but it allocates from the room that follows this struct */
    size_t room, used; /* in bytes */
} llk_engine;

static inline llk_engine *llk_engine_of(const llk_board *board) {
    return (llk_engine *)board->hooks.state;
}

/* The core that a prepared board uses. */
const llk_core *llk_auto_choose(const llk_grid *grid, size_t tiles, size_t walls);
/* Starts a board, with room for the index of `full`. */
llk_status llk_engine_start(llk_board *board, const llk_core *full, size_t walls);
/* Sends queries and changes to the core, by way of the counters if these are needed. */
void llk_engine_connect(llk_board *board);
/* Weighs what has been asked and changed since the last review, and may change the core. */
void llk_engine_review(llk_board *board);
llk_engine_costs llk_engine_costs_of(const llk_board *board);        /* the full index */
llk_engine_costs llk_engine_costs_of_packed(const llk_board *board); /* against `span` */
bool llk_engine_starts_on_span(const llk_grid *grid);

/* The shortcuts, for boards of up to 30x30 at two turns. */
llk_path_hook llk_path_masks_choose(const llk_board *board);
llk_status llk_pair_bits_moves(llk_board *board, llk_pair *moves, size_t capacity, size_t *count,
                               bool first_only);
void llk_pair_bits_tell_core(llk_board *board);
void llk_pair_bits_free(llk_board *board);

/* Brings the core up to date. Whatever reads its state calls this first. */
static inline void llk_engine_catch_up(llk_board *board) {
    if (llk_engine_of(board)->behind) llk_pair_bits_tell_core(board);
}

#endif
