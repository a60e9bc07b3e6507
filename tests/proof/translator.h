/* Turns one function of LLVM into steps. What is not modelled becomes a step that always faults. */
#ifndef LLK_PROOF_TRANSLATOR_H
#define LLK_PROOF_TRANSLATOR_H

#include "bitcode.h"

namespace proof {

class Translator {
  public:
    Translator(const Bitcode &bitcode, LLVMValueRef source) : bitcode(bitcode), source(source) {}
    Function run();

  private:
    /* translate.cc: registers, and the flow from block to block */
    Register new_register(const Word &value = {});
    /* One for each field of the value. */
    std::vector<Register> registers_of(LLVMValueRef value);
    Register operand(LLVMValueRef instruction, unsigned n);
    /* The step is valid until the next is added. */
    Step &add(Op op, std::vector<Register> operands, std::vector<Register> results = {},
              unsigned width = 0);
    void add_moves(const std::vector<Register> &from, const std::vector<Register> &to);
    void add_fault(const std::string &text);
    void add_parameters();
    void add_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to);
    void add_edge_if(Register test, LLVMBasicBlockRef from, LLVMBasicBlockRef to);
    void add_ending(LLVMValueRef instruction);
    void add_block(LLVMBasicBlockRef block);
    std::string shape_of(LLVMTypeRef function_type) const;

    /* instructions.cc */
    Register add_compute(Sign sign, unsigned width, Register a, Register b);
    Register add_offset(Register pointer, Register index, unsigned width, uint64_t bytes);
    void add_access(LLVMValueRef instruction);
    void add_comparison(LLVMValueRef instruction);
    bool add_arithmetic(LLVMValueRef instruction);
    bool add_memory_builtin(LLVMValueRef call, const std::string &name);
    bool add_number_builtin(LLVMValueRef call, const std::string &name);
    void add_call(LLVMValueRef call);
    void add_instruction(LLVMValueRef instruction);

    const Bitcode &bitcode;
    LLVMValueRef source;
    Function function;
    std::string where;
    std::map<LLVMValueRef, std::vector<Register>> registers;
    std::vector<Register> returned;
    std::map<LLVMBasicBlockRef, size_t> starts;
    /* Jumps that lack their target: to a later block, to an earlier one, and to the end. */
    std::map<LLVMBasicBlockRef, std::vector<size_t>> forward, backward;
    std::vector<size_t> returns;
    std::vector<Register> switched;
};

} // namespace proof

#endif
