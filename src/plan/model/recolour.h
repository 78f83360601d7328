/* Finding the skins that change nothing but colours, and so need a palette and no pictures. */
#ifndef PLAN_MODEL_RECOLOUR_H
#define PLAN_MODEL_RECOLOUR_H

#include "plan/plan.h"

/* Sets each ImageModel's `recolours`. */
void recolours_find(Plan *plan);

#endif
