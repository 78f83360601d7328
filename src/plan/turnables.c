#include "plan/turnables.h"

#include "plan/arts.h"
#include "plan/error.h"
#include "plan/picture.h"
#include "plan/shots.h"

/* A sighting turns if showing it upright would cost more than this, per unit of weight. */
#define TURNS 0.05F
/* A picture is not cut for sightings that magnify it more than this: they get another. */
#define LARGEST_MAGNIFICATION 1.4F
/* What a cycle on one scanline is worth, in bytes: where time may be short, and above all else. */
#define TOLLED_CYCLE_COST 0.05F
#define LEAN_CYCLE_COST 1.0F
/* From this zoom on, a square OBJ holds its content at any angle without a double-size box. */
#define NEVER_DOUBLED 1.45F
/* Some kinds repay a finer picture than the budget could give to all. */
#define ZOOM_AFFORD 1.2F
enum { WIDEST_OVERLAP = 4 };

/* A finer picture is sampled more exactly, and a coarser one is a last resort. */
static const float zooms[] = {1, 1.2F, 1.45F, 1.75F, 2.1F, 0.85F, 0.7F, 0.55F};

typedef struct {
    Member *relative;       /* the mean pose, with the lead member unscaled at the origin */
    float cycle_cost;       /* for the next offer */
    Point typical, largest; /* the lead's scale along its own axes */
} Upright;

static Point axis_scales(Affine place) {
    return (Point){sqrtf(place.a * place.a + place.c * place.c),
                   sqrtf(place.b * place.b + place.d * place.d)};
}

static Upright stand_upright(const Menu *menu) {
    const Kind *kind = menu->kind;
    Upright upright = {.relative = NEW_ARRAY(menu->arena, Member, kind->count)};
    float total = 0;
    for (int i = 0; i < kind->sightings.count; i++) {
        const Sighting *sighting = kind->sightings.items[i];
        total += sighting->weight;
        float share = sighting->weight / total;
        Point scale = axis_scales(sighting->members[kind->lead].place);
        upright.typical.x += (scale.x - upright.typical.x) * share;
        upright.typical.y += (scale.y - upright.typical.y) * share;
        upright.largest =
            (Point){max_float(upright.largest.x, scale.x), max_float(upright.largest.y, scale.y)};
        if (i && (kind->whole || kind->count == 1)) continue;
        /* The limbs of a whole run move too freely for their mean to be a pose. */
        const Member *pose = kind->whole ? menu->typical->pose : sighting->members;
        Affine undo = affine_inverse(pose[kind->lead].place);
        for (int m = 0; m < kind->count; m++) {
            Member *mean = &upright.relative[m];
            mean->place = affine_mix(mean->place, affine_compose(undo, pose[m].place), share);
            mean->alpha += (pose[m].alpha - mean->alpha) * share;
        }
    }
    return upright;
}

/* Returns whether any sighting needs a matrix to be shown with `picture`. */
static bool gather_reach(const Plan *plan, Picture *picture, Reach *reach) {
    const Kind *kind = picture->kind;
    const ArtModel *art = &plan->arts[kind->arts[kind->lead]];
    float slip = 0, total = 0, largest = LARGEST_MAGNIFICATION / min_float(picture->zoom, 1);
    bool turns = picture->zoom != 1;
    for (int i = 0; i < kind->sightings.count; i++) {
        const Sighting *sighting = kind->sightings.items[i];
        const Member *lead = &sighting->members[kind->lead];
        Affine forward = error_forward(sighting, picture), back = affine_inverse(forward);
        if (affine_stretch(forward) > largest) continue;
        reach_add(reach, forward);
        Affine still = picture->pose[kind->lead].place;
        still = (Affine){copysignf(still.a, lead->place.a),
                         0,
                         0,
                         copysignf(still.d, lead->place.d),
                         lead->place.x,
                         lead->place.y};
        turns |= plan->scene->pixel_art ? !affine_is_aligned(forward)
                                        : error_of_place(art, lead, still) > TURNS;
        /* Two cuts can round a whole pixel apart along both axes. */
        float apart = max_float(fabsf(back.a) + fabsf(back.b), fabsf(back.c) + fabsf(back.d));
        slip = plan->tactics.simple ? max_float(slip, apart) : slip + apart * sighting->weight;
        total += sighting->weight;
    }
    if (!plan->tactics.simple && total > 0) slip /= total;
    picture->overlap = turns ? ceil_int(min_float(max_float(slip, 1), WIDEST_OVERLAP)) : 0;
    return turns;
}

