# What a name of the paper, or a cell of a table, must say. That is a text, or else "=" and numbers.
# ~ marks a number that is published with two digits. "" is a name or cell that has no rule here.

function exact(x) { return x == "" ? "–" : sprintf("=%.10f", x) }
function rough(x) { return x == "" ? "–" : sprintf("=~%.10f", x) }
function also(text, more) { return text " " substr(more, 2) }
function ranged(x, unit) { return x == "" ? "–" : also(also(rough(x / unit), rough(LOW / unit)), rough(HIGH / unit)) }
function timing(c, op, core, unit, with_range) {
    if (time(c, op, core) == "")
        return (c, op, core) in status && status[c, op, core] == "over-budget" ? "over budget" : "–"
    LOW = low[c, op, core]; HIGH = high[c, op, core]
    return with_range ? ranged(time(c, op, core), unit) : rough(time(c, op, core) / unit)
}
function find_case(pattern,    c) { for (c in cases) if (c ~ pattern) return c }
function is_random(c) { return c ~ /^random.*[|](uniform|balanced)[|]2[|]none$/ }
function fastest(list, op,    n, x, least, best) {
    for (n = 1; n <= cores; n++)
        if (is_core(core_name[n]) && (x = ratio(list, op, core_name[n])) != "" &&
            (best == "" || x < least)) { least = x; best = core_name[n] }
    return best
}
function random_speeds(    c) {
    clear_extremes()
    for (c in cases) if (is_random(c)) add_extreme(ratio(c, "link", "span", "link", winner(c, "link")), c)
}
function study_value(s, what,    deals) {
    if ((deals = study[s, "deals"]) == "") return ""
    if (what ~ /^interval/) return also(exact(100 * study[s, "share_low"]), exact(100 * study[s, "share_high"]))
    if (what ~ /^(share|solvable)/) return exact(100 * study[s, "solvable"] / deals)
    if (what ~ /^random/) return exact(100 * study[s, "random_wins"] / deals)
    return what == "undecided" ? exact(100 * study[s, "unknown"] / deals) : \
        exact(study[s, what == "steps" ? "max_steps" : what])
}
function choice_value(workload, what) {
    tally_auto(workload)
    if (what == "worst-case") return say_row(MOST_CASE)
    if (what == "worst") return MOST == 1e30 ? "no time" : rough(MOST)
    return exact(what == "cases" ? SEEN : what == "within" ? WITHIN : what == "noisy" ? NOISY : \
        what == "margin" ? 15 : "")
}
function run_value(what) {
    sub(/^(family|model)$/, "cpu_&", what)
    if (what in record) return what == "date" ? substr(record[what], 1, 10) : record[what]
    if (what ~ /spread$/) return exact(100 * (what == "spread" ? spread : spreads[int(repeated * 9 / 10) + 1]))
    return exact(what == "runs" ? most_runs : what == "timed" ? timings : what == "repeated" ? repeated : \
        what == "late" ? late : what == "retimed" ? retimed : "")
}

# ---- The paper ----

function estimated(x, is_range, unit) { return is_range ? also(rough(LOW / unit), rough(HIGH / unit)) : \
    rough(over(x, unit)) }
