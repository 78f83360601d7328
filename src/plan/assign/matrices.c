#include "plan/assign/matrices.h"

#include "plan/model/error.h"
#include "plan/picture/outline.h"
#include "plan/tuning.h"

#include <float.h>
#include <string.h>

enum { INVERSE_ONE = 256, COARSEST_STEP = 8 };

typedef struct {
    Affine forward;
    Matrix matrix;
    unsigned bones;  /* that turn it: parts share a matrix only if they are aimed together */
    float stiffness; /* the error of a unit change in its entries */
    float weight;
    float plain_cost; /* of showing its parts without a matrix */
    int nearest;
    float nearest_cost;
    bool merged, dropped;
} Cluster;

typedef struct {
    Cluster clusters[PACKED_MAX_PARTS];
    int count, live;
    int member_of[PACKED_MAX_PARTS]; /* for each part that is shown, or -1 */
} Sharing;

static int16_t round_entry(float value, int one, int step) {
    float steps = min_float(max_float(value * (float)one / (float)step, -32000.0F / (float)step),
                            32000.0F / (float)step);
    return (int16_t)(round_int(steps) * step);
}

static Matrix matrix_near(Affine forward, int step) {
    Matrix matrix = {{0}, {0}};
    if (fabsf(affine_determinant(forward)) < 1e-9F) return matrix;
    Affine back = affine_inverse(forward);
    const float entries[4] = {back.a, back.b, back.c, back.d};
    for (int i = 0; i < 4; i++) matrix.inverse[i] = round_entry(entries[i], INVERSE_ONE, step);
    const int16_t *p = matrix.inverse;
    float determinant = (float)(p[0] * p[3] - p[1] * p[2]) / INVERSE_ONE;
    const float adjugate[4] = {p[3], -p[1], -p[2], p[0]};
    for (int i = 0; i < 4 && determinant != 0; i++)
        matrix.forward[i] = round_entry(adjugate[i] / determinant, 1 << FORWARD_SHIFT, 1);
    return matrix;
}

static Assignment show_through(const Plan *plan, const PartPose *pose, Picture *picture,
                               Matrix matrix) {
    Assignment assignment = error_through(plan, pose, picture, matrix);
    if (assignment_is_possible(pose, assignment))
        assignment.doubled = outline_doubled(picture, matrix);
    return assignment;
}

Assignment matrices_turn(const Plan *plan, const PartPose *pose, Picture *picture) {
    /* Each matrix takes room in the file, so a limit on that is worth a little more rounding. */
    float slack = plan->policy->budget.file_bytes ? 2 * RIM_SLACK : RIM_SLACK;
    float largest =
        2 * INVERSE_ONE * slack * picture->zoom * picture->zoom / max_float(picture->radius, 1);
    int step = 1;
    while (step < COARSEST_STEP && (float)(2 * step) <= largest) step *= 2;
    Affine forward = error_forward(pose, picture);
    Assignment assignment = show_through(plan, pose, picture, matrix_near(forward, step));
    if (assignment_is_possible(pose, assignment) || step == 1) return assignment;
    return show_through(plan, pose, picture, matrix_near(forward, 1));
}

static void find_clusters(const Frame *frame, Sharing *sharing) {
    sharing->count = 0;
    for (int i = 0; i < frame->shown_count; i++) {
        const Assignment *assignment = &frame->shown[i].assignment;
        const Sweep *sweep = frame->shown[i].part->sweep;
        unsigned bones = sweep ? sweep->bones : 0;
        int c = 0;
        while (assignment->turned && c < sharing->count &&
               (sharing->clusters[c].bones != bones ||
                memcmp(sharing->clusters[c].matrix.inverse, assignment->matrix.inverse,
                       sizeof assignment->matrix.inverse) != 0))
            c++;
        if (assignment->turned && c == sharing->count)
            sharing->clusters[sharing->count++] =
                (Cluster){.matrix = assignment->matrix, .bones = bones};
        sharing->member_of[i] = assignment->turned ? c : -1;
    }
    sharing->live = sharing->count;
}

static void weigh_clusters(const Plan *plan, const Frame *frame, Sharing *sharing) {
    for (int i = 0; i < frame->shown_count; i++) {
        if (sharing->member_of[i] < 0) continue;
        Cluster *cluster = &sharing->clusters[sharing->member_of[i]];
        const Placement *part = &frame->shown[i];
        const PartPose *pose = part->pose;
        const PartClass *cls = pose->cls;
        float per_tick =
            (part->before && part->before->pose == pose ? ANCHORED
                                                        : 1 + STILL_ANCHOR * part->stillness) /
            (float)pose->ticks;
        float texels = fabsf(affine_determinant(part->assignment.picture->limbs[cls->lead].place));
        cluster->forward = matrix_forward(cluster->matrix);
        cluster->stiffness += pose->weight * per_tick *
                              (plan->problem->models[cls->arts[cls->lead]].spread * texels / 4 + 1);
        cluster->weight += pose->weight * per_tick;
        float plain = error_direct(plan, pose, part->plain, FLT_MAX).error;
        cluster->plain_cost += (plain - part->assignment.error) * per_tick;
    }
}

