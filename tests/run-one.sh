#!/bin/sh
# run-one.sh SUITE COUNTS: runs a suite, shows its output if it fails, and appends the numbers of
# its passed, failed and skipped tests to the file COUNTS.
set -u

# Tests send signals that nohup or a background job ignores, and a shell cannot undo that.
with_signals() {
    if env --default-signal true 2>/dev/null; then env --default-signal "$@"; else "$@"; fi
}

log=$(mktemp)
trap 'rm -f "$log"' EXIT
start=$(date +%s)
case $1 in
*.sh) with_signals bash "$1" ;;
*) ${EMULATOR:+"$EMULATOR"} "$1" ;;
esac >"$log" 2>&1 </dev/null
status=$?
good=$(grep -c '^\[ *OK \]' "$log")
skipped=$(grep '^\[  SKIPPED \] [^ ]*$' "$log" | sort -u | wc -l)
if [ $status = 0 ] && [ $((good + skipped)) -gt 0 ]; then
    printf 'ok    %-28s %3d tests, %d s\n' "${1##*/}" "$good" $(($(date +%s) - start))
    [ "$skipped" -eq 0 ] || echo "      and $skipped skipped, for want of a tool, a library or a processor's feature"
    echo "$good 0 $skipped" >>"$2"
    exit 0
fi
printf '%s\nFAIL  %s\n' "$(cat "$log")" "$1"
bad=$(grep '^\[  FAILED  \] [^ ]*$' "$log" | sort -u | wc -l)
echo "$good $((bad > 0 ? bad : 1))" >>"$2"
exit 1
