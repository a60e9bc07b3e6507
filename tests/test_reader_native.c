/* The native form, Moving AI maps, encodings and limits. */
#include "board_text.h"
#include "testing.h"
#include <stdlib.h>
#include <string.h>

#define TWO_BY_TWO "llk 1 rows=2 cols=2\n1 2\n2 1\n"
#define MAP "type octile\nheight 2\nwidth 4\nmap\n"

static board_file read_text(const char *text, const board_overrides *overrides) {
    FILE *stream = fmemopen((void *)text, strlen(text), "rb");
    board_file file;
    assert_true(board_file_read_stream(&file, stream, "f", overrides, NULL));
    fclose(stream);
    return file;
}

static void reads_every_field(void **state) {
    (void)state;
    board_file file =
        read_text("# a comment\n" TWO_BY_TWO "\n"
                  "llk 1 cols=3 rows=1 x-by=me turns=any ring=no shift=inward-x name=猫 "
                  "seed=18446744073709551615\n"
                  "b # a\n"
                  "expect link 0,0 -1,2 no\nexpect turns 0,0 0,2 none\n"
                  "expect moves 7\nexpect solvable yes\n",
                  NULL);
    assert_int_equal(file.count, 2);
    const board_data *first = &file.boards[0], *second = &file.boards[1];
    assert_true(first->rules.max_turns == 2 && first->rules.ring && !first->has_seed &&
                !first->words);
    assert_memory_equal(first->cells, ((int32_t[]){1, 2, 2, 1}), 4 * sizeof(int32_t));
    assert_int_equal(second->line, 6);
    assert_true(second->rules.max_turns == LLK_ANY_TURNS && !second->rules.ring);
    assert_true(second->rules.shift == LLK_SHIFT_INWARD_X && second->seed == UINT64_MAX);
    assert_string_equal(second->name, "猫");
    assert_memory_equal(second->cells, ((int32_t[]){1, LLK_WALL, 2}), 3 * sizeof(int32_t));
    assert_string_equal(second->words[0], "b");
    assert_int_equal(second->expect_count, 4);
    const board_expect *expects = second->expects;
    assert_true(expects[0].type == EXPECT_LINK && expects[0].pair.b.row == -1 && !expects[0].value);
    assert_true(expects[1].type == EXPECT_TURNS && expects[1].value == -1 && expects[1].line == 9);
    assert_true(expects[2].value == 7 && expects[3].type == EXPECT_SOLVABLE && expects[3].value);
    board_file_free(&file);
}

static void known_answers_follow_their_tiles(void **state) {
    (void)state;
    board_file file =
        read_text("llk 1 rows=3 cols=4\n. . . .\n. 1 1 .\n. . . .\nexpect link 1,1 1,2 yes\n",
                  &(board_overrides){.transpose = true, .trim = true});
    assert_true(file.boards->rows == 2 && file.boards->cols == 1);
    assert_memory_equal(&file.boards->expects->pair, (&(llk_pair){{0, 0}, {1, 0}}),
                        sizeof(llk_pair));
    board_file_free(&file);
}

static void any_other_word_is_a_kind(void **state) {
    (void)state;
    READS(CASE("llk 1 rows=2 cols=4\n# 0 * -1\n01 1 . None\n# a comment\n", "# 0 * -1/01 1 . None"),
          CASE("llk 1 rows=2 cols=2\nexpect llk\nllk expect\n", " expect llk/ llk expect"),
          CASE("expect,moves,3\nllk,1,rows=2\n", " expect moves 3/ llk 1 rows=2"),
          CASE("llk 1 rows=1 cols=3\n0 x 1", ". # 1", {EMPTY("0"), WALL("x")}));
}

static void refuses_broken_files(void **state) {
    (void)state;
    REFUSES(CASE("llk 1 rows=2\n1\n1\n", "f:1: the header lacks cols="),
            CASE("llk 1\n1 1\n", "lacks rows="),
            CASE("llk rows=1 cols=2\n1 1\n", "lacks its version"),
            CASE("LLK 1 rows=1 cols=2\n1 1\n", "f:1:"),
            CASE("llk 1 rows 1 cols 2\n1 1\n", "not KEY=VALUE"),
            CASE("llk 1 rows=1 cols=2 rign=no\n1 1\n", "unknown key 'rign'"),
            CASE("llk 1 rows=1 cols=2 rows=1\n1 1\n", "rows is given twice"),
            CASE("llk 1 rows=0 cols=2\n", "rows must be"),
            CASE("llk 1 rows=1 cols=16385\n", "cols must be"),
            CASE("llk 1 rows=1 cols=2 turns=-1\n1 1\n", "turns must be"),
            CASE("llk 1 rows=1 cols=2 ring=maybe\n1 1\n", "ring must be"),
            CASE("llk 1 rows=1 cols=2 seed=18446744073709551616\n1 1\n", "seed must be"),
            CASE("llk 1 rows=2 cols=3\n1 . 1\nexpect moves 1\n", "f:3: the board ends after 1 row"),
            CASE("llk 1 rows=2 cols=4\n1 . . 1\n" TWO_BY_TWO, "f:3: the board ends after 1 row"),
            CASE("llk 1 rows=2 cols=2\n1 2\n# a long comment\n2 1\n", "comments stand outside"),
            CASE(TWO_BY_TWO "1 1\n", "f:4: line 1 says rows=2"),
            CASE(TWO_BY_TWO "# 1\n", "f:4: this looks like one more row"),
            CASE(TWO_BY_TWO "expect moves none\n", "f:4: write"),
            CASE(TWO_BY_TWO "expect link 0,0 1,1 yes no\n", "f:4: write"),
            CASE("A title\n" TWO_BY_TWO, "f:1: only comments"));
}

