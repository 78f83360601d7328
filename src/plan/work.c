#include "plan/work.h"

/* A least-squares fit to the processor time of 80 slow conversions, on the machine of
 * docs/speed.md. Each also stands for the uncounted work that goes with it. Nine in ten totals are
 * within 25%. */
static const int nanoseconds[WORK_KINDS] = {
    [WORK_GROUPING] = 2000, [WORK_DRAWING] = 24,  [WORK_COVERING] = 15,   [WORK_MATCHING] = 50,
    [WORK_LIMB_ERROR] = 9,  [WORK_OFFERING] = 72, [WORK_DESCENDING] = 8,  [WORK_PLACING] = 640,
    [WORK_SWAPPING] = 36,   [WORK_PAINTING] = 38, [WORK_COMPRESSING] = 40};

void work_add(Work *work, WorkKind kind, int64_t passes) {
    atomic_fetch_add_explicit(&work->done, passes * nanoseconds[kind], memory_order_relaxed);
}
