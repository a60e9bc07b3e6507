# Finds the panels, and gives each its row and column. The script has set `left`, the room for the
# vertical axis, and `narrowest`, the least width of a panel.
# Panel p shows the table's rows first_row[p] to last_row[p].
do for [each in "first_row last_row view_of group_of row_of column_of"] {
    eval "array " . each . "[most_panels + views]"
}
panels = 0
do for [r = 1:table_rows] {
    if (r == 1 || cell(r, "panel") ne cell(r - 1, "panel")) {
        if (panels >= most_panels) { _ = add_note(note_more_panels); break }
        do for [v = 1:views] {
            first_row[panels + v] = r; view_of[panels + v] = v; group_of[panels + v] = cell(r, "group")
        }
        panels = panels + views
    }
    do for [v = 1:views] { last_row[panels - views + v] = r }
}

group_size(p) = int(sum [q_ = 1:panels] (group_of[q_] eq group_of[p]))
largest = 1
do for [p = 1:panels] { largest = most(largest, group_size(p)) }
groups = int(0.5 + sum [p_ = 1:panels] 1. / group_size(p_))
gap = 0.16
room = most(1, int((width - left - 0.14 + gap) / (narrowest + gap)))

# A group is a row, or several rows of equal length. Where the groups would leave holes so, and
# fit side by side, each is a column instead.
upright = groups > 1 && groups <= room && groups * largest == panels && \
    (largest == 1 || largest > room && largest % room != 0)
columns = upright ? groups : int(ceil(1. * largest / ceil(1. * largest / room)))
do for [p = 1:panels] {
    if (upright) {
        row_of[p] = (p - 1) % largest + 1; column_of[p] = (p - 1) / largest + 1
    } else {
        new_row = p == 1 || group_of[p] ne group_of[p - 1] || column_of[p - 1] == columns
        row_of[p] = (p == 1 ? 0 : row_of[p - 1]) + new_row
        column_of[p] = new_row ? 1 : column_of[p - 1] + 1
    }
}
layout_rows = row_of[panels]
panel_width = (width - left - 0.14 - (columns - 1) * gap) / columns
