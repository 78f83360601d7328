#!/bin/sh
# Drives the preview page in headless Chromium. Without what that needs it is a skip, but a failure
# under CI. SCML2SPR names the program, CHROMIUM may name the browser, and SCRIPT what to run.
set -eu
cd "$(dirname "$0")"

CHROMIUM=${CHROMIUM:-$(command -v chromium || true)}
if [ -z "$CHROMIUM" ] || ! command -v node >/dev/null || [ ! -d ../../node_modules/playwright-core ]; then
    echo "The page's tests need Chromium, Node.js and \`npm ci\`; scripts/test installs them."
    [ -z "${CI:-}" ] && exit 77
    exit 1
fi
export CHROMIUM
exec node "$@" "${SCRIPT:-all.js}"