function timing_value(name, is_range,    w, n, k, c, op, core, base) {
    n = split(name, w, "/"); k = 2; op = w[1] == "use" ? "whole" : w[1] == "down" ? "game" : "link"
    if (w[1] ~ /est$/) random_speeds()
    c = w[1] == "classic" ? classic : w[1] == "large" ? large : w[1] == "down" ? "shifted||8|18|1|all|2|down" : \
        w[1] == "use" ? use[w[k++]] : w[1] == "widest" ? MOST_CASE : w[1] == "narrowest" ? LEAST_CASE : \
        find_case(w[1] == "adversarial" ? "^adversarial[|][|]" w[k++] "[|].*blocked" : \
            "^random.*[|]" (w[1] == "eight" ? 8 : w[1]) "[|]none$")
    if (w[k] ~ /linked$/) c = with_mix(c, w[k++])
    if (w[k] ~ /^(link|batch|build|update|path|hint|moves|game|latency|cold|whole)$/) op = w[k++]
    if (op ~ /build|update/) c = with_mix(c, "none")
    core = k < n && w[k] != "over" ? w[k++] : fastest(c, op)
    base = op == "batch" ? "link" : op
    if (w[k] ~ /^(ns|us|ms)$/)
        return estimated(ratio(c, op, core), is_range, w[k] == "ns" ? 1 : w[k] == "us" ? 1e3 : 1e6)
    if (w[k] == "speed") return estimated(ratio(c, base, "span", op, core), is_range, 1)
    if (w[k] == "cost") return estimated(ratio(c, op, core, base, "span"), is_range, 1)
    if (w[k] ~ /^(loss|over)$/)
        return estimated(ratio(c, op, core, op, w[k] == "loss" ? fastest(c, op) : w[n]), is_range, 1)
    return w[k] == "winner" ? core : w[k] == "size" ? size_of(c) : w[k] == "fill" ? exact(100 * part(c, 5)) : \
        w[k] == "hits" ? exact(100 * hits[c]) : ""
}
# The claim is taken as it stands if each of its counts is right, and they add up to all the cases.
function tally_value(op, text,    c, wins, all, rest, claim) {
    for (c in cases) if (is_random(c) && winner(c, op) != "") { wins[winner(c, op)]++; all++ }
    for (rest = text; match(rest, /core[^ ]+ wins [0-9]+/); rest = substr(rest, RSTART + RLENGTH)) {
        split(substr(rest, RSTART + 4, RLENGTH - 4), claim, " ")
        if (wins[claim[1]] == claim[3]) all -= claim[3]
    }
    return text == "" ? exact(all) : all ? "another tally" : text
}
function extreme_value(what) {
    return what ~ /case$/ ? say_case(what ~ /^most/ ? MOST_CASE : LEAST_CASE) : what == "compared" ? exact(SEEN) : \
        rough(what == "most" ? MOST : LEAST)
}
function macro_value(name, text,    is_range, w, n, c, k, values) {
    is_range = sub(/-range$/, "", name); n = split(name, w, "/"); clear_extremes()
    if (w[1] == "run") return run_value(w[2])
    if (w[1] == "auto" || w[1] == "use" && n == 2) return choice_value(w[1] == "use" ? "use" : "", w[2])
    if (name ~ /^random.*(tally|cases)$/) return tally_value(w[2], w[3] == "tally" ? text : "")
    if (w[1] == "random") { random_speeds(); return say_case(w[2] == "widest" ? MOST_CASE : LEAST_CASE) }
    if (w[1] == "build" && w[3] == "classic") return rough(time(classic, "build", w[2]) / time(classic, "link", w[2]))
    if (w[1] == "build") for (c in cases) if (is_whole(c))
        add_extreme(over(time(c, "build", w[2]), time(c, "link", w[2])), c)
    if (w[1] == "maps") for (c in cases) if (c ~ /^file/ && part(c, 7) !~ /^[012]$/)
        add_extreme(ratio(c, "link", "bfs01", "link", "flood"), c)
    if (SEEN) return w[n] == "cases" ? exact(SEEN) : extreme_value(w[n])
    if (w[1] == "counts")
        return n == 2 ? counted[classic, "link", "span", w[2]] : \
            exact(counted[classic, "link", w[2], w[3] (w[3] ~ /^l/ ? "_misses" : "")])
    if (name ~ /^(solver|shifts).(deals|unknown)$/) return exact(total[w[1], w[2]])
    if (w[1] == "shifts") return study_value(w[2] "/" w[3], w[4])
    if (w[1] ~ /^(study|square|ringless)$/)
        return study_value(w[1] == "study" ? "8x18/none" : w[1] == "square" ? "12x12/none" : "8x18/ringless", w[2])
    if (w[1] != "solver") return timing_value(name, is_range)
    for (c = w[2] == "rate" ? "solve" : "deal"; k < commands[c]; values[k] = c == "solve" ? 1 / seconds[c, k] : \
        1e3 * seconds[c, k]) k++
    k = median(values, k)
    if (c == "solve" && N % 2 == 0) k = 2 / (1 / values[N / 2] + 1 / values[N / 2 + 1]) # the rate of the median time
    return estimated(k, is_range, 1)
}

# ---- The tables. `cell` holds the row, and `heading` names the column. ----

