/* A reading must first pass quick probes. Only then does it get the full check, which decides. */
#include "readings.h"

#include "clock.h"
#include "shared_memory.h"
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

/* ---- Probes ---- */

/* Boards, and the function's answers. It is not told the rules, so these serve to judge them all.
 */
typedef struct {
    trial trials[2 * (1 << PATTERN_CELLS) + PROBE_ROUNDS];
    size_t count, calls;
    uint8_t *answers;
    bool has_ended; /* it crashed or hung */
} probe;

static void probe_ask(probe *self, const search *in, function_conventions assumed) {
    trial_runner runner = checker_runner(in->cores, in->record, LLK_ISA_PORTABLE);
    for (size_t i = 0; i < self->count; i++) self->calls += self->trials[i].calls.count;
    runner.answers = self->answers = shared_allocate(self->calls + 1);
    runner.deadline = clock_seconds() + probe_seconds;
    outside_assume(in->record->core, &assumed);
    self->has_ended = trials_run(&runner, self->trials, self->count).fault != FAULT_NONE;
    outside_assume(in->record->core, NULL);
}

static bool probe_agrees(probe *self, llk_rules rules) {
    const uint8_t *answer = self->answers;
    for (trial *script = self->trials; script < self->trials + self->count && !self->has_ended;
         script++) {
        script->rules = rules;
        trial_answer(script);
        for (size_t i = 0; i < script->calls.count; i++)
            if (*answer++ == (script->calls.items[i].linked ? ANSWER_NO : ANSWER_YES)) return false;
    }
    return !self->has_ended;
}

static void probe_free(probe *self) {
    for (size_t i = 0; i < self->count; i++) trial_free(&self->trials[i]);
    shared_free(self->answers, self->calls + 1);
}

static void probe_case(probe *self, const search *in) {
    *self = (probe){.trials = {trial_copy(&in->record->failing)}, .count = 1};
    self->trials[0].rules = in->reading.rules;
    probe_ask(self, in, in->reading);
}

/* Boards of this very size: small patterns in the far corner, where an array ends, and random. */
static void probe_size(probe *self, const search *in, int rows, int cols) {
    function_conventions sized = in->reading;
    sized.rows = rows, sized.cols = cols, sized.exact = true;
    *self = (probe){0};
    for (int high = 2; high <= 3; high++)
        for (uint32_t bits = 0; bits < 1 << PATTERN_CELLS; bits++) {
            trial made = trial_from_bits(high, PATTERN_CELLS / high, bits, sized.rules);
            trial_enlarge(&made, rows, cols, CORNER_BOTTOM | CORNER_RIGHT, false);
            self->trials[self->count++] = made;
        }
    for (uint64_t seed = 0; seed < PROBE_ROUNDS; seed++)
        self->trials[self->count++] = trial_for_function(&sized, seed);
    if (in->is_padded) sized.rows = in->declared.rows, sized.cols = in->declared.cols;
    for (size_t i = 0; i < self->count && in->is_padded; i++)
        trial_enlarge(&self->trials[i], sized.rows, sized.cols, 0, sized.rules.ring);
    probe_ask(self, in, sized);
}

static void probe_small(probe *self, const search *in) {
    probe_size(self, in, LEAST_SIDE, LEAST_SIDE);
}

static bool passes(probe *done, const search *in) {
    const bool agrees = probe_agrees(done, in->reading.rules);
    probe_free(done);
    return agrees;
}

static bool passes_at(const search *self, int rows, int cols) {
    probe sized;
    probe_size(&sized, self, rows, cols);
    return passes(&sized, self);
}

static bool passes_case(const search *self) {
    probe failing;
    probe_case(&failing, self);
    return passes(&failing, self);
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
    const bool is_right = result->outcome.fault == FAULT_NONE && result->answers > 0;
    checker_free(&again);
    return is_right;
}

/* ---- Other rules, and other ways to call it ---- */

