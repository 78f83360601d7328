#include "plan/work.h"

/* A least-squares fit to the processor time of 70 slow conversions, on the machine of
 * docs/speed.md. Each also stands for the uncounted work that goes with it. Nine in ten totals are
 * within 30%. */
static const int nanoseconds[WORK_KINDS] = {
    [WORK_GROUPING] = 2200, [WORK_DRAWING] = 24,  [WORK_COVERING] = 18,    [WORK_MATCHING] = 50,
    [WORK_LIMB_ERROR] = 9,  [WORK_OFFERING] = 70, [WORK_DESCENDING] = 9,   [WORK_PLACING] = 1800,
    [WORK_SWAPPING] = 30,   [WORK_PAINTING] = 40, [WORK_COMPRESSING] = 100};

void work_add(Work *work, WorkKind kind, int64_t passes) {
    atomic_fetch_add_explicit(&work->done, passes * nanoseconds[kind], memory_order_relaxed);
}
