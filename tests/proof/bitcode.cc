/* Reading bitcode: its types, constants and global variables. */
#include "bitcode.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <llvm/Config/llvm-config.h>

namespace proof {

std::string name_of(LLVMValueRef value) {
    size_t length = 0;
    const char *name = LLVMGetValueName2(value, &length);
    return {name, length};
}

unsigned width_of(LLVMTypeRef type) {
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind && LLVMGetPointerAddressSpace(type) == 0)
        return POINTER_WIDTH;
    if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) <= 64)
        return LLVMGetIntTypeWidth(type);
    throw Unmodelled{"floating point, a vector or an integer of over 64 bits"};
}

LLVMValueRef element_of(LLVMValueRef aggregate, unsigned n) {
#if LLVM_VERSION_MAJOR >= 15
    return LLVMGetAggregateElement(aggregate, n);
#else
    return LLVMIsAConstantDataSequential(aggregate) ? LLVMGetElementAsConstant(aggregate, n)
                                                    : LLVMGetOperand(aggregate, n);
#endif
}

std::string builtin_of(LLVMValueRef instruction) {
    if (!instruction || !LLVMIsACallInst(instruction)) return "";
    LLVMValueRef callee = LLVMGetCalledValue(instruction);
    return LLVMIsAFunction(callee) && LLVMIsDeclaration(callee) ? name_of(callee) : "";
}

std::vector<LLVMValueRef> users_of(LLVMValueRef value) {
    std::vector<LLVMValueRef> users;
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
        users.push_back(LLVMGetUser(use));
    return users;
}

/* The types in a struct or an array, with their offsets. */
static std::vector<std::pair<LLVMTypeRef, uint64_t>> parts_of(const Bitcode &bitcode,
                                                              LLVMTypeRef type) {
    std::vector<std::pair<LLVMTypeRef, uint64_t>> parts;
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
        for (unsigned n = 0; n < LLVMCountStructElementTypes(type); n++)
            parts.emplace_back(LLVMStructGetTypeAtIndex(type, n),
                               LLVMOffsetOfElement(bitcode.layout, type, n));
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        for (unsigned n = 0; n < LLVMGetArrayLength(type); n++)
            parts.emplace_back(LLVMGetElementType(type),
                               n * bitcode.size_of(LLVMGetElementType(type)));
    return parts;
}

std::vector<Field> Bitcode::fields_of(LLVMTypeRef type) const {
    std::vector<Field> fields;
    for (const auto &[part, offset] : parts_of(*this, type))
        fields.push_back({offset, width_of(part)});
    if (fields.empty() && LLVMGetTypeKind(type) != LLVMVoidTypeKind)
        fields.push_back({0, width_of(type)});
    return fields;
}

std::vector<std::pair<LLVMValueRef, uint64_t>> Bitcode::terms_of(LLVMValueRef address) const {
    std::vector<std::pair<LLVMValueRef, uint64_t>> terms;
    LLVMTypeRef type = LLVMGetGEPSourceElementType(address);
    for (unsigned n = 1; n < static_cast<unsigned>(LLVMGetNumOperands(address)); n++) {
        LLVMValueRef index = LLVMGetOperand(address, n);
        if (n > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            const auto member = static_cast<unsigned>(LLVMConstIntGetZExtValue(index));
            terms.emplace_back(nullptr, LLVMOffsetOfElement(layout, type, member));
            type = LLVMStructGetTypeAtIndex(type, member);
        } else {
            if (n > 1) type = LLVMGetElementType(type);
            terms.emplace_back(index, size_of(type));
        }
    }
    return terms;
}

Word Bitcode::constant(LLVMValueRef value) const {
    width_of(LLVMTypeOf(value));
    if (LLVMIsAConstantInt(value)) return {LLVMConstIntGetZExtValue(value)};
    if (LLVMIsAConstantPointerNull(value)) return {};
    if (const auto at = addresses.find(value); at != addresses.end()) return at->second;
    if (LLVMIsAGlobalValue(value)) throw Unmodelled{name_of(value)};
    const LLVMOpcode opcode = LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMRet;
    if (opcode != LLVMBitCast && opcode != LLVMGetElementPtr)
        throw Unmodelled{"a constant that is computed from an address"};
    Word pointer = constant(LLVMGetOperand(value, 0));
    if (opcode == LLVMBitCast) return pointer;
    if (pointer.object == 0) throw Unmodelled{"an offset from a null pointer"};
    for (const auto &[index, bytes] : terms_of(value))
        pointer.number +=
            bytes *
            (index ? resized(constant(index), width_of(LLVMTypeOf(index)), 64, true).number : 1);
    return pointer;
}

Bitcode::~Bitcode() {
    if (context) LLVMContextDispose(context);
}

