# shellcheck shell=bash
# For suites that give users' own files to llk verify, without make. Source this in place of e2e.sh.
# shellcheck source=tests/support/e2e.sh
. "$(dirname "${BASH_SOURCE[0]}")/e2e.sh"

EXAMPLES=$ROOT/docs/examples
# What make's WITH_OUTSIDE sets. tests/e2e/verify.sh goes through make.
export LLK_ADAPTERS=$ROOT/adapters LLK_BUILD=$BUILD LLK_LIBS='' LLK_MAX_SIDE=''
export LLK_CC="${CC:-cc} -std=gnu11 ${SANITIZE:-}" LLK_CXX="${CXX:-c++} -std=gnu++17 ${SANITIZE:-}"
# The system's own Python starts several times faster than one under pyenv, with many packages.
[ ! -x /usr/bin/python3 ] || export PYTHON=/usr/bin/python3
# Shrinking forks often, and each fork copies the tables of all memory held.
export ASAN_OPTIONS=quarantine_size_mb=1${ASAN_OPTIONS:+:$ASAN_OPTIONS}

# verify STATUS FILE... [-- OPTION...]
verify() {
    local status=$1 options=() file
    for file in "${@:2}"; do
        shift
        [ "$file" != -- ] || break
        options+=(--outside "$file")
    done
    shift
    [ $# -gt 0 ] || set -- --exhaustive 5 --rounds 6
    run "$status" llk verify "${options[@]}" "$@"
}

passes() {
    verify 0 "$@"
    [ "$(grep -c ' ok  *[1-9][0-9]* answers' out)" = $# ] || fail "not all passed: $(cat out)"
}

# A script for sed turns a template into a file of one's own.
from() { sed "$2" "$EXAMPLES/$1"; }
as_windows_saves() { printf '\357\273\277' && sed 's/$/\r/'; }
