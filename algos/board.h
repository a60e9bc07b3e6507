/* The board's insides, shared by the library's own files. */
#ifndef LLK_BOARD_H
#define LLK_BOARD_H

#include "llk_core.h"
#include "machine.h"
#include "position.h"

/* llk_grid_allocate, but the memory is not zeroed, and so not touched. */
void *llk_grid_reserve(const llk_grid *grid, size_t bytes);

/* A growing array. All zero is empty. */
typedef struct {
    void *items;
    size_t count, capacity;
} llk_list;

/* Makes room for `more` items of `size` bytes past list->count. False when out of memory. */
bool llk_list_reserve(const llk_grid *grid, llk_list *list, size_t more, size_t size);
void llk_list_free(const llk_grid *grid, llk_list *list);

/* One move, shuffle or call of llk_remove_tiles. Its motions run from `first_motion` to the next
 * step's. */
typedef struct {
    llk_pair pair;
    int32_t kind;   /* of the pair removed; LLK_EMPTY for the other steps */
    uint32_t taken; /* how many of the board's `taken` it added */
    bool was_settled;
    size_t first_motion;
} llk_step;

typedef struct {
    llk_motion motion;
    int32_t kind;
} llk_carry;

typedef struct {
    llk_pos at;
    int32_t kind;
} llk_taken;

typedef void (*llk_update)(const llk_grid *grid, void *state, llk_pos at, int32_t before);
typedef llk_status (*llk_path_hook)(llk_board *board, llk_pos a, llk_pos b, llk_pos *points,
                                    size_t capacity, size_t *count);

/* The board's only way to auto/. All of it is zero for a named core. Any member may be NULL, and
   `auto` changes them as the board is used. */
typedef struct {
    void *state;
    const llk_core *core; /* the one that a prepared board uses */
    size_t hint_batch;    /* how many pairs a hint should ask about at once */

    llk_status (*clone)(llk_board *copy, const llk_board *board); /* `copy` has the cells */
    void (*prepare)(llk_board *board);
    void (*rebuild)(llk_board *board, size_t walls); /* the core has not heard of the new cells */
    void (*free)(llk_board *board);                  /* in place of the core's */

    /* These stand in for the public calls, once the arguments are checked. */
    size_t (*linked_many)(llk_board *board, const llk_pair *pairs, size_t count, bool *out);
    llk_path_hook path;
    llk_status (*moves)(llk_board *board, llk_pair *moves, size_t capacity, size_t *count,
                        bool first_only);

    /* These hear of a move, an undo or any other change, before its cells change. */
    void (*move)(llk_board *board, llk_pair pair, const llk_carry *carries, size_t count);
    void (*undo)(llk_board *board, const llk_carry *carries, size_t count);
    void (*edit)(llk_board *board);

    uint64_t (*blocks)(const llk_board *board); /* of 8x8 cells, that all queries have touched */
} llk_hooks;

struct llk_board {
    llk_query query; /* llk_linked is query(query_state, a, b) */
    void *query_state;
    llk_update update; /* hears of each change, or is NULL */
    void *update_state;
    llk_grid grid;
    const llk_core *core; /* the one that answers at present */
    void *state;
    int32_t *storage; /* the cells with their frames */
    llk_isa isa;      /* grid.isa stops at AVX2, which is all that a released core knows */
    llk_shift shift;
    size_t tiles;
    uint64_t changes; /* of cells, since the board was made */
    bool settled;     /* no tile would move in a shift, so a move need only settle its own lines */

    llk_list steps;   /* of llk_step */
    llk_list carries; /* of llk_carry */
    llk_list taken;   /* of llk_taken: what llk_remove_tiles took */
    size_t moved_first, moved_count;
    bool moved_back;

    /* Pairs that may be moves, kept between listings. Taking tiles away leaves the list valid;
       llk_board_put clears `pair_cache_valid` whenever a tile arrives in a cell. */
    llk_list pair_cache;
    bool pair_cache_valid;
    size_t pair_cache_tiles; /* the board's tiles when the list was last pruned */

