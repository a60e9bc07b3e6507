#include "rule.h"

#include <algorithm>

namespace proof {

constexpr Bit NOT_YET = UINT32_MAX;
constexpr llk_pos steps[4] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}; /* clockwise */

/* A path need not enter a cell twice, so it has no use for more turns than there are cells. */
Rule::Rule(int rows, int cols, llk_rules rules, const std::vector<Bit> &empty, llk_pos goal)
    : rows(rows), cols(cols), most_turns(std::min(rules.max_turns, (rows + 2) * (cols + 2))),
      ring(rules.ring), empty(empty), goal(goal),
      known(static_cast<size_t>((rows + 2) * (cols + 2) * 4) * static_cast<size_t>(most_turns + 1),
            NOT_YET) {}

Bit Rule::joins(llk_pos from) {
    Bit any = NO;
    for (int way = 0; way < 4; way++) any = either(any, arrives(from, way, most_turns));
    return any;
}

/* A step from `from` arrives if it lands on the goal; or if it lands on an empty cell, from which
   a step ahead arrives, or one to a side does with a turn less. */
Bit Rule::arrives(llk_pos from, int way, int turns) {
    const llk_pos to = {from.row + steps[way].row, from.col + steps[way].col};
    if (to.row == goal.row && to.col == goal.col) return YES;
    const bool on_board = to.row >= 0 && to.row < rows && to.col >= 0 && to.col < cols;
    const bool within_ring = to.row >= -1 && to.row <= rows && to.col >= -1 && to.col <= cols;
    if (!on_board && !(ring && within_ring)) return NO;

    const int slot = ((turns * (rows + 2) + to.row + 1) * (cols + 2) + to.col + 1) * 4 + way;
    Bit &answer = known[static_cast<size_t>(slot)];
    if (answer != NOT_YET) return answer;
    Bit onward = arrives(to, way, turns);
    for (int side = 1; side < 4 && turns > 0; side += 2)
        onward = either(onward, arrives(to, (way + side) % 4, turns - 1));
    const int cell = to.row * cols + to.col;
    return answer = both(on_board ? empty[static_cast<size_t>(cell)] : YES, onward);
}

} // namespace proof
