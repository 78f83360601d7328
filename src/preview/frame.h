/* One finished picture of a preview: framed, zoomed, with its background and overlays. */
#ifndef PREVIEW_FRAME_H
#define PREVIEW_FRAME_H

#include "preview/stage.h"

/* What the frames of some clips have in common. */
typedef struct {
    Rect area;         /* what is shown, from where the origin starts */
    int width, height; /* of a frame, in its own pixels */
    Rgba background;
    int limb; /* in the Scene, or WHOLE_CHARACTER */
} Framing;

/* The grey of `rom --plain`, behind the pictures that are meant for looking at. */
extern const Rgba viewing_grey;

Rgba frame_background(const ViewOptions *view, Rgba by_default);

/* Fails if a picture of this size is too large to make. */
bool frame_check_size(long long width, long long height, Report *report);

bool frame_plan(Arena *arena, const Stage *stage, const PreviewClip *clips, int count,
                Rgba default_background, Framing *framing, Report *report);

Image frame_draw(Arena *arena, const Stage *stage, const Framing *framing, Moment moment);

#endif
