/* One line of text on an Image, in the ROM viewer's typeface. */
#ifndef PREVIEW_LABEL_H
#define PREVIEW_LABEL_H

#include "base/image.h"

enum { LABEL_LINE = 10 }; /* from one line to the next */

int label_width(const char *text);
/* A character outside ASCII is shown as a question mark. */
void label_draw(Image target, int left, int top, const char *text, Rgba ink);

#endif
