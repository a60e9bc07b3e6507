# shellcheck shell=bash
# The example on the embedding page, taken from the page itself.

# fenced LANGUAGE: the page's code block in that language.
fenced() { awk -v fence="\`\`\`$1" '/^```/ { inside = $0 == fence; next } inside' "$ROOT/docs/embedding.md"; }

# example_runs FLAGS...: it compiles with these flags, and prints what the page says.
example_runs() {
    fenced c >example.c
    cc -std=c11 -Wall -Wextra -Wconversion -Werror example.c "$@" -o example
    run 0 ./example
    is out "$(fenced text)"
}
