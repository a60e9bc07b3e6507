/* The code under proof, as harness.c shows it: boards in its memory, and calls of it. */
#ifndef LLK_PROOF_SUBJECT_H
#define LLK_PROOF_SUBJECT_H

#include "executor.h"
#include "proof.h"

namespace proof {

using Cells = std::vector<Bits>; /* row by row */

inline Bit is_empty(const Bits &cell) { return equal(word_from(cell), {}); }

/* A board, and all that the code has made of it. */
struct Board {
    Memory memory;
    Word handle;               /* the harness's struct for a core, or a function's `board` */
    std::vector<uint32_t> own; /* the objects with the cells */
};

class Subject {
  public:
    explicit Subject(const proof_task &task);

    bool is_core() const { return core; }
    const Memory &globals() const { return program.start(); }
    bool is_supported();

    /* A cell that may hold anything that the code can be given. */
    Bits new_cell() const;
    /* Lays the cells out in the memory, as the library does. */
    Board lay_out(const Memory &memory, const Cells &cells) const;
    void set_cell(Board &board, llk_pos at, const Bits &cell) const;

    /* A core's build, which returns the handle; or a function's load. */
    Run start(const Board &board);
    bool is_fused(const Board &board);
    Run ask(const Board &board, llk_pair pair, bool fused, const std::vector<Bit> &given);
    Run update(const Board &board, llk_pos at, const Word &before, const std::vector<Bit> &given);

  private:
    Run call(const char *name, const Memory &memory, std::vector<Word> arguments,
             const std::vector<int> &numbers, const std::vector<Bit> &given = {});
    bool call_for_flag(const char *name, const Memory &memory, const std::vector<Word> &arguments,
                       const std::vector<int> &numbers);
    Word address_of(const Board &board, llk_pos at) const;

    const proof_task &task;
    Program program;
    bool core;
};

} // namespace proof

#endif
