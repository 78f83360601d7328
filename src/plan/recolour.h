/* Finding the skins that change nothing but colours, and so need a palette and no pictures. */
#ifndef PLAN_RECOLOUR_H
#define PLAN_RECOLOUR_H

#include "plan/plan.h"

/* Sets each ArtModel's `recolours`. */
void recolours_find(Plan *plan);

#endif
