#include "plan/steady.h"

#include "plan/error.h"

#define SAME_MOVE 0.01F  /* pixels */
#define SAME_SHAPE 2e-4F /* in the entries of a place */

typedef struct {
    Placement *placement;
    Placement *before;
    Point move;
    bool grouped;
} Slider;

static bool is_same_move(Point a, Point b) {
    return fabsf(a.x - b.x) < SAME_MOVE && fabsf(a.y - b.y) < SAME_MOVE;
}

static bool has_only_slid(const Sighting *from, const Sighting *to, Point *move) {
    if (from == to || from->kind != to->kind) return false;
    for (int m = 0; m < to->kind->count; m++) {
        Affine p = from->members[m].place, q = to->members[m].place;
        Point own = {q.x - p.x, q.y - p.y};
        if (!m) *move = own;
        if (fabsf(q.a - p.a) + fabsf(q.b - p.b) + fabsf(q.c - p.c) + fabsf(q.d - p.d) >
                SAME_SHAPE ||
            !is_same_move(own, *move) || from->members[m].alpha != to->members[m].alpha)
            return false;
    }
    return true;
}

/* Where a showing puts the centre of its lead member. */
static Point shown_centre(const Showing *showing) {
    const Picture *picture = showing->picture;
    Affine lead = picture->pose[picture->kind->lead].place;
    if (!showing->turned)
        return (Point){(float)showing->x / SUBPIXELS + (showing->flip_x ? -lead.x : lead.x),
                       (float)showing->y / SUBPIXELS + (showing->flip_y ? -lead.y : lead.y)};
    const Rendering *look = &picture->looks[picture->main_look];
    Point centre = {0, 0};
    for (const Cut *cut = look->cuts; cut < look->cuts + look->cut_count; cut++) {
        int x, y;
        cut_centre(cut, showing, &x, &y);
        Point offset = {lead.x - (float)cut->x - cut->cell.width / 2.0F,
                        lead.y - (float)cut->y - cut->cell.height / 2.0F};
        offset = affine_apply(matrix_forward(showing->matrix), offset);
        centre.x += cut->share * ((float)x + 0.5F + offset.x);
        centre.y += cut->share * ((float)y + 0.5F + offset.y);
    }
    return centre;
}

/* Pictures at other sub-pixel offsets would follow more closely, but their outlines would step on
 * different ticks. */
static void steady_group(Slider **group, int count) {
    Point lag = {0, 0};
    float total = 0;
    for (int i = 0; i < count; i++) {
        const Sighting *sighting = group[i]->placement->sighting;
        Affine wanted = sighting->members[sighting->kind->lead].place;
        Point was = shown_centre(&group[i]->before->showing);
        float weight = sighting->weight / (float)sighting->ticks;
        lag = (Point){lag.x + weight * (wanted.x - was.x), lag.y + weight * (wanted.y - was.y)};
        total += weight;
    }
    for (int i = 0; i < count; i++) {
        Showing *showing = &group[i]->placement->showing, followed = group[i]->before->showing;
        followed.x += round_int(lag.x / total) * SUBPIXELS;
        followed.y += round_int(lag.y / total) * SUBPIXELS;
        followed.error = showing->error;
        *showing = followed;
        group[i]->placement->is_in_step = group[i]->before->is_in_step = true;
    }
}

void steady_shot(const Plan *plan, HeldFrame *shot, Placement *const *before) {
    if (plan->scene->pixel_art || shot->shown_count > PACKED_MAX_PARTS)
        return; /* snapped already */
    Slider sliders[PACKED_MAX_PARTS], *group[PACKED_MAX_PARTS];
    int count = 0;
    for (int i = 0; i < shot->shown_count; i++) {
        Placement *placement = shot->shown[i];
        Slider slider = {placement, .before = before[shot->pose.instances[placement->first].limb]};
        if (slider.before && !(slider.before->showing.turned && placement->sighting->no_matrix) &&
            has_only_slid(slider.before->sighting, placement->sighting, &slider.move))
            sliders[count++] = slider;
    }
    for (int i = 0; i < count; i++) {
        int size = 0;
        for (int k = i; k < count; k++) {
            if (sliders[k].grouped || !is_same_move(sliders[k].move, sliders[i].move)) continue;
            sliders[k].grouped = true;
            group[size++] = &sliders[k];
        }
        if (size > 1) steady_group(group, size);
    }
}
