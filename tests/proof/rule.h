/* The rule of the game, as a circuit. It shares nothing with the cores or the oracle. */
#ifndef LLK_PROOF_RULE_H
#define LLK_PROOF_RULE_H

#include "circuit.h"
#include "llk.h"

namespace proof {

/* Which cells have a path to one goal. */
class Rule {
  public:
    /* `empty` has a bit for each cell, row by row. */
    Rule(int rows, int cols, llk_rules rules, const std::vector<Bit> &empty, llk_pos goal);
    /* Does a path join `from` and the goal? They are two cells that are not empty. */
    Bit joins(llk_pos from);

  private:
    Bit arrives(llk_pos from, int way, int turns);

    int rows, cols, most_turns;
    bool ring;
    const std::vector<Bit> &empty;
    llk_pos goal;
    std::vector<Bit> known;
};

} // namespace proof

#endif
