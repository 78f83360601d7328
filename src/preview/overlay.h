/* Marks drawn over a frame: bones, OBJs, hit boxes, points and events. */
#ifndef PREVIEW_OVERLAY_H
#define PREVIEW_OVERLAY_H

#include "preview/stage.h"

/* `target` shows `area`, at the view's zoom. */
void overlay_draw(Arena *arena, const Stage *stage, Moment moment, Side side, Image target,
                  Rect area);

/* The pixels that the marks of one moment need. */
Rect overlay_bounds(Arena *arena, const Stage *stage, Moment moment);

/* The events and sounds that fire at a moment, or "". */
const char *overlay_cues(Arena *arena, const Stage *stage, Moment moment);

#endif
