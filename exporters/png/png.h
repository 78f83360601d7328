/* An image as a PNG file. */
#ifndef EXPORTERS_PNG_PNG_H
#define EXPORTERS_PNG_PNG_H

#include "base/bytes.h"
#include "base/image.h"

/* 8-bit RGBA. The image must not be empty. */
Bytes encode_png(Arena *arena, Image image);

/* Whether `encode_png` made this file, which tells an old preview from somebody's art. */
bool png_is_ours(Bytes contents);

#endif
