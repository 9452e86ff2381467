#!/bin/sh
# Lancehead in one file: this script, and behind it a tar.gz archive of the program. The first start unpacks that into
# the user's cache. Later ones only check that it is still there, and become the program, so a kill leaves nothing.

build=@BUILD@
cache=${LANCEHEAD_CACHE_DIR:-@CACHE@}
case $cache in "~/"*) cache=$HOME${cache#"~"} ;; esac

# Cleaners remove single files, and a power cut empties them.
is_whole() {
    [ -s "$1/contents" ] && while read -r file; do [ -s "$1/$file" ] || return; done <"$1/contents"
}

# The file's name stays among the arguments, since OpenBench kills engines by it.
start_from() {
    folder=$1/$build
    shift
    is_whole "$folder" || return
    true 2>/dev/null >"$folder/started"
    exec "$folder/lancehead" --started-as "$0" "$@"
}

# Of copies started together, one unpacks and the others wait. The lock only saves work: the last step is atomic.
unpack_into() (
    PATH=$PATH:/usr/bin:/bin folder=$1/$build lock=$1/$build.lock tries=0
    mkdir -p "$1" && [ -w "$1" ] || { echo "cannot write to $1" && exit 1; }
    until ln -s $$ "$lock" 2>/dev/null || [ $((tries += 1)) -gt 300 ]; do
        kill -0 "$(readlink "$lock")" 2>/dev/null && sleep 0.1 || rm -f "$lock"
        is_whole "$folder" && exit
    done
    draft=
    trap 'rm -rf "$lock" "$draft"' EXIT
    trap 'exit 1' HUP INT TERM
    is_whole "$folder" && exit
    for old in "$1"/draft.*; do # of copies that were killed while they unpacked
        kill -0 "${old##*.}" 2>/dev/null || rm -rf "$old"
    done
    draft=$1/draft.$(od -An -N4 -tx4 /dev/urandom | tr -d ' ').$$
    mkdir "$draft" && touch "$draft/trial" && chmod +x "$draft/trial" || exit
    [ -x "$draft/trial" ] || { echo "programs may not run in $1" && exit 1; }
    tail -c +@OFFSET@ <"$0" | tar -xzof - -C "$draft" || exit
    is_whole "$folder" && exit
    [ ! -e "$folder" ] || mv "$folder" "$draft/damaged"
    mv "$draft/$build" "$1"
)

# Only if nobody else could plant code in it.
is_spare_private() {
    [ -O "$spare" ] && [ ! -L "$spare" ]
}

start_from "$cache" "$@"
spare=${TMPDIR:-/tmp}/lancehead-$(command -p id -u)
is_spare_private && start_from "$spare" "$@"

cause=$(unpack_into "$cache" 2>&1 </dev/null)
start_from "$cache" "$@"
command -p mkdir -m 700 "$spare" 2>/dev/null
is_spare_private && unpack_into "$spare" </dev/null >/dev/null 2>&1 && start_from "$spare" "$@"

set -f
echo "lancehead: cannot unpack itself, which needs a whole file and @MEGABYTES@ MB in LANCEHEAD_CACHE_DIR:" $cause >&2
exit 1