static void reads_maps(void **state) {
    (void)state;
    READS(CASE(MAP ".GS@\r\nOTW.\r\n", ". . . #/# # # ."),
          CASE(MAP "..W.\n....\n", ". . . ./. . . .", {EMPTY("W")}));
    SAYS(CASE(MAP "....\n@@@@\n", "0 tiles, 4 empty, 4 walls; turns=2 ring=no"));
    REFUSES(CASE(MAP "....\n", "ends after 1 of its 2 rows"),
            CASE(MAP "....\n...\n", "f:6: this row has 3"),
            CASE(MAP "....\n..x.\n", "f:6: unknown terrain 'x'"),
            CASE(MAP "....\n....\n....\n", "f:7: more rows"),
            CASE("type octile\nheight 99999\nwidth 1\nmap\n", "f:2: height must be"));
}

#define READ_BYTES(bytes) board_text_read(bytes, sizeof(bytes) - 1, NULL)

static void reads_any_common_encoding(void **state) {
    (void)state;
    READS(CASE("1 2\r2 1\r", "1 2/2 1"), CASE("1,2\r\r\n2,1\r\r\n\x1A", "1 2/2 1"),
          CASE("\xEF\xBB\xBF" TWO_BY_TWO, "1 2/2 1"), CASE("1\u00A02\u200B\n2 1\n", "1 2/2 1"),
          CASE("\xC3\xA8\xA3\xAC\xB9\xB7\r\n\xB9\xB7\xA3\xAC\xC3\xA8\r\n", "猫 狗/狗 猫"),
          CASE("\xC3\xA8,\xC3\xA8\n\x81\x7C,\x81\x7C\n\xB9\xB7,\xB9\xB7\n", "猫 猫/亅 亅/狗 狗"),
          CASE("b\xE4r;\xE9\n\xE9;b\xE4r\n", "bär é/é bär"));
    assert_string_equal(READ_BYTES("\xFF\xFE\x2B\x73\t\0\x3D\xD8\x36\xDC"), "猫 🐶");
    assert_string_equal(READ_BYTES("\xFE\xFF\x73\x2B\0\t\xD8\x3D\xDC\x36"), "猫 🐶");
    assert_string_equal(READ_BYTES("A\0 \0A\0\n\0"), "A A");
    assert_string_equal(READ_BYTES("\xFF\xFE\0\0A\0\0\0A\0\0\0"), "A A");
    assert_null(READ_BYTES("\xFF\xFEx\0\n\0x"));
    assert_non_null(strstr(board_text_messages(), "f:2: the UTF-16LE text is broken"));
    assert_null(READ_BYTES("1 2\n2\0 1\n"));
    assert_non_null(strstr(board_text_messages(), "f:2: this is not text"));
    REFUSES(CASE("猫狗\n狗猫\n猫\xE7\x8C", "f:3: byte 0xe7 is not valid UTF-8"),
            CASE("PK\3\4", "save it as CSV"));
}

/* Reads `piece` repeated, between `before` and `after`. */
static bool reads_repeated(const char *before, const char *piece, size_t count, const char *after) {
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    fputs(before, stream);
    for (size_t i = 0; i < count; i++) fputs(piece, stream);
    fputs(after, stream);
    fclose(stream);
    const bool ok = board_text_read(text, size, NULL) != NULL;
    free(text);
    if (!ok) assert_non_null(strstr(board_text_messages(), "limit"));
    return ok;
}

static void limits_are_exact(void **state) {
    (void)state;
    for (size_t over = 0; over <= 1; over++) {
        const size_t side = LLK_MAX_SIDE + over;
        assert_int_equal(reads_repeated("", "1 ", side, ""), !over);
        assert_int_equal(reads_repeated("", "A", side, ""), !over);
        assert_int_equal(reads_repeated("", "1,1\n", side, ""), !over);
        assert_int_equal(reads_repeated("[", "[1,1],", side, "]"), !over);
        assert_int_equal(reads_repeated("[[", "1,", side, "]]"), !over);
        assert_int_equal(reads_repeated("1 ", "7", 1024 + over, ""), !over);
        assert_int_equal(reads_repeated("[[1,\"", "x", 1024 + over, "\"]]"), !over);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_field),
        cmocka_unit_test(known_answers_follow_their_tiles),
        cmocka_unit_test(any_other_word_is_a_kind),
        cmocka_unit_test(refuses_broken_files),
        cmocka_unit_test(reads_maps),
        cmocka_unit_test(reads_any_common_encoding),
        cmocka_unit_test(limits_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
