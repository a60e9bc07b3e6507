/* The passes that run a whole program, from building its board to freeing it.
 *
 * Each program keeps what the library tells it. That is checked once the clock has stopped. */
#include "timed_pass.h"
#include "workloads/bot.h"
#include <stdlib.h>

/* One move of a game, and what the library said about it. */
typedef struct {
    llk_pair move, hint;
    llk_status removed, hinted;
    size_t points, moves, replies[WORKLOAD_TRIED_MOVES];
} turn;

typedef struct {
    timed_pass *run;
    const workload *work;
    workload_use use;
    llk_board *board;
    turn *turns;
    size_t turn_count;
    llk_pos *paths; /* `most_points` for each turn */
    size_t most_points;
    llk_pair *moves, *replies; /* each with room for `most_moves` */
    size_t most_moves;
    llk_pos *places; /* the bot's */
    size_t *left;
    llk_pair *taken;
    size_t taken_count;
    bool *answers;
    size_t answer_count;
} program;

/* ---- The programs ---- */

/* A server that checks a player's moves. */
static void referee(program *self) {
    for (turn *now = self->turns; now < self->turns + self->turn_count; now++)
        now->removed = llk_remove(self->board, now->move.a, now->move.b);
}

/* The simplest game draws the link and takes the pair. A `screen` also looks for a move left. */
static inline void click(program *self, bool looks_for_move) {
    llk_pos *path = self->paths;
    for (turn *now = self->turns; now < self->turns + self->turn_count; now++) {
        llk_path(self->board, now->move.a, now->move.b, path, self->most_points, &now->points);
        now->removed = llk_remove(self->board, now->move.a, now->move.b);
        if (looks_for_move) now->hinted = llk_hint(self->board, &now->hint);
        path += self->most_points;
    }
}

static inline bool take(void *context, llk_pos a, llk_pos b) {
    program *self = context;
    if (llk_remove(self->board, a, b) != LLK_OK) return false;
    self->taken[self->taken_count++] = (llk_pair){a, b};
    return true;
}

static inline bool ask_and_take(void *context, llk_pos a, llk_pos b) {
    return llk_linked(((program *)context)->board, a, b) && take(context, a, b);
}

/* Before each move, it tries the first few, counts the replies, and takes them back. */
static void search(program *self) {
    llk_board *board = self->board;
    for (turn *now = self->turns; now < self->turns + self->turn_count; now++) {
        llk_moves(board, self->moves, self->most_moves, &now->moves);
        for (size_t i = 0; i < now->moves && i < WORKLOAD_TRIED_MOVES; i++) {
            llk_remove(board, self->moves[i].a, self->moves[i].b);
            llk_moves(board, self->replies, self->most_moves, &now->replies[i]);
            llk_undo(board);
        }
        now->removed = llk_remove(board, now->move.a, now->move.b);
    }
}

static void wander(program *self) {
    const llk_pair *pairs = self->work->pairs.items;
    for (size_t i = 0, count = self->work->tries; i < count; i++)
        take(self, pairs[i].a, pairs[i].b);
}

static void ask_pairs(program *self, size_t count) {
    const llk_pair *pairs = self->work->pairs.items + self->answer_count;
    llk_board *board = self->board;
    bool *answers = self->answers + self->answer_count;
    for (size_t i = 0; i < count; i++) answers[i] = llk_linked(board, pairs[i].a, pairs[i].b);
    self->answer_count += count;
}

/* A slow core would take many seconds, so it may get a sample. The first slice pays for the first
   use of its memory, and counts once. The second stands for all the others. */
static void survey(program *self) {
    const size_t slices = self->run->slices > 2 ? self->run->slices : 1;
    const size_t count = self->work->pairs.count, slice = (count + slices - 1) / slices;
    stopwatch *watch = &self->run->watch;
    ask_pairs(self, slice);
    if (slice == count) return;
    stopwatch_stop(watch);
    const double before = watch->ns;
    stopwatch_start(watch);
    ask_pairs(self, slice);
    stopwatch_stop(watch);
    watch->ns = before + (watch->ns - before) * (double)(count - slice) / (double)slice;
    stopwatch_start(watch);
}

static void run_program(program *self, const int32_t *cells) {
    self->taken_count = 0;
    stopwatch_start(&self->run->watch);
    self->board = timed_new_board(self->run, cells);
    if (!self->board) return;
    switch (self->use) {
    case USE_REFEREE: referee(self); break;
    case USE_CLICK: click(self, false); break;
    case USE_SCREEN: click(self, true); break;
    case USE_BOT: bot_play(self->work, cells, self->places, self->left, ask_and_take, self); break;
    case USE_SEARCH: search(self); break;
    case USE_WANDER: wander(self); break;
    default: survey(self); break;
    }
    llk_board_free(self->board);
    stopwatch_stop(&self->run->watch);
    self->run->operations++;
}

/* ---- Their answers ---- */

static bool same_pair(llk_pair a, llk_pair b) { return memcmp(&a, &b, sizeof a) == 0; }

