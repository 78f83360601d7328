/* The ideal picture of a pose: full colour, full alpha and smooth edges, with no console limits. */
#ifndef RENDER_IDEAL_H
#define RENDER_IDEAL_H

#include "scene/scene.h"

typedef struct Ideal Ideal;

Ideal *ideal_create(Arena *arena, const Scene *scene);

/* The pixels that `pose` can touch while the skins in the mask `skins` are worn. */
Rect ideal_bounds(const Ideal *ideal, Pose pose, uint32_t skins);

/* Renders the part `view` of the screen. To see one limb, pass a pose of one stamp. */
Image ideal_render(Arena *arena, const Ideal *ideal, Pose pose, uint32_t skins, Rect view);

#endif
