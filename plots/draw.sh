#!/bin/sh
# draw.sh FOLDER [RESULTS [STUDY]]: draws a run's figures, tables and page into the folder.
# REPORT names llk-report; FORMATS narrows the formats, and must hold svg.
set -eu
scripts=$(cd "$(dirname "$0")" && pwd)
reference=$scripts/../bench/reference
folder=$1 results=${2:-} study=${3:-} timings=

if [ -z "$results" ]; then
    echo "No RESULTS= was given: drawing the recorded reference run, bench/reference/results.csv"
    results=$reference/results.csv
    [ ! -f "$reference/timings.csv" ] || timings=$reference/timings.csv
fi
# A study's counts are the same on every machine, so the recorded one suits any run.
if [ -z "$study" ] && [ -f "$reference/study.csv" ]; then
    study=$reference/study.csv
    [ -z "${2:-}" ] || echo "No STUDY= was given: the solvability figure is the recorded study's"
fi

# The folder is not touched until everything is drawn.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
mkdir "$work/tables"
"$REPORT" data "$work" "$results" "$study" "$timings"

# gnuplot warns of every series that a panel lacks, so its messages are shown only if it fails.
draw_format() {
    cd "$work"
    for data in *.data; do
        [ -f "$data" ] || continue
        name=${data%.data}
        GNUPLOT_LIB=$scripts gnuplot -d -e "format = '$1'" "$scripts/parts/glyph.gp" "$data" \
            "$scripts/$name.gp" 2>"$1.log" && [ -s "$name.$1" ] && continue
        echo "gnuplot could not draw $name.$1:" >&2
        tail -n 8 "$1.log" >&2
        return 1
    done
}

jobs=
for format in ${FORMATS:-svg png pdf}; do
    draw_format "$format" &
    jobs="$jobs $!"
done
failed=
for job in $jobs; do wait "$job" || failed=yes; done
[ -z "$failed" ] || exit 1

# Most of what gnuplot writes in an SVG is empty groups.
for svg in "$work"/*.svg; do
    [ -f "$svg" ] || continue
    awk 'held != "" { if ($0 == "</g>") { held = ""; next } print held; held = "" }
         /^<g [^<]*[^\/]>$/ { held = $0; next } 1' "$svg" >"$work/lean"
    mv "$work/lean" "$svg"
done
"$REPORT" page "$work" "$results" "$study" "$timings"

# Whatever an earlier run drew goes, so that no figure is stale. Other files stay.
mkdir -p "$folder/tables"
for script in "$scripts"/*.gp; do
    name=$(basename "$script" .gp)
    rm -f -- "$folder/$name.svg" "$folder/$name.png" "$folder/$name.pdf"
done
rm -f -- "$folder"/tables/*.md "$folder"/tables/*.tex "$work"/*.data "$work"/*.log
cp -R "$work"/* "$folder"
echo "Figures (SVG, PNG, PDF) and tables (Markdown, LaTeX) are in $folder; open $folder/index.html"
