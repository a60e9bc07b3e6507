# Time against the turn limit. The limits are evenly spaced, and the last may be "any".
load "parts/page.gp"
x_label = "turn limit (turns)"
y_label = "time per query (ns)"
set logscale y
do for [p = 1:panels] { load "parts/lines.gp" }
unset multiplot
