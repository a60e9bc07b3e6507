#!/usr/bin/env bash
# The JavaScript package in node, installed outside the checkout.
# shellcheck source=tests/bindings/projects.sh
source "$(dirname "$0")/projects.sh"

test_the_package_passes_the_unit_tests() {
    unpacked_project
    write_references
    node_tests games.mjs
    node_tests arguments.mjs
    node_tests memory.mjs
}

test_a_released_program_still_works() {
    unpacked_project
    cp "$ROOT/tests/released/0.2.0/client.mjs" .
    run 0 node client.mjs
    diff "$ROOT/tests/released/0.2.0/client.mjs.txt" out
}

test_the_webassembly_is_small_and_the_version_is_the_librarys() {
    local bytes
    bytes=$(wc -c <"$BUILD/wasm/llk.wasm")
    [ "$bytes" -lt 150000 ] || fail "the WebAssembly has $bytes bytes"
    npm_project
    run 0 node -e 'import("llk").then((llk) => console.log(llk.VERSION, require("llk/package.json").version))'
    is out "$VERSION $VERSION"
}

test_the_examples_run_and_the_types_hold() {
    unpacked_project
    example_prints javascript js 1 example1.js node
    deal_levels javascript
    example_prints javascript js 2 example2.js node
    is <(block javascript js 3) ''
    cp example1.js example1.ts
    cp example2.js example2.ts
    # All of node's types would take tsc four times as long.
    cat >node.d.ts <<'TEXT'
declare module "node:fs" { export function readFileSync(name: string, encoding: "utf8"): string; }
declare const console: { log(...values: unknown[]): void };
TEXT
    cat >wrong.ts <<'TEXT'
import { Board, deal } from "llk";
new Board([[1, 1]], { shift: "sideways" });
deal(2, 2).linked(0, 1);
deal(2, 2).hint({ safe: true }).verdict;
TEXT
    cp "$ROOT/tests/released/0.2.0/client.mjs" .
    run 2 "$BUILD/tools/node_modules/.bin/tsc" --strict --noEmit --module nodenext --allowJs --checkJs \
        --lib es2022 --skipDefaultLibCheck ./*.ts client.mjs
    cut -d, -f1 out | grep '^[^ ]' | uniq | xargs >places
    is places 'wrong.ts(2 wrong.ts(3 wrong.ts(4'
}

run_tests
