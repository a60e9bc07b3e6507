# shellcheck shell=bash
# Building llk-paired or llk-counts, and the modules that it loads. paired.mk sets BUILD, CFLAGS and MAKE.
unset MAKEFLAGS MFLAGS
folder=$BUILD/paired
program=$folder/tree/llk-paired
stopwatch=bench/run/passes/stopwatch.c
mkdir -p "$folder"
# With this, a change to one function does not move the next one across a cache line.
aligned=-falign-functions=64

say() { printf '%s\n' "$*" | tr '\000-\011\013-\037\177' '?'; }
refuse() {
    say "$*" >&2
    exit 2
}

# build FOLDER [ARGUMENT]...: make, with the same compiler and flags for both sides.
build() { "$MAKE" -s -j"$(getconf _NPROCESSORS_ONLN)" -C "$1" CORE= STRICT= CFLAGS="$CFLAGS -fPIC $aligned" "${@:2}" >/dev/null; }

# module NAME [VARIABLE=VALUE]...: writes $folder/NAME.so.
module() {
    build . BUILD="$folder/tree" STOPWATCH="$stopwatch" "${@:2}" "$program" "$folder/tree/side.so" || refuse "The ${1##*-} side does not build."
    mv -f "$folder/tree/side.so" "$folder/$1.so"
}
