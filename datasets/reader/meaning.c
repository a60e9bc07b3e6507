/* Which words of a loose form are empty cells, which are walls, and which are the same kind. */
#include "loose.h"

#include <stdlib.h>

static const char *const empties[] = {"", ".", "-", "--", "_", "null", "None", NULL};
static const char *const walls[] = {"#", "*", NULL};
/* Missing values, as programs print them. The second list could also name tiles, such as the
   south wind, nan: those are missing values only where every kind is a number. */
static const char *const missing[] = {"NaN", "<NA>", "undefined", NULL};
static const char *const missing_numbers[] = {"nan", "NA", "N/A", "#N/A", "NULL", "nil", NULL};
/* Kinds, by the rules, that the writer may have meant otherwise. */
static const char *const doubtful[] = {
    "..",   "---",  "__",   "___",  "##",    "###",   "**",    "empty", "Empty", "EMPTY",
    "none", "NULL", "wall", "Wall", "WALL",  "空",    "墙",    "·",     "。",    "□",
    "⬜",    "⬛",    "0f",   "nil",  "false", "False", "FALSE", "nan",   NULL};

enum { KIND = 1, UNDECIDED = 2 }; /* beside LLK_EMPTY and LLK_WALL */

/* What a word is compared by: a number's value, or else the word without the selectors that only
   choose between the text and emoji looks of a character. */
static slice key_of(slice word, char buffer[SPELLING_SIZE]) {
    const slice number = number_spelling(word, buffer);
    if (number.length) return number;
    size_t length = 0;
    while (word.length) {
        if (slice_take(&word, "\xEF\xB8\x8E") || slice_take(&word, "\xEF\xB8\x8F")) continue;
        buffer[length++] = word.at[0];
        word = slice_after(word, 1);
    }
    return (slice){buffer, length};
}

static bool is_disputed(slice key) { return slice_is(key, "0") || slice_is(key, "-1"); }

bool is_missing_value(slice word) {
    return slice_among(word, empties) || slice_among(word, missing) ||
           slice_among(word, missing_numbers);
}

bool is_filler(slice word) {
    if (is_counting_number(word)) return false;
    char buffer[SPELLING_SIZE];
    const slice key = key_of(word, buffer);
    return is_disputed(key) || slice_among(key, walls) || is_missing_value(key);
}

/* The two tables grow together: one key and one spelling for each distinct meaning. */
typedef struct {
    word_table keys, spellings;
} lexicon;

/* A spelling has no blanks, and no two are alike, so that the native form can hold it. */
static bool add_spelling(reading *self, word_table *spellings, slice word, size_t line) {
    char buffer[SPELLING_SIZE];
    slice spelling = {slice_copy(word, buffer, sizeof buffer), word.length};
    for (size_t i = 0; i < word.length; i++)
        if (is_blank(word.at[i])) buffer[i] = '_';
    while (words_find(spellings, spelling)) buffer[spelling.length++] = '_';
    return words_add(self, spellings, spelling, line) >= 0;
}

static bool merge_words(reading *self, draft *grid, bool literal, lexicon *words) {
    word_table *raw = &grid->words;
    for (size_t i = 0; i < raw->count; i++) {
        raw->entries[i].cell = -1;
        raw->entries[i].count = 0;
    }
    for (size_t i = 0; i < grid->count; i++) raw->entries[grid->cells[i]].count++;
    for (size_t i = 0; i < grid->count; i++) {
        word_entry *entry = &raw->entries[grid->cells[i]];
        if (entry->cell < 0) {
            char buffer[SPELLING_SIZE];
            const slice word = words_at(raw, (size_t)grid->cells[i]);
            const slice key = literal ? word : key_of(word, buffer);
            entry->cell = words_add(self, &words->keys, key, entry->line);
            if (entry->cell < 0) return false;
            words->keys.entries[entry->cell].count += entry->count;
            if (words->keys.count > words->spellings.count &&
                !add_spelling(self, &words->spellings, is_number(word) ? key : word, entry->line))
                return false;
        }
        grid->cells[i] = entry->cell;
    }
    return true;
}

