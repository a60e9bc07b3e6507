# Reads a reference folder's CSV files, with no code of llk-report, for check.awk.
# A case is a text: "workload|board|rows|cols|fill|mix|turns|shift".

function fields(line, out,    count, i, c, quoted) {
    if (line !~ /"/) return split(line, out, ",")
    out[count = 1] = ""
    for (i = 1; i <= length(line); i++) {
        c = substr(line, i, 1)
        if (c == "\"") quoted = !quoted
        else if (c == "," && !quoted) out[++count] = ""
        else out[count] = out[count] c
    }
    return count
}
function get(name) { return name in column ? field[column[name]] : "" }
function this_case() {
    return get("workload") "|" get("board") "|" get("rows") "|" get("cols") "|" get("fill") + 0 "|" \
        get("mix") "|" get("turns") "|" (get("shift") == "" ? "none" : get("shift"))
}
function note_core() {
    if (!(get("core") in is_known)) core_name[++cores] = get("core")
    is_known[get("core")]
}
function note_record(name,    text) {
    text = get(name)
    sub(/^'/, "", text)
    if (text != "" && !noted[name, text]++) record[name] = record[name] (record[name] == "" ? "" : "; ") text
}

FILENAME ~ /\.csv$/ {
    width = fields($0, field)
    if (FNR == 1) {
        split("", column)
        for (i = 1; i <= width; i++) column[field[i]] = i
        runs += ("ns_median" in column)
    } else if ("ns_median" in column) {
        note_core()
        for (i = split("cpu cpu_family cpu_model caches compiler flags commit seed", each, " "); i; i--)
            note_record(each[i])
        if (!("date" in record)) { record["date"] = get("date"); record["isa"] = get("isa") }
        c = this_case(); row = c SUBSEP get("op") SUBSEP get("core")
        cases[c]; retimed += get("retimed") + 0 > 0
        if (!(row in status)) status[row] = get("status")
        if (get("status") != "ok") next
        status[row] = "ok"
        ns[runs, row] = get("ns_median") + 0
        if (timed[row]++) next
        low[row] = get("ns_low") + 0; high[row] = get("ns_high") + 0
        bytes[row] = get("index_bytes"); chosen[row] = get("chosen")
        if (get("op") == "link" && !(c in hits)) hits[c] = get("hit_rate")
    } else if ("instructions" in column) {
        for (name in column) counted[this_case(), get("op"), get("core"), name] = get(name)
    } else if ("unsolvable" in column) {
        c = get("rows") "x" get("cols") "/" (get("ring") == "no" ? "ringless" : get("shift"))
        for (name in column) study[c, name] = get(name)
        for (name in column) total[get("shift") == "none" ? "solver" : "shifts", name] += get(name)
    } else {
        seconds[get("command"), ++commands[get("command")]] = get("seconds") / get("deals")
    }
    next
}

function part(c, k,    parts) { split(c, parts, "|"); return parts[k] }
function with_mix(c, mix,    p) {
    split(c, p, "|")
    return p[1] "|" p[2] "|" p[3] "|" p[4] "|" p[5] "|" mix "|" p[7] "|" p[8]
}
function is_whole(c) { return part(c, 6) !~ /linked$/ }
function is_core(name) { return name !~ /^(auto|floor|textbook|span-pairs|auto-pairs)$/ }
function size_of(c) { return part(c, 3) "×" part(c, 4) }
function say_turns(turns) { return turns == 2 ? "" : ", " turns " turn" (turns == 1 ? "" : "s") }
function say_case(c,    p) {
    split(c, p, "|")
    if (p[1] == "use") return p[6] " on " size_of(c)
    return (p[2] != "" ? p[2] : p[1] " " size_of(c)) (p[8] == "none" ? "" : " " p[8]) \
        (p[6] ~ /^(uniform|balanced)$/ ? ", " 100 * p[5] "% full, " p[6] : "") say_turns(p[7])
}
function say_row(row,    p) {
    split(row, p, SUBSEP)
    return say_case(p[1]) (p[2] == "whole" ? "" : p[2] == "link" ? ", single call" : ", " p[2])
}

function sort(values, n,    gap, i, j, x) {
    for (gap = int(n / 2); gap; gap = int(gap / 2)) for (i = gap + 1; i <= n; i++) {
        x = values[i]
        for (j = i - gap; j > 0 && values[j] > x; j -= gap) values[j + gap] = values[j]
        values[j + gap] = x
    }
}
# These two return a median, or "" if there is none, and leave its range in LOW and HIGH, from N runs.
function median(values, n) {
    sort(values, N = n); LOW = values[1]; HIGH = values[n]
    return n ? (values[int((n + 1) / 2)] + values[int(n / 2) + 1]) / 2 : ""
}
# One time over another, or alone if `core2` is "". Several cases are parted by ";".
function ratio(list, op, core, op2, core2,    each, n, r, k, product, values, found) {
    n = split(list, each, ";")
    for (r = 1; r <= runs && n; r++) {
        product = 1
        for (k = 1; k <= n; k++) {
            if (!((r, each[k], op, core) in ns) || core2 != "" && !((r, each[k], op2, core2) in ns)) break
            product *= ns[r, each[k], op, core] / (core2 == "" ? 1 : ns[r, each[k], op2, core2])
        }
        if (k > n) values[++found] = product ^ (1 / n)
    }
    return median(values, found + 0)
}
function time(c, op, core) {
    if (op == "build" || op == "update") c = with_mix(c, "none")
    return (c, op, core) in middle ? middle[c, op, core] : ""
}
function over(a, b) { return a == "" || b == "" ? "" : a / b }
function winner(c, op,    n, best, name) {
    for (n = 1; n <= cores; n++) {
        name = core_name[n]
        if (is_core(name) && time(c, op, name) != "" &&
            (best == "" || time(c, op, name) < time(c, op, best))) best = name
    }
    return best
}
function clear_extremes() { SEEN = 0 }
function add_extreme(x, c) {
    if (x == "") return
    if (!SEEN || x < LEAST) { LEAST = x; LEAST_CASE = c }
    if (!SEEN++ || x > MOST) { MOST = x; MOST_CASE = c }
}
# auto against the best core, with no filter but the workload ("" for all link tests).
function tally_auto(workload,    c, k, op, best, x) {
    clear_extremes(); WITHIN = NOISY = 0
    for (c in cases) for (k = 1; k <= 2; k++) {
        op = k == 2 ? "batch" : workload == "use" ? "whole" : "link"
        if (!is_whole(c) || !((c, op, "auto") in status) || workload != "" && part(c, 1) != workload) continue
        if ((best = winner(c, op)) == "") continue
        x = time(c, op, "auto") == "" ? 1e30 : time(c, op, "auto") / time(c, op, best)
        add_extreme(x, c SUBSEP op)
        WITHIN += x <= 1.15
        NOISY += x > 1.15 && chosen[c, op, "auto"] == best
    }
}

END {
    for (row in timed) {
        split(row, p, SUBSEP)
        middle[row] = ratio(p[1], p[2], p[3])
        if (N > 1) { low[row] = LOW; high[row] = HIGH }
        if (N > most_runs) most_runs = N
    }
    for (row in status) {
        late += status[row] == "over-budget"; timings += status[row] == "ok"
        if (status[row] == "ok" && timed[row] == most_runs) spreads[++repeated] = (high[row] - low[row]) / middle[row]
    }
    spread = median(spreads, repeated)
    for (c in cases) if (is_whole(c) && part(c, 6) != "none") named[say_case(c)] = c
    for (c in cases) if (part(c, 1) == "use" && (!(part(c, 6) in use) || size_of(c) == "8×18")) use[part(c, 6)] = c
    classic = "play||8|18|1|all|2|none"
    for (side = 256; side <= 4096; side *= 4) for (k = split("0.5 0.1 0.02", each, " "); k; k--)
        large = large (large == "" ? "" : ";") "random||" side "|" side "|" each[k] "|balanced|2|none"
}