function headline_cell(task, heading,    name, c, op) {
    name = task; sub(/[^a-z].*/, "", name)
    c = name in use ? use[name] : task ~ /8×18/ ? classic : large
    op = name in use ? "whole" : task ~ /batch|批量/ ? "batch" : "link"
    return heading in is_known ? rough(ratio(c, op, heading)) : ranged(ratio(c, op, "span", op, "auto"), 1)
}
function ranking_cell(workload, core, op, heading,    c, n, ns, speed, range) {
    for (c in cases)
        if (part(c, 1) == workload && is_whole(c) && time(c, op, "span") != "" && time(c, op, core) != "") {
        n++; ns += log(time(c, op, core)); speed += log(time(c, op, "span") / time(c, op, core))
        range += (high[c, op, core] - low[c, op, core]) / time(c, op, core)
    }
    return !n ? "–" : heading == "cases" ? exact(n) : heading == "spread" ? exact(100 * range / n) : \
        rough(exp((heading == "speed" ? speed : ns) / n))
}
function losses_cell(core, heading,    c, late, lost, slower) {
    clear_extremes()
    for (c in cases) if (is_whole(c) && time(c, "link", "span") != "" && (c, "link", core) in status) {
        late += status[c, "link", core] == "over-budget"
        if (time(c, "link", core) == "") continue
        add_extreme(time(c, "link", core) / time(c, "link", "span"), c)
        slower += time(c, "link", core) > time(c, "link", "span")
        lost += low[c, "link", core] > high[c, "link", "span"]
    }
    return heading ~ /lost/ ? lost + late " of " SEEN + late : heading ~ /slower/ ? exact(slower) : \
        heading ~ /budget/ ? exact(late) : \
        heading ~ /case/ ? say_case(MOST_CASE) : rough(MOST)
}
function costs_cell(c, core, heading,    op, saving, extra) {
    op = heading ~ /build/ ? "build" : heading ~ /update/ ? "update" : "link"
    if (heading ~ /bits/) return rough(8 * bytes[c, op, core] / part(c, 3) / part(c, 4))
    if (heading !~ /repay/) return rough(over(time(c, op, core), op == "build" ? 1000 : 1))
    saving = time(c, "link", "span") - time(c, "link", core); extra = time(c, op, core) - time(c, op, "span")
    return core == "span" || time(c, op, core) == "" ? "–" : saving <= 0 ? "never" : \
        rough(extra > 0 ? extra / saving : 0)
}
function shifted_cell(size, shift, heading,    c) {
    c = named[shift == "none" ? "play " size : "shifted " size " " shift]
    if (heading ~ /µs/) return timing(c, "game", substr(heading, 1, 4), 1000, 1)
    return heading == "speed" ? rough(ratio(c, "game", "span", "game", "auto")) : winner(c, "game")
}
function growth_time(size,    job, c) {
    split(cell[1], job, ", ")
    for (c in cases) if (part(c, 1) == job[1] && size_of(c) == size && part(c, 7) == (3 in job ? job[3] + 0 : 2))
        return time(c, job[2], cell[2])
}
function board_named(label) {
    if (sub(/ game/, "", label)) return named["play " label]
    if (label !~ /uniform$/)
        label = label ((label ", balanced") in named || ("random " label ", balanced") in named ? ", balanced" : ", uniform")
    return label in named ? named[label] : named["random " label]
}
function machine_cell(item) {
    sub(/processor/, "cpu", item); sub(/instruction set/, "isa", item); sub(/^typical.*/, "spread", item);
        sub(/^disturbed.*/, "retimed", item)
    return item == "date" ? record[item] : run_value(item)
}
# "label" is a cell that says which row this is.
function cell_value(table, column, heading,    op) {
    if (column == 1 || heading ~ /^(core|unit|shift|rules|board|larger board)$/) return "label"
    if (table ~ /^headline/) return headline_cell(cell[1], heading)
    if (table == "machine") return machine_cell(cell[1])
    if (table == "sizes") return timing(board_named(cell[1]), "link", heading, 1)
    if (table == "uses") return timing(named[cell[1]], "whole", heading, cell[2] == "ms" ? 1e6 : 1e3)
    if (table ~ /^(play|random|adversarial|files)$/)
        return ranking_cell(table == "files" ? "file" : table, cell[1], column > 5 ? "batch" : "link", heading)
    if (table == "losses") return losses_cell(cell[1], heading)
    if (table == "shifted") return shifted_cell(cell[1], cell[2], heading)
    if (table == "costs")
        return costs_cell(named[cell[1] == "8×18" ? "play 8×18" : \
            "random " cell[1] ", 10% full, balanced"], cell[2], heading)
    if (table == "growth")
        return rough(column == 7 ? growth_time(cell[5]) / growth_time(cell[3]) : growth_time(cell[column - 1]) / 1e6)
    op = cell[1] ~ /^all/ ? "" : cell[1]
    if (table == "auto")
        return column == 2 ? also(choice_value(op, "within"), choice_value(op, "cases")) : \
            choice_value(op, column == 3 ? "worst" : "worst-case")
    op = tolower(heading); sub(/ [(].*/, "", op); sub(/single call/, "link", op); sub(/all moves/, "moves", op)
    if (table ~ /^(latency|games)$/)
        return timing(classic, op, cell[1], op == "game" ? 1000 : 1, table == "latency" || op == "game")
    sub(/mispredicted/, "mispredicts", op); sub(/last-level/, "ll", op); sub(/ /, "_", op)
    if (table == "counts") return exact(counted[classic, "link", cell[1], op])
    op = cell[1] "/" cell[2]; sub(/×/, "x", op); sub(/shift /, "", op); sub(/classic rules/, "none", op);
        sub(/no ring/, "ringless", op)
    if (table !~ /^(study|shifts)$/) return ""
    if (study[op, "max_steps"] + 0 < fewest_steps) fewest_steps = study[op, "max_steps"] + 0
    if (study[op, "max_steps"] + 0 > most_steps) most_steps = study[op, "max_steps"] + 0
    return study_value(op, heading == "undecided" ? "unknown" : heading)
}
