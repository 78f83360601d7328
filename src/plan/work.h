/* A tally of the planner's work, which stands in for its time. A clock would make the file depend
 * on the machine. The search takes a step that it could do without only while there is work left.
 */
#ifndef PLAN_WORK_H
#define PLAN_WORK_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Each is one pass through an inner loop. */
typedef enum {
    WORK_GROUPING,    /* a limb in a frame is put into parts */
    WORK_DRAWING,     /* a texel is drawn */
    WORK_COVERING,    /* a texel is covered with OBJs */
    WORK_MATCHING,    /* a pose is held against a picture */
    WORK_LIMB_ERROR,  /* and so is each of its limbs */
    WORK_OFFERING,    /* a part in a mode is offered to a frame */
    WORK_DESCENDING,  /* and is considered as a change */
    WORK_PLACING,     /* a part is placed in a frame */
    WORK_SWAPPING,    /* a part, or a picture of it, is considered for a swap */
    WORK_PAINTING,    /* a pixel of a finished frame is fitted */
    WORK_COMPRESSING, /* a pixel of a block is coded */
    WORK_KINDS
} WorkKind;

/* In nanoseconds of a usual processor. */
typedef struct {
    /* Read it only between parallel loops, so that threads make no difference. */
    _Atomic int64_t done;
    int64_t deadline;
} Work;

void work_add(Work *work, WorkKind kind, int64_t passes);

static inline bool work_is_left(const Work *work) {
    return work->done < work->deadline;
}

#endif
