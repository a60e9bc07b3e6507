#!/bin/bash
# Figures and tables, from small made-up runs whose answers are known.
# shellcheck source=tests/support/e2e.sh
. "$(dirname "$0")/../support/e2e.sh"
export REPORT=$BUILD/llk-report FORMATS=svg

draw() { sh "$ROOT/plots/draw.sh" "$@"; }
header() { echo core,op,workload,rows,cols,fill,mix,turns,ring,isa,hit_rate,distance,ns_median,ns_low,ns_high,index_bytes,status,board,cpu; }
# row CORE OP WORKLOAD ROWS COLS FILL MIX NS|STATUS [BOARD]
row() {
    local times=",,,,$8"
    [[ $8 != [0-9]* ]] || times="$8,$8,$(($8 + 1)),144,ok"
    echo "$1,$2,$3,$4,$5,$6,$7,2,yes,avx2,0.5,3,$times,${9:-},${9:-}"
}

game_run() {
    header
    row span link play 8 18 1 all 40
    row span batch play 8 18 1 all 32
    row table link play 8 18 1 all 10
    row table batch play 8 18 1 all 4
    row auto link play 8 18 1 all 10
    row auto batch play 8 18 1 all 4
    row mine link play 8 18 1 all 80
    row floor link play 8 18 1 all 2
    row span build play 8 18 1 none 100
    row span update play 8 18 1 none 5
    row table build play 8 18 1 none 700
    row table update play 8 18 1 none 65
}

sizes_run() {
    header
    for side in 16 64; do row span link random $side $side 0.1 uniform $side; done
    row table link random 16 16 0.1 uniform 4
    row table link random 64 64 0.1 uniform unsupported
    row mine link random 16 16 0.1 uniform 90
    row mine link random 64 64 0.1 uniform over-budget
}

study() {
    echo rows,cols,copies,kinds,turns,ring,shift,deals,unsolvable,unknown,share,share_low,share_high,random_share,random_low,random_high
    echo 8,18,4,36,2,no,none,1000,900,0,0.1,0.08,0.12,0.05,0.04,0.07
}

# data RUN [STUDY]: leaves the figures' data and the tables in ./data.
data() { run 0 "$REPORT" data data "$@"; }
made_up() { mkdir runs && awk -v folder=runs -f "$ROOT/tests/claims/made-up.awk"; }
# Each piece of text in some SVG files, on a line of its own.
texts() { sed -n 's/.*<tspan[^>]*>\(.*\)<\/tspan>.*/\1/p; s/.*<text>\([^<]*\)<\/text>.*/\1/p' "$@" | sort -u; }
# The recorded study would add two figures to every run.
no_study() { study >study.csv && draw "$1" "$2" study.csv "${@:3}"; }
# one FIGURE RUN [OPTION...]: draws only that figure, in ./plots.
one() { no_study plots "$2" --figures "$1" "${@:3}"; }

test_the_reference_run_is_drawn_when_there_is_no_other() {
    run 0 draw plots "" "" --figures "boards winners"
    has out "the recorded reference run"
    has plots/winners.svg "coordinates"
    has plots/boards.svg ">flood<"
    lacks plots/boards.svg ">unsupported<"
}

test_the_page_holds_its_figures_and_every_link_leads_somewhere() {
    game_run >game.csv
    sizes_run >sizes.csv
    run 0 no_study plots sizes.csv
    FORMATS="svg png pdf" run 0 no_study plots game.csv
    cd plots
    [[ ! -e size.svg && ! -e size.tsv && ! -e tables/random.md && ! -e kept-1 ]]
    has ranking.svg ">mine<"
    has index.html "Time against board size (needs"
    [ "$(grep -c '<img' index.html)" = "$(find . -name '*.svg' | wc -l | xargs)" ]
    [ "$(grep -o 'src="[^,]*' index.html | sort -u)" = 'src="data:image/svg+xml;base64' ]
    sed -n 's/.*base64,\([^"]*\)".*/\1/p' index.html | head -n 1 | base64 -d | cmp - ranking.svg
    for file in ranking.pdf ranking.png ranking.tsv tables/play.tex; do has index.html "href=\"$file\""; done
    grep -o 'href="[^"]*' index.html | cut -c 7- | while read -r target; do
        case $target in
        \#*) has index.html "id=\"${target#?}\"" ;;
        *) [ -s "$target" ] ;;
        esac
    done
    grep -m 1 '^<h2' -A 1 index.html >opening
    has opening "The fastest core on &quot;8×18 game&quot; is table, at 10 ns."
    has index.html '<details id="table-play">'
    has index.html 'data-label="what it is">Your own core'
}

