# Draws panel p: a line for each series, with whiskers. A case that ran over its budget has no
# time, so its marker stands in a band above the scale, from level[p] up.
load "parts/panel.gp"
if (level[p] > 0) {
    set object rectangle from graph 0, first level[p] to graph 1, graph 1 back \
        fillcolor rgb "#ececec" fillstyle solid noborder
    if (first) {
        set label "over budget" at graph 0, first sqrt(level[p] * y_to[p]) right offset -0.3, 0 \
            font ",6.5" textcolor rgb ink
    }
}
plot for [s = 1:series] measured using (mine($2)):3:4:5 with yerrorbars pointtype 0 \
         linecolor rgb colour[s] linewidth 0.7, \
     for [s = 1:series] measured using (mine($2)):3 with linespoints pointtype marker[s] \
         pointsize dot * weight[s] linecolor rgb colour[s] linewidth 1.1 dashtype dash[s], \
     for [s = 1:series] late using (mine($2)):3 with points pointtype marker[s] \
         pointsize dot * weight[s] linecolor rgb colour[s]
unset label
unset object
