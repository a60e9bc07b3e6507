#!/bin/sh
# deliver.sh NEW FOLDER: copies the files in NEW to FOLDER, in place of those of an earlier run.
# FOLDER/.llk-plots lists what was written, with checksums, so that no file of the user's is lost:
#   listed and unchanged    it is removed or replaced
#   listed but changed      it is moved to FOLDER/kept-N/
#   not listed              it stays; if it is in the way, nothing is written
set -eu
new=$1 folder=$2
case $folder in /* | ./*) ;; *) folder=./$folder ;; esac
list=$folder/.llk-plots
there() { [ -e "$1" ] || [ -L "$1" ]; }
refuse() {
    printf '%s\n' "$1 is in the way, and make plots did not write it. Move it, or name another folder with PLOTS=" >&2
    exit 2
}

# Lines of "checksum size name". Release 0.1.0 kept no list, so its files count as changed.
earlier() {
    if [ -f "$list" ]; then
        grep -E '^[0-9]+ [0-9]+ ((parts|styles|tables)/)?[a-z-]+\.[a-z]+$' "$list" || true
    elif grep -qsF '<title>LLK benchmark report</title>' "$folder/index.html"; then
        echo 0 0 index.html
        for name in ranking boards size fill turns winners index adversarial solvable; do
            printf '0 0 %s\n' "$name.svg" "$name.png" "$name.pdf"
        done
        for name in machine headline play random adversarial files boards losses costs games study targets winners; do
            printf '0 0 tables/%s\n' "$name.md" "$name.tex"
        done
    fi
}
old=$(earlier)
names=$(cd "$new" && find . -type f | cut -c 3- | sort)

for part in "$folder" "$folder/parts" "$folder/styles" "$folder/tables"; do
    ! there "$part" || [ -d "$part" ] || refuse "$part"
done
for name in $names; do
    there "$folder/$name" || continue
    case "$old
" in *" $name
"*) ;; *) refuse "$folder/$name" ;; esac
done

mkdir -p "$folder/parts" "$folder/styles" "$folder/tables"
number=1
while there "$folder/kept-$number"; do number=$((number + 1)); done
kept=$folder/kept-$number

trap '' INT TERM HUP # from here on, the list must stay true
# shellcheck disable=SC2046 # the names are ours, and hold no spaces
now=$(cd "$folder" && cksum $(echo "$old" | cut -d ' ' -f 3) </dev/null 2>/dev/null) || true
unchanged=
while read -r sum size name; do
    if [ -z "$name" ] || ! there "$folder/$name"; then continue; fi
    case "
$now
" in *"
$sum $size $name
"*) unchanged="$unchanged $name" ;;
    *) mkdir -p "$kept/$(dirname "$name")" && mv "$folder/$name" "$kept/$name" ;;
    esac
done <<END
$old
END
# shellcheck disable=SC2086
(cd "$folder" && rm -f $unchanged .llk-plots)
# shellcheck disable=SC2086
(cd "$new" && cksum $names) >"$list"
cp -R "$new"/* "$folder"
[ ! -d "$kept" ] || printf '%s\n' "Files that may hold changes of yours were moved to $kept" >&2
