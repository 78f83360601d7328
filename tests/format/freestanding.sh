#!/bin/sh
# The player links for the DS with no library at all: no memcpy, no division, no libgcc.
set -eu
tried=0
link_alone() {
    for flags in '-marm -O2' '-mthumb -Os'; do
        # shellcheck disable=SC2086 # $flags is several words
        "$@" $flags -mcpu=arm946e-s -ffreestanding -nostdlib -Wall -Wextra -Werror -Wl,-e,spr_open \
            -I"$SCML2SPR_SOURCE/include" "$SCML2SPR_SOURCE/src/player/spr_player.c" -o "$output"
    done
    tried=1
}
output=$(mktemp)
trap 'rm -f "$output"' EXIT
if command -v arm-none-eabi-gcc; then link_alone arm-none-eabi-gcc; fi
if command -v clang && command -v ld.lld; then link_alone clang --target=arm-none-eabi -fuse-ld=lld; fi
[ "$tried" = 1 ] || exit 77
