#!/usr/bin/env bash
# make install: its CMake package, and folders with odd names.
# shellcheck disable=SC2016 # the $ in single quotes is for make
# shellcheck source=tests/bindings/projects.sh
source "$(dirname "$0")/projects.sh"

# Installs what is already built, whatever flags it was built with.
make_here() { run "$1" make -C "$ROOT" BUILD="$BUILD" -o all "${@:2}"; }

nothing_is_left() {
    find "$1" ! -type d -o -name llk >left
    is left ''
}

test_find_package_gives_the_static_or_the_shared_library() {
    make_here 0 install PREFIX="$PWD/prefix"
    cmake_game $'find_package(llk 0.1 REQUIRED)\nfind_package(llk REQUIRED)' -DCMAKE_PREFIX_PATH="$PWD/prefix"
    run 0 readelf -d built/game
    lacks out libllk
    cmake_game 'find_package(llk REQUIRED)' -DCMAKE_PREFIX_PATH="$PWD/prefix" -DBUILD_SHARED_LIBS=ON
    run 0 readelf -d built/game
    has out '[libllk.so.0]'
    make_here 0 uninstall PREFIX="$PWD/prefix"
    nothing_is_left prefix
}

test_find_package_checks_the_version() {
    make_here 0 install PREFIX="$PWD/prefix"
    finds() {
        printf '%s\n' 'cmake_minimum_required(VERSION 3.19)' 'project(game NONE)' "find_package(llk $2 REQUIRED)" >CMakeLists.txt
        run "$1" cmake -S . -B built -DCMAKE_PREFIX_PATH="$PWD/prefix"
    }
    finds 0 "$VERSION EXACT"
    finds 0 "0.0.1...$VERSION"
    finds 1 "0.0.1...<$VERSION"
    finds 1 '0.0.1 EXACT'
    finds 1 99
}

test_a_staged_package_works_where_it_stands() {
    make_here 0 install DESTDIR="$PWD/stage" PREFIX=/opt/llk LIBDIR='$(PREFIX)/lib/deep'
    has stage/opt/llk/lib/deep/pkgconfig/llk.pc libdir=/opt/llk/lib/deep
    cmake_game 'find_package(llk REQUIRED)' -Dllk_DIR="$PWD/stage/opt/llk/lib/deep/cmake/llk"
}

test_customary_references_are_filled_in() {
    HOME=$PWD/home make_here 0 install PREFIX='$(HOME)/.local' LIBDIR='${PREFIX}/lib64'
    has home/.local/lib64/pkgconfig/llk.pc "libdir=$PWD/home/.local/lib64"
    HOME=$PWD/home make_here 0 uninstall PREFIX='${HOME}/.local' LIBDIR='$(PREFIX)/lib64'
    nothing_is_left home
}

test_odd_names_stay_text() {
    local name
    for name in 'lv$1' 'my games' "it's" '$(shell touch '"$PWD"'/ran)' '`touch ran`' 'a"b\c#d,e)' '${x}' '连连看'; do
        local folders=(DESTDIR="$PWD/to/$name" PREFIX="/$name" LIBDIR="/$name/$name")
        make_here 0 install "${folders[@]}"
        [ -x "to/$name/$name/bin/llk" ]
        PKG_CONFIG_PATH=to/$name/$name/$name/pkgconfig run 0 pkg-config --cflags llk
        # Without -r, read takes off the backslashes that pkg-config adds.
        # shellcheck disable=SC2162
        LC_ALL=C read flag <out
        [ "$flag" = "-I/$name/include" ] || fail "pkg-config gives $flag for $name"
        {
            printf '%s\n' 'function(llk_import prefix libdir)' 'message("${prefix} ${libdir}")' 'endfunction()'
            tail -n 3 "to/$name/$name/$name/cmake/llk/llkConfig.cmake"
        } >show.cmake
        run 0 cmake -P show.cmake
        is err "/$name /$name/$name"
        make_here 0 uninstall "${folders[@]}"
        nothing_is_left to
    done
    [ ! -e ran ]
    [ ! -e "$ROOT/ran" ]
}

test_cmake_uses_a_prefix_with_an_odd_name() {
    make_here 0 install PREFIX="$PWD/it's my 连连看" LIBDIR="$PWD/else where"
    cmake_game 'find_package(llk REQUIRED)' -Dllk_DIR="$PWD/else where/cmake/llk"
}

test_a_relative_libdir_starts_at_destdir_or_the_checkout() {
    make_here 0 install DESTDIR="$PWD/stage/" PREFIX=/usr LIBDIR=usr/lib64
    has stage/usr/lib64/pkgconfig/llk.pc libdir=/usr/lib64
    local folders=(PREFIX="$PWD/to" LIBDIR="$(realpath --relative-to="$ROOT" .)/to/my lib")
    make_here 0 install "${folders[@]}"
    has 'to/my lib/pkgconfig/llk.pc' libdir=/
    cmake_game 'find_package(llk REQUIRED)' -Dllk_DIR="$PWD/to/my lib/cmake/llk"
    make_here 0 uninstall "${folders[@]}"
    nothing_is_left to
}

test_a_relative_prefix_and_a_tilde_are_refused() {
    local target
    for target in install uninstall; do
        make_here 2 "$target" DESTDIR="$PWD/stage" PREFIX=-x
        has err 'PREFIX must be an absolute path'
        make_here 2 "$target" DESTDIR="$PWD/stage" 'LIBDIR=~/lib'
        has err 'LIBDIR must be an absolute path'
    done
    [ ! -e stage ]
}

run_tests