/* `phase` is where the lead's centre falls within a texel. */
static Offer *offer_upright(const Plan *plan, Menu *menu, const Upright *upright, Point scale,
                            float zoom, Point phase) {
    Kind *kind = menu->kind;
    Picture *picture = picture_propose(menu->arena, kind, upright->relative, zoom);
    Affine size = {scale.x * zoom,
                   0,
                   0,
                   scale.y * zoom,
                   phase.x - (float)floor_int(phase.x),
                   phase.y - (float)floor_int(phase.y)};
    for (int m = 0; m < kind->count; m++)
        picture->pose[m].place = affine_compose(size, upright->relative[m].place);
    picture->cycle_cost = upright->cycle_cost;
    Reach reach = {0};
    bool turns = gather_reach(plan, picture, &reach) && plan->budget.matrices;
    if (!turns) picture->overlap = 0;
    if (!picture_draw(menu->arena, plan, picture, turns ? &reach : NULL)) return NULL;
    return menu_offer(plan, menu, picture);
}

/* The phase that shows the heaviest sighting exactly, if that one is unturned. */
static Point natural_phase(const Plan *plan, const Menu *menu, Point scale) {
    const Kind *kind = menu->kind;
    Point centre = plan->arts[kind->arts[kind->lead]].centre;
    if (plan->scene->pixel_art) return (Point){centre.x * scale.x, centre.y * scale.y};
    Affine place = menu->typical->pose[kind->lead].place;
    return (Point){place.a < 0 ? -place.x : place.x, place.d < 0 ? -place.y : place.y};
}

static void offer_start(const Plan *plan, Menu *menu, const Upright *upright, Point scale,
                        float zoom) {
    Offer *offer =
        offer_upright(plan, menu, upright, scale, zoom, natural_phase(plan, menu, scale));
    if (offer) offer->starts = true;
}

static void offer_sizes(const Plan *plan, Menu *menu, const Upright *upright, float copies) {
    Point phase = natural_phase(plan, menu, upright->typical);
    for (int i = 0; i < COUNT_OF(zooms); i++) {
        float zoom = zooms[i];
        bool is_wanted =
            zoom < 1
                ? copies < 1.6F
                : zoom == 1 || zoom * zoom < min_float(copies, plan->slot_copies) * ZOOM_AFFORD;
        if (!is_wanted || (zoom > 1 && (menu->kind->whole || !plan->options->effort))) continue;
        offer_start(plan, menu, upright, upright->typical, zoom);
        if (zoom < 1 || 2 * zoom * zoom > copies || menu->kind->whole) continue;
        /* Half a pixel away, its OBJs land well just where the first one's land worst. */
        offer_upright(plan, menu, upright, upright->typical, zoom,
                      (Point){phase.x + zoom / 2, phase.y + zoom / 2});
    }
}

/* Pictures cut to take the least time, for shots that are short of it. */
static void offer_lean(const Plan *plan, Menu *menu, Upright upright) {
    upright.cycle_cost = LEAN_CYCLE_COST;
    menu->has_lean = true;
    offer_start(plan, menu, &upright, upright.typical, 1);
    if (!plan->scene->pixel_art && plan->slot_copies > NEVER_DOUBLED)
        offer_start(plan, menu, &upright, upright.typical, NEVER_DOUBLED);
}

static void offer_usual(const Plan *plan, Menu *menu, const Upright *upright, float copies) {
    menu->has_turnables = true;
    if (!plan->scene->pixel_art)
        offer_sizes(plan, menu, upright, copies);
    else if (!menu->kind->whole)
        offer_start(plan, menu, upright, upright->typical, 1);
    if (upright->largest.x > 1.2F * upright->typical.x ||
        upright->largest.y > 1.2F * upright->typical.y)
        offer_upright(plan, menu, upright, upright->largest, 1, (Point){0, 0});
}

void turnables_offer(const Plan *plan, Menu *menu, float copies) {
    const Kind *kind = menu->kind;
    bool is_forced = false, is_tolled = false;
    for (int i = 0; i < kind->sightings.count; i++) {
        is_forced |= kind->sightings.items[i]->forced;
        is_tolled |= kind->sightings.items[i]->toll > 0;
    }
    if (!plan->budget.matrices || (kind->whole && !is_forced)) return;
    Upright upright = stand_upright(menu);
    upright.cycle_cost = is_tolled || plan->tactics.simple ? TOLLED_CYCLE_COST : 0;
    if (plan->tactics.simple || plan->tactics.shrink < 1) {
        if (!menu->has_turnables)
            offer_start(plan, menu, &upright, upright.largest, plan->tactics.shrink);
        menu->has_turnables = true;
        return;
    }
    if (plan->scene->pixel_art)
        upright.typical = (Point){(float)plan->scene->scale, (float)plan->scene->scale};
    if (!menu->has_turnables) offer_usual(plan, menu, &upright, copies);
    if (is_tolled && !menu->has_lean) offer_lean(plan, menu, upright);
}
