#!/usr/bin/env bash
# The JavaScript package in Chromium, alone and through Vite, and the example page.
# shellcheck source=tests/bindings/projects.sh
source "$(dirname "$0")/projects.sh"

test_in_chromium() {
    unpacked_project
    ln -s "$BUILD"/browser-tools/node_modules/{vite,playwright-core} node_modules
    block javascript js >main.js
    block javascript text >expected.txt
    block javascript html >plain.html
    cp "$BUILD/demo/index.html" demo.html
    CHROMIUM=${CHROMIUM:-$(command -v chromium)} node_tests browser.mjs
}

run_tests
