# awk -f unused.awk NAME GOALS TAKEN COMMON TAKERS
# Warns that the goals do not use the variable NAME. They use those of TAKEN, every goal uses those
# of COMMON, and NAME is used by the targets of TAKERS.

# How many letters must be added, dropped, changed or swapped to turn a into b.
function distance(a, b,    i, j, cost, best) {
    for (i = 0; i <= length(a); i++)
        for (j = 0; j <= length(b); j++) {
            best = i + j
            if (i && j) {
                best = cost[i - 1, j - 1] + (substr(a, i, 1) != substr(b, j, 1))
                if (cost[i - 1, j] + 1 < best) best = cost[i - 1, j] + 1
                if (cost[i, j - 1] + 1 < best) best = cost[i, j - 1] + 1
                if (i > 1 && j > 1 && substr(a, i - 1, 2) == substr(b, j, 1) substr(b, j - 1, 1) && cost[i - 2, j - 2] + 1 < best)
                    best = cost[i - 2, j - 2] + 1
            }
            cost[i, j] = best
        }
    return best
}

BEGIN {
    name = ARGV[1]; taken = ARGV[3]; takers = ARGV[5]
    least = length(name) > 4 ? 3 : 2
    count = split(taken " " ARGV[4], known, " ")
    for (k = 1; k <= count; k++)
        if ((found = distance(toupper(name), known[k])) < least) { least = found; nearest = known[k] }
    text = "Warning: make " ARGV[2] " does not use " name "=."
    if (nearest) text = text " Did you mean " nearest "=?"
    else if (taken && !takers) { gsub(/ /, "= ", taken); text = text " It takes " taken "=." }
    if (takers) { gsub(/ /, ", make ", takers); text = text " " name "= is for make " takers "." }
    gsub(/[\001-\037\177]/, "?", text)
    print text
}
