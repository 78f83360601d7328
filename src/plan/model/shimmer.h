/* The shimmer model: what it costs to change how a part is shown from one tick to the next.
 *
 * Edges that flip while the limb hardly moves are seen as noise. A limb that moves by a pixel or
 * more hides any such change. */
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

#endif
