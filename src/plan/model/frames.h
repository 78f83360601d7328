/* Cutting the animations into frames. */
#ifndef PLAN_MODEL_FRAMES_H
#define PLAN_MODEL_FRAMES_H

#include "plan/problem.h"

/* Fills `problem->frames` and `problem->first_frames`, holding poses as `--fps` and the target
 * ask.
 */
void frames_cut(Arena *arena, Problem *problem, const Policy *policy);

/* Leaves only the frames that have one of `ticks`. */
void frames_keep(Problem *problem, Ticks ticks);

/* Whether `place` sends whole pixels to whole pixels, apart from its position. */
bool affine_is_aligned(Affine place);

#endif
