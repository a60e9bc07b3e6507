# Time against board size where every crossing is blocked at its last cell.
load "parts/page.gp"
x_label = "side of the board (cells)"
y_label = "time per query (ns)"
set logscale xy
do for [p = 1:panels] { load "parts/lines.gp" }
unset multiplot
