# Checks every published number against the CSV files, and prints each that differs.
#   awk -f runs.awk -f values.awk -f check.awk results*.csv counts.csv ... numbers.tex PAGE.md...
# It reads what was published, and asks values.awk what belongs in that place. A number with no rule fails.

# Lists the numbers of a text, times in nanoseconds, each with the worth of its last digit.
function read_numbers(text, values, steps,    n, digits, unit) {
    for (n = 0; match(text, /[0-9]+(,[0-9][0-9][0-9])*(\.[0-9]+)?/);) {
        digits = substr(text, RSTART, RLENGTH); text = substr(text, RSTART + RLENGTH); gsub(/,/, "", digits)
        unit = text ~ /^ µs/ ? 1e3 : text ~ /^ ms/ ? 1e6 : text ~ /^ s$/ ? 1e9 : 1
        values[++n] = digits * unit
        steps[n] = unit / 10 ^ (index(digits, ".") ? length(digits) - index(digits, ".") : 0)
    }
    return n
}
function two_digits(x) { return sprintf("%.1e", x) + 0 }
function agrees(text, want,    wanted, count, got, steps, n, x) {
    if (want !~ /^=/) return text == want ""
    count = split(substr(want, 2), wanted, " "); n = read_numbers(text, got, steps)
    # A range is left out where its ends round alike.
    if (count == 3 && n == 1 && two_digits(substr(wanted[2], 2)) == two_digits(substr(wanted[3], 2))) count = 1
    if (n != count) return 0
    for (; n; n--) {
        x = wanted[n]
        if (sub(/^~/, "", x)) steps[n] = x + 0 ? 10 ^ (substr(sprintf("%.3e", x), 7) - 1) : 0
        if ((got[n] - x) ^ 2 > (0.501 * steps[n]) ^ 2) return 0
    }
    return 1
}
function check(place, text, want) {
    checked++
    if (want != "" && agrees(text, want)) return
    print place " is " text ", " (want == "" ? "and has no rule" : "not " want)
    faults++
}

function check_caption(table, text,    c, all, kept) {
    if (table ~ /^headline/ && match(text, /[0-9]+ (separate runs|次独立运行)/))
        check("the runs of " table, substr(text, RSTART, RLENGTH), exact(most_runs))
    if (match(text, /(lead over span is|的速度是) [0-9.]+/))
        check("the hint loop of " table, substr(text, RSTART, RLENGTH),
            rough(ratio(classic, "moves", "span-pairs", "moves", "auto-pairs")))
    if (match(text, /had [0-9, to]+ steps/))
        check("the steps of " table, substr(text, RSTART, RLENGTH),
            fewest_steps < most_steps ? also(exact(fewest_steps), exact(most_steps)) : exact(most_steps))
    if (table !~ /^(play|random|adversarial|files)$/) return
    for (c in cases)
        if (index(table, part(c, 1)) == 1 && is_whole(c) && part(c, 6) != "none") { all++;
            kept += time(c, "link", "span") != "" }
    if (match(text, /leaves out [0-9]+ of the [0-9]+/) || kept < all)
        check("the caption of " table, substr(text, RSTART, RLENGTH), also(exact(all - kept), exact(all)))
}
# An empty first cell repeats the one above. A user's function has its language beside its name.
function check_row(table, line,    above, count, i, want) {
    above = cell[1]
    gsub(/ [(](C|C[+][+]|Python|JavaScript|Java)[)]/, "", line)
    count = split(substr(line, 3, length(line) - 4), cell, " [|] ")
    if (cell[1] == "") cell[1] = above
    for (i = 1; i <= count; i++) {
        if (!rows) heading[i] = cell[i]
        else if ((want = cell_value(table, i, heading[i])) != "label")
            check(table ", " cell[1] ", " heading[i], cell[i], want)
    }
    rows++
}

FILENAME !~ /\.csv$/ { published[++lines] = $0 }

END {
    for (at = 1; at <= lines; at++) {
        line = published[at]
        if (line ~ /^.defineresult/) {
            name = line; sub(/^[^{]*[{]/, "", name); text = name; sub(/[}].*/, "", name); sub(/^[^}]*[}]/, "", text)
            gsub(/--/, "–", text); gsub(/[$].times[$]/, "×", text); gsub(/[{}\\]/, "", text)
            check(name, text, macro_value(name, text))
        } else if (line ~ /^<!-- generated: /) {
            table = substr(line, 17, length(line) - 20); rows = most_steps = 0; fewest_steps = 1e30; notes = ""
        } else if (line ~ /^<!-- end generated/) {
            if (rows) check_caption(table, notes)
            table = ""
        } else if (table != "" && line !~ /^[|] ---/) {
            gsub(/\\/, "", line)
            if (line ~ /^[|]/) check_row(table, line); else notes = notes line
        }
    }
    print checked + 0 " claims checked, " faults + 0 " differ"
    exit faults || !checked
}