static void set_defaults(word_table *keys, bool literal) {
    for (size_t i = 0; i < keys->count; i++) {
        const slice key = words_at(keys, i);
        int32_t *cell = &keys->entries[i].cell;
        if (is_counting_number(key))
            *cell = KIND;
        else if (literal && (!key.length || slice_is(key, ".")))
            *cell = LLK_EMPTY;
        else if (literal)
            *cell = slice_is(key, "#") ? LLK_WALL : KIND;
        else if (slice_among(key, empties) || slice_among(key, walls))
            *cell = slice_among(key, walls) ? LLK_WALL : LLK_EMPTY;
        else
            *cell = is_disputed(key) ? UNDECIDED : KIND;
    }
}

/* The key of a word from the command line. */
static slice option_key(const char *word, char buffer[SPELLING_SIZE]) {
    char copy[MOST_WORD_BYTES + 1];
    snprintf(copy, sizeof copy, "%s", word);
    const slice key =
        key_of(slice_trim((slice){copy, fold_characters(copy, strlen(copy))}), buffer);
    return (slice){memmove(buffer, key.at, key.length), key.length};
}

static bool says_none(const board_overrides *overrides) {
    for (size_t i = 0; i < overrides->empty_count; i++)
        if (strcmp(overrides->empty_words[i], "none") == 0) return true;
    return false;
}

static bool apply_options(const reading *self, word_table *keys) {
    const board_overrides *overrides = self->overrides;
    char buffer[SPELLING_SIZE], other[SPELLING_SIZE];
    bool decided = says_none(overrides);
    for (size_t i = 0; i < overrides->empty_count; i++) {
        if (strcmp(overrides->empty_words[i], "none") == 0) continue;
        const slice key = option_key(overrides->empty_words[i], buffer);
        for (size_t j = 0; j < overrides->wall_count; j++)
            if (slice_equal(key, option_key(overrides->wall_words[j], other)))
                return reading_fail(self, 0, "'%.*s' cannot be both --empty and --wall",
                                    SHOWN(key));
        decided = decided || is_disputed(key);
        word_entry *entry = words_find(keys, key);
        if (entry) entry->cell = LLK_EMPTY;
    }
    for (size_t i = 0; i < overrides->wall_count; i++) {
        word_entry *entry = words_find(keys, option_key(overrides->wall_words[i], buffer));
        if (entry) entry->cell = LLK_WALL;
    }
    for (size_t i = 0; i < keys->count && decided; i++)
        if (keys->entries[i].cell == UNDECIDED) keys->entries[i].cell = KIND;
    return true;
}

static void empty_missing_values(word_table *keys) {
    bool numbers = true;
    for (size_t i = 0; i < keys->count && numbers; i++)
        numbers = keys->entries[i].cell != KIND || is_number(words_at(keys, i)) ||
                  is_filler(words_at(keys, i));
    for (size_t i = 0; i < keys->count; i++)
        if (keys->entries[i].cell == KIND && !is_counting_number(words_at(keys, i)) &&
            (slice_among(words_at(keys, i), missing) ||
             (numbers && slice_among(words_at(keys, i), missing_numbers))))
            keys->entries[i].cell = LLK_EMPTY;
}

static word_entry *undecided(word_table *keys, const char *word) {
    word_entry *entry = words_find(keys, slice_of(word));
    return entry && entry->cell == UNDECIDED ? entry : NULL;
}

/* 0 or -1 is empty, unless the file gives a reason to doubt it. */
static bool settle_disputed(const reading *self, word_table *keys) {
    word_entry *zero = undecided(keys, "0"), *minus = undecided(keys, "-1");
    if (zero && minus)
        return reading_fail(self, zero->line > minus->line ? zero->line : minus->line,
                            "both 0 and -1 occur: say which is empty with --empty 0 or --empty -1 "
                            "(--empty none if both are kinds; --wall makes one a wall)");
    word_entry *entry = zero ? zero : minus;
    if (!entry) return true;
    const char *word = zero ? "0" : "-1";
    size_t kinds = 0, as_often = 0;
    for (size_t i = 0; i < keys->count; i++) {
        const word_entry *other = &keys->entries[i];
        if (other->cell == LLK_EMPTY)
            return reading_fail(self, entry->line,
                                "%s occurs beside another empty cell, '%.*s' on line %zu: pass "
                                "--empty %s if it is empty too, or --empty none if it is a kind",
                                word, SHOWN(words_at(keys, i)), other->line, word);
        kinds += other->cell == KIND;
        as_often += other->cell == KIND && other->count == entry->count;
    }
    if (zero && kinds >= 4 && as_often == kinds)
        return reading_fail(self, entry->line,
                            "0 occurs exactly as often as each other kind: pass --empty 0 if it is "
                            "empty, or --empty none if it is a kind");
    entry->cell = LLK_EMPTY;
    return true;
}

