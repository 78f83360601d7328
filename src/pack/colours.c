#include "pack/colours.h"

#include "pack/exposure.h"
#include "plan/picture/outline.h"

typedef struct {
    int64_t count, sums[3];
} Mean;

static void tally_piece(Tally *tally, const Colouring *colouring, const Picture *picture,
                        const Look *look, const Piece *piece) {
    Rect content = piece->cell.content;
    /* The square root keeps a rarely shown colour from being lost altogether. */
    float root = sqrtf((float)picture->uses), even = root / (picture->zoom * picture->zoom);
    for (int y = content.top; y < content.bottom; y++) {
        ptrdiff_t at = rect_offset(look->rect, content.left, y);
        for (int x = content.left; x < content.right; x++, at++)
            if (piece_shows(piece, look->opacity[at]))
                tally_add(tally, rgb555_from_rgba(look->texels[at]),
                          colouring->exposures ? colouring->exposures[look->first_texel + at] / root
                                               : even);
    }
}

static void close_group(Arena *arena, Colouring *colouring, Tally *tally, uint32_t recolours) {
    *PUSH(arena, &colouring->groups) = (ColourGroup){tally_take(tally), .recolours = recolours};
}

/* A limb keeps one bank in all of its pictures, or its colours would flicker. A whole frame has too
 * many colours for one, so each of its OBJs chooses. */
static void group_look(Arena *arena, Colouring *colouring, Tally *tally, const Pictures *pictures,
                       int index, bool by_piece) {
    uint32_t recolours = index ? 0 : pictures->items[0]->cls->recolours;
    for (int p = 0; p < pictures->count; p++) {
        Picture *picture = pictures->items[p];
        Look *look = &picture->looks[index];
        for (int i = 0; i < look->piece_count && picture->uses; i++) {
            tally_piece(tally, colouring, picture, look, &look->pieces[i]);
            look->pieces[i].group = colouring->groups.count;
            if (by_piece) close_group(arena, colouring, tally, recolours);
        }
    }
    if (tally->histogram.count || !by_piece) close_group(arena, colouring, tally, recolours);
}

static void add_recoloured(const Colouring *colouring, const Picture *picture, const Look *other,
                           Mean *means) {
    const Look *look = picture->looks;
    for (const Piece *piece = look->pieces; piece < look->pieces + look->piece_count; piece++)
        for (int y = piece->cell.content.top; y < piece->cell.content.bottom; y++)
            for (int x = piece->cell.content.left; x < piece->cell.content.right; x++) {
                ptrdiff_t at = rect_offset(look->rect, x, y);
                if (!piece_shows(piece, look->opacity[at])) continue;
                Mean *mean = &means[colours_index(colouring, piece, look->texels[at])];
                mean->count++;
                mean->sums[0] += other->texels[at].r;
                mean->sums[1] += other->texels[at].g;
                mean->sums[2] += other->texels[at].b;
            }
}

/* An entry's colour under a skin is the mean of that skin's texels wherever the entry is used. */
static void learn_recolours(Arena *arena, const Plan *plan, const Colouring *colouring, int skin,
                            Packed *packed) {
    Mean means[PALETTE_ENTRIES] = {{0}};
    for (int k = 0; k < plan_class_count(plan); k++)
        for (int p = 0; p < plan->pictures[k].count; p++) {
            const Picture *picture = plan->pictures[k].items[p];
            for (const Look *look = picture->looks; look < picture->looks + picture->look_count;
                 look++)
                if (picture->uses && look->recolour && look->skin == skin)
                    add_recoloured(colouring, picture, look, means);
        }
    for (int index = 0; index < PALETTE_ENTRIES; index++) {
        const Mean *mean = &means[index];
        if (!mean->count) continue;
        Rgba colour = {(uint8_t)(mean->sums[0] / mean->count),
                       (uint8_t)(mean->sums[1] / mean->count),
                       (uint8_t)(mean->sums[2] / mean->count), 255};
        *PUSH(arena, &packed->recolours) = (Recolour){skin, index, rgb555_from_rgba(colour)};
    }
}

Colouring colours_choose(Arena *arena, Plan *plan, Packed *packed) {
    const Options *options = plan->problem->options;
    Colouring colouring = {0};
    if (options->bpp == 4 || plan->policy->budget.decode_percent)
        colouring.exposures = exposure_measure(plan->arena, plan);
    Tally tally = tally_create(plan->arena);
    for (int k = 0; k < plan_class_count(plan); k++) {
        const PartClass *cls = plan->grouping->classes.items[k];
        const Pictures *pictures = &plan->pictures[k];
        for (int look = 0; pictures->count && look < pictures->items[0]->look_count; look++)
            group_look(plan->arena, &colouring, &tally, pictures, look,
                       cls->merging != MERGE_RIGID && options->bpp == 4);
    }
    colouring.palette =
        palette_choose(plan->arena, options, plan->policy->effort.palette_refinements,
                       colouring.groups.items, colouring.groups.count);
    colouring.nearest = NEW_ARRAY(plan->arena, uint8_t *, colouring.palette.sections.count);
    for (int s = 0; s < colouring.palette.sections.count; s++)
        colouring.nearest[s] = NEW_ARRAY(plan->arena, uint8_t, RGB555_COLOURS);
    for (int i = 0; i < PALETTE_ENTRIES; i++) packed->colors[i] = colouring.palette.colors[i];
    packed->first_color = colouring.palette.first_color;
    packed->color_count = colouring.palette.color_count;
    packed->fixed_palette = options->palette || options->first_color;
    for (int skin = 0; skin < plan->problem->scene->vocabulary.skins.count; skin++)
        learn_recolours(arena, plan, &colouring, skin, packed);
    return colouring;
}
