/* Shorthand for lists of marks. */
#ifndef DRAW_MARKS_H
#define DRAW_MARKS_H

#include "paint.h"

#define MARKS(name, ...) static const Mark name[] = {__VA_ARGS__, {.kind = END}}
#define SOLID(material, depth, shape)                                                              \
    { (shape), &(material), SOLID, (depth), false }
#define PATCH(material, shape)                                                                     \
    { (shape), &(material), PATCH, 0, false }
#define FLAT(material, shape)                                                                      \
    { (shape), &(material), FLAT, 0, false }
#define LINE(material, width, shape)                                                               \
    { (shape), &(material), LINE, (width), false }
#define PAIR(kind, material, size, shape)                                                          \
    { (shape), &(material), (kind), (size), true }

#endif