static bool find_rules(search *self, probe *asked, bool (*confirm)(const search *)) {
    const llk_rules declared = self->declared.rules;
    const int limits[] = {declared.max_turns, 2, 3, 1, 0, LLK_ANY_TURNS, 4, 5, 6};
    for (size_t i = 0; i < 2 * LENGTH(limits); i++) {
        if (i >= 2 && limits[i / 2] == declared.max_turns) continue;
        self->reading.rules =
            (llk_rules){.max_turns = limits[i / 2], .ring = declared.ring != (i % 2 == 1)};
        if (probe_agrees(asked, self->reading.rules) && (!confirm || confirm(self))) return true;
    }
    return false;
}

/* Leaves the first reading that passes the probe, and then `confirm`, in self->reading. */
static bool find(search *self, void (*ask)(probe *, const search *),
                 bool (*confirm)(const search *)) {
    bool is_found = false;
    for (int way = 0; way < WAYS_TO_CALL && !is_found; way++) {
        if (way & RELOAD && self->declared.reload) continue;
        /* Only C and C++ are told the sides, and only they take large boards fast at every call. */
        const bool is_for_c = way & SWAP_SIDES || (way & RELOAD && self->is_padded);
        if (is_for_c && outside_has_runner(self->record->core)) continue;
        self->reading = self->declared;
        self->reading.reload |= way & RELOAD;
        self->reading.swaps_cells = way & SWAP_CELLS;
        self->reading.swaps_sides = way & SWAP_SIDES;
        probe asked;
        ask(&asked, self);
        is_found = find_rules(self, &asked, confirm);
        probe_free(&asked);
    }
    return is_found;
}

static bool confirm_rules(const search *self) {
    char keys[CONVENTIONS_TEXT_SIZE];
    const bool swaps = self->reading.swaps_cells || self->reading.swaps_sides;
    if (!swaps && !*conventions_keys(&self->reading, &self->declared, keys)) return false;
    const int rows = self->declared.rows, cols = self->declared.cols;
    const bool has_room = !self->declared.exact && rows >= LEAST_SIDE && cols >= LEAST_SIDE;
    return (!has_room || passes_at(self, LEAST_SIDE, LEAST_SIDE)) && passes_in_full(self);
}

/* ---- Other sizes ---- */

/* The longest side, up to `most`, that passes a probe. A side given as 0 is the one that grows. */
static int longest_side(const search *self, int rows, int cols, int most) {
    int good = LEAST_SIDE, bad = most + 1;
    for (int side = most; good + 1 < bad; side = (good + bad) / 2)
        *(passes_at(self, rows ? rows : side, cols ? cols : side) ? &good : &bad) = side;
    return good;
}

static bool find_size(search *self) {
    function_conventions *declared = &self->declared;
    if (declared->rows > MOST_SIDE) declared->rows = MOST_SIDE;
    if (declared->cols > MOST_SIDE) declared->cols = MOST_SIDE;
    const trial *failing = &self->record->failing;
    const int shorter = declared->rows < declared->cols ? declared->rows : declared->cols;
    if (declared->exact || shorter < LEAST_SIDE) return false;
    self->is_padded = !find(self, probe_small, NULL);
    if (self->is_padded && !find(self, probe_small, NULL)) return false;
    int rows = longest_side(self, 0, LEAST_SIDE, declared->rows);
    int cols = longest_side(self, LEAST_SIDE, 0, declared->cols);
    /* What is too short may be a queue, or a flat array. */
    if (!passes_at(self, rows, cols))
        rows = cols = longest_side(self, 0, 0, rows < cols ? rows : cols);
    self->reading.rows = rows, self->reading.cols = cols, self->reading.exact = self->is_padded;
    const bool is_smaller = rows < declared->rows || cols < declared->cols;
    const bool holds_case = failing->rows <= rows && failing->cols <= cols && !self->is_padded;
    return is_smaller && rows * cols >= LEAST_AREA && (!holds_case || passes_case(self)) &&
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
        (record->repeats && find(&self, probe_case, confirm_rules)) || find_size(&self);
    *found = self.reading;
    return is_found;
}