test_a_word_is_explained_before_it_is_used() {
    made_up
    run 0 draw plots runs "" --figures shifts
    for word in batch balanced uniform shift; do
        grep -v base64 plots/index.html | sed -E 's/ (id|href|for)="[^"]*"//g' | grep -i -m 1 "$word" >first
        grep -qiE "^<p class=\"note\"><b>(A )?$word</b>" first || fail "$word comes first in: $(cat first)"
    done
    sizes_run >sizes.csv
    run 0 one size sizes.csv
    lacks plots/index.html "<b>Balanced</b>"
}

test_the_latest_run_is_the_default() {
    mkdir results
    sizes_run >results/latest.csv && touch -t 202001010000 results/latest.csv
    game_run >"results/my run.csv" && touch -t 202101010000 "results/my run.csv"
    sizes_run >results/pick.csv
    echo core,ratio >results/paired.csv
    RUN_FOLDER=results run 0 no_study plots ""
    has out "your latest run, results/my run.csv"
    [[ -s plots/ranking.svg && ! -e plots/size.svg ]]
    RUN_FOLDER=results run 0 no_study plots latest
    [[ -s plots/size.svg && ! -e plots/ranking.svg ]]
}

# column FILE NAME: the different values in a column of a figure's data.
column() { awk -F '\t' -v name="$2" 'NR == 1 { while ($++at != name); next } !seen[$at]++ { print $at }' "$1" | xargs; }

test_one_panel_of_a_figure_can_be_drawn() {
    made_up
    run 0 draw plots runs "" --figures size --fills 0.50 --mixes uniform --sizes 256,1024x1024
    [ "$(cd plots && echo ./*.svg)" = ./size.svg ]
    [ "$(for name in panel rows fill mix; do column plots/size.tsv $name; done | xargs)" = "1 256 1024 0.5 uniform" ]
    [ ! -e plots/tables/play.md ]
    data runs --ops batch --figures "size ranking"
    [ "$(column data/size.tsv op) $(column data/ranking.tsv op)" = "batch batch" ]
    data runs --mixes balanced --figures index
    [ "$(column data/index.tsv mix)" = balanced ]
}

test_a_selection_that_matches_nothing_is_an_error() {
    sizes_run >sizes.csv
    game_run >game.csv
    refused() { run 2 "$REPORT" data data "sizes.csv game.csv" "${@:2}" && is err "$1"; }
    refused "SIZES: the run has no case with 20. It has 8x18 16 64" --sizes "16 20"
    refused "FILLS: the run has no case with 10%. It has 1 0.1" --fills 10%
    refused "MIXES: the run has no case with balanced. It has all none uniform" --mixes balanced
    refused "OPS: the run has no case with cold. It has link batch build update" --ops cold
    refused "No case of the run has all of SIZES=8x18 FILLS=0.1" --sizes 8x18 --fills 0.1
    refused "FIGURES: size needs random boards of two sizes, which the run lacks with SIZES=16" --figures size --sizes 16
    run 2 "$REPORT" data data sizes.csv --figures sizes
    has err "FIGURES: there is no figure called sizes. There are ranking uses"
    [ ! -e data ]
}

