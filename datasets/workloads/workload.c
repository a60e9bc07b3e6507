/* Putting workloads together, and their first boards. */
#include "workload_parts.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int32_t *recipe_copy(const workload_recipe *recipe, const int32_t *cells) {
    size_t count = recipe_cells(recipe);
    return memcpy(must_allocate(count, sizeof *cells), cells, count * sizeof *cells);
}

oracle *recipe_oracle(const workload_recipe *recipe, const int32_t *cells) {
    return must_have(oracle_new(recipe->rows, recipe->cols, cells, recipe->rules.ring));
}

void recipe_shuffle(const workload_recipe *recipe, int32_t *cells, llk_random *random) {
    size_t *places = must_allocate(recipe_cells(recipe), sizeof *places), count = 0;
    for (size_t i = 0; i < recipe_cells(recipe); i++) {
        if (cells[i] == LLK_WALL || (cells[i] == LLK_EMPTY && !recipe->roaming)) continue;
        places[count++] = i;
        size_t other = places[draw_below(random, count)];
        int32_t kept = cells[i];
        cells[i] = cells[other];
        cells[other] = kept;
    }
    free(places);
}

workload_scene *workload_start_scene(workload *self) {
    LIST_ADD(self->scenes, (workload_scene){.pairs = {self->pairs.count, 0},
                                            .edits = {self->edits.count, 0},
                                            .moves = {self->moves.count, 0}});
    return &self->scenes.items[self->scenes.count - 1];
}

void workload_ask(workload *self, llk_pair pair, bool answer) {
    LIST_ADD(self->pairs, pair);
    LIST_ADD(self->answers, answer);
    self->scenes.items[self->scenes.count - 1].pairs.count++;
}

void workload_edit_cell(workload *self, llk_pos at, int32_t cell) {
    LIST_ADD(self->edits, (workload_edit){at, cell});
    self->scenes.items[self->scenes.count - 1].edits.count++;
}

void workload_edit_into(workload *self, int32_t *cells, const int32_t *target) {
    for (size_t i = 0; i < recipe_cells(&self->recipe); i++) {
        if (cells[i] == target[i]) continue;
        cells[i] = target[i];
        workload_edit_cell(self, recipe_position(&self->recipe, i), target[i]);
    }
}

void workload_shuffle_scene(workload *self, llk_random *random) {
    workload_range range = self->scenes.items[self->scenes.count - 1].pairs;
    for (size_t n = 1; n < range.count; n++) {
        size_t i = range.first + n, j = range.first + draw_below(random, n + 1);
        llk_pair pair = self->pairs.items[i];
        bool answer = self->answers.items[i];
        self->pairs.items[i] = self->pairs.items[j];
        self->answers.items[i] = self->answers.items[j];
        self->pairs.items[j] = pair;
        self->answers.items[j] = answer;
    }
}

void workload_audit(oracle *judge, const workload_recipe *recipe, llk_pair pair, bool answer) {
    if (oracle_linked(judge, pair.a, pair.b, recipe->rules.max_turns) == answer) return;
    fprintf(stderr, "a fault in LLK: the oracle disputes a workload's answer for %d,%d %d,%d\n",
            pair.a.row, pair.a.col, pair.b.row, pair.b.col);
    exit(1);
}

void workload_free(workload *self) {
    for (size_t i = 0; i < self->boards.count; i++) free(self->boards.items[i]);
    free((void *)self->boards.items);
    free(self->scenes.items);
    free(self->pairs.items);
    free(self->answers.items);
    free(self->edits.items);
    free(self->moves.items);
    free(self->paths.items);
    free(self->games.items);
    free(self->taken.items);
    free(self->taken_in.items);
    *self = (workload){0};
}

