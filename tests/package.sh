#!/usr/bin/env bash
# Installing the last commit as a user would, outside the checkout. It builds from nothing, so
# `make test` leaves it to `make test-package`.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/support/e2e.sh"
# shellcheck source=tests/support/example.sh
source "$ROOT/tests/support/example.sh"
unset BUILD STRICT

build() { run 0 make -C source CFLAGS=-O0 CXXFLAGS=-O0 "$@"; }

unpack_the_tarball() {
    run 0 make -C "$ROOT" dist BUILD="$PWD"
    mkdir source
    tar -xzf llk-*.tar.gz -C source --strip-components=1
}

# So one build stands for both. Git for Windows makes such a clone.
test_a_clone_that_asks_for_crlf_has_the_files_of_the_tarball() {
    unpack_the_tarball
    git clone -q -c core.autocrlf=true "$ROOT" clone
    diff -rq -x .git source clone
}

installs_to_a_stage_and_uninstalls() {
    local stage="$PWD/it's a stage"
    build install DESTDIR="$stage" PREFIX=/opt/llk
    has "$stage/opt/llk/lib/pkgconfig/llk.pc" prefix=/opt/llk
    has "$stage/opt/llk/share/man/man1/llk.1" .TH
    LD_LIBRARY_PATH=$stage/opt/llk/lib example_runs -I"$stage/opt/llk/include" -L"$stage/opt/llk/lib" -lllk

    # The shared library exports the functions that the headers declare, and nothing else.
    nm -D --defined-only "$stage/opt/llk/lib/libllk.so" | awk '{ print $3 }' | sort >exported
    sed -n '/^static/d; s/^[a-z][^(]*[ *]\(llk_[a-z_]*\)(.*/\1/p' "$stage"/opt/llk/include/*.h | sort -u >declared
    has declared llk_linked_many
    diff declared exported

    build uninstall DESTDIR="$stage" PREFIX=/opt/llk
    find "$stage" ! -type d >left
    is left ''
}

test_a_tarball_benchmarks_and_installs() {
    unpack_the_tarball
    build bench SIZES=6x6 CORES=span,table OPS=link EFFORT=0.1
    grep -q '^table,link,play,6,6,.*,ok,' source/build/results/latest.csv
    installs_to_a_stage_and_uninstalls
    build install PREFIX="$PWD/prefix"
    rm -r source

    export PKG_CONFIG_LIBDIR=$PWD/prefix/lib/pkgconfig LD_LIBRARY_PATH=$PWD/prefix/lib
    read -ra flags < <(pkg-config --cflags --libs llk)
    example_runs "${flags[@]}"
    run 0 readelf -d example
    has out '[libllk.so.0]'
    example_runs -Iprefix/include prefix/lib/libllk.a
    run 0 prefix/bin/llk --version
    is out "llk $(pkg-config --modversion llk)"
}

run_tests
