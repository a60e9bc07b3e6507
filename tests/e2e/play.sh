#!/bin/bash
# llk play in a real terminal: each test has a tmux server of its own, on a socket in its folder.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
unset TMUX NO_COLOR
UTF8=$(locale -a | grep -im1 'utf-\?8')

term() { tmux -u -S socket -f /dev/null "$@"; }
keys() { term send-keys "$@"; }

# start LOCALE ARGUMENT...: the shell around the game notes its status and the terminal's modes.
start() {
    local locale=$1
    shift
    needs tmux
    needs_library ncursesw
    trap 'term kill-server' EXIT
    # shellcheck disable=SC2016 # for that shell to expand
    term new-session -d -x 80 -y 24 env PATH="$PATH" LC_ALL="$locale" TERM=xterm-256color bash -c '
        trap : INT; stty -g >before
        bash -c "echo \$\$ >pid; exec llk play \"\$@\"" - "$@" <"${BOARD:-/dev/stdin}"
        status=$?; stty -g >after; echo "ended with $status"; exec cat' - "$@"
    await tiles
}

await() {
    for _ in {1..400}; do
        term capture-pane -p >screen
        grep -qE -- "$1" screen && return
        sleep 0.05
    done
    fail "the screen never showed: $1"$'\n'"$(cat screen)"
}

is_restored() {
    await "ended with $1"
    cmp before after
    term display-message -p '#{alternate_on} #{mouse_any_flag} #{cursor_flag}' >modes
    is modes '0 0 1'
}

# click R,C...: all in one burst. The board must be full, and in letters, when this first runs.
click() {
    local at y x burst=
    [ -f corner ] || awk 'index($0, "+----+") { print NR, index($0, "+----+"); exit }' screen >corner
    read -r y x <corner
    for at; do
        at="$((x + 2 + 5 * ${at#*,}));$((y + 1 + 2 * ${at%,*}))"
        burst+=$'\e'"[<0;${at}M"$'\e'"[<0;${at}m"
    done
    keys -l "$burst"
}

test_a_whole_game_by_mouse() {
    start C --size 6x6 --seed 3
    await 'tiles left +36'
    keys w
    await 'Saved as saved-1.llk'
    llk deal --size 6x6 --seed 3 --solvable | tail -n 6 >dealt
    tail -n 6 saved-1.llk | cmp - dealt
    # shellcheck disable=SC2046 # one word a position
    click $(llk solve saved-1.llk | tail -n 18)
    await 'YOU WIN'
    keys n
    await 'seed 4'
    keys q
    is_restored 0
}

test_the_keys_on_a_board_from_standard_input() {
    printf 'llk 1 rows=3 cols=2 shift=down\nA B\nB A\nC C\n' >board.llk
    BOARD=board.llk start C -
    keys Space Down Right Enter
    await 'would need 3 turns, and the limit is 2'
    keys Escape
    keys h
    await '\( C +\)'
    keys Space Right Space
    await 'No moves left'
    keys c
    await 'cannot be won'
    keys u
    await 'tiles left +6'
    keys s
    await Shuffled
    keys r
    await 'Press r again'
    keys r w
    await 'Saved as'
    tail -n 3 saved-1.llk | cmp - <(tail -n 3 board.llk)
}

test_the_solver_finishes_with_animals() {
    start "$UTF8" --size 2x4 --seed 1
    await '🐶'
    keys a
    await '━|┃'
    await SOLVED
}

test_time_runs_out() {
    start C --size 4x4 --seconds 1
    await 'TIME IS UP'
    keys t
    await 'countdown is off'
    lacks screen 'TIME IS UP'
}

test_windows_of_any_size() {
    start C --seed 1
    term resize-window -x 20 -y 5
    await 'Too small'
    term resize-window -x 32 -y 10
    await '[A-Z] +>$'
    keys -N 12 Right
    await '^<'
    term resize-window -x 100 -y 40
    await 'tiles left +100'
}

test_a_failed_save_says_so() {
    start C --size 2x2 --save no/such/folder.llk
    keys w
    await 'Not saved \(No such file or directory\)'
}

test_ctrl_c_restores_the_terminal() {
    start C
    term display-message -p '#{alternate_on} #{mouse_any_flag} #{cursor_flag}' >modes
    is modes '1 1 0'
    keys C-c
    is_restored 130
}

test_a_signal_restores_the_terminal() {
    start C
    kill -HUP "$(cat pid)"
    is_restored 129
}

test_refusals() {
    needs_library ncursesw
    run 2 llk play
    has err 'needs a terminal'
    run 2 llk play --size 3x3
    has err 'odd number'
    run 2 llk play --seconds soon
    run 2 llk play --turns 9 --core span
    printf 'llk 1 rows=1 cols=2\n. #\n' >empty.llk
    run 2 llk play empty.llk
    has err 'no tiles'
    run 2 llk play empty.llk --kinds 3
    has err 'shape a deal'
}

run_tests
