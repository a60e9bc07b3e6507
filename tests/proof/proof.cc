/* What a proof consists of. It is an induction on the calls, about the claim of claim.h.
 *
 *   1. The start, a core's build or a function's load, has no fault.
 *   2. Each ordered pair's question has no fault, gives the rule's answer, and keeps the claim.
 *   3. For each cell, a core's update has no fault and keeps the claim.
 *
 * Where a call breaks the claim, it is weakened. If any call has read that byte, all starts again.
 */
#include "claim.h"
#include "rule.h"

#include <algorithm>
#include <cstdio>
#include <optional>

namespace proof {
namespace {

/* An index is worth large diagrams, since every question uses it. These change only the speed. */
constexpr uint32_t INDEX_DIAGRAMS = 1000, QUESTION_DIAGRAMS = 100, NO_DIAGRAMS = 1;
constexpr size_t MOST_SPARE_NODES = 400000;

struct Doubt {
    Fault fault;
    std::optional<llk_pair> pair;
};

class Proof {
  public:
    Proof(const proof_task &task, proof_result &result)
        : task(task), result(result), subject(task) {}

    proof_status run() {
        if (!subject.is_supported()) return PROOF_UNSUPPORTED;
        limit_diagrams(INDEX_DIAGRAMS);
        old_cell = subject.new_cell();
        for (int n = 0; n < task.rows * task.cols; n++) {
            cells.push_back(subject.new_cell());
            empty.push_back(is_empty(cells.back()));
            tile.push_back(less(32, {}, word_from(cells.back()), true));
        }
        for (bool again = true; again; result.rounds_done++) {
            Memory::forget_reads();
            result.pairs_done = result.cells_done = 0;
            limit_diagrams(INDEX_DIAGRAMS);
            const Board board = start(cells);
            kept = claim;
            kept_nodes = node_count();
            check_questions(board);
            result.right_when_fresh = true;
            if (subject.is_core()) check_updates(board);
            again = kept.matters_against(claim);
            claim = kept;
            result.loose_bytes = claim.loose_bytes();
            result.changes_globals =
                !set_by_start.empty() || claim.has_loose_below(subject.globals().next_object());
        }
        return PROOF_PROVED;
    }

  private:
    llk_pos position(size_t cell) const {
        return {static_cast<int>(cell) / task.cols, static_cast<int>(cell) % task.cols};
    }

    void tidy() const {
        forget_words();
        if (node_count() > kept_nodes + MOST_SPARE_NODES) forget_nodes(kept_nodes);
    }

    /* ---- Doubts ---- */

    void add_faults(const Run &run, std::optional<llk_pair> pair) {
        for (const Fault &fault : run.faults) doubts.push_back({fault, pair});
    }

    proof_suspect suspect_for(Bit when, std::optional<llk_pair> pair) const {
        Search search;
        search.require(when);
        for (const Bits &cell : cells)
            for (const Bit bit : cell.at) search.watch(bit);
        search.find();
        proof_suspect suspect{{}, pair.has_value(), pair.value_or(llk_pair{})};
        for (size_t n = 0; n < cells.size(); n++)
            suspect.cells[n] = static_cast<int32_t>(value_of(word_from(cells[n]), search));
        return suspect;
    }

    /* Ends the proof, unless no board raises any of the doubts. */
    void settle_doubts() {
        if (doubts.empty()) return;
        std::vector<Bit> any;
        any.reserve(doubts.size());
        for (const Doubt &doubt : doubts) any.push_back(doubt.fault.when);
        Search search;
        search.require_any(any);
        if (!search.find()) return doubts.clear();
        const Doubt &doubt = *std::find_if(doubts.begin(), doubts.end(), [&](const Doubt &one) {
            return search.value(one.fault.when);
        });
        result.suspects[result.suspect_count++] = suspect_for(doubt.fault.when, doubt.pair);
        throw Stop{doubt.fault.text};
    }

    /* ---- The claim ---- */

    /* Returns what Claim::weaken does. */
    Bit keep_claim(const Board &board, Path &end, bool after_update) {
        if (!subject.is_core()) /* a function's board is put back after each call */
            for (const uint32_t row : board.own) end.memory.restore(row, board.memory);
        std::vector<Difference> differences;
        if (!board.memory.compare(end.memory, differences)) {
            doubts.push_back(
                {{end.condition(), "it frees memory that is older than the call"}, {}});
            return NO;
        }
        /* Other boards share the globals, so this board's cells can say nothing of those. */
        for (const Difference &one : differences)
            if (after_update && one.place.object < subject.globals().next_object())
                kept.give_up(one.place);
        return kept.weaken(end, differences, cells, after_update);
    }

