/* Boards kept as nested lists: source code, JSON and print-outs. */
#include "board_text.h"
#include "testing.h"

#define NUMBERS "1 2 ./. 2 1"
#define LETTERS "A B ./. B A"

static void reads_python(void **state) {
    (void)state;
    READS(CASE("[[1, 2, None], [None, 2, 1]]", NUMBERS), CASE("((1, 2, 0), (0, 2, 1))", NUMBERS),
          CASE("[1, 2, 0]\n[0, 2, 1]\n", NUMBERS), CASE("llk = [[1, 2, 0], [0, 2, 1]]", NUMBERS),
          CASE("(1, 2, 0)\n(0, 2, 1)\n", NUMBERS),
          CASE("Bob's board (level 3):\nrow 0: [1, 2, 0]\nrow 1: [0, 2, 1]\n", NUMBERS),
          CASE("[INFO] [1, 2, 0]\n[INFO] [0, 2, 1]\n", NUMBERS),
          CASE("0 [1, 2, 0]\n1 [0, 2, 1]\n", NUMBERS), CASE("[[1 2 0]\n [0 2 1]]\n", NUMBERS),
          CASE("[[1. 2.\n  nan]\n [nan 2.\n  1.]]\n", NUMBERS),
          CASE("[['A' 'B' '']\n [' ' 'B' 'A']]", LETTERS),
          CASE("[[b'A', u'B', '.'], ['.', 'B', 'A']]", LETTERS),
          CASE("array([[ 1,  2, -1],\n       [-1,  2,  1]], shape=(2, 3), dtype=int8)", NUMBERS),
          CASE("tensor([[1., 2., 0.],\n        [0., 2., 1.]], device='cuda:0')", NUMBERS),
          CASE("[array([1, 2, 0], dtype=int8), array([0, 2, 1], dtype=int8)]", NUMBERS),
          CASE("[[np.int64(1), np.int64(2), np.int64(0)], [0, 2, np.str_('1')]]", NUMBERS),
          CASE("import numpy as np\nROWS, COLS = 2, 3\nb: list[list[int]] = np.array([\n"
               "  # don't [edit], please\n  [1, 2, 0],  # top, (first)\n  [0, 2, 1],\n])\nprint(b, "
               "1)\n",
               NUMBERS),
          CASE("b = [\n  \"AB.\",\n  \".BA\",\n]\n", LETTERS), CASE("['1 2 0', '0 2 1']", NUMBERS),
          CASE("b = [[1, 2, 0], [0, 2, 1]]\nprint(f'next: {m}', rf'a {b[0]} c', f\"{m!r}\")\n",
               NUMBERS),
          CASE("print(f\"\"\"it's [\n{m}\"\"\")\nb = [[1, 2, 0], [0, 2, 1]]\n", NUMBERS),
          CASE("[list('AB.'), list('.BA')]", LETTERS),
          CASE("[[‘A’，‘B’，‘’]，[‘’，‘B’，‘A’]]", LETTERS),
          CASE("[[1, #, 1], [#, 2, #]]", "1 # 1/# 2 #"),
          CASE("[[1 # 1]\n [# 2 2]]", "1 # 1/# 2 2"));
}

static void reads_c_and_its_relatives(void **state) {
    (void)state;
    READS(CASE("#include <x.h>\n/* a [b\n c */\nstatic const int m[R][C] "
               "=\n{\n{1,2,0},\n{0,2,1}\n};\n",
               NUMBERS),
          CASE("int m[2][3] = {1, 2, 0, 0, 2, 1};", NUMBERS),
          CASE("int m[] = {\n1, 2, 0,\n0, 2, 1\n};", NUMBERS),
          CASE("int main(void) {\n int a[2][3] = {{1,2,0},{0,2,1}};\n printf(\"%d\", a[0][0]);\n "
               "return 0;\n}\n",
               NUMBERS),
          CASE("{1, 2, 0},\n{0, 2, 1},\n", NUMBERS),
          CASE("char m[2][4] = {\"AB.\", \".BA\"};", LETTERS),
          CASE("char m[][3] = {{'A','B','\\0'},{0,'B','A'}};", LETTERS),
          CASE("int[][] m = new int[][]{new int[]{1,2,0}, new int[] {0,2,1}};", NUMBERS),
          CASE("std::vector<std::vector<int>> m{{1,2,0},{0,2,1}};", NUMBERS),
          CASE("let m = vec![vec![1,2,0], vec![0,2,1]];", NUMBERS),
          CASE("A = [1 2 0; 0 2 1];", NUMBERS),
          CASE("const m = [[1,2,undefined],[,2,1]];\nexport default m;", NUMBERS),
          CASE("[\n  [ 1, 2, 0 ],\n  [\n    0, 2,\n    1\n  ]\n]", NUMBERS),
          CASE("[[1L, 2L, 0L], [0L, 2L, 1L]]", NUMBERS),
          CASE("{{1.0f, 2.f, 0.0f}, {0u, 2U, 1}}", NUMBERS),
          CASE("[[fox, owl], [owl, fox]]", "fox owl/owl fox"),
          CASE("board:\n  - [1, 2, 0]\n  - [0, 2, 1]\n", NUMBERS));
}

