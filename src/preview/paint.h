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

/* One line of text in the ROM viewer's typeface. A character outside ASCII is a question mark. */
enum { LABEL_LINE = 10 }; /* from one line to the next */
int label_width(const char *text);
void paint_label(Image target, int left, int top, const char *text, Rgba ink);

#endif
