/* The usual way to put a rig on a DS, to compare with: every tick drawn as one whole frame. */
#ifndef TESTS_QUALITY_BAKE_H
#define TESTS_QUALITY_BAKE_H

#include "playback/score.h"
#include "scene/scene.h"

typedef struct {
    Score score;
    int raw_bytes;
    int lz_bytes; /* with each frame in the BIOS's LZ77 by itself, as `grit -gzl` stores one */
} Bake;

/* The frames share one palette, of 255 colours or of 15. Equal frames are stored once, and only
 * their 8x8 tiles that are not clear are counted: nothing for maps, or for cutting them into OBJs.
 */
Bake bake_scene(Arena *arena, const Scene *scene, int bpp);

#endif