static void reads_json(void **state) {
    (void)state;
    READS(
        CASE("{\"name\":\"a [b\",\"rows\":2,\"cols\":3,\"layout\":[[1,2,null],[null,2,1]]}",
             NUMBERS),
        CASE("{\"moves\":[[0,0],[1,2]],\"state\":{\"board\":[[1,2,0],[0,2,1]]},\"tags\":[]}",
             NUMBERS),
        CASE("{\"size\":[2,3],\"x\":[[1,2,0],[0,2,1]]}", NUMBERS),

        CASE("{\"tiles\":[1,2,0,0,2,1],\"width\":3,\"height\":2}", NUMBERS),
        CASE("{\"width\":640,\"height\":480,\"board\":[[1,2,0],[0,2,1]]}", NUMBERS),
        CASE("{\"rows\":[[1,2,0],[0,2,1]]}", NUMBERS),
        CASE("{\"columns\":[0,1,2],\"index\":[0,1],\"data\":[[1,2,0],[0,2,1]]}", NUMBERS),

        CASE("[[\"\\u732b\",\"\\ud83d\\udc36\"],[\"🐶\",\"猫\"]]", "猫 🐶/🐶 猫"),
        CASE("[[[1,2,0],[0,2,1]]]", NUMBERS), CASE("[[1],[1]]", "1/1"), CASE("[[1,1]]", "1 1"),
        CASE("[1,2,0,0,2,1]", NUMBERS, {.rows = 2, .cols = 3}), CASE("[\"A\",\"A\"]", "A A"),
        CASE("[\"AB\",\"CD\",\"CD\",\"AB\"]", "AB CD/CD AB", {.rows = 2, .cols = 2}),
        CASE("[\"cat\",\"dog\",\"dog\",\"cat\"]", "cat dog dog cat"),
        CASE("{\"llk\":1,\"cells\":[[\"0\",\"*\",\"01\"],[\".\",\"#\",\"Ａ\"]]}", "0 * 01/. # Ａ"));
    READS(CASE("{\"llk\":1,\"cells\":[[\"a\",\"\",\" \",\"a\"]]}", "a . . a"),
          CASE("{\"llk\":1,\"cells\":[[\"a\",null,NaN,None,\"a\"]]}", "a . . . a"),
          CASE("{\"llk\":1,\"cells\":[[2, ,2]]}", "2 . 2"),
          CASE("{\"llk\":1,\"cells\":[[\"null\",null,\"null\"]]}", "null . null"));
    SAYS(CASE("{\"llk\":1,\"turns\":\"any\",\"ring\":false,\"shift\":\"up\",\"cells\":[[1,1]]}",
              "turns=any ring=no shift=up"));
}

static void refuses_what_is_not_one_grid(void **state) {
    (void)state;
    REFUSES(
        CASE("[\n[1,2],\n[2,1,3]\n]", "f:3: row 1 has 3 cells, but row 0 has 2"),
        CASE("[1,2]\n[2]\n", "f:2: row 1 has 1 cell"), CASE("[[1,2],[]]", "row 1 has 0 cells"),
        CASE("[[1,2],\n[2,1]", "f:1: the '[' on this line is never closed"),
        CASE("[[1,2],[2,1]]]", "closes nothing"), CASE("[[1,2},[2,1]]", "does not close"),
        CASE("[[\"a,2],[2,1]]", "a quote is not closed"), CASE("[[1,2],3,[2,1]]", "mixes rows"),
        CASE("[[0]*6 for _ in range(4)]", "only plain data"), CASE("[[1,2 3],[2,1,3]]", "f:1:"),
        CASE("[[1,2 3],[2,1]]", "a comma is missing"),
        CASE("{\"tiles\":[\"cat\",\"dog\"],\"level\":[[1,2,0],[0,2,1]]}", "the file holds 2 lists"),
        CASE("[[1,1],[2,2]]\n[[3,3],[4,4]]", "f:2: the file holds 2 lists"),
        CASE("[1,1]\n[2,2]\n\n[3,3]\n[4,4]", "f:4: the file holds 2 lists"),
        CASE("[[[1,1],[2,2]],[[3,3],[4,4]]]", "the file holds 2 lists"),
        CASE("[[{\"kind\":1},{\"kind\":1}],[{\"kind\":2},{\"kind\":2}]]", "f:1:"),
        CASE("[{\"row\":0,\"col\":0,\"kind\":1},{\"row\":0,\"col\":1,\"kind\":1}]", "f:1:"),
        CASE("[1][2]\n[2][1]\n", "brackets of its own"), CASE("[]", "no board here"),
        CASE("[[1 2 ... 2 1]\n [1 2 ... 2 1]]", "left out"),
        CASE("[[1, <2 empty items>, 1]]", "left out"),
        CASE("[[1, 1, ... 5 more items]]", "left out"), CASE("[ [Array], [Array] ]", "f:1:"),
        CASE("[1,2]\n[2,1]\n3,3\n", "f:"), CASE("[1 2; 2]", "differs in length"),
        CASE("int m[3][3] = {{1,2,0},{0,2,1}};", "the size as 3x3, but the board is 2x3"),
        CASE("{\"rows\":3,\"cols\":3,\"grid\":[[1,2,0],[0,2,1]]}", "the size as 3x3"),
        CASE("3 3\n[[1,2,0],[0,2,1]]", "f:1: this gives the size"),
        CASE("[\"AB.\",\".B\",\"CC.\"]", "f:1:"),
        CASE("{\"llk\":2,\"cells\":[[1,1]]}", "'2' is not a value"),
        CASE("[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[1", "nested deeper than the limit of 32"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_python),
        cmocka_unit_test(reads_c_and_its_relatives),
        cmocka_unit_test(reads_json),
        cmocka_unit_test(refuses_what_is_not_one_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
