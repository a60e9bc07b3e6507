#include "engine.h"

llk_engine_costs llk_engine_costs_of(const llk_board *board) {
    const int64_t cells = (int64_t)board->grid.rows * board->grid.cols;
    llk_engine_costs table = {2500, 2, 35}, rays = {5 * cells, 40, 100};
    return board->hooks.core == &llk_core_table ? table : rays;
}
