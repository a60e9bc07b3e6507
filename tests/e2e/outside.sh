#!/bin/bash
# Users' own functions, in each language, in files such as people really have.
# shellcheck source=tests/support/functions.sh
. "$(dirname "$0")/../support/functions.sh"

test_the_templates_pass_together() {
    needs python3 node javac perl
    perl -MTime::HiRes -e 1 2>/dev/null || needs Time::HiRes
    passes "$EXAMPLES"/{simple.c,my-bfs.cpp,global-map.cpp,bot.py,onet.js,LinkCheck.java,runner.pl}
    for language in C C++ Python JavaScript Java program; do has out "boards ($language)"; done
}

test_a_runner_written_from_the_protocol_page_alone() {
    cc "$ROOT/tests/protocol/second_runner.c" -o second
    cc -DFORGETFUL "$ROOT/tests/protocol/second_runner.c" -o forgetful
    passes ./second
    verify 1 ./forgetful
    has out 'forgetful disagrees with the oracle'
    run 0 llk-bench --folder . --sizes 4x6 --ops link --cores span --effort 0.01 --outside ./second
    grep -q '^second,link,.*,ok,' latest.csv
}

test_c_files_with_their_own_main_globals_and_prints() {
    local head='#include <stdio.h>\nint count = 1; int link(void) { return count; }\nvoid draw(void);\nint main(void) { draw(); }\n'
    from simple.c "s/^bool linked(.*/${head}static & puts(\"hello\"); getchar(); if (link() != 1) return 0;/" |
        as_windows_saves >'连连 看.c'
    from simple.c "s/^bool linked(.*/${head/1/2}& if (link() != 2) return 0;/; s/^bool/int/" >-x.c
    from global-map.cpp 's/^const int BLANK.*/#include <cstdio>\nusing namespace std;\nstruct Noisy { Noisy() { puts("hello"); } ~Noisy() { puts("hello"); } } noisy;\nvoid main() {}\n&/' >auto.cc
    passes '连连 看.c' -x.c auto.cc
    has out "auto.cc "
    lacks out hello
    lacks err hello
}

test_an_llk_core_in_cpp() {
    cat >my-core.cpp <<'CPP'
#include "llk_core.h"
#include <cstdio>
#include <stdexcept>
struct Noisy { Noisy() { puts("hello"); } ~Noisy() { puts("hello"); } } noisy;
static bool linked(const llk_grid *grid, void *, llk_pos a, llk_pos b) {
    if (grid->cols == 3) throw std::out_of_range("three columns");
    return true;
}
static bool supports(const llk_grid *grid) { return grid->rows == 1 && grid->ring && grid->max_turns == 2; }
const llk_core llk_core_any = {"any", "", 2, linked, supports};
CPP
    verify 1 my-core.cpp
    has out "exception std::out_of_range: three columns"
    has out "rows=1 cols=3"
    lacks out hello
    lacks out "shared state"
}

test_python_files_as_people_have_them() {
    needs python3
    mkdir a b
    cp "$EXAMPLES/bot.py" a/helper.py
    as_windows_saves >a/bot.py <<'PY'
from json import load
import sys
import helper
def linked(board, r1, c1, r2, c2):
    print("连连看", sys.stdin.read())
    return [(r1, c1), (r2, c2)] if helper.linked(board, r1, c1, r2, c2) else None
if __name__ == "__main__":
    input()
PY
    cat "$EXAMPLES/bot.py" - >b/bot.py <<'PY'
plain = linked
def load(board):
    global grid
    grid = [row[:] for row in board]
def linked(board, *cells):
    return plain(grid, *cells)
PY
    passes a/bot.py b/bot.py
    has out "a/bot.py "
    [ ! -e a/__pycache__ ]
}

test_javascript_in_each_kind_of_module() {
    needs node
    mkdir typed
    echo '{"type": "module"}' >typed/package.json
    from onet.js 's/^export //' >script.js
    from onet.js 's/^export \(.*\)/\1 console.log("hello");/; $ a module.exports = { linked };' |
        as_windows_saves >typed/common.js
    echo 'module.exports = require("./typed/../whole.cjs").linked; if (require.main === module) throw 1;' >single.js
    cp typed/common.js whole.cjs
    from onet.js 's/^export/export default/' >'a #1.mjs'
    cp "$EXAMPLES/onet.js" helper.js
    cat >loads.js <<'JS'
import { linked as plain } from "./helper.js";
let grid;
export const load = (board) => { grid = board.map((row) => [...row]); };
export const linked = (_, ...cells) => (plain(grid, ...cells) ? [cells] : null);
JS
    passes script.js typed/common.js single.js 'a #1.mjs' loads.js
}

