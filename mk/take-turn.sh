#!/bin/sh
# take-turn.sh FOLDER PID: waits until no other make works in the build folder, and claims it for
# the make with that process number. Prints the claim, which that make adds to LLK_CLAIMS.
#
# A claim is a symbolic link, which is made in one step. It names a process, and holds only while
# that process lives, so nobody has to remove it. Claims are numbered, and only the last one counts.
# The makes that a make starts take turns among themselves, one level down.
set -u
claims=$1/.turns

# The number and starting time of a living process. The number alone may have been used again.
identity() {
    if [ -r /proc/self/stat ]; then
        sed 's/.*) //' "/proc/$1/stat" | awk -v pid="$1" '$1 != "Z" { print pid "-" $20 }'
    else
        LC_ALL=C TZ=UTC ps -o stat= -o lstart= -p "$1" | awk -v pid="$1" '$1 !~ /^Z/ { print pid "-" $3 $4 "-" $5 }'
    fi 2>/dev/null
}

last_number() {
    last=0
    for link in "$claims/$level"-*; do
        [ -L "$link" ] && [ "${link##*-}" -gt "$last" ] && last=${link##*-}
    done
    echo "$last"
}

me=$(identity "$2") level=0 said=
# Where nothing can be written, as in `make install` from another user's build, nothing can clash.
mkdir -p "$claims" 2>/dev/null && [ -w "$claims" ] || exit 0
while :; do
    number=$(last_number)
    owner=$(readlink "$claims/$level-$number")
    if [ -z "$owner" ] || [ "$(identity "${owner%%-*}")" != "$owner" ]; then
        mine=$claims/$level-$((number + 1))
        mkdir -p "$claims"
        ln -s "$me" "$mine" 2>/dev/null || [ -L "$mine" ] || [ "$(last_number)" != "$number" ] || {
            echo "$1 cannot hold a symbolic link, so makes cannot take turns there: run one at a time." >&2
            exit 0
        }
    elif [ "$owner" = "$me" ]; then
        for link in "$claims/$level"-*; do [ "${link##*-}" = "$number" ] || rm -f "$link"; done
        echo "$me"
        exit 0
    else
        case " ${LLK_CLAIMS:-} " in *" $owner "*) level=$((level + 1)) && continue ;; esac
        [ "$level$said" != 0 ] ||
            echo "Waiting for another make (process ${owner%%-*}) to finish in $1. BUILD=FOLDER runs beside it." >&2
        said=yes
        kill -0 "$2" 2>/dev/null || exit 1
        sleep 0.2
    fi
done
