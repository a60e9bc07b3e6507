/* Registers, and the flow from block to block. Steps keep the order of the source, in which the
   executor takes them. A loop ends with its one step back, so that a lap ends on all paths before
   the next begins. */
#include "translator.h"

namespace proof {
namespace {

/* What a block that only reports undefined behaviour says; or "" for any other. */
std::string complaint_of(LLVMBasicBlockRef block) {
    static const std::pair<const char *, const char *> complaints[] = {
        {"shift", "shifts too far, or shifts a negative number left"},
        {"out_of_bounds", "indexes an array out of bounds"},
        {"divrem", "divides by zero, or overflows in a division"},
        {"overflow", "overflows a signed integer"},
        {"builtin", "scans the bits of 0"},
        {"invalid_value", "reads a bool that is not set"}};
    const std::string name = builtin_of(LLVMGetFirstInstruction(block));
    if (name.rfind("__ubsan_handle_", 0) != 0) return "";
    for (const auto &[word, complaint] : complaints)
        if (name.find(word) != std::string::npos) return complaint;
    return "does what C leaves undefined";
}

std::string line_of(LLVMValueRef instruction) {
    unsigned length = 0;
    const char *file = LLVMGetDebugLocFilename(instruction, &length);
    const unsigned line = LLVMGetDebugLocLine(instruction);
    if (line == 0) return "";
    const std::string path(file, length);
    return path.substr(path.rfind('/') + 1) + ":" + std::to_string(line);
}

} // namespace

Register Translator::new_register(const Word &value) {
    function.registers.push_back(value);
    return static_cast<Register>(function.registers.size() - 1);
}

std::vector<Register> Translator::registers_of(LLVMValueRef value) {
    if (const auto at = registers.find(value); at != registers.end()) return at->second;
    const std::vector<Field> fields = bitcode.fields_of(LLVMTypeOf(value));
    std::vector<Register> result;
    for (const Field &field : fields) {
        if (LLVMIsUndef(value)) {
            result.push_back(new_register());
            add(Op::Unset, {}, {result.back()}, field.width);
        } else if (LLVMIsAInstruction(value) || LLVMIsAArgument(value) || LLVMIsNull(value)) {
            result.push_back(new_register());
        } else {
            result.push_back(new_register(bitcode.constant(value)));
        }
    }
    if (!LLVMIsUndef(value)) registers[value] = result;
    return result;
}

Register Translator::operand(LLVMValueRef instruction, unsigned n) {
    LLVMValueRef value = LLVMGetOperand(instruction, n);
    width_of(LLVMTypeOf(value));
    return registers_of(value)[0];
}

Step &Translator::add(Op op, std::vector<Register> operands, std::vector<Register> results,
                      unsigned width) {
    Step &step = function.steps.emplace_back();
    step.op = op;
    step.operands = std::move(operands);
    step.results = std::move(results);
    step.width = width;
    step.where = where;
    return step;
}

void Translator::add_moves(const std::vector<Register> &from, const std::vector<Register> &to) {
    for (size_t n = 0; n < to.size(); n++) add(Op::Move, {from.at(n)}, {to[n]});
}

void Translator::add_fault(const std::string &text) {
    add(Op::Forbid, {new_register({1})}).text = text;
}

std::string Translator::shape_of(LLVMTypeRef function_type) const {
    std::vector<LLVMTypeRef> types(LLVMCountParamTypes(function_type));
    LLVMGetParamTypes(function_type, types.data());
    types.push_back(LLVMGetReturnType(function_type));
    if (LLVMIsFunctionVarArg(function_type) && types.size() > 1)
        throw Unmodelled{"a function that takes any number of arguments"};
    std::string shape;
    for (LLVMTypeRef type : types) {
        for (const Field &field : bitcode.fields_of(type))
            shape += std::to_string(field.width) + " ";
        shape += ",";
    }
    return shape;
}

/* A large struct arrives as a pointer, and the function works on a copy. */
void Translator::add_parameters() {
    function.shape = shape_of(LLVMGlobalGetValueType(source));
    for (unsigned n = 0; n < LLVMCountParams(source); n++) registers_of(LLVMGetParam(source, n));
    function.parameters = function.registers.size();
    const unsigned by_value = LLVMGetEnumAttributeKindForName("byval", 5);
    for (unsigned n = 0; n < LLVMCountParams(source); n++) {
        LLVMAttributeRef attribute = LLVMGetEnumAttributeAtIndex(source, n + 1, by_value);
        if (!attribute) continue;
        const Register size = new_register({bitcode.size_of(LLVMGetTypeAttributeValue(attribute))});
        const Register copy = new_register();
        Register &parameter = registers[LLVMGetParam(source, n)][0];
        add(Op::Allocate, {new_register({1}), size}, {copy});
        add(Op::Copy, {copy, parameter, size});
        parameter = copy;
    }
    returned.resize(bitcode.fields_of(LLVMGetReturnType(LLVMGlobalGetValueType(source))).size());
    for (Register &result : returned) result = new_register();
}

/* The phis of a block are set all at once, so each value goes through a register of its own. */
void Translator::add_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
    std::vector<Register> values, phis, copies;
    for (auto phi = LLVMGetFirstInstruction(to); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi)) {
        unsigned n = 0;
        while (LLVMGetIncomingBlock(phi, n) != from) n++;
        for (const Register value : registers_of(LLVMGetIncomingValue(phi, n)))
            values.push_back(value);
        for (const Register target : registers_of(phi)) phis.push_back(target);
    }
    while (copies.size() < phis.size()) copies.push_back(new_register());
    add_moves(values, copies);
    add_moves(copies, phis);
    (starts.count(to) ? backward : forward)[to].push_back(function.steps.size());
    add(Op::Jump, {});
}

