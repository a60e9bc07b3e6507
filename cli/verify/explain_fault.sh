#!/bin/sh
# explain_fault.sh PREFIX CORE_TEXT LLK OPTION...
#
# Shrinks the fault that ended a timed run. PREFIX.core holds the core's name or file, and
# PREFIX.llk the board, if it is known. The small case goes to PREFIX-small.llk. It always fails,
# because the run did.
set -u
prefix=$1 files=$2 llk=$3
shift 3
[ -f "$prefix.core" ] || exit 1
core=$(cat "$prefix.core")
case $core in *.* | */*) [ ! -f "$core" ] || { set -- --outside "$core" && files=$core; } ;; esac
small=$prefix-small.llk

finds_fault() {
    "$llk" verify --core "$core" "$@" >"$small" 2>"$small.prints"
    [ $? = 1 ]
}

quoted() { printf "'%s'" "$(printf '%s\n' "$1" | sed "s/'/'\\\\''/g")"; }

{
    echo "Looking for a small case..."
    if { [ -f "$prefix.llk" ] && finds_fault "$@" -- "$prefix.llk"; } || finds_fault "$@"; then
        grep -v 'answers so far' "$small.prints" | tail -n 40
        sed '1,/^$/d' "$small"
        printf '\nTo replay it: make verify %sBOARD=%s\n' "${files:+CORE=$(quoted "$files") }" "$small"
    else
        rm -f "$small"
        echo "make verify does not find this fault. It may depend on earlier calls, or on memory never set."
    fi
    rm -f "$small.prints"
} >&2
exit 1
