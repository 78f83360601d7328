/* Refusing at once what is far too large, which is usually a forgotten `--scale`. Trying every
 * fallback on it would take minutes. */
#ifndef CONVERT_OVERSIZE_H
#define CONVERT_OVERSIZE_H

#include "convert/attempt.h"

WidestPose oversize_measure(Arena *arena, const Problem *problem);

/* Fails if the widest pose spreads over more than the planner draws. */
bool oversize_check(const Search *search, Report *report);

/* A violation if that pose alone could not be in VRAM. */
Violation oversize_violation(const WidestPose *widest, const Policy *policy);

#endif
