/* Runs a program on all boards at once.
 *
 * A path splits at a branch that depends on the board, and at an address that does, so that every
 * pointer is known. Paths that wait at one step become one again, if their pointers and the numbers
 * that lead to pointers agree. No path is dropped without a fault, unless no board takes it.
 */
#ifndef LLK_PROOF_EXECUTOR_H
#define LLK_PROOF_EXECUTOR_H

#include "program.h"

namespace proof {

struct Path {
    std::vector<Bit> conditions; /* a board takes this path if it meets them all */
    Memory memory;
    std::vector<Word> registers;
    size_t at = 0;

    /* All the conditions from that one on. */
    Bit condition(size_t first = 0) const;
};

/* On the boards where `when` holds, the program does something that no proof can cover. */
struct Fault {
    Bit when;
    std::string text;
};

struct Run {
    std::vector<Path> ends; /* their registers are the function's results */
    std::vector<Fault> faults;
};

/* The run covers the boards that meet `given`. A small first condition saves the most work. */
Run execute(Program &program, const Function &function, const std::vector<Word> &arguments,
            const Memory &memory, const std::vector<Bit> &given);

/* ---- Between the executor's own files ---- */

/* Merges those of the paths that can be. They all wait at the same step. */
void merge_paths(const Function &function, std::vector<Path> &paths);
/* Every value that the word has on the path, and maybe more. False if they are too many. */
bool list_values(const Word &word, const Path &path, std::vector<uint64_t> &values);
/* Takes a step that leaves the path in one piece. Returns the text of a sure fault, or null. */
const char *take_step(const Step &step, Path &path);

} // namespace proof

#endif