    /* The memory after a start, whatever boards came before. */
    Board start(const Cells &with) {
        for (;;) {
            Memory globals = subject.globals();
            claim.unset_loose(globals);
            for (const Place place : set_by_start) globals.unset(place);
            const Board before = subject.lay_out(globals, with);
            const Run run = subject.start(before);
            add_faults(run, {});
            settle_doubts();
            if (run.ends.size() != 1)
                throw Stop{"its build or load makes pointers that depend on the board"};
            Board board = {run.ends[0].memory, before.handle, before.own};
            if (subject.is_core()) board.handle = run.ends[0].registers[0];
            if (board.handle.object == 0) throw Stop{"its build fails"};

            /* A function's load may recode the cells, and its calls then get those. */
            Memory rest = board.memory;
            if (!subject.is_core())
                for (const uint32_t row : board.own) rest.restore(row, before.memory);
            std::vector<Difference> changes;
            if (!before.memory.compare(rest, changes)) throw Stop{"it frees a global"};
            for (const Difference &change : changes) {
                if (change.place.object >= globals.next_object())
                    throw Stop{"its build changes the cells, or its load moves a row"};
                /* A core may have several boards at once, so another build may come at any time. */
                if (subject.is_core())
                    claim.give_up(change.place);
                else
                    set_by_start.insert(change.place);
            }
            if (!changes.empty()) continue;
            if (!task.reload || subject.is_core()) claim.loosen(board.memory, with);
            return board;
        }
    }

    /* ---- Questions ---- */

    void check_question(const Board &board, llk_pair pair, bool fused,
                        const std::vector<Bit> &given, Bit truth) {
        Run run = subject.ask(board, pair, fused, given);
        add_faults(run, pair);
        for (Path &end : run.ends) {
            limit_diagrams(NO_DIAGRAMS);
            const Bit is_wrong = both(end.condition(), differ(end.registers[0][0], truth));
            limit_diagrams(QUESTION_DIAGRAMS);
            if (is_wrong != NO)
                doubts.push_back(
                    {{is_wrong,
                      "its answer may depend on memory that is unset, or left by an earlier call"},
                     pair});
            keep_claim(board, end, false);
        }
    }

    /* Both orders at once, as their circuits have much in common. */
    void check_pair(const Board &board, size_t a, size_t b, bool fused) {
        const llk_pos from = position(a), to = position(b);
        limit_diagrams(NO_DIAGRAMS);
        const Bit joined = Rule(task.rows, task.cols, task.rules, empty, to).joins(from);
        limit_diagrams(QUESTION_DIAGRAMS);
        const Bit tiles = both(tile[a], tile[b]),
                  alike = equal(word_from(cells[a]), word_from(cells[b]));
        for (const llk_pair pair : {llk_pair{from, to}, llk_pair{to, from}}) {
            if (a != b) check_question(board, pair, false, {tiles, alike}, joined);
            if (fused)
                check_question(board, pair, true, {},
                               a == b ? NO : both(both(tiles, joined), alike));
        }
        settle_doubts();
        result.pairs_done += a == b ? 0 : 2;
    }

    /* Near pairs come first: most faults show there. */
    void check_questions(const Board &board) {
        const bool fused = subject.is_fused(board);
        for (size_t gap = 0; gap < cells.size(); gap++)
            for (size_t a = 0; a + gap < cells.size(); a++) {
                check_pair(board, a, a + gap, fused);
                tidy();
            }
    }

    /* ---- Updates ---- */

    /* From the board with any other value in one cell, an update must lead to `fresh`. */
    void check_updates(const Board &fresh) {
        limit_diagrams(INDEX_DIAGRAMS);
        for (size_t n = 0; n < cells.size(); n++, result.cells_done++) {
            Cells before = cells;
            before[n] = old_cell;
            const size_t known_loose = claim.loose_bytes();
            Board board = start(before);
            if (claim.loose_bytes() != known_loose || board.handle.object != fresh.handle.object)
                throw Stop{"its builds are not alike"};
            subject.set_cell(board, position(n), cells[n]);
            const Word old = word_from(old_cell);
            const Bit is_filled_once = negated(both(equal(old, {}), empty[n]));
            Run run = subject.update(board, position(n), old,
                                     {is_filled_once, negated(equal(old, word_from(cells[n])))});
            add_faults(run, {});
            for (Path &end : run.ends) {
                const Bit example = keep_claim(fresh, end, true);
                if (example != NO && result.suspect_count == 0)
                    result.suspects[result.suspect_count++] = suspect_for(example, {});
            }
            settle_doubts();
            tidy();
        }
    }

    const proof_task &task;
    proof_result &result;
    Subject subject;
    Cells cells;
    Bits old_cell;
    std::vector<Bit> empty, tile;
    std::vector<Doubt> doubts;
    Claim claim, kept;            /* what this round assumes, and what its calls keep */
    std::set<Place> set_by_start; /* globals that a function's load may have changed */
    size_t kept_nodes = 0;
};

} // namespace
} // namespace proof

void proof_run(const proof_task *task, proof_result *result) {
    try {
        result->status = proof::Proof(*task, *result).run();
    } catch (const proof::Stop &stop) {
        snprintf(result->why, sizeof result->why, "%s", stop.why.c_str());
    } catch (const std::bad_alloc &) {
        snprintf(result->why, sizeof result->why, "the prover ran out of memory");
    }
}
