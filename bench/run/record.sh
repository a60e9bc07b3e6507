#!/bin/sh
# record.sh VERSION FLAGS [CORE.c]...: prints the header that tells llk-bench how it was built.
set -eu

# An unpacked tarball has no commit, even inside someone else's repository.
if [ -e .git ] && commit=$(git rev-parse --short=12 HEAD 2>/dev/null); then
    # Only the code counts: recording a reference run rewrites these files.
    git diff --quiet HEAD -- . ':!bench/reference' ':!docs' ':!paper' ':!*.md' 2>/dev/null ||
        commit=$commit-dirty
else
    commit=v$1
fi
printf '#define BUILD_COMMIT "%s"\n' "$commit"
printf '#define BUILD_FLAGS "%s"\n' "$(printf '%s' "$2" | tr '\n' ' ' | sed 's/[\\"?]/\\&/g')"

# Each core's code is its own file, and the part of the library that any link test may run.
shift 2
shared=$(find algos -name '*.[ch]' ! -path 'algos/cores/*' ! -path 'algos/solve/*' ! -path 'algos/deal/*' \
    -exec cksum {} + | LC_ALL=C sort | cksum | cut -d' ' -f1)
printf '#define BUILD_LIBRARY_SUM %sU\n#define BUILD_CORE_SUMS' "$shared"
cksum algos/cores/*.c "$@" | sed 's|^\([0-9]*\) .*[ /]\([^/]*\)\.c$| {"\2", \1U},|' | tr -d '\n'
echo
