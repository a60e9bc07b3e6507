# The share of deals that can be won against board size, with intervals, for each set of rules.
load "parts/page.gp"
x_label = "board (rows × columns), in order of cells"
y_label = "share of deals (%)"
do for [p = 1:panels] { load "parts/lines.gp" }
unset multiplot
