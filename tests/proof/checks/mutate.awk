# awk -v seed=N -f mutate.awk FILE prints the file with one small change, and says which on standard error.
BEGIN {
    count = split(" < , <= ; <= , < ; > , >= ; >= , > ; == , != ; != , == ; + , - ; - , + ; && , || ; || , && ;" \
                  " & , | ; | , & ; ^= , |= ; << , >> ; + 1,; - 1,; = 0, = 1; = -1, = 0;.row,.col;.col,.row;" \
                  "return true,return false;return false,return true;~,", rules, /;/)
}
{ lines[NR] = $0 }
/\/\*/ { in_comment = 1 }
!in_comment && /^    / {
    for (r = 1; r <= count; r++) {
        if (split(rules[r], sides, ",") != 2 || sides[1] == "") continue
        for (from = 1; (at = index(substr($0, from), sides[1])) > 0; from += at) {
            line[++sites] = NR; column[sites] = from + at - 1; old[sites] = sides[1]; new[sites] = sides[2]
        }
    }
}
/\*\// { in_comment = 0 }
END {
    # awk's own rand() differs from one awk to the next.
    for (i = 0; i < 5; i++) seed = (seed * 48271 + 11) % 2147483647
    site = int(seed / 64) % sites + 1
    n = line[site]
    lines[n] = substr(lines[n], 1, column[site] - 1) new[site] substr(lines[n], column[site] + length(old[site]))
    printf "%d:%d '%s' to '%s'\n", n, column[site], old[site], new[site] | "cat >&2"
    for (i = 1; i <= NR; i++) print lines[i]
}
