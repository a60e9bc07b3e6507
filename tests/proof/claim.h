/* What a proof claims of the memory between calls: that it is as a fresh start on the present board
 * makes it, apart from some loose bytes. It starts with none, and is weakened until calls keep it.
 * A claim that is too weak can only make a proof fail.
 */
#ifndef LLK_PROOF_CLAIM_H
#define LLK_PROOF_CLAIM_H

#include "subject.h"

#include <map>
#include <set>

namespace proof {

class Claim {
  public:
    /* Turns a fresh memory for these cells into any that keeps the claim. */
    void loosen(Memory &memory, const Cells &cells) const;
    /* Unsets every loose byte. */
    void unset_loose(Memory &memory) const;
    void give_up(Place place) { loose[place] = {}; }

    /* Weakens the claim until the end of a call keeps it, given how that differs from a loosened
       memory for these cells. Returns a condition under which it spoils a byte that is read. */
    Bit weaken(const Path &end, const std::vector<Difference> &differences, const Cells &cells,
               bool after_update);

    /* Do the claims differ on a byte that was read? */
    bool matters_against(const Claim &earlier) const;
    size_t loose_bytes() const { return loose.size(); }
    bool has_loose_below(uint32_t object) const {
        return !loose.empty() && loose.begin()->first.object < object;
    }

  private:
    /* What is still claimed of a loose byte: the first of these, or the second, or nothing. */
    struct Rest {
        std::vector<size_t> anchors; /* it is fresh, unless all these cells are empty */
        std::set<uint64_t> values;   /* it is fresh, or one of these */
    };

    Bit is_broken(const Difference &difference, const Word &byte, const Cells &cells) const;
    void yield(Place place, const std::vector<size_t> &empty_cells, uint64_t value);

    std::map<Place, Rest> loose;
};

} // namespace proof

#endif
