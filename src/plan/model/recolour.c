#include "plan/model/recolour.h"

#include "base/intern.h"
#include "tiles/palette.h"

#include <string.h>

enum {
    /* Old colours that the console cannot tell apart may get new ones this far apart (squared, on
     * average), which passes a tint and fails a repainting. */
    TOLERANCE = 3 * 6 * 6
};

static bool has_same_shape(const Image *base, const Image *other, Point offset) {
    if (base->width != other->width || base->height != other->height ||
        fabsf(offset.x) + fabsf(offset.y) > 0.01F)
        return false;
    for (size_t i = 0; i < (size_t)base->width * base->height; i++)
        if (base->pixels[i].a != other->pixels[i].a) return false;
    return true;
}

/* Whether `other` follows the colour map so far, which it extends. An entry with no alpha is unset.
 */
static bool follows_map(Rgba *map, const Image *base, const Image *other, int tolerance) {
    int64_t error = 0, count = 0;
    for (size_t i = 0; i < (size_t)base->width * base->height; i++) {
        if (base->pixels[i].a < 128) continue;
        Rgba *known = &map[rgb555_from_rgba(base->pixels[i])], colour = other->pixels[i];
        if (!known->a) *known = colour;
        if (rgb555_from_rgba(*known) != rgb555_from_rgba(colour)) {
            int r = known->r - colour.r, g = known->g - colour.g, b = known->b - colour.b;
            error += r * r + g * g + b * b;
        }
        count++;
    }
    return error <= count * tolerance;
}

static void try_skin(Plan *plan, int skin, Rgba *map, Rgba *trial) {
    const Scene *scene = plan->scene;
    memset(map, 0, RGB555_COLOURS * sizeof *map);
    for (int i = 0; i < scene->arts.count; i++) {
        const Art *art = &scene->arts.items[i];
        Outfit outfit = art_outfit(art, skin_mask(skin));
        if (outfit.skin != skin || outfit.image < 0 || art->image < 0 || outfit.image == art->image)
            continue;
        const Image *base = &scene->images.items[art->image].image;
        const Image *other = &scene->images.items[outfit.image].image;
        if (!has_same_shape(base, other, outfit.offset)) continue;
        memcpy(trial, map, RGB555_COLOURS * sizeof *map);
        if (!follows_map(trial, base, other, scene->pixel_art ? 0 : TOLERANCE)) continue;
        memcpy(map, trial, RGB555_COLOURS * sizeof *map);
        plan->models[i].recolours |= skin_mask(skin);
    }
}

static int count_classes(const Plan *plan, Arena *arena) {
    Interner classes = {.arena = arena};
    intern_add(&classes, &(uint32_t){0}, sizeof(uint32_t));
    for (int i = 0; i < plan->scene->arts.count; i++)
        intern_add(&classes, &plan->models[i].recolours, sizeof(uint32_t));
    return classes.keys.count;
}

void recolours_find(Plan *plan) {
    int skins = plan->scene->vocabulary.skins.count, most = palette_most_classes(plan->options);
    if (!skins || most < 2) return;
    Arena *scratch = arena_child(plan->arena);
    Rgba *maps = NEW_ARRAY(scratch, Rgba, 2 * RGB555_COLOURS);
    for (int skin = 0; skin < skins; skin++) {
        try_skin(plan, skin, maps, maps + RGB555_COLOURS);
        if (count_classes(plan, scratch) <= most) continue;
        /* The palette cannot be divided any further, so this skin gets pictures instead. */
        for (int i = 0; i < plan->scene->arts.count; i++)
            plan->models[i].recolours &= ~skin_mask(skin);
    }
    arena_destroy(scratch);
}
