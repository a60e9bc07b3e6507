/* Boards as games, contests, spreadsheets and Tiled keep them, and the warnings on doubtful ones.
 */
#include "board_text.h"
#include "testing.h"
#include <stdlib.h>
#include <string.h>

#define NUMBERS "1 2 ./. 2 1"
#define WORDS "cat dog owl/owl dog cat"
#define SIZE(height, width) .rows = (height), .cols = (width)

static void spaces_may_be_empty_cells(void **state) {
    (void)state;
    READS(CASE("XX XXX\nX    X\n XXX X\n", "X X . X X X/X . . . . X/. X X X . X"),
          CASE("XXXX\nX  X\n XX\n", "X X X X/X . . X/. X X ."), CASE(" XX\nXX \n", ". X X/X X ."),
          CASE("    \nX  X\n XX \n", ". . . ./X . . X/. X X ."),
          CASE("AB CA\nB   C\n", "A B . C A/B . . . C"),
          CASE("ab ca\nb   c\n", "a b . c a/b . . . c"),
          CASE("12 31\n2   3\n 44  \n", "1 2 . 3 1/2 . . . 3/. 4 4 . ."),
          CASE("Level 1\n#####\n#A A#\n#####\n", "# # # # #/# A . A #/# # # # #"),
          CASE("猫狗　猫\n　狗兔兔\n", "猫 狗 . 猫/. 狗 兔 兔"),
          CASE("[\"XX X\",\"X  X\"]", "X X . X/X . . X"), CASE("2 3\nX X  \nX X\n", "X . X/X . X"),
          CASE("XX X  \nX  X  \n", "X X . X/X . . X", {SIZE(2, 4)}),
          CASE("A B\nB A\n", "A . B/B . A", {EMPTY(" ")}),
          CASE("A,B\nB,A\n", "A B/B A", {EMPTY(" ")}));
    READS(CASE("2 3\n252\n 5 \n", "2 5 2/. 5 ."),
          CASE(" X    X\n   X  X\n", ". X . . . . X/. . . X . . X"),
          CASE("4 2\n1  1\n22  \n1 1 4 1\n", "1 . . 1/2 2 . ."));
    REFUSES(CASE("CDCC\nCD  \n", "pass --empty ' '"));
    SAYS(CASE("XX X\n\nX  X\n", "pass --empty ' '"), CASE("AB CD\nA  BC\nD  EF\n", "--empty ' '"));
    READS(CASE("XX X\n\nX  X\n", "X X . X/. . . ./X . . X", {EMPTY(" ")}));
    REFUSES(CASE("AB C\nC  A\n D\n", "pass --empty ' '"),
            CASE("2 5\n1 2 3\n3 2 1\n", "size as 2x5"));
    QUIETLY_READS(CASE("AA B\nB AA\n", "AA B/B AA"), CASE(" 1 10\n10  1\n", "1 10/10 1"),
                  CASE("I II\nII I\n", "I II/II I"), CASE("X X\nX X\n", "X X/X X"),
                  CASE("  a  # \n  #  a \n", "a #/# a"), CASE(" AB\nBA\n", "A B/B A"),
                  CASE("cat  horse\nhorse  cat\n", "cat horse/horse cat"));
    /* A wholly empty edge. */
    SAYS(CASE("AB  \nBA  \n", "pass --empty ' '"), CASE(" AB\n BA\n", "pass --empty ' '"),
         CASE("    \nABBA\nCDDC\n", "pass --empty ' '"),
         CASE("A B\nB A\n   \n", "pass --empty ' '"), CASE("猫狗　\n狗猫　\n", "pass --empty ' '"));
    QUIETLY_READS(CASE("    \nABBA\n", ". . . ./A B B A", {EMPTY(" ")}),
                  CASE("A B \nB A \n", "A B/B A"), CASE(" AB.\n .BA\n", "A B ./. B A"),
                  CASE(" AB\n BA\n", "A B/B A", {SIZE(2, 2)}));
    READS(CASE("I  III  I\nIV  IV  I\n", "I III I/IV IV I"));
}

