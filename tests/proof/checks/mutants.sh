#!/bin/sh
# mutants.sh COUNT SEED, under `make test-mutants`: makes one small change to a core or an example,
# and gives it both to the prover and to exhaustive testing under the sanitizers.
set -eu
here=$(cd "$(dirname "$0")" && pwd) count=$1 seed=$2
root=$here/../../..
case $count$seed in *[!0-9]*) echo 'MUTANTS= and SEED= take whole numbers' >&2 && exit 2 ;; esac
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# The file to prove, and the one to change where that is another.
set -- algos/cores/scan.c algos/cores/table.c docs/examples/simple.c algos/cores/bitset.c \
    algos/cores/packed.c:fast/packed_small.h algos/cores/span.c algos/cores/corner.c algos/cores/dfs.c \
    docs/examples/mine.c algos/cores/table.c:fast/table_index.h algos/cores/flood.c \
    algos/cores/rangemax.c:fast/rangemax_index.h algos/cores/rays.c:fast/rays_index.h

# Leaves mutant.c, with its headers and without vector code, and describes it in `change`.
mutate() {
    rm -rf fast && cp -R "$root/algos/fast" .
    sed 's/define LLK_HAS_AVX2 1/define LLK_HAS_AVX2 0/' "$root/algos/machine.h" >machine.h
    sed 's/llk_core llk_core_[a-z0-9]*/llk_core mutant/' "$root/${1%:*}" >mutant.c
    case $1 in *:*) file=${1#*:} ;; *) file=mutant.c ;; esac
    awk -v seed="$2" -f "$here/mutate.awk" "$file" >changed 2>change
    mv changed "$file"
    { echo '#include "machine.h"' && cat mutant.c; } >changed && mv changed mutant.c
}

build_test() {
    set -- -DROWS="${1%x*}" -DCOLS="${1#*x}" -O1 -w -fsanitize=address,undefined -fno-sanitize-recover=all \
        -I"$root/algos" -I"$root/datasets" -include mutant.c "$here/exhaust.c" "$LLK_BUILD/libdatasets.a" "$LLK_BUILD/libllk.a"
    if grep -q 'llk_core mutant' mutant.c; then set -- -DCORE=mutant "$@"; fi
    eval "$LLK_CC"' "$@" -o exhaust' 2>errors
}

made=0 tried=0
: >verdicts
while [ $made -lt "$count" ]; do
    tried=$((tried + 1))
    size=$([ $((tried % 2)) = 0 ] && echo 2x4 || echo 4x2)
    mutate "$1" $((seed * 100000 + tried))
    if build_test "$size"; then
        # shellcheck disable=SC3045 # dash and bash both have it
        tested=$( (ulimit -t 20 && ASAN_OPTIONS=detect_leaks=0:symbolize=0 ./exhaust && echo passes || echo fails) 2>/dev/null)
        "$LLK_BUILD/llk-prove" --file mutant.c --sizes "$size" --seconds 60 >out 2>errors || :
        said=$(sed -n 's/^# mutant.c [0-9x]*: \([a-z]*\).*/\1/p' out)
        echo "${said:-broken} $tested ${1##*[/:]}:$(cat change) at $size" | tee -a verdicts
        made=$((made + 1))
    elif [ $tried -gt $((2 * count + 10)) ]; then
        cat errors >&2 && exit 2
    fi
    set -- "$@" "$1"
    shift
done

awk '{ seen[$1 " " $2]++ }
     END { proved = seen["proved passes"]; wrong = seen["wrong fails"]
           failing = seen["unknown fails"]; passing = seen["unknown passes"]
           others = NR - proved - wrong - failing - passing
           printf "%d mutants: %d pass and are proved, %d fail and are wrong, %d are unknown (%d fail, %d pass), %d disagree\n",
                  NR, proved, wrong, failing + passing, failing, passing, others
           exit others > 0 }' verdicts