void Translator::add_edge_if(Register test, LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
    if (const std::string complaint = complaint_of(to); !complaint.empty()) {
        add(Op::Forbid, {test}).text = complaint;
        return;
    }
    const Register otherwise = add_compute(Sign::Xor, 1, test, new_register({1}));
    const size_t branch = function.steps.size();
    add(Op::Branch, {otherwise}).target = branch + 1; /* which stays if the edge is not modelled */
    add_edge(from, to);
    function.steps[branch].target = function.steps.size();
}

void Translator::add_ending(LLVMValueRef instruction) {
    LLVMBasicBlockRef block = LLVMGetInstructionParent(instruction);
    const auto successor = [&](unsigned n) { return LLVMGetSuccessor(instruction, n); };
    if (LLVMIsAReturnInst(instruction)) {
        if (!returned.empty()) add_moves(registers_of(LLVMGetOperand(instruction, 0)), returned);
        returns.push_back(function.steps.size());
        add(Op::Jump, {});
    } else if (LLVMIsASwitchInst(instruction)) {
        const Register value = operand(instruction, 0);
        switched.push_back(value);
        for (unsigned n = 1; n < LLVMGetNumSuccessors(instruction); n++) {
            const Register test = new_register();
            add(Op::Equal, {value, operand(instruction, 2 * n)}, {test}, 64);
            add_edge_if(test, block, successor(n));
        }
        add_edge(block, successor(0));
    } else if (LLVMIsABranchInst(instruction) && LLVMGetNumSuccessors(instruction) == 1) {
        add_edge(block, successor(0));
    } else if (LLVMIsABranchInst(instruction)) {
        const Register test = registers_of(LLVMGetCondition(instruction))[0];
        add_edge_if(add_compute(Sign::Xor, 1, test, new_register({1})), block, successor(1));
        add_edge(block, successor(0));
    } else if (LLVMIsAUnreachableInst(instruction)) {
        add_fault("reaches code that is marked unreachable");
    } else {
        throw Unmodelled{"a computed jump"};
    }
}

void Translator::add_block(LLVMBasicBlockRef block) {
    starts[block] = function.steps.size();
    try {
        for (auto at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) {
            if (const std::string line = line_of(at); !line.empty()) where = line;
            if (at == LLVMGetBasicBlockTerminator(block))
                add_ending(at);
            else if (!LLVMIsAPHINode(at))
                add_instruction(at);
        }
    } catch (const Unmodelled &unmodelled) {
        add_fault("uses " + unmodelled.what + ", which is not modelled");
    }
}

Function Translator::run() {
    std::vector<LLVMBasicBlockRef> blocks(LLVMCountBasicBlocks(source));
    LLVMGetBasicBlocks(source, blocks.data());
    std::map<LLVMBasicBlockRef, LLVMBasicBlockRef> last_to_enter;
    for (LLVMBasicBlockRef block : blocks)
        for (unsigned n = 0; n < LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(block)); n++)
            last_to_enter[LLVMGetSuccessor(LLVMGetBasicBlockTerminator(block), n)] = block;

    add_parameters();
    for (LLVMBasicBlockRef block : blocks) {
        add_block(block);
        for (const auto &[start, jumps] : backward) {
            if (last_to_enter[start] != block) continue;
            for (const size_t jump : jumps) function.steps[jump].target = function.steps.size();
            add(Op::Repeat, {}).target = starts[start];
        }
    }
    for (const auto &[block, jumps] : forward)
        for (const size_t jump : jumps) function.steps[jump].target = starts[block];
    for (const size_t jump : returns) function.steps[jump].target = function.steps.size();
    add(Op::Return, returned);

    /* clang leaves a scope by a switch on where to go next. Those paths must stay apart. */
    function.steers.resize(function.registers.size());
    for (const Register value : switched) function.steers[value] = true;
    find_flow(function);
    return std::move(function);
}

Function translate(const Bitcode &bitcode, LLVMValueRef function) {
    try {
        return Translator(bitcode, function).run();
    } catch (const Unmodelled &unmodelled) {
        throw Stop{name_of(function) + " uses " + unmodelled.what + ", which is not modelled"};
    }
}

} // namespace proof
