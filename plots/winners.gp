# The fastest core at each size and fill. In the data, low is its speed as a multiple of the
# baseline's (0 if unknown), and high is 1 where the runner-up is within the spread.
panel_height = 0.28 * (y_to[1] - y_from[1] < 4 ? 4 : y_to[1] - y_from[1])
load "parts/page.gp"
x_label = "fill (% of cells)"
y_label = "side of the board (cells)"
unset grid
set border 0
set tics scale 0

do for [p = 1:panels] {
    load "parts/panel.gp"
    fits(s) = letter * 0.9 * name_width[s] < panel_width / (x_to[p] - x_from[p])
    ratio(times, tied) = (tied > 0 ? "≈ " : "") . (times > 0 ? sprintf("%.1f×", times) : "")
    plot for [s = 1:series] measured using (mine($2)):3:(0.485):(0.47) with boxxyerror \
             fillcolor rgb colour[s] fillstyle solid noborder, \
         for [s = 1:series] measured using 2:(my_row($3)):(fits(s) ? name[s] : "") \
             with labels offset 0, 0.36 font ",7" textcolor rgb contrast[s], \
         for [s = 1:series] measured using 2:(my_row($3)):(ratio($4, $5)) \
             with labels offset 0, -0.4 font ",7" textcolor rgb contrast[s]
    unset label
}
unset multiplot
