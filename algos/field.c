/* The working copy of a board that dealing and solving play on. */
#include "field.h"

#include <string.h>

enum { LLK_FIELD_STILL, LLK_FIELD_DOWN, LLK_FIELD_UP, LLK_FIELD_LEFT, LLK_FIELD_RIGHT };

static uint8_t llk_field_pull(const llk_board *board, int row, int col) {
    bool top = row < board->grid.rows / 2, left = col < board->grid.cols / 2;
    switch (board->shift) {
    case LLK_SHIFT_DOWN: return LLK_FIELD_DOWN;
    case LLK_SHIFT_UP: return LLK_FIELD_UP;
    case LLK_SHIFT_LEFT: return LLK_FIELD_LEFT;
    case LLK_SHIFT_RIGHT: return LLK_FIELD_RIGHT;
    case LLK_SHIFT_INWARD_X: return left ? LLK_FIELD_RIGHT : LLK_FIELD_LEFT;
    case LLK_SHIFT_OUTWARD_X: return left ? LLK_FIELD_LEFT : LLK_FIELD_RIGHT;
    case LLK_SHIFT_INWARD_Y: return top ? LLK_FIELD_DOWN : LLK_FIELD_UP;
    case LLK_SHIFT_OUTWARD_Y: return top ? LLK_FIELD_UP : LLK_FIELD_DOWN;
    default: return LLK_FIELD_STILL;
    }
}

bool llk_field_init(llk_field *field, const llk_board *board) {
    const llk_grid *grid = &board->grid;
    memset(field, 0, sizeof *field);
    field->board = board;
    field->grid = grid;
    field->stride = grid->cols + 4;
    field->size = (grid->rows + 4) * field->stride;
    field->tiles = (int32_t)board->tiles;
    field->uphill[LLK_FIELD_DOWN] = -field->stride;
    field->uphill[LLK_FIELD_UP] = field->stride;
    field->uphill[LLK_FIELD_LEFT] = 1;
    field->uphill[LLK_FIELD_RIGHT] = -1;
    field->cells = llk_field_integers(grid, (size_t)field->size);
    field->where = llk_field_integers(grid, board->tiles);
    field->pull = (uint8_t *)llk_grid_allocate(grid, (size_t)field->size, 1);
    field->marks = (uint8_t *)llk_grid_allocate(grid, (size_t)field->size, 1);
    if (!field->cells || !field->where || !field->pull || !field->marks) return false;

    for (int row = 0; row < grid->rows && board->shift != LLK_SHIFT_NONE; row++)
        for (int col = 0; col < grid->cols; col++)
            if (*llk_grid_cell(grid, row, col) != LLK_WALL)
                field->pull[llk_field_cell(field, row, col)] = llk_field_pull(board, row, col);
    llk_field_reset(field);
    return true;
}

void llk_field_free(llk_field *field) {
    llk_grid_release(field->grid, field->cells);
    llk_grid_release(field->grid, field->where);
    llk_grid_release(field->grid, field->pull);
    llk_grid_release(field->grid, field->marks);
    llk_list_free(field->grid, &field->queue);
    llk_list_free(field->grid, &field->found);
}

static void llk_field_place(llk_field *field, int32_t tile, int32_t cell) {
    field->cells[cell] = tile;
    field->where[tile] = cell;
}

void llk_field_reset(llk_field *field) {
    const llk_grid *grid = field->grid;
    int32_t tiles = 0, cell = 0;
    for (int row = -2; row < grid->rows + 2; row++) {
        for (int col = -2; col < grid->cols + 2; col++, cell++) {
            int32_t kind = *llk_grid_cell(grid, row, col);
            if (kind > 0)
                llk_field_place(field, ++tiles, cell);
            else
                field->cells[cell] = kind == LLK_EMPTY ? LLK_EMPTY : LLK_FIELD_WALL;
        }
    }
}

static void llk_field_settle(llk_field *field) {
    for (int32_t floor = 0; floor < field->size; floor++) {
        if (!llk_field_is_floor(field, floor)) continue;
        uint8_t pull = field->pull[floor];
        int32_t up = field->uphill[pull], landing = floor;
        for (int32_t cell = floor; field->pull[cell] == pull; cell += up) {
            int32_t tile = field->cells[cell];
            if (tile == LLK_EMPTY) continue;
            field->cells[cell] = LLK_EMPTY;
            llk_field_place(field, tile, landing);
            landing += up;
        }
    }
}

int32_t llk_field_take(llk_field *field, int32_t tile) {
    int32_t cell = field->where[tile];
    uint8_t pull = field->pull[cell];
    int32_t up = field->uphill[pull];
    for (; pull && field->pull[cell + up] == pull && field->cells[cell + up] > 0; cell += up)
        llk_field_place(field, field->cells[cell + up], cell);
    field->cells[cell] = LLK_EMPTY;
    return cell;
}

