# Lists the series that have something to show, and gives each its name, colour, marker and dash.
# Row r belongs to series row_series[r], or to none if that is 0.
array series_id[cores + table_rows]
array row_series[table_rows]
array asked[cores + table_rows]
ids = cores
do for [n = 1:cores] { series_id[n] = core_name[n]; asked[n] = 0 }
do for [r = 1:table_rows] {
    if (r == 1 || series_of(r) ne id) {
        id = series_of(r)
        n = int(sum [k_ = 1:ids] (series_id[k_] eq id ? k_ : 0))
        if (n == 0) { ids = ids + 1; n = ids; series_id[n] = id; asked[n] = 0 }
    }
    row_series[r] = n
    if (status_of(r) ne "unsupported") { asked[n] = 1 }
}

do for [each in "name colour marker dash size_of weight"] { eval "array " . each . "[ids + 3]" }
grey(colour) = monochrome ? "#000000" : colour
# A user's core takes its colour from its name, so that it keeps it from run to run.
hash(s) = int(sum [i_ = 1:strlen(s)] i_ * strstrt(alphabet, s[i_:i_]))
in_turn(list, k) = word(list, k % words(list) + 1)
first_free(list, k, used, tries) = tries > 0 && among(in_turn(list, k), used) ? \
    first_free(list, k + 1, used, tries - 1) : in_turn(list, k)
used_colours = " "; guests = 0
series = 0
do for [n = 1:ids] {
    is_core = n <= cores
    id = is_core ? key(series_id[n]) : "."
    guest = is_core && !(exists("colour_" . id) && exists("marker_" . id))
    if (guest || !is_core) {
        start = is_core ? hash(series_id[n]) : n - cores - 1
        own_colour = first_free(other_colours, start, is_core ? used_colours : "", words(other_colours))
        own_marker = is_core ? in_turn(other_markers, guests) : in_turn(rules_markers, start)
        used_colours = used_colours . own_colour . " "; guests = guests + 1
    } else {
        own_colour = ""; own_marker = 0
    }
    if (asked[n]) {
        series = series + 1
        asked[n] = series
        series_id[series] = series_id[n]
        name[series] = is_core ? core_label(series_id[n]) : series_id[n]
        colour[series] = grey(setting("colour_" . id, own_colour))
        marker[series] = int(setting("marker_" . id, own_marker))
        dash[series] = setting("dash_" . id, guest ? 4 : monochrome && !is_core ? series : 1)
        size_of[series] = marker_size * setting("size_" . id, 1)
        weight[series] = line_width * setting("weight_" . id, 1)
    }
}
do for [r = 1:table_rows] { row_series[r] = asked[row_series[r]] }
with_series(list, s) = among(" " . s . " ", list . " ") ? list : list . " " . s
