/* The shape of a mark, as a polygon fine enough to pass for a curve. */
#ifndef DRAW_OUTLINE_H
#define DRAW_OUTLINE_H

#include "base/arena.h"
#include "base/maths.h"

typedef struct {
    LIST(Point) points;
    bool closed;
} Outline;

/* `shape` is written as paint.h describes. */
Outline outline_parse(Arena *arena, const char *shape, bool closed, bool mirrored);
Rect outline_bounds(const Outline *outline);
/* Negative inside a closed outline. */
float outline_distance(const Outline *outline, Point at);

#endif
