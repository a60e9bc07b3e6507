#include "checker.h"

#include "clock.h"
#include "llk_core.h"
#include "ticker.h"
#include <stdlib.h>

/* Trials wait until there are enough to be worth a process for each core. */
enum { MOST_WAITING = 20000, MOST_WAITING_SIZE = 1 << 20 };
enum { EXHAUSTIVE_SIDE = 5, EXHAUSTIVE_CELLS_AT_MANY_TURNS = 10, FEW_CELLS = 9 };
enum { SHARED_STATE_TRIES = 8, SHARED_STATE_SIDE = 8 };

const char *checker_name(const checker_record *record) {
    return record->core ? llk_core_name(record->core) : "auto";
}

void checker_enrol(checker *self, const llk_core *core) {
    for (size_t i = 0; i < self->records.count; i++)
        if (self->records.items[i].core == core) return;
    LIST_ADD(self->records, (checker_record){.core = core});
}

trial_runner checker_runner(const checker *self, const checker_record *record, llk_isa isa) {
    return (trial_runner){.options = {.core = record->core, .isa = isa},
                          .seconds = self->seconds,
                          .never_alone = record->never_alone};
}

static void note_fault(checker_record *record, llk_isa isa, const trial *failing,
                       trial_outcome outcome) {
    if (outcome.fault == FAULT_HUNG && failing->path && trial_area(failing) > TRIAL_SMALL_AREA) {
        record->too_slow++;
        return;
    }
    record->tried[isa] |= trial_setting(failing->rules);
    record->failed[isa] |= trial_setting(failing->rules);
    if (record->outcome.fault != FAULT_NONE) return;
    record->failing = trial_copy(failing);
    record->outcome = outcome;
    record->isa = isa;
}

/* A fault ends only its own rule setting, so that the others are known to pass or to fail. */
static void run_waiting(const checker *self, checker_record *record, llk_isa isa) {
    for (size_t next = 0; next < self->waiting.count;) {
        const double start = clock_seconds();
        trial_runner runner = checker_runner(self, record, isa);
        runner.skipped = record->failed[isa];
        /* A core that has already failed is not worth the full wait in every setting. */
        if (record->outcome.fault != FAULT_NONE) runner.seconds = 4 * trial_brief(runner).seconds;
        if (outside_is_function(record->core)) {
            if (record->outcome.fault != FAULT_NONE) return; /* it has but one setting */
            if (self->seconds_allowed > 0)
                runner.deadline = start + self->seconds_allowed - record->seconds_spent;
            if (runner.deadline > 0 && runner.deadline < start) {
                record->out_of_time = true;
                return;
            }
        }
        const trial *trials = self->waiting.items + next;
        const trial_outcome outcome = trials_run(&runner, trials, self->waiting.count - next);
        record->boards += outcome.boards;
        record->answers += outcome.answers;
        record->updates += outcome.updates;
        record->tried[isa] |= outcome.settings;
        record->out_of_time |= outcome.out_of_time;
        record->seconds_spent += clock_seconds() - start;
        if (outcome.fault == FAULT_NONE) return;
        note_fault(record, isa, &trials[outcome.trial], outcome);
        next += outcome.trial + 1;
    }
}

/* A core sees AVX-512 as AVX2, so only the ways around the library's own checks can differ. */
static llk_isa last_isa_for(const checker *self, const llk_core *core) {
    if (outside_is_function(core)) return LLK_ISA_PORTABLE;
    const bool plain = core && !core->batch && !core->fuse;
    return plain && self->last_isa > LLK_ISA_AVX2 ? LLK_ISA_AVX2 : self->last_isa;
}

static void flush(checker *self) {
    for (size_t i = 0; i < self->records.count; i++) {
        checker_record *record = &self->records.items[i];
        if (self->only ? record != self->only
                       : self->skips_functions && outside_is_function(record->core))
            continue;
        ticker_step(record->core, self->step);
        for (llk_isa isa = LLK_ISA_PORTABLE; isa <= last_isa_for(self, record->core); isa++)
            run_waiting(self, record, isa);
    }
    for (size_t i = 0; i < self->waiting.count; i++) trial_free(&self->waiting.items[i]);
    self->waiting.count = self->waiting_size = 0;
}

static void add(checker *self, trial made) {
    trial_answer(&made);
    self->boards++;
    LIST_ADD(self->waiting, made);
    self->waiting_size += made.calls.count + trial_area(&made);
    if (self->waiting.count == MOST_WAITING || self->waiting_size > MOST_WAITING_SIZE) flush(self);
}

size_t checker_function_count(const checker *self) {
    size_t count = 0;
    for (size_t i = 0; i < self->records.count; i++)
        count += outside_is_function(self->records.items[i].core);
    return count;
}

