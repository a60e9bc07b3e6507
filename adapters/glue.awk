# For a file that has no `linked`: lists its functions, and prints a `linked` that calls the likeliest.
# It reads the file on standard input, and `language` is set. All of it is a guess, for a person to adapt.

BEGIN {
    NAME = "[A-Za-z_$\200-\377][A-Za-z0-9_$\200-\377]*"
    MOST_LISTED = 20
    is_python = language == "Python"
    is_script = language ~ /Script/
    is_java = language == "Java"
    is_native = language ~ /^C/
}

{
    sub(/\r$/, "")
    sub(is_python ? "#.*" : "//.*", "")
    if ($0 ~ /^[ \t]*(\/\*|\*[ \/]|#)/) next
    if ($0 ~ /^(export|import) /) is_module = 1
    if (is_python && $0 ~ /^[ \t]+def / && $0 !~ /\( *self/) next # an inner function is out of reach
    if (is_python && match($0, "^class +" NAME)) $0 = "class " substr($0, 7, RLENGTH - 6)
    text = text $0 "\n"
}

function trim(words) {
    gsub(/[ \t\n]+/, " ", words)
    gsub(/^ | $/, "", words)
    return words
}

function last_name(words) {
    sub(/=.*/, "", words)
    if (!is_native && !is_java) sub(/:.*/, "", words)
    gsub(/\[[^]]*\]/, "", words)
    words = trim(words)
    return match(words, NAME "$") ? substr(words, RSTART) : ""
}

# The name that this "(" defines, or "". `before` and `after` are the text around the parameters.
function defined_name(before, after,    name) {
    if (is_python) return before ~ ("def +" NAME " *$") ? last_name(substr(before, match(before, NAME " *$"))) : ""
    if (after !~ /^[ \t\n]*(const|noexcept|throws[^{;]*|:[^{;=()]*)?[ \t\n]*(\{|=>)/) return ""
    if (is_script) sub(/ *[=:] *(async *)?(function *)?$/, "", before)
    name = match(before, NAME "[ \t]*$") ? trim(substr(before, RSTART)) : ""
    if (is_script && match(before, /(^|\n)[ \t]+(const|let|var) [^\n]*$/)) return "" # a local
    return name ~ /^(if|for|while|switch|catch|try|return|function|async|synchronized|main|load)$/ ? "" : name
}

function find_functions(    rest, before, name, parameters, owner, home) {
    for (rest = text; match(rest, /\([^()]*\)/);) {
        before = substr(rest, 1, RSTART - 1)
        parameters = substr(rest, RSTART + 1, RLENGTH - 2)
        rest = substr(rest, RSTART + RLENGTH)
        for (home = before; match(home, "class +" NAME); home = substr(home, RSTART + RLENGTH))
            owner = trim(substr(home, RSTART + 5, RLENGTH - 5))
        name = defined_name(before, substr(rest, 1, 200))
        if (name == "") continue
        names[++count] = name
        lists[count] = trim(parameters)
        sub(/.*\n/, "", before)
        if (is_python ? parameters ~ /^ *self/ : owner != "" && before ~ /^[ \t]/ && before !~ /function/)
            objects[count] = before ~ /static/ ? (is_script ? owner "." : "") : (is_python || is_native ? "" : "new ") owner "()."
    }
}

function score(i,    name, parts, parameters) {
    name = tolower(names[i])
    parameters = split(lists[i], parts, ",")
    return (parameters >= 2) * 8 + (name ~ /link|connect|join/) * 4 + (name ~ /path|route|match|can|check|remov|elim/) * 2 \
        + (split(text, parts, "[^A-Za-z0-9_]" names[i] " *\\(") <= 2)
}

function point(parameter, n) {
    if (is_script) return "{ x: c" n ", y: r" n " }"
    if (is_python) return "(r" n ", c" n ")"
    sub(/^(const|final) /, "", parameter)
    sub(/[ &*]*[^ &*]*$/, "", parameter)
    return is_java ? "new " parameter "(r" n ", c" n ")" : (language == "C" ? "(" parameter ")" : "") "{r" n ", c" n "}"
}

# Our values for its parameters. It sets takes_board.
function arguments(list,    parts, total, i, name, values, cells, seen, axis, out) {
    while (gsub(/<[^<>]*>|\[[^][]*,[^][]*\]/, "[]", list)) continue
    total = split(list, parts, ",")
    for (i = 1; i <= total; i++) {
        name = tolower(last_name(parts[i] = trim(parts[i])))
        if (name == "self" || parts[i] ~ /=/) values[i] = ""
        else if (!takes_board && (name ~ /board|grid|map|field|matrix|cells|tiles|arr/ || parts[i] ~ /\]\[|\*\*/))
            values[i] = takes_board = "board"
        else if (name ~ /^(rows|height|h)$/) values[i] = is_native ? "rows" : is_python ? "len(board)" : "board.length"
        else if (name ~ /^(cols|columns|width|w)$/) values[i] = is_native ? "cols" : is_python ? "len(board[0])" : "board[0].length"
        else cells++
    }
    for (i = 1; i <= total; i++) {
        if (!(i in values) && !takes_board && (cells == 3 || cells == 5) && cells--) values[i] = takes_board = "board"
        name = tolower(last_name(parts[i]))
        axis = name ~ /x|col|^c[0-9]/ ? "c" : name ~ /y|row|^r[0-9]/ || seen["r"] <= seen["c"] ? "r" : "c"
        if (!(i in values)) values[i] = cells == 2 ? point(parts[i], ++seen["point"]) : ++seen[axis] <= 2 ? axis seen[axis] : name
        if (values[i] != "") out = out (out == "" ? "" : ", ") values[i]
    }
    return out
}

function print_function(head, body) {
    if (is_python) printf "def %s:\n    %s\n\n", head, body
    else printf "%s {\n    %s\n}\n\n", head, body
}

function print_glue(call,    board, cells, start, comment) {
    cells = is_native || is_java ? "int r1, int c1, int r2, int c2" : "r1, c1, r2, c2"
    board = is_native ? "int **board, int rows, int cols" : is_java ? "int[][] board" : "board"
    if (language == "TypeScript") {
        board = "board: number[][]"
        gsub(/[12]/, "&: number", cells)
    }
    start = is_script ? (is_module ? "export " : "") "function " : is_java ? "public static " : ""
    comment = is_python ? "# " : "// "
    printf "Add this to %s, and adapt it:\n\n", is_java ? "its class" : "the end of the file"
    print comment "board[r][c] is 0 where empty, and has a border of zeros. Return true if the two tiles link."
    if (!takes_board)
        print_function(start (is_native || is_java ? "void " : "") "load(" board ")",
                       (is_python ? "pass  " : "") comment "Copy board into your own map here.")
    print_function(start (is_java ? "boolean " : language == "C" ? "int " : is_native ? "bool " : "") \
                   "linked(" board ", " cells ")", "return " call (is_python ? "" : ";"))
}

END {
    find_functions()
    if (count) print "The file has these functions:"
    for (i = 1; i <= count; i++) {
        if (i <= MOST_LISTED) print "    " names[i] "(" lists[i] ")"
        if (!best || score(i) >= score(best)) best = i
    }
    if (count > MOST_LISTED) print "    and " count - MOST_LISTED " more"
    if (names[best] == "linked") {
        print "Its linked has another form. Rename it, say to own_linked."
        names[best] = "own_linked"
    }
    print_glue(best ? objects[best] names[best] "(" arguments(lists[best]) ")" : "your_test(" arguments("board, r1, c1, r2, c2") ")")
}
