/* Branches, loops and calls. The earliest step at which paths wait always goes next. */
#include "executor.h"

#include <algorithm>
#include <map>

namespace proof {
namespace {

/* Past these limits a path ends in a fault. */
constexpr unsigned MOST_DEPTH = 200;
constexpr uint64_t MOST_LAPS = 1 << 20, MOST_LAPS_ALIKE = 1 << 11;
constexpr size_t MOST_PATHS = 1 << 15;

/* Which operands must be known before the step, one bit for each. */
unsigned must_know(const Step &step) {
    switch (step.op) {
    case Op::Offset:
    case Op::Touch: return 0b10;
    case Op::Copy:
    case Op::Fill: return 0b100;
    case Op::Allocate: return 0b11;
    case Op::Select: return step.width == POINTER_WIDTH;
    default: return 0;
    }
}

bool is_taken(const Path &path) {
    Search search;
    for (const Bit condition : path.conditions) search.require(condition);
    return search.find();
}

/* The test, or a constant where a quick look at the path's conditions settles it. */
Bit settled(const Path &path, Bit test) {
    if (test <= YES) return test;
    for (const Bit condition : path.conditions)
        if (condition / 2 == test / 2) return condition == test;
    if (!is_small(test)) return test;
    if (both(path.conditions.front(), test) == NO) return NO;
    return both(path.conditions.front(), negated(test)) == NO ? YES : test;
}

/* Makes the word known, if it is plain to see that the condition leaves it one value. */
void learn(Word &word, Bit condition) {
    if (word.is_known() || !is_small(condition)) return;
    uint64_t value = 0;
    for (unsigned i = 0; i < 64; i++) {
        if (!is_small(word[i])) return;
        if (both(condition, word[i]) == NO) continue;
        if (both(condition, negated(word[i])) != NO) return;
        value |= uint64_t{1} << i;
    }
    word = {value};
}

struct Loop {
    uint64_t laps = 0;
    std::unordered_map<uint64_t, uint64_t> laps_alike; /* by a hash of the known registers */
};

/* One call of one function. */
class Call {
  public:
    Call(Program &program, std::vector<Fault> &faults, const Function &function, unsigned depth)
        : program(program), faults(faults), function(function), depth(depth) {}

    std::vector<Path> run(Path path, const std::vector<Word> &arguments) {
        const uint32_t first_local = path.memory.next_object();
        path.registers = function.registers;
        std::copy(arguments.begin(), arguments.end(), path.registers.begin());
        path.at = 0;
        ready.push_back(std::move(path));
        for (;;) {
            for (; next_ready < ready.size(); next_ready++) advance(std::move(ready[next_ready]));
            if (waiting.empty()) return {};
            ready = std::move(waiting.begin()->second);
            next_ready = 0;
            waiting.erase(waiting.begin());
            const Step &step = function.steps[ready[0].at];
            if (step.op == Op::Return)
                for (Path &end : ready) end.memory.release_stack_from(first_local);
            merge_paths(function, ready);
            if (ready.size() > MOST_PATHS) throw Stop{"it has too many paths at " + step.where};
            if (step.op == Op::Return) break;
        }
        for (Path &end : ready) {
            std::vector<Word> results;
            for (const Register result : function.steps.back().operands)
                results.push_back(end.registers[result]);
            end.registers = std::move(results);
        }
        return std::move(ready);
    }

  private:
    void fault(const Path &path, Bit when, const std::string &text) {
        when = settled(path, when);
        if (when != NO) when = both(path.condition(), when);
        if (when == NO) return;
        const std::string &where = function.steps[path.at].where;
        faults.push_back({when, where.empty() ? "it " + text : where + " " + text});
    }

    void wait(Path path) { waiting[path.at].push_back(std::move(path)); }

    /* Runs a path until it ends, or until another may catch up with it. */
    void advance(Path path, bool is_alone = true) {
        for (;;) {
            const Step &step = function.steps[path.at];
            for (unsigned n = 0, needed = must_know(step); needed; n++, needed /= 2)
                if (needed & 1 && !path.registers[step.operands[n]].is_known())
                    return split(path, step.operands[n]);
            if (step.op == Op::Return) return wait(std::move(path));
            if (!take(step, path)) return;
            if (step.op < Op::Load || step.op == Op::Forbid) continue;
            if (!is_alone || next_ready + 1 < ready.size() ||
                (!waiting.empty() && waiting.begin()->first <= path.at))
                return wait(std::move(path));
        }
    }

