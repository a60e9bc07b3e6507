# Whole programs, with everything on the clock. Each has its own scale, so times carry their unit.
figure = "uses"
load "parts/start.gp"

title_of(r) = and(cell(r, "mix"), size_text(r))
detail_of(r) = mix_text(r)
scale_of(p) = p
word_time = word_whole_time
time_text(ns) = with_unit(ns)
round_text(digit, power) = replace(with_unit(digit * 10. ** power), ".0 ", " ")
_ = add_note(note_whole) + (any_row("mix", "survey") ? add_note(note_sample) : 0)
load "parts/dots.gp"
