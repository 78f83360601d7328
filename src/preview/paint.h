/* Plain drawing on an Image. Whatever falls outside it is clipped. */
#ifndef PREVIEW_PAINT_H
#define PREVIEW_PAINT_H

#include "base/image.h"
#include "base/maths.h"

/* Each of these blends over what is there. */
void paint_pixel(Image target, int x, int y, Rgba colour);
void paint_fill(Image target, Rect area, Rgba colour);
/* One pixel wide, just inside `area`. */
void paint_outline(Image target, Rect area, Rgba colour);
void paint_line(Image target, Point from, Point to, Rgba colour);
/* `source` with its top-left corner at (left, top), and each pixel `zoom` times as large. */
void paint_image(Image target, Image source, int left, int top, int zoom);

void paint_mirror(Image image);

#endif
