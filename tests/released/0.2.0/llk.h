/* LLK: the link test of Lianliankan (Shisen-Sho, Onet), and whole games on top of it.
 *
 * Two cells link when they hold tiles of one kind and a path through empty cells joins them with
 * at most `max_turns` turns. Positions are (row, col), from 0, top left.
 *
 * - The library does no I/O, has no mutable globals, and never exits.
 * - A call that fails, out of memory included, leaves the board as it was.
 * - Boards are independent of each other. One board belongs to one thread at a time.
 * - Arrays belong to the caller. A call that fills one takes its `capacity` and sets `*count` to
 *   the full count, even where that is larger; NULL with a capacity of 0 asks for the count alone.
 * - A call that returns llk_status refuses NULL arguments. The others need a real board.
 */
#ifndef LLK_H
#define LLK_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(LLK_BUILD_SHARED) && defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

#define LLK_VERSION "0.2.0"
#define LLK_VERSION_NUMBER 200 /* major * 10000 + minor * 100 + patch */

#define LLK_EMPTY 0
#define LLK_WALL INT32_MIN /* kinds are 1..INT32_MAX; any other value, such as -1, is an error */
#define LLK_ANY_TURNS INT_MAX
#define LLK_MAX_SIDE 16384

typedef struct {
    int32_t row, col;
} llk_pos;

typedef struct {
    llk_pos a, b;
} llk_pair;

/* Enumerators never change their numbers. */
typedef enum {
    LLK_OK = 0,
    LLK_NO_MEMORY = 1,
    LLK_BAD_ARGUMENT = 2,
    LLK_BAD_SIZE = 3,
    LLK_BAD_CELL = 4,
    LLK_BAD_RULES = 5,
    LLK_UNKNOWN_CORE = 6,
    LLK_UNSUPPORTED = 7, /* past the core's turn or size limit */
    LLK_BAD_ISA = 8,     /* this processor lacks the instruction set */
    LLK_OFF_BOARD = 9,
    LLK_SAME_CELL = 10,
    LLK_NOT_A_TILE = 11,
    LLK_KINDS_DIFFER = 12,
    LLK_NO_PATH = 13,
    LLK_NO_HISTORY = 14,
    LLK_NO_MOVE = 15,
    LLK_ODD_CELLS = 16,   /* a deal needs an even number of cells */
    LLK_CANNOT_FILL = 17, /* no solvable deal was found for this layout */
    LLK_ODD_KIND = 18     /* a kind has an odd number of tiles, so no arrangement can be won */
} llk_status;

const char *llk_status_text(llk_status status);

/* ---- Rules ---- */

/* How the board settles after a move. Tiles keep their order and never pass a wall. The X modes
   cut each row after its first cols / 2 cells; the Y modes cut each column likewise. */
typedef enum {
    LLK_SHIFT_NONE = 0,
    LLK_SHIFT_DOWN = 1,
    LLK_SHIFT_UP = 2,
    LLK_SHIFT_LEFT = 3,
    LLK_SHIFT_RIGHT = 4,
    LLK_SHIFT_INWARD_X = 5,
    LLK_SHIFT_OUTWARD_X = 6,
    LLK_SHIFT_INWARD_Y = 7,
    LLK_SHIFT_OUTWARD_Y = 8
} llk_shift;

typedef struct {
    int max_turns; /* 0 and up, or LLK_ANY_TURNS */
    bool ring;     /* paths may use the one-cell ring around the board */
    llk_shift shift;
    uint32_t flags; /* must be 0 */
} llk_rules;

llk_rules llk_classic_rules(void);           /* 2 turns, ring, no shift */
const char *llk_shift_name(llk_shift shift); /* "none", "inward-x", ...; NULL past the last */

/* ---- Cores ---- */

typedef struct llk_core llk_core; /* one way to answer the link test; see llk_core.h */

size_t llk_core_count(void);
const llk_core *llk_core_at(size_t index);       /* NULL past the last */
const llk_core *llk_core_find(const char *name); /* NULL if there is none; "auto" is no core */
const char *llk_core_name(const llk_core *core);
const char *llk_core_summary(const llk_core *core);
int llk_core_max_turns(const llk_core *core);
bool llk_core_supports(const llk_core *core, int rows, int cols, llk_rules rules);