/* What is not modelled is left unset. */
static void initialise(Bitcode &bitcode, Word at, LLVMValueRef value) {
    if (LLVMIsNull(value)) return;
    const auto parts = parts_of(bitcode, LLVMTypeOf(value));
    if (!parts.empty() && !LLVMIsUndef(value)) {
        for (unsigned n = 0; n < parts.size(); n++)
            initialise(bitcode, {at.number + parts[n].second, nullptr, at.object},
                       element_of(value, n));
        return;
    }
    try {
        const Word word = bitcode.constant(value);
        const unsigned width = width_of(LLVMTypeOf(value));
        if (width % 8 != 0) throw Unmodelled{};
        if (width == POINTER_WIDTH)
            bitcode.start.write_pointer(at, word);
        else
            bitcode.start.write(at, width, word);
    } catch (const Unmodelled &) {
        for (uint64_t n = 0; n < bitcode.size_of(LLVMTypeOf(value)); n++)
            bitcode.start.unset({at.object, at.number + n});
    }
}

static void place_globals(Bitcode &bitcode) {
    for (LLVMValueRef at = LLVMGetFirstFunction(bitcode.module); at; at = LLVMGetNextFunction(at)) {
        if (LLVMIsDeclaration(at)) continue;
        bitcode.addresses[at] = {0, nullptr,
                                 FIRST_FUNCTION + static_cast<uint32_t>(bitcode.functions.size())};
        bitcode.functions.push_back(at);
    }
    std::vector<LLVMValueRef> variables;
    for (LLVMValueRef at = LLVMGetFirstGlobal(bitcode.module); at; at = LLVMGetNextGlobal(at)) {
        const char *section = LLVMGetSection(at);
        if (name_of(at) == "llvm.global_ctors" ||
            (section && *section && section != std::string("llvm.metadata")))
            throw Stop{"it has code that may run before main, which is not modelled"};
        if (name_of(at) == UNSET_BYTES)
            bitcode.addresses[at] =
                bitcode.start.allocate(LARGEST_IN_REGISTERS, Kind::Constant, false);
        if (LLVMIsDeclaration(at)) continue;
        bitcode.addresses[at] =
            bitcode.start.allocate(bitcode.size_of(LLVMGlobalGetValueType(at)), Kind::Global, true);
        variables.push_back(at);
    }
    for (LLVMValueRef variable : variables) {
        initialise(bitcode, bitcode.addresses[variable], LLVMGetInitializer(variable));
        if (LLVMIsGlobalConstant(variable))
            bitcode.start.make_constant(bitcode.addresses[variable].object);
    }
}

static void link_file(Bitcode &bitcode, const std::string &path) {
    LLVMMemoryBufferRef buffer = nullptr;
    char *message = nullptr;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path.c_str(), &buffer, &message)) {
        LLVMDisposeMessage(message);
        throw Stop{"cannot read " + path};
    }
    LLVMModuleRef module = nullptr;
    const bool failed = LLVMParseBitcodeInContext2(bitcode.context, buffer, &module);
    LLVMDisposeMemoryBuffer(buffer);
    if (failed) throw Stop{"clang is newer than the LLVM that llk-prove was built with"};
    if (!bitcode.module)
        bitcode.module = module;
    else if (LLVMLinkModules2(bitcode.module, module))
        throw Stop{"its files do not link: two define the same name"};
}

Program::Program(const std::vector<std::string> &bitcode_files) : bitcode(new Bitcode) {
    bitcode->context = LLVMContextCreate();
    /* LLVM's own handler would end the process. */
    LLVMContextSetDiagnosticHandler(
        bitcode->context, [](LLVMDiagnosticInfoRef, void *) {}, nullptr);
    for (const std::string &path : bitcode_files) link_file(*bitcode, path);
    bitcode->layout = LLVMGetModuleDataLayout(bitcode->module);
    if (LLVMPointerSize(bitcode->layout) != 8 || LLVMByteOrder(bitcode->layout) != LLVMLittleEndian)
        throw Stop{"only 64-bit little-endian machines are modelled"};
    size_t assembly = 0;
    LLVMGetModuleInlineAsm(bitcode->module, &assembly);
    if (assembly) throw Stop{"it has assembly code, which is not modelled"};
    lift_variables(*bitcode);
    place_globals(*bitcode);
}

Program::~Program() = default;

const Memory &Program::start() const { return bitcode->start; }

const Function *Program::function(const char *name) {
    const auto at = bitcode->addresses.find(LLVMGetNamedFunction(bitcode->module, name));
    return at == bitcode->addresses.end() ? nullptr : function_at(at->second);
}

const Function *Program::function_at(const Word &pointer) {
    const uint32_t number = pointer.object - FIRST_FUNCTION;
    if (number >= bitcode->functions.size() || pointer.number != 0) return nullptr;
    LLVMValueRef function = bitcode->functions[number];
    auto at = bitcode->translated.find(function);
    if (at == bitcode->translated.end())
        at = bitcode->translated.emplace(function, translate(*bitcode, function)).first;
    return &at->second;
}

} // namespace proof
