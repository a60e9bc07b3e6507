#!/bin/sh
# All that differs from one language to the next. user_file.c calls it, under make's WITH_OUTSIDE:
#
#   language.sh STEP LANGUAGE FILE FOLDER [SOURCE...]
#
#   compile   leaves what is needed in the folder, or says why not; status 3 if `linked` is missing
#   run       becomes the process that speaks the line protocol
#   glue      lists the file's functions, and prints a `linked` that calls one
#   symbols   lists what a C or C++ file uses, and nothing defines
set -eu
step=$1 language=$2 given=$3 folder=$4
shift 4
runners=$LLK_ADAPTERS/runners
case $given in /*) file=$given ;; *) file=./$given ;; esac

refuse() {
    printf '%s: %s\n' "$given" "$1" >&2
    exit "${2:-1}"
}

need() { sh "$LLK_ADAPTERS/../mk/dependencies.sh" need "$1"; }

# need_version NAME LEAST TEXT: the first version in the text must be at least this MAJOR[.MINOR].
need_version() {
    found=$(printf '%s\n' "$3" | awk -v least="$2" '/^Picked up/ || !match($0, /[0-9]+(\.[0-9]+)*/) { next }
        { found = substr($0, RSTART, RLENGTH); split(found, is, "."); split(least, wanted, ".") }
        is[1] * 1000 + is[2] < wanted[1] * 1000 + wanted[2] { print found } { exit }')
    [ -z "$found" ] && return
    printf '%s %s is too old: LLK needs %s %s or later to run %s\n' "$1" "$found" "$1" "$2" "$given" >&2
    exit 1
}

# ---- C and C++ ----

# compiler DIALECT ARGUMENT... LLK_CC, LLK_CXX and LLK_LIBS are shell text, as in a recipe of make.
# With its main renamed and hidden, the linker drops it, and all that only it needs.
compiler() {
    if [ "$1" = c ]; then command=$LLK_CC; else command=$LLK_CXX; fi
    shift
    eval "$command"' -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections -I"$LLK_ADAPTERS/../algos" "$@"'
}

compile_shim() {
    compiler "$dialect" -Dmain=llk_unused_main "$@" -x "$dialect" -include "$file" -c "$runners/shim.c" \
        -o "$folder/core.o" 2>"$folder/errors"
}

# Old C programs define a global in a header, which needs -fcommon.
compile_sources() {
    count=0
    for source; do
        count=$((count + 1))
        case $source in /*) ;; *) source=./$source ;; esac
        case $source in
        *.c) set -- c -fcommon ;;
        *.cc | *.cpp | *.cxx) set -- c++ && : >"$folder/has-c++" ;;
        *) refuse 'sources= takes .c, .cc and .cpp files. Headers need no naming' ;;
        esac
        compiler "$@" -Dmain=llk_unused_main_$count -c "$source" -o "$folder/source-$count.o" ||
            refuse 'a file of its sources= does not compile'
    done
}

# LLK_LIBS may hold source files too.
link_native() {
    [ ! -f "$folder/has-c++" ] || dialect=c++
    if [ "$(uname)" = Darwin ]; then set -- "$@" -Wl,-dead_strip; else set -- "$@" -Wl,--gc-sections; fi
    eval 'compiler "$dialect" -shared -Dmain=llk_unused_main_0 "$folder"/*.o "$@" "$LLK_BUILD/libllk.a"' "$LLK_LIBS" -lm
}

SOURCES_ADVICE='Name the files that define them in a comment, such as: // llk: sources=game.c,map.c'

list_missing_symbols() {
    names=$(LC_ALL=C link_native -Wl,--no-undefined -o /dev/null 2>&1 |
        sed -n "s/.*undefined reference to .\(.*\)'\$/\1/p; s/.*undefined symbol: //p" |
        awk '!/^__[a-z]*san/ && !seen[$0]++ { printf "%s%s", count++ ? ", " : "", $0 }')
    [ -z "$names" ] || printf 'These are used, but not defined: %s\n' "$names"
    printf '%s\nLDLIBS= adds libraries.\n' "$SOURCES_ADVICE"
}

compile_native() {
    compile_sources "$@"
    core=$(LC_ALL=C sed -n 's/.*llk_core  *\(const  *\)*\([A-Za-z_][A-Za-z0-9_]*\) *[={].*/\2/p' "$file" | tail -n 1)
    if [ -n "$core" ] && compile_shim -DLLK_SHIM_CORE="$core"; then
        :
    elif LC_ALL=C grep -Eq 'load|include *"' "$file" && compile_shim -DLLK_SHIM_LOAD; then
        :
    elif compile_shim; then
        if LC_ALL=C grep -Eq '^[a-z ]*(void|int|bool) +load *\(' "$file"; then
            printf '%s: its load is not called, as it does not take (int **board, int rows, int cols)\n' "$given" >&2
        fi
    elif compiler "$dialect" -Dmain=llk_unused_main -x "$dialect" -fsyntax-only "$file"; then
        refuse 'it must define bool linked(int **board, int rows, int cols, int r1, int c1, int r2, int c2)' 3
    else
        refuse 'does not compile'
    fi
    if [ "$dialect" = c++ ] || [ -f "$folder/has-c++" ]; then
        compiler c++ -c "$runners/exceptions.cc" -o "$folder/exceptions.o"
    fi
    link_native -o "$folder/core.so" || refuse "does not link. Are symbols missing? $SOURCES_ADVICE"
    cp "$folder/core.so" "$folder/copy.so" # for outside_reload
}

