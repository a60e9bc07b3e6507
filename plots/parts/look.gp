# The look of every figure. A style file is loaded after this one, and may change any of it.

heading = ""         # a title above the figure
width = 7.0          # inches; panels move to new rows when they no longer fit
panel_height = 1.65  # inches, for panels with two axes
time_from = 0        # the ends of a vertical axis of time, in ns; 0 fits the data
time_to = 0
most_panels = 24
font = "sans-serif"
font_size = 8        # points; small text is one less
monochrome = 0       # 1 draws in black, white and grey
show_notes = 1       # 0 leaves out the notes under the figure
marker_size = 1
line_width = 1.1
before_plot = ""     # gnuplot commands to run just before each panel, as in "unset grid"

ink = "#444444"
faint = "#d4d4d4"
set border 3 linecolor rgb ink
set tics out nomirror scale 0.5, 0.25
set grid back xtics ytics linetype 1 linecolor rgb "#e6e6e6" linewidth 0.6
set errorbars 0.4

# A core may have label_NAME, colour_NAME, marker_NAME (gnuplot's point type), dash_NAME (its dash
# type), size_NAME and weight_NAME (of its line). In NAME, write _ for a space, a dot or a dash:
# label_my_bfs = "Mine". Most colours are from Paul Tol's schemes for colour-blind readers.
# The four classics have strong colours, heavy lines and solid markers. auto is a ring around the
# core that it chose.
colour_scan     = "#CC3311"; marker_scan     = 7;  weight_scan   = 1.8
colour_dfs      = "#0077BB"; marker_dfs      = 11; weight_dfs    = 1.8
colour_bfs01    = "#009988"; marker_bfs01    = 13; weight_bfs01  = 1.8
colour_bitset   = "#332288"; marker_bitset   = 5;  weight_bitset = 1.8
colour_corner   = "#66BBDD"; marker_corner   = 8
colour_span     = "#777777"; marker_span     = 6
colour_packed   = "#9988DD"; marker_packed   = 4
colour_table    = "#CC6677"; marker_table    = 9
colour_rays     = "#88BB55"; marker_rays     = 12
colour_flood    = "#CC88BB"; marker_flood    = 10
colour_rangemax = "#DDAA33"; marker_rangemax = 14
colour_auto     = "#000000"; marker_auto     = 6; dash_auto  = 3; size_auto = 1.8
colour_floor    = "#999999"; marker_floor    = 1; dash_floor = 2
colour_textbook = "#999999"; marker_textbook = 4
colour_span_pairs = "#999999"; marker_span_pairs = 6
colour_auto_pairs = "#999999"; marker_auto_pairs = 7

# Other cores, and the rules of a study, take their colours and markers from these.
other_colours = "#882255 #EE7733 #117733 #EE3377 #555555"
other_markers = "2 3 15"
rules_markers = "7 4 9 12 2 3"

colour_solvable = "#4477AA"; colour_undecided = "#DDDDDD"; colour_unsolvable = "#BB5566"
