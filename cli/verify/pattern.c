#include "pattern.h"

#include "clock.h"
#include "oracle.h"
#include "shared_memory.h"
#include <inttypes.h>
#include <stdlib.h>

enum { TOP = 1, BOTTOM = 2, LEFT = 4, RIGHT = 8 };
/* A batch has random boards, and a share of all those of 3x3. */
enum { RANDOM_PER_BATCH = 48, SMALL_PER_BATCH = 128, SMALL_SIDE = 3, SMALL_BATCHES = 4 };
enum { MOST_AREA = 1 << 16, MOST_BATCHES = 40, PLENTY_OF_FAULTS = 200 };
enum { LEAST_FAULTS = 12 }; /* what fewer share may well be chance */
enum { ASKINGS = 3 };       /* a pair, the other order, and the pair again */
static const double survey_seconds = 3;

/* ---- One wrong answer ---- */

static bool links_without(const trial *on, llk_pair pair, unsigned borders) {
    trial framed = trial_new(on->rows + 2, on->cols + 2, NULL, on->rules);
    for (llk_pos at = {-1, 0}; at.row <= on->rows; at.row++)
        for (at.col = -1; at.col <= on->cols; at.col++) {
            const unsigned lies_on = (at.row < 0) * TOP | (at.row == on->rows) * BOTTOM |
                                     (at.col < 0) * LEFT | (at.col == on->cols) * RIGHT;
            *trial_cell(&framed, (llk_pos){at.row + 1, at.col + 1}) = !lies_on ? *trial_cell(on, at)
                                                                      : lies_on & borders
                                                                          ? LLK_WALL
                                                                          : LLK_EMPTY;
        }
    oracle *judge = must_have(oracle_new(framed.rows, framed.cols, framed.cells, false));
    const bool links =
        oracle_linked(judge, (llk_pos){pair.a.row + 1, pair.a.col + 1},
                      (llk_pos){pair.b.row + 1, pair.b.col + 1}, on->rules.max_turns);
    oracle_free(judge);
    trial_free(&framed);
    return links;
}

/* The first and last rows, or columns, that a tile reaches in a straight line. */
static void reach(const trial *on, llk_pos from, bool down, int ends[2]) {
    for (int side = 0; side < 2; side++) {
        llk_pos at = from;
        int32_t *moving = down ? &at.row : &at.col;
        do {
            ends[side] = *moving;
            *moving += side ? 1 : -1;
        } while (trial_contains(on, at) && *trial_cell(on, at) == LLK_EMPTY);
    }
}

/* Are the first and last legs of some path clear? A middle leg on the ring has nothing to jump. */
static bool links_by_jump(const trial *on, llk_pair pair) {
    for (int down = 0; down < 2; down++) {
        int a[2], b[2];
        reach(on, pair.a, down, a);
        reach(on, pair.b, down, b);
        if (a[0] <= b[1] && b[0] <= a[1]) return true;
    }
    return false;
}

static void note_wrong(fault_pattern *self, const trial *now, oracle *judge,
                       const trial_call *call) {
    pattern_side *side = call->linked ? &self->missed : &self->invented;
    int turns, steps;
    if (!oracle_best(judge, call->pair.a, call->pair.b, &turns, &steps)) turns = LLK_ANY_TURNS;
    if (!side->wrong++ || turns < side->least_turns) side->least_turns = turns;
    if (turns > side->most_turns) side->most_turns = turns;
    if (!call->linked) {
        self->by_ring += !now->rules.ring && links_without(now, call->pair, 0);
        self->by_jump += now->rules.max_turns == 2 && links_by_jump(now, call->pair);
        return;
    }
    for (unsigned set = 1; set < BORDER_SETS; set++)
        if (self->needed_borders >> set & 1 &&
            (!now->rules.ring || links_without(now, call->pair, set)))
            self->needed_borders &= ~(1u << set);
}

/* ---- The survey ---- */

