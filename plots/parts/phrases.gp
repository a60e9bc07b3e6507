# Titles and notes, put together from words.gp and row r of the table.
small = font_size - 1
word_for(name) = setting("word_" . key(name), name_text(name))
and(a, b) = put_between(a, word_comma, b)
notes = ""
add_note(sentence) = (notes = put_between(notes, word_between_notes, sentence), 0)
any_row(column, text) = (sum [r_ = 1:table_rows] (cell(r_, column) eq text)) > 0

core_number(core) = int(sum [n_ = 1:cores] (core_name[n_] eq core ? n_ : 0))
language_of(core) = core_number(core) ? name_text(core_language[core_number(core)]) : ""
plain_label(core) = shorten(setting("label_" . key(core), name_text(core)), 0.25 * width, font_size)
core_label(core) = language_of(core) eq "" ? plain_label(core) : \
    put_two(word_language, plain_label(core), language_of(core))

size_text(r) = cell(r, "rows") . "×" . cell(r, "cols")
side_text(r) = cell(r, "rows") eq cell(r, "cols") ? cell(r, "rows") : size_text(r)
side_of(r) = sqrt(number(r, "rows") * number(r, "cols"))
percent_text(r) = sprintf("%.3g", 100 * number(r, "fill"))
fill_text(r) = put(word_full, percent_text(r))
op_text(r) = word_for(cell(r, "op"))
mix_text(r) = word_for(cell(r, "mix"))
shift_text(r) = cell(r, "shift") eq "none" ? "" : word_for(cell(r, "shift"))
turns_text(r) = cell(r, "turns") eq "any" ? word_any_turns : cell(r, "turns") eq "1" ? word_one_turn : \
    put(word_turns, cell(r, "turns"))
odd_turns_text(r) = cell(r, "turns") eq "2" ? "" : turns_text(r)
file_text(r) = shorten(name_text(cell(r, "board")), 2 * panel_width - 0.3, font_size)
board_text(r) = cell(r, "board") ne "" ? file_text(r) : \
    put(setting("word_" . key(cell(r, "workload")), "{1}"), size_text(r))
# The board with its rules; and which pairs were asked, unless they are those of a whole game.
case_text(r) = and(and(board_text(r), shift_text(r)), odd_turns_text(r))
pairs_text(r) = among(cell(r, "mix"), "balanced uniform") ? and(fill_text(r), mix_text(r)) : ""

# A study's rules: only what differs from the classic game.
changes_text(r) = and(and(and(and(odd_turns_text(r), cell(r, "ring") eq "no" ? word_no_ring : ""), \
    shift_text(r)), cell(r, "copies") eq "4" ? "" : put(word_copies, name_text(cell(r, "copies")))), \
    cell(r, "kinds") eq "0" ? "" : put(word_kinds, cell(r, "kinds")))
rules_text(r) = changes_text(r) eq "" ? word_classic : changes_text(r)

# Runs differ by several percent, so a time has two digits.
two_digits(x) = x < 9.95 ? sprintf(x < 0.995 ? "%.2f" : "%.1f", x) : \
    sprintf(x < 1e6 ? "%.0f" : "%.0e", to_real(sprintf("%.1e", x)))
with_unit(ns) = ns < 995e3 ? put(word_microseconds, two_digits(ns / 1e3)) : \
    ns < 995e6 ? put(word_milliseconds, two_digits(ns / 1e6)) : put(word_seconds, two_digits(ns / 1e9))
time_text(ns) = ns < 9950 ? two_digits(ns) : with_unit(ns)

status_of(r) = exists("column_status") ? cell(r, "status") : "ok"
note_whiskers = ""
if (exists("column_runs")) {
    runs = 1; fewest_runs = 1e9
    do for [r = 1:table_rows] {
        if (status_of(r) eq "ok") {
            runs = most(runs, number(r, "runs")); fewest_runs = least(fewest_runs, number(r, "runs"))
        }
    }
    note_whiskers = runs == 1 ? note_one_run : put_between(put(note_runs, sprintf("%.0f", runs)), \
        word_between_notes, fewest_runs < runs ? note_fewer_runs : "")
}