static bool is_best_path(const program *self, size_t index, const workload_scene *scene) {
    const turn *now = &self->turns[index];
    const llk_pos *path = self->paths + index * self->most_points;
    size_t move = scene->moves.first;
    while (!same_pair(self->work->moves.items[move], now->move)) move++;
    const workload_path best = self->work->paths.items[move];
    if (now->points != (size_t)best.turns + 2) return false;
    int steps = 0;
    for (size_t i = 1; i < now->points; i++)
        steps += abs(path[i].row - path[i - 1].row) + abs(path[i].col - path[i - 1].col);
    return steps == best.steps && same_pair((llk_pair){path[0], path[now->points - 1]}, now->move);
}

static void check_turn(const program *self, size_t index, size_t scene_number) {
    const workload *work = self->work;
    const workload_scene *scene = &work->scenes.items[scene_number];
    const turn *now = &self->turns[index];
    timed_enter_scene(self->run, scene_number);
    if (self->use == USE_SEARCH) {
        bool is_right = now->moves == scene->moves.count;
        for (size_t i = 0; i < now->moves && i < WORKLOAD_TRIED_MOVES; i++)
            is_right &= now->replies[i] == scene->replies[i];
        if (!is_right) timed_fail(self->run, "too many or too few moves", NULL, false);
    }
    if (now->removed != LLK_OK) timed_fail(self->run, "it refused the move", &now->move, true);
    if ((self->use == USE_CLICK || self->use == USE_SCREEN) && !is_best_path(self, index, scene))
        timed_fail(self->run, "not the best path for", &now->move, true);
    if (self->use != USE_SCREEN) return;
    const workload_range next = scene[1].moves;
    timed_enter_scene(self->run, scene_number + 1);
    if (now->hinted != (next.count ? LLK_OK : LLK_NO_MOVE) ||
        (next.count && !same_pair(now->hint, work->moves.items[next.first])))
        timed_fail(self->run, "a wrong hint", NULL, false);
}

static void check_taken(const program *self, workload_range right) {
    bool is_right = self->taken_count == right.count;
    for (size_t i = 0; is_right && i < right.count; i++)
        is_right = same_pair(self->taken[i], self->work->taken.items[right.first + i]);
    if (!is_right) timed_fail(self->run, "it took other pairs than those that link", NULL, false);
}

/* ---- The passes ---- */

/* Its pages are mapped here, off the clock. */
static void *mapped(size_t count, size_t size) {
    return memset(must_allocate(count + 1, size), -1, (count + 1) * size);
}

static void play_game(program *self, size_t number, int32_t *cells, size_t cell_count) {
    const workload *work = self->work;
    const workload_range game = work->games.items[number];
    /* A program has its deal and its next move at hand, so they are fetched off the clock. */
    memcpy(cells, work->boards.items[number], cell_count * sizeof *cells);
    self->turn_count = game.count - 1;
    for (size_t i = 0; i < self->turn_count; i++)
        self->turns[i] = (turn){.move = work->scenes.items[game.first + i].played};
    timed_enter_scene(self->run, game.first);
    run_program(self, cells);
    if (!self->board) return;
    if (self->use == USE_BOT)
        check_taken(self, work->taken_in.items[number]);
    else
        for (size_t i = 0; i < self->turn_count; i++) check_turn(self, i, game.first + i);
}

static void play_games(program *self, size_t cell_count) {
    const workload *work = self->work;
    timed_pass *run = self->run;
    self->most_points = 2 + (size_t)work->most_turns;
    self->most_moves = work->scenes.items[0].pairs.count;
    self->turns = mapped(cell_count / 2, sizeof *self->turns);
    self->paths = mapped(cell_count / 2 * self->most_points, sizeof *self->paths);
    self->moves = mapped(2 * self->most_moves, sizeof *self->moves);
    self->replies = self->moves + self->most_moves;
    self->places = mapped(work->kinds * work->copies, sizeof *self->places);
    self->left = mapped(work->kinds, sizeof *self->left);
    self->taken = mapped(cell_count / 2, sizeof *self->taken);
    int32_t *cells = mapped(cell_count, sizeof *cells);
    for (size_t i = 0; i < run->amount && !run->out_of_memory; i++)
        play_game(self, (run->done + i) % work->games.count, cells, cell_count);
    free(cells);
}

static void use_large_board(program *self) {
    const workload *work = self->work;
    if (self->use == USE_WANDER)
        self->taken = mapped(work->tries, sizeof *self->taken);
    else
        self->answers = mapped(work->pairs.count, sizeof *self->answers);
    run_program(self, work->recipe.cells);
    if (!self->board) return;
    if (self->use == USE_WANDER)
        check_taken(self, (workload_range){0, work->taken.count});
    else
        timed_check_answers(self->run, work->pairs.items, work->answers.items, self->answers,
                            self->answer_count);
}

void timed_use(timed_pass *self) {
    const workload *work = self->work;
    program one = {.run = self, .work = work, .use = work->use};
    if (one.use < USE_WANDER)
        play_games(&one, (size_t)work->recipe.rows * (size_t)work->recipe.cols);
    else
        use_large_board(&one);
    void *const blocks[] = {one.turns, one.paths, one.moves,  one.places,
                            one.left,  one.taken, one.answers};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) free(blocks[i]);
}
