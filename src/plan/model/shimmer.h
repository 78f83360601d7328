/* The shimmer model: what it costs to change how a part is shown from one tick to the next.
 *
 * Most shimmer is pixels of the outline going on and off while the true outline hardly moves. So a
 * change costs what it moves a limb's outline, at those probes where the limb's own movement does
 * not hide that. A limb that runs sideways hides nothing along its top. */
#ifndef PLAN_MODEL_SHIMMER_H
#define PLAN_MODEL_SHIMMER_H

#include "plan/plan.h"

/* Sets the placement's stillness, from the pose of the one before it. */
void shimmer_weigh(Arena *arena, const Plan *plan, Placement *placement);

/* An assignment, with its `assignment_place`. */
typedef struct {
    Assignment assignment;
    Affine place;
} Placed;

Placed placed_from(Assignment assignment);

/* The cost of going to `now` from `was`, which is how the placement before it is shown. */
float shimmer_of_change(const Plan *plan, const Placement *placement, const Placed *was,
                        const Placed *now);

/* The least that it would cost to bring `now` to where its limbs truly are. */
float shimmer_owed(const Plan *plan, const Placement *placement, const Placed *now);

static inline bool assignments_match(const Assignment *a, const Assignment *b) {
    bool same = a->picture == b->picture && a->turned == b->turned && a->flip_x == b->flip_x &&
                a->flip_y == b->flip_y;
    for (int i = 0; i < 4 && same && a->turned; i++)
        same = a->matrix.inverse[i] == b->matrix.inverse[i];
    return same;
}

static inline bool assignments_are_equal(const Assignment *a, const Assignment *b) {
    return a->x == b->x && a->y == b->y && assignments_match(a, b);
}

/* What showing a placement with `assignment` would cost, from the one before as that is now; and
 * with the change to the one after as well. */
float shimmer_on_arrival(const Plan *plan, const Placement *placement, Assignment assignment);
float shimmer_around(const Plan *plan, const Placement *placement, Assignment assignment);

#endif
