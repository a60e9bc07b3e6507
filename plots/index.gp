# When does an index pay? A row for each board: query time against the cost of building, of an
# update and of memory; then the cost of a query with its share of the updates.
gap = 0.2
load "parts/page.gp"
y_label = "time per query (ns)"
array x_labels[4] = ["build (ns per cell)", "update (ns)", "index (bits per cell)", \
                     "queries per update"]
set logscale xy

do for [p = 1:panels] {
    x_label = x_labels[(p - 1) % 4 + 1]
    load "parts/panel.gp"
    if (p % 4 == 0) {
        plot for [s = 1:series] measured using (mine($2)):3 with linespoints pointinterval 4 \
                 pointtype marker[s] pointsize dot * weight[s] linecolor rgb colour[s] linewidth 1.1 \
                 dashtype dash[s]
    } else {
        if (level[p] > 0) {
            set arrow from graph 0, first level[p] to graph 1, first level[p] nohead \
                dashtype 2 linecolor rgb ink
        }
        plot for [s = 1:series] measured using (mine($2)):3:4:5 with yerrorbars pointtype 0 \
                 linecolor rgb colour[s] linewidth 0.7, \
             for [s = 1:series] measured using (mine($2)):3 with points pointtype marker[s] \
                 pointsize dot * weight[s] linecolor rgb colour[s] linewidth 1.1
    }
    unset label
    unset arrow
}
unset multiplot
