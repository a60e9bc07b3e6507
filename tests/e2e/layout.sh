#!/usr/bin/env bash
# Rules for the source that no compiler or linter checks: docs/architecture.md and docs/testing.md.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
FOLDERS=(algos common datasets adapters bench cli bindings)

# Prints what breaks the rules in the tree at $1.
breaches() {
    (cd "$1" && find "${FOLDERS[@]}" \( -name node_modules -o -name build \) -prune -o -type f \
        \( -name '*.[ch]' -o -name '*.cc' \) -print) | awk -v root="$1" '
        function top(path) { sub(/\/.*/, "", path); return path }
        function base(path) { sub(/.*\//, "", path); return path }
        BEGIN { split("algos common datasets adapters", names); for (i in names) rank[names[i]] = i + 0
                rank["bench"] = rank["cli"] = 5; rank["bindings"] = 2 }
        { files[NR] = $0 }
        /\.h$/ { if (base($0) in home) print base($0) " is there twice"; home[base($0)] = top($0) }
        END {
            for (i = 1; i <= NR; i++) {
                while ((getline line < (root "/" files[i])) > 0) {
                    if (line !~ /^#include "/) continue
                    split(line, parts, "\"")
                    if (files[i] ~ /^algos\/(moves\/)?[^\/]*$/ && parts[2] ~ /^(cores|fast|auto)\//)
                        print files[i] " includes " parts[2]
                    from = top(files[i]); to = (base(parts[2]) in home) ? home[base(parts[2])] : from
                    if (to != from && rank[to] >= rank[from]) print files[i] " includes " parts[2]
                }
                close(root "/" files[i])
            }
        }'
}

test_the_source_keeps_the_rules() {
    breaches "$ROOT" >found
    is found ''
}

test_a_breach_is_found() {
    mkdir "${FOLDERS[@]}"
    touch common/list.h cli/cli.h bench/list.h
    echo '#include "cli.h"' | tee bench/sideways.c datasets/upward.c >cli/fine.c
    echo '#include "fast/table_index.h"' >algos/board.c
    breaches . >found
    has found 'algos/board.c includes fast/table_index.h'
    has found 'list.h is there twice'
    has found 'bench/sideways.c includes cli.h'
    has found 'datasets/upward.c includes cli.h'
    lacks found fine.c
}

# Prints the lines of makefiles that need a make newer than macOS's 3.81.
past_make_3_81() {
    grep -nE -e '^([^#]*: *)?(private|undefine|-?load) ' -e '^[A-Za-z0-9_ ]*(!=|::=)' -e '^[^#]*[^&]&:' \
        -e '^(override |export )?define .*=' -e '\$[({](file|let|intcmp|guile) ' \
        -e '\.(ONESHELL|RECIPEPREFIX|SHELLFLAGS|SHELLSTATUS|EXTRA_PREREQS|WAIT|NOTINTERMEDIATE)' "$@"
}

test_the_makefiles_suit_macos() {
    run 1 past_make_3_81 -r --include=Makefile --include='*.mk' --exclude-dir=build "$ROOT"
    local line
    # shellcheck disable=SC2016 # make's own words
    for line in 'a.o: private X = 1' 'undefine X' 'X != date' 'X ::= 1' 'a b &: c' '.ONESHELL:' 'define X =' $'\t$(file >a,b)'; do
        run 0 past_make_3_81 <<<"$line"
    done
}

# Prints the lines of suites that look like checks, but that `set -e` lets fail, and silent skips.
cannot_fail() { grep -nE '^ +(! |\[.*\] && \[[^|]*\]$|[^#]*\|\| return 0( #.*)?$)' "$@"; }

test_no_suite_has_a_check_that_cannot_fail() {
    run 1 cannot_fail -r --include='*.sh' "$ROOT/tests"
    local line
    for line in '! grep -q a b' '[ -e a ] && [ -e b ]' 'command -v a || return 0'; do
        run 0 cannot_fail <<<"    $line"
    done
}

run_tests
