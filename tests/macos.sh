#!/usr/bin/env bash
# What Linux can check of macOS: the source is built for it, and nothing that is built is run.
# MACOS_LIBC names zig's folder lib/zig/libc, which has macOS's headers and its list of symbols.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/support/e2e.sh"

apple=(clang --target=arm64-apple-macos13 -nostdinc -isystem "$(clang -print-resource-dir)/include"
    -isystem "$MACOS_LIBC/include/any-macos-any")
llvm=$(clang -print-resource-dir)/../../../bin

test_it_builds_and_installs_under_its_own_name() {
    # Of this machine's headers, only those of the portable libraries that we use.
    mkdir bin include lib
    ln -s /usr/include/{valgrind,cmocka.h} include
    ln -s "$llvm/llvm-install-name-tool" bin/install_name_tool
    ln -s "$MACOS_LIBC/darwin/libSystem.tbd" lib
    ln -s libSystem.tbd lib/libm.tbd
    ln -s libSystem.tbd lib/libdl.tbd
    # zig has no list for macOS's libiconv.
    printf '%s\n' '--- !tapi-tbd' 'tbd-version: 4' 'targets: [arm64-macos]' 'install-name: /usr/lib/libiconv.2.dylib' \
        'exports: [{targets: [arm64-macos], symbols: [_iconv, _iconv_open, _iconv_close]}]' ... >lib/libiconv.tbd
    local objects
    objects=$( (cd "$ROOT" && find bench tests/support tests/test_*.c -name '*.c') | sed "s|\(.*\)c$|$PWD/build/obj/\1o|")
    # shellcheck disable=SC2086 # one word an object
    PATH=$PWD/bin:$PATH make -sC "$ROOT" BUILD="$PWD/build" install $objects DESTDIR="$PWD/stage" PREFIX=/opt/llk \
        CC="${apple[*]}" AR="$llvm/llvm-ar" CFLAGS=-O0 CPPFLAGS="-isystem $PWD/include" STRICT=-Werror \
        LDFLAGS="-Qunused-arguments -fuse-ld=lld -L$PWD/lib"
    run 0 "$llvm/llvm-objdump" --macho --dylib-id stage/opt/llk/lib/libllk.so
    [ "$(tail -n 1 out)" = /opt/llk/lib/libllk.so.0 ]
}

test_what_only_linux_has_is_refused() {
    echo '#include <sys/prctl.h>' >linux.c
    run 1 "${apple[@]}" -fsyntax-only linux.c
    has err 'file not found'
}

run_tests
