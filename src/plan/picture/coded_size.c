#include "plan/picture/coded_size.h"

#include "plan/picture/outline.h"
#include "tiles/quantise.h"

enum {
    BLOCK_BYTES = 6,   /* the directory entry, and padding */
    SURPRISE_UNIT = 6, /* a squared distance under 1 << this is one step of the console's colours */
    MOST_SURPRISE = 6
};

/* A least-squares fit to the coded 4bpp blocks of seven characters; 8bpp takes so much more. */
#define BITS_A_TEXEL 0.87F
#define BITS_A_SURPRISE 0.74F
#define DEEPER 1.36F

/* The logarithm of how far a texel is from this neighbour. */
static int surprise(const Look *look, const Piece *piece, ptrdiff_t at, ptrdiff_t neighbour) {
    if (!piece_shows(piece, look->opacity[neighbour])) return MOST_SURPRISE;
    unsigned units =
        (unsigned)rgba_distance(look->texels[at], look->texels[neighbour]) >> SURPRISE_UNIT;
    return min_int(31 - __builtin_clz(2 * units + 1), MOST_SURPRISE);
}

int piece_coded_bytes(const Look *look, const Piece *piece, int bpp) {
    Rect content = piece->cell.content;
    int texels = 0, surprises = 0, width = rect_width(look->rect);
    for (int y = content.top; y < content.bottom; y++) {
        ptrdiff_t at = rect_offset(look->rect, content.left, y);
        for (int x = content.left; x < content.right; x++, at++) {
            if (!piece_shows(piece, look->opacity[at])) continue;
            texels++;
            surprises +=
                min_int(x > content.left ? surprise(look, piece, at, at - 1) : MOST_SURPRISE,
                        y > content.top ? surprise(look, piece, at, at - width) : MOST_SURPRISE);
        }
    }
    float bits = BITS_A_TEXEL * (float)texels + BITS_A_SURPRISE * (float)surprises;
    return BLOCK_BYTES + (int)(bits * (bpp == 8 ? DEEPER : 1) / 8);
}
