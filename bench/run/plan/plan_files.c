/* The cases of the user's own boards and maps. */
#include "plan_parts.h"
#include "text.h"
#include <string.h>

enum { MOST_BOARDS_OF_A_FILE = 4, MOST_PLAYED_PAIRS = 20000 };

static const double map_fill = 0.02;

static void add_file_case(planner *self, bench_case added) {
    plan_add_at_each_limit(self, added);
    if (self->options->turns.count || self->options->own_turns) return;
    added.ops = QUERY_OPS;
    added.mixes &= ~(unsigned)SPLIT_MIXES;
    added.like.turns = 8;
    plan_add(self, added);
    added.like.turns = LLK_ANY_TURNS;
    plan_add(self, added);
}

static void add_file_game(planner *self, bench_case added, llk_shift own_shift) {
    const size_t asked = self->options->shifts.count;
    added.type = CASE_PLAY;
    added.ops = PLAY_OPS | CLOSE_LOOK_OPS;
    added.mixes = MIX_BIT(MIX_ALL) | SPLIT_MIXES;
    for (size_t i = 0; i < (asked ? asked : 1); i++) {
        added.like.shift = asked ? self->options->shifts.items[i] : own_shift;
        add_file_case(self, added);
        plan_add_game_uses(self, added);
    }
}

static size_t count_pairs(const int32_t *cells, size_t count) {
    size_t pairs = 0;
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < a && cells[a] > 0; b++) pairs += cells[a] == cells[b];
    return pairs;
}

static bool add_file_board(planner *self, const board_data *board, const char *name) {
    size_t count = (size_t)board->rows * (size_t)board->cols, tiles = 0, empty = 0;
    for (size_t i = 0; i < count; i++) {
        tiles += board->cells[i] > 0;
        empty += board->cells[i] == LLK_EMPTY;
    }
    bench_case added = plan_new_case(CASE_DRAWN, WORKLOAD_FILE, board->rows, board->cols);
    added.like.board = name;
    added.like.turns = board->rules.max_turns;
    added.like.ring = board->rules.ring;
    added.like.fill = plan_round((double)tiles / (double)count, 3);
    added.terrain = board->cells;
    added.mixes = DRAWN_MIXES;
    added.ops = BOARD_OPS;
    size_t pairs = count <= MOST_PLAYED_CELLS ? count_pairs(board->cells, count) : 0;
    if (pairs && pairs <= MOST_PLAYED_PAIRS) {
        add_file_game(self, added, board->rules.shift);
        return true;
    }
    if (board->rules.shift != LLK_SHIFT_NONE || self->options->shifts.count)
        text_report(stderr, "%s: timed without a shift, which only games have", name);
    if (tiles >= 2) {
        text_report(stderr, "%s: timed on pairs of its tiles, all taken as one kind", name);
        add_file_case(self, added);
        return true;
    }
    if (empty < 2) {
        text_report(stderr, "%s: there is no pair of tiles, and no room to scatter one", name);
        return false;
    }
    size_t asked = self->options->fills.count;
    for (size_t i = 0; i < (asked ? asked : 1); i++) {
        added.like.fill = plan_round(asked ? self->options->fills.items[i] : map_fill, 6);
        added.tiles = plan_tiles(added.like.fill, empty);
        text_report(stderr, "%s: %zu tiles scattered on its empty cells", name, added.tiles);
        add_file_case(self, added);
    }
    return true;
}

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The file's name, made safe to print, and numbered if another board has it. */
static const char *name_board(bench_plan *plan, const char *path) {
    enum { MOST_BYTES = 120, ROOM = MOST_BYTES + 32 };
    char *name = must_allocate(ROOM, 1);
    size_t length = 0;
    for (const char *from = last_part(path); *from && length < MOST_BYTES;) {
        uint32_t code;
        size_t size = text_decode(from, strlen(from), &code);
        length += text_encode(size && !text_is_control(code) ? code : '?', name + length);
        from += size ? size : 1;
    }
    size_t number = 1;
    for (size_t i = 0; i < plan->names.count; i++)
        if (strcmp(plan->names.items[i], name) == 0)
            snprintf(name + length, ROOM - length, "#%zu", ++number);
    LIST_ADD(plan->names, name);
    return name;
}

bool plan_add_file(planner *self, const char *path) {
    board_file file;
    if (!board_file_read(&file, path, &self->options->reading, stderr)) {
        fputs("llk-bench: make takes SELECT=, BOARD_LINES= and ENCODING=. For the reader's other "
              "options, "
              "convert the file first: build/llk show FILE OPTIONS > board.llk\n",
              stderr);
        return false;
    }
    LIST_ADD(self->plan->files, file);
    if (file.count > MOST_BOARDS_OF_A_FILE)
        text_report(stderr, "%s: only the first %d of its %zu boards are timed", path,
                    MOST_BOARDS_OF_A_FILE, file.count);
    for (size_t i = 0; i < file.count && i < MOST_BOARDS_OF_A_FILE; i++)
        if (!add_file_board(self, &file.boards[i], name_board(self->plan, path))) return false;
    return true;
}
