# Places panel p, with its title, ranges and ticks, and the script's x_label and y_label.
first = (p - 1) % columns == 0
x0 = left + (p - 1) % columns * (panel_width + gap)
y0 = top + (p - 1) / columns * (above + panel_height + below) + above
set lmargin at screen across(x0)
set rmargin at screen across(x0 + panel_width)
set tmargin at screen down(y0)
set bmargin at screen down(y0 + panel_height)
middle = across(x0 + panel_width / 2)
set label heading[p] at screen middle, down(y0 - above + 0.09) center
set label subheading[p] at screen middle, down(y0 - 0.11) center font ",7" textcolor rgb ink
set label x_label at screen middle, down(y0 + panel_height + 0.3) center font ",7.5"
if (first) {
    set label y_label at screen across(0.13), down(y0 + panel_height / 2) center rotate font ",7.5"
}
set xrange [x_from[p]:x_to[p]]
set yrange [y_from[p]:y_to[p]]
eval "set xtics (" . x_ticks[p] . ")"
eval "set ytics (" . y_ticks[p] . ")"
# The panels of a row share their vertical axis, which is labelled once.
if (!first) { eval "set ytics (" . y_marks[p] . ")" }

# The points that were measured, over budget and unsupported. Columns: series, x, y, low, high.
measured = "$measured" . p
late = "$late" . p
unsupported = "$unsupported" . p
mine(x) = $1 == s ? x : NaN
# gnuplot 5.4 crashes on a label at an undefined place, so other series' labels go off the panel.
my_row(y) = $1 == s ? y : -1000
