# Draws $points, whose columns are series, x, y, low, high, and 1 for a marker; and ends the panel.
# The script lists the series in `present`, and sets `joined` for lines between the points.
mine(x) = $1 == int(s) ? x : NaN
if (present eq "") {
    plot NaN linecolor rgb ink
} else {
    plot for [s in present] $points using ($6 > 0 ? mine($2) : NaN):3:4:5 with yerrorbars pointtype 0 \
             linecolor rgb colour[int(s)] linewidth 0.7, \
         for [s in present] $points using (joined ? mine($2) : NaN):3 with lines \
             linecolor rgb colour[int(s)] linewidth weight[int(s)] dashtype dash[int(s)], \
         for [s in present] $points using ($6 > 0 ? mine($2) : NaN):3 with points pointtype marker[int(s)] \
             pointsize dot * size_of[int(s)] linecolor rgb colour[int(s)] linewidth line_width
}
unset label
unset arrow
unset object
