# Draws a ranking: a row for each series, a dot at its time, and a dashed line at the floor.
longest = 0
do for [s = 1:series] { longest = name_width[s] > longest ? name_width[s] : longest }
left = 0.25 + 0.07 * longest
legend = 0
panel_height = 0.145 * (series + 0.4)
load "parts/page.gp"
x_label = "time per query (ns)"
y_label = ""
set logscale x
set border 1
set grid noytics
shown(ns) = ns < 9.95 ? sprintf("%.1f", ns) : ns < 1e4 ? sprintf("%.0f", ns) : \
            ns < 1e7 ? sprintf("%.0f µs", ns / 1e3) : sprintf("%.0f ms", ns / 1e6)

do for [p = 1:panels] {
    load "parts/panel.gp"
    unset ytics
    set yrange [series + 0.7:0.3]
    do for [s = 1:(first ? series : 0)] {
        set label name[s] at graph 0, first s right offset -0.6, 0
    }
    start = level[p] > 0 ? level[p] : x_from[p]
    if (level[p] > 0) {
        set arrow from start, graph 0 to start, graph 1 nohead dashtype 2 linecolor rgb ink
    }
    plot for [s = 1:series] measured using (mine(start)):(s):($2 - start):(0) with vectors nohead \
             linecolor rgb "#d4d4d4" linewidth 1, \
         for [s = 1:series] measured using (mine($2)):(s):4:5 with xerrorbars pointtype 0 \
             linecolor rgb colour[s], \
         for [s = 1:series] measured using (mine($2)):(s) with points pointtype marker[s] \
             pointsize dot * weight[s] linecolor rgb colour[s] linewidth 1.1, \
         for [s = 1:series] measured using 5:(my_row(s)):(shown($2)) with labels left \
             offset 0.4 + 0.4 * weight[s], 0 font ",7", \
         for [s = 1:series] late using (start):(my_row(s)):("over budget") with labels left \
             offset 0.7, 0 font ",7" textcolor rgb "#777777", \
         for [s = 1:series] unsupported using (start):(my_row(s)):("unsupported") with labels left \
             offset 0.7, 0 font ",7" textcolor rgb "#777777"
    unset label
    unset arrow
}
unset multiplot
