#include "plan/assign/rescue.h"

#include "plan/assign/enforce.h"
#include "plan/assign/measure.h"
#include "plan/model/error.h"
#include "plan/model/shimmer.h"
#include "plan/picture/picture.h"
#include "plan/tuning.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FAILURES = 24 }; /* pictures that are drawn in vain */

/* A placement that is a pixel or more from its pose. */
typedef struct {
    Frame *frame;
    Placement *placement;
    double rate; /* what a picture of its own would gain, for each byte */
} Stray;

typedef LIST(Stray) Strays;

typedef struct {
    Arena *scratch;
    Plan *plan;
    Strays strays;
    int64_t bytes; /* that are left */
} Rescue;

/* An error of the frame's, made to grow faster than it does, so that the worst frames count most.
 */
static double severity(const Plan *plan, const Frame *frame, double error) {
    return error * (1 + error / ((plan->error + FLOOR_ERROR) * measure_frame_weight(frame)));
}

static bool is_astray(const Placement *placement) {
    return placement->assignment.error > SATURATION * placement->pose->weight &&
           !placement->pose->cls->is_aimed;
}

static double stray_rate(const Plan *plan, const Frame *frame, const Placement *placement) {
    double error = measure_frame_error(frame),
           own = placement->assignment.error * (double)frame->ticks / placement->pose->ticks;
    return (severity(plan, frame, error) - severity(plan, frame, error - own)) /
           placement->assignment.picture->cost;
}

static int highest_rate_first(const void *a, const void *b) {
    const Stray *p = a, *q = b;
    if (p->rate != q->rate) return p->rate < q->rate ? 1 : -1;
    if (p->frame != q->frame) return p->frame > q->frame ? 1 : -1;
    return (p->placement > q->placement) - (p->placement < q->placement);
}

static Strays find_strays(Arena *arena, const Plan *plan) {
    Strays strays = {0};
    for (Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++)
        for (Placement *shown = frame->shown; shown < frame->shown + frame->shown_count; shown++)
            if (is_astray(shown) && !frame->violation.limit)
                *PUSH(arena, &strays) = (Stray){frame, shown, stray_rate(plan, frame, shown)};
    if (strays.count) qsort(strays.items, strays.count, sizeof(Stray), highest_rate_first);
    return strays;
}

/* Keeps the assignment if the frame is better for it, once that is within its limits again. */
static bool try_assignment(const Rescue *rescue, const Stray *stray, Assignment assignment) {
    const Plan *plan = rescue->plan;
    Frame *frame = stray->frame, was = *frame;
    Placement shown[PACKED_MAX_PARTS];
    memcpy(shown, frame->shown, frame->shown_count * sizeof *shown);
    double before = measure_frame_error(frame),
           shimmer = shimmer_around(plan, stray->placement, assignment) -
                     shimmer_around(plan, stray->placement, stray->placement->assignment);
    stray->placement->assignment = assignment;
    enforce_limits(rescue->scratch, plan, frame);
    double after = measure_frame_error(frame);
    bool is_better = !frame->violation.limit &&
                     severity(plan, frame, after) + shimmer < severity(plan, frame, before) &&
                     after < before;
    *frame = was;
    if (is_better)
        frame->harm = (float)fmax(was.harm + after - before, 0);
    else
        memcpy(frame->shown, shown, frame->shown_count * sizeof *shown);
    return is_better;
}

/* Offers a picture to every stray of its class. Returns how many took it. */
static int share_out(const Rescue *rescue, Picture *picture) {
    int takers = 0;
    for (const Stray *stray = rescue->strays.items; stray < LIST_END(rescue->strays); stray++) {
        const Placement *placement = stray->placement;
        if (placement->pose->cls != picture->cls) continue;
        error_tally(rescue->plan, picture->cls, 1);
        float enough = MUCH_NEARER * placement->assignment.error;
        Assignment plain = error_direct(rescue->plan, placement->pose, picture, enough);
        takers += plain.error < enough && try_assignment(rescue, stray, plain);
    }
    return takers;
}

static bool rescue_part(Rescue *rescue, const PartPose *pose) {
    Plan *plan = rescue->plan;
    Picture *picture = picture_propose(plan->arena, pose->cls, pose->limbs, 1);
    picture_draw(plan->arena, plan, picture, NULL);
    int takers = picture->cost <= rescue->bytes ? share_out(rescue, picture) : 0;
    if (!takers) return false;
    *PUSH(plan->arena, &plan->pictures[pose->cls->number]) = picture;
    rescue->bytes -= picture->cost;
    if (plan->policy->budget.file_bytes)
        rescue->bytes -= (int64_t)takers * 2 * TURNED_COMMAND_BYTES;
    return true;
}

/* One that an earlier picture has helped, or whose frame it has, is no longer among the worst. */
static bool is_still_urgent(const Plan *plan, const Stray *stray) {
    return is_astray(stray->placement) &&
           2 * stray_rate(plan, stray->frame, stray->placement) > stray->rate;
}

void rescue_frames(Plan *plan, int64_t bytes) {
    Arena *scratch = arena_child(plan->arena);
    measure_errors(plan);
    Rescue rescue = {scratch, plan, find_strays(scratch, plan), bytes};
    for (int i = 0, failures = 0; i < rescue.strays.count && failures < MOST_FAILURES; i++)
        if (is_still_urgent(plan, &rescue.strays.items[i]))
            failures += !rescue_part(&rescue, rescue.strays.items[i].placement->pose);
    arena_destroy(scratch);
}

double rescue_share(const Plan *plan, const Choices *choices) {
    if (!plan->policy->effort.rescues) return 0;
    int crowded = 0;
    for (const Hold *hold = choices->holds.items; hold < LIST_END(choices->holds); hold++) {
        const FrameChoice *choice = choices->frames[hold->shown];
        crowded += (choice->binding && choice->binding != LIMIT_MATRICES) ||
                   load_on(&choice->load, LIMIT_LINE_CYCLES) > CROWDED;
    }
    return fmin(RESCUE_SHARE * crowded / max_int(choices->holds.count, 1), MOST_RESCUE_SHARE);
}