/* Each pair of matching tiles is asked three times in a row. */
static trial with_askings(trial plain) {
    trial made = trial_new(plain.rows, plain.cols, plain.cells, plain.rules);
    for (const trial_call *call = plain.calls.items; call < plain.calls.items + plain.calls.count;
         call++) {
        const llk_pos a = call->pair.a, b = call->pair.b;
        if (call->is_set) trial_set(&made, a, *trial_cell(&plain, a) = call->cell);
        if (call->is_set || !trial_contains(&plain, a) || !trial_contains(&plain, b)) continue;
        const int32_t *first = trial_cell(&plain, a), *second = trial_cell(&plain, b);
        if (first >= second || *first <= 0 || *first != *second) continue;
        for (int i = 0; i < ASKINGS; i++) trial_ask(&made, i % 2 ? b : a, i % 2 ? a : b);
    }
    trial_free(&plain);
    trial_answer(&made);
    return made;
}

static void note_trial(fault_pattern *self, const trial *script, const uint8_t *answers) {
    trial now = trial_new(script->rows, script->cols, script->cells, script->rules);
    oracle *judge = must_have(oracle_new(now.rows, now.cols, now.cells, now.rules.ring));
    oracle *inside = must_have(oracle_new(now.rows, now.cols, now.cells, false));
    for (size_t i = 0; i < script->calls.count; i += script->calls.items[i].is_set ? 1 : ASKINGS) {
        const trial_call *call = &script->calls.items[i];
        if (call->is_set) *trial_cell(&now, call->pair.a) = call->cell;
        if (call->is_set || answers[i + ASKINGS - 1] == ANSWER_NONE) continue;
        const uint8_t right = call->linked ? ANSWER_YES : ANSWER_NO;
        const bool needs_ring =
            call->linked && !oracle_linked(inside, call->pair.a, call->pair.b, now.rules.max_turns);
        self->unsteady += answers[i] != answers[i + 2];
        for (size_t order = 0; order < 2; order++) {
            (call->linked ? &self->missed : &self->invented)->asked++;
            self->ring_links += needs_ring;
            if (answers[i + order] == right) continue;
            self->ring_missed += needs_ring;
            self->right_reversed += answers[i + 1 - order] == right;
            note_wrong(self, &now, judge, call);
        }
    }
    oracle_free(inside);
    oracle_free(judge);
    trial_free(&now);
}

static size_t make_batch(const function_conventions *takes, uint64_t seed, uint32_t batch,
                         trial *trials) {
    size_t count = 0;
    for (uint32_t i = 0; i < SMALL_PER_BATCH; i++) {
        trial small =
            trial_from_bits(SMALL_SIDE, SMALL_SIDE, i * SMALL_BATCHES + batch, takes->rules);
        if (batch < SMALL_BATCHES && trial_fit(&small, takes, i))
            trials[count++] = with_askings(small);
        else
            trial_free(&small);
        if (i >= RANDOM_PER_BATCH) continue;
        const uint64_t own_seed = llk_random_derive(seed, batch * RANDOM_PER_BATCH + i);
        trials[count++] = with_askings(trial_for_function(takes, own_seed));
    }
    return count;
}

static void survey_batch(fault_pattern *self, trial_runner runner, trial *trials, size_t count) {
    size_t calls = 1;
    for (size_t i = 0; i < count; i++) calls += trials[i].calls.count;
    uint8_t *const answers = shared_allocate(calls);
    runner.answers = answers;
    /* A crash ends only its own board. */
    for (size_t next = 0; next < count;) {
        const bool in_time = clock_seconds() < runner.deadline;
        const size_t end =
            in_time ? next + 1 + trials_run(&runner, trials + next, count - next).trial : count;
        for (; next < end; next++) {
            note_trial(self, &trials[next], runner.answers);
            runner.answers += trials[next].calls.count;
            trial_free(&trials[next]);
        }
    }
    shared_free(answers, calls);
}

fault_pattern pattern_survey(trial_runner runner, uint64_t seed) {
    fault_pattern self = {.needed_borders = (1u << BORDER_SETS) - 2};
    const function_conventions *takes = outside_conventions(runner.options.core);
    if (takes->exact && takes->rows * takes->cols > MOST_AREA) return self;
    runner.deadline = clock_seconds() + survey_seconds;
    for (uint32_t batch = 0; batch < MOST_BATCHES && clock_seconds() < runner.deadline; batch++) {
        trial trials[SMALL_PER_BATCH + RANDOM_PER_BATCH];
        const uint64_t plenty = batch < SMALL_BATCHES ? 3 * PLENTY_OF_FAULTS : PLENTY_OF_FAULTS;
        if (self.missed.wrong + self.invented.wrong >= plenty) break;
        survey_batch(&self, runner, trials, make_batch(takes, seed, batch, trials));
    }
    return self;
}

