/* Giving every part of every shot its picture, matrix and position. */
#ifndef PLAN_ASSIGN_H
#define PLAN_ASSIGN_H

#include "plan/plan.h"

typedef struct {
    Overrun worst; /* among the shots that are still over a limit */
    bool asked;    /* sightings were flagged, so another selection may mend those shots */
    bool stuck;    /* a shot is over a limit and has nothing left to flag */
} Assignment;

/* Fills the shots' `shown` and their showings, and counts each picture's uses. */
Assignment assign_showings(Plan *plan);

#endif
