#include "pack/exposure.h"

#include "plan/picture/paint.h"

/* A texel that is always covered still counts this much, so that it keeps a likely colour. */
#define LEAST_SHARE 0.02F
enum { STRAY = 4 /* pixels by which a part may be shown outside its pose */ };

typedef struct {
    Arena *arena;
    const Plan *plan;
    float *exposures;
    Pixel *solids;   /* for painting: opaque where a texel is solid */
    float *emphases; /* for each texel, of the frame in hand */
    Painting painting;
} Meter;

typedef LIST(Look *) Looks;

static Looks number_texels(Arena *arena, Plan *plan, int *texel_count) {
    Looks looks = {0};
    for (int k = 0; k < plan_class_count(plan); k++)
        for (int p = 0; p < plan->pictures[k].count; p++) {
            Picture *picture = plan->pictures[k].items[p];
            for (int i = 0; i < picture->look_count && picture->uses; i++) {
                if (picture->looks[i].source != i) continue;
                picture->looks[i].first_texel = *texel_count;
                *texel_count += (int)rect_area(picture->looks[i].rect);
                *PUSH(arena, &looks) = &picture->looks[i];
            }
        }
    return looks;
}

/* Whether the part hides the same pixels whatever the game does: skins, `hidden_limbs` and aiming
 * all uncover what was behind. */
static bool always_covers(const Plan *plan, const Frame *frame, const Placement *placement) {
    const Picture *picture = placement->assignment.picture;
    const LimbInstance *first = &frame->held->pose.instances[placement->part->first];
    for (const Look *look = picture->looks; look < picture->looks + picture->look_count; look++)
        if (look->source) return false;
    for (int i = 0; i < picture->looks->piece_count; i++)
        if (picture->looks->pieces[i].half) return false;
    return placement->part->opacity == OPACITY_SOLID && !picture->looks->dithered &&
           plan->problem->scene->limbs.items[first->limb].kept < 0;
}

static void expose_whole(Meter *meter, const Picture *picture, float weight) {
    weight /= picture->zoom * picture->zoom;
    for (int i = 0; i < picture->look_count; i++) {
        const Look *look = &picture->looks[i];
        float *exposures = meter->exposures + look->first_texel;
        for (size_t at = 0, area = look->source == i ? rect_area(look->rect) : 0; at < area; at++)
            exposures[at] += weight;
    }
}

static void expose_frame(Meter *meter, const Frame *frame, Placement *room) {
    Frame covering = {.shown = room};
    for (const Placement *part = frame->shown; part < frame->shown + frame->shown_count; part++) {
        const Picture *picture = part->assignment.picture;
        float weight = (float)frame->ticks * frame->held->emphases[part->part->first];
        bool is_painted = frame->shown_count > 1 && always_covers(meter->plan, frame, part);
        expose_whole(meter, picture, is_painted ? weight * LEAST_SHARE : weight);
        if (!is_painted) continue;
        room[covering.shown_count++] = *part;
        for (size_t at = 0, area = rect_area(picture->looks->rect); at < area; at++)
            meter->emphases[picture->looks->first_texel + at] = weight;
    }
    if (!covering.shown_count) return;
    Rect view = rect_grown(problem_pose_bounds(meter->plan->problem, frame->held->pose), STRAY);
    paint_frame(meter->arena, &meter->painting, view, &covering, 0, meter->solids);
    for (size_t i = 0, area = rect_area(meter->painting.rect); i < area; i++) {
        int texel = meter->painting.pixels[i].front;
        if (texel != NO_TEXEL) meter->exposures[texel] += meter->emphases[texel];
    }
}

const float *exposure_measure(Arena *arena, Plan *plan) {
    Arena *scratch = arena_child(arena);
    int texel_count = 0;
    Looks looks = number_texels(scratch, plan, &texel_count);
    Meter meter = {scratch, plan, NEW_ARRAY(arena, float, texel_count),
                   NEW_ARRAY(scratch, Pixel, texel_count),
                   .emphases = NEW_ARRAY(scratch, float, texel_count)};
    for (int i = 0; i < looks.count; i++)
        for (size_t at = 0, area = rect_area(looks.items[i]->rect); at < area; at++)
            if (looks.items[i]->opacity[at] & OPACITY_SOLID)
                meter.solids[looks.items[i]->first_texel + at] = ~(Pixel)0;
    Placement *room = NEW_ARRAY(scratch, Placement, plan->problem->most_limbs);
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++)
        expose_frame(&meter, frame, room);
    arena_destroy(scratch);
    return meter.exposures;
}
