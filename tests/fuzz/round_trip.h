/* What must hold for any input: it is refused with a message, or else read as legal boards that
   the native form gives back unchanged. */
#ifndef LLK_ROUND_TRIP_H
#define LLK_ROUND_TRIP_H

#include "board_file.h"
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool condition) {
    if (!condition) abort();
}

/* The file in native form, or NULL if it is refused. */
static inline char *native_form(const void *bytes, size_t size, const board_overrides *overrides) {
    char *message = NULL, *text = NULL;
    size_t message_size = 0, text_size = 0;
    FILE *in = fmemopen((void *)bytes, size, "rb");
    FILE *messages = open_memstream(&message, &message_size);
    require(in && messages);
    board_file file;
    const bool ok = board_file_read_stream(&file, in, "input", overrides, messages);
    fclose(in);
    fclose(messages);
    require(ok ? file.count > 0 : message_size > 0);
    require(!strpbrk(message, "\033\r\b"));
    free(message);
    if (!ok) return NULL;

    FILE *out = open_memstream(&text, &text_size);
    for (const board_data *board = file.boards; board < file.boards + file.count; board++) {
        require(board->rows >= 1 && board->rows <= LLK_MAX_SIDE);
        require(board->cols >= 1 && board->cols <= LLK_MAX_SIDE);
        for (int i = 0; i < board->rows * board->cols; i++) {
            require(board->cells[i] >= 0 || board->cells[i] == LLK_WALL);
            require(!board->words || board->cells[i] <= (int32_t)board->word_count);
        }
        require(board_write(out, board));
    }
    fclose(out);
    board_file_free(&file);
    return text;
}

/* The bits of `choice` pick the options. */
static inline void check_round_trip(const void *bytes, size_t size, unsigned choice) {
    static const char *const empties[] = {"0", "none"}, *const walls[] = {"-1"};
    const board_overrides overrides = {.empty_words = empties + (choice & 1),
                                       .empty_count = choice >> 1 & 1,
                                       .wall_words = walls,
                                       .wall_count = choice >> 2 & 1,
                                       .transpose = choice >> 3 & 1,
                                       .trim = (choice >> 4 & 3) == 3,
                                       .rows = choice >> 6 == 3 ? 2 : 0,
                                       .cols = choice >> 6 == 3 ? 3 : 0};
    char *first = native_form(bytes, size, &overrides);
    if (!first) return;
    char *second = native_form(first, strlen(first), NULL);
    require(second && strcmp(first, second) == 0);
    free(first);
    free(second);
}

#endif
