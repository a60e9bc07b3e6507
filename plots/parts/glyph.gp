# Comes before a figure's data. Cairo draws a letter that no font has as a box that covers the
# figure, so such a letter becomes a small one. An SVG leaves the choice of font to its viewer.
has_font(code) = system("fc-list :charset=" . code . " family 2>/dev/null | head -n 1") ne ""
glyph(letter, code) = format eq "svg" || has_font(code) ? letter : "□"
