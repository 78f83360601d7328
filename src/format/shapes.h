/* The hardware's 12 OBJ shapes, numbered as a .spr numbers them. */
#ifndef FORMAT_SHAPES_H
#define FORMAT_SHAPES_H

#include "format/commands.h"
#include "hardware/ds.h"

static inline int spr_shape_width(int shape) {
    static const int widths[SPR_SHAPES] = {SPR_SHAPE_WIDTHS};
    return widths[shape];
}

static inline int spr_shape_height(int shape) {
    static const int heights[SPR_SHAPES] = {SPR_SHAPE_HEIGHTS};
    return heights[shape];
}

static inline int spr_shape_tiles(int shape) {
    return spr_shape_width(shape) * spr_shape_height(shape) / TILE_PIXELS;
}

/* -1 for a size that the hardware lacks. */
static inline int spr_shape_of(int width, int height) {
    for (int shape = 0; shape < SPR_SHAPES; shape++)
        if (spr_shape_width(shape) == width && spr_shape_height(shape) == height) return shape;
    return -1;
}

#endif