/* Each instruction set includes those before it. A board takes any up to llk_best_isa(). */
typedef enum {
    LLK_ISA_BEST = 0,
    LLK_ISA_PORTABLE = 1,
    LLK_ISA_AVX2 = 2,
    LLK_ISA_AVX512 = 3
} llk_isa;

llk_isa llk_best_isa(void);            /* what LLK_ISA_BEST means on this processor */
const char *llk_isa_name(llk_isa isa); /* "best", "portable", "avx2", ...; NULL past the last */

/* ---- Boards ---- */

typedef struct llk_board llk_board;

/* Set both functions, or neither for malloc and free. `allocate` returns NULL when it cannot, and
   otherwise memory aligned as malloc's is. `release` is never given NULL. */
typedef struct {
    void *(*allocate)(void *context, size_t bytes);
    void (*release)(void *context, void *block);
    void *context;
} llk_allocator;

/* All zero means: auto, malloc, the best instruction set. */
typedef struct {
    const llk_core *core; /* must outlive the board */
    llk_allocator allocator;
    llk_isa isa;
} llk_options;

/* `cells` is row-major and is copied. `core` is a name, or "auto" (or NULL) to let the library
   choose. `*out` is NULL after a failure. */
llk_status llk_board_new(llk_board **out, int rows, int cols, const int32_t *cells, llk_rules rules,
                         const char *core);
llk_status llk_board_new_with(llk_board **out, int rows, int cols, const int32_t *cells,
                              llk_rules rules, const llk_options *options /* or NULL */);
/* An independent copy, with the same core and the same history. */
llk_status llk_board_clone(llk_board **out, const llk_board *board);
/* Replaces every cell and clears the history. Size, rules and core stay. */
llk_status llk_board_reload(llk_board *board, const int32_t *cells);
void llk_board_free(llk_board *board); /* NULL is allowed */

int llk_board_rows(const llk_board *board);
int llk_board_cols(const llk_board *board);
llk_rules llk_board_rules(const llk_board *board);
const llk_core *llk_board_core(const llk_board *board); /* for auto, the core that it chose */
llk_isa llk_board_isa(const llk_board *board);
size_t llk_board_index_bytes(const llk_board *board); /* the core's memory, less the cells */
void llk_board_cells(const llk_board *board, int32_t *cells); /* writes rows * cols, row-major */
size_t llk_tiles_left(const llk_board *board);

int32_t llk_get(const llk_board *board, llk_pos at); /* LLK_WALL off the board */
/* Never shifts, never allocates, and clears the history. */
llk_status llk_set(llk_board *board, llk_pos at, int32_t cell);

/* ---- The link test ---- */

/* False for any bad position. Neither call allocates. */
bool llk_linked(llk_board *board, llk_pos a, llk_pos b);
/* Sets out[i] for each pair, and returns how many link. Faster than a loop over llk_linked. */
size_t llk_linked_many(llk_board *board, const llk_pair *pairs, size_t count, bool *out);

/* The path with the fewest turns and, among those, the fewest steps: `a`, its corners, `b`.
   Ties fall the same way on every core, and (b, a) gives the reverse. A pair that does not link
   gets LLK_OFF_BOARD, LLK_SAME_CELL, LLK_NOT_A_TILE, LLK_KINDS_DIFFER or LLK_NO_PATH. */
llk_status llk_path(llk_board *board, llk_pos a, llk_pos b, llk_pos *points, size_t capacity,
                    size_t *count);

/* ---- Play ---- */

/* Every linked pair once, `a` before `b`, sorted in row-major order. */
llk_status llk_moves(llk_board *board, llk_pair *moves, size_t capacity, size_t *count);
/* The first of those moves, or LLK_NO_MOVE: the board is then dead, or won if no tile is left. */
llk_status llk_hint(llk_board *board, llk_pair *move);
/* Removes a linked pair, then settles the whole board. Refuses other pairs as llk_path does. */
llk_status llk_remove(llk_board *board, llk_pos a, llk_pos b);
/* Rearranges the tiles over the cells that they occupy so that there is a move, as one step of
   history. LLK_NO_MOVE if no arrangement has one. */
llk_status llk_shuffle(llk_board *board, uint64_t seed);
/* The same, but the board can then be won under its rules. LLK_NO_MOVE if no tile is left,
   LLK_ODD_KIND, or LLK_CANNOT_FILL if no such arrangement was found. */
