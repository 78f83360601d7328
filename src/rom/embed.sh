#!/bin/sh
# embed.sh FILE: prints the C source that defines viewer_image as the bytes of FILE.
set -eu
echo '#include "rom/viewer_image.h"'
echo 'const unsigned char viewer_image[] = {'
od -An -v -tu1 "$1" | sed 's/[0-9][0-9]*/&,/g'
echo '0};'
echo 'const size_t viewer_image_size = sizeof viewer_image - 1;'
