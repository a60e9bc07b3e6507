# The fastest core at each size and fill.
figure = "winners"
load "parts/start.gp"

title_of(r) = op_text(r)
detail_of(r) = mix_text(r)
x_label_of(r) = word_fill
y_label = word_side
_ = add_note(note_two_turns) + add_note(put(note_winners, core_label(baseline))) + add_note(note_winner_fills)
far(r) = cell(r, "core") eq "rays" && cell(r, "mix") eq "uniform" && side_of(r) >= 1024
best = 1
do for [r = 1:table_rows] { if (number(r, "speed") > number(best, "speed")) { best = r } }
if ((sum [r_ = 1:table_rows] far(r_)) > 0) { _ = add_note(note_far_pairs) + add_note(far(best) ? note_largest_ratio : "") }
speed_text(r) = (cell(r, "close") eq "yes" ? "≈" : "") . \
    (known(number(r, "speed")) ? two_digits(number(r, "speed")) . "×" : "")

# The map's columns, full boards first, and its rows, small boards first: a row of the table for each.
array fill_row[table_rows]; array size_row[table_rows]
fill_key(r) = -number(r, "fill")
size_key(r) = side_of(r) + number(r, "rows") / 1e7
key_of(r) = fill_key(r)
fills = 0; r = next_row(-2, 1, table_rows)
while (r) { fills = fills + 1; fill_row[fills] = r; r = next_row(key_of(r), 1, table_rows) }
key_of(r) = size_key(r)
sizes = 0; r = next_row(0, 1, table_rows)
left = 0
while (r) {
    sizes = sizes + 1; size_row[sizes] = r
    left = most(left, 0.04 * small + length(side_text(r), small))
    r = next_row(key_of(r), 1, table_rows)
}
narrowest = most(0.14 * font_size, fills * small / 17.)
height_of(row) = small / 25. * most(sizes, 5)
load "parts/series.gp"
load "parts/layout.gp"
load "parts/page.gp"
unset grid
set border 0
set tics scale 0

shade(s) = monochrome ? word("#E4E4E4 #555555 #B4B4B4 #222222", (s - 1) % 4 + 1) : colour[s]
byte(colour, k) = int("0x" . colour[2 * k:2 * k + 1])
is_light(colour) = colour[1:1] ne "#" || 0.3 * byte(colour, 1) + 0.59 * byte(colour, 2) + 0.11 * byte(colour, 3) > 130
do for [p = 1:panels] {
    _ = x_axis(0.5, fills + 0.5, 0) + y_axis(0.5, sizes + 0.5, 0)
    do for [k = 1:fills] { _ = x_tick(k, percent_text(fill_row[k])) }
    do for [k = 1:sizes] { _ = y_tick(k, side_text(size_row[k])) }
    load "parts/panel.gp"
    half_line = 0.05 * small / 7 * sizes / height_of(row)
    do for [r = first_row[p]:last_row[p]] {
        s = row_series[r]
        x = sum [k_ = 1:fills] (fill_key(fill_row[k_]) <= fill_key(r))
        y = sum [k_ = 1:sizes] (size_key(size_row[k_]) <= size_key(r))
        contrast = is_light(shade(s)) ? "#000000" : "#FFFFFF"
        set object rectangle center x, y size 0.97, 0.94 fillcolor rgb shade(s) fillstyle solid noborder
        # A long name is set smaller, or else gives way to its marker, which the legend explains.
        size = least(small, floor(0.96 * panel_width / fills / length(name[s], 1)))
        if (size >= small - 1) {
            set label safe(name[s]) at x, y + half_line center front font face(size) textcolor rgb contrast
        } else {
            set label "" at x, y + half_line front point pointtype marker[s] pointsize dot * size_of[s] \
                linecolor rgb contrast
        }
        set label speed_text(r) at x, y - half_line center front font face(small) textcolor rgb contrast
    }
    present = ""
    load "parts/points.gp"
}
unset multiplot
