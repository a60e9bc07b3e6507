/* A reading must first pass quick probes. Only then does it get the full check, which decides. */
#include "readings.h"

#include "clock.h"
#include <stdlib.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* Any bug passes on boards that are small enough, so a fixed array is suspected only from here. */
enum { LEAST_SIDE = 4, LEAST_AREA = 36, MOST_SIDE = 256 };
enum { PROBE_ROUNDS = 24, PATTERN_CELLS = 6, LEAST_FULL_ROUNDS = 100 };
static const double probe_seconds = 1;

enum { RELOAD = 1, SWAP_CELLS = 2, SWAP_SIDES = 4, WAYS_TO_CALL = 8 };

typedef struct {
    const checker *cores;
    const checker_record *record;
    checker_plan plan;
    function_conventions declared, reading;
    /* Probes lie in the corner of the largest board, since a function with its size built in may
       read past a smaller one. */
    bool is_padded;
} search;

/* ---- Checks ---- */

static fault_type run(const search *self, const function_conventions *assumed, trial *trials,
                      size_t count) {
    trial_runner runner = checker_runner(self->cores, self->record, LLK_ISA_PORTABLE);
    if (self->record->outcome.fault == FAULT_HUNG) runner.seconds = 4 * trial_brief(runner).seconds;
    for (size_t i = 0; i < count; i++) trial_answer(&trials[i]);
    runner.deadline = clock_seconds() + probe_seconds;
    outside_assume(self->record->core, assumed);
    const fault_type fault = trials_run(&runner, trials, count).fault;
    outside_assume(self->record->core, NULL);
    for (size_t i = 0; i < count; i++) trial_free(&trials[i]);
    return fault;
}

static fault_type try_case(const search *self) {
    trial failing = trial_copy(&self->record->failing);
    failing.rules = self->reading.rules;
    return run(self, &self->reading, &failing, 1);
}

/* Boards of this very size: small patterns in the far corner, where an array ends, and random. */
static fault_type probe(const search *self, int rows, int cols) {
    trial trials[2 * (1 << PATTERN_CELLS) + PROBE_ROUNDS];
    function_conventions sized = self->reading;
    sized.rows = rows, sized.cols = cols, sized.exact = true;
    size_t count = 0;
    for (int high = 2; high <= 3; high++)
        for (uint32_t bits = 0; bits < 1 << PATTERN_CELLS; bits++) {
            trials[count] = trial_from_bits(high, PATTERN_CELLS / high, bits, sized.rules);
            trial_enlarge(&trials[count++], rows, cols, CORNER_BOTTOM | CORNER_RIGHT, false);
        }
    for (uint64_t seed = 0; seed < PROBE_ROUNDS; seed++)
        trials[count++] = trial_for_function(&sized, seed);
    if (self->is_padded) sized.rows = self->declared.rows, sized.cols = self->declared.cols;
    for (size_t i = 0; i < count; i++)
        trial_enlarge(&trials[i], sized.rows, sized.cols, 0, sized.rules.ring);
    return run(self, &sized, trials, count);
}

static fault_type try_small_boards(const search *self) {
    return probe(self, LEAST_SIDE, LEAST_SIDE);
}

static bool passes_in_full(const search *self) {
    checker again = {.last_isa = LLK_ISA_PORTABLE,
                     .seconds = self->cores->seconds,
                     .seed = self->cores->seed,
                     .function_seconds = self->cores->function_seconds,
                     .step = "checking it under other conventions"};
    outside_assume(self->record->core, &self->reading);
    checker_enrol(&again, self->record->core);
    checker_generate(&again, &self->plan);
    outside_assume(self->record->core, NULL);
    const checker_record *result = again.records.items;
    const bool passes = result->outcome.fault == FAULT_NONE && result->answers > 0;
    checker_free(&again);
    return passes;
}

/* ---- Other rules, and other ways to call it ---- */

