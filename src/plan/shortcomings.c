#include "plan/shortcomings.h"

/* A limb that shows less than this share of its edges is hardly missed. */
#define BARELY_SEEN 0.1F
#define FAR_ASTRAY 3.0F /* pixels */
/* A hold shows once its error, for each unit of weight, is that of half a pixel. */
#define VISIBLE_JUDDER 0.125F

/* The worst of each on one frame. */
typedef struct {
    Shortcomings worst;
    double weight, squares; /* of the limbs, and that times their squared distances */
    double emphasised;      /* their weight as the planner counted it */
} Inspection;

static void note(Shortcoming *shortcoming, float amount, int limb) {
    if (amount <= shortcoming->worst) return;
    shortcoming->worst = amount;
    shortcoming->limb = limb;
}

static void inspect_part(const Plan *plan, const HeldFrame *frame, const Placement *placement,
                         const Treatment *limbs, Inspection *found) {
    const Picture *picture = placement->assignment.picture;
    for (int m = 0, at = placement->part->first; m < placement->part->count; m++, at++) {
        const LimbInstance *instance = &frame->pose.instances[at];
        const ImageModel *art = &plan->problem->models[instance->art];
        const PartLimb *wanted = &placement->pose->limbs[m];
        if (picture->zoom < 1) note(&found->worst.shrunk, 1 / picture->zoom, instance->limb);
        if (picture->cls->is_hardened)
            note(&found->worst.hardened, art->soft_energy + 1, instance->limb);
        /* What is told to the user does not depend on which limbs they weighted. */
        float energy = frame->energies[at] / frame->emphases[at];
        if (energy * wanted->norm < BARELY_SEEN * art->edge_energy) continue;
        float pixels = limbs[at].distance;
        if (pixels > FAR_ASTRAY) note(&found->worst.stray, pixels, instance->limb);
        found->emphasised += frame->energies[at];
        found->weight += energy;
        found->squares += energy * pixels * pixels;
    }
}

static void add_frame(Shortcoming *total, const Shortcoming *own, const Frame *frame) {
    if (own->worst <= 0) return;
    total->ticks += frame->ticks;
    if (own->worst > total->worst)
        *total = (Shortcoming){
            total->ticks,  own->worst, own->limb, frame->held->animation, frame->held->first_tick,
            frame->binding};
}

Shortcomings shortcomings_of(const Plan *plan, const Treatments *treatments) {
    Shortcomings all = {0};
    double weight = 1, squares = 0;
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++) {
        const Treatment *limbs = treatments->limbs.items +
                                 treatments->frames.items[frame - plan->frames.items].first_limb;
        Inspection found = {0};
        for (int i = 0; i < frame->shown_count; i++)
            inspect_part(plan, frame->held, &frame->shown[i], limbs, &found);
        if (frame->judder > VISIBLE_JUDDER * found.emphasised * frame->ticks)
            note(&found.worst.held, (float)(frame->ticks + frame_stands_in(frame)), 0);
        add_frame(&all.stray, &found.worst.stray, frame);
        add_frame(&all.held, &found.worst.held, frame);
        add_frame(&all.shrunk, &found.worst.shrunk, frame);
        add_frame(&all.hardened, &found.worst.hardened, frame);
        weight += found.weight * frame->ticks;
        squares += found.squares * frame->ticks;
    }
    all.mean_distance = (float)sqrt(squares / weight);
    return all;
}
