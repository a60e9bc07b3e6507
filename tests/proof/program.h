/* A C program as the executor runs it: flat steps on numbered registers, read from bitcode. */
#ifndef LLK_PROOF_PROGRAM_H
#define LLK_PROOF_PROGRAM_H

#include "memory.h"

namespace proof {

using Register = uint32_t;
constexpr unsigned POINTER_WIDTH = 0; /* stands for a pointer, where a width is asked */

/* `a`, `b` and `c` are a step's operands. */
enum class Op : uint8_t {
    Move,      /* a */
    Unset,     /* any number, or a pointer to nowhere */
    Compute,   /* a `sign` b */
    Overflows, /* whether that overflows */
    Equal,
    Less,
    Resize, /* a, from `width` bits to `number` */
    Select, /* a ? b : c */
    LowZeros,
    HighZeros,
    Ones,
    Offset,   /* the pointer a, plus b times `number` bytes. b is signed, of `width` bits */
    Distance, /* between pointers */
    Load,     /* from a, which is aligned to `number` */
    Store,    /* b at a, likewise */
    Copy,     /* c bytes from b to a. They may overlap if `number` is 1 */
    Fill,     /* c bytes at a with b */
    Touch,    /* b bytes at a must be readable */
    Allocate, /* a times b bytes of `kind`; zeroed if `number` is 1 */
    Release,  /* a, of `kind` */
    Renew,    /* the variable at a is unset, and has b bytes */
    MarkStack,
    CutStack, /* back to the mark a */
    Call,     /* a, with the other operands */
    Jump,     /* to `target` */
    Branch,   /* to `target` if a */
    Repeat,   /* to `target`, which starts a loop */
    Forbid,   /* a must be false. `text` says what it would mean */
    Return    /* the operands. It is the last step, and the only one of its kind */
};

struct Step {
    Op op = Op::Move;
    std::vector<Register> operands, results;
    unsigned width = 0;
    uint64_t number = 0;
    size_t target = 0;
    Sign sign = Sign::Add;
    bool is_signed = false;
    Kind kind = Kind::Stack;
    std::string text;  /* for a call, its shape */
    std::string where; /* file:line */
};

struct Function {
    std::string shape;           /* the widths of its results and parameters */
    std::vector<Word> registers; /* as a call starts. The parameters come first */
    size_t parameters = 0;
    std::vector<Step> steps;

    /* Before each step: the registers that may still be read. */
    std::vector<std::vector<Register>> live;
    /* By register: does it lead to an address? Such a number is best kept known. */
    std::vector<bool> steers;
};

void find_flow(Function &function);

class Program {
  public:
    /* Links the files. Throws Stop if they cannot be read. */
    explicit Program(const std::vector<std::string> &bitcode_files);
    ~Program();
    Program(const Program &) = delete;
    Program &operator=(const Program &) = delete;

    /* The global variables, as the program starts. */
    const Memory &start() const;
    /* Both give null if there is no such function. */
    const Function *function(const char *name);
    const Function *function_at(const Word &pointer);

  private:
    std::unique_ptr<struct Bitcode> bitcode;
};

} // namespace proof

#endif