static void queries_may_follow_a_sized_grid(void **state) {
    (void)state;
    QUIETLY_READS(CASE("2 3\n1 2 0\n0 2 1\n2\n1 1 2 3\n1 2 2 2\n0 0\n", NUMBERS),
                  CASE("1\n2 3\n120\n021\n\n1 1 2 3\n", NUMBERS),
                  CASE("2 3 1\n120\n021\n1 1 2 3\n", NUMBERS),
                  CASE("2 4\n1 2 2 1\n3 0 0 3\n1\n1 1 1 4\n", "1 2 2 1/3 . . 3"),
                  CASE("3 2\n1 2\n3 3\n2 1\n1\n1 1 3 2\n", "1 2/3 3/2 1"),
                  CASE("4 2\nXX X \n   X\n1 1 4 1\n0 0 0 0\n0 0\n", "X X . X/. . . X"));
    /* One row too many or too few is no query. */
    REFUSES(CASE("2 3\n1 2 0\n0 2 1\n3 3 0\n", "size as 2x3"),
            CASE("3 3\n1 2 0\n0 2 1\n1\n1 1 2 3\n", "f:"));
}

static void a_flat_list_takes_its_shape(void **state) {
    (void)state;
    QUIETLY_READS(
        CASE("{\"b\":{\"x\":[1,2,0,0,2,1],\"shape\":[2,3]},\"score\":3}", NUMBERS),
        CASE("{\"data\": [\n1,\n2,\n0,\n0,\n2,\n1],\"shape\": [\n2.0,\n\"3\"]}", NUMBERS),
        CASE("shape = (2, 3)\ndata = [1, 2, 0, 0, 2, 1]\n", NUMBERS),
        CASE("{\"shape\":[3,2],\"x\":[[1,2,0],[0,2,1]]}", NUMBERS),
        CASE("{\"dim\":[9],\"cells\":[1,2,0,0,2,1]}", NUMBERS, {SIZE(2, 3)}),
        CASE("{\"width\":640,\"height\":480,\"map\":[1,2,0,0,2,1]}", NUMBERS, {SIZE(2, 3)}),
        CASE("[1,2,2,1]", "1 2 2 1"));
    const char *const by_columns = "{\"shape\":[2,3],\"order\":\"F\",\"data\":[1,0,2,2,0,1]}";
    SAYS(CASE(by_columns, "pass --size 3x2 --transpose"));
    QUIETLY_READS(CASE(by_columns, NUMBERS, {SIZE(3, 2), .transpose = true}),
                  CASE("{\"rows\":3,\"cols\":2,\"map\":[1,2,0,0,2,1]}", NUMBERS, {SIZE(2, 3)}));
    SAYS(CASE("{\"w\":3,\"h\":2,\"slots\":[1,2,0,0,2,1]}", "warning: the list is flat"),
         CASE("a = np.array([1,2,0,0,2,1]).reshape(2, 3)", "with --size RxC"));
    REFUSES(CASE("{\"shape\":[2,4],\"data\":[1,2,0,0,2,1]}", "the size as 2x4"),
            CASE("{\"width\":640,\"height\":480,\"map\":[1,2,0,0,2,1]}", "--size RxC"));
}

static void padded_titles_are_no_rows(void **state) {
    (void)state;
    QUIETLY_READS(CASE("REPORT;;\n;;\ncat;dog;owl\nowl;dog;cat\n", WORDS),
                  CASE("关卡报告\t\t\n\t\t\ncat\tdog\towl\nowl\tdog\tcat\n", WORDS),
                  CASE(",My levels,\nby Ann,,\n,,\ncat,dog,owl\nowl,dog,cat\n,,\nPage,,\n", WORDS),
                  CASE("Animals,,\n,,\ncat,dog,owl\nowl,dog,cat\n,,\nby Ann,,\n", WORDS),
                  CASE(",,\n,My level,\n,,\ncat,dog,owl\nowl,dog,cat\n", WORDS),
                  CASE(",,\ncat,,\ncat,dog,dog\n", ". . ./cat . ./cat dog dog"),
                  CASE("Level report,,\ncat,dog,owl\nowl,dog,cat\n", WORDS),
                  CASE("cat,,\n,,\ncat,dog,dog\n", "cat . ./. . ./cat dog dog"));
    READS(CASE("cat,,\nowl,dog,dog\nowl,,\n", "cat . ./owl dog dog/owl . ."));
}