test_no_file_of_the_user_is_lost() {
    game_run >game.csv
    mkdir -p plots/tables
    for name in tables/thesis.tex tables/random.md size.png style.gp tables/play.tex; do echo mine >plots/$name; done
    cp -R plots before
    run 2 one ranking game.csv
    has err "plots/tables/play.tex is in the way"
    diff -r before plots
    rm plots/tables/play.tex
    run 0 one ranking game.csv
    echo "# mine" >>plots/ranking.gp
    echo "$(cksum <game.csv) ../game.csv" >>plots/.llk-plots
    run 0 one ranking game.csv
    has err "moved to ./plots/kept-1"
    [ "$(find plots/kept-1 -type f)" = plots/kept-1/ranking.gp ]
    has plots/kept-1/ranking.gp "# mine"
    for name in tables/thesis.tex tables/random.md size.png style.gp; do is plots/$name mine; done
    [ -s game.csv ]
}

test_a_folder_that_the_release_drew_can_be_drawn_in() {
    game_run >game.csv
    mkdir -p plots/tables
    echo "<title>LLK benchmark report</title>" | tee plots/index.html plots/size.svg plots/tables/play.md >plots/tables/own.md
    run 0 one ranking game.csv
    [[ -s plots/kept-1/size.svg && -s plots/kept-1/tables/play.md && -s plots/tables/own.md && ! -e plots/size.svg ]]
}

test_every_figure_takes_a_style_and_a_moved_folder_draws_again() {
    made_up
    printf '\357\273\277heading = "连连看"\r\nlabel_bot = "我的"\r\n' >"my style.gp"
    run 0 draw plots runs "" --cores "table,rays span bot" --style "chinese print my style.gp"
    mv plots moved && rm "my style.gp" && cd moved
    rm size.svg
    run 0 gnuplot size.gp
    for script in "$ROOT"/plots/*.gp; do
        name=$(basename "$script" .gp)
        has "$name.svg" ">连连看<"
        has "$name.svg" 'width="340"'
    done
    has ranking.svg ">我的 (Python)<"
    texts ./*.svg | grep -oE '[A-Za-z]{3,}' | sort -u | xargs >words
    is words "CPU Made Python Wilson click map packed rays span survey table valgrind"
    if grep -ohE "rgb\([ 0-9,]*\)" ./*.svg | tr -d ' ' | grep -vE '\(([0-9]+),\1,\1\)'; then fail "there is colour"; fi
}

test_a_time_below_the_floor_is_written_clear_of_its_line() {
    game_run | sed '/^table,batch/s/,4,4,5,/,0.25,0.25,0.26,/' >game.csv
    run 0 one ranking game.csv
    label=$(grep -B 2 '>0\.25<' plots/ranking.svg | sed -n 's/.*translate(\([0-9]*\).*/\1/p' | tail -n 1)
    floor=$(sed -n "s/.*stroke-dasharray=[^M]*M\([0-9]*\).*/\1/p" plots/ranking.svg | tail -n 1)
    ((floor > 0 && label > floor))
}

test_a_large_speed_is_written_in_full() {
    sizes_run | sed '/^span,/s/,16,16,17,/,60000,60000,60001,/' >sizes.csv
    run 0 one winners sizes.csv
    has plots/winners.svg ">15000×<"
}

test_the_chinese_style_sets_every_word() {
    names() { grep -oE '\b(word|note)_[a-z0-9_]+ =' "$ROOT/plots/$1" | sort; }
    diff <(names parts/words.gp) <(names styles/chinese.gp)
}

test_a_style_and_an_edit_are_not_overridden() {
    sizes_run >sizes.csv
    printf '%s\n' 'colour_span = "#010203"; font = "Some Font"; word_time = "cost"; time_to = 1e6' \
        'before_plot = "set xtics (\"here\" 32)"' >"my style.gp"
    run 0 one size sizes.csv --style "my style.gp"
    for text in "rgb(  1,   2,   3)" "Some Font" ">cost<" ">here<" ">10⁶<"; do has plots/size.svg "$text"; done
    cd plots
    sed 's/= word_side/= "edited"/' size.gp >edited.gp && run 0 gnuplot edited.gp
    has size.svg ">edited<"
}

