/* Functions from a board to true or false, and the search for a board that makes one true.
 *
 * There is one kind of node, `test ? high : low`. While a function is small, its nodes form an
 * ordered decision diagram, so that equal functions are one node however they were computed. Past
 * that size they are plain gates. No proof relies on the first: it only saves the solver work.
 */
#ifndef LLK_PROOF_CIRCUIT_H
#define LLK_PROOF_CIRCUIT_H

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

struct CCaDiCaL;

namespace proof {

using Bit = uint32_t; /* twice a node's number, plus 1 for its negation */
constexpr Bit NO = 0, YES = 1;

/* Thrown when a proof cannot go on. */
struct Stop {
    std::string why;
};

/* Diagrams test the variables in the order in which they were made. */
Bit new_variable();
/* An input that stays out of diagrams: a bit of unset memory. */
Bit new_unset();

Bit choose(Bit test, Bit high, Bit low);
inline Bit negated(Bit a) { return a ^ 1; }
inline Bit both(Bit a, Bit b) { return choose(a, b, NO); }
inline Bit either(Bit a, Bit b) { return choose(a, YES, b); }
inline Bit differ(Bit a, Bit b) { return choose(a, negated(b), b); }

/* Is it a constant, or a diagram within the limit? */
bool is_small(Bit bit);
/* The most nodes in a diagram, from here on. */
void limit_diagrams(uint32_t nodes);

size_t node_count();
/* Keeps the first `count` nodes. Later bits must not be used again. */
void forget_nodes(size_t count);

/* One use of the SAT solver. */
class Search {
  public:
    Search();
    ~Search();
    Search(const Search &) = delete;
    Search &operator=(const Search &) = delete;

    void require(Bit bit) { require_any({bit}); }
    void require_any(const std::vector<Bit> &bits);
    /* Lets value() tell this bit after the next find(). */
    void watch(Bit bit) { encode(bit); }
    /* Are there inputs that meet all that is required? */
    bool find();
    bool value(Bit bit) const;

  private:
    int encode(Bit bit);
    CCaDiCaL *solver;
    std::unordered_map<uint32_t, int> numbers; /* the solver's variable for each node */
};

bool can_hold(Bit bit);

} // namespace proof

#endif
