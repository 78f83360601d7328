#!/bin/sh
# The player links for the DS with no library at all: no memcpy, no division, no libgcc. A game that
# does not ask for the decoder gets none.
set -eu
tried=0
links_decoder() {
    entry=$1
    shift
    "$@" -O2 -mcpu=arm946e-s -ffreestanding -nostdlib -ffunction-sections -Wl,--gc-sections \
        -Wl,-e,"$entry",-u,spr_open,-u,spr_load,-u,spr_update,-u,spr_commit \
        -I"$SCML2SPR_SOURCE/include" "$SCML2SPR_SOURCE/src/player/spr_player.c" -o "$output" || exit 1
    grep -q decode_strips "$output"
}
link_alone() {
    for flags in '-marm -O2' '-mthumb -Os'; do
        # shellcheck disable=SC2086 # $flags is several words
        "$@" $flags -mcpu=arm946e-s -ffreestanding -nostdlib -Wall -Wextra -Werror -Wl,-e,spr_open \
            -I"$SCML2SPR_SOURCE/include" "$SCML2SPR_SOURCE/src/player/spr_player.c" -o "$output"
    done
    if links_decoder spr_add "$@" || ! links_decoder spr_enable_decoding "$@"; then
        echo "$1: the decoder must come with spr_enable_decoding, and only with it" >&2
        exit 1
    fi
    tried=1
}
output=$(mktemp)
trap 'rm -f "$output"' EXIT
if command -v arm-none-eabi-gcc; then link_alone arm-none-eabi-gcc; fi
if command -v clang && command -v ld.lld; then link_alone clang --target=arm-none-eabi -fuse-ld=lld; fi
[ "$tried" = 1 ] || exit 77
