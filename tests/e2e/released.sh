#!/usr/bin/env bash
# What each release promised, against today's build. tests/bindings/ runs the Python and JavaScript
# clients, and compare.sh checks the columns of today's paired and counts files.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
# shellcheck source=tests/support/released.sh
source "$ROOT/tests/support/released.sh"
RELEASES=("$RELEASED"/{0.1.0,0.2.0})
# What make's WITH_OUTSIDE sets.
export LLK_ADAPTERS=$ROOT/adapters LLK_BUILD=$BUILD LLK_LIBS='' LLK_MAX_SIDE='' LLK_CC=cc LLK_CXX=c++

test_the_fixtures_are_unchanged() {
    for release in "${RELEASES[@]}"; do
        (cd "$release" && LC_ALL=C && cksum -- *) | diff - "$release.sums"
    done
}

test_clients_of_the_released_headers_run_on_the_shared_library() {
    read -ra sanitize <<<"${SANITIZE:-}"
    for release in "${RELEASES[@]}"; do
        run 0 cc "${sanitize[@]}" -I"$release" "$release"/*.c "$BUILD/libllk.so.0" -o client
        LD_LIBRARY_PATH=$BUILD run 0 ./client
        diff "$release/client.txt" out
    done
}

test_their_source_compiles_with_the_headers_of_today() {
    cp "$RELEASED"/0.1.0/*.c .
    cp "$RELEASED/0.2.0/client.c" later.c
    run 0 cc -std=c11 -Wall -Werror -fsyntax-only -I"$ROOT/algos" ./*.c
}

test_released_commands_print_what_they_did() {
    for release in "${RELEASES[@]}"; do
        (cd "$release" && bash -e commands.sh) >out
        diff "$release/commands.txt" out
    done
}

test_released_results_open_whole() {
    for release in "${RELEASES[@]}"; do
        run 0 llk-results cases "$release/results.csv"
        is <(grep -oE '[0-9] (ns|us|ms|s)\b' out | grep -c .) "$(grep -c ',ok,' "$release/results.csv")"
        run 0 llk-results rank "$release/results.csv"
        for core in $(tail -n +2 "$release/results.csv" | cut -d, -f1 | sort -u); do has out " $core "; done
        run 0 llk-results compare "$release/results.csv" "$release/results.csv"
    done
    run 0 llk-results rank "$RELEASED/0.2.0/results.csv"
    has out 'bot (Python)'
    has out '30.8 kB'
    grep -Eq '^ *table +2\.72? ns' out
}

test_released_counts_reach_a_report_with_a_paired_file_beside_them() {
    mkdir results tables
    cp "$RELEASED"/0.2.0/*.csv results
    run 0 llk-report --counts results/counts.csv data tables results/results.csv
    has tables/tables/counts.md '| span | 203 | 27.4 | 2.11 |'
    has tables/tables/counts.md '| table | 42.3 | 3.00 | 0.01 |'
}

needs_perl() {
    needs perl
    perl -MTime::HiRes -e 1 2>/dev/null || needs Time::HiRes
}

test_a_runner_of_the_released_protocol_is_verified() {
    needs_perl
    verify() { REPLY=$2 run "$1" llk verify --outside "$RELEASED/0.2.0/strict.pl" --exhaustive 3 --rounds 2; }
    for reply in plain clockless changed; do
        verify 0 $reply
        grep -Eq ' ok +[1-9][0-9]* answers' out
    done
    verify 1 wrong
    has out 'disagrees with the oracle'
    verify 1 error
    has out 'as asked'
}

test_it_is_timed_into_the_released_columns() {
    needs_perl
    for reply in plain changed; do
        REPLY=$reply run 0 llk-bench --folder . --sizes 8x18 --workloads play --ops link --cores span --effort 0.01 \
            --outside "$RELEASED/0.2.0/strict.pl"
        keeps_columns results latest.csv
        grep -q '^strict,link,.*,500,500,500,[0-9]*,ok,' latest.csv
    done
}

run_tests
