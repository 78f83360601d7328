#include "plan/assign/stabilise.h"

#include "plan/model/error.h"

#define SAME_MOVE 0.01F  /* pixels */
#define SAME_SHAPE 2e-4F /* in the entries of a place */

typedef struct {
    Placement *part;
    Point move;
    bool grouped;
} SlidingPart;

static bool is_same_move(Point a, Point b) {
    return fabsf(a.x - b.x) < SAME_MOVE && fabsf(a.y - b.y) < SAME_MOVE;
}

static bool has_only_slid(const PartPose *from, const PartPose *to, Point *move) {
    if (from == to) return false;
    for (int m = 0; m < to->cls->count; m++) {
        Affine p = from->limbs[m].place, q = to->limbs[m].place;
        Point own = {q.x - p.x, q.y - p.y};
        if (!m) *move = own;
        if (fabsf(q.a - p.a) + fabsf(q.b - p.b) + fabsf(q.c - p.c) + fabsf(q.d - p.d) >
                SAME_SHAPE ||
            !is_same_move(own, *move) || from->limbs[m].alpha != to->limbs[m].alpha)
            return false;
    }
    return true;
}

/* Where an assignment puts the centre of its lead limb. */
static Point shown_centre(const Assignment *assignment) {
    const Picture *picture = assignment->picture;
    Affine lead = picture->limbs[picture->cls->lead].place;
    return affine_apply(assignment_place(assignment), (Point){lead.x, lead.y});
}

/* Pictures at other sub-pixel offsets would follow more closely, but their outlines would step on
 * different ticks. */
static void stabilise_group(SlidingPart **group, int count) {
    Point lag = {0, 0};
    float total = 0;
    for (int i = 0; i < count; i++) {
        const PartPose *pose = group[i]->part->pose;
        Affine wanted = pose->limbs[pose->cls->lead].place;
        Point was = shown_centre(&group[i]->part->before->assignment);
        float weight = pose->weight / (float)pose->ticks;
        lag = (Point){lag.x + weight * (wanted.x - was.x), lag.y + weight * (wanted.y - was.y)};
        total += weight;
    }
    for (int i = 0; i < count; i++) {
        Assignment *assignment = &group[i]->part->assignment,
                   followed = group[i]->part->before->assignment;
        followed.x += round_int(lag.x / total) * SUBPIXELS;
        followed.y += round_int(lag.y / total) * SUBPIXELS;
        followed.error = assignment->error;
        *assignment = followed;
        group[i]->part->is_in_step = group[i]->part->before->is_in_step = true;
    }
}

void stabilise_frame(const Plan *plan, Frame *frame) {
    if (plan->policy->art.keeps_pixels || frame->shown_count > PACKED_MAX_PARTS)
        return; /* snapped already */
    SlidingPart sliders[PACKED_MAX_PARTS], *group[PACKED_MAX_PARTS];
    int count = 0;
    for (int i = 0; i < frame->shown_count; i++) {
        SlidingPart slider = {.part = &frame->shown[i]};
        const Placement *before = slider.part->before;
        if (before &&
            mode_allows(slider.part->mode, before->assignment.picture, before->assignment.turned) &&
            has_only_slid(before->pose, slider.part->pose, &slider.move))
            sliders[count++] = slider;
    }
    for (int i = 0; i < count; i++) {
        int size = 0;
        for (int k = i; k < count; k++) {
            if (sliders[k].grouped || !is_same_move(sliders[k].move, sliders[i].move)) continue;
            sliders[k].grouped = true;
            group[size++] = &sliders[k];
        }
        if (size > 1) stabilise_group(group, size);
    }
}
