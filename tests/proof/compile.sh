#!/bin/sh
# compile.sh FOLDER FILE [SOURCE...] leaves FOLDER/0.bc for the file with harness.c, and 1.bc and on
# for its other sources; and FOLDER/is-core if it is an llk_core.
# LLK_CLANG is clang with the user's flags, as shell text.
set -eu
here=$(dirname "$0") folder=$1 given=$2
shift 2
rm -f "$folder/is-core"
case $given in /*) file=$given ;; *) file=./$given ;; esac

refuse() {
    printf '%s: %s\n' "$given" "$1" >&2
    exit 1
}

# No optimiser runs, since it would hide undefined behaviour; but -O2 marks the scopes of variables.
# The sanitizers turn what only the C source knows, such as an array's length, into plain branches.
checks=array-bounds,shift,integer-divide-by-zero,signed-integer-overflow,builtin,bool,vla-bound
compile() {
    set -- -O2 -Xclang -disable-llvm-passes -gline-tables-only -U_FORTIFY_SOURCE -fno-stack-protector \
        -fsanitize=$checks -fsanitize-minimal-runtime -fno-sanitize-recover=all \
        -I"$here/../../algos" -emit-llvm -c -x c "$@"
    eval "$LLK_CLANG"' "$@"' 2>"$folder/errors"
}

with_harness() { compile -Dmain=llk_unused_main "$@" -include "$file" "$here/harness.c" -o "$folder/0.bc"; }

# The same three tries as in adapters/language.sh, so that a proof is of what make verify runs.
core=$(LC_ALL=C sed -n 's/.*llk_core  *\(const  *\)*\([A-Za-z_][A-Za-z0-9_]*\) *[={].*/\2/p' "$file" | tail -n 1)
if [ -n "$core" ] && with_harness -DLLK_PROVE_CORE="$core"; then
    : >"$folder/is-core"
elif ! { LC_ALL=C grep -Eq 'load|include *"' "$file" && with_harness -DLLK_PROVE_LOAD; } && ! with_harness; then
    compile -Dmain=llk_unused_main "$file" -o "$folder/0.bc" || { cat "$folder/errors" >&2 && refuse 'does not compile with clang'; }
    refuse 'it must define bool linked(int **board, int rows, int cols, int r1, int c1, int r2, int c2)'
fi

count=0
for source; do
    count=$((count + 1))
    case $source in /*) ;; *) source=./$source ;; esac
    compile -fcommon -Dmain=llk_unused_main_$count "$source" -o "$folder/$count.bc" ||
        { cat "$folder/errors" >&2 && refuse "$source does not compile with clang"; }
done
