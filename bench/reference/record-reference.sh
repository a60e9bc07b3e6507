#!/bin/bash
# record-reference.sh FOLDER STEP...: records parts of the reference run, from the project's root.
# BUILD, MAKE, RUNS and DEALS come from the Makefile. A file is replaced only once it is complete.
set -euo pipefail
export LC_ALL=C
reference=$1
shift
llk=$BUILD/llk
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

stop() { echo "$1" >&2 && exit 2; }
[[ $RUNS =~ ^[1-9]$ ]] || stop "RUNS= must be a number from 1 to 9"
[[ ${DEALS:=} =~ ^[1-9][0-9]{3,11}$ ]] || stop "DEALS= must be a number from 1000 up"

# store FILE NAME
store() {
    mkdir -p -- "$reference"
    cp -- "$1" "$reference/.new" && mv -- "$reference/.new" "$reference/$2"
    printf '%s\n' "Recorded $reference/$2"
}

# time_cores NAME OPTION...: one run, in a process of its own. Five runs need no more effort than usual.
time_cores() {
    "$BUILD/llk-bench" --folder "$work" --name run --effort "${EFFORT:-1}" ${RETIME:+--retime "$RETIME"} "${@:2}"
    store "$work/run.csv" "$1.csv"
}

# every_size NAME SEED
every_size() {
    if [ -n "${SIZES:-}" ]; then
        time_cores "$1" --seed "$2" --sizes "$SIZES"
    else
        time_cores "$1" --seed "$2" --full
    fi
}

record_bench() { every_size results 1; }

# The runs after the first. FROM= goes on after an interruption.
record_repeats() {
    local run first=${FROM:-2}
    [[ $first =~ ^[2-9]$ ]] || stop "FROM= must be a number from 2 to 9"
    for ((run = first; run <= RUNS; run++)); do every_size "results-$run" "$run"; done
    for ((run = RUNS + 1; run <= 9; run++)); do rm -f -- "$reference/results-$run.csv"; done
}

# The results hold only the files' base names.
record_maps() {
    time_cores results-maps --board "$BOARD"
}

record_counts() {
    MAKEFLAGS='' $MAKE --no-print-directory counts NAME=reference-counts BOARD= EFFORT= AGAINST=
    store "$BUILD/results/reference-counts.csv" counts.csv
    rm "$BUILD/results/reference-counts.csv"
}

# Under a sideways shift many deals use up the solver's budget, so those rows get the fewest.
record_study() {
    local others=6x6,8x8,10x10,12x12,14x14,16x16,4x36,6x24,9x16 shift deals
    {
        "$llk" study --size 8x18 --deals "$DEALS"
        "$llk" study --size $others --deals $((DEALS / 10)) | tail -n +2
        "$llk" study --size 8x18,$others --deals $((DEALS / 10)) --no-ring | tail -n +2
        for shift in down up inward-y outward-y left right inward-x outward-x; do
            case $shift in down | up | *-y) deals=$((DEALS / 200)) ;; *) deals=$((DEALS / 1000)) ;; esac
            "$llk" study --size 8x18,9x16 --deals $deals --shift $shift | tail -n +2
        done
    } >"$work/study.csv"
    store "$work/study.csv" study.csv
}

# Runs a command, and prints the processor time that it took. Its output is left in $work/out.
seconds_for() {
    local TIMEFORMAT='%3U %3S'
    { time "$@" >"$work/out" 2>&3; } 3>&2 2>"$work/time" || return
    awk '{ print ($1 + $2 > 0 ? $1 + $2 : 0.001) }' "$work/time"
}

record_timings() {
    local count=$((DEALS / 10)) run dealing solving unknown
    echo command,deals,seconds,unknown >"$work/timings.csv"
    for ((run = 1; run <= RUNS; run++)); do
        dealing=$(seconds_for "$llk" deal --size 8x18 --solvable --count $count)
        solving=$(seconds_for "$llk" study --size 8x18 --deals $count --jobs 1)
        unknown=$(awk -F, 'NR == 1 { while ($(++n) != "unknown") if (n > NF) exit 1 } NR == 2 { print $n }' "$work/out")
        printf '%s\n' "deal,$count,$dealing,0" "solve,$count,$solving,$unknown" >>"$work/timings.csv"
    done
    store "$work/timings.csv" timings.csv
}

for step; do
    [ "$(type -t "record_$step")" = function ] || stop "There is no step called $step"
    [ "$step" != maps ] || [ -n "${BOARD:-}" ] || stop "Name the maps: BOARD='FILE...'"
done
for step; do
    echo "Recording: $step"
    "record_$step"
done
