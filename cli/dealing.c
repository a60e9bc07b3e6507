#include "dealing.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_COPIES = 4 };

bool dealing_read_options(const cli_call *call, llk_deal_options *options) {
    int64_t kinds = 0;
    *options = (llk_deal_options){.seed = 1};
    if (!cli_unsigned(call, "seed", &options->seed) ||
        !cli_integer(call, "kinds", 1, INT32_MAX, &kinds))
        return false;
    /* Handing out pairs, and not fours, keeps the kinds' counts as near as they can be. */
    int64_t copies = kinds ? 2 : DEFAULT_COPIES;
    const char *text = cli_value(call, "copies");
    if (text && strcmp(text, "random") == 0) {
        copies = LLK_RANDOM_COPIES;
    } else if (text && (!text_parse_integer(text, 2, INT_MAX, &copies) || copies % 2)) {
        cli_error("--copies takes an even number from 2 up, or 'random', not '%s'", text);
        return false;
    }
    options->copies = (int)copies;
    options->kinds = (int32_t)kinds;
    return true;
}

/* Later seeds have 53 bits, so that they survive programs that hold every number as a double. */
uint64_t dealing_seed(uint64_t seed, uint64_t index) {
    return index == 0 ? seed : llk_random_derive(seed, index) >> 11;
}

int64_t dealing_kinds(const llk_deal_options *options, int64_t tiles) {
    const bool drawn = options->copies == LLK_RANDOM_COPIES;
    const int64_t copies = drawn ? DEFAULT_COPIES : options->copies;
    const int64_t sets = (tiles + copies - 1) / copies;
    return options->kinds && (drawn || options->kinds < sets) ? options->kinds : sets;
}

bool dealing_check_tiles(const llk_deal_options *options, int rows, int cols, int64_t tiles) {
    if (tiles % 2) {
        cli_error("cannot deal: the %dx%d board has %" PRId64 " cells to fill, an odd number, "
                  "and tiles come in pairs",
                  rows, cols, tiles);
        return false;
    }
    const int64_t kinds = dealing_kinds(options, tiles);
    if (kinds < options->kinds)
        fprintf(stderr,
                "llk: warning: %" PRId64 " tiles have room for only %" PRId64 " of the %" PRId32
                " kinds\n",
                tiles, kinds, options->kinds);
    return true;
}

llk_board *dealing_full_board(const cli_call *call, int rows, int cols) {
    const size_t count = (size_t)rows * (size_t)cols;
    board_data data = {.rows = rows, .cols = cols, .rules = cli_rules(call)};
    data.cells = malloc(count * sizeof *data.cells);
    if (!data.cells) {
        cli_error("out of memory for a %dx%d board", rows, cols);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) data.cells[i] = 1;
    llk_board *board = cli_build(call, &data);
    free(data.cells);
    return board;
}
