# Whole programs, with everything on the clock. Each has its own scale, so times carry their unit.
figure = "uses"
load "parts/start.gp"

title_of(r) = and(cell(r, "mix"), size_text(r))
detail_of(r) = mix_text(r)
scale_of(p) = p
word_time = word_whole_time
short(x) = sprintf(x < 9.95 ? "%.2g" : "%.0f", x)
time_text(ns) = ns < 999500 ? put(word_microseconds, short(ns / 1e3)) : \
    ns < 9995e5 ? put(word_milliseconds, short(ns / 1e6)) : put(word_seconds, short(ns / 1e9))
round_text(digit, power) = time_text(digit * 10. ** power)
_ = add_note(note_whole) + (any_row("mix", "survey") ? add_note(note_sample) : 0)
load "parts/dots.gp"
