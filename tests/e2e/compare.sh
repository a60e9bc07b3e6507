#!/bin/bash
# make compare and make counts, end to end. Only a change of a hundred times is ever judged.
# shellcheck source=tests/support/e2e.sh
. "$(dirname "$0")/../support/e2e.sh"
# shellcheck source=tests/support/released.sh
. "$ROOT/tests/support/released.sh"

# A tree of its own, without optimisation, builds quickly and leaves the user's results alone.
OWN=$BUILD/tests/compare
PAIRED=$OWN/results/paired.csv
in_project() {
    make -s -C "$ROOT" BUILD="${OWN#"$ROOT"/}" CFLAGS=-O0 CXXFLAGS=-O0 SIZES=8x18 OPS=link "$@"
}
quickly() { in_project compare EFFORT=0.01 "$@"; }

# column FILE NAME: that column's values, on one line.
column() {
    awk -F, -v name="$2" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) n = i; next }
                          { printf "%s%s", (NR > 2 ? " " : ""), $n }' "$1"
}

# core FILE STATEMENT: an llk_core that runs the statement, and then answers as corner does.
core() {
    mkdir -p "$(dirname "$1")"
    cat >"$1" <<END
#include "llk_core.h"
#include <signal.h>
static const llk_core *plain;
static void *build(const llk_grid *grid) { return (void *)(plain = llk_core_find("corner")); }
static bool ask(const llk_grid *grid, void *state, llk_pos a, llk_pos b) {
    $2;
    return plain->linked(grid, state, a, b);
}
const llk_core llk_core_mine = {.name = "mine", .max_turns = 2, .linked = ask, .build = build};
END
}
SPIN='for (volatile int i = 0; i < 30000; i++) continue'

test_a_slower_file_fails_and_a_faster_one_passes() {
    core quick/mine.c ''
    core slow/mine.c "$SPIN"
    run 2 in_project compare CORE="$PWD/slow/mine.c" AGAINST="$PWD/quick/mine.c" CORES=span EFFORT=9
    has out "x slower"
    has out "0 faster, 1 slower, 0 same, 0 inconclusive"
    is <(column "$PAIRED" core) mine
    is <(column "$PAIRED" verdict) slower
    run 0 in_project compare CORE="$PWD/quick/mine.c" AGAINST="$PWD/slow/mine.c" EFFORT=9
    is <(column "$PAIRED" verdict) faster
    run 0 in_project compare CORE="$PWD/slow/mine.c" AGAINST=corner THRESHOLD=1e9 EFFORT=9
    is <(column "$PAIRED" verdict) same
    is <(column "$PAIRED" against) corner
    keeps_columns paired "$PAIRED"
}

test_a_fault_is_named_with_its_side() {
    core "it's \$(right).c" ''
    core wrong.c 'return true'
    core crash.c 'raise(SIGFPE)'
    core hang.c 'for (volatile bool stuck = true; stuck;) continue'
    run 2 quickly CORE="$PWD/wrong.c" AGAINST="$PWD/it's \$(right).c"
    has err "wrong (new side), link, play 8x18: wrong answer"
    run 2 quickly CORES=span AGAINST="$PWD/crash.c"
    has err "crash (old side), link, play 8x18: the core"
    run 2 quickly CORE="$PWD/hang.c" AGAINST=span
    has out "over-budget on the new side"
    is <(column "$PAIRED" verdict) slower
}

test_a_revision_of_the_library() {
    needs git
    local revision=2cf7921
    git -C "$ROOT" cat-file -e $revision 2>/dev/null || return 0 # a tarball has no history
    GIT_OPTIONAL_LOCKS=0 git -C "$ROOT" status --porcelain >before
    run 0 quickly AGAINST=$revision CORES=span,rangemax,auto THRESHOLD=1e9
    has out "rangemax: only the new side has this core"
    is <(column "$PAIRED" core) "span auto"
    GIT_OPTIONAL_LOCKS=0 git -C "$ROOT" status --porcelain | diff before -
}

test_a_function_against_its_own_history() {
    needs git
    cp "$ROOT/docs/examples/simple.c" "my link.c"
    printf '#include <stdbool.h>\nbool linked(int **g, int h, int w, int a, int b, int c, int d) { return true; }\n' >old.c
    git init -q .
    git update-index --add --cacheinfo "100644,$(git hash-object -w old.c),my link.c"
    git -c user.name=test -c user.email=test@example.com commit -qm "Link every pair"
    cp .git/index index
    run 2 quickly CORE="$PWD/my link.c" AGAINST=HEAD
    has err "my link (old side), link, play 8x18: wrong answer"
    cmp .git/index index
    cmp "my link.c" "$ROOT/docs/examples/simple.c"
    run 2 quickly CORE="$PWD/old.c" AGAINST=HEAD
    has err "old.c is not in HEAD"
}

