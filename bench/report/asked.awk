# awk -f asked.awk paper/*.tex: prints the name of each measured value that the paper asks for.
# It asks with \result or \ifresult, or with a command of one argument that one line defines by them.
function ask(text, argument, depth,    command, name) {
    while (depth < 9 && match(text, /\\[a-zA-Z]+[{][^{}]*[}]/)) {
        command = name = substr(text, RSTART + 1, RLENGTH - 2)
        text = substr(text, RSTART + RLENGTH)
        sub(/[{].*/, "", command); sub(/^[^{]*[{]/, "", name); gsub(/#1/, argument, name)
        if (command ~ /^(if)?result$/) { if (name !~ /#/ && !asked[name]++) print name }
        else if (command in body) ask(body[command], name, depth + 1)
    }
}
{ sub(/^%.*/, "") }
/^\\newcommand[{]\\[a-zA-Z]+[}]\[1\]/ {
    body[substr($0, 14, index($0, "}") - 14)] = substr($0, index($0, "]") + 1)
    next
}
{ lines[++count] = $0 }
END { for (i = 1; i <= count; i++) ask(lines[i], "#1", 0) }
