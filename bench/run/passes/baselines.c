#include "baselines.h"
#include "workloads/workload.h"
#include <stdlib.h>
#include <string.h>

bool floor_linked(llk_board *board, llk_pos a, llk_pos b) {
    (void)board, (void)a, (void)b;
    return false;
}

void plain_game_start(plain_game *game, int rows, int cols, const int32_t *cells) {
    size_t count = (size_t)rows * (size_t)cols, kinds = 0;
    for (size_t i = 0; i < count; i++)
        if (cells[i] > 0 && (size_t)cells[i] > kinds) kinds = (size_t)cells[i];
    *game = (plain_game){.rows = rows, .cols = cols, .kinds = kinds};
    game->cells = memcpy(must_allocate(count, sizeof *cells), cells, count * sizeof *cells);
    game->tiles = must_allocate(count, sizeof *game->tiles);
    game->starts = must_allocate(kinds + 2, sizeof *game->starts);
    game->sizes = must_allocate(kinds + 1, sizeof *game->sizes);
    for (size_t i = 0; i < count; i++)
        if (cells[i] > 0) game->starts[(size_t)cells[i] + 1]++;
    for (size_t kind = 1; kind <= kinds; kind++) game->starts[kind + 1] += game->starts[kind];
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            int32_t kind = *cells++;
            if (kind > 0)
                game->tiles[game->starts[kind] + game->sizes[kind]++] = (llk_pos){row, col};
        }
}

void plain_game_remove(plain_game *game, llk_pair move) {
    int32_t kind = game->cells[move.a.row * game->cols + move.a.col];
    game->cells[move.a.row * game->cols + move.a.col] = LLK_EMPTY;
    game->cells[move.b.row * game->cols + move.b.col] = LLK_EMPTY;
    llk_pos *group = game->tiles + game->starts[kind];
    size_t kept = 0;
    for (size_t i = 0; i < game->sizes[kind]; i++)
        if (game->cells[group[i].row * game->cols + group[i].col]) group[kept++] = group[i];
    game->sizes[kind] = kept;
}

void plain_game_follow(plain_game *game, const llk_board *board) {
    const size_t most = (size_t)game->rows * (size_t)game->cols;
    if (!game->motions) {
        game->motions = must_allocate(most, sizeof *game->motions);
        game->movers = (llk_pos **)must_allocate(most, sizeof(llk_pos *));
    }
    size_t count = 0;
    llk_moved(board, game->motions, most, &count);
    for (size_t i = 0; i < count; i++) {
        const llk_pos from = game->motions[i].from;
        int32_t *cell = &game->cells[from.row * game->cols + from.col];
        llk_pos *tile = game->tiles + game->starts[*cell];
        while (tile->row != from.row || tile->col != from.col) tile++;
        game->movers[i] = tile;
        *cell = LLK_EMPTY;
    }
    for (size_t i = 0; i < count; i++) {
        const llk_pos to = *game->movers[i] = game->motions[i].to;
        game->cells[to.row * game->cols + to.col] = llk_get(board, to);
    }
}

void plain_game_free(plain_game *game) {
    free(game->motions);
    free((void *)game->movers);
    free(game->cells);
    free(game->tiles);
    free(game->starts);
    free(game->sizes);
}

size_t textbook_moves(const plain_game *game, llk_board *board, llk_pair *moves, size_t most) {
    const int cols = game->cols, count = game->rows * cols;
    const int32_t *cells = game->cells;
    size_t found = 0;
    for (int a = 0; a < count; a++) {
        const int32_t kind = cells[a];
        if (kind <= 0) continue;
        for (int b = a + 1; b < count; b++) {
            if (cells[b] != kind) continue;
            llk_pair pair = {{a / cols, a % cols}, {b / cols, b % cols}};
            if (!llk_linked(board, pair.a, pair.b)) continue;
            moves[found++] = pair;
            if (found == most) return found;
        }
    }
    return found;
}

size_t each_kind_moves(const plain_game *game, llk_board *board, llk_pair *moves, size_t most) {
    size_t found = 0;
    for (size_t kind = 1; kind <= game->kinds; kind++) {
        const llk_pos *group = game->tiles + game->starts[kind];
        const size_t size = game->sizes[kind];
        for (size_t a = 0; a < size; a++)
            for (size_t b = a + 1; b < size; b++) {
                if (!llk_linked(board, group[a], group[b])) continue;
                moves[found++] = (llk_pair){group[a], group[b]};
                if (found == most) return found;
            }
    }
    return found;
}
