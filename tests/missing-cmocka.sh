#!/bin/sh
# Stands in for the tests that could not be built, so that a run without them does not pass.
echo "Most tests are missing, because cmocka was not found. Install it (libcmocka-dev on Debian)"
echo "and run 'meson setup --reconfigure' on the build folder."
exit 1
