#include "plan/assign/stabilise.h"

#include "plan/model/error.h"

#define SAME_MOVE 0.01F  /* pixels */
#define SAME_SHAPE 2e-4F /* in the entries of a place */

typedef struct {
    Part *part;
    Part *before;
    Point move;
    bool grouped;
} SlidingPart;

static bool is_same_move(Point a, Point b) {
    return fabsf(a.x - b.x) < SAME_MOVE && fabsf(a.y - b.y) < SAME_MOVE;
}

static bool has_only_slid(const PartPose *from, const PartPose *to, Point *move) {
    if (from == to || from->cls != to->cls) return false;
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
    if (!assignment->turned)
        return (Point){(float)assignment->x / SUBPIXELS + (assignment->flip_x ? -lead.x : lead.x),
                       (float)assignment->y / SUBPIXELS + (assignment->flip_y ? -lead.y : lead.y)};
    const Look *look = &picture->looks[picture->main_look];
    Point centre = {0, 0};
    for (const Piece *piece = look->pieces; piece < look->pieces + look->piece_count; piece++) {
        int x, y;
        piece_centre(piece, assignment, &x, &y);
        Point offset = {lead.x - (float)piece->x - piece->cell.width / 2.0F,
                        lead.y - (float)piece->y - piece->cell.height / 2.0F};
        offset = affine_apply(matrix_forward(assignment->matrix), offset);
        centre.x += piece->share * ((float)x + 0.5F + offset.x);
        centre.y += piece->share * ((float)y + 0.5F + offset.y);
    }
    return centre;
}

/* Pictures at other sub-pixel offsets would follow more closely, but their outlines would step on
 * different ticks. */
static void stabilise_group(SlidingPart **group, int count) {
    Point lag = {0, 0};
    float total = 0;
    for (int i = 0; i < count; i++) {
        const PartPose *pose = group[i]->part->pose;
        Affine wanted = pose->limbs[pose->cls->lead].place;
        Point was = shown_centre(&group[i]->before->assignment);
        float weight = pose->weight / (float)pose->ticks;
        lag = (Point){lag.x + weight * (wanted.x - was.x), lag.y + weight * (wanted.y - was.y)};
        total += weight;
    }
    for (int i = 0; i < count; i++) {
        Assignment *assignment = &group[i]->part->assignment,
                   followed = group[i]->before->assignment;
        followed.x += round_int(lag.x / total) * SUBPIXELS;
        followed.y += round_int(lag.y / total) * SUBPIXELS;
        followed.error = assignment->error;
        *assignment = followed;
        group[i]->part->is_in_step = group[i]->before->is_in_step = true;
    }
}

void stabilise_frame(const Plan *plan, Frame *frame, Part *const *before) {
    if (plan->policy->art.keeps_pixels || frame->shown_count > PACKED_MAX_PARTS)
        return; /* snapped already */
    SlidingPart sliders[PACKED_MAX_PARTS], *group[PACKED_MAX_PARTS];
    int count = 0;
    for (int i = 0; i < frame->shown_count; i++) {
        Part *part = frame->shown[i];
        SlidingPart slider = {part,
                              .before = before[frame->held->pose.instances[part->first].limb]};
        if (slider.before && !(slider.before->assignment.turned && part->pose->no_matrix) &&
            has_only_slid(slider.before->pose, part->pose, &slider.move))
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
