/* Deciding which neighbours in depth become one part. */
#ifndef PLAN_PARTS_MERGE_PAIRS_H
#define PLAN_PARTS_MERGE_PAIRS_H

#include "plan/plan.h"

typedef struct MergePairs MergePairs;

enum { MOST_TIERS = 12, NEVER_MERGED = MOST_TIERS };

/* Sorts the pairs of neighbours into tiers. Tier 0 has those that never move against each other,
 * and as many more as bring the fullest frame down to `most_parts`. The last has all the rest,
 * unless `has_tiers`: then each adds those that move least, until a good share of the parts is
 * gone. */
MergePairs *merge_pairs_find(Arena *arena, const Plan *plan, int most_parts, bool has_tiers);

/* The tier from which two limbs are one part, or NEVER_MERGED. */
int merge_pairs_tier(const MergePairs *pairs, const LimbInstance *back, const LimbInstance *front);

/* One of a frame's instances as the error model takes it, with no weight. */
PartLimb part_limb_from(const Plan *plan, const HeldFrame *frame, const LimbInstance *instance);

#endif