    llk_list plan;        /* of llk_pair: the last solution known, perhaps of another position */
    uint64_t plan_proven; /* `changes` + 1, when the rest of the plan was last known to win */
    llk_hooks hooks;
};

/* Checks size, rules and options (or NULL), and fills in all of the grid but its cells. */
llk_status llk_grid_describe(llk_grid *grid, int rows, int cols, llk_rules rules,
                             const llk_options *options);
bool llk_core_accepts(const llk_core *core, const llk_grid *grid);

static inline int32_t *llk_board_cell(llk_board *board, llk_pos at) {
    return (int32_t *)llk_grid_cell(&board->grid, at.row, at.col);
}

/* Changes one cell of a move or an undo, and tells the core. */
LLK_INLINE void llk_board_change(llk_board *board, llk_pos at, int32_t cell) {
    int32_t *slot = llk_board_cell(board, at);
    const int32_t before = *slot;
    if (before == cell) return;
    *slot = cell;
    board->tiles = board->tiles + (cell > 0) - (before > 0);
    board->changes++;
    board->pair_cache_valid &= cell <= 0;
    board->settled = false;
    if (board->update) board->update(&board->grid, board->update_state, at, before);
}

/* The same for any other change. Leaves the history alone. */
void llk_board_put(llk_board *board, llk_pos at, int32_t cell);
/* Builds a core's index from `grid`, which is the board's or a copy, and connects the core. */
llk_status llk_board_build(llk_board *board, const llk_core *core, const llk_grid *grid);
/* Sends the board's queries and changes straight to its core. */
void llk_link_connect(llk_board *board);
/* llk_linked_many and llk_path, with no hook. */
size_t llk_link_batch(llk_board *board, const llk_pair *pairs, size_t count, bool *out);
llk_status llk_path_from_cells(llk_board *board, llk_pos a, llk_pos b, llk_pos *points,
                               size_t capacity, size_t *count);
/* Why a pair does not link. */
llk_status llk_board_explain(const llk_board *board, llk_pos a, llk_pos b);
/* Gives a core and its hooks to a board that has its cells, `walls` of which are walls. */
llk_status llk_auto_start(llk_board *board, size_t walls);
/* The same, where `auto` has settled on one core. */
llk_status llk_auto_keep(llk_board *board, const llk_core *core);

static inline void llk_history_clear(llk_board *board) {
    board->steps.count = board->carries.count = board->taken.count = 0;
    board->moved_first = board->moved_count = 0;
}

/* The moves that would still be to come, had the player followed the plan so far; or NULL. */
static inline const llk_pair *llk_plan_rest(const llk_board *board) {
    if (board->tiles == 0 || board->tiles % 2 || board->plan.count < board->tiles / 2) return NULL;
    return (const llk_pair *)board->plan.items + (board->plan.count - board->tiles / 2);
}

static inline bool llk_plan_wins(const llk_board *board) {
    return board->plan_proven == board->changes + 1;
}

static inline void llk_plan_trust(llk_board *board) { board->plan_proven = board->changes + 1; }

llk_status llk_history_copy(llk_board *copy, const llk_board *board);
/* Records and makes a shuffle: the carries permute the tiles among their own cells. */
llk_status llk_history_permute(llk_board *board, const llk_carry *carries, size_t count);
static inline bool llk_shift_is_vertical(llk_shift shift) {
    return shift == LLK_SHIFT_DOWN || shift == LLK_SHIFT_UP || shift >= LLK_SHIFT_INWARD_Y;
}

/* Appends to board->carries what a shift would move once `removed` is gone. Changes no cell.
   The tiles of a run that falls come one after another, the leading one first. */
llk_status llk_shift_plan(llk_board *board, llk_pair removed);

#endif
