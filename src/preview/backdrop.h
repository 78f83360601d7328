/* The picture of a level that `--background` names. */
#ifndef PREVIEW_BACKDROP_H
#define PREVIEW_BACKDROP_H

#include "options/settings.h"

/* In the console's colours, with each pixel solid or clear. Empty if no picture is named. */
bool backdrop_load(Arena *arena, const Background *background, Image *backdrop, Report *report);

#endif
