/* Giving every part of every frame its picture, matrix and position. */
#ifndef PLAN_ASSIGN_ASSIGN_H
#define PLAN_ASSIGN_ASSIGN_H

#include "plan/choose/select.h"

/* A frame whose placements have no assignment yet. */
Frame assign_frame_for(Arena *arena, const Solver *solver, const Hold *hold,
                       const FrameChoice *choice);

/* Makes the plan's frames like that, one for each hold, and links their placements in time. */
void assign_lay_out(Plan *plan, const Solver *solver, const Choices *choices);

/* Assigns every placement from `plan->pictures`, keeps each frame's limits as far as those allow,
 * and counts each picture's uses. Returns the worst violation. */
Violation assign_parts(Plan *plan, float command_lambda);

/* Counts the uses again, after assignments have been changed. */
void assign_count_uses(Plan *plan);

#endif
