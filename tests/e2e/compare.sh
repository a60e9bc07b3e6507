#!/bin/bash
# make compare and make counts, end to end. Only a change of a hundred times is ever judged.
# shellcheck source=tests/support/e2e.sh
. "$(dirname "$0")/../support/e2e.sh"
# shellcheck source=tests/support/bench.sh
. "$ROOT/tests/support/bench.sh"

# The sides are built in a tree of their own, without optimisation. That is quick, and leaves the
# user's results alone.
OWN=$BUILD/tests/compare
MODULES=$OWN/paired
in_own_tree() { BUILD=$OWN in_project CFLAGS=-O0 CXXFLAGS=-O0 SIZES=4x6 OPS=link "$@"; }
quickly() { in_own_tree compare EFFORT=0.01 "$@"; }
quickly AGAINST=span CORES=span THRESHOLD=1e9 >/dev/null || exit 1

# paired EFFORT OPTION...: llk-paired itself, on the sides that were built last. It writes ./paired.csv.
paired() {
    with_outside "$MODULES/tree/llk-paired" "${@:2}" "$MODULES/llk-paired-old.so" "$MODULES/llk-paired-new.so" paired.csv -- \
        --sizes 4x6 --ops link --effort "$1"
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
SPIN='for (volatile int i = 0; i < 10000; i++) continue'

test_a_slower_file_fails_and_a_faster_one_passes() {
    core quick/mine.c ''
    core slow/mine.c "$SPIN"
    run 2 in_own_tree compare CORE="$PWD/slow/mine.c" AGAINST="$PWD/quick/mine.c" CORES=span EFFORT=9
    has out "x slower"
    has out "0 faster, 1 slower, 0 same, 0 inconclusive"
    is <(column_of "$OWN/results/paired.csv" core ,slower,) mine
    run 0 paired 9 --new quick/mine.c --old slow/mine.c
    is <(column_of paired.csv verdict) faster
    lacks out "by less"
    run 0 paired 9 --new quick/mine.c --old slow/mine.c --threshold 1e9
    has out " faster, by less than the threshold"
    has out "Among the same, 1 faster and 0 slower"
    is <(column_of paired.csv verdict) same
}

test_a_fault_is_named_with_its_side() {
    core "it's \$(right).c" ''
    core wrong.c 'return true'
    core crash.c 'raise(SIGFPE)'
    core hang.c 'for (volatile bool stuck = true; stuck;) continue'
    run 2 quickly CORE="$PWD/wrong.c" AGAINST="$PWD/it's \$(right).c"
    has err "wrong (new side), link, play 4x6: wrong answer"
    run 1 paired 0.01 --cores span --old crash.c
    has err "crash (old side), link, play 4x6: the core"
    run 1 paired 0.01 --new hang.c --old-core span
    has out "over-budget on the new side"
    is <(column_of paired.csv against ,slower,) span
}

test_the_passes_call_only_what_every_release_has() {
    nm -uP "$MODULES"/tree/obj/bench/run/passes/*.o | sed -n 's/^_*\(llk_[a-z_]*\) .*/\1/p' | sort -u >calls
    has calls llk_board_prepare
    cat "$ROOT"/tests/released/0.1.0/llk*.h "$ROOT/bench/paired/module/stand_ins.c" >known
    while read -r call; do has known "$call("; done <calls
}

# A copy of the project without its history has no release to build. The test above stands in.
FIRST_RELEASE=2cf7921
git -C "$ROOT" cat-file -e $FIRST_RELEASE 2>/dev/null && test_a_release_of_the_library() {
    GIT_OPTIONAL_LOCKS=0 git -C "$ROOT" status --porcelain >before
    run 0 quickly AGAINST=$FIRST_RELEASE CORES=rangemax,auto OPS=link,whole MIXES=all,click THRESHOLD=1e9
    has out "rangemax: only the new side has this core"
    is <(column_of "$OWN/results/paired.csv" op ^auto,) "link whole"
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
    has err "my link (old side), link, play 4x6: wrong answer"
    cmp .git/index index
    cmp "my link.c" "$ROOT/docs/examples/simple.c"
    run 2 quickly CORE="$PWD/old.c" AGAINST=HEAD
    has err "old.c is not in HEAD"
}

test_an_exception_in_a_runner_is_named() {
    needs python3
    printf 'def linked(board, r1, c1, r2, c2):\n    raise ValueError("no way")\n' >bot.py
    run 1 paired 0.01 --new bot.py --old-core span
    has err "bot (new side), link, play 4x6: the core crashed: ValueError: no way"
}

test_a_function_is_compared_under_its_own_rules() {
    declared walled.c ring=no
    run 0 paired 0.01 --new walled.c --old-core span --threshold 1e9
    is <(column_of paired.csv ring ^walled,) no
}

test_bad_input_is_refused() {
    run 2 quickly AGAINST=tabel
    has err "AGAINST 'tabel': no such file, core or git revision"
    run 2 quickly AGAINST=span CORE=missing.c
    has err "missing.c: no such file"
    run 2 quickly AGAINST=span OLD=before
    has err "either AGAINST="
    run 2 paired 0.01 --cores tabel
    has err "CORES 'tabel': no such core"
    run 2 paired 0.01 --threshold lots
    has err "give a percentage"
    declared large.c size=9x9
    run 2 paired 0.01 --new large.c --old-core span
    has err "large is not timed"
    has err "no case that both sides support"
}

test_two_saved_runs() {
    local header=core,op,workload,rows,cols,fill,mix,turns,ring,isa,hit_rate,distance,ns_median,ns_low,ns_high,index_bytes,status
    printf '%s\nspan,link,play,8,18,1,all,2,yes,avx2,,,%s,0,ok\n' $header 40,39,41 >old.csv
    printf '%s\nspan,link,play,8,18,1,all,2,yes,avx2,,,%s,0,ok\n' $header 60,59,61 >new.csv
    run 2 in_project compare OLD="$PWD/old.csv" NEW="$PWD/new.csv"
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
    run 0 paired 0.01 --new 连连看.c --old 连连看.c --threshold 1000
    grep -qE '连连看 {7}[ 0-9.]{5} [num]s ' out # each of these letters fills two columns
}

counts() { with_outside llk-counts --folder . --cores span --effort 0.01 "$@"; }

# Valgrind cannot run a sanitized program.
if [ -z "${SANITIZE:-}" ]; then
    test_counts_repeat_and_show_extra_work() {
        needs valgrind
        core plain-core.c ''
        core busy-core.c 'for (volatile int i = 0; i < 100; i++) continue'
        declared simple.c 'ring=no size=4x6'
        in_project "${BUILD#"$ROOT"/}/llk-counts"
        local files=(--outside plain-core.c --outside busy-core.c --outside simple.c)
        run 0 counts "${files[@]}"
        has out "simple (C)"
        is <(column_of latest.csv core ,4,6,.*,no,) "span plain-core busy-core simple floor"
        read -r span plain busy simple floor < <(column_of latest.csv instructions | sed 's/\.[0-9]*//g' && echo)
        ((floor > 0 && span > floor && simple > floor && busy > plain + 300 && busy < plain + 2000))
        mv latest.csv first.csv
        MORE=text-that-moves-the-stack run 0 counts "${files[@]}"
        diff first.csv latest.csv
        echo '/* an edit */' >>simple.c
        run 0 with_outside llk-bench --folder . --cores span --ops link --effort 0.01 --retime 0 "${files[@]}"
        is <(column_of latest.csv code '^(span|.*-core),') "$(column_of first.csv code '^(span|.*-core),')"
        lacks latest.csv "$(column_of first.csv code ^simple,)"
        LLK_ISA=avx512 run 2 counts
        has err "cannot run AVX-512"
    }

    test_counts_against_other_code() {
        needs valgrind
        core busy.c 'for (volatile int i = 0; i < 100; i++) continue'
        run 0 in_own_tree counts CORE="$PWD/busy.c" AGAINST=corner EFFORT=0.01
        grep -qE '^ +change +\+[0-9]{2,}' out
        is <(column_of "$OWN/results/paired-counts.csv" side) "old new"
        is <(column_of "$OWN/results/paired-counts.csv" core) "corner busy"
    }
fi

run_tests