/* The classic rules come first, so that a fault is shown under them if it can be. */
static size_t list_settings(const board_overrides *only, llk_rules *settings) {
    static const int limits[SETTING_LIMITS] = {2, 0, 1, 3, LLK_ANY_TURNS, 4, 5, 6};
    size_t count = 0;
    for (int i = 0; i < (only->has_turns ? 1 : SETTING_LIMITS); i++)
        for (int ring = 1; ring >= 0; ring--) {
            if (only->has_ring && only->rules.ring != ring) continue;
            const int limit = only->has_turns ? only->rules.max_turns : limits[i];
            settings[count++] = (llk_rules){.max_turns = limit, .ring = ring};
        }
    return count;
}

static void add_every_board(checker *self, int cells, llk_rules rules) {
    for (int rows = 1; rows <= EXHAUSTIVE_SIDE; rows++) {
        if (cells % rows || cells / rows > EXHAUSTIVE_SIDE) continue;
        for (uint32_t bits = 0; bits < 1u << cells; bits++) {
            trial made = trial_from_bits(rows, cells / rows, bits, rules);
            if (!self->only || trial_fit(&made, outside_conventions(self->only->core), bits))
                add(self, made);
            else
                trial_free(&made);
        }
    }
}

static void generate_for_cores(checker *self, const checker_plan *plan) {
    llk_rules settings[2 * SETTING_LIMITS];
    const size_t count = list_settings(&plan->only, settings);
    for (int cells = 1; cells <= plan->exhaustive; cells++)
        for (size_t i = 0; i < count; i++) {
            /* The largest boards are most of the time, and too small to need many turns. */
            const bool spared = !plan->only.has_turns && settings[i].max_turns > 3;
            if (!spared || cells <= EXHAUSTIVE_CELLS_AT_MANY_TURNS)
                add_every_board(self, cells, settings[i]);
        }
    for (int64_t round = 0; round < plan->rounds; round++) {
        const uint64_t seed = llk_random_derive(self->seed, (uint64_t)round);
        for (size_t i = 0; i < count; i++)
            add(self,
                trial_at_random(settings[i], llk_random_derive(seed, trial_setting(settings[i]))));
    }
}

/* The trials that follow may use a function's time up to this share of the whole. False if it has
   failed already. */
static bool allow_time(checker *self, double share) {
    flush(self);
    self->seconds_allowed = share * self->function_seconds;
    return self->only->outcome.fault == FAULT_NONE;
}

static bool are_same_rules(llk_rules one, llk_rules other) {
    return one.max_turns == other.max_turns && one.ring == other.ring;
}

/* Each part has its own share of the time, so that a slow function meets every kind of board. */
static void generate_for_function(checker *self, const checker_plan *plan) {
    const function_conventions *takes = outside_conventions(self->only->core);
    if (!are_same_rules(takes->rules, board_override_rules(takes->rules, &plan->only))) return;
    int cells = 1;
    allow_time(self, 0.2);
    for (; cells <= plan->exhaustive && cells <= FEW_CELLS; cells++)
        add_every_board(self, cells, takes->rules);
    if (!allow_time(self, 0.7)) return;
    for (int64_t round = 0; round < plan->rounds; round++)
        add(self, trial_for_function(takes, llk_random_derive(self->seed, (uint64_t)round)));
    if (!allow_time(self, 1)) return;
    for (; cells <= plan->exhaustive; cells++) add_every_board(self, cells, takes->rules);
}

/* Runs the waiting trials. Those that follow are for this function alone, or with NULL for all. */
static void turn_to(checker *self, const checker_record *function) {
    flush(self);
    self->only = function;
}

void checker_generate(checker *self, const checker_plan *plan) {
    self->skips_functions = true;
    if (checker_function_count(self) < self->records.count) generate_for_cores(self, plan);
    for (size_t i = 0; i < self->records.count; i++) {
        if (!outside_is_function(self->records.items[i].core)) continue;
        turn_to(self, &self->records.items[i]);
        generate_for_function(self, plan);
    }
    turn_to(self, NULL);
    self->skips_functions = false;
}

/* `expect turns N` is a yes at a limit of N and a no just below it, whatever the board's rules. */
static void add_turn_limits(checker *self, const board_data *board, const board_expect *expect,
                            const char *path) {
    const bool finite = expect->value >= 0 && expect->value < LLK_ANY_TURNS;
    const int limit = finite ? (int)expect->value : LLK_ANY_TURNS;
    for (int less = 0; less <= (finite && limit > 0); less++) {
        trial made = trial_new(board->rows, board->cols, board->cells, board->rules);
        made.rules.max_turns = limit - less;
        made.path = path;
        made.line = expect->line;
        trial_ask(&made, expect->pair.a, expect->pair.b);
        trial_ask(&made, expect->pair.b, expect->pair.a);
        add(self, made);
    }
}