void workload_keep(workload *self, bool answer) {
    size_t kept = 0;
    for (size_t s = 0; s < self->scenes.count; s++) {
        workload_range *range = &self->scenes.items[s].pairs;
        const size_t first = kept;
        for (size_t i = range->first; i < range->first + range->count; i++) {
            if (self->answers.items[i] != answer) continue;
            self->pairs.items[kept] = self->pairs.items[i];
            self->answers.items[kept++] = answer;
        }
        *range = (workload_range){first, kept - first};
    }
    self->pairs.count = self->answers.count = kept;
}

int32_t *workload_cells_at(const workload *self, size_t scene) {
    int32_t *cells = recipe_copy(&self->recipe, self->recipe.cells);
    for (size_t i = 0; scene < self->scenes.count && i < self->scenes.items[scene].edits.first; i++)
        cells[recipe_index(&self->recipe, self->edits.items[i].at)] = self->edits.items[i].cell;
    return cells;
}

double workload_hit_rate(const workload *self) {
    size_t hits = 0;
    for (size_t i = 0; i < self->answers.count; i++) hits += self->answers.items[i];
    return self->pairs.count ? (double)hits / (double)self->pairs.count : NAN;
}

double workload_distance(const workload *self) {
    double sum = 0;
    for (size_t i = 0; i < self->pairs.count; i++) {
        llk_pair pair = self->pairs.items[i];
        sum += abs(pair.a.row - pair.b.row) + abs(pair.a.col - pair.b.col);
    }
    return self->pairs.count ? sum / (double)self->pairs.count : NAN;
}

/* Selection sampling: one pass in order, which a board of a gigabyte needs. */
void workload_scatter(int32_t *cells, size_t count, size_t tiles, uint64_t seed) {
    llk_random random = {seed};
    uint64_t empty = 0;
    for (size_t i = 0; i < count; i++) empty += cells[i] == LLK_EMPTY;
    for (size_t i = 0; i < count; i++) {
        if (cells[i] != LLK_EMPTY) continue;
        bool taken = ((llk_random_next(&random) >> 32) * empty-- >> 32) < tiles;
        cells[i] = taken;
        tiles -= taken;
    }
}

void workload_deal(int32_t *cells, size_t count, size_t tiles, int copies, int kinds,
                   uint64_t seed) {
    for (size_t i = 0, dealt = 0; i < count && dealt < tiles; i++)
        if (cells[i] == LLK_EMPTY) cells[i] = 1 + (int32_t)dealt++ / copies % kinds;
    llk_random random = {seed};
    recipe_shuffle(&(workload_recipe){.rows = 1, .cols = (int)count, .roaming = true}, cells,
                   &random);
}

/*  1 . . . . .    Each tile of the top half sees its whole row, and so does the one at the
 *  1 . . . . .    bottom, which moves from scene to scene. Every column between the two
 *  . . . . . .    rows is clear up to its last cell.
 *  # # # # # #
 *  . . . . . 1
 */
size_t workload_barrier(int32_t *cells, int rows, int cols) {
    for (int row = 0; row < rows / 2; row++) cells[row * cols] = 1;
    for (int col = 0; col < cols; col++) cells[(rows - 2) * cols + col] = LLK_WALL;
    cells[rows * cols - 1] = 1;
    return (size_t)rows / 2 + 1;
}

void workload_blocked(workload *out, workload_recipe recipe) {
    enum { MOST_SCENES = 64 };
    *out = (workload){.recipe = recipe};
    llk_random random = {recipe.seed};
    int scenes = recipe.cols < MOST_SCENES ? recipe.cols : MOST_SCENES;
    llk_pos bottom = {recipe.rows - 1, recipe.cols - 1};
    for (int scene = 1; scene <= scenes; scene++) {
        workload_start_scene(out);
        for (int row = 0; row < recipe.rows / 2; row++)
            workload_ask(out, (llk_pair){{row, 0}, bottom}, false);
        workload_shuffle_scene(out, &random);
        workload_edit_cell(out, bottom, LLK_EMPTY);
        bottom.col = recipe.cols - 1 - scene % scenes * recipe.cols / scenes;
        workload_edit_cell(out, bottom, 1);
    }
}