test_an_exception_in_a_runner_is_named() {
    needs python3
    printf 'def linked(board, r1, c1, r2, c2):\n    raise ValueError("no way")\n' >bot.py
    run 2 quickly CORE="$PWD/bot.py" AGAINST=span
    has err "bot (new side), link, play 8x18: the core crashed: ValueError: no way"
}

test_bad_input_is_refused() {
    run 2 quickly AGAINST=tabel
    has err "AGAINST 'tabel': no such file, core or git revision"
    run 2 quickly AGAINST=span CORES=tabel
    has err "CORES 'tabel': no such core"
    run 2 quickly AGAINST=span CORE=missing.c
    has err "missing.c: no such file"
    run 2 quickly AGAINST=span THRESHOLD=lots
    has err "give a percentage"
    run 2 quickly AGAINST=span OLD=before
    has err "either AGAINST="
    run 2 quickly AGAINST=span CORES=table SIZES=100 FILLS=0.01
    has err "no case that both sides support"
}

test_two_saved_runs() {
    local header=core,op,workload,rows,cols,fill,mix,turns,ring,isa,hit_rate,distance,ns_median,ns_low,ns_high,index_bytes,status
    printf '%s\nspan,link,play,8,18,1,all,2,yes,avx2,,,%s,0,ok\n' $header 40,39,41 >old.csv
    printf '%s\nspan,link,play,8,18,1,all,2,yes,avx2,,,%s,0,ok\n' $header 60,59,61 >new.csv
    run 2 make -s -C "$ROOT" BUILD="${BUILD#"$ROOT"/}" compare OLD="$PWD/old.csv" NEW="$PWD/new.csv"
    has out "+50.0%"
    has out REGRESSION
    run 1 llk-results compare old.csv new.csv
    run 0 llk-results compare old new --folder . --threshold 60
    run 0 llk-results compare new.csv old.csv
    has out "1 faster"
    run 2 llk-results compare old.csv missing.csv
    run 2 llk-results compare "" new.csv
    run 2 llk-results compare old.csv new.csv --threshold lots
    run 2 llk-results rank old.csv --baseline table
    has err "no such core"
    sed -i.bak s/,8,18,/,9,18,/ new.csv
    run 2 llk-results compare old.csv new.csv
    has err "no case in common"
}

# scaled PATTERN FACTOR: the reference run, with the times of those cores scaled.
scaled() {
    awk -F, -v OFS=, -v cores="$1" -v factor="$2" '
        NR == 1 { for (i = 1; i <= NF; i++) is_time[i] = $i ~ /^ns_/ }
        NR > 1 && $1 ~ cores { for (i in is_time) if (is_time[i] && $i != "") $i *= factor }
        { print }' "$ROOT/bench/reference/results.csv"
}

test_the_scaled_reference_run_is_caught() {
    scaled . 1 >old.csv
    scaled '^table$' 1.5 >table.csv
    scaled . 2 >all.csv
    run 0 llk-results compare old.csv old.csv
    run 1 llk-results compare old.csv table.csv
    is <(awk '/REGRESSION/ && !/ table /' out) ""
    run 1 llk-results compare old.csv all.csv
    grep -q '^The mean of all rows:.*REGRESSION' out
}

test_a_chinese_name_keeps_the_columns_straight() {
    cp "$ROOT/docs/examples/simple.c" 连连看.c
    run 0 quickly CORE="$PWD/连连看.c" AGAINST="$PWD/连连看.c" THRESHOLD=1000
    grep -qE '连连看 {7}[ 0-9.]{5} [num]s ' out # each of these letters fills two columns
}

test_counts_repeat_and_show_extra_work() {
    needs valgrind
    [ -z "${SANITIZE:-}" ] || return 0 # valgrind cannot run such a program
    core plain-core.c ''
    core busy-core.c 'for (volatile int i = 0; i < 100; i++) continue'
    local files="$PWD/plain-core.c $PWD/busy-core.c $ROOT/docs/examples/simple.c" counted=$OWN/results/counts.csv
    rm -f "$counted"
    run 0 in_project counts CORE="$files" CORES=span EFFORT=0.02
    has out "Instruction set: "
    has out "simple (C)"
    is <(column "$counted" core) "span plain-core busy-core simple floor"
    read -r span plain busy simple floor < <(column "$counted" instructions | sed 's/\.[0-9]*//g' && echo)
    ((floor > 0 && span > floor && simple > floor && busy > plain + 300 && busy < plain + 2000))
    keeps_columns counts "$counted"
    cp "$counted" first.csv
    MORE=text-that-moves-the-stack run 0 in_project counts CORE="$files" CORES=span EFFORT=0.02
    diff first.csv "$counted"
    LLK_ISA=avx512 run 2 in_project counts
    has err "cannot run AVX-512"
}

run_tests
