#!/bin/sh
# Sorts the files of CORE= into those that join the library and those that stay outside.
#
#   core-files.sh library TEXT          the llk_core files that the library can take, as words
#   core-files.sh outside TEXT OPTION   OPTION 'FILE' for each of the others, quoted for a shell
#   core-files.sh all TEXT OPTION       the same for every file
#   core-files.sh check TEXT [explain]  fails if a file is missing; explains why each stays outside
#
# COMPILE is the C compiler with its flags.
set -eu
export LC_ALL=C
mode=$1 rest=$2 option=${3:-}

# Stems that would make llk_core_STEM one of the library's own functions, or name a benchmark row.
stems=' auto count at find name summary max_turns supports floor textbook '
for file in algos/cores/*.c; do
    file=${file##*/}
    stems="$stems${file%.c} "
done
globals=' main '
seen=

globals_of() {
    object=$(mktemp)
    eval "${COMPILE:-cc}"' -O0 -w -c "$1" -o "$object"' 2>/dev/null &&
        nm -gP "$object" 2>/dev/null | awk '$2 ~ /^[BDRST]$/ { sub(/^_/, "", $1); print $1 }'
    rm -f "$object"
}

# Sets `why` to the reason that the library cannot take the file, or to nothing.
judge() {
    stem=$(basename -- "$1" .c)
    why='only a C file that defines an llk_core can join it'
    case $1 in *.c) grep -qw -e llk_core -e "llk_core_$stem" -- "$1" || return 0 ;; *) return 0 ;; esac
    why='its name would be part of a C symbol, so it must be a letter and then letters, digits or _'
    case $stem in [!A-Za-z]* | *[!A-Za-z0-9_]*) return ;; esac
    why='its path holds a space, or starts with a dash'
    case $1 in -* | *[[:space:]]*) return ;; esac
    why='its llk: comment names more sources'
    ! grep -q 'llk:.*sources=' "$1" || return 0
    why="the name '$stem' is taken"
    case $stems in *" $stem "*) return ;; esac
    why="it does not define 'const llk_core llk_core_$stem', after the file's name"
    grep -qw "llk_core_$stem" "$1" || return 0
    # The name is checked where it is written as a literal; a copied core often keeps its old one.
    why="its .name is not \"$stem\", after the file's name"
    name=$(sed -n "/llk_core_$stem *=/,\$s/.*\.name *= *\"\([^\"]*\)\".*/\1/p" "$1" | head -n 1)
    [ "${name:-$stem}" = "$stem" ] || return 0
    own=$(globals_of "$1" | tr '\n' ' ')
    for name in $own; do
        why="its '$name' would clash with another"
        case $globals in *" $name "*) return ;; esac
    done
    stems="$stems$stem " globals="$globals$own" why=
}

take() {
    case $seen in *"<$1>"*) return ;; esac
    seen="$seen<$1>"
    if [ ! -f "$1" ]; then
        [ "$mode" = check ] || return 0
        printf '%s: no such file\n' "$1" >&2
        exit 1
    fi
    why=-
    [ "$mode" = all ] || [ "$mode$option" = check ] || judge "$1"
    case $mode,$why in
    library,) printf '%s\n' "$1" ;;
    all,* | outside,?*) printf "%s '%s'\n" "$option" "$(printf '%s\n' "$1" | sed "s/'/'\\\\''/g")" ;;
    check,?*) [ -z "$option" ] || printf '%s stays out of the library: %s.\n' "$1" "$why" >&2 ;;
    esac
}

# Names and patterns are parted by spaces or commas. A name may hold them too: the longest that
# names a file is meant.
while rest=${rest#"${rest%%[![:space:],]*}"} && [ -n "$rest" ]; do
    word=$rest
    while [ ! -f "$word" ] && [ "$word" != "${word%[[:space:],]*}" ]; do word=${word%[[:space:],]*}; done
    rest=${rest#"$word"}
    if [ -f "$word" ]; then
        take "$word"
    else
        for file in $word; do take "$file"; done
    fi
done
