# Draws panel p: a line for each series, with whiskers. A case that ran over its budget has no
# time, so its marker stands in a band above the scale.
load "parts/panel.gp"
band = y_to[p] * (y_from[p] / y_to[p])**0.045
if (late[p]) {
    set object rectangle from graph 0, 0.91 to graph 1, 1 back fillcolor rgb "#ececec" \
        fillstyle solid noborder
    set label "over budget" at graph 0.02, 0.955 left font ",6.5" textcolor rgb ink
}
plot for [s = 1:series] $points using (mine($3)):4:5:6 with yerrorbars pointtype 0 \
         linecolor rgb colour[s] linewidth 0.7, \
     for [s = 1:series] $points using (mine($3)):4 with linespoints pointtype marker[s] \
         pointsize dot linecolor rgb colour[s] linewidth 1.1 dashtype dash[s], \
     for [s = 1:series] $late using (mine($3)):(band) with points pointtype marker[s] \
         pointsize dot linecolor rgb colour[s]
unset label
unset object
