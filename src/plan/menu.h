/* Proposing pictures for a kind of part, and costing each against each sighting. */
#ifndef PLAN_MENU_H
#define PLAN_MENU_H

#include "plan/sample.h"

/* A whole run is not costed further once it is this wrong, per unit of weight: it is no use. */
#define HOPELESS 0.6F

typedef struct {
    Picture *picture;
    float *errors; /* one for each sighting in the kind's sample */
    bool starts;   /* it can show any sighting, so a selection may begin with it */
} Offer;

typedef struct {
    Arena *arena;
    Kind *kind;
    LIST(Offer) offers;
    int stride;                   /* the length of a row of errors */
    bool has_turnables, has_lean; /* which of its pictures for matrices have been offered */
    Picture *typical; /* of the heaviest sighting, drawn to learn what the kind's pictures cost */
} Menu;

/* One empty menu for each kind. */
Menu *menus_create(Plan *plan);

/* Fills the menus that are new, and revises those whose sightings have changed. */
void menus_fill(Plan *plan, Menu *menus);

/* Adds a picture to a menu, with its errors. */
Offer *menu_offer(const Plan *plan, Menu *menu, Picture *picture);

/* The error of the better way to show a sighting with a picture, or at least `limit`. */
float error_at_best(const Plan *plan, const Sighting *sighting, Picture *picture, float limit);

#endif