static void warns_and_shows_the_way_out(void **state) {
    (void)state;
    const char *const places = "0 0\n0 1\n0 2\n1 0\n1 1\n1 2\n";
    SAYS(CASE("1\t2\t\n2\t1\t\n", "keep it with --size 2x3"), CASE("1,1,\n", "--size 1x3"),
         CASE("Level 3,,\ncat,,\n,cat,\n", "--size 2x3"), CASE("A?\n?A\n", "--empty '?'"),
         CASE("[[\"a\",\"??\"],[\"??\",\"a\"]]", "--empty '?\?'"),
         CASE("AB0\n0BA\nAA0\n0CC\n", "among letters, so it may be a kind: pass --empty none"),
         CASE(places, "x y positions"), CASE("X,Y,kind\n1,1,7\n2,1,7\n", "x y positions"),
         CASE("id,row,col,tile\n1,1,1,cat\n2,1,2,cat\n", "x y positions"),
         CASE("0 0 7\n1 0 8\n2 0 9\n0 1 9\n1 1 8\n2 1 7\n", "positions"),
         CASE("(3, 1)\n(5, 2)\n(1, 1)\n(7, 4)\n(2, 6)\n(3, 3)\n", "positions"),
         CASE("{\"ice\":[0,1,0,0,0,0],\"map\":[[1,2,0],[0,2,1]]}", "size (ice, 6 items, line 1)"),
         CASE("board = ['AB.', '.BA']\nlocks = ['.x.', '...']\n", "--select locks"),
         CASE("[{\"map\":[[1,1]]},{\"map\":[[1,1],[2,2]],\"ice\":[0,0,0,1]}]", "ice",
              {.select = "2"}));
    REFUSES(CASE("0 0\n0 1\n0 2\n0 3\n0 4\n0 -1\n", "x y positions"));
    QUIETLY_READS(
        CASE("1\t2\t\n2\t1\t\n", "1 2 ./2 1 .", {SIZE(2, 3)}),
        CASE("1,1,\n", "1 1 .", {SIZE(1, 3)}), CASE("1,1,\n", "1 1", {SIZE(1, 2)}),
        CASE("Level 3,,\ncat,,\n,cat,\n", "cat . ./. cat .", {SIZE(2, 3)}),
        CASE("2,3\n1,2,\n2,1,\n", "1 2 ./2 1 ."), CASE("1, 2, 0,\n0, 2, 1,\n", NUMBERS),
        CASE("|1|2|\n|2|1|\n", "1 2/2 1"), CASE("1,2,3,\n3,2,1\n", "1 2 3/3 2 1"),
        CASE("A?\n?A\n", "A ./. A", {EMPTY("?")}), CASE("?.\n.?\n", "? ./. ?"),
        CASE("A0\n0A\n", "A 0/0 A", {EMPTY("none")}), CASE("A0A\n", "A . A"),
        CASE("cat 0\n0 cat\n", "cat ./. cat"), CASE("x y\ny x\n", "x y/y x"),
        CASE("1 1\n2 2\n3 3\n4 4\n5 5\n6 6\n", "1 1/2 2/3 3/4 4/5 5/6 6"),
        CASE("1 3\n2 1\n3 2\n2 3\n3 1\n1 2\n", "1 3/2 1/3 2/2 3/3 1/1 2"),
        CASE("{\"stars\":[5,9,12],\"by\":[\"Ann\",\"Bo\"],\"map\":[[1,2,0],[0,2,1]]}", NUMBERS));
    READS(CASE(places, ". ./. 1/. 2/1 ./1 1/1 2", {SIZE(6, 2)}));
    assert_null(strstr(board_text_messages(), "positions"));
}

