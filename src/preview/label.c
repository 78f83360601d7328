#include "preview/label.h"

#include "base/text.h"
#include "preview/paint.h"
#include "rom/font.h"

#include <string.h>

enum { ADVANCE = 7 };

int label_width(const char *text) {
    int width = 0;
    for (const char *end = text + strlen(text); text < end; width += ADVANCE) utf8_next(&text, end);
    return width;
}

void label_draw(Image target, int left, int top, const char *text, Rgba ink) {
    for (const char *end = text + strlen(text); text < end; left += ADVANCE) {
        int character = utf8_next(&text, end);
        if (character < FONT_FIRST || character >= FONT_BAR) character = '?';
        for (int y = 0; y < FONT_CELL; y++)
            for (int x = 0; x < FONT_CELL; x++)
                if (font_pixel(character, x, y)) paint_pixel(target, left + x, top + y, ink);
    }
}
