/* What the files that read LLVM's bitcode share. No other file knows of LLVM. */
#ifndef LLK_PROOF_BITCODE_H
#define LLK_PROOF_BITCODE_H

#include "program.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <map>

namespace proof {

/* Thrown for code that is not modelled. It becomes a fault on the paths that reach it. */
struct Unmodelled {
    std::string what;
};

/* One integer or pointer within a value of some type. */
struct Field {
    uint64_t offset;
    unsigned width;
};

struct Bitcode {
    LLVMContextRef context = nullptr;
    LLVMModuleRef module = nullptr;
    LLVMTargetDataRef layout = nullptr;
    Memory start;
    std::map<LLVMValueRef, Word> addresses; /* of what is defined here */
    std::vector<LLVMValueRef> functions;
    std::map<LLVMValueRef, Function> translated;

    uint64_t size_of(LLVMTypeRef type) const { return LLVMABISizeOfType(layout, type); }
    std::vector<Field> fields_of(LLVMTypeRef type) const;
    /* An integer or a pointer. */
    Word constant(LLVMValueRef value) const;

    /* An address computation, as a sum of indexes times bytes. A null index stands for 1. */
    std::vector<std::pair<LLVMValueRef, uint64_t>> terms_of(LLVMValueRef address) const;

    ~Bitcode();
};

std::string name_of(LLVMValueRef value);
unsigned width_of(LLVMTypeRef type);
LLVMValueRef element_of(LLVMValueRef aggregate, unsigned n);
/* The name of the function that an instruction calls, if that has no body; or else "". */
std::string builtin_of(LLVMValueRef instruction);
std::vector<LLVMValueRef> users_of(LLVMValueRef value);

/* Puts simple local variables in registers. It leaves calls of these two names, and reads of the
   third, an array that is never set. */
constexpr const char *RENEW = "llk.renew", *TOUCH = "llk.touch", *UNSET_BYTES = "llk.unset";
constexpr uint64_t LARGEST_IN_REGISTERS = 256;
void lift_variables(Bitcode &bitcode);

Function translate(const Bitcode &bitcode, LLVMValueRef function);

} // namespace proof

#endif
