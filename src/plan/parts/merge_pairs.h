/* Deciding which neighbours in depth become one part. */
#ifndef PLAN_PARTS_MERGE_PAIRS_H
#define PLAN_PARTS_MERGE_PAIRS_H

#include "plan/plan.h"

typedef struct MergePairs MergePairs;

/* Merges the limbs that never move against each other, and then those that move least, until
 * the fullest frame has about `concessions.parts` parts. */
MergePairs *merge_pairs_find(Arena *arena, const Plan *plan);
bool merge_pairs_join(const MergePairs *pairs, const LimbInstance *back, const LimbInstance *front);

/* Whether two limbs may share a picture at all: neither is kept, and the same skins change both. */
bool limbs_may_merge(const Plan *plan, const LimbInstance *back, const LimbInstance *front);

/* An instance as the error model takes it, with no weight. */
PartLimb part_limb_from(const Plan *plan, const LimbInstance *instance);

#endif
