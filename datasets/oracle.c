/* The oracle searches in rounds. After round n it has reached every cell that n straight segments
 * join to `a`. A path of n turns has n + 1 segments, so it exists when one of those cells can be
 * seen in a straight line from `b`.
 *
 * Each corner of a best path is itself reached in the fewest segments, and then the fewest steps,
 * or the path could be bettered. So one record per cell is enough, with no direction in it.
 *
 * A question touches only the records of the cells that it reaches, and the system provides the
 * pages of these arrays only when they are touched. oracle_linked does not touch `steps`.
 */
#include "oracle.h"

#include <stdlib.h>

/* When a cell was first reached. */
enum { NEVER, THIS_ROUND, LAST_ROUND, EARLIER };

struct oracle {
    int rows, cols;
    const int32_t *cells;
    bool ring;
    bool counts_steps;
    uint8_t *when;    /* per cell, the ring included */
    int32_t *steps;   /* likewise */
    int32_t *reached; /* indexes into those two, in the order of arrival */
    size_t reached_count;
    uint64_t work;
};

static const llk_pos directions[4] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

oracle *oracle_new(int rows, int cols, const int32_t *cells, bool ring) {
    oracle *self = malloc(sizeof *self);
    if (!self) return NULL;
    size_t count = (size_t)(rows + 2) * (size_t)(cols + 2);
    *self = (oracle){.rows = rows, .cols = cols, .cells = cells, .ring = ring};
    self->when = calloc(count, sizeof *self->when);
    self->steps = calloc(count, sizeof *self->steps);
    self->reached = calloc(count, sizeof *self->reached);
    if (self->when && self->steps && self->reached) return self;
    oracle_free(self);
    return NULL;
}

void oracle_free(oracle *self) {
    if (!self) return;
    free(self->when);
    free(self->steps);
    free(self->reached);
    free(self);
}

static bool on_board(const oracle *self, llk_pos at) {
    return at.row >= 0 && at.row < self->rows && at.col >= 0 && at.col < self->cols;
}

static int32_t cell_at(const oracle *self, llk_pos at) {
    return on_board(self, at) ? self->cells[at.row * self->cols + at.col] : LLK_WALL;
}

static bool is_open(const oracle *self, llk_pos at) {
    if (on_board(self, at)) return cell_at(self, at) == LLK_EMPTY;
    return self->ring && at.row >= -1 && at.row <= self->rows && at.col >= -1 &&
           at.col <= self->cols;
}

static bool same_place(llk_pos a, llk_pos b) { return a.row == b.row && a.col == b.col; }

static llk_pos next_to(llk_pos at, llk_pos direction) {
    return (llk_pos){at.row + direction.row, at.col + direction.col};
}

static int32_t index_of(const oracle *self, llk_pos at) {
    return (at.row + 1) * (self->cols + 2) + at.col + 1;
}

static int32_t steps_to(const oracle *self, int32_t index) {
    return self->counts_steps ? self->steps[index] : 0;
}

static void reach(oracle *self, int32_t index, int32_t steps) {
    if (self->when[index] == NEVER) {
        self->when[index] = THIS_ROUND;
        self->reached[self->reached_count++] = index;
        if (self->counts_steps) self->steps[index] = steps;
    } else if (self->when[index] == THIS_ROUND && steps < steps_to(self, index)) {
        self->steps[index] = steps;
    }
}

/* Adds one segment to the paths that end at `start`. */
static void walk_from(oracle *self, int32_t start) {
    llk_pos from = {start / (self->cols + 2) - 1, start % (self->cols + 2) - 1};
    for (int way = 0; way < 4; way++) {
        int32_t steps = steps_to(self, start);
        for (llk_pos at = next_to(from, directions[way]); is_open(self, at);
             at = next_to(at, directions[way])) {
            int32_t index = index_of(self, at);
            steps++;
            /* That cell's own walk covers the rest of the line, and at least as well. */
            if (self->when[index] == EARLIER) break;
            if (self->when[index] == LAST_ROUND && steps_to(self, index) <= steps) break;
            reach(self, index, steps);
        }
    }
}

/* The fewest steps from `a` to `b` by way of a reached cell in sight of `b`, or -1. */
static int32_t look_from(const oracle *self, llk_pos b, llk_pos a) {
    int32_t best = -1;
    for (int way = 0; way < 4; way++) {
        llk_pos at = next_to(b, directions[way]);
        int32_t distance = 1;
        for (; is_open(self, at); at = next_to(at, directions[way]), distance++) {
            int32_t index = index_of(self, at);
            if (self->when[index] == NEVER) continue;
            int32_t steps = steps_to(self, index) + distance;
            if (best < 0 || steps < best) best = steps;
        }
        if (same_place(at, a)) return distance;
    }
    return best;
}

static void mark(oracle *self, size_t first, size_t end, uint8_t when) {
    for (size_t i = first; i < end; i++) self->when[self->reached[i]] = when;
}

static bool search(oracle *self, llk_pos a, llk_pos b, int max_turns, int *turns, int *steps) {
    if (cell_at(self, a) <= 0 || cell_at(self, a) != cell_at(self, b) || same_place(a, b))
        return false;
    self->reached_count = 0;
    reach(self, index_of(self, a), 0);
    size_t first = 0;
    for (*turns = 0;; ++*turns) {
        *steps = look_from(self, b, a);
        size_t end = self->reached_count;
        if (*steps >= 0 || *turns >= max_turns || first == end) break;
        mark(self, first, end, LAST_ROUND);
        for (size_t i = first; i < end; i++) walk_from(self, self->reached[i]);
        mark(self, first, end, EARLIER);
        first = end;
    }
    mark(self, 0, self->reached_count, NEVER);
    self->work += self->reached_count;
    return *steps >= 0;
}

bool oracle_linked(oracle *self, llk_pos a, llk_pos b, int max_turns) {
    int turns, steps;
    self->counts_steps = false;
    return search(self, a, b, max_turns, &turns, &steps);
}

bool oracle_best(oracle *self, llk_pos a, llk_pos b, int *turns, int *steps) {
    self->counts_steps = true;
    return search(self, a, b, LLK_ANY_TURNS, turns, steps);
}

uint64_t oracle_work(const oracle *self) { return self->work; }
