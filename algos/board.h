/* The board's insides, shared by the library's own files. */
#ifndef LLK_BOARD_H
#define LLK_BOARD_H

#include "llk_core.h"
#include "position.h"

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

typedef struct llk_pair_bits llk_pair_bits; /* see auto/pair_bits.h */

typedef enum {
    LLK_PAIR_BITS_OFF,
    LLK_PAIR_BITS_WANTED, /* this position's moves were listed, so the next ones may be too */
    LLK_PAIR_BITS_ON
} llk_pair_bits_mode;

struct llk_board {
    llk_query query; /* llk_linked is query(query_state, a, b) */
    void *query_state;
    llk_grid grid;
    const llk_core *core;
    void *state;
    void *table;      /* `state` if the core is `table`, up to 30x30 and at two turns; or NULL */
    int32_t *storage; /* the cells with their frames */
    llk_isa isa;      /* grid.isa stops at AVX2, which is all that a released core knows */
    llk_shift shift;
    size_t tiles;
    bool settled;      /* no tile would move in a shift, so a move need only settle its own lines */
    bool table_behind; /* the table has changes still to hear of: see llk_link_catch_up */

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

    llk_pair_bits *pair_bits;
    llk_pair_bits_mode pair_bits_mode;
    int pair_bits_wait; /* moves to let pass before they start again */

    llk_list plan; /* of llk_pair: the last solution known, perhaps of another position */
};

/* Checks size, rules and options (or NULL), and fills in all of the grid but its cells. */
llk_status llk_grid_describe(llk_grid *grid, int rows, int cols, llk_rules rules,
                             const llk_options *options);
bool llk_core_accepts(const llk_core *core, const llk_grid *grid);

static inline int32_t *llk_board_cell(llk_board *board, llk_pos at) {
    return (int32_t *)llk_grid_cell(&board->grid, at.row, at.col);
}

/* Changes one cell on the board and tells the core. Leaves the history alone. */
void llk_board_put(llk_board *board, llk_pos at, int32_t cell);
/* While the pair bits follow a game, the table hears of changes only when it is needed. */
void llk_pair_bits_tell_table(llk_board *board);
/* Sets board->query, once the core has its state. */
void llk_link_connect(llk_board *board);
/* Brings the core up to date. Whatever reads its state calls this first. */
static inline void llk_link_catch_up(llk_board *board) {
    if (board->table_behind) llk_pair_bits_tell_table(board);
}
/* LLK_OK if the pair links, or else why not. */
llk_status llk_board_explain(llk_board *board, llk_pos a, llk_pos b);
/* The core that `auto` takes for this grid. */
const llk_core *llk_auto_choose(const llk_grid *grid);

static inline void llk_history_clear(llk_board *board) {
    board->steps.count = board->carries.count = board->taken.count = 0;
    board->moved_first = board->moved_count = 0;
}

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
