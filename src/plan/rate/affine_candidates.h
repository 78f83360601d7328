/* Proposing the pictures that are made to be shown through matrices. */
#ifndef PLAN_RATE_AFFINE_CANDIDATES_H
#define PLAN_RATE_AFFINE_CANDIDATES_H

#include "plan/rate/candidates.h"

/* Proposes the class upright, at several sizes, and adds the modes that then make sense. A draft
 * has one candidate: the largest size that is shown. */
void affine_candidates_add(const Solver *solver, CandidateSet *set);
/* A picture that can turn, of the shape that a part has in one pose. NULL if it cannot be drawn. */
Candidate *affine_candidates_add_shape(const Plan *plan, CandidateSet *set, const PartPose *pose);

#endif
