#!/bin/sh
# dependencies.sh install GROUP   installs what is missing from a group
# dependencies.sh need THING      fails with one line if the thing is missing
set -eu

# thing | group | Debian and Ubuntu | Fedora | Homebrew
table='cc|main|gcc libc6-dev|gcc|
c++|main|g++|gcc-c++|
pkg-config|main|pkg-config|pkgconf|pkg-config
benchmark|main|libbenchmark-dev|google-benchmark-devel|google-benchmark
cmocka|main|libcmocka-dev|libcmocka-devel|cmocka
gnuplot|main|gnuplot-nox fonts-dejavu-core|gnuplot|gnuplot
ncursesw|main|libncurses-dev|ncurses-devel|ncurses
stb|main|libstb-dev|stb-devel|
expat|main|libexpat1-dev|expat-devel|expat
valgrind|main|valgrind|valgrind valgrind-devel|
tmux|main|tmux|tmux|tmux
latex|paper|texlive-latex-recommended texlive-pictures lmodern latexmk|texlive-collection-latexrecommended texlive-pgf latexmk|texlive
rsvg-convert|paper|librsvg2-bin|librsvg2-tools|librsvg
clang|dev|clang libclang-rt-dev|clang compiler-rt|llvm
clang-format|dev|clang-format|clang-tools-extra|clang-format
clang-tidy|dev|clang-tidy|clang-tools-extra|llvm
shellcheck|dev|shellcheck|ShellCheck|shellcheck
git|dev|git|git|git
parallel|dev|parallel|parallel|parallel
xmllint|dev|libxml2-utils|libxml2|libxml2
aarch64|dev|gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user|gcc-aarch64-linux-gnu qemu-user|
mingw|dev|gcc-mingw-w64-x86-64 g++-mingw-w64-x86-64|mingw64-gcc mingw64-gcc-c++|mingw-w64
ps|dev|procps|procps-ng|
musl-gcc|dev|musl-tools|musl-gcc|
cmake|dev|cmake|cmake|cmake
python3|dev|python3|python3|python
python-dev|dev|python3-dev python3-setuptools python3-wheel python3-venv python3-pip python3-numpy|python3-devel python3-setuptools python3-wheel python3-numpy|python numpy
mypy|dev|mypy|python3-mypy|mypy
flake8|dev|flake8|python3-flake8|flake8
node|dev|nodejs|nodejs|node
esbuild|dev|esbuild|golang-github-evanw-esbuild|esbuild
npm|dev|npm|npm|node
javac|dev|default-jdk-headless|java-devel|openjdk
wasm|dev|clang lld wasi-libc libclang-rt-dev-wasm32|clang lld wasi-libc-devel|llvm lld wasi-libc
chromium|dev|chromium fonts-noto-color-emoji|chromium|chromium
llvm|prove|clang llvm-dev|clang llvm-devel|llvm
cadical|prove|libcadical-dev|cadical-devel|cadical
llvm-tools|dev|llvm lld|llvm lld|llvm lld
chinese-font|dev|fonts-noto-cjk|google-noto-sans-cjk-fonts|font-noto-sans-cjk'

# The project works without these, so a system that cannot get them is still set up.
optional='ncursesw stb expat valgrind tmux'

found() { command -v "$1" >/dev/null 2>&1; }

# CC and CXX may hold arguments, as in "ccache gcc".
# shellcheck disable=SC2086
have() {
    case $1 in
    cc) echo '#include <stdio.h>' | ${CC:-cc} -E -x c - ;;
    c++) ${CXX:-g++} --version ;;
    benchmark | cmocka | ncursesw | stb | expat) pkg-config --exists "$1" ;;
    latex) found latexmk && kpsewhich booktabs.sty tikz.sty lmodern.sty ;;
    clang) find "$(clang -print-resource-dir)/lib" -name 'libclang_rt.fuzzer*' | grep -q . ;;
    aarch64) found qemu-aarch64 && echo '#include <stdio.h>' | aarch64-linux-gnu-gcc -E -x c - ;;
    mingw) found x86_64-w64-mingw32-gcc && found x86_64-w64-mingw32-g++ ;;
    python-dev)
        /usr/bin/python3 -c 'import setuptools, ensurepip, numpy, pip, wheel' && /usr/bin/python3-config --includes
        ;;
    wasm) echo 'int main(void) { return 0; }' | clang --target=wasm32-wasi -x c - -o /dev/null ;;
    llvm) [ -x "$(llvm-config --bindir)/clang" ] && [ -f "$(llvm-config --includedir)/llvm-c/Core.h" ] ;;
    cadical) echo '#include <ccadical.h>' | ${CC:-cc} -E -x c - ;;
    llvm-tools) found llvm-objdump && found llvm-ar && found lld ;;
    chinese-font) fc-list :lang=zh | grep -q 'Noto Sans CJK' ;;
    *) found "$1" ;;
    esac >/dev/null 2>&1
}

# The given column of the rows for the given things.
column() {
    for name in $2; do
        echo "$table" | awk -F'|' -v name="$name" -v n="$1" '$1 == name && $n { printf " %s", $n }'
    done
}

need() {
    have "$1" && return
    [ "$1" != micromamba ] || { echo "micromamba is missing: see https://mamba.readthedocs.io" >&2 && exit 1; }
    group=$(column 2 "$1")
    target=setup-${group# }
    echo "$1 is missing: run 'make ${target%-main}' (on Debian or Ubuntu it installs$(column 3 "$1"))" >&2
    exit 1
}

# The missing things of a group.
missing_in() {
    for thing in $(echo "$table" | awk -F'|' -v group="$1" '$2 == group { print $1 }'); do
        have "$thing" || printf ' %s' "$thing"
    done
}

install_with_apt() {
    as_root=
    if [ "$(id -u)" != 0 ]; then
        found sudo || { echo "There is no sudo here. As root, run: apt-get install$1" >&2 && return; }
        as_root=sudo
    fi
    echo "Installing:$1"
    # One unreachable source fails the update, but rarely the installation.
    $as_root apt-get update -qq || echo "apt-get update failed; trying the lists at hand" >&2
    # shellcheck disable=SC2086 # one word a package
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $1
}

install_group() {
    missing=$(missing_in "$1")
    if [ -z "$missing" ]; then
        echo "Nothing to install."
        return
    elif found apt-get; then
        install_with_apt "$(column 3 "$missing")"
    elif found brew; then
        packages=$(column 5 "$missing")
        # shellcheck disable=SC2086 # one word a package
        [ -z "$packages" ] || brew install $packages
    else
        echo "Install these with your package manager. On Fedora: dnf install$(column 4 "$missing")" >&2
    fi
    needed=
    for thing in $(missing_in "$1"); do
        case " $optional " in
        *" $thing "*) echo "Going on without $thing, which is optional." ;;
        *) needed="$needed $thing" ;;
        esac
    done
    [ -z "$needed" ] || { echo "Still missing:$needed" >&2 && exit 1; }
}

case ${1:-} in
install) install_group "$2" ;;
need) need "$2" ;;
*) echo "usage: $0 install GROUP | need THING" >&2 && exit 2 ;;
esac