static void a_refusal_never_compares_equal_widths(void **state) {
    (void)state;
    REFUSES(
        CASE("1,\n2\n1,\n", "f:2: this row does not end with a separator, but line 1 does"),
        CASE("slot1\n95 0\n120\n3 1\n", "this line does not belong with the rows"),
        CASE(",0,1,2\n0,7,8,9\n1,9,8,7\n2,5,5\n", "f:4: this row has 2 cells, but line 2 has 3"));
}

#define LAYER(rest) "{\"layers\":[{\"type\":\"tilelayer\",\"width\":3,\"height\":2," rest "}]}"
#define TMX(data) "<map>\n<layer name='a' width='3' height='2'>\n" data "</layer></map>"

static void reads_tiled_json(void **state) {
    (void)state;
    QUIETLY_READS(
        CASE(LAYER("\"data\":[1,2,0,0,2147483650,1]"), NUMBERS),
        CASE("{\"layers\":[{\"data\":[1,2,0,0,2,1],\"height\":2,\"width\":3},{\"objects\":"
             "[{\"height\":17,\"width\":40}]}],\"tilesets\":[{\"columns\":8}]}",
             NUMBERS));
#define ORIENTED(how)                                                                              \
    "{\"orientation\":\"" how                                                                      \
    "\",\"layers\":[{\"type\":\"tilelayer\",\"width\":3,\"height\":2,\"data\":[1,2,0,0,2,1]}]}"
    QUIETLY_READS(CASE(ORIENTED("orthogonal"), NUMBERS), CASE(ORIENTED("isometric"), NUMBERS));
    SAYS(CASE(ORIENTED("hexagonal"), "square grid"), CASE(ORIENTED("staggered"), "square grid"));
    REFUSES(CASE(LAYER("\"encoding\":\"base64\",\"data\":\"eJxj\""), "Tile Layer Format to CSV"),
            CASE(LAYER("\"chunks\":[{\"data\":[1,1]},{\"data\":[2,2]}]"), "turn Infinite off"));
}

static void reads_xml(void **state) {
    (void)state;
#ifdef HAVE_EXPAT
    QUIETLY_READS(
        CASE(TMX("<data encoding='csv'>\n1,2,0,\n0,1073741826,1\n</data>"), NUMBERS),
        CASE("\n<?xml version='1.0' encoding='GBK'?><a><r>120</r><x/><r>021</r></a>", NUMBERS),
        CASE("<a><about>A long\nstory</about><map>\n  1 2 0\n  0 2 1\n </map></a>", NUMBERS),
        CASE("<string-array><item>1,2,0</item><item>0，2，1</item></string-array>", NUMBERS),
        CASE("<level rows='2' cols='3'><tiles>1,2,0,0,2,1</tiles></level>", NUMBERS),
        CASE("<a><row>&lt;&amp; </row><row> &amp;&lt;</row></a>", "< & ./. & <"),
        CASE("<a>\n<row>1,2,0</row>\n<row>0,2,1</row>\n<b>", NUMBERS,
             {.first_line = 2, .last_line = 3}));
    SAYS(CASE("<a><tiles>1,2,0,0,2,1</tiles></a>", "--size RxC"),
         CASE("<map orientation='hexagonal'><layer width='2' height='1'><data "
              "encoding='csv'>1,1</data></layer></map>",
              "square grid"),
         CASE("<a><map>120\n021</map><ice>001\n000</ice></a>", "--select ice"));
    REFUSES(
        CASE(TMX("<data encoding='base64' compression='zlib'>eJxj</data>"), "f:3: this layer is"),
        CASE(TMX("<data><tile gid='1'/></data>"), "Tile Layer Format to CSV"),
        CASE(TMX("<data encoding='csv'><chunk>1,1</chunk></data>"), "turn Infinite off"),
        CASE(TMX("<data encoding='csv'>1,2,0,0,2</data>"), "the size as 2x3"),
        CASE("<a>\n<row>1,2,0</row>\n<row>0,2</row>\n<row>1,1,1</row></a>", "f:3: this row has 2"),
        CASE("<a>\n<row>1,2</row>\n<row>2,1</a>", "f:3: cannot read this as XML"),
        CASE("<a><row><v>12</v><v>21</v></row></a>", "an element for each cell"));
#else
    REFUSES(CASE(TMX("<data encoding='csv'>1,2,0,0,2,1</data>"), "needs expat"));
#endif
}

