/* Paints outlined, cel-shaded shapes from their signed distances.
 *
 * Coordinates are pixels from the drawing's pivot, with y up. */
#ifndef DRAW_PAINT_H
#define DRAW_PAINT_H

#include "base/image.h"

#include <stdbool.h>

/* Three tones, each as 0xRRGGBB. */
typedef struct {
    uint32_t shade, base, light;
} Material;

typedef enum {
    END,
    SOLID, /* outlined, and shaded `size` pixels deep on the side away from the light */
    PATCH, /* another material within the last solid, which keeps its shading */
    FLAT,  /* the base tone alone */
    LINE   /* an open curve, `size` pixels wide */
} MarkKind;

/* `shape` is one of:
 *     "x,y x,y! ..."     a smooth curve through the points, with a corner at each `!`
 *     "o x,y rx,ry"      an ellipse
 *     "| length,0 r,r"   a limb hanging from the pivot, with a round end of each radius */
typedef struct {
    const char *shape;
    const Material *material;
    MarkKind kind;
    float size;
    bool paired; /* painted again, mirrored about x = 0 */
} Mark;

typedef struct {
    Image image;
    int pivot_x, pivot_y; /* from the top-left corner */
} Painting;

enum { MAX_LAYERS = 3 };

/* Paints each list of marks up to its END, in order, and trims the result. A layer may be NULL. */
Painting paint(Arena *arena, const Mark *const layers[MAX_LAYERS]);

#endif