/* ---- In words ---- */

static void write_share(FILE *stream, const pattern_side *side) {
    const double percent = 100 * (double)side->wrong / (double)side->asked;
    if (side->wrong == side->asked)
        fputs("all", stream);
    else if (percent < 1 || percent > 99)
        fputs(percent < 1 ? "under 1% of" : "over 99% of", stream);
    else
        fprintf(stream, "%.0f%% of", percent);
}

static void write_shares(FILE *stream, const fault_pattern *self) {
    fputs(self->missed.wrong ? "# Pattern: it misses " : "# Pattern: it misses no link", stream);
    if (self->missed.wrong) write_share(stream, &self->missed);
    if (self->missed.wrong) fputs(" links", stream);
    fputs(self->invented.wrong ? " and accepts " : " and accepts no false one.", stream);
    if (self->invented.wrong) write_share(stream, &self->invented);
    if (self->invented.wrong) fputs(" false ones.", stream);
}

/* Names the fewest borders that every missed link needs one of. False if there are none. */
static bool write_borders(FILE *stream, uint32_t needed) {
    static const char *const names[] = {"top", "bottom", "left", "right"};
    static const unsigned fewest_first[] = {1, 2, 4, 8, 3, 5, 6, 9, 10, 12, 7, 11, 13, 14, 15};
    for (size_t i = 0; i < BORDER_SETS - 1; i++) {
        const unsigned set = fewest_first[i];
        if (!(needed >> set & 1)) continue;
        fputs(" Every missed link needs the ", stream);
        for (unsigned side = 0; side < 4 && set != BORDER_SETS - 1; side++)
            if (set >> side & 1)
                fprintf(stream, "%s %s", names[side], set >> side > 1 ? "or " : "");
        fputs("border.", stream);
        return true;
    }
    return false;
}

/* One number, or else two in a row that leave out straight lines. */
static void write_turns(FILE *stream, const char *start, const pattern_side *side) {
    const int least = side->least_turns, most = side->most_turns;
    if (most == LLK_ANY_TURNS) return;
    if (least == most) fprintf(stream, " %s %d turn%s.", start, most, most == 1 ? "" : "s");
    if (least > 0 && least + 1 == most) fprintf(stream, " %s %d or %d turns.", start, least, most);
}

static void write_traits(FILE *stream, const fault_pattern *self) {
    const pattern_side *missed = &self->missed, *invented = &self->invented;
    const uint64_t wrong = missed->wrong + invented->wrong;
    if (missed->wrong >= LEAST_FAULTS && !write_borders(stream, self->needed_borders))
        write_turns(stream, "Every missed link needs", missed);
    if (invented->wrong >= LEAST_FAULTS) {
        write_turns(stream, "Every false link would need", invented);
        if (self->by_ring == invented->wrong)
            fputs(" Every false link would need the border.", stream);
        else if (self->by_jump == invented->wrong)
            fputs(" Every false link would hold if its middle leg could jump over tiles.", stream);
    }
    if (wrong >= LEAST_FAULTS && self->right_reversed == wrong && !self->unsteady)
        fputs(" Every wrong answer changes with the order of the two tiles.", stream);
}

void pattern_write(FILE *stream, const fault_pattern *self) {
    const pattern_side *missed = &self->missed, *invented = &self->invented;
    const uint64_t wrong = missed->wrong + invented->wrong, asked = missed->asked + invented->asked;
    if (!wrong) return;
    const bool is_varied = missed->asked >= LEAST_FAULTS && invented->asked >= LEAST_FAULTS;
    if (is_varied && !missed->wrong && invented->wrong == invented->asked)
        fprintf(stream, "# It never returned false, in %" PRIu64 " calls.\n", asked);
    if (is_varied && !invented->wrong && missed->wrong == missed->asked)
        fprintf(stream, "# It never returned true, in %" PRIu64 " calls.\n", asked);
    write_shares(stream, self);
    write_traits(stream, self);
    fprintf(stream, " (%" PRIu64 " wrong of %" PRIu64 " answers)\n", wrong, asked);
}
