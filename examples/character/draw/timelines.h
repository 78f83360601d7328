/* Bakes a clip into Spriter's mainline and timelines. */
#ifndef DRAW_TIMELINES_H
#define DRAW_TIMELINES_H

#include "base/bytes.h"
#include "clips.h"

/* The box that hits. Its obj_info follows those of the bones. */
#define BLADE_NAME "blade"
enum { BLADE_WIDTH = 150, BLADE_HEIGHT = 150 };

void timelines_write(Buffer *out, const Clip *clip);

#endif
