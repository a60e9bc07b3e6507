# The paper's figures. Its captions say what the notes on times would.
show_notes = figure eq "solvable" || figure eq "shifts"
if (figure eq "adversarial") { width = 3.6; panel_height = 1.45; font_size = 7; marker_size = 0.85 }
if (figure eq "solvable") { panel_height = 1.05 }
