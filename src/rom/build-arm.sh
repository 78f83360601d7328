#!/bin/sh
# build-arm.sh OUT.bin DEPFILE SCRIPT OBJCOPY COMPILER ARGUMENT...
# Compiles and links a flat ARM9 image. OBJCOPY is "none" where the linker is lld, which can write
# one itself.
set -eu
image=$1 depfile=$2 script=$3 objcopy=$4
shift 4

"$@" -MM -MT "$image" >"$depfile"
set -- "$@" -nostdlib -T "$script"
if [ "$objcopy" = none ]; then
    "$@" -fuse-ld=lld -Wl,--oformat=binary -o "$image"
else
    "$@" -o "$image.elf"
    "$objcopy" -O binary "$image.elf" "$image"
fi
