/* The viewer's ARM9 program, as the build embeds it in the tool. */
#ifndef ROM_VIEWER_IMAGE_H
#define ROM_VIEWER_IMAGE_H

#include <stddef.h>

extern const unsigned char viewer_image[];
extern const size_t viewer_image_size; /* 0 when the build had no ARM compiler */

#endif