/* Ward's measure: the error of moving both to their weighted mean. */
static float merge_cost(const Cluster *p, const Cluster *q) {
    float a = p->forward.a - q->forward.a, b = p->forward.b - q->forward.b;
    float c = p->forward.c - q->forward.c, d = p->forward.d - q->forward.d;
    return (a * a + b * b + c * c + d * d) * p->stiffness * q->stiffness /
           (p->stiffness + q->stiffness);
}

static void find_nearest(Sharing *sharing, int index) {
    Cluster *cluster = &sharing->clusters[index];
    cluster->nearest = -1;
    cluster->nearest_cost = cluster->plain_cost;
    for (int other = 0; other < sharing->count; other++) {
        if (other == index || sharing->clusters[other].dropped ||
            sharing->clusters[other].bones != cluster->bones)
            continue;
        float cost = merge_cost(cluster, &sharing->clusters[other]);
        if (cost >= cluster->nearest_cost) continue;
        cluster->nearest = other;
        cluster->nearest_cost = cost;
    }
}

/* Removes the cluster that costs least to be without. Returns false if none can go. */
static bool remove_cluster(Sharing *sharing, int parts) {
    Cluster *clusters = sharing->clusters;
    int gone = -1;
    for (int c = 0; c < sharing->count; c++)
        if (!clusters[c].dropped &&
            clusters[c].nearest_cost < IMPOSSIBLE / 2 * clusters[c].weight &&
            (gone < 0 || clusters[c].nearest_cost < clusters[gone].nearest_cost))
            gone = c;
    if (gone < 0) return false;
    int heir = clusters[gone].nearest;
    clusters[gone].dropped = true;
    sharing->live--;
    if (heir >= 0) {
        Cluster *kept = &clusters[heir];
        kept->stiffness += clusters[gone].stiffness;
        kept->weight += clusters[gone].weight;
        kept->plain_cost += clusters[gone].plain_cost;
        kept->forward = affine_mix(kept->forward, clusters[gone].forward,
                                   clusters[gone].stiffness / kept->stiffness);
        kept->merged = true;
        for (int i = 0; i < parts; i++)
            if (sharing->member_of[i] == gone) sharing->member_of[i] = heir;
    }
    for (int c = 0; c < sharing->count; c++) {
        int nearest = clusters[c].nearest;
        if (!clusters[c].dropped &&
            (c == heir || nearest == gone || (heir >= 0 && nearest == heir)))
            find_nearest(sharing, c);
    }
    return true;
}

static void apply_clusters(const Plan *plan, Frame *frame, Sharing *sharing, float worst) {
    for (Cluster *cluster = sharing->clusters; cluster < sharing->clusters + sharing->count;
         cluster++)
        if (cluster->merged && !cluster->dropped)
            cluster->matrix =
                matrix_near(cluster->forward, plan->policy->budget.file_bytes ? 4 : 2);
    for (int i = 0; i < frame->shown_count; i++) {
        if (sharing->member_of[i] < 0) continue;
        const Cluster *cluster = &sharing->clusters[sharing->member_of[i]];
        if (!cluster->merged && !cluster->dropped) continue;
        Placement *part = &frame->shown[i];
        const PartPose *pose = part->pose;
        Assignment shared = error_direct(plan, pose, part->plain, FLT_MAX);
        if (!cluster->dropped) {
            Assignment turned = show_through(plan, pose, part->assignment.picture, cluster->matrix);
            if (turned.error < shared.error) shared = turned;
        }
        /* If the shared matrix would clip it and nothing else is near, it keeps its own. */
        if (shared.error < part->assignment.error + worst * pose->weight) part->assignment = shared;
    }
}

int matrices_count(const Frame *frame) {
    Sharing sharing;
    find_clusters(frame, &sharing);
    return sharing.count;
}

int matrices_share(const Plan *plan, Frame *frame) {
    Sharing sharing;
    find_clusters(frame, &sharing);
    for (int round = 0; round < 3 && sharing.count > plan->policy->budget.matrices; round++) {
        weigh_clusters(plan, frame, &sharing);
        for (int c = 0; c < sharing.count; c++) find_nearest(&sharing, c);
        while (sharing.live > plan->policy->budget.matrices - round &&
               remove_cluster(&sharing, frame->shown_count))
            continue;
        apply_clusters(plan, frame, &sharing, round ? IMPOSSIBLE / 2 : WORST_SHARING);
        find_clusters(frame, &sharing);
    }
    return sharing.count;
}
