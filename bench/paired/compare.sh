#!/bin/bash
# compare.sh PROGRAM AGAINST [--new FILE]... [WORD]... -- [CASE OPTION]...
# Finds out what AGAINST names, builds a module for each side, and runs llk-paired or llk-counts.
# It only reads from git, and writes nothing outside $BUILD.
set -euo pipefail
# shellcheck source=bench/paired/modules.sh
. bench/paired/modules.sh

program=$folder/tree/$1 side=$1 against=$2
[ "$1" = llk-paired ] || stopwatch=bench/counts/toggles.c
shift 2
files=()
while [ "$1" = --new ]; do
    files+=("$2")
    shift 2
done
LLK_CC+=" $aligned" LLK_CXX+=" $aligned" LLK_BUILD+=/paired/tree

# commit_in FOLDER: the commit that AGAINST names in that folder's repository, if any.
commit_in() { git -C "$1" rev-parse -q --verify --end-of-options "$against^{commit}" 2>/dev/null; }

# unpack FOLDER COMMIT: prints where that commit's version of the folder has been copied to.
unpack() {
    local tree copy
    tree=$(git -C "$1" rev-parse -q --verify "$2:./") || return
    copy=$folder/revisions/$tree
    if [ ! -d "$copy" ]; then
        mkdir -p "$copy.$$"
        (
            trap 'rm -rf "$copy.$$"' EXIT
            git -C "$1" archive "$2" | tar -x -m -C "$copy.$$" && mv "$copy.$$" "$copy"
        ) || return
    fi
    printf '%s\n' "$copy"
}

# old_version FILE: prints the path of the file as it was, among the other files of that commit.
old_version() {
    local parent top commit copy
    parent=$(dirname -- "$1")
    commit=$(commit_in "$parent") && top=$(git -C "$parent" rev-parse --show-toplevel) &&
        copy=$(unpack "$top" "$commit") || return
    copy=$copy/$(git -C "$parent" rev-parse --show-prefix)$(basename -- "$1")
    [ -f "$copy" ] && printf '%s\n' "$copy"
}

mkdir -p "$BUILD/results"
options=() library='' commit=$(commit_in . || true)
for file in ${files[@]+"${files[@]}"}; do options+=(--new "$file"); done

if [ -f "$against" ]; then
    say "Old: the file $against."
    options+=(--old "$against")
elif [ "$against" = auto ] || [ -f "algos/cores/$against.c" ]; then
    say "Old: the core $against."
    options+=(--old-core "$against")
else
    is_ours=${commit:+yes}
    for file in ${files[@]+"${files[@]}"}; do
        if old=$(old_version "$file"); then
            say "Old: $file as it was at $against."
            [ "$(commit_in "$(dirname -- "$file")")" = "$commit" ] || is_ours=
        elif [ -n "$commit" ] && grep -q llk_core -- "$file"; then
            say "$file is not in $against, so both sides run it as it is."
            old=$file
        elif [ -n "$commit" ] || commit_in "$(dirname -- "$file")" >/dev/null; then
            refuse "$file is not in $against. Name its older copy instead: AGAINST=FILE"
        else
            break
        fi
        options+=(--old "$old")
    done
    if [ -n "$is_ours" ]; then
        say "Old: the library at $against (${commit:0:7})."
        copy=$(unpack . "$commit") || refuse "$against does not hold this project."
        build "$copy" BUILD=build build/libllk.a || refuse "The library of $against does not build."
        library=$copy/build/libllk.a
    elif [ -z "${old-}" ]; then
        options+=(--old-core "$against") # for the program to refuse, with the names of the cores
    fi
fi

[ -f "$program" ] || say "Building both sides. Later runs start sooner."
module "$side-new"
if [ -n "$library" ]; then
    module "$side-old" SIDE_LIBRARY="$library"
else
    rm -f "$folder/$side-old.so"
    cp "$folder/$side-new.so" "$folder/$side-old.so"
fi
exec "$program" ${options[@]+"${options[@]}"} "$folder/$side-old.so" "$folder/$side-new.so" "$@"