test_scripts_for_a_browser() {
    needs node
    from onet.js 's/^export function linked/window.linked = function /' >page.js
    echo ';window.addEventListener("load", () => {}); new Image().src = document.getElementById("a").style.top + 1;' >>page.js
    from onet.js '$ a document.title = window.innerWidth;' >page.mjs
    from onet.js 's/^export //; $ a if (typeof window !== "undefined") throw new Error("not a page");' >either.js
    passes page.js page.mjs either.js
}

test_typescript_with_or_without_exports() {
    needs node esbuild
    mkdir 'my code'
    cp "$EXAMPLES/onet.js" 'my code/helper.ts'
    as_windows_saves >'my code/rule.ts' <<'TS'
import { linked as plain } from "./helper";
enum Cell { Empty }
export default (board: Cell[][], ...cells: [number, number, number, number]): boolean => plain(board, ...cells);
TS
    from onet.js 's/^export \(.*\)/\1 if ((r1 as number) === 2) throw new Error("two");/; 1 s/.*/type Unused = never;/' >script.ts
    verify 1 'my code/rule.ts' script.ts
    grep -q '^# rule  *ok .*(TypeScript)' out
    has out "Error: two (script.ts:9)"
}

test_java_with_packages_neighbours_a_module_and_another_name() {
    needs javac
    mkdir -p src/game/rules
    from LinkCheck.java '1 s/.*/package game.rules;/' >src/game/rules/LinkCheck.java
    echo 'module game { requires absent; }' | tee src/module-info.java >src/game/module-info.java
    echo 'package flat; public class Flat { public static int three = 3; }' >src/game/Flat.java
    as_windows_saves >'src/game/my 测试.java' <<'JAVA'
package game;
import game.rules.LinkCheck;
class First {}
public class Runner {
    static int[][] grid; // 地图
    static void load(int[][] board) { grid = board; }
    public static boolean linked(int[][] board, int r1, int c1, int r2, int c2) {
        System.out.println("hello");
        board[r1][c1] = 0; board[0] = board[0].clone();
        if (r1 == flat.Flat.three) throw new IllegalStateException("row\nthree");
        return LinkCheck.linked(grid, r1, c1, r2, c2);
    }
    public static void main(String[] arguments) { System.exit(1); }
}
JAVA
    verify 1 'src/game/my 测试.java'
    has out "java.lang.IllegalStateException: row three (my 测试.java:10)"
    has out "my 测试 changes the board"
    has out "rows=3 cols=1"
    has err hello
}

test_a_function_may_change_the_board_or_replace_its_rows() {
    needs python3 node
    from simple.c 's/^            return true;/{ board[r1][c1] = 0; board[r2] = board[0]; return true; }/' >c.c
    cat "$EXAMPLES/bot.py" - >py.py <<'PY'
plain = linked
def load(board):
    global kept
    kept = board[:]
def linked(board, r1, c1, r2, c2):
    assert all(ours is theirs for ours, theirs in zip(kept, board))
    answer = plain(board, r1, c1, r2, c2)
    board[r1][c1] = 0
    board[r1], board[r2] = board[0], None if c2 > 1 else tuple(board[r2])
    return answer
PY
    from onet.js 's/^export function linked/function plain/' >js.js
    cat >>js.js <<'JS'
function linked(board, r1, c1, r2, c2) {
    const answer = plain(board, r1, c1, r2, c2);
    board[r1][c1] = 0;
    board[r1] = board[0];
    board[r2] = c2 > 1 ? board[0] : Int32Array.of(1);
    return answer;
}
JS
    passes c.c py.py js.js "$EXAMPLES/bot.py"
    for name in c py js; do has out "$name changes the board"; done
    lacks out "bot changes"
}

test_a_wrong_answer_is_shrunk_shown_as_a_call_and_replays() {
    needs python3
    printf '%s\n' 'def linked(board, r1, c1, r2, c2):' '    return abs(r1 - r2) + abs(c1 - c2) == 1' >near.py
    echo 'int linked(int **b, int h, int w, int r1, int c1, int r2, int c2) { return r1 != r2 || c1 - c2 + 1u < 3; }' >near.c
    printf 'llk 1 rows=1 cols=5\n2 1 3 1 4\n' >board.llk
    verify 1 near.py near.c -- board.llk
    has out "#   board = [[0, 0, 0, 0, 0],"
    has out "#            [0, 1, 0, 1, 0],"
    grep -Eq '^#   linked\(board, 1, (1, 1, 3|3, 1, 1)\) should be true' out
    grep -Eq '^#   linked\(board, 3, 5, 1, (1, 1, 3|3, 1, 1)\) should be true' out
    mv out case.llk
    verify 1 near.c -- case.llk
    has out "1 core failed"
    verify 0 "$EXAMPLES/bot.py" -- case.llk
}

