#!/bin/sh
# compare.sh SCML2SPR OLD_GAME NEW_GAME
# One program must see the same with the first release's player as with today's: in that release's
# files, and in those that today's converter writes for that release's flags, or for --aim.
set -eu
scml2spr=$1 old_game=$2 new_game=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

convert() {
    name=$1
    shift
    "$scml2spr" convert "$SCML2SPR_SOURCE/examples/character/fenn.scml" -o "$work/$name.spr" \
        --quiet --height 56 --anim walk --anim hit --anim turn --pop turn \
        --sticky walk=foot_near --sticky walk=foot_far "$@"
}
convert resident --skin frost=frost --skin knight=knight --keep sword --mirror walk
convert streamed --stream --bpp 4 --colors 64 --skin frost=frost
convert stock --target geds --effort 0
convert aimed --aim neck --effort 0

set -- "$SCML2SPR_SOURCE"/tests/format/version-1/*.spr "$work"/*.spr
"$old_game" "$@" >"$work/old"
"$new_game" "$@" >"$work/new"
diff "$work/old" "$work/new"
