# shellcheck shell=bash
# For the suites of the benchmark's programs. Source it after e2e.sh.

in_project() { make -s -C "$ROOT" BUILD="${BUILD#"$ROOT"/}" "$@"; }

# with_outside COMMAND...: runs it as make would, so that it can load users' files. That is much
# quicker than a make for each run.
# shellcheck disable=SC2016 # make expands it
OUTSIDE=$(printf 'outside:\n\t@echo $(call quote,$(WITH_OUTSIDE))\n' | in_project -f Makefile -f - outside)
with_outside() { eval "$OUTSIDE" '"$@"'; }

# column_of FILE NAME [PATTERN]: that column's distinct values, in the rows that match.
column_of() {
    awk -F, -v name="$2" -v pattern="${3:-.}" '
        NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) n = i; if (!n) print "no such column"; next }
        { gsub(/"[^"]*"/, "quoted") }
        $0 ~ pattern && !seen[$n]++ { printf "%s%s", count++ ? " " : "", $n }' "$1"
}

# declared FILE KEYS: a plain function in C that is right under the conventions that it declares.
declared() {
    local border=0
    case $2 in *ring=no*) border=1 ;; esac
    {
        echo "// llk: $2"
        sed -E "s/= 0; (.) < (rows|cols);/= $border; \\1 < \\2 - $border;/" "$ROOT/docs/examples/simple.c"
    } >"$1"
}
