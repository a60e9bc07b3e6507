#!/usr/bin/env bash
# The build itself: its messages, its variables, taking turns, and make setup.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"

make_here() { make -C "$ROOT" --no-print-directory BUILD="$PWD/build" "$@"; }

await() {
    for _ in {1..600}; do
        if "$@" 2>/dev/null; then return; fi
        sleep 0.05
    done
    fail "this never came true: $*"
}

# Starts a make that stays in its recipe until the file `go` is there, and sets $holder.
hold_the_build() {
    # shellcheck disable=SC2016 # for make to expand
    printf 'hold:\n\t@cd "$(HERE)"; touch held; until [ -e go ] || [ ! -e held ]; do sleep 0.05; done\n' >hold.mk
    HERE=$PWD make -C "$ROOT" -f Makefile -f "$PWD/hold.mk" BUILD="$PWD/build" hold >holder.log 2>&1 &
    holder=$!
    await test -e held
}

test_a_second_make_waits_and_says_so() {
    hold_the_build
    make_here dropin >out 2>err &
    await grep -q "Waiting for another make (process $holder)" err
    sleep 0.5
    [ ! -e build/generated ]
    touch go
    wait $!
    [ -s build/dropin/llk.h ]
    run 0 make_here dropin
    is err ''
}

test_the_turn_dies_with_its_owner() {
    hold_the_build
    kill -KILL "$holder"
    wait "$holder" 2>/dev/null || true
    run 0 make_here dropin
    is err ''
}

test_help_and_another_folder_do_not_wait() {
    hold_the_build
    run 0 make_here help
    is err ''
    run 0 make_here dropin BUILD="$PWD/other"
    is err ''
    touch go
    wait "$holder"
}

test_of_many_makes_only_one_works_at_a_time() {
    # shellcheck disable=SC2016 # for make to expand
    printf 'alone:\n\t@mkdir $(BUILD)/busy; sleep 0.2; rmdir $(BUILD)/busy\n' >alone.mk
    local jobs=() job
    for job in {1..6}; do
        make_here -f Makefile -f "$PWD/alone.mk" alone >"$job.log" 2>&1 &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do wait "$job" || fail "$(cat ./*.log)"; done
}

test_an_unused_variable_gets_a_warning() {
    make_here -n dropin PIKC=scan >out 2>err
    has err 'make dropin does not use PIKC=. Did you mean PICK=?'
    make_here -n bench SIZE=8x18 AGAINST=HEAD >out 2>err || true
    has err 'make bench does not use SIZE=. Did you mean SIZES=?'
    has err 'AGAINST= is for make compare, make counts.'
    make_here -n bench SIZES=8x18 CFLAGS=-O1 >out 2>err || true
    lacks err Warning
}

test_no_documented_command_gets_a_warning() {
    local line count=0
    # Values are dropped: only the goals and the names of the variables count.
    grep -rhoE '(^|`)make( [a-z][a-z0-9-]*)+( [A-Z_]+=("[^"]*"|'\''[^'\'']*'\''|[^ `]*))+' "$ROOT"/README*.md "$ROOT"/docs/*.md |
        sed -E 's/^`?make //; s/=("[^"]*"|'\''[^'\'']*'\''|[^ ]*)/=x/g' | sort -u >commands
    while read -ra line; do
        make -C "$ROOT" -n -f mk/variables.mk -f mk/running.mk -f mk/help.mk "${line[@]}" >/dev/null 2>err || true
        lacks err Warning
        count=$((count + 1))
    done <commands
    [ $count -gt 20 ]
}

# Every variable gets a value that would run a command, if make or the shell took it for code.
# The recipes really run, but every program of ours is a stand-in that does nothing.
test_no_variable_is_run_as_code() {
    local trap names name goal given
    names=$(sed -n 's/^[a-z_-]*\(takes_[a-z-]*\|_variables\) :=//p' "$ROOT/mk/help.mk" | grep -oE '[A-Z][A-Z_]+' | sort -u)
    [[ $names == *BOARD* && $names == *RESULTS* && $names == *PREFIX* ]]
    local old=()
    mkdir build
    for name in llk llk-bench llk-results llk-report llk-paired llk-counts llk-prove; do
        printf '#!/bin/sh\necho %s "$@" >>"%s/called"\n' $name "$PWD" >build/$name
        chmod +x build/$name
        old+=(-o "$PWD/build/$name")
    done
    for trap in "\$(shell touch $PWD/ran)\$(touch $PWD/ran)\`touch $PWD/ran\`" "'\$(touch $PWD/ran)'"; do
        given=()
        for name in $names; do [[ $name == CORE || $name == AGAINST ]] || given+=("$name=$trap"); done
        for goal in bench verify plots compare pick counts prove dropin uninstall; do
            make_here -i "${old[@]}" "${given[@]}" $goal >/dev/null 2>&1 || true
        done
        make_here -i "${old[@]}" verify "CORE=$trap" >/dev/null 2>&1 || true
        env "${given[@]}" make -C "$ROOT" BUILD="$PWD/build" dropin >/dev/null 2>&1 || true
        [ ! -e ran ]
        has called "--seed $trap"
    done
    run 2 make_here dropin "PICK=$trap"
    has err "PICK=$trap: there is no such core"
    run 2 make_here dropin PICK=$'a\ntouch ran'
    has err 'line break'
    run 2 make -C "$ROOT" clean BUILD="$PWD/my build"
    has err 'BUILD= must name a folder'
}

test_help_starts_with_what_users_need() {
    run 0 make_here help
    sed '/^$/q' out >first
    for target in setup test bench dropin pick install verify plots compare; do has first "make $target "; done
    [ "$(grep -c '^  make' first)" -le 12 ]
    sed -n '/^For maintainers/,$p' out >last
    has last 'make reference '
    lacks last 'make bench-full '
}

test_a_missing_dependency_says_what_to_run() {
    PKG_CONFIG_LIBDIR=$PWD PKG_CONFIG_PATH='' run 2 make_here need-cmocka
    has err "cmocka is missing: run 'make setup'"
}

# A machine with Homebrew, where `brew install` brings the things in $1.
setup_with_brew() {
    local tool
    mkdir -p bin
    for tool in awk true; do ln -sf "$(type -P $tool)" bin; done
    printf '#!/bin/sh\necho "$@" >asked; : >installed\n' >bin/brew
    # shellcheck disable=SC2016 # for that script to expand
    printf '#!/bin/sh\n[ -e installed ] && case " %s " in *" $2 "*) ;; *) false ;; esac\n' "$1" >bin/pkg-config
    cp bin/brew bin/gnuplot
    chmod +x bin/brew bin/pkg-config bin/gnuplot
    PATH=$PWD/bin CC=true CXX=true /bin/sh "$ROOT/mk/dependencies.sh" install main
}

test_setup_does_without_optional_things() {
    run 0 setup_with_brew 'benchmark cmocka'
    has asked 'install google-benchmark cmocka'
    has out 'without stb'
    has out 'without valgrind'
    run 1 setup_with_brew cmocka
    has err 'Still missing: benchmark'
}

run_tests
