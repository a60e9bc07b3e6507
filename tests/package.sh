#!/usr/bin/env bash
# Installing the last commit as a user would, outside the checkout. It builds from nothing, twice,
# so `make test` leaves it to `make test-package`.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/support/e2e.sh"
# shellcheck source=tests/support/example.sh
source "$ROOT/tests/support/example.sh"
unset BUILD STRICT

build() { run 0 make -C "$1" CFLAGS=-O0 CXXFLAGS=-O0 "${@:2}"; }

test_a_tarball_installs_and_benchmarks() {
    run 0 make -C "$ROOT" dist BUILD="$PWD"
    mkdir source
    tar -xzf llk-*.tar.gz -C source --strip-components=1
    build source bench SIZES=6x6 CORES=span,table OPS=link
    has source/build/results/latest.csv table,link,play,6,6
    build source install PREFIX="$PWD/prefix"
    rm -r source

    export PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig LD_LIBRARY_PATH=$PWD/prefix/lib
    read -ra flags < <(pkg-config --cflags --libs llk)
    example_runs "${flags[@]}"
    run 0 readelf -d example
    has out '[libllk.so.0]'
    example_runs -Iprefix/include prefix/lib/libllk.a
    run 0 prefix/bin/llk --version
    has out "$(pkg-config --modversion llk)"
}

test_a_clone_installs_to_a_stage_and_uninstalls() {
    git clone -q "$ROOT" source
    local stage="$PWD/it's a stage"
    build source install DESTDIR="$stage" PREFIX=/opt/llk
    has "$stage/opt/llk/lib/pkgconfig/llk.pc" prefix=/opt/llk
    has "$stage/opt/llk/share/man/man1/llk.1" .TH
    LD_LIBRARY_PATH=$stage/opt/llk/lib example_runs -I"$stage/opt/llk/include" -L"$stage/opt/llk/lib" -lllk

    # The shared library exports what the headers declare, and nothing else.
    nm -D --defined-only "$stage/opt/llk/lib/libllk.so" | awk '{ print $3 }' | sort >exported
    has exported llk_linked_many
    cat "$stage"/opt/llk/include/*.h | grep -o 'llk_[a-z_]*' | sort -u >declared
    comm -23 exported declared >extra
    is extra ''

    build source uninstall DESTDIR="$stage" PREFIX=/opt/llk
    find "$stage" ! -type d >left
    is left ''
    run 2 make -C source install PREFIX=relative
    has err 'absolute path'
}

run_tests
