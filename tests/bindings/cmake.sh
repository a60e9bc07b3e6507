#!/usr/bin/env bash
# CMakeLists.txt, as other projects use it. Whole builds are unity builds at -O0, which are quicker.
# shellcheck source=tests/bindings/projects.sh
source "$(dirname "$0")/projects.sh"
unset CFLAGS CXXFLAGS CMAKE_BUILD_TYPE CMAKE_GENERATOR

test_a_cxx_parent_fetches_it_keeps_its_own_headers_and_has_the_cores_of_make() {
    mkdir -p game/source
    repository origin
    echo '#define OWN_BOARD 1' >game/source/board.h
    cat >game/CMakeLists.txt <<'TEXT'
cmake_minimum_required(VERSION 3.14)
project(game CXX)
set(CMAKE_C_STANDARD 90)
include_directories(source)
include(FetchContent)
FetchContent_Declare(llk GIT_REPOSITORY "file://${ORIGIN}" GIT_TAG main SOURCE_DIR "${PROJECT_SOURCE_DIR}/llk [1]")
FetchContent_MakeAvailable(llk)
add_executable(game main.cc)
target_link_libraries(game PRIVATE llk::llk)
TEXT
    cat >game/main.cc <<'TEXT'
#include <board.h>
#include <cstdio>
#include <llk_core.h>
#if !OWN_BOARD || __has_include(<machine.h>)
#error a private header shows
#endif
int main() {
    for (size_t i = 0; i < llk_core_count(); i++) std::printf(" X(%s)", llk_core_name(llk_core_at(i)));
}
TEXT
    run 0 cmake -S game -B built -Werror=dev -DORIGIN="$PWD/origin" -DCMAKE_C_FLAGS=-O0 -DCMAKE_UNITY_BUILD=ON
    run 0 cmake --build built
    run 0 built/game
    is out "$(sed -n 's/^#define LLK_EACH_CORE(X)//p' "$BUILD/generated/core_list.h")"
    run 0 cmake --install built --prefix prefix
    [ ! -e prefix ] || fail "the library installed itself with its parent"
}

test_the_settings_of_a_parent_stay_and_only_the_library_is_optimised() {
    mkdir game
    touch game/main.c
    cat >game/CMakeLists.txt <<'TEXT'
cmake_minimum_required(VERSION 3.14)
project(game C)
function(write_settings file)
  get_cmake_property(names VARIABLES)
  list(FILTER names EXCLUDE REGEX "^(llk_|LLK_|ARG|file$)")
  list(REMOVE_DUPLICATES names)
  foreach(name IN LISTS names)
    file(APPEND ${CMAKE_BINARY_DIR}/${file} "${name}=${${name}}\n")
  endforeach()
endfunction()
write_settings(before)
add_subdirectory(${LLK_FOLDER} llk)
write_settings(after)
add_executable(game main.c)
target_link_libraries(game PRIVATE llk::llk)
TEXT
    run 0 cmake -S game -B built -DLLK_FOLDER="$ROOT" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    has built/before CMAKE_BUILD_TYPE=
    diff built/before built/after
    grep 'command.*main\.c' built/compile_commands.json >parent
    grep 'command.*algos/link\.c' built/compile_commands.json >library
    has library ' -O2'
    lacks parent ' -O'
    lacks parent ' -std'
    lacks parent ' -D'
    run 0 make -C built/llk algos/registry.c.o algos/cores/scan.c.o
    run 0 cmake -S game -B built -DCMAKE_BUILD_TYPE=Debug
    lacks built/compile_commands.json ' -O2'
}

test_a_shared_library_installs_and_is_found() {
    run 0 cmake -S "$ROOT" -B alone -Werror=dev -DBUILD_SHARED_LIBS=ON -DCMAKE_C_FLAGS=-O0 -DCMAKE_UNITY_BUILD=ON
    run 0 cmake --build alone
    run 0 cmake --install alone --prefix prefix
    exports() { nm -D --defined-only "$1" | awk '$3 ~ /^llk_/ { print $3 }'; }
    exports alone/libllk.so >exported
    has exported llk_linked_many
    exports "$BUILD/libllk.so" | diff - exported
    rm -r alone
    cmake_game "find_package(llk $VERSION EXACT REQUIRED)" -DCMAKE_PREFIX_PATH="$PWD/prefix"
    run 0 readelf -d built/game
    has out '[libllk.so.0]'
}

test_it_builds_for_windows() {
    mkdir game
    block embedding c >game/main.c
    printf '%s\n' 'cmake_minimum_required(VERSION 3.14)' 'project(game C)' "add_subdirectory(\"$ROOT\" llk)" \
        'add_executable(game main.c)' 'target_link_libraries(game PRIVATE llk::llk)' >game/CMakeLists.txt
    run 0 cmake -S game -B built -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc \
        -DBUILD_SHARED_LIBS=ON -DCMAKE_C_FLAGS=-O0 -DCMAKE_UNITY_BUILD=ON
    run 0 cmake --build built
    run 0 x86_64-w64-mingw32-objdump -p built/game.exe
    has out libllk.dll
}

run_tests
