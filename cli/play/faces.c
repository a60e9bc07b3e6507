#include "faces.h"

#include "text.h"

#include <stdlib.h>
#include <string.h>

/* Each is one code point, two columns wide in every terminal, from Unicode 9 or before. Those that
   are easiest to tell apart come first. */
static const char *const animals[FACES_ANIMALS] = {
    "🐶",    "🐱",    "🐼",    "🐸",    "🐷",    "🦊", "🐵",    "🐧",    "🐤",    "🐙",    "🐳", "🐢",
    "🦀", "🐝",    "🐞",    "🦋", "🦉", "🐘",    "🦄", "🐠",    "🐌",    "🐍",    "🐴", "🐔",
    "🦇", "🐯",    "🐨",    "🐮",    "🐰",    "🐻",    "🐬",    "🦆", "🐊",    "🐫",    "🐛", "🦁",
    "🦍", "🦌", "🦐", "🐡",    "🐑",    "🐜",    "🦃", "🦅", "🐲",    "🦂", "🐗", "🐭",
    "🦈", "🐚",    "🦎", "🐺",    "🐹",    "🦏", "🐐",    "🐦",    "🦑", "🐟",    "🐆", "🐃"};

/* One printable character, or two of ASCII, fit a tile. */
static bool fits_a_tile(const char *word, bool wide) {
    size_t length = strlen(word);
    uint32_t code = 0;
    size_t first = text_decode(word, length, &code);
    int width = text_width(word);
    if (width < 1 || width > 2) return false;
    return (size_t)width == length && first == 1 ? true : wide && first == length;
}

const char *faces_choose(face_set *faces, const board_data *data, bool emoji) {
    *faces = (face_set){.data = data, .style = FACES_OF_LETTERS};
    if (!look_places(&faces->places, data, FACES_ANIMALS)) return llk_status_text(LLK_NO_MEMORY);
    bool words_fit = data->word_count > 0;
    for (size_t i = 0; i < data->word_count; i++) words_fit &= fits_a_tile(data->words[i], emoji);
    if (emoji && faces->places.count <= FACES_ANIMALS) faces->style = FACES_OF_ANIMALS;
    if (words_fit) faces->style = FACES_OF_WORDS;
    return words_fit || faces->places.count <= FACES_MOST
               ? NULL
               : "the board has more kinds than two letters can tell apart";
}

void faces_free(face_set *faces) {
    free(faces->places.kinds);
    faces->places.kinds = NULL;
}

tile_face faces_of(const face_set *faces, int32_t kind) {
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    tile_face face = {.place = look_place(&faces->places, kind)};
    char code[3] = {0};
    const char *text = code;
    if (faces->style == FACES_OF_ANIMALS) {
        text = animals[face.place];
    } else if (faces->style == FACES_OF_WORDS) {
        text = faces->data->words[kind - 1];
    } else if (face.place < 26) {
        code[0] = letters[face.place];
    } else {
        code[0] = letters[(face.place - 26) % 52];
        code[1] = letters[((face.place - 26) / 52 + 52) % 62];
    }
    face.is_picture = strncmp(text, "\xf0\x9f", 2) == 0; /* U+1F000 to U+1FFFF */
    snprintf(face.text, sizeof face.text, "%s%s", text, text_width(text) < 2 ? " " : "");
    return face;
}
