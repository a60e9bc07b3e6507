# Time against fill, with a panel for each of a few sizes and each mix of pairs.
load "parts/page.gp"
x_label = "fill (% of cells)"
y_label = "time per query (ns)"
set logscale xy
do for [p = 1:panels] { load "parts/lines.gp" }
unset multiplot
