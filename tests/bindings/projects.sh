# shellcheck shell=bash
# Users' projects, made outside the checkout.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/e2e.sh"
VERSION=$(sed -n 's/.*define LLK_VERSION "\(.*\)"/\1/p' "$ROOT/algos/llk.h")

# block PAGE LANGUAGE [N]: the Nth code block in that language on a page of docs/.
block() {
    awk -v fence="\`\`\`$2" -v n="${3:-1}" '/^```/ { inside = $0 == fence && ++seen == n; next } inside' "$ROOT/docs/$1.md"
}

# repository FOLDER: a git repository of what the bindings are built from, as it is in the working tree.
repository() {
    mkdir "$1"
    cp -R "$ROOT"/{CMakeLists.txt,LICENSE,.gitignore,algos,bindings,docs} "$1"
    git -C "$1" init -q -b main
    git -C "$1" add .
    git -C "$1" -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -qm Copy
}

# cmake_game LINES OPTION...: builds and runs the embedding page's example in a project that gets
# llk::llk through these lines.
cmake_game() {
    mkdir -p game
    block embedding c >game/main.c
    printf '%s\n' 'cmake_minimum_required(VERSION 3.14)' 'project(game C)' "$1" \
        'add_executable(game main.c)' 'target_link_libraries(game PRIVATE llk::llk)' >game/CMakeLists.txt
    rm -rf built
    run 0 cmake -S game -B built -Werror=dev "${@:2}"
    run 0 cmake --build built
    run 0 built/game
    is out "$(block embedding text)"
}

# Writes what a binding must agree with: games.jsonl from the C library, and deals.jsonl, where
# each line is [size, options, what `llk deal` prints for them]. saved.llk and saved.json are one board.
write_references() {
    "$BUILD/tests/binding-games" >games.jsonl
    dealt() { echo "[$1, $2, $(llk deal --json "${@:3}")]"; }
    {
        dealt '[8, 18]' '{}' --size 8x18
        dealt '[8, 18]' '{"seed": 7}' --size 8x18 --seed 7
        dealt '[8, 18]' '{"seed": 0, "solvable": true}' --size 8x18 --seed 0 --solvable
        dealt '[6, 7]' '{"solvable": true, "shift": "down", "ring": false}' --size 6x7 --solvable --shift down --no-ring
        dealt '[6, 7]' '{"solvable": true, "turns": 1}' --size 6x7 --solvable --turns 1
        dealt '[10, 10]' '{"kinds": 7}' --size 10x10 --kinds 7
        dealt '[10, 10]' '{"copies": 6}' --size 10x10 --copies 6
        dealt '[10, 10]' '{"copies": "random", "kinds": 9}' --size 10x10 --copies random --kinds 9
    } >deals.jsonl
    printf '%s\n' 'llk 1 rows=2 cols=3 turns=any ring=no shift=left' '10  #  0' ' .  0 10' >saved.llk
    llk show saved.llk --json >saved.json
}

# example_prints PAGE LANGUAGE N FILE COMMAND...: the Nth example of a page, saved as FILE and run,
# prints the page's Nth text block.
example_prints() {
    block "$1" "$2" "$3" >"$4"
    [ -s "$4" ] || fail "docs/$1.md has no example $3"
    run 0 "${@:5}" "$4"
    is out "$(block "$1" text "$3")"
}

# deal_levels PAGE: runs the command on that page which writes levels.jsonl.
deal_levels() { sed -n 's/^.\(llk deal .* > levels.jsonl\).*/\1/p' "$ROOT/docs/$1.md" | sh -e; }

# Makes this folder an npm project that has our package, unpacked as npm does it, but sooner.
unpacked_project() {
    echo '{"private": true, "type": "module"}' >package.json
    mkdir -p node_modules/llk
    tar -xzf "$BUILD/llk-$VERSION.tgz" -C node_modules/llk --strip-components=1
}

# Makes this folder an npm project that has installed our package.
npm_project() {
    echo '{"private": true, "type": "module"}' >package.json
    run 0 npm install --offline --no-audit --no-fund --no-package-lock --cache npm-cache "$BUILD/llk-$VERSION.tgz"
}

# node_tests FILE: runs a file of tests/bindings/js/ here, and passes on the names of its tests.
node_tests() {
    cp "$ROOT/tests/bindings/js/$1" .
    timeout 300 node --expose-gc --test-reporter=tap "$1" >log 2>&1 || fail "$(cat log)"
    sed -n '/ # [ST]/d; s/^ok [0-9]* - /[       OK ] /p' log | tee passed
    is <(grep -c . passed) "$(grep -c '^test[.(]' "$1")"
}
