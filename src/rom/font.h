/* A small typeface for printable ASCII. */
#ifndef ROM_FONT_H
#define ROM_FONT_H

#include <stdbool.h>

/* The last glyph, in DEL's place, is a solid bar for meters. */
enum { FONT_FIRST = ' ', FONT_BAR = 127, FONT_GLYPHS = 96, FONT_CELL = 8 };

/* Whether pixel (x, y) of the character's 8x8 cell is inked. */
bool font_pixel(int character, int x, int y);

#endif
