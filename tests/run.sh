#!/bin/sh
# Runs the given suites, shows the output of those that fail, and adds up their tests.
set -u
log=$(mktemp)
trap 'rm -f "$log"' EXIT
passed=0
failed=0
for suite; do
    case $suite in *"${ONLY:-}"*) ;; *) continue ;; esac
    start=$(date +%s)
    case $suite in
    *.sh) bash "$suite" ;;
    *) ${EMULATOR:+"$EMULATOR"} "$suite" ;;
    esac >"$log" 2>&1 </dev/null
    status=$?
    good=$(grep -c '^\[ *OK \]' "$log")
    passed=$((passed + good))
    if [ $status = 0 ] && [ "$good" -gt 0 ]; then
        printf 'ok    %-28s %3d tests, %d s\n' "${suite##*/}" "$good" $(($(date +%s) - start))
    else
        cat "$log"
        printf 'FAIL  %s\n' "$suite"
        bad=$(grep '^\[  FAILED  \] [^ ]*$' "$log" | sort -u | wc -l)
        failed=$((failed + (bad > 0 ? bad : 1)))
    fi
done
echo "$passed passed, $failed failed"
[ $failed = 0 ] && [ $passed -gt 0 ]
