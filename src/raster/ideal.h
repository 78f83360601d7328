/* The ideal picture of a pose: full colour, full alpha and smooth edges, with no console limits. */
#ifndef RASTER_IDEAL_H
#define RASTER_IDEAL_H

#include "raster/canvas.h"
#include "scene/scene.h"

typedef struct Ideal Ideal;

/* Any number of threads may draw with one Ideal. Pixel art is drawn without smoothing. */
Ideal *ideal_create(Arena *arena, const Scene *scene);

/* What `art` shows while the skins in the mask `skins` are worn. */
Outfit art_outfit(const Art *art, uint32_t skins);

/* The part of a scene image that is not clear. */
Rect ideal_image_bounds(const Ideal *ideal, int image);

/* Draws `instance` behind what the canvas holds, and returns the alpha that it added. `zoom` is the
 * number of canvas pixels that will be shown across one pixel of the screen. */
int64_t ideal_draw(const Ideal *ideal, Canvas *canvas, const LimbInstance *instance, uint32_t skins,
                   float zoom, int owner);

typedef void BrushVisitor(void *context, const Brush *brush);

/* The brushes that draw a whole pose, front to back: one for each image, and one for each facet of
 * a Surface. Each one's owner is a position in `pose.instances`. */
void ideal_visit_brushes(const Ideal *ideal, Pose pose, uint32_t skins, float zoom,
                         BrushVisitor *visit, void *context);
/* Draws those brushes. */
void ideal_draw_pose(const Ideal *ideal, Canvas *canvas, Pose pose, uint32_t skins, float zoom);

/* The pixels that `pose` can touch while the skins in the mask `skins` are worn. */
Rect ideal_bounds(const Ideal *ideal, Pose pose, uint32_t skins);

/* Renders the part `view` of the screen. To see one limb, pass a pose of one instance. */
Image ideal_render(Arena *arena, const Ideal *ideal, Pose pose, uint32_t skins, Rect view);

#endif
