/* The passes that play through games: path, hint, moves and game. */
#include "baselines.h"
#include "timed_pass.h"
#include <stdlib.h>
#include <string.h>

typedef struct {
    timed_pass *run;
    const workload *work;
    plain_game plain; /* for the baselines */
    bool is_plain;
    llk_pair *found; /* laid out as work->moves, with room for one too many */
    size_t *counts;  /* by scene */
} player;

static bool same_pair(llk_pair a, llk_pair b) { return memcmp(&a, &b, sizeof a) == 0; }

static void expect_ok(const player *self, llk_status status) {
    if (status != LLK_OK) timed_fail(self->run, llk_status_text(status), NULL, false);
}

static bool start_game(player *self, const int32_t *cells) {
    const workload_recipe *recipe = &self->work->recipe;
    if (self->run->op == OP_GAME)
        self->run->who->board = timed_new_board(self->run, cells);
    else
        timed_build(self->run, cells);
    if (self->run->out_of_memory) return false;
    if (self->is_plain) plain_game_start(&self->plain, recipe->rows, recipe->cols, cells);
    return true;
}

static void make_move(player *self, llk_pair move) {
    if (llk_remove(self->run->who->board, move.a, move.b) != LLK_OK)
        timed_fail(self->run, "it refused the move", &move, true);
    if (!self->is_plain) return;
    plain_game_remove(&self->plain, move);
    if (self->work->recipe.rules.shift != LLK_SHIFT_NONE)
        plain_game_follow(&self->plain, self->run->who->board);
}

/* Lists a scene's moves, or its hint alone, into self->found. */
static void list_moves(player *self, size_t scene, bool hint) {
    llk_board *board = self->run->who->board;
    workload_range range = self->work->scenes.items[scene].moves;
    llk_pair *moves = self->found + range.first;
    size_t *count = &self->counts[scene], most = hint ? 1 : range.count + 1;
    if (self->run->who->method == BY_TEXTBOOK)
        *count = textbook_moves(&self->plain, board, moves, most);
    else if (self->run->who->method == BY_EACH_KIND)
        *count = each_kind_moves(&self->plain, board, moves, most);
    else if (hint)
        *count = llk_hint(board, moves) == LLK_OK;
    else
        expect_ok(self, llk_moves(board, moves, most, count));
}

static int row_major(const void *left, const void *right) {
    const llk_pair *a = left, *b = right;
    if (a->a.row != b->a.row) return a->a.row - b->a.row;
    if (a->a.col != b->a.col) return a->a.col - b->a.col;
    return a->b.row != b->b.row ? a->b.row - b->b.row : a->b.col - b->b.col;
}

/* The loop over kinds is not charged for row-major order: its hint may be any move. */
static void check_moves(player *self, size_t scene, bool hint) {
    workload_range range = self->work->scenes.items[scene].moves;
    size_t count = self->counts[scene];
    if (count != (hint ? range.count > 0 : range.count))
        timed_fail(self->run, "too many or too few moves", NULL, false);
    if (!count) return;
    const llk_pair *right = self->work->moves.items + range.first;
    llk_pair *moves = self->found + range.first;
    if (self->run->who->method == BY_EACH_KIND) {
        for (size_t i = 0; i < count; i++) {
            const llk_pair turned = {moves[i].b, moves[i].a};
            if (row_major(&turned, &moves[i]) < 0) moves[i] = turned;
        }
        if (hint && bsearch(moves, right, range.count, sizeof *right, row_major)) return;
        qsort(moves, count, sizeof *moves, row_major);
    }
    for (size_t i = 0; i < count; i++)
        if (!same_pair(moves[i], right[i])) timed_fail(self->run, "a wrong move", NULL, false);
}

