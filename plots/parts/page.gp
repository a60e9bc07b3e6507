# Opens a figure: a legend, then `panels` panels in rows of `columns`, then the notes.
# Lengths are in inches, so that the three formats look alike. A script may set these first:
if (!exists("panel_height")) { panel_height = 1.65 }
if (!exists("left")) { left = 0.66 }
if (!exists("gap")) { gap = 0.14 }
if (!exists("legend")) { legend = 1 }

width = 7.0
letter = 0.07
above = 0.34
below = 0.44
panel_width = (width - left - 0.16 - (columns - 1) * gap) / columns

# The legend flows like text. Entry s starts at entry_x[s] on line entry_line[s].
array entry_x[series + 1]
array entry_line[series + 1]
entry_x[1] = 0.2
entry_line[1] = 1
do for [s = 1:series] {
    entry_width = 0.22 + letter * name_width[s]
    if (entry_x[s] + entry_width > width + 0.1) {
        entry_x[s] = 0.2
        entry_line[s] = entry_line[s] + 1
    }
    entry_x[s + 1] = entry_x[s] + entry_width
    entry_line[s + 1] = entry_line[s]
}
top = 0.06 + (legend ? 0.06 + 0.17 * entry_line[series] : 0)
height = top + ceil(1.0 * panels / columns) * (above + panel_height + below) + 0.14 * notes + 0.06

set encoding utf8
if (format eq "svg") {
    set terminal svg size 100 * width, 100 * height font "sans-serif,8" fontscale 100 / 72. \
        background "white" noenhanced
    dot = 0.8
}
if (format eq "png") {
    set terminal pngcairo size 200 * width, 200 * height font "sans-serif,8" fontscale 200 / 96. \
        linewidth 2 dashlength 1 noenhanced
    dot = 1.7
}
if (format eq "pdf") {
    set terminal pdfcairo size width, height font "sans-serif,8" fontscale 0.75 \
        linewidth 0.9 noenhanced
    dot = 0.56
}
set output figure . "." . format

across(inches) = inches / width
down(inches) = 1 - inches / height
ink = "#444444"
set border 3 linecolor rgb ink
set tics out nomirror scale 0.5, 0.25 font ",7"
set xtics offset 0, 0.3
set ytics offset 0.5, 0
set grid back xtics ytics linetype 1 linecolor rgb "#e6e6e6" linewidth 0.6
set errorbars 0.4
set key off noautotitle
set multiplot

do for [s = 1:(legend ? series : 0)] {
    set label name[s] at screen across(entry_x[s]), down(0.17 * entry_line[s] - 0.04) left \
        point pointtype marker[s] pointsize dot * weight[s] linecolor rgb colour[s] offset 0.6, 0
}
do for [n = 1:notes] {
    set label note[n] at screen across(0.14), down(height - 0.14 * (notes - n) - 0.12) left \
        font ",7" textcolor rgb ink
}
