#!/bin/sh
# embed.sh FILE...: prints the C source that defines web_files.
set -eu
echo '#include "page/web_files.h"'
table=
number=0
for file; do
    number=$((number + 1))
    echo "static const uint8_t file_${number}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    table="$table{\"$(basename "$file")\", {file_$number, sizeof file_$number - 1}}, "
done
echo "const WebFile web_files[] = {$table{0}};"