test_exceptions_and_exits_are_named() {
    needs python3 node
    from bot.py 's/^    ends = /    board[r1 + 2]\n&/' >index.py
    from bot.py '$ a def load(board): len(board) < 4 or exit(4)' >loads.py
    from onet.js 's/^export \(.*\)/\1 board[r1 + 2][0];/' >index.js
    printf '%s\n' '#!/bin/sh' 'echo ready; read -r board; echo ok; read -r ask; exit 5' >ends
    chmod +x ends
    verify 1 index.py loads.py index.js ends
    has out "IndexError: list index out of range (index.py:22)"
    has out "loads crashes in load: SystemExit: 4 (loads.py:"
    grep -q 'TypeError: .* (index.js:9)' out
    has out "its process ended: exit status 5"
}

ends_soon() {
    local tries=100
    while ps -o stat= -p "$1" | grep -q '^[^Z]'; do
        ((--tries)) || fail "process $1 is still there"
        sleep 0.1
    done
}

test_a_hang_is_named_and_leaves_no_process() {
    needs python3 ps
    cat >loops.py <<'PY'
import os, pathlib
def linked(board, r1, c1, r2, c2):
    if r1 == 2:
        pathlib.Path("pid").write_text(str(os.getpid()))
    while r1 == 2:
        pass
    return True
PY
    verify 1 loops.py -- --exhaustive 4 --rounds 0 --seconds 0.3
    has out "loops hangs (no answer in 0.3 s) on 1,0 0,0"
    ends_soon "$(cat pid)"
}

test_what_a_c_function_starts_ends_with_the_run() {
    needs ps
    from simple.c 's/^#include.*/&\n#include <stdio.h>\n#include <unistd.h>\nstatic int child;/
        s/^bool linked.*/& if (!child \&\& !(child = fork())) { sleep(100); _exit(0); } \
            FILE *pid = fopen("pid", "w"); fprintf(pid, "%d", child); fclose(pid);/' >forks.c
    verify 0 forks.c -- --exhaustive 2 --rounds 0
    ends_soon "$(cat pid)"
}

test_an_interrupted_run_leaves_no_folder() {
    needs python3
    printf '%s\n' 'def linked(board, r1, c1, r2, c2):' '    open("started", "w")' '    while True: pass' >slow.py
    mkdir -p own/outside
    set -m # a process group for the run, as a terminal gives it
    for signal in INT TERM KILL; do
        rm -f started
        LLK_BUILD=$PWD/own llk verify --outside slow.py --seconds 60 >/dev/null &
        for _ in {1..600}; do [ -e started ] || sleep 0.1; done
        [ -n "$(ls own/outside)" ]
        kill -s $signal -- -$!
        wait $! 2>/dev/null && fail "the run ended by itself"
        for _ in {1..600}; do
            [ -n "$(ls own/outside)" ] || break
            sleep 0.1
        done
        is <(ls -A own/outside) ''
    done
}

test_an_old_interpreter_is_blamed_for_its_version() {
    local llk
    llk=$(command -v llk)
    mkdir bin
    too_old() {
        printf '#!/bin/sh\nprintf "%s\\n"\n' "$2" >"bin/$1"
        chmod +x "bin/$1"
        run 2 env PATH="$PWD/bin:$PATH" PYTHON= "$llk" verify --outside "$EXAMPLES/$3"
        is err "$4 to run $EXAMPLES/$3"
    }
    too_old node v12.22.9 onet.js "Node.js 12.22.9 is too old: LLK needs Node.js 16 or later"
    too_old python3 '/bin/python\n3.6.15 (default)' bot.py "Python 3.6.15 is too old: LLK needs Python 3.7 or later"
    touch bin/javac && chmod +x bin/javac
    too_old java 'openjdk version 1.8.0_412' LinkCheck.java "Java 1.8.0 is too old: LLK needs Java 11 or later"
}

test_a_python_that_is_not_there_is_named() {
    PYTHON=python9 verify 2 "$EXAMPLES/bot.py"
    has err "bot.py: PYTHON= must name one program, and there is no 'python9'"
}