# ---- TypeScript ----

bundle() {
    (cd "$(dirname "$file")" && esbuild --bundle --platform=node --format=cjs --target=node16 --loader=ts \
        --log-level=error --sourcemap=inline --sourcefile="$(basename "$file")") >"$folder/bundle.cjs"
}

# One line is added, so that a script which exports nothing works too. Errors are shown without it.
compile_typescript() {
    found='{ linked: typeof linked == "function" && linked, load: typeof load == "function" && load }'
    { cat "$file" && printf '\n;globalThis.llkDeclared = %s;\n' "$found"; } | bundle 2>/dev/null && return
    bundle <"$file" || :
    refuse 'does not compile'
}

# ---- Java ----

# Our own classes are kept for as long as their source and the compiler stay the same.
compile_java() {
    version=$(java -version 2>&1) || refuse "java does not start: $version"
    need_version Java 11 "$version"
    key=$({ cat "$runners"/*.java && echo "$version" && ls -lL "$(command -v javac)"; } | cksum)
    kept=$LLK_BUILD/outside/java-${key%% *}
    if [ -f "$kept/llk/Runner.class" ]; then
        cp -R "$kept" "$folder/ours"
    else
        need_version javac 11 "$(javac -version 2>&1)"
        javac -J-XX:TieredStopAtLevel=1 -d "$folder/ours" "$runners"/*.java
        cp -R "$folder/ours" "$folder/copy"
        mv "$folder/copy" "$kept" 2>/dev/null || : # Another run was first.
    fi
    # Java reads a file's name in the locale's encoding.
    LC_ALL=C.UTF-8 java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp "$folder/ours${CLASSPATH:+:$CLASSPATH}" \
        llk.Compiler "$file" "$folder" || refuse 'does not compile'
}

# ---- The steps ----

# Our runners speak on descriptors 3 and 4, so that the user's code may print and read as it likes.
run_ours() { exec "$@" 3<&0 4>&1 </dev/null >&2; }

case $language in C++) dialect=c++ ;; *) dialect=c ;; esac

case $step,$language in
glue,program) ;;
glue,*) LC_ALL=C awk -v language="$language" -f "$LLK_ADAPTERS/glue.awk" <"$file" ;;
symbols,C*) list_missing_symbols ;;
compile,C) compile_native "$@" ;;
compile,C++)
    CXX=$LLK_CXX need c++
    compile_native "$@"
    ;;
compile,Python)
    # A wrapper such as pyenv's is slow to start, so it is asked once for the real program.
    [ -n "${PYTHON:-}" ] || need python3
    command -v "${PYTHON:-python3}" >/dev/null || refuse "PYTHON= must name one program, and there is no '$PYTHON'"
    "${PYTHON:-python3}" -c 'import sys; print(sys.executable); print(sys.version)' >"$folder/python"
    { read -r python && read -r version; } <"$folder/python"
    need_version Python 3.7 "$version"
    ;;
run,Python)
    read -r python <"$folder/python"
    run_ours "$python" -B "$runners/runner.py" "$file"
    ;;
compile,*Script)
    need node
    need_version Node.js 16 "$(node --version)"
    [ "$language" = JavaScript ] || { need esbuild && compile_typescript; }
    ;;
run,TypeScript) run_ours node --single-threaded --enable-source-maps "$runners/runner.mjs" "$file" "$folder/bundle.cjs" ;;
run,JavaScript)
    # A compiler on another thread gets little time on our one processor, and misses the warm-up.
    run_ours node --single-threaded "$runners/runner.mjs" "$file"
    ;;
compile,Java)
    need javac
    compile_java
    ;;
run,Java)
    run_ours java -XX:+UseSerialGC -XX:-UsePerfData -XX:-OmitStackTraceInFastThrow \
        -cp "$folder/ours:$folder/classes${CLASSPATH:+:$CLASSPATH}" llk.Runner "$folder"
    ;;
compile,program)
    [ -x "$file" ] || refuse 'a core is a .c, .cc, .cpp, .py, .js, .mjs, .ts or .java file, or an executable (docs/protocol.md)'
    ;;
run,program) exec "$file" ;;
esac
