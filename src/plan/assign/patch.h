/* Mending a few crowded frames with pictures of their own, which is far quicker than selecting
 * again. */
#ifndef PLAN_ASSIGN_PATCH_H
#define PLAN_ASSIGN_PATCH_H

#include "plan/rate/candidates.h"

/* Takes the matrix from enough parts of each frame that is over a limit, and adds to `chosen` the
 * pictures that they then need. Returns false, with nothing changed, if that is no small matter. */
bool patch_frames(Solver *solver, CandidateSet *chosen);

#endif
