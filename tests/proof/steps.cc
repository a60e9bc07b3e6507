/* What each step does to registers and memory. The operands that make addresses are known. */
#include "executor.h"

namespace proof {
namespace {

const char *const BAD_READ = "reads out of bounds, or through a bad pointer";
const char *const BAD_WRITE = "writes out of bounds, or through a bad pointer";

bool is_null(const Word &pointer) { return pointer.object == 0 && pointer.number == 0; }

/* Where objects lie is not modelled, so two can be told apart only from within. */
const char *compare_pointers(const Step &step, const Memory &memory, const Word &a, const Word &b,
                             Word &out) {
    const auto is_inside = [&](const Word &pointer) {
        return is_null(pointer) || memory.can_read(pointer, 1) ||
               (pointer.object >= FIRST_FUNCTION && pointer.object != NOWHERE &&
                pointer.number == 0);
    };
    if (a.object == NOWHERE || b.object == NOWHERE) return "compares a pointer that is not set";
    if (a.object == b.object)
        out = {step.op == Op::Distance ? a.number - b.number
               : step.op == Op::Equal  ? a.number == b.number
                                       : less(64, a, b, true)};
    else if (step.op == Op::Equal && is_inside(a) && is_inside(b))
        out = {};
    else
        return "compares pointers into different objects";
    return nullptr;
}

const char *move_pointer(const Step &step, const Word &pointer, const Word &index, Word &out) {
    const auto count = static_cast<int64_t>(resized(index, step.width, 64, true).number);
    int64_t offset = 0;
    if (__builtin_mul_overflow(count, step.number, &offset) ||
        __builtin_add_overflow(offset, static_cast<int64_t>(pointer.number), &offset) ||
        (pointer.object == 0 && offset != 0))
        return "makes a pointer that is far out of bounds";
    out = {static_cast<uint64_t>(offset), nullptr, pointer.object};
    return nullptr;
}

const char *access(const Step &step, Memory &memory, const Word &at, Word &value) {
    const bool is_pointer = step.width == POINTER_WIDTH, is_load = step.op == Op::Load;
    const uint64_t size = is_pointer ? 8 : (step.width + 7) / 8;
    if (is_load && !memory.can_read(at, size)) return BAD_READ;
    if (!is_load && !memory.can_write(at, size)) return BAD_WRITE;
    if (at.number % step.number != 0) return "uses a pointer that is not aligned";
    if (is_load)
        value = is_pointer ? memory.read_pointer(at) : memory.read(at, step.width);
    else if (is_pointer)
        memory.write_pointer(at, value);
    else
        memory.write(at, step.width, value);
    return nullptr;
}

const char *copy(const Step &step, Memory &memory, const Word &to, const Word &from,
                 uint64_t size) {
    if (!memory.can_read(from, size)) return BAD_READ;
    if (!memory.can_write(to, size)) return BAD_WRITE;
    if (!step.number && to.object == from.object && to.number != from.number &&
        to.number < from.number + size && from.number < to.number + size)
        return "gives memcpy bytes that overlap";
    memory.copy(to, from, size);
    return nullptr;
}

} // namespace

const char *take_step(const Step &step, Path &path) {
    Memory &memory = path.memory;
    Word none;
    const auto operand = [&](size_t n) -> Word & {
        return n < step.operands.size() ? path.registers[step.operands[n]] : none;
    };
    Word &a = operand(0), &b = operand(1), &c = operand(2);
    Word &out = step.results.empty() ? none : path.registers[step.results[0]];
    const unsigned width = step.width;
    switch (step.op) {
    case Op::Move: out = a; break;
    case Op::Unset:
        out = width == POINTER_WIDTH ? Word{0, nullptr, NOWHERE}
                                     : word_of(width, [](unsigned) { return new_unset(); });
        break;
    case Op::Compute: out = compute(step.sign, width, a, b, step.is_signed); break;
    case Op::Overflows: out = flag(overflows(step.sign, width, a, b)); break;
    case Op::Distance: return compare_pointers(step, memory, a, b, out);
    case Op::Equal:
    case Op::Less:
        if (width == POINTER_WIDTH) return compare_pointers(step, memory, a, b, out);
        out = flag(step.op == Op::Equal ? equal(a, b) : less(width, a, b, step.is_signed));
        break;
    case Op::Resize:
        out = resized(a, width, static_cast<unsigned>(step.number), step.is_signed);
        break;
    case Op::Select: out = choose(a[0], b, c); break;
    case Op::LowZeros:
    case Op::HighZeros: out = zeros_at_end(width, a, step.op == Op::LowZeros); break;
    case Op::Ones: out = ones_in(width, a); break;
    case Op::Offset: return move_pointer(step, a, b, out);
    case Op::Load: return access(step, memory, a, out);
    case Op::Store: return access(step, memory, a, b);
    case Op::Copy: return copy(step, memory, a, b, c.number);
    case Op::Fill:
        if (!memory.can_write(a, c.number)) return BAD_WRITE;
        for (uint64_t n = 0; n < c.number; n++)
            memory.write({a.number + n, nullptr, a.object}, 8, b);
        break;
    case Op::Touch: return memory.can_read(a, b.number) ? nullptr : BAD_READ;
    case Op::Allocate: {
        uint64_t size = 0;
        if (__builtin_mul_overflow(a.number, b.number, &size) || size > Memory::MOST_BYTES)
            return "asks for over 64 MB at once, which is not modelled";
        if (step.kind == Kind::Stack && memory.stack_bytes() + size > Memory::MOST_STACK)
            return "needs over 4 MB of stack, which it may not get";
        out = memory.allocate(size, step.kind, step.number != 0);
        break;
    }
    case Op::Release:
        return is_null(a) || memory.release(a, step.kind) ? nullptr : "frees a bad pointer";
    case Op::Renew: memory.renew(a.object, b.number); break;
    case Op::MarkStack: out = {memory.next_object(), nullptr, NOWHERE}; break;
    case Op::CutStack: memory.release_stack_from(static_cast<uint32_t>(a.number)); break;
    default: return "takes a step that is not modelled";
    }
    return nullptr;
}

} // namespace proof