test_tables_hold_the_right_numbers() {
    game_run >game.csv
    study >study.csv
    data game.csv study.csv
    has data/tables/play.md "| table | 10 | 4.0× | 10% | 1 | 4.0 | 8.0× | 1 |"
    has data/tables/play.tex 'table & 10 & 4.0$\times$ & 10\%'
    has data/tables/headline.md "| in batches (8×18 game) | 32 ns | 4.0 ns | 8.0× |"
    has data/tables/costs.md "| table | 10 | 0.70 | 65 | 8.0 | 20 | 2.0 |"
    has data/tables/losses.md "| mine | 1 of 1 | 1 | 0 | play 8×18 | 2.0× |"
    has data/tables/study.md "| 8×18 | no ring | 1,000 | 900 | 0 | 10.0 | 8.0–12.0 | 5.0 |"
    data game.csv --cores table --baseline mine
    has data/tables/play.md "| table | 10 | 8.0× |"
    has data/tables/play.md "The speed of batches is a multiple of that of table"
    [ "$(cut -f 12 data/ranking.tsv | sort -u | xargs)" = "core table" ]
}

# shellcheck disable=SC2016 # the $ is LaTeX
test_sizes_has_a_column_for_each_core_and_no_table_an_empty_one() {
    sizes_run >sizes.csv
    data sizes.csv
    has data/tables/sizes.md "| board | span | table | mine |"
    has data/tables/sizes.md "| 64×64, 10% full | 64 | – | over budget |"
    has data/tables/sizes.tex '16$\times$16, 10\% full & 16 & 4.0 & 90'
    has data/tables/random.tex '{@{}lrrrr@{}}'
    lacks data/tables/random.md batch
    lacks data/tables/winners.md auto
}

test_counts_of_other_code_get_a_warning() {
    counts() {
        echo core,op,workload,board,rows,cols,fill,mix,turns,ring,shift,isa,instructions,branches,mispredicts,l1_misses,ll_misses,commit,code
        printf '%s,link,play,,8,18,1,all,2,yes,none,avx2,9,1,0,0,0,%s\n' span "$1" table "$2"
    }
    game_run | sed '1s/$/,commit,code/; 1!s/$/,c1,a1/' >game.csv
    counts c2,a1 c1, >counts.csv
    data game.csv --counts counts.csv
    is err ""
    counts c1,a1 c1,a2 >counts.csv
    data game.csv --counts counts.csv
    has err "warning: The counts of table come from other code"
    has data/tables/counts.md "come from other code"
    counts c2, c2, >counts.csv
    data game.csv --counts counts.csv
    has err "The counts of span, table come"
}

test_several_runs_give_a_median_and_a_range() {
    for ns in 10 20 8; do game_run | sed "/^auto,link/s/,10,10,11,/,$ns,1,99,/" >run-$ns.csv; done
    data 'run-*.csv'
    has data/tables/headline.md "| 10 ns | 4.0× (2.0–5.0) |"
    has data/tables/headline.md "| 4.0 ns | 8.0× |"
    has data/ranking.tsv $'auto\t\t10\t8\t20\t3\tok'
}

test_a_study_that_a_spreadsheet_saved_reads_the_same() {
    game_run >game.csv
    study >study.csv
    data game.csv study.csv && mv data clean
    { printf '\357\273\277' && study | tr ',.' ';,' | sed $'s/$/\r/'; } >study.csv
    data game.csv study.csv
    diff -r clean data
}

test_a_case_without_a_time_is_never_a_point() {
    sizes_run >sizes.csv
    run 0 one size sizes.csv
    has plots/size.tsv $'mine\t\tNaN\tNaN\tNaN\t0\tover-budget'
    has plots/size.svg "over budget"
    has plots/tables/losses.md "| mine | 2 of 2 | 1 | 1 |"
}

