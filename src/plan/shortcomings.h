/* What a plan gave up that its user should be told of. */
#ifndef PLAN_SHORTCOMINGS_H
#define PLAN_SHORTCOMINGS_H

#include "plan/treatments.h"

/* How often something was given up, and where that was worst. */
typedef struct {
    int ticks; /* 0 if it never was */
    float worst;
    int limb, animation, tick;
    Limit limit; /* that is most to blame there */
} Shortcoming;

typedef struct {
    Shortcoming stray;    /* limbs far from their places; the worst is in pixels */
    Shortcoming held;     /* poses held to save bytes, where that shows; the worst is in ticks */
    Shortcoming shrunk;   /* pictures stored too small; the worst is their magnification */
    Shortcoming hardened; /* soft areas that do not blend */
    float mean_distance;  /* of limbs from their places, in pixels */
} Shortcomings;

Shortcomings shortcomings_of(const Plan *plan, const Treatments *treatments);

#endif
