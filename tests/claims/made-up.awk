# awk -v folder=DIR -f made-up.awk: writes a made-up reference folder, with every kind of row.
# Run 1 alone has the largest boards, and some rows are unsupported or over budget.
function add(core, op, c,    p, ns, state) {
    split(c, p, ",")
    ns = (3 + 40 * index(names, " " core " ") * rand()) * (op ~ /build|game|moves|replay|whole/ ? 5000 : 1)
    state = core == "table" && p[2] > 62 || p[6] > 2 && core !~ /bfs01|flood|auto|floor/ ? "unsupported" : \
        core == "bfs01" && p[2] >= 4096 && run != 2 ? "over-budget" : "ok"
    if (p[2] > 4096 && run > 1 || core == "bot" && op != "link") return
    print core, op, c, "yes,avx2,0.25,3", (state == "ok" ? ns "," 0.9 * ns "," 1.2 * ns : ",,"), \
        (core ~ /table|rays|range/ ? 4000 : 0), state, (core == "auto" ? "rays" : ""), \
        (core == "bot" ? "Python" : ""), "Made-up CPU", "commit-" run, (op == "whole" ? run - 1 : 0) >file
}
# A case is workload,rows,cols,fill,mix,turns,shift,board.
function add_all(ops, c,    op, k, n) {
    for (k = split(ops, op, " "); k; k--) for (n = 1; n <= count; n++) add(core[n], op[k], c)
}
function add_board(workload, size, fill, mixes,    mix, k) {
    for (k = split(mixes, mix, " "); k; k--) add_all("link batch", workload "," size "," fill "," mix[k] ",2,none,")
    add_all("build update", workload "," size "," fill ",none,2,none,")
}
BEGIN {
    OFS = ","; srand(7)
    count = split(names = " floor auto table rays rangemax flood span bfs01 bot ", core, " ")
    for (run = 1; run <= 3; run++) {
        file = folder "/results" (run > 1 ? "-" run : "") ".csv"
        print "core,op,workload,rows,cols,fill,mix,turns,shift,board,ring,isa,hit_rate,distance", \
            "ns_median,ns_low,ns_high,index_bytes,status,chosen,language,cpu,commit,retimed" >file
        add_board("play", "8,18", 1, "all")
        add_all("latency cold path hint moves game", "play,8,18,1,all,2,none,")
        add_all("link", "play,8,18,1,linked,2,none,"); add_all("link", "play,8,18,1,unlinked,2,none,")
        add_all("whole", "use,8,18,1,click,2,none,"); add_all("whole", "use,1024,1024,0.5,survey,2,none,")
        add_all("game", "shifted,8,18,1,all,2,down,")
        for (side = 256; side <= 16384; side *= 4) for (k = split("0.02 0.1 0.5", fill, " "); k; k--)
            add_board("random", side "," side, fill[k], "balanced uniform")
        add_all("link batch", "random,256,256,0.1,uniform,8,none,"); add_all("link", "random,256,256,0.1,uniform,any,none,")
        add_all("link", "file,99,99,0.02,uniform,2,none,a.map"); add_all("link", "file,99,99,0.02,uniform,8,none,a.map")
        add_board("adversarial", "32,32", 0.2, "blocked"); add_board("adversarial", "1024,1024", 0.01, "blocked")
        add("auto", "replay", "one-kind,100,100,1,none,2,down,"); add("auto", "replay", "one-kind,316,316,1,none,2,down,")
    }
    file = folder "/counts.csv"
    print "core,op,workload,board,rows,cols,fill,mix,turns,ring,shift,isa,instructions,branches,mispredicts,l1_misses,ll_misses" >file
    for (n = 1; n < count; n++) print core[n], "link,play,,8,18,1,all,2,yes,none,avx2", 900 * rand(), 99 * rand(), 3 * rand(), rand(), 0 >file
    file = folder "/study.csv"
    print "rows,cols,ring,shift,copies,kinds,turns,max_steps,deals,solvable,unsolvable,unknown,share,share_low,share_high", \
        "random_wins,random_share,random_low,random_high" >file
    for (k = split("8,18,yes,none 8,18,no,none 12,12,yes,none 6,6,yes,none 8,18,yes,down 8,18,yes,left", rules, " "); k; k--)
        print rules[k], "4,36,2", (rules[k] ~ /left/ ? 9000 : 5000), 100, 10 * k, 95 - 11 * k, 5 + k, k / 10, k / 11, 0.9, k, k / 100, 0, 0.2 >file
    print "command,deals,seconds,unknown\ndeal,100,0.01,0\nsolve,100,0.3,0\ndeal,100,0.02,0\nsolve,100,0.4,0" >(folder "/timings.csv")
}
