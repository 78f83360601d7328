/* How a character must travel for its planted foot to stay still. Screen space. */
#ifndef SCENE_GAIT_H
#define SCENE_GAIT_H

#include "sample/project.h"

/* One limb at one moment. */
typedef struct {
    bool present;
    Vector pivot;
    double sole; /* the y of its lowest opaque pixel */
} Footprint;

typedef struct {
    Footprint **feet; /* each has `steps + 1` moments */
    int foot_count, steps;
    bool looping;
    double height; /* of the character */
} Gait;

typedef struct {
    Vector *path;    /* from the first moment to each of them */
    int change_step; /* a step that starts on another foot than the one before it, or -1 */
} Travel;

/* The path that one limb takes, times `sign`. It waits while the limb is absent. */
Travel travel_following(Arena *arena, const Footprint *limb, int steps, double sign);
Travel travel_on_foot(Arena *arena, const Gait *gait);

#endif
