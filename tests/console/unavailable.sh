#!/bin/sh
# Stands in for the emulator tests when they cannot be built: a skip, but a failure under CI.
echo "The emulator tests need $1."
[ -z "${CI:-}" ] && exit 77
exit 1
