#!/usr/bin/env bash
# Plain `make` with a compiler that does not see the host's libraries. It builds from nothing, so
# `make test` leaves this to `make test-compilers`.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/support/e2e.sh"
unset STRICT SANITIZE

# As with GNU libiconv, the header renames the functions, and only -liconv has them.
test_musl_builds_with_no_optional_library_an_iconv_apart_and_users_flags() {
    printf '#define iconv_open libiconv_open\n#include_next <iconv.h>\n' >iconv.h
    printf '#include <iconv.h>\niconv_t libiconv_open(const char *a, const char *b) { return iconv_open(a, b); }\n' >own.c
    echo 'int users_own;' >extra.c
    musl-gcc -c own.c extra.c
    ar rcs libiconv.a own.o
    run 0 make -C "$ROOT" BUILD="$PWD/build" CFLAGS=-O0 CC=musl-gcc \
        CPPFLAGS="-isystem $PWD" LDFLAGS="-L$PWD" LDLIBS="$PWD/extra.o"
    run 0 readelf -l build/llk
    has out ld-musl
    nm build/llk >names
    has names 'T libiconv_open'
    has names users_own
    run 0 build/llk show "$ROOT/tests/boards/same/excel-unicode.txt"
    run 0 build/llk solve "$ROOT/datasets/samples/classic.llk"
    run 0 build/llk study --size 4x4 --deals 5
    printf 'BM' >strip.bmp
    run 2 build/llk render "$ROOT/datasets/samples/classic.llk" --sprites strip.bmp
    has err libstb-dev
}

run_tests
