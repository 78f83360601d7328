/* A Target: what differs between the engines that play a .spr. They are in targets/. */
#ifndef CONVERT_TARGET_H
#define CONVERT_TARGET_H

#include "convert/attempt.h"

struct Target {
    bool blends;         /* it can show half transparent OBJs */
    bool has_own_limits; /* which no larger budget lifts */
    int shortest_hold;   /* the fewest ticks that it can show a pose for */
    /* Plans the best file that keeps the budget and the engine's limits. */
    Attempt (*search)(Search *search);
    /* Writes what `search` found, and warns of anything that the engine cannot play. */
    Encoder *encode;
};

#endif
