/* PNG files of every colour type and depth. Safe on any thread. */
#ifndef IMPORTERS_IMAGE_PNG_H
#define IMPORTERS_IMAGE_PNG_H

#include "base/bytes.h"
#include "base/image.h"

bool is_png(Bytes contents);

/* Each of these returns NULL, or the cause of the failure, such as "it is a JPEG, not a PNG". */

/* Reads only the header, so the start of the file is enough. */
const char *measure_png(Arena *arena, Bytes contents, int *width, int *height);
/* Samples are taken as stored: gamma and colour profiles are ignored, as Spriter ignores them. */
const char *decode_png(Arena *arena, Bytes contents, Image *image);
/* The colour table of an indexed PNG, in order, as one row. Any other PNG gives a width of 0. */
const char *decode_png_palette(Arena *arena, Bytes contents, Image *palette);

#endif
