/* Finding the skins that change nothing but colours, and so need a palette and no pictures. */
#ifndef PLAN_MODEL_RECOLOUR_H
#define PLAN_MODEL_RECOLOUR_H

#include "plan/problem.h"

/* Sets each ImageModel's `recolours`. */
void recolours_find(Arena *arena, const Problem *problem, const Policy *policy, ImageModel *models);

#endif
