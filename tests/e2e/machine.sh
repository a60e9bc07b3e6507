#!/usr/bin/env bash
# What algos/machine.h gives to the compilers of Windows. Clang plays each of them.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"

# compile_for TARGET FLAG...: writes scans.ll. Each answer is checked as the compiler folds it.
compile_for() {
    # Clang has these functions built in, and its own header needs those of Windows.
    printf 'unsigned char _BitScan%s(unsigned long *, unsigned %s);\n' Forward long Reverse long \
        Forward64 __int64 Reverse64 __int64 >intrin.h
    cat >scans.c <<'C'
#include "machine.h"
int lowest(uint64_t word) { return llk_lowest_bit(word); }
int highest(uint64_t word) { return llk_highest_bit(word); }
void wrong(void), takes_avx2(void);
void check(void) {
    if (lowest(6) != 1 || lowest(0x60000000000) != 41 || lowest(0x60000000006) != 1) wrong();
    if (highest(6) != 2 || highest(0x60000000000) != 42 || highest(0x60000000006) != 42) wrong();
    if (LLK_HAS_AVX2) takes_avx2();
}
C
    clang --target="$1" "${@:2}" -ffreestanding -std=c11 -Wall -Werror -I. -I"$ROOT/algos" -S -emit-llvm -O0 scans.c -o scans.ll
    clang --target="$1" "${@:2}" -ffreestanding -std=c11 -I. -I"$ROOT/algos" -S -emit-llvm -O2 scans.c -o folded.ll
    has scans.ll @llvm.cttz
    has scans.ll @llvm.ctlz
    lacks folded.ll @wrong
}

test_msvc_and_clang_cl_get_bit_scans_and_no_avx2() {
    needs clang
    for target in {x86_64,i686,aarch64}-pc-windows-msvc; do
        compile_for "$target"
        lacks folded.ll takes_avx2
        compile_for "$target" -U__clang__
        lacks folded.ll takes_avx2
    done
}

test_gcc_gets_avx2_on_linux_but_not_on_windows() {
    needs clang
    for target in x86_64-w64-mingw32 x86_64-pc-cygwin; do # MSYS2's own gcc is Cygwin's
        compile_for "$target"
        lacks folded.ll takes_avx2
    done
    compile_for x86_64-linux-gnu
    has folded.ll takes_avx2
}

run_tests