static void add_trials_of(checker *self, const board_data *board, const char *path) {
    trial trials[TRIALS_PER_BOARD];
    const size_t count = trials_from_board(board, self->seed, trials);
    if (checker_function_count(self)) trial_use_small_kinds(&trials[count - 1]);
    for (size_t i = 0; i < count; i++) {
        trials[i].path = path;
        trials[i].line = board->line;
        add(self, trials[i]);
    }
}

void checker_add_board(checker *self, const board_data *board, const char *path) {
    add_trials_of(self, board, path);
    /* Most board files name no rules, so a function that declares others gets them under those. */
    for (size_t i = 0; i < self->records.count; i++) {
        const function_conventions *takes = outside_conventions(self->records.items[i].core);
        if (!takes || are_same_rules(takes->rules, llk_classic_rules()) ||
            are_same_rules(takes->rules, board->rules))
            continue;
        board_data under_its_rules = *board;
        under_its_rules.rules = takes->rules;
        turn_to(self, &self->records.items[i]);
        add_trials_of(self, &under_its_rules, path);
        turn_to(self, NULL);
    }
    for (size_t i = 0; i < board->expect_count; i++)
        if (board->expects[i].type == EXPECT_TURNS)
            add_turn_limits(self, board, &board->expects[i], path);
}

static bool shrink(const checker *self, checker_record *record) {
    const trial_runner runner = checker_runner(self, record, record->isa);
    return trial_shrink(&runner, &record->failing, &record->outcome);
}

/* Runs the trial in a fresh process, alone first or never alone. */
static trial_outcome run_afresh(const checker *self, const checker_record *record,
                                const trial *script, bool never_alone) {
    trial_runner runner = checker_runner(self, record, record->isa);
    runner.never_alone = never_alone;
    runner.fresh = true;
    return trials_run(&runner, script, 1);
}

static void replace_case(checker_record *record, const trial *script, trial_outcome outcome,
                         bool never_alone) {
    const trial copy = trial_copy(script);
    trial_free(&record->failing);
    record->failing = copy;
    record->outcome = outcome;
    record->never_alone = never_alone;
}

/* What a core keeps from its first board shows in a fresh process only if another comes first.
   The case in hand may pass even then, by chance, so some random boards follow it. */
static bool fails_behind_second_board(const checker *self, checker_record *record) {
    const trial *own = &record->failing;
    const function_conventions small = {
        .rules = own->rules, .rows = SHARED_STATE_SIDE, .cols = SHARED_STATE_SIDE};
    const function_conventions *takes = outside_conventions(record->core);
    for (uint64_t seed = 0; seed < SHARED_STATE_TRIES; seed++) {
        trial made = seed == 0 ? trial_copy(own)
                               : trial_for_function(takes && takes->exact ? takes : &small, seed);
        trial_answer(&made);
        trial_outcome outcome = {0};
        if (!record->core || llk_core_supports(record->core, made.rows, made.cols, made.rules))
            outcome = run_afresh(self, record, &made, true);
        if (outcome.fault != FAULT_NONE) replace_case(record, &made, outcome, true);
        trial_free(&made);
        if (outcome.fault != FAULT_NONE) return true;
    }
    return false;
}

static bool fails_alone(const checker *self, checker_record *record, const trial *script) {
    const trial_outcome outcome = run_afresh(self, record, script, false);
    if (outcome.fault == FAULT_NONE || outcome.second) return false;
    replace_case(record, script, outcome, false);
    return true;
}

/* Shared state is not to blame if either board fails by itself. That one is then the case. */
static bool either_fails_alone(const checker *self, checker_record *record) {
    trial second = trial_second_board(&record->failing, record->core);
    trial_answer(&second);
    const bool fails =
        fails_alone(self, record, &record->failing) || fails_alone(self, record, &second);
    trial_free(&second);
    return fails;
}

void checker_finish(checker *self) {
    flush(self);
    for (size_t i = 0; i < self->records.count; i++) {
        checker_record *record = &self->records.items[i];
        if (record->outcome.fault == FAULT_NONE) continue;
        ticker_step(record->core, "wrong; shrinking the case");
        record->repeats = shrink(self, record) ||
                          (fails_behind_second_board(self, record) && shrink(self, record));
        if (record->outcome.second && either_fails_alone(self, record))
            record->repeats = shrink(self, record);
    }
}

void checker_free(checker *self) {
    for (size_t i = 0; i < self->waiting.count; i++) trial_free(&self->waiting.items[i]);
    for (size_t i = 0; i < self->records.count; i++) {
        trial_free(&self->records.items[i].failing);
        free(self->records.items[i].explanation);
    }
    free(self->waiting.items);
    free(self->records.items);
}
