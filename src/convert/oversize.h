/* Refusing at once what is far too large, which is usually a forgotten `--scale`. Planning it
 * would take minutes. */
#ifndef CONVERT_OVERSIZE_H
#define CONVERT_OVERSIZE_H

#include "convert/attempt.h"

WidestPose oversize_measure(Arena *arena, const Problem *problem);

/* About how many solid pixels the larger of its ordinary poses have. */
int oversize_usual_pixels(const Search *search);

/* Fails if the widest pose spreads over more than the planner draws. */
bool oversize_check(const Search *search, Report *report);

/* A violation if that pose alone could not be in VRAM. */
Violation oversize_violation(const WidestPose *widest, const Policy *policy);

#endif
