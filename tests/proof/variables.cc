/* Puts local variables in registers, with the one pass of LLVM that runs here: SROA.
 *
 * An optimiser may assume that no program reads an unset variable or leaves its bounds, and so it
 * hides the faults that a proof must find. So the pass gets only variables whose every access is
 * plainly in bounds, each one starts as a copy of unset bytes, and no other read can be dropped.
 */
#include "bitcode.h"

#include <llvm-c/Error.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <set>

namespace proof {
namespace {

bool calls(LLVMValueRef instruction, const char *prefix) {
    return builtin_of(instruction).rfind(prefix, 0) == 0;
}

/* All that is done with the address of one variable. */
struct Uses {
    bool are_plain = true;
    std::vector<LLVMValueRef> addresses, starts, ends;
};

class Lifter {
  public:
    explicit Lifter(Bitcode &bitcode)
        : bitcode(bitcode), builder(LLVMCreateBuilderInContext(bitcode.context)),
          number_type(LLVMInt64TypeInContext(bitcode.context)),
          call_type(LLVMFunctionType(LLVMVoidTypeInContext(bitcode.context), nullptr, 0, true)),
          renew(LLVMAddFunction(bitcode.module, RENEW, call_type)),
          touch(LLVMAddFunction(bitcode.module, TOUCH, call_type)),
          unset(LLVMAddGlobal(
              bitcode.module,
              LLVMArrayType(LLVMInt8TypeInContext(bitcode.context), LARGEST_IN_REGISTERS),
              UNSET_BYTES)) {}
    ~Lifter() { LLVMDisposeBuilder(builder); }
    Lifter(const Lifter &) = delete;
    Lifter &operator=(const Lifter &) = delete;

    void prepare(LLVMValueRef function) {
        std::vector<LLVMValueRef> variables, reads;
        for (auto block = LLVMGetFirstBasicBlock(function); block;
             block = LLVMGetNextBasicBlock(block))
            for (auto at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) {
                if (LLVMIsAAllocaInst(at)) variables.push_back(at);
                if (LLVMIsALoadInst(at) || calls(at, "llvm.memcpy")) reads.push_back(at);
            }
        lifted.clear();
        for (LLVMValueRef variable : variables) prepare_variable(variable);
        for (LLVMValueRef read : reads) {
            LLVMValueRef from = LLVMGetOperand(read, LLVMIsALoadInst(read) ? 0 : 1);
            if (lifted.count(from)) continue;
            if (LLVMIsALoadInst(read))
                LLVMSetVolatile(read, true);
            else
                call_before(read, touch, from, LLVMGetOperand(read, 2));
        }
    }

  private:
    /* `room` is the bytes from `address` to the end of its variable. */
    void follow(LLVMValueRef address, uint64_t room, Uses &uses) const {
        uses.addresses.push_back(address);
        const auto fits = [&](LLVMValueRef value) {
            return bitcode.size_of(LLVMTypeOf(value)) <= room;
        };
        for (LLVMValueRef user : users_of(address)) {
            if (calls(user, "llvm.lifetime.start")) {
                uses.starts.push_back(user);
            } else if (calls(user, "llvm.lifetime.end")) {
                uses.ends.push_back(user);
            } else if (LLVMIsABitCastInst(user)) {
                follow(user, room, uses);
            } else if (LLVMIsAGetElementPtrInst(user)) {
                uint64_t offset = 0;
                for (const auto &[index, bytes] : bitcode.terms_of(user))
                    offset += !index                                           ? bytes
                              : LLVMIsAConstantInt(index) && LLVMIsNull(index) ? 0
                                                                               : room + 1;
                uses.are_plain &= offset <= room;
                follow(user, offset <= room ? room - offset : 0, uses);
            } else if (LLVMIsALoadInst(user)) {
                uses.are_plain &= fits(user);
            } else if (LLVMIsAStoreInst(user)) {
                uses.are_plain &=
                    LLVMGetOperand(user, 0) != address && fits(LLVMGetOperand(user, 0));
            } else {
                LLVMValueRef size = calls(user, "llvm.memcpy") ? LLVMGetOperand(user, 2) : nullptr;
                uses.are_plain &=
                    size && LLVMIsAConstantInt(size) && LLVMConstIntGetZExtValue(size) <= room;
            }
        }
    }

    void prepare_variable(LLVMValueRef variable) {
        LLVMValueRef count = LLVMGetOperand(variable, 0), next = LLVMGetNextInstruction(variable);
        const bool is_single = LLVMIsAConstantInt(count) && LLVMConstIntGetZExtValue(count) == 1;
        const uint64_t size = bitcode.size_of(LLVMGetAllocatedType(variable));
        LLVMValueRef bytes = LLVMConstInt(number_type, size, false),
                     none = LLVMConstNull(number_type);
        Uses uses;
        follow(variable, size, uses);
        if (is_single && uses.are_plain && size <= LARGEST_IN_REGISTERS) {
            lifted.insert(uses.addresses.begin(), uses.addresses.end());
            for (LLVMValueRef at : uses.starts) unset_before(at, variable, bytes);
            unset_before(next, variable, bytes);
        } else if (is_single) {
            /* SROA leaves a variable alone once a call has its address. */
            call_before(next, renew, variable, uses.starts.empty() ? bytes : none);
            for (LLVMValueRef at : uses.starts) call_before(at, renew, variable, bytes);
            for (LLVMValueRef at : uses.ends) call_before(at, renew, variable, none);
        } else {
            call_before(next, touch, variable, none);
        }
        for (LLVMValueRef at : uses.starts) LLVMInstructionEraseFromParent(at);
        for (LLVMValueRef at : uses.ends) LLVMInstructionEraseFromParent(at);
    }

    void call_before(LLVMValueRef at, LLVMValueRef function, LLVMValueRef address,
                     LLVMValueRef size) {
        LLVMValueRef arguments[2] = {address, size};
        LLVMPositionBuilderBefore(builder, at);
        LLVMBuildCall2(builder, call_type, function, arguments, 2, "");
    }

    void unset_before(LLVMValueRef at, LLVMValueRef variable, LLVMValueRef size) {
        LLVMPositionBuilderBefore(builder, at);
        LLVMBuildMemCpy(builder, variable, 1, unset, 1, size);
    }

    Bitcode &bitcode;
    LLVMBuilderRef builder;
    LLVMTypeRef number_type, call_type;
    LLVMValueRef renew, touch, unset;
    std::set<LLVMValueRef> lifted; /* addresses within the variables that SROA gets */
};

} // namespace

void lift_variables(Bitcode &bitcode) {
    Lifter lifter(bitcode);
    for (auto at = LLVMGetFirstFunction(bitcode.module); at; at = LLVMGetNextFunction(at))
        lifter.prepare(at);
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(bitcode.module, "function(sroa)", nullptr, options);
    LLVMDisposePassBuilderOptions(options);
    if (!error) return;
    LLVMConsumeError(error);
    throw Stop{"this LLVM has no pass called sroa"};
}

} // namespace proof
