#!/bin/bash
# The generated tables, macros and docs say what the CSV files hold.
# shellcheck source=tests/support/e2e.sh
. "$(dirname "$0")/../support/e2e.sh"
export REPORT=$BUILD/llk-report LC_ALL=C
claims=$ROOT/tests/claims

made_up() { mkdir "$1" && awk -v folder="$1" -f "$claims/made-up.awk"; }
# A page with the tables that the paper takes, and any others that are named.
page_with() {
    { sed -n 's/.*\\generated{\([a-z-]*\)}.*/\1/p' "$ROOT"/paper/*.tex && printf '%s\n' "$@"; } |
        awk 'NF { print "<!-- generated: " $0 " -->\n<!-- end generated -->" }'
}
# publish FOLDER: writes the paper's macros, and the tables of page.md, from the runs in that folder.
publish() {
    awk -f "$ROOT/bench/report/asked.awk" "$ROOT"/paper/*.tex >>names
    run 0 "$REPORT" --names names numbers numbers.tex "$1"
    run 0 "$REPORT" splice page.md "$1"
}
publish_everything() {
    page_with headline headline-zh machine sizes uses play random adversarial files latency games shifted \
        counts auto losses costs growth study shifts >page.md
    publish "$1"
}
record() { BUILD=$BUILD RUNS=2 DEALS=1000 EFFORT=0.01 RETIME=0 bash "$ROOT/bench/reference/record-reference.sh" "-my runs" "$@"; }
# check STATUS FOLDER [PAGE...]: sets what was published beside the CSV files in the folder.
check() {
    local file others=()
    for file in "$2"/*.csv; do [[ $file = */results.csv ]] || others+=("$file"); done
    run "$1" awk -f "$claims/runs.awk" -f "$claims/values.awk" -f "$claims/check.awk" \
        "$2/results.csv" "${others[@]}" numbers.tex page.md "${@:3}"
}

test_every_published_number_follows_from_the_reference_run() {
    page_with >page.md
    publish "$ROOT/bench/reference"
    check 0 "$ROOT/bench/reference" "$ROOT"/README*.md "$ROOT"/docs/*.md
}

test_a_wrong_lead_in_the_hint_loop_is_caught() {
    : >numbers.tex
    sed 's/lead over span is /&9/; s/的速度是 /&9/' "$ROOT"/README*.md >page.md
    check 1 "$ROOT/bench/reference"
    has out "the hint loop of headline is"
    has out "the hint loop of headline-zh is"
}

test_so_does_each_from_runs_with_every_kind_of_row_and_each_can_fail() {
    local count
    made_up runs
    printf '%s\n' use/click/{winner,us,auto/loss,auto/speed-range} use/{survey/table/ms,survey/rays/ms,worst,worst-case} \
        run/retimed large/rays/over/span classic/build/table/cost classic/unlinked/winner >names
    publish_everything runs
    check 0 runs
    has page.md "| bot (Python) |"
    has numbers.tex "{use/survey/rays/ms}"
    lacks numbers.tex "{use/survey/table/ms}"
    # A 9 goes before each macro, and before the last cell of each row below a header.
    count=$(($(wc -l <numbers.tex) + $(grep -c '^| ' page.md) - 2 * $(grep -c '^| ---' page.md)))
    sed '/tally/s/wins /&9/; /tally/!s/}{/&9/' numbers.tex >changed && mv changed numbers.tex
    awk '!/^[|]/ { row = 0 } /^[|]/ && ++row > 2 { match($0, /[^|]*[|]$/); $0 = substr($0, 1, RSTART) 9 substr($0, RSTART + 1) } 1' \
        page.md >changed
    mv changed page.md
    check 1 runs
    has out ", $count differ"
}

test_a_report_that_leaves_out_the_largest_boards_is_caught() {
    made_up runs
    cp -R runs fewer
    grep -v ,16384, runs/results.csv >fewer/results.csv
    echo auto/cases >names
    publish_everything fewer
    check 1 runs
    has out "auto/cases is"
    has out "auto, all link tests, within"
    has out "losses, rays, cases lost is"
    has out "the caption of random is"
}

test_a_wrong_last_digit_and_a_table_with_no_rule_are_caught() {
    made_up runs
    page_with builds >page.md
    run 0 "$REPORT" splice page.md runs
    printf '%s\n' '\defineresult{solver/deal-ms}{0.16}' >numbers.tex
    check 1 runs
    has out "solver/deal-ms is 0.16, not =~0.15"
    has out "and has no rule"
}

test_only_what_the_paper_asks_for_is_written() {
    made_up runs
    cat >paper.tex <<'END'
\newcommand{\ns}[1]{\result{#1/ns}\,ns}
\newcommand{\both}[1]{\ns{#1} \ifresult{#1/ns-range}{(\result{#1/ns-range})}}
% \result{run/cpu}
\emph{\both{classic/span}} in \result{run/runs} runs, \cite{run/late} and \result{no/such/name}
END
    awk -f "$ROOT/bench/report/asked.awk" paper.tex >names
    run 0 "$REPORT" --names names numbers numbers.tex runs
    is <(sed 's/^[^{]*{//; s/}.*//' numbers.tex | xargs) "run/runs classic/span/ns classic/span/ns-range"
}

test_the_docs_match_the_reference_run() {
    mkdir old
    find "$ROOT" -maxdepth 1 \( -name docs -o -name 'README*.md' \) -exec cp -R {} old \;
    cp -R old new
    run 0 sh "$ROOT/bench/reference/update-docs.sh" new
    diff -rq old new || fail "the docs are out of date: run make reference-docs"
}

test_recording_keeps_each_run_and_a_failed_step_changes_nothing() {
    mkdir -- "-my runs" && echo stale >"-my runs/results-3.csv"
    SIZES=16 run 0 record bench repeats timings
    cp -R -- "-my runs" before
    SIZES=0x0 run 2 record bench
    diff -r -- before "-my runs"
    [ ! -e before/results-3.csv ]
    printf '%s\n' run/runs solver/rate >names
    publish_everything before
    check 0 before
    has numbers.tex '{run/runs}{2}'
    has numbers.tex '{solver/rate}'
}

run_tests
