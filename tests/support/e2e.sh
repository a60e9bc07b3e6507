# shellcheck shell=bash
# For end-to-end suites: source this, define functions named test_*, and end with run_tests.
# Each test runs under `set -e`, in an empty folder of its own.
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=${BUILD:-$ROOT/build}
PATH=$BUILD:$PATH
unset MAKEFLAGS MFLAGS MAKELEVEL

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

# run STATUS COMMAND...: the command must exit with STATUS. Its output is left in ./out and ./err.
run() {
    local want=$1 got=0
    shift
    "$@" >out 2>err || got=$?
    [ "$got" = "$want" ] || fail "$*: exit $got, not $want"$'\n'"$(cat out err)"
}

# is FILE TEXT, has FILE TEXT, lacks FILE TEXT: the text is literal.
is() { [[ -e $1 && $(<"$1") == "$2" ]] || fail "$1 is not: $2"$'\n'"$(cat "$1")"; }
has() { grep -qF -- "$2" "$1" || fail "$1 lacks: $2"$'\n'"$(head -n 40 "$1")"; }
lacks() { [[ -e $1 && $(<"$1") != *"$2"* ]] || fail "$1 is missing, or has: $2"; }

# skip REASON: ends the test, and counts it as skipped. CI sets LLK_TEST_ALL, which makes it a failure.
SKIPPED=77
skip() {
    [ -z "${LLK_TEST_ALL:-}" ] || fail "$1"
    exit $SKIPPED
}

# needs TOOL...: skips the test if one is missing.
needs() {
    local tool
    for tool; do command -v "$tool" >/dev/null || skip "$tool is missing"; done
}

# needs_library NAME: skips the test if the build went without that optional library.
needs_library() { [ -s "$BUILD/generated/library_$1" ] || skip "the library $1 is missing"; }

run_tests() {
    local name folder status failures=0
    for name in $(compgen -A function test_); do
        folder=$(mktemp -d)
        (
            set -eE
            trap 'echo "failed: $BASH_COMMAND" >&2' ERR
            cd "$folder"
            "$name"
        )
        status=$?
        rm -rf "$folder"
        if [ $status = 0 ]; then
            echo "[       OK ] $name"
        elif [ $status = $SKIPPED ]; then
            echo "[  SKIPPED ] $name"
        else
            echo "[  FAILED  ] $name"
            failures=1
        fi
    done
    return $failures
}