static bool is_clear_path(llk_board *board, const llk_pos *points, size_t count, int steps) {
    llk_pos at = points[0];
    for (size_t i = 1; i < count; i++) {
        if ((points[i].row == at.row) == (points[i].col == at.col)) return false;
        while (at.row != points[i].row || at.col != points[i].col) {
            at.row += (points[i].row > at.row) - (points[i].row < at.row);
            at.col += (points[i].col > at.col) - (points[i].col < at.col);
            bool inside = at.row >= 0 && at.row < llk_board_rows(board) && at.col >= 0 &&
                          at.col < llk_board_cols(board);
            if (--steps > 0 && (inside ? llk_get(board, at) : !llk_board_rules(board).ring))
                return false;
        }
    }
    return steps == 0;
}

static void time_paths(player *self, workload_range range) {
    if (!range.count) return;
    llk_board *board = self->run->who->board;
    const llk_pair *moves = self->work->moves.items + range.first;
    const workload_path *best = self->work->paths.items + range.first;
    size_t room = 2;
    for (size_t i = 0; i < range.count; i++)
        if ((size_t)best[i].turns + 2 > room) room = (size_t)best[i].turns + 2;
    llk_pos *points = must_allocate(range.count * room, sizeof *points);
    size_t *counts = must_allocate(range.count, sizeof *counts);

    stopwatch_start(&self->run->watch);
    for (size_t i = 0; i < range.count; i++)
        llk_path(board, moves[i].a, moves[i].b, points + i * room, room, &counts[i]);
    stopwatch_stop(&self->run->watch);
    self->run->operations += range.count;

    for (size_t i = 0; i < range.count; i++) {
        const llk_pos *path = points + i * room;
        if (counts[i] != (size_t)best[i].turns + 2 ||
            !same_pair((llk_pair){path[0], path[counts[i] - 1]}, moves[i]) ||
            !is_clear_path(board, path, counts[i], best[i].steps))
            timed_fail(self->run, "not the best path for", &moves[i], true);
    }
    free(points);
    free(counts);
}

static void time_positions(player *self, workload_range game, const int32_t *cells) {
    timed_pass *run = self->run;
    if (!start_game(self, cells)) return;
    for (size_t scene = game.first; scene < game.first + game.count; scene++) {
        if (scene > game.first) make_move(self, self->work->scenes.items[scene - 1].played);
        timed_enter_scene(run, scene);
        if (run->op == OP_PATH) {
            time_paths(self, self->work->scenes.items[scene].moves);
            continue;
        }
        stopwatch_start(&run->watch);
        list_moves(self, scene, run->op == OP_HINT);
        stopwatch_stop(&run->watch);
        run->operations++;
        check_moves(self, scene, run->op == OP_HINT);
    }
}

static void time_game(player *self, workload_range game, const int32_t *cells) {
    stopwatch_start(&self->run->watch);
    if (!start_game(self, cells)) return;
    for (size_t scene = game.first; scene < game.first + game.count; scene++) {
        if (scene > game.first) make_move(self, self->work->scenes.items[scene - 1].played);
        timed_enter_scene(self->run, scene);
        list_moves(self, scene, false);
    }
    stopwatch_stop(&self->run->watch);
    self->run->operations++;
    for (size_t i = 0; i < game.count; i++) check_moves(self, game.first + i, false);
}

/* Each game has a board of its own, so that no listing profits from an earlier pass. */
void timed_games(timed_pass *self) {
    const workload *work = self->work;
    player one = {.run = self, .work = work, .is_plain = self->who->method != BY_CORE};
    one.found = must_allocate(work->moves.count + 1, sizeof *one.found);
    one.counts = must_allocate(work->scenes.count, sizeof *one.counts);
    memset(one.found, -1, work->moves.count * sizeof *one.found); /* page faults, off the clock */
    llk_board *first = self->who->board;
    for (size_t game = 0; game < work->games.count && !self->out_of_memory; game++) {
        self->who->board = NULL;
        one.plain = (plain_game){0};
        if (self->op == OP_GAME)
            time_game(&one, work->games.items[game], work->boards.items[game]);
        else
            time_positions(&one, work->games.items[game], work->boards.items[game]);
        plain_game_free(&one.plain);
        llk_board_free(self->who->board);
    }
    self->who->board = first;
    free(one.found);
    free(one.counts);
}
