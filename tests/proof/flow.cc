/* Which registers matter where. Paths merge on what this finds. */
#include "program.h"

#include <algorithm>
#include <iterator>

namespace proof {
namespace {

std::vector<size_t> steps_after(const Step &step, size_t at) {
    if (step.op == Op::Return) return {};
    if (step.op == Op::Jump || step.op == Op::Repeat) return {step.target};
    if (step.op == Op::Branch) return {at + 1, step.target};
    return {at + 1};
}

void find_live(Function &function) {
    std::vector<bool> is_written(function.parameters, true);
    is_written.resize(function.registers.size());
    for (const Step &step : function.steps)
        for (const Register result : step.results) is_written[result] = true;

    function.live.assign(function.steps.size(), {});
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t at = function.steps.size(); at-- > 0;) {
            const Step &step = function.steps[at];
            std::vector<Register> live;
            for (const size_t next : steps_after(step, at))
                live.insert(live.end(), function.live[next].begin(), function.live[next].end());
            for (const Register result : step.results)
                live.erase(std::remove(live.begin(), live.end(), result), live.end());
            /* Constants are the same on every path. */
            std::copy_if(step.operands.begin(), step.operands.end(), std::back_inserter(live),
                         [&](Register operand) { return is_written[operand]; });
            std::sort(live.begin(), live.end());
            live.erase(std::unique(live.begin(), live.end()), live.end());
            changed |= live != function.live[at];
            function.live[at] = std::move(live);
        }
    }
}

bool operand_steers(const Function &function, const Step &step, size_t n) {
    switch (step.op) {
    case Op::Offset:
    case Op::Call: return true;
    case Op::Copy:
    case Op::Fill: return n == 2;
    case Op::Select: return n > 0 && function.steers[step.results[0]];
    case Op::Compute:
        if (n == 1 && (step.sign == Sign::ShiftLeft || step.sign == Sign::ShiftRight)) return true;
        return function.steers[step.results[0]];
    case Op::Move:
    case Op::Resize: return function.steers[step.results[0]];
    default: return false;
    }
}

void find_steering(Function &function) {
    function.steers.resize(function.registers.size());
    for (bool changed = true; changed;) {
        changed = false;
        for (const Step &step : function.steps)
            for (size_t n = 0; n < step.operands.size(); n++)
                if (!function.steers[step.operands[n]] && operand_steers(function, step, n))
                    changed = function.steers[step.operands[n]] = true;
    }
}

} // namespace

void find_flow(Function &function) {
    find_live(function);
    find_steering(function);
}

} // namespace proof