llk_status llk_shuffle_solvable(llk_board *board, uint64_t seed);
/* Takes away any tiles, as a bomb does, and then settles the board, as one step of history.
   Refuses with LLK_OFF_BOARD, LLK_NOT_A_TILE, or LLK_SAME_CELL for a tile named twice. */
llk_status llk_remove_tiles(llk_board *board, const llk_pos *tiles, size_t count);
/* Takes back the last step, with its shift. There is no depth limit. */
llk_status llk_undo(llk_board *board);
size_t llk_history_depth(const llk_board *board);
/* Clears the history. A program that never undoes can call it after each move, to save memory. */
void llk_forget_history(llk_board *board);

typedef struct {
    llk_pos from, to;
} llk_motion;

/* The tiles that the last step or undo carried to another cell, all at once. Tiles that vanished
   or came back are not among them. None once the history is cleared. */
llk_status llk_moved(const llk_board *board, llk_motion *motions, size_t capacity, size_t *count);

/* ---- Random numbers ---- */

/* SplitMix64. A seed gives the same numbers everywhere, in every release. */
typedef struct {
    uint64_t state; /* start it at the seed */
} llk_random;

uint64_t llk_random_next(llk_random *random);
uint32_t llk_random_below(llk_random *random, uint32_t bound); /* unbiased; 0 if bound is 0 */
/* The seed of item `index` in a series, so that each item can be made without the others. */
uint64_t llk_random_derive(uint64_t seed, uint64_t index);

/* ---- Deals ---- */

#define LLK_RANDOM_COPIES (-1) /* draw each pair's kind at random */

/* Kinds are 1, 2, ... With `kinds` 0 there are as many as `copies` calls for, the last one short
   if need be. Otherwise sets of `copies` go to each of the kinds in turn until no cell is left. */
typedef struct {
    uint64_t seed;
    int copies; /* even; 0 means 4; or LLK_RANDOM_COPIES */
    int32_t kinds;
    bool solvable; /* guarantee a solution under the board's rules, shift included */
} llk_deal_options;

/* Deals new kinds onto the board's tiles, and clears the history. Empty cells and walls stay, so
   the board is the layout. A solvable deal also gives its solution, of tiles / 2 moves; for other
   deals that count is 0. `count` may be NULL. */
llk_status llk_deal(llk_board *board, const llk_deal_options *options, llk_pair *solution,
                    size_t capacity, size_t *count);

/* ---- The solver ---- */

typedef enum { LLK_SOLVABLE = 0, LLK_UNSOLVABLE = 1, LLK_UNKNOWN = 2 } llk_verdict;

/* All zero means no limit. The library reads no clock: to limit time, check it in `stop`. */
typedef struct {
    uint64_t max_steps;          /* a budget that gives the same verdict on every machine */
    bool (*stop)(void *context); /* called often; true ends the search with LLK_UNKNOWN */
    void *context;
} llk_solve_options;

typedef struct {
    llk_verdict verdict; /* LLK_UNSOLVABLE only when proven */
    const char *reason;  /* static text: why it is unsolvable or unknown; "" if solvable */
    size_t count;        /* moves in the solution, each in the positions of its own moment */
    uint64_t steps;      /* the work done, in the units of max_steps */
} llk_solution;

/* Decides whether some order of moves removes every tile. The board does not change. */
llk_status llk_solve(const llk_board *board, const llk_solve_options *options /* or NULL */,
                     llk_pair *moves, size_t capacity, llk_solution *solution);

/* A hint that looks ahead, within the solver's budget. `*verdict` says what the move is worth:
     LLK_SOLVABLE    the board can still be won after it; later safe hints then lead to the win
     LLK_UNSOLVABLE  the game is already lost; the move is llk_hint's
     LLK_UNKNOWN     the budget ran out; the move is llk_hint's, and may lose
   With LLK_NO_MOVE there is no move, and the verdict says whether the game is won or lost. */
llk_status llk_safe_hint(llk_board *board, const llk_solve_options *options /* or NULL */,
                         llk_pair *move, llk_verdict *verdict);

#if defined(LLK_BUILD_SHARED) && defined(__GNUC__)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
