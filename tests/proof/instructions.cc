/* The instructions of LLVM that are modelled, and the functions that need no body. */
#include "translator.h"

namespace proof {
namespace {

unsigned width_at(LLVMValueRef instruction, unsigned n) {
    return width_of(LLVMTypeOf(LLVMGetOperand(instruction, n)));
}

/* The one use of an address as a number that is modelled. */
bool is_pointer_difference(LLVMValueRef instruction) {
    return LLVMGetInstructionOpcode(instruction) == LLVMSub &&
           LLVMIsAPtrToIntInst(LLVMGetOperand(instruction, 0)) &&
           LLVMIsAPtrToIntInst(LLVMGetOperand(instruction, 1)) && width_at(instruction, 0) == 64;
}

/* "llvm.ctpop.i64" is "llvm.ctpop". */
std::string without_types(const std::string &name) { return name.substr(0, name.find('.', 5)); }

} // namespace

Register Translator::add_compute(Sign sign, unsigned width, Register a, Register b) {
    const Register result = new_register();
    add(Op::Compute, {a, b}, {result}, width).sign = sign;
    return result;
}

Register Translator::add_offset(Register pointer, Register index, unsigned width, uint64_t bytes) {
    if (bytes == 0) return pointer;
    const Register result = new_register();
    add(Op::Offset, {pointer, index}, {result}, width).number = bytes;
    return result;
}

void Translator::add_access(LLVMValueRef instruction) {
    const bool is_load = LLVMIsALoadInst(instruction);
    /* Any read that the source has is volatile by here: see variables.cc. */
    if (is_load && !LLVMGetVolatile(instruction) && !LLVMGetFirstUse(instruction)) return;
    LLVMValueRef value = is_load ? instruction : LLVMGetOperand(instruction, 0);
    const std::vector<Field> fields = bitcode.fields_of(LLVMTypeOf(value));
    const std::vector<Register> parts = registers_of(value);
    const Register base = operand(instruction, is_load ? 0 : 1);
    for (size_t n = 0; n < fields.size(); n++) {
        if (fields[n].width > 1 && fields[n].width % 8 != 0) throw Unmodelled{"a part of a byte"};
        const Register at = add_offset(base, new_register({1}), 64, fields[n].offset);
        Step &step = is_load ? add(Op::Load, {at}, {parts[n]}) : add(Op::Store, {at, parts[n]});
        step.width = fields[n].width;
        step.number = n == 0 ? LLVMGetAlignment(instruction) : 1;
    }
}

void Translator::add_comparison(LLVMValueRef instruction) {
    struct Form {
        Op op;
        bool is_signed, swaps, negates;
    };
    static const std::map<LLVMIntPredicate, Form> forms = {
        {LLVMIntEQ, {Op::Equal, false, false, false}}, {LLVMIntNE, {Op::Equal, false, false, true}},
        {LLVMIntULT, {Op::Less, false, false, false}}, {LLVMIntUGE, {Op::Less, false, false, true}},
        {LLVMIntUGT, {Op::Less, false, true, false}},  {LLVMIntULE, {Op::Less, false, true, true}},
        {LLVMIntSLT, {Op::Less, true, false, false}},  {LLVMIntSGE, {Op::Less, true, false, true}},
        {LLVMIntSGT, {Op::Less, true, true, false}},   {LLVMIntSLE, {Op::Less, true, true, true}}};
    const Form form = forms.at(LLVMGetICmpPredicate(instruction));
    const Register a = operand(instruction, form.swaps), b = operand(instruction, !form.swaps);
    Register result = new_register();
    add(form.op, {a, b}, {result}, width_at(instruction, 0)).is_signed = form.is_signed;
    if (form.negates) result = add_compute(Sign::Xor, 1, result, new_register({1}));
    add_moves({result}, registers_of(instruction));
}

bool Translator::add_arithmetic(LLVMValueRef instruction) {
    static const std::map<LLVMOpcode, std::pair<Sign, bool>> signs = {
        {LLVMAdd, {Sign::Add, false}},        {LLVMSub, {Sign::Subtract, false}},
        {LLVMMul, {Sign::Multiply, false}},   {LLVMAnd, {Sign::And, false}},
        {LLVMOr, {Sign::Or, false}},          {LLVMXor, {Sign::Xor, false}},
        {LLVMShl, {Sign::ShiftLeft, false}},  {LLVMLShr, {Sign::ShiftRight, false}},
        {LLVMAShr, {Sign::ShiftRight, true}}, {LLVMUDiv, {Sign::Divide, false}},
        {LLVMSDiv, {Sign::Divide, true}},     {LLVMURem, {Sign::Remainder, false}},
        {LLVMSRem, {Sign::Remainder, true}}};
    const auto at = signs.find(LLVMGetInstructionOpcode(instruction));
    if (at == signs.end()) return false;
    Step &step = add(is_pointer_difference(instruction) ? Op::Distance : Op::Compute,
                     {operand(instruction, 0), operand(instruction, 1)}, registers_of(instruction),
                     width_at(instruction, 0));
    std::tie(step.sign, step.is_signed) = at->second;
    return true;
}

bool Translator::add_memory_builtin(LLVMValueRef call, const std::string &name) {
    const auto argument = [&](unsigned n) { return operand(call, n); };
    const auto has_shape = [&](const char *shape) {
        return shape_of(LLVMGetCalledFunctionType(call)) == shape;
    };
    const auto allocate = [&](Register count, Register size, Kind kind, bool zeroed) {
        Step &step = add(Op::Allocate, {count, size}, registers_of(call));
        step.kind = kind;
        step.number = zeroed;
    };
    if (name == "llvm.memcpy" || name == "llvm.memmove")
        add(Op::Copy, {argument(0), argument(1), argument(2)}).number = name == "llvm.memmove";
    else if (name == "llvm.memset")
        add(Op::Fill, {argument(0), argument(1), argument(2)});
    else if (name == "malloc" && has_shape("64 ,0 ,"))
        allocate(new_register({1}), argument(0), Kind::Heap, false);
    else if (name == "calloc" && has_shape("64 ,64 ,0 ,"))
        allocate(argument(0), argument(1), Kind::Heap, true);
    else if (name == "llk_grid_allocate" && has_shape("0 ,64 ,64 ,0 ,"))
        allocate(argument(1), argument(2), Kind::GridHeap, true);
    else if (name == "free" && has_shape("0 ,,"))
        add(Op::Release, {argument(0)}).kind = Kind::Heap;
    else if (name == "llk_grid_release" && has_shape("0 ,0 ,,"))
        add(Op::Release, {argument(1)}).kind = Kind::GridHeap;
    else if (name == RENEW || name == TOUCH)
        add(name == RENEW ? Op::Renew : Op::Touch, {argument(0), argument(1)});
    else if (name == "llvm.stacksave")
        add(Op::MarkStack, {}, registers_of(call));
    else if (name == "llvm.stackrestore")
        add(Op::CutStack, {argument(0)});
    else
        return name == "llvm.prefetch";
    return true;
}

bool Translator::add_number_builtin(LLVMValueRef call, const std::string &name) {
    static const std::map<std::string, Sign> checked = {
        {"llvm.sadd.with.overflow", Sign::Add},
        {"llvm.ssub.with.overflow", Sign::Subtract},
        {"llvm.smul.with.overflow", Sign::Multiply}};
    const std::string whole = builtin_of(call);
    if (LLVMGetNumArgOperands(call) == 0) return false;
    const unsigned width = width_at(call, 0);
    const Register a = operand(call, 0), zero = new_register();
    const std::vector<Register> results = registers_of(call);
    if (const auto at = checked.find(whole.substr(0, whole.rfind('.'))); at != checked.end()) {
        add(Op::Compute, {a, operand(call, 1)}, {results[0]}, width).sign = at->second;
        add(Op::Overflows, {a, operand(call, 1)}, {results[1]}, width).sign = at->second;
    } else if (name == "llvm.expect") {
        add_moves({a}, results);
    } else if (name == "llvm.ctpop") {
        add(Op::Ones, {a}, results, width);
    } else if (name == "llvm.cttz" || name == "llvm.ctlz") {
        const Register is_zero = new_register();
        add(Op::Equal, {a, zero}, {is_zero}, width);
        add(Op::Forbid, {add_compute(Sign::And, 1, is_zero, operand(call, 1))}).text =
            "scans the bits of 0";
        add(name == "llvm.cttz" ? Op::LowZeros : Op::HighZeros, {a}, results, width);
    } else if (name == "llvm.abs" ||
               (name == "abs" && shape_of(LLVMGetCalledFunctionType(call)) == "32 ,32 ,")) {
        const Register is_least = new_register(), is_negative = new_register();
        add(Op::Overflows, {zero, a}, {is_least}, width).sign = Sign::Subtract;
        add(Op::Forbid, {is_least}).text = "overflows a signed integer";
        add(Op::Less, {a, zero}, {is_negative}, width).is_signed = true;
        add(Op::Select, {is_negative, add_compute(Sign::Subtract, width, zero, a), a}, results,
            width);
    } else {
        return false;
    }
    return true;
}

void Translator::add_call(LLVMValueRef call) {
    if (LLVMIsAInlineAsm(LLVMGetCalledValue(call))) throw Unmodelled{"assembly code"};
    if (const std::string name = builtin_of(call); !name.empty()) {
        const std::string stem = without_types(name);
        if (!add_memory_builtin(call, stem) && !add_number_builtin(call, stem))
            throw Unmodelled{name};
        return;
    }
    std::vector<Register> operands = registers_of(LLVMGetCalledValue(call));
    const unsigned count = LLVMGetNumArgOperands(call);
    if (count != LLVMCountParamTypes(LLVMGetCalledFunctionType(call)))
        throw Unmodelled{"a function that takes any number of arguments"};
    for (unsigned n = 0; n < count; n++)
        for (const Register part : registers_of(LLVMGetOperand(call, n))) operands.push_back(part);
    const std::string shape = shape_of(LLVMGetCalledFunctionType(call));
    add(Op::Call, operands, registers_of(call)).text = shape;
}

void Translator::add_instruction(LLVMValueRef instruction) {
    if (add_arithmetic(instruction)) return;
    const LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    if (opcode == LLVMCall) return add_call(instruction);
    const std::vector<Register> results = registers_of(instruction);
    switch (opcode) {
    case LLVMLoad:
    case LLVMStore: return add_access(instruction);
    case LLVMICmp: return add_comparison(instruction);
    case LLVMPtrToInt:
        for (LLVMValueRef user : users_of(instruction))
            if (!is_pointer_difference(user)) throw Unmodelled{"an address as a number"};
        return add_moves({operand(instruction, 0)}, results);
    case LLVMIntToPtr: throw Unmodelled{"a number as an address"};
    case LLVMBitCast: return add_moves({operand(instruction, 0)}, results);
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt: {
        Step &step = add(Op::Resize, {operand(instruction, 0)}, results, width_at(instruction, 0));
        step.number = width_of(LLVMTypeOf(instruction));
        step.is_signed = opcode == LLVMSExt;
        return;
    }
    case LLVMSelect:
        add(Op::Select, {operand(instruction, 0), operand(instruction, 1), operand(instruction, 2)},
            results, width_at(instruction, 1));
        return;
    case LLVMAlloca: {
        const Register size = new_register({bitcode.size_of(LLVMGetAllocatedType(instruction))});
        add(Op::Allocate, {operand(instruction, 0), size}, results);
        return;
    }
    case LLVMGetElementPtr: {
        Register pointer = operand(instruction, 0);
        for (const auto &[index, bytes] : bitcode.terms_of(instruction))
            if (!index)
                pointer = add_offset(pointer, new_register({1}), 64, bytes);
            else if (!LLVMIsAConstantInt(index) || !LLVMIsNull(index))
                pointer =
                    add_offset(pointer, registers_of(index)[0], width_of(LLVMTypeOf(index)), bytes);
        return add_moves({pointer}, results);
    }
    case LLVMExtractValue:
        return add_moves(
            {registers_of(LLVMGetOperand(instruction, 0)).at(*LLVMGetIndices(instruction))},
            results);
    case LLVMInsertValue: {
        std::vector<Register> parts = registers_of(LLVMGetOperand(instruction, 0));
        parts.at(*LLVMGetIndices(instruction)) = operand(instruction, 1);
        return add_moves(parts, results);
    }
    default: throw Unmodelled{"an atomic or other rare instruction"};
    }
}

} // namespace proof