/* Leaves the first reading that passes the quick check, and then `confirm`, in self->reading. */
static bool find(search *self, fault_type (*check)(const search *),
                 bool (*confirm)(const search *)) {
    const llk_rules declared = self->declared.rules;
    const int limits[] = {declared.max_turns, 2, 3, 1, 0, LLK_ANY_TURNS, 4, 5, 6};
    for (int way = 0; way < WAYS_TO_CALL; way++) {
        if (way & RELOAD && self->declared.reload) continue;
        if (way & SWAP_SIDES && outside_has_runner(self->record->core)) continue;
        self->reading = self->declared;
        self->reading.reload |= way & RELOAD;
        self->reading.swaps_cells = way & SWAP_CELLS;
        self->reading.swaps_sides = way & SWAP_SIDES;
        for (size_t i = 0; i < 2 * LENGTH(limits); i++) {
            if (i >= 2 && limits[i / 2] == declared.max_turns) continue;
            self->reading.rules.max_turns = limits[i / 2];
            self->reading.rules.ring = declared.ring != (i % 2 == 1);
            const fault_type fault = check(self);
            if (fault == FAULT_NONE && (!confirm || confirm(self))) return true;
            /* The function is not told the rules, so it would crash under all of them. */
            if (fault == FAULT_CRASHED || fault == FAULT_HUNG) break;
        }
    }
    return false;
}

static bool confirm_rules(const search *self) {
    const int rows = self->declared.rows, cols = self->declared.cols;
    const bool has_room = !self->declared.exact && rows >= LEAST_SIDE && cols >= LEAST_SIDE;
    return !(has_room && try_small_boards(self)) && passes_in_full(self);
}

/* ---- Other sizes ---- */

/* The longest side, up to `most`, that passes a probe. A side given as 0 is the one that grows. */
static int longest_side(const search *self, int rows, int cols, int most) {
    int good = LEAST_SIDE, bad = most + 1;
    for (int side = most; good + 1 < bad; side = (good + bad) / 2)
        *(probe(self, rows ? rows : side, cols ? cols : side) ? &bad : &good) = side;
    return good;
}

static bool find_size(search *self) {
    function_conventions *declared = &self->declared;
    if (declared->rows > MOST_SIDE) declared->rows = MOST_SIDE;
    if (declared->cols > MOST_SIDE) declared->cols = MOST_SIDE;
    const trial *failing = &self->record->failing;
    const int shorter = declared->rows < declared->cols ? declared->rows : declared->cols;
    if (declared->exact || shorter < LEAST_SIDE) return false;
    self->is_padded = !find(self, try_small_boards, NULL);
    if (self->is_padded && !find(self, try_small_boards, NULL)) return false;
    int rows = longest_side(self, 0, LEAST_SIDE, declared->rows);
    int cols = longest_side(self, LEAST_SIDE, 0, declared->cols);
    /* What is too short may be a queue, or a flat array. */
    if (probe(self, rows, cols)) rows = cols = longest_side(self, 0, 0, rows < cols ? rows : cols);
    self->reading.rows = rows, self->reading.cols = cols, self->reading.exact = self->is_padded;
    const bool is_smaller = rows < declared->rows || cols < declared->cols;
    const bool holds_case = failing->rows <= rows && failing->cols <= cols && !self->is_padded;
    return is_smaller && rows * cols >= LEAST_AREA && !(holds_case && try_case(self)) &&
           passes_in_full(self);
}

bool readings_find(const checker *cores, const checker_record *record, const checker_plan *plan,
                   function_conventions *found) {
    search self = {.cores = cores,
                   .record = record,
                   .plan = {.exhaustive = plan->exhaustive, .rounds = plan->rounds},
                   .declared = *outside_conventions(record->core)};
    if (self.plan.rounds < LEAST_FULL_ROUNDS) self.plan.rounds = LEAST_FULL_ROUNDS;
    /* A case that does not repeat cannot tell one reading from another. */
    const bool is_found =
        (record->repeats && find(&self, try_case, confirm_rules)) || find_size(&self);
    *found = self.reading;
    return is_found;
}
