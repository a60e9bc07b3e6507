#!/bin/sh
# draw.sh FOLDER [RESULTS [STUDY [OPTION...]]]: draws figures, tables and a page into the folder.
# The options are llk-report's, which REPORT names. RUN_FOLDER is the folder of the user's own runs.
# FORMATS narrows the formats, and must hold svg.
set -eu
scripts=$(cd "$(dirname "$0")" && pwd)
reference=$scripts/../bench/reference
folder=$1 results=${2:-} study=${3:-} runs=${RUN_FOLDER:-/nonexistent}
shift $(($# < 3 ? $# : 3))

# The newest file that holds times. `make pick` times too few cases to be worth drawing.
latest_run() {
    newest=
    for run in "$runs"/*.csv; do
        if [ ! -f "$run" ] || [ "$run" = "$runs/pick.csv" ]; then continue; fi
        head -n 1 "$run" | grep -q ns_low || continue
        [ -n "$newest" ] && [ -z "$(find "$run" -newer "$newest")" ] || newest=$run
    done
    printf %s "$newest"
}

if [ -z "$results" ]; then
    results=$(latest_run)
    [ -z "$results" ] || printf '%s\n' "Drawing your latest run, $results (RESULTS=reference draws the recorded one)"
fi
if [ -z "$results" ] || [ "$results" = reference ]; then
    echo "Drawing the recorded reference run, in bench/reference"
    results=$reference
else
    [ -e "$results" ] || [ ! -f "$runs/$results.csv" ] || results=$runs/$results.csv
    [ "$results" != - ] || results=./-
    [ ! -f "$runs/counts.csv" ] || [ -d "$results" ] || set -- --counts "$runs/counts.csv" "$@"
    # A study's counts are the same on every machine, so the recorded one suits any run.
    if [ -z "$study" ] && [ ! -d "$results" ] && [ -f "$reference/study.csv" ]; then
        study=$reference/study.csv
        echo "No STUDY= was given: the solvability figures are the recorded study's"
    fi
fi
[ "$study" != - ] || study=./-

# The folder is not touched until everything is drawn.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM HUP
new=$work/new
mkdir "$new"
cp -R "$scripts/parts" "$scripts/styles" "$new"
"$REPORT" "$@" -- data "$new" "$results" "$study"

draw_figure() {
    cd "$new"
    cp "$scripts/$1.gp" .
    for format in ${FORMATS:-svg png pdf}; do
        gnuplot -d -e "format = '$format'" "$1.gp" </dev/null 2>"$work/$1.log" && [ -s "$1.$format" ] && continue
        { echo "gnuplot could not draw $1.$format:" && tail -n 8 "$work/$1.log"; } >"$work/$1.fault"
        return
    done
    # Most of what gnuplot writes in an SVG is empty groups.
    awk 'held != "" { if ($0 == "</g>") { held = ""; next } print held; held = "" }
         /^<g [^<]*[^\/]>$/ { held = $0; next } 1' "$1.svg" >"$work/$1.lean"
    mv "$work/$1.lean" "$1.svg"
}
for data in "$new"/*.tsv; do
    [ -f "$data" ] || continue
    draw_figure "$(basename "$data" .tsv)" &
done
wait
for fault in "$work"/*.fault; do
    [ -f "$fault" ] || continue
    cat "$fault" >&2
    ! grep -q parts/style.gp "$fault" || echo "parts/style.gp is your STYLE= files, one after another." >&2
    exit 1
done
"$REPORT" "$@" -- page "$new" "$results" "$study"

sh "$scripts/deliver.sh" "$new" "$folder"
printf '%s\n' "Figures, their data and scripts, and tables are in $folder; open $folder/index.html"
