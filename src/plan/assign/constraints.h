/* What crowded frames ask of the next selection: a penalty on scanline time, parts that take no
 * matrix, or a whole run baked. */
#ifndef PLAN_ASSIGN_CONSTRAINTS_H
#define PLAN_ASSIGN_CONSTRAINTS_H

#include "plan/rate/candidates.h"

/* Puts a penalty on matrices in the frames whose area suggests that scanline time will be short,
 * and sets `solver->slot_copies`. */
void constraints_foresee(Solver *solver);

/* Flags the poses of each frame that is over a limit. Returns the violation of a frame that has
 * nothing left to flag, if there is one. */
Violation constraints_tighten(Plan *plan);

/* Sets `no_matrix` on enough parts to bring one frame within its limit, and lists their poses.
 * Returns false if that cannot be enough. */
bool constraints_forbid_matrices(Plan *plan, Frame *frame, PartPoses *unturned);

#endif
