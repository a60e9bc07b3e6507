# shellcheck shell=bash
# For the suites that hold today's build to tests/released/.
RELEASED=$ROOT/tests/released

# keeps_columns NAME FILE: FILE starts with the columns of the released CSV of that name, in their
# order, and its first row names its case in the same words. FILE must start with link on play 8x18.
keeps_columns() {
    local old=$RELEASED/0.2.0/$1.csv
    [[ $(head -n 1 "$2"), = "$(head -n 1 "$old")",* ]] || fail "$2 lacks the columns of $old"
    diff <(sed -n 2p "$old" | cut -d, -f2-9) <(sed -n 2p "$2" | cut -d, -f2-9)
}
