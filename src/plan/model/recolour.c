#include "plan/model/recolour.h"

#include "base/intern.h"
#include "tiles/palette.h"

#include <string.h>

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

static void try_skin(const Scene *scene, ImageModel *models, int skin, int tolerance, Rgba *map,
                     Rgba *trial) {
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
        if (!follows_map(trial, base, other, tolerance)) continue;
        memcpy(map, trial, RGB555_COLOURS * sizeof *map);
        models[i].recolours |= skin_mask(skin);
    }
}

static int count_classes(const Problem *problem, const ImageModel *models, Arena *arena) {
    Interner classes = {.arena = arena};
    intern_add(&classes, &(uint32_t){0}, sizeof(uint32_t));
    for (int i = 0; i < problem->scene->arts.count; i++)
        intern_add(&classes, &models[i].recolours, sizeof(uint32_t));
    return classes.keys.count;
}

void recolours_find(Arena *arena, const Problem *problem, const Policy *policy,
                    ImageModel *models) {
    int skins = problem->scene->vocabulary.skins.count,
        most = palette_most_classes(problem->options);
    if (!skins || most < 2) return;
    Arena *scratch = arena_child(arena);
    Rgba *maps = NEW_ARRAY(scratch, Rgba, 2 * RGB555_COLOURS);
    for (int skin = 0; skin < skins; skin++) {
        try_skin(problem->scene, models, skin, policy->art.recolour_tolerance, maps,
                 maps + RGB555_COLOURS);
        if (count_classes(problem, models, scratch) <= most) continue;
        /* The palette cannot be divided any further, so this skin gets pictures instead. */
        for (int i = 0; i < problem->scene->arts.count; i++)
            models[i].recolours &= ~skin_mask(skin);
    }
    arena_destroy(scratch);
}