/* Is this several cells, such as "1 2 3", that were not split? */
static bool holds_cells(slice word) {
    size_t parts = 0, fillers = 0, letters = 0;
    for (slice part; slice_next_word(&word, &part); parts++) {
        fillers += is_number(part) || is_filler(part);
        letters += part.length == 1 && is_letter(part.at[0]);
    }
    return parts > 1 && (fillers == parts || (parts > 2 && fillers + letters == parts));
}

/* Refuses a kind that is really the trace of a misreading, or of a shortened print-out. */
static bool check_kind(const reading *self, slice word, size_t line) {
    if (is_counting_number(word)) return true;
    if (slice_is(word, "...") || slice_is(word, "…") ||
        (word.length > 1 && word.at[0] == '<' && is_digit(word.at[1])))
        return reading_fail(self, line,
                            "'%.*s' stands for cells that were left out: print the whole board",
                            SHOWN(word));
    if (holds_cells(word))
        return reading_fail(self, line,
                            "'%.*s' looks like several cells: use one separator throughout",
                            SHOWN(word));
    if (word.length > 1 && (slice_has(word, '[') != slice_has(word, ']') ||
                            slice_has(word, '{') != slice_has(word, '}')))
        return reading_fail(self, line, "the cell '%.*s' holds an unmatched bracket", SHOWN(word));
    return true;
}

/* Lists the words that mean `cell`, if there are any. */
static void note_words(reading *self, const word_table *keys, int32_t cell, const char *title) {
    char list[200] = "";
    for (size_t i = 0, used = 0; i < keys->count && used < 100; i++)
        if (keys->entries[i].cell == cell)
            used += (size_t)snprintf(list + used, sizeof list - used, " '%.*s'",
                                     SHOWN(words_at(keys, i)));
    if (*list) reading_note(self, "%s:%s", title, list);
}

static void warn_of_kinds(reading *self, const lexicon *words) {
    char list[300] = "";
    size_t odd = 0, listed = 0, used = 0;
    for (size_t i = 0; i < words->keys.count; i++) {
        if (words->keys.entries[i].cell != KIND || words->keys.entries[i].count % 2 == 0) continue;
        odd++;
        if (used >= 200) continue;
        used += (size_t)snprintf(list + used, sizeof list - used, "%s%.*s", listed++ ? ", " : "",
                                 SHOWN(words_at(&words->spellings, i)));
    }
    if (odd > listed) snprintf(list + used, sizeof list - used, " and %zu more", odd - listed);
    if (odd) reading_warn(self, "kind%s with an odd count: %s", plural(odd), list);
    for (const char *const *word = doubtful; *word; word++) {
        const word_entry *entry = words_find(&words->keys, slice_of(*word));
        if (entry && entry->cell == KIND)
            reading_warn(self, "'%s' is read as a kind (--empty or --wall changes that)", *word);
    }
}

static bool decide(reading *self, lexicon *words, bool literal) {
    word_table *keys = &words->keys;
    set_defaults(keys, literal);
    if (!apply_options(self, keys)) return false;
    if (!literal && !says_none(self->overrides)) empty_missing_values(keys);
    for (size_t i = 0; i < keys->count && !literal; i++)
        if (keys->entries[i].cell == KIND &&
            !check_kind(self, words_at(keys, i), keys->entries[i].line))
            return false;
    if (!settle_disputed(self, keys)) return false;
    note_words(self, keys, LLK_EMPTY, "empty");
    note_words(self, keys, LLK_WALL, "walls");
    warn_of_kinds(self, words);
    for (size_t i = 0; i < keys->count; i++)
        words->spellings.entries[i].cell = keys->entries[i].cell;
    return true;
}

bool meaning_finish(reading *self, draft *grid, bool literal, board_data *board) {
    lexicon words = {0};
    bool ok = merge_words(self, grid, literal, &words);
    words_free(&grid->words);
    ok = ok && decide(self, &words, literal);
    words_free(&words.keys);
    grid->words = words.spellings;
    return ok && draft_finish(self, grid, board);
}