    /* False if the path goes no further from here. */
    bool take(const Step &step, Path &path) {
        const auto operand = [&](size_t n) -> const Word & {
            return path.registers[step.operands[n]];
        };
        switch (step.op) {
        case Op::Jump: path.at = step.target; return true;
        case Op::Repeat:
            if (!may_repeat(path, step.target)) return false;
            path.at = step.target;
            return true;
        case Op::Branch: branch(path, settled(path, operand(0)[0]), step.target); return true;
        case Op::Call: return call(step, path);
        case Op::Forbid:
            /* The path goes on unchanged. Where it should not, the fault ends the proof anyway. */
            fault(path, operand(0)[0], step.text);
            path.at++;
            return operand(0)[0] != YES;
        case Op::Compute:
            if (step.sign >= Sign::ShiftLeft)
                fault(path,
                      is_undefined(step.sign, step.width, operand(0), operand(1), step.is_signed),
                      step.sign < Sign::Divide ? too_far : by_zero);
            break;
        default: break;
        }
        if (const char *text = take_step(step, path)) {
            fault(path, YES, text);
            return false;
        }
        path.at++;
        return true;
    }

    void branch(Path &path, Bit test, size_t target) {
        if (test > YES) {
            Path other = path;
            other.conditions.push_back(test);
            other.at = target;
            wait(std::move(other));
            path.conditions.push_back(negated(test));
        }
        path.at = test == YES ? target : path.at + 1;
    }

    void split(const Path &path, Register unknown) {
        const Word &word = path.registers[unknown];
        std::vector<uint64_t> values;
        if (!list_values(word, path, values))
            return fault(path, YES, "has an address with too many values");
        for (const uint64_t value : values) {
            Path part = path;
            part.conditions.push_back(equal(word, {value}));
            part.registers[unknown] = {value};
            for (const Register n : function.live[path.at])
                if (function.steers[n]) learn(part.registers[n], part.conditions.back());
            advance(std::move(part), false);
        }
    }

    /* Most loops end by their known numbers, or by a test that is a diagram. The solver is asked
       where neither seems likely, and now and then in a long loop. */
    bool may_repeat(const Path &path, size_t start) {
        loops.erase(loops.lower_bound(start), loops.lower_bound(path.at)); /* the inner ones */
        Loop &loop = loops[path.at];
        uint64_t known = 0;
        for (const Register n : function.live[path.at])
            known = (known ^ known >> 29) * 0x9e3779b97f4a7c15u + path.registers[n].number;
        const uint64_t alike = loop.laps_alike[known]++, all = ++loop.laps;
        const bool is_due = (alike > 0 && alike < 64 && !is_small(path.conditions.back())) ||
                            alike % 32 == 31 || (all >= 256 && all % 64 == 0);
        if (is_due && path.conditions != last_taken) {
            if (!is_taken(path)) return false;
            last_taken = path.conditions;
        }
        if (alike < MOST_LAPS_ALIKE && all < MOST_LAPS) return true;
        fault(path, YES, "has a loop that may never end");
        return false;
    }

    bool call(const Step &step, Path &path) {
        const Function *callee = program.function_at(path.registers[step.operands[0]]);
        const bool is_fit = callee && callee->shape == step.text;
        if (!is_fit || depth == MOST_DEPTH) {
            fault(path, YES,
                  is_fit ? "has calls that may never end"
                         : "calls a bad pointer, or with the wrong types");
            return false;
        }
        if (depth % 16 == 15 && !is_taken(path)) return false;
        std::vector<Word> arguments;
        for (size_t n = 1; n < step.operands.size(); n++)
            arguments.push_back(path.registers[step.operands[n]]);
        std::vector<Path> ends =
            Call(program, faults, *callee, depth + 1)
                .run({std::move(path.conditions), std::move(path.memory), {}}, arguments);
        path.at++;
        for (Path &end : ends) {
            for (size_t n = 0; n < step.results.size(); n++)
                path.registers[step.results[n]] = end.registers[n];
            path.conditions = std::move(end.conditions);
            path.memory = std::move(end.memory);
            if (ends.size() > 1) wait(path);
        }
        return ends.size() == 1;
    }

    inline static const std::string too_far = "shifts too far", by_zero = "divides by zero";
    Program &program;
    std::vector<Fault> &faults;
    const Function &function;
    unsigned depth;
    std::vector<Path> ready; /* all at one step */
    size_t next_ready = 0;
    std::map<size_t, std::vector<Path>> waiting;
    std::map<size_t, Loop> loops; /* by their last step */
    std::vector<Bit> last_taken;
};

} // namespace

Run execute(Program &program, const Function &function, const std::vector<Word> &arguments,
            const Memory &memory, const std::vector<Bit> &given) {
    Run run;
    const Path start{given.empty() ? std::vector<Bit>{YES} : given, memory, {}};
    run.ends = Call(program, run.faults, function, 0).run(start, arguments);
    /* This checks the executor too: a board that it has lost cannot be proved. */
    Bit is_lost = YES;
    for (const Path &end : run.ends)
        is_lost = both(is_lost, negated(end.condition(start.conditions.size())));
    if (is_lost != NO)
        run.faults.push_back({both(start.condition(), is_lost), "it may never return"});
    return run;
}

} // namespace proof