int32_t llk_field_restore(llk_field *field, int32_t tile) {
    int32_t cell = field->where[tile], up = field->uphill[field->pull[cell]];
    for (;; cell += up) {
        int32_t lifted = field->cells[cell];
        llk_field_place(field, tile, cell);
        if (lifted == LLK_EMPTY) return cell;
        tile = lifted;
    }
}

void llk_field_move(llk_field *field, int32_t a, int32_t b, bool first) {
    if (first) {
        field->cells[field->where[a]] = field->cells[field->where[b]] = LLK_EMPTY;
        if (field->board->shift != LLK_SHIFT_NONE) llk_field_settle(field);
    } else {
        llk_field_take(field, a);
        llk_field_take(field, b);
    }
}

void llk_field_replay(llk_field *field, const int32_t *order, llk_pair *moves, size_t capacity) {
    llk_field_reset(field);
    for (size_t move = 0; move < (size_t)field->tiles / 2 && move < capacity; move++) {
        int32_t a = order[2 * move], b = order[2 * move + 1];
        moves[move].a = llk_field_pos(field, llk_min(field->where[a], field->where[b]));
        moves[move].b = llk_field_pos(field, llk_max(field->where[a], field->where[b]));
        llk_field_move(field, a, b, move == 0);
    }
}

/* ---- Reach: one round of straight rays for each turn ---- */

enum { LLK_FIELD_ACROSS = 1, LLK_FIELD_ALONG = 2 }; /* marks: a ray has run through, each way */

/* A cell that a ray has crossed, and how far it lies from the tile. */
typedef struct {
    int32_t cell;
    int16_t offset[2]; /* in columns, in rows */
} llk_field_spot;

/* The lists have room. Returns true if the radius, and no obstacle, ended the ray. */
static bool llk_field_cast(llk_field *field, llk_field_spot spot, int axis, int sign, int radius) {
    int32_t step = sign * (axis ? field->stride : 1);
    uint8_t mark = axis ? LLK_FIELD_ALONG : LLK_FIELD_ACROSS;
    for (int left = radius - sign * spot.offset[axis]; left > 0; left--) {
        spot.cell += step;
        spot.offset[axis] = (int16_t)(spot.offset[axis] + sign);
        field->visits++;
        int32_t content = field->cells[spot.cell];
        if (content == LLK_FIELD_WALL) return false;
        bool is_new = !field->marks[spot.cell];
        field->marks[spot.cell] |= mark;
        if (content > 0) {
            if (is_new) ((int32_t *)field->found.items)[field->found.count++] = content;
            return false;
        }
        if (is_new) ((llk_field_spot *)field->queue.items)[field->queue.count++] = spot;
    }
    return true;
}

static bool llk_field_make_room(llk_field *field, int radius) {
    size_t spots = 4 * (size_t)radius + 1;
    if (field->queue.capacity - field->queue.count >= spots &&
        field->found.capacity - field->found.count >= 4)
        return true;
    return llk_list_reserve(field->grid, &field->queue, spots, sizeof(llk_field_spot)) &&
           llk_list_reserve(field->grid, &field->found, 4, sizeof(int32_t));
}

bool llk_field_reach(llk_field *field, int32_t tile, int radius, bool *clipped) {
    radius = llk_min(radius, llk_max(field->grid->rows, field->grid->cols) + 2);
    field->queue.count = field->found.count = 0;
    *clipped = false;
    bool ok = llk_field_make_room(field, radius);
    if (!ok) return false;
    llk_field_spot start = {field->where[tile], {0, 0}};
    ((llk_field_spot *)field->queue.items)[field->queue.count++] = start;
    field->marks[start.cell] = LLK_FIELD_ACROSS | LLK_FIELD_ALONG;

    size_t round_end = 1;
    int turns = 0;
    for (size_t next = 0; next < field->queue.count; next++) {
        if (next == round_end) {
            if (turns++ == field->grid->max_turns) break;
            round_end = field->queue.count;
        }
        ok = llk_field_make_room(field, radius);
        if (!ok) break;
        llk_field_spot spot = ((llk_field_spot *)field->queue.items)[next];
        for (int axis = 0; axis < 2; axis++) {
            if (next > 0 && field->marks[spot.cell] & (axis ? LLK_FIELD_ALONG : LLK_FIELD_ACROSS))
                continue;
            if (llk_field_cast(field, spot, axis, -1, radius)) *clipped = true;
            if (llk_field_cast(field, spot, axis, 1, radius)) *clipped = true;
        }
    }

    for (size_t i = 0; i < field->queue.count; i++)
        field->marks[((llk_field_spot *)field->queue.items)[i].cell] = 0;
    for (size_t i = 0; i < field->found.count; i++)
        field->marks[field->where[((int32_t *)field->found.items)[i]]] = 0;
    return ok;
}
