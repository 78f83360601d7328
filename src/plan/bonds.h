/* Deciding which neighbours in depth become one part. */
#ifndef PLAN_BONDS_H
#define PLAN_BONDS_H

#include "plan/plan.h"

typedef struct Bonds Bonds;

/* Bonds the limbs that never move against each other, and then those that move least, until the
 * fullest shot has about `tactics.parts` parts. */
Bonds *bonds_find(Arena *arena, const Plan *plan);
bool bonds_join(const Bonds *bonds, const LimbInstance *back, const LimbInstance *front);

/* Whether two limbs may share a picture at all: neither is kept, and the same skins change both. */
bool stamps_may_merge(const Plan *plan, const LimbInstance *back, const LimbInstance *front);

/* A instance as the error model takes it, with no weight. */
Member member_from_stamp(const Plan *plan, const LimbInstance *instance);

#endif
