/* An image blurred by the footprint of one screen pixel, so that one bilinear sample of it stands
 * for that pixel's whole area. */
#ifndef RASTER_TEXTURE_H
#define RASTER_TEXTURE_H

#include "raster/premultiplied.h"

typedef struct {
    int width, height; /* with a clear border; 0 for an image with nothing in it */
    Pixel *texels;
    Affine to_image; /* from the texture's coordinates to the image's */
} Texture;

/* The smallest rectangle outside which `image` is clear. */
Rect image_bounds(const Image *image);

/* `footprint` is the size of a screen pixel in the image's pixels; zero asks for no blur. */
Texture texture_create(Arena *arena, const Image *image, Rect bounds, Point footprint);

#endif