test_extreme_times_are_drawn_or_refused() {
    { game_run && sizes_run | tail -n +2; } | sed '/^span,link/s/,[0-9]*,[0-9]*,[0-9]*,144/,1,1e-3,1e15,1e18/' >wide.csv
    run 0 no_study plots wide.csv
    [ "$(wc -c <plots/size.svg)" -lt 100000 ]
    for extreme in 1e-320,1e15 1e-3,1e300; do
        sed "s/1e-3,1e15/$extreme/" wide.csv >wider.csv
        run 2 no_study plots wider.csv
        has err "wider.csv:2: "
    done
    { header && for n in $(seq 101); do row "c$n" link play 8 18 1 all 9; done; } >many.csv
    run 2 no_study plots many.csv
    has err "at most 100 cores"
}

# shellcheck disable=SC2016 # nothing here may expand
test_hostile_names_stay_text() {
    local name=\''`touch x`<b>&#x|%s\_$连]]>'
    { header && row span link file 9 9 0.1 uniform 40 "$name"$'\e\xff' && row '"`>y` ""@a^b{c}\n"' link file 9 9 0.1 uniform 9 "$name"$'\e\xff'; } >"-a b'.csv"
    FORMATS="svg png" run 0 no_study "-my plots" "-a b'.csv"
    cd -- "-my plots"
    has boards.svg \''`touch x`&lt;b'
    has boards.svg '>`>y` ”@a^b{c}\n<'
    lacks boards.svg '&#x'
    lacks boards.svg ']]>'
    has index.html '&lt;b&gt;&amp;#x'
    has tables/boards.md '\<b\>\&#x\|%s\\\_\$连\]\]\>\\x1'
    has tables/boards.tex '\&\#x\textbar{}\%s\textbackslash{}\_\$(U+8FDE)'
    if grep -rqI $'\e' .; then fail "a raw control character got through"; fi
    [ -z "$(find .. -name x -o -name y)" ]
}

test_a_bad_input_is_an_error_and_changes_nothing() {
    game_run >game.csv
    mkdir plots && echo old >plots/ranking.svg
    run 2 draw plots nowhere.csv
    has err "nowhere.csv: No such file"
    head -c 200 game.csv >cut.csv
    run 2 draw plots cut.csv
    has err "cut.csv:3: "
    run 2 draw plots game.csv game.csv
    has err "game.csv:1: not a study"
    run 2 no_study plots game.csv --cores "span tabel"
    has err "CORES: the run has no core called tabel. It has span, table"
    run 2 no_study plots game.csv --baseline dfs
    has err "BASELINE: the run has no core called dfs"
    run 2 no_study plots game.csv --style nowhere.gp
    has err "nowhere.gp: No such file"
    echo 'width = ' >broken.gp
    run 1 no_study plots game.csv --style broken.gp
    has err "parts/style.gp is your STYLE="
    study | sed 's/,0\.1,/,1.5,/' >study.csv
    run 2 draw plots game.csv study.csv
    has err "study.csv:2: share must be a number from 0 to 1"
    [ "$(ls -A plots)" = ranking.svg ]
    is plots/ranking.svg old
}

test_splicing_replaces_only_the_marked_table() {
    game_run >game.csv
    printf '%s\n' before '<!-- generated: headline -->' stale '<!-- end generated -->' after >page.md
    run 0 "$REPORT" splice page.md game.csv "" ""
    has page.md "10 ns | 4.0×"
    lacks page.md stale
    [[ $(head -n 1 page.md) = before && $(tail -n 1 page.md) = after ]]
    for broken in $'<!-- generated: headline -->\nkeep' $'<!-- generated: nothing -->\n<!-- end generated -->'; do
        echo "$broken" >page.md
        run 2 "$REPORT" splice page.md game.csv "" ""
        has err "page.md:1: "
        is page.md "$broken"
    done
}

run_tests
