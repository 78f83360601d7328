/* From a Scene to the bytes of a .spr. */
#ifndef CONVERT_CONVERT_H
#define CONVERT_CONVERT_H

#include "base/bytes.h"
#include "convert/target.h"
#include "options/budget.h"
#include "playback/playback.h"
#include "scene/scene.h"

typedef struct {
    Packed packed;
    Budget budget; /* what it was held to */
    Bytes spr;
    Playback *playback; /* of `spr` */
    Measurement cost;   /* found by playing it, and within `budget` */
    Treatments treatments;
} Conversion;

/* Art that is shown at its own size and fits the palette keeps its exact colours, so it is not
 * filtered, whether or not the project calls it pixel art. */
bool convert_is_pixel_art(Arena *arena, const Scene *scene, const Options *options);

/* Plans, packs and encodes. `options->palette` must already hold `--palette`'s colours. */
bool convert_scene(Arena *arena, const Scene *scene, const Options *options, const Target *target,
                   Conversion *conversion, Report *report);

/* Makes one palette for several scenes, for use as `Options.palette`, within the `bpp`, `colors`
 * and `first_color` of `options`. Returns the number of entries, counted from index 0. */
int convert_shared_palette(Arena *arena, const Scene *const *scenes, int count,
                           const Options *options, uint16_t palette[PALETTE_ENTRIES]);

#endif