enum { PAIRS = 6000, WIDTH = 100 }; /* more kinds than the reader's table takes before it stops */

/* Two of each kind, with `last` for the very last cell. Returns the rows from kind 5999 on. */
static const char *read_many(const char *start, const char *prefix, const char *last,
                             board_overrides overrides) {
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    fputs(start, stream);
    for (int i = 0; i < 2 * PAIRS - 1; i++)
        fprintf(stream, "%s%d%c", prefix, i % PAIRS + 1, (i + 1) % WIDTH ? ' ' : '\n');
    fputs(last, stream);
    fclose(stream);
    const char *rows = board_text_read(text, size, &overrides);
    free(text);
    return rows ? strstr(rows, "5999") : "refused";
}

static void many_kinds_read_like_a_few(void **state) {
    (void)state;
    static const struct {
        const char *start, *prefix, *last;
        const char *expected, *warning;
    } cases[] = {
        {"", "", "6000", "5999 6000/1 2 ", NULL},
        {"Level 7000 of 9\n\n", "", "6e3", "5999 6000/1 2 ", NULL},
        {"Level 0\n", "k", "k6000", "5999 k6000/k1 ", NULL},
        {"", "", "7000", "5999 6000/1 2 ", "odd count: 6000, 7000\n"},
        {"", "", "cat", "5999 6000/1 2 ", "odd count: cat, 6000\n"},
        {"", "", "0", "5999 6000/1 2 ", "odd count: 6000\n"},
        {"llk 1 rows=120 cols=100\n", "", "cat", "5999 6000/1 2 ", NULL},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *got =
            read_many(cases[i].start, cases[i].prefix, cases[i].last, (board_overrides){0});
        assert_memory_equal(got, cases[i].expected, strlen(cases[i].expected));
        const char *warning = strstr(board_text_messages(), "warning");
        assert_true(cases[i].warning ? warning && strstr(warning, cases[i].warning) : !warning);
    }
    const board_overrides wall = {WALL("6000")};
    assert_memory_equal(read_many("", "", "6000", wall), "5999 #/1", 8);
    assert_memory_equal(read_many("llk 1 rows=120 cols=100\n", "", "6000", wall), "5999 #/1", 8);
}

/* Enough words that the reader looks ahead, in each form that does so. */
static void very_many_words_keep_their_places(void **state) {
    (void)state;
    enum { SIDE = 400, KINDS = SIDE * SIDE / 2 };
    static const char *const forms[][4] = {{"", ",", "\n", ""},
                                           {"llk 1 rows=400 cols=400\n", " ", "\n", ""},
                                           {"[[\"", "\",\"", "\"],[\"", "\"]]"},
                                           {"", " ", "/", ""}}; /* what each must give */
    char *texts[4];
    size_t sizes[4];
    for (int form = 0; form < 4; form++) {
        FILE *stream = open_memstream(&texts[form], &sizes[form]);
        for (int i = 0; i < 2 * KINDS; i++)
            fprintf(stream, "%sk%d", forms[form][!i ? 0 : i % SIDE ? 1 : 2], i * 7 % KINDS);
        fputs(forms[form][3], stream);
        fclose(stream);
    }
    for (int form = 0; form < 3; form++) {
        assert_string_equal(board_text_read(texts[form], sizes[form], NULL), texts[3]);
        assert_null(strstr(board_text_messages(), "warning"));
        free(texts[form]);
    }
    free(texts[3]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spaces_may_be_empty_cells),
        cmocka_unit_test(queries_may_follow_a_sized_grid),
        cmocka_unit_test(a_flat_list_takes_its_shape),
        cmocka_unit_test(padded_titles_are_no_rows),
        cmocka_unit_test(warns_and_shows_the_way_out),
        cmocka_unit_test(a_refusal_never_compares_equal_widths),
        cmocka_unit_test(reads_tiled_json),
        cmocka_unit_test(reads_xml),
        cmocka_unit_test(many_kinds_read_like_a_few),
        cmocka_unit_test(very_many_words_keep_their_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
