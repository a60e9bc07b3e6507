/* Maps of the Moving AI grid benchmarks: `type octile`, `height H`, `width W`, `map`, H lines. */
#include "reading.h"

bool map_detect(slice text) {
    line_cursor lines = {text, 0};
    slice line = {text.at, 0}, word;
    while (!slice_trim(line).length && next_line(&lines, &line)) continue;
    if (!slice_next_word(&line, &word) || !slice_is(word, "type")) return false;
    return slice_is(slice_trim(line), "octile") ||
           (next_line(&lines, &line) &&
            (slice_starts(line, "height") || slice_starts(line, "width")));
}

static bool read_header(reading *self, line_cursor *lines, draft *grid) {
    for (slice line, key; next_line(lines, &line);) {
        if (!slice_next_word(&line, &key) || slice_is(key, "type")) continue;
        if (slice_is(key, "map") && grid->rows && grid->cols) return true;
        if (!slice_is(key, "height") && !slice_is(key, "width")) break;
        char buffer[32];
        int64_t side;
        if (!text_parse_integer(slice_copy(slice_trim(line), buffer, sizeof buffer), 1,
                                LLK_MAX_SIDE, &side))
            return reading_past_limit(self, lines->number, "%.*s must be a number from 1 to %d",
                                      SHOWN(key), LLK_MAX_SIDE);
        *(slice_is(key, "height") ? &grid->rows : &grid->cols) = (int)side;
    }
    return reading_fail(self, lines->number,
                        "a map starts with the lines 'type octile', 'height H', 'width W', 'map'");
}

static bool read_terrain(reading *self, line_cursor *lines, draft *grid) {
    slice line;
    for (int row = 0; row < grid->rows; row++) {
        if (!next_line(lines, &line))
            return reading_fail(self, lines->number, "the map ends after %d of its %d rows", row,
                                grid->rows);
        line = slice_trim(line);
        if (line.length != (size_t)grid->cols)
            return reading_fail(self, lines->number, "this row has %zu cell%s, but the width is %d",
                                line.length, plural(line.length), grid->cols);
        for (size_t col = 0; col < line.length; col++)
            if (!draft_add(self, grid, (slice){line.at + col, 1}, lines->number)) return false;
    }
    while (next_line(lines, &line))
        if (slice_trim(line).length)
            return reading_fail(self, lines->number, "more rows than the map's height of %d",
                                grid->rows);
    for (size_t i = 0; i < grid->words.count; i++) {
        const slice word = words_at(&grid->words, i);
        word_entry *entry = &grid->words.entries[i];
        if (override_meaning(self->overrides, word, &entry->cell)) continue;
        if (!is_one_of(word.at[0], ".GS@OTW"))
            return reading_fail(self, entry->line,
                                "unknown terrain '%s': . G S are open and @ O T W blocked; "
                                "--empty and --wall add to these",
                                word.at);
        entry->cell = is_one_of(word.at[0], ".GS") ? LLK_EMPTY : LLK_WALL;
    }
    return true;
}

bool map_read(reading *self, slice text, board_data *board) {
    line_cursor lines = {text, 0};
    draft grid = {0};
    board->rules.ring = false;
    reading_note(self, "a Moving AI map, whose blocked terrain became walls");
    const bool ok = read_header(self, &lines, &grid) && read_terrain(self, &lines, &grid) &&
                    draft_finish(self, &grid, board);
    draft_free(&grid);
    return ok;
}
