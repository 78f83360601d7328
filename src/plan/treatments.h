/* How a plan draws each limb on each tick, and which limit decided that. It is for people to read:
 * nothing is chosen by it, and it outlives the plan. */
#ifndef PLAN_TREATMENTS_H
#define PLAN_TREATMENTS_H

#include "base/bytes.h"
#include "plan/plan.h"

typedef enum { DRAWN_NOT, DRAWN_PLAIN, DRAWN_TURNED } Drawn;

typedef struct {
    int limb; /* in the Scene */
    Drawn drawn;
    int part;           /* limbs of a frame that have the same one share a picture */
    bool merged_rigid;  /* with limbs that it hardly moves against, so no limit forced that */
    bool denied_matrix; /* its frame could not afford to turn it */
    bool aimed;         /* it has a matrix because the game may turn it */
    bool dithered;      /* some of its picture is */
    bool hardened;      /* its soft areas do not blend */
    float zoom;         /* of its picture, as in Picture */
    float distance;     /* from its true place, in pixels */
} Treatment;

/* Why a frame lasts while the ideal moves on. */
typedef enum { HELD_NOT, HELD_BY_FPS, HELD_BY_TARGET, HELD_BY_SIZE } HoldCause;

typedef struct {
    int animation, ticks;
    HoldCause hold;
    bool is_draft;              /* so it had few pictures to choose from, whatever the limits */
    Limit binding;              /* the limit that cost it the most */
    int first_limb, limb_count; /* back to front; a limb that is not in the pose has none */
} FrameTreatment;

typedef struct {
    LIST(FrameTreatment) frames; /* in order of time; every tick has one */
    LIST(Treatment) limbs;
} Treatments;

Treatments treatments_of(Arena *arena, const Plan *plan);

/* For a cache. Only this build of the program can read the bytes back. */
Bytes treatments_save(Arena *arena, const Treatments *treatments);
Treatments treatments_load(Arena *arena, Bytes saved);

#endif
