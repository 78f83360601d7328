/* Covering a shape with OBJs at the least cost. */
#ifndef TILES_COVER_H
#define TILES_COVER_H

#include "base/arena.h"
#include "base/maths.h"
#include "hardware/ds.h"

#include <stdint.h>

enum { REACH_DIRECTIONS = 16 };

/* A bound on how far a set of matrices carries a picture along each axis of the screen. */
typedef struct {
    Point across[REACH_DIRECTIONS], down[REACH_DIRECTIONS];
} Reach;

/* Adds a map from the picture to the screen. */
void reach_add(Reach *reach, Affine forward);

/* Whether content that extends `extent` each way from the centre of a double-size OBJ stays inside
 * its box, clear of the first column. */
static inline bool double_box_holds(int width, int height, Point extent, Affine forward) {
    return fabsf(forward.a) * extent.x + fabsf(forward.b) * extent.y < (float)width &&
           fabsf(forward.c) * extent.x + fabsf(forward.d) * extent.y < (float)height;
}

typedef struct {
    int bpp, boundary;
    int obj_cost;       /* what one more OBJ is worth, in bytes */
    int overlap;        /* texels that neighbouring OBJs share */
    const Reach *reach; /* the matrices that it is shown through, or NULL */
    float cycle_cost;   /* with matrices: what a cycle on one scanline is worth, in bytes */
} CoverRules;

typedef struct {
    int width, height; /* of the OBJ */
    Rect content;      /* the texels that it holds */
} Cell;

typedef LIST(Cell) Cells;

static inline int obj_bytes(int width, int height, int bpp, int boundary) {
    return round_up(width * height * bpp / 8, boundary);
}

/* Covers the texels of `mask`, which is stored for `rect`, that have the bit `value`. Returns false
 * if the matrices magnify so much that no OBJ can hold anything. */
bool cover_mask(Arena *arena, const uint8_t *mask, Rect rect, uint8_t value,
                const CoverRules *rules, Cells *cells);

#endif
