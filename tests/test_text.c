/* Escaping users' text, and parsing it. */
#include "testing.h"
#include "text.h"

static const char *written(void (*write)(FILE *, const char *), const char *text) {
    static char buffer[256];
    FILE *stream = fmemopen(buffer, sizeof buffer, "w");
    write(stream, text);
    fclose(stream);
    return buffer;
}

static void text_stays_text(void **state) {
    (void)state;
    assert_string_equal(written(text_write_terminal, "猫\033[2J\n\xFF\xC2\x9B"),
                        "猫\\x1b[2J\\x0a\\xff\\xc2\\x9b");
    assert_string_equal(written(text_write_json, "猫\"\\\n\t\xFF"),
                        "\"猫\\\"\\\\\\n\\u0009\\ufffd\"");
    assert_string_equal(written(text_write_xml, "<a b='\"'>&\1"),
                        "&lt;a b=&#39;&quot;&#39;&gt;&amp;\\x01");
    assert_string_equal(written(text_write_csv, "plain"), "plain");
    assert_string_equal(written(text_write_csv, "=a,\"b\""), "\"'=a,\"\"b\"\"\"");
}

static void only_well_formed_utf8_decodes(void **state) {
    (void)state;
    uint32_t decoded;
    for (uint32_t code = 0; code <= 0x10FFFF; code++) {
        char bytes[4];
        const size_t length = text_encode(code, bytes);
        const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
        assert_int_equal(text_decode(bytes, length, &decoded), surrogate ? 0 : length);
        assert_true(surrogate || decoded == code);
        assert_int_equal(text_decode(bytes, length - 1, &decoded), 0);
    }
    assert_int_equal(text_decode("\xC0\x80", 2, &decoded), 0);
    assert_int_equal(text_decode("\xE0\x80\x80", 3, &decoded), 0);
    assert_int_equal(text_decode("\xF4\x90\x80\x80", 4, &decoded), 0);
}

static void parsing_is_strict(void **state) {
    (void)state;
    static const char *const bad[] = {"",    " 1",    "1 ",    "1e", "0x10", "--1",
                                      "inf", "1e999", "1,2,3", "8x", "0x3",  "3x16385"};
    int64_t integer;
    double real;
    int rows, cols;
    llk_pos at;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_false(text_parse_integer(bad[i], INT64_MIN, INT64_MAX, &integer));
        assert_false(text_parse_real(bad[i], &real));
        assert_false(text_parse_size(bad[i], &rows, &cols));
        assert_false(text_parse_position(bad[i], &at));
        assert_false(text_parse_turns(bad[i], &rows));
    }
    assert_false(text_parse_integer("11", 0, 10, &integer));
    assert_true(text_parse_integer("-7", -7, 0, &integer) && integer == -7);
    assert_true(text_parse_size("8×18", &rows, &cols) && rows == 8 && cols == 18);
    /* 2^32 must not wrap round to a cell of the board. */
    assert_true(text_parse_position("-1,4294967296", &at) && at.row == -1 && at.col == INT32_MAX);
}

static void suggests_only_what_is_near(void **state) {
    (void)state;
    static const char *const names[] = {"link", "hint", "replay"};
    assert_string_equal(text_suggest("lnik", names, 3), "link");
    assert_string_equal(text_suggest("HINTS", names, 3), "hint");
    assert_string_equal(text_suggest("rep", names, 3), "replay");
    assert_null(text_suggest("benchmark", names, 3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(only_well_formed_utf8_decodes),
        cmocka_unit_test(parsing_is_strict),
        cmocka_unit_test(suggests_only_what_is_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