test_a_global_map_without_load_is_named_as_shared_state() {
    needs python3
    cat "$EXAMPLES/bot.py" - >keeps.py <<'PY'
plain, grid = linked, []
def linked(board, *cells):
    grid[:] = grid or board
    return plain(grid, *cells)
PY
    verify 1 keeps.py
    has out "The cause is shared state"
    has out "must fill it in"
}

test_files_that_cannot_be_used_say_why() {
    needs python3 node javac
    refused() {
        printf '%b\n' "$2" >"$1"
        verify 2 "$1"
        has err "$3"
    }
    refused a.py '\ndef linked(board:' "(a.py:2)"
    refused b.py 'def link(): pass' "it must define linked(board, r1, c1, r2, c2)"
    refused c.py 'input()' "__main__"
    refused d.py 'import absent_module' "No module named 'absent_module' (d.py:1)"
    refused a.js '\nfunction linked( {{' "(a.js:2)"
    refused b.js '\nexport function linked( {{' "(b.js:2)"
    refused c.js 'exports.other = 1' "it must export function linked"
    refused d.js 'export async function linked() {}' "without async"
    refused a.c '\nint linked(;' "a.c:2:"
    refused b.c 'int linked(int board[][32], int a, int b, int c, int d, int e, int f) { return 1; }' "it must define bool linked(int **board"
    refused c.c 'int main(void) { return 0; }' "it must define bool linked"
    refused d.c 'int far(void); int linked(int **b, int r, int c, int w, int x, int y, int z) { return far(); }' far
    refused A.java 'class A {\nint x = ; }' "A.java:2:"
    refused notes.txt 'text' "or an executable"
    printf '#!/bin/sh\necho hello\n' >chatty
    chmod +x chatty
    verify 2 chatty
    has err "it should reply 'ready', but wrote 'hello'"
}

test_a_missing_interpreter_gets_one_line() {
    local llk tool
    llk=$(command -v llk)
    mkdir bin
    for tool in sh awk; do ln -s "$(command -v $tool)" bin; done
    for tool in bot.py:python3 onet.js:nodejs LinkCheck.java:default-jdk; do
        run 2 env PATH="$PWD/bin" PYTHON= "$llk" verify --outside "$EXAMPLES/${tool%:*}"
        has err "${tool#*:}"
        [ "$(wc -l <err)" = 1 ]
    done
}

test_max_side_sets_the_largest_board() {
    from simple.c 's/^bool linked.*/& if (rows > 32 || cols > 32) return false;/' >fixed.c
    verify 0 fixed.c -- --exhaustive 0 --rounds 40
    LLK_MAX_SIDE=33 verify 1 fixed.c -- --exhaustive 0 --rounds 40
    grep -Eq '^llk 1 .*(rows|cols)=31 ' out
    LLK_MAX_SIDE=2 verify 2 fixed.c
    has err "MAX_SIDE="
    verify 2 fixed.c -- --turns 3
    has err "fixed gets 2 turns, the ring"
}

# shellcheck disable=SC2016 # the $ is Perl's
test_the_ranked_time_is_the_runners_own_less_its_clock() {
    needs perl
    perl -MTime::HiRes -e 1 2>/dev/null || needs Time::HiRes # perl-base alone lacks it
    local bench=(llk-bench --folder . --sizes 2x4 --ops link --cores span --effort 0.01)
    from runner.pl 's/$took \* 1e9/300 + 5000 * $count/' >fixed
    from runner.pl 's/$took \* 1e9/0/' >clockless
    chmod +x fixed clockless
    run 0 "${bench[@]}" --outside fixed
    # The compiler's flags may hold commas, and are then in quotes.
    sed 's/"[^"]*"//g' latest.csv | awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i }
        $at["core"] == "fixed" { print $at["ns_median"] + 0, $at["language"] }' | sort -u >row
    is row "5000 program"
    run 1 "${bench[@]}" --outside clockless
    has err "cannot be ranked"
}

test_libraries_and_sanitizers_reach_the_file() {
    echo 'int far(void) { return 0; }' >helper.c
    from simple.c 's/^bool linked.*/int far(void);\n& if (far()) return false;/' >calls.c
    LLK_LIBS=helper.c passes calls.c
    from simple.c 's/^bool linked.*/& volatile int n = 2147483647; n += r1;/' >overflows.c
    LLK_CC="$LLK_CC -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" verify 1 overflows.c
    has out "overflows crashes"
}

run_tests
